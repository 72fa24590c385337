/* Showing at a glance that a long stretch of a column is won, under block:K.
 *
 * Between the beams, the lines' counts keep above patterns that repeat. Under blocking:2, below the
 * beam of slope 1.618:
 *
 *     rows         0 1 1 1 0 1 0 1 1 1 0 1 ...     never below 0 1 0 1 ...
 *     diagonals    2 1 2 1 2 1 2 1 2 1 2 1 ...     never below 2 1 2 1 ...
 *
 * A *bound* is two such patterns, each with the range of lines where it has been seen to hold. Each
 * column lays them over each other at another offset. As they stand here, every position has at
 * least 2 options that are P. In the next column it has at least 1. Those least sums are worked out
 * once, so one look settles all the rows of a column that lie in both ranges.
 *
 * Counts only grow, so a bound holds for all later columns, and its ranges follow the beams
 * upwards. The patterns are a guess, and any would be sound: a line joins a range only when its
 * count has been compared with the pattern.
 */
#ifndef CHECK_COUNT_BOUNDS_H
#define CHECK_COUNT_BOUNDS_H

#include "base/cpu.h"
#include "check/count_lanes.h"

enum {
    PATTERN_LINES = 840, /* a pattern's period divides this */
    MOST_BOUNDS = 12,
    NEAR_ENOUGH = 32,     /* rows: a range that ends so near is left as it is */
    SHORTEST_FITTED = 512 /* rows. Fewer aren't worth a bound of their own */
};

/* Line n has at least least[n % PATTERN_LINES], for n from `from` to end - 1. */
typedef struct {
    uint64_t from, end;
    uint8_t least[PATTERN_LINES + COUNT_LANES];
} line_pattern;

typedef struct {
    uint64_t next_try; /* the column from which to try again at making the ranges longer */
    uint64_t last_used;
    line_pattern rows, diagonals;
    uint8_t least_sum[PATTERN_LINES]; /* in column x, at x % PATTERN_LINES */
} count_bound;

/* What one thread knows. It starts zeroed, and its columns must never go back. */
typedef struct {
    size_t count;
    uint64_t rows_read; /* for want of a bound, since the last search for one */
    count_bound bounds[MOST_BOUNDS];
} known_bounds;

/* Row y is line y, and the diagonal through (x, y) is line first_diagonal + y - x. */
typedef struct {
    const history_view *view;
    uint64_t first_diagonal, x;
    unsigned needed; /* of a position's row and diagonal together, to show that it is won */
} column_counts;

/* The rows from `from` to end - 1. */
typedef struct {
    uint64_t from, end;
} row_range;

static inline uint64_t length_of(row_range rows)
{
    return rows.end - rows.from;
}

/* Those of the rows whose lines are in both ranges. */
static inline row_range part_within(const count_bound *bound, const column_counts *column,
                                    row_range rows)
{
    uint64_t to_row = column->x - column->first_diagonal;
    uint64_t from = MAX(rows.from, MAX(bound->rows.from, bound->diagonals.from + to_row));
    uint64_t end = MIN(rows.end, MIN(bound->rows.end, bound->diagonals.end + to_row));
    return (row_range){from, MAX(from, end)};
}

/* Takes both ranges up towards row `end`, as far as the counts allow. */
void bound_follow_beam(count_bound *bound, const column_counts *column, uint64_t end);

/* The longest part of the rows that one bound shows to be won. It may be empty. */
ALWAYS_INLINE row_range bounds_longest_part(known_bounds *known, const column_counts *column,
                                            row_range rows)
{
    row_range longest = {};
    count_bound *used = nullptr;
    uint64_t remainder = column->x % PATTERN_LINES;
    for (count_bound *bound = known->bounds; bound < known->bounds + known->count; bound++) {
        if (bound->least_sum[remainder] < column->needed)
            continue;
        row_range part = part_within(bound, column, rows);
        if (part.end + NEAR_ENOUGH < rows.end && column->x >= bound->next_try) {
            bound_follow_beam(bound, column, rows.end);
            part = part_within(bound, column, rows);
        }
        if (length_of(part) > length_of(longest)) {
            longest = part;
            used = bound;
        }
    }
    if (used)
        used->last_used = column->x;
    return longest;
}

/* Says that `read` of these rows had to be read. Once that has cost enough, seeks new bounds. */
void bounds_fell_short(known_bounds *known, const column_counts *column, row_range rows,
                       uint64_t read);

#endif
