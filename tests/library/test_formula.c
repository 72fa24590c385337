/* The closed forms against GMP's integer square root, where rounding errors would show first. */
#include <gmp.h>

#include "base/bits.h"
#include "check/golden.h"
#include "check/known_formulas.h"
#include "support.h"

enum { AROUND = 70, RUN = 40000 };

/* floor(n (2 - A + sqrt(A^2 + 4)) / 2), which for A = 1 is floor(n phi). */
static uint64_t exact_lower(uint64_t n, unsigned long a)
{
    mpz_t root;
    mpz_init_set_ui(root, n);
    mpz_mul(root, root, root);
    mpz_mul_ui(root, root, a * a + 4);
    mpz_sqrt(root, root);
    uint64_t lower = (mpz_get_ui(root) + 2 * n - a * n) / 2;
    mpz_clear(root);
    return lower;
}

/* Calls `check` around each term of 1, A, A^2 + 1, ... up to the limit: Fibonacci's for A = 1. */
static void around_each_term(unsigned a, void (*check)(uint64_t k, unsigned a))
{
    for (uint64_t before = 0, k = 1; before <= WYTHOFF_MAX_SIZE / a;) {
        for (uint64_t near = k - MIN(k, AROUND); near <= k + AROUND; near++)
            check(near, a);
        uint64_t next = a * k + before;
        before = k;
        k = next;
        if (k > 2 * WYTHOFF_MAX_SIZE)
            break;
    }
}

static golden_table table;

static void check_fixed_point(uint64_t k, unsigned a)
{
    uint64_t x = exact_lower(k, a), steps[3] = {};
    assert_int_equal(golden_lower(k), x);
    if (k > 0 && x + k < WYTHOFF_MAX_SIZE) {
        assert_int_equal(golden_pairs(x, WYTHOFF_MAX_SIZE), k);
        assert_int_equal(golden_pairs(x + 1, WYTHOFF_MAX_SIZE), k + 1);
        assert_int_equal(golden_pairs(x + k, x + k), k);
        assert_int_equal(golden_pairs(x + k, x + k + 1), k + 1);
    }
    for (uint64_t i = 0; i < 100; i++)
        if (exact_lower(k + i + 1, a) - exact_lower(k + i, a) == 2)
            bit_set(steps, i);
    assert_true(golden_steps_match(&table, k, steps, 100));
    steps[k % 100 / 64] ^= UINT64_C(1) << k % 100 % 64;
    assert_false(golden_steps_match(&table, k, steps, 100));
}

TEST(fixed_point_matches_gmp_around_every_fibonacci_number)
{
    golden_init(&table);
    around_each_term(1, check_fixed_point);
}

TEST(long_runs_of_steps_stay_exact_across_the_largest_fibonacci_numbers)
{
    static const uint64_t numbers[] = {190392490709135, 308061521170129, 498454011879264};
    golden_init(&table);
    for (size_t n = 0; n < COUNT_OF(numbers); n++) {
        uint64_t first = numbers[n] - (uint64_t)64 * 255 - n, steps[RUN / 64 + 1] = {};
        for (uint64_t i = 0; i < RUN; i++)
            if (exact_lower(first + i + 1, 1) - exact_lower(first + i, 1) == 2)
                bit_set(steps, i);
        assert_true(golden_steps_match(&table, first, steps, RUN));
    }
}

TEST(the_count_that_verify_expects_at_1e12_is_the_known_one)
{
    assert_int_equal(golden_pairs(1000000000000, 1000000000000), 381966011251);
}

static formula form;

static void check_pair_by_pair(uint64_t n, unsigned a)
{
    uint64_t x = exact_lower(n, a);
    if (x >= WYTHOFF_MAX_SIZE)
        return;
    assert_int_equal(formula_next(&form, x, x), x + a * n);
    assert_int_equal(formula_next(&form, x, x + a * n + 1), UINT64_MAX);
    if (exact_lower(n + 1, a) == x + 2)
        assert_int_equal(formula_next(&form, x + 1, x + 1), UINT64_MAX);
}

TEST(fraenkels_pairs_match_gmp_around_their_own_worst_cases)
{
    static const char *const specs[] = {"wythoff", "fraenkel:2", "fraenkel:7", "fraenkel:1000"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        wythoff_rules *rules = parsed(specs[i]);
        assert_true(formula_for(rules, &form));
        wythoff_rules_free(rules);
        around_each_term((unsigned)form.width, check_pair_by_pair);
    }
}

TEST(a_check_by_formula_says_when_there_is_none)
{
    wythoff_table *made = make_table("t.wtb", (wythoff_job){.size = 9, .rules = "blocking:4"}, 0);
    EXPECT_ERROR(WYTHOFF_INVALID, "no formula is known",
                 wythoff_verify(made, &(wythoff_check){.by = WYTHOFF_BY_FORMULA}, &error));
    wythoff_close(made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fixed_point_matches_gmp_around_every_fibonacci_number),
        cmocka_unit_test(long_runs_of_steps_stay_exact_across_the_largest_fibonacci_numbers),
        cmocka_unit_test(the_count_that_verify_expects_at_1e12_is_the_known_one),
        cmocka_unit_test(fraenkels_pairs_match_gmp_around_their_own_worst_cases),
        cmocka_unit_test(a_check_by_formula_says_when_there_is_none),
    };
    return RUN_TESTS(tests);
}
