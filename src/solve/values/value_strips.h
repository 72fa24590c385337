/* What the solvers of values have in common: they go up the board in strips.
 *
 * A strip is a range of y, the larger heap. No move raises the larger heap, so
 * a strip depends only on itself and on those below it. Each is written once it is solved, and a
 * resumed job reads the written ones back. Progress is counted in tiles written, so it is never
 * more than what an interruption would keep.
 */
#ifndef SOLVE_VALUES_VALUE_STRIPS_H
#define SOLVE_VALUES_VALUE_STRIPS_H

#include "solve/solver_job.h"

/* The tiles of values in the strips that start below height `y`. */
uint64_t tiles_below(const table_header *header, uint64_t y);

/* The height from which values of this kind are still to be solved. */
uint64_t first_unsolved_height(const solver_job *job, block_kind kind);

/* Starts the stage of solving this kind, with the tiles that are written counted as done. */
void start_values_stage(const solver_job *job, block_kind kind);

/* Takes the value of a position with x <= y. */
typedef void value_taker(void *context, wythoff_position at, uint32_t value);

/* Hears that all the values below height `top` have been taken. */
typedef wythoff_status strip_taker(void *context, uint64_t top, wythoff_error *error);

/* Passes to `take` the values that an earlier run of the job wrote, for the strips that reach
 * height `from`. `after_strip` may be nullptr. */
wythoff_status read_back_values(const solver_job *job, uint64_t from, value_taker *take,
                                strip_taker *after_strip, void *context, wythoff_error *error);

/* The same for the P-positions below height `top`, which come with the value 0. */
wythoff_status read_back_pairs(const solver_job *job, uint64_t top, value_taker *take,
                               void *context, wythoff_error *error);

#endif
