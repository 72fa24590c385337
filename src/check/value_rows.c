#include "check/value_rows.h"

#include <stdlib.h>

#include "base/error.h"
#include "check/shape_facts.h"

uint64_t value_rows_memory(const table_header *header, uint64_t height)
{
    uint64_t cells = capped_mul(height + farthest_look_back(&header->rules->shapes), header->rows);
    return capped_mul(cells, sizeof(uint32_t) + sizeof(uint8_t));
}

bool value_rows_init(value_rows *rows, const checking *job, wythoff_value kind, uint64_t height)
{
    const wythoff_info *info = &job->table->info;
    *rows = (value_rows){.job = job,
                         .kind = kind,
                         .width = info->rows,
                         .look_back = farthest_look_back(&info->rules->shapes),
                         .height = height};
    rows->values = calloc((height + rows->look_back) * rows->width, sizeof *rows->values);
    rows->outcomes = calloc((height + rows->look_back) * rows->width, sizeof *rows->outcomes);
    return rows->values && rows->outcomes;
}

void value_rows_free(value_rows *rows)
{
    free(rows->values);
    free(rows->outcomes);
}

static wythoff_status read_tile(void *context, uint64_t item, unsigned, wythoff_error *error)
{
    const value_rows *rows = context;
    const wythoff_table *table = rows->job->table;
    uint64_t strips = divide_up(rows->top - rows->bottom, VALUE_TILE);
    uint64_t x = item / strips * VALUE_TILE, y = rows->bottom + item % strips * VALUE_TILE;
    if (x > y)
        return WYTHOFF_OK;
    wythoff_window tile = {x, y, MIN(VALUE_TILE, rows->width - x), MIN(VALUE_TILE, rows->top - y)};
    size_t place = value_rows_place(rows, x, y);
    TRY(wythoff_read_outcomes(table, tile, rows->outcomes + place, error));
    TRY(wythoff_read_values(table, rows->kind, tile, rows->values + place, error));
    return meter_add(rows->job->progress, 0, error);
}

static void keep_last_rows(const value_rows *rows, uint64_t x)
{
    size_t to = value_rows_place(rows, x, rows->bottom - rows->look_back);
    size_t from = value_rows_place(rows, x, rows->top - rows->look_back);
    size_t count = value_rows_place(rows, x, rows->top) - from;
    memmove(rows->values + to, rows->values + from, count * sizeof *rows->values);
    memmove(rows->outcomes + to, rows->outcomes + from, count * sizeof *rows->outcomes);
}

wythoff_status value_rows_rise(value_rows *rows, wythoff_error *error)
{
    for (uint64_t x = 0; x < MIN(rows->top, rows->width); x += VALUE_TILE)
        keep_last_rows(rows, x);
    rows->bottom = rows->top;
    rows->top = MIN(rows->bottom + rows->height, rows->job->table->info.size);
    uint64_t tiles = divide_up(rows->top - rows->bottom, VALUE_TILE) *
                     divide_up(MIN(rows->top, rows->width), VALUE_TILE);
    return parallel_for(tiles, rows->job->threads, read_tile, rows, error);
}
