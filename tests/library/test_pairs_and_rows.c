/* Pairs by window and by number, and windows by rows, against brute force. */
#include "base/error.h"
#include "brute.h"

enum { SIZE = 100 };

static wythoff_window random_window(uint64_t size)
{
    wythoff_window window = {random_below(size), random_below(size), 0, 0};
    window.width = 1 + random_below(size - window.x);
    window.height = 1 + random_below(size - window.y);
    return window;
}

static void compare_pairs(const wythoff_table *table, const wythoff_position *pairs, size_t total)
{
    assert_int_equal(wythoff_table_info(table)->pairs, total);
    for (int round = 0; round < 10 && total; round++) {
        wythoff_window window = random_window(wythoff_table_info(table)->size);
        uint64_t count, expected = 0;
        for (size_t i = 0; i < total; i++)
            expected +=
                pairs[i].x - window.x < window.width && pairs[i].y - window.y < window.height;
        EXPECT_OK(wythoff_count_pairs(table, window, &count, &error));
        assert_int_equal(count, expected);

        static wythoff_position read[5000];
        size_t first = random_below(total);
        size_t wanted = 1 + random_below(MIN(total - first, COUNT_OF(read)));
        EXPECT_OK(wythoff_read_pairs(table, first, wanted, read, &error));
        assert_memory_equal(read, pairs + first, wanted * sizeof *read);
    }
}

TEST(pairs_are_counted_and_numbered_under_any_rules)
{
    for (int round = 0; round < 15; round++) {
        wythoff_job job = {.size = SIZE, .rules = random_spec()};
        brute game = brute_solve(job.rules, SIZE);
        static wythoff_position pairs[SIZE * SIZE];
        size_t total = 0;
        for (uint64_t x = 0; x < SIZE; x++)
            for (uint64_t y = x; y < SIZE; y++)
                if (game.p[brute_at(&game, x, y)])
                    pairs[total++] = (wythoff_position){x, y};
        wythoff_table *table = make_table("t.wtb", job, 6);
        compare_pairs(table, pairs, total);
        wythoff_close(table);
        brute_free(&game);
    }
}

TEST(a_window_too_wide_to_walk_is_counted_by_halves)
{
    wythoff_table *table =
        make_table("t.wtb", (wythoff_job){.size = 600000, .rules = "gdwn:1,2"}, 0);
    buffer pairs = all_pairs(table);
    compare_pairs(table, pairs.data, BUFFER_COUNT(&pairs, wythoff_position));
    buffer_free(&pairs);
    wythoff_close(table);
}

TEST(the_column_limit_is_what_the_fullest_column_holds)
{
    const char *specs[] = {"wythoff", "blocking:3", "slide:0,2+bishop", "slide:0,5+slide:3,0"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        brute game = brute_solve(specs[i], SIZE);
        uint64_t most = 0;
        for (uint64_t x = 0; x < SIZE; x++) {
            uint64_t held = 0;
            for (uint64_t y = 0; y < SIZE; y++)
                held += game.p[brute_at(&game, x, y)];
            most = MAX(most, held);
        }
        wythoff_rules *rules = parsed(specs[i]);
        assert_int_equal(wythoff_rules_column_limit(rules), most);
        wythoff_rules_free(rules);
        brute_free(&game);
    }
    wythoff_rules *rules = parsed("bishop+leap:0,1");
    assert_int_equal(wythoff_rules_column_limit(rules), 0);
    assert_int_equal(wythoff_rules_column_limit(nullptr), 0);
    wythoff_rules_free(rules);
}

/* Under the rook alone the game is Nim: the Grundy value is x xor y. */
typedef struct {
    wythoff_rows rows;
    uint64_t seen;
} nim_reader;

static wythoff_status expect_nim(void *context, const wythoff_row_part *part, wythoff_error *)
{
    nim_reader *reader = context;
    wythoff_window window = reader->rows.window;
    uint64_t row = reader->seen / window.width, wrong = 0;
    assert_int_equal(part->x, window.x + reader->seen % window.width);
    assert_int_equal(part->y, window.y + (reader->rows.top_first ? window.height - 1 - row : row));
    for (size_t i = 0; i < part->count; i++) {
        uint64_t grundy = (part->x + i) ^ part->y;
        wrong += part->cells[i] != (reader->rows.value == WYTHOFF_GRUNDY ? grundy : grundy == 0);
    }
    assert_int_equal(wrong, 0);
    reader->seen += part->count;
    return WYTHOFF_OK;
}

TEST(rows_come_in_order_from_memory_or_from_a_scratch_file)
{
    wythoff_job job = {.size = 30000, .rows = 80, .rules = "rook", .values = WYTHOFF_GRUNDY};
    wythoff_table *table = make_table("t.wtb", job, 0);
    const wythoff_window windows[] = {{3, 5, 200, 70}, {1, 2, 29999, 78}, {7, 9, 20, 20000}};
    for (unsigned i = 0; i < 4 * COUNT_OF(windows); i++) {
        nim_reader reader = {.rows = {.window = windows[i / 4],
                                      .value = i & 1 ? WYTHOFF_GRUNDY : WYTHOFF_OUTCOMES,
                                      .top_first = i & 2}};
        EXPECT_OK(wythoff_each_row(table, &reader.rows, expect_nim, &reader, &error));
        assert_int_equal(reader.seen, windows[i / 4].width * windows[i / 4].height);
    }
    wythoff_close(table);
}

static wythoff_status refuse(void *, const wythoff_row_part *part, wythoff_error *error)
{
    return FAIL(error, WYTHOFF_CANCELLED, "stopped at row %d", (int)part->y);
}

TEST(bad_arguments_are_refused_and_a_visitor_can_stop_the_rows)
{
    wythoff_table *table = make_table("t.wtb", (wythoff_job){.size = 10}, 0);
    wythoff_rows rows = {.window = {0, 2, 10, 8}}, past = {.window = {0, 2, 10, 9}};
    wythoff_rows depth = {.window = rows.window, .value = WYTHOFF_DEPTH};
    wythoff_position pairs[5];
    uint64_t count;
    EXPECT_ERROR(WYTHOFF_CANCELLED, "row 2",
                 wythoff_each_row(table, &rows, refuse, nullptr, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "outside",
                 wythoff_each_row(table, &past, refuse, nullptr, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "no depth",
                 wythoff_each_row(table, &depth, refuse, nullptr, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "outside",
                 wythoff_count_pairs(table, past.window, &count, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "no pair 4", wythoff_read_pairs(table, 0, 5, pairs, &error));
    EXPECT(WYTHOFF_INVALID, wythoff_read_pairs(table, UINT64_MAX, 2, pairs, &error));
    EXPECT_OK(wythoff_read_pairs(table, 4, 0, nullptr, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL",
                 wythoff_each_row(nullptr, &rows, refuse, nullptr, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL",
                 wythoff_each_row(table, nullptr, refuse, nullptr, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL", wythoff_each_row(table, &rows, nullptr, nullptr, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL",
                 wythoff_count_pairs(nullptr, rows.window, &count, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL", wythoff_count_pairs(table, rows.window, nullptr, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL", wythoff_read_pairs(nullptr, 0, 1, pairs, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL", wythoff_read_pairs(table, 0, 1, nullptr, &error));
    wythoff_close(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_are_counted_and_numbered_under_any_rules),
        cmocka_unit_test(a_window_too_wide_to_walk_is_counted_by_halves),
        cmocka_unit_test(the_column_limit_is_what_the_fullest_column_holds),
        cmocka_unit_test(rows_come_in_order_from_memory_or_from_a_scratch_file),
        cmocka_unit_test(bad_arguments_are_refused_and_a_visitor_can_stop_the_rows),
    };
    return RUN_TESTS(tests);
}
