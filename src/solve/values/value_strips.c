#include "solve/values/value_strips.h"

#include "base/error.h"
#include "base/invariant.h"
#include "format/strips.h"
#include "store/walk.h"

enum { PAIRS_AT_ONCE = 256 };

uint64_t tiles_below(const table_header *header, uint64_t y)
{
    uint64_t strips = divide_up(y, VALUE_TILE);
    uint64_t triangle = MIN(strips, divide_up(header->rows, VALUE_TILE)); /* of growing strips */
    return triangle * (triangle + 1) / 2 + (strips - triangle) * triangle;
}

uint64_t first_unsolved_height(const solver_job *job, block_kind kind)
{
    return MIN(writer_next_strip(job->out, kind, 0) * VALUE_TILE, job->out->file.header.size);
}

void start_values_stage(const solver_job *job, block_kind kind)
{
    const table_header *header = &job->out->file.header;
    meter_start(job->progress, kind == KIND_GRUNDY ? "finding Grundy values" : "finding depth",
                tiles_below(header, first_unsolved_height(job, kind)), tile_count(header, kind));
}

static void pass_tile(const block *tile, value_taker *take, void *context)
{
    wythoff_window area = tile->area;
    INVARIANT(area.width <= VALUE_TILE && area.height <= VALUE_TILE);
    const uint32_t *values = tile->body.data;
    for (uint64_t x = area.x; x < area.x + area.width; x++)
        for (uint64_t y = MAX(x, area.y); y < area.y + area.height; y++)
            take(context, (wythoff_position){x, y},
                 values[(x - area.x) * VALUE_TILE + (y - area.y)]);
}

/* Takes the pairs below height `top`. */
static void pass_pairs(block *pairs, uint64_t top, value_taker *take, void *context)
{
    block_scan scan = scan_start(pairs, region_window((wythoff_window){0, 0, top, top}));
    wythoff_position some[PAIRS_AT_ONCE];
    for (size_t count; (count = scan_read(&scan, some, PAIRS_AT_ONCE));)
        for (size_t i = 0; i < count; i++)
            take(context, some[i], 0);
}

/* `height` is where values begin, or where pairs end. */
static wythoff_status read_back(const solver_job *job, block_kind kind, uint64_t height,
                                value_taker *take, strip_taker *after_strip, void *context,
                                wythoff_error *error)
{
    walk written;
    block_decoder decoder = {};
    block loaded = {};
    wythoff_status status = WYTHOFF_OK;
    bool pairs = kind == KIND_OUTCOMES;
    walk_start(&written, &job->out->file, job->out->end);
    meter_start(job->progress, pairs ? "reading the pairs back" : "reading values back", 0,
                job->out->end);
    while (!status && walk_has_more(&written) && !(status = walk_next(&written, error))) {
        bool wanted = written.at.kind == kind &&
                      (pairs ? written.at.stream == 0 : written.at.strip >= height / VALUE_TILE);
        if (wanted && !(status = walk_load(&written, &decoder, &loaded, error))) {
            if (pairs)
                pass_pairs(&loaded, height, take, context);
            else
                pass_tile(&loaded, take, context);
            if (after_strip && loaded.head.last)
                status = after_strip(context, loaded.area.y + loaded.area.height, error);
        }
        if (!status)
            status = meter_add(job->progress, written.at.next - written.at.offset, error);
    }
    decoder_free(&decoder);
    block_free(&loaded);
    return status;
}

wythoff_status read_back_values(const solver_job *job, uint64_t from, value_taker *take,
                                strip_taker *after_strip, void *context, wythoff_error *error)
{
    return read_back(job, job->kind, from, take, after_strip, context, error);
}

wythoff_status read_back_pairs(const solver_job *job, uint64_t top, value_taker *take,
                               void *context, wythoff_error *error)
{
    return read_back(job, KIND_OUTCOMES, top, take, nullptr, context, error);
}
