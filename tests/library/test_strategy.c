/* The choice of a move, and the end of a game, against brute force. */
#include "brute.h"

enum { SIZE = 16 };

/* The lowest is chosen. A win leaves least; a loss takes least, and least from x. */
static uint64_t rank(const brute *game, wythoff_position from, wythoff_position to)
{
    if (!game->p[brute_at(game, from.x, from.y)])
        return game->p[brute_at(game, to.x, to.y)] ? to.x + to.y : UINT64_MAX;
    uint64_t dx = from.x - to.x, dy = from.y - to.y;
    return to.x <= from.x && to.y <= from.y ? (dx + dy) * SIZE + dx : UINT64_MAX;
}

static void compare_position(const wythoff_table *table, const brute *game, wythoff_position from)
{
    wythoff_position options[SIZE * SIZE], chosen;
    size_t count = brute_options(game, (int)from.x, (int)from.y, options), matches = 0;
    assert_int_equal(wythoff_game_over(wythoff_table_info(table)->rules, from), count == 0);
    EXPECT_OK(wythoff_choose_move(table, from, &chosen, &error));
    if (count == 0)
        assert_memory_equal(&chosen, &from, sizeof from);
    for (size_t i = 0; i < count; i++) {
        matches += options[i].x == chosen.x && options[i].y == chosen.y;
        assert_true(rank(game, from, chosen) <= rank(game, from, options[i]));
    }
    assert_int_equal(matches, count > 0);
}

TEST(without_depth_a_win_takes_most_and_a_loss_takes_least)
{
    const char *specs[] = {"wythoff", "wythoff+misere", "splythoff", "bishop", "leap:5,8"};
    for (size_t i = 0; i < 20; i++) {
        wythoff_job job = {.size = SIZE, .rules = i < COUNT_OF(specs) ? specs[i] : random_spec()};
        brute game = brute_solve(job.rules, SIZE);
        wythoff_table *table = make_table("t.wtb", job, 0);
        for (uint64_t cell = 0; cell < SIZE * SIZE; cell++)
            compare_position(table, &game, (wythoff_position){cell % SIZE, cell / SIZE});
        wythoff_close(table);
        brute_free(&game);
    }
}

TEST(with_depth_each_move_is_one_nearer_the_end)
{
    brute game = brute_solve("wythoff", SIZE);
    wythoff_table *table =
        make_table("t.wtb", (wythoff_job){.size = SIZE, .values = WYTHOFF_DEPTH}, 0);
    for (uint64_t cell = 1; cell < SIZE * SIZE; cell++) {
        wythoff_position from = {cell % SIZE, cell / SIZE}, to;
        EXPECT_OK(wythoff_choose_move(table, from, &to, &error));
        assert_int_equal(game.depth[brute_at(&game, to.x, to.y)] + 1, game.depth[cell]);
    }
    wythoff_close(table);
    brute_free(&game);
}

/* The same order as rank(), for a table whose outcomes are trusted; or with depth, the order of
 * perfect play. */
static uint64_t cost(const wythoff_table *table, wythoff_position from, wythoff_position to)
{
    wythoff_outcome before, after;
    EXPECT_OK(wythoff_probe(table, from, &before, &error));
    EXPECT_OK(wythoff_probe(table, to, &after, &error));
    if (before == after)
        return UINT64_MAX;
    if (wythoff_table_info(table)->values & WYTHOFF_DEPTH) {
        uint32_t depth;
        EXPECT_OK(wythoff_probe_value(table, WYTHOFF_DEPTH, to, &depth, &error));
        return before == WYTHOFF_N ? depth : UINT32_MAX - depth;
    }
    return before == WYTHOFF_N ? to.x + to.y
                               : (from.x - to.x + from.y - to.y) * SIZE + from.x - to.x;
}

static void expect_cheapest_move(const wythoff_table *table, wythoff_position from)
{
    const wythoff_rules *rules = wythoff_table_info(table)->rules;
    wythoff_position chosen;
    uint64_t least = UINT64_MAX;
    for (uint64_t cell = 0; cell < SIZE * SIZE; cell++) {
        wythoff_position to = {cell % SIZE, cell / SIZE};
        if (wythoff_is_move(rules, from, to))
            least = MIN(least, cost(table, from, to));
    }
    EXPECT_OK(wythoff_choose_move(table, from, &chosen, &error));
    assert_int_equal(wythoff_game_over(rules, from), least == UINT64_MAX);
    if (least == UINT64_MAX) {
        assert_memory_equal(&chosen, &from, sizeof from);
        return;
    }
    assert_true(wythoff_is_move(rules, from, chosen));
    assert_int_equal(cost(table, from, chosen), least);
}

TEST(under_conditions_no_option_is_better_than_the_one_chosen)
{
    const char *specs[] = {"r-wythoff", "f-wythoff", "wythoff+loss(x+y=3)+win(x<2)",
                           "move(2*(i+j)>=x+y and (i-j)%3=1)+misere",
                           "move(i*j=x or x%2=1 and j=5)+win(x*y=12)"};
    for (size_t i = 0; i < 2 * COUNT_OF(specs); i++) {
        wythoff_job job = {.size = SIZE, .rules = specs[i / 2], .values = i % 2 * WYTHOFF_DEPTH};
        wythoff_table *table = make_table("t.wtb", job, 0);
        for (uint64_t cell = 0; cell < SIZE * SIZE; cell++)
            expect_cheapest_move(table, (wythoff_position){cell % SIZE, cell / SIZE});
        wythoff_close(table);
    }
}

/* The far corner reaches every square. Its fastest wins, with x + y = 28, come after a hundred slow
 * ones, and (0, 0) is as near the end as they are, but loses. */
TEST(with_depth_a_win_is_kept_among_many_winning_moves)
{
    wythoff_job job = {.size = SIZE,
                       .rules = "move(i+j=1 or x+y=30)+loss(x+y=28)+misere",
                       .values = WYTHOFF_DEPTH};
    wythoff_table *table = make_table("t.wtb", job, 0);
    wythoff_position to;
    EXPECT_OK(wythoff_choose_move(table, (wythoff_position){15, 15}, &to, &error));
    assert_int_equal(to.x + to.y, 28);
    wythoff_close(table);
}

/* From (2500, 2500) a move takes 2,600 or more, and ends the game in the other player's favour. */
TEST(the_least_move_may_be_a_long_one)
{
    wythoff_job job = {.size = 2501, .rules = "move(i+j>=2600)+win(x+y<5000)"};
    wythoff_table *table = make_table("t.wtb", job, 0);
    wythoff_position from = {2500, 2500}, to;
    EXPECT_OK(wythoff_choose_move(table, from, &to, &error));
    assert_int_equal(to.x, 2400);
    assert_int_equal(to.y, 0);
    wythoff_close(table);
}

TEST(bad_arguments_are_refused)
{
    wythoff_table *table = make_table("t.wtb", (wythoff_job){.size = SIZE}, 0);
    wythoff_position corner = {0, 0}, outside = {SIZE, 0}, to;
    EXPECT_ERROR(WYTHOFF_INVALID, "outside", wythoff_choose_move(table, outside, &to, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL", wythoff_choose_move(nullptr, corner, &to, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL", wythoff_choose_move(table, corner, nullptr, &error));
    assert_false(wythoff_game_over(nullptr, corner));
    wythoff_close(table);
}

TEST(a_level_above_0_is_refused_and_not_called_damaged)
{
    wythoff_table *table = make_table("t.wtb", (wythoff_job){.size = SIZE, .level_count = 4}, 0);
    wythoff_table *level;
    wythoff_position from = {1, 2}, to; /* its value is 0, and no option's is 3 */
    EXPECT_OK(wythoff_open_level(table, 3, nullptr, nullptr, &level, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "level 3", wythoff_choose_move(level, from, &to, &error));
    wythoff_close(level);
    EXPECT_OK(wythoff_open_level(table, 0, nullptr, nullptr, &level, &error));
    EXPECT_OK(wythoff_choose_move(level, from, &to, &error));
    assert_int_equal(to.x, 1);
    assert_int_equal(to.y, 1);
    wythoff_close(level);
    wythoff_close(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_depth_a_win_takes_most_and_a_loss_takes_least),
        cmocka_unit_test(with_depth_each_move_is_one_nearer_the_end),
        cmocka_unit_test(under_conditions_no_option_is_better_than_the_one_chosen),
        cmocka_unit_test(with_depth_a_win_is_kept_among_many_winning_moves),
        cmocka_unit_test(the_least_move_may_be_a_long_one),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(a_level_above_0_is_refused_and_not_called_damaged),
    };
    return RUN_TESTS(tests);
}
