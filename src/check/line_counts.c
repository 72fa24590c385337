#include "check/line_counts.h"

#include <stdlib.h>

#include "base/invariant.h"

enum {
    MOST_ROWS_PER_SCAN = 1 << 14, /* between two looks at the floors */
    ROWS_PER_PACE_STEP = 256
};

/* With one to spare, which a scan may read into. */
static uint64_t bundle_count(uint64_t lines)
{
    static_assert((int)SHORTFALL_BATCH <= (int)BUNDLE_LINES, "a scan stays in the spare bundle");
    return divide_up(lines, BUNDLE_LINES) + 1;
}

uint64_t line_counts_memory(uint64_t lines, unsigned cap)
{
    uint64_t bundles = bundle_count(lines);
    uint64_t bytes = capped_mul(bundles, BUNDLE_LINES * sizeof(uint16_t) + sizeof(line_bundle));
    return capped_add(bytes, line_set_memory(bundles) * MIN(cap, TRACKED_FLOORS));
}

bool line_counts_init(line_counts *lines, uint64_t count, unsigned cap)
{
    uint64_t bundles = bundle_count(count);
    *lines = (line_counts){.cap = cap};
    lines->counts = calloc(bundles, BUNDLE_LINES * sizeof *lines->counts);
    lines->bundles = calloc(bundles, sizeof *lines->bundles);
    bool ok = lines->counts && lines->bundles;
    for (unsigned floor = 0; ok && floor < MIN(cap, TRACKED_FLOORS); floor++)
        ok = line_set_init(&lines->floor_above[floor], bundles);
    return ok;
}

void line_counts_free(line_counts *lines)
{
    for (unsigned floor = 0; floor < TRACKED_FLOORS; floor++)
        line_set_free(&lines->floor_above[floor]);
    free(lines->bundles);
    free(lines->counts);
}

/* The last line on the floor has just left it, so the floor is one higher. */
static void raise_floor(line_counts *lines, uint64_t number)
{
    line_bundle *bundle = &lines->bundles[number];
    if (bundle->floor < TRACKED_FLOORS)
        line_set_add(&lines->floor_above[bundle->floor], number);
    const uint16_t *counts = lines->counts + number * BUNDLE_LINES;
    uint16_t floor = ++bundle->floor, above = 0;
    for (int i = 0; i < BUNDLE_LINES; i++)
        above += counts[i] != floor;
    bundle->above_floor = above;
    INVARIANT(above < BUNDLE_LINES);
}

void line_counts_add(line_counts *lines, uint64_t line)
{
    unsigned before = lines->counts[line];
    if (before == lines->cap)
        return;
    lines->counts[line]++;
    line_bundle *bundle = &lines->bundles[line / BUNDLE_LINES];
    if (before == bundle->floor && ++bundle->above_floor == BUNDLE_LINES)
        raise_floor(lines, line / BUNDLE_LINES);
}

unsigned counted_column_total(const counted_column *column, uint64_t y)
{
    unsigned total = 0;
    for (size_t d = 0; d < column->directions; d++)
        total += column->lines[d]->counts[column->first_line[d] + y];
    return total;
}

/* The end of the rows from y on where the floors alone make up `needed`; y if they don't there. */
static uint64_t end_of_high_floors(const counted_column *column, uint64_t y, unsigned needed)
{
    unsigned shares[MAX_MOVES]; /* how much of `needed` each direction's floor supplies */
    size_t used = 0;
    for (; needed > 0 && used < column->directions; used++) {
        uint64_t bundle = (column->first_line[used] + y) / BUNDLE_LINES;
        unsigned floor = MIN(column->lines[used]->bundles[bundle].floor, TRACKED_FLOORS);
        shares[used] = MIN(floor, needed);
        needed -= shares[used];
    }
    if (needed > 0)
        return y;
    uint64_t end = UINT64_MAX;
    for (size_t d = 0; d < used; d++) {
        if (shares[d] == 0)
            continue;
        line_set *high_enough = &column->lines[d]->floor_above[shares[d] - 1];
        uint64_t first = column->first_line[d];
        uint64_t lower_bundle = line_set_next_absent(high_enough, (first + y) / BUNDLE_LINES);
        end = MIN(end, lower_bundle * BUNDLE_LINES - first);
    }
    return end;
}

uint64_t counted_column_next_short(const counted_column *column, uint64_t y, uint64_t end,
                                   unsigned needed, pace *loop)
{
    const uint16_t *counts[MAX_MOVES];
    for (size_t d = 0; d < column->directions; d++)
        counts[d] = column->lines[d]->counts + column->first_line[d];
    /* Each scan that finds nothing doubles the next, so floors that don't help cost little. */
    uint64_t rows = SHORTFALL_BATCH;
    while (y < end && pace_step(loop, 1 + rows / ROWS_PER_PACE_STEP)) {
        uint64_t past_floors = end_of_high_floors(column, y, needed);
        if (past_floors > y) {
            y = past_floors;
            rows = SHORTFALL_BATCH;
            continue;
        }
        uint64_t scan_end = MIN(y + rows, end);
        uint64_t found = column->scan(counts, column->directions, y, scan_end, needed);
        if (found < scan_end)
            return found;
        y = scan_end;
        rows = MIN(2 * rows, MOST_ROWS_PER_SCAN);
    }
    return end;
}
