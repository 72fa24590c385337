/* Outcomes, one at a time or by the window, and counts of pairs. */
#include "base/error.h"
#include "format/strips.h"
#include "probe/board.h"
#include "store/reader.h"

static wythoff_status look_inside(search *state, const index_entry *entry, wythoff_error *error)
{
    block *found;
    TRY(reader_block(state->reader, entry, &found, error));
    block_scan scan = scan_start(found, state->region);
    wythoff_position pairs[64];
    state->done = scan.exact ? scan.next < scan.end : scan_read(&scan, pairs, COUNT_OF(pairs)) > 0;
    return WYTHOFF_OK;
}

wythoff_status wythoff_probe(const wythoff_table *table, wythoff_position position,
                             wythoff_outcome *outcome, wythoff_error *error)
{
    REQUIRE(error, table, outcome);
    table_reader *reader;
    TRY(board_has_position(table, position, error));
    TRY(reader_take(table, &reader, error));
    wythoff_position pair = upper_half(position);
    search state = {reader, KIND_OUTCOMES, region_box(pair, pair), look_inside, nullptr, false};
    TRY(reader_return(reader, reader_visit_blocks(&state, error)));
    *outcome = state.done ? WYTHOFF_P : WYTHOFF_N;
    return WYTHOFF_OK;
}

typedef struct {
    wythoff_window window;
    uint8_t *outcomes;
} canvas;

static bool paint(void *context, const wythoff_position *at, size_t count)
{
    const canvas *into = context;
    for (size_t i = 0; i < count; i++)
        into->outcomes[(at[i].y - into->window.y) * into->window.width +
                       (at[i].x - into->window.x)] = 1;
    return true;
}

wythoff_status wythoff_read_outcomes(const wythoff_table *table, wythoff_window window,
                                     uint8_t *outcomes, wythoff_error *error)
{
    REQUIRE(error, table, outcomes);
    table_reader *reader;
    TRY(board_has_window(table, window, error));
    TRY(reader_take(table, &reader, error));
    memset(outcomes, 0, window.width * window.height);
    return reader_return(
        reader, reader_window_positions(reader, window, paint, &(canvas){window, outcomes}, error));
}

/* The index has the count up to the start of each strip. To that, each block of at's strip adds its
 * pairs in earlier columns, and those lower in the same column. */
static wythoff_status count_before(table_reader *reader, wythoff_position at, buffer *entries,
                                   uint64_t *count, wythoff_error *error)
{
    const table_header *header = &reader->table->file.header;
    const uint64_t far = WYTHOFF_MAX_SIZE;
    wythoff_position start = {at.x & ~(strip_width(header) - 1), 0};
    TRY(reader_first_strip_blocks(reader, region_box(start, (wythoff_position){far, far}), entries,
                                  error));
    *count = reader->table->info.pairs;
    for (size_t i = 0; i < entries->length / entry_stride(header); i++) {
        const index_entry *entry = entry_at(header, entries->data, i);
        if (i == 0)
            *count = entry->pairs_before - reader->table->first_pair;
        if (entry->ranges[KEY_X].low > (int64_t)at.x)
            continue;
        block *found;
        TRY(reader_block(reader, entry, &found, error));
        *count += block_count(found, region_window((wythoff_window){0, 0, at.x, far})) +
                  block_count(found, region_window((wythoff_window){at.x, 0, 1, at.y}));
    }
    return WYTHOFF_OK;
}

wythoff_status wythoff_pairs_before(const wythoff_table *table, wythoff_position position,
                                    uint64_t *count, wythoff_error *error)
{
    REQUIRE(error, table, count);
    table_reader *reader;
    TRY(reader_take(table, &reader, error));
    buffer entries = {};
    wythoff_position at = {MIN(position.x, WYTHOFF_MAX_SIZE), MIN(position.y, WYTHOFF_MAX_SIZE)};
    wythoff_status status = count_before(reader, at, &entries, count, error);
    buffer_free(&entries);
    return reader_return(reader, status);
}
