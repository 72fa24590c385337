#include "prove/check/plain_corner.h"

#include "automata/single_words.h"

enum { SIDE = 24, CELLS = SIDE * SIDE };

static wythoff_position position_of(size_t cell)
{
    return (wythoff_position){cell / SIDE, cell % SIDE};
}

/* Counts, up to `most`, the options among the cells that are marked; with no marks, all of them.
 * No move leaves the corner: even `reflect` makes no heap larger than the larger one was. */
static unsigned count_options(const wythoff_rules *rules, wythoff_position from, const bool *marked,
                              unsigned most)
{
    unsigned count = 0;
    for (size_t cell = 0; cell < CELLS && count < most; cell++)
        count += (!marked || marked[cell]) && wythoff_is_move(rules, from, position_of(cell));
    return count;
}

/* Whether a position that is in no lower level should be in this one. */
static bool belongs(const wythoff_rules *rules, wythoff_position at, size_t level,
                    const bool *in_level)
{
    wythoff_role ending = wythoff_ending(rules, at);
    if (!ending && wythoff_rules_have(rules, "misere") && !count_options(rules, at, nullptr, 1))
        ending = WYTHOFF_TERM_WIN;
    if (ending)
        return level == (ending == WYTHOFF_TERM_WIN);
    unsigned to_win = wythoff_rules_block(rules);
    return count_options(rules, at, in_level, to_win) < to_win;
}

bool corner_obeys_rules(const numeration *numbers, const wythoff_rules *rules,
                        const automaton *const *levels, size_t count, wythoff_position *wrong)
{
    bool lower[CELLS] = {false}, in_level[CELLS];
    for (size_t level = 0; level < count; level++) {
        for (size_t cell = 0; cell < CELLS; cell++)
            in_level[cell] = automaton_value_at(numbers, levels[level], cell / SIDE, cell % SIDE);
        for (size_t cell = 0; cell < CELLS; cell++) {
            *wrong = position_of(cell);
            if (in_level[cell] != (!lower[cell] && belongs(rules, *wrong, level, in_level)))
                return false;
            lower[cell] |= in_level[cell];
        }
    }
    return true;
}
