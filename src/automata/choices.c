#include "automata/choices.h"

#include <stdio.h>
#include <stdlib.h>

void choices_free(choice_graph *graph)
{
    buffer_free(&graph->firsts);
    buffer_free(&graph->choices);
    buffer_free(&graph->accepts);
}

static void mark_first(choice_graph *graph)
{
    size_t first = BUFFER_COUNT(&graph->choices, choice);
    buffer_append(&graph->firsts, &first, sizeof first);
}

/* Follows every pair of states that can be reached. `tracks` are the shown, and then the hidden. */
static bool explore(workshop *work, const char *tracks, size_t shown, reading a, reading b,
                    choice_graph *graph)
{
    uint32_t *a_sees = letters_seen(work, tracks, a), *b_sees = letters_seen(work, tracks, b);
    uint32_t letters = 1, fillings = 1; /* the letters of all the tracks, and of the hidden ones */
    for (size_t track = 0; tracks[track]; track++) {
        letters *= work->numbers->digits;
        fillings *= track < shown ? 1 : work->numbers->digits;
    }
    (void)buffer_reserve(&graph->choices, 0); /* choices_of() may not add to nullptr, even 0 */
    tuple_set pairs = {.width = 2};
    tuples_number(&pairs, (uint32_t[]){first_state(a.by), first_state(b.by)}, 2);
    for (; a_sees && b_sees && graph->states < pairs.count; graph->states++) {
        if (!workshop_allows(work, pairs.count, tuples_bytes(&pairs) + 2 * choices_bytes(graph),
                             letters))
            break;
        const uint32_t *pair = tuples_at(&pairs, graph->states, nullptr);
        const uint32_t *a_row = state_row(a.by, pair[0]), *b_row = state_row(b.by, pair[1]);
        bool accepts = state_value(a.by, pair[0]) && state_value(b.by, pair[1]);
        buffer_append(&graph->accepts, &accepts, sizeof accepts);
        mark_first(graph);
        for (uint32_t letter = 0; letter < letters; letter++) {
            uint32_t next[2] = {a_row[a_sees[letter]], b_row[b_sees[letter]]};
            choice *added = next[0] != DEAD && next[1] != DEAD
                                ? buffer_extend(&graph->choices, sizeof *added)
                                : nullptr;
            if (added)
                *added = (choice){letter / fillings, tuples_number(&pairs, next, 2)};
        }
    }
    mark_first(graph);
    bool failed =
        pairs.failed || graph->firsts.failed || graph->choices.failed || graph->accepts.failed;
    tuples_free(&pairs);
    free(a_sees);
    free(b_sees);
    return workshop_has_memory(work, !failed);
}

/* Marks the states from which an accepting one can be reached. Most choices lead to later states,
 * so a few passes from the last to the first find them all. */
static bool find_useful(workshop *work, const choice_graph *graph, bool *useful)
{
    memcpy(useful, graph->accepts.data, graph->states * sizeof *useful);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t state = graph->states; state-- > 0;) {
            const choice *end = choices_of(graph, state + 1);
            for (const choice *each = choices_of(graph, state); !useful[state] && each < end;
                 each++)
                if (useful[each->target])
                    useful[state] = changed = true;
        }
        if (!workshop_allows(work, 0, 0, graph->states))
            return false;
    }
    return true;
}

/* Drops the other states, in place. If the start is among those, all are. */
static void keep_useful(choice_graph *graph, const bool *useful, uint32_t *numbers)
{
    size_t *firsts = graph->firsts.data, kept = 0;
    choice *choices = graph->choices.data;
    bool *accepts = graph->accepts.data;
    uint32_t count = 0;
    for (uint32_t state = 0; state < graph->states; state++) {
        numbers[state] = count;
        count += useful[state];
    }
    for (uint32_t state = 0; state < graph->states; state++) {
        if (!useful[state])
            continue;
        size_t first = firsts[state], end = firsts[state + 1];
        firsts[numbers[state]] = kept;
        accepts[numbers[state]] = accepts[state];
        for (size_t i = first; i < end; i++)
            if (useful[choices[i].target])
                choices[kept++] = (choice){choices[i].letter, numbers[choices[i].target]};
    }
    firsts[count] = kept;
    graph->states = count;
}

bool choices_find(workshop *work, const char *shown, const char *hidden, reading a, reading b,
                  choice_graph *graph)
{
    char tracks[2 * MAX_TRACKS + 1];
    snprintf(tracks, sizeof tracks, "%s%s", shown, hidden);
    if (!a.by || !b.by || !explore(work, tracks, strlen(shown), a, b, graph))
        return false;
    bool *useful = malloc(graph->states * sizeof *useful);
    uint32_t *numbers = malloc(graph->states * sizeof *numbers);
    if (useful && numbers && find_useful(work, graph, useful))
        keep_useful(graph, useful, numbers);
    workshop_has_memory(work, useful && numbers);
    free(useful);
    free(numbers);
    return !work->status;
}
