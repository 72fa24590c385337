#include "solve/sweep/tally_search.h"

#include "base/arith.h"
#include "base/invariant.h"

enum {
    LONG_WAY = 256,         /* places that a search reads before it tries the overlay */
    LONGEST_SCAN = 1 << 14, /* places, between two tries at skipping */
    PLACES_PER_STEP = 256   /* of a scan, for the pace */
};

/* Finds a count that each direction reaches at all of the 64 places from `from`, and returns their
 * sum. They are the highest such counts, unless that would pass `limit`. */
static unsigned find_lowest(const tally_stack *stack, uint64_t from, unsigned limit,
                            unsigned *lowest)
{
    unsigned sum = 0;
    for (size_t i = 0; i < stack->count; i++) {
        const tally *counted = stack->tallies[i];
        uint64_t line = stack->bases[i] + from;
        unsigned level = MIN(MIN(counted->counts[line], counted->levels), limit - sum);
        while (level && markset_word(&counted->at_least[level - 1], line) != ALL_ONES)
            level--;
        sum += lowest[i] = level;
    }
    return sum;
}

/* The first place after `from` where some direction falls below its lowest count, or `end`. */
static uint64_t end_of_stretch(const tally_stack *stack, const unsigned *lowest, uint64_t from,
                               uint64_t end)
{
    for (size_t i = 0; i < stack->count; i++)
        if (lowest[i]) {
            markset *full = &stack->tallies[i]->at_least[lowest[i] - 1];
            uint64_t open = markset_next(full, stack->bases[i] + from) - stack->bases[i];
            end = MIN(end, open);
        }
    return end;
}

/* As overlay_first_open(), but by the drops where it can. A place that is marked `above` has
 * `limit` marks or more. */
static uint64_t cross_stretch(const tally_stack *stack, drop_lists *drops, const overlay *above,
                              place_range whole, unsigned limit, pace *loop)
{
    place_range covered = drops_cover(drops, stack, whole);
    uint64_t stop = covered.end ? covered.from + drops->periods[0] : whole.end;
    uint64_t open = overlay_first_open(above, stack->scan, whole.from, stop, loop);
    if (covered.end && open == stop) {
        open = drops_first_below(drops, stack, covered, limit, loop);
        if (open == covered.end) {
            open = overlay_first_open(above, stack->scan, covered.end, whole.end, loop);
            drops_extend(drops, stack, (place_range){covered.end, open}, loop);
        }
    }
    drops_try_periods(drops, stack, (place_range){whole.from, open}, loop);
    return open;
}

/* Passes over the places of the stretch where some direction has more than its lowest count. */
static uint64_t first_at_lowest(const tally_stack *stack, drop_lists *drops, const unsigned *lowest,
                                place_range whole, unsigned limit, pace *loop)
{
    overlay above; /* too large to clear each time */
    above.count = 0;
    for (size_t i = 0; i < stack->count; i++)
        if (lowest[i] < stack->tallies[i]->levels) {
            above.sets[above.count] = &stack->tallies[i]->at_least[lowest[i]];
            above.bases[above.count++] = stack->bases[i];
        }
    uint64_t skipped = overlay_skip(&above, whole.from);
    if (skipped - whole.from >= LONG_WAY)
        return MIN(skipped, whole.end);
    return cross_stretch(stack, drops, &above, whole, limit, loop);
}

place_word tally_add_up(const tally_stack *stack, uint64_t from, uint64_t end, unsigned limit)
{
    const uint16_t *arrays[MAX_OVERLAID];
    for (size_t i = 0; i < stack->count; i++)
        arrays[i] = &stack->tallies[i]->counts[stack->bases[i] + from];
    place_word found = stack->search(arrays, stack->count, end - from, limit);
    return (place_word){from + found.start, found.bits & low_bits(end - from - found.start)};
}

place_word tally_first_below(const tally_stack *stack, drop_lists *drops, uint64_t from,
                             uint64_t end, unsigned limit, pace *loop)
{
    INVARIANT(stack->count <= MAX_OVERLAID);
    for (uint64_t length = 64; from < end && pace_step(loop, 1 + length / PLACES_PER_STEP);) {
        unsigned lowest[MAX_OVERLAID], sum = find_lowest(stack, from, limit, lowest);
        uint64_t skipped = from;
        if (sum == limit)
            skipped = end_of_stretch(stack, lowest, from, end);
        else if (sum + 1 == limit && length >= LONG_WAY)
            skipped = first_at_lowest(stack, drops, lowest,
                                      (place_range){from, end_of_stretch(stack, lowest, from, end)},
                                      limit, loop);
        /* Where skipping doesn't help, it is tried seldom. */
        length = skipped - from >= length ? 64 : MIN(2 * length, LONGEST_SCAN);
        from = MIN(end, skipped + length);
        place_word found = tally_add_up(stack, skipped, from, limit);
        if (found.bits)
            return found;
    }
    return (place_word){};
}
