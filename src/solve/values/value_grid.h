/* The values of a board under any rules, position by position.
 *
 * A position's value follows from those of its options. A slide has many options, so each of its
 * lines keeps a *summary* of the values on it so far, and a position looks only at the summaries of
 * its lines and at its leaps.
 *
 * A Grundy value is the least number that no option has, so its summary is the set of values. Take
 * (2, 3) in Wythoff's game:
 *
 *     row         (0, 3), (1, 3)            3, 4
 *     column      (2, 0), (2, 1), (2, 2)    2, 0, 1
 *     diagonal    (0, 1), (1, 2)            1, 0          so its value is 5
 *
 * Depth is how many moves the game lasts if the winner hurries and the loser delays. It is one more
 * than that of the shallowest option that is P, or if none is, than that of the deepest option. So
 * its summary is those two numbers. From (2, 3), the options that are P are (2, 1) and (1, 2). Both
 * have depth 2, so it has depth 3.
 *
 * Where the game is over, the depth is 0, and the Grundy value is 0 for a loss and 1 for a win.
 * Under misere, a position with no option is such a win. So no value passes x + y + 1.
 *
 * Moves that are no slide, leap, band or reflection are summed up by column, in shapeless.h.
 *
 * A summary is emptied where its line ends. So if all moves have shapes, a grid holds just one
 * *slab* of rows, and the few below it that a single step can reach.
 *
 * A position adds to its own lines only, and reads only positions that it could move to. So two
 * positions that are out of each other's reach can be solved at the same time (wavefront.c).
 */
#ifndef SOLVE_VALUES_VALUE_GRID_H
#define SOLVE_VALUES_VALUE_GRID_H

#include "solve/values/shapeless.h"

typedef struct {
    move slide;
    uint64_t mask;   /* the lines that cross a slab have places in a ring, up to this one */
    void *summaries; /* one for each place, of the type that suits the kind of value */
} grid_lines;

typedef struct {
    const table_header *header;
    block_kind kind;
    value_cells cells;
    move_shapes shapes;
    shapeless *other_moves;          /* nullptr if there are none */
    grid_lines lines[MAX_MOVES + 1]; /* the slides', then diagonals for a band or `reflect` */
    size_t count;                    /* of those */
    uint64_t longest_slide;          /* the most that one of their steps takes from a heap */
    uint64_t look_back;              /* how many rows below a slab are needed; UINT64_MAX for all */
    uint64_t bottom;                 /* of the slab */
} grid;

/* Without `use_shapes`, every move is taken as shapeless. `height` is that of a slab. After a
 * failure, too, the grid must be freed. */
bool grid_init(grid *board, const table_header *header, block_kind kind, bool use_shapes,
               uint64_t height);
void grid_free(grid *board);
uint64_t grid_memory(const table_header *header, block_kind kind, bool use_shapes, uint64_t height);

/* Begins the slab at this height. All below it must be solved. */
void grid_rise(grid *board, uint64_t bottom);

static inline uint32_t *grid_cell(const grid *board, wythoff_position at)
{
    return &board->cells.values[cell_of(&board->cells, at)];
}

/* Solves a position with x <= y whose options are all solved. With `value_stored`, its cell is
 * filled in already, and only its lines are brought up to date. Returns false if memory runs out or
 * the loop is cancelled. */
bool grid_solve(grid *board, wythoff_position at, bool value_stored, pace *loop);

#endif
