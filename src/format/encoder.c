#include "format/encoder.h"

#include <stdlib.h>
#include <zlib.h>

#include "format/huffman.h"

/* Below this, building Huffman codes costs more time than the bytes are worth. */
enum { WORTH_DEFLATING = 160 };

/* A margin beyond deflateBound(), so that the stream always ends in one call. */
enum { SPARE_BYTES = 8 };

/* Arguments of deflateInit2(). A table's bytes depend on them. */
static const struct {
    int level, memory, strategy;
} settings[PACKINGS] = {
    [PACK_STORE] = {0, 1, Z_DEFAULT_STRATEGY},
    [PACK_HUFFMAN] = {1, 9, Z_HUFFMAN_ONLY},
    [PACK_MATCHES] = {3, 7, Z_DEFAULT_STRATEGY},
};

/* zlib's malloc: its nth request gets the piece that the last stream's nth request got. */
static void *lend(void *context, uInt items, uInt size)
{
    stream_memory *memory = context;
    if (memory->lent == COUNT_OF(memory->pieces))
        return nullptr;
    stream_piece *piece = &memory->pieces[memory->lent++];
    size_t bytes = (size_t)items * size;
    if (piece->bytes < bytes) {
        free(piece->data);
        piece->data = malloc(bytes);
        piece->bytes = piece->data ? bytes : 0;
    }
    return piece->data;
}

/* zlib's free. The pieces stay until encoder_free(). */
static void keep(void *, void *)
{
}

/* Each block has a new stream. Under zlib-ng, what a stream packed before deflateReset sways its
 * search for matches, so a block's bytes would depend on which thread made it. The new stream takes
 * over the last one's memory: getting it from the system each time halves the speed of `dense`. */
static bool start_stream(block_encoder *encoder, packing how, z_stream *stream)
{
    encoder->memory[how].lent = 0;
    *stream = (z_stream){.zalloc = lend, .zfree = keep, .opaque = &encoder->memory[how]};
    return deflateInit2(stream, settings[how].level, Z_DEFLATED, -MAX_WBITS, settings[how].memory,
                        settings[how].strategy) == Z_OK;
}

/* Appends the deflated payload. Returns false if memory runs out. */
static bool deflate_by_zlib(block_encoder *encoder, packing how, buffer *out)
{
    z_stream stream; /* needs no deflateEnd, as the encoder owns its memory */
    if (!start_stream(encoder, how, &stream))
        return false;
    stream.next_in = encoder->raw.data;
    stream.avail_in = (uInt)encoder->raw.length;
    stream.avail_out = (uInt)deflateBound(&stream, encoder->raw.length) + SPARE_BYTES;
    stream.next_out = buffer_extend(out, stream.avail_out);
    if (!stream.next_out || deflate(&stream, Z_FINISH) != Z_STREAM_END)
        return false;
    out->length -= stream.avail_out;
    return true;
}

static bool deflate_payload(block_encoder *encoder, packing how, buffer *out)
{
    const buffer *raw = &encoder->raw;
    if (raw->length < WORTH_DEFLATING)
        return deflate_by_zlib(encoder, PACK_STORE, out);
    /* huffman.c makes the bytes of zlib itself. A job under zlib-ng keeps zlib-ng's. */
    if (how != PACK_HUFFMAN || strstr(zlibVersion(), "zlib-ng"))
        return deflate_by_zlib(encoder, how, out);
    size_t room = raw->length + HUFFMAN_SPARE_BYTES;
    uint8_t *bytes = buffer_extend(out, room);
    if (!bytes)
        return false;
    size_t length = huffman_deflate(raw->data, raw->length, bytes);
    out->length -= room - length;
    return length || deflate_by_zlib(encoder, how, out);
}

void encoder_emit(block_encoder *encoder, block_head *head, packing how, buffer *out)
{
    size_t head_at = out->length, payload_at = head_at + head_bytes(encoder->header);
    bool done = !encoder->raw.failed && buffer_extend(out, payload_at - head_at) &&
                deflate_payload(encoder, how, out);
    head->raw_bytes = (uint32_t)encoder->raw.length;
    encoder->raw.length = 0;
    if (!done) {
        out->length = head_at;
        out->failed = true;
        return;
    }
    uint8_t *bytes = out->data;
    head->stream = encoder->stream;
    head->stored_bytes = (uint32_t)(out->length - payload_at);
    head->payload_crc = checksum(bytes + payload_at, head->stored_bytes);
    head_encode(encoder->header, head, bytes + head_at);
}

block_head head_for(const table_header *header, block_kind kind, uint64_t strip, unsigned lane,
                    bool last)
{
    /* NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): encoding comes later */
    block_head head = {.kind = kind, .strip = strip, .lane = lane, .last = last};
    ranges_clear(header->rules, head.ranges);
    return head;
}

void encoder_free(block_encoder *encoder)
{
    for (int how = 0; how < PACKINGS; how++)
        for (size_t i = 0; i < COUNT_OF(encoder->memory[how].pieces); i++)
            free(encoder->memory[how].pieces[i].data);
    buffer_free(&encoder->raw);
    buffer_free(&encoder->sorted);
    buffer_free(&encoder->pairs);
    buffer_free(&encoder->alphabet);
    buffer_free(&encoder->symbols);
    free(encoder->step_grid);
    buffer_free(&encoder->bits);
}
