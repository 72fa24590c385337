/* Each operation on automata, and each linear relation in each numeration, against plain
 * arithmetic.
 */
#include "automata/deduct.h"
#include "automata/linear.h"
#include "automata/minimise.h"
#include "automata/single_words.h"
#include "changed_automata.h"
#include "numerations.h"

/* at[track][m] is the digit of place m. */
typedef struct {
    size_t length;
    uint8_t at[MAX_TRACKS][LONGEST];
} word;

static int64_t sum_of(const uint8_t *digits, size_t length)
{
    int64_t sum = 0;
    for (size_t m = 0; m < length; m++)
        sum += digits[m] * places[m];
    return sum;
}

static bool is_greedy(const uint8_t *digits, size_t length)
{
    for (size_t m = 0; m <= length; m++)
        if (sum_of(digits, m) >= places[m])
            return false;
    return true;
}

/* With up to two leading zeros. */
static word word_of(const int64_t *values, unsigned tracks)
{
    word made = {};
    for (unsigned t = 0; t < tracks; t++)
        while (places[made.length] <= values[t])
            made.length++;
    made.length += random_below(3);
    for (unsigned t = 0; t < tracks; t++)
        write_greedily(values[t], made.at[t], made.length);
    return made;
}

static word random_word(size_t longest)
{
    word made = {.length = random_below(longest + 1)};
    for (unsigned t = 0; t < MAX_TRACKS; t++)
        for (size_t m = 0; m < made.length; m++)
            made.at[t][m] = (uint8_t)random_below(numbers.digits);
    return made;
}

/* `tracks` names the word's, from "a". */
static unsigned value_on(const automaton *of, const word *read, const char *tracks)
{
    assert_non_null(of);
    uint32_t state = first_state(of);
    for (size_t m = read->length; m-- > 0;) {
        uint32_t letter = 0;
        for (unsigned t = 0; t < of->tracks; t++)
            letter = letter * numbers.digits + read->at[tracks[t] - 'a'][m];
        state = state_row(of, state)[letter];
    }
    return state_value(of, state);
}

static unsigned value_of(const automaton *of, const word *read)
{
    return value_on(of, read, "abcd");
}

TEST(the_valid_words_are_the_greedy_ones)
{
    for (size_t n = 0; n < COUNT_OF(definitions); n++) {
        open_numeration(&definitions[n]);
        for (unsigned m = 0; m < place_count; m++)
            assert_int_equal(place_value(&numbers, m), places[m]);
        for (unsigned tracks = 1; tracks <= 3; tracks++) {
            const automaton *valid = valid_words(&work, tracks, 7);
            for (int trial = 0; trial < 2000; trial++) {
                word read = random_word(11 / tracks);
                bool greedy = true;
                for (unsigned t = 0; t < tracks; t++)
                    greedy &= is_greedy(read.at[t], read.length);
                assert_int_equal(value_of(valid, &read), greedy ? 7 : 0);
            }
        }
        close_numeration();
    }
}

static linear_relation random_relation(unsigned tracks, int64_t largest_multiple)
{
    linear_relation drawn = {tracks, .low = random_within(random_below(4) ? 4 : 40)};
    for (unsigned t = 0; t < tracks; t++)
        drawn.times[t] = random_within(largest_multiple);
    drawn.high = drawn.low + (random_below(2) ? 0 : (int64_t)random_below(5));
    uint64_t form = random_below(5);
    if (form == 0)
        drawn.low = INT64_MIN;
    else if (form == 1)
        drawn.high = INT64_MAX;
    else if (form == 2)
        drawn.modulus = 2 + (int64_t)random_below(numbers.order > 3 ? 1 : 6);
    return drawn;
}

static bool holds(const linear_relation *relation, const int64_t *values)
{
    int64_t sum = 0;
    for (unsigned t = 0; t < relation->tracks; t++)
        sum += relation->times[t] * values[t];
    if (!relation->modulus)
        return relation->low <= sum && sum <= relation->high;
    for (int64_t each = relation->low; each <= relation->high; each++)
        if ((sum - each) % relation->modulus == 0)
            return true;
    return false;
}

/* Numbers of any size, the last of which brings the sum near a bound if it can. */
static void draw_near_a_bound(const linear_relation *relation, int64_t *values)
{
    unsigned last = relation->tracks - 1, bits = 1 + (unsigned)random_below(32);
    int64_t wanted =
        (relation->low == INT64_MIN ? relation->high : relation->low) + random_within(5);
    for (unsigned t = 0; t <= last; t++) {
        values[t] = (int64_t)random_below(UINT64_C(1) << bits);
        wanted -= t < last ? relation->times[t] * values[t] : 0;
    }
    if (relation->times[last] && wanted / relation->times[last] >= 0)
        values[last] = wanted / relation->times[last];
}

static void compare_relation(const linear_relation *relation, unsigned answers[2])
{
    const automaton *made = linear_automaton(&work, relation);
    int64_t values[MAX_TRACKS];
    for (int trial = 0; trial < 150; trial++) {
        draw_near_a_bound(relation, values);
        word read = word_of(values, relation->tracks);
        assert_int_equal(value_of(made, &read), holds(relation, values));
        answers[holds(relation, values)]++;

        read = random_word(5);
        bool greedy = true;
        for (unsigned t = 0; t < relation->tracks; t++) {
            values[t] = sum_of(read.at[t], read.length);
            greedy &= is_greedy(read.at[t], read.length);
        }
        assert_int_equal(value_of(made, &read), greedy && holds(relation, values));
    }
}

TEST(a_linear_relation_accepts_just_the_valid_words_that_satisfy_it)
{
    for (size_t n = 0; n < COUNT_OF(definitions); n++) {
        open_numeration(&definitions[n]);
        bool quick = n < QUICK_NUMERATIONS;
        unsigned answers[2] = {};
        for (unsigned trial = 0; trial < (quick ? 40 : 12); trial++) {
            unsigned tracks = 1 + trial % (n < 3 ? 4 : quick ? 3 : 2);
            linear_relation relation = random_relation(tracks, !quick ? 1 : tracks < 3 ? 4 : 2);
            compare_relation(&relation, answers);
        }
        assert_true(answers[false] > 50 && answers[true] > 50);
        close_numeration();
    }
}

/* It isn't minimal, and takes no notice of validity or of leading zeros. */
static const automaton *random_automaton(unsigned tracks, unsigned values)
{
    uint32_t states = 2 + (uint32_t)random_below(8);
    automaton *built = automaton_begin(&work, tracks);
    for (uint32_t state = START; state < states; state++) {
        uint32_t *row = automaton_add_state(&work, built, (unsigned)random_below(values), 0);
        for (uint32_t letter = 0; letter < built->letters; letter++)
            row[letter] = (uint32_t)random_below(states);
    }
    return built;
}

TEST(minimising_keeps_the_values_and_leaves_no_two_states_alike)
{
    open_numeration(&definitions[0]);
    for (unsigned trial = 0; trial < 400; trial++) {
        const automaton *given = random_automaton(1 + trial % 2, 2 + trial % 3);
        const automaton *least = automaton_minimise(&work, automaton_copy(&work, given));
        assert_true(states_are_alike(given, START, least, first_state(least)));
        for (uint32_t a = 0; a < least->states; a++)
            for (uint32_t b = 0; b < a; b++)
                assert_false(states_are_alike(least, a, least, b));

        const automaton *other = automaton_minimise(&work, random_automaton(1 + trial % 2, 2));
        assert_int_equal(automata_equal(least, other),
                         states_are_alike(least, first_state(least), other, first_state(other)));
        /* The same values, by way of other states. */
        const automaton *within = automata_combine(&work, least, BOTH, other);
        const automaton *without = automata_combine(&work, least, BUT_NOT, other);
        assert_true(automata_equal(least, automata_combine(&work, within, EITHER, without)));
    }
    close_numeration();
}

TEST(a_product_gives_each_word_what_its_two_values_make)
{
    for (size_t trial = 0; trial < 100; trial++) {
        open_numeration(&definitions[trial % QUICK_NUMERATIONS]);
        const automaton *a = random_automaton(2, 4), *b = random_automaton(2, 3);
        const automaton *both =
            automata_product(&work, "abc", (reading){a, "ca"}, BOTH, (reading){b, "bc"});
        const automaton *but_not =
            automata_product(&work, "abc", (reading){a, "ab"}, BUT_NOT, (reading){b, "cc"});
        const automaton *either = automata_combine(&work, a, EITHER, b);
        const automaton *minus = automata_combine(&work, a, MINUS, b);
        const automaton *mirror = automaton_mirror(&work, a),
                        *later = automaton_after_zero(&work, a);
        for (int words = 0; words < 200; words++) {
            word read = random_word(6), padded = read;
            padded.length++;
            assert_int_equal(value_of(both, &read),
                             value_on(b, &read, "bc") ? value_on(a, &read, "ca") : 0);
            assert_int_equal(value_of(but_not, &read),
                             value_on(b, &read, "cc") ? 0 : value_of(a, &read));
            assert_int_equal(value_of(either, &read), MAX(value_of(a, &read), value_of(b, &read)));
            assert_int_equal(value_of(minus, &read),
                             MAX((int)value_of(a, &read) - (int)value_of(b, &read), 0));
            assert_int_equal(value_of(mirror, &read), value_on(a, &read, "ba"));
            assert_int_equal(value_of(later, &read), value_of(a, &padded));
        }
        close_numeration();
    }
}

/* u + v <= 3x + 9, so the hidden numbers may well have more digits than x. */
static unsigned count_fillings(int64_t x, const linear_relation *relation)
{
    unsigned count = 0;
    for (int64_t u = 0; u <= 3 * x + 9; u++)
        for (int64_t v = 0; u + v <= 3 * x + 9; v++)
            count += holds(relation, (int64_t[]){v, x, u});
    return count;
}

TEST(deducting_takes_off_the_number_of_ways_to_fill_in_the_hidden_tracks)
{
    unsigned in_between = 0;
    for (size_t trial = 0; trial < 45; trial++) {
        open_numeration(&definitions[trial % 3]);
        unsigned had = trial % 5 ? 1 + (unsigned)random_below(30) : 1;
        linear_relation bound = {3, {-3, 1, 1}, .low = INT64_MIN, .high = 9};
        linear_relation relation = random_relation(3, 1);
        if (trial % 4)
            relation =
                (linear_relation){3, {1, random_within(2), random_within(2)}, .low = 2, .high = 2};
        const automaton *left =
            automaton_deduct(&work, (reading){valid_words(&work, 1, had), "x"}, "uv",
                             (reading){linear_automaton(&work, &bound), "xuv"},
                             (reading){linear_automaton(&work, &relation), "vxu"});
        for (int64_t x = 0; x < 25; x++) {
            word read = word_of(&x, 1);
            unsigned ways = count_fillings(x, &relation);
            assert_int_equal(value_of(left, &read), had - MIN(had, ways));
            in_between += 0 < ways && ways < had;
        }
        close_numeration();
    }
    assert_true(in_between > 20);
}

/* The remainders by two primes are independent, so each crowd meets every state of the count. */
TEST(deducting_is_the_same_where_it_counts_for_all_words_first)
{
    open_numeration(&definitions[1]);
    linear_relation often = {1, {1}, .modulus = 211, .low = 0, .high = 150};
    linear_relation near = {2, {1, -1}, .low = 0, .high = 2};
    linear_relation rare = {1, {1}, .modulus = 101, .low = 0, .high = 3};
    const automaton *had =
        automata_combine(&work, valid_words(&work, 1, 2), BOTH, linear_automaton(&work, &often));
    const automaton *left = automaton_deduct(&work, (reading){had, "x"}, "u",
                                             (reading){linear_automaton(&work, &near), "xu"},
                                             (reading){linear_automaton(&work, &rare), "u"});
    for (int64_t x = 0; x < 211 * 101; x++) {
        int64_t expected = x % 211 <= 150 ? 2 : 0;
        for (int64_t u = MAX(x - 2, 0); u <= x; u++)
            expected -= expected && u % 101 <= 3;
        word read = word_of(&x, 1);
        assert_int_equal(value_of(left, &read), expected);
    }
    close_numeration();
}

TEST(infinitely_many_ways_use_up_any_count)
{
    open_numeration(&definitions[0]);
    linear_relation above = {2, {-1, 1}, .low = 100, .high = INT64_MAX};
    reading many = {linear_automaton(&work, &above), "xy"};
    reading counts = {valid_words(&work, 1, 50), "x"};
    assert_true(accepts_nothing(automaton_deduct(&work, counts, "y", many, many)));
    close_numeration();
}

TEST(the_first_word_is_the_least_number_that_is_accepted)
{
    for (size_t trial = 0; trial < 5 * QUICK_NUMERATIONS; trial++) {
        open_numeration(&definitions[trial % QUICK_NUMERATIONS]);
        int64_t least = trial < QUICK_NUMERATIONS ? 0 : (int64_t)random_below(60);
        linear_relation from = {1, {1}, .low = least, .high = INT64_MAX};
        linear_relation only = {1, {1}, .low = least, .high = least};
        assert_true(automata_equal(automaton_first_only(&work, linear_automaton(&work, &from)),
                                   linear_automaton(&work, &only)));
        close_numeration();
    }
}

TEST(a_position_is_read_as_its_greedy_word)
{
    for (size_t n = 0; n < COUNT_OF(definitions); n++) {
        open_numeration(&definitions[n]);
        linear_relation relation = {2, {1, -1}, .low = 1, .high = 2};
        const automaton *made = linear_automaton(&work, &relation);
        for (int trial = 0; trial < 100; trial++) {
            uint64_t y = random_below(UINT64_C(1) << random_below(61)), gap = random_below(4);
            assert_int_equal(automaton_value_at(&numbers, made, y + gap, y), gap == 1 || gap == 2);
        }
        close_numeration();
    }
}

static const linear_relation addition = {3, {1, 1, -1}, .low = 0, .high = 0};

TEST(the_adder_passes_its_own_check)
{
    for (size_t n = 0; n < QUICK_NUMERATIONS; n++) {
        open_numeration(&definitions[n]);
        assert_true(adder_adds(&work, linear_automaton(&work, &addition)));
        close_numeration();
    }
}

static void assert_no_adder(const automaton *claimed)
{
    workshop judge = workshop_like(&work, nullptr);
    assert_false(adder_adds(&judge, claimed));
    EXPECT_ERROR(WYTHOFF_UNDECIDED, "fails its own check", workshop_close(&judge, &error));
}

static void refute_adder(const automaton *changed, void *)
{
    assert_no_adder(changed);
}

TEST(nothing_but_addition_passes_the_adders_check)
{
    open_numeration(&definitions[1]);
    const automaton *adder = linear_automaton(&work, &addition);
    assert_true(each_single_change(&work, adder, 1, refute_adder, nullptr) > 30);
    /* Right after a leading zero, but without one it also takes 0 + 1 for 0. */
    automaton *heedful = automaton_with_own_start(&work, adder);
    changeable_row(heedful, START)[2] = START + 1;
    assert_no_adder(automaton_minimise(&work, heedful));
    close_numeration();

    open_numeration(&definitions[0]);
    adder = linear_automaton(&work, &addition);
    assert_true(each_single_change(&work, adder, 61, refute_adder, nullptr) > 30);
    assert_no_adder(
        linear_automaton(&work, &(linear_relation){3, {1, 1, -1}, .low = 1, .high = 1}));
    assert_no_adder(
        linear_automaton(&work, &(linear_relation){3, {1, 2, -1}, .low = 0, .high = 0}));
    /* Right but for invalid words. */
    const automaton *positive =
        linear_automaton(&work, &(linear_relation){1, {1}, .low = 1, .high = INT64_MAX});
    const automaton *invalid = automata_product(&work, "xyz", (reading){positive, "y"}, BUT_NOT,
                                                (reading){valid_words(&work, 1, 1), "x"});
    assert_no_adder(automata_combine(&work, adder, EITHER, invalid));
    close_numeration();
}

TEST(a_count_or_a_multiple_that_would_overflow_is_a_failure)
{
    open_numeration(&definitions[0]);
    assert_int_equal(value_of(valid_words(&work, 2, MAX_VALUE), &(word){}), MAX_VALUE);
    assert_null(valid_words(&work, 2, MAX_VALUE + 1));
    EXPECT_ERROR(WYTHOFF_UNDECIDED, "a count passed 65,535", workshop_close(&work, &error));

    const linear_relation too_large[] = {{2, {INT64_C(1) << 32, -1}, .low = 0, .high = 0},
                                         {2, {1, INT64_MIN}, .low = 0, .high = 0},
                                         {1, {1 << 20}, .low = 0, .high = INT64_C(1) << 52}};
    for (size_t i = 0; i < COUNT_OF(too_large); i++) {
        open_numeration(&definitions[0]);
        assert_null(linear_automaton(&work, &too_large[i]));
        EXPECT_ERROR(WYTHOFF_UNDECIDED, "too large", workshop_close(&work, &error));
    }
}

TEST(after_a_failure_nothing_is_made_and_nothing_holds)
{
    open_numeration(&definitions[0]);
    const automaton *adder = linear_automaton(&work, &addition);
    work.most_states = 3;
    assert_null(automata_combine(&work, adder, BOTH, adder));
    work.most_states = 1000;
    assert_null(automata_combine(&work, adder, BUT_NOT, adder));
    assert_null(automaton_deduct(&work, (reading){adder, "xyz"}, "w", (reading){adder, "xyw"},
                                 (reading){adder, "xyw"}));
    assert_null(automaton_after_zero(&work, adder));
    assert_null(automaton_mirror(&work, nullptr));
    assert_false(accepts_nothing(nullptr) || automata_equal(nullptr, nullptr) ||
                 adder_adds(&work, adder));
    EXPECT_ERROR(WYTHOFF_UNDECIDED, "cap of 3 states", workshop_close(&work, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_valid_words_are_the_greedy_ones),
        cmocka_unit_test(a_linear_relation_accepts_just_the_valid_words_that_satisfy_it),
        cmocka_unit_test(minimising_keeps_the_values_and_leaves_no_two_states_alike),
        cmocka_unit_test(a_product_gives_each_word_what_its_two_values_make),
        cmocka_unit_test(deducting_takes_off_the_number_of_ways_to_fill_in_the_hidden_tracks),
        cmocka_unit_test(deducting_is_the_same_where_it_counts_for_all_words_first),
        cmocka_unit_test(infinitely_many_ways_use_up_any_count),
        cmocka_unit_test(the_first_word_is_the_least_number_that_is_accepted),
        cmocka_unit_test(a_position_is_read_as_its_greedy_word),
        cmocka_unit_test(the_adder_passes_its_own_check),
        cmocka_unit_test(nothing_but_addition_passes_the_adders_check),
        cmocka_unit_test(a_count_or_a_multiple_that_would_overflow_is_a_failure),
        cmocka_unit_test(after_a_failure_nothing_is_made_and_nothing_holds),
    };
    return RUN_TESTS(tests);
}
