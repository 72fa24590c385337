/* Numbers lists of integers in the order in which they are first seen.
 *
 * Every construction of an automaton has states that are such lists: a pair of states, a set of
 * them, or some partial sums. Lists are compared whole, so a hash that collides costs only time.
 */
#ifndef AUTOMATA_TUPLES_H
#define AUTOMATA_TUPLES_H

#include "base/bytes.h"

/* Starts zeroed, but for `width`. */
typedef struct {
    size_t width; /* the length of every tuple; 0 if they differ */
    uint32_t count;
    bool failed;     /* memory, or the numbers, ran out; it stays so */
    buffer words;    /* the tuples, end to end */
    buffer ends;     /* of size_t: where each one ends, if they differ in length */
    uint64_t *slots; /* a hash table: 32 bits of a tuple's hash, and its number plus 1 */
    size_t slot_count;
} tuple_set;

/* The tuple's number, which is the old `count` if it is new. After a failure it is 0. `tuple` must
 * not point into the set. */
uint32_t tuples_number(tuple_set *set, const uint32_t *tuple, size_t length);

/* Lasts until the next tuple is added. `length` may be nullptr. */
static inline const uint32_t *tuples_at(const tuple_set *set, uint32_t number, size_t *length)
{
    const size_t *ends = set->ends.data;
    size_t start = set->width ? number * set->width : number ? ends[number - 1] : 0;
    if (length)
        *length = set->width ? set->width : ends[number] - start;
    return (const uint32_t *)set->words.data + start;
}

static inline uint64_t tuples_bytes(const tuple_set *set)
{
    return set->words.capacity + set->ends.capacity + set->slot_count * sizeof *set->slots;
}

/* Forgets the tuples, and keeps the memory. */
void tuples_clear(tuple_set *set);
void tuples_free(tuple_set *set);

#endif
