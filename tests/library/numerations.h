/* The numerations that the tests of automata use, with place values from their definitions. */
#ifndef TESTS_NUMERATIONS_H
#define TESTS_NUMERATIONS_H

#include "automata/automaton.h"
#include "support.h"

enum { LONGEST = 90 };

/* A numeration as its definition has it. Only Pell's second place is an exception. */
typedef struct {
    const char *name;
    int times[MAX_ORDER + 1]; /* up to a 0 */
    int64_t second_place;
} definition;

extern const definition definitions[14];

/* The first so many have few digits and a short recurrence, which keeps their automata small. */
enum { QUICK_NUMERATIONS = 8 };

/* Of the one that is open. */
extern numeration numbers;
extern workshop work;
extern int64_t places[LONGEST];
extern size_t place_count; /* those below 2^50 */

void open_numeration(const definition *of);
void close_numeration(void);

/* digits[m] is the digit of place m. */
void write_greedily(int64_t number, uint8_t *digits, size_t length);

/* From -size to size. */
int64_t random_within(int64_t size);

#endif
