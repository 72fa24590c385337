/* Clauses: a condition in the form that solvers can use.
 *
 * A condition holds where any of its clauses does, and a clause where all its constraints do. A
 * constraint keeps a sum of multiples of x, y, i and j within a range, or within a range of
 * remainders. "j=0 and x>=y or abs(i-j)<3 and i%2=0" becomes two clauses:
 *
 *     0 <= j <= 0    and    0 <= x - y
 *     -2 <= i - j <= 2    and    i is 0, modulo 2
 *
 * Along any straight line, the ranges of a clause hold on one stretch, which clause_stretch() finds
 * by a division for each. That is what makes clauses faster than asking about each position.
 */
#ifndef RULES_CLAUSES_H
#define RULES_CLAUSES_H

#include "rules/condition.h"

enum { MAX_CONSTRAINTS = 12, MAX_TERM_CLAUSES = 64 };

/* No multiple or modulus is larger, so sums over 64-bit heaps fit in 128 bits with room to spare.
 */
constexpr int64_t MAX_MULTIPLE = INT64_C(1) << 31;

/* An end of a range that isn't there. A real end is never as far from 0. */
constexpr int64_t NO_LOW = INT64_MIN;
constexpr int64_t NO_HIGH = INT64_MAX;

/* With no modulus: low <= sum <= high. The multiples have no common factor.
 * With one: the sum has the remainder of a number from low to high, and 0 <= low < modulus.
 * Either way, the first multiple that isn't 0 is positive. */
typedef struct {
    int64_t times[VARIABLES];
    int64_t modulus, low, high;
} constraint;

typedef struct {
    size_t count;
    constraint at[MAX_CONSTRAINTS]; /* no two ranges are of the same sum */
    /* A part of the condition wasn't linear, or had too many cases, and was left out. So the clause
     * may hold where the condition doesn't, and there the condition has the last word. */
    bool loose;
    size_t term; /* the number of the term that it comes from */
} clause;

/* Adds a constraint, in any form. Returns false if the clause then clearly never holds. */
bool clause_add(clause *to, constraint added);

/* Adds a clause to a buffer of them, joining it with any from place `from` on that it touches. */
void clauses_add(buffer *clauses, size_t from, const clause *added);

static inline int128 constraint_sum(const constraint *of, const int128 values[VARIABLES])
{
    int128 sum = 0;
    for (int v = 0; v < VARIABLES; v++)
        sum += of->times[v] * values[v];
    return sum;
}

/* Whether all its constraints hold. For a loose clause that isn't the whole answer. */
bool clause_holds(const clause *of, const int128 values[VARIABLES]);

/* Both ends are included. It is empty if first > last. */
typedef struct {
    int128 first, last;
} stretch;

/* The part of `within` where sum + t * slope is in the range. */
stretch range_stretch(const constraint *range, int128 sum, int128 slope, stretch within);

/* The part of `within` where the ranges hold at start + t * direction. Remainders are ignored. */
stretch clause_stretch(const clause *of, const int128 start[VARIABLES],
                       const int128 direction[VARIABLES], stretch within);

/* Narrows `within` to the values of variable `kept` for which some value of variable `other`, in
 * `others`, may meet the ranges. The remaining two variables are as in `values`. All must be
 * below 2^56. */
stretch clause_shadow(const clause *of, const int128 values[VARIABLES], int kept, stretch within,
                      int other, stretch others);

#endif
