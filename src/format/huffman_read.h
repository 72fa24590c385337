/* Inflating the streams that huffman.c writes, several bytes at a look where zlib takes one. */
#ifndef FORMAT_HUFFMAN_READ_H
#define FORMAT_HUFFMAN_READ_H

#include <stddef.h>
#include <stdint.h>

/* Returns whether the `length` bytes of `stream` are exactly one sound stream of that kind, and
 * hold exactly `count` bytes. If not, `out` holds junk, and it is for zlib to judge the stream. */
bool huffman_inflate(const uint8_t *stream, size_t length, uint8_t *out, size_t count);

#endif
