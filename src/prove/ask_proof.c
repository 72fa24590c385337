/* Answering from a proof: the automata read the position's digits, and that is all. */
#include <stdlib.h>

#include "base/error.h"
#include "prove/option_search.h"
#include "prove/proof.h"

typedef struct {
    wythoff_answer shown; /* first, so that the caller's pointer is one to the whole */
    buffer heaps, moves;
} owned_answer;

static wythoff_status check_heap(const char *heap, wythoff_error *error)
{
    size_t length = strspn(heap, "0123456789");
    if (!length || heap[length])
        return FAIL(error, WYTHOFF_INVALID,
                    "the heap '%.60s' isn't a whole number in decimal digits", heap);
    if (length - strspn(heap, "0") > WYTHOFF_MAX_HEAP_DIGITS)
        return FAIL(error, WYTHOFF_INVALID, "a heap has %s digits, and the limit is %s",
                    grouped(length - strspn(heap, "0")).text,
                    grouped(WYTHOFF_MAX_HEAP_DIGITS).text);
    return WYTHOFF_OK;
}

static bool accepts(const wythoff_proof *proof, const automaton *set, digit_pair at)
{
    uint32_t state = first_state(set);
    for (size_t i = 0; i < at.length; i++)
        state = state_row(set, state)[at.heaps[0][i] * proof->numbers.digits + at.heaps[1][i]];
    return state_value(set, state);
}

static void add_moves(workshop *work, const wythoff_proof *proof, digit_pair at, size_t most,
                      owned_answer *answer)
{
    option_count count =
        options_in_set(work, &proof->played, proof->levels[0], at, most, &answer->heaps);
    const char *heap = answer->heaps.data;
    for (size_t i = 0; i < count.listed; i++) {
        wythoff_heaps option = {heap, heap + strlen(heap) + 1};
        heap = option.y + strlen(option.y) + 1;
        buffer_append(&answer->moves, &option, sizeof option);
    }
    workshop_has_memory(work, !answer->moves.failed);
    answer->shown.moves = answer->moves.data;
    answer->shown.move_count = count.listed;
    answer->shown.more = count.more;
}

static void fill_in(workshop *work, const wythoff_proof *proof, digit_pair at, size_t most_moves,
                    owned_answer *answer)
{
    wythoff_answer *shown = &answer->shown;
    shown->grundy = WYTHOFF_ABOVE_LEVELS;
    for (size_t level = proof->level_count; level-- > 0;)
        if (accepts(proof, proof->levels[level], at))
            shown->grundy = (uint32_t)level;
    shown->outcome = shown->grundy == 0 ? WYTHOFF_P : WYTHOFF_N;
    shown->ending = accepts(proof, proof->played.lost, at)  ? WYTHOFF_TERM_LOSS
                    : accepts(proof, proof->played.won, at) ? WYTHOFF_TERM_WIN
                                                            : WYTHOFF_TERM_OTHER;
    shown->game_over = most_moves && (shown->ending || accepts(proof, proof->stuck, at));
    if (most_moves && !shown->game_over)
        add_moves(work, proof, at, most_moves, answer);
}

wythoff_status wythoff_proof_ask(const wythoff_proof *proof, wythoff_heaps position,
                                 size_t most_moves, const wythoff_run *run, wythoff_answer **answer,
                                 wythoff_error *error)
{
    REQUIRE(error, answer);
    *answer = nullptr;
    REQUIRE(error, proof, position.x, position.y);
    TRY(check_heap(position.x, error));
    TRY(check_heap(position.y, error));
    owned_answer *made = calloc(1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    meter progress = meter_of_run(run);
    meter_start(&progress, "answering", 0, 1);
    workshop work = workshop_like(&proof->work, &progress);
    buffer digits = {};
    digit_pair at = pair_of_decimals(&work, position, &digits);
    if (!work.status)
        fill_in(&work, proof, at, most_moves, made);
    buffer_free(&digits);
    wythoff_status status = workshop_close(&work, error);
    if (status)
        wythoff_answer_free(&made->shown);
    else
        *answer = &made->shown;
    /* Too little memory is no doubt about the answer. */
    return status == WYTHOFF_UNDECIDED ? WYTHOFF_SYSTEM : status;
}

void wythoff_answer_free(wythoff_answer *answer)
{
    owned_answer *whole = (owned_answer *)answer;
    if (!whole)
        return;
    buffer_free(&whole->heaps);
    buffer_free(&whole->moves);
    free(whole);
}
