/* verify must be able to fail: tables that are wrong under valid checksums. */
#include <inttypes.h>
#include <stdio.h>

#include "forge.h"

static void assert_named(const forgery *forged, wythoff_position wrong, bool exhaustive)
{
    char text[64];
    snprintf(text, sizeof text, "wrong at (%" PRIu64 ", %" PRIu64 ")", wrong.x, wrong.y);
    wythoff_table *table = forge_open(forged);
    EXPECT_OK(wythoff_verify(table, &(wythoff_check){.by = WYTHOFF_BY_CHECKSUMS}, &error));
    for (int way = 0; way < (exhaustive ? 4 : 2); way++) {
        wythoff_check check = {.by = way & 1 ? WYTHOFF_BY_RULES : WYTHOFF_BY_DEFAULT,
                               .exhaustive = way & 2,
                               .threads = 1 + (unsigned)random_below(3)};
        EXPECT_ERROR(WYTHOFF_DAMAGED, text, wythoff_verify(table, &check, &error));
    }
    wythoff_close(table);
}

static wythoff_position pair_number(const forgery *forged, size_t i)
{
    return ((const wythoff_position *)forged->pairs.data)[i];
}

/* Drops the pair, moves it, and adds one beside it. */
static void forge_around(forgery *forged, wythoff_position pair, bool exhaustive)
{
    wythoff_position beside = {pair.x, pair.x < pair.y ? pair.y - 1 : pair.y + 1};
    forge_toggle(forged, pair);
    assert_named(forged, pair, exhaustive);
    if (beside.y < forged->header.size)
        forge_toggle(forged, beside);
    assert_named(forged, beside.y < pair.y ? beside : pair, exhaustive);
    forge_toggle(forged, pair);
    if (beside.y < forged->header.size) {
        assert_named(forged, beside, exhaustive);
        forge_toggle(forged, beside);
    }
}

static void forge_in_each_part(wythoff_job job, unsigned strip_log)
{
    forgery forged = forge_from(job, strip_log);
    size_t count = BUFFER_COUNT(&forged.pairs, wythoff_position);
    size_t places[] = {0, 1, count / 2, count - 2, count - 1};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        forge_around(&forged, pair_number(&forged, places[i]), job.size <= 1000);
    forge_free(&forged);
}

TEST(the_forger_left_alone_writes_the_right_table)
{
    for (int dense = 0; dense < 2; dense++) {
        forgery forged = forge_from((wythoff_job){.size = 300, .layout = dense, .values = 3}, 7);
        wythoff_close(forge_open(&forged));
        assert_same_file("forged.wtb", "right.wtb");
        forge_free(&forged);
    }
}

TEST(a_pair_moved_dropped_or_added_is_named_in_the_first_a_middle_and_the_last_block)
{
    forge_in_each_part((wythoff_job){.size = 600}, 7);
    forge_in_each_part((wythoff_job){.size = 600, .layout = WYTHOFF_LAYOUT_DENSE}, 7);
    forge_in_each_part((wythoff_job){.size = 40000}, 13);
}

TEST(a_wrong_pair_is_named_under_each_kind_of_move)
{
    static const char *const specs[] = {
        "gdwn:1,2",   "maharaja",   "fraenkel:3",     "splythoff",         "blocking:2",
        "blocking:3", "blocking:4", "wythoff+misere", "leap:0,1+leap:1,1", "slide:0,2+slide:2,3",
        "rook"};
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        forge_in_each_part((wythoff_job){.size = 200, .rules = specs[i]}, 6);
}

TEST(any_one_wrong_outcome_is_named_under_random_rules)
{
    for (int i = 0; i < 150; i++) {
        wythoff_job job = {.size = 1 + random_below(150), .rules = random_spec()};
        forgery forged = forge_from(job, 6);
        wythoff_position at =
            upper_half((wythoff_position){random_below(job.size), random_below(job.size)});
        forge_toggle(&forged, at);
        assert_named(&forged, at, true);
        forge_free(&forged);
    }
}

/* These keep to Wythoff's two steps, so they are stored as repeats and meet the fast check. */
TEST(two_steps_swapped_are_caught_64_pairs_at_a_time)
{
    forgery forged = forge_from((wythoff_job){.size = 200000}, 16);
    wythoff_position *pairs = forged.pairs.data;
    size_t count = BUFFER_COUNT(&forged.pairs, wythoff_position);
    for (int round = 0; round < 20; round++) {
        size_t i = round ? 1 + random_below(count - 2) : count - 2;
        while (pairs[i + 1].x - pairs[i - 1].x != 3)
            i--;
        wythoff_position right = pairs[i];
        pairs[i] = (wythoff_position){pairs[i - 1].x + pairs[i + 1].x - right.x,
                                      pairs[i - 1].y + pairs[i + 1].y - right.y};
        assert_named(&forged, comes_before(right, pairs[i]) ? right : pairs[i], false);
        pairs[i] = right;
    }
    forge_free(&forged);
}

TEST(a_pair_past_the_last_and_a_missing_strip_are_named)
{
    forgery forged = forge_from((wythoff_job){.size = 1000}, 7);
    forge_toggle(&forged, (wythoff_position){999, 999});
    assert_named(&forged, (wythoff_position){999, 999}, true);
    forged.pairs.length = 159 * sizeof(wythoff_position); /* the pairs of two strips */
    assert_named(&forged, (wythoff_position){257, 416}, true);
    forge_free(&forged);
}

TEST(a_wrong_bit_below_the_diagonal_of_a_dense_table_is_named)
{
    forgery forged = forge_from((wythoff_job){.size = 300, .layout = WYTHOFF_LAYOUT_DENSE}, 7);
    wythoff_position at = {290, 17};
    buffer_append(&forged.lower_flips, &at, sizeof at);
    assert_named(&forged, at, true);
    forge_free(&forged);
}

TEST(the_normal_play_table_labelled_misere_fails_at_the_corner)
{
    forgery forged = forge_from((wythoff_job){.size = 100}, 0);
    wythoff_rules_free(forged.header.rules);
    forged.header.rules = parsed("wythoff+misere");
    assert_named(&forged, (wythoff_position){0, 0}, true);
    forge_free(&forged);
}

TEST(one_queen_that_covers_the_board_of_size_3_is_not_a_solution)
{
    forgery forged = forge_from((wythoff_job){.size = 3}, 0);
    forged.pairs.length = 0;
    forge_toggle(&forged, (wythoff_position){1, 1});
    assert_named(&forged, (wythoff_position){0, 0}, true);
    forge_free(&forged);
}

TEST(one_wrong_value_is_named)
{
    static const char *const specs[] = {"wythoff", "maharaja", "fraenkel:2", "splythoff"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        forgery forged = forge_from((wythoff_job){.size = 140, .rules = specs[i], .values = 3}, 0);
        wythoff_position places[] = {{0, 0}, {139, 139}, {random_below(70), 70 + random_below(70)}};
        for (size_t n = 0; n < 2 * COUNT_OF(places); n++) {
            wythoff_position at = places[n / 2];
            uint32_t *value = &forged.values[1 + n % 2][at.y * 140 + at.x];
            uint32_t change = random_below(3) ? 1 : UINT32_C(1) << 31;
            *value ^= change;
            assert_named(&forged, at, false);
            *value ^= change;
        }
        forge_free(&forged);
    }
}

TEST(values_past_16_bits_go_through_the_encoder_and_back)
{
    enum { SIZE = 150 };
    static uint32_t read[SIZE * SIZE];
    forgery forged = forge_from((wythoff_job){.size = SIZE, .values = WYTHOFF_GRUNDY}, 0);
    uint32_t *values = forged.values[KIND_GRUNDY];
    static const uint32_t around[] = {0, 65500, 1 << 24, INT32_MAX - 50, UINT32_MAX - 99};
    for (size_t y = 0; y < SIZE; y++)
        for (size_t x = 0; x <= y; x++)
            values[y * SIZE + x] = values[x * SIZE + y] =
                around[random_below(COUNT_OF(around))] + (uint32_t)random_below(100);
    wythoff_table *table = forge_open(&forged);
    EXPECT_OK(wythoff_read_values(table, WYTHOFF_GRUNDY, (wythoff_window){0, 0, SIZE, SIZE}, read,
                                  &error));
    assert_memory_equal(read, values, sizeof read);
    wythoff_close(table);
    forge_free(&forged);
}

/* Changes the root's first entry, and mends the checksums above it. */
static wythoff_table *with_root_entry(void (*change)(index_entry *entry))
{
    wythoff_table *table = make_table("right.wtb", (wythoff_job){.size = 1000}, 0);
    buffer file = read_file("right.wtb");
    table_trailer trailer = table->trailer;
    uint8_t *end = (uint8_t *)file.data + file.length - TRAILER_BYTES;
    change(table->root);
    entry_encode(&table->file.header, table->root, end - trailer.root_bytes);
    trailer.root_crc = checksum(end - trailer.root_bytes, trailer.root_bytes);
    trailer_encode(&trailer, end);
    write_file("forged.wtb", file.data, file.length);
    wythoff_close(table);
    buffer_free(&file);
    EXPECT_OK(wythoff_open("forged.wtb", &table, &error));
    return table;
}

static void hide_most_rows(index_entry *entry)
{
    entry->ranges[KEY_Y].high = 20;
}

static void miscount(index_entry *entry)
{
    entry->pairs_before++;
}

TEST(an_index_that_misleads_a_query_fails)
{
    wythoff_table *table = with_root_entry(hide_most_rows);
    wythoff_outcome outcome = WYTHOFF_P;
    EXPECT_OK(wythoff_probe(table, (wythoff_position){16, 26}, &outcome, &error));
    assert_int_equal(outcome, WYTHOFF_N); /* the lie works */
    EXPECT_ERROR(WYTHOFF_DAMAGED, "the index at byte", wythoff_verify(table, nullptr, &error));
    wythoff_close(table);
    table = with_root_entry(miscount);
    EXPECT_ERROR(WYTHOFF_DAMAGED, "the index at byte", wythoff_verify(table, nullptr, &error));
    wythoff_close(table);
}

TEST(a_second_index_after_the_right_one_fails)
{
    wythoff_table *table = make_table("right.wtb", (wythoff_job){.size = 1000}, 6);
    buffer file = read_file("right.wtb");
    table_trailer trailer = table->trailer;
    uint8_t *root = buffer_extend(&file, trailer.root_bytes + TRAILER_BYTES);
    assert_non_null(root);
    hide_most_rows(table->root);
    entry_encode(&table->file.header, table->root, root);
    trailer.root_crc = checksum(root, trailer.root_bytes);
    trailer.bytes = file.length;
    trailer_encode(&trailer, root + trailer.root_bytes);
    write_file("forged.wtb", file.data, file.length);
    wythoff_close(table);
    buffer_free(&file);

    wythoff_outcome outcome = WYTHOFF_P;
    EXPECT_OK(wythoff_open("forged.wtb", &table, &error));
    EXPECT_OK(wythoff_probe(table, (wythoff_position){16, 26}, &outcome, &error));
    assert_int_equal(outcome, WYTHOFF_N); /* the lie works */
    for (wythoff_method by = WYTHOFF_BY_FORMULA; by <= WYTHOFF_BY_CHECKSUMS; by++)
        EXPECT_ERROR(WYTHOFF_DAMAGED, "past its trailer",
                     wythoff_verify(table, &(wythoff_check){.by = by}, &error));
    wythoff_close(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_forger_left_alone_writes_the_right_table),
        cmocka_unit_test(
            a_pair_moved_dropped_or_added_is_named_in_the_first_a_middle_and_the_last_block),
        cmocka_unit_test(a_wrong_pair_is_named_under_each_kind_of_move),
        cmocka_unit_test(any_one_wrong_outcome_is_named_under_random_rules),
        cmocka_unit_test(two_steps_swapped_are_caught_64_pairs_at_a_time),
        cmocka_unit_test(a_pair_past_the_last_and_a_missing_strip_are_named),
        cmocka_unit_test(a_wrong_bit_below_the_diagonal_of_a_dense_table_is_named),
        cmocka_unit_test(the_normal_play_table_labelled_misere_fails_at_the_corner),
        cmocka_unit_test(one_queen_that_covers_the_board_of_size_3_is_not_a_solution),
        cmocka_unit_test(one_wrong_value_is_named),
        cmocka_unit_test(values_past_16_bits_go_through_the_encoder_and_back),
        cmocka_unit_test(an_index_that_misleads_a_query_fails),
        cmocka_unit_test(a_second_index_after_the_right_one_fails),
    };
    return RUN_TESTS(tests);
}
