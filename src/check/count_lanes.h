/* Sixteen counts side by side, for loops that read many. Each may read up to 15 past its end. */
#ifndef CHECK_COUNT_LANES_H
#define CHECK_COUNT_LANES_H

#include <string.h>

#include "check/history_counts.h"

enum { COUNT_LANES = 16 };
static_assert(COUNT_LANES <= OVERRUN_WORDS * sizeof(uint64_t),
              "a page has room for the last lanes");

typedef uint8_t count_lanes [[gnu::vector_size(COUNT_LANES)]];

static inline count_lanes lanes_at(const uint8_t *counts)
{
    count_lanes lanes;
    memcpy(&lanes, counts, sizeof lanes);
    return lanes;
}

/* Whether `a` is below `b` in any of the first `used` lanes, which may be more than there are. */
static inline bool any_lane_below(count_lanes a, count_lanes b, uint64_t used)
{
    const count_lanes numbers = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    auto below = a < b;
    if (used < COUNT_LANES)
        below &= numbers < (uint8_t)used;
    uint64_t halves[2];
    memcpy(halves, &below, sizeof halves);
    return halves[0] | halves[1];
}

/* The first i below `length` where a[i] + b[i] is below `least`; or `length`. */
static inline uint64_t first_sum_below(const uint8_t *a, const uint8_t *b, uint64_t length,
                                       uint8_t least)
{
    count_lanes all_least = (count_lanes){} + least;
    for (uint64_t i = 0; i < length; i += COUNT_LANES)
        if (any_lane_below(lanes_at(a + i) + lanes_at(b + i), all_least, length - i)) {
            while ((uint8_t)(a[i] + b[i]) >= least)
                i++;
            return i;
        }
    return length;
}

/* The first i below `length` where a[i] is below least[i]; or `length`. */
static inline uint64_t first_below(const uint8_t *a, const uint8_t *least, uint64_t length)
{
    for (uint64_t i = 0; i < length; i += COUNT_LANES)
        if (any_lane_below(lanes_at(a + i), lanes_at(least + i), length - i)) {
            while (a[i] >= least[i])
                i++;
            return i;
        }
    return length;
}

#endif
