/* A rule set as automata. The tracks x and y are a position, and u and v one of its options. */
#ifndef PROVE_CHECK_GAME_AUTOMATA_H
#define PROVE_CHECK_GAME_AUTOMATA_H

#include "automata/product.h"
#include "rules/rules.h"

#define MOVE_TRACKS "xyuv"

typedef struct {
    const wythoff_rules *rules;
    const automaton *all;        /* every position */
    const automaton *lost, *won; /* where `loss` and `win` end the game; no position is in both */
    /* Of const automaton *: together, every move, even from where the game has ended. Under `block`
     * no move is in two of them. */
    buffer moves;
} game;

/* Refuses rules that aren't linear, and a level that they give no meaning. */
wythoff_status game_allow(const wythoff_rules *rules, uint32_t level, wythoff_error *error);

/* The automata are the workshop's, and on its failure may be nullptr. The caller frees `moves`. */
game game_build(workshop *work, const wythoff_rules *rules);

static inline size_t game_move_count(const game *played)
{
    return BUFFER_COUNT(&played->moves, const automaton *);
}

static inline const automaton *game_move(const game *played, size_t index)
{
    return ((const automaton *const *)played->moves.data)[index];
}

/* Gives each position of `among` the number of options in `set` that it lacks to have `wanted`. So
 * it accepts those that have fewer than that. Each move counts as one unit of progress. */
const automaton *game_shortfall(workshop *work, const game *played, const automaton *among,
                                const automaton *set, unsigned wanted);

#endif
