#include "format/records.h"

#include "base/bytes.h"
#include "format/strips.h"

static const uint8_t end_magic[8] = {'W', 'T', 'B', ' ', 'e', 'n', 'd', '\n'};

static void put_ranges(const table_header *header, const range *ranges, uint8_t *out)
{
    for (size_t i = 0; i < header->rules->key_count; i++)
        out = put_le(put_le(out, (uint64_t)ranges[i].low, 8), (uint64_t)ranges[i].high, 8);
}

static void take_ranges(const table_header *header, const uint8_t **in, range *ranges)
{
    for (size_t i = 0; i < header->rules->key_count; i++) {
        ranges[i].low = (int64_t)take_le(in, 8);
        ranges[i].high = (int64_t)take_le(in, 8);
    }
}

void head_encode(const table_header *header, const block_head *head, uint8_t *bytes)
{
    uint8_t *out = put_le(bytes, head->kind, 1);
    out = put_le(out, head->encoding, 1);
    out = put_le(out, head->lane, 1);
    out = put_le(out, head->last, 1);
    out = put_le(out, head->stored_bytes, 4);
    out = put_le(out, head->raw_bytes, 4);
    out = put_le(out, head->pairs, 4);
    out = put_le(out, head->strip, 8);
    out = put_le(out, head->payload_crc, 4);
    out = put_le(out, head->stream, stream_field_bytes(header));
    put_ranges(header, head->ranges, out);
    record_seal(bytes, head_bytes(header));
}

static bool within(range inner, uint64_t from, uint64_t end)
{
    return inner.low <= inner.high && inner.low >= (int64_t)from && inner.high < (int64_t)end;
}

/* Whether the ranges of a block of pairs lie within its strip, and on the board. */
static bool is_on_board(const table_header *header, const block_head *head)
{
    uint64_t from = head->strip << header->strip_log, width = strip_width(header);
    return within(head->ranges[KEY_X], from, MIN(from + width, header->rows)) &&
           within(head->ranges[KEY_Y], 0, header->size);
}

/* Whether a table with this header could have such a block. Readers size their memory by a head,
 * so this comes before anything else is done with it. */
static bool is_possible(const table_header *header, const block_head *head)
{
    if (head->stored_bytes > MAX_STORED_BYTES || head->raw_bytes > MAX_RAW_BYTES)
        return false;
    if (head->kind != KIND_OUTCOMES)
        return header->values & head->kind && head->encoding == ENCODING_VALUES && !head->stream &&
               !head->lane && !head->pairs && head->strip < strip_count(header, head->kind);
    bool encoding_fits = header->layout == WYTHOFF_LAYOUT_DENSE
                             ? head->encoding == ENCODING_DENSE
                             : head->encoding != ENCODING_VALUES && head->pairs > 0;
    return encoding_fits && head->stream < stream_count(header) && head->lane < LANES &&
           head->pairs <= MAX_BLOCK_PAIRS && head->strip < strip_count(header, KIND_OUTCOMES) &&
           (!head->pairs || is_on_board(header, head));
}

const char *head_decode(const table_header *header, const uint8_t *bytes, block_head *head)
{
    if (!record_is_sealed(bytes, head_bytes(header)))
        return "fails its checksum";
    if (!head_is_of_known_kind(bytes))
        return "is of no known kind";
    const uint8_t *in = bytes;
    head->kind = (block_kind)take_le(&in, 1);
    head->encoding = (block_encoding)take_le(&in, 1);
    head->lane = (unsigned)take_le(&in, 1);
    head->last = take_le(&in, 1);
    head->stored_bytes = (uint32_t)take_le(&in, 4);
    head->raw_bytes = (uint32_t)take_le(&in, 4);
    head->pairs = (uint32_t)take_le(&in, 4);
    head->strip = take_le(&in, 8);
    head->payload_crc = (uint32_t)take_le(&in, 4);
    head->stream = (unsigned)take_le(&in, stream_field_bytes(header));
    take_ranges(header, &in, head->ranges);
    head->crc = (uint32_t)take_le(&in, 4);
    return is_possible(header, head) ? nullptr : "has a head that this table can't hold";
}

void entry_encode(const table_header *header, const index_entry *entry, uint8_t *bytes)
{
    uint8_t *out = put_le(bytes, entry->offset, 8);
    out = put_le(out, entry->pairs_before, 8);
    out = put_le(out, entry->bytes, 4);
    out = put_le(out, entry->crc, 4);
    out = put_le(out, entry->kind, 1);
    out = put_le(out, entry->tier, 1);
    out = put_le(out, entry->stream, stream_field_bytes(header));
    put_ranges(header, entry->ranges, out);
}

void entry_decode(const table_header *header, const uint8_t *bytes, index_entry *entry)
{
    entry->offset = take_le(&bytes, 8);
    entry->pairs_before = take_le(&bytes, 8);
    entry->bytes = (uint32_t)take_le(&bytes, 4);
    entry->crc = (uint32_t)take_le(&bytes, 4);
    entry->kind = (uint8_t)take_le(&bytes, 1);
    entry->tier = (uint8_t)take_le(&bytes, 1);
    entry->stream = (uint16_t)take_le(&bytes, stream_field_bytes(header));
    take_ranges(header, &bytes, entry->ranges);
}

void trailer_encode(const table_trailer *trailer, uint8_t bytes[TRAILER_BYTES])
{
    memcpy(bytes, end_magic, sizeof end_magic);
    uint8_t *out = put_le(bytes + sizeof end_magic, trailer->bytes, 8);
    out = put_le(out, trailer->index_offset, 8);
    out = put_le(out, trailer->pairs, 8);
    out = put_le(out, trailer->blocks, 8);
    out = put_le(out, trailer->root_bytes, 4);
    out = put_le(out, trailer->root_crc, 4);
    put_le(out, trailer->header_crc, 4);
    record_seal(bytes, TRAILER_BYTES);
}

bool trailer_decode(const uint8_t bytes[TRAILER_BYTES], table_trailer *trailer)
{
    const uint8_t *in = bytes + sizeof end_magic;
    trailer->bytes = take_le(&in, 8);
    trailer->index_offset = take_le(&in, 8);
    trailer->pairs = take_le(&in, 8);
    trailer->blocks = take_le(&in, 8);
    trailer->root_bytes = (uint32_t)take_le(&in, 4);
    trailer->root_crc = (uint32_t)take_le(&in, 4);
    trailer->header_crc = (uint32_t)take_le(&in, 4);
    return !memcmp(bytes, end_magic, sizeof end_magic) && record_is_sealed(bytes, TRAILER_BYTES);
}
