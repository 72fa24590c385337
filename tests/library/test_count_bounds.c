/* The bounds that skip rows under block:K, against the counts themselves. */
#include "check/count_bounds.h"
#include "support.h"

enum { ROW_PAGES = 6, HEIGHT = ROW_PAGES * COUNT_PAGE, COLUMNS = 1500 };

/* Counts that keep above a random pattern, but for a few. */
static void draw_counts(uint8_t *counts, unsigned period, unsigned faults)
{
    uint8_t pattern[PATTERN_LINES];
    for (unsigned n = 0; n < period; n++)
        pattern[n] = (uint8_t)(1 + random_below(3));
    for (size_t line = 0; line < HEIGHT; line++)
        counts[line] = (uint8_t)(pattern[line % period] + (random_below(4) == 0));
    while (faults--) {
        uint64_t edge = random_below(2) ? COUNT_PAGE : PATTERN_LINES, line = random_below(HEIGHT);
        counts[random_below(2) ? line : (line / edge * edge + HEIGHT - random_below(2)) % HEIGHT] =
            0;
    }
}

static unsigned least_sum_in(const uint8_t *counts, uint64_t x, row_range rows)
{
    unsigned least = UINT8_MAX;
    for (uint64_t y = rows.from; y < rows.end; y++)
        least = MIN(least, (unsigned)counts[y] + counts[HEIGHT + y - x]);
    return least;
}

/* Asks about ever later columns, whose gaps grow. Returns the percentage of rows that were shown to
 * be won. Without faults, a column needs just what its rows have; with them, it may need more. */
static uint64_t follow_columns(unsigned period, unsigned faults)
{
    static known_bounds known;
    line_history history;
    history_view view;
    assert_true(line_history_init(&history, HISTORY_OF_COUNTS, 2 * ROW_PAGES, 1, 1));
    assert_true(history_view_init(&view, &history));
    draw_counts((uint8_t *)history.words, period, faults);
    draw_counts((uint8_t *)history.words + HEIGHT, period, faults);
    known = (known_bounds){};
    uint64_t asked = 0, skipped = 0;
    for (uint64_t x = 0; x < COLUMNS; x += 1 + random_below(30)) {
        row_range gap = {x + random_below(50), HEIGHT - 4 * (COLUMNS - x)};
        unsigned needed =
            faults ? 2 + (unsigned)random_below(3) : least_sum_in((uint8_t *)history.words, x, gap);
        column_counts column = {&view, HEIGHT, x, needed};
        row_range won = bounds_longest_part(&known, &column, gap);
        if (won.from < won.end) {
            assert_true(gap.from <= won.from && won.end <= gap.end);
            assert_true(least_sum_in((uint8_t *)history.words, x, won) >= needed);
        }
        asked += gap.end - gap.from;
        skipped += won.end - won.from;
        if (won.end - won.from < (gap.end - gap.from) / 2)
            bounds_fell_short(&known, &column, gap, UINT32_MAX); /* which pays for a search */
    }
    history_view_free(&view);
    line_history_free(&history);
    return 100 * skipped / asked;
}

static const unsigned periods[] = {1, 2, 5, 10, 14, 24, 60};

TEST(counts_that_keep_above_a_short_pattern_are_nearly_all_skipped)
{
    for (size_t i = 0; i < COUNT_OF(periods); i++)
        assert_in_range(follow_columns(periods[i], 0), 90, 100);
}

TEST(no_row_with_too_few_is_ever_skipped)
{
    uint64_t skipped = 0;
    for (unsigned trial = 0; trial < DRAWS(42); trial++)
        skipped += follow_columns(periods[trial % COUNT_OF(periods)], 1 + trial % 6);
    assert_true(skipped > 5 * DRAWS(42));
    follow_columns(11, 0); /* no pattern has this period */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_that_keep_above_a_short_pattern_are_nearly_all_skipped),
        cmocka_unit_test(no_row_with_too_few_is_ever_skipped),
    };
    return RUN_TESTS(tests);
}
