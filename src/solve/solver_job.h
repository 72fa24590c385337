/* What every solver is given, and the two functions that it provides.
 *
 * A solver turns rules into blocks of one kind, by backward induction: it goes outwards from the
 * corner, so that a position's options are solved before it is. None knows where the answers will
 * fall. It starts at the writer's next strip, which after an interruption is not the first. What it
 * needs of the strips before that, it reads back from the file.
 */
#ifndef SOLVE_SOLVER_JOB_H
#define SOLVE_SOLVER_JOB_H

#include "store/writer.h"

typedef struct level_unions level_unions; /* see written_pairs.h */

typedef struct {
    writer *out;     /* whose header has the rules and the board */
    block_kind kind; /* of the blocks that are wanted */
    unsigned threads;
    meter *progress;
    unsigned level;       /* for pairs: the Grundy value that they have, and so their stream */
    level_unions *unions; /* for levels above 0, else nullptr */
} solver_job;

static inline uint64_t first_unwritten_strip(const solver_job *job)
{
    return writer_next_strip(job->out, job->kind, job->level);
}

/* Starts the stage of finding the job's pairs, with the strips that are written counted as done. */
static inline void start_pairs_stage(const solver_job *job, uint64_t strips)
{
    /* One stage covers all the levels above 0, which take about as long as each other. */
    uint64_t levels = job->level ? job->out->file.header.level_count - 1 : 1;
    uint64_t done = (job->level ? job->level - 1 : 0) * strips + first_unwritten_strip(job);
    meter_start(job->progress, job->level ? "finding the levels" : "solving", done,
                levels * strips);
}

/* Writes all the remaining blocks of job->kind. */
typedef wythoff_status solver_run(const solver_job *job, wythoff_error *error);

/* The most that such a run allocates at one time, in bytes, beyond what any job needs. */
typedef uint64_t solver_memory(const table_header *header, block_kind kind, unsigned threads);

#endif
