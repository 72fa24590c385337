#include "cli/text.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

static bool is_continuation(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* Besides C0 and C1: the line separators, and the characters that reverse the text's direction. */
static bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* The bytes in the first character, or 0 if it is not one to show. */
static size_t printable_length(const char *text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)*text;
    if (is_continuation(*text) || lead >= 0xF8)
        return 0;
    size_t length = 1U + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t code = length == 1 ? lead : lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!is_continuation(text[i]))
            return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    bool valid = code >= least[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    return valid && !is_control(code) ? length : 0;
}

/* Puts a backslash before each character in `special`. */
static void write_with_backslashes(FILE *stream, const char *text, const char *special)
{
    while (*text) {
        size_t length = printable_length(text);
        if (length)
            fprintf(stream, "%s%.*s", strchr(special, *text) ? "\\" : "", (int)length, text);
        else
            fprintf(stream, "\\x%02x", (uint8_t)*text);
        text += length ? length : 1;
    }
}

void write_escaped(FILE *stream, const char *text)
{
    write_with_backslashes(stream, text, "");
}

void write_shell_word(FILE *stream, const char *word)
{
    bool plain = *word, printable = true;
    for (const char *at = word; *at && printable; at += printable_length(at)) {
        plain &= isalnum((uint8_t)*at) || strchr("+,-./:=@_", *at);
        printable = printable_length(at);
    }
    if (plain) {
        fputs(word, stream);
    } else if (printable) {
        fputc('\'', stream);
        for (; *word; word++)
            fprintf(stream, *word == '\'' ? "'\\%c'" : "%c", *word);
        fputc('\'', stream);
    } else {
        fputs("$'", stream);
        write_with_backslashes(stream, word, "\\'");
        fputc('\'', stream);
    }
}

short_text excerpt(const char *text, size_t length)
{
    short_text result;
    if (length < sizeof result.text) {
        snprintf(result.text, sizeof result.text, "%.*s", (int)length, text);
        return result;
    }
    int head = 40, tail = 12;
    while (head && is_continuation(text[head]))
        head--;
    while (tail && is_continuation(text[length - (size_t)tail]))
        tail--;
    snprintf(result.text, sizeof result.text, "%.*s...%.*s", head, text, tail,
             text + length - tail);
    return result;
}
