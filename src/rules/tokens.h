/* Cutting the text of a condition into numbers, names and signs. */
#ifndef RULES_TOKENS_H
#define RULES_TOKENS_H

#include "rules/condition.h"

typedef enum {
    TOKEN_OPERATION, /* a number, a variable, a function or a sign: `op` says which */
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_COMMA,
    TOKEN_END,
    TOKEN_MISTAKE
} token_kind;

typedef struct {
    token_kind kind;
    operation op;  /* a minus sign is OP_SUBTRACT, wherever it stands */
    int64_t value; /* the number, or which variable */
    const char *start, *end;
    const char *advice; /* for a mistake: what is wrong, or nullptr for a name that isn't known */
} token;

/* The token at `text`, after any spaces. */
token token_at(const char *text);

#endif
