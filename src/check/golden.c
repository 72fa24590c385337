#include "check/golden.h"

#include "base/arith.h"

constexpr uint64_t G_HIGH = UINT64_C(0x9E3779B97F4A7C15);
constexpr uint64_t G_LOW = UINT64_C(0xF39CC0605CEDC834);
constexpr uint128 G = (uint128)G_HIGH << 64 | G_LOW;

/* floor(k (phi - 1)). */
static uint64_t whole_part(uint64_t k)
{
    return (uint64_t)(((uint128)k * G_HIGH + ((uint128)k * G_LOW >> 64)) >> 64);
}

uint64_t golden_lower(uint64_t k)
{
    return k + whole_part(k);
}

/* k phi < x when k < x (phi - 1), and k phi^2 < size when k < size - size (phi - 1). */
uint64_t golden_pairs(uint64_t x, uint64_t size)
{
    return x ? MIN(whole_part(x) + 1, size - whole_part(size)) : 0;
}

static uint64_t steps_from(uint128 fraction)
{
    uint64_t steps = 0;
    for (int j = 0; j < 64; j++) {
        fraction += G;
        steps |= (uint64_t)(fraction < G) << j;
    }
    return steps;
}

void golden_init(golden_table *table)
{
    for (unsigned byte = 0; byte < 256; byte++) {
        table->point[byte] = UINT64_MAX;
        table->steps[byte][0] = steps_from((uint128)byte << 120);
        table->steps[byte][1] = steps_from(((uint128)(byte + 1) << 120) - 1);
    }
    for (unsigned j = 1; j <= 64; j++) {
        uint64_t point = (uint64_t)((0 - j * G) >> 64);
        table->point[point >> 56] = point;
    }
}

static inline uint64_t look_up(const golden_table *table, uint64_t fraction)
{
    return table->steps[fraction >> 56][fraction > table->point[fraction >> 56]];
}

bool golden_steps_match(const golden_table *table, uint64_t k, const uint64_t *steps,
                        uint64_t count)
{
    /* Up to 256 words go by the top half alone, which falls short by less than 2^-55. The fraction
     * is never that near to 0 unless it is 0, for k = 0, where it is exact. */
    const uint64_t stride = (uint64_t)(64 * G >> 64), words = count / 64;
    uint64_t differ = 0;
    for (uint64_t start = 0; start < words; start += 256) {
        uint64_t fraction = (uint64_t)((k + 64 * start) * G >> 64), end = MIN(start + 256, words);
#pragma GCC unroll 4
        for (uint64_t i = start; i < end; i++, fraction += stride)
            differ |= steps[i] ^ look_up(table, fraction);
    }
    uint64_t rest = steps[words] ^ look_up(table, (uint64_t)((k + 64 * words) * G >> 64));
    return !differ && !(rest & ((UINT64_C(1) << count % 64) - 1));
}
