/* The general solver on thin boards, where it takes a column in sections and passes over most. */
#include "support.h"

constexpr uint64_t TRILLION = 1'000'000'000'000;

static buffer pairs_of(wythoff_job job)
{
    wythoff_table *table = make_table("t.wtb", job, 0);
    buffer pairs = all_pairs(table);
    wythoff_close(table);
    return pairs;
}

TEST(a_board_of_a_trillion_has_the_few_pairs_of_a_short_one)
{
    static const char *const specs[] = {"r-wythoff",        "e-wythoff+misere",
                                        "f-wythoff",        "st:2,2",
                                        "modular:5",        "gurvich:2,3",
                                        "wythoff+win(x=3)", "bishop+move(i=0 and j%70=0 and x<=y)"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        buffer near = pairs_of((wythoff_job){.rules = specs[i], .size = 5000, .rows = 20});
        buffer far = pairs_of((wythoff_job){.rules = specs[i], .size = TRILLION, .rows = 20});
        assert_int_equal(far.length, near.length);
        assert_memory_equal(far.data, near.data, near.length);
        buffer_free(&near);
        buffer_free(&far);
    }
}

/* Each heap is a subtraction game, whose Grundy value is its remainder. */
TEST(pairs_that_are_far_apart_are_all_found)
{
    const uint64_t apart = 30000000001, in_a_column = TRILLION / apart + 1;
    wythoff_job job = {.rules = "move(i=0 and j<30000000001)", .size = TRILLION, .rows = 5};
    buffer found = pairs_of(job);
    const wythoff_position *pairs = found.data;
    assert_int_equal(BUFFER_COUNT(&found, wythoff_position), job.rows * in_a_column);
    for (size_t n = 0; n < job.rows * in_a_column; n++) {
        assert_int_equal(pairs[n].x, n / in_a_column);
        assert_int_equal(pairs[n].y, n / in_a_column + n % in_a_column * apart);
    }
    buffer_free(&found);
}

TEST(pairs_endings_and_levels_in_later_sections_pass_the_checker)
{
    static const char *const specs[] = {
        "bishop+move(i=0 and j<9000)",
        "slide:1,2+move(i=0 and j%3=0 and j<20000)+misere",
        "rook+loss(y=16383*x+x*x)+win(x=2 and y=40001)",
        "wythoff+loss(y=16384*x)",
        "wythoff+win(x=1 and y<33000)",
        "bishop+move(i=0 and j%2=0)+win(x<y and y%2=1 and y<45000)",
        "bishop+move(i=0 and j%5>0)+move(i=0 and y<38000)",
        "bishop+move(i=0 and j*j<400000000)",
    };
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        wythoff_job job = {.rules = specs[i], .size = 50000, .rows = 4, .level_count = 3};
        wythoff_table *table = make_table("t.wtb", job, 0);
        EXPECT_OK(wythoff_verify(table, nullptr, &error));
        wythoff_close(table);
    }
}

TEST(crowded_columns_get_the_sweeps_bytes)
{
    wythoff_job job = {.rules = "bishop+leap:0,7", .size = 33000, .rows = 3, .level_count = 2};
    EXPECT_OK(generate_with("sweep.wtb", job, 0, &error));
    job.solver = WYTHOFF_SOLVER_GENERAL;
    EXPECT_OK(generate_with("general.wtb", job, 0, &error));
    assert_same_file("general.wtb", "sweep.wtb");
}

TEST(a_column_that_must_have_too_many_pairs_is_refused_at_once)
{
    static const char *const specs[] = {"move(i+j<9)", "move(i+j<9)+misere", "move(i>0 and j>i)"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        wythoff_job job = {.rules = specs[i], .size = 100 * TRILLION, .rows = 9};
        EXPECT_ERROR(WYTHOFF_SYSTEM, "this job needs", wythoff_generate("t.wtb", &job, &error));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_board_of_a_trillion_has_the_few_pairs_of_a_short_one),
        cmocka_unit_test(pairs_that_are_far_apart_are_all_found),
        cmocka_unit_test(pairs_endings_and_levels_in_later_sections_pass_the_checker),
        cmocka_unit_test(crowded_columns_get_the_sweeps_bytes),
        cmocka_unit_test(a_column_that_must_have_too_many_pairs_is_refused_at_once),
    };
    return RUN_TESTS(tests);
}
