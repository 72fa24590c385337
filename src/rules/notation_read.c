/* Reading a condition, by precedence climbing.
 *
 * read_at_least(b) reads one operand, and then every operation that binds at least as tightly as b.
 * In "1+2*x<y" it reads 1 and sees +. It reads the right side with BINDS_PRODUCT, which takes 2*x
 * and stops at <. That leaves 1+2*x as the left side of the comparison.
 *
 * After the first mistake the next token is always the end, so the calls simply unwind.
 */
#include <stdarg.h>
#include <stdio.h>

#include "rules/notation.h"
#include "rules/tokens.h"

/* Only a chain's nodes print as nothing, so a tree with more is past the limit as text too. */
enum { MAX_NODES = 2 * MAX_CONDITION_LENGTH, LONGEST_QUOTE = 30 };

static const char truth_for_number[] = "this is a truth, where a number is needed";

typedef struct {
    token next;
    bool about_a_move, failed;
    unsigned brackets;    /* how many are open */
    const char *last_mod; /* where the word "mod" last stood; nullptr before the first */
    condition *tree;
    text_mistake *mistake;
} parser;

/* A part of the tree, and where its text begins. */
typedef struct {
    uint16_t node;
    const char *start;
} part;

[[gnu::format(printf, 3, 4)]] static void refuse(parser *in, const char *at, const char *format,
                                                 ...)
{
    if (in->failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(in->mistake->why, sizeof in->mistake->why, format, arguments);
    va_end(arguments);
    in->mistake->at = at;
    in->failed = true;
    in->next.kind = TOKEN_END;
}

static void refuse_name(parser *in, token name)
{
    int length = (int)(name.end - name.start);
    const char *variables = in->about_a_move ? "x, y, i and j" : "x and y";
    if (length == 2 && strspn(name.start, "xyijXYIJ") == 2)
        refuse(in, name.start, "write a product with *, as in %c*%c", name.start[0], name.start[1]);
    else if (length == 1 && (*name.start | 0x20) == 'e' && *name.end >= '0' && *name.end <= '9')
        refuse(in, name.start, "a condition takes plain digits; write 1000 for 1e3");
    else if (token_at(name.end).kind == TOKEN_OPEN)
        refuse(in, name.start, "unknown function '%.*s'; the functions are abs, min and max",
               MIN(length, LONGEST_QUOTE), name.start);
    else
        refuse(in, name.start, "unknown variable '%.*s'; the variables are %s",
               MIN(length, LONGEST_QUOTE), name.start, variables);
}

static void advance(parser *in)
{
    if (in->failed)
        return;
    in->next = token_at(in->next.end);
    if (in->next.kind == TOKEN_MISTAKE && in->next.advice)
        refuse(in, in->next.start, "%s", in->next.advice);
    else if (in->next.kind == TOKEN_MISTAKE)
        refuse_name(in, in->next);
}

static void refuse_length(parser *in, const char *at)
{
    refuse(in, at, "the rules are past the limit of 4,000 characters");
}

static part add_node(parser *in, condition_node node, const char *start)
{
    size_t place = node_count(in->tree);
    if (place == MAX_NODES)
        refuse_length(in, in->next.start);
    if (in->failed)
        return (part){0, start};
    for (size_t i = 0; i < operand_count(node.op); i++)
        node.variables |= node_at(in->tree, i ? node.right : node.left)->variables;
    buffer_append(&in->tree->nodes, &node, sizeof node);
    if (in->tree->nodes.failed)
        refuse(in, start, "out of memory");
    else if (operand_count(node.op))
        ((condition_node *)in->tree->nodes.data)[node.left].next = (uint16_t)place;
    return (part){(uint16_t)place, start};
}

static void require(parser *in, part operand, bool truth)
{
    if (in->failed || (node_at(in->tree, operand.node)->op >= OP_EQUAL) == truth)
        return;
    refuse(in, operand.start, "%s",
           truth ? "this is a number, where a truth is needed; compare it with =, !=, < or >"
                 : truth_for_number);
}

static part combine(parser *in, operation op, part left, part right)
{
    require(in, left, op >= OP_CHAIN);
    require(in, right, op >= OP_CHAIN);
    return add_node(in, (condition_node){.op = op, .left = left.node, .right = right.node},
                    left.start);
}

static void open_bracket(parser *in)
{
    if (in->next.kind != TOKEN_OPEN)
        refuse(in, in->next.start, "expected (");
    if (in->brackets++ > MAX_BRACKET_DEPTH) /* the first is the term's own */
        refuse(in, in->next.start, "brackets are past the limit of 32 deep");
    advance(in);
}

static void expect_close(parser *in)
{
    if (in->next.kind == TOKEN_END)
        refuse(in, in->next.start, "expected ), to close a bracket");
    else if (in->next.kind == TOKEN_COMMA)
        refuse(in, in->next.start, "expected ), not a comma; join conditions with 'and' or 'or'");
    else if (in->next.kind != TOKEN_CLOSE)
        refuse(in, in->next.start, "expected an operator or )");
    in->brackets--;
}

static part read_at_least(parser *in, unsigned least);

static part read_function(parser *in, operation op)
{
    open_bracket(in);
    part first = read_at_least(in, BINDS_OR), second = first;
    if (operand_count(op) == 2) {
        if (in->next.kind != TOKEN_COMMA)
            refuse(in, in->next.start, "expected a comma: min and max take two numbers");
        advance(in);
        second = read_at_least(in, BINDS_OR);
    }
    if (in->next.kind == TOKEN_COMMA)
        refuse(in, in->next.start, "expected ): abs takes one number, and min and max take two");
    expect_close(in);
    advance(in);
    return combine(in, op, first, second);
}

/* Reads a run of one sign, `not` or a minus, and what they apply to. */
static part read_prefixed(parser *in, operation sign)
{
    operation op = sign == OP_NOT ? OP_NOT : OP_NEGATE;
    size_t count = 0;
    for (; in->next.kind == TOKEN_OPERATION && in->next.op == sign; advance(in))
        if (++count > MAX_CONDITION_LENGTH)
            refuse_length(in, in->next.start);
    part operand = read_at_least(in, binding_of(op));
    while (count--)
        operand = combine(in, op, operand, operand);
    return operand;
}

static bool is_function(token word)
{
    return word.kind == TOKEN_OPERATION && word.op >= OP_ABS && word.op <= OP_MAX;
}

static part read_leaf(parser *in, token leaf)
{
    bool variable = leaf.op == OP_VARIABLE;
    if (variable && leaf.value >= VAR_I && !in->about_a_move)
        refuse(in, leaf.start, "i and j are what a move takes; loss and win know only x and y");
    condition_node node = {
        .op = leaf.op, .value = leaf.value, .variables = variable ? 1 << leaf.value : 0};
    part result = add_node(in, node, leaf.start);
    advance(in);
    /* "2i" and "2(x+1)" are products, and hold together as they do on paper. */
    bool factor = in->next.kind == TOKEN_OPEN || is_function(in->next) ||
                  (in->next.kind == TOKEN_OPERATION && in->next.op == OP_VARIABLE);
    if (!variable && factor)
        return combine(in, OP_MULTIPLY, result, read_at_least(in, BINDS_ALONE));
    return result;
}

static part read_operand(parser *in)
{
    token first = in->next;
    part operand = {0, first.start};
    bool known = first.kind == TOKEN_OPERATION;
    if (first.kind == TOKEN_OPEN) {
        open_bracket(in);
        operand = read_at_least(in, BINDS_OR);
        expect_close(in);
        advance(in);
    } else if (known && operand_count(first.op) == 0) {
        operand = read_leaf(in, first);
    } else if (is_function(first)) {
        advance(in);
        operand = read_function(in, first.op);
    } else if (known && (first.op == OP_NOT || first.op == OP_SUBTRACT)) {
        operand = read_prefixed(in, first.op);
    } else {
        refuse(in, first.start, "expected a number, a variable or (");
    }
    operand.start = first.start;
    return operand;
}

static bool next_joins(const parser *in, unsigned least)
{
    operation op = in->next.op;
    return in->next.kind == TOKEN_OPERATION && operand_count(op) == 2 && !is_function(in->next) &&
           binding_of(op) >= least;
}

/* A paper writes "i = j mod 5" for what is "(i-j)%5=0" here. */
static void notice_congruence(parser *in, part left, part right)
{
    if (in->failed || !in->last_mod || in->last_mod < right.start)
        return;
    const condition_node *other_side = node_at(in->tree, left.node);
    in->tree->like_congruence |= other_side->op != OP_REMAINDER && other_side->variables;
}

static part read_at_least(parser *in, unsigned least)
{
    if (least > BINDS_NOT && in->next.kind == TOKEN_OPERATION && in->next.op == OP_NOT)
        refuse(in, in->next.start, "%s", truth_for_number);
    part left = read_operand(in), last_compared = left;
    for (bool in_chain = false; next_joins(in, least);) {
        operation op = in->next.op;
        in->last_mod = op == OP_REMAINDER && *in->next.start != '%' ? in->next.start : in->last_mod;
        advance(in);
        if (is_comparison(op) && (in->next.kind == TOKEN_CLOSE || in->next.kind == TOKEN_END))
            refuse(in, in->next.start, "the %s is unfinished; expected a number or a variable",
                   in_chain ? "chain of comparisons" : "comparison");
        part right = read_at_least(in, binding_of(op) + 1);
        if (op == OP_EQUAL || op == OP_UNEQUAL)
            notice_congruence(in, left, right);
        if (in_chain && is_comparison(op))
            left = combine(in, OP_CHAIN, left, combine(in, op, last_compared, right));
        else
            left = combine(in, op, left, right);
        in_chain = is_comparison(op);
        last_compared = right;
    }
    return left;
}

bool condition_read(const char **text, bool about_a_move, condition *tree, text_mistake *mistake)
{
    parser in = {
        .next = token_at(*text), .about_a_move = about_a_move, .tree = tree, .mistake = mistake};
    open_bracket(&in);
    part whole = read_at_least(&in, BINDS_OR);
    expect_close(&in);
    require(&in, whole, true);
    *text = in.next.end;
    return !in.failed;
}
