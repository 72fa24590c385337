/* Grundy levels: the positions of one value, as a table of their own.
 *
 * A table of levels has a stream of pairs for each, which only has to be opened. From a table of
 * all Grundy values, the level's pairs are picked out, a strip of columns at a time, and written to
 * a scratch table.
 */
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "format/cut.h"
#include "format/strips.h"
#include "store/reader.h"
#include "store/table.h"
#include "store/writer.h"

enum { PICKED_STRIP_LOG = 7 };
static_assert(1 << PICKED_STRIP_LOG == VALUE_TILE, "a strip is one tile wide");

typedef struct {
    const wythoff_table *values;
    uint32_t level;
    meter progress;
    writer out;
    block_encoder encoder;
    buffer columns[VALUE_TILE]; /* the runs found in each column of the strip */
    buffer runs, blocks;
    uint32_t tile[VALUE_TILE * VALUE_TILE];
} level_picker;

static wythoff_status pick_tile(level_picker *picker, wythoff_window area, wythoff_error *error)
{
    TRY(wythoff_read_values(picker->values, WYTHOFF_GRUNDY, area, picker->tile, error));
    for (uint64_t y = 0; y < area.height; y++)
        for (uint64_t x = 0; x < area.width && area.x + x <= area.y + y; x++)
            if (picker->tile[y * area.width + x] == picker->level)
                runs_add(&picker->columns[x], area.x + x, area.y + y);
    return meter_add(&picker->progress, 1, error);
}

static wythoff_status pick_strip(level_picker *picker, uint64_t strip, wythoff_error *error)
{
    const wythoff_info *info = &picker->values->info;
    uint64_t x = strip * VALUE_TILE, width = MIN(VALUE_TILE, info->rows - x);
    for (uint64_t y = x; y < info->size; y += VALUE_TILE)
        TRY(pick_tile(picker, (wythoff_window){x, y, width, MIN(VALUE_TILE, info->size - y)},
                      error));
    picker->runs.length = 0;
    for (buffer *column = picker->columns; column < picker->columns + width; column++) {
        buffer_append(&picker->runs, column->data, column->length);
        picker->runs.failed |= column->failed;
        column->length = 0;
    }
    if (picker->runs.failed)
        return FAIL_MEMORY(error);
    encode_strip(&picker->encoder, strip, picker->runs.data, BUFFER_COUNT(&picker->runs, pair_run),
                 &picker->blocks);
    return writer_append(&picker->out, WYTHOFF_OK, &picker->blocks, 1, error);
}

static wythoff_status write_level(level_picker *picker, wythoff_error *error)
{
    const table_header *header = &picker->out.file.header;
    picker->encoder.header = header;
    meter_start(&picker->progress, "finding the level", 0, tile_count(header, KIND_GRUNDY));
    TRY(writer_start(&picker->out, error));
    for (uint64_t strip = 0; strip < strip_count(header, KIND_OUTCOMES); strip++)
        TRY(pick_strip(picker, strip, error));
    return writer_finish(&picker->out, &picker->progress, error);
}

static wythoff_status pick_level(level_picker *picker, wythoff_table **opened, wythoff_error *error)
{
    const table_file *source = &picker->values->file;
    table_file *scratch = &picker->out.file;
    scratch->name = "the scratch table";
    scratch->header = (table_header){.rules = source->header.rules,
                                     .size = source->header.size,
                                     .rows = source->header.rows,
                                     .strip_log = PICKED_STRIP_LOG};
    TRY(file_scratch(&scratch->fd, error));
    wythoff_status status = write_level(picker, error);
    if (!status)
        return table_adopt(scratch->fd, source->name, &(level_view){.level = picker->level}, opened,
                           error);
    close(scratch->fd);
    return status;
}

static wythoff_status refuse_level(const wythoff_table *table, uint32_t level, wythoff_error *error)
{
    TRY(rules_allow(table->info.rules, WYTHOFF_GRUNDY, false, error));
    const char *advice = level <= WYTHOFF_MAX_LEVEL ? "`levels`, or " : "";
    if (table->info.is_level)
        return FAIL(error, WYTHOFF_INVALID, "this is one level of %s already", table->file.name);
    if (table->info.level_count)
        return FAIL(error, WYTHOFF_INVALID,
                    "%s stores the levels from 0 to %u, and not level %u; generate it with %s%sall "
                    "Grundy `values`",
                    table->file.name, table->info.level_count - 1, level, *advice ? "more " : "",
                    advice);
    return FAIL(error, WYTHOFF_INVALID,
                "%s stores no level %u; generate it with %sall Grundy `values`", table->file.name,
                level, advice);
}

wythoff_status wythoff_open_level(const wythoff_table *table, uint32_t level,
                                  wythoff_progress_fn *progress, void *context,
                                  wythoff_table **opened, wythoff_error *error)
{
    REQUIRE(error, opened);
    *opened = nullptr;
    REQUIRE(error, table);
    const wythoff_info *info = &table->info;
    /* Every table has level 0, its outcomes, wherever the rules have Grundy values at all. */
    if (!info->is_level && level < MAX(info->level_count, 1) && !rules_have_blocking(info->rules))
        return table_open_stream(table, level, opened, error);
    if (!(info->values & WYTHOFF_GRUNDY))
        return refuse_level(table, level, error);

    level_picker *picker = calloc(1, sizeof *picker);
    if (!picker)
        return FAIL_MEMORY(error);
    picker->values = table;
    picker->level = level;
    picker->progress.callback = progress;
    picker->progress.context = context;
    wythoff_status status = pick_level(picker, opened, error);
    for (size_t i = 0; i < VALUE_TILE; i++)
        buffer_free(&picker->columns[i]);
    buffer_free(&picker->runs);
    buffer_free(&picker->blocks);
    encoder_free(&picker->encoder);
    free(picker);
    return status;
}
