/* Putting automata to the check, and saying in words what it finds. */
#ifndef PROVE_VERDICT_H
#define PROVE_VERDICT_H

#include "automata/automaton.h"

/* That levels[v] accepts just the positions of Grundy value v; for v = 0, the P-positions. */
typedef struct {
    const wythoff_rules *rules;
    const numeration *numbers;
    const automaton *const *levels;
    size_t level_count;
} claim;

/* Starts zeroed. The caller frees `heaps`. */
typedef struct {
    unsigned level; /* whose automaton is wrong */
    buffer heaps;   /* x and then y, in decimal, each ended by a NUL */
} counterexample;

static inline wythoff_heaps counterexample_heaps(const counterexample *of)
{
    const char *x = of->heaps.length ? of->heaps.data : nullptr;
    return (wythoff_heaps){x, x ? x + strlen(x) + 1 : nullptr};
}

/* WYTHOFF_OK if the claim is proved. WYTHOFF_DAMAGED if it is refuted: then *found is filled in,
 * and the message says which rule is broken there. WYTHOFF_UNDECIDED at a cap, which *reached
 * names. */
wythoff_status claim_judge(const claim *claimed, uint64_t most_states, meter *progress,
                           counterexample *found, wythoff_limit *reached, wythoff_error *error);

#endif
