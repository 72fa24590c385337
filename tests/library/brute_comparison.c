#include "brute_comparison.h"

#include <inttypes.h>
#include <stdlib.h>

#include "brute.h"

static bool on_board(const wythoff_info *info, uint64_t x, uint64_t y)
{
    return MIN(x, y) < info->rows;
}

static bool list_option(void *list, wythoff_position option)
{
    buffer_append(list, &option, sizeof option);
    return true;
}

static int by_x_then_y(const void *first, const void *second)
{
    const wythoff_position *a = first, *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

static void compare_options(const wythoff_rules *rules, wythoff_position at,
                            const wythoff_position *options, size_t count)
{
    buffer listed = {};
    wythoff_each_option(rules, at, list_option, &listed);
    assert_int_equal(BUFFER_COUNT(&listed, wythoff_position), count);
    assert_int_equal(wythoff_game_over(rules, at), count == 0);
    if (count) {
        qsort(listed.data, count, sizeof *options, by_x_then_y);
        assert_memory_equal(listed.data, options, listed.length);
    }
    buffer_free(&listed);

    wythoff_position any = {random_below(at.x + 1), random_below(at.y + 1)};
    assert_int_equal(wythoff_is_move(rules, at, any),
                     bsearch(&any, options, count, sizeof any, by_x_then_y) != nullptr);
}

static void compare_moves(const wythoff_table *table, const brute *game, wythoff_position at,
                          wythoff_position *options, wythoff_position *moves)
{
    const wythoff_info *info = wythoff_table_info(table);
    size_t count = brute_options(game, (int)at.x, (int)at.y, options), listed = 0, losses = 0;
    assert_int_equal(wythoff_ending(info->rules, at), brute_ending(game, (int)at.x, (int)at.y));
    compare_options(info->rules, at, options, count);
    for (size_t i = 0; i < count; i++) {
        assert_true(wythoff_is_move(info->rules, at, options[i]));
        if (game->p[brute_at(game, options[i].x, options[i].y)])
            options[losses++] = options[i];
    }
    EXPECT_OK(wythoff_winning_moves(table, at, moves, info->size * info->size, &listed, &error));
    assert_int_equal(listed, losses);
    assert_memory_equal(moves, options, losses * sizeof *moves);
}

static void compare_values(const wythoff_table *table, const brute *game, wythoff_position at)
{
    const wythoff_info *info = wythoff_table_info(table);
    size_t i = brute_at(game, at.x, at.y);
    uint32_t value = 0;
    if (info->values & WYTHOFF_GRUNDY) {
        EXPECT_OK(wythoff_probe_value(table, WYTHOFF_GRUNDY, at, &value, &error));
        assert_int_equal(value, game->grundy[i]);
    } else if (info->level_count) {
        EXPECT_OK(wythoff_probe_value(table, WYTHOFF_GRUNDY, at, &value, &error));
        bool stored = game->grundy[i] < info->level_count;
        assert_int_equal(value, stored ? game->grundy[i] : WYTHOFF_ABOVE_LEVELS);
    }
    if (!(info->values & WYTHOFF_DEPTH))
        return;
    EXPECT_OK(wythoff_probe_value(table, WYTHOFF_DEPTH, at, &value, &error));
    assert_int_equal(value, game->depth[i]);
    wythoff_position best = {0, 0};
    EXPECT_OK(wythoff_best_move(table, at, &best, &error));
    assert_int_equal(wythoff_is_move(info->rules, at, best), value > 0);
    assert_int_equal(game->depth[brute_at(game, best.x, best.y)], value - (value > 0));
    if (value > 0)
        assert_int_not_equal(game->p[brute_at(game, best.x, best.y)], game->p[i]);
}

static void compare_positions(const wythoff_table *table, const brute *game)
{
    const wythoff_info *info = wythoff_table_info(table);
    wythoff_position *options = test_calloc(2 * info->size * info->size, sizeof *options);
    uint64_t pairs = 0, before = 0;
    for (uint64_t x = 0; x < info->size; x++)
        for (uint64_t y = 0; y < info->size; y++) {
            wythoff_position at = {x, y};
            wythoff_outcome outcome = WYTHOFF_N;
            EXPECT(on_board(info, x, y) ? WYTHOFF_OK : WYTHOFF_INVALID,
                   wythoff_probe(table, at, &outcome, &error));
            if (!on_board(info, x, y))
                continue;
            assert_int_equal(outcome, game->p[brute_at(game, x, y)]);
            compare_values(table, game, at);
            if (info->size <= 50 || random_below(40) == 0) {
                compare_moves(table, game, at, options, options + info->size * info->size);
                EXPECT_OK(wythoff_pairs_before(table, at, &before, &error));
                assert_int_equal(before, pairs);
            }
            pairs += outcome == WYTHOFF_P && x <= y;
        }
    assert_int_equal(info->pairs, pairs);
    test_free(options);
}

static void compare_overview(const wythoff_table *table, const brute *game)
{
    const wythoff_info *info = wythoff_table_info(table);
    wythoff_window window = {random_below(info->size), random_below(info->size), 0, 0};
    window.width = 1 + random_below(info->size - window.x);
    window.height = 1 + random_below(info->size - window.y);
    uint32_t columns = 1 + (uint32_t)random_below(window.width);
    uint32_t rows = 1 + (uint32_t)random_below(window.height);
    uint8_t *cells = test_calloc((size_t)2 * columns, rows),
            *expected = cells + (size_t)columns * rows;
    for (uint64_t x = 0; x < window.width; x++)
        for (uint64_t y = 0; y < window.height; y++)
            expected[y * rows / window.height * columns + x * columns / window.width] |=
                on_board(info, window.x + x, window.y + y) &&
                game->p[brute_at(game, window.x + x, window.y + y)];
    EXPECT_OK(wythoff_overview(table, window, columns, rows, cells, &error));
    assert_memory_equal(cells, expected, (size_t)columns * rows);
    test_free(cells);
}

void assert_verifies(const wythoff_table *table, unsigned threads)
{
    for (int way = 0; way < 4; way++) {
        wythoff_check check = {.by = way & 1 ? WYTHOFF_BY_RULES : WYTHOFF_BY_DEFAULT,
                               .exhaustive = way & 2,
                               .threads = threads};
        EXPECT_OK(wythoff_verify(table, &check, &error));
    }
}

static void compare_level(const wythoff_table *table, const brute *game, uint32_t value)
{
    const wythoff_info *info = wythoff_table_info(table);
    wythoff_table *level = nullptr;
    EXPECT_OK(wythoff_open_level(table, value, nullptr, nullptr, &level, &error));
    buffer found = all_pairs(level), expected = {};
    for (uint64_t x = 0; x < info->rows; x++)
        for (uint64_t y = x; y < info->size; y++)
            if (game->grundy[brute_at(game, x, y)] == value)
                list_option(&expected, (wythoff_position){x, y});
    assert_int_equal(found.length, expected.length);
    assert_memory_equal(found.data, expected.data, expected.length);
    buffer_free(&found);
    buffer_free(&expected);
    wythoff_close(level);
}

wythoff_job random_job(const char *spec, uint64_t size)
{
    wythoff_rules *rules = parsed(spec);
    bool reflect = wythoff_rules_have(rules, "reflect"), blocking = wythoff_rules_block(rules) > 1;
    wythoff_rules_free(rules);
    wythoff_job job = {.size = size, .rules = spec, .threads = 1 + (unsigned)random_below(3)};
    job.rows = reflect || random_below(3) ? 0 : 1 + random_below(size);
    job.layout = random_below(4) ? WYTHOFF_LAYOUT_AUTO : WYTHOFF_LAYOUT_DENSE;
    job.values = blocking ? 0 : WYTHOFF_DEPTH | WYTHOFF_GRUNDY;
    if (reflect || blocking)
        return job;
    static const wythoff_solver solvers[] = {WYTHOFF_SOLVER_AUTO, WYTHOFF_SOLVER_AUTO,
                                             WYTHOFF_SOLVER_SWEEP, WYTHOFF_SOLVER_GENERAL};
    job.solver = solvers[random_below(COUNT_OF(solvers))];
    if (job.layout == WYTHOFF_LAYOUT_AUTO && random_below(2)) {
        /* Every probe and every check goes through all the levels. */
        bool many = size <= 20 && strlen(spec) < 60 && random_below(4) == 0;
        job.level_count = 1 + random_below(many ? WYTHOFF_MAX_LEVEL + 1 : 5);
        job.values = (unsigned)random_below(4);
    }
    return job;
}

uint64_t compare_with_brute_force(wythoff_job job)
{
    print_message("%s at size %" PRIu64 ": rows %" PRIu64 ", values %u, levels %" PRIu64
                  ", layout %d, solver %d\n",
                  job.rules, job.size, job.rows, job.values, job.level_count, job.layout,
                  job.solver);
    brute game = brute_solve_rows(job.rules, (int)job.size, (int)(job.rows ? job.rows : job.size));
    wythoff_table *table = make_table("t.wtb", job, random_below(4) ? 6 : 0);
    compare_positions(table, &game);
    for (int i = 0; i < 4; i++)
        compare_overview(table, &game);
    for (uint32_t value = 0; value < job.level_count; value += 1 + value / 8)
        compare_level(table, &game, value);
    if (job.values & WYTHOFF_GRUNDY)
        compare_level(table, &game, (uint32_t)random_below(8));
    assert_verifies(table, job.threads);
    uint64_t pairs = wythoff_table_info(table)->pairs;
    wythoff_close(table);
    brute_free(&game);
    return pairs;
}
