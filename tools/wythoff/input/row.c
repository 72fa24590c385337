#include "input/row.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/arith.h"
#include "base/error.h"
#include "cli/number.h"
#include "cli/text.h"

/* Markdown may set the name as **x**, `x` or $x$. */
static bool is_name(cell name, char letter)
{
    span text = without_leading(name.text, "*`$");
    size_t marks = (size_t)(text.start - name.text.start);
    return span_length(text) == 1 + marks && tolower((unsigned char)*text.start) == letter &&
           !span_length(without_leading((span){text.start + 1, text.end}, "*`$"));
}

bool row_is_header(span line, columns *header)
{
    line = without_brackets(line);
    columns found = {.separator = cells_separator(line)};
    cell_scanner scanner = {line, found.separator};
    size_t xs = 0, ys = 0;
    cell name;
    for (size_t column = 0; cells_next(&scanner, &name); column++) {
        if (is_name(name, 'x') && !xs++)
            found.x = column;
        if (is_name(name, 'y') && !ys++)
            found.y = column;
        if (span_length(name.text))
            found.width = column + 1;
    }
    if (xs != 1 || ys != 1)
        return false;
    *header = found;
    return true;
}

bool row_is_r_header(span line, columns *header)
{
    columns found = {.separator = cells_separator(line), .x = 0, .y = 1};
    cell_scanner scanner = {line, found.separator};
    size_t names = 0;
    for (cell name; cells_next(&scanner, &name); names++)
        if (!name.quoted || !span_length(name.text))
            return false;
    if (!row_is_header(line, &found) && names != 2)
        return false;
    *header = (columns){found.separator, names + 1, found.x + 1, found.y + 1};
    return true;
}

/* R quotes the name and not the numbers. Without that sign the extra cell could be any of them. */
bool row_has_r_name(span line, const columns *header)
{
    cell_scanner scanner = {line, header->separator};
    size_t column = 0;
    for (cell next; cells_next(&scanner, &next); column++) {
        bool is_heap = column == header->x || column == header->y;
        if (is_heap ? next.quoted || !begins_like_number(next.text) : !column && !next.quoted)
            return false;
    }
    return column == header->width;
}

/* `header` may be nullptr. */
static row split(span text, char separator, const columns *header)
{
    row line = {.text = text, .separator = separator};
    cell_scanner scanner = {text, separator};
    cell next;
    for (size_t column = 0; cells_next(&scanner, &next); column++) {
        if (!span_length(next.text))
            continue;
        if (header && (column == header->x || column == header->y))
            line.heaps[column == header->y] = next;
        else if (!header && line.filled < 2)
            line.heaps[line.filled] = next;
        line.filled++;
        line.width = column + 1;
    }
    return line;
}

static row split_alone(span text)
{
    text = without_brackets(text);
    return split(text, cells_separator(text), nullptr);
}

static bool is_one_number(const row *line)
{
    mpz_t number;
    mpz_init(number);
    wythoff_error unused;
    wythoff_status status = row_read_number(line, 0, number, &unused);
    mpz_clear(number);
    return status != WYTHOFF_INVALID;
}

/* "12,5" beside an empty cell: another mark parts the cells, so the comma is the number's. */
static bool is_lone_numeral(const row *line)
{
    return line->separator != ' ' &&
           !span_length(without_leading(line->heaps[0].text, "0123456789.,"));
}

row row_split(span line)
{
    row whole = split_alone(without_comment(line));
    if (whole.filled != 1 || whole.separator == ';' || is_lone_numeral(&whole) ||
        is_one_number(&whole))
        return whole;
    /* A whole position in one cell: a spreadsheet's "9, 12", or a line indented by a tab. */
    row inner = split_alone(whole.heaps[0].text);
    return inner.filled == 2 ? inner : whole;
}

row row_split_under(span line, const columns *header)
{
    /* A '#' before the last heap is some cell's text, and no comment. */
    cell last = split(line, header->separator, header).heaps[header->y > header->x];
    const char *from = last.text.start && !last.quoted ? last.text.start : line.start;
    span kept = {line.start, without_comment((span){from, line.end}).end};
    return split(without_brackets(kept), header->separator, header);
}

static bool begins_with_word(span text, const char *word)
{
    size_t length = strlen(word);
    return span_length(text) >= length && !strncasecmp(text.start, word, length) &&
           (span_length(text) == length || strchr(" \t,;|:*\"", text.start[length]));
}

bool begins_like_number(span text)
{
    static const char *const missing[] = {"nan", "inf", "infinity", "na", "n/a", "null"};
    text = without_leading(text, " \t([{\"',;|+-.=");
    if (text.start < text.end && isdigit((unsigned char)*text.start))
        return true;
    for (size_t i = 0; i < COUNT_OF(missing); i++)
        if (begins_with_word(text, missing[i]))
            return true;
    return false;
}

/* Nearly every line does, which spares it the slower tests for rarer kinds of line. */
static bool begins_with_digit(span text)
{
    return span_length(text) && *text.start >= '0' && *text.start <= '9';
}

/* What follows a first word such as "Total". Its start is nullptr if the row has no such word. */
static span after_totals_label(const row *line)
{
    static const char *const labels[] = {"total", "totals", "subtotal", "grand total", "sum"};
    if (begins_with_digit(line->text))
        return (span){nullptr, nullptr};
    span text = without_leading(line->text, " \t,;|*\"");
    bool is_word = span_length(text) && isalpha((unsigned char)*text.start);
    for (size_t i = 0; is_word && i < COUNT_OF(labels); i++)
        if (begins_with_word(text, labels[i]))
            return without_leading((span){text.start + strlen(labels[i]), text.end}, " :*\"");
    return (span){nullptr, nullptr};
}

bool row_is_totals(const row *line)
{
    span rest = after_totals_label(line);
    if (!rest.start || !span_length(rest))
        return rest.start != nullptr;
    return line->separator == ' ' ? begins_like_number(rest) : *rest.start == line->separator;
}

bool row_may_be_totals(const row *line)
{
    return after_totals_label(line).start != nullptr;
}

bool is_fence(span line)
{
    if (begins_with_digit(line))
        return false;
    span language = without_leading(line, "`~");
    return language.start - line.start >= 3 && !begins_like_number(language) &&
           !memchr(language.start, '`', span_length(language));
}

wythoff_status row_read_number(const row *line, size_t heap, mpz_t number, wythoff_error *error)
{
    span text = line->heaps[heap].text;
    bool commas_are_free = line->separator != ',' && line->separator != ' ';
    return parse_big_number(text.start, span_length(text),
                            commas_are_free ? NUMBER_CELL : NUMBER_QUOTED, number, error);
}

static short_text quote(const row *line)
{
    span text = without_blanks(line->text);
    return excerpt(text.start, span_length(text));
}

static wythoff_status refuse_ambiguous(const row *line, wythoff_error *error)
{
    return FAIL(error, WYTHOFF_INVALID,
                "'%s' is ambiguous: a comma or a space may part the heaps or group thousands; "
                "write each heap as digits alone",
                quote(line).text);
}

/* Whether a comma stands between a digit and exactly three more. */
static bool may_group_thousands(span text)
{
    size_t digits = 0;
    bool after_comma = false;
    for (const char *at = text.start; at < text.end; at++) {
        if (isdigit((unsigned char)*at)) {
            digits++;
            continue;
        }
        if (after_comma && digits == 3)
            return true;
        after_comma = *at == ',' && digits;
        digits = 0;
    }
    return after_comma && digits == 3;
}

static wythoff_status refuse_cell_count(const row *line, wythoff_error *error)
{
    if (!begins_like_number(line->text))
        return FAIL(error, WYTHOFF_INVALID, "'%s' is not a position; start a comment with #",
                    quote(line).text);
    if (line->filled == 1)
        return FAIL(error, WYTHOFF_INVALID, "'%s' is one number, and a position has two heaps",
                    quote(line).text);
    if (line->separator == ',' && may_group_thousands(line->text))
        return refuse_ambiguous(line, error);
    return FAIL(error, WYTHOFF_INVALID,
                "'%s' has %zu cells, and a position has two heaps; more columns need a header that "
                "names each, with x and y among them",
                quote(line).text, line->filled);
}

static bool has_bare_space(cell heap)
{
    return !heap.quoted && memchr(heap.text.start, ' ', span_length(heap.text));
}

wythoff_status row_read(const row *line, mpz_t first, mpz_t second, wythoff_error *error)
{
    if (line->filled == 1 && begins_like_number(line->text))
        TRY(row_read_number(line, 0, first, error));
    if (line->filled != 2)
        return refuse_cell_count(line, error);
    TRY(row_read_number(line, 0, first, error));
    TRY(row_read_number(line, 1, second, error));
    if (line->separator == ',' &&
        (has_bare_space(line->heaps[0]) || has_bare_space(line->heaps[1])))
        return refuse_ambiguous(line, error);
    return WYTHOFF_OK;
}

wythoff_status row_read_under(const row *line, const columns *header, mpz_t x, mpz_t y,
                              wythoff_error *error)
{
    if (line->width > header->width)
        return FAIL(error, WYTHOFF_INVALID, "'%s' has %zu cells, and the header names only %zu",
                    quote(line).text, line->width, header->width);
    for (size_t heap = 0; heap < 2; heap++) {
        if (!line->heaps[heap].text.start)
            return FAIL(error, WYTHOFF_INVALID, "'%s' has no heap in column %c", quote(line).text,
                        "xy"[heap]);
        TRY(row_read_number(line, heap, heap ? y : x, error));
    }
    return WYTHOFF_OK;
}
