#include "format/region.h"

#include "base/cpu.h"

enum { PAIRS_PER_LOOK = 16 }; /* between two divisions, each of which costs about as much */

/* A *cluster* is so many pairs, less than CLUSTER_REACH from the first in each heap. Their keys are
 * then within 32 bits of the first one's, and a compiler takes several of those at a time. */
enum { CLUSTER_PAIRS = 256, CLUSTER_REACH = 1 << 19 };
static_assert(2 * MAX_NUMBER <= INT32_MAX / CLUSTER_REACH, "a key's a and b come from a term");

/* Returns false if they are no cluster. */
ALWAYS_INLINE bool cover_cluster(const wythoff_rules *rules, range *ranges,
                                 const wythoff_position *pairs)
{
    int32_t dx[CLUSTER_PAIRS], dy[CLUSTER_PAIRS];
    uint64_t spread = 0;
    for (size_t i = 0; i < CLUSTER_PAIRS; i++) {
        uint64_t x = pairs[i].x - pairs->x, y = pairs[i].y - pairs->y;
        spread |= (x + CLUSTER_REACH) | (y + CLUSTER_REACH);
        dx[i] = (int32_t)x;
        dy[i] = (int32_t)y;
    }
    if (spread / 2 >= CLUSTER_REACH)
        return false;
    for (size_t k = 0; k < rules->key_count; k++) {
        line_key key = rules->keys[k];
        int32_t low = 0, high = 0;
        for (size_t i = 0; i < CLUSTER_PAIRS; i++) {
            int32_t value = (int32_t)key.a * dx[i] + (int32_t)key.b * dy[i];
            low = MIN(low, value);
            high = MAX(high, value);
        }
        int64_t first = key_at(key, *pairs);
        range_add(&ranges[k], (range){first + low, first + high});
    }
    return true;
}

/* Returns how many of the first pairs it has covered. */
ALWAYS_INLINE size_t cover_clusters(const wythoff_rules *rules, range *ranges,
                                    const wythoff_position *pairs, size_t count)
{
    size_t done = 0;
    while (count - done >= CLUSTER_PAIRS && cover_cluster(rules, ranges, pairs + done))
        done += CLUSTER_PAIRS;
    return done;
}

static size_t cover_clusters_portable(const wythoff_rules *rules, range *ranges,
                                      const wythoff_position *pairs, size_t count)
{
    return cover_clusters(rules, ranges, pairs, count);
}

#ifdef HAVE_AVX2_KERNELS
AVX2_KERNEL static size_t cover_clusters_avx2(const wythoff_rules *rules, range *ranges,
                                              const wythoff_position *pairs, size_t count)
{
    return cover_clusters(rules, ranges, pairs, count);
}
#endif

void ranges_cover(const wythoff_rules *rules, range *ranges, const wythoff_position *pairs,
                  size_t count)
{
    size_t done =
        count < CLUSTER_PAIRS ? 0 : CHOOSE_KERNEL(cover_clusters)(rules, ranges, pairs, count);
    for (size_t k = 0; k < rules->key_count; k++) {
        range covered = ranges[k];
        line_key key = rules->keys[k];
        for (size_t i = done; i < count; i++) {
            int64_t value = key_at(key, pairs[i]);
            range_add(&covered, (range){value, value});
        }
        ranges[k] = covered;
    }
}

/* The lowest value of a key. The search starts at the end where the key is lower, and passes over
 * the pairs that can't have come back down to the lowest so far. If that is 10, and no step loses
 * more than 4, then after a pair at 50 the next ten needn't be looked at. Along a beam the key
 * drifts away, so those stretches grow geometrically. */
static int64_t lowest_value(line_key key, pair_walk walk)
{
    int64_t first = key_at(key, walk.pairs[0]), last = key_at(key, walk.pairs[walk.count - 1]);
    ptrdiff_t way = first <= last ? 1 : -1;
    const wythoff_position *start = first <= last ? walk.pairs : walk.pairs + walk.count - 1;
    int64_t lowest = MIN(first, last), worst_loss = 0;
    for (size_t i = 0; i < walk.distinct; i++) {
        int64_t gain = way * key_at(key, (wythoff_position){walk.steps[i].dx, walk.steps[i].dy});
        worst_loss = MAX(worst_loss, -gain);
    }
    for (size_t i = 0; worst_loss && i < walk.count;) {
        int64_t value = lowest;
        for (size_t end = MIN(i + PAIRS_PER_LOOK, walk.count); i < end; i++) {
            value = key_at(key, start[way * (ptrdiff_t)i]);
            lowest = MIN(lowest, value);
        }
        i += (size_t)((value - lowest) / worst_loss);
    }
    return lowest;
}

void ranges_cover_walk(const wythoff_rules *rules, range *ranges, pair_walk walk)
{
    for (size_t k = 0; k < rules->key_count; k++) {
        line_key key = rules->keys[k], negated = {-key.a, -key.b};
        range_add(&ranges[k], (range){lowest_value(key, walk), -lowest_value(negated, walk)});
    }
}
