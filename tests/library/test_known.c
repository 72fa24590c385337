/* Published facts about the game's relatives, and about Grundy values and depth. */
#include <inttypes.h>
#include <stdio.h>

#include "support.h"

static void assert_pairs_begin(const wythoff_table *table, const char *expected)
{
    char text[128] = "";
    for (size_t n = 0, used = 0; used < strlen(expected); n++) {
        wythoff_position pair;
        EXPECT_OK(wythoff_read_pairs(table, n, 1, &pair, &error));
        used += (size_t)snprintf(text + used, sizeof text - used, "%s(%" PRIu64 ",%" PRIu64 ")",
                                 used ? " " : "", pair.x, pair.y);
    }
    assert_string_equal(text, expected);
}

TEST(the_first_pairs_of_each_game_are_the_known_ones)
{
    static const char *const games[][2] = {
        {"wythoff+misere", "(0,1) (2,2) (3,5) (4,7)"},
        {"fraenkel:2", "(0,0) (1,3) (2,6) (4,10) (5,13)"},
        {"blocking:2", "(0,0) (0,1) (1,3) (2,2) (2,5) (3,7) (4,6)"},
        {"blocking:3", "(0,0) (0,1) (0,2) (1,3) (1,4)"},
        {"blocking:4", "(0,0) (0,1) (0,2) (0,3) (1,1) (1,4) (1,5) (2,3) (2,6) (2,7) (3,8)"},
        {"gdwn:1,2", "(0,0) (1,3) (2,6) (4,5) (7,10) (8,14) (9,17) (11,25) (12,28) (13,18)"},
        {"gdwn:2,3", "(0,0) (1,2) (3,6) (4,8) (5,7) (9,16) (10,18) (11,20) (12,17)"},
        {"maharaja", "(0,0) (1,3) (2,6) (4,5) (7,10) (8,13) (9,16) (11,19) (12,18)"},
        {"splythoff", "(0,0) (1,2) (3,5) (4,8) (6,11) (7,13) (9,16) (10,19) (12,22)"},
        {"rook", "(0,0) (1,1) (2,2)"},
        {"leap:0,1+leap:1,1", "(0,0) (0,2) (0,4)"},
        {"f-wythoff", "(0,0) (1,1) (2,3) (4,6) (5,8) (7,11)"},
        {"st:2,2", "(0,0) (1,4) (2,8) (3,12) (5,18) (6,22) (7,26) (9,32)"}, /* A045671, A045672 */
        {"gurvich:1,2", "(0,0) (2,3) (5,7) (9,12) (11,15) (14,19) (17,23)"},
        {"modular:5", "(0,0) (1,2) (3,5) (4,7)"},
        {"terminal:2", "(0,0) (0,1) (0,2) (1,1) (3,6) (4,8) (5,10) (7,13) (9,16)"},
        {"connell:2", "(0,0) (0,1) (1,3) (2,5) (2,6) (3,8) (4,10) (4,11)"},
        {"wythoff+win(x+y<=1)", "(0,2) (1,1) (3,4) (5,8) (6,10) (7,12)"},
    };
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        wythoff_table *table =
            make_table("t.wtb", (wythoff_job){.size = 99, .rules = games[i][0]}, 0);
        assert_pairs_begin(table, games[i][1]);
        wythoff_close(table);
    }
}

TEST(every_known_closed_form_holds_by_formula_and_by_rules)
{
    static const char *const specs[] = {"wythoff+misere", "fraenkel:2",       "fraenkel:3",
                                        "fraenkel:100",   "blocking:2",       "blocking:3",
                                        "rook",           "leap:0,1+leap:1,1"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        wythoff_job job = {.size = specs[i][0] == 'l' ? 3000 : 100000, .rules = specs[i]};
        wythoff_table *table = make_table("t.wtb", job, 0);
        EXPECT_OK(wythoff_verify(table, &(wythoff_check){.by = WYTHOFF_BY_FORMULA}, &error));
        EXPECT_OK(wythoff_verify(table, &(wythoff_check){.by = WYTHOFF_BY_RULES}, &error));
        wythoff_close(table);
    }
}

static uint64_t gdwn_pairs(uint64_t size)
{
    wythoff_table *table = make_table("t.wtb", (wythoff_job){.size = size, .rules = "gdwn:1,2"}, 0);
    uint64_t pairs = wythoff_table_info(table)->pairs;
    wythoff_close(table);
    return pairs;
}

TEST(gdwn_has_the_known_numbers_of_pairs)
{
    assert_int_equal(gdwn_pairs(1000), 371);
    assert_int_equal(gdwn_pairs(1000000), 369315);
}

TEST(gdwn_gives_the_sums_of_project_euler_665)
{
    static const uint64_t sums[] = {21, 1164, 117002, 11579519, 1155283827};
    wythoff_table *table =
        make_table("t.wtb", (wythoff_job){.size = 100001, .rules = "gdwn:1,2"}, 0);
    buffer all = all_pairs(table);
    const wythoff_position *pairs = all.data;
    for (uint64_t i = 0, most = 10; i < COUNT_OF(sums); i++, most *= 10) {
        uint64_t sum = 0;
        for (size_t n = 0; n < BUFFER_COUNT(&all, wythoff_position); n++)
            sum += pairs[n].x + pairs[n].y <= most ? pairs[n].x + pairs[n].y : 0;
        assert_int_equal(sum, sums[i]);
    }
    buffer_free(&all);
    wythoff_close(table);
}

TEST(the_corner_has_the_known_grundy_values_and_depths)
{
    static const uint32_t grundy[4][12] = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11},
                                           {1, 2, 0, 4, 5, 3, 7, 8, 6, 10, 11, 9},
                                           {2, 0, 1, 5, 3, 4, 8, 6, 7, 11, 9, 10},
                                           {3, 4, 5, 6, 2, 0, 1, 9, 10, 12, 8, 7}};
    static const uint32_t depth[4][12] = {{0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
                                          {1, 1, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3},
                                          {1, 2, 1, 3, 3, 3, 3, 3, 3, 3, 3, 3},
                                          {1, 3, 3, 1, 3, 4, 5, 5, 5, 5, 5, 5}};
    wythoff_table *table = make_table("t.wtb", (wythoff_job){.size = 13, .values = 3}, 0);
    uint32_t read[4 * 12];
    EXPECT_OK(
        wythoff_read_values(table, WYTHOFF_GRUNDY, (wythoff_window){0, 0, 12, 4}, read, &error));
    assert_memory_equal(read, grundy, sizeof read);
    EXPECT_OK(
        wythoff_read_values(table, WYTHOFF_DEPTH, (wythoff_window){0, 0, 12, 4}, read, &error));
    assert_memory_equal(read, depth, sizeof read);
    wythoff_close(table);
}

TEST(pair_k_has_depth_2k)
{
    wythoff_table *table =
        make_table("t.wtb", (wythoff_job){.size = 1000, .values = WYTHOFF_DEPTH}, 0);
    buffer all = all_pairs(table);
    for (uint32_t k = 0, depth = 0; k < 382; k++) {
        EXPECT_OK(wythoff_probe_value(table, WYTHOFF_DEPTH, ((wythoff_position *)all.data)[k],
                                      &depth, &error));
        assert_int_equal(depth, 2 * k);
    }
    uint32_t value;
    EXPECT_ERROR(
        WYTHOFF_INVALID, "wythoff generate 1000 --rules wythoff --values grundy,depth",
        wythoff_probe_value(table, WYTHOFF_GRUNDY, (wythoff_position){1, 1}, &value, &error));
    buffer_free(&all);
    wythoff_close(table);
}

TEST(the_rook_has_grundy_value_x_xor_y_even_past_16_bits)
{
    enum { SIZE = 70000, ROWS = 5 };
    static uint32_t values[ROWS * SIZE];
    wythoff_window windows[] = {{0, 0, 300, 300}, {0, 0, SIZE, ROWS}};
    for (size_t i = 0; i < COUNT_OF(windows); i++) {
        wythoff_window all = windows[i];
        wythoff_job job = {
            .size = all.width, .rows = all.height, .rules = "rook", .values = WYTHOFF_GRUNDY};
        wythoff_table *table = make_table("t.wtb", job, 0);
        EXPECT_OK(wythoff_read_values(table, WYTHOFF_GRUNDY, all, values, &error));
        for (uint64_t n = 0; n < all.width * all.height; n++)
            assert_int_equal(values[n], (n % all.width) ^ (n / all.width));
        wythoff_close(table);
    }
}

static buffer pairs_at_size(const char *spec, uint64_t size)
{
    wythoff_table *table = make_table("t.wtb", (wythoff_job){.size = size, .rules = spec}, 0);
    buffer pairs = all_pairs(table);
    wythoff_close(table);
    return pairs;
}

TEST(hos_variants_keep_wythoffs_pairs_or_move_them_by_one)
{
    static const char *const specs[] = {"r-wythoff", "e-wythoff", "f-wythoff"};
    buffer wythoffs = pairs_at_size("wythoff", 1000);
    const wythoff_position *expected = wythoffs.data;
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        uint64_t shift = specs[i][0] == 'f'; /* and then (0, 0) comes first */
        buffer found = pairs_at_size(specs[i], 1000 + shift);
        const wythoff_position *pairs = (wythoff_position *)found.data + shift;
        assert_int_equal(BUFFER_COUNT(&found, wythoff_position), 382 + shift);
        for (size_t n = 0; n < 382; n++)
            assert_true(pairs[n].x == expected[n].x + shift && pairs[n].y == expected[n].y + shift);
        buffer_free(&found);
    }
    buffer_free(&wythoffs);
}

TEST(modular_wythoff_has_no_more_pairs)
{
    buffer pairs = pairs_at_size("modular:5", 2000);
    assert_int_equal(BUFFER_COUNT(&pairs, wythoff_position), 4);
    buffer_free(&pairs);
}

/* Term n of A001953 is floor((n + 1/2) sqrt 2), and that of A001954 is 2 n + 1 more. */
TEST(connells_pairs_with_an_odd_difference_are_a001953_and_a001954)
{
    buffer all = pairs_at_size("connell:2", 3000);
    const wythoff_position *pairs = all.data;
    uint64_t odd = 1;
    for (size_t n = 0; n < BUFFER_COUNT(&all, wythoff_position); n++) {
        uint64_t x = pairs[n].x, difference = pairs[n].y - x;
        if (difference % 2 == 0)
            continue;
        assert_int_equal(difference, odd);
        assert_in_range(odd * odd, 2 * x * x, 2 * (x + 1) * (x + 1) - 1);
        odd += 2;
    }
    assert_true(odd > 1700);
    buffer_free(&all);
}

enum { CORNER = 60 };

typedef struct {
    uint32_t at[CORNER][CORNER];
} corner_values;

static corner_values grundy_corner(const char *spec)
{
    corner_values values;
    wythoff_job job = {.size = CORNER, .rules = spec, .values = WYTHOFF_GRUNDY};
    wythoff_table *table = make_table("t.wtb", job, 0);
    wythoff_window all = {0, 0, CORNER, CORNER};
    EXPECT_OK(wythoff_read_values(table, WYTHOFF_GRUNDY, all, (uint32_t *)values.at, &error));
    wythoff_close(table);
    return values;
}

TEST(hos_variants_have_the_known_rows_of_grundy_values)
{
    static const uint32_t r_row_3[] = {3, 3, 3, 4, 2, 0, 1, 7, 8, 5};
    static const uint32_t e_row_2[] = {2, 0, 3, 5, 1, 6, 8, 4, 9, 11};
    corner_values r = grundy_corner("r-wythoff"), e = grundy_corner("e-wythoff");
    assert_memory_equal(r.at[3], r_row_3, sizeof r_row_3);
    assert_memory_equal(e.at[2], e_row_2, sizeof e_row_2);
}

TEST(ryuo_nim_has_the_known_formula_for_its_grundy_values)
{
    for (unsigned p = 2; p <= 6; p++) {
        char spec[16];
        snprintf(spec, sizeof spec, "ryuo:%u", p);
        corner_values values = grundy_corner(spec);
        for (unsigned x = 0; x < CORNER; x++)
            for (unsigned y = 0; y < CORNER; y++)
                assert_int_equal(values.at[y][x], (x + y) % p + p * ((x / p) ^ (y / p)));
    }
}

TEST(from_a_heap_of_8_terminal_2_has_value_1_exactly_on_wythoffs_pairs)
{
    corner_values terminal = grundy_corner("terminal:2"), wythoff = grundy_corner("wythoff");
    for (int x = 0; x < CORNER; x++)
        for (int y = 8; y < CORNER; y++)
            assert_int_equal(terminal.at[y][x] == 1, wythoff.at[y][x] == 0);
}

TEST(misere_changes_only_a_few_of_wythoffs_grundy_values)
{
    corner_values misere = grundy_corner("wythoff+misere"), expected = grundy_corner("wythoff");
    expected.at[0][0] = expected.at[1][2] = expected.at[2][1] = 1;
    expected.at[0][1] = expected.at[1][0] = expected.at[2][2] = 0;
    assert_memory_equal(&misere, &expected, sizeof misere);
}

TEST(wythoffs_first_levels_have_the_known_positions_and_numbers)
{
    static const struct {
        const char *first;
        uint64_t count;
    } levels[] = {{"(0,0) (1,2) (3,5) (4,7)", 381967},
                  {"(0,1) (2,2) (3,6) (4,8) (5,7) (9,14) (10,16) (11,19)", 381967},
                  {"(0,2) (1,1) (3,4) (5,8) (6,11) (7,13) (9,16) (10,14)", 381966},
                  {"(0,3) (1,5) (2,4) (6,6) (7,8) (9,17) (10,15) (11,20)", 381966}};
    wythoff_table *table = make_table("t.wtb", (wythoff_job){.size = 1000000, .level_count = 4}, 0);
    for (uint32_t value = 0; value < COUNT_OF(levels); value++) {
        wythoff_table *level;
        EXPECT_OK(wythoff_open_level(table, value, nullptr, nullptr, &level, &error));
        assert_pairs_begin(level, levels[value].first);
        assert_int_equal(wythoff_table_info(level)->pairs, levels[value].count);
        wythoff_close(level);
    }
    wythoff_close(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_pairs_of_each_game_are_the_known_ones),
        cmocka_unit_test(every_known_closed_form_holds_by_formula_and_by_rules),
        cmocka_unit_test(gdwn_has_the_known_numbers_of_pairs),
        cmocka_unit_test(gdwn_gives_the_sums_of_project_euler_665),
        cmocka_unit_test(the_corner_has_the_known_grundy_values_and_depths),
        cmocka_unit_test(pair_k_has_depth_2k),
        cmocka_unit_test(the_rook_has_grundy_value_x_xor_y_even_past_16_bits),
        cmocka_unit_test(hos_variants_keep_wythoffs_pairs_or_move_them_by_one),
        cmocka_unit_test(modular_wythoff_has_no_more_pairs),
        cmocka_unit_test(connells_pairs_with_an_odd_difference_are_a001953_and_a001954),
        cmocka_unit_test(hos_variants_have_the_known_rows_of_grundy_values),
        cmocka_unit_test(ryuo_nim_has_the_known_formula_for_its_grundy_values),
        cmocka_unit_test(from_a_heap_of_8_terminal_2_has_value_1_exactly_on_wythoffs_pairs),
        cmocka_unit_test(misere_changes_only_a_few_of_wythoffs_grundy_values),
        cmocka_unit_test(wythoffs_first_levels_have_the_known_positions_and_numbers),
    };
    return RUN_TESTS(tests);
}
