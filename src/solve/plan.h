/* From a caller's job to a header and a choice of solvers, refusing what can't be done. */
#ifndef SOLVE_PLAN_H
#define SOLVE_PLAN_H

#include "base/ranks.h"
#include "solve/solvers.h"

typedef struct {
    table_header header;
    const solver *solvers[STAGES]; /* nullptr for a stage that isn't wanted */
    unsigned threads;
} plan;

/* `path` is where the table will go; nullptr for a scratch file. Whatever it returns, the caller
 * frees planned->header.rules. */
wythoff_status plan_job(const char *path, const wythoff_job *job, const rank_group *ranks,
                        plan *planned, wythoff_error *error);

/* The most that the job allocates at one time. */
uint64_t plan_memory(const plan *job);

/* A lower bound on the length of the file. */
uint64_t plan_bytes(const plan *job);

/* Refuses a table that clearly can't fit beside the `written` bytes of file `fd`. */
wythoff_status plan_disk(const plan *planned, int fd, uint64_t written, wythoff_error *error);

#endif
