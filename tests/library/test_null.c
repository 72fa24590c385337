/* No public call crashes on a nullptr argument. */
#include "support.h"

#define REFUSES(name, call) EXPECT_ERROR(WYTHOFF_INVALID, "'" name "' is NULL", call)

static const wythoff_position at = {1, 2};
static const wythoff_window window = {0, 0, 1, 1};
static const wythoff_job job = {.size = 10, .values = WYTHOFF_DEPTH};

TEST(making_or_opening_a_table_names_the_argument_that_is_null)
{
    wythoff_table *table = (wythoff_table *)&table;
    REFUSES("path", wythoff_generate(nullptr, &job, &error));
    REFUSES("job", wythoff_generate("t.wtb", nullptr, &error));
    REFUSES("job", wythoff_solve(nullptr, &table, &error));
    assert_null(table);
    REFUSES("table", wythoff_solve(&job, nullptr, &error));
    REFUSES("path", wythoff_open(nullptr, &table, &error));
    REFUSES("table", wythoff_open("t.wtb", nullptr, &error));
    REFUSES("rules", wythoff_rules_parse("rook", nullptr, &error));
    assert_int_equal(wythoff_open(nullptr, nullptr, nullptr), WYTHOFF_INVALID);
}

TEST(every_question_refuses_a_null_table)
{
    uint64_t room[4];
    void *out = room;
    size_t count;
    REFUSES("table", wythoff_probe(nullptr, at, out, &error));
    REFUSES("table", wythoff_winning_moves(nullptr, at, out, 1, &count, &error));
    REFUSES("table", wythoff_pairs_before(nullptr, at, out, &error));
    REFUSES("table", wythoff_read_outcomes(nullptr, window, out, &error));
    REFUSES("table", wythoff_read_values(nullptr, WYTHOFF_DEPTH, window, out, &error));
    REFUSES("table", wythoff_probe_value(nullptr, WYTHOFF_DEPTH, at, out, &error));
    REFUSES("table", wythoff_best_move(nullptr, at, out, &error));
    REFUSES("table", wythoff_overview(nullptr, window, 1, 1, out, &error));
    REFUSES("table", wythoff_count_cells(nullptr, window, 1, 1, out, &error));
    REFUSES("table", wythoff_cursor_open(nullptr, window, out, &error));
    REFUSES("cursor", wythoff_cursor_next(nullptr, out, 1, &count, &error));
    REFUSES("table", wythoff_open_level(nullptr, 0, nullptr, nullptr, out, &error));
    REFUSES("table", wythoff_verify(nullptr, nullptr, &error));
}

TEST(every_question_refuses_a_null_place_for_its_answer)
{
    wythoff_table *table = make_table("t.wtb", job, 0);
    wythoff_cursor *cursor;
    size_t count;
    REFUSES("outcome", wythoff_probe(table, at, nullptr, &error));
    REFUSES("moves", wythoff_winning_moves(table, at, nullptr, 1, &count, &error));
    REFUSES("count", wythoff_winning_moves(table, at, nullptr, 0, nullptr, &error));
    EXPECT_OK(wythoff_winning_moves(table, (wythoff_position){5, 5}, nullptr, 0, &count, &error));
    assert_int_equal(count, 3);
    REFUSES("count", wythoff_pairs_before(table, at, nullptr, &error));
    REFUSES("outcomes", wythoff_read_outcomes(table, window, nullptr, &error));
    REFUSES("values", wythoff_read_values(table, WYTHOFF_DEPTH, window, nullptr, &error));
    REFUSES("value", wythoff_probe_value(table, WYTHOFF_DEPTH, at, nullptr, &error));
    REFUSES("opened", wythoff_open_level(table, 0, nullptr, nullptr, nullptr, &error));
    REFUSES("best", wythoff_best_move(table, at, nullptr, &error));
    REFUSES("cells", wythoff_overview(table, window, 1, 1, nullptr, &error));
    REFUSES("counts", wythoff_count_cells(table, window, 1, 1, nullptr, &error));
    REFUSES("cursor", wythoff_cursor_open(table, window, nullptr, &error));
    EXPECT_OK(wythoff_cursor_open(table, window, &cursor, &error));
    REFUSES("pairs", wythoff_cursor_next(cursor, nullptr, 1, &count, &error));
    REFUSES("count", wythoff_cursor_next(cursor, nullptr, 0, nullptr, &error));
    assert_false(wythoff_each_option(wythoff_table_info(table)->rules, at, nullptr, nullptr));
    assert_false(wythoff_rules_have(wythoff_table_info(table)->rules, nullptr));
    wythoff_cursor_close(cursor);
    wythoff_close(table);
}

TEST(a_call_with_no_status_gives_nothing_for_null)
{
    assert_null(wythoff_table_info(nullptr));
    assert_null(wythoff_rules_spec(nullptr));
    assert_null(wythoff_rules_name(nullptr));
    assert_null(wythoff_rules_title(nullptr));
    assert_false(wythoff_rules_have(nullptr, "rook"));
    assert_false(wythoff_rules_take(nullptr, 1, 1));
    assert_false(wythoff_is_move(nullptr, at, (wythoff_position){0, 2}));
    assert_false(wythoff_each_option(nullptr, at, nullptr, nullptr));
    assert_int_equal(wythoff_rules_block(nullptr), 0);
    assert_int_equal(wythoff_ending(nullptr, at), WYTHOFF_TERM_OTHER);
    assert_int_equal(wythoff_default_method(nullptr), WYTHOFF_BY_DEFAULT);
    wythoff_rules_free(nullptr);
    wythoff_cursor_close(nullptr);
    wythoff_close(nullptr);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(making_or_opening_a_table_names_the_argument_that_is_null),
        cmocka_unit_test(every_question_refuses_a_null_table),
        cmocka_unit_test(every_question_refuses_a_null_place_for_its_answer),
        cmocka_unit_test(a_call_with_no_status_gives_nothing_for_null),
    };
    return RUN_TESTS(tests);
}
