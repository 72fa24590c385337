/* The search for a small sum, in loops of a fixed length that a compiler turns into vector code. */
#include "solve/sweep/counts.h"

#include "base/arith.h"

enum { BATCH = 64 };

place_word counts_first_below_portable(const uint16_t *const *arrays, size_t count, uint64_t length,
                                       unsigned limit)
{
    const int16_t enough = (int16_t)limit;
    for (uint64_t at = 0; at < length; at += BATCH) {
        /* A sum stops at the limit, so it never wraps round. */
        int16_t sums[BATCH] = {}, any_below = 0;
        for (size_t a = 0; a < count; a++)
            for (int i = 0; i < BATCH; i++) {
                int16_t sum = (int16_t)(sums[i] + arrays[a][at + i]);
                sums[i] = (int16_t)MIN(sum, enough);
            }
        for (int i = 0; i < BATCH; i++)
            any_below = (int16_t)(any_below | (sums[i] ^ enough));
        if (!any_below)
            continue;
        place_word found = {at, 0};
        for (int i = 0; i < BATCH; i++)
            found.bits |= (uint64_t)(sums[i] < enough) << i;
        return found;
    }
    return (place_word){};
}
