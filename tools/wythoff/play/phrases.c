#include "play/phrases.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"

phrase named(wythoff_position position)
{
    phrase result;
    snprintf(result.text, sizeof result.text, "(%" PRIu64 ", %" PRIu64 ")", position.x, position.y);
    return result;
}

static size_t count_terms(const wythoff_rules *rules, wythoff_role role)
{
    size_t count = 0;
    const wythoff_term *term;
    for (size_t index = 0; (term = wythoff_rules_term(rules, index)); index++)
        count += term->role == role;
    return count;
}

/* How the game ends, where that isn't as in the game `base`, which may be nullptr. */
static const char *ending_in_title(const wythoff_rules *rules, const wythoff_rules *base)
{
    size_t endings = count_terms(rules, WYTHOFF_TERM_LOSS) + count_terms(rules, WYTHOFF_TERM_WIN);
    if (endings > count_terms(base, WYTHOFF_TERM_LOSS))
        return ", ending on marked squares";
    if (!wythoff_rules_have(rules, "misere"))
        return "";
    return endings ? ", where having no move wins" : ", where the last move loses";
}

/* A mix is called after the game that its name starts with, as wythoff+leap:1,3 is after wythoff.
 * A name that starts with a condition has no such game. */
wythoff_status title_in_words(const wythoff_rules *rules, game_title *title, wythoff_error *error)
{
    const char *name = wythoff_rules_name(rules);
    size_t length = strcspn(name, "+(");
    wythoff_rules *base = nullptr;
    if (name[length] != '(') {
        snprintf(title->text, sizeof title->text, "%.*s", (int)length, name);
        TRY(wythoff_rules_parse(title->text, &base, error));
    }
    const char *known = wythoff_rules_title(base);
    bool more_moves = count_terms(rules, WYTHOFF_TERM_MOVE) > count_terms(base, WYTHOFF_TERM_MOVE);
    snprintf(title->text, sizeof title->text, "%s%s%s", known ? known : "A game of two heaps",
             known && more_moves ? " with more moves" : "", ending_in_title(rules, base));
    wythoff_rules_free(base);
    return WYTHOFF_OK;
}

#define BOTH_ENDINGS "Where both kinds of ending hold, whoever just moved wins. "
#define STUCK_LOSES "Where no such ending holds, a player who has no move loses."
#define STUCK_WINS "Where no such ending holds, a player who has no move wins."

const char *goal_in_words(const wythoff_rules *rules)
{
    bool misere = wythoff_rules_have(rules, "misere");
    bool has_loss = wythoff_rules_have(rules, "loss"), has_win = wythoff_rules_have(rules, "win");
    if (has_loss && has_win)
        return misere ? BOTH_ENDINGS STUCK_WINS : BOTH_ENDINGS STUCK_LOSES;
    if (has_loss || has_win)
        return misere ? STUCK_WINS : STUCK_LOSES;
    return misere ? "Whoever makes the last move loses." : "Whoever makes the last move wins.";
}

const char *signs_in_words(const wythoff_rules *rules)
{
    if (!strpbrk(wythoff_rules_spec(rules), "/%"))
        return "";
    return "In a condition, a/b is rounded down, and a%b is the remainder.";
}
