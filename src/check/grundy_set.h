/* The checker's set of Grundy values, and its mex: the least number that is in none of some sets.
 *
 * A set has a bit for each number, but holds only the words from about its first that lacks a
 * number to about its last that has one. The mex lays the sets' words over each other until a bit
 * stays clear. If words held 4 numbers:
 *
 *     {0, 1, 2, 3, 5}    1111 0100
 *     {4, 7, 8}               1001 1000
 *     together           1111 1101          the mex is 6
 */
#ifndef CHECK_GRUNDY_SET_H
#define CHECK_GRUNDY_SET_H

#include <stddef.h>
#include <stdint.h>

/* Starts zeroed. */
typedef struct {
    uint64_t *words;
    uint32_t first_word, word_count;
    uint32_t full_words; /* how many words from word 0 on lack nothing */
} grundy_set;

static inline uint64_t grundy_set_word(const grundy_set *set, uint32_t word)
{
    /* Below the first word, the difference wraps round to a large number. */
    uint32_t place = word - set->first_word;
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.UndefReturn): every word is set */
    return place < set->word_count ? set->words[place] : word < set->full_words ? UINT64_MAX : 0;
}

/* The slow parts of grundy_set_add(). */
bool grundy_set_add_outside(grundy_set *set, uint32_t word, uint64_t members);
void grundy_set_count_full_words(grundy_set *set);

/* Returns false if memory runs out. */
static inline bool grundy_set_add(grundy_set *set, uint32_t value)
{
    uint32_t place = value / 64 - set->first_word;
    if (place >= set->word_count)
        return grundy_set_add_outside(set, value / 64, UINT64_C(1) << value % 64);
    if ((set->words[place] |= UINT64_C(1) << value % 64) == UINT64_MAX)
        grundy_set_count_full_words(set);
    return true;
}

/* The same for the numbers in members[i] of words[i], for each i below `count`. */
bool grundy_set_add_words(grundy_set *set, const uint32_t *words, const uint64_t *members,
                          size_t count);

/* Leaves it empty. */
void grundy_set_free(grundy_set *set);

enum { MOST_OPEN_WORDS = 128 };

/* The words in which a mex may lie: those listed, which rise, and all from `rest` on. It starts
 * zeroed, as all words. */
typedef struct {
    uint32_t listed[MOST_OPEN_WORDS];
    uint32_t count, rest;
} open_words;

/* Sets of which each mex that is wanted takes in at least one. */
typedef struct {
    const grundy_set **sets;
    size_t count;
} set_group;

/* Drops the words in which every number is in all the sets of some group. Unlisted words below
 * `end` are looked at too, while the list has room. */
void open_words_narrow(open_words *open, const set_group *groups, size_t group_count, uint32_t end);

/* The least number of the open words that is in none of the sets, and is none of the singles. */
static inline uint64_t grundy_mex(const open_words *open, const grundy_set *const *sets,
                                  size_t set_count, const uint32_t *singles, size_t single_count)
{
    for (uint32_t n = 0;; n++) {
        uint32_t word = n < open->count ? open->listed[n] : open->rest + (n - open->count);
        uint64_t overlay = 0;
        for (size_t i = 0; i < set_count; i++)
            overlay |= grundy_set_word(sets[i], word);
        for (size_t i = 0; i < single_count; i++)
            overlay |= (uint64_t)(singles[i] / 64 == word) << singles[i] % 64;
        if (overlay != UINT64_MAX)
            return 64 * (uint64_t)word + (uint64_t)__builtin_ctzll(~overlay);
    }
}

#endif
