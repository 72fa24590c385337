#include "check/span_search.h"

#include "base/cpu.h"
#include "check/shape_facts.h"

/* The directions that cross a column. The other slides follow these two. */
enum { DIAGONALS, ROWS, QUEEN_DIRECTIONS, MOST_DIRECTIONS = QUEEN_DIRECTIONS + MAX_MOVES };

/* How many lines at the bottom of a window are closed, up to 63; and how many at its top. */
ALWAYS_INLINE uint64_t closed_at_bottom(uint64_t window)
{
    return (uint64_t)__builtin_ctzll(~window | UINT64_C(1) << 63);
}

ALWAYS_INLINE uint64_t closed_at_top(uint64_t window)
{
    return (uint64_t)__builtin_clzll(~window | 1);
}

/* ---- Runs ----------------------------------------------------------------------------------- */

static closed_run *add_run(closed_so_far *known)
{
    bool has_room = known->run_count < MOST_RUNS;
    return &known->runs[has_room ? known->run_count++ : known->next_replaced++ % MOST_RUNS];
}

/* Notes the run through `line`, which begins a closed window, and returns its end. Where it meets a
 * known run, that one grows, and isn't gone through again. */
static uint64_t learn_run(const stored_span *span, size_t direction, uint64_t line)
{
    closed_so_far *known = span->known;
    closed_run *run = nullptr; /* the lowest that ends above the line, or just below it */
    for (closed_run *each = known->runs; each < known->runs + known->run_count; each++)
        if (each->direction == direction && each->to + 128 > line &&
            (!run || each->from < run->from))
            run = each;
    uint64_t from = line < 64 ? line : line - closed_at_top(history_window(span->view, line - 64));
    uint64_t to = history_next_open(span->view, line, run ? MAX(run->from, line) : UINT64_MAX);
    if (!run || to < run->from || from > run->to) {
        run = add_run(known);
        *run = (closed_run){direction, from, to};
    }
    run->from = MIN(run->from, from);
    return run->to = history_next_open(span->view, MAX(run->to, to), UINT64_MAX);
}

/* The end of the run that row y lies in; or y, if it lies in none. Row 0 is on line first[d]. */
ALWAYS_INLINE uint64_t end_of_run(const history_view *view, closed_so_far *known,
                                  const uint64_t *first, uint64_t y)
{
    for (closed_run *run = known->runs; run < known->runs + known->run_count; run++) {
        uint64_t line = first[run->direction] + y;
        if (line >= run->from && line < run->to) {
            run->to += closed_at_bottom(history_window(view, run->to));
            return y + run->to - line;
        }
    }
    return y;
}

/* The first row from y up whose window the lines leave a gap in; or the end of a run before it. */
static uint64_t skip_closed_windows(const stored_span *span, const uint64_t *first, uint64_t y)
{
    size_t directions = QUEEN_DIRECTIONS + span->lines->slide_count;
    for (; y < span->lines->height && pace_step(span->loop, 1); y += 64) {
        uint64_t closed = 0;
        for (size_t d = 0; d < directions; d++) {
            uint64_t window = history_window(span->view, first[d] + y);
            if (window == UINT64_MAX)
                return learn_run(span, d, first[d] + y) - first[d];
            closed |= window;
        }
        if (closed != UINT64_MAX)
            return y;
    }
    return span->lines->height;
}

/* ---- Columns -------------------------------------------------------------------------------- */

/* What the search of a column needs at hand. The counts are constants for the commonest games. */
typedef struct {
    size_t slides, leaps, lower_levels;
    history_view view;
    uint64_t *first;        /* for each direction, the line of row 0 */
    const uint64_t *stored; /* the column's place among the stored rows */
    const move *leap_moves;
    size_t level_stride;
} column_search;

/* A stored row of 0 stands for no pair, and is below every window even after a leap. */
ALWAYS_INLINE uint64_t bit_in_window(uint64_t row, uint64_t y)
{
    return (uint64_t)(row - y < 64) << (row - y) % 64;
}

/* The rows from y to y + 63 that are ruled out of the level by anything but the diagonals. */
ALWAYS_INLINE uint64_t ruled_out(const column_search *column, uint64_t y)
{
    uint64_t closed = 0;
#pragma GCC unroll 4
    for (size_t d = ROWS; d < QUEEN_DIRECTIONS + column->slides; d++)
        closed |= history_window(&column->view, column->first[d] + y);
#pragma GCC unroll 2
    for (size_t i = 0; i < column->leaps; i++) {
        move leap = column->leap_moves[i];
        closed |= bit_in_window(*(column->stored - leap.dx) + leap.dy, y);
    }
    for (size_t below = 1; below <= column->lower_levels; below++)
        closed |= bit_in_window(*(column->stored - below * column->level_stride), y);
    return closed;
}

/* The first row from y up that nothing rules out; or something from the height up. */
ALWAYS_INLINE uint64_t search_higher(const stored_span *span, const column_search *column,
                                     uint64_t y)
{
    const uint64_t height = span->lines->height;
    for (uint64_t start = y; y < height; y += 64) {
        /* A run's end may be far behind, so a second miss goes the slow way, which mends that. */
        uint64_t past = y == start ? end_of_run(&column->view, span->known, column->first, y) : y;
        y = past > y ? past : skip_closed_windows(span, column->first, y);
        if (y >= height)
            break;
        uint64_t closed =
            history_window(&column->view, column->first[DIAGONALS] + y) | ruled_out(column, y);
        if (closed != UINT64_MAX)
            return y + (uint64_t)__builtin_ctzll(~closed);
    }
    return y;
}

ALWAYS_INLINE bool search_columns(const stored_span *span, size_t slides, size_t leaps,
                                  size_t level)
{
    const span_lines *lines = span->lines;
    const uint64_t base = level * lines->per_level, height = lines->height;
    const uint64_t first_diagonal = base + lines->first_diagonal;
    uint64_t first[MOST_DIRECTIONS], lowest = span->known->closed_diagonals, found = 0, wrong = 0;
    column_search column = {slides,
                            leaps,
                            level,
                            *span->view,
                            first,
                            nullptr,
                            lines->shapes->leaps,
                            span->level_stride};
    first[ROWS] = base + lines->first_row;

    for (uint64_t word = span->x; word < span->end && word + lowest < height; word += 64) {
        /* A slide's line of row 0 falls by dy with each dx columns. */
        const uint64_t *at_row_0[MAX_MOVES], *stored = span->rows + (word - span->x);
        uint64_t shift[MAX_MOVES];
#pragma GCC unroll 2
        for (size_t d = 0; d < slides; d++) {
            move slide = lines->slides[d].index.slide;
            at_row_0[d] = lines->slides[d].at_row_0 + word % slide.dx;
            shift[d] = base - word / slide.dx * slide.dy;
        }
        uint64_t open = ~history_window(&column.view, first[ROWS] + word);
        if (span->end - word < 64)
            open &= (UINT64_C(1) << (span->end - word)) - 1;
        for (; open; open &= open - 1) {
            uint64_t i = (uint64_t)__builtin_ctzll(open), x = word + i, y = x + lowest;
            column.stored = stored + i;
            first[DIAGONALS] = first_diagonal - x;
#pragma GCC unroll 2
            for (size_t d = 0; d < slides; d++)
                first[QUEEN_DIRECTIONS + d] = at_row_0[d][i] + shift[d];

            uint64_t closed = history_window(&column.view, first_diagonal + lowest);
            lowest += closed_at_bottom(closed);
            closed |= ruled_out(&column, y);

            /* The stored row chooses the way, and its lines are the ones closed. So the next column
             * can begin before the windows have had their say. */
            uint64_t row = *column.stored;
            if (row - y < 63) {
                wrong |= closed_at_bottom(closed) ^ (row - y);
            } else {
                y = closed != UINT64_MAX ? y + (uint64_t)__builtin_ctzll(~closed)
                                         : search_higher(span, &column, y + 64);
                wrong |= (y < height ? y : 0) ^ row;
                if (!row)
                    continue;
            }
            uint64_t *words[MOST_DIRECTIONS]; /* all found first, so that no load awaits a store */
#pragma GCC unroll 4
            for (size_t d = 0; d < QUEEN_DIRECTIONS + slides; d++)
                words[d] = history_own_word(&column.view, first[d] + row);
#pragma GCC unroll 4
            for (size_t d = 0; d < QUEEN_DIRECTIONS + slides; d++)
                *words[d] |= UINT64_C(1) << (first[d] + row) % 64;
            found++;
        }
    }
    span->known->closed_diagonals = lowest;
    return !wrong && found == span->pair_count;
}

ALWAYS_INLINE bool search_span(const stored_span *span)
{
    size_t slides = span->lines->slide_count, leaps = span->lines->shapes->leap_count;
    if (slides == 0 && leaps == 0)
        return search_columns(span, 0, 0, span->level);
    if (slides == 0 && leaps == 2 && span->level == 0)
        return search_columns(span, 0, 2, 0);
    if (slides == 2 && leaps == 0 && span->level == 0)
        return search_columns(span, 2, 0, 0);
    return search_columns(span, slides, leaps, span->level);
}

static bool search_span_portable(const stored_span *span)
{
    return search_span(span);
}

#ifdef HAVE_AVX2_KERNELS
AVX2_KERNEL static bool search_span_avx2(const stored_span *span)
{
    return search_span(span);
}
#endif

bool span_is_right(const stored_span *span)
{
    const span_lines *lines = span->lines;
    uint64_t first = span->level * lines->per_level + lines->first_diagonal;
    uint64_t *lowest = &span->known->closed_diagonals;
    *lowest = history_next_open(span->view, first + *lowest, UINT64_MAX) - first;
    /* With this many diagonals closed, the span's mirror images lie in later spans, and no leap
     * from an open row crosses to one. */
    bool far_from_diagonal = *lowest >= span->end - span->x + farthest_look_back(lines->shapes);
    return far_from_diagonal && CHOOSE_KERNEL(search_span)(span) && !span->loop->cancelled;
}
