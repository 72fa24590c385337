/* The shape of a whole input: a preamble of titles, a header and a count, then positions.
 *
 * A Markdown fence ends a table, and what follows it is a preamble again.
 */
#include "input/input.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "cli/text.h"
#include "input/json.h"
#include "input/row.h"

typedef struct {
    const input_client *client;
    line_reader *lines;
    mpz_t x, y;
    uint64_t positions;
    bool in_table; /* past the preamble */
    json_reader json;

    columns header;       /* its width is 0 while there is none */
    bool header_is_guess; /* it stood in a comment, as NumPy writes one */
    columns r_header;     /* the last title, if R may have written it; else its width is 0 */
    uint64_t titles, first_title_line; /* of those that no note has told of yet */
    short_text first_title;
    uint64_t count, count_line; /* the line is 0 while there is none */
} reader;

/* "#N/A" or "#REF!" in a row's first cell, which must not pass for a comment. */
static bool is_spreadsheet_error(span line)
{
    cell_scanner scanner = {line, cells_separator(line)};
    cell first, second;
    if (!cells_next(&scanner, &first) || !cells_next(&scanner, &second))
        return false;
    size_t length = span_length(first.text);
    if (length == 4 && !memcmp(first.text.start, "#N/A", 4))
        return true;
    return scanner.separator != ' ' && length >= 4 && isupper((unsigned char)first.text.start[1]) &&
           !memchr(first.text.start, ' ', length) && strchr("!?", first.text.end[-1]);
}

static wythoff_status read_comment(reader *in, span comment, wythoff_error *error)
{
    if (is_spreadsheet_error(comment))
        return FAIL(error, WYTHOFF_INVALID, "'%s' starts with a spreadsheet's error value",
                    excerpt(comment.start, span_length(comment)).text);
    comment.start++;
    columns header;
    bool may_guess = !in->in_table && (!in->header.width || in->header_is_guess);
    if (may_guess && row_is_header(comment, &header) && header.width > 2) {
        in->header = header;
        in->header_is_guess = true;
    }
    return WYTHOFF_OK;
}

static void skip_title(reader *in, span line)
{
    if (row_is_header(without_comment(line), &in->header))
        in->header_is_guess = false;
    if (!row_is_r_header(without_blanks(line), &in->r_header))
        in->r_header.width = 0;
    if (in->titles++ == 0) {
        in->first_title_line = lines_number(in->lines);
        in->first_title = excerpt(line.start, span_length(line));
    }
}

/* A row of a wider table may start with text, but has a number where the header puts a heap. */
static bool is_row_of_table(const reader *in, span line)
{
    if (!in->header.width)
        return false;
    row under = row_split_under(line, &in->header);
    bool in_step = under.separator != ' ' || under.width == in->header.width;
    return in_step &&
           (begins_like_number(under.heaps[0].text) || begins_like_number(under.heaps[1].text));
}

static bool is_count(const reader *in, const row *alone)
{
    bool lacks_a_heap = in->header.width && alone->separator != ' ';
    return alone->filled == 1 && !in->count_line && !in->positions && !lacks_a_heap;
}

static wythoff_status read_count(reader *in, const row *alone, wythoff_error *error)
{
    TRY(row_read_number(alone, 0, in->x, error));
    if (!mpz_fits_ulong_p(in->x))
        return FAIL(error, WYTHOFF_INVALID,
                    "one number is no position, and this is too large to be "
                    "a count of them");
    in->count = mpz_get_ui(in->x);
    in->count_line = lines_number(in->lines);
    return WYTHOFF_OK;
}

/* The first position shows whether "Heaps x and y" was a header or only a title. */
static bool header_was_title(const reader *in, span line, const row *alone)
{
    const columns *header = &in->header;
    bool other_separator = header->separator != alone->separator;
    if (in->header_is_guess)
        return other_separator || alone->width != header->width;
    bool is_pair = alone->width <= 2 && row_split_under(without_comment(line), header).width <= 2;
    return header->width > 2 && is_pair && (other_separator || header->separator == ' ');
}

static void note_titles(reader *in)
{
    if (!in->titles)
        return;
    wythoff_error note;
    if (in->titles == 1)
        error_write(&note, 0, "skipped line %" PRIu64 ", '%s', as a title or header",
                    in->first_title_line, in->first_title.text);
    else
        error_write(&note, 0, "skipped %s lines as titles or headers, from line %" PRIu64 ", '%s'",
                    grouped(in->titles).text, in->first_title_line, in->first_title.text);
    in->client->note(in->client->context, note.message);
    in->titles = 0;
}

static void note_totals(const reader *in, const row *cells, bool skipped)
{
    wythoff_error note;
    error_write(&note, 0,
                skipped ? "skipped line %" PRIu64 ", '%s', as a row of totals"
                        : "line %" PRIu64
                          ", '%s', may be a row of totals, but is read as a position",
                lines_number(in->lines), excerpt(cells->text.start, span_length(cells->text)).text);
    in->client->note(in->client->context, note.message);
}

static void end_preamble(reader *in)
{
    note_titles(in);
    in->in_table = true;
}

static wythoff_status pass_on(reader *in, wythoff_error *error)
{
    in->positions++;
    return in->client->position(in->client->context, in->x, in->y, error);
}

static wythoff_status read_position(reader *in, span line, wythoff_error *error)
{
    bool wide = in->header.width > 2;
    if (wide && cells_run_on(line, in->header.separator))
        TRY(lines_finish_quote(in->lines, &line, error));
    row cells = wide ? row_split_under(line, &in->header) : row_split(line);
    if (cells.filled == 0)
        return WYTHOFF_OK;
    if (row_is_totals(&cells)) {
        note_totals(in, &cells, true);
        return WYTHOFF_OK;
    }
    if (wide)
        TRY(row_read_under(&cells, &in->header, in->x, in->y, error));
    else
        TRY(row_read(&cells, in->x, in->y, error));
    if (wide && row_may_be_totals(&cells))
        note_totals(in, &cells, false);
    if (in->header.width == 2 && in->header.y == 0)
        mpz_swap(in->x, in->y);
    return pass_on(in, error);
}

static wythoff_status read_objects(reader *in, span line, wythoff_error *error)
{
    const bool *found = in->json.found;
    for (span rest = line;;) {
        bool closed;
        TRY(json_read(&in->json, &rest, in->x, in->y, &closed, error));
        if (!closed)
            return WYTHOFF_OK;
        if (!found[0] && !found[1] && !in->in_table) {
            skip_title(in, line);
            continue;
        }
        if (!found[0] || !found[1])
            return FAIL(error, WYTHOFF_INVALID, "the JSON object has no key \"%c\"",
                        found[0] ? 'y' : 'x');
        end_preamble(in);
        TRY(pass_on(in, error));
    }
}

static wythoff_status read_preamble(reader *in, span line, wythoff_error *error)
{
    row alone = row_split(line);
    if (alone.filled == 0)
        return WYTHOFF_OK;
    if (in->r_header.width && row_has_r_name(without_blanks(line), &in->r_header)) {
        in->header = in->r_header;
        in->header_is_guess = false;
    }
    if (!begins_like_number(line) && !is_row_of_table(in, line)) {
        skip_title(in, line);
        return WYTHOFF_OK;
    }
    if (is_count(in, &alone))
        return read_count(in, &alone, error);
    if (header_was_title(in, line, &alone))
        in->header.width = 0;
    end_preamble(in);
    return read_position(in, line, error);
}

static void pass_fence(reader *in)
{
    if (in->in_table)
        in->header.width = in->r_header.width = 0;
    in->in_table = false;
}

static wythoff_status read_lines(reader *in, wythoff_error *error)
{
    for (;;) {
        span line;
        TRY(lines_next(in->lines, &line, error));
        if (!line.start)
            return WYTHOFF_OK;
        span text = without_blanks(line);
        if (span_length(text) && *text.start == '#')
            TRY(read_comment(in, text, error));
        else if (json_claims(&in->json, text))
            TRY(read_objects(in, text, error));
        else if (is_fence(text))
            pass_fence(in);
        else if (in->in_table)
            TRY(read_position(in, line, error));
        else
            TRY(read_preamble(in, line, error));
    }
}

static wythoff_status check_ending(reader *in, wythoff_error *error)
{
    if (in->json.place != JSON_OUTSIDE)
        return FAIL(error, WYTHOFF_INVALID, "line %" PRIu64 ": the input ends inside a JSON object",
                    lines_number(in->lines) - 1);
    if (in->count_line && in->count != in->positions)
        return FAIL(error, WYTHOFF_INVALID,
                    "line %" PRIu64 ": its one number is a count of %s, but the input has %s "
                    "position%s",
                    in->count_line, grouped(in->count).text, grouped(in->positions).text,
                    in->positions == 1 ? "" : "s");
    if (in->titles && !in->positions)
        return FAIL(error, WYTHOFF_INVALID,
                    "line %" PRIu64 ": '%s' is text, and no position follows it; write two heaps "
                    "on each line, such as 9 12",
                    in->first_title_line, in->first_title.text);
    note_titles(in);
    return WYTHOFF_OK;
}

wythoff_status input_read_positions(const input_client *client, wythoff_error *error)
{
    reader in = {.client = client, .lines = lines_open(client->read, client->context)};
    if (!in.lines)
        return FAIL_MEMORY(error);
    mpz_inits(in.x, in.y, nullptr);
    wythoff_status status = read_lines(&in, error);
    if (status == WYTHOFF_INVALID)
        error_write(error, 0, "line %" PRIu64 ": %s", lines_number(in.lines), error->message);
    if (status == WYTHOFF_OK)
        status = check_ending(&in, error);
    mpz_clears(in.x, in.y, nullptr);
    free(in.lines);
    return status;
}
