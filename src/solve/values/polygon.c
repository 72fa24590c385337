#include "solve/values/polygon.h"

#include <stdlib.h>

#include "base/invariant.h"
#include "rules/definition.h"

/* Runs go along no side with a larger multiple, which keeps every sum far below 2^127. */
enum { LARGEST_WALKABLE = 1024 };

/* The least common multiple of `period` and that of n * slope modulo `modulus`. */
static uint64_t longer_period(uint64_t period, int64_t modulus, int64_t slope)
{
    int64_t repeat = modulus / common_factor(modulus, slope);
    if (period > UINT32_MAX)
        return UINT64_MAX;
    return period * (uint64_t)(repeat / common_factor(repeat, (int64_t)period));
}

static void find_unit(polygon_side *side)
{
    side->unit_c = side->per_d ? 0 : side->per_c;
    while (side->per_d && (1 - side->per_c * side->unit_c) % side->per_d)
        side->unit_c++;
    side->unit_d = side->per_d ? (1 - side->per_c * side->unit_c) / side->per_d : 0;
}

/* Adds the side where sign * sum + constant >= 0. Of two that differ only in their constants, the
 * tighter is kept. */
static void add_side(polygon *to, const int64_t times[VARIABLES], int64_t sign, int64_t constant)
{
    int64_t factor = common_factor(times[VAR_I], times[VAR_J]), divisor = MAX(factor, 1);
    polygon_side side = {.per_c = -sign * times[VAR_I] / divisor,
                         .per_d = -sign * times[VAR_J] / divisor,
                         .per_x = sign * (times[VAR_X] + times[VAR_I]),
                         .per_y = sign * (times[VAR_Y] + times[VAR_J]),
                         .constant = constant,
                         .divisor = divisor};
    for (polygon_side *old = to->sides; old < to->sides + to->side_count; old++)
        if (old->per_c == side.per_c && old->per_d == side.per_d && old->per_x == side.per_x &&
            old->per_y == side.per_y && old->divisor == divisor) {
            old->constant = MIN(old->constant, constant);
            return;
        }
    side.walkable = factor && MAX(llabs(side.per_c), llabs(side.per_d)) <= LARGEST_WALKABLE;
    if (side.walkable)
        find_unit(&side);
    to->sides[to->side_count++] = side;
}

/* Whether, as far as any one side shows, the position itself may be among the points. */
static bool may_take_nothing(const polygon *area)
{
    for (const polygon_side *side = area->sides; side < area->sides + area->side_count; side++)
        if (side->per_x == -side->per_c * side->divisor &&
            side->per_y == -side->per_d * side->divisor && side->constant < 0)
            return false;
    return true;
}

void polygon_of(const clause *source, polygon *made)
{
    *made = (polygon){.source = source, .period = 1};
    add_side(made, (int64_t[VARIABLES]){[VAR_X] = 1, [VAR_I] = -1}, 1, 0); /* i <= x */
    add_side(made, (int64_t[VARIABLES]){[VAR_Y] = 1, [VAR_J] = -1}, 1, 0); /* j <= y */
    add_side(made, (int64_t[VARIABLES]){[VAR_I] = 1}, 1, 0);
    add_side(made, (int64_t[VARIABLES]){[VAR_J] = 1}, 1, 0);
    for (const constraint *part = source->at; part < source->at + source->count; part++) {
        made->has_remainders |= part->modulus != 0;
        if (part->modulus)
            made->period =
                longer_period(made->period, part->modulus, part->times[VAR_Y] + part->times[VAR_J]);
        if (!part->modulus && part->low != NO_LOW)
            add_side(made, part->times, 1, -part->low);
        if (!part->modulus && part->high != NO_HIGH)
            add_side(made, part->times, -1, part->high);
    }
    if (may_take_nothing(made))
        add_side(made, (int64_t[VARIABLES]){[VAR_I] = 1, [VAR_J] = 1}, 1, -1); /* i + j >= 1 */
}

/* A side, for one position: per_c * c + per_d * d + rest >= 0. */
typedef struct {
    int64_t per_c, per_d;
    int128 rest;
} placed_side;

/* A polygon for one position, with its sides in the same order. A strip of it has one more. */
typedef struct {
    const polygon *shape;
    wythoff_position from;
    size_t count;
    placed_side sides[MAX_SIDES];
} placed_polygon;

static placed_side place_side(const polygon_side *side, uint64_t x, uint64_t y)
{
    int128 sum = (int128)side->per_x * (int64_t)x + (int128)side->per_y * (int64_t)y;
    return (placed_side){side->per_c, side->per_d,
                         floor_divide(sum + side->constant, side->divisor)};
}

static void place(const polygon *shape, wythoff_position from, placed_polygon *placed)
{
    placed->shape = shape;
    placed->from = from;
    placed->count = shape->side_count;
    for (size_t n = 0; n < shape->side_count; n++)
        placed->sides[n] = place_side(&shape->sides[n], from.x, from.y);
}

/* The lines along a side are numbered by per_c * c + per_d * d. These are the ones that lie between
 * the parallel sides, and between the corner and the position. */
static stretch lines_along(const placed_polygon *area, const polygon_side *along)
{
    int64_t across = along->per_c * (int64_t)area->from.x,
            up = along->per_d * (int64_t)area->from.y;
    stretch lines = {MIN(across, 0) + MIN(up, 0), MAX(across, 0) + MAX(up, 0)};
    for (const placed_side *side = area->sides; side < area->sides + area->count; side++)
        if (side->per_c == along->per_c && side->per_d == along->per_d)
            lines.first = MAX(lines.first, -side->rest);
        else if (side->per_c == -along->per_c && side->per_d == -along->per_d)
            lines.last = MIN(lines.last, side->rest);
    return lines;
}

/* The points of one line that are inside every side. */
static option_run run_on_line(const placed_polygon *area, const polygon_side *along, int128 line)
{
    /* Point n of the line is (c + n * step_c, d + n * step_d). The board's sides bound n. */
    int64_t c = (int64_t)line * along->unit_c, d = (int64_t)line * along->unit_d;
    int64_t step_c = along->per_d, step_d = -along->per_c;
    stretch points = {INT64_MIN, INT64_MAX};
    for (const placed_side *side = area->sides; side < area->sides + area->count; side++) {
        int128 sum = (int128)side->per_c * c + (int128)side->per_d * d + side->rest;
        int64_t slope = side->per_c * step_c + side->per_d * step_d;
        int128 room = slope ? floor_divide(sum, llabs(slope)) : sum; /* in steps, to the side */
        if (slope > 0)
            points.first = MAX(points.first, -room);
        if (slope < 0)
            points.last = MIN(points.last, room);
        if (points.first > points.last || (slope == 0 && room < 0))
            return (option_run){};
    }
    return (option_run){
        .first = {(uint64_t)(c + points.first * step_c), (uint64_t)(d + points.first * step_d)},
        .step = {(uint64_t)step_c, (uint64_t)step_d},
        .count = (uint64_t)(points.last - points.first) + 1};
}

/* Visits the points that have the clause's remainders. Along a run those repeat, so each point of
 * the first period that has them begins a run with a longer step. */
static bool visit_remainders(const placed_polygon *area, option_run run, run_visitor *visit,
                             void *context)
{
    const clause *source = area->shape->source;
    if (!area->shape->has_remainders || !run.count)
        return visit(context, run);
    uint64_t period = 1;
    for (const constraint *part = source->at; part < source->at + source->count; part++)
        if (part->modulus)
            period = longer_period(period, part->modulus,
                                   part->times[VAR_I] * (int64_t)run.step.x +
                                       part->times[VAR_J] * (int64_t)run.step.y);
    period = MIN(period, run.count);
    for (uint64_t n = 0; n < period; n++) {
        wythoff_position first = {run.first.x + n * run.step.x, run.first.y + n * run.step.y};
        bool holds = clause_holds(source, values_for(area->from, first).of);
        option_run every_period = {first,
                                   {period * run.step.x, period * run.step.y},
                                   holds ? divide_up(run.count - n, period) : 0};
        if (!visit(context, every_period))
            return false;
    }
    return true;
}

/* Tries the direction of side number `likely` first. */
static bool visit_placed(const placed_polygon *area, size_t likely, run_visitor *visit,
                         void *context)
{
    for (const placed_side *side = area->sides; side < area->sides + area->count; side++)
        if (!side->per_c && !side->per_d && side->rest < 0) /* such as x >= y, where it isn't */
            return true;
    const polygon_side *sides = area->shape->sides;
    const polygon_side *along = &sides[sides[likely].walkable ? likely : 0];
    INVARIANT(along->walkable);
    stretch lines = lines_along(area, along);
    for (size_t n = 0; n < area->shape->side_count && lines.first < lines.last; n++) {
        stretch others = sides[n].walkable ? lines_along(area, &sides[n]) : lines;
        if (others.last - others.first < lines.last - lines.first) {
            lines = others;
            along = &sides[n];
        }
    }
    for (; lines.first <= lines.last; lines.first++)
        if (!visit_remainders(area, run_on_line(area, along, lines.first), visit, context))
            return false;
    return true;
}

bool polygon_visit(const polygon *of, wythoff_position from, run_visitor *visit, void *context)
{
    placed_polygon area;
    place(of, from, &area);
    return visit_placed(&area, of->side_count - 1, visit, context);
}

/* A strip is what lies beyond the place that one side has at the other height. The side then moves
 * to that place, so that no later strip has the same points. */
bool polygon_visit_difference(const polygon *of, wythoff_position from, uint64_t other_y,
                              run_visitor *visit, void *context)
{
    INVARIANT((MAX(from.y, other_y) - MIN(from.y, other_y)) % of->period == 0);
    placed_polygon area;
    place(of, from, &area);
    area.count++;
    for (size_t n = 0; n < of->side_count; n++) {
        if (!of->sides[n].per_y)
            continue;
        placed_side other = place_side(&of->sides[n], from.x, other_y);
        if (other.rest >= area.sides[n].rest)
            continue;
        area.sides[of->side_count] = (placed_side){-other.per_c, -other.per_d, -other.rest - 1};
        if (!visit_placed(&area, n, visit, context))
            return false;
        area.sides[n] = other;
    }
    return true;
}
