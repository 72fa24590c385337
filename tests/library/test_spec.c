/* Reading a SPEC: its canonical form, its name, and what is refused. */
#include "support.h"

TEST(a_spec_has_one_canonical_form_and_a_name)
{
    static const char *const cases[][3] = {
        {"bishop+ROOK", "rook+bishop", "wythoff"},
        {"slide:1,0 + band:1+block:1", "rook+bishop", "wythoff"},
        {"gdwn:1,1+fraenkel:1+blocking:1", "rook+bishop", "wythoff"},
        {"GDWN:2,1", "rook+bishop+slide:1,2", "gdwn:1,2"},
        {"misere+wythoff", "rook+bishop+misere", "wythoff+misere"},
        {"leap:2,1+wythoff+leap:1,2", "rook+bishop+leap:1,2", "maharaja"},
        {"wythoff+leap:1,3", "rook+bishop+leap:1,3", "wythoff+leap:1,3"},
        {"reflect+wythoff", "rook+bishop+reflect", "splythoff"},
        {"band:007+rook", "rook+band:7", "fraenkel:7"},
        {"wythoff+block:10000", "rook+bishop+block:10000", "blocking:10000"},
        {"block:4+blocking:4", "rook+bishop+block:4", "blocking:4"},
        {"slide:10,2+slide:2,9+leap:0,1+slide:2,2", "slide:2,2+slide:2,9+slide:2,10+leap:0,1",
         "slide:2,2+slide:2,9+slide:2,10+leap:0,1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wythoff_rules *rules = nullptr;
        EXPECT_OK(wythoff_rules_parse(cases[i][0], &rules, &error));
        assert_string_equal(wythoff_rules_spec(rules), cases[i][1]);
        assert_string_equal(wythoff_rules_name(rules), cases[i][2]);
        assert_int_equal(wythoff_rules_title(rules) == nullptr,
                         strchr(cases[i][2], '+') != nullptr);
        wythoff_rules_free(rules);
    }
}

TEST(the_name_and_the_canonical_form_both_read_back)
{
    for (int i = 0; i < 1000; i++) {
        wythoff_rules *rules = nullptr, *again = nullptr;
        EXPECT_OK(wythoff_rules_parse(random_spec(), &rules, &error));
        const char *text = i % 2 ? wythoff_rules_name(rules) : wythoff_rules_spec(rules);
        EXPECT_OK(wythoff_rules_parse(text, &again, &error));
        assert_string_equal(wythoff_rules_spec(again), wythoff_rules_spec(rules));
        wythoff_rules_free(rules);
        wythoff_rules_free(again);
    }
}

TEST(a_bad_spec_is_refused_with_the_term_and_the_cause)
{
    static const char *const cases[][2] = {
        {"rook+bishp", "term 2 ('bishp'): unknown; did you mean bishop?"},
        {"wytoff", "did you mean wythoff?"},
        {"gwdn:1,2", "did you mean gdwn:P,Q?"},
        {"zzzzzz", "The terms are rook, bishop, slide:P,Q"},
        {"", "empty"},
        {"rook+", "term 2 (''): empty"},
        {"slide:1", "write it as slide:P,Q"},
        {"leap:1,2,3", "write it as leap:P,Q"},
        {"band:-1", "write it as band:A"},
        {"rook:1", "with no numbers"},
        {"rook bishop", "join terms with +"},
        {"leap:0,0", "both 0"},
        {"blocking:0", "at least 1"},
        {"band:1001", "limit of 1,000"},
        {"band:99999999999999999999999", "limit of 1,000"},
        {"blocking:10000+leap:1,1001", "limit of 1,000"},
        {"blocking:10001", "limit of 10,000"},
        {"rook+block:99999999999999999999999", "limit of 10,000"},
        {"rook+block:x", "whole numbers up to 10,000"},
        {"misere", "no move"},
        {"blocking:2+block:3", "at most one block"},
        {"blocking:2+misere", "block can't be mixed with misere"},
        {"splythoff+block:3", "reflect works only with wythoff"},
        {"fraenkel:2+block:2", "block needs rook"},
        {"blocking:2+slide:2,2", "two slides of one slope"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wythoff_rules *rules;
        EXPECT_ERROR(WYTHOFF_INVALID, cases[i][1],
                     wythoff_rules_parse(cases[i][0], &rules, &error));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spec_has_one_canonical_form_and_a_name),
        cmocka_unit_test(the_name_and_the_canonical_form_both_read_back),
        cmocka_unit_test(a_bad_spec_is_refused_with_the_term_and_the_cause),
    };
    return RUN_TESTS(tests);
}
