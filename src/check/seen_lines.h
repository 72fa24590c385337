/* Finding which positions of a column must be P, given the pairs seen in the columns before it.
 *
 * Each pair is recorded, with its mirror image, on every line through it. Pairs come in order, and
 * questions are about later positions with x <= y, so all that a line holds lies behind the
 * position asked about: those are its options that are P.
 *
 * Take Maharaja Nim, the queen with a knight's leap, at column 1. So far there is only (0, 0):
 *
 *     y            1  2  3
 *     diagonal     x  .  .     (0, 0) has closed the line y - x = 0
 *     leap         .  x  .     (1, 2) leaps to (0, 0)
 *
 * The lines rule out 64 rows at a time, or a whole run at once. A row that they leave open is then
 * tried against the leaps. So (1, 3) must be P; it closes its column, and the search ends.
 *
 * Under block:K the lines hold counts, and a position is P if its lines and leaps find fewer than
 * K.
 */
#ifndef CHECK_SEEN_LINES_H
#define CHECK_SEEN_LINES_H

#include "base/parallel.h"
#include "format/records.h"

constexpr uint64_t NO_ROW = UINT64_MAX;

typedef struct seen_lines seen_lines;

uint64_t seen_lines_memory(const table_header *header);

/* nullptr if memory runs out. */
seen_lines *seen_lines_new(const table_header *header, meter *progress);

/* Frees it. Returns `status`, unless the answers that led to it couldn't be trusted, as none
 * can after a cancel. */
wythoff_status seen_lines_close(seen_lines *seen, wythoff_status status, wythoff_error *error);

void seen_lines_add(seen_lines *seen, wythoff_position pair);

/* The first row of column x, from y up, with too few pairs among its options to win; or NO_ROW. */
uint64_t seen_lines_next(seen_lines *seen, uint64_t x, uint64_t y);

#endif
