/* The parallel sweep, against the plain sweep's bytes and against brute force. Narrow strips give a
 * small board many segments and joins. */
#include <stdio.h>
#include <stdlib.h>

#include "brute.h"
#include "solve/front/parallel_sweep.h"
#include "solve/front/strides.h"
#include "solve/generate.h"
#include "support.h"

enum { MIB = 1 << 20 };

/* A leap that is about as steep as the beam changes it most. */
static const char *random_beam_spec(unsigned most_leaps)
{
    static char spec[400];
    unsigned band = random_below(2) ? 1 : 1 + (unsigned)random_below(random_below(4) ? 4 : 150);
    int used = band == 1 && random_below(2) ? sprintf(spec, "wythoff")
                                            : sprintf(spec, "rook+band:%u", band);
    for (uint64_t leaps = random_below(most_leaps + 1); leaps > 0; leaps--) {
        unsigned dx = 1 + (unsigned)random_below(random_below(4) ? 6 : 40);
        unsigned dy = MIN(dx * band + dx / 2 + (unsigned)random_below(3), 1000);
        used += sprintf(spec + used, "+leap:%u,%u", dx, dy);
    }
    unsigned x = (unsigned)random_below(20), y = (unsigned)random_below(150);
    const char *ending = random_below(2) ? "loss" : "win";
    if (random_below(4) == 0)
        used += sprintf(spec + used, "+%s(x+y<=%u)", ending, x);
    if (random_below(4) == 0)
        used += sprintf(spec + used, "+%s(x=%u and y=%u)", ending, x, y);
    if (random_below(4) == 0 || !strchr(spec + strlen("rook+"), '+'))
        sprintf(spec + used, "+misere");
    return spec;
}

static wythoff_job random_job(uint64_t most_size)
{
    uint64_t size = 1 + random_below(most_size);
    return (wythoff_job){.rules = random_beam_spec(4),
                         .size = size,
                         .rows = random_below(4) ? 0 : 1 + random_below(size),
                         .threads = 1 + (unsigned)random_below(3),
                         .force = true};
}

static void expect_bytes_of_plain_sweep(const char *path, wythoff_job job, unsigned strip_log)
{
    job.solver = WYTHOFF_SOLVER_SWEEP;
    job.threads = 1;
    job.force = true;
    job.resume = false;
    job.progress = nullptr;
    EXPECT_OK(generate_with("plain.wtb", job, strip_log, &error));
    buffer ours = read_file(path), plain = read_file("plain.wtb");
    if (ours.length != plain.length || memcmp(ours.data, plain.data, ours.length) != 0)
        fail_msg("%s differs for %s, size %u, rows %u, strip_log %u", path, job.rules,
                 (unsigned)job.size, (unsigned)job.rows, strip_log);
    buffer_free(&ours);
    buffer_free(&plain);
}

/* Taking over from the front, the plain sweep rebuilds its marks from the strips written. */
static bool note_handover(void *strips, const wythoff_progress *progress)
{
    if (!strcmp(progress->stage, "rebuilding the marks"))
        *(uint64_t *)strips = progress->total;
    return true;
}

static front_trial trial;

static wythoff_status run_trial(const solver_job *job, wythoff_error *error)
{
    return parallel_sweep_run_with(job, &trial, error);
}

/* Writes t.wtb and compares it. Returns the strip at which the plain sweep took over, or 0. */
static uint64_t compare(wythoff_job job, unsigned strip_log, solver_run *run)
{
    uint64_t handover = 0;
    job.progress = note_handover;
    job.context = &handover;
    job.force = true;
    plan made;
    EXPECT_OK(plan_job("t.wtb", &job, nullptr, &made, &error));
    made.header.strip_log = strip_log;
    made.solvers[STAGE_OUTCOMES] = &(solver){.run = run};
    EXPECT_OK(generate_planned("t.wtb", &job, &made, nullptr, &error));
    wythoff_rules_free(made.header.rules);
    expect_bytes_of_plain_sweep("t.wtb", job, strip_log);
    return handover;
}

TEST(the_named_games_are_followed_to_the_end_and_get_the_plain_sweeps_bytes)
{
    static const char *const specs[] = {"maharaja",           "wythoff+leap:5,8", "fraenkel:2",
                                        "wythoff+misere",     "terminal:100",     "fraenkel:1000",
                                        "fraenkel:2+leap:1,3"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        wythoff_job job = {.rules = specs[i], .size = 700000, .threads = 2};
        assert_int_equal(compare(job, 14, parallel_sweep_run), 0);
        job.size = strcmp(specs[i], "fraenkel:1000") ? 10000 : 5000000;
        assert_int_equal(compare(job, 6, parallel_sweep_run), 0);
    }
}

TEST(every_leap_of_up_to_eight_is_followed_to_the_end_and_guessed_right)
{
    for (unsigned dy = 1; dy <= 8; dy++)
        for (unsigned dx = 0; dx <= dy; dx++) {
            char spec[40];
            sprintf(spec, "wythoff+leap:%u,%u", dx, dy);
            wythoff_job job = {.rules = spec, .size = 40000, .threads = 2};
            trial = usual_front_trial();
            assert_int_equal(compare(job, 9, run_trial), 0);
            /* A wrong guess is mended by one thread, while the others wait. */
            assert_in_range(trial.guesses, 10, 100);
            assert_in_range(trial.right_guesses, trial.guesses * 9 / 10, trial.guesses);
        }
}

TEST(random_rules_get_the_plain_sweeps_bytes)
{
    int followed = 0;
    for (int i = 0; i < 60; i++)
        followed += !compare(random_job(30000), 6 + (unsigned)random_below(4), parallel_sweep_run);
    assert_in_range(followed, 45, 60);
}

/* By the definition, from all the P-positions before it. Only (0, 0) has no move. */
static bool is_p(const brute *game, const buffer *earlier, int x, int y)
{
    wythoff_role ending = brute_ending(game, x, y);
    if (ending || x + y == 0)
        return ending ? ending == WYTHOFF_TERM_LOSS : !game->misere;
    const wythoff_position *found = earlier->data;
    for (size_t i = BUFFER_COUNT(earlier, wythoff_position); i-- > 0;) {
        int dx = x - (int)found[i].x, dy = y - (int)found[i].y;
        if (dy >= 0 && game->takes[dx * game->size + dy])
            return false;
    }
    return true;
}

TEST(random_rules_agree_with_brute_force)
{
    enum { SIZE = 640 }; /* the opening has 256 columns, or 320 with a small ending */
    for (int i = 0; i < 4; i++) {
        wythoff_job job = {.size = SIZE, .threads = 2, .force = true};
        do
            job.rules = random_beam_spec(3);
        while (strstr(job.rules, "band") || strstr(job.rules, " and "));
        brute game = brute_solve_rows(job.rules, SIZE, 0); /* only for its moves */
        buffer positions = {}, expected = {};
        for (int x = 0; x < SIZE; x++)
            for (int y = 0; y < SIZE; y++)
                if (is_p(&game, &positions, x, y)) {
                    wythoff_position at = {(uint64_t)x, (uint64_t)y};
                    buffer_append(&positions, &at, sizeof at);
                    buffer_append(&expected, &at, x <= y ? sizeof at : 0);
                }
        wythoff_table *table = make_table("t.wtb", job, 6);
        buffer pairs = all_pairs(table);
        if (pairs.length != expected.length || memcmp(pairs.data, expected.data, pairs.length) != 0)
            fail_msg("%s has other pairs", job.rules);
        brute_free(&game);
        buffer_free(&positions);
        buffer_free(&expected);
        buffer_free(&pairs);
        wythoff_close(table);
    }
}

/* Pairs in falling columns, at random heights about the floor. */
static front random_front(void)
{
    front near = {.count = 1 + (uint32_t)random_below(random_below(4) ? 3 : MOST_NEAR)};
    int x = 0;
    for (size_t i = near.count; i-- > 0;) {
        x -= 1 + (int)random_below(2);
        near.pairs[i] = (near_pair){(int16_t)x, (int16_t)((int)random_below(2 * near.count) - 2)};
    }
    return near;
}

TEST(guesses_that_are_wrong_on_purpose_change_nothing)
{
    trial = usual_front_trial();
    for (int i = 0; i < 40; i++) {
        trial.cold = random_front();
        trial.warm_up = random_below(3) ? 0 : 64;
        compare(random_job(20000), 6, run_trial);
    }
    assert_in_range(trial.guesses - trial.right_guesses, 500, trial.guesses - 1);

    /* Its pairs are so high that the guess's own beam is too wide. The true one isn't. */
    trial = (front_trial){.cold.count = MOST_NEAR, .most_near = MOST_NEAR};
    for (int i = 0; i < MOST_NEAR; i++)
        trial.cold.pairs[i] = (near_pair){(int16_t)(i - MOST_NEAR), (int16_t)(1000 + i)};
    wythoff_job job = {.rules = "maharaja", .size = 20000, .threads = 2};
    assert_int_equal(compare(job, 6, run_trial), 0);
    assert_true(trial.guesses > 0 && trial.right_guesses == 0);
}

TEST(a_beam_that_grows_too_wide_is_finished_by_the_plain_sweep)
{
    trial = usual_front_trial();
    trial.warm_up = 128;
    wythoff_job job = {.rules = "maharaja+leap:4,6+leap:5,8", .size = 60000, .threads = 2};
    uint64_t latest = 0;
    for (trial.most_near = 4; trial.most_near < 8; trial.most_near++) {
        uint64_t handover = compare(job, 6, run_trial);
        latest = MAX(latest, handover);
    }
    assert_in_range(latest, 10, 600); /* the opening has 4 strips */

    /* Hundreds of pairs are within this leap, and hundreds above the floor after this ending. */
    job.rules = "wythoff+leap:610,987";
    assert_int_not_equal(compare(job, 8, parallel_sweep_run), 0);
    job.rules = "wythoff+loss(x=0 and y<900 and y%3=0)";
    assert_int_not_equal(compare(job, 8, parallel_sweep_run), 0);
}

TEST(a_game_whose_fronts_seldom_recur_outlasts_the_memo)
{
    wythoff_job job = {.rules = "wythoff+leap:21,34", .size = 1000000, .threads = 1};
    assert_int_equal(compare(job, 14, parallel_sweep_run), 0);
}

TEST(a_beam_may_have_many_distinct_steps)
{
    /* Over 128 in a strip, so that a step's number takes two bytes. */
    wythoff_job job = {
        .rules = "maharaja+leap:1,3+leap:2,3+leap:2,4+leap:3,4+leap:3,5+leap:4,6+leap:4,7+leap:5,8",
        .size = 400000,
        .threads = 2};
    assert_int_equal(compare(job, 14, parallel_sweep_run), 0);
}

TEST(a_step_that_the_alphabet_has_no_room_for_is_refused_until_room_is_made)
{
    wythoff_rules *queen = parsed("wythoff");
    stride_memo *memo = strides_new(&(front_rules){&queen->shapes, 1, MOST_NEAR});
    const uint64_t all_but_first = ~UINT64_C(1);
    for (int age = 1; age <= MOST_BEAM_STEPS + 2; age++) {
        placed_front at = {.near = {1, {{(int16_t)-age, -1}}}};
        uint8_t room[64], *numbers = room;
        bool solved = strides_solve(memo, &at, &all_but_first, 64, &numbers);
        assert_int_equal(solved, age != MOST_BEAM_STEPS + 1);
        if (solved)
            assert_int_equal(strides_alphabet(memo)->steps[room[0]].dx, age);
        else
            strides_make_room(memo);
    }
    free(memo);
    wythoff_rules_free(queen);
}

TEST(a_table_that_is_cut_anywhere_is_resumed)
{
    for (int i = 0; i < 12; i++) {
        wythoff_job job = random_job(30000);
        EXPECT_OK(generate_with("whole.wtb", job, 6, &error));
        buffer whole = read_file("whole.wtb");
        job.resume = true;
        for (uint64_t part = 1; part <= 64; part *= 8) {
            write_file("t.wtb.partial", whole.data, random_below(whole.length) / part);
            EXPECT_OK(generate_with("t.wtb", job, 6, &error));
            assert_same_file("t.wtb", "whole.wtb");
        }
        buffer_free(&whole);
    }
}

TEST(a_board_of_any_size_is_planned_in_a_few_mib)
{
    static const wythoff_job jobs[] = {
        {.rules = "maharaja", .size = WYTHOFF_MAX_SIZE, .threads = 2},
        {.rules = "fraenkel:2", .size = WYTHOFF_MAX_SIZE, .rows = 100, .threads = 2}};
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        plan made;
        EXPECT_OK(plan_job(nullptr, &jobs[i], nullptr, &made, &error));
        assert_in_range(plan_memory(&made), MIB, 32 * MIB);
        wythoff_rules_free(made.header.rules);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_named_games_are_followed_to_the_end_and_get_the_plain_sweeps_bytes),
        cmocka_unit_test(every_leap_of_up_to_eight_is_followed_to_the_end_and_guessed_right),
        cmocka_unit_test(random_rules_get_the_plain_sweeps_bytes),
        cmocka_unit_test(random_rules_agree_with_brute_force),
        cmocka_unit_test(guesses_that_are_wrong_on_purpose_change_nothing),
        cmocka_unit_test(a_beam_that_grows_too_wide_is_finished_by_the_plain_sweep),
        cmocka_unit_test(a_game_whose_fronts_seldom_recur_outlasts_the_memo),
        cmocka_unit_test(a_beam_may_have_many_distinct_steps),
        cmocka_unit_test(a_step_that_the_alphabet_has_no_room_for_is_refused_until_room_is_made),
        cmocka_unit_test(a_table_that_is_cut_anywhere_is_resumed),
        cmocka_unit_test(a_board_of_any_size_is_planned_in_a_few_mib),
    };
    return RUN_TESTS(tests);
}
