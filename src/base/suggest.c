#include "base/suggest.h"

#include "base/arith.h"

enum { LONGEST = 32 }; /* a longer word is never near another */

/* In ASCII, the two cases of a letter differ only in this bit. */
static bool same_letter(char a, char b)
{
    return (a | 0x20) == (b | 0x20);
}

/* Counts insertions, deletions, replacements and swaps of neighbours. cost[i][j] is the fewest that
 * turn the first i letters of `a` into the first j of `b`: from "bishpo" to "bishop" is 1. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i && j) {
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = MIN(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[a_length][b_length];
}

void suggestion_offer(suggestion *nearest, const char *word, size_t length)
{
    size_t typed = nearest->length;
    if (typed > LONGEST || length > LONGEST)
        return;
    size_t distance = edit_distance(nearest->typed, typed, word, length);
    if (typed >= 3 && typed < length && distance == length - typed)
        distance = MIN(distance, 2);                     /* an abbreviation */
    bool near_enough = distance <= divide_up(length, 3); /* one slip in three letters */
    if (near_enough && (!nearest->best || distance < nearest->distance)) {
        nearest->best = word;
        nearest->distance = distance;
    }
}
