#include "reseal.h"

#include "base/bytes.h"
#include "format/records.h"

/* Offsets from docs/format.md. */
enum { HEADER_LENGTH_AT = 12, PAYLOAD_CRC_AT = 24, ENTRY_CRC_AT = 20 };
enum { ROOT_LENGTH_AT = 40, ROOT_CRC_AT = 44, HEADER_CRC_AT = 48 };

typedef struct {
    uint8_t *file;
    size_t bytes;
    table_header header;
    unsigned entries_left; /* pages may point at each other in a circle */
} repair;

static uint64_t number_at(const uint8_t *at, size_t bytes)
{
    return take_le(&at, bytes);
}

static uint32_t seal(uint8_t *record, size_t bytes)
{
    uint32_t crc = checksum(record, bytes - 4);
    put_le(record + bytes - 4, crc, 4);
    return crc;
}

static uint32_t seal_block(const repair *work, uint8_t *block, size_t bytes)
{
    size_t head = head_bytes(&work->header);
    if (bytes < head)
        return 0;
    put_le(block + PAYLOAD_CRC_AT, checksum(block + head, bytes - head), 4);
    return seal(block, head);
}

static uint32_t seal_page(repair *work, uint8_t *page, size_t bytes)
{
    size_t stride = entry_bytes(&work->header);
    for (uint8_t *entry = page; entry + stride <= page + bytes && work->entries_left;
         entry += stride) {
        work->entries_left--;
        uint64_t offset = number_at(entry, 8), length = number_at(entry + 16, 4);
        if (capped_add(offset, length) > work->bytes)
            continue;
        uint8_t *child = work->file + offset, tier = entry[25];
        uint32_t crc = tier ? seal_page(work, child, length) : seal_block(work, child, length);
        put_le(entry + ENTRY_CRC_AT, crc, 4);
    }
    return checksum(page, bytes);
}

void reseal(uint8_t *file, size_t bytes)
{
    repair work = {.file = file, .bytes = bytes, .entries_left = 1000};
    size_t length = bytes < TRAILER_BYTES ? 0 : number_at(file + HEADER_LENGTH_AT, 4);
    if (length < 20 || length > bytes)
        return;
    uint32_t header_crc = seal(file, length);
    if (header_decode(file, bytes, "", &work.header, nullptr))
        return;
    uint8_t *trailer = file + bytes - TRAILER_BYTES;
    size_t root = number_at(trailer + ROOT_LENGTH_AT, 4);
    if (root <= bytes - TRAILER_BYTES)
        put_le(trailer + ROOT_CRC_AT, seal_page(&work, trailer - root, root), 4);
    put_le(trailer + HEADER_CRC_AT, header_crc, 4);
    seal(trailer, TRAILER_BYTES);
    wythoff_rules_free(work.header.rules);
}
