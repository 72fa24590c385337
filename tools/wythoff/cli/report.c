#include "cli/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/arith.h"
#include "cli/text.h"

/* The library knows no command line, and writes a setting as `resume`. Here that is --resume, which
 * is just as long. */
static void name_flags(char *message)
{
    static const char *const settings[] = {
        "`by checksums`", "`by rules`", "`exhaustive`", "`force`",  "`formula`",
        "`level`",        "`levels`",   "`range`",      "`resume`", "`rows`",
        "`rules`",        "`sequence`", "`value`",      "`values`", "`window`"};
    for (char *at = message; (at = strchr(at, '`')); at++)
        for (size_t i = 0; i < COUNT_OF(settings); i++) {
            size_t length = strlen(settings[i]);
            if (strncmp(at, settings[i], length) != 0)
                continue;
            memmove(at + 2, at + 1, length - 2);
            at[0] = at[1] = '-';
        }
}

/* The library ends a mistake in a condition with two lines of its own, the text and a caret. Gives
 * the start of those, or else the message's end: any other newline has come from the user. */
static char *find_caret_lines(char *message)
{
    static const char opening[] = "rules, term ";
    char *end = message + strlen(message), *first = strchr(message, '\n');
    char *second = first ? strchr(first + 1, '\n') : nullptr;
    bool is_mistake = !strncmp(message, opening, strlen(opening)) && second &&
                      !strcmp(second + 1 + strspn(second + 1, " "), "^");
    return is_mistake ? first : end;
}

void report(const char *format, ...)
{
    char message[8192];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    name_flags(message);
    fputs("wythoff: ", stderr);
    char *caret_lines = find_caret_lines(message);
    for (char *line = message; line;) {
        char *end = strchr(MAX(line, caret_lines), '\n');
        if (end)
            *end = '\0';
        write_escaped(stderr, line);
        fputc('\n', stderr);
        line = end ? end + 1 : nullptr;
    }
}
