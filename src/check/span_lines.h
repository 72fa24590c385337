/* The lines of a game with the queen's moves, numbered for one line_history, and those that a pair
 * closes.
 *
 * Only positions with x <= y are checked. So a pair's mirror image matters just on the lines that
 * climb back over the diagonal: its column, and those of a slide that is steeper than 1. Under
 * gdwn:1,2 the pair (1, 3) closes row 3, the diagonal y - x = 2, and its lines of slope 2 and 1/2.
 * Its image (3, 1) closes the line of slope 2 through (4, 3), (5, 5) and (6, 7). It closes column 3
 * too, but columns need no numbers: an image closes one just when its pair closes that row.
 *
 * Under band:A a pair also closes the diagonals that are less than A from its own, but only from A
 * columns on: nearer than that, the move might not take from both heaps. So those lines belong to
 * the span that has the column A further on.
 */
#ifndef CHECK_SPAN_LINES_H
#define CHECK_SPAN_LINES_H

#include "check/line_history.h"
#include "check/line_index.h"
#include "format/header.h"

/* The most that dx + dy may come to, over all the slides. Their lines spread over as many pages. */
enum { MOST_SLIDE_STEPS = 64 };

/* Each window looks at every column that a band's width reaches back to. */
enum { WIDEST_BAND = 16 };

/* The lines of a slide that is not the queen's. */
typedef struct {
    line_index index;
    uint64_t first;
    uint64_t at_row_0[64 + MOST_SLIDE_STEPS]; /* the line of each of the first columns */
} slide_lines;

/* The numbers of level 0. Each level's are `per_level` above those of the one below it. */
typedef struct {
    const move_shapes *shapes;
    uint64_t columns, height; /* of the part of the board that can hold a pair */
    uint64_t first_row, first_diagonal;
    slide_lines slides[MAX_MOVES];
    size_t slide_count;
    uint64_t slide_steps, per_level;
} span_lines;

/* Returns false unless the moves are the queen's, with leaps, short slides, and a narrow band or
 * the reflection. */
bool span_lines_init(span_lines *lines, const table_header *header);

/* Closes the lines of one level's pairs, which must be below the height. */
void span_lines_close(const span_lines *lines, unsigned level, const wythoff_position *pairs,
                      size_t count, const history_view *view);

/* Closes the diagonals of one such pair's band. */
void span_lines_close_band(const span_lines *lines, unsigned level, wythoff_position pair,
                           const history_view *view);

#endif
