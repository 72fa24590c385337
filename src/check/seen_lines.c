#include "check/seen_lines.h"

#include <stdlib.h>

#include "base/cpu.h"
#include "base/error.h"
#include "check/ceiling.h"
#include "check/line_counts.h"
#include "check/line_index.h"
#include "check/recent_columns.h"
#include "check/shape_facts.h"

/* The lines of one slide. */
typedef struct {
    line_index index;
    uint64_t first_line; /* the one through row 0 of the current column */
    line_set closed;     /* without blocking: those that hold a P-position */
    line_counts counts;  /* with it: how many each holds */
} direction;

struct seen_lines {
    const move_shapes *shapes;
    uint64_t columns, height; /* of the part of the board that can hold a pair */
    unsigned needed;          /* how many options must be P for a win */
    uint64_t x;               /* the current column */

    /* Those that cross the columns come first, and then the upright ones. */
    direction directions[MAX_MOVES];
    size_t crossing_count, direction_count;
    counted_column counted; /* the crossing ones again, under blocking */

    recent_columns recent;
    line_set band_diagonals;  /* the y - x from which the band reaches a settled column's pair */
    uint64_t settled_columns; /* see settle_bands() */

    pace loop;
    bool out_of_memory, reflects_ahead;
};

/* A slide that is longer than a thin board is wide has no move there, and needs no lines. */
static bool needs_lines(move slide, uint64_t columns)
{
    return slide.dx <= columns;
}

uint64_t seen_lines_memory(const table_header *header)
{
    const move_shapes *shapes = &header->rules->shapes;
    unsigned needed = header->rules->options_to_win;
    uint64_t height = pair_ceiling(header), bytes = recent_columns_memory(header);
    if (shapes->band)
        bytes = capped_add(bytes, line_set_memory(height));
    for (size_t i = 0; i < shapes->slide_count; i++) {
        if (!needs_lines(shapes->slides[i], header->rows))
            continue;
        uint64_t lines = line_index_within(shapes->slides[i], header->rows, height).count;
        bytes = capped_add(bytes,
                           needed > 1 ? line_counts_memory(lines, needed) : line_set_memory(lines));
    }
    return bytes;
}

/* Adds a direction for each slide that is upright, or for each that isn't. */
static bool add_directions(seen_lines *seen, bool upright)
{
    for (size_t i = 0; i < seen->shapes->slide_count; i++) {
        move slide = seen->shapes->slides[i];
        if ((slide.dx == 0) != upright || !needs_lines(slide, seen->columns))
            continue;
        direction *lines = &seen->directions[seen->direction_count++];
        lines->index = line_index_within(slide, seen->columns, seen->height);
        if (seen->needed > 1 ? !line_counts_init(&lines->counts, lines->index.count, seen->needed)
                             : !line_set_init(&lines->closed, lines->index.count))
            return false;
    }
    return true;
}

static bool allocate(seen_lines *seen)
{
    if (!add_directions(seen, false))
        return false;
    seen->crossing_count = seen->counted.directions = seen->direction_count;
    for (size_t d = 0; d < seen->crossing_count; d++)
        seen->counted.lines[d] = &seen->directions[d].counts;
    return add_directions(seen, true) && recent_columns_init(&seen->recent, seen->shapes) &&
           (!seen->shapes->band || line_set_init(&seen->band_diagonals, seen->height));
}

seen_lines *seen_lines_new(const table_header *header, meter *progress)
{
    seen_lines *seen = calloc(1, sizeof *seen);
    if (!seen)
        return nullptr;
    seen->shapes = &header->rules->shapes;
    seen->columns = header->rows;
    seen->height = pair_ceiling(header);
    seen->needed = header->rules->options_to_win;
    seen->x = UINT64_MAX; /* no column yet */
    seen->counted.scan = CHOOSE_KERNEL(shortfall_scan);
    seen->loop = pace_start(progress);
    if (allocate(seen))
        return seen;
    seen_lines_close(seen, WYTHOFF_OK, nullptr);
    return nullptr;
}

wythoff_status seen_lines_close(seen_lines *seen, wythoff_status status, wythoff_error *error)
{
    if (seen->out_of_memory)
        status = FAIL_MEMORY(error);
    else if (seen->loop.cancelled)
        status = pace_status(&seen->loop, error);
    else if (seen->reflects_ahead && !status)
        status = FAIL(error, WYTHOFF_INVALID,
                      "a reflection reaches a later column, so only `exhaustive` can prove this");
    for (size_t d = 0; d < seen->direction_count; d++) {
        line_set_free(&seen->directions[d].closed);
        line_counts_free(&seen->directions[d].counts);
    }
    recent_columns_free(&seen->recent);
    line_set_free(&seen->band_diagonals);
    free(seen);
    return status;
}

/* ---- Recording pairs ------------------------------------------------------------------------ */

/* Under band:A, a pair is an option of the positions whose diagonal is less than A from its own,
 * provided that the move takes from both heaps. From A columns away it always does. So a column
 * that far back is settled: its pairs close those diagonals for good. Under band:2, (1, 3) closes
 * y - x = 1, 2 and 3 from column 3 on. skip_near_bands() deals with the nearer columns. */
static void settle_bands(seen_lines *seen)
{
    uint64_t band = seen->shapes->band;
    for (; seen->settled_columns + band <= seen->x; seen->settled_columns++) {
        size_t count;
        const pair_cluster *clusters =
            recent_clusters(&seen->recent, seen->settled_columns, &count);
        uint64_t closed_below = 0; /* what the pair below has closed needn't be added again */
        for (size_t i = 0; i < count && pace_step(&seen->loop, 1); i++)
            for (uint64_t bits = clusters[i].bits; bits; bits &= bits - 1) {
                uint64_t y = clusters[i].y + (uint64_t)__builtin_ctzll(bits);
                uint64_t diagonal = y - seen->settled_columns;
                uint64_t lowest = diagonal < band ? 0 : diagonal - band + 1;
                uint64_t end = MIN(diagonal + band, seen->height);
                line_set_add_range(&seen->band_diagonals, MAX(lowest, closed_below), end);
                closed_below = end;
            }
    }
}

static void move_to_column(seen_lines *seen, uint64_t x)
{
    seen->x = x;
    for (size_t d = 0; d < seen->crossing_count; d++) {
        direction *lines = &seen->directions[d];
        lines->first_line = seen->counted.first_line[d] = line_index_at(&lines->index, x, 0);
    }
    if (seen->shapes->band)
        settle_bands(seen);
}

static inline void add_to_line(const seen_lines *seen, direction *lines, uint64_t x, uint64_t y)
{
    uint64_t line = line_index_at(&lines->index, x, y);
    if (seen->needed > 1)
        line_counts_add(&lines->counts, line);
    else
        line_set_add(&lines->closed, line);
}

/* Every later position whose y - x is the pair's x + y reflects to it, which closes a diagonal. */
static void add_reflection(seen_lines *seen, wythoff_position pair)
{
    for (size_t d = 0; d < seen->crossing_count; d++) {
        direction *lines = &seen->directions[d];
        if (lines->index.slide.dx == lines->index.slide.dy && pair.x + pair.y < seen->height)
            add_to_line(seen, lines, 0, pair.x + pair.y);
    }
}

void seen_lines_add(seen_lines *seen, wythoff_position pair)
{
    if (pair.y >= seen->height) /* it is wrong, and the check of its own column says so */
        return;
    for (size_t d = 0; d < seen->direction_count; d++) {
        add_to_line(seen, &seen->directions[d], pair.x, pair.y);
        if (pair.x != pair.y && pair.y < seen->columns)
            add_to_line(seen, &seen->directions[d], pair.y, pair.x);
    }
    if (seen->shapes->reflect)
        add_reflection(seen, pair);
    if (!seen->recent.mask)
        return;
    if (seen->shapes->band && pair.x != seen->x) /* settle a column before the ring drops it */
        move_to_column(seen, pair.x);
    seen->out_of_memory |= !recent_columns_add(&seen->recent, pair);
}

/* ---- Searching the current column -----------------------------------------------------------
 * Each skip_ function gives the first row from y up that one kind of move doesn't show to be a win,
 * or something from the height up if there is none. */

/* The column has dy lines of the upright slide (0, dy). If all are closed, so is the column. */
static inline uint64_t skip_upright_lines(const seen_lines *seen, uint64_t y)
{
    for (size_t d = seen->crossing_count; d < seen->direction_count; d++) {
        const direction *lines = &seen->directions[d];
        uint64_t untried = lines->index.slide.dy;
        for (; y < seen->height; y++) {
            if (!line_set_has(&lines->closed, line_index_at(&lines->index, seen->x, y)))
                break;
            if (--untried == 0)
                return seen->height;
        }
    }
    return y;
}

/* The rows from y to y + 63 whose lines are in the set, as bits. If that is all of them, moves
 * *next to the end of their run. Row 0 is on `first_line`. */
static inline uint64_t closed_rows(line_set *closed, uint64_t first_line, uint64_t y,
                                   uint64_t *next)
{
    uint64_t rows = line_set_window(closed, first_line + y);
    if (rows == UINT64_MAX)
        *next = line_set_next_absent(closed, first_line + y) - first_line;
    return rows;
}

static uint64_t skip_crossing_lines(seen_lines *seen, uint64_t y)
{
    direction *end = seen->directions + seen->crossing_count;
    while (y < seen->height && pace_step(&seen->loop, 1)) {
        uint64_t closed = 0, next = y + 64;
        if (seen->shapes->band) /* row y is on diagonal y - x */
            closed = closed_rows(&seen->band_diagonals, 0 - seen->x, y, &next);
        for (direction *lines = seen->directions; lines < end && closed != UINT64_MAX; lines++)
            closed |= closed_rows(&lines->closed, lines->first_line, y, &next);
        if (closed != UINT64_MAX)
            return y + (uint64_t)__builtin_ctzll(~closed);
        y = next;
    }
    return seen->height;
}

/* The band's moves to the columns that aren't settled. A pair in row r, dx columns back, is reached
 * from the rows r + 1 to r + dx + band - 1. Whatever the band reaches below the diagonal, it
 * reaches the mirror image of too, so the pairs are enough. */
static uint64_t skip_near_bands(seen_lines *seen, uint64_t y)
{
    uint64_t band = seen->shapes->band, row;
    /* The oldest column first: the rows that it rules out are the lowest, and lead to the next. */
    for (uint64_t dx = MIN(band - 1, seen->x); dx > 0; dx--)
        while (recent_highest_up_to(&seen->recent, seen->x - dx, y - 1, &row) &&
               y < row + dx + band) {
            if (!pace_step(&seen->loop, 1))
                return seen->height;
            y = row + dx + band;
        }
    return y;
}

/* Every move but the leaps. One kind may skip to a row that another rules out, so they are tried
 * in turn until none of them moves. */
static uint64_t skip_closed_rows(seen_lines *seen, uint64_t y)
{
    for (uint64_t tried = UINT64_MAX;;) {
        y = skip_upright_lines(seen, y);
        if (y >= seen->height || y == tried)
            return y;
        tried = y = skip_crossing_lines(seen, y);
        /* A reflection from (x, y) reaches positions whose heaps add up to y - x. While that is at
         * most 2x + 1, their smaller heap is at most x, so they have been seen. */
        if (seen->shapes->reflect && MIN(y, seen->height - 1) > 3 * seen->x + 1)
            seen->reflects_ahead = true;
        if (seen->shapes->band && y < seen->height)
            y = skip_near_bands(seen, y);
    }
}

/* Under blocking, where the rook's is the one upright slide. Also counts the P-positions on the
 * lines of the row that it gives. */
static uint64_t skip_counted_rows(seen_lines *seen, uint64_t y, unsigned *on_lines)
{
    INVARIANT(seen->crossing_count > 0 && seen->direction_count == seen->crossing_count + 1);
    const direction *upright = &seen->directions[seen->crossing_count];
    unsigned in_column = upright->counts.counts[line_index_at(&upright->index, seen->x, 0)];
    if (in_column >= seen->needed)
        return seen->height;
    y = counted_column_next_short(&seen->counted, y, seen->height, seen->needed - in_column,
                                  &seen->loop);
    if (y < seen->height)
        *on_lines = in_column + counted_column_total(&seen->counted, y);
    return y;
}

static unsigned count_leaps_to_p(const seen_lines *seen, uint64_t y)
{
    const move_shapes *shapes = seen->shapes;
    unsigned count = 0;
    for (const move *leap = shapes->leaps; leap < shapes->leaps + shapes->leap_count; leap++) {
        if (!move_fits(*leap, seen->x, y))
            continue;
        uint64_t to_x = seen->x - leap->dx, to_y = y - leap->dy;
        uint64_t column = MIN(to_x, to_y), row = MAX(to_x, to_y), highest = 0;
        count += recent_highest_up_to(&seen->recent, column, row, &highest) && highest == row;
    }
    return count;
}

uint64_t seen_lines_next(seen_lines *seen, uint64_t x, uint64_t y)
{
    INVARIANT(x <= y);
    if (x != seen->x)
        move_to_column(seen, x);
    for (;; y++) {
        unsigned on_lines = 0;
        y = seen->needed > 1 ? skip_counted_rows(seen, y, &on_lines) : skip_closed_rows(seen, y);
        if (y >= seen->height)
            return NO_ROW;
        if (on_lines + count_leaps_to_p(seen, y) < seen->needed)
            return y;
    }
}
