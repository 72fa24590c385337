#include "check/count_bounds.h"

enum {
    COLUMNS_TO_WAIT = 8, /* after a range has come to a count that is too low */
    LONGEST_PERIOD = 60,
    MOST_SPLITS = 3, /* of some rows, in one search for bounds */
    /* A search is paid for when this many times its rows have been read, and the fixed part too. */
    READS_PER_SEARCH = 16,
    FIXED_COST = 1 << 16
};

static uint64_t diagonal_at(const column_counts *column, uint64_t y)
{
    return column->first_diagonal + y - column->x;
}

/* How many lines from this one on lie side by side, both in their page and in a pattern. */
static uint64_t run_from(uint64_t line, uint64_t end)
{
    return MIN(MIN(rest_of_page(line), PATTERN_LINES - line % PATTERN_LINES), end - line);
}

/* ---- What a bound shows. The verdict relies on this part ------------------------------------ */

/* Takes the range up to `end`, or returns false at the first line that is below the pattern. */
static bool extend_up(line_pattern *pattern, const history_view *view, uint64_t end)
{
    while (pattern->end < end) {
        uint64_t line = pattern->end, run = run_from(line, end);
        pattern->end +=
            first_below(counts_from(view, line), pattern->least + line % PATTERN_LINES, run);
        if (pattern->end < line + run)
            return false;
    }
    return true;
}

static void extend_down(line_pattern *pattern, const history_view *view, uint64_t lowest)
{
    while (pattern->from > lowest && *counts_from(view, pattern->from - 1) >=
                                         pattern->least[(pattern->from - 1) % PATTERN_LINES])
        pattern->from--;
}

/* In any column with the same remainder as `x`, if both patterns have this period. */
static uint8_t least_sum(const count_bound *bound, unsigned period, uint64_t first_diagonal,
                         uint64_t x)
{
    unsigned least = UINT8_MAX;
    for (unsigned above = 0; above < period; above++) {
        unsigned sum = bound->rows.least[(x + above) % period] +
                       bound->diagonals.least[(first_diagonal + above) % period];
        least = MIN(least, sum);
    }
    return (uint8_t)least;
}

/* Makes a bound from the first `period` places of its patterns. It starts from row y with empty
 * ranges, and takes them as far as they go within `rows`. */
static void establish(count_bound *bound, unsigned period, const column_counts *column, uint64_t y,
                      row_range rows)
{
    for (unsigned n = 0; n < PATTERN_LINES; n++) {
        bound->rows.least[n] = bound->rows.least[n % period];
        bound->diagonals.least[n] = bound->diagonals.least[n % period];
        bound->least_sum[n] = n < period ? least_sum(bound, period, column->first_diagonal, n)
                                         : bound->least_sum[n - period];
    }
    bound->rows.from = bound->rows.end = y;
    bound->diagonals.from = bound->diagonals.end = diagonal_at(column, y);
    extend_down(&bound->rows, column->view, column->x);
    extend_down(&bound->diagonals, column->view, column->first_diagonal);
    extend_up(&bound->rows, column->view, rows.end);
    extend_up(&bound->diagonals, column->view, diagonal_at(column, rows.end));
}

void bound_follow_beam(count_bound *bound, const column_counts *column, uint64_t end)
{
    bool reached = extend_up(&bound->rows, column->view, end);
    if (!extend_up(&bound->diagonals, column->view, diagonal_at(column, end)) || !reached)
        bound->next_try = column->x + COLUMNS_TO_WAIT;
}

/* ---- Guessing patterns. A fault here can only cost time ------------------------------------- */

/* The least count at each remainder, among the lines from `line` to end - 1. */
static void fold_lines(const history_view *view, uint64_t line, uint64_t end,
                       uint8_t least[restrict PATTERN_LINES])
{
    memset(least, UINT8_MAX, PATTERN_LINES);
    for (uint64_t run; line < end; line += run) {
        const uint8_t *counts = counts_from(view, line);
        uint8_t *place = least + line % PATTERN_LINES;
        run = run_from(line, end);
        for (uint64_t i = 0; i < run; i++)
            place[i] = MIN(place[i], counts[i]);
    }
}

static void fold_again(const uint8_t folded[PATTERN_LINES], unsigned period, uint8_t *least)
{
    memcpy(least, folded, period);
    for (unsigned start = period; start < PATTERN_LINES; start += period)
        for (unsigned n = 0; n < period; n++)
            least[n] = MIN(least[n], folded[start + n]);
}

/* Goes by the middle half of the rows, since the counts near a beam are still changing. It takes
 * the shortest period that is enough for this column, which is the likeliest to go on holding. */
static bool fit_bound(count_bound *bound, const column_counts *column, row_range rows)
{
    uint64_t from = rows.from + length_of(rows) / 4, end = rows.end - length_of(rows) / 4;
    uint8_t of_rows[PATTERN_LINES], of_diagonals[PATTERN_LINES];
    fold_lines(column->view, from, end, of_rows);
    fold_lines(column->view, diagonal_at(column, from), diagonal_at(column, end), of_diagonals);
    for (unsigned period = 1; period <= LONGEST_PERIOD; period++) {
        if (PATTERN_LINES % period)
            continue;
        fold_again(of_rows, period, bound->rows.least);
        fold_again(of_diagonals, period, bound->diagonals.least);
        if (least_sum(bound, period, column->first_diagonal, column->x) >= column->needed) {
            establish(bound, period, column, from, rows);
            return true;
        }
    }
    return false;
}

/* If there is no room, it replaces the one that has gone unused for longest. */
static void keep_bound(known_bounds *known, const count_bound *bound)
{
    size_t place = known->count;
    if (place < MOST_BOUNDS) {
        known->count++;
    } else {
        place = 0;
        for (size_t i = 1; i < MOST_BOUNDS; i++)
            if (known->bounds[i].last_used < known->bounds[place].last_used)
                place = i;
    }
    known->bounds[place] = *bound;
}

static void search_for_bounds(known_bounds *known, const column_counts *column, row_range rows,
                              unsigned splits)
{
    if (length_of(rows) < SHORTEST_FITTED)
        return;
    row_range won = bounds_longest_part(known, column, rows);
    count_bound fitted = {.last_used = column->x};
    if (fit_bound(&fitted, column, rows) &&
        length_of(part_within(&fitted, column, rows)) > length_of(won) + NEAR_ENOUGH) {
        keep_bound(known, &fitted);
        won = part_within(&fitted, column, rows);
    }
    if (splits == 0)
        return;
    if (length_of(won) == 0)
        won.from = won.end = rows.from + length_of(rows) / 2;
    search_for_bounds(known, column, (row_range){rows.from, won.from}, splits - 1);
    search_for_bounds(known, column, (row_range){won.end, rows.end}, splits - 1);
}

void bounds_fell_short(known_bounds *known, const column_counts *column, row_range rows,
                       uint64_t read)
{
    known->rows_read += read;
    if (known->rows_read / READS_PER_SEARCH < length_of(rows) + FIXED_COST)
        return;
    known->rows_read = 0;
    search_for_bounds(known, column, rows, MOST_SPLITS);
}
