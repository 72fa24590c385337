/* A box is summed from the blocks that lie inside it, whose sums are kept, and from the few that
 * its edges cut. Those are unpacked, and summed in the same way from *pieces* of some pairs each.
 */
#include "prove/guess/boxes.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/parallel.h"
#include "format/strips.h"
#include "prove/guess/powers.h"
#include "store/reader.h"

enum { PIECE_PAIRS = 64, BLOCKS_PER_TASK = 16 };

/* A block, or a piece of one: how far its pairs on the board reach, and their sum. */
typedef struct {
    range xs, ys;
    uint64_t sum;
} summary;

typedef struct {
    size_t holds;  /* the block's number, plus 1 */
    buffer pairs;  /* in order of x */
    buffer pieces; /* of summary */
} unpacked_block;

struct table_boxes {
    const wythoff_table *table;
    board_region board;
    meter *progress;
    heap_powers up, down;
    buffer entries; /* of the index, for each block of the board, in order of their strips */
    summary *blocks;
    size_t block_count;
    _Atomic size_t most_pairs; /* in a block, or near enough to size the cache */
    unpacked_block *cache;
    size_t cache_slots;
};

static index_entry *entry_of(const table_boxes *boxes, size_t number)
{
    return entry_at(&boxes->table->file.header, boxes->entries.data, number);
}

static wythoff_status keep_entry(search *state, const index_entry *entry, wythoff_error *error)
{
    table_boxes *boxes = state->context;
    buffer_append(&boxes->entries, entry, entry_stride(&boxes->table->file.header));
    boxes->block_count++;
    return boxes->entries.failed ? FAIL_MEMORY(error) : WYTHOFF_OK;
}

static int by_first_column(const void *a, const void *b)
{
    int64_t left = ((const index_entry *)a)->ranges[KEY_X].low;
    int64_t right = ((const index_entry *)b)->ranges[KEY_X].low;
    return (left > right) - (left < right);
}

static wythoff_status list_blocks(table_boxes *boxes, wythoff_error *error)
{
    table_reader *reader;
    TRY(reader_take(boxes->table, &reader, error));
    search all = {reader, KIND_OUTCOMES, boxes->board, keep_entry, boxes, false};
    TRY(reader_return(reader, reader_visit_blocks(&all, error)));
    if (boxes->block_count)
        qsort(boxes->entries.data, boxes->block_count, entry_stride(&boxes->table->file.header),
              by_first_column);
    return WYTHOFF_OK;
}

static summary summarise(const table_boxes *boxes, const wythoff_position *pairs, size_t count)
{
    summary piece = {{(int64_t)pairs[0].x, (int64_t)pairs[count - 1].x},
                     EMPTY_RANGE,
                     powers_sum(&boxes->up, pairs, count)};
    for (size_t i = 0; i < count; i++)
        range_add(&piece.ys, (range){(int64_t)pairs[i].y, (int64_t)pairs[i].y});
    return piece;
}

/* Sums a block's pairs on the board; and keeps them, unless `kept` is nullptr. */
static wythoff_status read_block(table_boxes *boxes, table_reader *reader, size_t number,
                                 unpacked_block *kept, wythoff_error *error)
{
    enum { BATCH = 8 * PIECE_PAIRS };
    const index_entry *entry = entry_of(boxes, number);
    block *loaded;
    TRY(reader_block(reader, entry, &loaded, error));
    block_scan scan = scan_start(loaded, boxes->board);
    wythoff_position batch[BATCH];
    uint64_t sum = 0, pairs = 0;
    for (size_t count; (count = scan_read(&scan, batch, BATCH)); pairs += count)
        if (kept)
            buffer_append(&kept->pairs, batch, count * sizeof *batch);
        else
            sum = residue_sum(sum, powers_sum(&boxes->up, batch, count));
    if (!kept)
        boxes->blocks[number] =
            (summary){range_shared(entry->ranges[KEY_X], boxes->board.bounds[KEY_X]),
                      range_shared(entry->ranges[KEY_Y], boxes->board.bounds[KEY_Y]), sum};
    if (pairs > boxes->most_pairs)
        boxes->most_pairs = pairs;
    return WYTHOFF_OK;
}

static wythoff_status sum_blocks(void *context, uint64_t task, unsigned, wythoff_error *error)
{
    table_boxes *boxes = context;
    table_reader *reader;
    TRY(reader_take(boxes->table, &reader, error));
    wythoff_status status = WYTHOFF_OK;
    size_t end = MIN((task + 1) * BLOCKS_PER_TASK, boxes->block_count);
    for (size_t number = task * BLOCKS_PER_TASK; !status && number < end; number++)
        status = read_block(boxes, reader, number, nullptr, error);
    TRY(reader_return(reader, status));
    return meter_add(boxes->progress, 1, error);
}

static wythoff_status fill(table_boxes *boxes, uint64_t cache_bytes, unsigned threads,
                           wythoff_error *error)
{
    powers_fill(&boxes->up, &boxes->down);
    TRY(list_blocks(boxes, error));
    if (!(boxes->blocks = calloc(boxes->block_count + 1, sizeof *boxes->blocks)))
        return FAIL_MEMORY(error);
    uint64_t tasks = divide_up(boxes->block_count, BLOCKS_PER_TASK);
    meter_start(boxes->progress, "reading the table", 0, tasks);
    TRY(parallel_for(tasks, threads, sum_blocks, boxes, error));
    size_t slots = cache_bytes / (boxes->most_pairs * sizeof(wythoff_position) + sizeof(summary));
    slots = MIN(slots, boxes->block_count) + 1;
    if (!(boxes->cache = calloc(slots, sizeof *boxes->cache)))
        return FAIL_MEMORY(error);
    boxes->cache_slots = slots;
    return WYTHOFF_OK;
}

wythoff_status boxes_open(const wythoff_table *table, uint64_t size, uint64_t cache_bytes,
                          unsigned threads, meter *progress, table_boxes **opened,
                          wythoff_error *error)
{
    table_boxes *boxes = *opened = calloc(1, sizeof *boxes);
    if (!boxes)
        return FAIL_MEMORY(error);
    boxes->table = table;
    boxes->board = region_window((wythoff_window){0, 0, size, size});
    boxes->progress = progress;
    wythoff_status status = fill(boxes, cache_bytes, threads, error);
    if (status) {
        boxes_close(boxes);
        *opened = nullptr;
    }
    return status;
}

void boxes_close(table_boxes *boxes)
{
    if (!boxes)
        return;
    for (size_t slot = 0; slot < boxes->cache_slots; slot++) {
        buffer_free(&boxes->cache[slot].pairs);
        buffer_free(&boxes->cache[slot].pieces);
    }
    free(boxes->cache);
    free(boxes->blocks);
    buffer_free(&boxes->entries);
    free(boxes);
}

static wythoff_status unpack(table_boxes *boxes, size_t number, unpacked_block *slot,
                             wythoff_error *error)
{
    table_reader *reader;
    slot->holds = slot->pairs.length = slot->pieces.length = 0;
    TRY(reader_take(boxes->table, &reader, error));
    TRY(reader_return(reader, read_block(boxes, reader, number, slot, error)));
    size_t count = BUFFER_COUNT(&slot->pairs, wythoff_position);
    for (size_t first = 0; first < count; first += PIECE_PAIRS) {
        summary piece = summarise(boxes, (const wythoff_position *)slot->pairs.data + first,
                                  MIN(PIECE_PAIRS, count - first));
        buffer_append(&slot->pieces, &piece, sizeof piece);
    }
    if (slot->pairs.failed || slot->pieces.failed)
        return FAIL_MEMORY(error);
    slot->holds = number + 1;
    return meter_add(boxes->progress, 0, error);
}

static bool is_inside(const summary *part, const summary *box)
{
    return box->xs.low <= part->xs.low && part->xs.high <= box->xs.high &&
           box->ys.low <= part->ys.low && part->ys.high <= box->ys.high;
}

static bool touches(const summary *part, const summary *box)
{
    return ranges_meet(part->xs, box->xs) && ranges_meet(part->ys, box->ys);
}

/* The number of parts, of a list in order of their first columns, that begin before column x. */
static size_t count_before(const summary *parts, size_t count, int64_t x)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (parts[middle].xs.low < x)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static void add_pieces(const table_boxes *boxes, const unpacked_block *from, summary *box)
{
    const summary *pieces = from->pieces.data;
    size_t count = BUFFER_COUNT(&from->pieces, summary);
    size_t pair_count = BUFFER_COUNT(&from->pairs, wythoff_position);
    size_t i = MAX(count_before(pieces, count, box->xs.low), 1) - 1;
    for (; i < count && pieces[i].xs.low <= box->xs.high; i++) {
        if (is_inside(&pieces[i], box)) {
            box->sum = residue_sum(box->sum, pieces[i].sum);
        } else if (touches(&pieces[i], box)) {
            wythoff_position within[PIECE_PAIRS];
            size_t found = 0;
            for (size_t k = i * PIECE_PAIRS; k < MIN((i + 1) * PIECE_PAIRS, pair_count); k++) {
                wythoff_position at = within[found] =
                    ((const wythoff_position *)from->pairs.data)[k];
                found += range_has(box->xs, (int64_t)at.x) && range_has(box->ys, (int64_t)at.y);
            }
            box->sum = residue_sum(box->sum, powers_sum(&boxes->up, within, found));
        }
    }
}

wythoff_status boxes_fingerprint(table_boxes *boxes, wythoff_window box, uint64_t *fingerprint,
                                 wythoff_error *error)
{
    board_region region = region_window(box);
    summary wanted = {region.bounds[KEY_X], region.bounds[KEY_Y], 0};
    /* A block that reaches the box begins no sooner than the strip in which the box does. */
    int64_t strip_start = (int64_t)(box.x - box.x % strip_width(&boxes->table->file.header));
    size_t number = count_before(boxes->blocks, boxes->block_count, strip_start);
    for (; number < boxes->block_count && boxes->blocks[number].xs.low <= wanted.xs.high;
         number++) {
        const summary *whole = &boxes->blocks[number];
        if (is_inside(whole, &wanted)) {
            wanted.sum = residue_sum(wanted.sum, whole->sum);
        } else if (touches(whole, &wanted)) {
            unpacked_block *slot = &boxes->cache[number % boxes->cache_slots];
            if (slot->holds != number + 1)
                TRY(unpack(boxes, number, slot, error));
            add_pieces(boxes, slot, &wanted);
        }
    }
    *fingerprint =
        wanted.sum
            ? residue_product(wanted.sum, powers_at(&boxes->down, (wythoff_position){box.x, box.y}))
            : 0;
    return WYTHOFF_OK;
}
