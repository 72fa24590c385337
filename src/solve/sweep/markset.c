#include "solve/sweep/markset.h"

#include <stdlib.h>

#include "base/invariant.h"

/* How far a remembered run is followed backwards from where a search entered it. */
enum { WORDS_BACK = 16 };

bool markset_init(markset *set, uint64_t lines)
{
    size_t words = bits_words(lines + MARKSET_PADDING), starts[SUMMARY_LEVELS], in_summary = 0;
    for (size_t level = 0, below = words; level < SUMMARY_LEVELS; level++) {
        starts[level] = in_summary;
        below = bits_words(below);
        in_summary += below;
    }
    *set = (markset){.words = calloc(words + LINE_CHOICES * in_summary, sizeof(uint64_t))};
    for (size_t choice = 0; set->words && choice < LINE_CHOICES; choice++)
        for (size_t level = 0; level < SUMMARY_LEVELS; level++)
            set->summaries[choice][level] =
                set->words + words + choice * in_summary + starts[level];
    return set->words != nullptr;
}

void markset_free(markset *set)
{
    free(set->words);
}

static void note_full(uint64_t *const *levels, uint64_t word)
{
    for (uint64_t at = word;; levels++, at /= 64) {
        bit_set(*levels, at);
        if ((*levels)[at / 64] != ALL_ONES)
            return;
    }
}

/* The first word from `word` on that isn't known to be full. */
static uint64_t next_unknown(uint64_t *const *levels, uint64_t word)
{
    /* Go up until a level has a clear bit further on, and then down through first clear bits. */
    int level = 0;
    uint64_t at = word, open;
    while (!(open = ~levels[level][at / 64] >> at % 64)) {
        at = at / 64 + 1;
        level++;
    }
    at += lowest_bit(open);
    while (level-- > 0)
        at = 64 * at + lowest_bit(~levels[level][at]);
    return at;
}

uint64_t markset_next_of(markset *set, line_choice choice, uint64_t line)
{
    uint64_t chosen = chosen_bits(choice), word = line / 64;
    uint64_t open = ~set->words[word] & chosen & ~low_bits(line % 64);
    while (!open) {
        word = next_unknown(set->summaries[choice], word + 1);
        open = ~set->words[word] & chosen;
        if (!open)
            note_full(set->summaries[choice], word);
    }
    return 64 * word + lowest_bit(open);
}

/* Crosses a run of at least 64 marks, and remembers it. */
uint64_t markset_skip(markset *set, uint64_t line)
{
    INVARIANT(markset_word(set, line) == ALL_ONES);
    if (line != set->run_end) {
        /* The next search is likely to enter the same run a little earlier. */
        set->run_start = line;
        for (uint64_t word = line / 64, back = 0; back < WORDS_BACK; back++, word--) {
            if (set->words[word] != ALL_ONES)
                break;
            set->run_start = 64 * word;
            if (word == 0)
                break;
        }
    }
    return set->run_end = markset_next_of(set, ALL_LINES, line);
}
