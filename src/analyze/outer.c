#include "analyze/outer.h"

#include <stdlib.h>

#include "base/arith.h"
#include "base/error.h"

enum { MOST_KEPT = 1 << 18 }; /* outer pairs, which take 4 MiB */

unsigned halvings_holding(const wythoff_info *info, wythoff_position pair, unsigned most)
{
    unsigned count = 0;
    while (count < most && pair.y < info->size >> (count + 1) && pair.x < info->rows >> (count + 1))
        count++;
    return count;
}

typedef struct {
    const wythoff_info *info;
    outer_pair *kept;
    uint64_t seen, random;
} reservoir;

/* The high bits of Knuth's 64-bit linear congruential generator. */
static uint64_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return *state >> 16;
}

/* Once the list is full, the nth pair takes a random place of n, and is dropped if that is past the
 * end. So every pair has the same chance to be kept. */
/* It needs no weight, since every ray's last doubling has the same number of runs. */
static void offer_pair(void *context, wythoff_position pair, double)
{
    reservoir *r = context;
    if (pair.x == 0 || halvings_holding(r->info, pair, 1) > 0)
        return;
    uint64_t place = r->seen++;
    if (place >= MOST_KEPT)
        place = next_random(&r->random) % r->seen;
    if (place < MOST_KEPT)
        r->kept[place] = (outer_pair){(double)pair.y / (double)pair.x, (double)pair.x};
}

static int by_slope_then_x(const void *left, const void *right)
{
    const outer_pair *a = left, *b = right;
    if (a->slope < b->slope || a->slope > b->slope)
        return a->slope < b->slope ? -1 : 1;
    return (a->x > b->x) - (a->x < b->x);
}

wythoff_status outer_collect(const sample *plan, outer_list *outer, wythoff_error *error)
{
    reservoir r = {.info = wythoff_table_info(plan->table)};
    r.kept = malloc(MOST_KEPT * sizeof *r.kept);
    if (!r.kept)
        return FAIL_MEMORY(error);
    wythoff_status status = sample_walk(plan, "finding beams", offer_pair, &r, error);
    if (status != WYTHOFF_OK) {
        free(r.kept);
        return status;
    }
    *outer = (outer_list){r.kept, MIN(r.seen, MOST_KEPT)};
    qsort(outer->pairs, outer->count, sizeof *outer->pairs, by_slope_then_x);
    return WYTHOFF_OK;
}
