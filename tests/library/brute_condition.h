/* The brute force's own reader and evaluator of conditions. It shares nothing with the library. */
#ifndef TESTS_BRUTE_CONDITION_H
#define TESTS_BRUTE_CONDITION_H

typedef struct brute_formula brute_formula;

/* Reads "(COND)", in lower case and without spaces. A mistake fails the test. */
brute_formula *brute_formula_read(const char *text);
void brute_formula_free(brute_formula *formula);

/* Whether it holds as it stands, or with the heaps swapped. */
bool brute_formula_holds(const brute_formula *formula, int x, int y, int i, int j);

#endif
