/* wythoff_count_cells() against the pairs, put in their cells one by one. */
#include "support.h"

enum { MOST_SIDE = 40 };

static void tally(wythoff_position at, wythoff_window window, uint32_t columns, uint32_t rows,
                  uint64_t *counts)
{
    uint64_t x = at.x - window.x, y = at.y - window.y;
    if (x < window.width && y < window.height)
        counts[y * rows / window.height * columns + x * columns / window.width]++;
}

static void compare_window(const wythoff_table *table, const buffer *all, wythoff_window window)
{
    uint32_t columns = 1 + (uint32_t)random_below(MIN(window.width, MOST_SIDE));
    uint32_t rows = 1 + (uint32_t)random_below(MIN(window.height, MOST_SIDE));
    uint64_t counts[MOST_SIDE * MOST_SIDE] = {99}, expected[MOST_SIDE * MOST_SIDE] = {};
    const wythoff_position *pairs = (const wythoff_position *)all->data;
    for (size_t i = 0; i < all->length / sizeof *pairs; i++) {
        tally(pairs[i], window, columns, rows, expected);
        if (pairs[i].x != pairs[i].y)
            tally((wythoff_position){pairs[i].y, pairs[i].x}, window, columns, rows, expected);
    }
    EXPECT_OK(wythoff_count_cells(table, window, columns, rows, counts, &error));
    assert_memory_equal(counts, expected, sizeof counts);
}

static void compare(wythoff_job job, unsigned strip_log)
{
    wythoff_table *table = make_table("t.wtb", job, strip_log);
    buffer all = all_pairs(table);
    compare_window(table, &all, (wythoff_window){0, 0, job.size, job.size});
    for (int i = 0; i < 6; i++) {
        wythoff_window window = {random_below(job.size), random_below(job.size), 0, 0};
        window.width = 1 + random_below(job.size - window.x);
        window.height = 1 + random_below(job.size - window.y);
        compare_window(table, &all, window);
    }
    buffer_free(&all);
    wythoff_close(table);
}

TEST(each_p_position_counts_once_under_any_rules_and_layout)
{
    for (int i = 0; i < 20; i++) {
        wythoff_layout layout = i % 4 ? WYTHOFF_LAYOUT_AUTO : WYTHOFF_LAYOUT_DENSE;
        compare((wythoff_job){.size = 200, .rules = random_spec(), .layout = layout}, 6);
    }
    compare((wythoff_job){.size = 300, .rows = 70, .rules = "blocking:9"}, 6);
}

TEST(blocks_that_are_searched_count_the_diagonal_once)
{
    compare((wythoff_job){.size = 2000000}, 0);
    compare((wythoff_job){.size = 1000000}, 16);
    compare((wythoff_job){.size = 300000, .rules = "rook"}, 0);
}

TEST(bad_arguments_are_refused)
{
    wythoff_table *table = make_table("t.wtb", (wythoff_job){.size = 10}, 0);
    wythoff_window board = {0, 0, 10, 10}, past = {1, 0, 10, 10};
    uint64_t counts[11];
    uint8_t mark;
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL",
                 wythoff_count_cells(nullptr, board, 1, 1, counts, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL", wythoff_count_cells(table, board, 1, 1, nullptr, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL", wythoff_overview(nullptr, board, 1, 1, &mark, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL", wythoff_overview(table, board, 1, 1, nullptr, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "outside",
                 wythoff_count_cells(table, past, 1, 1, counts, &error));
    EXPECT(WYTHOFF_INVALID, wythoff_count_cells(table, board, 0, 1, counts, nullptr));
    EXPECT(WYTHOFF_INVALID, wythoff_count_cells(table, board, 11, 1, counts, nullptr));
    wythoff_close(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_p_position_counts_once_under_any_rules_and_layout),
        cmocka_unit_test(blocks_that_are_searched_count_the_diagonal_once),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return RUN_TESTS(tests);
}
