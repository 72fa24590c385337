/* Searching up the current column for positions that are on no marked line. */
#ifndef SOLVE_SWEEP_COLUMN_SEARCH_H
#define SOLVE_SWEEP_COLUMN_SEARCH_H

#include "solve/sweep/marks.h"

enum {
    BARRIER_HEIGHT = 4096, /* the least that counts as one */
    WORDS_BEFORE_OVERLAY = 6
};

/* A long stretch of the column, from `from` to to - 1, that one direction alone rules out. */
typedef struct {
    direction *along; /* nullptr for none */
    uint64_t from, to;
} barrier;

/* The first height in [y, end) that is on no marked line, or `end`. */
static inline uint64_t search_overlay(sweep_marks *marks, uint64_t y, uint64_t end)
{
    for (size_t i = 0; i < marks->direction_count; i++)
        marks->all_sets.bases[i] = marks->directions[i].base;
    return overlay_first_open(&marks->all_sets, marks->scan, y, end, &marks->loop);
}

/* Moves *start up the column to the first word that has a position on no marked line. Returns those
 * positions, as bit i for *start + i; none if `end` comes first, or after a cancel. If `crossed`
 * isn't nullptr and has no barrier yet, it gets the first that the search skips. */
ALWAYS_INLINE uint64_t next_unmarked_word(sweep_marks *marks, uint64_t *start, uint64_t end,
                                          barrier *crossed)
{
    direction *after = marks->directions + marks->direction_count;
    unsigned mixed_words = 0; /* which are full only in all directions together */
    for (uint64_t y = *start; y < end && pace_step(&marks->loop, 1);) {
        uint64_t marked = 0, word = 0;
        direction *along = marks->directions;
        for (; along < after && word != ALL_ONES; along++)
            marked |= word = markset_word(&along->set, along->base + y);
        if (marked != ALL_ONES) {
            *start = y;
            return ~marked & low_bits(end - y);
        }
        if (word != ALL_ONES) {
            y = ++mixed_words < WORDS_BEFORE_OVERLAY ? y + 64 : search_overlay(marks, y, end);
            continue;
        }
        along--; /* This direction alone rules out a run: go to its end. */
        uint64_t run_end = markset_next(&along->set, along->base + y) - along->base;
        if (crossed && !crossed->along && run_end - y >= BARRIER_HEIGHT)
            *crossed = (barrier){along, y, run_end};
        y = run_end;
    }
    return 0;
}

#endif
