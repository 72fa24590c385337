#include "prove/check/game_automata.h"

#include "automata/deduct.h"
#include "base/error.h"
#include "prove/check/condition_automata.h"

wythoff_status game_allow(const wythoff_rules *rules, uint32_t level, wythoff_error *error)
{
    for (size_t i = 0; i < rules->terms.count; i++)
        if (!condition_is_linear(&rules->meanings[i].tree))
            return FAIL(
                error, WYTHOFF_INVALID,
                "rules '%.300s': a proof needs linear rules, which multiply and divide only "
                "by constants, and '%.300s' isn't; a table of any size can still be made",
                rules->name, rules->terms.at[i].text);
    if (level > WYTHOFF_MAX_LEVEL)
        return FAIL(error, WYTHOFF_INVALID, "Grundy levels go up to the limit of 255");
    return rules_allow(rules, level ? WYTHOFF_GRUNDY : 0, false, error);
}

/* The order in which moves are best taken off the half x <= y: first those that account for most of
 * it, so that the rest have few positions left to follow. */
typedef enum { DOWN_A_COLUMN, ACROSS, ALONG_A_ROW, LEAP, MOVE_KINDS } move_kind;

static move_kind kind_of(const clause *of)
{
    move step;
    if (clause_is_leap(of, &step))
        return LEAP;
    return !clause_is_slide(of, &step) ? ACROSS
           : step.dx == 0              ? DOWN_A_COLUMN
           : step.dy == 0              ? ALONG_A_ROW
                                       : ACROSS;
}

static bool has_loose_clause(const wythoff_rules *rules, size_t index)
{
    bool found = false;
    for (size_t i = 0; i < rules_clause_count(rules); i++)
        found |= rules_clause(rules, i)->term == index && rules_clause(rules, i)->loose;
    return found;
}

/* Keeps it to the moves that lower x + y; and under `block`, where options are counted, to those
 * that no earlier one has. Even one term can have a move twice: slide:2,2 is its own mirror image.
 * `taking` is discarded. */
static void add_move(workshop *work, game *played, const automaton *taking, const automaton *lowers)
{
    const automaton *added = automata_combine(work, taking, BOTH, lowers);
    automaton_discard(work, taking);
    for (size_t i = 0; rules_have_blocking(played->rules) && i < game_move_count(played); i++) {
        const automaton *whole = added;
        added = automata_combine(work, whole, BUT_NOT, game_move(played, i));
        automaton_discard(work, whole);
    }
    buffer_append(&played->moves, (const void *)&added, sizeof(const automaton *));
    workshop_has_memory(work, !played->moves.failed);
}

static void add_moves(workshop *work, game *played)
{
    const wythoff_rules *rules = played->rules;
    const clause lowering = {
        .count = 1, .at = {{.times = {[VAR_I] = 1, [VAR_J] = 1}, .low = 1, .high = NO_HIGH}}};
    const automaton *lowers = clause_automaton(work, &lowering, MOVE_TRACKS);
    for (move_kind kind = 0; kind < MOVE_KINDS; kind++)
        for (size_t i = 0; i < rules_clause_count(rules); i++) {
            const clause *each = rules_clause(rules, i);
            if (kind_of(each) == kind && !has_loose_clause(rules, each->term))
                add_move(work, played, clause_automaton(work, each, MOVE_TRACKS), lowers);
        }
    /* A loose clause of linear rules stands for more cases than a solver keeps. Only a typed `move`
     * has such, and that never adds to a heap. */
    const clause taking = {.count = 2,
                           .at = {{.times = {[VAR_I] = 1}, .high = NO_HIGH},
                                  {.times = {[VAR_J] = 1}, .high = NO_HIGH}}};
    for (size_t index = 0; index < rules->terms.count; index++)
        if (has_loose_clause(rules, index))
            add_move(work, played,
                     condition_automaton(work, &rules->meanings[index].tree,
                                         clause_automaton(work, &taking, MOVE_TRACKS)),
                     lowers);
    automaton_discard(work, lowers);
}

/* From the conditions themselves: the solvers' clauses for these hold only as far as boards go. */
static const automaton *ending(workshop *work, const game *played, wythoff_role role)
{
    const automaton *where = automata_combine(work, played->all, BUT_NOT, played->all);
    for (size_t index = 0; index < played->rules->terms.count; index++) {
        const term_meaning *meaning = &played->rules->meanings[index];
        if (meaning->shown.role == role)
            where = automata_combine(work, where, EITHER,
                                     condition_automaton(work, &meaning->tree, played->all));
    }
    return where;
}

game game_build(workshop *work, const wythoff_rules *rules)
{
    game played = {rules, .all = valid_words(work, 2, 1)};
    played.lost = ending(work, &played, WYTHOFF_TERM_LOSS);
    played.won =
        automata_combine(work, ending(work, &played, WYTHOFF_TERM_WIN), BUT_NOT, played.lost);
    add_moves(work, &played);
    return played;
}

const automaton *game_shortfall(workshop *work, const game *played, const automaton *among,
                                const automaton *set, unsigned wanted)
{
    const automaton *left = automata_combine(work, valid_words(work, 2, wanted), BOTH, among);
    size_t i = 0;
    for (; i < game_move_count(played) && !accepts_nothing(left); i++) {
        const automaton *before = left;
        left = automaton_deduct(work, (reading){before, "xy"}, "uv",
                                (reading){game_move(played, i), MOVE_TRACKS}, (reading){set, "uv"});
        automaton_discard(work, before);
        workshop_count(work, 1);
    }
    workshop_count(work, game_move_count(played) - i);
    return work->status ? nullptr : left;
}
