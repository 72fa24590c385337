#include "check/counted_span.h"

#include "check/shape_facts.h"

enum {
    LONG_GAP = 128, /* rows. Fewer are read sooner than a bound is found for them */
    ROWS_PER_PACE_STEP = 256
};

typedef struct {
    const counted_board *board;
    const counted_span *span;
    count_searcher *searcher;
    pace *loop;
    column_counts column;
    uint64_t rows_read; /* in the current gap, if it is long */
} span_walk;

static const wythoff_position *first_own_pair(const counted_span *span)
{
    const wythoff_position *pair = span->pairs;
    while (pair < span->pairs + span->count && pair->x < span->x)
        pair++;
    return pair;
}

bool count_span(const counted_board *board, const counted_span *span, const history_view *view)
{
    const wythoff_position *end = span->pairs + span->count;
    uint64_t height = board->height, first_diagonal = board->first_diagonal;
    for (const wythoff_position *pair = first_own_pair(span); pair < end; pair++) {
        uint64_t x = pair->x, y = pair->y;
        if (y < x || y >= height)
            return false;
        counts_add(view, y);
        counts_add(view, first_diagonal + y - x);
    }
    return true;
}

/* ---- Leaps ---------------------------------------------------------------------------------- */

static void find_column_starts(const span_walk *walk)
{
    const counted_span *span = walk->span;
    uint64_t first = first_reached_column(walk->board, span);
    uint32_t place = 0;
    for (uint64_t x = first; x <= span->end; x++) {
        while (place < span->count && span->pairs[place].x < x)
            place++;
        walk->searcher->column_starts[x - first] = place;
    }
}

static unsigned count_leaps_to_pairs(const span_walk *walk, uint64_t y)
{
    const move_shapes *shapes = &walk->board->rules->shapes;
    uint64_t x = walk->column.x, first = first_reached_column(walk->board, walk->span);
    unsigned count = 0;
    for (const move *leap = shapes->leaps; leap < shapes->leaps + shapes->leap_count; leap++) {
        if (!move_fits(*leap, x, y))
            continue;
        uint64_t to_x = x - leap->dx, to_y = y - leap->dy;
        const uint32_t *start = &walk->searcher->column_starts[MIN(to_x, to_y) - first];
        for (uint32_t place = start[0]; place < start[1]; place++)
            count += walk->span->pairs[place].y == MAX(to_x, to_y);
    }
    return count;
}

/* ---- Gaps. Each of these says whether all the rows are won ---------------------------------- */

[[gnu::cold]] static bool is_won_with_leaps(const span_walk *walk, uint64_t y, unsigned on_lines)
{
    return on_lines + count_leaps_to_pairs(walk, y) >= walk->column.needed;
}

ALWAYS_INLINE bool read_rows(const span_walk *walk, row_range rows)
{
    const column_counts *column = &walk->column;
    for (uint64_t y = rows.from; y < rows.end;) {
        uint64_t diagonal = column->first_diagonal + y - column->x;
        uint64_t run = MIN(rows.end - y, MIN(rest_of_page(y), rest_of_page(diagonal)));
        const uint8_t *on_rows = counts_from(column->view, y);
        const uint8_t *on_diagonals = counts_from(column->view, diagonal);
        uint64_t i = first_sum_below(on_rows, on_diagonals, run, (uint8_t)column->needed);
        if (i < run && !is_won_with_leaps(walk, y + i, on_rows[i] + on_diagonals[i]))
            return false;
        y += MIN(i + 1, run);
    }
    return true;
}

/* Each level of the recursion uses up a bound. */
static bool bound_or_read_rows(span_walk *walk, row_range rows)
{
    while (length_of(rows) >= LONG_GAP) {
        row_range won = bounds_longest_part(&walk->searcher->known, &walk->column, rows);
        if (length_of(won) == 0)
            break;
        if (!bound_or_read_rows(walk, (row_range){rows.from, won.from}))
            return false;
        rows.from = won.end;
    }
    walk->rows_read += length_of(rows);
    return read_rows(walk, rows);
}

static bool broken_gap_is_won(span_walk *walk, row_range gap)
{
    walk->rows_read = 0;
    if (!bound_or_read_rows(walk, gap))
        return false;
    if (walk->rows_read >= SHORTEST_FITTED)
        bounds_fell_short(&walk->searcher->known, &walk->column, gap, walk->rows_read);
    return pace_step(walk->loop, walk->rows_read / ROWS_PER_PACE_STEP);
}

ALWAYS_INLINE bool gap_is_won(span_walk *walk, row_range gap)
{
    if (length_of(gap) >= LONG_GAP) {
        row_range won = bounds_longest_part(&walk->searcher->known, &walk->column, gap);
        if (won.from != gap.from || gap.end - won.end >= SHORTEST_FITTED)
            return broken_gap_is_won(walk, gap);
        gap.from = won.end;
    }
    return read_rows(walk, gap);
}

/* ---- Columns -------------------------------------------------------------------------------- */

/* Moves *next past the column's pairs, and adds them to their lines. */
static inline bool column_is_right(span_walk *walk, uint64_t x, const wythoff_position **next)
{
    const counted_board *board = walk->board;
    const wythoff_position *pair = *next, *end = walk->span->pairs + walk->span->count;
    column_counts *column = &walk->column;
    unsigned below_diagonal = *counts_from(column->view, x);
    column->x = x;
    column->needed =
        board->rules->options_to_win - MIN(below_diagonal, board->rules->options_to_win);
    uint64_t y = x;
    for (; pair < end && pair->x == x; y = pair++->y + 1) {
        if (pair->y < y || !gap_is_won(walk, (row_range){y, pair->y}))
            return false;
        unsigned options = (*own_count(column->view, pair->y))++;
        options += (*own_count(column->view, column->first_diagonal + pair->y - x))++;
        if (board->reach)
            options += count_leaps_to_pairs(walk, pair->y);
        if (options >= column->needed)
            return false;
        column->needed--;
    }
    *next = pair;
    return column->needed == 0 ||
           (board->height == board->size && gap_is_won(walk, (row_range){y, board->size}));
}

bool counted_span_is_right(const counted_board *board, const counted_span *span,
                           const history_view *view, count_searcher *searcher, pace *loop)
{
    span_walk walk = {board, span, searcher, loop,
                      .column = {view, board->first_diagonal, .x = span->x}};
    if (board->reach)
        find_column_starts(&walk);
    const wythoff_position *next = first_own_pair(span);
    for (uint64_t x = span->x; x < span->end; x++)
        if (!column_is_right(&walk, x, &next))
            return false;
    return next == span->pairs + span->count;
}
