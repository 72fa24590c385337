#include "solve/sweep/recent.h"

#include <stdlib.h>

uint64_t recent_columns(uint64_t reach)
{
    uint64_t columns = 1;
    while (columns <= 2 * reach)
        columns *= 2;
    return columns;
}

bool recent_init(recent_pairs *recent, uint64_t reach)
{
    uint64_t columns = recent_columns(reach);
    *recent = (recent_pairs){calloc(columns, sizeof(buffer)), columns - 1, reach, false};
    return recent->columns != nullptr;
}

void recent_free(recent_pairs *recent)
{
    for (uint64_t i = 0; recent->columns && i <= recent->mask; i++)
        buffer_free(&recent->columns[i]);
    free(recent->columns);
}

void recent_put(recent_pairs *recent, uint64_t x, uint64_t y)
{
    buffer *column = &recent->columns[x & recent->mask];
    if (column->length && ((const pair_run *)column->data)->x != x)
        column->length = 0;
    runs_add(column, x, y);
    recent->failed |= column->failed;
}

uint64_t recent_word(const recent_pairs *recent, uint64_t x, int64_t y)
{
    const buffer *column = &recent->columns[x & recent->mask];
    const pair_run *runs = column->data;
    size_t low = 0, count = BUFFER_COUNT(column, pair_run);
    if (!count || runs->x != x)
        return 0;
    /* Find the first run that reaches y. The word can overlap only it and the next. */
    for (size_t high = count - 1; low < high;) {
        size_t middle = (low + high) / 2;
        if ((int64_t)runs[middle].y + 63 < y)
            low = middle + 1;
        else
            high = middle;
    }
    uint64_t word = 0;
    for (size_t i = low; i < MIN(count, low + 2); i++) {
        int64_t shift = (int64_t)runs[i].y - y;
        if (shift > -64 && shift < 64)
            word |= shift < 0 ? runs[i].bits >> -shift : runs[i].bits << shift;
    }
    return word;
}
