/* Comparing the outcomes of two tables, by merging their pairs.
 *
 * Both lists are sorted, so of the two pairs at their heads the earlier is missing from the other
 * list, and equal ones are passed over. On a board of size 7:
 *
 *     wythoff     (0, 0)  (1, 2)                  (3, 5)
 *     maharaja    (0, 0)          (1, 3)  (2, 6)          (4, 5)
 *
 * Five pairs are in one list only. With their mirror images, ten positions differ.
 *
 * Columns that both tables store in the same bytes are not unpacked (alike.h).
 */
#include <stdlib.h>
#include <string.h>

#include "analyze/alike.h"
#include "base/arith.h"
#include "base/error.h"
#include "base/meter.h"
#include "base/parallel.h"
#include "rules/positions.h"

enum {
    BATCH = 1024,             /* pairs read from a table at a time */
    PAIRS_IN_PIECE = 1 << 21, /* about what a thread compares between two reports of progress */
    MOST_PIECES = 1 << 14     /* beyond that the pieces grow, since each has a cost to start */
};

/* One table's pairs. Those from `next` to `count` are still to be compared. */
typedef struct {
    wythoff_cursor *cursor;
    size_t next, count;
    wythoff_position pairs[BATCH];
} stream;

static void keep_if_early(wythoff_comparison *result, wythoff_difference found)
{
    size_t place = result->examples;
    for (; place > 0 && comes_before(found.position, result->first[place - 1].position); place--)
        if (place < WYTHOFF_MAX_EXAMPLES)
            result->first[place] = result->first[place - 1];
    if (place < WYTHOFF_MAX_EXAMPLES)
        result->first[place] = found;
    result->examples = MIN(result->examples + 1, WYTHOFF_MAX_EXAMPLES);
}

/* Takes the next pair of streams[side], which the other lacks. */
static void take_difference(stream streams[2], unsigned side, wythoff_comparison *result)
{
    wythoff_position pair = streams[side].pairs[streams[side].next++];
    /* A mirror image sorts after its pair, so the first positions come from the first pairs. */
    if (result->count / 2 < WYTHOFF_MAX_EXAMPLES) {
        keep_if_early(result, (wythoff_difference){pair, side});
        if (pair.x != pair.y)
            keep_if_early(result, (wythoff_difference){mirrored(pair), side});
    }
    result->count += pair.x == pair.y ? 1 : 2;
}

/* Compares until one stream needs more pairs. An empty one has ended. */
static void merge_batches(stream streams[2], wythoff_comparison *result)
{
    stream *a = &streams[0], *b = &streams[1];
    size_t both = MIN(a->count - a->next, b->count - b->next);
    if (both == 0) {
        unsigned side = a->count == 0;
        while (streams[side].next < streams[side].count)
            take_difference(streams, side, result);
    } else if (!memcmp(a->pairs + a->next, b->pairs + b->next, both * sizeof *a->pairs)) {
        a->next += both;
        b->next += both;
    }
    while (a->next < a->count && b->next < b->count) {
        if (comes_before(a->pairs[a->next], b->pairs[b->next])) {
            take_difference(streams, 0, result);
        } else if (comes_before(b->pairs[b->next], a->pairs[a->next])) {
            take_difference(streams, 1, result);
        } else {
            a->next++;
            b->next++;
        }
    }
}

static wythoff_status refill(stream *s, wythoff_error *error)
{
    if (s->next < s->count)
        return WYTHOFF_OK;
    s->next = 0;
    return wythoff_cursor_next(s->cursor, s->pairs, BATCH, &s->count, error);
}

static wythoff_status merge(stream streams[2], wythoff_comparison *result, wythoff_error *error)
{
    for (;;) {
        TRY(refill(&streams[0], error));
        TRY(refill(&streams[1], error));
        if (streams[0].count == 0 && streams[1].count == 0)
            return WYTHOFF_OK;
        merge_batches(streams, result);
    }
}

static wythoff_status compare_window(const wythoff_table *const tables[2], wythoff_window window,
                                     wythoff_comparison *result, wythoff_error *error)
{
    stream streams[2] = {};
    TRY(wythoff_cursor_open(tables[0], window, &streams[0].cursor, error));
    wythoff_status status = wythoff_cursor_open(tables[1], window, &streams[1].cursor, error);
    if (status == WYTHOFF_OK) {
        status = merge(streams, result, error);
        wythoff_cursor_close(streams[1].cursor);
    }
    wythoff_cursor_close(streams[0].cursor);
    return status;
}

/* Merges each run of the window's columns that aren't stored alike. */
static wythoff_status compare_unlike(strip_comparer *work, wythoff_window rest,
                                     wythoff_comparison *result, wythoff_error *error)
{
    const wythoff_table *const tables[2] = {work->readers[0]->table, work->readers[1]->table};
    wythoff_window unlike = {rest.x, rest.y, 0, rest.height};
    while (rest.width) {
        uint64_t columns;
        bool alike;
        TRY(first_columns_alike(work, rest, &columns, &alike, error));
        rest.x += columns;
        rest.width -= columns;
        unlike.width += alike ? 0 : columns;
        if (unlike.width && (alike || !rest.width))
            TRY(compare_window(tables, unlike, result, error));
        if (alike)
            unlike = (wythoff_window){rest.x, rest.y, 0, rest.height};
    }
    return WYTHOFF_OK;
}

static wythoff_status compare_stored(const wythoff_table *const tables[2], wythoff_window window,
                                     wythoff_comparison *result, wythoff_error *error)
{
    strip_comparer work = {};
    TRY(reader_take(tables[0], &work.readers[0], error));
    wythoff_status status = reader_take(tables[1], &work.readers[1], error);
    if (status == WYTHOFF_OK)
        status = reader_return(work.readers[1], compare_unlike(&work, window, result, error));
    buffer_free(&work.entries[0]);
    buffer_free(&work.entries[1]);
    return reader_return(work.readers[0], status);
}

static void add_findings(wythoff_comparison *sum, const wythoff_comparison *part)
{
    sum->count += part->count;
    for (size_t i = 0; i < part->examples; i++)
        keep_if_early(sum, part->first[i]);
}

/* The board in pieces of `width` columns, which the threads share out. */
typedef struct {
    const wythoff_table *const *tables;
    uint64_t size, rows;
    uint64_t width;
    wythoff_comparison *by_thread;
    meter progress;
} pieces;

static wythoff_status compare_piece(void *context, uint64_t item, unsigned thread,
                                    wythoff_error *error)
{
    pieces *job = context;
    uint64_t x = item * job->width;
    wythoff_window window = {x, 0, MIN(job->width, job->rows - x), job->size};
    wythoff_comparison found = {};
    TRY(compare_stored(job->tables, window, &found, error));
    add_findings(&job->by_thread[thread], &found);
    return meter_add(&job->progress, window.width, error);
}

/* A power of two, so that wide pieces share no strip, which each would have to unpack. */
static wythoff_status choose_width(pieces *job, wythoff_error *error)
{
    uint64_t columns = job->rows, first, second;
    wythoff_position past_the_board = {columns, 0};
    TRY(wythoff_pairs_before(job->tables[0], past_the_board, &first, error));
    TRY(wythoff_pairs_before(job->tables[1], past_the_board, &second, error));
    uint64_t most = MIN(MAX(first, second) / PAIRS_IN_PIECE + 1, MOST_PIECES);
    job->width = 1;
    while (job->width * most < columns)
        job->width *= 2;
    return WYTHOFF_OK;
}

wythoff_status wythoff_compare(const wythoff_table *first, const wythoff_table *second,
                               const wythoff_run *run, wythoff_comparison *comparison,
                               wythoff_error *error)
{
    REQUIRE(error, first, second, comparison);
    const wythoff_table *const tables[2] = {first, second};
    const wythoff_info *a = wythoff_table_info(first), *b = wythoff_table_info(second);
    pieces job = {.tables = tables,
                  .size = MIN(a->size, b->size),
                  .rows = MIN(a->rows, b->rows),
                  .progress = meter_of_run(run)};
    *comparison = (wythoff_comparison){.size = job.size, .rows = job.rows};
    unsigned threads;
    TRY(parallel_threads(run ? run->threads : 0, &threads, error));
    TRY(choose_width(&job, error));
    job.by_thread = calloc(threads, sizeof *job.by_thread);
    if (!job.by_thread)
        return FAIL_MEMORY(error);

    meter_start(&job.progress, "comparing", 0, job.rows);
    wythoff_status status =
        parallel_for(divide_up(job.rows, job.width), threads, compare_piece, &job, error);
    for (unsigned thread = 0; thread < threads; thread++)
        add_findings(comparison, &job.by_thread[thread]);
    free(job.by_thread);
    return status;
}
