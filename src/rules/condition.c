#include "rules/condition.h"

/* Below this, a sum of two numbers can't overflow. */
constexpr int128 TOO_LARGE = (int128)1 << 126;

static int128 magnitude(int128 number)
{
    return number < 0 ? -number : number;
}

static bool multiply(int128 a, int128 b, int128 *product)
{
    bool both_small = magnitude(a) <= INT64_MAX && magnitude(b) <= INT64_MAX;
    if (!both_small && a != 0 && magnitude(b) > TOO_LARGE / magnitude(a))
        return false;
    *product = a * b;
    return true;
}

static bool apply(operation op, int128 a, int128 b, int128 *result)
{
    switch (op) {
    case OP_NEGATE:
        *result = -a;
        return true;
    case OP_ABS:
        *result = magnitude(a);
        return true;
    case OP_MIN:
        *result = MIN(a, b);
        return true;
    case OP_MAX:
        *result = MAX(a, b);
        return true;
    case OP_ADD:
        *result = a + b;
        return true;
    case OP_SUBTRACT:
        *result = a - b;
        return true;
    case OP_MULTIPLY:
        return multiply(a, b, result);
    default:
        if (b == 0)
            return false;
        *result = op == OP_DIVIDE ? floor_divide(a, b) : floor_remainder(a, b);
        return true;
    }
}

static bool operation_value(const condition *tree, const condition_node *node,
                            const int128 values[VARIABLES], int128 *value);

/* Most operands are a number or a variable, and this saves a call for those. */
static inline bool value_of(const condition *tree, const condition_node *node,
                            const int128 values[VARIABLES], int128 *value)
{
    if (operand_count(node->op) > 0)
        return operation_value(tree, node, values, value);
    *value = node->op == OP_NUMBER ? node->value : values[node->value];
    return true;
}

static bool operation_value(const condition *tree, const condition_node *node,
                            const int128 values[VARIABLES], int128 *value)
{
    const condition_node *at = first_leaf(tree, node);
    value_of(tree, at, values, value);
    while (at != node) {
        at = node_at(tree, at->next);
        int128 right = 0;
        if (operand_count(at->op) == 2 && !value_of(tree, node_at(tree, at->right), values, &right))
            return false;
        if (!apply(at->op, *value, right, value) || magnitude(*value) >= TOO_LARGE)
            return false;
    }
    return true;
}

bool condition_value(const condition *tree, const condition_node *node,
                     const int128 values[VARIABLES], int128 *value)
{
    return value_of(tree, node, values, value);
}

static bool compare(operation op, int128 a, int128 b)
{
    switch (op) {
    case OP_EQUAL:
        return a == b;
    case OP_UNEQUAL:
        return a != b;
    case OP_LESS:
        return a < b;
    case OP_AT_MOST:
        return a <= b;
    case OP_GREATER:
        return a > b;
    default:
        return a >= b;
    }
}

static bool holds(const condition *tree, const condition_node *node, const int128 values[VARIABLES])
{
    const condition_node *at = node;
    while (!is_comparison(at->op))
        at = node_at(tree, at->left);
    int128 a = 0, b = 0;
    bool truth = value_of(tree, node_at(tree, at->left), values, &a) &&
                 value_of(tree, node_at(tree, at->right), values, &b) && compare(at->op, a, b);
    while (at != node) {
        at = node_at(tree, at->next);
        if (at->op == OP_NOT)
            truth = !truth;
        else if (truth != (at->op == OP_OR)) /* else the left side has settled it */
            truth = holds(tree, node_at(tree, at->right), values);
    }
    return truth;
}

bool condition_holds(const condition *tree, const int128 values[VARIABLES])
{
    return holds(tree, whole_condition(tree), values);
}

bool condition_is_linear(const condition *tree)
{
    for (size_t i = 0; i < node_count(tree); i++) {
        const condition_node *node = node_at(tree, i);
        bool divides = node->op == OP_DIVIDE || node->op == OP_REMAINDER;
        if ((divides || (node->op == OP_MULTIPLY && node_at(tree, node->left)->variables)) &&
            node_at(tree, node->right)->variables)
            return false;
    }
    return true;
}

/* A bound on the size of a result, from bounds on its operands. Stops at TOO_LARGE. */
static int128 largest_result(operation op, int128 a, int128 b)
{
    int128 product;
    if (MAX(a, b) >= TOO_LARGE)
        return TOO_LARGE;
    switch (op) {
    case OP_ADD:
    case OP_SUBTRACT:
        return a + b;
    case OP_MULTIPLY:
        return multiply(a, b, &product) ? product : TOO_LARGE;
    case OP_DIVIDE:
        return a;
    case OP_REMAINDER:
        return b;
    default:
        return MAX(a, b);
    }
}

/* A bound on the size of a number, or the largest such bound within a truth. */
static int128 largest(const condition *tree, const condition_node *node, uint64_t size)
{
    const condition_node *at = first_leaf(tree, node);
    int128 bound = at->op == OP_NUMBER ? at->value : (int128)size - 1;
    while (at != node) {
        at = node_at(tree, at->next);
        bool binary = operand_count(at->op) == 2;
        int128 right = binary ? largest(tree, node_at(tree, at->right), size) : 0;
        bound = largest_result(at->op, bound, right);
    }
    return bound;
}

bool condition_is_exact_below(const condition *tree, uint64_t size)
{
    return !node_count(tree) || largest(tree, whole_condition(tree), size) < TOO_LARGE;
}
