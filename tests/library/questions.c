#include "questions.h"

#include "base/arith.h"
#include "base/error.h"
#include "format/records.h"

enum { SIDE = 24, AREA = SIDE * SIDE, PLACES = 4 };

typedef wythoff_status question(const wythoff_table *table, wythoff_window window,
                                uint32_t *digest);

static wythoff_position far_corner(wythoff_window window)
{
    return (wythoff_position){window.x + window.width - 1, window.y + window.height - 1};
}

static wythoff_window up_to(wythoff_position corner)
{
    return (wythoff_window){0, 0, corner.x + 1, corner.y + 1};
}

static wythoff_status ask_outcomes(const wythoff_table *table, wythoff_window window,
                                   uint32_t *digest)
{
    uint8_t outcomes[AREA];
    wythoff_outcome one;
    TRY(wythoff_probe(table, far_corner(window), &one, nullptr));
    TRY(wythoff_read_outcomes(table, window, outcomes, nullptr));
    *digest = checksum(outcomes, window.width * window.height) + one;
    return WYTHOFF_OK;
}

static wythoff_status ask_moves(const wythoff_table *table, wythoff_window window, uint32_t *digest)
{
    wythoff_position moves[SIDE];
    size_t count;
    TRY(wythoff_winning_moves(table, far_corner(window), moves, SIDE, &count, nullptr));
    *digest = checksum(moves, MIN(count, SIDE) * sizeof *moves) + (uint32_t)count;
    return WYTHOFF_OK;
}

static wythoff_status ask_count(const wythoff_table *table, wythoff_window window, uint32_t *digest)
{
    uint64_t count;
    TRY(wythoff_pairs_before(table, far_corner(window), &count, nullptr));
    *digest = checksum(&count, sizeof count);
    return WYTHOFF_OK;
}

static wythoff_status ask_pairs(const wythoff_table *table, wythoff_window window, uint32_t *digest)
{
    wythoff_cursor *cursor;
    wythoff_position pairs[AREA];
    size_t count;
    TRY(wythoff_cursor_open(table, up_to(far_corner(window)), &cursor, nullptr));
    wythoff_status status = wythoff_cursor_next(cursor, pairs, AREA, &count, nullptr);
    wythoff_cursor_close(cursor);
    TRY(status);
    *digest = checksum(pairs, count * sizeof *pairs);
    return WYTHOFF_OK;
}

static wythoff_status ask_overview(const wythoff_table *table, wythoff_window window,
                                   uint32_t *digest)
{
    uint8_t cells[AREA];
    TRY(wythoff_overview(table, up_to(far_corner(window)), (uint32_t)window.width,
                         (uint32_t)window.height, cells, nullptr));
    *digest = checksum(cells, window.width * window.height);
    return WYTHOFF_OK;
}

static wythoff_status ask_grundy(const wythoff_table *table, wythoff_window window,
                                 uint32_t *digest)
{
    uint32_t values[AREA], one;
    TRY(wythoff_probe_value(table, WYTHOFF_GRUNDY, far_corner(window), &one, nullptr));
    TRY(wythoff_read_values(table, WYTHOFF_GRUNDY, window, values, nullptr));
    *digest = checksum(values, window.width * window.height * sizeof *values) + one;
    return WYTHOFF_OK;
}

static wythoff_status ask_best_move(const wythoff_table *table, wythoff_window window,
                                    uint32_t *digest)
{
    wythoff_position best;
    TRY(wythoff_best_move(table, far_corner(window), &best, nullptr));
    *digest = checksum(&best, sizeof best);
    return WYTHOFF_OK;
}

static wythoff_status ask_level(const wythoff_table *table, wythoff_window window, uint32_t *digest)
{
    uint32_t levels = wythoff_table_info(table)->level_count, value;
    if (!levels)
        return WYTHOFF_INVALID; /* picking one from the Grundy values would read them all */
    wythoff_table *level;
    TRY(wythoff_probe_value(table, WYTHOFF_GRUNDY, far_corner(window), &value, nullptr));
    TRY(wythoff_open_level(table, levels - 1, nullptr, nullptr, &level, nullptr));
    uint32_t pairs, count;
    wythoff_status status = ask_pairs(level, window, &pairs);
    status = status ? status : ask_count(level, window, &count);
    wythoff_close(level);
    TRY(status);
    *digest = pairs + count + value;
    return WYTHOFF_OK;
}

static wythoff_window window_at(const wythoff_info *info, uint64_t place)
{
    uint64_t width = MIN(info->rows, SIDE), height = MIN(info->size, SIDE);
    return (wythoff_window){(info->rows - width) * place / (PLACES + 1),
                            (info->size - height) * place / (PLACES - 1), width, height};
}

answer_sheet ask_questions(const wythoff_table *table)
{
    static question *const questions[] = {ask_outcomes, ask_moves,  ask_count,     ask_pairs,
                                          ask_overview, ask_grundy, ask_best_move, ask_level};
    static_assert(COUNT_OF(questions) * PLACES == QUESTION_COUNT, "an answer to each question");
    answer_sheet taken = {};
    for (size_t i = 0; i < QUESTION_COUNT; i++)
        taken.answers[i].status = questions[i / PLACES](
            table, window_at(wythoff_table_info(table), i % PLACES), &taken.answers[i].digest);
    return taken;
}
