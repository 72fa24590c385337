/* The cursor: pairs in order of x and then y, a strip at a time.
 *
 * The blocks of a strip are rising ranges of y, and each is in order within itself. So they are
 * merged a column at a time: each block in turn, from the lowest, gives its pairs in that column.
 *
 *     upper block            (1, 90)             (4, 95)
 *     lower block    (1, 3)            (2, 6)
 *
 * Column 1 gives (1, 3) and then (1, 90). After its turn each block tells the x of its next pair,
 * here 2 and 4, and the least is the next column. So empty columns cost nothing: column 2 gives
 * (2, 6), and column 4 gives (4, 95).
 */
#include <stdlib.h>

#include "base/error.h"
#include "format/strips.h"
#include "probe/board.h"
#include "store/reader.h"

enum { BATCH = 256 }; /* pairs read from a block at a time */

constexpr uint64_t NO_COLUMN = UINT64_MAX;

/* A block, and those of its pairs that have been read but not yet given out. */
typedef struct {
    block loaded;
    block_scan scan;
    size_t next, count; /* equal only when the block has no more */
    wythoff_position pairs[BATCH];
} block_queue;

struct wythoff_cursor {
    table_reader *reader;
    board_region rest;    /* the strips not yet begun */
    buffer entries;       /* of the index, for this strip's blocks */
    buffer queues;        /* of block_queue; those past queue_count are kept for their memory */
    size_t queue_count;   /* one for each block of this strip */
    size_t turn;          /* the queue that gives its pairs next */
    uint64_t column;      /* NO_COLUMN between strips */
    uint64_t next_column; /* the least x waiting in the queues that have had their turn */
};

wythoff_status wythoff_cursor_open(const wythoff_table *table, wythoff_window window,
                                   wythoff_cursor **cursor, wythoff_error *error)
{
    table_reader *reader;
    REQUIRE(error, cursor);
    *cursor = nullptr;
    REQUIRE(error, table);
    TRY(square_has_window(table, window, error));
    TRY(reader_take(table, &reader, error));
    *cursor = malloc(sizeof **cursor);
    if (!*cursor)
        return reader_return(reader, FAIL_MEMORY(error));
    **cursor =
        (wythoff_cursor){.reader = reader, .rest = region_window(window), .column = NO_COLUMN};
    return WYTHOFF_OK;
}

void wythoff_cursor_close(wythoff_cursor *cursor)
{
    if (!cursor)
        return;
    for (size_t i = 0; i < BUFFER_COUNT(&cursor->queues, block_queue); i++)
        block_free(&((block_queue *)cursor->queues.data)[i].loaded);
    buffer_free(&cursor->queues);
    buffer_free(&cursor->entries);
    reader_return(cursor->reader, WYTHOFF_OK);
    free(cursor);
}

static void refill(block_queue *from)
{
    from->next = 0;
    from->count = scan_read(&from->scan, from->pairs, BATCH);
}

/* Leaves queue_count 0 if no strip is left. */
static wythoff_status begin_strip(wythoff_cursor *cursor, wythoff_error *error)
{
    const table_header *header = &cursor->reader->table->file.header;
    cursor->queue_count = 0;
    TRY(reader_first_strip_blocks(cursor->reader, cursor->rest, &cursor->entries, error));
    size_t count = cursor->entries.length / entry_stride(header);
    while (BUFFER_COUNT(&cursor->queues, block_queue) < count) {
        block_queue *added = buffer_extend(&cursor->queues, sizeof *added);
        if (!added)
            return FAIL_MEMORY(error);
        added->loaded = (block){};
    }
    block_queue *queues = cursor->queues.data;
    for (size_t i = 0; i < count; i++) {
        const index_entry *entry = entry_at(header, cursor->entries.data, i);
        TRY(reader_load(cursor->reader, entry, &queues[i].loaded, error));
        if (i > 0 && entry->ranges[KEY_Y].low <= queues[i - 1].loaded.head.ranges[KEY_Y].high)
            return FAIL_DAMAGED(error, cursor->reader->table->file.name, "the block", entry->offset,
                                "is out of order");
        queues[i].scan = scan_start(&queues[i].loaded, cursor->rest);
        refill(&queues[i]);
    }
    if (count) {
        cursor->column = queues[0].loaded.head.strip << header->strip_log;
        cursor->rest.bounds[KEY_X].low = (int64_t)(cursor->column + strip_width(header));
    }
    cursor->queue_count = count;
    cursor->turn = 0;
    cursor->next_column = NO_COLUMN;
    return WYTHOFF_OK;
}

/* Takes what the current block has in the current column, or all it has if it is the only one. */
static size_t take_turn(wythoff_cursor *cursor, wythoff_position *pairs, size_t capacity)
{
    block_queue *from = (block_queue *)cursor->queues.data + cursor->turn;
    uint64_t last_x = cursor->queue_count == 1 ? UINT64_MAX : cursor->column;
    size_t count = 0;
    while (from->next < from->count && from->pairs[from->next].x <= last_x) {
        if (count == capacity)
            return count;
        if (cursor->queue_count == 1) {
            size_t run = MIN(capacity - count, from->count - from->next);
            memcpy(pairs + count, from->pairs + from->next, run * sizeof *pairs);
            count += run;
            from->next += run;
        } else {
            pairs[count++] = from->pairs[from->next++];
        }
        if (from->next == from->count)
            refill(from);
    }
    if (from->next < from->count)
        cursor->next_column = MIN(cursor->next_column, from->pairs[from->next].x);
    if (++cursor->turn == cursor->queue_count) {
        cursor->turn = 0;
        cursor->column = cursor->next_column;
        cursor->next_column = NO_COLUMN;
    }
    return count;
}

wythoff_status wythoff_cursor_next(wythoff_cursor *cursor, wythoff_position *pairs, size_t capacity,
                                   size_t *count, wythoff_error *error)
{
    REQUIRE(error, cursor, count);
    if (capacity)
        REQUIRE(error, pairs);
    for (*count = 0; *count < capacity;) {
        if (cursor->column == NO_COLUMN)
            TRY(begin_strip(cursor, error));
        if (!cursor->queue_count)
            break;
        *count += take_turn(cursor, pairs + *count, capacity - *count);
    }
    return WYTHOFF_OK;
}
