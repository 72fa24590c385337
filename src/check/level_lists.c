/* Both kinds of list are made by a counting sort: one pass counts, and a second places. */
#include "check/level_lists.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/pace.h"
#include "check/pair_reader.h"

size_t list_place(position_list list, wythoff_position at)
{
    size_t low = 0;
    for (size_t high = list.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (comes_before(list.at[middle], at))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void level_lists_free(level_lists *lists)
{
    free(lists->positions);
    free(lists->starts);
    free(lists->values);
}

/* Turns each count into the sum of `start` and the counts before it. Returns the whole sum. */
static size_t add_up(size_t *counts, size_t length, size_t start)
{
    for (size_t n = 0; n < length; n++) {
        size_t count = counts[n];
        counts[n] = start;
        start += count;
    }
    return start;
}

/* Moves *place on. Without `positions` it only counts. */
static void place_position(wythoff_position *positions, size_t *place, wythoff_position at)
{
    if (positions)
        positions[*place] = at;
    ++*place;
}

/* One pass over a level.  */
static wythoff_status place_pairs(const checking *job, pair_reader *pairs, size_t *places,
                                  wythoff_position *positions, wythoff_error *error)
{
    pace loop = pace_start(job->progress);
    while (pairs->pair.x != NO_PAIR && pace_step(&loop, 1)) {
        wythoff_position pair = pairs->pair;
        if (pair.y != pair.x && pair.y < job->table->info.rows)
            place_position(positions, &places[pair.y], mirrored(pair));
        place_position(positions, &places[pair.x], pair);
        TRY(pair_reader_next(pairs, error));
    }
    return pace_status(&loop, error);
}

static wythoff_status pass_over_level(const checking *job, unsigned level, size_t *places,
                                      wythoff_position *positions, wythoff_error *error)
{
    pair_reader pairs;
    wythoff_status status =
        pair_reader_open(&pairs, job->levels[level], 0, job->table->info.rows, error);
    if (!status)
        status = place_pairs(job, &pairs, places, positions, error);
    pair_reader_close(&pairs);
    return status;
}

static wythoff_status list_levels(const checking *job, level_lists *lists, size_t *places,
                                  wythoff_error *error)
{
    size_t columns = job->table->info.rows;
    for (unsigned level = 0; level < lists->count; level++) {
        memset(places, 0, columns * sizeof *places);
        TRY(pass_over_level(job, level, places, nullptr, error));
        lists->starts[level + 1] = add_up(places, columns, lists->starts[level]);
        TRY(pass_over_level(job, level, places, lists->positions, error));
    }
    return WYTHOFF_OK;
}

wythoff_status lists_from_levels(const checking *job, level_lists *lists, wythoff_error *error)
{
    const table_header *header = &job->table->file.header;
    uint64_t most = capped_mul(job->table->trailer.pairs, 2); /* check_file() has counted them */
    uint64_t bytes =
        capped_add(capped_mul(most, sizeof(wythoff_position)),
                   capped_add(header->rows * sizeof(size_t), pair_reader_memory_for(job->table)));
    TRY(memory_check("checking this table", bytes, job->threads, error));
    lists->count = stream_count(header);
    lists->starts = calloc(lists->count + 1, sizeof *lists->starts);
    lists->positions = calloc(MAX(most, 1), sizeof *lists->positions);
    size_t *places = calloc(header->rows, sizeof *places);
    wythoff_status status = lists->starts && lists->positions && places
                                ? list_levels(job, lists, places, error)
                                : FAIL_MEMORY(error);
    free(places);
    return status;
}

/* A window's rows are the board's columns, since the values are the same either way round. */
static wythoff_status read_all_values(const checking *job, wythoff_value kind, uint32_t *values,
                                      wythoff_error *error)
{
    const wythoff_info *info = &job->table->info;
    uint32_t tile[VALUE_TILE * VALUE_TILE];
    for (uint64_t x = 0; x < info->rows; x += VALUE_TILE)
        for (uint64_t y = 0; y < info->size; y += VALUE_TILE) {
            wythoff_window area = {y, x, MIN(VALUE_TILE, info->size - y),
                                   MIN(VALUE_TILE, info->rows - x)};
            TRY(wythoff_read_values(job->table, kind, area, tile, error));
            for (uint64_t n = 0; n < area.height; n++)
                memcpy(values + (x + n) * info->size + y, tile + n * area.width,
                       area.width * sizeof *tile);
            TRY(meter_add(job->progress, 0, error));
        }
    return WYTHOFF_OK;
}

/* One pass. The place for value v is starts[v + 1], which so ends up where list v + 1 begins. */
static wythoff_status place_values(const checking *job, const position_list *only,
                                   level_lists *lists, wythoff_position *positions,
                                   wythoff_error *error)
{
    uint64_t size = job->table->info.size;
    uint64_t count = only ? only->count : job->table->info.rows * size;
    pace loop = pace_start(job->progress);
    for (uint64_t n = 0; n < count && pace_step(&loop, 1); n++) {
        wythoff_position at = only ? only->at[n] : (wythoff_position){n / size, n % size};
        uint64_t value = MIN(lists->values[at.x * size + at.y], at.x + at.y + 2);
        place_position(positions, &lists->starts[value + 1], at);
    }
    return pace_status(&loop, error);
}

wythoff_status lists_from_values(const checking *job, wythoff_value kind, const position_list *only,
                                 level_lists *lists, wythoff_error *error)
{
    const wythoff_info *info = &job->table->info;
    uint64_t cells = capped_mul(info->rows, info->size), listed = only ? only->count : cells;
    lists->count = info->rows + info->size + 1;
    uint64_t bytes = capped_add(capped_mul(cells, sizeof(uint32_t)),
                                capped_mul(listed, sizeof(wythoff_position)));
    TRY(memory_check("checking this table", capped_add(bytes, lists->count * sizeof(size_t)),
                     job->threads, error));
    lists->values = calloc(cells, sizeof *lists->values);
    lists->starts = calloc(lists->count + 1, sizeof *lists->starts);
    lists->positions = calloc(MAX(listed, 1), sizeof *lists->positions);
    if (!lists->values || !lists->starts || !lists->positions)
        return FAIL_MEMORY(error);
    TRY(read_all_values(job, kind, lists->values, error));
    TRY(place_values(job, only, lists, nullptr, error));
    add_up(lists->starts + 1, lists->count, 0);
    return place_values(job, only, lists, lists->positions, error);
}
