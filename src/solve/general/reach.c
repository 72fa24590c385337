#include "solve/general/reach.h"

#include <stdlib.h>

/* A constraint's ends are below 2^62, so with a sum below this, nothing overflows. */
constexpr uint64_t LARGEST_SUM = UINT64_C(1) << 60;

static bool fits(const constraint *of, uint64_t size)
{
    uint64_t multiples = 0;
    for (int v = 0; v < VARIABLES; v++)
        multiples += (uint64_t)llabs(of->times[v]);
    return capped_mul(2 * multiples, size) < LARGEST_SUM; /* i and j are two heaps each */
}

/* The constraint's sum, less `less`, with x - c for i and y - d for j. */
static linear_sum substituted(const constraint *of, uint64_t x, bool mirror, int64_t less)
{
    const int64_t *times = of->times;
    return (linear_sum){.per_y = times[VAR_Y] + times[VAR_J],
                        .per_c = -times[mirror ? VAR_J : VAR_I],
                        .per_d = -times[mirror ? VAR_I : VAR_J],
                        .rest = (times[VAR_X] + times[VAR_I]) * (int64_t)x - less};
}

static linear_sum negated(linear_sum sum)
{
    return (linear_sum){-sum.per_y, -sum.per_c, -sum.per_d, -sum.rest};
}

static void add_remainder(reach *into, const constraint *of, linear_sum sum)
{
    size_t place = into->remainder_count++;
    into->remainders[place].sum = sum;
    into->remainders[place].modulus = of->modulus;
    into->remainders[place].most = of->high - of->low;
    int64_t period = of->modulus / common_factor(of->modulus, sum.per_y);
    into->period *= period / common_factor(period, into->period);
    into->period = into->period <= 64 ? into->period : 0;
}

/* Narrows the useful box by per_c * c + per_d * d + rest >= 0, if that has just one of c and d. */
static void narrow_useful(source_box *useful, int128 per_c, int128 per_d, int128 rest)
{
    int128 per = per_c + per_d;
    if ((per_c == 0) == (per_d == 0))
        return;
    int64_t *low = per_c ? &useful->low_x : &useful->low_y;
    int64_t *high = per_c ? &useful->high_x : &useful->high_y;
    if (per > 0)
        *low = (int64_t)MAX(*low, MIN(-floor_divide(rest, per), *high + 1));
    else
        *high = (int64_t)MIN(*high, MAX(floor_divide(rest, -per), *low - 1));
}

/* A lower and an upper bound on y must leave room for it. Under "i+j<3", y >= d and
 * y <= 2 + c + d - x, so c >= x - 2. A tall box of an older column would pass each bound alone. */
static void find_useful(reach *into, uint64_t size)
{
    const linear_sum *end = into->bounds + into->bound_count;
    into->useful = (source_box){0, (int64_t)size - 1, 0, (int64_t)size - 1};
    for (const linear_sum *a = into->bounds; a < end; a++) {
        if (a->per_y == 0)
            narrow_useful(&into->useful, a->per_c, a->per_d, a->rest);
        for (const linear_sum *b = into->bounds; a->per_y > 0 && b < end; b++) {
            int128 for_a = -b->per_y, for_b = a->per_y;
            if (for_a > 0)
                narrow_useful(&into->useful, for_a * a->per_c + for_b * b->per_c,
                              for_a * a->per_d + for_b * b->per_d,
                              for_a * a->rest + for_b * b->rest);
        }
    }
}

void reach_into(const clause *of, uint64_t size, uint64_t x, bool mirror, reach *into)
{
    into->bound_count = into->remainder_count = 0;
    into->period = 1;
    into->narrow = false;
    into->exact = !of->loose;
    for (const constraint *part = of->at; part < of->at + of->count; part++) {
        if (!fits(part, size)) {
            into->exact = false;
            continue;
        }
        if (part->modulus) {
            add_remainder(into, part, substituted(part, x, mirror, part->low));
            continue;
        }
        into->narrow |= part->low == part->high && part->times[VAR_Y] + part->times[VAR_J] != 0;
        if (part->low != NO_LOW)
            into->bounds[into->bound_count++] = substituted(part, x, mirror, part->low);
        if (part->high != NO_HIGH)
            into->bounds[into->bound_count++] = negated(substituted(part, x, mirror, part->high));
    }
    find_useful(into, size);
}

/* Each bound is taken at the corner of the box that is kindest to it. */
heights reach_of_box(const reach *by, const source_box *box, heights within)
{
    const source_box part = {MAX(box->low_x, by->useful.low_x), MIN(box->high_x, by->useful.high_x),
                             MAX(box->low_y, by->useful.low_y),
                             MIN(box->high_y, by->useful.high_y)};
    if (part.low_x > part.high_x || part.low_y > part.high_y)
        return (heights){0, -1};
    for (const linear_sum *bound = by->bounds; bound < by->bounds + by->bound_count; bound++) {
        int64_t c = bound->per_c > 0 ? part.high_x : part.low_x;
        int64_t d = bound->per_d > 0 ? part.high_y : part.low_y;
        within =
            heights_keep(within, bound->per_y, bound->per_c * c + bound->per_d * d + bound->rest);
    }
    return within;
}

bool reach_has_remainders(const reach *by, wythoff_position source, int64_t y)
{
    for (size_t i = 0; i < by->remainder_count; i++) {
        const linear_sum *of = &by->remainders[i].sum;
        int64_t sum = of->per_y * y + of->per_c * (int64_t)source.x +
                      of->per_d * (int64_t)source.y + of->rest;
        int64_t remainder = sum % by->remainders[i].modulus;
        if (remainder + (remainder < 0 ? by->remainders[i].modulus : 0) > by->remainders[i].most)
            return false;
    }
    return true;
}

heights ending_heights(const clause *ending, uint64_t x, heights within)
{
    stretch ys =
        clause_stretch(ending, (int128[VARIABLES]){[VAR_X] = x}, (int128[VARIABLES]){[VAR_Y] = 1},
                       (stretch){within.low, within.high});
    return ys.first <= ys.last ? (heights){(int64_t)ys.first, (int64_t)ys.last} : (heights){0, -1};
}
