/* The encodings: the ways in which a block's payload can hold pairs or values.
 *
 *     steps      any pairs, as the steps from each to the next
 *     repeats    pairs that take only two steps, in a nearly periodic order
 *     dense      a rectangle, one bit for each position
 *     values     a tile of Grundy values or depths
 *
 * Each is one file, encoding_NAME.c, which both writes and reads it. It has a number in records.h
 * and a row in block.c's table, through which all reading goes.
 */
#ifndef FORMAT_ENCODING_H
#define FORMAT_ENCODING_H

#include "format/encoder.h"
#include "format/repeating_steps.h"

/* A block in memory. Starts zeroed. */
typedef struct {
    const table_header *header;
    uint64_t offset; /* 0 while nothing is loaded */
    block_head head;
    buffer body;         /* in its encoding's own form */
    wythoff_window area; /* of a dense block or of values */
    repeats repeats;     /* of a `repeats` block */
} block;

/* The pairs of one block that lie in a region, in order. */
typedef struct {
    block *source;
    board_region region;
    uint64_t next, end; /* places in the block, as its encoding counts them */
    bool exact;         /* each place is one pair of the region */
} block_scan;

/* A byte for each of `count` rows, from row `first` up. */
typedef struct {
    uint64_t first, count;
    uint8_t *flags;
} row_flags;

static inline void flag_row(row_flags rows, uint64_t y)
{
    if (__builtin_expect(y - rows.first < rows.count, 1))
        rows.flags[y - rows.first] = 1;
}

/* How to read an encoding. One that holds no pairs has only `decode`. */
typedef struct {
    /* Fills in the block from its inflated payload. Returns false for a bad payload, or with the
     * body `failed` if memory ran out. */
    bool (*decode)(block *loaded, byte_source *payload);
    /* Narrows a new scan to the places worth reading. */
    void (*start)(block_scan *scan);
    /* Moves the scan on. It may return pairs outside the region, or none. */
    size_t (*read)(block_scan *scan, wythoff_position *pairs, size_t capacity);
    /* May be nullptr. Widens `ranges` to cover the pairs without reading each one, and returns
     * whether that was possible. */
    bool (*cover)(const block *loaded, range *ranges);
    /* May be nullptr. In place of `decode`, flags the row of each pair without listing them. */
    bool (*mark_rows)(block *loaded, byte_source *payload, row_flags rows);
} encoding;

extern const encoding steps_encoding, repeats_encoding, dense_encoding, values_encoding;

/* All the steps of a `repeats` block, unpacked on first use. */
const uint64_t *repeats_bits(block *source);

/* Cuts a strip's pairs, given in order, into blocks, and chooses each one's encoding. It is
 * in cut.c. */
void encode_strip(block_encoder *encoder, uint64_t strip, const pair_run *runs, size_t count,
                  buffer *out);

/* Each of the rest appends one block to `out`. */

/* As `repeats` where that fits, else as `steps`. */
void encode_steps(block_encoder *encoder, block_head *head, const wythoff_position *pairs,
                  size_t count, buffer *out);

/* The same for `count` pairs whose steps are as number_steps() leaves them, and whose ranges are in
 * the head. */
void encode_numbered_steps(block_encoder *encoder, block_head *head, wythoff_position first,
                           size_t count, buffer *out);

/* Pairs that are `first` and then `count` steps, bit i choosing step i. Returns false, having added
 * nothing, if they don't repeat enough. */
bool encode_repeats(block_encoder *encoder, block_head *head, wythoff_position first,
                    const pair_step steps[2], const uint64_t *bits, uint64_t count, buffer *out);

/* Words in each column of a dense block's bits. */
static inline size_t dense_stride(wythoff_window area)
{
    return divide_up(area.height, 64);
}

/* Bit y - area.y of column x - area.x is the outcome of (x, y). */
void encode_dense(block_encoder *encoder, block_head *head, wythoff_window area,
                  const uint64_t *bits, buffer *out);

/* The value of (x, y), for x <= y, is values[(x - tile.x) * VALUE_TILE + (y - tile.y)]. */
void encode_values(block_encoder *encoder, block_kind kind, uint64_t strip, uint64_t tile,
                   const uint32_t *values, buffer *out);

#endif
