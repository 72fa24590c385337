#include "rules/words.h"

#include <stdio.h>

#include "rules/shapes.h"

/* What each move means is written here, and nowhere else. Every move also exists with the heaps
 * swapped. A slide's numbers have P <= Q, so Q isn't 0. */
static const spec_word words[] = {
    [TERM_ROOK] = {{"rook", nullptr, "take any number from one heap"},
                   .condition = "i=0",
                   .sentence = "Take any number from one heap"},
    [TERM_BISHOP] = {{"bishop", nullptr, "take the same number from both"},
                     .condition = "i=j",
                     .sentence = "Take the same number from both heaps"},
    [TERM_SLIDE] = {{"slide:P,Q", nullptr,
                     "take tP from one heap and tQ from the other, for any t >= 1"},
                    .condition = "Q*i=P*j and j%Q=0",
                    .sentence = "Take P from one heap and Q from the other"},
    [TERM_LEAP] = {{"leap:P,Q", nullptr, "take exactly P from one heap and Q from the other"},
                   .condition = "i=P and j=Q",
                   .sentence = "Take P from one heap and Q from the other"},
    [TERM_BAND] = {{"band:A", nullptr, "take some from both heaps, in amounts less than A apart"},
                   .condition = "i>0 and j>0 and abs(i-j)<A",
                   .sentence = "Take some from each heap, in amounts that differ by less than A"},
    [TERM_REFLECT] = {{"reflect", nullptr,
                       "if neither heap is empty, move to any (c, d) with c + d = |x - y|"},
                      .condition = "x>0 and y>0 and x>=y and x-i+(y-j)=x-y",
                      .sentence = "If neither heap is empty, replace them by any two that add up "
                                  "to their difference",
                      .may_add = true},
    [TERM_MOVE] = {{"move(COND)", nullptr,
                    "from (x, y), take i and j from the heaps if COND holds"},
                   .sentence =
                       "Call either heap x and the other y. Take i from x and j from y, where "},
    [TERM_LOSS] = {{"loss(COND)", nullptr,
                    "where COND holds for (x, y), the player to move has lost"},
                   .sentence = "Call either heap x and the other y. The game ends, and "
                               "whoever just moved wins, once "},
    [TERM_WIN] = {{"win(COND)", nullptr, "where COND holds for (x, y), the player to move has won"},
                  .sentence = "Call either heap x and the other y. The game ends, and "
                              "whoever just moved loses, once "},
    [TERM_BLOCKING] = {.shown = {"block:K", nullptr,
                                 "the opponent may forbid K - 1 options before each move"}},
    [TERM_MISERE] = {.shown = {"misere", nullptr, "whoever can't move wins"}},

    /* A name's terms are written in their canonical form, by which the name is found again. */
    {.shown = {"wythoff", "rook+bishop", "Wythoff's game"}},
    {.shown = {"gdwn:P,Q", "wythoff+slide:P,Q", "Generalized Diagonal Wythoff Nim"}},
    {.shown = {"blocking:K", "wythoff+block:K", "Blocking Wythoff Nim"}},
    {.shown = {"splythoff", "wythoff+reflect", "Splythoff, the reflecting queen"}},
    {.shown = {"maharaja", "wythoff+leap:1,2", "Maharaja Nim"}},
    {.shown = {"fraenkel:A", "rook+band:A", "Fraenkel's a-Wythoff"}},
    {{"nim", "rook", "Two-heap Nim"}, .only_read = true},
    {{"king", "leap:0,1+leap:1,1", "The king's game"}, .only_read = true},
    {{"connell:K", "bishop+slide:0,K", "Connell's game"}, .only_read = true},
    {.shown = {"r-wythoff", "bishop+move(j=0 and x>=y)", "R-Wythoff"}},
    {.shown = {"e-wythoff", "wythoff+move(x<=y and j<i)", "E-Wythoff"}},
    {.shown = {"f-wythoff", "rook+move(i=j and i<x and x<=y and (y-j)/(x-i)=y/x)", "F-Wythoff"}},
    {.shown = {"st:S,T", "rook+move(0<i and i<=j and j<S*i+T)", "Fraenkel's (s,t)-Wythoff"}},
    {.shown = {"gurvich:A,B", "move(abs(i-j)<A or min(i,j)<B)", "Gurvich's NIM(a,b)"}},
    {.shown = {"modular:M", "rook+move((i-j)%M=0)", "Modular Wythoff"}},
    {.shown = {"ryuo:P", "rook+move(i+j<P)", "Ryuo Nim"}},
    {.shown = {"terminal:L", "wythoff+loss(x+y<=L)", "Wythoff's game with a terminal set"},
     .takes_zero = true},
};

const spec_word *word_at(size_t index)
{
    return index < COUNT_OF(words) ? &words[index] : nullptr;
}

const wythoff_word *wythoff_rules_word(size_t index)
{
    return index < COUNT_OF(words) ? &words[index].shown : nullptr;
}

size_t word_length(const spec_word *of)
{
    return strcspn(of->shown.usage, ":(");
}

size_t word_number_count(const spec_word *of)
{
    return strchr(of->shown.usage, ',') ? 2 : strchr(of->shown.usage, ':') ? 1 : 0;
}

unsigned word_number_limit(const spec_word *of)
{
    return strncmp(of->shown.usage, "block", strlen("block")) ? MAX_NUMBER : MAX_BLOCKING;
}

int word_number_named(const spec_word *of, char letter)
{
    const char *first = of->shown.usage + word_length(of) + strlen(":");
    for (size_t i = 0; i < word_number_count(of); i++)
        if (first[i * strlen("P,")] == letter)
            return (int)i;
    return -1;
}

word_text word_fill(const spec_word *of, const char *text, const unsigned numbers[2])
{
    word_text filled = {""};
    for (size_t used = 0; *text; text++, used = strlen(filled.text)) {
        int which = word_number_named(of, *text);
        if (which < 0)
            snprintf(filled.text + used, sizeof filled.text - used, "%c", *text);
        else
            snprintf(filled.text + used, sizeof filled.text - used, "%u", numbers[which]);
    }
    return filled;
}

void write_sentence(const term *of, const char *condition_text, buffer *text)
{
    const spec_word *kind = word_at(of->kind);
    const char *opening = kind->sentence, *ending = "";
    if (of->kind == TERM_SLIDE || of->kind == TERM_LEAP) {
        opening = of->numbers[0] == 0                ? "Take Q from one heap"
                  : of->numbers[0] == of->numbers[1] ? "Take Q from each heap"
                                                     : opening;
        ending = of->kind == TERM_SLIDE ? ", or any multiple of that" : "";
    }
    word_text filled = word_fill(kind, opening, of->numbers);
    ending = has_typed_condition(of->kind) ? condition_text : ending;
    buffer_append(text, filled.text, strlen(filled.text));
    buffer_append(text, ending, strlen(ending));
    buffer_append(text, ".", 1);
}
