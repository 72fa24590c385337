/* How a game is won, read from the texts of its terms and not from what rules/ made of them. */
#ifndef CHECK_ENDING_H
#define CHECK_ENDING_H

#include <stdlib.h>
#include <string.h>

#include "wythoff.h"

typedef struct {
    unsigned long options_to_win; /* how many must be P: K of block:K, else 1 */
    bool misere;
} game_ending;

static inline game_ending ending_from_texts(const wythoff_rules *rules)
{
    game_ending ending = {.options_to_win = 1};
    const wythoff_term *written;
    for (size_t i = 0; (written = wythoff_rules_term(rules, i)); i++) {
        if (strncmp(written->text, "block:", strlen("block:")) == 0)
            ending.options_to_win = strtoul(written->text + strlen("block:"), nullptr, 10);
        ending.misere |= strcmp(written->text, "misere") == 0;
    }
    return ending;
}

/* The Grundy value where `loss` or `win` has ended the game. */
static inline unsigned value_of_ending(wythoff_role ending)
{
    return ending == WYTHOFF_TERM_WIN;
}

#endif
