#include "check/line_set.h"

#include <stdlib.h>

#include "base/arith.h"

/* With this many words to a group, the shortcuts add 1/64 to the memory. */
enum { GROUP_WORDS = 32, GROUP_LINES = 64 * GROUP_WORDS };

static uint64_t group_count(uint64_t lines)
{
    return divide_up(lines, GROUP_LINES) + 1; /* an empty one at the end stops every search */
}

uint64_t line_set_memory(uint64_t lines)
{
    return group_count(lines) * (GROUP_WORDS * sizeof(uint64_t) + sizeof(uint32_t));
}

bool line_set_init(line_set *set, uint64_t lines)
{
    *set = (line_set){.words = calloc(line_set_memory(lines), 1)};
    if (set->words)
        set->shortcuts = (uint32_t *)(set->words + group_count(lines) * GROUP_WORDS);
    return set->words != nullptr;
}

void line_set_free(line_set *set)
{
    free(set->words);
}

void line_set_add_range(line_set *set, uint64_t first, uint64_t end)
{
    while (first < end) {
        uint64_t count = MIN(end - first, 64 - (first & 63)); /* as many as lie in this word */
        set->words[first >> 6] |= UINT64_MAX >> (64 - count) << (first & 63);
        first += count;
    }
}

static bool group_is_full(const line_set *set, uint64_t group)
{
    for (uint64_t word = group * GROUP_WORDS; word < (group + 1) * GROUP_WORDS; word++)
        if (set->words[word] != UINT64_MAX)
            return false;
    return true;
}

/* The first group from `group` on that isn't full. */
static uint64_t cross_full_groups(line_set *set, uint64_t group)
{
    uint32_t *shortcuts = set->shortcuts;
    while (shortcuts[group] || group_is_full(set, group)) {
        uint64_t length = MAX(shortcuts[group], 1);
        shortcuts[group] = (uint32_t)MIN(length + shortcuts[group + length], UINT32_MAX);
        group += length;
    }
    return group;
}

/* The first word after the full word `word` that isn't full. */
static uint64_t cross_full_words(line_set *set, uint64_t word)
{
    uint64_t start = word;
    do {
        if (set->full_from <= word && word < set->full_to) { /* as one column follows another */
            start = MIN(start, set->full_from);
            word = set->full_to;
        } else if (++word % GROUP_WORDS == 0) {
            word = cross_full_groups(set, word / GROUP_WORDS) * GROUP_WORDS;
        }
    } while (set->words[word] == UINT64_MAX);
    set->full_from = start;
    set->full_to = word;
    return word;
}

uint64_t line_set_next_absent(line_set *set, uint64_t line)
{
    uint64_t word = line >> 6, absent = ~set->words[word] & UINT64_MAX << (line & 63);
    if (!absent) {
        if (set->words[++word] == UINT64_MAX)
            word = cross_full_words(set, word);
        absent = ~set->words[word];
    }
    return 64 * word + (uint64_t)__builtin_ctzll(absent);
}
