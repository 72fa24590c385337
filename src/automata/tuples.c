#include "automata/tuples.h"

#include <stdlib.h>

#include "base/arith.h"

constexpr uint32_t MOST_TUPLES = UINT32_C(1) << 30;

static uint32_t hash_of(const uint32_t *tuple, size_t length)
{
    uint64_t hash = length;
    for (size_t i = 0; i < length; i++)
        hash = ((hash << 29 | hash >> 35) ^ tuple[i]) * UINT64_C(0x9E3779B97F4A7C15);
    return (uint32_t)(hash >> 32);
}

static bool grow(tuple_set *set)
{
    size_t slot_count = MAX(2 * set->slot_count, 64);
    uint64_t *slots = set->count < MOST_TUPLES ? calloc(slot_count, sizeof *slots) : nullptr;
    if (!slots)
        return false;
    for (size_t old = 0; old < set->slot_count; old++) {
        if (!set->slots[old])
            continue;
        size_t at = set->slots[old] >> 32 & (slot_count - 1);
        while (slots[at])
            at = (at + 1) & (slot_count - 1);
        slots[at] = set->slots[old];
    }
    free(set->slots);
    set->slots = slots;
    set->slot_count = slot_count;
    return true;
}

static bool is_tuple(const tuple_set *set, uint32_t number, const uint32_t *tuple, size_t length)
{
    size_t its_length, same = 0;
    const uint32_t *stored = tuples_at(set, number, &its_length);
    if (its_length != length)
        return false;
    while (same < length && stored[same] == tuple[same])
        same++;
    return same == length;
}

static bool store(tuple_set *set, const uint32_t *tuple, size_t length)
{
    uint32_t *words = buffer_extend(&set->words, length * sizeof *words);
    size_t end = BUFFER_COUNT(&set->words, uint32_t);
    if (!set->width)
        buffer_append(&set->ends, &end, sizeof end);
    for (size_t i = 0; words && i < length; i++)
        words[i] = tuple[i];
    return words && !set->ends.failed;
}

uint32_t tuples_number(tuple_set *set, const uint32_t *tuple, size_t length)
{
    set->failed = set->failed || (set->count >= set->slot_count / 2 && !grow(set));
    if (set->failed)
        return 0;
    uint32_t hash = hash_of(tuple, length);
    size_t mask = set->slot_count - 1, at = hash & mask;
    for (; set->slots[at]; at = (at + 1) & mask) {
        uint32_t number = (uint32_t)set->slots[at] - 1;
        if (set->slots[at] >> 32 == hash && is_tuple(set, number, tuple, length))
            return number;
    }
    set->failed = !store(set, tuple, length);
    if (set->failed)
        return 0;
    set->slots[at] = (uint64_t)hash << 32 | (set->count + 1);
    return set->count++;
}

void tuples_clear(tuple_set *set)
{
    if (set->slots)
        memset(set->slots, 0, set->slot_count * sizeof *set->slots);
    set->count = 0;
    set->words.length = set->ends.length = 0;
}

void tuples_free(tuple_set *set)
{
    buffer_free(&set->words);
    buffer_free(&set->ends);
    free(set->slots);
    *set = (tuple_set){.width = set->width};
}
