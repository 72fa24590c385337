/* Proving outcomes, levels and Grundy values by induction, for moves of any shape or none.
 *
 * A position has Grundy value v if it has no lower value, and no option has v. So each stored level
 * can be held against itself and those below, and all Grundy values are just so many levels. The
 * check only reads, so the columns don't wait for each other: each takes the table's word for its
 * options, and the first wrong position is then the first whose options are all right.
 *
 * Take st:2,2 in column 2, where the stored level 0 has (0, 0), (1, 4) and (2, 8):
 *
 *     y                    2  3  4  5  6  7  8  9 ...
 *     moves to (0, 0)      x  x  x  x  .  .  .  .
 *     moves to (1, 4)      .  .  x  x  x  x  .  .
 *     moves to (2, 8)      .  .  .  .  .  .  .  x ...
 *
 * Only row 8 stays open, and that is just what is stored. Level 1 then starts with row 8 closed.
 * Where the game is over the moves have no say: a loss is in level 0, and a win in level 1.
 */
#include <inttypes.h>

#include "base/error.h"
#include "check/check.h"
#include "check/column_top.h"

typedef struct {
    const checking *job;
    level_lists lists;
} level_check;

/* A row on which a level and the rules disagree. */
typedef struct {
    int64_t y; /* the size if there is none */
    size_t level;
    bool stored;
} mismatch;

static bool stop_at_first(void *, wythoff_position)
{
    return false;
}

/* The first row from y up where the game is over, with this level as its value; or the size. */
static int64_t next_ending(const column_rules *column, size_t level, int64_t y)
{
    if (level != 1)
        return level == 0 ? open_rows_next_closed(&column->not_lost, y) : column->size;
    while ((y = open_rows_next_closed(&column->playing, y)) < column->size &&
           !open_rows_has(&column->not_lost, y))
        y++;
    return y;
}

/* The first open row from y up, or the size. Under misere, a row with no move stays out of level 0.
 * It is open in level 1 too, and so falls there. */
static int64_t next_open(column_rules *column, bool needs_a_move, int64_t y)
{
    while ((y = open_rows_next(&column->open, y, column->size)) < column->size && needs_a_move &&
           column_options(column, y, stop_at_first, nullptr) && pace_step(&column->loop, 1))
        y++;
    return MIN(y, column->size);
}

/* `stored` is the level's part of the column. */
static mismatch compare_level(column_rules *column, size_t level, position_list stored, bool misere)
{
    int64_t ended = -1, open = -1;
    for (int64_t y = column->x, n = 0; pace_step(&column->loop, 1); n++) {
        if (ended < y)
            ended = next_ending(column, level, y);
        if (open < y)
            open = next_open(column, misere && level == 0, y);
        int64_t expected = MIN(ended, open);
        y = (size_t)n < stored.count ? (int64_t)stored.at[n].y : column->size;
        if (y != expected || y == column->size)
            return (mismatch){MIN(y, expected), level, y < expected};
        y++;
    }
    return (mismatch){column->size, level, false};
}

static wythoff_status report_mismatch(const level_check *check, wythoff_position at, mismatch first,
                                      wythoff_error *error)
{
    const wythoff_table *table = check->job->table;
    if (!check->lists.values)
        return wrong_level(check->job, at, first.level, first.stored, "the rules", error);
    if (!first.stored)
        return wrong_value(check->job, at, WYTHOFF_GRUNDY,
                           check->lists.values[at.x * table->info.size + at.y], first.level, error);
    return FAIL(error, WYTHOFF_DAMAGED,
                "%s is wrong at (%" PRIu64 ", %" PRIu64
                "): it stores Grundy value %zu, and by the rules that is greater",
                table->file.name, at.x, at.y, first.level);
}

/* The lowest mismatch below row column->size. */
static mismatch compare_levels(const level_check *check, column_rules *column)
{
    uint64_t x = (uint64_t)column->x, placed = 0;
    mismatch first = {.y = column->size};
    open_rows_copy(&column->unplaced, &column->playing);
    for (size_t level = 0; level < check->lists.count && pace_step(&column->loop, 1); level++) {
        position_list whole = level_list(&check->lists, level);
        size_t start = list_place(whole, (wythoff_position){x, x});
        position_list stored = {whole.at + start,
                                list_place(whole, (wythoff_position){x + 1, 0}) - start};
        open_rows_copy(&column->open, &column->unplaced);
        column_close(column, whole, &column->open);
        mismatch found =
            compare_level(column, level, stored, check->job->table->info.rules->misere);
        first = found.y < first.y ? found : first;
        for (size_t n = 0; n < stored.count; n++)
            open_rows_close(&column->unplaced, (int64_t)stored.at[n].y, (int64_t)stored.at[n].y, 1);
        placed += stored.count;
        /* A position has just one stored value, so the higher lists have nothing in this column. */
        if (check->lists.values && placed == (uint64_t)column->size - x)
            break;
    }
    return first;
}

/* The rows from column->size up. Returns false if it can't tell. Else no level should have any, so
 * *first is lowered to the lowest that is stored. */
static bool compare_top(const level_check *check, column_rules *column, mismatch *first)
{
    wythoff_position bottom = {(uint64_t)column->x, (uint64_t)column->size};
    for (size_t level = 0; level < check->lists.count; level++) {
        position_list whole = level_list(&check->lists, level);
        if (!top_is_closed(column, level, whole))
            return false;
        size_t n = list_place(whole, bottom);
        if (n < whole.count && whole.at[n].x == bottom.x && (int64_t)whole.at[n].y < first->y)
            *first = (mismatch){(int64_t)whole.at[n].y, level, true};
    }
    return true;
}

static wythoff_status check_column(const void *context, column_rules *column, wythoff_error *error)
{
    const level_check *check = context;
    int64_t size = (int64_t)check->job->table->info.size;
    mismatch first;
    while ((first = compare_levels(check, column)).y == column->size && column->size < size) {
        first.y = size;
        if (compare_top(check, column, &first) || column->loop.cancelled)
            break;
        TRY(column_heighten(column, error));
    }
    if (first.y == size)
        return WYTHOFF_OK;
    wythoff_position at = {(uint64_t)column->x, (uint64_t)first.y};
    return report_mismatch(check, at, first, error);
}

wythoff_status check_by_clauses(const checking *job, wythoff_error *error)
{
    level_check check = {.job = job};
    wythoff_status status =
        ranks_agree(job->ranks, lists_from_levels(job, &check.lists, error), error);
    if (!status)
        status = each_column(job, "checking by rules", 0, check_column, &check, error);
    level_lists_free(&check.lists);
    return status;
}

wythoff_status check_grundy_by_clauses(const checking *job, wythoff_error *error)
{
    level_check check = {.job = job};
    wythoff_status status = lists_from_values(job, WYTHOFF_GRUNDY, nullptr, &check.lists, error);
    if (!status)
        status = each_column(job, "checking Grundy values", 0, check_column, &check, error);
    level_lists_free(&check.lists);
    return status;
}
