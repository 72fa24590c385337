/* Walnut knows only the numbers from 0 up, and a formula is false wherever a difference in it would
 * be negative. So each comparison is brought to one sum of multiples, whose negative terms cross to
 * the other side. Whatever isn't such a sum gets a helper variable, which a formula defines:
 *
 *     abs(i-j)<3      (Et1 (i=j+t1 | i+t1=j) & t1<3)
 *     x%3=1           (Et1 x>=3*t1 & x<3*t1+3 & x=3*t1+1)
 *
 * Every operation has exactly one result, so such a formula may be negated like any other. This
 * reads the condition's tree, and so shares nothing with the clauses that the project's check
 * reads.
 */
#include "prove/export/walnut_condition.h"

#include <inttypes.h>

#include "base/error.h"

/* After a condition's own variables come the position reached, the helpers, and the number 1. */
enum {
    VAR_U = VARIABLES,
    VAR_V,
    FIRST_HELPER,
    MOST_HELPERS = 16,
    ONE = FIRST_HELPER + MOST_HELPERS
};

typedef struct {
    int64_t times[ONE + 1];
} sum;

typedef struct {
    const term_meaning *term;
    bool swapped;
    const char *obstacle; /* why Walnut can't be given this condition; nullptr if it can */

    /* Of the comparison in hand. */
    int helpers;
    buffer definitions; /* each ends in " & " */
    bool divides_by_zero;
} translation;

static sum multiple_of(int variable, int64_t times)
{
    sum result = {{0}};
    result.times[variable] = times;
    return result;
}

static bool is_constant(const sum *of)
{
    for (int v = 0; v < ONE; v++)
        if (of->times[v])
            return false;
    return true;
}

static bool may_be_negative(const sum *of)
{
    for (int v = 0; v <= ONE; v++)
        if (of->times[v] < 0)
            return true;
    return false;
}

/* a + factor * b */
static sum plus(translation *work, sum a, int64_t factor, const sum *b)
{
    for (int v = 0; v <= ONE; v++) {
        int128 times = a.times[v] + (int128)factor * b->times[v];
        bool fits = -INT32_MAX <= times && times <= INT32_MAX;
        work->obstacle = fits ? work->obstacle : "Walnut's numbers end at 2^31 - 1";
        a.times[v] = fits ? (int64_t)times : 0;
    }
    return a;
}

static sum scaled(translation *work, int64_t factor, const sum *of)
{
    return plus(work, (sum){{0}}, factor, of);
}

/* The terms that have this sign, without it. */
static void put_side(const sum *of, int sign, buffer *text)
{
    const char *joint = "";
    for (int v = 0; v <= ONE; v++) {
        int64_t times = sign * of->times[v];
        if (times <= 0)
            continue;
        buffer_print(text, "%s", joint);
        if (times > 1 || v == ONE)
            buffer_print(text, "%" PRId64 "%s", times, v == ONE ? "" : "*");
        if (v < FIRST_HELPER)
            buffer_print(text, "%c", "xyijuv"[v]);
        else if (v < ONE)
            buffer_print(text, "t%d", v - FIRST_HELPER + 1);
        joint = "+";
    }
    buffer_print(text, "%s", *joint ? "" : "0");
}

/* Compares the sum with 0. */
static void put_relation(sum of, const char *relation, const char *after, buffer *text)
{
    put_side(&of, 1, text);
    buffer_print(text, "%s", relation);
    put_side(&of, -1, text);
    buffer_print(text, "%s", after);
}

static sum new_helper(translation *work)
{
    if (work->helpers == MOST_HELPERS)
        work->obstacle = "one of its comparisons has too many parts";
    else
        work->helpers++;
    return multiple_of(FIRST_HELPER + work->helpers - 1, 1);
}

static sum size_of(translation *work, const sum *of)
{
    if (is_constant(of))
        return scaled(work, of->times[ONE] < 0 ? -1 : 1, of);
    sum size = new_helper(work);
    buffer_print(&work->definitions, "(");
    put_relation(plus(work, *of, -1, &size), "=", " | ", &work->definitions);
    put_relation(plus(work, *of, 1, &size), "=", ") & ", &work->definitions);
    return size;
}

/* max(a - b, 0) */
static sum excess(translation *work, const sum *a, const sum *b)
{
    sum gap = plus(work, *a, -1, b);
    if (is_constant(&gap))
        return multiple_of(ONE, MAX(gap.times[ONE], 0));
    sum part = new_helper(work);
    buffer_print(&work->definitions, "(");
    put_relation(plus(work, gap, -1, &part), "=", " | (", &work->definitions);
    put_relation(part, "=", " & ", &work->definitions);
    put_relation(gap, "<", ")) & ", &work->definitions);
    return part;
}

/* Rounds down. A quotient that may be negative is the difference of two helpers, one of them 0. */
static sum quotient(translation *work, const sum *a, int64_t by)
{
    sum top = scaled(work, by < 0 ? -1 : 1, a);
    int64_t divisor = by < 0 ? -by : by, number = top.times[ONE];
    work->divides_by_zero |= by == 0;
    if (by == 0 || is_constant(&top))
        return multiple_of(ONE, by ? number / divisor - (number % divisor < 0) : 0);
    sum result = new_helper(work);
    if (may_be_negative(&top)) {
        sum below = new_helper(work);
        buffer_print(&work->definitions, "(");
        put_relation(result, "=", " | ", &work->definitions);
        put_relation(below, "=", ") & ", &work->definitions);
        result = plus(work, result, -1, &below);
    }
    sum left_over = plus(work, top, -divisor, &result), whole = multiple_of(ONE, divisor);
    put_relation(left_over, ">=", " & ", &work->definitions);
    put_relation(plus(work, left_over, -1, &whole), "<", " & ", &work->definitions);
    return result;
}

/* Out of line, so that the recursion's frames hold few sums. */
[[gnu::noinline]] static sum apply(translation *work, operation op, const sum *a, const sum *b)
{
    if (op == OP_NEGATE || op == OP_ABS)
        return op == OP_ABS ? size_of(work, a) : scaled(work, -1, a);
    if (op == OP_ADD || op == OP_SUBTRACT)
        return plus(work, *a, op == OP_ADD ? 1 : -1, b);
    if (op == OP_MIN || op == OP_MAX) {
        sum above = excess(work, a, b);
        return op == OP_MIN ? plus(work, *a, -1, &above) : plus(work, *b, 1, &above);
    }
    if (op == OP_MULTIPLY && is_constant(a))
        return scaled(work, a->times[ONE], b);
    if (!is_constant(b))
        work->obstacle = "Walnut multiplies and divides only by constants";
    if (op == OP_MULTIPLY)
        return scaled(work, b->times[ONE], a);
    sum divided = quotient(work, a, b->times[ONE]);
    return op == OP_DIVIDE ? divided : plus(work, *a, -b->times[ONE], &divided);
}

static sum leaf_sum(translation *work, const condition_node *leaf)
{
    sum result = multiple_of(ONE, 1);
    if (leaf->op == OP_NUMBER)
        return scaled(work, leaf->value, &result);
    int variable = work->swapped ? other_heap((int)leaf->value) : (int)leaf->value;
    if (variable < VAR_I || !work->term->shown.may_add)
        return multiple_of(variable, 1);
    result = multiple_of(variable == VAR_I ? VAR_X : VAR_Y, 1);
    result.times[variable == VAR_I ? VAR_U : VAR_V] = -1;
    return result;
}

static sum sum_at(translation *work, size_t place)
{
    const condition *tree = &work->term->tree;
    const condition_node *whole = node_at(tree, place), *at = first_leaf(tree, whole);
    sum result = leaf_sum(work, at);
    while (at != whole) {
        at = node_at(tree, at->next);
        sum right = operand_count(at->op) == 2 ? sum_at(work, at->right) : result;
        result = apply(work, at->op, &result, &right);
    }
    return result;
}

static void put_comparison(translation *work, const condition_node *node, buffer *text)
{
    static const char *const relations[OPERATIONS] = {
        [OP_EQUAL] = "=",    [OP_UNEQUAL] = "!=", [OP_LESS] = "<",
        [OP_AT_MOST] = "<=", [OP_GREATER] = ">",  [OP_AT_LEAST] = ">="};
    work->helpers = 0;
    work->definitions.length = 0;
    work->divides_by_zero = false;
    sum left = sum_at(work, node->left), right = sum_at(work, node->right);
    if (work->divides_by_zero) {
        buffer_print(text, "0=1");
        return;
    }
    for (int helper = 1; helper <= work->helpers; helper++)
        buffer_print(text, "%st%d%s", helper == 1 ? "(E" : ",", helper,
                     helper == work->helpers ? " " : "");
    if (work->definitions.length)
        buffer_append(text, work->definitions.data, work->definitions.length);
    put_relation(plus(work, left, -1, &right), relations[node->op], work->helpers ? ")" : "", text);
}

/* Walnut's & and | bind alike, so where they meet there are brackets. */
static bool brackets_left(const condition *tree, const condition_node *node)
{
    operation left = node_at(tree, node->left)->op;
    return node->op == OP_NOT || (left > OP_AT_LEAST && (left == OP_OR) != (node->op == OP_OR));
}

/* Anything but a comparison or a negation comes out in brackets. */
static void put_truth(translation *work, const condition_node *whole, buffer *text)
{
    const condition *tree = &work->term->tree;
    const condition_node *at = whole;
    bool joins = !is_comparison(whole->op) && whole->op != OP_NOT;
    buffer_print(text, "%s", joins ? "(" : "");
    for (; !is_comparison(at->op); at = node_at(tree, at->left))
        buffer_print(text, "%s%s", at->op == OP_NOT ? "~" : "", brackets_left(tree, at) ? "(" : "");
    put_comparison(work, at, text);
    while (at != whole) {
        at = node_at(tree, at->next);
        buffer_print(text, "%s", brackets_left(tree, at) ? ")" : "");
        if (at->op == OP_NOT)
            continue;
        buffer_print(text, "%s", at->op == OP_OR ? " | " : " & ");
        put_truth(work, node_at(tree, at->right), text);
    }
    buffer_print(text, "%s", joins ? ")" : "");
}

wythoff_status put_walnut_condition(const term_meaning *of, bool swapped, buffer *text,
                                    wythoff_error *error)
{
    translation work = {.term = of, .swapped = swapped};
    put_truth(&work, whole_condition(&of->tree), text);
    text->failed |= work.definitions.failed;
    buffer_free(&work.definitions);
    if (work.obstacle)
        return FAIL(error, WYTHOFF_INVALID, "there is no Walnut script, since %s: %s",
                    work.obstacle, of->shown.text);
    return WYTHOFF_OK;
}
