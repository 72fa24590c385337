#include "proof/growth.h"

#include <stdio.h>
#include <string.h>

#include "base/arith.h"
#include "base/error.h"

enum { NUMERATIONS_SHOWN = 4, GUESSES_SHOWN = 4, LINE_WIDTH = 80 };

static bool same_numeration(const wythoff_guess *a, const wythoff_guess *b)
{
    return !strcmp(a->numeration, b->numeration);
}

static bool is_last_of_its_numeration(const wythoff_findings *findings, const wythoff_guess *guess)
{
    const wythoff_guess *end = findings->guesses + findings->guess_count;
    for (const wythoff_guess *later = guess + 1; later < end; later++)
        if (same_numeration(guess, later))
            return false;
    return true;
}

/* The search's own choice leads. Then comes the one that has needed fewest states for its board. */
static bool is_likelier(const wythoff_findings *findings, const wythoff_guess *a,
                        const wythoff_guess *b)
{
    const char *chosen = findings->numeration ? findings->numeration : "";
    bool a_chosen = !strcmp(a->numeration, chosen), b_chosen = !strcmp(b->numeration, chosen);
    if (a_chosen != b_chosen)
        return a_chosen;
    uint128 for_a = (uint128)a->states * b->size, for_b = (uint128)b->states * a->size;
    return for_a != for_b ? for_a < for_b : a < b;
}

/* The last guess of the numeration that ranks next after `previous`, which is nullptr at first. */
static const wythoff_guess *next_likeliest(const wythoff_findings *findings,
                                           const wythoff_guess *previous)
{
    const wythoff_guess *best = nullptr;
    for (size_t i = 0; i < findings->guess_count; i++) {
        const wythoff_guess *guess = &findings->guesses[i];
        if (is_last_of_its_numeration(findings, guess) &&
            (!previous || is_likelier(findings, previous, guess)) &&
            (!best || is_likelier(findings, guess, best)))
            best = guess;
    }
    return best;
}

/* A guess that was given up has no count, only the cap that it passed. */
static void print_states(const wythoff_guess *guess)
{
    char text[sizeof "over " + sizeof(number_text)];
    snprintf(text, sizeof text, "%s%s", guess->fate == WYTHOFF_GUESS_TOO_LARGE ? "over " : "",
             grouped(guess->states).text);
    printf(" %15s", text);
}

static void print_numeration(const wythoff_findings *findings, const wythoff_guess *last)
{
    static const char *const fates[] = {[WYTHOFF_GUESS_PROVED] = "proved",
                                        [WYTHOFF_GUESS_REFUTED] = "the last guess missed",
                                        [WYTHOFF_GUESS_UNCHECKED] = "still growing",
                                        [WYTHOFF_GUESS_TOO_LARGE] =
                                            "given up, with too many states",
                                        [WYTHOFF_GUESS_TOO_HARD] = "the check reached a limit"};
    const wythoff_guess *shown[GUESSES_SHOWN]; /* the latest first */
    size_t count = 0;
    for (size_t i = (size_t)(last - findings->guesses) + 1; i-- && count < GUESSES_SHOWN;)
        if (same_numeration(last, &findings->guesses[i]))
            shown[count++] = &findings->guesses[i];
    printf("  %s: %s\n    board ", last->numeration, fates[last->fate]);
    for (size_t i = count; i--;)
        printf(" %15s", grouped(shown[i]->size).text);
    fputs("\n    states", stdout);
    for (size_t i = count; i--;)
        print_states(shown[i]);
    putchar('\n');
}

void print_growth(const wythoff_findings *findings)
{
    const wythoff_guess *last = next_likeliest(findings, nullptr);
    if (!last)
        return;
    puts("\nHow the guesses grew, likeliest first. States that level off promise a proof.");
    for (int i = 0; last && i < NUMERATIONS_SHOWN; i++, last = next_likeliest(findings, last))
        print_numeration(findings, last);
    if (!last)
        return;
    int column = printf("  Also tried:");
    for (; last; last = next_likeliest(findings, last)) {
        if (column + (int)strlen(last->numeration) >= LINE_WIDTH)
            column = printf("\n   ") - 1;
        column += printf(" %s", last->numeration);
    }
    putchar('\n');
}
