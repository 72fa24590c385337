/* From a condition's tree to its clauses.
 *
 * A number becomes a list of *cases*, each a linear formula and a clause that says when it applies:
 *
 *     abs(i-j)    i - j  when i - j >= 0;      j - i  when i - j <= -1
 *     x/2         x / 2  when x is even;       (x - 1) / 2  when x is odd
 *
 * A comparison takes each case of its left side with each of its right, which gives a clause
 * apiece. So abs(i-j)<3 is "0 <= i - j <= 2" or "-2 <= i - j <= -1", and as those touch, they join
 * into one. `or` puts two lists of clauses together, `and` multiplies them out, and `not` is pushed
 * down to the comparisons.
 *
 * Whatever isn't linear, or grows past the limits, is left out, and its clause marked loose. That
 * only ever lets a clause hold more often, so lowering can't fail, and takes bounded time.
 */
#include "rules/lowering.h"

#include <stdlib.h>

enum { MAX_DEPTH = 200 }; /* of the recursion, which must fit a small stack */

typedef struct {
    unsigned cases, clauses;
    unsigned divisor; /* a division splits into a case for each remainder */
    unsigned steps;   /* cases and clauses made in all */
    bool joins;       /* whether clauses that touch are joined, which takes a look at each two */
    bool divides_by_zero; /* whether that is let through, for a comparison that is never negated */
} lowering_limits;

/* A solver goes through every clause in each column, and the prover only once. */
static const lowering_limits for_solving = {256, MAX_TERM_CLAUSES / 2, 64, 20000, .joins = true};
static const lowering_limits for_proving = {1 << 14, 1 << 15, 1 << 14, 1 << 20,
                                            .divides_by_zero = true};

constexpr int64_t MAX_CONSTANT = INT64_C(1) << 61;

/* (times . variables + plus) / over, where `when` holds. There the division leaves nothing over. */
typedef struct {
    int128 times[VARIABLES], plus, over;
    clause when;
} number_case;

typedef struct {
    const condition *tree;
    const lowering_limits *most;
    bool swapped, out_of_memory;
    unsigned steps, depth;
} lowering;

static const clause always = {};

static size_t case_count(const buffer *cases)
{
    return BUFFER_COUNT(cases, number_case);
}

static bool is_number(const number_case *of)
{
    return !of->times[VAR_X] && !of->times[VAR_Y] && !of->times[VAR_I] && !of->times[VAR_J];
}

static bool is_within(int128 number, int64_t limit)
{
    return -limit <= number && number <= limit;
}

static bool is_small(const number_case *of)
{
    bool small = of->over <= MAX_MULTIPLE && is_within(of->plus, MAX_CONSTANT);
    for (int v = 0; v < VARIABLES; v++)
        small = small && is_within(of->times[v], MAX_MULTIPLE);
    return small;
}

/* Each function that makes cases returns false if it has to give up. */
static bool add_case(lowering *work, buffer *cases, const number_case *added)
{
    if (!is_small(added) || case_count(cases) == work->most->cases ||
        ++work->steps > work->most->steps)
        return false;
    buffer_append(cases, added, sizeof *added);
    work->out_of_memory |= cases->failed;
    return !cases->failed;
}

/* Adds the constraints of `more`. Returns false if the two clearly never hold together. */
static bool add_all(clause *to, const clause *more)
{
    to->loose |= more->loose;
    for (size_t i = 0; i < more->count; i++)
        if (!clause_add(to, more->at[i]))
            return false;
    return true;
}

/* Keeps a small case's value from `low` to `high`, or with a modulus, its remainder. Scaling by
 * `over` is exact, since the value is a whole number. The ends are no larger than the modulus. */
static bool restrict_value(clause *when, const number_case *value, int64_t modulus, int64_t low,
                           int64_t high)
{
    if (modulus * value->over > MAX_MULTIPLE) {
        when->loose = true;
        return true;
    }
    constraint added = {.modulus = (int64_t)(modulus * value->over)};
    for (int v = 0; v < VARIABLES; v++)
        added.times[v] = (int64_t)value->times[v];
    added.low = low == NO_LOW ? NO_LOW : (int64_t)(low * value->over - value->plus);
    added.high = high == NO_HIGH ? NO_HIGH : (int64_t)(high * value->over - value->plus);
    return clause_add(when, added);
}

static void scale(number_case *value, int128 factor)
{
    for (int v = 0; v < VARIABLES; v++)
        value->times[v] *= factor;
    value->plus *= factor;
}

/* Makes `a` into a + sign * b. */
static void add_scaled(number_case *a, int sign, const number_case *b)
{
    int128 shared = common_factor((int64_t)a->over, (int64_t)b->over);
    int128 for_a = b->over / shared, for_b = sign * (a->over / shared);
    for (int v = 0; v < VARIABLES; v++)
        a->times[v] = a->times[v] * for_a + b->times[v] * for_b;
    a->plus = a->plus * for_a + b->plus * for_b;
    a->over *= for_a;
}

/* min or max: `a` on one side of a - b = 0, and `b` on the other. Both apply when a->when does. */
static bool add_choice(lowering *work, bool larger, number_case *a, const number_case *b,
                       buffer *cases)
{
    number_case difference = *a, second = *b;
    add_scaled(&difference, -1, b);
    scale(&difference, larger ? 1 : -1);
    second.when = a->when;
    if (!is_small(&difference))
        return false;
    return (!restrict_value(&a->when, &difference, 0, 0, NO_HIGH) || add_case(work, cases, a)) &&
           (!restrict_value(&second.when, &difference, 0, NO_LOW, -1) ||
            add_case(work, cases, &second));
}

static bool add_division(lowering *work, operation op, const number_case *a, int128 divisor,
                         buffer *cases)
{
    int64_t sign = divisor < 0 ? -1 : 1, modulus = (int64_t)(sign * divisor);
    /* Dividing by zero has no case. That makes its comparison false, but can't be negated. */
    if (modulus == 0 || modulus > work->most->divisor)
        return modulus == 0 && work->most->divides_by_zero;
    for (int64_t remainder = 0; sign * remainder < modulus; remainder += sign) {
        number_case result = *a;
        if (!restrict_value(&result.when, a, modulus, remainder, remainder))
            continue;
        if (op == OP_DIVIDE) {
            result.plus -= remainder * a->over;
            result.over *= modulus;
            scale(&result, sign);
        } else {
            result = (number_case){.plus = remainder, .over = 1, .when = result.when};
        }
        if (!add_case(work, cases, &result))
            return false;
    }
    return true;
}

/* One case of each operand. Out of line, so that the recursion's frames hold no cases. */
[[gnu::noinline]] static bool add_result(lowering *work, operation op, const number_case *left,
                                         const number_case *right, buffer *cases)
{
    number_case a = *left, b = *right;
    if (!add_all(&a.when, &b.when))
        return true;
    /* Where a case's clause is loose, it may not apply, and a constant may not be whole. */
    if (a.when.loose)
        return false;
    switch (op) {
    case OP_ADD:
    case OP_SUBTRACT:
        add_scaled(&a, op == OP_ADD ? 1 : -1, &b);
        return add_case(work, cases, &a);
    case OP_NEGATE:
        scale(&a, -1);
        return add_case(work, cases, &a);
    case OP_ABS:
        scale(&b, -1);
        return add_choice(work, true, &a, &b, cases);
    case OP_MIN:
    case OP_MAX:
        return add_choice(work, op == OP_MAX, &a, &b, cases);
    case OP_MULTIPLY:
        if (!is_number(&a) && !is_number(&b))
            return false;
        b.when = a.when;
        scale(&a, right->plus / right->over);
        scale(&b, left->plus / left->over);
        return add_case(work, cases, is_number(right) ? &a : &b);
    default:
        return is_number(&b) && add_division(work, op, &a, b.plus / b.over, cases);
    }
}

[[gnu::noinline]] static bool add_leaf(lowering *work, const condition_node *node, int128 constant,
                                       buffer *cases)
{
    number_case leaf = {.plus = constant, .over = 1};
    int variable = (int)node->value;
    if (node->op == OP_VARIABLE)
        leaf.times[work->swapped ? other_heap(variable) : variable] = 1;
    return add_case(work, cases, &leaf);
}

static bool lower_number(lowering *work, const condition_node *node, buffer *cases);

/* The cases of `op` on the operands of `node`. */
static bool lower_operation(lowering *work, operation op, const condition_node *node, buffer *cases)
{
    buffer left = {}, right = {};
    bool alone = operand_count(op) == 1;
    bool ok = lower_number(work, node_at(work->tree, node->left), &left) &&
              (alone || lower_number(work, node_at(work->tree, node->right), &right));
    const number_case *a = left.data, *b = right.data;
    for (size_t i = 0; ok && i < case_count(&left); i++)
        for (size_t k = 0; ok && k < (alone ? 1 : case_count(&right)); k++)
            ok = ++work->steps <= work->most->steps &&
                 add_result(work, op, &a[i], alone ? &a[i] : &b[k], cases);
    buffer_free(&left);
    buffer_free(&right);
    return ok;
}

static bool lower_number(lowering *work, const condition_node *node, buffer *cases)
{
    /* A constant that has no value, such as 1/0, is taken apart like any other operation. */
    static const int128 unused[VARIABLES];
    int128 constant = 0;
    if (node->op == OP_VARIABLE ||
        (!node->variables && condition_value(work->tree, node, unused, &constant)))
        return add_leaf(work, node, constant, cases);
    bool ok = ++work->depth <= MAX_DEPTH && lower_operation(work, node->op, node, cases);
    work->depth--;
    return ok;
}

static size_t clause_count(const buffer *clauses)
{
    return BUFFER_COUNT(clauses, clause);
}

/* Each function that makes clauses returns false if it has to give up. */
static bool add_clause(lowering *work, buffer *clauses, const clause *added)
{
    if (++work->steps > work->most->steps)
        return false;
    clauses_add(clauses, work->most->joins ? 0 : clause_count(clauses), added);
    work->out_of_memory |= clauses->failed;
    return !clauses->failed && clause_count(clauses) <= work->most->clauses;
}

/* Adds, for each case and each of the signs, a clause on which value - pivot has that sign. With a
 * modulus, it is the value's remainder that is compared. */
[[gnu::noinline]] static bool add_signs(lowering *work, const buffer *cases, unsigned signs,
                                        int64_t modulus, int64_t pivot, buffer *clauses)
{
    const number_case *values = cases->data;
    int64_t lowest = modulus ? 0 : NO_LOW, highest = modulus ? modulus - 1 : NO_HIGH;
    const int64_t ranges[3][2] = {{lowest, pivot - 1}, {pivot, pivot}, {pivot + 1, highest}};
    for (size_t i = 0; i < case_count(cases); i++)
        for (int sign = 0; sign < 3; sign++) {
            int64_t low = MAX(ranges[sign][0], lowest), high = MIN(ranges[sign][1], highest);
            clause when = values[i].when;
            if (signs >> sign & 1 && low <= high &&
                restrict_value(&when, &values[i], modulus, low, high) &&
                !add_clause(work, clauses, &when))
                return false;
        }
    return true;
}

static bool is_constant_up_to(const lowering *work, size_t place, int64_t limit, int64_t *constant)
{
    const condition_node *node = node_at(work->tree, place);
    *constant = node->value;
    return node->op == OP_NUMBER && node->value <= limit;
}

static bool lower_comparison(lowering *work, const condition_node *node, bool negated,
                             buffer *clauses)
{
    unsigned signs = comparison_signs(node->op) ^ (negated ? ANY_SIGN : 0);
    const condition_node *left = node_at(work->tree, node->left);
    int64_t modulus = 0, pivot = 0;
    buffer cases = {};
    /* "a%m<c" is one constraint on remainders, however large m is. */
    bool remainder = left->op == OP_REMAINDER &&
                     is_constant_up_to(work, left->right, MAX_MULTIPLE, &modulus) && modulus > 0 &&
                     is_constant_up_to(work, node->right, MAX_MULTIPLE, &pivot);
    bool ok = remainder ? lower_number(work, node_at(work->tree, left->left), &cases) &&
                              add_signs(work, &cases, signs, modulus, pivot, clauses)
                        : lower_operation(work, OP_SUBTRACT, node, &cases) &&
                              add_signs(work, &cases, signs, 0, 0, clauses);
    buffer_free(&cases);
    return ok;
}

[[gnu::noinline]] static bool multiply_out(lowering *work, const buffer *left, const buffer *right,
                                           buffer *clauses)
{
    for (size_t i = 0; i < clause_count(left); i++)
        for (size_t k = 0; k < clause_count(right); k++) {
            clause both = ((const clause *)left->data)[i];
            if (add_all(&both, (const clause *)right->data + k) &&
                !add_clause(work, clauses, &both))
                return false;
        }
    return true;
}

static bool add_each(lowering *work, const buffer *more, buffer *clauses)
{
    for (size_t i = 0; i < clause_count(more); i++)
        if (!add_clause(work, clauses, (const clause *)more->data + i))
            return false;
    return true;
}

/* Makes `clauses` a loose copy of `wider`, which holds wherever they should have. */
static void settle_for(lowering *work, const clause *wider, size_t count, buffer *clauses)
{
    clauses->length = 0;
    buffer_append(clauses, wider, count * sizeof *wider);
    work->out_of_memory |= clauses->failed;
    for (size_t i = 0; i < clause_count(clauses); i++)
        ((clause *)clauses->data)[i].loose = true;
}

/* Fills the empty buffer `clauses` for the node, or for its opposite. */
static void lower_truth(lowering *work, const condition_node *node, bool negated, buffer *clauses)
{
    for (; node->op == OP_NOT; negated = !negated)
        node = node_at(work->tree, node->left);
    if (is_comparison(node->op) || work->depth == MAX_DEPTH) {
        if (!is_comparison(node->op) || !lower_comparison(work, node, negated, clauses))
            settle_for(work, &always, 1, clauses);
        return;
    }
    buffer left = {}, right = {};
    work->depth++;
    lower_truth(work, node_at(work->tree, node->left), negated, &left);
    lower_truth(work, node_at(work->tree, node->right), negated, &right);
    work->depth--;
    if ((node->op == OP_OR) != negated) {
        if (!add_each(work, &left, clauses) || !add_each(work, &right, clauses))
            settle_for(work, &always, 1, clauses);
    } else if (!multiply_out(work, &left, &right, clauses)) {
        settle_for(work, left.data, clause_count(&left), clauses);
    }
    buffer_free(&left);
    buffer_free(&right);
}

void condition_lower(const condition *tree, const clause *given, buffer *clauses)
{
    size_t first = clause_count(clauses);
    for (int swapped = 0; swapped < 2; swapped++) {
        lowering work = {tree, &for_solving, .swapped = swapped};
        buffer found = {};
        lower_truth(&work, whole_condition(tree), false, &found);
        for (size_t i = 0; i < clause_count(&found); i++) {
            clause both = *given;
            if (add_all(&both, (const clause *)found.data + i))
                clauses_add(clauses, first, &both);
        }
        clauses->failed |= work.out_of_memory;
        buffer_free(&found);
    }
}

bool comparison_lower(const condition *tree, const condition_node *node, bool swapped,
                      buffer *clauses)
{
    lowering work = {tree, &for_proving, .swapped = swapped};
    bool exact = lower_comparison(&work, node, false, clauses);
    for (size_t i = 0; i < clause_count(clauses); i++)
        exact = exact && !((const clause *)clauses->data)[i].loose;
    clauses->failed |= work.out_of_memory;
    return exact;
}
