/* Counting and numbering pairs, without reading them all.
 *
 * The index says at once how many pairs lie left of any column. So a window is easy to count if it
 * holds none of the pairs of its columns, or all of them. Any other window is cut into a left and a
 * right half, until the halves are easy, or narrow enough to walk.
 *
 * Take the window of Wythoff's game with x < 1,000,000 and y < 1,000,000. The pairs lie along one
 * beam, which leaves through the top at x = 618,033:
 *
 *     columns                 the window holds     counted by
 *           0 to 499,999      all their pairs      the index
 *     500,000 to 624,999      some                 a walk
 *     625,000 to 749,999      none
 *     750,000 to 999,999      none
 *
 * So where pairs lie in beams, only the places at which a beam crosses an edge are walked.
 */
#include "probe/pair_counts.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/invariant.h"
#include "probe/board.h"

enum {
    PAIRS_AT_ONCE = 2048,    /* 32 KiB of stack */
    NARROW_COLUMNS = 1 << 17 /* these cost about as much to walk as to cut in two */
};

static bool is_empty(wythoff_window window)
{
    return window.width == 0 || window.height == 0;
}

wythoff_window whole_columns(const wythoff_table *table, uint64_t first, uint64_t end)
{
    return (wythoff_window){first, 0, end - first, table->info.size};
}

wythoff_status pairs_walk(const wythoff_table *table, wythoff_window window, pair_batch_fn *visit,
                          void *context, wythoff_error *error)
{
    if (is_empty(window))
        return WYTHOFF_OK;
    wythoff_cursor *cursor;
    TRY(wythoff_cursor_open(table, window, &cursor, error));
    wythoff_position pairs[PAIRS_AT_ONCE];
    wythoff_status status = WYTHOFF_OK;
    for (size_t count = PAIRS_AT_ONCE; count == PAIRS_AT_ONCE && status == WYTHOFF_OK;) {
        status = wythoff_cursor_next(cursor, pairs, PAIRS_AT_ONCE, &count, error);
        if (status == WYTHOFF_OK)
            status = visit(context, pairs, count, error);
    }
    wythoff_cursor_close(cursor);
    return status;
}

/* ---- Counting ------------------------------------------------------------------------------- */

wythoff_status pairs_left_of(const wythoff_table *table, uint64_t column, uint64_t *count,
                             wythoff_error *error)
{
    return wythoff_pairs_before(table, (wythoff_position){column, 0}, count, error);
}

/* Looks for a pair in the columns of `window`, with bottom <= y < top. */
static wythoff_status find_any_pair(const wythoff_table *table, wythoff_window window,
                                    uint64_t bottom, uint64_t top, bool *found,
                                    wythoff_error *error)
{
    *found = false;
    if (bottom >= top)
        return WYTHOFF_OK;
    window.y = bottom;
    window.height = top - bottom;
    wythoff_cursor *cursor;
    TRY(wythoff_cursor_open(table, window, &cursor, error));
    wythoff_position pair;
    size_t count = 0;
    wythoff_status status = wythoff_cursor_next(cursor, &pair, 1, &count, error);
    wythoff_cursor_close(cursor);
    *found = count > 0;
    return status;
}

typedef struct {
    const wythoff_table *table;
    diagonal_choice diagonal;
    uint64_t total;
} pair_counter;

static wythoff_status count_one_by_one(void *context, const wythoff_position *pairs, size_t count,
                                       wythoff_error *)
{
    pair_counter *counter = context;
    for (size_t i = 0; i < count; i++)
        counter->total += counter->diagonal == WITH_DIAGONAL || pairs[i].x != pairs[i].y;
    return WYTHOFF_OK;
}

/* Sets *found unless every pair in the window's columns is sure to count. */
static wythoff_status find_pair_left_out(const pair_counter *counter, wythoff_window window,
                                         bool *found, wythoff_error *error)
{
    const wythoff_table *table = counter->table;
    TRY(find_any_pair(table, window, window.y + window.height, table->info.size, found, error));
    if (*found)
        return WYTHOFF_OK;
    uint64_t lowest_sure_row = window.y;
    if (counter->diagonal == WITHOUT_DIAGONAL) /* rows from x + width up are clear of it */
        lowest_sure_row = MAX(window.y, window.x + window.width);
    return find_any_pair(table, window, 0, lowest_sure_row, found, error);
}

static wythoff_status count_whole_columns(pair_counter *counter, wythoff_window window,
                                          wythoff_error *error)
{
    uint64_t before, after;
    TRY(pairs_left_of(counter->table, window.x, &before, error));
    TRY(pairs_left_of(counter->table, window.x + window.width, &after, error));
    counter->total += after - before;
    return WYTHOFF_OK;
}

static wythoff_status count_by_halves(pair_counter *counter, wythoff_window window,
                                      wythoff_error *error)
{
    bool holds_some, leaves_some_out;
    uint64_t top = window.y + window.height;
    TRY(find_any_pair(counter->table, window, window.y, top, &holds_some, error));
    if (!holds_some)
        return WYTHOFF_OK;
    TRY(find_pair_left_out(counter, window, &leaves_some_out, error));
    if (!leaves_some_out)
        return count_whole_columns(counter, window, error);
    if (window.width <= NARROW_COLUMNS)
        return pairs_walk(counter->table, window, count_one_by_one, counter, error);

    wythoff_window left = window, right = window;
    left.width /= 2;
    right.x += left.width;
    right.width -= left.width;
    TRY(count_by_halves(counter, left, error));
    return count_by_halves(counter, right, error);
}

wythoff_status pairs_count(const wythoff_table *table, wythoff_window window,
                           diagonal_choice diagonal, uint64_t *count, wythoff_error *error)
{
    pair_counter counter = {table, diagonal, 0};
    if (!is_empty(window))
        TRY(count_by_halves(&counter, window, error));
    *count = counter.total;
    return WYTHOFF_OK;
}

wythoff_status wythoff_count_pairs(const wythoff_table *table, wythoff_window window,
                                   uint64_t *count, wythoff_error *error)
{
    REQUIRE(error, table, count);
    TRY(square_has_window(table, window, error));
    return pairs_count(table, window, WITH_DIAGONAL, count, error);
}

/* ---- Pairs by their numbers ----------------------------------------------------------------- */

wythoff_status pairs_column_of(const wythoff_table *table, uint64_t number, uint64_t *column,
                               wythoff_error *error)
{
    uint64_t low = 0, high = table->info.rows; /* low <= the column < high */
    while (high - low > 1) {
        uint64_t middle = low + (high - low) / 2, before;
        TRY(pairs_left_of(table, middle, &before, error));
        if (before <= number)
            low = middle;
        else
            high = middle;
    }
    *column = low;
    return WYTHOFF_OK;
}

/* A walk takes whole columns, so the first and the last may bring pairs that aren't wanted. */
typedef struct {
    uint64_t first, end;
    uint64_t next; /* the number of the next pair to arrive */
    uint64_t passed_on;
    pair_batch_fn *visit;
    void *context;
} number_filter;

static wythoff_status pass_on_wanted(void *context, const wythoff_position *pairs, size_t count,
                                     wythoff_error *error)
{
    number_filter *filter = context;
    uint64_t start = filter->next;
    filter->next += count;
    uint64_t from = MAX(start, filter->first), to = MIN(filter->next, filter->end);
    if (from >= to)
        return WYTHOFF_OK;
    filter->passed_on += to - from;
    return filter->visit(filter->context, pairs + (from - start), to - from, error);
}

wythoff_status pairs_walk_numbered(const wythoff_table *table, uint64_t first, uint64_t end,
                                   pair_batch_fn *visit, void *context, wythoff_error *error)
{
    INVARIANT(first < end);
    number_filter filter = {.first = first, .end = end, .visit = visit, .context = context};
    uint64_t left, right;
    TRY(pairs_column_of(table, first, &left, error));
    TRY(pairs_column_of(table, end - 1, &right, error));
    TRY(pairs_left_of(table, left, &filter.next, error));
    TRY(pairs_walk(table, whole_columns(table, left, right + 1), pass_on_wanted, &filter, error));
    if (filter.passed_on != end - first)
        return FAIL(error, WYTHOFF_DAMAGED,
                    "%s: its blocks lack pairs that its index counts; generate the table again",
                    table->file.name);
    return WYTHOFF_OK;
}

static wythoff_status append_pairs(void *context, const wythoff_position *pairs, size_t count,
                                   wythoff_error *)
{
    wythoff_position **next = context;
    memcpy(*next, pairs, count * sizeof *pairs);
    *next += count;
    return WYTHOFF_OK;
}

wythoff_status wythoff_read_pairs(const wythoff_table *table, uint64_t first, size_t count,
                                  wythoff_position *pairs, wythoff_error *error)
{
    REQUIRE(error, table);
    if (count == 0)
        return WYTHOFF_OK;
    REQUIRE(error, pairs);
    if (capped_add(first, count) > table->info.pairs)
        return FAIL(error, WYTHOFF_INVALID,
                    "there is no pair %" PRIu64 " in %s, which has %" PRIu64
                    " pairs, numbered from 0; generate a larger table",
                    MAX(first, table->info.pairs), table->file.name, table->info.pairs);
    return pairs_walk_numbered(table, first, first + count, append_pairs, &pairs, error);
}
