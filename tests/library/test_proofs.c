/* Proofs through the public calls: against tables, the formula and known numbers of states. */
#include <gmp.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "prove/proof.h"
#include "random_condition.h"
#include "support.h"

static wythoff_proof *proved(const char *spec, uint32_t level)
{
    wythoff_proof *proof;
    wythoff_proof_job job = {spec, .level = level, .max_size = 1 << 20, .threads = 1};
    EXPECT_OK(wythoff_prove(&job, &proof, nullptr, &error));
    return proof;
}

static wythoff_answer *answer_for(const wythoff_proof *proof, const char *x, const char *y,
                                  size_t most_moves)
{
    wythoff_answer *answer;
    EXPECT_OK(
        wythoff_proof_ask(proof, (wythoff_heaps){x, y}, most_moves, nullptr, &answer, &error));
    return answer;
}

typedef struct {
    char text[24];
} decimal;

static decimal decimal_of(uint64_t number)
{
    decimal made;
    snprintf(made.text, sizeof made.text, "%" PRIu64, number);
    return made;
}

static void compare_answer(const wythoff_proof *proof, const wythoff_table *table,
                           wythoff_position at)
{
    enum { MOST = 60 };
    wythoff_answer *answer = answer_for(proof, decimal_of(at.x).text, decimal_of(at.y).text, MOST);
    wythoff_position moves[MOST];
    wythoff_outcome outcome;
    size_t count;
    EXPECT_OK(wythoff_probe(table, at, &outcome, &error));
    EXPECT_OK(wythoff_winning_moves(table, at, moves, MOST, &count, &error));
    uint32_t grundy = outcome == WYTHOFF_P ? 0 : WYTHOFF_ABOVE_LEVELS;
    if (proof->level_count > 1)
        EXPECT_OK(wythoff_probe_value(table, WYTHOFF_GRUNDY, at, &grundy, &error));
    assert_int_equal(answer->outcome, outcome);
    assert_int_equal(answer->grundy, grundy);
    assert_int_equal(answer->ending, wythoff_ending(proof->rules, at));
    assert_int_equal(answer->game_over, wythoff_game_over(proof->rules, at));
    assert_int_equal(answer->move_count, MIN(count, MOST));
    assert_int_equal(answer->more, count > MOST);
    for (size_t i = 0; i < answer->move_count; i++) {
        assert_string_equal(answer->moves[i].x, decimal_of(moves[i].x).text);
        assert_string_equal(answer->moves[i].y, decimal_of(moves[i].y).text);
    }
    wythoff_answer_free(answer);
}

/* Marks the accepted positions of the board whose higher digits are those of `at`. */
static void mark_accepted(const wythoff_proof *proof, const automaton *set, uint32_t state,
                          unsigned places, wythoff_position at, uint64_t size, uint8_t *marks)
{
    if (state == DEAD || MAX(at.x, at.y) >= size)
        return;
    if (!places) {
        marks[at.y * size + at.x] |= state_value(set, state);
        return;
    }
    uint64_t place = place_value(&proof->numbers, places - 1), digits = proof->numbers.digits;
    for (uint32_t letter = 0; letter < set->letters; letter++)
        mark_accepted(
            proof, set, state_row(set, state)[letter], places - 1,
            (wythoff_position){at.x + letter / digits * place, at.y + letter % digits * place},
            size, marks);
}

/* Every position of every level, and the whole answer for some. */
static void compare_with_table(const wythoff_proof *proof, uint64_t size)
{
    size_t levels = proof->level_count;
    wythoff_job job = {.size = size,
                       .rules = proof->rules->spec,
                       .level_count = levels > 1 ? levels : 0,
                       .threads = 1};
    wythoff_table *table, *of_level = nullptr;
    EXPECT_OK(wythoff_solve(&job, &table, &error));
    uint8_t *stored = malloc(size * size), *accepted = malloc(size * size);
    for (uint32_t level = 0; level < levels; level++) {
        if (level)
            EXPECT_OK(wythoff_open_level(table, level, nullptr, nullptr, &of_level, &error));
        EXPECT_OK(wythoff_read_outcomes(level ? of_level : table,
                                        (wythoff_window){0, 0, size, size}, stored, &error));
        memset(accepted, 0, size * size);
        mark_accepted(proof, proof->levels[level], first_state(proof->levels[level]),
                      digits_within(&proof->numbers, size) + 1, (wythoff_position){0, 0}, size,
                      accepted);
        if (memcmp(stored, accepted, size * size) != 0)
            fail_msg("%s: level %u differs from the table", job.rules, level);
        wythoff_close(of_level);
    }
    for (int trial = 0; trial < 40; trial++) {
        uint64_t below = trial % 2 ? MIN(size, 6) : size;
        compare_answer(proof, table, (wythoff_position){random_below(below), random_below(below)});
    }
    free(stored);
    free(accepted);
    wythoff_close(table);
}

TEST(the_quick_games_close_with_the_known_numbers_of_states)
{
    static const struct {
        const char *spec, *numeration;
        uint64_t states;
    } known[] = {{"wythoff", "fibonacci", 7},
                 {"r-wythoff", "fibonacci", 7},
                 {"e-wythoff", "fibonacci", 7},
                 {"gdwn:3,4", "fibonacci", 7},
                 {"wythoff+leap:1,3", "fibonacci", 7},
                 {"wythoff+misere", "fibonacci", 13},
                 {"fraenkel:2", "recurrence:2,1", 9},
                 {"fraenkel:3", "recurrence:3,1", 11},
                 {"st:2,2", "recurrence:3,2", 11},
                 {"splythoff", "tribonacci", 45},
                 {"nim", "base:2", 1},
                 {"king", "base:2", 2},
                 {"ryuo:5", "base:2", 16},
                 {"terminal:2", "fibonacci", 28},
                 {"terminal:10", "fibonacci", 201},
                 {"blocking:2", "fibonacci", 73},
                 {"blocking:3", "base:2", 7},
                 {"blocking:4", "pell", 26}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        wythoff_proof *proof;
        wythoff_proof_job job = {known[i].spec, .numeration = known[i].numeration,
                                 .max_size = 1 << 20, .threads = 1};
        EXPECT_OK(wythoff_prove(&job, &proof, nullptr, &error));
        assert_int_equal(wythoff_proof_info(proof)->states[0], known[i].states);
        compare_with_table(proof, 300);
        wythoff_proof_close(proof);
    }
}

TEST(random_rules_that_close_agree_with_a_table_ten_times_larger)
{
    unsigned with_levels = 0, with_endings = 0;
    for (unsigned closed = 0; closed < 25;) {
        wythoff_proof *proof;
        wythoff_findings *findings;
        wythoff_proof_job job = {random_below(4) ? random_game() : random_spec(),
                                 .level = random_below(3) ? 0 : 1 + (uint32_t)random_below(2),
                                 .numeration = random_below(4) ? "base:2" : "fibonacci",
                                 .max_size = 64,
                                 .max_states = 1000,
                                 .threads = 1};
        wythoff_status status = wythoff_prove(&job, &proof, &findings, nullptr);
        assert_true(!status || status == WYTHOFF_UNDECIDED || status == WYTHOFF_INVALID);
        if (!status) {
            compare_with_table(proof, 10 * findings->size);
            closed++;
            with_levels += job.level > 0;
            with_endings += proof->rules->ending_bound > 0;
        }
        wythoff_findings_free(findings);
        wythoff_proof_close(proof);
    }
    assert_true(with_levels && with_endings);
}

/* The lower heap of Wythoff's pair k, which is k times the golden ratio, rounded down. */
static void lower_heap(mpz_t heap, const mpz_t k)
{
    mpz_mul(heap, k, k);
    mpz_mul_ui(heap, heap, 5);
    mpz_sqrt(heap, heap);
    mpz_add(heap, heap, k);
    mpz_fdiv_q_2exp(heap, heap, 1);
}

/* The one heap that is lost beside this one. Rounded down, heap / phi is k - 1 for the lower heap
 * of pair k, and the lower heap for an upper one. It is also heap * phi - heap. */
static void partner_of(mpz_t partner, const mpz_t heap)
{
    mpz_t k, lower;
    mpz_inits(k, lower, nullptr);
    lower_heap(partner, heap);
    mpz_sub(partner, partner, heap);
    mpz_add_ui(k, partner, 1);
    lower_heap(lower, k);
    if (!mpz_cmp(lower, heap))
        mpz_add(partner, heap, k);
    mpz_clears(k, lower, nullptr);
}

/* If (u, v) is an option, it must be listed once, and counts 1. */
static size_t expect_move(const wythoff_answer *answer, mpz_t x, mpz_t y, mpz_t u, mpz_t v)
{
    if (mpz_cmp(u, x) > 0 || mpz_cmp(v, y) > 0 || (!mpz_cmp(u, x) && !mpz_cmp(v, y)))
        return 0;
    char *heaps[2] = {mpz_get_str(nullptr, 10, u), mpz_get_str(nullptr, 10, v)};
    size_t found = 0;
    for (const wythoff_heaps *each = answer->moves; each < answer->moves + answer->move_count;
         each++)
        found += !strcmp(each->x, heaps[0]) && !strcmp(each->y, heaps[1]);
    assert_int_equal(found, 1);
    free(heaps[0]);
    free(heaps[1]);
    return 1;
}

/* Returns the number of winning moves. */
static size_t compare_with_formula(const wythoff_proof *proof, mpz_t x, mpz_t y)
{
    char *heaps[2] = {mpz_get_str(nullptr, 10, x), mpz_get_str(nullptr, 10, y)};
    wythoff_answer *answer = answer_for(proof, heaps[0], heaps[1], 1000);
    mpz_t u, v, k;
    mpz_inits(u, v, k, nullptr);
    partner_of(v, x);
    partner_of(u, y);
    size_t count = expect_move(answer, x, y, x, v) + expect_move(answer, x, y, u, y);
    mpz_sub(k, y, x);
    mpz_abs(k, k);
    lower_heap(u, k);
    mpz_add(v, u, k);
    count += mpz_cmp(x, y) < 0 ? expect_move(answer, x, y, u, v) : expect_move(answer, x, y, v, u);
    assert_int_equal(answer->move_count, count);
    assert_int_equal(answer->outcome, count ? WYTHOFF_N : WYTHOFF_P);
    assert_false(answer->more);
    mpz_clears(u, v, k, nullptr);
    wythoff_answer_free(answer);
    free(heaps[0]);
    free(heaps[1]);
    return count;
}

TEST(wythoffs_proof_agrees_with_the_formula_on_heaps_of_a_thousand_digits)
{
    wythoff_proof *proof = proved("wythoff", 0);
    gmp_randstate_t dice;
    gmp_randinit_default(dice);
    mpz_t k, x, y;
    mpz_inits(k, x, y, nullptr);
    unsigned seen[4] = {};
    for (unsigned trial = 0; trial < 12; trial++) {
        /* Rounding errors show first where k is a Fibonacci number. */
        if (trial % 3)
            mpz_fib_ui(k, 4780 + trial);
        else
            mpz_urandomb(k, dice, 3320);
        lower_heap(x, k);
        mpz_add(y, x, k);
        seen[compare_with_formula(proof, x, y)]++;
        mpz_add_ui(x, x, trial % 2);
        mpz_add_ui(y, y, 1);
        seen[compare_with_formula(proof, y, x)]++;
        mpz_urandomb(y, dice, 3321);
        seen[compare_with_formula(proof, x, y)]++;
        mpz_add_ui(x, y, trial);
        seen[compare_with_formula(proof, x, y)]++;
    }
    /* And once with 12,000 digits, which are converted in stretches. */
    mpz_urandomb(x, dice, 40000);
    mpz_urandomb(y, dice, 40001);
    assert_true(compare_with_formula(proof, x, y) > 0);
    for (size_t moves = 0; moves < COUNT_OF(seen); moves++)
        assert_true(seen[moves] > 0);
    mpz_clears(k, x, y, nullptr);
    gmp_randclear(dice);
    wythoff_proof_close(proof);
}

TEST(a_position_with_countless_winning_moves_lists_the_first)
{
    /* Any amounts may be taken, and 3 beside an odd heap is a loss. */
    wythoff_proof *proof = proved("move(i>=0)+loss(x%2=1 and y=3)", 0);
    wythoff_answer *answer = answer_for(proof, "1000000000000000000000000000000", "04", 1000);
    assert_int_equal(answer->move_count, 1000);
    assert_true(answer->more);
    /* (0, 0), (1, 3), (3, 1), (3, 3), (5, 3), ... */
    assert_string_equal(answer->moves[2].y, "1");
    assert_string_equal(answer->moves[999].x, "1995");
    wythoff_answer_free(answer);
    wythoff_proof_close(proof);

    /* Each column has two, which differ from their first digits on. */
    proof = proved("move(i>=0)+loss(x=3 or x=40)", 0);
    compare_with_table(proof, 100);
    wythoff_proof_close(proof);
}

/* In E-Wythoff, (x, y) with x <= y moves to Wythoff's pair k for each k from y - x up, as long as
 * that fits. */
TEST(many_winning_moves_of_a_thousand_digits_come_in_order)
{
    wythoff_proof *proof = proved("e-wythoff", 0);
    mpz_t k, x, y;
    mpz_inits(k, x, y, nullptr);
    mpz_ui_pow_ui(k, 10, 999);
    mpz_sub_ui(k, k, 100);
    mpz_mul_ui(x, k, 5);
    mpz_add(y, x, k);
    char *heaps[2] = {mpz_get_str(nullptr, 10, x), mpz_get_str(nullptr, 10, y)};
    wythoff_answer *answer = answer_for(proof, heaps[0], heaps[1], 300);
    assert_true(answer->more);
    for (size_t i = 0; i < 300; i++, mpz_add_ui(k, k, 1)) {
        lower_heap(x, k);
        mpz_add(y, x, k);
        assert_string_equal(answer->moves[i].x, mpz_get_str(heaps[0], 10, x));
        assert_string_equal(answer->moves[i].y, mpz_get_str(heaps[1], 10, y));
    }
    free(heaps[0]);
    free(heaps[1]);
    mpz_clears(k, x, y, nullptr);
    wythoff_answer_free(answer);
    wythoff_proof_close(proof);
}

TEST(a_heap_must_be_decimal_digits_and_not_too_many)
{
    wythoff_proof *proof = proved("king", 0);
    wythoff_answer *answer;
    static const char *const wrong[] = {"", "-1", "+1", "1 ", "1e5", "0x10", "1,000"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        EXPECT_ERROR(
            WYTHOFF_INVALID, "isn't a whole number",
            wythoff_proof_ask(proof, (wythoff_heaps){"1", wrong[i]}, 1, nullptr, &answer, &error));
        assert_null(answer);
    }
    static char heap[WYTHOFF_MAX_HEAP_DIGITS + 2];
    memset(heap, '7', WYTHOFF_MAX_HEAP_DIGITS + 1);
    EXPECT_ERROR(WYTHOFF_INVALID, "100,001 digits",
                 wythoff_proof_ask(proof, (wythoff_heaps){heap, "1"}, 1, nullptr, &answer, &error));
    memset(heap, '0', WYTHOFF_MAX_HEAP_DIGITS - 1);
    answer = answer_for(proof, heap, "0", 5);
    assert_int_equal(answer->move_count, 1);
    assert_string_equal(answer->moves[0].x, "76");
    wythoff_answer_free(answer);
    wythoff_proof_close(proof);
}

TEST(a_saved_proof_is_proved_again_and_answers_alike)
{
    wythoff_proof *proof = proved("nim+misere+loss(x=2)", 2), *opened;
    EXPECT_OK(wythoff_proof_save(proof, "saved.wtp", false, &error));
    EXPECT_OK(wythoff_proof_open("saved.wtp", &opened, &error));
    EXPECT_OK(wythoff_proof_verify(opened, nullptr, &error));
    assert_int_equal(wythoff_proof_info(opened)->level, 2);
    compare_with_table(opened, 100);

    /* A checksum vouches for nothing: these automata are saved in each other's places. */
    const automaton *first = proof->levels[1];
    proof->levels[1] = proof->levels[2];
    proof->levels[2] = first;
    EXPECT_OK(wythoff_proof_save(proof, "saved.wtp", false, &error));
    wythoff_proof_close(opened);
    EXPECT_OK(wythoff_proof_open("saved.wtp", &opened, &error));
    EXPECT_ERROR(WYTHOFF_DAMAGED, "saved.wtp is wrong: the automaton of level 1",
                 wythoff_proof_verify(opened, nullptr, &error));
    wythoff_proof_close(opened);
    wythoff_proof_close(proof);
}

static void expect_refuted(wythoff_proof_job job, const char *text, const char *why, const char *x,
                           const char *y)
{
    wythoff_proof *proof;
    wythoff_findings *findings;
    write_file(job.automaton = "conjecture.txt", text, strlen(text));
    EXPECT_ERROR(WYTHOFF_DAMAGED, why, wythoff_prove(&job, &proof, &findings, &error));
    assert_null(proof);
    assert_string_equal(findings->counterexample.x, x);
    assert_string_equal(findings->counterexample.y, y);
    wythoff_findings_free(findings);
}

TEST(a_conjecture_is_proved_or_has_a_counterexample)
{
    static const char equal[] = "msd_2 msd_2\n0 1\n0 0 -> 0\n1 1 -> 0\n";
    static const char xor_is_1[] =
        "msd_2 msd_2\n0 0\n0 0 -> 0\n1 1 -> 0\n0 1 -> 1\n1 0 -> 1\n1 1\n";
    for (uint32_t level = 0; level < 2; level++) {
        wythoff_proof *proof;
        wythoff_proof_job job = {"nim", .level = level, .automaton = "conjecture.txt"};
        write_file(job.automaton, level ? xor_is_1 : equal, strlen(level ? xor_is_1 : equal));
        EXPECT_OK(wythoff_prove(&job, &proof, nullptr, &error));
        compare_with_table(proof, 50);
        wythoff_proof_close(proof);
    }
    expect_refuted((wythoff_proof_job){.rules = "nim", .level = 1}, equal, "lower Grundy value",
                   "0", "0");
    expect_refuted((wythoff_proof_job){.rules = "nim+misere"}, equal, "the game is over", "0", "0");
    expect_refuted((wythoff_proof_job){.rules = "nim+leap:900,900"}, equal,
                   "both (900, 900) and (0, 0)", "900", "900");
    expect_refuted((wythoff_proof_job){.rules = "move(j=0 and i<500)"}, equal,
                   "neither (0, 500) nor any", "0", "500");
    expect_refuted((wythoff_proof_job){.rules = "nim"},
                   "msd_fib msd_fib\n0 1\n0 0 -> 0\n1 1 -> 0\n",
                   "aren't how the numeration fibonacci writes", "3", "3");
    expect_refuted((wythoff_proof_job){.rules = "nim"}, "msd_2 msd_2\n0 1\n1 1 -> 1\n1 1\n",
                   "leading zeros", "0", "0");
}

TEST(a_guess_that_fits_the_whole_board_is_not_taken_for_a_proof)
{
    wythoff_proof *proof;
    wythoff_findings *findings;
    wythoff_proof_job job = {"wythoff+leap:610,987", .numeration = "fibonacci", .max_size = 987};
    EXPECT_ERROR(WYTHOFF_UNDECIDED, "undecided", wythoff_prove(&job, &proof, &findings, &error));
    assert_null(proof);
    assert_int_equal(findings->states, 7);
    assert_string_equal(findings->counterexample.x, "611");
    assert_string_equal(findings->counterexample.y, "989");
    assert_true(findings->next_size > 989);
    wythoff_findings_free(findings);
}

TEST(a_number_too_large_to_follow_or_a_cap_on_states_leaves_it_undecided)
{
    static const struct {
        const char *spec, *why;
        uint64_t max_states;
    } stopped[] = {{"nim+move(i=2000000*j+7)", "too large", 0},
                   {"nim+move(i=4294967296*j+7)", "too large", 0},
                   {"nim+loss(x=1000000000*4611686018+y)", "too large", 0},
                   {"nim+loss(x=3000000000)", "cap of 5,000 states", 5000},
                   {"nim", "cap of 3 states", 3}};
    for (size_t i = 0; i < COUNT_OF(stopped); i++) {
        wythoff_proof *proof;
        wythoff_proof_job job = {stopped[i].spec, .numeration = "base:2", .max_size = 64,
                                 .max_states = stopped[i].max_states};
        EXPECT_ERROR(WYTHOFF_UNDECIDED, stopped[i].why,
                     wythoff_prove(&job, &proof, nullptr, &error));
        assert_null(proof);
    }
    wythoff_proof *proof;
    EXPECT_ERROR(
        WYTHOFF_INVALID, "needs linear rules",
        wythoff_prove(&(wythoff_proof_job){.rules = "f-wythoff"}, &proof, nullptr, &error));
}

static bool count_down(void *context, const wythoff_progress *)
{
    return (*(int *)context)-- > 0;
}

/* Each is cancelled at ever later calls, until it ends first. */
TEST(proving_checking_and_asking_can_be_cancelled)
{
    wythoff_proof *proof = nullptr;
    wythoff_answer *answer = nullptr;
    static char heap[3000];
    memset(heap, '8', sizeof heap - 1);
    for (int work = 0; work < 3; work++)
        for (int allowed = 0, left = -1; left < 0; allowed += 1 + allowed / 2) {
            wythoff_proof_job job = {"terminal:2", .numeration = "fibonacci", .threads = 1,
                                     .progress = count_down, .context = &left};
            wythoff_run run = {.progress = count_down, .context = &left};
            left = allowed;
            wythoff_status status = work == 0 ? wythoff_prove(&job, &proof, nullptr, nullptr)
                                    : work == 1
                                        ? wythoff_proof_verify(proof, &run, nullptr)
                                        : wythoff_proof_ask(proof, (wythoff_heaps){heap, heap}, 9,
                                                            &run, &answer, nullptr);
            assert_int_equal(status, left < 0 ? WYTHOFF_CANCELLED : WYTHOFF_OK);
            assert_true(left < 0 || allowed > 1);
            assert_true(work > 0 || !proof == (left < 0));
            assert_true(work < 2 || !answer == (left < 0));
        }
    wythoff_answer_free(answer);
    wythoff_proof_close(proof);
}

typedef struct {
    uint64_t done, total;
    unsigned rises;
} progress_seen;

static bool follow_progress(void *context, const wythoff_progress *progress)
{
    progress_seen *seen = context;
    assert_true(progress->done >= seen->done);
    assert_true(!seen->done || (progress->total == seen->total && seen->done < seen->total) ||
                progress->done == seen->done);
    *seen = (progress_seen){progress->done, progress->total,
                            seen->rises + (progress->done > seen->done)};
    return true;
}

TEST(the_progress_of_a_check_rises_move_by_move_to_its_total)
{
    static const char *const specs[] = {"wythoff", "nim+misere", "blocking:3"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        wythoff_proof *proof = proved(specs[i], i == 1);
        progress_seen seen = {};
        wythoff_run run = {.progress = follow_progress, .context = &seen};
        EXPECT_OK(wythoff_proof_verify(proof, &run, &error));
        assert_int_equal(seen.done, seen.total);
        assert_true(seen.rises >= 6);
        wythoff_proof_close(proof);
    }
}

#define REFUSES(name, call) EXPECT_ERROR(WYTHOFF_INVALID, "'" name "' is NULL", call)

TEST(no_call_on_proofs_crashes_on_null)
{
    wythoff_proof *proof = proved("nim", 0), *other = proof;
    wythoff_answer *answer;
    wythoff_heaps at = {"1", "2"};
    REFUSES("job", wythoff_prove(nullptr, &other, nullptr, &error));
    assert_null(other);
    REFUSES("proof", wythoff_prove(&(wythoff_proof_job){}, nullptr, nullptr, &error));
    REFUSES("path", wythoff_proof_open(nullptr, &other, &error));
    REFUSES("proof", wythoff_proof_open("saved.wtp", nullptr, &error));
    REFUSES("proof", wythoff_proof_save(nullptr, "saved.wtp", false, &error));
    REFUSES("path", wythoff_proof_save(proof, nullptr, false, &error));
    REFUSES("proof", wythoff_proof_verify(nullptr, nullptr, &error));
    REFUSES("proof", wythoff_proof_ask(nullptr, at, 1, nullptr, &answer, &error));
    REFUSES("answer", wythoff_proof_ask(proof, at, 1, nullptr, nullptr, &error));
    REFUSES("position.x",
            wythoff_proof_ask(proof, (wythoff_heaps){nullptr, "1"}, 1, nullptr, &answer, &error));
    REFUSES("position.y",
            wythoff_proof_ask(proof, (wythoff_heaps){"1", nullptr}, 1, nullptr, &answer, &error));
    REFUSES("path", wythoff_is_proof_file(nullptr, &(bool){false}, &error));
    REFUSES("is_proof", wythoff_is_proof_file("a.wtp", nullptr, &error));
    assert_null(wythoff_proof_info(nullptr));
    wythoff_answer_free(nullptr);
    wythoff_findings_free(nullptr);
    wythoff_proof_close(nullptr);
    wythoff_proof_close(proof);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_quick_games_close_with_the_known_numbers_of_states),
        cmocka_unit_test(random_rules_that_close_agree_with_a_table_ten_times_larger),
        cmocka_unit_test(wythoffs_proof_agrees_with_the_formula_on_heaps_of_a_thousand_digits),
        cmocka_unit_test(a_position_with_countless_winning_moves_lists_the_first),
        cmocka_unit_test(many_winning_moves_of_a_thousand_digits_come_in_order),
        cmocka_unit_test(a_heap_must_be_decimal_digits_and_not_too_many),
        cmocka_unit_test(a_saved_proof_is_proved_again_and_answers_alike),
        cmocka_unit_test(a_conjecture_is_proved_or_has_a_counterexample),
        cmocka_unit_test(a_guess_that_fits_the_whole_board_is_not_taken_for_a_proof),
        cmocka_unit_test(a_number_too_large_to_follow_or_a_cap_on_states_leaves_it_undecided),
        cmocka_unit_test(proving_checking_and_asking_can_be_cancelled),
        cmocka_unit_test(the_progress_of_a_check_rises_move_by_move_to_its_total),
        cmocka_unit_test(no_call_on_proofs_crashes_on_null),
    };
    return RUN_TESTS(tests);
}
