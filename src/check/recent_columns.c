#include "check/recent_columns.h"

#include <stdlib.h>

#include "check/shape_facts.h"
#include "format/strips.h"

/* A power of two, so that a mask finds a column's place. */
static uint64_t ring_length(const move_shapes *shapes)
{
    uint64_t columns = 1;
    while (columns <= farthest_look_back(shapes))
        columns *= 2;
    return columns;
}

uint64_t recent_columns_memory(const table_header *header)
{
    uint64_t columns = ring_length(&header->rules->shapes);
    uint64_t clusters = columns > 1 ? most_runs_in(header, columns) : 0;
    return buffer_memory(capped_mul(clusters, sizeof(pair_cluster)));
}

bool recent_columns_init(recent_columns *recent, const move_shapes *shapes)
{
    uint64_t columns = ring_length(shapes);
    *recent = (recent_columns){calloc(columns, sizeof *recent->ring), columns - 1};
    return recent->ring != nullptr;
}

bool recent_columns_add(recent_columns *recent, wythoff_position pair)
{
    recent_column *column = &recent->ring[pair.x & recent->mask];
    if (column->x != pair.x) /* it takes the place of a column that is out of reach */
        column->clusters.length = 0;
    column->x = pair.x;
    pair_cluster *clusters = column->clusters.data;
    size_t count = BUFFER_COUNT(&column->clusters, pair_cluster);
    if (count && pair.y - clusters[count - 1].y < 64) {
        clusters[count - 1].bits |= UINT64_C(1) << (pair.y - clusters[count - 1].y);
        return true;
    }
    pair_cluster *added = buffer_extend(&column->clusters, sizeof *added);
    if (added)
        *added = (pair_cluster){pair.y, 1};
    return added != nullptr;
}

void recent_columns_free(recent_columns *recent)
{
    for (uint64_t i = 0; recent->ring && i <= recent->mask; i++)
        buffer_free(&recent->ring[i].clusters);
    free(recent->ring);
}
