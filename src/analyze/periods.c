/* A row has an additive period exactly where its excess, g(x) - x, has an ordinary one. Take row 3
 * of Wythoff's game:
 *
 *     x        0  1  2  3  4  5  6  7    8  9 10 11 12 13   14 15 16 17 18 19
 *     g(x)     3  4  5  6  2  0  1  9   10 12  8  7 15 11   16 18 14 13 21 17
 *     excess   3  3  3  3 -2 -5 -5  2    2  3 -2 -4  3 -2    2  3 -2 -4  3 -2
 *
 * The search takes the smallest period of the row's second half, which on a long enough row is 6.
 * Then it walks back from the end for as long as each excess equals the one 6 further on. That
 * fails at x = 7, so the start is 8. Both steps take linear time, and only the row is in memory.
 */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/meter.h"

static int64_t excess(const uint32_t *row, uint64_t x)
{
    return (int64_t)row[x] - (int64_t)x;
}

/* The period of the lexicographically greatest suffix of the excess from `from` to `end`, by
 * Crochemore and Perrin's method: linear time and no memory. If the whole stretch repeats at least
 * twice, that suffix begins with the greatest rotation of the repeat, so the periods are equal. */
static uint64_t candidate_period(const uint32_t *row, uint64_t from, uint64_t end)
{
    uint64_t best = from, rival = from + 1, matched = 0, period = 1;
    while (rival + matched < end) {
        int64_t ahead = excess(row, rival + matched) - excess(row, best + matched);
        if (ahead > 0) {
            best = rival++;
            matched = 0;
            period = 1;
        } else if (ahead < 0 || matched + 1 == period) {
            rival += matched + 1;
            matched = 0;
            period = ahead < 0 ? rival - best : period;
        } else {
            matched++;
        }
    }
    return period;
}

/* A period that qualifies repeats twice in the row's second half, so by Fine and Wilf's theorem it
 * is a multiple of that half's smallest period, which then holds from the same start. */
static wythoff_period period_of(const uint32_t *row, uint64_t length)
{
    uint64_t period = candidate_period(row, length / 2, length);
    uint64_t start = length - period;
    while (start > 0 && excess(row, start - 1) == excess(row, start - 1 + period))
        start--;
    bool holds =
        length - start >= WYTHOFF_MIN_REPEATS * period && 2 * (length - period - start) >= length;
    return holds ? (wythoff_period){.period = period, .start = start} : (wythoff_period){};
}

typedef struct {
    uint64_t length, rows;
    uint32_t *row;
    wythoff_period *periods;
    meter progress; /* in values read */
} period_search;

static wythoff_status gather_row(void *context, const wythoff_row_part *part, wythoff_error *error)
{
    period_search *search = context;
    /* A whole band of rows is unpacked before its first part arrives. Had the stage begun before
     * that wait, a forecast would take it for the cost of that one part. */
    if (part->x == 0 && part->y == 0)
        meter_start(&search->progress, "finding periods", 0, search->length * search->rows);
    memcpy(search->row + part->x, part->cells, part->count * sizeof *search->row);
    if (part->x + part->count == search->length)
        search->periods[part->y] = period_of(search->row, search->length);
    return meter_add(&search->progress, part->count, error);
}

wythoff_status wythoff_find_periods(const wythoff_table *table, const wythoff_run *run,
                                    wythoff_period *periods, size_t rows, wythoff_error *error)
{
    REQUIRE(error, table);
    /* Reading one value refuses a table that has none, before anything large is allocated. */
    uint32_t corner;
    TRY(wythoff_read_values(table, WYTHOFF_GRUNDY, (wythoff_window){0, 0, 1, 1}, &corner, error));
    if (rows == 0)
        return WYTHOFF_OK;
    REQUIRE(error, periods);
    const wythoff_info *info = wythoff_table_info(table);
    if (rows > info->rows)
        return FAIL(error, WYTHOFF_INVALID,
                    "the periods of %s rows were asked for, and the table has %s",
                    grouped(rows).text, grouped(info->rows).text);
    TRY(memory_check("holding a row of Grundy values", info->size * sizeof(uint32_t), 1, error));
    period_search search = {info->size, rows, calloc(info->size, sizeof *search.row), periods,
                            meter_of_run(run)};
    if (!search.row)
        return FAIL_MEMORY(error);
    wythoff_rows wanted = {.window = {0, 0, info->size, rows}, .value = WYTHOFF_GRUNDY};
    wythoff_status status = wythoff_each_row(table, &wanted, gather_row, &search, error);
    free(search.row);
    return status;
}
