/* The checker's set of lines: a bit for each, and shortcuts over long runs of members.
 *
 * Members are never removed, so whatever a search has found to be full stays full. Adding a line
 * only sets its bit; it is the searches that leave shortcuts behind. The words are taken in groups,
 * and shortcuts[g] says how many groups from g on are known to be full. Each search that passes
 * adds the next shortcut to the one it took. With five full groups:
 *
 *     at first           0 0 0 0 0 0
 *     after one search   1 1 1 1 1 0
 *     after two          2 2 2 2 1 0
 *     after three        4 2 3 2 1 0
 *
 * That is the path splitting of a union-find structure, and takes logarithmic time on average.
 */
#ifndef CHECK_LINE_SET_H
#define CHECK_LINE_SET_H

#include <stdint.h>

typedef struct {
    uint64_t *words; /* line n is bit n % 64 of word n / 64; the last group stays empty */
    uint32_t *shortcuts;
    uint64_t full_from, full_to; /* the words that the last search crossed, without full_to */
} line_set;

uint64_t line_set_memory(uint64_t lines);

/* Returns false if memory runs out. A zeroed set may be freed too. */
bool line_set_init(line_set *set, uint64_t lines);
void line_set_free(line_set *set);

static inline void line_set_add(line_set *set, uint64_t line)
{
    set->words[line >> 6] |= UINT64_C(1) << (line & 63);
}

/* Adds the lines from `first` to end - 1. */
void line_set_add_range(line_set *set, uint64_t first, uint64_t end);

static inline bool line_set_has(const line_set *set, uint64_t line)
{
    return set->words[line >> 6] >> (line & 63) & 1;
}

/* Bit n says whether line `first + n` is a member. */
static inline uint64_t line_set_window(const line_set *set, uint64_t first)
{
    const uint64_t *word = set->words + (first >> 6);
    unsigned shift = first & 63;
    return shift ? word[0] >> shift | word[1] << (64 - shift) : word[0];
}

/* The first line from `line` on that is no member. */
uint64_t line_set_next_absent(line_set *set, uint64_t line);

#endif
