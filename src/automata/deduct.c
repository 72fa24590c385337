/* Counting the ways to fill in hidden tracks, by the subset construction.
 *
 * After some letters of the shown tracks, each filling of the hidden ones has led to some state of
 * the choice graph. The result's state is the *crowd* of those, with a state listed once for each
 * filling that led to it. Take "how many v are below y?" in base 2, where the graph's two states
 * are "v and y are the same so far" and "v is below", which accepts:
 *
 *     y so far                 1                10                      101
 *     crowd         same       same below       same below below        same, and below 5 times
 *
 * No value falls below 0, so no state need be listed more often than the largest value of `from`.
 * That leaves finitely many crowds. They are followed only where `from` is still alive.
 *
 * Where that is nearly everywhere, each crowd may meet many states of `from`. Then it is cheaper to
 * count for all words first, and to minimise that, since few crowds differ in their futures.
 *
 * A hidden number may have more digits than the shown ones. So the first crowd is the one that is
 * reached after enough leading zeros: the one that a further zero doesn't change.
 */
#include "automata/deduct.h"

#include <stdlib.h>

#include "automata/choices.h"
#include "automata/minimise.h"

constexpr uint32_t NOT_YET = UINT32_MAX;

enum { FEW_PAIRS = 10000, MOST_PAIRS_PER_CROWD = 6 };

typedef struct {
    workshop *work;
    const automaton *from;
    unsigned most; /* the largest value of `from` */
    choice_graph graph;
    tuple_set crowds;  /* each is sorted */
    buffer successors; /* of uint32_t: for each crowd and letter, a crowd, or NOT_YET */
    buffer counts;     /* of uint32_t: for each crowd, how many of its members accept */
    buffer members;    /* of the crowd that is being gathered */
    tuple_set pairs;   /* the result's states: one of `from`, and a crowd */
} deduction;

static uint64_t deduction_bytes(const deduction *job)
{
    return choices_bytes(&job->graph) + tuples_bytes(&job->crowds) + job->successors.capacity +
           job->counts.capacity + job->members.capacity + tuples_bytes(&job->pairs);
}

/* Shell's sort: crowds are small, and nearly in order already. */
static void sort_members(uint32_t *members, size_t count)
{
    size_t gap = 1;
    while (gap < count / 9)
        gap = 3 * gap + 1;
    for (; gap; gap /= 3)
        for (size_t i = gap; i < count; i++) {
            uint32_t moved = members[i];
            size_t at = i;
            for (; at >= gap && members[at - gap] > moved; at -= gap)
                members[at] = members[at - gap];
            members[at] = moved;
        }
}

/* The number of the crowd that has been gathered. After a failure it is 0. */
static uint32_t number_crowd(deduction *job)
{
    uint32_t *members = job->members.data, accepting = 0, known = job->crowds.count;
    size_t gathered = BUFFER_COUNT(&job->members, uint32_t), count = 0;
    sort_members(members, gathered);
    for (size_t i = 0; i < gathered; i++)
        if (count < job->most || members[count - job->most] != members[i]) {
            accepting += accepting < job->most && ((bool *)job->graph.accepts.data)[members[i]];
            members[count++] = members[i];
        }
    uint32_t crowd = tuples_number(&job->crowds, members, count);
    if (job->crowds.count > known) {
        uint32_t *row = buffer_extend(&job->successors, job->from->letters * sizeof *row);
        for (uint32_t letter = 0; row && letter < job->from->letters; letter++)
            row[letter] = NOT_YET;
        buffer_append(&job->counts, &accepting, sizeof accepting);
    }
    bool failed =
        job->members.failed || job->crowds.failed || job->successors.failed || job->counts.failed;
    return workshop_has_memory(job->work, !failed) &&
                   workshop_allows(job->work, job->crowds.count, deduction_bytes(job), gathered)
               ? crowd
               : 0;
}

static uint32_t crowd_after(deduction *job, uint32_t crowd, uint32_t letter)
{
    size_t slot = (size_t)crowd * job->from->letters + letter, count;
    if (((uint32_t *)job->successors.data)[slot] != NOT_YET)
        return ((uint32_t *)job->successors.data)[slot];
    const uint32_t *members = tuples_at(&job->crowds, crowd, &count);
    job->members.length = 0;
    for (size_t i = 0; i < count; i++) {
        const choice *each = choices_of(&job->graph, members[i]);
        const choice *end = choices_of(&job->graph, members[i] + 1);
        for (; each < end && each->letter <= letter; each++) {
            uint32_t *added =
                each->letter == letter ? buffer_extend(&job->members, sizeof *added) : nullptr;
            if (added)
                *added = each->target;
        }
    }
    uint32_t after = number_crowd(job);
    return ((uint32_t *)job->successors.data)[slot] = after;
}

/* Leading zeros leave a and b at their starts. So each further one keeps every filling that there
 * was, and as the crowd can only grow, it settles. */
static uint32_t first_crowd(deduction *job)
{
    if (job->graph.states)
        buffer_append(&job->members, &(uint32_t){}, sizeof(uint32_t));
    uint32_t crowd = number_crowd(job);
    while (!job->work->status && crowd_after(job, crowd, 0) > crowd)
        crowd++;
    return crowd;
}

/* `from` less the count, not yet minimised. nullptr on a failure, or if crowds meet too many
 * states.
 */
static const automaton *follow(deduction *job, const automaton *from, uint32_t start)
{
    automaton *built = automaton_begin(job->work, from->tracks);
    tuples_clear(&job->pairs);
    tuples_number(&job->pairs, (uint32_t[]){DEAD, NOT_YET}, 2);
    tuples_number(&job->pairs, (uint32_t[]){first_state(from), start}, 2);
    for (uint32_t state = START; !job->work->status && state < job->pairs.count; state++) {
        if (state > FEW_PAIRS + (uint64_t)MOST_PAIRS_PER_CROWD * job->crowds.count) {
            automaton_discard(job->work, built);
            return nullptr;
        }
        const uint32_t *pair = tuples_at(&job->pairs, state, nullptr), crowd = pair[1];
        const uint32_t *from_row = state_row(from, pair[0]);
        uint32_t had = state_value(from, pair[0]), ways = ((uint32_t *)job->counts.data)[crowd];
        uint32_t *row =
            automaton_add_state(job->work, built, had - MIN(had, ways), deduction_bytes(job));
        for (uint32_t letter = 0; row && !job->work->status && letter < built->letters; letter++)
            if (from_row[letter] != DEAD) {
                uint32_t next[2] = {from_row[letter], crowd_after(job, crowd, letter)};
                row[letter] = tuples_number(&job->pairs, next, 2);
            }
    }
    return workshop_has_memory(job->work, !job->pairs.failed) ? built : nullptr;
}

/* The same result, from the count for all words. With one state to meet, that is never given up. */
static const automaton *count_first(deduction *job, uint32_t start)
{
    workshop *work = job->work;
    automaton *full = automaton_begin(work, job->from->tracks);
    uint32_t *row = automaton_add_state(work, full, job->most, 0);
    if (!row)
        return nullptr;
    for (uint32_t letter = 0; letter < full->letters; letter++)
        row[letter] = START;
    const automaton *lacking = automaton_minimise(work, follow(job, full, start));
    const automaton *ways = automata_combine(work, full, MINUS, lacking);
    const automaton *left = automata_combine(work, job->from, MINUS, ways);
    automaton_discard(work, full);
    automaton_discard(work, lacking);
    automaton_discard(work, ways);
    return left;
}

const automaton *automaton_deduct(workshop *work, reading from, const char *hidden, reading a,
                                  reading b)
{
    if (!from.by)
        return nullptr;
    deduction job = {.work = work, .from = from.by, .most = 1, .pairs = {.width = 2}};
    for (uint32_t state = 0; state < from.by->states; state++)
        job.most = MAX(job.most, state_value(from.by, state));
    const automaton *built = nullptr, *counted = nullptr;
    if (choices_find(work, from.tracks, hidden, a, b, &job.graph)) {
        uint32_t start = first_crowd(&job);
        built = follow(&job, from.by, start);
        counted = built || work->status ? nullptr : count_first(&job, start);
    }
    choices_free(&job.graph);
    tuples_free(&job.crowds);
    tuples_free(&job.pairs);
    buffer_free(&job.successors);
    buffer_free(&job.counts);
    buffer_free(&job.members);
    return counted ? counted : automaton_minimise(work, built);
}
