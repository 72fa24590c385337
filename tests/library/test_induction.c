/* The check refutes whatever is false. It is called directly, so that neither a good guess nor the
 * plain corner can hide a fault in it. */
#include <stdio.h>
#include <stdlib.h>

#include "automata/linear.h"
#include "automata/minimise.h"
#include "automata/single_words.h"
#include "brute.h"
#include "changed_automata.h"
#include "prove/check/induction.h"
#include "prove/check/plain_corner.h"
#include "prove/proof.h"
#include "random_condition.h"

static wythoff_proof *proved(const char *spec, const char *in, uint32_t level)
{
    wythoff_proof *proof;
    wythoff_proof_job job = {spec, .level = level, .numeration = in, .max_size = 5000,
                             .threads = 1};
    EXPECT_OK(wythoff_prove(&job, &proof, nullptr, &error));
    return proof;
}

/* A proof's automata, one of which may be replaced, under rules that need not be its own. */
typedef struct {
    const wythoff_proof *proof;
    const wythoff_rules *rules;
    size_t level;
    const automaton *levels[4];
} conjecture;

static conjecture conjecture_of(const wythoff_proof *proof)
{
    conjecture made = {proof, proof->rules, 0, {nullptr}};
    for (size_t level = 0; level < proof->level_count; level++)
        made.levels[level] = proof->levels[level];
    return made;
}

typedef struct {
    flaw_kind kind;
    unsigned level;
    wythoff_position at;
} refutation;

static refutation refutation_of(const conjecture *claimed)
{
    const numeration *numbers = &claimed->proof->numbers;
    workshop work = workshop_like(&claimed->proof->work, nullptr);
    flaw found = {};
    bool holds = check_by_induction(&work, claimed->rules, claimed->levels,
                                    claimed->proof->level_count, &found);
    EXPECT_OK(workshop_close(&work, &error));
    assert_int_equal(holds, found.kind == FLAW_NONE);
    refutation seen = {found.kind, found.level, {0, 0}};
    const uint32_t *letter = found.word.data;
    for (unsigned m = (unsigned)BUFFER_COUNT(&found.word, uint32_t); m-- > 0; letter++) {
        seen.at.x += *letter / numbers->digits * place_value(numbers, m);
        seen.at.y += *letter % numbers->digits * place_value(numbers, m);
    }
    buffer_free(&found.word);
    return seen;
}

static bool accepts(const conjecture *claimed, size_t level, wythoff_position at)
{
    return automaton_value_at(&claimed->proof->numbers, claimed->levels[level], at.x, at.y);
}

typedef struct {
    const conjecture *claimed;
    size_t level;
    unsigned count;
} option_tally;

static bool count_option(void *context, wythoff_position option)
{
    option_tally *tally = context;
    tally->count += accepts(tally->claimed, tally->level, option);
    return true;
}

/* That the automata do break the rules where the check says so. */
static void confirm(const conjecture *claimed, refutation seen)
{
    assert_int_not_equal(seen.kind, FLAW_NONE);
    if (seen.kind == FLAW_INVALID_WORD || seen.kind == FLAW_LEADING_ZERO)
        return;
    bool lower = false, accepted = accepts(claimed, seen.level, seen.at);
    for (size_t level = 0; level < seen.level; level++)
        lower |= accepts(claimed, level, seen.at);
    wythoff_role ending = wythoff_ending(claimed->rules, seen.at);
    if (!ending && claimed->rules->misere && wythoff_game_over(claimed->rules, seen.at))
        ending = WYTHOFF_TERM_WIN;
    option_tally tally = {claimed, seen.level, 0};
    wythoff_each_option(claimed->rules, seen.at, count_option, &tally);
    bool belongs = !lower && (ending ? seen.level == (ending == WYTHOFF_TERM_WIN)
                                     : tally.count < wythoff_rules_block(claimed->rules));
    assert_int_not_equal(accepted, belongs);
    assert_int_equal(seen.kind, lower      ? FLAW_IN_TWO_LEVELS
                                : ending   ? FLAW_ENDING
                                : accepted ? FLAW_MOVE_WITHIN
                                           : FLAW_NO_MOVE_INTO);
}

static size_t flaws_seen[FLAW_NO_MOVE_INTO + 1];

static void refute_changed(const automaton *changed, void *context)
{
    conjecture claimed = *(const conjecture *)context;
    claimed.levels[claimed.level] = changed;
    refutation seen = refutation_of(&claimed);
    confirm(&claimed, seen);
    assert_int_equal(seen.level, claimed.level);
    flaws_seen[seen.kind]++;
}

TEST(every_single_change_to_a_small_automaton_is_refuted)
{
    static const struct {
        const char *spec, *in;
        uint32_t level;
    } games[] = {{"wythoff", "fibonacci", 0}, {"wythoff+misere", "fibonacci", 0},
                 {"king", "base:2", 1},       {"nim+misere", "base:2", 2},
                 {"blocking:3", "base:2", 0}, {"rook+loss(x=1)+win(x+y=4)", "base:2", 0}};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        wythoff_proof *proof = proved(games[i].spec, games[i].in, games[i].level);
        conjecture claimed = conjecture_of(proof);
        assert_int_equal(refutation_of(&claimed).kind, FLAW_NONE);
        for (; claimed.level < proof->level_count; claimed.level++) {
            const automaton *right = proof->levels[claimed.level];
            size_t live = right->states - 1;
            /* No two states of a minimal automaton are alike, so nearly every change shows. */
            assert_true(each_single_change(&proof->work, right, 1, refute_changed, &claimed) >=
                        live * live * right->letters);
        }
        wythoff_proof_close(proof);
    }
    for (flaw_kind kind = FLAW_INVALID_WORD; kind <= FLAW_NO_MOVE_INTO; kind++)
        assert_true(flaws_seen[kind] > 0);
}

static refutation refuted_under(const wythoff_proof *proof, const char *spec)
{
    wythoff_rules *rules = parsed(spec);
    conjecture claimed = conjecture_of(proof);
    claimed.rules = rules;
    refutation seen = refutation_of(&claimed);
    confirm(&claimed, seen);
    wythoff_rules_free(rules);
    return seen;
}

TEST(wythoffs_automaton_is_refuted_under_rules_that_differ_only_far_out)
{
    static const struct {
        const char *spec;
        wythoff_position at;
    } traps[] = {{"wythoff+leap:610,987", {611, 989}},
                 {"wythoff+loss(x=100 and y=200)", {100, 200}},
                 {"wythoff+win(x=144 and y=233)", {144, 233}},
                 {"rook+move(i=j and i<200)", {200, 200}},
                 {"rook+move(i=j and i!=144)", {144, 144}}};
    wythoff_proof *proof = proved("wythoff", "fibonacci", 0);
    for (size_t i = 0; i < COUNT_OF(traps); i++) {
        wythoff_position at = refuted_under(proof, traps[i].spec).at;
        assert_memory_equal(&at, &traps[i].at, sizeof at);
    }
    wythoff_proof_close(proof);
}

TEST(an_automaton_is_refuted_under_another_count_of_blocks_or_another_ending)
{
    wythoff_proof *proof = proved("blocking:3", "base:2", 0);
    assert_int_equal(refuted_under(proof, "blocking:2").kind, FLAW_MOVE_WITHIN);
    assert_int_equal(refuted_under(proof, "blocking:4").kind, FLAW_NO_MOVE_INTO);
    wythoff_proof_close(proof);
    proof = proved("nim", "base:2", 1);
    assert_int_equal(refuted_under(proof, "nim+misere").kind, FLAW_ENDING);
    /* Where no move is left, `loss` has the last word; and that makes it Nim again. */
    wythoff_rules *alike = parsed("nim+misere+loss(x+y=0)");
    conjecture claimed = conjecture_of(proof);
    claimed.rules = alike;
    assert_int_equal(refutation_of(&claimed).kind, FLAW_NONE);
    wythoff_rules_free(alike);
    /* (40, 41) has the value 1 as it is, and (40, 42) the value 2. */
    assert_int_equal(refuted_under(proof, "nim+win(x=40 and y=42)").level, 1);
    wythoff_proof_close(proof);
}

TEST(an_automaton_that_is_right_about_every_position_may_still_be_refuted)
{
    wythoff_proof *proof = proved("wythoff", "fibonacci", 0);
    workshop *work = &proof->work;
    conjecture claimed = conjecture_of(proof);

    /* It also accepts 11, which adds up to 3, beside 0. */
    automaton *invalid = automaton_begin(work, 2);
    memcpy(automaton_add_state(work, invalid, 0, 0), (uint32_t[]){1, 2}, 2 * sizeof(uint32_t));
    automaton_add_state(work, invalid, 0, 0)[1] = 3;
    automaton_add_state(work, invalid, 1, 0);
    claimed.levels[0] = automata_combine(work, proof->levels[0], EITHER, invalid);
    refutation seen = refutation_of(&claimed);
    assert_int_equal(seen.kind, FLAW_INVALID_WORD);
    assert_memory_equal(&seen.at, &((wythoff_position){0, 3}), sizeof seen.at);

    /* It rejects every word with a leading zero; and then every word without one. */
    automaton *heedful = automaton_with_own_start(work, proof->levels[0]);
    changeable_row(heedful, START)[0] = DEAD;
    claimed.levels[0] = automaton_minimise(work, heedful);
    assert_int_equal(refutation_of(&claimed).kind, FLAW_LEADING_ZERO);
    claimed.levels[0] = automata_combine(work, proof->levels[0], BUT_NOT, claimed.levels[0]);
    assert_int_equal(refutation_of(&claimed).kind, FLAW_LEADING_ZERO);
    wythoff_proof_close(proof);
}

TEST(half_of_the_right_set_is_refuted_and_so_are_nothing_and_everything)
{
    wythoff_proof *proof = proved("wythoff", "fibonacci", 0);
    workshop *work = &proof->work;
    const automaton *right = proof->levels[0], *all = valid_words(work, 2, 1);
    /* The first two are right on the whole of x <= y. */
    const automaton *far_below =
        linear_automaton(work, &(linear_relation){2, {1, -1}, .low = 50, .high = INT64_MAX});
    const automaton *wrong[] = {automata_combine(work, right, BUT_NOT, far_below),
                                automata_combine(work, right, EITHER, far_below),
                                automata_combine(work, all, BUT_NOT, all), all, nullptr};
    conjecture claimed = conjecture_of(proof);
    for (size_t i = 0; wrong[i]; i++)
        refute_changed(wrong[i], &claimed);
    assert_int_equal(work->status, WYTHOFF_OK);
    wythoff_proof_close(proof);
}

TEST(the_plain_corner_finds_a_wrong_position_by_itself)
{
    wythoff_proof *proof = proved("nim", "base:2", 1);
    wythoff_rules *other = parsed("nim+win(x=20 and y=22)");
    wythoff_position wrong;
    assert_true(corner_obeys_rules(&proof->numbers, proof->rules, proof->levels, 2, &wrong));
    assert_true(corner_obeys_rules(&proof->numbers, other, proof->levels, 1, &wrong));
    assert_false(corner_obeys_rules(&proof->numbers, other, proof->levels, 2, &wrong));
    assert_memory_equal(&wrong, &((wythoff_position){20, 22}), sizeof wrong);
    wythoff_rules_free(other);
    wythoff_proof_close(proof);
}

enum { SIZE = 14 };

static bool moves_to(const numeration *numbers, const automaton *by, wythoff_position from,
                     wythoff_position to)
{
    uint64_t heaps[] = {from.x, from.y, to.x, to.y};
    uint32_t state = first_state(by);
    for (unsigned m = digits_within(numbers, SIZE) + 1; m-- > 0;) {
        uint32_t letter = 0, place = (uint32_t)place_value(numbers, m);
        for (size_t track = 0; track < 4; heaps[track++] %= place)
            letter = letter * numbers->digits + (uint32_t)heaps[track] / place;
        state = state_row(by, state)[letter];
    }
    return state_value(by, state);
}

static void compare_options(const numeration *numbers, const game *played, const brute *plain,
                            wythoff_position from)
{
    wythoff_position options[SIZE * SIZE];
    unsigned expected[SIZE][SIZE] = {{0}};
    for (size_t i = brute_options(plain, (int)from.x, (int)from.y, options); i-- > 0;)
        expected[options[i].x][options[i].y] = 1;
    for (uint64_t cell = 0; cell < SIZE * SIZE; cell++) {
        wythoff_position to = {cell / SIZE, cell % SIZE};
        unsigned ways = 0;
        for (size_t i = 0; i < game_move_count(played); i++)
            ways += moves_to(numbers, game_move(played, i), from, to);
        if ((plain->block > 1 ? ways : ways > 0) != expected[to.x][to.y])
            fail_msg("%s: (%d, %d) moves to (%d, %d) in %u ways", played->rules->spec, (int)from.x,
                     (int)from.y, (int)to.x, (int)to.y, ways);
    }
}

/* Returns false if the rules aren't allowed, or their automata pass the cap. */
static bool compare_game(const char *spec, const char *in, uint64_t most_states)
{
    wythoff_rules *rules;
    numeration numbers;
    if (wythoff_rules_parse(spec, &rules, nullptr) || game_allow(rules, 0, nullptr)) {
        wythoff_rules_free(rules);
        return false;
    }
    EXPECT_OK(numeration_parse(in, &numbers, &error));
    workshop work = workshop_open(&numbers, most_states, nullptr);
    game played = game_build(&work, rules);
    brute plain = brute_solve(spec, SIZE);
    for (int cell = 0; !work.status && cell < SIZE * SIZE; cell++) {
        wythoff_position at = {(uint64_t)cell / SIZE, (uint64_t)cell % SIZE};
        wythoff_role ending = brute_ending(&plain, cell / SIZE, cell % SIZE);
        assert_int_equal(automaton_value_at(&numbers, played.lost, at.x, at.y),
                         ending == WYTHOFF_TERM_LOSS);
        assert_int_equal(automaton_value_at(&numbers, played.won, at.x, at.y),
                         ending == WYTHOFF_TERM_WIN);
        if (!ending && (cell + 1 == SIZE * SIZE || random_below(4) == 0))
            compare_options(&numbers, &played, &plain, at);
    }
    brute_free(&plain);
    buffer_free(&played.moves);
    wythoff_rules_free(rules);
    return !workshop_close(&work, nullptr);
}

TEST(under_block_no_option_is_counted_twice)
{
    static const char *const specs[] = {"rook+slide:2,2+block:2", "rook+slide:6,6+leap:6,6+block:3",
                                        "blocking:2+leap:0,3+leap:2,2+leap:1,2",
                                        "gdwn:1,2+leap:2,4+block:2"};
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        assert_true(compare_game(specs[i], "base:2", UINT64_MAX));
}

TEST(the_rules_as_automata_have_the_moves_and_endings_of_their_definition)
{
    /* The last three have more cases than a solver's clauses keep, or divide by zero. */
    static const char *const specs[] = {"splythoff",
                                        "e-wythoff+loss(x-y=-3)+win(x%-3=-1)",
                                        "move((i-j)/-2=-1 and -i>-4)",
                                        "move(i%4=j/70 and not (x+i)%3<2)",
                                        "move(not i/0=1 and j=2 or j%0=0)",
                                        "move(not i<1/0 and j=1)+loss(x+7%(2-2)<3 or x=2)",
                                        "move(i%2+j%2+x%2+y%2+(x+i)%2+(y+i)%2+min(i,2)=3)"};
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        assert_true(compare_game(specs[i], "base:2", UINT64_MAX));
    for (int compared = 0; compared < 40;)
        compared += compare_game(compared % 4 ? random_game() : random_spec(),
                                 compared % 3 ? "base:2" : "fibonacci", 600);
}

/* Wherever the check is stopped, it gives the reason: never a proof, nor a counterexample. */
TEST(a_check_that_reaches_a_cap_on_states_or_memory_decides_nothing)
{
    wythoff_proof *proof = proved("wythoff+misere", "fibonacci", 0);
    for (int of_bytes = 0; of_bytes < 2; of_bytes++) {
        unsigned stops = 0;
        for (uint64_t cap = 1, holds = false; !holds; cap += 1 + cap / 8) {
            workshop work = workshop_like(&proof->work, nullptr);
            *(of_bytes ? &work.most_bytes : &work.most_states) = cap;
            flaw found = {};
            holds = check_by_induction(&work, proof->rules, proof->levels, 1, &found);
            assert_int_equal(found.kind, FLAW_NONE);
            EXPECT_ERROR(holds ? WYTHOFF_OK : WYTHOFF_UNDECIDED,
                         holds      ? ""
                         : of_bytes ? "half of the memory"
                                    : "passed the cap",
                         workshop_close(&work, &error));
            stops += !holds;
        }
        assert_true(stops > 20);
    }
    wythoff_proof_close(proof);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_single_change_to_a_small_automaton_is_refuted),
        cmocka_unit_test(wythoffs_automaton_is_refuted_under_rules_that_differ_only_far_out),
        cmocka_unit_test(an_automaton_is_refuted_under_another_count_of_blocks_or_another_ending),
        cmocka_unit_test(an_automaton_that_is_right_about_every_position_may_still_be_refuted),
        cmocka_unit_test(half_of_the_right_set_is_refuted_and_so_are_nothing_and_everything),
        cmocka_unit_test(the_plain_corner_finds_a_wrong_position_by_itself),
        cmocka_unit_test(under_block_no_option_is_counted_twice),
        cmocka_unit_test(the_rules_as_automata_have_the_moves_and_endings_of_their_definition),
        cmocka_unit_test(a_check_that_reaches_a_cap_on_states_or_memory_decides_nothing),
    };
    return RUN_TESTS(tests);
}
