/* The sweep's endings and levels: against the general solver, which shares none of its marks,
 * against stored Grundy values, and against known pairs. */
#include <stdio.h>
#include <unistd.h>

#include "random_condition.h"
#include "rules/rules.h"
#include "support.h"

/* Appends a `loss` or a `win` that keeps to a corner. */
static void add_random_ending(char *spec, size_t room)
{
    size_t used = strlen(spec);
    const char *word = random_below(2) ? "loss" : "win";
    unsigned bound = (unsigned)random_below(random_below(2) ? 12 : 200);
    if (random_below(3) == 0)
        snprintf(spec + used, room - used, "+%s(x+y<=%u)", word, bound);
    else if (random_below(2))
        snprintf(spec + used, room - used, "+%s(x=%u and y=%u)", word, (unsigned)random_below(90),
                 bound);
    else
        snprintf(spec + used, room - used, "+%s(x<=%u and y<=%u and (%s))", word,
                 (unsigned)random_below(100), bound, random_condition("xy", random_below(2)));
}

/* A job that both solvers take. Its rules last until the next call. */
static wythoff_job random_job(void)
{
    static char spec[4000];
    for (wythoff_rules *rules;;) {
        snprintf(spec, sizeof spec, "%s", random_spec());
        for (uint64_t endings = random_below(3); endings > 0; endings--)
            add_random_ending(spec, sizeof spec);
        if (wythoff_rules_parse(spec, &rules, nullptr))
            continue;
        uint64_t size = 1 + random_below(330);
        bool suits = !rules_have_blocking(rules) && !rules->shapes.reflect &&
                     rules->ending_bound <= MAX_SEEDED_ENDING &&
                     !rules_allow_size(rules, size, nullptr);
        wythoff_rules_free(rules);
        if (suits)
            return (wythoff_job){.rules = spec,
                                 .size = size,
                                 .rows = random_below(3) ? 0 : 1 + random_below(size),
                                 .level_count = random_below(3) ? 1 + random_below(8) : 0,
                                 .threads = 1 + (unsigned)random_below(3),
                                 .force = true};
    }
}

static void expect_same_bytes(const char *a, const char *b, const wythoff_job *job)
{
    buffer first = read_file(a), second = read_file(b);
    if (first.length != second.length || memcmp(first.data, second.data, first.length) != 0)
        fail_msg("%s and %s differ for %s, size %u, rows %u, %u levels", a, b, job->rules,
                 (unsigned)job->size, (unsigned)job->rows, (unsigned)job->level_count);
    buffer_free(&first);
    buffer_free(&second);
}

/* Solves by both, and resumes the sweep from copies that are cut at random. */
static void compare_solvers(wythoff_job job, unsigned strip_log, int cuts)
{
    job.solver = WYTHOFF_SOLVER_GENERAL;
    wythoff_close(make_table("general.wtb", job, strip_log));
    job.solver = WYTHOFF_SOLVER_SWEEP;
    wythoff_close(make_table("sweep.wtb", job, strip_log));
    expect_same_bytes("general.wtb", "sweep.wtb", &job);
    buffer whole = read_file("general.wtb");
    for (job.resume = true; cuts > 0; cuts--) {
        unlink("resumed.wtb");
        write_file("resumed.wtb.partial", whole.data, random_below(whole.length));
        EXPECT_OK(generate_with("resumed.wtb", job, strip_log, &error));
        expect_same_bytes("general.wtb", "resumed.wtb", &job);
    }
    buffer_free(&whole);
}

TEST(the_sweep_and_the_general_solver_write_the_same_bytes)
{
    for (int i = 0; i < DRAWS(150); i++)
        compare_solvers(random_job(), random_below(4) ? 6 : 0, 2);
}

TEST(they_agree_where_the_levels_take_several_batches)
{
    /* Too many strips for a batch; too many runs of the level; too many of those below it. */
    compare_solvers((wythoff_job){.rules = "terminal:70", .size = 12000, .level_count = 3}, 6, 4);
    compare_solvers((wythoff_job){.rules = "slide:0,700+bishop",
                                  .size = 2000,
                                  .rows = 200,
                                  .level_count = 2,
                                  .threads = 3},
                    6, 2);
    compare_solvers((wythoff_job){.size = 9000, .level_count = 6, .threads = 2}, 6, 4);
}

TEST(they_agree_where_the_queens_short_cut_is_taken_and_where_it_fails)
{
    static const char *const specs[] = {"wythoff+misere", "maharaja+win(x+y<150)",
                                        "wythoff+leap:55,89+leap:3,5",
                                        "wythoff+loss(x=70 and y>=150 and y<300 and y%9>0)"};
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        compare_solvers((wythoff_job){.rules = specs[i], .size = 1500, .level_count = 3}, 6, 2);
    compare_solvers((wythoff_job){.size = 700, .rows = 333, .level_count = 40}, 0, 2);
}

/* Level v of the table, which the caller frees. */
static buffer level_pairs(const wythoff_table *table, unsigned level)
{
    wythoff_table *opened = nullptr;
    EXPECT_OK(wythoff_open_level(table, level, nullptr, nullptr, &opened, &error));
    buffer pairs = all_pairs(opened);
    wythoff_close(opened);
    return pairs;
}

TEST(wythoffs_levels_are_the_known_ones)
{
    static const struct {
        size_t count;
        wythoff_position first[8];
    } known[] = {
        {381967, {{0, 1}, {2, 2}, {3, 6}, {4, 8}, {5, 7}, {9, 14}, {10, 16}, {11, 19}}},
        {381966, {{0, 2}, {1, 1}, {3, 4}, {5, 8}, {6, 11}, {7, 13}, {9, 16}, {10, 14}}},
        {381966, {{0, 3}, {1, 5}, {2, 4}, {6, 6}, {7, 8}, {9, 17}, {10, 15}, {11, 20}}},
    };
    wythoff_table *table = make_table("t.wtb", (wythoff_job){.size = 1000000, .level_count = 4}, 0);
    for (unsigned i = 0; i < COUNT_OF(known); i++) {
        buffer pairs = level_pairs(table, i + 1);
        assert_int_equal(BUFFER_COUNT(&pairs, wythoff_position), known[i].count);
        assert_memory_equal(pairs.data, known[i].first, sizeof known[i].first);
        buffer_free(&pairs);
    }
    wythoff_close(table);
}

TEST(each_level_is_where_the_stored_grundy_values_are)
{
    static const char *const specs[] = {"wythoff", "maharaja", "fraenkel:3", "connell:3", "king"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        wythoff_job job = {.rules = specs[i], .size = 400, .values = WYTHOFF_GRUNDY};
        wythoff_table *values = make_table("values.wtb", job, 0);
        job = (wythoff_job){.rules = specs[i], .size = 400, .level_count = 256};
        wythoff_table *levels = make_table("levels.wtb", job, 0);
        for (unsigned level = 0; level < 256; level += level < 5 ? 1 : 50) {
            buffer expected = level_pairs(values, level), found = level_pairs(levels, level);
            assert_int_equal(found.length, expected.length);
            assert_true(!found.length || !memcmp(found.data, expected.data, found.length));
            buffer_free(&expected);
            buffer_free(&found);
        }
        wythoff_close(values);
        wythoff_close(levels);
    }
}

TEST(a_corner_with_more_losses_than_a_block_holds_is_cut_into_several)
{
    enum { SIDE = 1500 };
    wythoff_job job = {.rules = "rook+loss(x<1500 and y<1500)", .size = 2 * (uint64_t)SIDE};
    wythoff_table *table = make_table("t.wtb", job, 0);
    buffer pairs = all_pairs(table);
    /* The corner's upper half, and then Nim's diagonal. */
    assert_int_equal(BUFFER_COUNT(&pairs, wythoff_position), SIDE * (SIDE + 1) / 2 + SIDE);
    buffer_free(&pairs);
    wythoff_close(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sweep_and_the_general_solver_write_the_same_bytes),
        cmocka_unit_test(they_agree_where_the_levels_take_several_batches),
        cmocka_unit_test(they_agree_where_the_queens_short_cut_is_taken_and_where_it_fails),
        cmocka_unit_test(wythoffs_levels_are_the_known_ones),
        cmocka_unit_test(each_level_is_where_the_stored_grundy_values_are),
        cmocka_unit_test(a_corner_with_more_losses_than_a_block_holds_is_cut_into_several),
    };
    return RUN_TESTS(tests);
}
