/* Holding a span's stored pairs against the rules, under block:K with the queen's moves and leaps.
 *
 * The options of (x, y) that are P are the earlier pairs on its row and on its diagonal, those
 * below it in its column, and any that it leaps to. Below the diagonal, column x is the mirror
 * image of row x, so no mirror image is ever recorded. Take blocking:2 at column 1, after (0, 0)
 * and (0, 1). Row 1 has one pair, so the column needs one more:
 *
 *     y            1  2  3
 *     row          1  0  0
 *     diagonal     1  1  0
 *
 * The table stores (1, 3). The *gap* below it must have at least 1 in every row, and the pair
 * itself less. Then the column needs none, so every higher row is won. A short gap is read, and
 * count_bounds.h settles most of a long one.
 */
#ifndef CHECK_COUNTED_SPAN_H
#define CHECK_COUNTED_SPAN_H

#include "base/pace.h"
#include "check/count_bounds.h"
#include "format/records.h"

/* What all the spans of a table have in common. */
typedef struct {
    const wythoff_rules *rules;
    uint64_t size;
    uint64_t height;         /* a pair from this row up puts its span in doubt */
    uint64_t first_diagonal; /* the number of the line y = x. Row y is line y */
    uint64_t reach;          /* of the longest leap */
} counted_board;

typedef struct {
    uint64_t x, end;
    wythoff_position *pairs; /* in order; first those of the columns that a leap reaches before x */
    size_t count;
} counted_span;

/* One thread's own. Its spans must come in the order of their columns. */
typedef struct {
    known_bounds known;
    uint32_t *column_starts; /* room for a span's columns, the reach, and one more */
} count_searcher;

static inline uint64_t first_reached_column(const counted_board *board, const counted_span *span)
{
    return span->x - MIN(board->reach, span->x);
}

/* Step 1 of line_history.h. Returns false if the span must be doubted. */
bool count_span(const counted_board *board, const counted_span *span, const history_view *view);

/* Step 3, if step 1 has passed. Returns true only if the span's columns are right, given that all
 * before them are. A cancel gives false too. */
bool counted_span_is_right(const counted_board *board, const counted_span *span,
                           const history_view *view, count_searcher *searcher, pace *loop);

#endif
