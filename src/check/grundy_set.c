#include "check/grundy_set.h"

#include <stdlib.h>

#include "base/arith.h"

/* A set that must grow takes these words and this fraction more, so that it is seldom copied. */
enum { SPARE_WORDS = 3, GROWTH_DIVISOR = 8 };

bool grundy_set_add_outside(grundy_set *set, uint32_t word, uint64_t members)
{
    uint32_t extra = SPARE_WORDS + set->word_count / GROWTH_DIVISOR;
    uint32_t first = set->first_word, end = first + set->word_count;
    if (word < set->full_words)
        return true;
    if (word >= end)
        end = word + 1 + extra;
    if (word < first || !set->word_count)
        first = word - MIN(word, extra);
    first = MAX(first, set->full_words);
    uint64_t *words = malloc((end - first) * sizeof *words);
    if (!words)
        return false;
    for (uint32_t n = first; n < end; n++)
        words[n - first] = grundy_set_word(set, n) | (n == word ? members : 0);
    free(set->words);
    *set = (grundy_set){words, first, end - first, set->full_words};
    return true;
}

void grundy_set_count_full_words(grundy_set *set)
{
    while (grundy_set_word(set, set->full_words) == UINT64_MAX)
        set->full_words++;
}

bool grundy_set_add_words(grundy_set *set, const uint32_t *words, const uint64_t *members,
                          size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t place = words[i] - set->first_word;
        if (place < set->word_count)
            set->words[place] |= members[i];
        else if (members[i] && !grundy_set_add_outside(set, words[i], members[i]))
            return false;
    }
    grundy_set_count_full_words(set);
    return true;
}

void grundy_set_free(grundy_set *set)
{
    free(set->words);
    *set = (grundy_set){};
}

static bool is_open(uint32_t word, const set_group *groups, size_t group_count)
{
    uint64_t left = UINT64_MAX; /* the numbers that no group so far has in all its sets */
    for (const set_group *group = groups; group < groups + group_count && left; group++) {
        uint64_t in_all = left;
        for (size_t i = 0; i < group->count && in_all; i++)
            in_all &= grundy_set_word(group->sets[i], word);
        left &= ~in_all;
    }
    return left != 0;
}

static uint32_t words_full_in_all(const set_group *group)
{
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < group->count; i++)
        least = MIN(least, group->sets[i]->full_words);
    return least;
}

void open_words_narrow(open_words *open, const set_group *groups, size_t group_count, uint32_t end)
{
    uint32_t kept = 0;
    for (uint32_t n = 0; n < open->count; n++)
        if (is_open(open->listed[n], groups, group_count))
            open->listed[kept++] = open->listed[n];
    for (size_t i = 0; i < group_count && open->rest < end; i++)
        open->rest = MAX(open->rest, words_full_in_all(&groups[i]));
    for (; open->rest < end && kept < MOST_OPEN_WORDS; open->rest++)
        if (is_open(open->rest, groups, group_count))
            open->listed[kept++] = open->rest;
    open->count = kept;
}
