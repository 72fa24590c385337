#include "solve/values/valueset.h"

#include <stdlib.h>
#include <string.h>

#include "base/arith.h"

/* A search looks at two words singly, since most end there. After that it tries to skip once in
 * this many words: a skip stops within eight words of a missing number, or of the end of a set. */
enum { SKIP_EVERY = 9, FIRST_SKIP = 3 };

bool valueset_grow(valueset *set, uint32_t word)
{
    /* Growing by a quarter keeps the copying in proportion to the final length. */
    uint32_t spare = set->count / 4 + 4, first = set->first, end = set->first + set->count;
    if (!set->count || word < first)
        first = word - MIN(word, spare);
    if (word >= end)
        end = word + spare;
    first = MAX(first, set->full);
    uint64_t *words = calloc(end - first, sizeof *words);
    if (!words)
        return false;
    uint32_t kept = MAX(first, set->first);
    if (set->count)
        memcpy(words + (kept - first), set->words + (kept - set->first),
               (set->first + set->count - kept) * sizeof *words);
    free(set->words);
    *set = (valueset){words, first, end - first, set->full};
    return true;
}

void valueset_free(valueset *set)
{
    free(set->words);
    *set = (valueset){};
}

/* Skips full words of the union, eight at a time, using only the sets that hold `word`. */
static uint64_t skip_full(valueset *const *sets, size_t count, uint64_t word)
{
    const uint64_t *held[MAX_VALUESETS];
    size_t holders = 0;
    uint64_t length = UINT64_MAX, done = 0;
    for (size_t i = 0; i < count; i++)
        if (word - sets[i]->first < sets[i]->count) {
            held[holders++] = sets[i]->words + (word - sets[i]->first);
            length = MIN(length, sets[i]->first + sets[i]->count - word);
        }
    for (; done + 8 <= length; done += 8) {
        two_words a = {0, 0}, b = a, c = a, d = a;
        for (size_t i = 0; i < holders; i++) {
            a |= load_two(held[i] + done);
            b |= load_two(held[i] + done + 2);
            c |= load_two(held[i] + done + 4);
            d |= load_two(held[i] + done + 6);
        }
        two_words members = a & b & c & d;
        if ((members[0] & members[1]) != ALL_ONES)
            break;
    }
    return word + done;
}

uint64_t valueset_mex(valueset *const *sets, size_t count, const uint32_t *others,
                      size_t other_count)
{
    uint64_t word = 0; /* start past the words that one set fills alone */
    for (size_t i = 0; i < count; i++)
        word = MAX(word, sets[i]->full);
    for (unsigned tries = 1;; word++, tries++) {
        if (tries % SKIP_EVERY == FIRST_SKIP)
            word = skip_full(sets, count, word);
        uint64_t taken = valueset_word(sets, count, word);
        for (size_t i = 0; taken != ALL_ONES && i < other_count; i++)
            taken |= (uint64_t)(others[i] / 64 == word) << others[i] % 64;
        if (taken != ALL_ONES)
            return 64 * word + lowest_bit(~taken);
    }
}
