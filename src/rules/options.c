/* From one position, a clause's moves are the points (i, j) of a polygon. This is the one that
 * band:3 gives (4, 2):
 *
 *     j = 2    . o o o o
 *     j = 1    . o o o .
 *     j = 0    . . . . .
 *          i = 0 1 2 3 4
 *
 * Its shadow gives the values of i worth trying, and for each of those the j are one stretch.
 *
 * The order of the options settles ties for the best move, so it must stay as it is: clause by
 * clause, and within one the shortest move first, or for a clause like reflect's the lowest x.
 */
#include "rules/options.h"

#include "rules/definition.h"

typedef bool option_visitor(void *context, wythoff_position option);

bool clause_allows(const wythoff_rules *rules, const clause *by, wythoff_position from,
                   wythoff_position to)
{
    move_values values = values_for(from, to);
    return values.of[VAR_I] + values.of[VAR_J] > 0 && clause_holds(by, values.of) &&
           (!by->loose || term_holds(rules, by->term, &values));
}

/* Whether the clause is a leap that a slide or the band also makes. It is left to that one. */
static bool is_needless_leap(const wythoff_rules *rules, const clause *by)
{
    const move_shapes *shapes = &rules->shapes;
    move leap;
    if (!shapes->complete || !clause_is_leap(by, &leap))
        return false;
    for (size_t i = 0; i < shapes->leap_count; i++)
        if (shapes->leaps[i].dx == leap.dx && shapes->leaps[i].dy == leap.dy)
            return false;
    return true;
}

/* Whether clause number `index` is the first to allow the move, so that it is visited once. */
static bool is_first_to_allow(const wythoff_rules *rules, size_t index, wythoff_position from,
                              wythoff_position to)
{
    if (!clause_allows(rules, rules_clause(rules, index), from, to))
        return false;
    while (index-- > 0) {
        const clause *earlier = rules_clause(rules, index);
        if (clause_allows(rules, earlier, from, to) && !is_needless_leap(rules, earlier))
            return false;
    }
    return true;
}

static bool visit_clause(const wythoff_rules *rules, size_t index, wythoff_position from,
                         option_visitor *visit, void *context)
{
    const clause *by = rules_clause(rules, index);
    const int128 along_j[VARIABLES] = {[VAR_J] = 1};
    int128 values[VARIABLES] = {from.x, from.y, 0, 0}, x = from.x, y = from.y;
    /* No heap goes below 0, so i <= x and j <= y. A move lowers x + y, so i + j >= 1. */
    stretch possible_i =
        clause_shadow(by, values, VAR_I, (stretch){1 - y, x}, VAR_J, (stretch){1 - x, y});
    bool lowest_x_first = clause_depends_on_heaps(by);
    for (int128 tried = 0; tried <= possible_i.last - possible_i.first; tried++) {
        int128 i = lowest_x_first ? possible_i.last - tried : possible_i.first + tried;
        values[VAR_I] = i;
        stretch possible_j = clause_stretch(by, values, along_j, (stretch){1 - i, y});
        for (int128 j = possible_j.first; j <= possible_j.last; j++) {
            wythoff_position to = {(uint64_t)(x - i), (uint64_t)(y - j)};
            if (is_first_to_allow(rules, index, from, to) && !visit(context, to))
                return false;
        }
    }
    return true;
}

bool wythoff_each_option(const wythoff_rules *rules, wythoff_position from, option_visitor *visit,
                         void *context)
{
    if (!rules || !visit)
        return false;
    if (wythoff_ending(rules, from))
        return true;
    for (size_t index = 0; index < rules_clause_count(rules); index++)
        if (!is_needless_leap(rules, rules_clause(rules, index)) &&
            !visit_clause(rules, index, from, visit, context))
            return false;
    return true;
}

static bool stop(void *, wythoff_position)
{
    return false;
}

bool rules_has_option(const wythoff_rules *rules, wythoff_position from)
{
    return !wythoff_each_option(rules, from, stop, nullptr);
}
