#include "proof_comparison.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

wythoff_proof *proved(const char *spec, uint32_t level)
{
    wythoff_proof *proof;
    wythoff_proof_job job = {spec, .level = level, .max_size = 1 << 20, .threads = 1};
    EXPECT_OK(wythoff_prove(&job, &proof, nullptr, &error));
    return proof;
}

wythoff_answer *answer_for(const wythoff_proof *proof, const char *x, const char *y,
                           size_t most_moves)
{
    wythoff_answer *answer;
    EXPECT_OK(
        wythoff_proof_ask(proof, (wythoff_heaps){x, y}, most_moves, nullptr, &answer, &error));
    return answer;
}

typedef struct {
    char text[24];
} decimal;

static decimal decimal_of(uint64_t number)
{
    decimal made;
    snprintf(made.text, sizeof made.text, "%" PRIu64, number);
    return made;
}

static void compare_answer(const wythoff_proof *proof, const wythoff_table *table,
                           wythoff_position at)
{
    enum { MOST = 60 };
    wythoff_answer *answer = answer_for(proof, decimal_of(at.x).text, decimal_of(at.y).text, MOST);
    wythoff_position moves[MOST];
    wythoff_outcome outcome;
    size_t count;
    EXPECT_OK(wythoff_probe(table, at, &outcome, &error));
    EXPECT_OK(wythoff_winning_moves(table, at, moves, MOST, &count, &error));
    uint32_t grundy = outcome == WYTHOFF_P ? 0 : WYTHOFF_ABOVE_LEVELS;
    if (proof->level_count > 1)
        EXPECT_OK(wythoff_probe_value(table, WYTHOFF_GRUNDY, at, &grundy, &error));
    assert_int_equal(answer->outcome, outcome);
    assert_int_equal(answer->grundy, grundy);
    assert_int_equal(answer->ending, wythoff_ending(proof->rules, at));
    assert_int_equal(answer->game_over, wythoff_game_over(proof->rules, at));
    assert_int_equal(answer->move_count, MIN(count, MOST));
    assert_int_equal(answer->more, count > MOST);
    for (size_t i = 0; i < answer->move_count; i++) {
        assert_string_equal(answer->moves[i].x, decimal_of(moves[i].x).text);
        assert_string_equal(answer->moves[i].y, decimal_of(moves[i].y).text);
    }
    wythoff_answer_free(answer);
}

/* Marks the accepted positions of the board whose higher digits are those of `at`. */
static void mark_accepted(const wythoff_proof *proof, const automaton *set, uint32_t state,
                          unsigned places, wythoff_position at, uint64_t size, uint8_t *marks)
{
    if (state == DEAD || MAX(at.x, at.y) >= size)
        return;
    if (!places) {
        marks[at.y * size + at.x] |= state_value(set, state);
        return;
    }
    uint64_t place = place_value(&proof->numbers, places - 1), digits = proof->numbers.digits;
    for (uint32_t letter = 0; letter < set->letters; letter++)
        mark_accepted(
            proof, set, state_row(set, state)[letter], places - 1,
            (wythoff_position){at.x + letter / digits * place, at.y + letter % digits * place},
            size, marks);
}

void compare_with_table(const wythoff_proof *proof, uint64_t size)
{
    size_t levels = proof->level_count;
    wythoff_job job = {.size = size,
                       .rules = proof->rules->spec,
                       .level_count = levels > 1 ? levels : 0,
                       .threads = 1};
    wythoff_table *table, *of_level = nullptr;
    EXPECT_OK(wythoff_solve(&job, &table, &error));
    uint8_t *stored = malloc(size * size), *accepted = malloc(size * size);
    for (uint32_t level = 0; level < levels; level++) {
        if (level)
            EXPECT_OK(wythoff_open_level(table, level, nullptr, nullptr, &of_level, &error));
        EXPECT_OK(wythoff_read_outcomes(level ? of_level : table,
                                        (wythoff_window){0, 0, size, size}, stored, &error));
        memset(accepted, 0, size * size);
        mark_accepted(proof, proof->levels[level], first_state(proof->levels[level]),
                      digits_within(&proof->numbers, size) + 1, (wythoff_position){0, 0}, size,
                      accepted);
        if (memcmp(stored, accepted, size * size) != 0)
            fail_msg("%s: level %u differs from the table", job.rules, level);
        wythoff_close(of_level);
    }
    for (int trial = 0; trial < 40; trial++) {
        uint64_t below = trial % 2 ? MIN(size, 6) : size;
        compare_answer(proof, table, (wythoff_position){random_below(below), random_below(below)});
    }
    free(stored);
    free(accepted);
    wythoff_close(table);
}
