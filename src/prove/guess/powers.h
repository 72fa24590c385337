/* Arithmetic modulo the prime 2^61 - 1, for fingerprints. Modulo 2^64 would be quicker, but there
 * patterns such as Thue and Morse's collide whatever the bases are. */
#ifndef PROVE_GUESS_POWERS_H
#define PROVE_GUESS_POWERS_H

#include "base/arith.h"
#include "wythoff.h"

constexpr uint64_t PRIME = (UINT64_C(1) << 61) - 1;

static inline uint64_t residue_sum(uint64_t a, uint64_t b)
{
    return a + b >= PRIME ? a + b - PRIME : a + b;
}

/* 2^61 is 1 here, so the bits above it are added to those below. */
static inline uint64_t residue_product(uint64_t a, uint64_t b)
{
    uint128 product = (uint128)a * b;
    return residue_sum((uint64_t)product & PRIME, (uint64_t)(product >> 61));
}

enum { POWER_BITS = 11, POWER_PARTS = 5 }; /* an exponent is read in 5 parts of 11 bits */

/* The powers of a base for each heap. */
typedef struct {
    uint64_t of[2][POWER_PARTS][1 << POWER_BITS];
} heap_powers;

/* Fills in the powers of A and B, and those of their inverses. */
void powers_fill(heap_powers *up, heap_powers *down);

/* A^x B^y, for heaps below 2^55. */
uint64_t powers_at(const heap_powers *powers, wythoff_position at);

/* The sum of that over some pairs. It is quickest where they lie close together. */
uint64_t powers_sum(const heap_powers *powers, const wythoff_position *pairs, size_t count);

#endif
