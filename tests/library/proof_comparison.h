/* Making a proof, asking it, and holding it against a table. */
#ifndef TESTS_PROOF_COMPARISON_H
#define TESTS_PROOF_COMPARISON_H

#include "prove/proof.h"
#include "support.h"

/* The caller owns what these two return. */
wythoff_proof *proved(const char *spec, uint32_t level);
wythoff_answer *answer_for(const wythoff_proof *proof, const char *x, const char *y,
                           size_t most_moves);

/* Every position of every level, and the whole answer for some. */
void compare_with_table(const wythoff_proof *proof, uint64_t size);

#endif
