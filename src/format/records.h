/* The fixed-size records of a .wtb file: a block's head, an entry of the index, and the trailer.
 * docs/format.md specifies them.
 *
 * A file is a header, blocks, index pages and a trailer. A block is a head and a deflated payload.
 * Checksums form a tree: the trailer holds the header's and the root page's, a page holds those of
 * its children, and a head holds its payload's. So bytes from another table, or from another
 * place in this one, are never used.
 */
#ifndef FORMAT_RECORDS_H
#define FORMAT_RECORDS_H

#include "format/header.h"

enum {
    TRAILER_BYTES = 56,
    MAX_HEAD_BYTES = 34 + 16 * MAX_KEYS,
    MAX_RAW_BYTES = 1 << 23, /* of a payload, once inflated */
    /* Deflating noise makes it a little longer. An eighth is ample room for that. */
    MAX_STORED_BYTES = MAX_RAW_BYTES + (MAX_RAW_BYTES >> 3),
    LANES = 16,        /* trees of the index, for blocks of pairs */
    PAGE_ENTRIES = 32, /* the most in a page of the index */
    MAX_TIER = 12      /* 32^12 = 2^60 blocks are more than a file has room for */
};

/* The numbers that files give the encodings. */
typedef enum {
    ENCODING_STEPS = 1,
    ENCODING_REPEATS,
    ENCODING_DENSE,
    ENCODING_VALUES,
    ENCODINGS_END
} block_encoding;

/* From one pair to the next, in order of x and then y. A dy below 0 wraps round. */
typedef struct {
    uint64_t dx, dy;
} pair_step;

/* Both ends are included. */
typedef struct {
    int64_t low, high;
} range;

#define EMPTY_RANGE ((range){INT64_MAX, INT64_MIN})

static inline void range_add(range *whole, range part)
{
    whole->low = MIN(whole->low, part.low);
    whole->high = MAX(whole->high, part.high);
}

/* What a reader can know of a block without inflating it. */
typedef struct {
    block_kind kind;
    block_encoding encoding;
    unsigned stream, lane; /* both 0 for values */
    bool last;             /* of its strip */
    uint32_t stored_bytes, raw_bytes, pairs, payload_crc, crc;
    uint64_t strip;
    range ranges[MAX_KEYS];
} block_head;

/* Points to a block at tier 0, else to a page of entries of the tier below. */
typedef struct {
    uint64_t offset, pairs_before;
    uint32_t bytes, crc;
    uint8_t kind, tier;
    uint16_t stream;
    range ranges[]; /* one for each key */
} index_entry;

typedef struct {
    uint64_t bytes, index_offset, pairs, blocks;
    uint32_t root_bytes, root_crc, header_crc;
} table_trailer;

/* The length of the stream's number in a head or an entry. Version 1 has only stream 0. */
static inline size_t stream_field_bytes(const table_header *header)
{
    return format_version(header) > 1 ? 2 : 0;
}

/* 32 bytes of fields, the stream, and the two ends of a range for each key. */
static inline size_t head_bytes(const table_header *header)
{
    return 32 + stream_field_bytes(header) + 16 * header->rules->key_count;
}

void head_encode(const table_header *header, const block_head *head, uint8_t *bytes);

/* A glance at a head's first four bytes, which few other bytes pass. */
static inline bool head_is_of_known_kind(const uint8_t *bytes)
{
    unsigned kind = bytes[0], how = bytes[1], last = bytes[3];
    return kind < KINDS && how >= ENCODING_STEPS && how < ENCODINGS_END && last <= 1;
}

/* Returns nullptr, or what is wrong with it. */
const char *head_decode(const table_header *header, const uint8_t *bytes, block_head *head);

/* An entry's length in the file, and in memory. */
static inline size_t entry_bytes(const table_header *header)
{
    return 26 + stream_field_bytes(header) + 16 * header->rules->key_count;
}

/* The root has an entry for each lane of each stream, and for each kind of value. */
static inline size_t most_root_entries(const table_header *header)
{
    return MAX(PAGE_ENTRIES, LANES * stream_count(header) + KINDS - 1);
}

static inline size_t entry_stride(const table_header *header)
{
    return sizeof(index_entry) + sizeof(range) * header->rules->key_count;
}

static inline index_entry *entry_at(const table_header *header, void *entries, size_t i)
{
    return (index_entry *)((char *)entries + i * entry_stride(header));
}

void entry_encode(const table_header *header, const index_entry *entry, uint8_t *bytes);
void entry_decode(const table_header *header, const uint8_t *bytes, index_entry *entry);

void trailer_encode(const table_trailer *trailer, uint8_t bytes[TRAILER_BYTES]);

/* Returns false if these bytes are no trailer. */
bool trailer_decode(const uint8_t bytes[TRAILER_BYTES], table_trailer *trailer);

#endif
