#include "format/block.h"

#include "base/error.h"
#include "base/file.h"
#include "format/huffman_read.h"

enum { BATCH = 1024 }; /* pairs read at a time */

static const encoding *const encodings[ENCODINGS_END] = {
    [ENCODING_STEPS] = &steps_encoding,
    [ENCODING_REPEATS] = &repeats_encoding,
    [ENCODING_DENSE] = &dense_encoding,
    [ENCODING_VALUES] = &values_encoding,
};

static const encoding *encoding_of(const block *loaded)
{
    return encodings[loaded->head.encoding];
}

wythoff_status table_read(const table_file *file, const char *part, uint64_t offset, void *data,
                          size_t bytes, wythoff_error *error)
{
    size_t got;
    TRY(file_read(file->fd, file->name, offset, data, bytes, &got, error));
    return got == bytes ? WYTHOFF_OK
                        : FAIL_DAMAGED(error, file->name, part, offset, "is cut short");
}

/* Gives zlib's Z_STREAM_END only if the payload is one stream of exactly the stated lengths. */
static int inflate_payload(block_decoder *decoder, uint8_t *stored, const block_head *head)
{
    uint8_t *raw = buffer_reuse(&decoder->raw, head->raw_bytes);
    z_stream *stream = &decoder->stream;
    if (!raw)
        return Z_MEM_ERROR;
    if (huffman_inflate(stored, head->stored_bytes, raw, head->raw_bytes))
        return Z_STREAM_END;
    /* A negative window size asks for a raw stream, without zlib's own header and checksum. */
    if ((decoder->ready ? inflateReset(stream) : inflateInit2(stream, -MAX_WBITS)) != Z_OK)
        return Z_MEM_ERROR;
    decoder->ready = true;
    stream->next_in = stored;
    stream->avail_in = head->stored_bytes;
    stream->next_out = raw;
    stream->avail_out = head->raw_bytes;
    int result = inflate(stream, Z_FINISH);
    return result == Z_STREAM_END && (stream->avail_in || stream->avail_out) ? Z_DATA_ERROR
                                                                             : result;
}

/* Decodes the head, and checks all that can be checked before inflating. Returns nullptr, or the
 * fault. */
static const char *check_frame(const table_header *header, const uint8_t *stored, uint64_t bytes,
                               uint32_t crc, block_head *head)
{
    const char *fault = head_decode(header, stored, head);
    if (fault)
        return fault;
    if (head->crc != crc || head_bytes(header) + head->stored_bytes != bytes)
        return "is not the block that the index lists there";
    if (checksum(stored + head_bytes(header), head->stored_bytes) != head->payload_crc)
        return "fails its checksum";
    return nullptr;
}

wythoff_status block_read(block_decoder *decoder, const table_file *file, uint64_t offset,
                          uint64_t bytes, uint32_t crc, block_head *head, wythoff_error *error)
{
    size_t payload_at = head_bytes(&file->header);
    if (bytes < payload_at || bytes > payload_at + MAX_STORED_BYTES)
        return FAIL_DAMAGED(error, file->name, "the block", offset, "has an impossible length");
    uint8_t *stored = buffer_reuse(&decoder->stored, bytes);
    if (!stored)
        return FAIL_MEMORY(error);
    TRY(table_read(file, "the block", offset, stored, bytes, error));
    const char *fault = check_frame(&file->header, stored, bytes, crc, head);
    return fault ? FAIL_DAMAGED(error, file->name, "the block", offset, fault) : WYTHOFF_OK;
}

static bool mark_rows(block *loaded, byte_source *payload, row_flags rows)
{
    if (encoding_of(loaded)->mark_rows)
        return encoding_of(loaded)->mark_rows(loaded, payload, rows);
    if (!encoding_of(loaded)->decode(loaded, payload))
        return false;
    wythoff_window window = {0, rows.first, loaded->header->size, rows.count};
    block_scan scan = scan_start(loaded, region_window(window));
    wythoff_position pairs[BATCH];
    for (size_t count; (count = scan_read(&scan, pairs, BATCH));)
        for (size_t i = 0; i < count; i++)
            flag_row(rows, pairs[i].y);
    return true;
}

/* Decodes the block; or, given `rows`, marks them. */
static wythoff_status unpack(block_decoder *decoder, const table_file *file, uint64_t offset,
                             uint64_t bytes, uint32_t crc, block *loaded, const row_flags *rows,
                             wythoff_error *error)
{
    loaded->offset = 0;
    loaded->header = &file->header;
    TRY(block_read(decoder, file, offset, bytes, crc, &loaded->head, error));
    uint8_t *packed = (uint8_t *)decoder->stored.data + head_bytes(&file->header);
    int inflated = inflate_payload(decoder, packed, &loaded->head);
    byte_source payload = {decoder->raw.data, loaded->head.raw_bytes, false};
    loaded->body.failed = false;
    bool whole = inflated == Z_STREAM_END &&
                 (rows ? mark_rows(loaded, &payload, *rows)
                       : encoding_of(loaded)->decode(loaded, &payload)) &&
                 !payload.bad && !payload.left;
    if (inflated == Z_MEM_ERROR || loaded->body.failed)
        return FAIL_MEMORY(error);
    if (!whole)
        return FAIL_DAMAGED(error, file->name, "the block", offset,
                            "doesn't hold what its head describes");
    return WYTHOFF_OK;
}

wythoff_status block_load(block_decoder *decoder, const table_file *file, uint64_t offset,
                          uint64_t bytes, uint32_t crc, block *loaded, wythoff_error *error)
{
    TRY(unpack(decoder, file, offset, bytes, crc, loaded, nullptr, error));
    loaded->offset = offset;
    return WYTHOFF_OK;
}

wythoff_status block_mark_rows(block_decoder *decoder, const table_file *file, uint64_t offset,
                               const block_head *head, block *room, row_flags rows,
                               wythoff_error *error)
{
    uint64_t bytes = head_bytes(&file->header) + head->stored_bytes;
    return unpack(decoder, file, offset, bytes, head->crc, room, &rows, error);
}

void block_free(block *loaded)
{
    buffer_free(&loaded->body);
}

void decoder_free(block_decoder *decoder)
{
    if (decoder->ready)
        inflateEnd(&decoder->stream);
    buffer_free(&decoder->stored);
    buffer_free(&decoder->raw);
}

block_scan scan_start(block *source, board_region region)
{
    block_scan scan = {.source = source, .region = region};
    if (region_touches(&region, source->head.ranges))
        encoding_of(source)->start(&scan);
    return scan;
}

size_t scan_read(block_scan *scan, wythoff_position *pairs, size_t capacity)
{
    const wythoff_rules *rules = scan->source->header->rules;
    size_t kept = 0;
    while (!kept && scan->next < scan->end) {
        size_t count = encoding_of(scan->source)->read(scan, pairs, capacity);
        if (scan->exact)
            return count;
        const board_region region = scan->region;
        for (size_t i = 0; i < count; i++)
            if (region_holds(&region, rules, pairs[i]))
                pairs[kept++] = pairs[i];
    }
    return kept;
}

uint64_t block_count(block *source, board_region region)
{
    block_scan scan = scan_start(source, region);
    if (scan.exact)
        return scan.end - scan.next;
    wythoff_position pairs[BATCH];
    uint64_t total = 0;
    for (size_t count; (count = scan_read(&scan, pairs, BATCH));)
        total += count;
    return total;
}

bool block_audit(block *loaded)
{
    const wythoff_rules *rules = loaded->header->rules;
    range ranges[MAX_KEYS];
    ranges_clear(rules, ranges);
    uint64_t total = loaded->head.pairs;
    const encoding *how = encoding_of(loaded);
    if (!how->cover || !how->cover(loaded, ranges)) {
        /* Not through scan_start(), which trusts the ranges that are in question. */
        wythoff_position corner = {0, 0}, far = {WYTHOFF_MAX_SIZE, WYTHOFF_MAX_SIZE}, pairs[BATCH];
        block_scan scan = {.source = loaded, .region = region_box(corner, far)};
        how->start(&scan);
        total = 0;
        for (size_t count; (count = scan_read(&scan, pairs, BATCH)); total += count)
            ranges_cover(rules, ranges, pairs, count);
    }
    return total == loaded->head.pairs &&
           !memcmp(ranges, loaded->head.ranges, rules->key_count * sizeof *ranges);
}
