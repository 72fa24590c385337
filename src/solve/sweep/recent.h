/* The P-positions of the columns within a leap of the sweep.
 *
 * A leap from a position near the diagonal may land below it: the knight's takes (5, 5) to (4, 3).
 * So a pair near the diagonal is also kept as its mirror image, in a column that the sweep has yet
 * to reach. The ring of columns thus spans a leap's reach both behind the sweep and ahead of it.
 */
#ifndef SOLVE_SWEEP_RECENT_H
#define SOLVE_SWEEP_RECENT_H

#include "format/encoder.h"

typedef struct {
    /* Column x is columns[x & mask]: of pair_run, in order. If those have another x they are left
     * over from the ring's last turn, and the column is empty. */
    buffer *columns;
    uint64_t mask;
    uint64_t reach; /* the most that a leap takes from a heap */
    bool failed;    /* memory has run out */
} recent_pairs;

/* How many columns the ring has: a power of two. */
uint64_t recent_columns(uint64_t reach);

bool recent_init(recent_pairs *recent, uint64_t reach);
void recent_free(recent_pairs *recent);

/* Adds a position above all the others of its column. */
void recent_put(recent_pairs *recent, uint64_t x, uint64_t y);

/* Adds a pair with x <= y, and its mirror image if a leap could land on it. Pairs come in order. */
static inline void recent_add(recent_pairs *recent, uint64_t x, uint64_t y)
{
    /* In a crowded column, most pairs join the run of the one before. */
    const buffer *column = &recent->columns[x & recent->mask];
    pair_run *last =
        column->length ? (pair_run *)((char *)column->data + column->length) - 1 : nullptr;
    if (last && last->x == x && last->y == y - y % 64)
        last->bits |= UINT64_C(1) << y % 64;
    else
        recent_put(recent, x, y);
    if (y - x <= recent->reach && x != y)
        recent_put(recent, y, x);
}

/* Bit i says whether (x, y + i) is P. y may be as low as -63. */
uint64_t recent_word(const recent_pairs *recent, uint64_t x, int64_t y);

#endif
