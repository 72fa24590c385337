/* Searching for proofs and judging conjectures: against tables, and known numbers of states. */
#include "proof_comparison.h"
#include "random_condition.h"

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
    assert_int_equal(findings->limit, WYTHOFF_LIMIT_SIZE);
    wythoff_findings_free(findings);
}

TEST(a_number_too_large_to_follow_or_a_cap_on_states_leaves_it_undecided)
{
    static const struct {
        const char *spec, *why;
        uint64_t max_states;
        wythoff_limit limit;
    } stopped[] = {{"nim+move(i=2000000*j+7)", "too large", 0, WYTHOFF_LIMIT_NUMBERS},
                   {"nim+move(i=4294967296*j+7)", "too large", 0, WYTHOFF_LIMIT_NUMBERS},
                   {"nim+loss(x=1000000000*4611686018+y)", "too large", 0, WYTHOFF_LIMIT_NUMBERS},
                   {"nim+loss(x=3000000000)", "cap of 5,000 states", 5000, WYTHOFF_LIMIT_STATES},
                   {"nim", "cap of 3 states", 3, WYTHOFF_LIMIT_STATES}};
    for (size_t i = 0; i < COUNT_OF(stopped); i++) {
        wythoff_proof *proof;
        wythoff_findings *findings;
        wythoff_proof_job job = {stopped[i].spec, .numeration = "base:2", .max_size = 64,
                                 .max_states = stopped[i].max_states};
        EXPECT_ERROR(WYTHOFF_UNDECIDED, stopped[i].why,
                     wythoff_prove(&job, &proof, &findings, &error));
        assert_null(proof);
        assert_int_equal(findings->limit, stopped[i].limit);
        wythoff_findings_free(findings);
    }
    wythoff_proof *proof;
    EXPECT_ERROR(
        WYTHOFF_INVALID, "needs linear rules",
        wythoff_prove(&(wythoff_proof_job){.rules = "f-wythoff"}, &proof, nullptr, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_quick_games_close_with_the_known_numbers_of_states),
        cmocka_unit_test(random_rules_that_close_agree_with_a_table_ten_times_larger),
        cmocka_unit_test(a_conjecture_is_proved_or_has_a_counterexample),
        cmocka_unit_test(a_guess_that_fits_the_whole_board_is_not_taken_for_a_proof),
        cmocka_unit_test(a_number_too_large_to_follow_or_a_cap_on_states_leaves_it_undecided),
    };
    return RUN_TESTS(tests);
}
