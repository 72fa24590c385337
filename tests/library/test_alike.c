/* Comparing tables that store most of their strips in the same bytes. */
#include "analyze/alike.h"
#include "forge.h"

enum { SIZE = 3000, NARROW = 6, WIDTH = 1 << NARROW };

static bool first_are_alike(const wythoff_table *a, const wythoff_table *b, uint64_t x)
{
    strip_comparer work = {};
    uint64_t columns;
    bool alike;
    EXPECT_OK(reader_take(a, &work.readers[0], &error));
    EXPECT_OK(reader_take(b, &work.readers[1], &error));
    EXPECT_OK(first_columns_alike(&work, (wythoff_window){x, 0, SIZE - x, SIZE}, &columns, &alike,
                                  &error));
    assert_int_equal(columns, WIDTH - x % WIDTH);
    for (int side = 0; side < 2; side++) {
        buffer_free(&work.entries[side]);
        reader_return(work.readers[side], WYTHOFF_OK);
    }
    return alike;
}

TEST(strips_are_alike_whatever_the_rules_and_the_size)
{
    wythoff_table *queen = make_table("a.wtb", (wythoff_job){.size = 5000}, NARROW);
    wythoff_table *misere =
        make_table("b.wtb", (wythoff_job){.size = SIZE, .rules = "wythoff+misere"}, NARROW);
    assert_false(first_are_alike(queen, misere, 0));
    assert_true(first_are_alike(queen, misere, 700));
    wythoff_close(queen);
    wythoff_close(misere);
}

TEST(pairs_that_are_moved_among_equal_strips_are_all_found)
{
    static const char *const games[] = {"wythoff", "gdwn:1,2"};
    for (size_t trial = 0; trial < 8; trial++) {
        wythoff_job job = {.size = SIZE, .rules = games[trial % 2]};
        wythoff_table *right = make_table("right.wtb", job, NARROW);
        forgery wrong = forge_from(job, NARROW);
        /* Moving a pair down by one leaves its strip's count, and mostly its ranges, as they were.
         */
        wythoff_position moved[3];
        size_t third = BUFFER_COUNT(&wrong.pairs, wythoff_position) / 3 - 2;
        for (size_t i = 0; i < 3; i++) {
            moved[i] = ((wythoff_position *)wrong.pairs.data)[1 + i * third + random_below(third)];
            forge_toggle(&wrong, moved[i]);
            forge_toggle(&wrong, (wythoff_position){moved[i].x, moved[i].y - 1});
        }
        wythoff_table *forged = forge_open(&wrong);
        wythoff_comparison found;
        EXPECT_OK(wythoff_compare(right, forged, nullptr, &found, &error));
        assert_int_equal(found.count, moved[0].y - 1 == moved[0].x ? 11 : 12);
        assert_true(found.first[0].position.x == moved[0].x && found.first[0].lost_in == 1);
        wythoff_close(forged);
        wythoff_close(right);
        forge_free(&wrong);
    }
}

TEST(damage_is_reported_even_if_both_tables_have_it)
{
    wythoff_table *whole = make_table("whole.wtb", (wythoff_job){.size = SIZE}, NARROW);
    buffer file = read_file("whole.wtb");
    uint64_t start = header_bytes(&whole->file.header);
    for (uint64_t at = start; at < whole->trailer.index_offset; at += 1 + random_below(60)) {
        ((uint8_t *)file.data)[at] ^= 4;
        write_file("bad.wtb", file.data, file.length);
        ((uint8_t *)file.data)[at] ^= 4;
        wythoff_table *bad;
        wythoff_comparison found;
        EXPECT_OK(wythoff_open("bad.wtb", &bad, &error));
        const wythoff_table *sides[] = {whole, bad, bad, whole};
        for (int i = 0; i < 3; i++)
            EXPECT_ERROR(WYTHOFF_DAMAGED, "bad.wtb: the block at byte",
                         wythoff_compare(sides[i], sides[i + 1], &(wythoff_run){.threads = 1},
                                         &found, &error));
        wythoff_close(bad);
    }
    buffer_free(&file);
    wythoff_close(whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strips_are_alike_whatever_the_rules_and_the_size),
        cmocka_unit_test(pairs_that_are_moved_among_equal_strips_are_all_found),
        cmocka_unit_test(damage_is_reported_even_if_both_tables_have_it),
    };
    return RUN_TESTS(tests);
}
