/* The pairs of one level, one at a time, in order of x and then y. */
#ifndef CHECK_PAIR_READER_H
#define CHECK_PAIR_READER_H

#include "store/table.h"

constexpr uint64_t NO_PAIR = UINT64_MAX;

typedef struct {
    wythoff_position pair; /* the current one. After the last, its x is NO_PAIR */
    wythoff_cursor *cursor;
    size_t next, count;
    wythoff_position batch[1024];
} pair_reader;

/* For any table with this header; and for one whose pairs and blocks check_file() has counted. */
uint64_t pair_reader_memory(const table_header *header);
uint64_t pair_reader_memory_for(const wythoff_table *table);

/* Stands on the first pair in the columns from x to end - 1. Close it after a failure too. */
wythoff_status pair_reader_open(pair_reader *pairs, const wythoff_table *level, uint64_t x,
                                uint64_t end, wythoff_error *error);
void pair_reader_close(pair_reader *pairs);

/* The slow part of pair_reader_next(). */
wythoff_status pair_reader_refill(pair_reader *pairs, wythoff_error *error);

static inline wythoff_status pair_reader_next(pair_reader *pairs, wythoff_error *error)
{
    if (pairs->next == pairs->count)
        return pair_reader_refill(pairs, error);
    pairs->pair = pairs->batch[pairs->next++];
    return WYTHOFF_OK;
}

#endif
