/* The rows of one column that nothing has ruled out yet.
 *
 * A row is closed if it lies outside low to end - 1, or if its bit is set. Closing a run at either
 * edge only moves that edge. So a move that takes any number from y closes a column at no cost,
 * however tall it is, and later runs are cut down to the part that is still in doubt:
 *
 *     rows 3 to 9 are open     3 4 5 6 7 8 9
 *     close 8 and up           3 4 5 6 7         end is 8
 *     close 5                  3 4 . 6 7         one bit is set
 *     close 0 to 4                   6 7         low is 6
 */
#ifndef CHECK_OPEN_ROWS_H
#define CHECK_OPEN_ROWS_H

#include <stdint.h>

typedef struct {
    uint64_t *closed;           /* row y is bit y % 64 of word y / 64 */
    int64_t low, end;           /* row `low` is open, unless low >= end */
    int64_t used_from, used_to; /* every word outside these is 0; without used_to */
} open_rows;

uint64_t open_rows_memory(uint64_t size);

/* Returns false if memory runs out. A zeroed set may be freed too. */
bool open_rows_init(open_rows *rows, uint64_t size);
void open_rows_free(open_rows *rows);

/* Opens the rows from `low` to end - 1, and no others. */
void open_rows_reset(open_rows *rows, int64_t low, int64_t end);
void open_rows_copy(open_rows *to, const open_rows *from);

/* Closes first, first + step, and so on, as far as `last`. */
void open_rows_close(open_rows *rows, int64_t first, int64_t last, int64_t step);

static inline bool open_rows_has(const open_rows *rows, int64_t y)
{
    return y >= rows->low && y < rows->end && !(rows->closed[y >> 6] >> (y & 63) & 1);
}

/* The first open row from y to `last`, or INT64_MAX. */
int64_t open_rows_next(const open_rows *rows, int64_t y, int64_t last);

/* The first closed row from y up. Rows past the board count as closed. */
int64_t open_rows_next_closed(const open_rows *rows, int64_t y);

#endif
