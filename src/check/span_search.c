#include "check/span_search.h"

#include <string.h>

#include "base/cpu.h"
#include "check/shape_facts.h"

/* The directions that cross a column. The other slides follow these two. */
enum { DIAGONALS, ROWS, QUEEN_DIRECTIONS, MOST_DIRECTIONS = QUEEN_DIRECTIONS + MAX_MOVES };

/* Where many windows in a row are closed, so many are read at a time. */
enum { STRETCH_WORDS = 16, STRETCH_ROWS = 64 * STRETCH_WORDS };

typedef uint64_t four_words __attribute__((vector_size(32), aligned(8), may_alias));

/* ---- Stretches ------------------------------------------------------------------------------ */

/* Adds one direction's lines, from `line` on, to a stretch's windows. Returns the places that they
 * close in every window. */
ALWAYS_INLINE uint64_t add_to_stretch(uint64_t *windows, const history_view *view, uint64_t line)
{
    uint64_t spare[STRETCH_WORDS + 1];
    const uint64_t *words = history_words(view, line / 64, STRETCH_WORDS + 1, spare);
    four_words common = ~(four_words){};
#pragma GCC unroll 4
    for (size_t i = 0; i < STRETCH_WORDS; i += 4) {
        four_words closed = *(const four_words *)&words[i] >> line % 64 |
                            *(const four_words *)&words[i + 1] << 1 << ~line % 64;
        *(four_words *)&windows[i] |= closed;
        common &= closed;
    }
    return common[0] & common[1] & common[2] & common[3];
}

/* The end of the run in which direction d closes those places of each window, from row y up. */
static uint64_t end_of_run(const stored_span *span, const uint64_t *first, size_t d, uint64_t y,
                           uint64_t places)
{
    return runs_next_open(&span->known->runs, span->view, d, first[d] + y, places) - first[d];
}

/* Goes up from row y while the lines close all rows. It stops at a window that they leave a gap in,
 * at the end of a run, or somewhere from `top` up. */
ALWAYS_INLINE uint64_t skip_closed_rows(const stored_span *span, size_t directions,
                                        const uint64_t *first, uint64_t y, uint64_t top)
{
    while (y < top && pace_step(span->loop, 1)) {
        uint64_t windows[STRETCH_WORDS] = {}, common = ALL_PLACES;
        size_t even = directions, odd = directions; /* one that closes every such row */
#pragma GCC unroll 4
        for (size_t d = 0; d < directions; d++) {
            uint64_t places = add_to_stretch(windows, span->view, first[d] + y);
            if (places == ALL_PLACES)
                return end_of_run(span, first, d, y, ALL_PLACES);
            even = ~places & EVEN_PLACES ? even : d;
            odd = ~places & ODD_PLACES ? odd : d;
        }
        if (even < directions && odd < directions) {
            uint64_t evens_end = end_of_run(span, first, even, y, EVEN_PLACES);
            uint64_t odds_end = end_of_run(span, first, odd, y, ODD_PLACES);
            y = MIN(evens_end, odds_end);
            continue;
        }
        for (size_t i = 0; i < STRETCH_WORDS; i++)
            common &= windows[i];
        for (size_t i = 0; common != ALL_PLACES; i++)
            if (windows[i] != ALL_PLACES)
                return y + 64 * i;
        y += STRETCH_ROWS;
    }
    return MAX(y, top);
}

/* ---- Columns -------------------------------------------------------------------------------- */

/* 64 columns, and what their search needs at hand. A column is known by its place i among them. */
typedef struct {
    const stored_span *span;
    history_view view;
    uint64_t x, first_diagonal, first_row;
    uint64_t lowest;        /* all the diagonals below it are closed */
    uint64_t band_column;   /* the first whose pair has yet to close its band */
    const uint64_t *stored; /* rows */
    uint64_t windows[64];   /* see start_windows() */

    /* A slide's line of row 0 is at_row_0[i] + shift. */
    const uint64_t *at_row_0[MAX_MOVES];
    uint64_t shift[MAX_MOVES];
} column_group;

/* The line of direction d through row 0 of column i. */
ALWAYS_INLINE uint64_t first_line(const column_group *group, size_t d, uint64_t i)
{
    if (d >= QUEEN_DIRECTIONS)
        return group->at_row_0[d - QUEEN_DIRECTIONS][i] + group->shift[d - QUEEN_DIRECTIONS];
    return d == ROWS ? group->first_row : group->first_diagonal - group->x - i;
}

/* A stored row of 0 stands for no pair, and is below every window even after a leap. */
ALWAYS_INLINE uint64_t bit_in_window(uint64_t row, uint64_t y)
{
    return (uint64_t)(row - y < 64) << (row - y) % 64;
}

/* The rows of the window from y that are below `row`. */
ALWAYS_INLINE uint64_t bits_below(uint64_t row, uint64_t y)
{
    uint64_t count = row > y ? row - y : 0;
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

/* The rows from y to y + 63 that have a band's move to a column whose band is not yet closed. */
ALWAYS_INLINE uint64_t ruled_out_by_near_bands(uint64_t band, const uint64_t *stored, uint64_t y)
{
    uint64_t closed = 0;
    for (uint64_t back = 1; back < band; back++) {
        uint64_t row = *(stored - back);
        closed |= bits_below(row + back + band, y) & ~bits_below(row + 1, y);
    }
    return closed;
}

/* The rows from y to y + 63 that are ruled out, but not by a line. */
ALWAYS_INLINE uint64_t ruled_out_singly(const stored_span *span, const uint64_t *stored, uint64_t y)
{
    const move_shapes *shapes = span->lines->shapes;
    uint64_t closed = ruled_out_by_near_bands(shapes->band, stored, y);
    for (const move *leap = shapes->leaps; leap < shapes->leaps + shapes->leap_count; leap++)
        closed |= bit_in_window(*(stored - leap->dx) + leap->dy, y);
    for (size_t below = 1; below <= span->level; below++)
        closed |= bit_in_window(*(stored - below * span->level_stride), y);
    return closed;
}

/* Whether all the rows of column i below `top` are ruled out. */
ALWAYS_INLINE bool closed_up_to(column_group *group, size_t directions, uint64_t i, uint64_t top)
{
    const stored_span *span = group->span;
    uint64_t first[MOST_DIRECTIONS], y = group->x + i + group->lowest;
#pragma GCC unroll 4
    for (size_t d = 0; d < directions; d++)
        first[d] = first_line(group, d, i);
    uint64_t closed = history_window(&group->view, first[DIAGONALS] + y);
    group->lowest += closed_at_bottom(closed);
    for (;;) {
#pragma GCC unroll 4
        for (size_t d = ROWS; d < directions; d++)
            closed |= history_window(&group->view, first[d] + y);
        if (__builtin_expect(closed != UINT64_MAX, 0))
            closed |= ruled_out_singly(span, group->stored + i, y);
        if (__builtin_expect(closed != UINT64_MAX, 0))
            return y + (uint64_t)__builtin_ctzll(~closed) >= top;
        y += 64;
        uint64_t past = runs_jump(&span->known->runs, &group->view, first, y, top);
        y = past > y ? past : skip_closed_rows(span, directions, first, y, top);
        if (y >= top)
            return true;
        closed = history_window(&group->view, first[DIAGONALS] + y);
    }
}

/* ---- Groups of columns ---------------------------------------------------------------------- */

constexpr uint64_t ONLY_LAST_OPEN = UINT64_MAX >> 1; /* a right pair's window */

/* For each column, its window's bit for the row that is `rise` above the one in `others`. */
ALWAYS_INLINE void add_to_windows(uint64_t *restrict windows, const uint64_t *stored,
                                  const uint64_t *others, uint64_t rise)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < 64; i += 4) {
        four_words place =
            *(const four_words *)&others[i] + (rise + 63) - *(const four_words *)&stored[i];
        *(four_words *)&windows[i] |= (four_words)(place >> 6 == 0) >> 63 << (place & 63);
    }
}

/* Starts the windows that end at the stored rows, with what is ruled out but not by a line. No
 * column waits for another here, so leaps and levels are taken four at a time. */
ALWAYS_INLINE void start_windows(column_group *group)
{
    const stored_span *span = group->span;
    const move_shapes *shapes = span->lines->shapes;
    const uint64_t *stored = group->stored;
    memset(group->windows, 0, sizeof group->windows);
    for (size_t i = 0; shapes->band && i < 64; i++)
        group->windows[i] = ruled_out_by_near_bands(shapes->band, stored + i, stored[i] - 63);
    for (const move *leap = shapes->leaps; leap < shapes->leaps + shapes->leap_count; leap++)
        add_to_windows(group->windows, stored, stored - leap->dx, leap->dy);
    for (size_t below = 1; below <= span->level; below++)
        add_to_windows(group->windows, stored, stored - below * span->level_stride, 0);
}

ALWAYS_INLINE void start_group(column_group *group, size_t directions, uint64_t x)
{
    const stored_span *span = group->span;
    group->x = x;
    group->stored = span->rows + (x - span->x);
    /* A slide's line of row 0 falls by dy with each dx columns. */
    for (size_t d = 0; d < directions - QUEEN_DIRECTIONS; d++) {
        move slide = span->lines->slides[d].index.slide;
        group->at_row_0[d] = span->lines->slides[d].at_row_0 + x % slide.dx;
        group->shift[d] = span->level * span->lines->per_level - x / slide.dx * slide.dy;
    }
    start_windows(group);
    group->lowest +=
        closed_at_bottom(history_window(&group->view, group->first_diagonal + group->lowest));
}

/* Closes the bands that take effect by column x. */
static void close_bands_up_to(column_group *group, uint64_t x)
{
    const stored_span *span = group->span;
    for (; group->band_column + span->lines->shapes->band <= x; group->band_column++) {
        wythoff_position pair = {group->band_column,
                                 span->rows[(int64_t)(group->band_column - span->x)]};
        if (pair.y)
            span_lines_close_band(span->lines, span->level, pair, span->view);
    }
}

/* Goes through the *open columns, closing each pair's lines, until a window doesn't settle one.
 * That column stays in *open, and its window is returned. This loop is apart so that it fits in
 * registers. */
ALWAYS_INLINE uint64_t close_pairs(column_group *group, size_t directions, bool band,
                                   uint64_t *open)
{
    const history_view view = group->view;
    const uint64_t settled_up_to = group->x + group->lowest + 63;
    uint64_t left = *open, window = 0;
    for (; left; left &= left - 1) {
        uint64_t i = (uint64_t)__builtin_ctzll(left), row = group->stored[i];
        if (band)
            close_bands_up_to(group, group->x + i);
        if (!row)
            break;
        window = group->windows[i];
#pragma GCC unroll 4
        for (size_t d = 0; d < directions; d++)
            window |= history_close_again(&view, first_line(group, d, i) + row);
        if (window != ONLY_LAST_OPEN || row - i > settled_up_to)
            break;
    }
    *open = left;
    return window;
}

/* Whether a column that close_pairs() stopped at is right. Its window may have missed some lines of
 * another page, but never the pair's own. */
ALWAYS_INLINE bool settle_column(column_group *group, size_t directions, uint64_t i,
                                 uint64_t window)
{
    uint64_t row = group->stored[i], top = window == ONLY_LAST_OPEN ? row - 63 : row;
    if (row && window >> 63)
        return false;
    return closed_up_to(group, directions, i, row ? top : group->span->lines->height);
}

/* `directions` and `band` repeat what the lines say, so that they can be constants. */
ALWAYS_INLINE bool search_columns(const stored_span *span, size_t directions, bool band)
{
    const span_lines *lines = span->lines;
    const uint64_t base = span->level * lines->per_level;
    column_group group = {.span = span,
                          .view = *span->view,
                          .first_diagonal = base + lines->first_diagonal,
                          .first_row = base + lines->first_row,
                          .lowest = span->known->closed_diagonals,
                          .band_column = span->x - lines->shapes->band};
    uint64_t found = 0;
    for (uint64_t x = span->x; x < span->end && x + group.lowest < lines->height; x += 64) {
        start_group(&group, directions, x);
        uint64_t open = ~history_window(&group.view, group.first_row + x);
        if (span->end - x < 64)
            open &= (UINT64_C(1) << (span->end - x)) - 1;
        found += (uint64_t)__builtin_popcountll(open);
        for (;; open &= open - 1) {
            uint64_t window = close_pairs(&group, directions, band, &open);
            if (!open)
                break;
            uint64_t i = (uint64_t)__builtin_ctzll(open);
            found -= !group.stored[i];
            if (!settle_column(&group, directions, i, window))
                return false;
        }
    }
    span->known->closed_diagonals = group.lowest;
    return found == span->pair_count;
}

ALWAYS_INLINE bool search_span(const stored_span *span)
{
    size_t directions = QUEEN_DIRECTIONS + span->lines->slide_count;
    bool band = span->lines->shapes->band > 0;
    if (directions == 2 && !band)
        return search_columns(span, 2, false);
    if (directions == 4 && !band)
        return search_columns(span, 4, false);
    return search_columns(span, directions, band);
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
    *lowest = history_next_open(span->view, ALL_PLACES, first + *lowest, UINT64_MAX) - first;
    /* With this many diagonals closed, the span's mirror images lie in later spans, and no leap
     * from an open row crosses to one. */
    bool far_from_diagonal = *lowest >= span->end - span->x + farthest_look_back(lines->shapes);
    return far_from_diagonal && CHOOSE_KERNEL(search_span)(span) && !span->loop->cancelled;
}
