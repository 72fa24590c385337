#include "prove/check/condition_automata.h"

#include "automata/linear.h"
#include "automata/product.h"
#include "rules/lowering.h"

static_assert(NO_LOW == INT64_MIN && NO_HIGH == INT64_MAX, "as in a linear_relation");

/* Discards both. */
static const automaton *fold(workshop *work, const automaton *a, combination how,
                             const automaton *b)
{
    const automaton *result = automata_combine(work, a, how, b);
    automaton_discard(work, a);
    automaton_discard(work, b);
    return result;
}

/* Keeps the words of `among`, which is discarded, in which the constraint holds. The relation reads
 * only the tracks that it depends on, since each one multiplies its letters. */
static const automaton *restrict_to(workshop *work, const automaton *among, const char *tracks,
                                    const constraint *rule)
{
    const int64_t *times = rule->times;
    const int64_t by_track[] = {times[VAR_X] + times[VAR_I], times[VAR_Y] + times[VAR_J],
                                -times[VAR_I], -times[VAR_J]};
    linear_relation relation = {.modulus = rule->modulus, .low = rule->low, .high = rule->high};
    char read[MAX_TRACKS + 1] = "";
    for (size_t t = 0; tracks[t]; t++)
        if (by_track[t]) {
            read[relation.tracks] = tracks[t];
            relation.times[relation.tracks++] = by_track[t];
        }
    const automaton *holds = linear_automaton(work, &relation);
    const automaton *kept =
        automata_product(work, tracks, (reading){among, tracks}, BOTH, (reading){holds, read});
    automaton_discard(work, holds);
    automaton_discard(work, among);
    return kept;
}

const automaton *clause_automaton(workshop *work, const clause *of, const char *tracks)
{
    const automaton *holds = valid_words(work, (unsigned)strlen(tracks), 1);
    /* Equations first: they leave the fewest words, which keeps the later products small. */
    for (int equations = 1; equations >= 0; equations--)
        for (const constraint *each = of->at; each < of->at + of->count; each++)
            if ((!each->modulus && each->low == each->high) == equations)
                holds = restrict_to(work, holds, tracks, each);
    return holds;
}

typedef struct {
    workshop *work;
    const condition *tree;
    const automaton *among;
    bool swapped;
} translation;

static const automaton *comparison_automaton(const translation *job, const condition_node *node)
{
    workshop *work = job->work;
    buffer clauses = {};
    bool exact = comparison_lower(job->tree, node, job->swapped, &clauses);
    if (workshop_has_memory(work, !clauses.failed) && !exact)
        workshop_give_up(work, WYTHOFF_LIMIT_NUMBERS,
                         "a comparison in the rules has too many cases, or too large a number");
    const automaton *holds = automata_combine(work, job->among, BUT_NOT, job->among);
    for (size_t i = 0; holds && i < BUFFER_COUNT(&clauses, clause); i++)
        holds = fold(work, holds, EITHER,
                     clause_automaton(work, (const clause *)clauses.data + i,
                                      job->among->tracks == 2 ? "xy" : "xyuv"));
    buffer_free(&clauses);
    return holds;
}

/* It goes as condition_holds() does. The result is right within `among`. */
static const automaton *truth_automaton(const translation *job, const condition_node *node)
{
    const condition_node *at = node;
    while (!is_comparison(at->op))
        at = node_at(job->tree, at->left);
    const automaton *holds = comparison_automaton(job, at);
    while (holds && at != node) {
        at = node_at(job->tree, at->next);
        holds = at->op == OP_NOT ? automata_combine(job->work, job->among, BUT_NOT, holds)
                                 : fold(job->work, holds, at->op == OP_OR ? EITHER : BOTH,
                                        truth_automaton(job, node_at(job->tree, at->right)));
    }
    return holds;
}

const automaton *condition_automaton(workshop *work, const condition *tree, const automaton *among)
{
    const automaton *ways[2];
    for (int swapped = 0; swapped < 2; swapped++)
        ways[swapped] =
            truth_automaton(&(translation){work, tree, among, swapped}, whole_condition(tree));
    return automata_combine(work, fold(work, ways[0], EITHER, ways[1]), BOTH, among);
}
