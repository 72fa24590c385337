/* How far a condition reaches, even if it isn't linear, by arithmetic on intervals.
 *
 * Can x*x+y*y<=25 hold with x >= 6? Then x*x is at least 36, and y*y at least 0, so the sum is at
 * least 36, and it can't. The same goes for y >= 6. With 5 it may, so both heaps are below 6.
 *
 * An interval may be wider than the truth, but never narrower. So "it can't hold" is always right.
 */
#include "rules/extent.h"

#include <stdlib.h>

/* Beyond this a comparison is false anyway, so intervals are cut off here. */
constexpr int128 FARTHEST = (int128)1 << 126;

/* What a part of the condition may come to. A truth is 0 or 1. */
typedef struct {
    int128 low, high;
    bool may_fail; /* by dividing by zero, or by growing too large */
} interval;

static int128 cut_off(int128 number)
{
    return MAX(MIN(number, FARTHEST - 1), 1 - FARTHEST);
}

static int128 largest_size(interval of)
{
    return MAX(-of.low, of.high);
}

static int128 product_or_far(int128 a, int128 b)
{
    int128 size_a = a < 0 ? -a : a, size_b = b < 0 ? -b : b;
    if (size_a && size_b > FARTHEST / size_a)
        return (a < 0) == (b < 0) ? FARTHEST : -FARTHEST;
    return a * b;
}

static interval product(interval a, interval b)
{
    const int128 corners[] = {product_or_far(a.low, b.low), product_or_far(a.low, b.high),
                              product_or_far(a.high, b.low), product_or_far(a.high, b.high)};
    interval result = {.low = corners[0], .high = corners[0]};
    for (size_t i = 1; i < COUNT_OF(corners); i++)
        result =
            (interval){.low = MIN(result.low, corners[i]), .high = MAX(result.high, corners[i])};
    return result;
}

static interval division(operation op, interval a, interval b)
{
    bool by_zero = b.low <= 0 && b.high >= 0;
    if (op == OP_REMAINDER)
        return (interval){MIN(b.low, 0), MAX(b.high, 0), by_zero};
    if (a.low >= 0 && b.low > 0)
        return (interval){a.low / b.high, a.high / b.low, false};
    return (interval){-largest_size(a), largest_size(a), by_zero};
}

static interval number(operation op, interval a, interval b)
{
    switch (op) {
    case OP_NEGATE:
        return (interval){.low = -a.high, .high = -a.low};
    case OP_ABS:
        return (interval){.low = MAX(MAX(a.low, -a.high), 0), .high = largest_size(a)};
    case OP_MIN:
        return (interval){.low = MIN(a.low, b.low), .high = MIN(a.high, b.high)};
    case OP_MAX:
        return (interval){.low = MAX(a.low, b.low), .high = MAX(a.high, b.high)};
    case OP_ADD:
        return (interval){.low = a.low + b.low, .high = a.high + b.high};
    case OP_SUBTRACT:
        return (interval){.low = a.low - b.high, .high = a.high - b.low};
    case OP_MULTIPLY:
        return product(a, b);
    default:
        return division(op, a, b);
    }
}

static interval truth(operation op, interval a, interval b)
{
    if (op == OP_NOT)
        return (interval){.low = !a.high, .high = !a.low};
    if (!is_comparison(op))
        return number(op == OP_OR ? OP_MAX : OP_MIN, a, b);
    unsigned possible = (a.low < b.high ? SIGN_BELOW : 0) | (a.high > b.low ? SIGN_ABOVE : 0) |
                        (a.low <= b.high && b.low <= a.high ? SIGN_SAME : 0);
    bool surely = !(possible & ~comparison_signs(op)) && !a.may_fail && !b.may_fail;
    return (interval){.low = surely, .high = (possible & comparison_signs(op)) != 0};
}

/* Whether the condition may hold where this heap is `from` or more. `parts` is room to work in. */
static bool may_hold(const condition *tree, int heap, uint64_t from, interval *parts)
{
    for (size_t i = 0; i < node_count(tree); i++) {
        const condition_node *node = node_at(tree, i);
        if (operand_count(node->op) == 0) {
            parts[i] = node->op == OP_NUMBER ? (interval){.low = node->value, .high = node->value}
                                             : (interval){.low = node->value == heap ? from : 0,
                                                          .high = WYTHOFF_MAX_SIZE};
            continue;
        }
        interval a = parts[node->left], b = operand_count(node->op) == 2 ? parts[node->right] : a;
        if (node->op >= OP_EQUAL) {
            parts[i] = truth(node->op, a, b);
            continue;
        }
        interval result = number(node->op, a, b);
        bool may_fail =
            result.may_fail || a.may_fail || b.may_fail || largest_size(result) >= FARTHEST;
        parts[i] = (interval){cut_off(result.low), cut_off(result.high), may_fail};
    }
    return parts[node_count(tree) - 1].high;
}

bool condition_extent(const condition *tree, uint64_t most, uint64_t *bound)
{
    interval *parts = calloc(node_count(tree), sizeof *parts);
    if (!parts)
        return false;
    *bound = UINT64_MAX;
    for (uint64_t low = 0, end = most + 1; low < end;) {
        uint64_t tried = (low + end) / 2;
        if (may_hold(tree, VAR_X, tried, parts) || may_hold(tree, VAR_Y, tried, parts))
            low = tried + 1;
        else
            *bound = end = tried;
    }
    free(parts);
    return true;
}
