#include "check/known_formulas.h"

#include "base/arith.h"

constexpr uint64_t NONE = UINT64_MAX;

enum { MOST_STEPS = 64 };

/* Fraenkel's pair n has x = floor(n (1 + b)), where b = (sqrt(A^2 + 4) - A) / 2 is the positive
 * root of b^2 + A b = 1. So m <= n b exactly when m^2 + A m n <= n^2. With n below 2^51 and A below
 * 2^10, that fits in 128 bits. */
static bool is_within(const formula *form, uint64_t m, uint64_t n)
{
    return (uint128)m * (m + form->width * n) <= (uint128)n * n;
}

static void jump_to(formula *form, uint64_t x)
{
    /* The last n whose heap is below x: the last for which x - n is more than n b. */
    form->n = 0;
    for (uint64_t bit = WYTHOFF_MAX_SIZE; bit; bit /= 2)
        if (form->n + bit < x && !is_within(form, x - form->n - bit, form->n + bit))
            form->n += bit;
    form->extra = 0;
    for (uint64_t bit = WYTHOFF_MAX_SIZE; bit; bit /= 2)
        if (is_within(form, form->extra + bit, form->n))
            form->extra += bit;
}

/* The larger heap of the pair whose smaller heap is x, or NONE. It steps on from the last pair
 * needed, unless that is past x or so far back that a jump is cheaper. */
static uint64_t partner(formula *form, uint64_t x)
{
    if (x + 1 < form->n + form->extra || x > form->n + form->extra + MOST_STEPS)
        jump_to(form, x);
    while (form->n + form->extra < x)
        form->extra += is_within(form, form->extra + 1, ++form->n);
    return form->n + form->extra == x ? x + form->width * form->n : NONE;
}

static uint64_t least_from(uint64_t y, uint64_t a, uint64_t b)
{
    a = a < y ? NONE : a;
    b = b < y ? NONE : b;
    return MIN(a, b);
}

static uint64_t fraenkel(formula *form, uint64_t x, uint64_t y)
{
    return least_from(y, partner(form, x), NONE);
}

/* (0, 1) and (2, 2) in place of (0, 0) and (1, 2). */
static uint64_t misere(formula *form, uint64_t x, uint64_t y)
{
    return x > 2 ? fraenkel(form, x, y) : least_from(y, x == 0 ? 1 : NONE, x == 2 ? 2 : NONE);
}

/* (0, 0), (n, 2n + 1), and twice each of Wythoff's pairs plus (2, 2). */
static uint64_t blocking_2(formula *form, uint64_t x, uint64_t y)
{
    uint64_t half = x && x % 2 == 0 ? partner(form, x / 2 - 1) : NONE;
    return y == 0 ? 0 : least_from(y, 2 * x + 1, half == NONE ? NONE : 2 * half + 2);
}

static uint64_t blocking_3(formula *, uint64_t x, uint64_t y)
{
    return y == 0 ? 0 : least_from(y, 2 * x + 1, 2 * x + 2);
}

static uint64_t nim(formula *, uint64_t x, uint64_t y)
{
    return least_from(y, x, NONE);
}

static uint64_t king(formula *, uint64_t x, uint64_t y)
{
    return x % 2 ? NONE : y + y % 2;
}

bool formula_for(const wythoff_rules *rules, formula *form)
{
    static const struct {
        const char *spec;
        uint64_t (*next)(formula *form, uint64_t x, uint64_t y);
    } formulas[] = {
        {WYTHOFF_SPEC, fraenkel},
        {WYTHOFF_SPEC "+misere", misere},
        {WYTHOFF_SPEC "+block:2", blocking_2},
        {WYTHOFF_SPEC "+block:3", blocking_3},
        {"rook", nim},
        {"leap:0,1+leap:1,1", king},
    };
    /* From the terms, not the shapes, which the solvers work from. */
    const term *terms = rules->terms.at;
    *form = (formula){.width = 1};
    if (rules->terms.count == 2 && terms[0].kind == TERM_ROOK && terms[1].kind == TERM_BAND)
        *form = (formula){.next = fraenkel, .width = terms[1].numbers[0]};
    for (size_t i = 0; i < COUNT_OF(formulas); i++)
        if (rules_are(rules, formulas[i].spec))
            form->next = formulas[i].next;
    return form->next != nullptr;
}

uint64_t formula_next(void *form, uint64_t x, uint64_t y)
{
    return ((formula *)form)->next(form, x, y);
}
