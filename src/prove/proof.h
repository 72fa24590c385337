/* A proof in memory. Nothing in it changes once it is finished, so threads may share it. */
#ifndef PROVE_PROOF_H
#define PROVE_PROOF_H

#include "prove/check/game_automata.h"
#include "prove/verdict.h"

enum { PROOF_VERSION = 1, MAX_LEVELS = WYTHOFF_MAX_LEVEL + 1 };

struct wythoff_proof {
    char name[256]; /* what messages call it: its path, perhaps shortened */
    wythoff_rules *rules;
    numeration numbers;
    workshop work; /* owns the automata */
    size_t level_count;
    const automaton *levels[MAX_LEVELS];
    size_t levels_proved; /* set by proof_judge() alone, so that no search needs to be trusted */

    /* Set by proof_finish(). */
    game played;
    const automaton *stuck; /* the positions from which no move leads */
    uint64_t states[MAX_LEVELS];
    wythoff_proof_facts facts;
};

/* A proof with no levels yet, which the caller owns even on a failure. */
wythoff_status proof_begin(const char *spec, const numeration *numbers, wythoff_proof **proof,
                           wythoff_error *error);

/* Puts all its levels to claim_judge(). */
wythoff_status proof_judge(wythoff_proof *proof, uint64_t most_states, meter *progress,
                           counterexample *found, wythoff_limit *reached, wythoff_error *error);

/* Readies it for questions, once its levels are in place. */
wythoff_status proof_finish(wythoff_proof *proof, wythoff_error *error);

/* Refuses a level above the proof's. */
wythoff_status proof_has_level(const wythoff_proof *proof, uint32_t level, wythoff_error *error);

/* As people count them: without the dead one, unless there is no other. */
static inline uint64_t states_shown(const automaton *of)
{
    return MAX(of->states - 1, 1);
}

#endif
