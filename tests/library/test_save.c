/* Saving an open table under a name. */
#include <unistd.h>

#include "support.h"

/* Its file takes more than one piece to copy. */
static const wythoff_job large = {.size = 300000, .rules = "gdwn:1,2"};

static bool stop_once_begun(void *, const wythoff_progress *progress)
{
    return progress->done == 0;
}

TEST(a_nameless_table_is_saved_with_the_bytes_that_generate_writes)
{
    wythoff_table *table;
    EXPECT_OK(wythoff_solve(&large, &table, &error));
    EXPECT_OK(wythoff_generate("generated.wtb", &large, &error));
    EXPECT_OK(wythoff_save(table, "saved.wtb", false, nullptr, &error));
    assert_same_file("saved.wtb", "generated.wtb");
    wythoff_close(table);

    EXPECT_OK(wythoff_open("saved.wtb", &table, &error));
    EXPECT_OK(wythoff_save(table, "saved.wtb", false, nullptr, &error));
    assert_same_file("saved.wtb", "generated.wtb");
    wythoff_close(table);
}

TEST(a_file_that_is_no_table_is_replaced_only_by_force)
{
    wythoff_table *table = make_table("t.wtb", (wythoff_job){.size = 10}, 0);
    write_file("notes", "my notes", 8);
    EXPECT_ERROR(WYTHOFF_INVALID, "`force`", wythoff_save(table, "notes", false, nullptr, &error));
    EXPECT_OK(wythoff_save(table, "notes", true, nullptr, &error));
    assert_same_file("notes", "t.wtb");
    wythoff_close(table);
}

TEST(a_cancel_or_a_file_cut_short_leaves_nothing)
{
    wythoff_table *table = make_table("t.wtb", large, 0);
    wythoff_run run = {.progress = stop_once_begun};
    EXPECT(WYTHOFF_CANCELLED, wythoff_save(table, "copy.wtb", false, &run, &error));
    assert_int_equal(truncate("t.wtb", 70000), 0);
    EXPECT(WYTHOFF_DAMAGED, wythoff_save(table, "copy.wtb", false, nullptr, &error));
    assert_int_not_equal(access("copy.wtb", F_OK), 0);
    assert_int_not_equal(access("copy.wtb.partial", F_OK), 0);
    wythoff_close(table);
}

TEST(a_level_and_a_null_are_refused)
{
    wythoff_table *table = make_table("t.wtb", (wythoff_job){.size = 10, .level_count = 2}, 0);
    wythoff_table *level;
    EXPECT_OK(wythoff_open_level(table, 1, nullptr, nullptr, &level, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "one level",
                 wythoff_save(level, "l.wtb", false, nullptr, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "'table'",
                 wythoff_save(nullptr, "l.wtb", false, nullptr, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "'path'", wythoff_save(table, nullptr, false, nullptr, &error));
    wythoff_close(level);
    wythoff_close(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_nameless_table_is_saved_with_the_bytes_that_generate_writes),
        cmocka_unit_test(a_file_that_is_no_table_is_replaced_only_by_force),
        cmocka_unit_test(a_cancel_or_a_file_cut_short_leaves_nothing),
        cmocka_unit_test(a_level_and_a_null_are_refused),
    };
    return RUN_TESTS(tests);
}
