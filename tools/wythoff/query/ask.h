/* Puts positions to a table, a proof or the formula, and prints the answers. */
#ifndef QUERY_ASK_H
#define QUERY_ASK_H

#include "query/answer.h"

/* `heaps` is X and Y as they were typed, or starts with nullptr for the positions on standard
 * input.
 */
wythoff_status ask_table(const char *path, const char *const *heaps, answer_format format,
                         wythoff_error *error);
wythoff_status ask_proof(const char *path, const char *const *heaps, answer_format format,
                         wythoff_error *error);
wythoff_status ask_formula(const char *const *heaps, answer_format format, wythoff_error *error);

#endif
