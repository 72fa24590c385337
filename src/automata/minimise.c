/* Merging the states that no further letters can tell apart, by Moore's method.
 *
 * Begin with a class for each value. Two states stay in one class only while each letter takes them
 * to the same class. Here there is one letter, a leads to b, b to c, c to d, and d to itself:
 *
 *     state          a  b  c  d
 *     value          0  0  1  1
 *     first round    A  B  C  C      a and b part, since they lead to different values
 *     second round   A  B  C  C      nothing parts, so c and d are one state
 */
#include "automata/minimise.h"

#include <stdlib.h>

typedef struct {
    workshop *work;
    const automaton *built;
    uint32_t *classes, *refined; /* of each state: in this round, and in the next */
    uint32_t *signature;         /* a state's class, and then those that it leads to */
    tuple_set signatures;
} partition;

static uint64_t partition_bytes(const partition *parts)
{
    return 2 * sizeof(uint32_t) * (uint64_t)parts->built->states + tuples_bytes(&parts->signatures);
}

/* One round. The dead state comes first, so its class is always 0. */
static bool refine(partition *parts)
{
    const automaton *built = parts->built;
    tuples_clear(&parts->signatures);
    for (uint32_t state = 0; state < built->states; state++) {
        const uint32_t *row = state_row(built, state);
        parts->signature[0] = parts->classes[state];
        for (uint32_t letter = 0; letter < built->letters; letter++)
            parts->signature[letter + 1] = parts->classes[row[letter]];
        parts->refined[state] =
            tuples_number(&parts->signatures, parts->signature, built->letters + 1);
        if (!workshop_allows(parts->work, 0, partition_bytes(parts), built->letters))
            return false;
    }
    uint32_t *old = parts->classes;
    parts->classes = parts->refined;
    parts->refined = old;
    return workshop_has_memory(parts->work, !parts->signatures.failed);
}

/* Makes a state of each class that can be reached, in breadth-first order. */
static const automaton *merge(partition *parts)
{
    const automaton *built = parts->built;
    uint32_t *numbers = parts->refined; /* of each class; DEAD until it is reached */
    uint32_t *members = malloc(((size_t)built->states + 1) * sizeof *members); /* one of each */
    automaton *merged = automaton_begin(parts->work, built->tracks);
    uint32_t count = START;
    memset(numbers, 0, built->states * sizeof *numbers);
    if (members && parts->classes[first_state(built)] != DEAD) {
        members[count] = START;
        numbers[parts->classes[START]] = count++;
    }
    for (uint32_t state = START; state < count; state++) {
        const uint32_t *old = state_row(built, members[state]);
        uint32_t *row = automaton_add_state(parts->work, merged, state_value(built, members[state]),
                                            partition_bytes(parts));
        if (!row)
            break;
        for (uint32_t letter = 0; letter < built->letters; letter++) {
            uint32_t class = parts->classes[old[letter]];
            if (class != DEAD && numbers[class] == DEAD) {
                members[count] = old[letter];
                numbers[class] = count++;
            }
            row[letter] = numbers[class];
        }
    }
    bool whole = workshop_has_memory(parts->work, members != nullptr);
    free(members);
    return whole ? merged : nullptr;
}

const automaton *automaton_minimise(workshop *work, const automaton *built)
{
    if (!built || work->status)
        return nullptr;
    partition parts = {work,
                       built,
                       malloc(built->states * sizeof(uint32_t)),
                       malloc(built->states * sizeof(uint32_t)),
                       malloc((built->letters + 1) * sizeof(uint32_t)),
                       {.width = built->letters + 1}};
    const automaton *merged = nullptr;
    if (parts.classes && parts.refined && parts.signature) {
        for (uint32_t state = 0; state < built->states; state++)
            parts.classes[state] = state_value(built, state);
        uint32_t classes = 0;
        while (refine(&parts) && parts.signatures.count > classes)
            classes = parts.signatures.count;
        merged = work->status ? nullptr : merge(&parts);
    }
    workshop_has_memory(work, merged != nullptr);
    free(parts.classes);
    free(parts.refined);
    free(parts.signature);
    tuples_free(&parts.signatures);
    automaton_discard(work, built);
    return merged;
}
