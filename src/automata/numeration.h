/* Numerations: ways of writing a number as digits.
 *
 * Coefficients t1 >= t2 >= ... >= td >= 1 give the place values
 *
 *     U[n] = t1 U[n-1] + t2 U[n-2] + ... + td U[n-d],    plus 1 while n < d.
 *
 * With 1, 1 those are 1, 2, 3, 5, 8, ..., and with the one coefficient 10 they are 1, 10, 100, ....
 * A number is written greedily, largest place first: 12 = 8 + 3 + 1 is 10101. A word of digits is
 * *valid* if it is written so, with or without leading zeros. That is the case when no stretch of
 * it spells out t1 ... td, or spells a beginning of that and then goes above it. So validity needs
 * only to remember how many coefficients the last digits have `matched`.
 *
 * The valid words of m digits are the numbers from 0 to U[m] - 1, and in the same order.
 */
#ifndef AUTOMATA_NUMERATION_H
#define AUTOMATA_NUMERATION_H

#include "base/arith.h"
#include "wythoff.h"

enum {
    MAX_ORDER = 8,
    MAX_DIGITS = 16, /* a move reads four digits at once, so its alphabet has 16^4 letters */
    MAX_PLACES = 90  /* Fibonacci's places pass 2^62 here, and all others sooner */
};

constexpr uint32_t INVALID_WORD = UINT32_MAX;

typedef struct {
    char name[48];
    unsigned order;            /* d */
    unsigned times[MAX_ORDER]; /* t1 to td */
    unsigned digits;           /* each is below this */
    bool ends_unmatched;       /* Pell's U[1] lacks the "plus 1", so its words never end in 2 */
    unsigned place_count;      /* those below 2^62; always more than `order` */
    /* suffixes[m][matched]: how many words of m digits may follow. U[m] is suffixes[m][0]. */
    uint64_t suffixes[MAX_PLACES][MAX_ORDER];
} numeration;

/* Reads "fibonacci", "pell", "tribonacci", "base:K" or "recurrence:T1,T2,...". Each numeration has
 * one name: "recurrence:1,1" becomes "fibonacci". */
wythoff_status numeration_parse(const char *name, numeration *numbers, wythoff_error *error);

static inline uint64_t place_value(const numeration *numbers, unsigned m)
{
    return numbers->suffixes[m][0];
}

/* The most digits whose words all have values below `size`. */
unsigned digits_within(const numeration *numbers, uint64_t size);

/* What is matched after one more digit; or INVALID_WORD. */
static inline uint32_t matched_after(const numeration *numbers, uint32_t matched, unsigned digit)
{
    if (digit < numbers->times[matched])
        return 0;
    return digit == numbers->times[matched] && matched + 1 < numbers->order ? matched + 1
                                                                            : INVALID_WORD;
}

/* What the digits so far would be worth if m more followed, for each m below d. For 101 in
 * Fibonacci's numeration that is 3 + 1 = 4, and 5 + 2 = 7. Those d numbers are all that needs to be
 * kept, since the worths obey the recurrence, as the place values do. */
typedef struct {
    int64_t with[MAX_ORDER];
} worth;

/* After one more digit. That may also be a sum of multiples of digits, and so below 0. The caller
 * sees that the result fits. */
static inline worth worth_after(const numeration *numbers, const worth *before, int64_t digit)
{
    worth after = {{0}};
    unsigned last = numbers->order - 1;
    for (unsigned j = 0; j <= last; j++)
        after.with[last] += numbers->times[j] * before->with[last - j];
    for (unsigned m = 0; m < last; m++)
        after.with[m] = before->with[m + 1];
    for (unsigned m = 0; m <= last; m++)
        after.with[m] += digit * (int64_t)place_value(numbers, m);
    return after;
}

#endif
