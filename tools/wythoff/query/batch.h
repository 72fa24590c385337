/* Positions that wait to be looked up in a table together, on all threads, and printed in order. */
#ifndef QUERY_BATCH_H
#define QUERY_BATCH_H

#include "query/answer.h"

typedef struct batch batch;

/* `path` is what a message calls the table. Answers are printed through `result`. Gives nullptr if
 * memory has run out. Flush the batch, then release it with free(). */
batch *batch_new(const wythoff_table *table, const char *path, answer *result);

/* Refuses a position off the board. Flushes if the batch is then full. */
wythoff_status batch_add(batch *waiting, const mpz_t x, const mpz_t y, wythoff_error *error);

/* Prints the answers, up to the first that fails, and empties the batch. */
wythoff_status batch_flush(batch *waiting, wythoff_error *error);

#endif
