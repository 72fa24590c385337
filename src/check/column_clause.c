#include "check/column_clause.h"

#include <stdlib.h>

#include "rules/definition.h"

/* Sums stay below this, so 64 bits hold them. A constraint that might not is left out, and the
 * condition decides in its place. */
constexpr int64_t SUM_LIMIT = INT64_C(1) << 59;

enum { NARROWING_ROUNDS = 2 }; /* a second one carries a bound on j over to i, as in i=j<4 */

/* Both ends are included. */
typedef struct {
    int64_t first, last;
} interval;

static int64_t round_down(int64_t number, int64_t positive)
{
    return number / positive - (number % positive < 0);
}

static int64_t remainder_of(int64_t number, int64_t modulus)
{
    int64_t rest = number % modulus;
    return rest < 0 ? rest + modulus : rest;
}

/* The part of `within` where slope * t + rest >= 0. Most slopes need no division. */
static inline interval cut(interval within, int64_t slope, int64_t rest)
{
    if (slope > 0) {
        int64_t first = slope == 1 ? -rest : -round_down(rest, slope);
        within.first = MAX(within.first, first);
    } else if (slope < 0) {
        int64_t last = slope == -1 ? rest : round_down(rest, -slope);
        within.last = MIN(within.last, last);
    } else if (rest < 0) {
        within.last = -1;
    }
    return within;
}

static inline int64_t sum_at(const linear_sum *sum, int64_t y, int64_t i, int64_t j)
{
    return sum->plus + sum->times[VAR_Y] * y + sum->times[VAR_I] * i + sum->times[VAR_J] * j;
}

/* sign * (the constraint's sum - end). An end that no sum can reach is brought nearer. */
static linear_sum sum_from(const constraint *of, int64_t x, int64_t end, int64_t sign)
{
    end = MAX(MIN(end, SUM_LIMIT), -SUM_LIMIT);
    linear_sum sum = {.plus = sign * (of->times[VAR_X] * x - end)};
    for (int v = VAR_Y; v < VARIABLES; v++)
        sum.times[v] = sign * of->times[v];
    return sum;
}

static void add_constraint(column_clause *into, const constraint *added, uint64_t size)
{
    int64_t x = into->low[VAR_X];
    uint64_t weight = 0;
    for (int v = 0; v < VARIABLES; v++)
        weight += (uint64_t)llabs(added->times[v]);
    if (capped_mul(weight, size) >= SUM_LIMIT) {
        into->loose = true;
    } else if (added->modulus) {
        into->remainders[into->remainder_count++] = (remainder_test){
            sum_from(added, x, added->low, 1), added->modulus, added->high - added->low};
    } else {
        if (added->low != NO_LOW)
            into->sides[into->side_count++] = sum_from(added, x, added->low, 1);
        if (added->high != NO_HIGH)
            into->sides[into->side_count++] = sum_from(added, x, added->high, -1);
    }
}

/* What variable v adds to the sum, at the most or at the least, within the box. */
static int64_t extreme_part(const column_clause *box, const linear_sum *sum, int v, bool most)
{
    return sum->times[v] * ((sum->times[v] > 0) == most ? box->high[v] : box->low[v]);
}

static int64_t extreme(const column_clause *box, const linear_sum *sum, bool most)
{
    int64_t total = sum->plus;
    for (int v = VAR_Y; v < VARIABLES; v++)
        total += extreme_part(box, sum, v, most);
    return total;
}

/* Returns false if nothing is left of the box. */
static bool narrow_box(column_clause *box, const linear_sum *side)
{
    for (int v = VAR_Y; v < VARIABLES; v++) {
        int64_t others = extreme(box, side, true) - extreme_part(box, side, v, true);
        interval left = cut((interval){box->low[v], box->high[v]}, side->times[v], others);
        if (left.first > left.last)
            return false;
        box->low[v] = left.first;
        box->high[v] = left.last;
    }
    return true;
}

bool column_clause_init(column_clause *into, const wythoff_rules *rules, const clause *from,
                        uint64_t x, uint64_t size)
{
    into->rules = rules;
    into->term = from->term;
    into->is_move = wythoff_rules_term(rules, from->term)->role == WYTHOFF_TERM_MOVE;
    into->loose = from->loose;
    into->side_count = into->remainder_count = 0;
    into->low[VAR_X] = into->low[VAR_Y] = into->high[VAR_X] = into->high[VAR_I] = (int64_t)x;
    into->low[VAR_I] = into->low[VAR_J] = 0;
    into->high[VAR_Y] = into->high[VAR_J] = (int64_t)size - 1;
    for (size_t n = 0; n < from->count; n++)
        add_constraint(into, &from->at[n], size);
    for (int round = 0; round < NARROWING_ROUNDS; round++)
        for (size_t n = 0; n < into->side_count; n++)
            if (!narrow_box(into, &into->sides[n]))
                return false;
    size_t kept = 0;
    for (size_t n = 0; n < into->side_count; n++)
        if (extreme(into, &into->sides[n], false) < 0)
            into->sides[kept++] = into->sides[n];
    into->side_count = kept;
    return true;
}

static bool remainder_holds(const remainder_test *test, int64_t y, int64_t i, int64_t j)
{
    return remainder_of(sum_at(&test->sum, y, i, j), test->modulus) <= test->most;
}

/* What the box and the sides leave in doubt: the remainders, and a loose clause's condition. */
static bool rest_holds(const column_clause *of, int64_t y, int64_t i, int64_t j)
{
    for (size_t n = 0; n < of->remainder_count; n++)
        if (!remainder_holds(&of->remainders[n], y, i, j))
            return false;
    return !of->loose || term_holds(of->rules, of->term, &(move_values){{of->low[VAR_X], y, i, j}});
}

bool column_clause_holds(const column_clause *by, int64_t y, int64_t i, int64_t j)
{
    const int64_t values[VARIABLES] = {by->low[VAR_X], y, i, j};
    for (int v = VAR_Y; v < VARIABLES; v++)
        if (values[v] < by->low[v] || values[v] > by->high[v])
            return false;
    for (size_t n = 0; n < by->side_count; n++)
        if (sum_at(&by->sides[n], y, i, j) < 0)
            return false;
    return rest_holds(by, y, i, j);
}

/* How much a sum grows from one row to the next, for moves to one target. */
static inline int64_t slope_in_y(const linear_sum *sum)
{
    return sum->times[VAR_Y] + sum->times[VAR_J];
}

/* Where the test's sum goes up or down by 1 with each row, each remainder is a progression. */
static void close_progressions(const remainder_test *test, interval ys, int64_t i, int64_t target_y,
                               open_rows *rows, pace *loop)
{
    int64_t at_first = sum_at(&test->sum, ys.first, i, ys.first - target_y);
    for (int64_t wanted = 0; wanted <= test->most; wanted++) {
        int64_t ahead = remainder_of((wanted - at_first) * slope_in_y(&test->sum), test->modulus);
        open_rows_close(rows, ys.first + ahead, ys.last, test->modulus);
        if (!pace_step(loop, 1 + (uint64_t)(ys.last - ys.first) / 1024))
            return;
    }
}

/* Closes those of the rows `ys` for which rest_holds(). */
static void close_some(const column_clause *by, interval ys, int64_t i, int64_t target_y,
                       open_rows *rows, pace *loop)
{
    const remainder_test *varying = nullptr;
    size_t varying_count = 0;
    for (const remainder_test *test = by->remainders; test < by->remainders + by->remainder_count;
         test++) {
        if (slope_in_y(&test->sum)) {
            varying = test;
            varying_count++;
        } else if (!remainder_holds(test, target_y, i, 0)) {
            return;
        }
    }
    if (!by->loose && varying_count == 0) {
        open_rows_close(rows, ys.first, ys.last, 1);
    } else if (!by->loose && varying_count == 1 && llabs(slope_in_y(&varying->sum)) == 1 &&
               varying->most < ys.last - ys.first) {
        close_progressions(varying, ys, i, target_y, rows, loop);
    } else {
        for (int64_t y = open_rows_next(rows, ys.first, ys.last);
             y <= ys.last && pace_step(loop, 1); y = open_rows_next(rows, y + 1, ys.last))
            if (rest_holds(by, y, i, y - target_y))
                open_rows_close(rows, y, y, 1);
    }
}

/* The first of the targets that is in column x or a later one. */
static const wythoff_position *first_from(const wythoff_position *targets, size_t count, int64_t x)
{
    while (count > 0) {
        size_t half = count / 2;
        bool before = (int64_t)targets[half].x < x;
        targets += before ? half + 1 : 0;
        count = before ? count - half - 1 : half;
    }
    return targets;
}

void column_clause_close(const column_clause *by, const wythoff_position *targets, size_t count,
                         open_rows *rows, pace *loop)
{
    int64_t x = by->low[VAR_X];
    const wythoff_position *to = first_from(targets, count, x - by->high[VAR_I]);
    const wythoff_position *end = first_from(targets, count, x - by->low[VAR_I] + 1);
    bool has_rest = by->loose || by->remainder_count;
    for (; to < end && rows->low < rows->end && pace_step(loop, 1); to++) {
        int64_t i = x - (int64_t)to->x, target_y = (int64_t)to->y;
        int64_t least_j = MAX(by->low[VAR_J], i == 0 && by->is_move); /* a move takes something */
        interval ys = {MAX(MAX(rows->low, by->low[VAR_Y]), target_y + least_j),
                       MIN(MIN(rows->end - 1, by->high[VAR_Y]), target_y + by->high[VAR_J])};
        for (size_t n = 0; n < by->side_count && ys.first <= ys.last; n++)
            ys = cut(ys, slope_in_y(&by->sides[n]), sum_at(&by->sides[n], 0, i, -target_y));
        if (ys.first > ys.last || (ys.first == ys.last && !open_rows_has(rows, ys.first)))
            continue;
        loop->steps += (ys.last - ys.first) >> 10;
        if (has_rest)
            close_some(by, ys, i, target_y, rows, loop);
        else
            open_rows_close(rows, ys.first, ys.last, 1);
    }
}

bool column_clause_options(const column_clause *by, uint64_t y, option_fn *visit, void *context,
                           pace *loop)
{
    int64_t row = (int64_t)y;
    if (row < by->low[VAR_Y] || row > by->high[VAR_Y])
        return true;
    for (int64_t i = by->low[VAR_I]; i <= by->high[VAR_I]; i++) {
        interval js = {MAX(by->low[VAR_J], i == 0), MIN(by->high[VAR_J], row)};
        for (size_t n = 0; n < by->side_count; n++)
            js = cut(js, by->sides[n].times[VAR_J], sum_at(&by->sides[n], row, i, 0));
        if (!pace_step(loop, 1))
            return false;
        for (int64_t j = js.first; j <= js.last; j++) {
            wythoff_position option = {(uint64_t)(by->low[VAR_X] - i), (uint64_t)(row - j)};
            if (!pace_step(loop, 1) || (rest_holds(by, row, i, j) && !visit(context, option)))
                return false;
        }
    }
    return true;
}
