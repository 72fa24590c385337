/* The checks that go back to the definition of a move: the corner, and the trials of the shapes. */
#include <inttypes.h>
#include <stdio.h>

#include "check/check.h"
#include "forge.h"

static wythoff_status corner_alone(const wythoff_table *table, wythoff_error *error)
{
    return check_corner(&(checking){.table = table, .threads = 1, .progress = &(meter){}}, error);
}

static void assert_corner_names(const forgery *forged, wythoff_position wrong)
{
    char text[64];
    snprintf(text, sizeof text, "wrong at (%" PRIu64 ", %" PRIu64 ")", wrong.x, wrong.y);
    wythoff_table *table = forge_open(forged);
    EXPECT_ERROR(WYTHOFF_DAMAGED, text, corner_alone(table, &error));
    wythoff_close(table);
}

TEST(the_corner_alone_names_a_wrong_outcome_under_random_rules)
{
    for (int i = 0; i < 60; i++) {
        forgery forged = forge_from((wythoff_job){.size = 40, .rules = random_spec()}, 6);
        uint64_t sum = i % 2 ? 31 : random_below(32), x = random_below(sum / 2 + 1);
        forge_toggle(&forged, (wythoff_position){x, sum - x});
        assert_corner_names(&forged, (wythoff_position){x, sum - x});
        forge_free(&forged);
    }
}

TEST(the_corner_alone_names_a_wrong_value)
{
    static const wythoff_position places[] = {{0, 0}, {3, 5}, {0, 19}, {9, 10}};
    forgery forged = forge_from((wythoff_job){.size = 30, .rules = "splythoff", .values = 3}, 0);
    for (int kind = KIND_GRUNDY; kind < KINDS; kind++)
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            uint32_t *value = &forged.values[kind][places[i].y * 30 + places[i].x];
            *value ^= 1;
            assert_corner_names(&forged, places[i]);
            *value ^= 1;
        }
    forge_free(&forged);
}

TEST(the_corner_alone_names_a_wrong_ending_or_level)
{
    wythoff_job job = {.size = 30, .rules = "st:2,2+loss(x=3)+win(x+y=9)+misere", .level_count = 4};
    forgery forged = forge_from(job, 0);
    for (int i = 0; i < 16; i++) {
        uint64_t sum = random_below(20), x = random_below(sum / 2 + 1);
        wythoff_position at = {x, sum - x};
        uint32_t right = WYTHOFF_ABOVE_LEVELS;
        wythoff_table *table = forge_open(&forged);
        EXPECT_OK(wythoff_probe_value(table, WYTHOFF_GRUNDY, at, &right, &error));
        wythoff_close(table);
        unsigned level = (unsigned)random_below(MIN(right, 3) + 1);
        forge_toggle_level(&forged, level, at);
        assert_corner_names(&forged, at);
        forge_toggle_level(&forged, level, at);
    }
    forge_free(&forged);
}

static bool watch_for_corner(void *seen, const wythoff_progress *progress)
{
    *(bool *)seen |= strcmp(progress->stage, "checking the corner") == 0;
    return true;
}

TEST(every_check_that_uses_the_rules_checks_the_corner)
{
    for (unsigned way = 0; way < 8; way++) {
        bool by_rules = way & 1, with_values = way & 2, seen = false;
        wythoff_table *table = make_table("t.wtb", (wythoff_job){.size = 9, .values = way & 2}, 0);
        wythoff_check check = {.by = by_rules ? WYTHOFF_BY_RULES : WYTHOFF_BY_FORMULA,
                               .exhaustive = way & 4,
                               .progress = watch_for_corner,
                               .context = &seen};
        EXPECT_OK(wythoff_verify(table, &check, &error));
        assert_int_equal(seen, by_rules || with_values);
        wythoff_close(table);
    }
}

/* The board is too small to show most of these differences, so only the trials can. */
TEST(the_shapes_of_a_slightly_different_game_are_refused)
{
    static const char *const games[][2] = {
        {"wythoff+leap:610,987", "wythoff"},
        {"wythoff+leap:610,987", "wythoff+leap:610,986"},
        {"rook+leap:610,987", "rook+slide:610,987"},
        {"rook+band:900", "rook+band:901"},
        {"band:900+slide:1,2", "band:900+leap:1,2"},
        {"slide:40,60", "slide:20,30"},
        {"slide:40,60", "slide:80,120"},
        {"band:1000+rook", "band:1000"},
        {"splythoff", "wythoff"},
        {"blocking:700", "blocking:701"},
        {"leap:50,50+misere", "leap:50,50"},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(games); i++) {
        wythoff_job job = {.size = 1, .rules = games[i / 2][i % 2]};
        wythoff_table *table = make_table("t.wtb", job, 0);
        wythoff_check check = {.by = WYTHOFF_BY_RULES};
        EXPECT_OK(wythoff_verify(table, &check, &error));
        wythoff_rules *rules = table->file.header.rules, *other = parsed(games[i / 2][1 - i % 2]);
        rules->shapes = other->shapes;
        rules->options_to_win = other->options_to_win;
        rules->misere = other->misere;
        EXPECT_ERROR(WYTHOFF_INVALID, "misread", wythoff_verify(table, &check, &error));
        wythoff_rules_free(other);
        wythoff_close(table);
    }
}

static void swap_clauses(wythoff_rules *a, wythoff_rules *b)
{
    buffer moves = a->clauses, endings = a->ending_clauses;
    a->clauses = b->clauses;
    a->ending_clauses = b->ending_clauses;
    b->clauses = moves;
    b->ending_clauses = endings;
}

/* None of these differences shows in the corner. */
TEST(the_clauses_of_a_slightly_different_game_are_refused)
{
    static const char *const games[][2] = {
        {"rook+move(i=j and x>500)", "rook+move(i=j and x>501)"},
        {"rook+move(40<i and i<=j and j<2*i+2)", "rook+move(40<i and i<=j and j<2*i+3)"},
        {"rook+move(i>99 and (i-j)%97=0)", "rook+move(i>99 and (i-j)%97<2)"},
        {"rook+move(i=61 and j=98 or i=j and x>9)", "rook+move(i=j and x>9)"},
        {"rook+move(i=j and 3*x+y<900)", "rook+move(i=j and 3*x+y<=900)"},
        {"rook+loss(x+y=700)", "rook+loss(x+y=701)"},
        {"rook+win(x=300 and y=450 or x=0)", "rook+win(x=0)"},
    };
    for (size_t i = 0; i < COUNT_OF(games); i++)
        for (int first = 0; first < 2; first++) {
            wythoff_job job = {.size = 800, .rules = games[i][first]};
            wythoff_table *table = make_table("t.wtb", job, 0);
            wythoff_rules *other = parsed(games[i][!first]);
            EXPECT_OK(wythoff_verify(table, nullptr, &error));
            swap_clauses(table->file.header.rules, other);
            EXPECT_ERROR(WYTHOFF_INVALID, "misread", wythoff_verify(table, nullptr, &error));
            wythoff_rules_free(other);
            wythoff_close(table);
        }
}

TEST(a_bound_that_misses_an_ending_is_refused)
{
    wythoff_table *table =
        make_table("t.wtb", (wythoff_job){.size = 999, .rules = "terminal:99"}, 0);
    table->file.header.rules->ending_bound--;
    EXPECT_ERROR(WYTHOFF_INVALID, "game is over at (0, 99)",
                 wythoff_verify(table, nullptr, &error));
    wythoff_close(table);
}

TEST(a_move_that_two_shapes_would_count_is_refused_under_blocking)
{
    wythoff_job job = {.size = 1, .rules = "blocking:4+leap:500,500"};
    wythoff_table *table = make_table("t.wtb", job, 0);
    move_shapes *shapes = &table->file.header.rules->shapes;
    shapes->leaps[shapes->leap_count++] = (move){500, 500};
    EXPECT_ERROR(WYTHOFF_INVALID, "misread the move", wythoff_verify(table, nullptr, &error));
    wythoff_close(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corner_alone_names_a_wrong_outcome_under_random_rules),
        cmocka_unit_test(the_corner_alone_names_a_wrong_value),
        cmocka_unit_test(the_corner_alone_names_a_wrong_ending_or_level),
        cmocka_unit_test(the_clauses_of_a_slightly_different_game_are_refused),
        cmocka_unit_test(a_bound_that_misses_an_ending_is_refused),
        cmocka_unit_test(every_check_that_uses_the_rules_checks_the_corner),
        cmocka_unit_test(the_shapes_of_a_slightly_different_game_are_refused),
        cmocka_unit_test(a_move_that_two_shapes_would_count_is_refused_under_blocking),
    };
    return RUN_TESTS(tests);
}
