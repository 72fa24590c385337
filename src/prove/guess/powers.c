#include "prove/guess/powers.h"

enum { PART_VALUES = 1 << POWER_BITS };

static_assert(WYTHOFF_MAX_SIZE >> POWER_BITS * POWER_PARTS == 0, "the parts hold any heap");

static void fill_heap(uint64_t parts[POWER_PARTS][PART_VALUES], uint64_t base)
{
    for (int part = 0; part < POWER_PARTS; part++) {
        parts[part][0] = 1;
        for (int i = 1; i < PART_VALUES; i++)
            parts[part][i] = residue_product(parts[part][i - 1], base);
        base = residue_product(parts[part][PART_VALUES - 1], base);
    }
}

/* By Fermat's little theorem, that is the power PRIME - 2. */
static uint64_t inverse(uint64_t base)
{
    uint64_t power = 1;
    for (uint64_t bits = PRIME - 2; bits; bits >>= 1, base = residue_product(base, base))
        power = bits & 1 ? residue_product(power, base) : power;
    return power;
}

void powers_fill(heap_powers *up, heap_powers *down)
{
    static const uint64_t bases[2] = {1181783497276652981, 2246822519326648997}; /* any will do */
    for (int heap = 0; heap < 2; heap++) {
        fill_heap(up->of[heap], bases[heap]);
        fill_heap(down->of[heap], inverse(bases[heap]));
    }
}

uint64_t powers_at(const heap_powers *powers, wythoff_position at)
{
    uint64_t power = 1;
    for (int part = 0; at.x || at.y; part++, at.x >>= POWER_BITS, at.y >>= POWER_BITS)
        power = residue_product(power, residue_product(powers->of[0][part][at.x % PART_VALUES],
                                                       powers->of[1][part][at.y % PART_VALUES]));
    return power;
}

/* Neighbours differ only in the lowest parts of their heaps. So a run of them costs one product
 * each, and is reduced, and multiplied by what the higher parts give, only once. */
uint64_t powers_sum(const heap_powers *powers, const wythoff_position *pairs, size_t count)
{
    enum { LONGEST_RUN = 64 }; /* that many products still fit 128 bits */
    uint64_t total = 0;
    for (size_t i = 0; i < count;) {
        wythoff_position corner = {pairs[i].x - pairs[i].x % PART_VALUES,
                                   pairs[i].y - pairs[i].y % PART_VALUES};
        uint128 run = 0;
        for (size_t end = MIN(count, i + LONGEST_RUN);
             i < end && ((pairs[i].x ^ corner.x) | (pairs[i].y ^ corner.y)) < PART_VALUES; i++)
            run += (uint128)powers->of[0][0][pairs[i].x - corner.x] *
                   powers->of[1][0][pairs[i].y - corner.y];
        total =
            residue_sum(total, residue_product((uint64_t)(run % PRIME), powers_at(powers, corner)));
    }
    return total;
}
