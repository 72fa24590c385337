/* Where a clause's options can lie, in terms of the keys that the index keeps ranges of.
 *
 * A move to (c, d) has i = x - c and j = y - d. So the bishop's "0 <= i - j <= 0" keeps the key
 * d - c at y - x, and "0 <= i" keeps the key c at x or below. Such limits depend on the rules
 * alone, so they are worked out once, and a query only puts in its x and y.
 */
#ifndef RULES_KEY_LIMITS_H
#define RULES_KEY_LIMITS_H

#include "rules/clauses.h"
#include "rules/keys.h"

/* An end that isn't there. Added to any sum of the heaps, it still lies beyond every key. */
constexpr int64_t OPEN_END = INT64_C(1) << 62;

/* low <= times_key * key(to) - (times_x * x + times_y * y) <= high, for every option of (x, y). */
typedef struct {
    size_t key;
    int64_t times_key; /* 1 or more */
    int64_t times_x, times_y, low, high;
} key_limit;

/* In order of key. A range runs along one key at most. */
typedef struct {
    size_t count;
    key_limit at[MAX_CONSTRAINTS];
} key_limits;

/* Only the ranges that run along a key give limits, and only if 64 bits hold their sums. So the
 * options may lie well within them. */
void key_limits_find(const clause *of, const line_key *keys, size_t key_count, key_limits *limits);

/* Narrows *low to *high, the values that the limit's key may have at an option of `from`. If there
 * are none, it leaves *low above *high. */
static inline void key_limit_apply(const key_limit *limit, wythoff_position from, int64_t *low,
                                   int64_t *high)
{
    int64_t sum = limit->times_x * (int64_t)from.x + limit->times_y * (int64_t)from.y;
    int64_t least = sum + limit->low, most = sum + limit->high;
    if (limit->times_key > 1) { /* rare, and division is slow */
        least = limit->low == -OPEN_END ? least : (int64_t)-floor_divide(-least, limit->times_key);
        most = limit->high == OPEN_END ? most : (int64_t)floor_divide(most, limit->times_key);
    }
    *low = MAX(*low, least);
    *high = MIN(*high, most);
}

#endif
