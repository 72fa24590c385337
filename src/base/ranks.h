/* Several processes that share one job and one file system.
 *
 * Every rank makes the same calls in the same order. Where a function takes a group of ranks,
 * nullptr stands for one process on its own.
 */
#ifndef BASE_RANKS_H
#define BASE_RANKS_H

#include "wythoff.h"

typedef struct {
    unsigned rank, count;
    /* Every rank passes a number. If ranks 0, 1 and 2 pass 5, 3 and 4, then sum() gives each 12,
     * lowest() gives each 3, and sum_below() gives them 0, 5 and 8. */
    uint64_t (*sum)(uint64_t number);
    uint64_t (*sum_below)(uint64_t number);
    uint64_t (*lowest)(uint64_t number);
    void (*broadcast)(void *data, size_t bytes, unsigned from_rank);
} rank_group;

static inline unsigned ranks_this_one(const rank_group *ranks)
{
    return ranks ? ranks->rank : 0;
}

static inline unsigned ranks_count(const rank_group *ranks)
{
    return ranks ? ranks->count : 1;
}

/* Where this rank's part of `count` items begins; with `after` 1, where it ends. */
uint64_t ranks_share(const rank_group *ranks, uint64_t count, unsigned after);

/* Each rank has filled in its part of `count` items, as ranks_share() says. Gives all to every
 * rank. */
void ranks_gather(const rank_group *ranks, void *items, uint64_t count, size_t item_bytes);

/* Gives every rank the failure of the lowest rank that had one, so that all stop together. */
wythoff_status ranks_agree(const rank_group *ranks, wythoff_status status, wythoff_error *error);

/* One file under TMPDIR that every rank has open, and that has no name. */
wythoff_status ranks_scratch(const rank_group *ranks, int *fd, wythoff_error *error);

#endif
