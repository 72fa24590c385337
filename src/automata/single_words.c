#include "automata/single_words.h"

#include <stdlib.h>

#include "automata/minimise.h"

unsigned automaton_value_at(const numeration *numbers, const automaton *of, uint64_t x, uint64_t y)
{
    uint32_t state = first_state(of);
    for (unsigned m = digits_within(numbers, MAX(x, y)) + 1; m-- > 0;) {
        uint64_t place = place_value(numbers, m);
        state = state_row(of, state)[x / place * numbers->digits + y / place];
        x %= place;
        y %= place;
    }
    return state_value(of, state);
}

/* The states are in breadth-first order. So the word leads to the first state that accepts, and
 * enters each state on its way by the first transition that leads there. */
void automaton_first_word(const automaton *of, buffer *word)
{
    size_t *entries = calloc(of->states, sizeof *entries), length = 0;
    word->failed |= !entries;
    if (!entries)
        return;
    const uint32_t *next = of->next.data;
    for (size_t transition = (size_t)of->states * of->letters; transition-- > 0;)
        entries[next[transition]] = transition;
    uint32_t last = START;
    while (!state_value(of, last))
        last++;
    for (size_t state = last; state != START; state = entries[state] / of->letters)
        length++;
    uint32_t *letters = buffer_extend(word, length * sizeof *letters);
    for (size_t state = last; letters && state != START; state = entries[state] / of->letters)
        letters[--length] = (uint32_t)(entries[state] % of->letters);
    free(entries);
}

const automaton *automaton_first_only(workshop *work, const automaton *of)
{
    if (!of || accepts_nothing(of))
        return of;
    buffer word = {};
    automaton_first_word(of, &word);
    size_t length = BUFFER_COUNT(&word, uint32_t);
    automaton *built =
        workshop_has_memory(work, !word.failed) ? automaton_begin(work, of->tracks) : nullptr;
    for (uint32_t read = 0; built && read <= length; read++) {
        uint32_t *row = automaton_add_state(work, built, read == length, 0);
        if (row && read == 0)
            row[0] = START;
        if (row && read < length)
            row[((uint32_t *)word.data)[read]] = START + read + 1;
    }
    buffer_free(&word);
    return automaton_minimise(work, built);
}

/* A new start, and then a copy of each state. */
const automaton *automaton_after_zero(workshop *work, const automaton *of)
{
    automaton *built = of ? automaton_begin(work, of->tracks) : nullptr;
    for (uint32_t state = 0; built && state < of->states; state++) {
        uint32_t copied = state ? state : state_row(of, first_state(of))[0];
        uint32_t *row = automaton_add_state(work, built, state_value(of, copied), 0);
        for (uint32_t letter = 0; row && letter < of->letters; letter++) {
            uint32_t next = state_row(of, copied)[letter];
            row[letter] = next == DEAD ? DEAD : next + 1;
        }
    }
    return automaton_minimise(work, built);
}
