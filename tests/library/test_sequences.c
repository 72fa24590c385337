/* Sequences against brute force on a larger board, which a settled term must agree with. */
#include "brute.h"

enum { SIZE = 40, LARGER = 130, MOST_TERMS = LARGER * LARGER };

typedef struct {
    size_t count;
    uint64_t at[MOST_TERMS];
} terms_seen;

static wythoff_status keep(void *context, const uint64_t *terms, size_t count, wythoff_error *)
{
    terms_seen *seen = context;
    for (size_t i = 0; i < count; i++)
        seen->at[seen->count++] = terms[i];
    return WYTHOFF_OK;
}

/* Compares the whole sequence and a random end of it. Returns its length. */
static uint64_t compare(const wythoff_table *table, wythoff_sequence_spec spec,
                        const uint64_t *expected)
{
    static terms_seen seen;
    wythoff_sequence *sequence;
    EXPECT_OK(wythoff_sequence_open(table, &spec, &sequence, &error));
    uint64_t length = wythoff_sequence_length(sequence), starts[] = {0, random_below(length + 1)};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        seen.count = 0;
        EXPECT_OK(wythoff_each_term(sequence, starts[i], length - starts[i], keep, &seen, &error));
        assert_int_equal(seen.count, length - starts[i]);
        assert_memory_equal(seen.at, expected + starts[i], seen.count * sizeof *seen.at);
    }
    EXPECT_ERROR(WYTHOFF_INVALID, "no term",
                 wythoff_each_term(sequence, length, 1, keep, &seen, &error));
    wythoff_sequence_close(sequence);
    return length;
}

TEST(a_board_of_ten_settles_four_pairs_and_six_partners)
{
    const uint64_t lower[] = {0, 1, 3, 4}, upper[] = {0, 2, 5, 7}, partner[] = {0, 2, 1, 5, 7, 3};
    wythoff_table *table = make_table("t.wtb", (wythoff_job){.size = 10}, 0);
    assert_int_equal(compare(table, (wythoff_sequence_spec){.kind = WYTHOFF_LOWER}, lower), 4);
    assert_int_equal(compare(table, (wythoff_sequence_spec){.kind = WYTHOFF_UPPER}, upper), 4);
    wythoff_sequence_spec spec = {.kind = WYTHOFF_PARTNER};
    assert_int_equal(compare(table, spec, partner), 6);
    spec.most_terms = 2;
    assert_int_equal(compare(table, spec, partner), 2);
    wythoff_close(table);
}

TEST(a_larger_board_changes_no_settled_heap)
{
    const char *specs[] = {"gdwn:1,2", "blocking:3", "slide:0,2+bishop", "wythoff+misere", "rook"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        static uint64_t lower[MOST_TERMS], upper[MOST_TERMS], partner[LARGER];
        brute game = brute_solve(specs[i], LARGER);
        size_t pairs = 0, partners = 0;
        for (uint64_t x = 0; x < LARGER; x++)
            for (uint64_t y = 0; y < LARGER; y++) {
                if (!game.p[brute_at(&game, x, y)])
                    continue;
                if (partners == x && y < SIZE && x < SIZE)
                    partner[partners++] = y;
                if (x <= y) {
                    lower[pairs] = x;
                    upper[pairs++] = y;
                }
            }
        wythoff_table *table =
            make_table("t.wtb", (wythoff_job){.size = SIZE, .rules = specs[i]}, 0);
        assert_true(compare(table, (wythoff_sequence_spec){.kind = WYTHOFF_LOWER}, lower) > 5);
        assert_true(compare(table, (wythoff_sequence_spec){.kind = WYTHOFF_UPPER}, upper) > 5);
        wythoff_sequence_spec spec = {.kind = WYTHOFF_PARTNER};
        assert_int_equal(compare(table, spec, partner), partners);
        wythoff_close(table);
        brute_free(&game);
    }
}

static wythoff_position position_of_term(wythoff_sequence_spec spec, uint64_t number)
{
    if (spec.kind == WYTHOFF_ROW || spec.kind == WYTHOFF_DIAGONAL)
        return (wythoff_position){number, spec.kind == WYTHOFF_ROW ? spec.row : number};
    uint64_t line = 0;
    while (number > line)
        number -= ++line;
    return spec.kind == WYTHOFF_TRIANGLE ? (wythoff_position){number, line}
                                         : (wythoff_position){line - number, number};
}

TEST(a_line_of_values_ends_at_its_first_position_off_the_board)
{
    const uint64_t heights[] = {LARGER, 70, 9};
    brute game = brute_solve("wythoff", LARGER);
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        wythoff_job job = {.size = LARGER, .rows = heights[i], .values = WYTHOFF_GRUNDY};
        wythoff_table *table = make_table("t.wtb", job, 0);
        for (int kind = WYTHOFF_ROW; kind <= WYTHOFF_TRIANGLE; kind++)
            for (unsigned value = WYTHOFF_OUTCOMES; value <= WYTHOFF_GRUNDY; value++) {
                static uint64_t expected[MOST_TERMS];
                wythoff_sequence_spec spec = {.kind = kind, .value = value, .row = 20};
                uint64_t length = 0;
                for (;; length++) {
                    wythoff_position at = position_of_term(spec, length);
                    if (MAX(at.x, at.y) >= LARGER || MIN(at.x, at.y) >= job.rows)
                        break;
                    size_t cell = brute_at(&game, at.x, at.y);
                    expected[length] = value ? game.grundy[cell] : game.p[cell];
                }
                assert_int_equal(compare(table, spec, expected), length);
            }
        wythoff_close(table);
    }
    brute_free(&game);
}

static bool cancel(void *, const wythoff_progress *)
{
    return false;
}

TEST(what_does_not_suit_the_table_is_refused_and_opening_can_be_cancelled)
{
    wythoff_job job = {.size = 10, .rules = "bishop", .values = WYTHOFF_DEPTH};
    wythoff_table *table = make_table("t.wtb", job, 0);
    const struct {
        wythoff_sequence_spec spec;
        const char *message;
    } cases[] = {{{.kind = WYTHOFF_LOWER}, "needs rules with rook"},
                 {{.kind = WYTHOFF_PARTNER, .value = WYTHOFF_DEPTH}, "made of P-positions"},
                 {{.kind = WYTHOFF_DIAGONAL, .value = WYTHOFF_GRUNDY}, "stores no Grundy"},
                 {{.kind = WYTHOFF_DIAGONAL, .value = 3}, "no kind of value"},
                 {{.kind = WYTHOFF_ROW, .row = 10}, "row 10 is outside"},
                 {{.kind = WYTHOFF_TRIANGLE + 1}, "no kind of sequence"}};
    wythoff_sequence *sequence;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EXPECT_ERROR(WYTHOFF_INVALID, cases[i].message,
                     wythoff_sequence_open(table, &cases[i].spec, &sequence, &error));
        assert_null(sequence);
    }
    wythoff_sequence_spec spec = {.kind = WYTHOFF_PARTNER, .progress = cancel};
    EXPECT(WYTHOFF_CANCELLED, wythoff_sequence_open(table, &spec, &sequence, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL", wythoff_sequence_open(nullptr, &spec, &sequence, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL", wythoff_sequence_open(table, nullptr, &sequence, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL", wythoff_sequence_open(table, &spec, nullptr, &error));
    EXPECT_ERROR(WYTHOFF_INVALID, "NULL", wythoff_each_term(nullptr, 0, 1, keep, nullptr, &error));
    assert_int_equal(wythoff_sequence_length(nullptr), 0);
    wythoff_sequence_close(nullptr);
    wythoff_close(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_board_of_ten_settles_four_pairs_and_six_partners),
        cmocka_unit_test(a_larger_board_changes_no_settled_heap),
        cmocka_unit_test(a_line_of_values_ends_at_its_first_position_off_the_board),
        cmocka_unit_test(what_does_not_suit_the_table_is_refused_and_opening_can_be_cancelled),
    };
    return RUN_TESTS(tests);
}
