/* Guessing an automaton from a table.
 *
 * A state need remember of a *prefix* only which endings complete it to a P-position. The endings
 * of m more digits fill a box of the board. In Fibonacci's numeration, with 2 more digits, the
 * prefix (1, 10) of Wythoff's game is the box of x = 100, 101 and y = 1000, 1001, 1010:
 *
 *     y = 7    .  P
 *     y = 6    .  .            So its endings of 2 digits are (0, 0) and (1, 2).
 *     y = 5    P  .
 *         x =  3  4
 *
 * Prefixes are taken shortest first. Each becomes the first state whose boxes hold the same
 * patterns, for every m that the table reaches, or else a new state. The longer the prefix, the
 * fewer boxes there are to tell it from others; so a small table merges too much, and the guess is
 * wrong beyond it. Only the check can tell.
 *
 * A table holds the half x <= y, so that is what is guessed, and then mirrored.
 */
#include "prove/guess/guess.h"

#include "automata/minimise.h"
#include "automata/product.h"

/* One heap's part of a prefix. */
typedef struct {
    worth value;
    uint32_t matched;
} heap_prefix;

typedef struct {
    heap_prefix x, y;
    unsigned length;
    bool accepts;
} prefix;

typedef struct {
    workshop *work;
    table_boxes *boxes;
    unsigned digits;
    buffer prefixes;    /* the first of each state */
    tuple_set likeness; /* of each state's boxes up to each m: those up to m - 1, and one more */
    buffer owners;      /* of uint32_t: for each likeness, the first state that has it */
} guesser;

static heap_prefix extended(const numeration *numbers, const heap_prefix *before, unsigned digit)
{
    return (heap_prefix){worth_after(numbers, &before->value, digit),
                         matched_after(numbers, before->matched, digit)};
}

/* The likeness that follows from one more box. If it is new, it is the next state's. */
static uint32_t likeness_with(guesser *job, uint32_t before, uint64_t fingerprint)
{
    uint32_t known = job->likeness.count,
             next_state = (uint32_t)BUFFER_COUNT(&job->prefixes, prefix);
    uint32_t number = tuples_number(
        &job->likeness, (uint32_t[]){before, (uint32_t)fingerprint, (uint32_t)(fingerprint >> 32)},
        3);
    if (job->likeness.count > known)
        buffer_append(&job->owners, &next_state, sizeof next_state);
    workshop_has_memory(job->work, !job->likeness.failed && !job->owners.failed);
    return number;
}

/* The state for a prefix; with none, for the dead one, whose boxes are all empty. */
static uint32_t state_for(guesser *job, const prefix *given)
{
    workshop *work = job->work;
    const numeration *numbers = work->numbers;
    prefix added = given ? *given : (prefix){.length = 0};
    worth x = added.x.value, y = added.y.value;
    uint32_t likeness = UINT32_MAX;
    for (unsigned m = 0; !work->status && added.length + m <= job->digits; m++) {
        wythoff_window box = {(uint64_t)x.with[0], (uint64_t)y.with[0],
                              numbers->suffixes[m][added.x.matched],
                              numbers->suffixes[m][added.y.matched]};
        uint64_t fingerprint = 0;
        if (given && box.width && box.height)
            work->status = boxes_fingerprint(job->boxes, box, &fingerprint, &work->why);
        added.accepts |= m == 0 && fingerprint;
        likeness = likeness_with(job, likeness, fingerprint);
        x = worth_after(numbers, &x, 0);
        y = worth_after(numbers, &y, 0);
    }
    if (!workshop_allows(work, 0, 0, job->digits) || !job->owners.data)
        return DEAD;
    uint32_t state = ((const uint32_t *)job->owners.data)[likeness];
    if (state == BUFFER_COUNT(&job->prefixes, prefix))
        buffer_append(&job->prefixes, &added, sizeof added);
    return workshop_has_memory(work, !job->prefixes.failed) ? state : DEAD;
}

static void add_state(guesser *job, automaton *built)
{
    const numeration *numbers = job->work->numbers;
    prefix from = ((const prefix *)job->prefixes.data)[built->states];
    uint64_t bytes = job->prefixes.capacity + tuples_bytes(&job->likeness) + job->owners.capacity;
    uint32_t *row = automaton_add_state(job->work, built, from.accepts, bytes);
    for (uint32_t letter = 0; row && letter < built->letters; letter++) {
        prefix next = {extended(numbers, &from.x, letter / numbers->digits),
                       extended(numbers, &from.y, letter % numbers->digits), from.length + 1,
                       false};
        if (from.length == 0 && letter == 0)
            row[letter] = START;
        else if (next.x.matched != INVALID_WORD && next.y.matched != INVALID_WORD &&
                 next.length <= job->digits)
            row[letter] = state_for(job, &next);
    }
}

const automaton *guess_automaton(workshop *work, table_boxes *boxes, unsigned digits)
{
    guesser job = {work, boxes, digits, .likeness = {.width = 3}};
    automaton *built = automaton_begin(work, 2);
    state_for(&job, nullptr);
    state_for(&job, &(prefix){.length = 0});
    while (!work->status && built->states < BUFFER_COUNT(&job.prefixes, prefix))
        add_state(&job, built);
    buffer_free(&job.prefixes);
    buffer_free(&job.owners);
    tuples_free(&job.likeness);
    const automaton *half =
        automata_combine(work, automaton_minimise(work, built), BOTH, valid_words(work, 2, 1));
    return automata_combine(work, half, EITHER, automaton_mirror(work, half));
}
