/* Why the check is a proof.
 *
 * Let S be the set that an automaton accepts, and K the number of options in S that it takes to
 * win: 1, except under block:K. Suppose that
 *
 *     1. where the game is over, S holds just the losses;
 *     2. every other position in S has fewer than K options in S; and
 *     3. every other position outside S has at least K.
 *
 * Then S is the set of P-positions, by induction on x + y. Where the game is over, that is 1. From
 * any other position each move lowers x + y, so its options in S are its options that are P. By 2
 * and 3 it is in S just if fewer than K options are P, which is what it means to be P.
 *
 * A position has Grundy value v just if it has no lower value, and no option of value v. So level v
 * is proved in the same way once the lower ones have been, on the board without them. Where the
 * game is over, a loss has the value 0 and a win the value 1.
 *
 * Each statement says that some set of positions is empty, and each of those sets is built as an
 * automaton from S and the rules. Whether an automaton accepts nothing is plain to see; and if it
 * does accept something, that is a counterexample.
 *
 * All this takes S to be a set of positions. So first the automaton must accept only valid words,
 * and pay no heed to leading zeros.
 */
#include "prove/check/induction.h"

#include "automata/deduct.h"
#include "automata/linear.h"
#include "automata/single_words.h"

typedef struct {
    workshop *work;
    game played;
    const automaton *won;  /* the game's wins, and under `misere` the positions with no move */
    const automaton *over; /* those, and its losses */
    const automaton *half; /* x <= y */
    flaw *found;
} checker;

/* The one place where anything is found to hold. It never does after a failure, which gives
 * nullptr.
 */
static bool is_empty(checker *check, const automaton *wrong, flaw_kind kind)
{
    if (wrong && !accepts_nothing(wrong)) {
        check->found->kind = kind;
        automaton_first_word(wrong, &check->found->word);
        workshop_has_memory(check->work, !check->found->word.failed);
    }
    return accepts_nothing(wrong);
}

static const automaton *both(checker *check, const automaton *a, const automaton *b)
{
    return automata_combine(check->work, a, BOTH, b);
}

static const automaton *either(checker *check, const automaton *a, const automaton *b)
{
    return automata_combine(check->work, a, EITHER, b);
}

static const automaton *without(checker *check, const automaton *a, const automaton *b)
{
    return automata_combine(check->work, a, BUT_NOT, b);
}

static bool are_same(checker *check, const automaton *a, const automaton *b, flaw_kind kind)
{
    return is_empty(check, either(check, without(check, a, b), without(check, b, a)), kind);
}

/* Those of `among` that have fewer than K options in `set`. */
static const automaton *too_few(checker *check, const automaton *among, const automaton *set)
{
    return game_shortfall(check->work, &check->played, among, set,
                          check->played.rules->options_to_win);
}

/* The positions in the first column that holds fewer than K of the set, if there is one. That is
 * where a wrong guess is likeliest to show, and on the whole board it could take very long to. */
static const automaton *in_short_column(checker *check, const automaton *among,
                                        const automaton *set)
{
    workshop *work = check->work;
    reading columns = {valid_words(work, 1, check->played.rules->options_to_win), "x"};
    reading column = {
        automaton_first_only(
            work, automaton_deduct(work, columns, "y", (reading){set, "xy"}, (reading){set, "xy"})),
        "x"};
    return automata_product(work, "xy", (reading){among, "xy"}, BOTH, column);
}

static bool check_level(checker *check, unsigned level, const automaton *set,
                        const automaton *lower)
{
    const automaton *all = check->played.all, *none = without(check, all, all);
    const automaton *ends_in_level = level == 0   ? check->played.lost
                                     : level == 1 ? check->won
                                                  : none;
    if (!is_empty(check, without(check, set, all), FLAW_INVALID_WORD) ||
        !are_same(check, set, automaton_after_zero(check->work, set), FLAW_LEADING_ZERO) ||
        !is_empty(check, both(check, set, lower), FLAW_IN_TWO_LEVELS) ||
        !are_same(check, both(check, set, check->over), ends_in_level, FLAW_ENDING))
        return false;

    /* The rules treat the heaps alike. If the set does too, half of the board stands for all. */
    bool symmetric = automata_equal(set, automaton_mirror(check->work, set));
    const automaton *in_play =
        without(check, without(check, symmetric ? check->half : all, check->over), lower);
    const automaton *inside = both(check, in_play, set), *outside = without(check, in_play, set);
    return is_empty(check, too_few(check, in_short_column(check, outside, set), set),
                    FLAW_NO_MOVE_INTO) &&
           is_empty(check, without(check, inside, too_few(check, inside, set)), FLAW_MOVE_WITHIN) &&
           is_empty(check, too_few(check, outside, set), FLAW_NO_MOVE_INTO);
}

bool check_by_induction(workshop *work, const wythoff_rules *rules, const automaton *const *levels,
                        size_t count, flaw *found)
{
    checker check = {work, game_build(work, rules), .found = found};
    /* Progress goes through the moves once for each too_few(): three a level, and one below. */
    workshop_expect(work, game_move_count(&check.played) * (3 * count + rules->misere));
    const automaton *all = check.played.all, *lost = check.played.lost;
    check.won = check.played.won;
    if (rules->misere)
        check.won = either(&check, check.won, too_few(&check, without(&check, all, lost), all));
    check.over = either(&check, lost, check.won);
    check.half =
        linear_automaton(work, &(linear_relation){2, {1, -1}, .low = INT64_MIN, .high = 0});

    bool proved = true;
    const automaton *lower = without(&check, all, all);
    for (unsigned level = 0; proved && level < count; level++) {
        found->level = level;
        proved = check_level(&check, level, levels[level], lower);
        lower = either(&check, lower, levels[level]);
    }
    buffer_free(&check.played.moves);
    const linear_relation sum = {3, {1, 1, -1}, .low = 0, .high = 0};
    return proved && adder_adds(work, linear_automaton(work, &sum)) && !work->status;
}
