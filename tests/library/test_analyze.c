/* Beams, periods and differences, against published figures and plain counting. */
#include "analyze/real.h"
#include "support.h"

static void assert_near(double got, double wanted, double within)
{
    if (!(got >= wanted - within && got <= wanted + within))
        fail_msg("%.17g is not within %g of %.17g", got, within, wanted);
}

static wythoff_table *solved(wythoff_job job)
{
    wythoff_table *table;
    EXPECT_OK(wythoff_solve(&job, &table, &error));
    return table;
}

TEST(roots_and_powers_are_right_without_libm)
{
    assert_near(square_root(0), 0, 0);
    assert_near(square_root(2), 1.4142135623730951, 3e-16);
    assert_near(square_root(1e-20), 1e-10, 3e-26);
    for (int root = 1; root <= 512; root++)
        assert_near(square_root(root * root), root, 0);
    assert_near(exponential(1), 2.718281828459045, 1e-15);
    assert_int_equal(rounded_up(3), 3);
    assert_int_equal(rounded_up(3.001), 4);
}

TEST(gdwn_has_its_two_published_beams_and_a_short_array_gets_the_first)
{
    wythoff_table *table = solved((wythoff_job){.size = 20000, .rules = "gdwn:1,2"});
    wythoff_beam beams[2] = {[1] = {.slope = -1}};
    wythoff_beam_summary summary;
    EXPECT_OK(wythoff_find_beams(table, nullptr, nullptr, 0, &summary, &error));
    assert_int_equal(summary.count, 2);
    assert_int_equal(summary.pairs_read, wythoff_table_info(table)->pairs);
    EXPECT_OK(wythoff_find_beams(table, nullptr, beams, 1, &summary, &error));
    assert_near(beams[0].slope, 1.478, 0.002);
    assert_near(beams[1].slope, -1, 0);
    EXPECT_OK(wythoff_find_beams(table, nullptr, beams, 2, &summary, &error));
    assert_near(beams[1].slope, 2.248, 0.002);
    assert_near(beams[0].share + beams[1].share + summary.elsewhere, 1, 1e-9);
    wythoff_close(table);
}

TEST(the_rows_of_wythoffs_game_have_their_published_periods)
{
    const uint64_t published[] = {1, 3, 3, 6, 12, 24, 12, 24}; /* OEIS A046875 */
    wythoff_table *table = solved((wythoff_job){.size = 2000, .rows = 9, .values = WYTHOFF_GRUNDY});
    wythoff_period periods[10] = {};
    EXPECT_OK(wythoff_find_periods(table, nullptr, periods, COUNT_OF(published), &error));
    for (size_t row = 0; row < COUNT_OF(published); row++)
        assert_int_equal(periods[row].period, published[row]);
    assert_int_equal(periods[3].start, 8);
    assert_int_equal(periods[8].period, 0);
    EXPECT_OK(wythoff_find_periods(table, nullptr, nullptr, 0, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "the table has 9",
                 wythoff_find_periods(table, nullptr, periods, 10, &error));
    wythoff_close(table);

    table = solved((wythoff_job){.size = 100});
    EXPECT_ERROR(WYTHOFF_INVALID, "stores no",
                 wythoff_find_periods(table, nullptr, periods, 1, &error));
    wythoff_close(table);
}

static void compare_by_probing(const wythoff_table *first, const wythoff_table *second,
                               uint64_t size, uint64_t rows)
{
    wythoff_comparison found;
    EXPECT_OK(wythoff_compare(first, second, nullptr, &found, &error));
    assert_int_equal(found.size, size);
    assert_int_equal(found.rows, rows);
    uint64_t count = 0;
    for (uint64_t x = 0; x < size; x++) {
        for (uint64_t y = 0; y < (x < rows ? size : rows); y++) {
            wythoff_outcome a, b;
            EXPECT_OK(wythoff_probe(first, (wythoff_position){x, y}, &a, &error));
            EXPECT_OK(wythoff_probe(second, (wythoff_position){x, y}, &b, &error));
            if (a != b && count < WYTHOFF_MAX_EXAMPLES) {
                assert_int_equal(found.first[count].position.x, x);
                assert_int_equal(found.first[count].position.y, y);
                assert_int_equal(found.first[count].lost_in, b == WYTHOFF_P);
            }
            count += a != b;
        }
    }
    assert_int_equal(found.count, count);
    assert_int_equal(found.examples, MIN(count, WYTHOFF_MAX_EXAMPLES));
}

TEST(a_comparison_finds_what_probing_each_position_does)
{
    wythoff_table *queen = solved((wythoff_job){.size = 30});
    wythoff_table *thin = solved((wythoff_job){.size = 40, .rows = 12, .rules = "maharaja"});
    wythoff_table *misere = solved((wythoff_job){.size = 20, .rules = "wythoff+misere"});
    compare_by_probing(queen, thin, 30, 12);
    compare_by_probing(misere, queen, 20, 20);
    compare_by_probing(queen, queen, 30, 30);
    wythoff_close(queen);
    wythoff_close(thin);
    wythoff_close(misere);
}

typedef struct {
    unsigned calls, cancel_at;
    bool finished; /* the last report had the whole of its stage done */
} watcher;

static bool watch(void *context, const wythoff_progress *progress)
{
    watcher *seen = context;
    seen->finished = progress->done == progress->total;
    return ++seen->calls != seen->cancel_at;
}

static wythoff_status watched_call(unsigned which, const wythoff_table *table, watcher *seen,
                                   wythoff_error *error)
{
    wythoff_run run = {.threads = 1, .progress = watch, .context = seen};
    wythoff_beam_summary summary;
    wythoff_period periods[4];
    wythoff_comparison comparison;
    if (which == 0)
        return wythoff_find_beams(table, &run, nullptr, 0, &summary, error);
    if (which == 1)
        return wythoff_find_periods(table, &run, periods, COUNT_OF(periods), error);
    return wythoff_compare(table, table, &run, &comparison, error);
}

TEST(each_call_reports_progress_to_the_end_and_stops_at_any_cancel)
{
    wythoff_table *table = solved((wythoff_job){.size = 200, .values = WYTHOFF_GRUNDY});
    for (unsigned which = 0; which < 3; which++) {
        watcher whole = {};
        EXPECT_OK(watched_call(which, table, &whole, &error));
        assert_true(whole.finished);
        for (unsigned call = 1; call <= whole.calls; call++) {
            watcher cut = {.cancel_at = call};
            EXPECT(WYTHOFF_CANCELLED, watched_call(which, table, &cut, &error));
        }
    }
    wythoff_close(table);
}

TEST(a_null_argument_is_refused_by_name)
{
    wythoff_table *table = solved((wythoff_job){.size = 10, .values = WYTHOFF_GRUNDY});
    wythoff_beam_summary summary;
    wythoff_comparison found;
    EXPECT_ERROR(WYTHOFF_INVALID, "'table'",
                 wythoff_find_beams(nullptr, nullptr, nullptr, 0, &summary, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "'beams'",
                 wythoff_find_beams(table, nullptr, nullptr, 1, &summary, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "'summary'",
                 wythoff_find_beams(table, nullptr, nullptr, 0, nullptr, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "'table'",
                 wythoff_find_periods(nullptr, nullptr, nullptr, 0, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "'periods'",
                 wythoff_find_periods(table, nullptr, nullptr, 1, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "'first'",
                 wythoff_compare(nullptr, table, nullptr, &found, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "'second'",
                 wythoff_compare(table, nullptr, nullptr, &found, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "'comparison'",
                 wythoff_compare(table, table, nullptr, nullptr, &error));
    wythoff_close(table);
}

TEST(levels_are_not_enough_for_periods)
{
    wythoff_table *table = make_table("t.wtb", (wythoff_job){.size = 16, .level_count = 3}, 0);
    wythoff_period periods[17];
    for (size_t rows = 0; rows <= COUNT_OF(periods); rows++)
        EXPECT_ERROR(WYTHOFF_INVALID, "stores no Grundy values",
                     wythoff_find_periods(table, nullptr, periods, rows, &error));
    wythoff_close(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roots_and_powers_are_right_without_libm),
        cmocka_unit_test(gdwn_has_its_two_published_beams_and_a_short_array_gets_the_first),
        cmocka_unit_test(the_rows_of_wythoffs_game_have_their_published_periods),
        cmocka_unit_test(a_comparison_finds_what_probing_each_position_does),
        cmocka_unit_test(each_call_reports_progress_to_the_end_and_stops_at_any_cancel),
        cmocka_unit_test(a_null_argument_is_refused_by_name),
        cmocka_unit_test(levels_are_not_enough_for_periods),
    };
    return RUN_TESTS(tests);
}
