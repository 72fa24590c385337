/* A condition is read by one function for each line of this grammar:
 *
 *     either   = both { "or" both }
 *     both     = negation { "and" negation }
 *     negation = "not" negation | chain
 *     chain    = sum { COMPARISON sum }
 *     sum      = product { ("+" | "-") product }
 *     product  = factor { ("*" | "/" | "%") factor }
 *     factor   = "-" factor | atom
 *     atom     = NUMBER [ atom ] | VARIABLE | "(" either ")" | FUNCTION "(" sum [ "," sum ] ")"
 */
#include "brute_condition.h"

#include <ctype.h>
#include <stdlib.h>

#include "support.h"

/* `sign` is one of x y i j + - * / % = < >, or stands for:
 *     # a number    ~ a minus sign alone    a abs    m min    M max
 *     u unequal     l at most    g at least    ! not    & and    | or
 * `left` of a comparison is nullptr if it continues a chain, and then `before` is the link before.
 */
struct brute_formula {
    char sign;
    long long number;
    brute_formula *left, *right, *before;
};

typedef struct {
    const char *text;
    char sign;
} spelling;

static brute_formula *formula_of(char sign, brute_formula *left, brute_formula *right)
{
    brute_formula *formula = calloc(1, sizeof *formula);
    assert_non_null(formula);
    *formula = (brute_formula){.sign = sign, .left = left, .right = right};
    return formula;
}

void brute_formula_free(brute_formula *formula)
{
    if (!formula)
        return;
    brute_formula_free(formula->left);
    brute_formula_free(formula->right);
    brute_formula_free(formula->before);
    free(formula);
}

/* Moves past the first of the spellings that the text begins with, and gives its sign; else 0. */
static char take_sign(const char **text, const spelling *spellings)
{
    for (; spellings->text; spellings++)
        if (!strncmp(*text, spellings->text, strlen(spellings->text))) {
            *text += strlen(spellings->text);
            return spellings->sign;
        }
    return 0;
}

#define TAKE(text, ...) take_sign(text, (const spelling[]){__VA_ARGS__, {nullptr, 0}})

static void expect_character(const char **text, char wanted)
{
    if (**text != wanted)
        fail_msg("the brute force expected %c at '%s'", wanted, *text);
    ++*text;
}

static brute_formula *read_either(const char **text);

static bool begins_factor_of_a_number(const char *text)
{
    return TAKE(&text, {"x", 1}, {"y", 1}, {"i", 1}, {"j", 1}, {"(", 1}, {"abs", 1}, {"min", 1},
                {"max", 1});
}

static brute_formula *read_atom(const char **text)
{
    if (isdigit((unsigned char)**text)) {
        brute_formula *number = formula_of('#', nullptr, nullptr);
        for (; isdigit((unsigned char)**text); ++*text)
            number->number = 10 * number->number + (**text - '0');
        return begins_factor_of_a_number(*text) ? formula_of('*', number, read_atom(text)) : number;
    }
    char variable = TAKE(text, {"x", 'x'}, {"y", 'y'}, {"i", 'i'}, {"j", 'j'});
    if (variable)
        return formula_of(variable, nullptr, nullptr);
    char function = TAKE(text, {"abs", 'a'}, {"min", 'm'}, {"max", 'M'});
    expect_character(text, '(');
    brute_formula *first = read_either(text), *second = nullptr;
    if (function == 'm' || function == 'M') {
        expect_character(text, ',');
        second = read_either(text);
    }
    expect_character(text, ')');
    return function ? formula_of(function, first, second) : first;
}

static brute_formula *read_factor(const char **text)
{
    return TAKE(text, {"-", '~'}) ? formula_of('~', read_factor(text), nullptr) : read_atom(text);
}

static brute_formula *read_product(const char **text)
{
    brute_formula *left = read_factor(text);
    for (char sign;
         (sign = TAKE(text, {"*", '*'}, {"//", '/'}, {"/", '/'}, {"%", '%'}, {"mod", '%'}));)
        left = formula_of(sign, left, read_factor(text));
    return left;
}

static brute_formula *read_sum(const char **text)
{
    brute_formula *left = read_product(text);
    for (char sign; (sign = TAKE(text, {"+", '+'}, {"-", '-'}));)
        left = formula_of(sign, left, read_product(text));
    return left;
}

static char take_comparison(const char **text)
{
    return TAKE(text, {"==", '='}, {"=", '='}, {"!=", 'u'}, {"≠", 'u'}, {"<=", 'l'}, {"≤", 'l'},
                {">=", 'g'}, {"≥", 'g'}, {"<", '<'}, {">", '>'});
}

static brute_formula *read_chain(const char **text)
{
    brute_formula *first = read_sum(text), *chain = nullptr;
    for (char sign; (sign = take_comparison(text));) {
        brute_formula *link = formula_of(sign, chain ? nullptr : first, read_sum(text));
        link->before = chain;
        chain = link;
    }
    return chain ? chain : first;
}

static brute_formula *read_negation(const char **text)
{
    if (TAKE(text, {"not", '!'}, {"!", '!'}))
        return formula_of('!', read_negation(text), nullptr);
    return read_chain(text);
}

static brute_formula *read_both(const char **text)
{
    brute_formula *left = read_negation(text);
    while (TAKE(text, {"and", '&'}, {"&&", '&'}))
        left = formula_of('&', left, read_negation(text));
    return left;
}

static brute_formula *read_either(const char **text)
{
    brute_formula *left = read_both(text);
    while (TAKE(text, {"or", '|'}, {"||", '|'}))
        left = formula_of('|', left, read_both(text));
    return left;
}

brute_formula *brute_formula_read(const char *text)
{
    brute_formula *formula = read_atom(&text);
    assert_string_equal(text, "");
    return formula;
}

typedef struct {
    int x, y, i, j;
    bool divided_by_zero; /* in the comparison at hand */
} setting;

static int128 quotient(int128 a, int128 b, setting *at)
{
    at->divided_by_zero |= b == 0;
    if (b == 0)
        return 0;
    bool rounded_up = a % b != 0 && (a < 0) != (b < 0);
    return a / b - rounded_up;
}

static int128 number_of(const brute_formula *formula, setting *at)
{
    int128 a = formula->left ? number_of(formula->left, at) : 0;
    int128 b = formula->right ? number_of(formula->right, at) : 0;
    /* clang-format off */
    switch (formula->sign) {
    case 'x': return at->x;
    case 'y': return at->y;
    case 'i': return at->i;
    case 'j': return at->j;
    case '#': return formula->number;
    case '~': return -a;
    case 'a': return a < 0 ? -a : a;
    case 'm': return a < b ? a : b;
    case 'M': return a < b ? b : a;
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return quotient(a, b, at);
    case '%': return a - b * quotient(a, b, at);
    default: abort();
    }
    /* clang-format on */
}

static bool is_true(const brute_formula *formula, setting *at)
{
    if (formula->sign == '!')
        return !is_true(formula->left, at);
    if (formula->sign == '&')
        return is_true(formula->left, at) && is_true(formula->right, at);
    if (formula->sign == '|')
        return is_true(formula->left, at) || is_true(formula->right, at);
    if (formula->before && !is_true(formula->before, at))
        return false;
    at->divided_by_zero = false;
    int128 a = number_of(formula->before ? formula->before->right : formula->left, at);
    int128 b = number_of(formula->right, at);
    const char *true_signs = a < b ? "<lu" : a > b ? ">gu" : "=lg";
    return !at->divided_by_zero && strchr(true_signs, formula->sign);
}

bool brute_formula_holds(const brute_formula *formula, int x, int y, int i, int j)
{
    return is_true(formula, &(setting){x, y, i, j, false}) ||
           is_true(formula, &(setting){y, x, j, i, false});
}
