/* The sequences of heaps: lower, upper and partner.
 *
 * A board cuts off the pairs above it, and a missing pair shifts the number of every later one.
 * Wythoff's game on a board of size 10 shows these P-positions:
 *
 *     column    0  1  2  3  4  5  6  7  8  9
 *     y         0  2  1  5  7  3  .  4  .  .
 *
 * The rook allows one in each column. A column that shows its limit is full: nothing above the
 * board can belong to it. Column 6 is the first short one, and indeed (6, 10) is a pair. So the
 * pairs up to there are settled, (0, 0), (1, 2), (3, 5) and (4, 7), and so are six partners.
 *
 * No column is over its limit, so a range of columns is full exactly when it shows the limit times
 * its width. Counting therefore finds the first short column by halving, without walking up to it.
 *
 * Under conditions, counting is only a short cut. `loss` can put a column over the limit, a short
 * column may hide nothing, and some rules set no limit. Those columns are tested one at a time, by
 * closed_columns.c.
 */
#include <stdlib.h>

#include "base/error.h"
#include "base/meter.h"
#include "probe/closed_columns.h"
#include "probe/pair_counts.h"
#include "probe/sequences.h"

enum { COLUMNS_AT_ONCE = 1 << 18 }; /* 2 MiB of partners */

constexpr uint64_t NO_PARTNER = UINT64_MAX;

/* Where the pairs lie whose mirror images are in the columns from `first` to end - 1. */
static wythoff_window mirrored_columns(uint64_t first, uint64_t end)
{
    return (wythoff_window){0, first, end, end - first};
}

static wythoff_status columns_are_full(const wythoff_table *table, uint64_t first, uint64_t end,
                                       bool *full, wythoff_error *error)
{
    uint64_t pairs, images;
    TRY(pairs_count(table, whole_columns(table, first, end), WITH_DIAGONAL, &pairs, error));
    TRY(pairs_count(table, mirrored_columns(first, end), WITHOUT_DIAGONAL, &images, error));
    *full = pairs + images == rules_whole_column_limit(table->info.rules) * (end - first);
    return WYTHOFF_OK;
}

/* Moves *column on, as far as `end`, past those that counting shows to be full. */
static wythoff_status pass_full_columns(const wythoff_table *table, uint64_t *column, uint64_t end,
                                        wythoff_error *error)
{
    const wythoff_rules *rules = table->info.rules;
    if (*column < rules->ending_bound || rules_whole_column_limit(rules) == UINT64_MAX)
        return WYTHOFF_OK;
    bool full;
    TRY(columns_are_full(table, *column, end, &full, error));
    uint64_t first = full ? end : *column; /* every column before this one is full */
    while (end - first > 1) {
        uint64_t middle = first + (end - first) / 2;
        TRY(columns_are_full(table, first, middle, &full, error));
        if (full)
            first = middle;
        else
            end = middle;
    }
    *column = first;
    return WYTHOFF_OK;
}

/* ---- lower and upper ------------------------------------------------------------------------ */

/* The first column that may hide a pair above the board, or `end` if none before it does. */
static wythoff_status first_open_column(const wythoff_sequence *sequence, uint64_t end,
                                        uint64_t *column, wythoff_error *error)
{
    const wythoff_table *table = sequence->table;
    const wythoff_rules *rules = table->info.rules;
    *column = 0;
    if (!rules->has_conditions)
        return pass_full_columns(table, column, end, error);

    meter progress = {.callback = sequence->spec.progress, .context = sequence->spec.context};
    meter_start(&progress, "settling", 0, end);
    TRY(pass_closed_columns(table, column, MIN(end, rules->ending_bound), &progress, error));
    TRY(pass_full_columns(table, column, end, error));
    meter_start(&progress, "settling", *column, end);
    return pass_closed_columns(table, column, end, &progress, error);
}

/* The first open column's pairs on the board still count: what it hides lies above them. */
static wythoff_status count_settled_pairs(const wythoff_sequence *sequence, uint64_t *length,
                                          wythoff_error *error)
{
    const wythoff_table *table = sequence->table;
    uint64_t wanted = MIN(sequence->spec.most_terms, table->info.pairs), last_column, open_column;
    *length = 0;
    if (wanted == 0)
        return WYTHOFF_OK;
    TRY(pairs_column_of(table, wanted - 1, &last_column, error));
    TRY(first_open_column(sequence, last_column, &open_column, error));
    return pairs_left_of(table, open_column + 1, length, error);
}

static wythoff_status put_lower_heaps(void *sink, const wythoff_position *pairs, size_t count,
                                      wythoff_error *error)
{
    for (size_t i = 0; i < count; i++)
        TRY(sink_put(sink, pairs[i].x, error));
    return WYTHOFF_OK;
}

static wythoff_status put_upper_heaps(void *sink, const wythoff_position *pairs, size_t count,
                                      wythoff_error *error)
{
    for (size_t i = 0; i < count; i++)
        TRY(sink_put(sink, pairs[i].y, error));
    return WYTHOFF_OK;
}

/* ---- partner -------------------------------------------------------------------------------- */

/* The lowest P-position seen so far in each column from `first` to end - 1. */
typedef struct {
    uint64_t first, end;
    uint64_t partners[COLUMNS_AT_ONCE];
} partner_batch;

static void offer_partner(partner_batch *batch, uint64_t x, uint64_t y)
{
    if (x >= batch->first && x < batch->end)
        batch->partners[x - batch->first] = MIN(batch->partners[x - batch->first], y);
}

static wythoff_status offer_pairs(void *batch, const wythoff_position *pairs, size_t count,
                                  wythoff_error *)
{
    for (size_t i = 0; i < count; i++) {
        offer_partner(batch, pairs[i].x, pairs[i].y);
        offer_partner(batch, pairs[i].y, pairs[i].x);
    }
    return WYTHOFF_OK;
}

/* Fills the batch with as many of the columns from `first` to end - 1 as fit. */
static wythoff_status find_partners(const wythoff_table *table, uint64_t first, uint64_t end,
                                    partner_batch *batch, wythoff_error *error)
{
    batch->first = first;
    batch->end = MIN(end, first + COLUMNS_AT_ONCE);
    for (uint64_t x = first; x < batch->end; x++)
        batch->partners[x - first] = NO_PARTNER;
    TRY(pairs_walk(table, whole_columns(table, first, batch->end), offer_pairs, batch, error));
    return pairs_walk(table, mirrored_columns(first, batch->end), offer_pairs, batch, error);
}

/* A full column has a partner. From the first short one on, each has to be looked at. */
static wythoff_status count_settled_partners(const wythoff_sequence *sequence, partner_batch *batch,
                                             uint64_t *length, wythoff_error *error)
{
    const wythoff_table *table = sequence->table;
    uint64_t end = MIN(sequence->spec.most_terms, table->info.size);
    *length = 0;
    TRY(pass_full_columns(table, length, end, error));

    meter progress = {.callback = sequence->spec.progress, .context = sequence->spec.context};
    meter_start(&progress, "settling", *length, end);
    while (*length < end) {
        TRY(find_partners(table, *length, end, batch, error));
        for (; *length < batch->end; ++*length)
            if (batch->partners[*length - batch->first] == NO_PARTNER)
                return WYTHOFF_OK;
        TRY(meter_add(&progress, batch->end - batch->first, error));
    }
    return WYTHOFF_OK;
}

static wythoff_status put_partners(const wythoff_table *table, partner_batch *batch, uint64_t first,
                                   uint64_t end, term_sink *sink, wythoff_error *error)
{
    for (; first < end; first = batch->end) {
        TRY(find_partners(table, first, end, batch, error));
        for (uint64_t x = first; x < batch->end; x++) {
            if (batch->partners[x - first] == NO_PARTNER) /* though it was counted as full */
                return FAIL(error, WYTHOFF_DAMAGED,
                            "%s: its pairs don't fit its rules; generate the table again",
                            table->file.name);
            TRY(sink_put(sink, batch->partners[x - first], error));
        }
    }
    return WYTHOFF_OK;
}

/* ---- Any of the three ----------------------------------------------------------------------- */

wythoff_status heap_sequence_length(const wythoff_sequence *sequence, uint64_t *length,
                                    wythoff_error *error)
{
    if (sequence->spec.kind != WYTHOFF_PARTNER)
        return count_settled_pairs(sequence, length, error);
    partner_batch *batch = malloc(sizeof *batch);
    if (!batch)
        return FAIL_MEMORY(error);
    wythoff_status status = count_settled_partners(sequence, batch, length, error);
    free(batch);
    return status;
}

wythoff_status heap_sequence_walk(const wythoff_sequence *sequence, uint64_t first, uint64_t end,
                                  term_sink *sink, wythoff_error *error)
{
    if (sequence->spec.kind == WYTHOFF_LOWER)
        return pairs_walk_numbered(sequence->table, first, end, put_lower_heaps, sink, error);
    if (sequence->spec.kind == WYTHOFF_UPPER)
        return pairs_walk_numbered(sequence->table, first, end, put_upper_heaps, sink, error);
    partner_batch *batch = malloc(sizeof *batch);
    if (!batch)
        return FAIL_MEMORY(error);
    wythoff_status status = put_partners(sequence->table, batch, first, end, sink, error);
    free(batch);
    return status;
}
