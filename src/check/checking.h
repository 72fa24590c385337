/* What every checker is given, and what they all use. */
#ifndef CHECK_CHECKING_H
#define CHECK_CHECKING_H

#include "base/parallel.h"
#include "base/ranks.h"
#include "store/table.h"

typedef struct {
    const wythoff_table *table;
    const rank_group *ranks;
    unsigned threads;
    meter *progress;
    const wythoff_table *const *levels; /* each as a table. Level 0 is `table` itself */
    /* nullptr, unless check_payload() is left to the spans. They count here the blocks that pass
     * it. */
    _Atomic uint64_t *sound_blocks;
} checking;

/* Says that the table has the wrong outcome at `at`, where it stores P if `stored_p`. */
wythoff_status wrong_outcome(const checking *job, wythoff_position at, bool stored_p,
                             const char *authority, wythoff_error *error);

/* The same for a level, which holds the position if `stored`. Level 0 is the outcomes. */
wythoff_status wrong_level(const checking *job, wythoff_position at, uint64_t level, bool stored,
                           const char *authority, wythoff_error *error);

/* The same for a Grundy value or a depth. */
wythoff_status wrong_value(const checking *job, wythoff_position at, wythoff_value kind,
                           uint64_t stored, uint64_t expected, wythoff_error *error);

/* Begins a message, given the file's name and the rules'. The table is not to blame. */
#define MISREAD "can't verify %s (%s): a fault in this program makes it misread "

wythoff_status misread_move(const checking *job, wythoff_position from, wythoff_position to,
                            wythoff_error *error);

/* How many of the threads can each have `bytes` of memory. Fails if not even one can. */
wythoff_status threads_that_fit(const checking *job, uint64_t bytes, unsigned *threads,
                                wythoff_error *error);

#endif
