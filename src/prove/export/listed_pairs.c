/* The walk goes through the words for x depth first, and so in order. With each prefix of x it
 * keeps the *partners*: the prefixes of y, in order, that may still make a pair with it. For
 * Wythoff's game, with words of four digits:
 *
 *     prefix of x    0           01      010     0100 = 3
 *     partners       0 and 1     10      100     1000 = 5
 *
 * A prefix stands for a range of heaps, which each digit narrows. A digit that is invalid there, or
 * that leaves the board, has an empty range. So the pairs come out in order and on the board, even
 * from an automaton that accepts what it shouldn't.
 */
#include "prove/export/listed_pairs.h"

#include <stdlib.h>

#include "format/encoder.h"

typedef struct {
    heap_range heaps;
    uint32_t state; /* after this prefix of y, beside the prefix of x */
} partner;

typedef struct {
    const pair_lister *lister;
    uint64_t first_column;
    buffer *partners; /* a stack: those of each prefix follow those of the shorter one */
    pace *loop;
    buffer *runs;
} column_walk;

bool lister_start(pair_lister *lister, const numeration *numbers, const automaton *accepting,
                  heap_range rows)
{
    *lister = (pair_lister){numbers, accepting, rows, 1, nullptr};
    while (place_value(numbers, lister->length) < rows.end)
        lister->length++;
    size_t states = accepting->states;
    bool *hopeful = lister->hopeful = calloc(lister->length * states, sizeof *hopeful);
    if (!hopeful)
        return false;
    for (uint32_t state = START; state < states; state++)
        hopeful[state] = state_value(accepting, state);
    for (size_t m = 1; m < lister->length; m++)
        for (uint32_t state = START; state < states; state++)
            for (uint32_t letter = 0; letter < accepting->letters; letter++)
                hopeful[m * states + state] |=
                    hopeful[(m - 1) * states + state_row(accepting, state)[letter]];
    return true;
}

/* Pushes the partners that follow from one, when x gets `x_digit` and so is at least `least_x`. */
static void extend_partner(column_walk *walk, partner from, unsigned x_digit, uint64_t least_x,
                           unsigned digits_left)
{
    const pair_lister *lister = walk->lister;
    const bool *hopeful = lister->hopeful + (size_t)digits_left * lister->accepting->states;
    const uint32_t *target =
        state_row(lister->accepting, from.state) + (size_t)x_digit * lister->numbers->digits;
    uint64_t place = place_value(lister->numbers, digits_left);
    for (uint64_t y = from.heaps.first; y < from.heaps.end; y += place, target++) {
        heap_range narrowed = {y, MIN(y + place, from.heaps.end)};
        bool wanted = hopeful[*target] && y >= least_x && narrowed.end > lister->rows.first;
        partner *added = wanted ? buffer_extend(walk->partners, sizeof *added) : nullptr;
        if (added)
            *added = (partner){narrowed, *target};
    }
}

static partner partner_at(const column_walk *walk, size_t index)
{
    return ((const partner *)walk->partners->data)[index];
}

/* Tries each next digit after the prefix for `columns`, whose partners start at `bottom`. */
static void walk_columns(column_walk *walk, heap_range columns, size_t bottom, unsigned digits_left)
{
    size_t top = BUFFER_COUNT(walk->partners, partner);
    uint64_t place = place_value(walk->lister->numbers, digits_left);
    unsigned digit = 0;
    for (uint64_t x = columns.first; x < columns.end; x += place, digit++) {
        heap_range narrowed = {x, MIN(x + place, columns.end)};
        if (narrowed.end <= walk->first_column)
            continue;
        for (size_t i = bottom; i < top && pace_step(walk->loop, 1); i++)
            extend_partner(walk, partner_at(walk, i), digit, x, digits_left);
        size_t end = BUFFER_COUNT(walk->partners, partner);
        if (walk->partners->failed || walk->runs->failed)
            return;
        if (digits_left && end > top)
            walk_columns(walk, narrowed, top, digits_left - 1);
        for (size_t i = top; !digits_left && i < end; i++)
            runs_add(walk->runs, x, partner_at(walk, i).heaps.first);
        walk->partners->length = top * sizeof(partner);
    }
}

void list_pairs(const pair_lister *lister, heap_range columns, buffer *room, pace *loop,
                buffer *runs)
{
    partner *root = buffer_reuse(room, sizeof *root);
    if (root) {
        *root = (partner){{0, lister->rows.end}, first_state(lister->accepting)};
        walk_columns(&(column_walk){lister, columns.first, room, loop, runs},
                     (heap_range){0, columns.end}, 0, lister->length - 1);
    }
    runs->failed |= room->failed;
}
