/* The search of a span's column finds a lone open row, however the lines close all the others. */
#include "base/bits.h"
#include "check/span_search.h"
#include "support.h"

enum { SIZE = 200000, COLUMN = 20032, DIRECTIONS = 4, HOLES = 4 };

/* The lines before a span of one column, which has no pair. */
typedef struct {
    span_lines lines;
    line_history history;
    history_view view;
    closed_so_far known;
} scene;

static void set_line(scene *board, size_t d, uint64_t y, bool closed)
{
    const span_lines *lines = &board->lines;
    uint64_t line = d == 0 ? lines->first_diagonal + y - COLUMN : lines->first_row + y;
    if (d >= 2)
        line = lines->slides[d - 2].first + line_index_at(&lines->slides[d - 2].index, COLUMN, y);
    uint64_t *word = &board->history.words[line / 64], bit = UINT64_C(1) << line % 64;
    *word = closed ? *word | bit : *word & ~bit;
}

/* By one direction, by two that take turns, or by any for each row. */
static void close_stretch(scene *board, uint64_t y, uint64_t end)
{
    uint64_t way = random_below(3), turns[2] = {random_below(DIRECTIONS), random_below(DIRECTIONS)};
    for (; y < end; y++)
        set_line(board, way == 2 ? random_below(DIRECTIONS) : turns[y % 2 * way], y, true);
}

static bool passes(scene *board)
{
    uint64_t rows[64] = {};
    pace endless = pace_start(nullptr);
    return span_is_right(&(stored_span){.lines = &board->lines,
                                        .x = COLUMN,
                                        .end = COLUMN + 1,
                                        .rows = rows,
                                        .view = &board->view,
                                        .known = &board->known,
                                        .loop = &endless});
}

/* The holes are closed one by one, so each search meets the runs that the last one noted. */
static void try_holes(scene *board)
{
    uint64_t ends[SIZE / 500], holes[HOLES];
    size_t stretches = 0;
    for (uint64_t y = COLUMN; y < COLUMN + 64; y++)
        set_line(board, 0, y, true);
    for (uint64_t y = COLUMN + 64; y < SIZE; y = ends[stretches++]) {
        uint64_t end = y + 500 + random_below(random_below(2) ? 2000 : 30000);
        close_stretch(board, y, ends[stretches] = MIN(end, SIZE));
    }
    for (size_t i = 0; i < HOLES; i++) {
        uint64_t y = ends[random_below(stretches)] + 2 - random_below(random_below(2) ? 5 : 500);
        holes[i] = MIN(y, SIZE - 1 - i);
        for (size_t d = 0; d < DIRECTIONS; d++)
            set_line(board, d, holes[i], false);
    }
    bool open[HOLES] = {true, true, true, true};
    for (size_t i = 0; i < HOLES; i++) {
        if (!open[i])
            continue;
        assert_false(passes(board));
        set_line(board, random_below(DIRECTIONS), holes[i], true);
        for (size_t same = i; same < HOLES; same++)
            open[same] &= holes[same] != holes[i];
    }
    assert_true(passes(board));
}

TEST(no_open_row_is_skipped_in_or_between_runs_of_any_kind)
{
    table_header header = {.rules = parsed("gdwn:5,8"), .size = SIZE, .rows = SIZE};
    for (unsigned trial = 0; trial < 100; trial++) {
        scene board = {};
        assert_true(span_lines_init(&board.lines, &header));
        assert_true(line_history_init(&board.history, HISTORY_OF_SET,
                                      board.lines.per_level / PAGE_LINES, 1, 1));
        assert_true(history_view_init(&board.view, &board.history));
        try_holes(&board);
        history_view_free(&board.view);
        line_history_free(&board.history);
    }
    wythoff_rules_free(header.rules);
}

TEST(runs_end_where_a_plain_look_ends_whatever_was_asked_before)
{
    enum { PAGES = 4, LINES = (PAGES - 1) * PAGE_LINES };
    static const uint64_t kinds[] = {ALL_PLACES, EVEN_PLACES, ODD_PLACES};
    line_history history;
    history_view view;
    closed_runs runs = {};
    assert_true(line_history_init(&history, HISTORY_OF_SET, PAGES, 1, 1) &&
                history_view_init(&view, &history));
    for (uint64_t line = 0; line < LINES; line++)
        if (random_below(1000))
            bit_set(history.words, line);
    for (unsigned trial = 0; trial < 5000; trial++) {
        uint64_t line = random_below(LINES), kind = random_below(3), open = line + (kind == 2);
        while (bit_get(history.words, open))
            open += kind ? 2 : 1;
        assert_int_equal(runs_next_open(&runs, &view, 0, line, kinds[kind]), open);
        if (trial % 200 == 0 && open < LINES)
            bit_set(history.words, open);
    }
    history_view_free(&view);
    line_history_free(&history);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_open_row_is_skipped_in_or_between_runs_of_any_kind),
        cmocka_unit_test(runs_end_where_a_plain_look_ends_whatever_was_asked_before),
    };
    return RUN_TESTS(tests);
}
