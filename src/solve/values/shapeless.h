/* The options that come from clauses with no shape.
 *
 * Such a clause may give a position most of the board as options, so listing them for every
 * position would take N^4 steps. But the position above has nearly the same ones (polygon.h). So
 * each column *counts* how many options have each value, and on the way up adds the options that it
 * gains and takes off those that it loses. That is about N steps a position.
 *
 * Take ryuo:3, which is the rook's moves and any with i + j < 3, and count the options of that
 * second clause in column 1. The Grundy values so far are on the left:
 *
 *     y = 3    3  ?                 options of value   0  1  2  3
 *     y = 2    2  0
 *     y = 1    1  2                 at (1, 2)          .  2  2  .
 *     y = 0    0  1                 + (0, 3), (1, 2)   1  2  2  1
 *          x = 0  1                 - (0, 1), (1, 0)   1  .  2  1
 *
 * The rook's column has the missing 1, so (1, 3) has the value 4. Depth keeps two such counts, of
 * the options that are P and of the rest, and wants the least of one or the greatest of the other.
 *
 * Under a remainder, as in (i-j)%5=0, it is the position 5 above that has nearly the same options.
 * So the column keeps 5 sets of counts, and uses them in turn.
 *
 * The options of a loose clause follow no pattern, and are *listed* for each position. The
 * condition is evaluated only for those that could change the answer. A clause whose period would
 * take too much memory is listed too.
 */
#ifndef SOLVE_VALUES_SHAPELESS_H
#define SOLVE_VALUES_SHAPELESS_H

#include "base/pace.h"
#include "solve/values/cells.h"

typedef struct shapeless shapeless;

/* Divides the rules' moves into *shapes and the rest, which is nullptr if there is none. Without
 * `use_shapes`, the rest is all of them. Returns false if memory runs out; the rest must be freed
 * then too. */
bool shapeless_new(const table_header *header, block_kind kind, bool use_shapes,
                   move_shapes *shapes, shapeless **rest);
void shapeless_free(shapeless *moves);

/* Sets *shapes in the same way, and returns the bytes that the rest would take: 0 for none. */
uint64_t shapeless_memory(const table_header *header, block_kind kind, bool use_shapes,
                          move_shapes *shapes);

/* These two add a position's options to those of its shapes. Different columns may call them at
 * once. They return false if memory runs out or the loop is cancelled. */
bool shapeless_add_depths(shapeless *moves, const value_cells *cells, wythoff_position at,
                          depths *options, pace *loop);

/* Adds two sets: the column's, and `listed`, which the caller gives empty and frees. */
bool shapeless_add_values(shapeless *moves, const value_cells *cells, wythoff_position at,
                          option_values *options, valueset *listed, pace *loop);

#endif
