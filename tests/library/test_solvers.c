/* Which solver each job goes to. */
#include <stdio.h>

#include "solve/plan.h"
#include "support.h"

/* `names` is those for outcomes, Grundy values and depth, with - for none. */
static void assert_goes_to(wythoff_job job, const char *names)
{
    plan planned;
    const char *chosen[KINDS];
    char joined[100];
    job.size = 100;
    EXPECT_OK(plan_job(nullptr, &job, nullptr, &planned, &error));
    for (size_t kind = 0; kind < COUNT_OF(chosen); kind++)
        chosen[kind] = planned.solvers[kind] ? planned.solvers[kind]->name : "-";
    snprintf(joined, sizeof joined, "%s %s %s", chosen[0], chosen[1], chosen[2]);
    assert_string_equal(joined, names);
    wythoff_rules_free(planned.header.rules);
}

static const char *const queens[] = {"wythoff", "rook+band:1", "rook+slide:1,1",
                                     "rook+bishop+leap:2,2"};

TEST(the_queen_has_her_own_solvers_however_she_is_spelled)
{
    for (size_t i = 0; i < COUNT_OF(queens); i++) {
        assert_goes_to((wythoff_job){.rules = queens[i]}, "staircase - -");
        assert_goes_to((wythoff_job){.rules = queens[i], .values = 3},
                       "staircase layers wavefront");
    }
    assert_goes_to((wythoff_job){.layout = WYTHOFF_LAYOUT_DENSE}, "staircase - -");
    assert_goes_to((wythoff_job){.values = WYTHOFF_DEPTH, .rows = 9}, "staircase - wavefront");
}

TEST(every_spelling_of_the_queen_gets_the_same_bytes_from_the_sweep)
{
    for (size_t i = 0; i < COUNT_OF(queens); i++) {
        wythoff_job job = {.rules = queens[i], .size = 200000};
        EXPECT_OK(generate_with("staircase.wtb", job, 0, &error));
        job.solver = WYTHOFF_SOLVER_SWEEP;
        EXPECT_OK(generate_with("sweep.wtb", job, 0, &error));
        assert_same_file("staircase.wtb", "sweep.wtb");
    }
}

TEST(asking_for_the_sweep_avoids_both_of_the_queens_solvers)
{
    assert_goes_to((wythoff_job){.solver = WYTHOFF_SOLVER_SWEEP, .values = 3},
                   "sweep wavefront wavefront");
}

TEST(leaps_a_band_or_endings_beside_the_queen_go_to_the_front)
{
    static const char *const specs[] = {"rook+bishop+leap:1,2", "rook+band:2", "rook+bishop+band:2",
                                        "rook+bishop+misere", "terminal:5"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        assert_goes_to((wythoff_job){.rules = specs[i]}, "front - -");
        assert_goes_to((wythoff_job){.rules = specs[i], .solver = WYTHOFF_SOLVER_SWEEP},
                       "sweep - -");
    }
    assert_goes_to((wythoff_job){.rules = "maharaja", .values = 3}, "front wavefront wavefront");
}

TEST(any_other_change_to_the_queen_goes_to_the_sweep)
{
    static const char *const others[] = {"rook",
                                         "rook+slide:2,2",
                                         "slide:0,2+bishop",
                                         "rook+bishop+slide:1,2",
                                         "bishop+leap:1,2",
                                         "band:2",
                                         "rook+bishop+reflect",
                                         "rook+bishop+block:2"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_goes_to((wythoff_job){.rules = others[i]}, "sweep - -");
}

TEST(the_sweep_takes_outcomes_and_levels_while_the_endings_keep_to_a_small_corner)
{
    static const char *const cases[][2] = {
        {"rook+loss(x+y<=5)", "sweep"},
        {"gdwn:1,2+misere+win(x+y<=4095)", "sweep"},
        {"maharaja+misere+win(x+y<=4096)", "general"},
        {"wythoff+loss(x=3)", "general"},
        {"st:2,2", "general"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        plan planned;
        wythoff_job job = {.rules = cases[i][0], .size = 100, .level_count = 3};
        EXPECT_OK(plan_job(nullptr, &job, nullptr, &planned, &error));
        assert_string_equal(planned.solvers[STAGE_OUTCOMES]->name, cases[i][1]);
        assert_string_equal(planned.solvers[STAGE_LEVELS]->name, cases[i][1]);
        wythoff_rules_free(planned.header.rules);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_queen_has_her_own_solvers_however_she_is_spelled),
        cmocka_unit_test(every_spelling_of_the_queen_gets_the_same_bytes_from_the_sweep),
        cmocka_unit_test(asking_for_the_sweep_avoids_both_of_the_queens_solvers),
        cmocka_unit_test(leaps_a_band_or_endings_beside_the_queen_go_to_the_front),
        cmocka_unit_test(any_other_change_to_the_queen_goes_to_the_sweep),
        cmocka_unit_test(
            the_sweep_takes_outcomes_and_levels_while_the_endings_keep_to_a_small_corner),
    };
    return RUN_TESTS(tests);
}
