#include "forge.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/bits.h"
#include "format/strips.h"
#include "store/writer.h"

forgery forge_from(wythoff_job job, unsigned strip_log)
{
    wythoff_table *right = make_table("right.wtb", job, strip_log);
    forgery table = {.header = right->file.header, .pairs = all_pairs(right)};
    table.header.rules = parsed(job.rules);
    for (unsigned level = 1; level < job.level_count; level++) {
        wythoff_table *opened = nullptr;
        EXPECT_OK(wythoff_open_level(right, level, nullptr, nullptr, &opened, &error));
        table.levels[level] = all_pairs(opened);
        wythoff_close(opened);
    }
    wythoff_window board = {0, 0, job.size, job.size};
    for (int kind = KIND_GRUNDY; kind < KINDS; kind++)
        if (job.values & (unsigned)kind) {
            table.values[kind] = test_calloc(job.size * job.size, sizeof(uint32_t));
            EXPECT_OK(wythoff_read_values(right, kind, board, table.values[kind], &error));
        }
    wythoff_close(right);
    return table;
}

void forge_free(forgery *table)
{
    wythoff_rules_free(table->header.rules);
    buffer_free(&table->pairs);
    for (int level = 1; level < FORGED_LEVELS; level++)
        buffer_free(&table->levels[level]);
    buffer_free(&table->lower_flips);
    for (int kind = KIND_GRUNDY; kind < KINDS; kind++)
        test_free(table->values[kind]);
}

void forge_toggle(forgery *table, wythoff_position pair)
{
    forge_toggle_level(table, 0, pair);
}

void forge_toggle_level(forgery *table, unsigned level, wythoff_position pair)
{
    buffer *list = level ? &table->levels[level] : &table->pairs;
    size_t count = BUFFER_COUNT(list, wythoff_position), i = 0;
    buffer_extend(list, sizeof pair);
    wythoff_position *pairs = list->data;
    while (i < count && comes_before(pairs[i], pair))
        i++;
    if (i < count && !comes_before(pair, pairs[i])) {
        memmove(pairs + i, pairs + i + 1, (count - i - 1) * sizeof pair);
        list->length -= 2 * sizeof pair;
    } else {
        memmove(pairs + i + 1, pairs + i, (count - i) * sizeof pair);
        pairs[i] = pair;
    }
}

static void put_strips(const forgery *table, block_encoder *encoder, buffer *out)
{
    const buffer *list = encoder->stream ? &table->levels[encoder->stream] : &table->pairs;
    if (!list->length)
        return;
    const wythoff_position *pair = list->data, *end = pair + BUFFER_COUNT(list, wythoff_position);
    for (uint64_t strip = 0; pair < end; strip++) {
        buffer runs = {};
        for (; pair < end && pair->x >> table->header.strip_log == strip; pair++)
            runs_add(&runs, pair->x, pair->y);
        encode_strip(encoder, strip, runs.data, BUFFER_COUNT(&runs, pair_run), out);
        buffer_free(&runs);
    }
}

static void flip(uint64_t *bits, wythoff_window tile, wythoff_position at)
{
    uint64_t x = at.x - tile.x, y = at.y - tile.y;
    if (x < tile.width && y < tile.height)
        bits[x * dense_stride(tile) + y / 64] ^= UINT64_C(1) << y % 64;
}

static void put_dense(const forgery *table, block_encoder *encoder, uint64_t strip, uint64_t tile,
                      buffer *out)
{
    wythoff_window area = strip_tile(&table->header, KIND_OUTCOMES, strip, tile);
    uint64_t *bits = test_calloc(area.width * dense_stride(area), sizeof *bits);
    const wythoff_position *pairs = table->pairs.data, *flips = table->lower_flips.data;
    for (size_t i = 0; i < BUFFER_COUNT(&table->pairs, wythoff_position); i++) {
        flip(bits, area, pairs[i]);
        if (pairs[i].x != pairs[i].y)
            flip(bits, area, mirrored(pairs[i]));
    }
    for (size_t i = 0; i < BUFFER_COUNT(&table->lower_flips, wythoff_position); i++)
        flip(bits, area, flips[i]);
    bool last = tile + 1 == strip_tiles(&table->header, KIND_OUTCOMES, strip);
    block_head head = head_for(&table->header, KIND_OUTCOMES, strip, 0, last);
    encode_dense(encoder, &head, area, bits, out);
    test_free(bits);
}

static void put_values(const forgery *table, block_encoder *encoder, block_kind kind,
                       uint64_t strip, uint64_t tile, buffer *out)
{
    static uint32_t values[VALUE_TILE][VALUE_TILE];
    wythoff_window area = strip_tile(&table->header, kind, strip, tile);
    for (uint64_t x = 0; x < area.width; x++)
        for (uint64_t y = 0; y < area.height; y++)
            values[x][y] = table->values[kind][(area.y + y) * table->header.size + area.x + x];
    encode_values(encoder, kind, strip, tile, (const uint32_t *)values, out);
}

static void put_tiles(const forgery *table, block_encoder *encoder, block_kind kind, buffer *out)
{
    for (uint64_t strip = 0; strip < strip_count(&table->header, kind); strip++)
        for (uint64_t tile = 0; tile < strip_tiles(&table->header, kind, strip); tile++)
            if (kind == KIND_OUTCOMES)
                put_dense(table, encoder, strip, tile, out);
            else
                put_values(table, encoder, kind, strip, tile, out);
}

wythoff_status forge_write(const table_header *header, buffer *blocks, wythoff_error *why)
{
    unlink("forged.wtb");
    writer out = {.file = {open("forged.wtb", O_RDWR | O_CREAT, 0600), "forged.wtb", *header}};
    EXPECT_OK(writer_start(&out, &error));
    EXPECT_OK(writer_append(&out, WYTHOFF_OK, blocks, 1, &error));
    wythoff_status status = writer_finish(&out, &(meter){}, why);
    close(out.file.fd);
    return status;
}

wythoff_table *forge_open(const forgery *table)
{
    block_encoder encoder = {.header = &table->header};
    buffer blocks = {};
    if (table->header.layout == WYTHOFF_LAYOUT_DENSE)
        put_tiles(table, &encoder, KIND_OUTCOMES, &blocks);
    else
        for (; encoder.stream < stream_count(&table->header); encoder.stream++)
            put_strips(table, &encoder, &blocks);
    encoder.stream = 0;
    for (int kind = KIND_GRUNDY; kind < KINDS; kind++)
        if (table->values[kind])
            put_tiles(table, &encoder, kind, &blocks);

    wythoff_table *opened = nullptr;
    EXPECT_OK(forge_write(&table->header, &blocks, &error));
    EXPECT_OK(wythoff_open("forged.wtb", &opened, &error));
    encoder_free(&encoder);
    buffer_free(&blocks);
    return opened;
}
