#include "prove/verdict.h"

#include <stdio.h>

#include "automata/long_numbers.h"
#include "base/error.h"
#include "prove/check/induction.h"
#include "prove/check/plain_corner.h"
#include "prove/option_search.h"

typedef struct {
    char text[200];
} position_text;

/* A message has room for the two ends of a long heap. */
static position_text shown(const char *heaps)
{
    enum { END = 40 };
    position_text out = {"("};
    for (int heap = 0; heap < 2; heap++, heaps += strlen(heaps) + 1) {
        size_t used = strlen(out.text), length = strlen(heaps);
        bool cut = length > 2 * END;
        snprintf(out.text + used, sizeof out.text - used, "%.*s%s%s%s", cut ? END : 2 * END, heaps,
                 cut ? "..." : "", cut ? heaps + length - END : "", heap ? ")" : ", ");
    }
    return out;
}

/* Splits a word into the digits of x, and then those of y. */
static digit_pair digits_of_word(workshop *work, const buffer *word, buffer *room)
{
    size_t length = BUFFER_COUNT(word, uint32_t);
    uint8_t *digits = buffer_extend(room, 2 * length);
    for (size_t i = 0; digits && i < length; i++)
        for (unsigned track = 0; track < 2; track++)
            digits[track * length + i] = (uint8_t)letter_digit(((const uint32_t *)word->data)[i],
                                                               work->numbers->digits, 2, track);
    return workshop_has_memory(work, digits != nullptr)
               /* NOLINTNEXTLINE(clang-analyzer-core.NullPointerArithm): digits is set here */
               ? (digit_pair){{digits, digits + length}, length}
               : (digit_pair){{nullptr, nullptr}, 0};
}

/* Names the first option that the automaton accepts too. */
static position_text accepted_option(workshop *work, const wythoff_rules *rules,
                                     const automaton *set, digit_pair from)
{
    game played = game_build(work, rules);
    buffer heaps = {};
    position_text option = {""};
    if (options_in_set(work, &played, set, from, 1, &heaps).listed && !work->status)
        option = shown(heaps.data);
    buffer_free(&heaps);
    buffer_free(&played.moves);
    return option;
}

static void explain(workshop *work, const claim *claimed, const flaw *found, digit_pair at,
                    const char *heaps)
{
    char it[48] = "the automaton";
    if (claimed->level_count > 1)
        snprintf(it, sizeof it, "the automaton of level %u", found->level);
    position_text where = shown(heaps);
    unsigned to_win = claimed->rules->options_to_win;
    wythoff_status wrong = WYTHOFF_DAMAGED;
    if (found->kind == FLAW_INVALID_WORD)
        workshop_fail(
            work, wrong,
            "%s accepts digits that add up to %s, but aren't how the numeration %s writes "
            "those heaps",
            it, where.text, claimed->numbers->name);
    else if (found->kind == FLAW_LEADING_ZERO)
        workshop_fail(work, wrong, "whether %s accepts %s depends on leading zeros", it,
                      where.text);
    else if (found->kind == FLAW_IN_TWO_LEVELS)
        workshop_fail(work, wrong, "%s accepts %s, which has a lower Grundy value", it, where.text);
    else if (found->kind == FLAW_ENDING)
        workshop_fail(work, wrong, "%s is wrong about %s, where the game is over", it, where.text);
    else if (found->kind == FLAW_MOVE_WITHIN && to_win == 1)
        workshop_fail(
            work, wrong, "%s accepts both %s and %s, though a move leads from one to the other", it,
            where.text,
            accepted_option(work, claimed->rules, claimed->levels[found->level], at).text);
    else if (found->kind == FLAW_MOVE_WITHIN)
        workshop_fail(work, wrong, "%s accepts %s, and also %u or more of its options", it,
                      where.text, to_win);
    else if (to_win == 1)
        workshop_fail(work, wrong, "%s accepts neither %s nor any of its options", it, where.text);
    else
        workshop_fail(work, wrong, "%s rejects %s, yet accepts fewer than %u of its options", it,
                      where.text, to_win);
}

/* The induction has accepted what the definition doesn't. No automaton should ever get here. */
static void refuse_disagreement(workshop *work, wythoff_position at)
{
    workshop_fail(work, WYTHOFF_UNDECIDED,
                  "the rules as automata differ from their definition at (%u, %u), which is a bug",
                  (unsigned)at.x, (unsigned)at.y);
}

wythoff_status claim_judge(const claim *claimed, uint64_t most_states, meter *progress,
                           counterexample *found, wythoff_limit *reached, wythoff_error *error)
{
    workshop work = workshop_open(claimed->numbers, most_states, progress);
    flaw seen = {};
    buffer digits = {};
    wythoff_position wrong;
    meter_start(progress, "checking", 0, 1);
    bool proved =
        check_by_induction(&work, claimed->rules, claimed->levels, claimed->level_count, &seen);
    if (proved && !corner_obeys_rules(claimed->numbers, claimed->rules, claimed->levels,
                                      claimed->level_count, &wrong))
        refuse_disagreement(&work, wrong);
    if (!proved && !work.status) {
        digit_pair at = digits_of_word(&work, &seen.word, &digits);
        found->level = seen.level;
        found->heaps.length = 0;
        if (decimals_of_pair(&work, at, &found->heaps))
            explain(&work, claimed, &seen, at, found->heaps.data);
    }
    buffer_free(&seen.word);
    buffer_free(&digits);
    *reached = work.limit;
    return workshop_close(&work, error);
}
