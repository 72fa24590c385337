/* In a numeration that doesn't suit the game, the states grow as the square root of the board. In
 * one that does, they level off. So the likeliest contender is the one with the fewest states for
 * that square root, and the others are given up as soon as they have many times more.
 *
 * Checking a wrong guess can take far longer than solving the next board. So while boards are
 * small, a guess is checked only once it is *steady*: the same as it was with fewer digits to go
 * by.
 */
#include "prove/contest.h"

#include "base/error.h"
#include "prove/guess/guess.h"

enum {
    FEWEST_DIGITS = 5,    /* with fewer, a guess says too little to be weighed against others */
    ALWAYS_ALLOWED = 500, /* states, whatever the others need */
    LEAD_ALLOWED = 2,     /* times the fewest states, for the half of the board that is guessed */
    LEAD_FROM_SIZE = 1 << 19, /* from here on, a favourite that levels off is left alone */
    DEAR_SIZE = 1 << 24,      /* from here on, a check may save time, and giving up is for good */
    LEVELLED_OFF = 25,        /* times the size: the square of the states of a hopeful guess */
    HOPELESS_CHECK = 1 << 16  /* states, for a check that can only find a counterexample */
};

static size_t contender_count(const contest *held)
{
    return held->record->numeration_count;
}

void contest_begin(contest *held)
{
    for (size_t i = 0; i < contender_count(held); i++)
        held->contenders[i] = (contender){&held->record->numerations[i], .states = UINT64_MAX};
}

void contest_end(contest *held)
{
    for (size_t i = 0; i < contender_count(held); i++) {
        wythoff_proof_close(held->contenders[i].guess);
        buffer_free(&held->contenders[i].found.heaps);
    }
}

static uint128 squared(uint64_t states)
{
    return (uint128)states * states;
}

static bool is_likelier(const contender *a, const contender *b)
{
    if (!a->guess != !b->guess || a->is_steady != b->is_steady)
        return a->guess && (!b->guess || a->is_steady);
    uint128 a_weight = a->states, b_weight = b->states;
    if (a->guess && !a->is_steady) {
        a_weight = squared(a->states) * place_value(b->numbers, b->digits);
        b_weight = squared(b->states) * place_value(a->numbers, a->digits);
    }
    return a_weight != b_weight ? a_weight < b_weight : a->numbers < b->numbers;
}

static void rank_contenders(contest *held)
{
    contender *all = held->contenders;
    for (size_t i = 1; i < contender_count(held); i++) {
        contender moved = all[i];
        size_t at = i;
        for (; at && is_likelier(&moved, &all[at - 1]); at--)
            all[at] = all[at - 1];
        all[at] = moved;
    }
}

/* Leaves *guess nullptr if it passes the cap, and then says so in *met. Other failures are there
 * too. */
static wythoff_status guess_levels(const contest *held, const contender *by, unsigned digits,
                                   table_boxes *const *boxes, uint64_t most_states,
                                   wythoff_proof **guess, obstacle *met)
{
    wythoff_status status = proof_begin(held->record->rules->spec, by->numbers, guess, &met->why);
    if (!status) {
        wythoff_proof *made = *guess;
        made->work.most_states = most_states;
        made->work.loop = pace_start(held->progress);
        for (; made->level_count < held->level_count; made->level_count++)
            made->levels[made->level_count] =
                guess_automaton(&made->work, boxes[made->level_count], digits);
        made->work.loop = pace_start(nullptr);
        status = made->work.status;
        if (status)
            *met = (obstacle){made->work.limit, made->work.why};
    }
    if (status) {
        wythoff_proof_close(*guess);
        *guess = nullptr;
    }
    return status == WYTHOFF_UNDECIDED ? WYTHOFF_OK : status;
}

static bool are_same(const wythoff_proof *a, const wythoff_proof *b)
{
    bool same = a && b;
    for (size_t level = 0; same && level < a->level_count; level++)
        same = automata_equal(a->levels[level], b->levels[level]);
    return same;
}

static bool is_slow_growth(uint64_t states, uint64_t size, uint64_t next_states, uint64_t next_size)
{
    enum { UNIT = 64 };
    uint64_t growth = MIN(next_states * UNIT / MAX(states, 1), UINT16_MAX);
    return squared(growth * growth) * size <= squared((uint64_t)UNIT * UNIT) * next_size;
}

static wythoff_status guess_again(contest *held, contender *by, table_boxes *const *boxes,
                                  uint64_t size, uint64_t most_states, obstacle *met)
{
    wythoff_proof *guess;
    TRY(guess_levels(held, by, by->digits, boxes, most_states, &guess, met));
    wythoff_guess made = {by->numbers->name,
                          place_value(by->numbers, by->digits),
                          most_states,
                          WYTHOFF_GUESS_TOO_LARGE,
                          {0}};
    by->is_steady = are_same(guess, by->guess);
    uint64_t states_before = by->states;
    by->states = guess ? 0 : UINT64_MAX;
    for (size_t level = 0; guess && level < held->level_count; level++) {
        by->states += made.states = states_shown(guess->levels[level]);
        made.fate = WYTHOFF_GUESS_UNCHECKED;
    }
    by->is_slowing =
        guess && by->guess &&
        is_slow_growth(states_before, contender_record(held, by)->size, by->states, made.size);
    if (by->is_steady && contender_record(held, by)->fate == WYTHOFF_GUESS_REFUTED)
        made.fate = WYTHOFF_GUESS_REFUTED;
    else
        by->found.heaps.length = 0;
    wythoff_proof_close(by->guess);
    by->guess = guess;
    by->is_out = !guess && (size >= DEAR_SIZE || most_states == held->most_states);
    by->record = BUFFER_COUNT(&held->record->guesses, wythoff_guess);
    buffer_append(&held->record->guesses, &made, sizeof made);
    return held->record->guesses.failed ? FAIL_MEMORY(&met->why) : WYTHOFF_OK;
}

static bool is_hopeful(const contender *by)
{
    return squared(by->states) <= (uint128)LEVELLED_OFF * place_value(by->numbers, by->digits);
}

/* The last board may have been too small, though one digit fewer than this one has is enough. */
static wythoff_status see_if_steady(const contest *held, contender *by, table_boxes *const *boxes,
                                    wythoff_error *error)
{
    if (!by->guess || by->is_steady || !is_hopeful(by) || by->digits == 0)
        return WYTHOFF_OK;
    wythoff_proof *earlier;
    obstacle met;
    wythoff_status status =
        guess_levels(held, by, by->digits - 1, boxes, held->most_states, &earlier, &met);
    by->is_steady = are_same(by->guess, earlier);
    wythoff_proof_close(earlier);
    return status ? FAIL(error, status, "%s", met.why.message) : WYTHOFF_OK;
}

wythoff_status contest_guess(contest *held, table_boxes *const *levels, uint64_t size,
                             wythoff_error *error)
{
    uint64_t fewest = UINT64_MAX;
    meter_start(held->progress, "guessing", 0, contender_count(held));
    for (contender *each = held->contenders; each < held->contenders + contender_count(held);
         each++) {
        unsigned digits = digits_within(each->numbers, size);
        bool is_favourite = each == held->contenders;
        if (!each->is_out && (digits > each->digits || (is_favourite && !each->guess)) &&
            (digits >= FEWEST_DIGITS || is_favourite)) {
            uint64_t allowed = MAX(capped_mul(fewest, LEAD_ALLOWED), ALWAYS_ALLOWED);
            obstacle met = {};
            each->digits = digits;
            wythoff_status status =
                guess_again(held, each, levels, size, MIN(allowed, held->most_states), &met);
            if (status)
                return FAIL(error, status, "%s", met.why.message);
            if (is_favourite)
                held->met = met;
            fewest = MIN(fewest, each->states);
        }
        TRY(meter_add(held->progress, 1, error));
    }
    rank_contenders(held);
    if (size >= LEAD_FROM_SIZE && held->contenders->is_slowing)
        for (size_t i = 1; i < contender_count(held); i++)
            held->contenders[i].is_out = true;
    return see_if_steady(held, held->contenders, levels, error);
}

/* The cap on states for the check of a guess; 0 if it isn't worth one. */
static uint64_t check_allowance(const contest *held, const contender *of, bool is_last)
{
    uint64_t size = place_value(of->numbers, of->digits);
    if (contender_record(held, of)->fate != WYTHOFF_GUESS_UNCHECKED)
        return 0;
    if (of->is_steady)
        return held->most_states;
    if (of != held->contenders || (!is_last && size < DEAR_SIZE))
        return 0;
    return MIN(held->most_states, !is_hopeful(of) ? HOPELESS_CHECK
                                  : is_last       ? UINT64_MAX
                                                  : size / (DEAR_SIZE / HOPELESS_CHECK));
}

wythoff_status contest_check(contest *held, bool is_last, wythoff_proof **proof,
                             wythoff_error *error)
{
    for (contender *each = held->contenders;
         each < held->contenders + contender_count(held) && each->guess; each++) {
        wythoff_guess *record = contender_record(held, each);
        bool is_favourite = each == held->contenders;
        uint64_t allowed = check_allowance(held, each, is_last);
        if (!allowed)
            continue;
        obstacle met;
        wythoff_status status =
            proof_judge(each->guess, allowed, held->progress, &each->found, &met.limit, &met.why);
        record->fate = status == WYTHOFF_OK        ? WYTHOFF_GUESS_PROVED
                       : status == WYTHOFF_DAMAGED ? WYTHOFF_GUESS_REFUTED
                                                   : WYTHOFF_GUESS_TOO_HARD;
        if (status == WYTHOFF_OK) {
            TRY(findings_settle(held->record, record, &each->found, error));
            *proof = each->guess;
            each->guess = nullptr;
            break;
        }
        if (status != WYTHOFF_DAMAGED && status != WYTHOFF_UNDECIDED)
            return FAIL(error, status, "%s", met.why.message);
        if (is_favourite && status == WYTHOFF_UNDECIDED && allowed == held->most_states)
            held->met = met;
    }
    return WYTHOFF_OK;
}

uint64_t contest_useful_size(const contest *held, uint64_t size)
{
    uint64_t useful = 1;
    for (const contender *each = held->contenders; each < held->contenders + contender_count(held);
         each++)
        if (!each->is_out)
            useful = MAX(useful, place_value(each->numbers, digits_within(each->numbers, size)));
    return useful;
}
