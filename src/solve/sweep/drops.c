#include "solve/sweep/drops.h"

#include "base/arith.h"
#include "base/invariant.h"

enum {
    SHORTEST_TRIED = 1 << 14, /* stretch. Any shorter is read in a moment */
    FIRST_SAMPLE = 512,       /* places that must recur after the first period */
    SAMPLE_GROWTH = 8,        /* from each period to the next */
    UNSETTLED = 256,          /* places at the end of a stretch, where the next pairs will fall */
    SHORTEST_TAIL = 1024,     /* that is worth listing */
    READ_PER_LISTED = 16,     /* listing is slower than reading, and a mark may undo it */
    CHUNK = 64                /* lines that are compared at once */
};

void drops_free(drop_lists *drops)
{
    for (size_t i = 0; i < MAX_OVERLAID; i++)
        for (size_t p = 0; p < MOST_PERIODS; p++)
            buffer_free(&drops->lines[i][p]);
    drops->period_count = 0;
}

/* How many of the list's lines are below this one. */
static size_t count_below(const buffer *list, uint64_t line)
{
    const uint64_t *lines = list->data;
    size_t low = 0, high = BUFFER_COUNT(list, uint64_t);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (lines[middle] < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

place_range drops_cover(const drop_lists *drops, const tally_stack *stack, place_range wanted)
{
    /* A steady line may cross the column below 0. */
    int64_t from = (int64_t)wanted.from, end = (int64_t)wanted.end;
    for (size_t i = 0; i < stack->count; i++) {
        from = MAX(from, (int64_t)(stack->tallies[i]->steady_from - stack->bases[i]));
        end = MIN(end, (int64_t)(stack->tallies[i]->steady_end - stack->bases[i]));
    }
    bool long_enough = drops->period_count && end > from + (int64_t)drops->periods[0];
    return long_enough ? (place_range){(uint64_t)from, (uint64_t)end} : (place_range){};
}

/* The first place that is a drop in some direction and has fewer than `limit` marks, or the end. */
static uint64_t first_low_drop(const drop_lists *drops, const tally_stack *stack, size_t period,
                               place_range part, unsigned limit, pace *loop)
{
    for (size_t i = 0; i < stack->count; i++) {
        const buffer *list = &drops->lines[i][period];
        const uint64_t *lines = list->data, base = stack->bases[i];
        size_t count = BUFFER_COUNT(list, uint64_t), first = count_below(list, base + part.from);
        size_t n = first;
        for (; n < count && lines[n] - base < part.end; n++)
            if (tally_sum(stack, lines[n] - base) < limit)
                part.end = lines[n] - base;
        pace_step(loop, n - first);
    }
    return part.end;
}

uint64_t drops_first_below(const drop_lists *drops, const tally_stack *stack, place_range covered,
                           unsigned limit, pace *loop)
{
    for (size_t p = 0; p < drops->period_count; p++) {
        place_range part = {covered.from + drops->periods[p], covered.end};
        if (p + 1 < drops->period_count)
            part.end = MIN(part.end, covered.from + drops->periods[p + 1]);
        uint64_t found = first_low_drop(drops, stack, p, part, limit, loop);
        if (found < part.end || part.end == covered.end)
            return found;
    }
    return covered.end;
}

/* Appends the drops from line `from` to end - 1. It stops once the list has more than `most`. */
static void list_drops(const uint16_t *counts, uint64_t period, uint64_t from, uint64_t end,
                       size_t most, buffer *list, pace *loop)
{
    INVARIANT(count_below(list, from) == BUFFER_COUNT(list, uint64_t));
    for (; from < end && BUFFER_COUNT(list, uint64_t) <= most && pace_step(loop, 1);
         from += CHUNK) {
        uint64_t stop = MIN(from + CHUNK, end);
        if (memcmp(counts + from, counts + from - period, (stop - from) * sizeof *counts) == 0)
            continue;
        for (uint64_t line = from; line < stop; line++)
            if (counts[line] < counts[line - period])
                buffer_append(list, &line, sizeof line);
    }
}

/* Makes a tally's lines steady up to `end`. Returns false if they have too many drops, if memory
 * runs out, or after a cancel. */
static bool list_up_to(const drop_lists *drops, tally *counted, uint64_t end, buffer *lists,
                       pace *loop)
{
    size_t room = end / LINES_PER_DROP;
    for (size_t p = 0; p < drops->period_count; p++) {
        uint64_t period = drops->periods[p];
        lists[p].length = count_below(&lists[p], counted->steady_end) * sizeof(uint64_t);
        list_drops(counted->counts, period, MAX(counted->steady_end, counted->steady_from + period),
                   end, room, &lists[p], loop);
        size_t count = BUFFER_COUNT(&lists[p], uint64_t);
        if (count > room || lists[p].failed || loop->cancelled)
            return false;
        room -= count;
    }
    counted->steady_end = end;
    return true;
}

static void list_up_to_place(drop_lists *drops, const tally_stack *stack, uint64_t end, pace *loop)
{
    for (size_t i = 0; i < stack->count && drops->period_count; i++) {
        tally *counted = stack->tallies[i];
        uint64_t line = stack->bases[i] + end;
        if (line > counted->steady_end && !list_up_to(drops, counted, line, drops->lines[i], loop))
            drops_free(drops);
    }
}

void drops_extend(drop_lists *drops, const tally_stack *stack, place_range read, pace *loop)
{
    uint64_t length = read.end - read.from;
    if (length >= SHORTEST_TAIL)
        list_up_to_place(drops, stack,
                         read.from + MAX(SHORTEST_TAIL - UNSETTLED, length / READ_PER_LISTED),
                         loop);
}

/* All the counts of a place, mixed into one number. */
static uint64_t mixed_counts(const tally_stack *stack, uint64_t place)
{
    uint64_t mixed = 0;
    for (size_t i = 0; i < stack->count; i++)
        mixed = mixed * 257 + stack->tallies[i]->counts[stack->bases[i] + place];
    return mixed;
}

/* The least distance above `least` at which the stretch's first `sample` places seem to recur, by a
 * rolling hash. It is 0 if they don't. */
static uint64_t recurrence(const tally_stack *stack, place_range within, uint64_t sample,
                           uint64_t least, pace *loop)
{
    const uint64_t factor = UINT64_C(0x2545F4914F6CDD1D);
    uint64_t wanted = 0, weight = 1; /* of the place that leaves */
    for (uint64_t i = 0; i < sample && pace_step(loop, 1); i++) {
        wanted = wanted * factor + mixed_counts(stack, within.from + i);
        weight *= factor;
    }
    uint64_t hash = wanted;
    for (uint64_t at = within.from; at + sample < within.end && pace_step(loop, 1); at++) {
        hash = hash * factor + mixed_counts(stack, at + sample) - weight * mixed_counts(stack, at);
        if (hash == wanted && at + 1 - within.from > least)
            return at + 1 - within.from;
    }
    return 0;
}

void drops_try_periods(drop_lists *drops, const tally_stack *stack, place_range read, pace *loop)
{
    /* Trying only at each doubling keeps the cost linear, even if it never helps. */
    uint64_t length = read.end - read.from;
    if (length < MAX(SHORTEST_TRIED, 2 * drops->longest))
        return;
    drops->longest = length;
    drops_free(drops);
    place_range middle = {read.from + length / 8, read.end};
    for (uint64_t sample = FIRST_SAMPLE, period = 0;
         sample <= length / 4 && drops->period_count < MOST_PERIODS; sample *= SAMPLE_GROWTH) {
        period = recurrence(stack, middle, sample, period, loop);
        if (!period)
            break;
        drops->periods[drops->period_count++] = period;
    }
    for (size_t i = 0; i < stack->count; i++)
        stack->tallies[i]->steady_from = stack->tallies[i]->steady_end =
            stack->bases[i] + read.from;
    list_up_to_place(drops, stack, read.end - UNSETTLED, loop);
}
