#include "check/open_rows.h"

#include <stdlib.h>
#include <string.h>

#include "base/arith.h"

uint64_t open_rows_memory(uint64_t size)
{
    return (size / 64 + 1) * sizeof(uint64_t);
}

bool open_rows_init(open_rows *rows, uint64_t size)
{
    *rows = (open_rows){.closed = calloc(open_rows_memory(size), 1)};
    return rows->closed != nullptr;
}

void open_rows_free(open_rows *rows)
{
    free(rows->closed);
}

static size_t used_bytes(const open_rows *rows)
{
    return (size_t)(rows->used_to - rows->used_from) * sizeof *rows->closed;
}

void open_rows_reset(open_rows *rows, int64_t low, int64_t end)
{
    memset(rows->closed + rows->used_from, 0, used_bytes(rows));
    *rows = (open_rows){rows->closed, low, end, low >> 6, low >> 6};
}

void open_rows_copy(open_rows *to, const open_rows *from)
{
    open_rows_reset(to, 0, 0);
    memcpy(to->closed + from->used_from, from->closed + from->used_from, used_bytes(from));
    *to = (open_rows){to->closed, from->low, from->end, from->used_from, from->used_to};
}

int64_t open_rows_next(const open_rows *rows, int64_t y, int64_t last)
{
    last = MIN(last, rows->end - 1);
    for (y = MAX(y, rows->low); y <= last; y = (y | 63) + 1) {
        uint64_t open = ~rows->closed[y >> 6] >> (y & 63);
        if (open)
            return y + __builtin_ctzll(open) <= last ? y + __builtin_ctzll(open) : INT64_MAX;
    }
    return INT64_MAX;
}

int64_t open_rows_next_closed(const open_rows *rows, int64_t y)
{
    if (y < rows->low || y >= rows->end)
        return y;
    for (; y >> 6 < rows->used_to; y = (y | 63) + 1) {
        uint64_t closed = rows->closed[y >> 6] >> (y & 63);
        if (closed)
            return MIN(y + __builtin_ctzll(closed), rows->end);
    }
    return rows->end;
}

/* Bits 0, step, 2 step, and so on. */
static uint64_t comb(int64_t step)
{
    uint64_t teeth = 1;
    for (int64_t shift = step; shift < 64; shift *= 2)
        teeth |= teeth << shift;
    return teeth;
}

static void set_bits(open_rows *rows, int64_t first, int64_t last, int64_t step)
{
    uint64_t teeth = first == last ? 1 : step == 1 ? UINT64_MAX : comb(step);
    for (int64_t y = first; y <= last;) {
        uint64_t bits = teeth << (y & 63);
        if (y >> 6 == last >> 6)
            bits &= UINT64_MAX >> (63 - (last & 63));
        rows->closed[y >> 6] |= bits;
        y = (y | 63) - __builtin_clzll(bits) + step;
    }
    rows->used_to = MAX(rows->used_to, (last >> 6) + 1);
}

void open_rows_close(open_rows *rows, int64_t first, int64_t last, int64_t step)
{
    if (first < rows->low)
        first = step == 1 ? rows->low : first + (rows->low - first + step - 1) / step * step;
    last = MIN(last, rows->end - 1);
    if (first > last)
        return;
    if (step == 1 && last == rows->end - 1) {
        rows->end = first;
        return;
    }
    if (step == 1 && first == rows->low)
        rows->low = last + 1;
    else
        set_bits(rows, first, last, step);
    if (!open_rows_has(rows, rows->low))
        rows->low = MIN(open_rows_next(rows, rows->low, rows->end), rows->end);
}
