/* Bit strings, as arrays of words: bit i is bit i % 64 of word i / 64.
 *
 * Reads may touch the word after the last bit, so every string is allocated with bits_words().
 */
#ifndef BASE_BITS_H
#define BASE_BITS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

constexpr uint64_t ALL_ONES = UINT64_MAX;

/* The whole words, one for what is left, and two that stay spare. */
static inline size_t bits_words(uint64_t bits)
{
    return bits / 64 + 3;
}

/* The place of the lowest bit that is set. There must be one. */
static inline unsigned lowest_bit(uint64_t word)
{
    return (unsigned)__builtin_ctzll(word);
}

static inline unsigned count_bits(uint64_t word)
{
    return (unsigned)__builtin_popcountll(word);
}

/* The `count` lowest bits; all of them from 64 up. */
static inline uint64_t low_bits(uint64_t count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : ALL_ONES;
}

static inline bool bit_get(const uint64_t *bits, uint64_t i)
{
    return bits[i / 64] >> i % 64 & 1;
}

static inline void bit_set(uint64_t *bits, uint64_t i)
{
    bits[i / 64] |= UINT64_C(1) << i % 64;
}

/* Bits i to i + 63. The second word is shifted in two parts, because C doesn't define a shift
 * by 64. */
static inline uint64_t bits_at(const uint64_t *bits, uint64_t i)
{
    return bits[i / 64] >> i % 64 | bits[i / 64 + 1] << 1 << (63 - i % 64);
}

/* Makes bit `at` and those after it in its word equal to the lowest bits of `word`. */
static inline void bits_put(uint64_t *bits, uint64_t at, uint64_t word)
{
    bits[at / 64] = (bits[at / 64] & low_bits(at % 64)) | word << at % 64;
}

/* Two words at a time, in whatever vector registers the architecture always has. */
typedef uint64_t two_words __attribute__((vector_size(16)));

static inline two_words load_two(const uint64_t *words)
{
    two_words two;
    memcpy(&two, words, sizeof two);
    return two;
}

/* Copies `count` bits from bit `from` of one string to bit `at` of another. Bits before them stay,
 * and bits after them are junk. */
void bits_copy(uint64_t *to, uint64_t at, const uint64_t *bits, uint64_t from, uint64_t count);

/* Continues the first `period` bits, over and over, up to bit `end`. Bits after it are junk. */
void bits_repeat(uint64_t *bits, uint64_t period, uint64_t end);

/* The first bit in [from, end) that differs from the one `period` before it, or `end`. */
uint64_t bits_period_end(const uint64_t *bits, uint64_t period, uint64_t from, uint64_t end);

#endif
