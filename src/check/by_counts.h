/* The fast path of the check by rules under block:K, for the queen's moves with any leaps. Like
 * by_spans.h it can only pass columns: by_rules.c, its plain twin, takes over at the first span
 * that it doubts, and names what is wrong there. */
#ifndef CHECK_BY_COUNTS_H
#define CHECK_BY_COUNTS_H

#include "check/checking.h"

bool suits_counted_spans(const table_header *header);

/* What it needs on one thread; 0 if it doesn't suit the table. */
uint64_t by_counts_memory(const table_header *header);

/* Starts from column 0. Gives the first span in doubt, from *x to *end - 1; both are the number of
 * rows if there is none. Every rank must call it, and all get the same result. */
wythoff_status pass_counted_spans(const checking *job, uint64_t *x, uint64_t *end,
                                  wythoff_error *error);

#endif
