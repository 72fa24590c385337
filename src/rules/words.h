/* The words of a SPEC, and what each stands for: a term for a condition, and a name for terms. */
#ifndef RULES_WORDS_H
#define RULES_WORDS_H

#include "rules/terms.h"

/* In the texts of a word, each capital letter of its usage stands for one of its numbers. */
typedef struct {
    wythoff_word shown;
    const char *condition; /* of a term that is a move, unless that is typed */
    const char *sentence;  /* for a player; a typed condition follows it */
    bool only_read;        /* a name that is never written back: its rules have an older one */
    bool may_add;          /* whether its move may add to a heap, as i or j below 0 */
    bool takes_zero;
} spec_word;

/* Word number `index`, the terms before the names; nullptr past the last. */
const spec_word *word_at(size_t index);

/* The word's letters, without its numbers: 5 for "slide:P,Q". */
size_t word_length(const spec_word *of);
size_t word_number_count(const spec_word *of);
unsigned word_number_limit(const spec_word *of);

/* Whether it has numbers, and they may not all be 0. */
static inline bool word_refuses_zeros(const spec_word *of)
{
    return word_number_count(of) > 0 && !of->takes_zero;
}

/* Which of the word's numbers a letter stands for; -1 if none. */
int word_number_named(const spec_word *of, char letter);

/* Long enough for any text of a word. */
typedef struct {
    char text[160];
} word_text;

/* One of the word's texts, with the numbers in place of their letters. */
word_text word_fill(const spec_word *of, const char *text, const unsigned numbers[2]);

/* Appends a term's meaning as a sentence: "Take 1 from one heap and 2 from the other." */
void write_sentence(const term *of, const char *condition_text, buffer *text);

#endif
