/* Integer helpers. The capped ones stop at UINT64_MAX, so an estimate never wraps to "it fits". */
#ifndef BASE_ARITH_H
#define BASE_ARITH_H

#include <stdckdint.h>
#include <stdint.h>

__extension__ typedef unsigned __int128 uint128;
__extension__ typedef __int128 int128;

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static inline uint64_t capped_add(uint64_t a, uint64_t b)
{
    uint64_t sum;
    return ckd_add(&sum, a, b) ? UINT64_MAX : sum;
}

static inline uint64_t capped_mul(uint64_t a, uint64_t b)
{
    uint64_t product;
    return ckd_mul(&product, a, b) ? UINT64_MAX : product;
}

static inline uint64_t divide_up(uint64_t a, uint64_t b)
{
    return a / b + (a % b != 0);
}

/* Rounds down, where C rounds towards 0. Dividing 128 bits is slow, and seldom needed. */
static inline int128 floor_divide(int128 a, int128 b)
{
    if (b == 1 || b == -1)
        return a * b;
    int128 quotient = a == (int64_t)a && b == (int64_t)b ? (int64_t)a / (int64_t)b : a / b;
    return quotient - (quotient * b != a && (a < 0) != (b < 0));
}

static inline int128 floor_remainder(int128 a, int128 b)
{
    return a - floor_divide(a, b) * b;
}

/* The greatest common divisor, which is never negative. */
static inline int64_t common_factor(int64_t a, int64_t b)
{
    while (b) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a < 0 ? -a : a;
}

#endif
