/* Conditions: their text, their plain values, and the clauses and shapes that they lower to. */
#include <stdio.h>
#include <stdlib.h>

#include "random_condition.h"
#include "rules/extent.h"
#include "rules/lowering.h"
#include "rules/notation.h"
#include "rules/rules.h"
#include "support.h"

static condition tree_of(const char *text)
{
    char bracketed[SPEC_BYTES];
    condition tree = {};
    text_mistake mistake;
    snprintf(bracketed, sizeof bracketed, "(%s)", text);
    if (!condition_read(&(const char *){bracketed}, true, &tree, &mistake))
        fail_msg("%s: %s", text, mistake.why);
    return tree;
}

/* The caller frees it. */
static char *canonical_text(const char *text)
{
    condition tree = tree_of(text);
    buffer written = {};
    condition_write(&tree, &written);
    buffer_append(&written, "", 1);
    buffer_free(&tree.nodes);
    return written.data;
}

static bool holds_at(const char *text, int128 x, int128 y)
{
    condition tree = tree_of(text);
    bool holds = condition_holds(&tree, (int128[VARIABLES]){x, y});
    buffer_free(&tree.nodes);
    return holds;
}

TEST(arithmetic_is_pythons)
{
    static const char *const truths[] = {"-7/2=-4",
                                         "-7%2=1",
                                         "7/-2=-4",
                                         "7%-2=-1",
                                         "2+3*4=14",
                                         "10-3-2=5",
                                         "100/5/2=10",
                                         "1<2<3",
                                         "not 3<2<4",
                                         "not 1=2 and 2=2",
                                         "1=1 or 1=2 and 1=2",
                                         "abs(-3)=3",
                                         "min(2,-1)=-1",
                                         "max(2,-1)=2",
                                         "12/2x=2"};
    for (size_t i = 0; i < COUNT_OF(truths); i++)
        if (!holds_at(truths[i], 3, 0))
            fail_msg("%s", truths[i]);
}

TEST(a_comparison_that_divides_by_zero_is_false)
{
    assert_false(holds_at("x/y=0", 0, 0));
    assert_false(holds_at("x%y!=0", 5, 0));
    assert_true(holds_at("not x/y=0", 0, 0));
}

TEST(arithmetic_is_exact_past_64_bits)
{
    int128 heap = (int128)1 << 50;
    assert_true(holds_at("x*x=y*y+2*y+1", heap + 1, heap));
    assert_false(holds_at("x*x=y*y+2*y", heap + 1, heap));
    assert_true(holds_at("(x*x+1)/x=x", heap, 0));
}

TEST(the_canonical_text_has_one_spelling_and_only_the_brackets_needed)
{
    static const char *const cases[][2] = {
        {" X == 2I && ! (j ≥ y // 2) ", "x=2*i and not j>=y/2"},
        {"((x)) MOD 3 ≠ 0 || 0<i≤j", "x%3!=0 or 0<i<=j"},
        {"x-(y-1)=(x-y)-1", "x-(y-1)=x-y-1"},
        {"(x=1 or y=1) and (i=0 and j=007)", "(x=1 or y=1) and (i=0 and j=7)"},
        {"x/2i=-(y*2)", "x/(2*i)=-(y*2)"},
        {"1+1=2 or x=x", "1+1=2 or x=x"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text = canonical_text(cases[i][0]);
        assert_string_equal(text, cases[i][1]);
        free(text);
    }
}

/* Returns whether the clauses were exact. */
static bool compare_with_clauses(const char *text)
{
    char *rewritten = canonical_text(text);
    condition tree = tree_of(text), again = tree_of(rewritten);
    buffer lowered = {};
    condition_lower(&again, &(clause){}, &lowered);
    const clause *clauses = lowered.data;
    bool all_exact = true;
    for (int tries = 0; tries < 300; tries++) {
        int128 v[VARIABLES];
        for (int i = 0; i < VARIABLES; i++)
            v[i] = (int128)random_below(tries % 4 ? 8 : 160) - 2;
        bool holds =
            condition_holds(&tree, v) || condition_holds(&tree, (int128[]){v[1], v[0], v[3], v[2]});
        bool surely = false, maybe = false;
        for (size_t i = 0; i < BUFFER_COUNT(&lowered, clause); i++) {
            maybe |= clause_holds(&clauses[i], v);
            surely |= clause_holds(&clauses[i], v) && !clauses[i].loose;
            all_exact &= !clauses[i].loose;
        }
        if (holds ? !maybe : surely)
            fail_msg("%s at %d %d %d %d", text, (int)v[0], (int)v[1], (int)v[2], (int)v[3]);
    }
    free(rewritten);
    buffer_free(&tree.nodes);
    buffer_free(&again.nodes);
    buffer_free(&lowered);
    return all_exact;
}

TEST(the_clauses_of_random_conditions_agree_with_the_plain_definition)
{
    int exact = 0;
    for (int i = 0; i < 1500; i++) {
        exact += compare_with_clauses(random_condition("xyij", true));
        compare_with_clauses(random_condition("xyij", false));
    }
    assert_in_range(exact, 900, 1500); /* the rest divide by 0 or 70, or have too many cases */
}

static uint64_t extent_of(const char *text)
{
    condition tree = tree_of(text);
    uint64_t bound = 0;
    assert_true(condition_extent(&tree, 4096, &bound));
    buffer_free(&tree.nodes);
    return bound;
}

TEST(an_ending_that_is_not_linear_is_seen_to_be_bounded)
{
    assert_int_equal(extent_of("x*x+y*y<=25"), 6);
    assert_int_equal(extent_of("not (x+1)*(y+1)*(x+1)*(y+1)>100"), UINT64_MAX); /* may overflow */
    assert_int_equal(extent_of("(x+1)*(y+1)<=12"), 12);
    assert_int_equal(extent_of("x*y<=12"), UINT64_MAX);
    assert_int_equal(extent_of("not (x+y)/(x-x)>=0"), UINT64_MAX);
}

TEST(no_random_condition_holds_beyond_its_extent)
{
    int bounded = 0;
    for (int i = 0; i < 4000; i++) {
        const char *text = random_condition("xy", false);
        uint64_t bound = extent_of(text);
        bounded += bound != UINT64_MAX;
        for (int tries = 0; bound != UINT64_MAX && tries < 30; tries++) {
            int128 beyond = bound + random_below(tries % 2 ? 3 : 200), other = random_below(12);
            if (holds_at(text, beyond, other) || holds_at(text, other, beyond))
                fail_msg("%s at %d and %d", text, (int)beyond, (int)other);
        }
    }
    assert_in_range(bounded, 100, 4000);
}

static move_shapes shapes_of(const char *text)
{
    condition tree = tree_of(text);
    buffer lowered = {};
    move_shapes shapes;
    clause given = {};
    clause_add(&given, (constraint){{[VAR_I] = 1}, 0, 0, NO_HIGH});
    clause_add(&given, (constraint){{[VAR_J] = 1}, 0, 0, NO_HIGH});
    condition_lower(&tree, &given, &lowered);
    shapes_recognise(lowered.data, BUFFER_COUNT(&lowered, clause), &shapes);
    buffer_free(&tree.nodes);
    buffer_free(&lowered);
    return shapes;
}

TEST(a_shape_is_recognised_however_it_is_written)
{
    move_shapes shapes = shapes_of("j<1 or 0<i and i-j=0");
    assert_true(shapes.complete && shapes.rook);
    assert_int_equal(shapes.slide_count, 3);
    shapes = shapes_of("2*i=j and i%3=0");
    assert_true(shapes.complete);
    assert_memory_equal(shapes.slides, ((move[]){{3, 6}, {6, 3}}), 2 * sizeof(move));
    assert_int_equal(shapes_of("i>=1 and not j<1 and i-j<4 and j-i<=3").band, 4);
    assert_int_equal(shapes_of("i=2 and 5=j").leap_count, 2);
}

TEST(what_is_only_nearly_a_shape_is_not_one)
{
    static const char *const others[] = {
        "i=j and i>1", "i=j and i<9", "i=j and i%2=1", "i=j+1",          "j=0 and x>=y",
        "abs(i-j)<3",  "i*i=j",       "i=j and x>0",   "i=1 and j=1001", "1001*i=j"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (shapes_of(others[i]).complete)
            fail_msg("%s", others[i]);
}

TEST(every_mix_of_the_named_terms_has_a_fast_path)
{
    for (int i = 0; i < 300; i++) {
        wythoff_rules *rules = parsed(random_spec());
        assert_true(rules->shapes.complete);
        wythoff_rules_free(rules);
    }
}

TEST(a_term_shows_its_condition)
{
    wythoff_rules *rules = parsed("band:3+misere");
    const wythoff_term *band = wythoff_rules_term(rules, 0);
    assert_string_equal(band->text, "band:3");
    assert_int_equal(band->role, WYTHOFF_TERM_MOVE);
    assert_string_equal(band->condition, "i>0 and j>0 and abs(i-j)<3");
    assert_string_equal(band->postfix, "i 0 > j 0 > and i j - abs 3 < and");
    assert_string_equal(band->sentence,
                        "Take some from each heap, in amounts that differ by less than 3.");
    assert_null(wythoff_rules_term(rules, 1)->condition);
    assert_null(wythoff_rules_term(rules, 2));
    assert_null(wythoff_rules_term(nullptr, 0));
    wythoff_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_pythons),
        cmocka_unit_test(a_comparison_that_divides_by_zero_is_false),
        cmocka_unit_test(arithmetic_is_exact_past_64_bits),
        cmocka_unit_test(the_canonical_text_has_one_spelling_and_only_the_brackets_needed),
        cmocka_unit_test(the_clauses_of_random_conditions_agree_with_the_plain_definition),
        cmocka_unit_test(an_ending_that_is_not_linear_is_seen_to_be_bounded),
        cmocka_unit_test(no_random_condition_holds_beyond_its_extent),
        cmocka_unit_test(a_shape_is_recognised_however_it_is_written),
        cmocka_unit_test(what_is_only_nearly_a_shape_is_not_one),
        cmocka_unit_test(every_mix_of_the_named_terms_has_a_fast_path),
        cmocka_unit_test(a_term_shows_its_condition),
    };
    return RUN_TESTS(tests);
}
