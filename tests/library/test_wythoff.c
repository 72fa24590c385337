/* Wythoff's own game: every solver, thread count and CPU path against brute force and each other.
 */
#include <stdlib.h>

#include "support.h"

static void assert_all_ways_agree(wythoff_job job, unsigned strip_log)
{
    for (unsigned way = 0; way < 4; way++) {
        job.solver = way == 3 ? WYTHOFF_SOLVER_SWEEP : WYTHOFF_SOLVER_AUTO;
        job.threads = 1 + way;
        setenv("WYTHOFF_CPU", way == 1 ? "portable" : "avx2", 1);
        EXPECT_OK(generate_with(way ? "other.wtb" : "first.wtb", job, strip_log, &error));
        if (way)
            assert_same_file("first.wtb", "other.wtb");
    }
}

/* The plain walk: each heap that isn't yet used takes the next difference. */
static void assert_plain_pairs(const char *path)
{
    wythoff_table *table = nullptr;
    EXPECT_OK(wythoff_open(path, &table, &error));
    const wythoff_info *info = wythoff_table_info(table);
    buffer stored = all_pairs(table);
    const wythoff_position *pairs = stored.data;
    bool *used = calloc(info->size, sizeof *used);
    uint64_t k = 0, wrong = 0;
    for (uint64_t x = 0; x + k < info->size && x < info->rows; x++)
        if (!used[x]) {
            wrong += k >= info->pairs || pairs[k].x != x || pairs[k].y != x + k;
            used[x + k++] = true;
        }
    free(used);
    assert_int_equal(wrong, 0);
    assert_int_equal(info->pairs, k);
    EXPECT_OK(wythoff_verify(table, nullptr, &error));
    buffer_free(&stored);
    wythoff_close(table);
}

TEST(every_size_up_to_400_matches_brute_force_in_both_layouts)
{
    enum { LARGEST = 400 };
    static uint8_t outcomes[LARGEST][LARGEST], read[LARGEST * LARGEST];
    for (int y = 0; y < LARGEST; y++)
        for (int x = 0; x < LARGEST; x++) {
            bool wins = false;
            for (int t = 1; t < LARGEST && !wins; t++)
                wins = (t <= x && outcomes[y][x - t]) || (t <= y && outcomes[y - t][x]) ||
                       (t <= x && t <= y && outcomes[y - t][x - t]);
            outcomes[y][x] = !wins;
        }
    for (uint64_t size = 1; size <= LARGEST; size++)
        for (int dense = 0; dense < 2; dense++) {
            assert_all_ways_agree((wythoff_job){.size = size, .layout = dense}, size % 2 ? 6 : 0);
            wythoff_table *table = nullptr;
            EXPECT_OK(wythoff_open("first.wtb", &table, &error));
            EXPECT_OK(
                wythoff_read_outcomes(table, (wythoff_window){0, 0, size, size}, read, &error));
            for (uint64_t y = 0; y < size; y++)
                assert_memory_equal(read + y * size, outcomes[y], size);
            wythoff_close(table);
        }
}

TEST(sizes_on_both_sides_of_word_and_block_boundaries_agree)
{
    /* Where the board's edge meets a boundary, and where its last pair's x does. */
    static const uint64_t edges[] = {512, 768, 829, 1024, 1243, 1657, 2048, 8192, 13255, 65536};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        for (uint64_t size = edges[i] - 3; size <= edges[i] + 3; size++) {
            assert_all_ways_agree((wythoff_job){.size = size}, i % 2 ? 7 : 8);
            assert_plain_pairs("first.wtb");
        }
}

TEST(full_width_strips_agree_on_both_sides_of_their_boundaries)
{
    /* The last pair's x crosses 2^20, and then 3 * 2^20, where marks are first read back. */
    static const uint64_t sizes[] = {1696631, 1696633, 5089894, 5089897, 7500000};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_all_ways_agree((wythoff_job){.size = sizes[i]}, 0);
        assert_plain_pairs("first.wtb");
    }
}

TEST(random_sizes_rows_and_strips_agree)
{
    for (int i = 0; i < 40; i++) {
        wythoff_job job = {.size = 1 + random_below(100000)};
        job.rows = i % 2 ? random_below(job.size) : 0;
        assert_all_ways_agree(job, 6 + (unsigned)random_below(9));
        assert_plain_pairs("first.wtb");
    }
}

TEST(both_solvers_of_grundy_values_agree_on_square_and_thin_boards)
{
    static const uint64_t boards[][2] = {{1, 0},     {128, 0},   {129, 0},   {600, 0},
                                         {700, 257}, {30000, 1}, {40000, 9}, {14000, 130}};
    for (size_t i = 0; i < COUNT_OF(boards); i++)
        assert_all_ways_agree(
            (wythoff_job){.size = boards[i][0], .rows = boards[i][1], .values = WYTHOFF_GRUNDY}, 0);
}

TEST(a_thin_board_is_that_part_of_the_square_one)
{
    enum { SIZE = 500, ROWS = 130 };
    static uint32_t square[SIZE * ROWS], thin[SIZE * ROWS];
    wythoff_table *whole = make_table("square.wtb", (wythoff_job){.size = SIZE, .values = 3}, 0);
    wythoff_table *part =
        make_table("thin.wtb", (wythoff_job){.size = SIZE, .rows = ROWS, .values = 3}, 0);
    for (int way = 0; way < 4; way++) {
        wythoff_window arm = {0, 0, way & 1 ? SIZE : ROWS, way & 1 ? ROWS : SIZE};
        wythoff_value kind = way & 2 ? WYTHOFF_GRUNDY : WYTHOFF_DEPTH;
        EXPECT_OK(wythoff_read_values(whole, kind, arm, square, &error));
        EXPECT_OK(wythoff_read_values(part, kind, arm, thin, &error));
        assert_memory_equal(square, thin, sizeof thin);
    }
    EXPECT_ERROR(
        WYTHOFF_INVALID, "the smaller below 130",
        wythoff_probe_value(part, WYTHOFF_DEPTH, (wythoff_position){ROWS, ROWS}, thin, &error));
    wythoff_close(whole);
    wythoff_close(part);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_up_to_400_matches_brute_force_in_both_layouts),
        cmocka_unit_test(sizes_on_both_sides_of_word_and_block_boundaries_agree),
        cmocka_unit_test(full_width_strips_agree_on_both_sides_of_their_boundaries),
        cmocka_unit_test(random_sizes_rows_and_strips_agree),
        cmocka_unit_test(both_solvers_of_grundy_values_agree_on_square_and_thin_boards),
        cmocka_unit_test(a_thin_board_is_that_part_of_the_square_one),
    };
    return RUN_TESTS(tests);
}
