/* Asking a proof about heaps of any size, against the formula. */
#include <gmp.h>
#include <stdlib.h>

#include "proof_comparison.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wythoffs_proof_agrees_with_the_formula_on_heaps_of_a_thousand_digits),
        cmocka_unit_test(a_position_with_countless_winning_moves_lists_the_first),
        cmocka_unit_test(many_winning_moves_of_a_thousand_digits_come_in_order),
        cmocka_unit_test(a_heap_must_be_decimal_digits_and_not_too_many),
    };
    return RUN_TESTS(tests);
}
