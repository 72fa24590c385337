#include "plot/title.h"

#include <stdio.h>
#include <string.h>

#include "base/arith.h"
#include "base/error.h"
#include "cli/describe.h"
#include "cli/text.h"
#include "plot/font.h"

/* A long title shrinks as far as SMALLEST_SIZE, and past that takes more lines. */
enum { SMALLEST_SIZE = 21, LINE_LENGTH = 960 };

enum { LONGEST_SPEC = 300 }; /* characters; more would crowd out the board */

/* A SPEC adds to the game's name only if it has numbers: "gdwn:1,2" does, and "wythoff" doesn't. */
static void name_table(const wythoff_info *info, title *heading)
{
    const char *game = wythoff_rules_title(info->rules), *spec = wythoff_rules_name(info->rules);
    char rules[TITLE_BYTES / 2], rows[64] = "";
    if (game && strchr(spec, ':'))
        snprintf(rules, sizeof rules, "%s (%s)", game, spec);
    else
        snprintf(rules, sizeof rules, "%.*s%s", LONGEST_SPEC, game ? game : spec,
                 strlen(spec) > LONGEST_SPEC ? "..." : "");
    if (info->rows < info->size)
        snprintf(rows, sizeof rows, ", %s row%s", grouped(info->rows).text,
                 info->rows == 1 ? "" : "s");
    snprintf(heading->text, sizeof heading->text, "%s, size %s%s%.32s", rules,
             grouped(info->size).text, rows, describe_level(info).text);
}

/* Text is printable if escaping leaves it alone. XML also bars U+FFFE and U+FFFF. */
static wythoff_status take_printable(const char *typed, title *heading, wythoff_error *error)
{
    char escaped[TITLE_BYTES + 1] = "";
    FILE *stream = fmemopen(escaped, TITLE_BYTES, "w");
    if (!stream)
        return FAIL_MEMORY(error);
    setvbuf(stream, nullptr, _IONBF, 0);
    write_escaped(stream, typed);
    fclose(stream);
    if (strncmp(escaped, typed, TITLE_BYTES - 1) != 0 || strstr(typed, "\xEF\xBF\xBE") ||
        strstr(typed, "\xEF\xBF\xBF"))
        return FAIL(error, WYTHOFF_INVALID,
                    "--title takes one line of UTF-8 with no control characters, not '%s'",
                    excerpt(typed, strlen(typed)).text);
    size_t characters = 0;
    for (const char *byte = typed; *byte; byte++)
        characters += (*byte & 0xC0) != 0x80;
    if (characters > MOST_TITLE_CHARACTERS || strlen(typed) >= TITLE_BYTES)
        return FAIL(error, WYTHOFF_INVALID, "--title has %s characters, and the most is %d",
                    grouped(characters).text, MOST_TITLE_CHARACTERS);
    snprintf(heading->text, sizeof heading->text, "%s", typed);
    return WYTHOFF_OK;
}

/* The bytes that fit on a line. It ends after a space or a plus sign, if its second half has one.
 */
static size_t fitting_bytes(const char *text)
{
    const char *end = text, *pause = nullptr;
    for (double length = 0; *end;) {
        const char *next = end;
        char letter = font_take_letter(&next);
        length += font_advance(letter) * SMALLEST_SIZE;
        if (length > LINE_LENGTH)
            return (size_t)((pause ? pause : end) - text);
        end = next;
        if ((letter == ' ' || letter == '+') && 2 * length > LINE_LENGTH)
            pause = end;
    }
    return (size_t)(end - text);
}

wythoff_status title_make(const char *typed, const wythoff_info *info, title *heading,
                          wythoff_error *error)
{
    *heading = (title){};
    if (typed)
        TRY(take_printable(typed, heading, error));
    else
        name_table(info, heading);
    for (size_t at = 0; heading->text[at] && heading->lines < MOST_TITLE_LINES;) {
        at += fitting_bytes(heading->text + at);
        heading->starts[++heading->lines] = at;
    }
    heading->size = heading->lines > 1 ? SMALLEST_SIZE : TITLE_SIZE;
    heading->extra_height = (double)(MAX(heading->lines, 1) - 1) * TITLE_LEADING;
    return WYTHOFF_OK;
}

void title_line(const title *heading, size_t index, char line[TITLE_BYTES])
{
    snprintf(line, TITLE_BYTES, "%.*s", (int)(heading->starts[index + 1] - heading->starts[index]),
             heading->text + heading->starts[index]);
}

bool title_suits_font(const title *heading)
{
    for (const char *rest = heading->text; *rest;)
        if (font_take_letter(&rest) == FONT_NO_LETTER)
            return false;
    return true;
}
