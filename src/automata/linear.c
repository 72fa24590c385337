/* A state is the sum's `worth`: what it would come to if m more digits followed, all 0.
 *
 * Take x + y - z = 0 in base 10, where one number is enough, and 27 + 35 = 62:
 *
 *     digits     2 + 3 - 6 = -1       7 + 5 - 2 = 10
 *     worth      -1                   10 * -1 + 10 = 0, so it accepts
 *
 * Had the worth been 1 after the first digits, no more could have brought it back: with m of them
 * it stands at 10^m, and z's can take off only 10^m - 1. In general, let `down` be the summed sizes
 * of the negative multiples. A valid suffix of m digits is below U[m], so the sum ends no lower
 * than
 *
 *     worth[m] - down * U[m] + down.
 *
 * The first two terms together obey the recurrence, whose coefficients are positive. So if they are
 * at least some b >= 0 for each m below d, they are for every m, and the sum ends at b + down or
 * more. That settles a state, and so does the same from above. Only finitely many states stay
 * unsettled, because the recurrence's root is a Pisot number when its coefficients don't rise.
 *
 * With a modulus, a state is the worth's remainders, and none is ever settled.
 */
#include "automata/linear.h"

#include <stdlib.h>

#include "automata/minimise.h"
#include "automata/product.h"
#include "base/error.h"

/* With these limits, and places below 2^29, one more digit can't overflow a worth. */
enum { MOST_TIMES = 1 << 20, MOST_WORTH = INT32_MAX };

/* A state's tuple begins with one of these, and an unsettled one goes on with its worth. */
typedef enum { NEVER_HOLDS, UNSETTLED, ALWAYS_HOLDS } prospect;

typedef struct {
    workshop *work;
    linear_relation relation;
    int64_t up, down; /* the summed sizes of the positive multiples, and of the negative */
    tuple_set states;
} sum_reader;

/* Whether sign * sum ends above `bound`, whatever valid digits follow. */
static bool stays_above(const sum_reader *reader, const worth *sum, int sign, int128 bound)
{
    const numeration *numbers = reader->work->numbers;
    int128 against = sign > 0 ? reader->down : reader->up;
    for (unsigned m = 0; m < numbers->order; m++)
        if (sign * (int128)sum->with[m] - against * place_value(numbers, m) <
            MAX(0, bound - against + 1))
            return false;
    return true;
}

static prospect prospect_of(const sum_reader *reader, const worth *sum)
{
    int128 low = reader->relation.low, high = reader->relation.high;
    if (reader->relation.modulus)
        return UNSETTLED;
    if ((high != INT64_MAX && stays_above(reader, sum, 1, high)) ||
        (low != INT64_MIN && stays_above(reader, sum, -1, -low)))
        return NEVER_HOLDS;
    return (low == INT64_MIN || stays_above(reader, sum, 1, low - 1)) &&
                   (high == INT64_MAX || stays_above(reader, sum, -1, -high - 1))
               ? ALWAYS_HOLDS
               : UNSETTLED;
}

static bool holds_now(const linear_relation *relation, int64_t sum)
{
    if (relation->modulus)
        return floor_remainder((int128)sum - relation->low, relation->modulus) <=
               (int128)relation->high - relation->low;
    return relation->low <= sum && sum <= relation->high;
}

static bool refuse_large(workshop *work)
{
    return workshop_give_up(work, WYTHOFF_LIMIT_NUMBERS,
                            "a sum or a multiple in a linear relation is too large to be followed");
}

/* The start has a state of its own, so that it comes first even if it is settled. */
static uint32_t state_for(sum_reader *reader, const worth *sum, bool is_start)
{
    uint32_t tuple[MAX_ORDER + 1] = {is_start ? UNSETTLED : prospect_of(reader, sum)};
    int64_t modulus = reader->relation.modulus;
    for (unsigned m = 0; tuple[0] == UNSETTLED && m < reader->work->numbers->order; m++) {
        int64_t kept = modulus ? (int64_t)floor_remainder(sum->with[m], modulus) : sum->with[m];
        if (kept > MOST_WORTH || kept < -MOST_WORTH)
            refuse_large(reader->work);
        tuple[m + 1] = (uint32_t)kept;
    }
    return tuples_number(&reader->states, tuple, reader->states.width);
}

static void add_state(sum_reader *reader, automaton *built, const int64_t *digit_sums)
{
    const numeration *numbers = reader->work->numbers;
    uint32_t state = built->states;
    const uint32_t *tuple = tuples_at(&reader->states, state, nullptr);
    bool always = tuple[0] == ALWAYS_HOLDS;
    worth sum = {{0}};
    for (unsigned m = 0; m < numbers->order; m++)
        sum.with[m] = (int32_t)tuple[m + 1];
    uint32_t *row = automaton_add_state(reader->work, built,
                                        always || holds_now(&reader->relation, sum.with[0]),
                                        tuples_bytes(&reader->states));
    for (uint32_t letter = 0; row && letter < built->letters; letter++) {
        worth after = worth_after(numbers, &sum, digit_sums[letter]);
        row[letter] = always ? state : state_for(reader, &after, false);
    }
}

/* What it does with invalid words is left to chance. */
static const automaton *read_sums(sum_reader *reader)
{
    workshop *work = reader->work;
    const linear_relation *relation = &reader->relation;
    automaton *built = automaton_begin(work, relation->tracks);
    int64_t *digit_sums = built ? calloc(built->letters, sizeof *digit_sums) : nullptr;
    for (uint32_t letter = 0; digit_sums && letter < built->letters; letter++)
        for (unsigned t = 0; t < relation->tracks; t++)
            digit_sums[letter] += relation->times[t] *
                                  letter_digit(letter, work->numbers->digits, relation->tracks, t);
    tuples_number(&reader->states, (uint32_t[MAX_ORDER + 1]){NEVER_HOLDS}, reader->states.width);
    state_for(reader, &(worth){{0}}, true);
    while (digit_sums && !work->status && built->states < reader->states.count)
        add_state(reader, built, digit_sums);
    workshop_has_memory(work, digit_sums && !reader->states.failed);
    free(digit_sums);
    tuples_free(&reader->states);
    return automaton_minimise(work, built);
}

const automaton *linear_automaton(workshop *work, const linear_relation *relation)
{
    sum_reader reader = {work, *relation, .states = {.width = work->numbers->order + 1}};
    for (unsigned t = 0; t < relation->tracks; t++) {
        int64_t times = relation->times[t];
        if (times > MOST_TIMES || times < -MOST_TIMES) {
            refuse_large(work);
            return nullptr;
        }
        reader.up += MAX(times, 0);
        reader.down += MAX(-times, 0);
    }
    const automaton *sums = read_sums(&reader), *valid = valid_words(work, relation->tracks, 1);
    const automaton *result = automata_combine(work, sums, BOTH, valid);
    automaton_discard(work, sums);
    automaton_discard(work, valid);
    return result;
}
