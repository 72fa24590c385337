/* Heaps of any length, from decimal to each numeration and back, against GMP. */
#include <gmp.h>
#include <stdlib.h>

#include "automata/long_numbers.h"
#include "numerations.h"

/* The greedy digits, by GMP. */
static void assert_digits_are(const definition *of, mpz_t *long_places, const char *decimal,
                              const uint8_t *digits, size_t length)
{
    mpz_t rest, digit;
    mpz_init_set_str(rest, decimal, 10);
    mpz_init(digit);
    for (size_t m = length; m-- > 0; digits++) {
        mpz_fdiv_qr(digit, rest, rest, long_places[m]);
        if (mpz_cmp_ui(digit, *digits))
            fail_msg("%s: digit %zu of %s", of->name, m, decimal);
    }
    assert_int_equal(mpz_sgn(rest), 0);
    mpz_clears(rest, digit, nullptr);
}

static void convert_and_back(const definition *of, mpz_t *long_places, mpz_t x, mpz_t y)
{
    char *heaps[2] = {mpz_get_str(nullptr, 10, x), mpz_get_str(nullptr, 10, y)};
    buffer room = {}, text = {};
    digit_pair digits = pair_of_decimals(&work, (wythoff_heaps){heaps[0], heaps[1]}, &room);
    assert_true(decimals_of_pair(&work, digits, &text));
    const char *back = text.data;
    for (int heap = 0; heap < 2; heap++, back += strlen(back) + 1) {
        assert_digits_are(of, long_places, heaps[heap], digits.heaps[heap], digits.length);
        assert_string_equal(back, heaps[heap]);
        free(heaps[heap]);
    }
    buffer_free(&room);
    buffer_free(&text);
}

TEST(long_numbers_are_written_greedily_and_read_back)
{
    enum { PLACES = 1500, HIGHEST = 1000 };
    static mpz_t long_places[PLACES];
    mpz_t x, y;
    mpz_inits(x, y, nullptr);
    for (const definition *of = definitions; of < definitions + COUNT_OF(definitions); of++) {
        open_numeration(of);
        for (size_t m = 0; m < PLACES; m++) {
            mpz_init_set_si(long_places[m], m < MAX_ORDER ? places[m] : 0);
            for (size_t j = 0; m >= MAX_ORDER && of->times[j]; j++)
                mpz_addmul_ui(long_places[m], long_places[m - 1 - j], (unsigned)of->times[j]);
        }
        /* The hard cases lie next to a place value, and next to a power of 2 or of 10. */
        for (unsigned long m = 0; m < HIGHEST; m += 1 + random_below(m / 3 + 1)) {
            mpz_sub_ui(y, long_places[m], 1);
            convert_and_back(of, long_places, long_places[m], y);
            mpz_add(x, long_places[m], long_places[random_below(m + 1)]);
            mpz_sub(y, long_places[m], long_places[random_below(m + 1)]);
            convert_and_back(of, long_places, x, y);
            mpz_ui_pow_ui(x, m % 2 ? 2 : 10, m % 2 ? m / 100 * 64 : m / 100 * 19);
            mpz_sub_ui(y, x, 1);
            convert_and_back(of, long_places, x, y);
        }
        for (size_t m = 0; m < PLACES; m++)
            mpz_clear(long_places[m]);
        close_numeration();
    }
    mpz_clears(x, y, nullptr);
}

TEST(a_list_of_positions_has_the_text_of_each_alone)
{
    for (size_t n = 0; n < QUICK_NUMERATIONS; n++) {
        open_numeration(&definitions[n]);
        buffer listed = {}, alone = {};
        pair_list list = {.text = &listed};
        /* They stay near a power of 10, so that carries run the whole way. */
        for (int64_t power = 10; power < INT64_C(1) << 40; power *= 10)
            for (int trial = 0; trial < 30; trial++) {
                uint8_t digits[2][LONGEST], lowest_first[LONGEST];
                for (int heap = 0; heap < 2; heap++) {
                    write_greedily(power + random_within(heap ? power / 100 : 10), lowest_first,
                                   place_count);
                    for (size_t m = 0; m < place_count; m++)
                        digits[heap][m] = lowest_first[place_count - 1 - m];
                }
                digit_pair position = {{digits[0], digits[1]}, place_count};
                assert_true(pair_list_add(&work, &list, position));
                assert_true(decimals_of_pair(&work, position, &alone));
            }
        assert_int_equal(listed.length, alone.length);
        assert_memory_equal(listed.data, alone.data, alone.length);
        buffer_free(&listed);
        buffer_free(&alone);
        buffer_free(&list.last_digits);
        close_numeration();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_numbers_are_written_greedily_and_read_back),
        cmocka_unit_test(a_list_of_positions_has_the_text_of_each_alone),
    };
    return RUN_TESTS(tests);
}
