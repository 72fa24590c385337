/* Any bytes as a table. Every call returns; and if the file agrees with itself, so do its answers.
 */
#include <unistd.h>

#include "../library/questions.h"
#include "check/by_spans.h"
#include "store/table.h"
#include "store/table_state.h"
#include "table_file.h"

enum { SIDE = 16, MOST_PAIRS = 256 };
enum { MOST_SIZE_TO_EXHAUST = 64, MOST_SIZE_TO_PROVE = 1024, MOST_SIZE_BY_SPANS = 4096 };

/* The spans begin only past the size of the other boards, and are quick. */
static bool is_quick_to_prove(const wythoff_table *table)
{
    const wythoff_info *info = &table->info;
    return info->size <= MOST_SIZE_TO_PROVE ||
           (info->size <= MOST_SIZE_BY_SPANS && !info->values && !info->rules->has_conditions &&
            first_spanned_column(&table->file.header) < info->rows);
}

static wythoff_status verdict(const wythoff_table *table, wythoff_method by, bool exhaustive)
{
    wythoff_check check = {.by = by, .exhaustive = exhaustive};
    wythoff_status status = wythoff_verify(table, &check, nullptr);
    assert(status == WYTHOFF_OK || status == WYTHOFF_DAMAGED);
    return status;
}

static bool is_p(const wythoff_table *table, wythoff_position at)
{
    wythoff_outcome outcome;
    assert(wythoff_probe(table, at, &outcome, nullptr) == WYTHOFF_OK);
    return outcome == WYTHOFF_P;
}

static void assert_pairs_are_p_and_in_order(const wythoff_table *table)
{
    wythoff_window board = {0, 0, table->info.size, table->info.size};
    wythoff_cursor *cursor;
    wythoff_position pairs[MOST_PAIRS];
    size_t count;
    assert(wythoff_cursor_open(table, board, &cursor, nullptr) == WYTHOFF_OK);
    assert(wythoff_cursor_next(cursor, pairs, MOST_PAIRS, &count, nullptr) == WYTHOFF_OK);
    wythoff_cursor_close(cursor);
    assert(count == MIN(table->info.pairs, MOST_PAIRS));
    for (size_t i = 0; i < count; i += 1 + i / 4) {
        uint64_t before;
        assert(wythoff_pairs_before(table, pairs[i], &before, nullptr) == WYTHOFF_OK &&
               before == i);
        assert(is_p(table, pairs[i]) && is_p(table, mirrored(pairs[i])));
    }
}

/* Every option of the window's far corner lies in the window. */
static void assert_corner_agrees(const wythoff_table *table)
{
    wythoff_window window = {0, 0, MIN(table->info.rows, SIDE), MIN(table->info.size, SIDE)};
    wythoff_position from = {window.width - 1, window.height - 1};
    uint8_t outcomes[SIDE * SIDE];
    size_t expected = 0, moves;
    assert(wythoff_read_outcomes(table, window, outcomes, nullptr) == WYTHOFF_OK);
    for (size_t i = 0; i < window.width * window.height; i++) {
        wythoff_position at = {i % window.width, i / window.width};
        assert(outcomes[i] == is_p(table, at));
        expected += outcomes[i] && wythoff_is_move(table->info.rules, from, at);
    }
    assert(wythoff_winning_moves(table, from, nullptr, 0, &moves, nullptr) == WYTHOFF_OK);
    assert(moves == expected);
}

static void assert_methods_agree(const wythoff_table *table, const answer_sheet *taken)
{
    wythoff_status by_rules = verdict(table, WYTHOFF_BY_RULES, false);
    if (wythoff_default_method(table->info.rules) == WYTHOFF_BY_FORMULA)
        assert(by_rules == verdict(table, WYTHOFF_BY_FORMULA, false));
    if (table->info.size <= MOST_SIZE_TO_EXHAUST)
        assert(by_rules == verdict(table, WYTHOFF_BY_RULES, true));
    for (size_t i = 0; i < QUESTION_COUNT && by_rules == WYTHOFF_OK; i++)
        assert(taken->answers[i].status != WYTHOFF_DAMAGED);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wythoff_table *table;
    if (table_adopt(dup(file_holding(data, size)), "the input", nullptr, &table, nullptr))
        return 0;
    answer_sheet taken = ask_questions(table);
    if (verdict(table, WYTHOFF_BY_CHECKSUMS, false) == WYTHOFF_OK) {
        assert_pairs_are_p_and_in_order(table);
        assert_corner_agrees(table);
        if (is_quick_to_prove(table))
            assert_methods_agree(table, &taken);
    } else if (is_quick_to_prove(table)) { /* the spans read blocks that nothing has checked yet */
        assert(verdict(table, WYTHOFF_BY_RULES, false) == WYTHOFF_DAMAGED);
    }
    wythoff_close(table);
    return 0;
}
