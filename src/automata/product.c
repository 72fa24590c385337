#include "automata/product.h"

#include <stdlib.h>

#include "automata/minimise.h"
#include "base/invariant.h"

uint32_t *letters_seen(workshop *work, const char *tracks, reading of)
{
    unsigned digits = work->numbers->digits;
    size_t letters = 1;
    INVARIANT(strlen(of.tracks) == of.by->tracks);
    INVARIANT(strspn(of.tracks, tracks) == of.by->tracks);
    for (const char *track = tracks; *track; track++)
        letters *= digits;
    uint32_t *seen = calloc(letters, sizeof *seen);
    workshop_has_memory(work, seen != nullptr);
    /* From the last track to the first, each digit repeats the letters so far, moved along by what
     * a digit of that track is worth to the reading. */
    size_t done = 1;
    for (size_t track = strlen(tracks); seen && track-- > 0; done *= digits) {
        uint32_t weight = 0;
        for (const char *read = of.tracks; *read; read++)
            weight = weight * digits + (*read == tracks[track]);
        for (size_t letter = done; letter < done * digits; letter++)
            seen[letter] = seen[letter - done] + weight;
    }
    return seen;
}

static unsigned combined_value(unsigned a, combination how, unsigned b)
{
    if (how == MINUS)
        return a - MIN(a, b);
    return how == EITHER ? MAX(a, b) : (b != 0) == (how == BOTH) ? a : 0;
}

static bool is_dead_pair(uint32_t a, combination how, uint32_t b)
{
    return how == EITHER ? a == DEAD && b == DEAD : a == DEAD || (how == BOTH && b == DEAD);
}

const automaton *automata_product(workshop *work, const char *tracks, reading a, combination how,
                                  reading b)
{
    if (!a.by || !b.by)
        return nullptr;
    uint32_t *a_sees = letters_seen(work, tracks, a), *b_sees = letters_seen(work, tracks, b);
    automaton *built = automaton_begin(work, (unsigned)strlen(tracks));
    tuple_set pairs = {.width = 2};
    tuples_number(&pairs, (uint32_t[]){DEAD, DEAD}, 2);
    tuples_number(&pairs, (uint32_t[]){first_state(a.by), first_state(b.by)}, 2);
    for (uint32_t state = START; a_sees && b_sees && state < pairs.count; state++) {
        const uint32_t *pair = tuples_at(&pairs, state, nullptr);
        const uint32_t *a_row = state_row(a.by, pair[0]), *b_row = state_row(b.by, pair[1]);
        unsigned value =
            combined_value(state_value(a.by, pair[0]), how, state_value(b.by, pair[1]));
        uint32_t *row = automaton_add_state(work, built, value, tuples_bytes(&pairs));
        if (!row)
            break;
        for (uint32_t letter = 0; letter < built->letters; letter++) {
            uint32_t next[2] = {a_row[a_sees[letter]], b_row[b_sees[letter]]};
            if (!is_dead_pair(next[0], how, next[1]))
                row[letter] = tuples_number(&pairs, next, 2);
        }
    }
    workshop_has_memory(work, !pairs.failed);
    tuples_free(&pairs);
    free(a_sees);
    free(b_sees);
    return automaton_minimise(work, built);
}

const automaton *automata_combine(workshop *work, const automaton *a, combination how,
                                  const automaton *b)
{
    static const char names[MAX_TRACKS + 1] = "abcd";
    const char *tracks = a ? names + MAX_TRACKS - a->tracks : "";
    return automata_product(work, tracks, (reading){a, tracks}, how, (reading){b, tracks});
}

const automaton *automaton_mirror(workshop *work, const automaton *of)
{
    return automata_product(work, "xy", (reading){of, "yx"}, BOTH, (reading){of, "yx"});
}

/* One track. State START + n has matched n coefficients. */
static const automaton *valid_number(workshop *work, unsigned value)
{
    const numeration *numbers = work->numbers;
    automaton *built = automaton_begin(work, 1);
    for (uint32_t matched = 0; matched < numbers->order; matched++) {
        uint32_t *row = automaton_add_state(work, built, numbers->suffixes[0][matched] * value, 0);
        for (unsigned digit = 0; row && digit < numbers->digits; digit++) {
            uint32_t next = matched_after(numbers, matched, digit);
            row[digit] = next == INVALID_WORD ? DEAD : START + next;
        }
    }
    return automaton_minimise(work, built);
}

const automaton *valid_words(workshop *work, unsigned tracks, unsigned value)
{
    static const char *const names[MAX_TRACKS + 1] = {"", "a", "ba", "cba", "dcba"};
    const automaton *one = valid_number(work, value), *all = one;
    for (unsigned count = 2; count <= MIN(tracks, MAX_TRACKS); count++) {
        const automaton *fewer = all;
        all = automata_product(work, names[count], (reading){fewer, names[count - 1]}, BOTH,
                               (reading){one, (char[]){names[count][0], '\0'}});
        if (fewer != one)
            automaton_discard(work, fewer);
    }
    if (all != one)
        automaton_discard(work, one);
    return all;
}
