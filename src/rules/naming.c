#include "rules/naming.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/bits.h"
#include "rules/words.h"

/* Bit n stands for term number n. */
typedef uint32_t term_set;

static void append_terms(const term_list *terms, term_set except, char text[SPEC_BYTES])
{
    for (size_t i = 0; i < terms->count; i++) {
        size_t used = strlen(text);
        if (!(except >> i & 1))
            snprintf(text + used, SPEC_BYTES - used, "%s%s", used ? "+" : "", terms->at[i].text);
    }
}

void write_spec(const term_list *terms, char spec[SPEC_BYTES])
{
    spec[0] = '\0';
    append_terms(terms, 0, spec);
}

static const char *last_term(const char *spec)
{
    while (spec[term_length(spec)])
        spec += term_length(spec) + 1;
    return spec;
}

/* Whether `text` is the name's last term, for some numbers: "slide:1,2" is "slide:P,Q" for 1, 2. */
static bool find_numbers(const spec_word *name, const char *text, unsigned numbers[2])
{
    for (const char *pattern = last_term(name->shown.expansion); *pattern; pattern++) {
        int which = word_number_named(name, *pattern);
        size_t digits = strspn(text, "0123456789");
        if (which < 0 ? *text != *pattern : digits == 0)
            return false;
        if (which >= 0)
            numbers[which] = (unsigned)MIN(strtoull(text, nullptr, 10), MAX_BLOCKING + 1);
        text += which < 0 ? 1 : digits;
    }
    bool all_zero = word_refuses_zeros(name) && !numbers[0] && !numbers[1];
    return !*text && !all_zero && MAX(numbers[0], numbers[1]) <= word_number_limit(name);
}

static bool is_text(const char *text, const char *part, size_t length)
{
    return strlen(text) == length && !strncmp(text, part, length);
}

/* The terms that a name's expansion stands for, if all are in the list; else none. */
static term_set terms_covered(const term_list *terms, const char *expansion)
{
    size_t length = term_length(expansion);
    term_set first = 0;
    for (size_t i = 0; i < terms->count; i++)
        first |= (term_set)is_text(terms->at[i].text, expansion, length) << i;
    for (size_t index = TERM_KINDS; word_at(index); index++)
        if (is_text(word_at(index)->shown.usage, expansion, length))
            first = terms_covered(terms, word_at(index)->shown.expansion);
    if (!first || !expansion[length])
        return first;
    term_set rest = terms_covered(terms, expansion + length + 1);
    return rest ? first | rest : 0;
}

const char *write_name(const term_list *terms, char name[SPEC_BYTES])
{
    term_set named = 0;
    const char *title = nullptr;
    const spec_word *candidate;
    name[0] = '\0';
    for (size_t index = TERM_KINDS; (candidate = word_at(index)); index++)
        for (size_t i = 0; i < terms->count; i++) {
            unsigned numbers[2] = {0, 0};
            if (candidate->only_read || !find_numbers(candidate, terms->at[i].text, numbers))
                continue;
            term_set covered = terms_covered(
                terms, word_fill(candidate, candidate->shown.expansion, numbers).text);
            if (count_bits(covered) <= count_bits(named))
                continue;
            named = covered;
            title = candidate->shown.meaning;
            snprintf(name, SPEC_BYTES, "%s",
                     word_fill(candidate, candidate->shown.usage, numbers).text);
        }
    append_terms(terms, named, name);
    return count_bits(named) == terms->count ? title : nullptr;
}
