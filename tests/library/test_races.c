/* A small job for each solver and each check, on several threads. scripts/test also runs this under
 * ThreadSanitizer, which sees a race even where it happens to do no harm. */
#include "support.h"

enum { NARROW = 8 }; /* so that a small board has many strips */

static void assert_threads_make_a_right_table(wythoff_job job)
{
    job.threads = 3;
    wythoff_table *table = make_table("t.wtb", job, NARROW);
    EXPECT_OK(
        wythoff_verify(table, &(wythoff_check){.by = WYTHOFF_BY_RULES, .threads = 3}, &error));
    wythoff_close(table);
}

TEST(threads_solve_and_check_outcomes_and_levels)
{
    const wythoff_job jobs[] = {{.size = 60000},
                                {.size = 30000, .rules = "maharaja"},
                                {.size = 20000, .rules = "gdwn:1,2"},
                                {.size = 10000, .rules = "blocking:6"},
                                {.size = 5000, .level_count = 3},
                                {.size = 400, .rules = "st:2,2"}};
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        assert_threads_make_a_right_table(jobs[i]);
}

TEST(threads_solve_and_check_values)
{
    const wythoff_job jobs[] = {
        {.size = 400, .values = WYTHOFF_GRUNDY},
        {.size = 300, .rules = "gdwn:2,3", .values = WYTHOFF_GRUNDY | WYTHOFF_DEPTH}};
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        assert_threads_make_a_right_table(jobs[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_solve_and_check_outcomes_and_levels),
        cmocka_unit_test(threads_solve_and_check_values),
    };
    return RUN_TESTS(tests);
}
