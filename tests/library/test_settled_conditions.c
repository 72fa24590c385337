/* What a table under conditions gives for b-files, column limits and moves, against brute force on
 * a larger board. */
#include <stdio.h>

#include "brute.h"
#include "random_condition.h"

enum { SIZE = 16, LARGER = 33, CELLS = LARGER * LARGER, LEVELS = 3, ROUNDS = 60 };

typedef struct {
    size_t count;
    uint64_t at[CELLS];
} term_list_seen;

static wythoff_status keep(void *context, const uint64_t *terms, size_t count, wythoff_error *)
{
    term_list_seen *seen = context;
    for (size_t i = 0; i < count; i++)
        seen->at[seen->count++] = terms[i];
    return WYTHOFF_OK;
}

static term_list_seen true_terms(const brute *game, uint32_t level, wythoff_sequence_kind kind)
{
    term_list_seen terms = {};
    for (uint64_t x = 0; x < LARGER; x++)
        for (uint64_t y = 0; y < LARGER; y++)
            if (game->grundy[brute_at(game, x, y)] == level &&
                (kind == WYTHOFF_PARTNER ? terms.count == x : x <= y))
                terms.at[terms.count++] = kind == WYTHOFF_LOWER ? x : y;
    return terms;
}

/* Returns the number of settled terms, or 0 if the sequence is refused. */
static size_t check_sequence(const wythoff_table *table, const brute *game,
                             wythoff_sequence_kind kind)
{
    const wythoff_info *info = wythoff_table_info(table);
    wythoff_sequence *sequence;
    if (wythoff_sequence_open(table, &(wythoff_sequence_spec){.kind = kind}, &sequence, nullptr))
        return 0;
    term_list_seen seen = {}, expected = true_terms(game, info->level, kind);
    EXPECT_OK(
        wythoff_each_term(sequence, 0, wythoff_sequence_length(sequence), keep, &seen, &error));
    wythoff_sequence_close(sequence);
    if (seen.count > expected.count ||
        memcmp(seen.at, expected.at, seen.count * sizeof *seen.at) != 0)
        fail_msg("sequence %d of level %u of %s changes", (int)kind, info->level,
                 wythoff_rules_spec(info->rules));
    return seen.count;
}

static void check_column_limit(const wythoff_rules *rules, const brute *game, uint32_t level)
{
    uint64_t limit = wythoff_rules_column_limit(rules);
    for (uint64_t x = 0; limit && x < LARGER; x++) {
        uint64_t held = 0;
        for (uint64_t y = 0; y < LARGER; y++)
            held += game->grundy[brute_at(game, x, y)] == level;
        assert_in_range(held, 0, limit);
    }
}

/* Returns the fewest terms of `upper` that a level settles. */
static size_t check_levels(const char *spec, uint64_t rows)
{
    brute game = brute_solve(spec, LARGER);
    wythoff_job job = {.size = SIZE, .rows = rows, .rules = spec, .level_count = LEVELS};
    wythoff_table *whole, *level;
    size_t fewest = SIZE_MAX;
    job.threads = 1;
    EXPECT_OK(wythoff_solve(&job, &whole, &error));
    for (uint32_t value = 0; value < LEVELS; value++) {
        EXPECT_OK(wythoff_open_level(whole, value, nullptr, nullptr, &level, &error));
        size_t settled = check_sequence(level, &game, WYTHOFF_UPPER);
        assert_int_equal(check_sequence(level, &game, WYTHOFF_LOWER), settled);
        check_sequence(level, &game, WYTHOFF_PARTNER);
        check_column_limit(wythoff_table_info(level)->rules, &game, value);
        fewest = MIN(fewest, settled);
        wythoff_close(level);
    }
    wythoff_close(whole);
    brute_free(&game);
    return fewest;
}

TEST(every_named_game_settles_terms_at_every_level)
{
    const char *specs[] = {"terminal:2", "r-wythoff",   "e-wythoff",      "f-wythoff",
                           "st:2,2",     "gurvich:1,2", "modular:5",      "ryuo:3",
                           "connell:2",  "wythoff",     "wythoff+misere", "wythoff+win(x+y<=1)"};
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        if (check_levels(specs[i], SIZE) < 3)
            fail_msg("%s settles too little", specs[i]);
}

TEST(a_larger_board_changes_no_settled_term_under_random_conditions)
{
    const char *slides[] = {"rook",
                            "move(i=0 and x<=y)",
                            "move(i=0 and j%2=0 and x<=y)",
                            "move(i<2 and (j+x)%3=0)",
                            "slide:0,2+move(i=1 and j%3=1)",
                            "move(i=0 and y<25)",
                            "move(i=0 and y*y<600)",
                            "bishop"};
    const char *extras[] = {"", "+misere", "+loss(x+y<=3)", "+loss(x=2 and y=30)",
                            "+win(x=1 and y=31)"};
    int settled = 0;
    for (int round = 0; round < ROUNDS; round++) {
        char spec[WYTHOFF_MAX_SPEC_LENGTH];
        const char *term = round % 4 ? "move" : round % 8 ? "loss" : "win";
        snprintf(spec, sizeof spec, "%s%s+%s(%s)", slides[random_below(COUNT_OF(slides))],
                 extras[random_below(COUNT_OF(extras))], term,
                 random_condition(round % 4 ? "xyij" : "xy", round % 3));
        settled += check_levels(spec, round % 5 ? SIZE : 6) > 1;
    }
    assert_in_range(settled, ROUNDS / 10, ROUNDS);
}

TEST(the_column_limit_counts_early_losses_and_needs_a_slide_from_both_heaps)
{
    const struct {
        const char *spec;
        uint64_t limit;
    } cases[] = {{"st:2,2", 1},    {"gurvich:1,2", 1},       {"terminal:2", 4},
                 {"r-wythoff", 0}, {"wythoff+loss(x=y)", 0}, {"move(i=0 and j%3=0)", 3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wythoff_rules *rules = parsed(cases[i].spec);
        assert_int_equal(wythoff_rules_column_limit(rules), cases[i].limit);
        wythoff_rules_free(rules);
    }
}

static void check_moves_from(const wythoff_table *table, const brute *game, wythoff_position at)
{
    static wythoff_position options[CELLS], found[CELLS];
    size_t total = brute_options(game, (int)at.x, (int)at.y, options), wins = 0, count;
    for (size_t i = 0; i < total; i++)
        if (game->p[brute_at(game, options[i].x, options[i].y)])
            options[wins++] = options[i];
    EXPECT_OK(wythoff_winning_moves(table, at, found, CELLS, &count, &error));
    assert_int_equal(count, wins);
    assert_memory_equal(found, options, wins * sizeof *found);
}

TEST(limits_on_keys_lose_no_winning_move_whatever_their_multiples)
{
    const char *specs[] = {
        "rook+move(2i=x and 3j<=y+1)",           "move(3i-3j=x-y+1)+leap:0,1",
        "rook+move(2i+2j>=x+y-3 and i=j)",       "move(2000x+i>=2000y+3 and j=1)",
        "move(i=1 and j<1000000000000000000+x)", "move(y-5i>=2 and j=0)+slide:2,4"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        brute game = brute_solve(specs[i], SIZE);
        wythoff_table *table;
        EXPECT_OK(wythoff_solve(&(wythoff_job){.size = SIZE, .rules = specs[i]}, &table, &error));
        for (uint64_t cell = 0; cell < SIZE * SIZE; cell++)
            check_moves_from(table, &game, (wythoff_position){cell % SIZE, cell / SIZE});
        wythoff_close(table);
        brute_free(&game);
    }
}

/* From (1, 200) the leap reaches a `win` of depth 0 first. The first 64 winning moves are all
 * deeper than the loss at (0, 190). */
TEST(the_best_move_from_a_win_is_never_to_a_win_of_the_right_depth)
{
    const char *spec = "leap:0,1+move(x=1 and y=200 and i=1)+win(x=1 and y=199)+"
                       "win(x=0 and y<=1)+loss(x=0 and y=190)";
    wythoff_table *table;
    wythoff_position best;
    wythoff_job job = {.size = 201, .rows = 2, .rules = spec, .values = WYTHOFF_DEPTH};
    EXPECT_OK(wythoff_solve(&job, &table, &error));
    EXPECT_OK(wythoff_best_move(table, (wythoff_position){1, 200}, &best, &error));
    assert_int_equal(best.x, 0);
    assert_int_equal(best.y, 190);
    wythoff_close(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_named_game_settles_terms_at_every_level),
        cmocka_unit_test(a_larger_board_changes_no_settled_term_under_random_conditions),
        cmocka_unit_test(the_column_limit_counts_early_losses_and_needs_a_slide_from_both_heaps),
        cmocka_unit_test(limits_on_keys_lose_no_winning_move_whatever_their_multiples),
        cmocka_unit_test(the_best_move_from_a_win_is_never_to_a_win_of_the_right_depth),
    };
    return RUN_TESTS(tests);
}
