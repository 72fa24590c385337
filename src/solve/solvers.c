#include "solve/solvers.h"

#include "base/error.h"
#include "solve/front/parallel_sweep.h"
#include "solve/general/general.h"
#include "solve/staircase/staircase.h"
#include "solve/sweep/sweep.h"
#include "solve/values/layers.h"
#include "solve/values/wavefront.h"

/* Every move is a slide, a leap, a band or a reflection, and any early end is in a small corner. */
static bool accepts_shapes(const wythoff_rules *rules, wythoff_solver asked_for)
{
    return rules->shapes.complete && rules->ending_bound <= MAX_SEEDED_ENDING &&
           asked_for != WYTHOFF_SOLVER_GENERAL;
}

/* Any rules under which one P-position among the options is a win, and no heap grows. */
static bool accepts_clauses(const wythoff_rules *rules, wythoff_solver)
{
    return !rules_have_blocking(rules) && !rules->shapes.reflect;
}

/* The wavefront takes any rules: moves of any shape or none. */
static bool accepts_any_values(const wythoff_rules *, wythoff_solver asked_for)
{
    return asked_for != WYTHOFF_SOLVER_GENERAL;
}

/* Whether every slide is one of the queen's: (0, 1), (1, 0) or (1, 1). None is listed twice. */
static bool has_only_queen_slides(const move_shapes *shapes)
{
    for (size_t i = 0; i < shapes->slide_count; i++)
        if (shapes->slides[i].dx > 1 || shapes->slides[i].dy > 1)
            return false;
    return true;
}

/* The moves that a front can follow: the rook's, a bishop's or a band's, and leaps. Whether their
 * pairs keep to one narrow beam is found out on the way. */
static bool accepts_front(const wythoff_rules *rules, wythoff_solver asked_for)
{
    const move_shapes *shapes = &rules->shapes;
    bool has_diagonals = shapes->band || shapes->slide_count == 3;
    return asked_for == WYTHOFF_SOLVER_AUTO && accepts_shapes(rules, asked_for) &&
           has_only_queen_slides(shapes) && shapes->rook && has_diagonals && !shapes->reflect &&
           !rules_have_blocking(rules);
}

/* Wythoff's own game, however it is spelled: the queen's three slides and nothing else, under
 * normal play. A caller who asks for the sweep wants none of the solvers that are built for it. */
static bool accepts_queen(const wythoff_rules *rules, wythoff_solver asked_for)
{
    const move_shapes *shapes = &rules->shapes;
    bool only_queen = shapes->complete && has_only_queen_slides(shapes) &&
                      shapes->slide_count == 3 && !shapes->leap_count && !shapes->band &&
                      !shapes->reflect;
    bool normal_play = !rules->misere && !rules_have_blocking(rules) && !rules->ending_bound;
    return only_queen && normal_play && asked_for == WYTHOFF_SOLVER_AUTO;
}

static const char sweeps_go_in_order[] = "a sweep solves each column from the ones before it";
static const char columns_come_in_order[] = "each column is solved from the ones before it";
static const char values_need_one_machine[] = "values are solved in one machine's memory";

/* The first row that accepts a job runs it, so within each stage the fastest comes first. */
static const solver solvers[] = {
    {.name = "staircase",
     .stage = STAGE_OUTCOMES,
     .accepts = accepts_queen,
     .memory = staircase_memory,
     .why_not_ranks = nullptr,
     .run = staircase_run},
    {.name = "front",
     .stage = STAGE_OUTCOMES,
     .accepts = accepts_front,
     .memory = parallel_sweep_memory,
     .why_not_ranks = nullptr,
     .run = parallel_sweep_run},
    {.name = "sweep",
     .stage = STAGE_OUTCOMES,
     .accepts = accepts_shapes,
     .memory = sweep_memory,
     .why_not_ranks = sweeps_go_in_order,
     .run = sweep_run},
    {.name = "sweep",
     .stage = STAGE_LEVELS,
     .accepts = accepts_shapes,
     .memory = sweep_levels_memory,
     .why_not_ranks = sweeps_go_in_order,
     .run = sweep_run},
    {.name = "general",
     .stage = STAGE_OUTCOMES,
     .accepts = accepts_clauses,
     .memory = general_memory,
     .why_not_ranks = columns_come_in_order,
     .run = general_run},
    {.name = "general",
     .stage = STAGE_LEVELS,
     .accepts = accepts_clauses,
     .memory = general_memory,
     .why_not_ranks = columns_come_in_order,
     .run = general_run},
    {.name = "layers",
     .stage = STAGE_GRUNDY,
     .accepts = accepts_queen,
     .memory = layers_memory,
     .why_not_ranks = values_need_one_machine,
     .run = layers_run},
    {.name = "wavefront",
     .stage = STAGE_GRUNDY,
     .accepts = accepts_any_values,
     .memory = wavefront_memory,
     .why_not_ranks = values_need_one_machine,
     .run = wavefront_run},
    {.name = "general",
     .stage = STAGE_GRUNDY,
     .accepts = accepts_clauses,
     .memory = wavefront_by_clauses_memory,
     .why_not_ranks = values_need_one_machine,
     .run = wavefront_by_clauses_run},
    {.name = "wavefront",
     .stage = STAGE_DEPTH,
     .accepts = accepts_any_values,
     .memory = wavefront_memory,
     .why_not_ranks = values_need_one_machine,
     .run = wavefront_run},
    {.name = "general",
     .stage = STAGE_DEPTH,
     .accepts = accepts_clauses,
     .memory = wavefront_by_clauses_memory,
     .why_not_ranks = values_need_one_machine,
     .run = wavefront_by_clauses_run},
};

wythoff_status solver_choose(const wythoff_rules *rules, wythoff_solver asked_for,
                             solver_stage stage, const solver **chosen, wythoff_error *error)
{
    for (size_t i = 0; i < COUNT_OF(solvers); i++)
        if (solvers[i].stage == stage && solvers[i].accepts(rules, asked_for)) {
            *chosen = &solvers[i];
            return WYTHOFF_OK;
        }
    static const char *const wanted[STAGES] = {"outcomes", "Grundy values", "depth", "levels"};
    return FAIL(error, WYTHOFF_INVALID, "%s find %s under the rules %s",
                asked_for == WYTHOFF_SOLVER_GENERAL ? "the general solver was asked for, and can't"
                                                    : "no solver can",
                wanted[stage], rules->spec);
}
