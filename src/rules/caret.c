#include "rules/caret.h"

#include <stdio.h>
#include <string.h>

#include "base/arith.h"

enum { SHOWN_BEFORE = 50, SHOWN_AFTER = 18 }; /* characters */

static bool continues_a_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* Appends the character at `at`, and returns the place after it. */
static const char *copy_character(const char *at, char *line)
{
    /* Beyond ASCII, only the signs that the parser knows are sure to be one column wide. */
    static const char *const signs[] = {"≤", "≥", "≠", "−", "×", "·", "²", "≡", "⌊"};
    char plain[] = {*at >= ' ' && *at <= '~' ? *at : strchr("\t\r\n", *at) ? ' ' : '?', '\0'};
    const char *shown = plain;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (!strncmp(at, signs[i], strlen(signs[i])))
            shown = signs[i];
    memcpy(line + strlen(line), shown, strlen(shown) + 1);
    do
        at++;
    while (continues_a_character(*at));
    return at;
}

caret_lines caret_under(const char *text, const char *place)
{
    char line[3 * (SHOWN_BEFORE + SHOWN_AFTER) + 1] = "";
    const char *at = place;
    for (int back = 0; at > text && back < SHOWN_BEFORE; back += !continues_a_character(*at))
        at--;
    const char *cut_before = at > text ? "..." : "";
    int column = 0;
    for (; at < place && column < SHOWN_BEFORE; column++)
        at = copy_character(at, line);
    for (int after = 0; *at && after < SHOWN_AFTER; after++)
        at = copy_character(at, line);

    caret_lines lines;
    snprintf(lines.text, sizeof lines.text, "\n    %s%s%s\n    %*s^", cut_before, line,
             *at ? "..." : "", column + (int)strlen(cut_before), "");
    return lines;
}
