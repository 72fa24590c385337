#include "input/line_cells.h"

#include <string.h>

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\f' || c == '\x1A'; /* the last ends a file from DOS */
}

span without_blanks(span text)
{
    while (text.start < text.end && is_blank(*text.start))
        text.start++;
    while (text.start < text.end && is_blank(text.end[-1]))
        text.end--;
    return text;
}

span without_leading(span text, const char *characters)
{
    while (text.start < text.end && strchr(characters, *text.start))
        text.start++;
    return text;
}

static const char *find_unquoted(span text, char wanted)
{
    if (!memchr(text.start, wanted, span_length(text)))
        return nullptr;
    bool quoted = false;
    for (const char *at = text.start; at < text.end; at++) {
        quoted ^= *at == '"';
        if (*at == wanted && !quoted)
            return at;
    }
    return nullptr;
}

span without_comment(span line)
{
    const char *comment = find_unquoted(line, '#');
    bool in_markdown_row = comment && *line.start == '|' && line.end[-1] == '|'; /* | # | x | y | */
    if (comment && !in_markdown_row)
        line.end = without_blanks((span){line.start, comment}).end;
    return line;
}

span without_brackets(span line)
{
    span inside = line;
    bool opened = false, closed = false;
    for (; inside.start < inside.end && strchr("([{ \t", *inside.start); inside.start++)
        opened |= !is_blank(*inside.start);
    for (; inside.start < inside.end && strchr(")]} \t,;", inside.end[-1]); inside.end--)
        closed |= strchr(")]}", inside.end[-1]) != nullptr;
    return (opened && closed) || inside.start == inside.end ? inside : line;
}

char cells_separator(span line)
{
    while (line.start < line.end && *line.start == ' ')
        line.start++;
    if (span_length(line) && *line.start == '|')
        return '|';
    for (const char *separator = ";\t,|"; *separator; separator++)
        if (find_unquoted(line, *separator))
            return *separator;
    return ' ';
}

/* The quote that closes a cell, where "" stands for a quote inside it; nullptr if there is none. */
static const char *closing_quote(span text)
{
    for (const char *at = text.start + 1; at < text.end; at++)
        if (*at == '"' && (++at == text.end || *at != '"'))
            return at - 1;
    return nullptr;
}

bool cells_next(cell_scanner *scanner, cell *next)
{
    span *rest = &scanner->rest;
    if (!rest->start)
        return false;
    while (rest->start < rest->end && *rest->start == ' ')
        rest->start++;
    const char *close = span_length(*rest) && *rest->start == '"' ? closing_quote(*rest) : nullptr;
    const char *from = close ? close : rest->start;
    const char *separator = memchr(from, scanner->separator, (size_t)(rest->end - from));

    span text = without_blanks((span){rest->start, separator ? separator : rest->end});
    next->quoted = close && text.end == close + 1;
    next->text = next->quoted ? without_blanks((span){text.start + 1, close}) : text;
    rest->start = separator ? separator + 1 : nullptr;
    return true;
}

bool cells_run_on(span line, char separator)
{
    if (!memchr(line.start, '"', span_length(line)))
        return false;
    cell_scanner scanner = {line, separator};
    for (cell next; cells_next(&scanner, &next);)
        if (!next.quoted && span_length(next.text) && *next.text.start == '"')
            return !closing_quote((span){next.text.start, line.end});
    return false;
}
