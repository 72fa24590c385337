/* Turning a payload into a whole block, head and all, at the end of a buffer.
 *
 * A block's bytes depend only on what it holds. Running out of memory leaves the output `failed`,
 * so one check after the last block is enough.
 */
#ifndef FORMAT_ENCODER_H
#define FORMAT_ENCODER_H

#include "base/bytes.h"
#include "format/region.h"

/* How zlib is asked to work, to suit the payload. */
typedef enum {
    PACK_STORE,   /* copy the bytes */
    PACK_HUFFMAN, /* give common bytes short codes */
    PACK_MATCHES, /* also look for stretches that repeat */
    PACKINGS
} packing;

typedef struct {
    void *data;
    size_t bytes;
} stream_piece;

/* What a deflate stream allocates, in the order that it asks. zlib takes five pieces. */
typedef struct {
    stream_piece pieces[16];
    size_t lent;
} stream_memory;

/* One thread's means of making blocks. Starts zeroed but for the header and the stream. */
typedef struct {
    const table_header *header;
    unsigned stream; /* of the blocks of pairs that it makes */
    stream_memory memory[PACKINGS];
    buffer raw; /* the payload being built */
    /* Working room for the cutter and the encodings, kept from block to block. */
    buffer sorted, pairs, alphabet, symbols, bits;
    uint32_t *step_grid; /* see step_numbers.c */
} block_encoder;

void encoder_free(block_encoder *encoder);

/* Where a block goes in the table. */
block_head head_for(const table_header *header, block_kind kind, uint64_t strip, unsigned lane,
                    bool last);

/* Deflates encoder->raw, and appends it under `head`, which it completes. */
void encoder_emit(block_encoder *encoder, block_head *head, packing how, buffer *out);

/* The pairs (x, y + i) for each set bit i. y is a multiple of 64, and bits is never 0. */
typedef struct {
    uint64_t x, y, bits;
} pair_run;

/* Adds pairs that come after all those in `runs`. */
static inline void runs_append(buffer *runs, pair_run added)
{
    pair_run *last = runs->length ? (pair_run *)((char *)runs->data + runs->length) - 1 : nullptr;
    if (last && last->x == added.x && last->y == added.y)
        last->bits |= added.bits;
    else if ((last = buffer_extend(runs, sizeof added)))
        *last = added;
}

static inline void runs_add(buffer *runs, uint64_t x, uint64_t y)
{
    runs_append(runs, (pair_run){x, y - y % 64, UINT64_C(1) << y % 64});
}

/* The same for the pairs (x, y + i), for each bit i of `word`, from any y. */
static inline void runs_add_word(buffer *runs, uint64_t x, uint64_t y, uint64_t word)
{
    uint64_t low = word << y % 64, high = word >> 1 >> (63 - y % 64);
    if (low)
        runs_append(runs, (pair_run){x, y - y % 64, low});
    if (high)
        runs_append(runs, (pair_run){x, y - y % 64 + 64, high});
}

#endif
