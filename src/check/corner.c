/* The plain checker: the definitions of P, Grundy value and depth, applied as they stand.
 *
 * All that it asks of the rules is "is this a move?" and "is the game over here?", and it reads the
 * table as any program would. That is too slow for a whole board, so it takes the corner where x +
 * y is small. Every move lowers x + y, so the corner holds all the options of its own positions.
 *
 * In Wythoff's game, it tries (1, 2) against the six positions with a smaller sum. Moves lead to
 * (0, 1), (1, 0), (0, 2) and (1, 1), whose stored Grundy values are 1, 1, 2 and 2, and none of
 * which is stored as P. So (1, 2) must be stored as P, with Grundy value 0.
 */
#include "base/error.h"
#include "check/check.h"
#include "check/ending.h"

/* The corner is x + y < these. Each costs some thousands of questions: an outcome needs only the
 * options that are P, and a value needs them all. */
enum { OUTCOME_CORNER = 32, VALUE_CORNER = 20 };

typedef struct {
    const wythoff_info *info;
    game_ending ending;
    /* By x and then y. A value that isn't stored stays 0. */
    uint8_t is_p[OUTCOME_CORNER][OUTCOME_CORNER];
    uint32_t grundy[VALUE_CORNER][VALUE_CORNER], depth[VALUE_CORNER][VALUE_CORNER];
    uint32_t level[VALUE_CORNER]
                  [VALUE_CORNER]; /* the lowest that holds it, or the number of levels */
} corner;

/* How many positions of column x are on the board, and have x + y < limit. */
static uint64_t column_height(const wythoff_info *info, uint64_t x, uint64_t limit)
{
    if (x >= info->size || x >= limit)
        return 0;
    return MIN(limit - x, x < info->rows ? info->size : info->rows);
}

static wythoff_status read_corner(const wythoff_table *table, corner *stored, wythoff_error *error)
{
    const wythoff_info *info = stored->info;
    for (uint64_t x = 0; column_height(info, x, OUTCOME_CORNER); x++) {
        wythoff_window column = {x, 0, 1, column_height(info, x, OUTCOME_CORNER)};
        TRY(wythoff_read_outcomes(table, column, stored->is_p[x], error));
        column.height = column_height(info, x, VALUE_CORNER);
        if (column.height && info->values & WYTHOFF_GRUNDY)
            TRY(wythoff_read_values(table, WYTHOFF_GRUNDY, column, stored->grundy[x], error));
        if (column.height && info->values & WYTHOFF_DEPTH)
            TRY(wythoff_read_values(table, WYTHOFF_DEPTH, column, stored->depth[x], error));
    }
    return WYTHOFF_OK;
}

static wythoff_status read_level(const wythoff_table *table, uint32_t level, corner *stored,
                                 wythoff_error *error)
{
    wythoff_table *opened;
    TRY(wythoff_open_level(table, level, nullptr, nullptr, &opened, error));
    wythoff_status status = WYTHOFF_OK;
    for (uint64_t x = 0; !status && column_height(stored->info, x, VALUE_CORNER); x++) {
        uint8_t holds[VALUE_CORNER];
        wythoff_window column = {x, 0, 1, column_height(stored->info, x, VALUE_CORNER)};
        status = wythoff_read_outcomes(opened, column, holds, error);
        for (uint64_t y = 0; !status && y < column.height; y++)
            stored->level[x][y] += stored->level[x][y] == level && !holds[y];
    }
    wythoff_close(opened);
    return status;
}

/* Lists options of `from` until it has `most`: all of them, or only those stored as P. */
static size_t list_options(const corner *stored, wythoff_position from, bool only_p, size_t most,
                           wythoff_position *options)
{
    size_t count = 0;
    for (uint64_t sum = from.x + from.y; sum-- > 0;)
        for (uint64_t x = 0; x <= sum && count < most; x++) {
            wythoff_position to = {x, sum - x};
            bool on_board = to.y < column_height(stored->info, x, OUTCOME_CORNER);
            if (on_board && (!only_p || stored->is_p[to.x][to.y]) &&
                wythoff_is_move(stored->info->rules, from, to))
                options[count++] = to;
        }
    return count;
}

/* Whether the game is over, by a term or because under misere whoever can't move has won. */
static wythoff_role ending_at(const corner *stored, wythoff_position at)
{
    wythoff_position option;
    wythoff_role ending = wythoff_ending(stored->info->rules, at);
    if (!ending && stored->ending.misere && list_options(stored, at, false, 1, &option) == 0)
        return WYTHOFF_TERM_WIN;
    return ending;
}

static bool should_be_p(const corner *stored, wythoff_position at)
{
    wythoff_position options[OUTCOME_CORNER * OUTCOME_CORNER];
    size_t needed = stored->ending.options_to_win;
    wythoff_role ending = ending_at(stored, at);
    if (ending)
        return ending == WYTHOFF_TERM_LOSS;
    return list_options(stored, at, true, needed, options) < needed;
}

/* The least number that is the Grundy value of no option. */
static uint64_t grundy_from(const uint32_t values[][VALUE_CORNER], const wythoff_position *options,
                            size_t count)
{
    for (uint64_t value = 0;; value++) {
        bool taken = false;
        for (size_t i = 0; i < count; i++)
            taken |= values[options[i].x][options[i].y] == value;
        if (!taken)
            return value;
    }
}

/* The winner takes the quickest way to a P-position, and the loser the slowest way of all. */
static uint64_t depth_from(const corner *stored, const wythoff_position *options, size_t count)
{
    uint64_t quickest_win = UINT64_MAX, slowest = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t moves = 1 + (uint64_t)stored->depth[options[i].x][options[i].y];
        slowest = MAX(slowest, moves);
        if (stored->is_p[options[i].x][options[i].y])
            quickest_win = MIN(quickest_win, moves);
    }
    return quickest_win == UINT64_MAX ? slowest : quickest_win;
}

static wythoff_status check_position(const checking *job, const corner *stored, wythoff_position at,
                                     wythoff_error *error)
{
    bool stored_p = stored->is_p[at.x][at.y];
    if (stored_p != should_be_p(stored, at))
        return wrong_outcome(job, at, stored_p, "the definition of a move", error);
    if (!(stored->info->values || stored->info->level_count) || at.x + at.y >= VALUE_CORNER)
        return WYTHOFF_OK;

    wythoff_position options[VALUE_CORNER * VALUE_CORNER];
    size_t count = list_options(stored, at, false, COUNT_OF(options), options);
    wythoff_role ending = ending_at(stored, at);
    uint64_t grundy =
        ending ? value_of_ending(ending) : grundy_from(stored->grundy, options, count);
    uint64_t level = ending ? value_of_ending(ending) : grundy_from(stored->level, options, count);
    uint64_t depth = depth_from(stored, options, count), stored_level = stored->level[at.x][at.y];
    /* An option that is above the levels can only matter to a value that is above them too. */
    uint64_t lower = MIN(level, stored_level);
    if (level != stored_level && lower < stored->info->level_count)
        return wrong_level(job, at, lower, lower == stored_level, "the definition of a move",
                           error);
    if (stored->info->values & WYTHOFF_GRUNDY && stored->grundy[at.x][at.y] != grundy)
        return wrong_value(job, at, WYTHOFF_GRUNDY, stored->grundy[at.x][at.y], grundy, error);
    if (stored->info->values & WYTHOFF_DEPTH && stored->depth[at.x][at.y] != depth)
        return wrong_value(job, at, WYTHOFF_DEPTH, stored->depth[at.x][at.y], depth, error);
    return WYTHOFF_OK;
}

wythoff_status check_corner(const checking *job, wythoff_error *error)
{
    const wythoff_info *info = wythoff_table_info(job->table);
    corner stored = {.info = info, .ending = ending_from_texts(info->rules)};
    meter_start(job->progress, "checking the corner", 0, 1);
    TRY(read_corner(job->table, &stored, error));
    for (uint32_t level = 0; level < info->level_count; level++)
        TRY(read_level(job->table, level, &stored, error));
    /* By rising sum, so that the options of the first wrong position are all right. */
    for (uint64_t sum = 0; sum < OUTCOME_CORNER; sum++)
        for (uint64_t x = 0; x <= sum / 2; x++)
            if (sum - x < column_height(info, x, OUTCOME_CORNER))
                TRY(check_position(job, &stored, (wythoff_position){x, sum - x}, error));
    return meter_add(job->progress, 1, error);
}
