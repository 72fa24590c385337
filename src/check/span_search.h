/* Holding one level's pairs in a span against the lines that were closed before it.
 *
 * Under the queen's moves a column has at most one pair: none if a mirror image has closed the
 * column, and else its first row that has no move to a pair. A checker needn't look for that row,
 * since the table names it. It looks at the *window* of 64 rows that ends there, where all must be
 * closed but the last, and then closes the pair's own lines. Take Maharaja Nim's pair (8, 13), with
 * a window of only five rows:
 *
 *     row         9  10  11  12  13
 *     diagonals   x  x   x   x   .
 *     rows        .  x   .   .   .
 *
 * If the window reaches down to the lowest open diagonal, the column is settled. If not, as in an
 * upper beam, the rows between are searched 64 at a time. Where those are all closed the search
 * jumps over a run of closed_runs.h. Under gdwn:1,2:
 *
 *     from row   x                1.48 x                                  2.25 x
 *                | diagonals      | 64 rows  | a run of slope 2           | the window
 */
#ifndef CHECK_SPAN_SEARCH_H
#define CHECK_SPAN_SEARCH_H

#include "base/pace.h"
#include "check/closed_runs.h"
#include "check/span_lines.h"

/* What a thread has learned about one level. It starts zeroed, and holds for any later span. */
typedef struct {
    uint64_t closed_diagonals; /* all below this one are */
    closed_runs runs;
} closed_so_far;

typedef struct {
    const span_lines *lines;
    unsigned level;
    uint64_t x, end; /* x is a multiple of 64 */

    /* As span_read() leaves them, as far back as a leap reaches, and with room up to a multiple
     * of 64. The rows of the level below lie `level_stride` before. */
    const uint64_t *rows;
    size_t level_stride;
    uint64_t pair_count; /* which tells if a column has two */

    history_view *view;
    closed_so_far *known;
    pace *loop;
} stored_span;

/* Whether the span is sure to be right, provided that the columns before it and the levels below
 * are. It isn't sure of a span that lies near the diagonal, or after a cancel. */
bool span_is_right(const stored_span *span);

#endif
