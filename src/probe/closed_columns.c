/* A position is N if it has a move to a P-position. A clause is *endless*, with period Q, if
 * whenever it allows a move from (x, y), it allows one to the same place from (x, y + Q). So a
 * column is closed if each of the first Q positions above the board has such a move to a
 * P-position, unless `loss` makes one further up P whatever its moves.
 *
 * Take gurvich:1,2 on a board of size 10, whose pairs are (0, 0), (2, 3) and (5, 7). Its clause
 * "i <= 1" takes any number from y, and has period 1:
 *
 *     column    0       1       2       3       4       5       6       7       8       9
 *     (x, 10)   (0, 0)  (0, 0)  (2, 3)  (3, 2)  (3, 2)  (5, 7)  (5, 7)  (7, 5)  (7, 5)  none
 *
 * So columns 1, 4, 6 and 8 are closed though they are empty, and column 9 is not: (9, 12) is a
 * pair.
 *
 * The same holds for a Grundy level, since no move joins two positions of one value.
 */
#include "probe/closed_columns.h"

#include "base/error.h"
#include "probe/winning_moves.h"
#include "rules/options.h"
#include "store/table.h"

enum { LONGEST_PERIOD = MAX_NUMBER };

/* 0 if the clause isn't endless. Going up a column adds 1 to both y and j. */
static uint64_t endless_period(const clause *of)
{
    int64_t period = 1;
    for (const constraint *each = of->at; each < of->at + of->count; each++) {
        int64_t rise = each->times[VAR_Y] + each->times[VAR_J];
        if (each->modulus)
            period *= each->modulus / common_factor(each->modulus, period * rise);
        else if ((rise > 0 && each->high != NO_HIGH) || (rise < 0 && each->low != NO_LOW))
            return 0;
        if (period > LONGEST_PERIOD)
            return 0;
    }
    return of->loose ? 0 : (uint64_t)period;
}

/* A multiple of the endless clauses' periods, or of as many as keep it short; 0 if there is none.
 */
static uint64_t shared_period(const wythoff_rules *rules)
{
    uint64_t shared = 0;
    for (size_t i = 0; i < rules_clause_count(rules); i++) {
        uint64_t period = endless_period(rules_clause(rules, i));
        if (period && shared)
            period *= shared / (uint64_t)common_factor((int64_t)shared, (int64_t)period);
        if (period && period <= LONGEST_PERIOD)
            shared = period;
    }
    return shared;
}

bool rules_can_close_columns(const wythoff_rules *rules)
{
    return rules->has_conditions ? shared_period(rules) > 0 : wythoff_rules_column_limit(rules) > 0;
}

/* Whether an early end may give a position above the board the value that this table holds: a loss
 * has the value 0, and a win 1. */
static bool may_end_above(const wythoff_info *info, uint64_t x)
{
    const buffer *clauses = &info->rules->ending_clauses;
    const int128 foot[VARIABLES] = {[VAR_X] = x}, upwards[VARIABLES] = {[VAR_Y] = 1};
    for (size_t i = 0; i < BUFFER_COUNT(clauses, clause); i++) {
        const clause *ending = (const clause *)clauses->data + i;
        unsigned value = wythoff_rules_term(info->rules, ending->term)->role == WYTHOFF_TERM_WIN;
        stretch ys = clause_stretch(ending, foot, upwards, (stretch){info->size, WYTHOFF_MAX_SIZE});
        if (value == info->level && ys.first <= ys.last)
            return true;
    }
    return false;
}

/* The least period, of those that divide `shared`, of an endless clause that leads from `from` to
 * one of the options; 0 if none does. */
static uint64_t least_period_to(const wythoff_rules *rules, uint64_t shared, wythoff_position from,
                                const buffer *options)
{
    const wythoff_position *to = options->data;
    uint64_t least = 0;
    for (size_t i = 0; i < rules_clause_count(rules); i++) {
        const clause *by = rules_clause(rules, i);
        uint64_t period = endless_period(by);
        if (!period || shared % period || (least && least <= period))
            continue;
        for (size_t n = 0; n < BUFFER_COUNT(options, wythoff_position) && least != period; n++)
            if (clause_allows(rules, by, from, to[n]))
                least = period;
    }
    return least;
}

/* `options` is only for its memory. */
static wythoff_status column_is_closed(const wythoff_table *table, uint64_t x, uint64_t shared,
                                       buffer *options, bool *closed, wythoff_error *error)
{
    bool ruled_out[LONGEST_PERIOD] = {false}; /* by height above the board */
    *closed = shared > 0 && !may_end_above(&table->info, x);
    for (uint64_t height = 0; height < shared && *closed; height++) {
        if (ruled_out[height])
            continue;
        wythoff_position from = {x, table->info.size + height};
        options->length = 0;
        TRY(find_p_options(table, from, options, error));
        uint64_t period = least_period_to(table->info.rules, shared, from, options);
        *closed = period > 0;
        for (uint64_t above = height; period && above < shared; above += period)
            ruled_out[above] = true;
    }
    return WYTHOFF_OK;
}

wythoff_status pass_closed_columns(const wythoff_table *table, uint64_t *column, uint64_t end,
                                   meter *progress, wythoff_error *error)
{
    uint64_t shared = shared_period(table->info.rules);
    buffer options = {};
    wythoff_status status = WYTHOFF_OK;
    for (bool closed = true; closed && *column < end && !status; *column += closed) {
        status = column_is_closed(table, *column, shared, &options, &closed, error);
        if (!status)
            status = meter_add(progress, 1, error);
    }
    buffer_free(&options);
    return status;
}
