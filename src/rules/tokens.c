#include "rules/tokens.h"

#include <string.h>

constexpr int64_t MAX_CONSTANT = 1'000'000'000'000'000'000;

typedef struct {
    const char *text;
    token_kind kind;
    operation op;
    int64_t value;
    const char *advice;
} spelling;

#define SIGN(text, op) {text, TOKEN_OPERATION, op, 0, nullptr}
#define VARIABLE(text, which) {text, TOKEN_OPERATION, OP_VARIABLE, which, nullptr}
#define MARK(text, kind) {text, kind, OP_NUMBER, 0, nullptr}
#define SLIP(text, advice) {text, TOKEN_MISTAKE, OP_NUMBER, 0, advice}

static const char no_powers[] = "there are no powers; write x*x for a square";

/* A sign comes before any shorter one that begins it. */
static const spelling signs[] = {
    SLIP("=<", "write <= for 'at most'"),
    SLIP("=>", "write >= for 'at least'"),
    SLIP("<>", "write != for 'not equal'"),
    SLIP("=!", "write != for 'not equal'"),
    SLIP("**", no_powers),
    SIGN("==", OP_EQUAL),
    SIGN("!=", OP_UNEQUAL),
    SIGN("<=", OP_AT_MOST),
    SIGN(">=", OP_AT_LEAST),
    SIGN("&&", OP_AND),
    SIGN("||", OP_OR),
    SIGN("//", OP_DIVIDE),
    SIGN("≠", OP_UNEQUAL),
    SIGN("≤", OP_AT_MOST),
    SIGN("≥", OP_AT_LEAST),
    SIGN("−", OP_SUBTRACT),
    SIGN("×", OP_MULTIPLY),
    SIGN("·", OP_MULTIPLY),
    SIGN("=", OP_EQUAL),
    SIGN("<", OP_LESS),
    SIGN(">", OP_GREATER),
    SIGN("!", OP_NOT),
    SIGN("+", OP_ADD),
    SIGN("-", OP_SUBTRACT),
    SIGN("*", OP_MULTIPLY),
    SIGN("/", OP_DIVIDE),
    SIGN("%", OP_REMAINDER),
    MARK("(", TOKEN_OPEN),
    MARK(")", TOKEN_CLOSE),
    MARK(",", TOKEN_COMMA),
    SLIP("^", no_powers),
    SLIP("²", no_powers),
    SLIP("|", "write abs(a) for |a|, and 'or' between alternatives"),
    SLIP("&", "write 'and' between conditions; there are no bitwise operators"),
    SLIP(".", "numbers are whole here; multiply both sides to clear a fraction"),
    SLIP("≡", "write a congruence as (a-b)%m=0"),
    SLIP("[", "only round brackets are read"),
    SLIP("{", "only round brackets are read"),
    SLIP("⌊", "write a/b, which rounds down"),
};

static const spelling names[] = {
    VARIABLE("x", VAR_X),
    VARIABLE("y", VAR_Y),
    VARIABLE("i", VAR_I),
    VARIABLE("j", VAR_J),
    SIGN("abs", OP_ABS),
    SIGN("min", OP_MIN),
    SIGN("max", OP_MAX),
    SIGN("mod", OP_REMAINDER),
    SIGN("not", OP_NOT),
    SIGN("and", OP_AND),
    SIGN("or", OP_OR),
    SLIP("xor", "there are no bitwise operators"),
    SLIP("in", "there are no sets; write i=1 or i=2"),
    SLIP("floor", "write a/b, which rounds down"),
};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static token spelled(const spelling *as, const char *start)
{
    return (token){as->kind, as->op, as->value, start, start + strlen(as->text), as->advice};
}

static token number_at(const char *start)
{
    token number = {.kind = TOKEN_OPERATION, .op = OP_NUMBER, .start = start, .end = start};
    for (; is_digit(*number.end); number.end++) {
        int digit = *number.end - '0';
        if (number.value > (MAX_CONSTANT - digit) / 10) {
            number.kind = TOKEN_MISTAKE;
            number.advice = "this number is past the limit of 10^18";
            break;
        }
        number.value = 10 * number.value + digit;
    }
    return number;
}

static token name_at(const char *start)
{
    size_t length = 0;
    while (is_letter(start[length]))
        length++;
    for (const spelling *name = names; name < names + COUNT_OF(names); name++) {
        size_t same = 0;
        while (same < length && (start[same] | 0x20) == name->text[same])
            same++;
        if (same == length && !name->text[same])
            return spelled(name, start);
    }
    return (token){.kind = TOKEN_MISTAKE, .start = start, .end = start + length};
}

token token_at(const char *text)
{
    const char *start = text + strspn(text, " \t\r\n");
    if (!*start)
        return (token){.kind = TOKEN_END, .start = start, .end = start};
    if (is_digit(*start))
        return number_at(start);
    if (is_letter(*start))
        return name_at(start);
    for (const spelling *sign = signs; sign < signs + COUNT_OF(signs); sign++)
        if (!strncmp(start, sign->text, strlen(sign->text)))
            return spelled(sign, start);
    return (token){.kind = TOKEN_MISTAKE,
                   .start = start,
                   .end = start + 1,
                   .advice = "this sign has no meaning in a condition"};
}
