/* The checker's own containers, against plain arrays. */
#include "base/cpu.h"
#include "check/grundy_set.h"
#include "check/history_counts.h"
#include "check/line_counts.h"
#include "check/line_index.h"
#include "support.h"

TEST(two_positions_share_a_line_number_exactly_when_the_slide_joins_them)
{
    enum { SIZE = 9 };
    for (int slide = 1; slide < 25; slide++) {
        int dx = slide / 5, dy = slide % 5;
        line_index index = line_index_for((move){dx, dy}, SIZE);
        for (int a = 0; a < SIZE * SIZE; a++)
            for (int b = a; b < SIZE * SIZE; b++) {
                bool joined = false;
                for (int t = 0; t < SIZE; t++)
                    joined |= a / SIZE + t * dx == b / SIZE && a % SIZE + t * dy == b % SIZE;
                uint64_t line = line_index_at(&index, a / SIZE, a % SIZE);
                assert_in_range(line, 0, index.count - 1);
                assert_int_equal(line == line_index_at(&index, b / SIZE, b % SIZE), joined);
            }
    }
}

TEST(a_line_set_finds_the_next_absent_line_as_runs_grow_and_join)
{
    enum { LINES = 40960 };
    static bool held[LINES + 1];
    line_set set;
    assert_true(line_set_init(&set, LINES));
    for (int round = 0; round < 400; round++) {
        uint64_t first = random_below(LINES), end = first + random_below(900);
        end = MIN(end, LINES);
        line_set_add_range(&set, first, end);
        memset(held + first, true, end - first);
        for (int search = 0; search < 5; search++) {
            uint64_t from = random_below(LINES), absent = from;
            while (held[absent])
                absent++;
            assert_int_equal(line_set_next_absent(&set, from), absent);
        }
    }
    line_set_free(&set);
}

TEST(both_scans_find_the_next_row_with_too_few_counts)
{
    enum { ROWS = 1000, DIRECTIONS = 3, OFFSET = 21, LINES = ROWS + DIRECTIONS * OFFSET, CAP = 40 };
    static unsigned totals[ROWS];
    line_counts lines[DIRECTIONS];
    counted_column column = {.directions = DIRECTIONS};
    for (size_t d = 0; d < DIRECTIONS; d++) {
        assert_true(line_counts_init(column.lines[d] = &lines[d], LINES, CAP));
        column.first_line[d] = d * OFFSET;
    }
    pace loop = pace_start(nullptr);
    for (int round = 0; round < CAP; round++) {
        for (size_t d = 0; d < DIRECTIONS; d++)
            for (uint64_t y = 0; y < ROWS; y++)
                if (random_below(400)) {
                    line_counts_add(&lines[d], d * OFFSET + y);
                    totals[y]++;
                }
        for (int search = 0; search < 40; search++) {
            uint64_t from = random_below(ROWS), expected = from;
            unsigned needed = 1 + (unsigned)random_below(DIRECTIONS * (round + 1));
            while (expected < ROWS && totals[expected] >= needed)
                expected++;
            column.scan = search % 2 ? shortfall_scan_portable : CHOOSE_KERNEL(shortfall_scan);
            assert_int_equal(counted_column_next_short(&column, from, ROWS, needed, &loop),
                             expected);
        }
    }
    for (size_t d = 0; d < DIRECTIONS; d++)
        line_counts_free(&lines[d]);
}

TEST(each_span_sees_the_counts_that_the_spans_before_it_have_made)
{
    enum { PAGES = 4, LINES = PAGES * COUNT_PAGE, SPANS = 6 };
    static uint8_t so_far[LINES], before[SPANS][LINES];
    line_history history;
    history_view view;
    assert_true(line_history_init(&history, HISTORY_OF_COUNTS, PAGES, SPANS, PAGES + 1));
    assert_true(history_view_init(&view, &history));
    for (int round = 0; round < 20; round++) {
        history_begin_round(&history, SPANS);
        for (size_t span = 0; span < SPANS; span++) {
            memcpy(before[span], so_far, LINES);
            history_begin_writing(&view, span);
            for (uint64_t added = random_below(5); added > 0; added--) {
                uint64_t line = random_below(2 * PAGES) * (COUNT_PAGE / 2) + random_below(2);
                counts_add(&view, line);
                so_far[line]++;
            }
            history_end_view(&view);
        }
        history_link(&history);
        for (size_t span = 0; span < SPANS; span++)
            history_apply(&history, span);
        for (size_t span = 0; span < SPANS; span++) {
            history_begin_reading(&view, span);
            for (uint64_t line = 0; line < LINES; line += COUNT_PAGE)
                assert_memory_equal(counts_from(&view, line), before[span] + line, COUNT_PAGE);
            history_end_view(&view);
        }
    }
    history_view_free(&view);
    line_history_free(&history);
}

TEST(the_mex_is_the_one_number_left_out_of_three_sets_and_a_single_value)
{
    enum { VALUES = 6000 };
    for (int round = 0; round < 60; round++) {
        grundy_set sets[3] = {{0}};
        uint32_t missing = random_below(VALUES), single = random_below(VALUES);
        uint32_t in_first = random_below(VALUES), start = random_below(VALUES);
        for (uint32_t i = 0; i < VALUES; i++) {
            uint32_t value = (start + (round % 2 ? i : VALUES - i)) % VALUES;
            if (value != missing && value != single)
                assert_true(grundy_set_add(&sets[value < in_first ? 0 : random_below(3)], value));
        }
        const grundy_set *listed[] = {&sets[0], &sets[1], &sets[2]};
        assert_int_equal(
            grundy_mex(&(open_words){.count = 0}, listed, 3, &single, single != missing), missing);
        for (size_t i = 0; i < COUNT_OF(sets); i++)
            grundy_set_free(&sets[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_positions_share_a_line_number_exactly_when_the_slide_joins_them),
        cmocka_unit_test(a_line_set_finds_the_next_absent_line_as_runs_grow_and_join),
        cmocka_unit_test(both_scans_find_the_next_row_with_too_few_counts),
        cmocka_unit_test(each_span_sees_the_counts_that_the_spans_before_it_have_made),
        cmocka_unit_test(the_mex_is_the_one_number_left_out_of_three_sets_and_a_single_value),
    };
    return RUN_TESTS(tests);
}
