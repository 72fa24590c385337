#include "query/answer.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "cli/progress.h"

enum { MOST_PROOF_MOVES = 1000 };

void answer_init(answer *result, answer_format format, const wythoff_rules *rules, unsigned values)
{
    *result = (answer){.format = format, .rules = rules, .values = values};
    mpz_inits(result->position.x, result->position.y, result->pair, result->best.x, result->best.y,
              nullptr);
}

void answer_clear(answer *result)
{
    for (size_t i = 0; i < result->move_capacity; i++)
        mpz_clears(result->moves[i].x, result->moves[i].y, nullptr);
    free(result->moves);
    mpz_clears(result->position.x, result->position.y, result->pair, result->best.x, result->best.y,
               nullptr);
}

wythoff_status answer_reserve(answer *result, size_t count, wythoff_error *error)
{
    if (count <= result->move_capacity)
        return WYTHOFF_OK;
    big_position *moves = realloc(result->moves, count * sizeof *moves);
    if (!moves)
        return FAIL_MEMORY(error);
    for (size_t i = result->move_capacity; i < count; i++)
        mpz_inits(moves[i].x, moves[i].y, nullptr);
    result->moves = moves;
    result->move_capacity = count;
    return WYTHOFF_OK;
}

wythoff_status answer_by_formula(answer *result, const mpz_t x, const mpz_t y, wythoff_error *error)
{
    TRY(answer_reserve(result, FORMULA_MOST_MOVES, error));
    mpz_set(result->position.x, x);
    mpz_set(result->position.y, y);
    result->move_count = formula_winning_moves(x, y, result->moves);
    result->outcome = result->move_count ? WYTHOFF_N : WYTHOFF_P;
    mpz_sub(result->pair, y, x);
    mpz_abs(result->pair, result->pair);
    return WYTHOFF_OK;
}

static wythoff_status take_answer(answer *result, const wythoff_answer *found, wythoff_error *error)
{
    TRY(answer_reserve(result, found->move_count, error));
    for (size_t i = 0; i < found->move_count; i++) {
        mpz_set_str(result->moves[i].x, found->moves[i].x, 10);
        mpz_set_str(result->moves[i].y, found->moves[i].y, 10);
    }
    result->move_count = found->move_count;
    result->more = found->more;
    result->outcome = found->outcome;
    result->grundy = result->values & WYTHOFF_GRUNDY ? found->grundy : 0;
    result->has_ended = found->ending != WYTHOFF_TERM_OTHER;
    return WYTHOFF_OK;
}

wythoff_status answer_by_proof(answer *result, const wythoff_proof *proof, const mpz_t x,
                               const mpz_t y, wythoff_error *error)
{
    mpz_set(result->position.x, x);
    mpz_set(result->position.y, y);
    char *x_digits = mpz_get_str(nullptr, 10, x), *y_digits = mpz_get_str(nullptr, 10, y);
    size_t most_moves = result->format == FORMAT_OUTCOME ? 0 : MOST_PROOF_MOVES;
    progress_bar bar = {};
    wythoff_run shown = {.progress = progress_show, .context = &bar};
    wythoff_answer *found = nullptr;
    wythoff_status status = wythoff_proof_ask(proof, (wythoff_heaps){x_digits, y_digits},
                                              most_moves, &shown, &found, error);
    progress_clear(&bar);
    free(x_digits);
    free(y_digits);
    if (status == WYTHOFF_OK)
        status = take_answer(result, found, error);
    wythoff_answer_free(found);
    return status;
}

bool is_wythoffs_game(const wythoff_rules *rules)
{
    return !strcmp(wythoff_rules_name(rules), "wythoff");
}
