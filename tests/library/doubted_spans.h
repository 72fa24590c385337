/* Running a fast path of the check by rules on its own, to see which span it doubts. */
#ifndef TESTS_DOUBTED_SPANS_H
#define TESTS_DOUBTED_SPANS_H

#include "check/checking.h"
#include "forge.h"

/* pass_spans() or pass_counted_spans(). */
typedef wythoff_status fast_path(const checking *job, uint64_t *x, uint64_t *end,
                                 wythoff_error *error);

/* The columns from x to end - 1. Both are the number of rows if no span is in doubt. */
typedef struct {
    uint64_t x, end;
} doubt;

doubt first_doubt(fast_path *pass, const wythoff_table *table, unsigned threads);

/* The fast path doubts the span that has `wrong`, and the whole check names that position. Returns
 * the span. */
doubt assert_doubted_and_named(fast_path *pass, const wythoff_table *table, wythoff_position wrong);

#endif
