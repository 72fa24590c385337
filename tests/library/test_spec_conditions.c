/* Reading conditions in a SPEC: each spelling, each name and each limit. */
#include <pthread.h>
#include <stdio.h>

#include "random_condition.h"
#include "rules/rules.h"
#include "support.h"

static void assert_canonical(const char *typed, const char *canonical)
{
    wythoff_rules *rules = parsed(typed);
    assert_string_equal(wythoff_rules_spec(rules), canonical);
    wythoff_rules_free(rules);
}

static void assert_refused(const char *spec, const char *why)
{
    wythoff_rules *rules;
    EXPECT_ERROR(WYTHOFF_INVALID, why, wythoff_rules_parse(spec, &rules, &error));
}

TEST(every_spelling_has_one_canonical_form)
{
    static const char *const cases[][2] = {
        {" MOVE\t( ABS ( I - J ) < Min(X,Y) AND NOT i=MAX(1,2) Or j=0 ) ",
         "move(abs(i-j)<min(x,y) and not i=max(1,2) or j=0)"},
        {"move(i==j)", "move(i=j)"},
        {"move(i=1&&j=2||!i=j)", "move(i=1 and j=2 or not i=j)"},
        {"move(i mod 2=j//2)", "move(i%2=j/2)"},
        {"move(i≤j≥x≠y)", "move(i<=j>=x!=y)"},
        {"move(2i=3(j+1)+4abs(x))", "move(2*i=3*(j+1)+4*abs(x))"},
        {"move(((i))=(j*2)+007)", "move(i=j*2+7)"},
        {"move((X-1)-(Y-1) == 2I && !(j≥3))", "move(x-1-(y-1)=2*i and not j>=3)"},
        {"move(i+0=1*j and 1=1)", "move(i+0=1*j and 1=1)"},
        {"misere+win(x=1)+loss(x+y=2)+move(j=0)+move(i+j=3)+rook+move(j==0)",
         "rook+move(i+j=3)+move(j=0)+loss(x+y=2)+win(x=1)+misere"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_canonical(cases[i][0], cases[i][1]);
}

TEST(each_name_stands_for_its_terms_and_is_found_again_from_them)
{
    static const char *const cases[][2] = {
        {"r-wythoff", "bishop+move(j=0 and x>=y)"},
        {"e-wythoff", "rook+bishop+move(x<=y and j<i)"},
        {"f-wythoff", "rook+move(i=j and i<x and x<=y and (y-j)/(x-i)=y/x)"},
        {"st:2,3", "rook+move(0<i and i<=j and j<2*i+3)"},
        {"gurvich:3,2", "move(abs(i-j)<3 or min(i,j)<2)"},
        {"modular:5", "rook+move((i-j)%5=0)"},
        {"ryuo:4", "rook+move(i+j<4)"},
        {"terminal:2", "rook+bishop+loss(x+y<=2)"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_canonical(cases[i][0], cases[i][1]);
        wythoff_rules *rules = parsed(cases[i][1]);
        assert_string_equal(wythoff_rules_name(rules), cases[i][0]);
        assert_non_null(wythoff_rules_title(rules));
        wythoff_rules_free(rules);
    }
}

/* Default file names and `info` show this name, and version 0.1.0 wrote these rules as terms. */
TEST(nim_king_and_connell_are_read_but_never_shown)
{
    static const char *const cases[][2] = {
        {"Nim", "rook"}, {"king", "leap:0,1+leap:1,1"}, {"connell:2", "bishop+slide:0,2"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wythoff_rules *rules = parsed(cases[i][0]);
        assert_string_equal(wythoff_rules_spec(rules), cases[i][1]);
        assert_string_equal(wythoff_rules_name(rules), cases[i][1]);
        wythoff_rules_free(rules);
    }
}

TEST(a_random_games_name_and_canonical_form_both_read_back)
{
    for (int i = 0; i < 200; i++) {
        wythoff_rules *rules = parsed(random_game());
        assert_canonical(wythoff_rules_spec(rules), wythoff_rules_spec(rules));
        assert_canonical(wythoff_rules_name(rules), wythoff_rules_spec(rules));
        wythoff_rules_free(rules);
    }
}

TEST(a_mistake_is_named_and_has_a_caret_under_it)
{
    static const char *const cases[][3] = {
        {"rook+move(i=<j)", "           ^", "write <="},
        {"rook+move(x<y<)", "              ^", "chain of comparisons is unfinished"},
        {"rook+move(i=k)", "            ^", "unknown variable 'k'"},
        {"rook+loss(x=i)", "            ^", "know only x and y"},
        {"rook+move(i+j)", "          ^", "a number, where a truth is needed"},
        {"move((i=j)+1=2)", "     ^", "a truth, where a number is needed"},
        {"move(i=j", "        ^", "expected )"},
        {"move(i=j))", "         ^", "expected + and another term"},
        {"move(i≤j≤?)", "         ^", "no meaning"},
        {"move(i=1000000000000000001)", "       ^", "limit of 10^18"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wythoff_rules *rules;
        wythoff_error said = {""};
        assert_refused(cases[i][0], cases[i][2]);
        assert_int_equal(wythoff_rules_parse(cases[i][0], &rules, &said), WYTHOFF_INVALID);
        const char *text = strchr(said.message, '\n') + 1, *caret = strrchr(said.message, '\n') + 1;
        size_t indent = strspn(text, " ");
        assert_memory_equal(text + indent, cases[i][0], strcspn(text + indent, ".\n"));
        assert_string_equal(caret + indent, cases[i][1]);
    }
}

TEST(a_mix_that_has_no_meaning_is_refused_by_name)
{
    assert_refused("loss(x=1)", "no move");
    assert_refused("blocking:2+loss(x=1)", "block can't be mixed with move, loss or win");
    assert_refused("splythoff+move(i=2*j)", "reflect works only with wythoff");
}

enum { LONGEST_TYPED = 1 << 22 };

/* `start`, then `count` times `opening`, then `middle`, then as many times `closing`, then ")". */
static const char *nested(const char *start, const char *opening, size_t count, const char *middle,
                          const char *closing)
{
    static char spec[LONGEST_TYPED];
    char *end = stpcpy(spec, start);
    for (size_t i = 0; i < count; i++)
        end = stpcpy(end, opening);
    end = stpcpy(end, middle);
    for (size_t i = 0; i < count; i++)
        end = stpcpy(end, closing);
    stpcpy(end, ")");
    return spec;
}

TEST(the_canonical_form_has_at_most_4000_characters)
{
    const char *longest = nested("rook+move(i=", "1+", 1993, "1", "");
    assert_int_equal(strlen(longest), 4000);
    assert_canonical(longest, longest);
    assert_refused(nested("rook+move(i=", "1+", 1993, "10", ""), "4,000 characters");

    /* It is that form that counts, however long or short the typed one is. */
    assert_canonical(nested("move(i=", " ", 9000, "j", " "), "move(i=j)");
    assert_refused(nested("move(", "!", 1000, "i=j", ""), "4,000 characters");
    assert_refused(nested("e-wythoff+move(i=", "1+", 1990, "1", ""), "4,000 characters");
}

TEST(a_table_holds_the_longest_spec)
{
    wythoff_job job = {.size = 9, .rules = nested("rook+move(i=", "0+", 1993, "j", "")};
    wythoff_table *table = make_table("t.wtb", job, 0);
    assert_string_equal(wythoff_rules_spec(wythoff_table_info(table)->rules), job.rules);
    assert_int_equal(wythoff_table_info(table)->pairs, 4); /* Wythoff's, up to (4, 7) */
    wythoff_close(table);
}

TEST(brackets_go_32_deep)
{
    assert_canonical(nested("move(", "(", 32, "i=j", ")"), "move(i=j)");
    assert_refused(nested("move(", "(", 33, "i=j", ")"), "32 deep");
    const char *deepest = nested("move(i=", "abs(", 32, "j", ")");
    assert_canonical(deepest, deepest);
    assert_refused(nested("move(i=", "abs(", 33, "j", ")"), "32 deep");
    assert_refused(nested("move(i=", "abs(", 32, "x/2j", ")"), "32 deep");
}

/* Each text ends in a mistake, which would be the message if it were read to its end. */
TEST(past_a_limit_the_rest_is_not_read)
{
    assert_refused(nested("move(", "(", 1000000, "?", ""), "32 deep");
    assert_refused(nested("move(", "x+!", 500000, "?", ""), "where a number is needed");
    static const char *const parts[] = {"-", "!", "x+", "x<", "x=y||"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_refused(nested("move(", parts[i], 500000, "?", ""), "4,000 characters");
    assert_refused(nested("", "move(i=j)+", 300000, "?", ""), "16 terms");
}

typedef struct {
    const char *spec;
    wythoff_status status;
} attempt;

static void *read_and_evaluate(void *context)
{
    attempt *tried = context;
    wythoff_rules *rules;
    tried->status = wythoff_rules_parse(tried->spec, &rules, nullptr);
    if (!tried->status) {
        wythoff_is_move(rules, (wythoff_position){5, 7}, (wythoff_position){4, 6});
        tried->status = rules_allow_size(rules, 2, nullptr);
    }
    wythoff_rules_free(rules);
    return nullptr;
}

static wythoff_status status_on_a_small_stack(const char *spec)
{
    size_t bytes = 256 << 10;
#ifdef __SANITIZE_ADDRESS__
    bytes *= 16; /* it puts a guard around every variable */
#endif
    attempt tried = {spec, WYTHOFF_SYSTEM};
    pthread_attr_t settings;
    pthread_t thread;
    assert_false(pthread_attr_init(&settings) || pthread_attr_setstacksize(&settings, bytes) ||
                 pthread_create(&thread, &settings, read_and_evaluate, &tried) ||
                 pthread_join(thread, nullptr) || pthread_attr_destroy(&settings));
    return tried.status;
}

TEST(the_tallest_trees_fit_a_stack_of_256_kib)
{
    static const struct {
        const char *part, *end;
        size_t most; /* that fit in 4,000 characters */
    } cases[] = {{"-", "i=j", 3991},    {"!", "i=j", 997},     {"x+", "i=j", 1995},
                 {"x*", "i=j", 1995},   {"1+", "i=j", 1995},   {"x<", "y", 1996},
                 {"x=y||", "i=j", 570}, {"x=y&&", "i=j", 498}, {"x/-", "i=j", 1330}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (size_t times = 1; times <= 8; times++) {
            size_t count = cases[i].most * times;
            const char *spec = nested("move(", cases[i].part, count, cases[i].end, "");
            assert_int_equal(status_on_a_small_stack(spec),
                             times == 1 ? WYTHOFF_OK : WYTHOFF_INVALID);
        }
}

TEST(arithmetic_is_exact_or_the_job_is_refused)
{
    /* This is the bishop's move, but in 64 bits the large product would be 0 at x = 16. */
    wythoff_job job = {.size = 20,
                       .rules = "rook+move(i=j and x*x*x*x*x*x*x*x*x*x*x*x*x*x*x*x*y>0)"};
    wythoff_table *table = make_table("t.wtb", job, 0);
    assert_true(wythoff_is_move(wythoff_table_info(table)->rules, (wythoff_position){16, 16},
                                (wythoff_position){0, 0}));
    wythoff_close(table);
    job.size = 1000;
    EXPECT_ERROR(WYTHOFF_INVALID, "wouldn't be exact", wythoff_generate("u.wtb", &job, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_has_one_canonical_form),
        cmocka_unit_test(each_name_stands_for_its_terms_and_is_found_again_from_them),
        cmocka_unit_test(nim_king_and_connell_are_read_but_never_shown),
        cmocka_unit_test(a_random_games_name_and_canonical_form_both_read_back),
        cmocka_unit_test(a_mistake_is_named_and_has_a_caret_under_it),
        cmocka_unit_test(a_mix_that_has_no_meaning_is_refused_by_name),
        cmocka_unit_test(the_canonical_form_has_at_most_4000_characters),
        cmocka_unit_test(a_table_holds_the_longest_spec),
        cmocka_unit_test(brackets_go_32_deep),
        cmocka_unit_test(past_a_limit_the_rest_is_not_read),
        cmocka_unit_test(arithmetic_is_exact_or_the_job_is_refused),
        cmocka_unit_test(the_tallest_trees_fit_a_stack_of_256_kib),
    };
    return RUN_TESTS(tests);
}
