/* The Huffman code for a set of counts, as RFC 1951 numbers it. */
#ifndef FORMAT_HUFFMAN_CODE_H
#define FORMAT_HUFFMAN_CODE_H

#include <stddef.h>
#include <stdint.h>

enum { MAX_CODE_SYMBOLS = 257, MAX_CODE_BITS = 15 };

typedef struct {
    uint32_t counts[MAX_CODE_SYMBOLS]; /* of each symbol; they add up to less than 2^15 */
    uint8_t lengths[MAX_CODE_SYMBOLS]; /* in bits; 0 for a symbol that never comes */
    uint16_t codes[MAX_CODE_SYMBOLS];  /* with the first bit lowest */
} huffman_code;

/* A code counts with its first bit highest, and is stored with that lowest. This swaps neighbouring
 * bits, then pairs, fours and bytes. */
static inline uint16_t huffman_reversed(unsigned bits, unsigned length)
{
    bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
    bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
    bits = (bits & 0x0F0F) << 4 | (bits >> 4 & 0x0F0F);
    return (uint16_t)(__builtin_bswap16((uint16_t)bits) >> (16 - length));
}

/* Fills in the lengths and codes from the counts, of which two or more aren't 0. Returns false if a
 * code would have more than `most_bits`. */
bool huffman_code_build(huffman_code *code, size_t symbols, unsigned most_bits);

#endif
