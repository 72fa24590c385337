#include "formula/closed_form.h"

/* floor(k phi) = (k + isqrt(5 k^2)) div 2. `result` is not `k`. */
static void times_phi(mpz_t result, const mpz_t k)
{
    mpz_mul(result, k, k);
    mpz_mul_ui(result, result, 5);
    mpz_sqrt(result, result);
    mpz_add(result, result, k);
    mpz_fdiv_q_2exp(result, result, 1);
}

/* Finds the heap that makes a P-position with `heap`, and says whether it is below `limit`.
 *
 * Let j = floor(heap / phi) = floor(heap phi) - heap. If `heap` is the smaller heap of a pair, that
 * is pair j + 1. Otherwise it is the larger, and j is its partner. */
static bool partner_below(mpz_t partner, const mpz_t heap, const mpz_t limit)
{
    mpz_t k, lower;
    mpz_inits(k, lower, nullptr);
    times_phi(partner, heap);
    mpz_sub(partner, partner, heap);
    mpz_add_ui(k, partner, 1);
    times_phi(lower, k);
    if (mpz_cmp(lower, heap) == 0)
        mpz_add(partner, heap, k);
    mpz_clears(k, lower, nullptr);
    return mpz_cmp(partner, limit) < 0;
}

/* Sets `move` to the P-position on the diagonal of (x, y). */
static void on_diagonal(big_position *move, const mpz_t x, const mpz_t y)
{
    bool mirrored = mpz_cmp(x, y) > 0;
    mpz_sub(move->y, y, x);
    mpz_abs(move->y, move->y);
    times_phi(move->x, move->y);
    mpz_add(move->y, move->y, move->x);
    if (mirrored)
        mpz_swap(move->x, move->y);
}

size_t formula_winning_moves(const mpz_t x, const mpz_t y, big_position moves[FORMULA_MOST_MOVES])
{
    on_diagonal(&moves[0], x, y);
    size_t count = mpz_cmp(moves[0].x, x) < 0;
    if (partner_below(moves[count].x, y, x))
        mpz_set(moves[count++].y, y);
    if (count == 2 && mpz_cmp(moves[0].x, moves[1].x) > 0) {
        mpz_swap(moves[0].x, moves[1].x);
        mpz_swap(moves[0].y, moves[1].y);
    }
    /* The one move that leaves x as it is sorts last. */
    if (partner_below(moves[count].y, x, y))
        mpz_set(moves[count++].x, x);
    return count;
}
