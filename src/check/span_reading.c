#include "check/span_reading.h"

#include <string.h>

#include "base/error.h"
#include "check/payload.h"

enum { BATCH = 1024 }; /* pairs read at a time */

/* A pair from this row up puts the span in doubt. */
static uint64_t first_doubtful_row(const span_reading *reading)
{
    /* From below row 3x, a reflection reaches only pairs of the columns before x. Those of the span
     * itself would be missed. The span at the corner is only read, never searched. */
    bool reflects = reading->lines->shapes->reflect && reading->x > 0;
    return MIN(reflects ? 3 * reading->x : UINT64_MAX, reading->lines->height);
}

/* A block is checked by the one span that has its first column, so none is counted twice. */
static wythoff_status check_if_due(const span_reading *reading, wythoff_error *error)
{
    const checking *job = reading->job;
    if (!job->sound_blocks || !reading->view ||
        reading->loaded->head.ranges[KEY_X].low < (int64_t)reading->x)
        return WYTHOFF_OK;
    TRY(check_payload(&job->table->file, &reading->reader->decoder, reading->loaded, reading->room,
                      error));
    ++*job->sound_blocks;
    return WYTHOFF_OK;
}

static wythoff_status read_block(search *state, const index_entry *entry, wythoff_error *error)
{
    span_reading *reading = state->context;
    TRY(reader_load(state->reader, entry, reading->loaded, error));
    TRY(check_if_due(reading, error));
    block_scan scan = scan_start(reading->loaded, state->region);
    uint64_t *rows = reading->rows, x = reading->x;
    wythoff_position pairs[BATCH];
    for (size_t count; !state->done && (count = scan_read(&scan, pairs, BATCH));) {
        uint64_t highest = 0;
        for (size_t i = 0; i < count; i++) {
            rows[pairs[i].x - x] = pairs[i].y;
            highest = MAX(highest, pairs[i].y);
        }
        if (!reading->view)
            continue;
        state->done = reading->too_high = highest >= first_doubtful_row(reading);
        if (!state->done)
            span_lines_close(reading->lines, reading->level, pairs, count, reading->view);
        reading->pair_count += count;
    }
    return meter_add(reading->job->progress, 0, error);
}

static wythoff_status close_bands(search *state, const index_entry *entry, wythoff_error *error)
{
    span_reading *reading = state->context;
    TRY(reader_load(state->reader, entry, reading->loaded, error));
    block_scan scan = scan_start(reading->loaded, state->region);
    wythoff_position pairs[BATCH];
    for (size_t count; (count = scan_read(&scan, pairs, BATCH));)
        for (size_t i = 0; i < count; i++)
            span_lines_close_band(reading->lines, reading->level, pairs[i], reading->view);
    return WYTHOFF_OK;
}

static wythoff_status visit_columns(span_reading *reading, uint64_t x, uint64_t end,
                                    typeof(read_block) *take, wythoff_error *error)
{
    table_reader *reader = reading->reader;
    wythoff_window columns = {x, 0, end - x, reader->table->info.size};
    reader->stream = reading->level;
    wythoff_status status = reader_visit_blocks(
        &(search){reader, KIND_OUTCOMES, region_window(columns), take, reading, false}, error);
    reader->stream = reader->table->stream;
    return status;
}

wythoff_status span_read(span_reading *reading, wythoff_error *error)
{
    uint64_t x = reading->x, end = reading->end, band = reading->lines->shapes->band;
    memset(reading->rows, 0, (end - x) * sizeof *reading->rows);
    reading->pair_count = 0;
    reading->too_high = false;
    TRY(visit_columns(reading, x, end, read_block, error));
    if (!band || !reading->view)
        return WYTHOFF_OK;
    return visit_columns(reading, x - MIN(band, x), end - band, close_bands, error);
}
