/* The clauses that each shape lowers to:
 *
 *     leap (1, 2)     1 <= i <= 1,  2 <= j <= 2
 *     slide (2, 4)    0 <= i,  0 <= j,  2i - j = 0,  j is 0 modulo 4
 *     band 3          1 <= i,  1 <= j,  -2 <= i - j <= 2
 *     reflect         1 <= x,  1 <= y,  0 <= x - y,  2y - i - j = 0;  and its mirror image
 */
#include "rules/shapes.h"

#include <stdlib.h>

/* The clause's range of the sum a x + b y + c i + d j, or nullptr. */
static const constraint *range_of(const clause *in, int64_t a, int64_t b, int64_t c, int64_t d)
{
    const int64_t times[VARIABLES] = {a, b, c, d};
    for (const constraint *each = in->at; each < in->at + in->count; each++)
        if (!each->modulus && !memcmp(each->times, times, sizeof times))
            return each;
    return nullptr;
}

static bool spans(const constraint *range, int64_t low, int64_t high)
{
    return range && range->low == low && range->high == high;
}

bool clause_is_leap(const clause *of, move *leap)
{
    const constraint *i = range_of(of, 0, 0, 1, 0), *j = range_of(of, 0, 0, 0, 1);
    if (of->loose || of->count != 2 || !i || !j || i->low != i->high || j->low != j->high)
        return false;
    *leap = (move){(uint64_t)i->low, (uint64_t)j->low};
    return true;
}

/* The shortest move along the line that an equation a i + b j = 0 keeps the clause to. */
static bool find_direction(const clause *of, move *direction)
{
    for (const constraint *each = of->at; each < of->at + of->count; each++) {
        int64_t a = each->times[VAR_I], b = each->times[VAR_J];
        *direction = (move){(uint64_t)llabs(b), (uint64_t)a};
        if (!each->modulus && spans(each, 0, 0) && (a == 0 || b <= 0))
            return true;
    }
    return false;
}

static int128 sum_along(const constraint *of, move step)
{
    return constraint_sum(of, (int128[VARIABLES]){[VAR_I] = step.dx, [VAR_J] = step.dy});
}

/* Whether the range holds for every positive multiple of the step. */
static bool holds_all_along(const constraint *range, move step)
{
    int128 sum = sum_along(range, step);
    return range->low <= sum && sum <= range->high && (sum <= 0 || range->high == NO_HIGH) &&
           (sum >= 0 || range->low == NO_LOW);
}

/* Lengthens the step to the least multiple that the clause's remainders allow. Returns whether the
 * clause then allows every multiple of it. Constraints on x or y are the caller's to look at. */
static bool allows_multiples(const clause *of, move *step)
{
    const constraint *end = of->at + of->count;
    for (const constraint *each = of->at; each < end; each++) {
        if (MAX(step->dx, step->dy) > MAX_NUMBER || (each->modulus && !spans(each, 0, 0)))
            return false;
        int64_t sum = (int64_t)sum_along(each, *step);
        uint64_t times = each->modulus ? each->modulus / common_factor(each->modulus, sum) : 1;
        *step = (move){times * step->dx, times * step->dy};
    }
    for (const constraint *each = of->at; each < end; each++)
        if (!each->modulus && !holds_all_along(each, *step))
            return false;
    return MAX(step->dx, step->dy) <= MAX_NUMBER;
}

static size_t count_constraints_on_heaps(const clause *of)
{
    size_t count = 0;
    for (const constraint *each = of->at; each < of->at + of->count; each++)
        count += each->times[VAR_X] || each->times[VAR_Y];
    return count;
}

bool clause_is_slide(const clause *of, move *slide)
{
    return !of->loose && !count_constraints_on_heaps(of) && find_direction(of, slide) &&
           allows_multiples(of, slide);
}

static uint64_t column_period(const clause *of)
{
    move step = {0, 1};
    bool only_above = spans(range_of(of, 1, -1, 0, 0), NO_LOW, 0); /* x <= y */
    bool slides =
        !of->loose && count_constraints_on_heaps(of) == only_above && allows_multiples(of, &step);
    return slides ? step.dy : UINT64_MAX;
}

static bool is_band(const clause *of, uint64_t *width)
{
    const constraint *gap = range_of(of, 0, 0, 1, -1);
    if (of->count != 3 || !gap || gap->high >= MAX_NUMBER || gap->low != -gap->high)
        return false;
    *width = (uint64_t)gap->high + 1;
    return spans(range_of(of, 0, 0, 1, 0), 1, NO_HIGH) &&
           spans(range_of(of, 0, 0, 0, 1), 1, NO_HIGH);
}

/* Either half of it. The other is sure to be there, since every term is mirrored. */
static bool is_reflection(const clause *of)
{
    const constraint *gap = range_of(of, 1, -1, 0, 0);
    bool above = spans(gap, NO_LOW, 0) && spans(range_of(of, 2, 0, -1, -1), 0, 0);
    bool below = spans(gap, 0, NO_HIGH) && spans(range_of(of, 0, 2, -1, -1), 0, 0);
    return of->count == 4 && (above || below) && spans(range_of(of, 1, 0, 0, 0), 1, NO_HIGH) &&
           spans(range_of(of, 0, 1, 0, 0), 1, NO_HIGH);
}

/* Returns false if there is no room. */
static bool add_move(move *moves, size_t *count, move added)
{
    for (size_t i = 0; i < *count; i++)
        if (moves[i].dx == added.dx && moves[i].dy == added.dy)
            return true;
    if (*count == MAX_MOVES)
        return false;
    moves[(*count)++] = added;
    return true;
}

static bool slide_or_band_takes(const move_shapes *shapes, move leap)
{
    for (const move *slide = shapes->slides; slide < shapes->slides + shapes->slide_count;
         slide++) {
        uint64_t times = slide->dx ? leap.dx / slide->dx : leap.dy / slide->dy;
        if (times * slide->dx == leap.dx && times * slide->dy == leap.dy)
            return true;
    }
    return leap.dx && leap.dy && MAX(leap.dx, leap.dy) - MIN(leap.dx, leap.dy) < shapes->band;
}

/* Any shape but a leap. Returns false if the clause is none of them. */
static bool add_line_shape(move_shapes *shapes, const clause *of)
{
    move slide;
    uint64_t width;
    if (of->loose)
        return false;
    if (clause_is_slide(of, &slide)) {
        shapes->rook |= slide.dx == 0 && slide.dy == 1;
        return add_move(shapes->slides, &shapes->slide_count, slide);
    }
    if (is_band(of, &width)) {
        shapes->band = MAX(shapes->band, width);
        return true;
    }
    shapes->reflect |= is_reflection(of);
    return is_reflection(of);
}

void shapes_recognise(const clause *clauses, size_t count, move_shapes *shapes)
{
    move leap;
    *shapes = (move_shapes){.complete = true, .column_period = UINT64_MAX};
    for (size_t i = 0; i < count; i++)
        shapes->column_period = MIN(shapes->column_period, column_period(&clauses[i]));
    for (size_t i = 0; i < count; i++)
        if (!clause_is_leap(&clauses[i], &leap))
            shapes->complete &= add_line_shape(shapes, &clauses[i]);
    for (size_t i = 0; i < count; i++)
        if (clause_is_leap(&clauses[i], &leap) && (leap.dx || leap.dy) &&
            !slide_or_band_takes(shapes, leap))
            shapes->complete &= MAX(leap.dx, leap.dy) <= MAX_NUMBER &&
                                add_move(shapes->leaps, &shapes->leap_count, leap);
}

uint64_t shapes_reach(const move_shapes *shapes)
{
    uint64_t reach = shapes->band;
    for (size_t i = 0; i < shapes->leap_count; i++)
        reach = MAX(reach, shapes->leaps[i].dx);
    return reach;
}

uint64_t shapes_crowded_columns(const move_shapes *shapes)
{
    uint64_t columns = shapes->band ? 1 : UINT64_MAX;
    for (size_t i = 0; i < shapes->slide_count; i++)
        columns = MIN(columns, shapes->slides[i].dx);
    return columns;
}
