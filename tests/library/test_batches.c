/* wythoff_probe_many() against brute force. */
#include "brute.h"

enum { SIZE = 50, COUNT = 300 };

static wythoff_position positions[COUNT], best_moves[COUNT], options[SIZE * SIZE];
static uint8_t outcomes[COUNT];
static uint32_t grundy[COUNT], depth[COUNT];
static uint64_t pair_numbers[COUNT];
static wythoff_move_list moves[COUNT];

static wythoff_batch random_batch(void)
{
    for (size_t i = 0; i < COUNT; i++)
        positions[i] = (wythoff_position){random_below(SIZE), random_below(SIZE)};
    return (wythoff_batch){.positions = positions,
                           .count = COUNT,
                           .outcomes = outcomes,
                           .pair_numbers = pair_numbers,
                           .winning_moves = moves,
                           .threads = 3};
}

static uint64_t pair_number(const brute *game, wythoff_position at)
{
    uint64_t number = 0;
    for (uint64_t x = 0; x < SIZE; x++)
        for (uint64_t y = x; y < SIZE; y++) {
            bool is_pair = game->p[brute_at(game, x, y)];
            if (is_pair && x == MIN(at.x, at.y) && y == MAX(at.x, at.y))
                return number;
            number += is_pair;
        }
    return WYTHOFF_NO_PAIR;
}

static void expect_answers(const brute *game, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        wythoff_position at = positions[i];
        assert_int_equal(outcomes[i], game->p[brute_at(game, at.x, at.y)]);
        assert_int_equal(pair_numbers[i], pair_number(game, at));
        size_t total = brute_options(game, (int)at.x, (int)at.y, options), winning = 0;
        for (size_t k = 0; k < total; k++)
            if (game->p[brute_at(game, options[k].x, options[k].y)])
                options[winning++] = options[k];
        assert_int_equal(moves[i].count, winning);
        assert_memory_equal(moves[i].to, options, winning * sizeof *options);
    }
    wythoff_move_lists_clear(moves, COUNT);
}

TEST(outcomes_numbers_and_moves_are_right_under_any_rules)
{
    for (int round = 0; round < 10; round++) {
        wythoff_job job = {.size = SIZE, .rules = round ? random_spec() : "blocking:12"};
        brute game = brute_solve(job.rules, SIZE);
        wythoff_table *table = make_table("t.wtb", job, 0);
        wythoff_batch batch = random_batch();
        size_t answered;
        EXPECT_OK(wythoff_probe_many(table, &batch, &answered, &error));
        assert_int_equal(answered, COUNT);
        expect_answers(&game, COUNT);
        wythoff_close(table);
        brute_free(&game);
    }
}

TEST(values_and_best_moves_may_be_asked_for_alone)
{
    wythoff_job job = {.size = SIZE, .values = WYTHOFF_GRUNDY | WYTHOFF_DEPTH};
    brute game = brute_solve("wythoff", SIZE);
    wythoff_table *table = make_table("t.wtb", job, 0);
    wythoff_batch batch = {.positions = random_batch().positions,
                           .count = COUNT,
                           .grundy = grundy,
                           .depth = depth,
                           .best_moves = best_moves};
    EXPECT_OK(wythoff_probe_many(table, &batch, nullptr, &error));
    for (size_t i = 0; i < COUNT; i++) {
        size_t cell = brute_at(&game, positions[i].x, positions[i].y);
        assert_int_equal(grundy[i], game.grundy[cell]);
        assert_int_equal(depth[i], game.depth[cell]);
        uint32_t after = game.depth[brute_at(&game, best_moves[i].x, best_moves[i].y)];
        assert_int_equal(after + (depth[i] > 0), depth[i]);
    }
    wythoff_close(table);
    brute_free(&game);
}

static bool cancel(void *, const wythoff_progress *progress)
{
    return progress->done == 0;
}

TEST(a_failure_or_a_cancel_leaves_the_answers_before_it)
{
    brute game = brute_solve("wythoff", SIZE);
    wythoff_table *table = make_table("t.wtb", (wythoff_job){.size = SIZE}, 0);
    wythoff_batch batch = random_batch();
    positions[201] = (wythoff_position){SIZE, 1};
    positions[210] = (wythoff_position){SIZE, 2};
    size_t answered;
    EXPECT_ERROR(WYTHOFF_INVALID, "(50, 1)", wythoff_probe_many(table, &batch, &answered, &error));
    assert_int_equal(answered, 201);
    expect_answers(&game, answered);

    batch = random_batch();
    batch.threads = 1;
    batch.progress = cancel;
    EXPECT(WYTHOFF_CANCELLED, wythoff_probe_many(table, &batch, &answered, &error));
    assert_in_range(answered, 1, COUNT - 1);
    expect_answers(&game, answered);

    EXPECT_ERROR(WYTHOFF_INVALID, "NULL", wythoff_probe_many(nullptr, &batch, nullptr, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL", wythoff_probe_many(table, nullptr, nullptr, &error));
    batch.positions = nullptr;
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL", wythoff_probe_many(table, &batch, nullptr, &error));
    EXPECT_OK(wythoff_probe_many(table, &(wythoff_batch){}, nullptr, &error));
    wythoff_move_lists_clear(nullptr, 1);
    wythoff_close(table);
    brute_free(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outcomes_numbers_and_moves_are_right_under_any_rules),
        cmocka_unit_test(values_and_best_moves_may_be_asked_for_alone),
        cmocka_unit_test(a_failure_or_a_cancel_leaves_the_answers_before_it),
    };
    return RUN_TESTS(tests);
}
