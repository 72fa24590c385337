#include "query/prose.h"

#include <stdio.h>

#include "base/error.h"

/* The term that lets a heap grow, or nullptr. Its moves aren't best told as amounts taken. */
static const wythoff_term *term_that_may_add(const wythoff_rules *rules)
{
    const wythoff_term *term = wythoff_rules_term(rules, 0);
    for (size_t next = 1; term && !term->may_add; next++)
        term = wythoff_rules_term(rules, next);
    return term;
}

/* Whether dx and dy may be taken from any position. A heap that grows has an amount below 0. */
static bool is_plain_take(const wythoff_rules *rules, const mpz_t dx, const mpz_t dy)
{
    return mpz_fits_ulong_p(dx) && mpz_fits_ulong_p(dy) &&
           wythoff_rules_take(rules, mpz_get_ui(dx), mpz_get_ui(dy));
}

/* Prints a line such as "  Win: take 5 from both heaps, to (4, 7)." */
static void print_move(const answer *result, const char *label, const big_position *to)
{
    mpz_t dx, dy;
    mpz_inits(dx, dy, nullptr);
    mpz_sub(dx, result->position.x, to->x);
    mpz_sub(dy, result->position.y, to->y);
    printf("  %s ", label);
    const wythoff_term *adding = term_that_may_add(result->rules);
    if (adding && !is_plain_take(result->rules, dx, dy))
        printf("%s off the edge", adding->text);
    else if (mpz_sgn(dy) == 0)
        gmp_printf("take %Zd from the first heap", dx);
    else if (mpz_sgn(dx) == 0)
        gmp_printf("take %Zd from the second heap", dy);
    else if (mpz_cmp(dx, dy) == 0)
        gmp_printf("take %Zd from both heaps", dx);
    else
        gmp_printf("take %Zd from the first heap and %Zd from the second", dx, dy);
    gmp_printf(", to (%Zd, %Zd).\n", to->x, to->y);
    mpz_clears(dx, dy, nullptr);
}

static void print_win(const answer *result)
{
    unsigned block = wythoff_rules_block(result->rules);
    fputs("a win for the player to move", stdout);
    if (result->move_count == 0 && !result->has_ended)
        fputs(", who has no move: under misere that wins", stdout);
    else if (block > 1)
        printf(": %s%zu moves win, and the opponent may forbid only %u",
               result->more ? "over " : "", result->move_count, block - 1);
    puts(".");
    for (size_t i = 0; i < result->move_count; i++)
        print_move(result, i ? "Or:    " : "To win:", &result->moves[i]);
}

/* Under other rules, a pair that lies off the board would shift the numbers of later ones. */
static void print_loss(const answer *result)
{
    bool mirrored = mpz_cmp(result->position.x, result->position.y) > 0;
    if (result->from_proof)
        puts("a loss for the player to move.");
    else
        gmp_printf("a loss for the player to move: it is %spair %Zd%s.\n",
                   mirrored ? "the mirror image of " : "", result->pair,
                   is_wythoffs_game(result->rules) ? "" : " in this table");
    for (size_t i = 0; i < result->move_count; i++)
        print_move(result, "The winner must forbid:", &result->moves[i]);
}

static void print_depth(const answer *result)
{
    if (result->depth == 0) {
        puts("  Depth 0: the game is over.");
        return;
    }
    printf("  Depth %u: with best play, %u move%s to the end.\n", result->depth, result->depth,
           result->depth == 1 ? "" : "s");
    print_move(result, result->outcome == WYTHOFF_N ? "The fastest win:" : "To hold out longest:",
               &result->best);
}

void print_prose(const answer *result)
{
    gmp_printf("(%Zd, %Zd) is ", result->position.x, result->position.y);
    (result->outcome == WYTHOFF_N ? print_win : print_loss)(result);
    if (result->more)
        printf("  There are more such moves than these %s.\n", grouped(result->move_count).text);
    if (result->has_ended)
        printf("  There is no move: the rules end the game here, and that player has %s.\n",
               result->outcome == WYTHOFF_N ? "won" : "lost");
    if (result->values & WYTHOFF_DEPTH)
        print_depth(result);
    if (result->grundy == WYTHOFF_ABOVE_LEVELS)
        printf("  Grundy value above %u, the highest level in this %s.\n", result->level_count - 1,
               result->from_proof ? "proof" : "table");
    else if (result->values & WYTHOFF_GRUNDY)
        printf("  Grundy value %u.\n", result->grundy);
}
