/* Wythoff's pairs (floor(k phi), floor(k phi) + k) in fixed point, 64 at a time.
 *
 * From one pair to the next the step is short, (1, 2), or long, (2, 3). So (0, 0), (1, 2), (3, 5),
 * (4, 7), (6, 10) is short, long, short, long, which a table stores as the bits 0, 1, 0, 1. One
 * look in a small table gives the 64 bits that should follow any pair. Here is why that is exact.
 *
 * Let g = phi - 1, and G = floor(2^128 g). Then k G / 2^128 is short of k g by less than k / 2^128.
 * For integers k > 0 and p, p^2 + p k - k^2 = (p - k g)(p + k phi) is a nonzero integer, so the p
 * nearest to k g is at least 1 / (3k) away from it. For k below 2^51 that is more than 2^-53, and
 * the error is under 2^-77: the floor is exact.
 *
 * Step j after pair k is long when floor((k + j) g) rises. That depends only on where the fraction
 * of k g lies among the 64 points -j g mod 1. It is at least 2^-53 from each, as (k + j) g is from
 * an integer, so the top 64 bits settle every comparison.
 */
#ifndef CHECK_GOLDEN_H
#define CHECK_GOLDEN_H

#include <stdint.h>

/* By the top byte of a fraction. The points are more than 1/256 apart, so each has at most one. */
typedef struct {
    uint64_t point[256];
    uint64_t steps[256][2]; /* up to the point, and after it */
} golden_table;

void golden_init(golden_table *table);

/* floor(k phi). */
uint64_t golden_lower(uint64_t k);

/* The number of pairs whose smaller heap is below x and whose larger is below `size`. */
uint64_t golden_pairs(uint64_t x, uint64_t size);

/* Whether bit i is set exactly when the step from pair k + i is (2, 3), for i below `count`. */
bool golden_steps_match(const golden_table *table, uint64_t k, const uint64_t *steps,
                        uint64_t count);

#endif
