/* Reading a SPEC. A name is read as the terms that it stands for, and each term is put in its
 * canonical form and place, so "ROOK+gdwn:2,1" becomes rook, bishop, slide:1,2. */
#include "rules/terms.h"

#include <stdio.h>

#include "base/error.h"
#include "base/suggest.h"
#include "rules/caret.h"
#include "rules/notation.h"
#include "rules/words.h"

#define SPACE " \t"

/* The term being read, as it was typed. Messages quote it, even from inside a name. */
typedef struct {
    const char *spec, *text;
    size_t length, number;
} typed_term;

static wythoff_status refuse(const typed_term *typed, const char *why, wythoff_error *error)
{
    return FAIL(error, WYTHOFF_INVALID, "rules '%.200s', term %zu ('%.*s'): %s", typed->spec,
                typed->number, (int)MIN(typed->length, 60), typed->text, why);
}

static bool spells(const char *text, size_t length, const spec_word *known)
{
    size_t i = 0;
    while (i < length && i < word_length(known) && (text[i] | 0x20) == known->shown.usage[i])
        i++;
    return i == length && i == word_length(known);
}

static wythoff_status refuse_word(const typed_term *typed, size_t letters, wythoff_error *error)
{
    suggestion nearest = {.typed = typed->text, .length = letters};
    char allowed[512] = "", why[640];
    const spec_word *known;
    for (size_t index = 0; (known = word_at(index)); index++) {
        suggestion_offer(&nearest, known->shown.usage, word_length(known));
        const char *joint = index == TERM_KINDS ? "; the names are " : index ? ", " : "";
        size_t used = strlen(allowed);
        snprintf(allowed + used, sizeof allowed - used, "%s%s", joint, known->shown.usage);
    }
    if (typed->text[strcspn(typed->text, "=<>")] && !strchr(typed->spec, '('))
        snprintf(why, sizeof why, "a condition goes inside move(...), loss(...) or win(...)");
    else if (nearest.best)
        snprintf(why, sizeof why, "unknown; did you mean %s? The terms are %s", nearest.best,
                 allowed);
    else
        snprintf(why, sizeof why, "%s. The terms are %s", typed->length ? "unknown" : "empty",
                 allowed);
    return refuse(typed, why, error);
}

static wythoff_status read_word(const typed_term *typed, const char **at, size_t *index,
                                wythoff_error *error)
{
    size_t letters = strcspn(*at, ":+(" SPACE);
    for (*index = 0; word_at(*index); ++*index)
        if (spells(*at, letters, word_at(*index))) {
            *at += letters + strspn(*at + letters, SPACE);
            return WYTHOFF_OK;
        }
    return refuse_word(typed, letters, error);
}

/* Reads `before` and a number. Any number past every limit comes out as MAX_BLOCKING + 1. */
static bool read_number(const char **at, char before, unsigned *number)
{
    if (**at != before)
        return false;
    const char *digits = *at + 1 + strspn(*at + 1, SPACE), *end = digits;
    for (*number = 0; *end >= '0' && *end <= '9'; end++)
        *number = MIN(*number * 10 + (unsigned)(*end - '0'), MAX_BLOCKING + 1);
    *at = end + strspn(end, SPACE);
    return end > digits;
}

static wythoff_status read_numbers(const typed_term *typed, const spec_word *known, const char **at,
                                   unsigned numbers[2], wythoff_error *error)
{
    size_t count = word_number_count(known);
    unsigned limit = word_number_limit(known);
    char why[128];
    if ((count > 0 && !read_number(at, ':', &numbers[0])) ||
        (count > 1 && !read_number(at, ',', &numbers[1])) || (**at && **at != '+')) {
        snprintf(why, sizeof why, "write it as %s, with %s%s, and join terms with +",
                 known->shown.usage, count ? "whole numbers up to " : "no numbers",
                 count ? grouped(limit).text : "");
        return refuse(typed, why, error);
    }
    if (MAX(numbers[0], numbers[1]) > limit) {
        snprintf(why, sizeof why, "a number is past the limit of %s", grouped(limit).text);
        return refuse(typed, why, error);
    }
    if (word_refuses_zeros(known) && !numbers[0] && !numbers[1]) {
        const char *letters = known->shown.usage + word_length(known) + strlen(":");
        if (count == 2)
            snprintf(why, sizeof why, "%c and %c are both 0", letters[0], letters[2]);
        return refuse(typed, count == 1 ? "the number must be at least 1" : why, error);
    }
    return WYTHOFF_OK;
}

static term canonical(term_kind kind, unsigned p, unsigned q)
{
    if (kind == TERM_SLIDE && MAX(p, q) == 1)
        return (term){.kind = MIN(p, q) ? TERM_BISHOP : TERM_ROOK};
    if (kind == TERM_BAND && p == 1)
        return (term){.kind = TERM_BISHOP};
    if (kind == TERM_SLIDE || kind == TERM_LEAP)
        return (term){.kind = kind, .numbers = {MIN(p, q), MAX(p, q)}};
    return (term){.kind = kind, .numbers = {p, q}};
}

static int compare_terms(const term *a, const term *b)
{
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    for (int i = 0; i < 2; i++)
        if (a->numbers[i] != b->numbers[i])
            return (int)a->numbers[i] - (int)b->numbers[i];
    return strcmp(a->text, b->text);
}

static wythoff_status refuse_count(const typed_term *typed, wythoff_error *error)
{
    return refuse(typed, "past the limit of 16 terms, counting those that a name stands for",
                  error);
}

/* Puts the term in its place, with a copy of its text, unless it is there already. */
static wythoff_status insert(const typed_term *typed, term added, term_list *terms,
                             wythoff_error *error)
{
    size_t place = 0, bytes = strlen(added.text) + 1;
    while (place < terms->count && compare_terms(&terms->at[place], &added) < 0)
        place++;
    if (place < terms->count && compare_terms(&terms->at[place], &added) == 0)
        return WYTHOFF_OK;
    if (terms->count == MAX_TERMS)
        return refuse_count(typed, error);
    if (bytes > sizeof terms->texts - terms->text_bytes)
        return refuse(typed, "the rules are past the limit of 4,000 characters", error);
    added.text = memcpy(terms->texts + terms->text_bytes, added.text, bytes);
    terms->text_bytes += bytes;
    memmove(&terms->at[place + 1], &terms->at[place], (terms->count++ - place) * sizeof added);
    terms->at[place] = added;
    return WYTHOFF_OK;
}

static wythoff_status point_at(const typed_term *typed, const char *place, const char *why,
                               wythoff_error *error)
{
    return FAIL(error, WYTHOFF_INVALID, "rules, term %zu: %s%s", typed->number, why,
                caret_under(typed->spec, place).text);
}

static size_t bracket_depth(const char *text)
{
    size_t deepest = 0;
    for (size_t depth = 0; *text; text++) {
        depth += (*text == '(') - (*text == ')');
        deepest = MAX(deepest, depth);
    }
    return deepest;
}

/* Reads "(COND)" at *at, and writes the term's canonical text. */
static wythoff_status read_condition(const typed_term *typed, term_kind kind, const char **at,
                                     buffer *text, term_list *terms, wythoff_error *error)
{
    condition tree = {};
    text_mistake mistake;
    bool read = condition_read(at, kind == TERM_MOVE, &tree, &mistake);
    if (read) {
        buffer_append(text, word_at(kind)->shown.usage, word_length(word_at(kind)) + strlen("("));
        condition_write(&tree, text);
        buffer_append(text, ")", sizeof ")");
    }
    text->failed |= tree.nodes.failed;
    terms->like_congruence |= tree.like_congruence;
    buffer_free(&tree.nodes);
    if (text->failed)
        return FAIL_MEMORY(error);
    if (!read)
        return point_at(typed, mistake.at, mistake.why, error);
    /* Writing x/2i as x/(2*i) may have added a level. */
    if (bracket_depth(text->data) > 1 + MAX_BRACKET_DEPTH)
        return refuse(typed, "brackets are past the limit of 32 deep", error);
    *at += strspn(*at, SPACE);
    if (**at && **at != '+')
        return point_at(typed, *at, "the term ended at the last ); expected + and another term",
                        error);
    return WYTHOFF_OK;
}

static wythoff_status read_typed_term(const typed_term *typed, term_kind kind, const char **at,
                                      term_list *terms, wythoff_error *error)
{
    buffer text = {};
    wythoff_status status = read_condition(typed, kind, at, &text, terms, error);
    if (!status)
        status = insert(typed, (term){.kind = kind, .text = text.data}, terms, error);
    buffer_free(&text);
    return status;
}

/* Reads the term or name at *at, and leaves *at on the + or the end that follows. */
static wythoff_status read_term(const typed_term *typed, const char **at, term_list *terms,
                                wythoff_error *error)
{
    size_t index;
    unsigned numbers[2] = {0, 0};
    TRY(read_word(typed, at, &index, error));
    if (index < TERM_KINDS && has_typed_condition((term_kind)index))
        return read_typed_term(typed, (term_kind)index, at, terms, error);
    const spec_word *known = word_at(index);
    TRY(read_numbers(typed, known, at, numbers, error));
    if (known->shown.expansion) {
        word_text expansion = word_fill(known, known->shown.expansion, numbers);
        const char *inner = expansion.text;
        do
            TRY(read_term(typed, &inner, terms, error));
        while (*inner++);
        return WYTHOFF_OK;
    }
    term added = canonical((term_kind)index, numbers[0], numbers[1]);
    known = word_at(added.kind);
    word_text text = word_fill(known, known->shown.usage, added.numbers);
    added.text = text.text;
    return insert(typed, added, terms, error);
}

/* A SPEC has at most one `block`, and block:1 is the same as none. */
static wythoff_status settle_blocking(const char *spec, term_list *terms, wythoff_error *error)
{
    size_t kept = 0, found = 0;
    for (size_t i = 0; i < terms->count; i++) {
        term each = terms->at[i];
        found += each.kind == TERM_BLOCKING;
        if (each.kind != TERM_BLOCKING || each.numbers[0] > 1)
            terms->at[kept++] = each;
    }
    terms->count = kept;
    if (found > 1)
        return FAIL(error, WYTHOFF_INVALID, "rules '%.300s': at most one block is allowed", spec);
    return WYTHOFF_OK;
}

size_t term_length(const char *text)
{
    size_t length = 0;
    for (long depth = 0; text[length] && (text[length] != '+' || depth > 0); length++)
        depth += (text[length] == '(') - (text[length] == ')');
    return length;
}

wythoff_status terms_read(const char *spec, term_list *terms, wythoff_error *error)
{
    typed_term typed = {.spec = spec};
    const char *at = spec;
    do {
        typed.text = at += strspn(at, SPACE);
        typed.length = term_length(at);
        typed.number++;
        TRY(read_term(&typed, &at, terms, error));
        if (typed.number > MAX_TERMS)
            return refuse_count(&typed, error);
    } while (*at++);
    return settle_blocking(spec, terms, error);
}
