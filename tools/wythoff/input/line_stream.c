#include "input/line_stream.h"

#include <stdlib.h>
#include <string.h>

#include "base/arith.h"
#include "base/error.h"

enum { CHUNK = 1 << 16, END = -1, BYTE_ORDER_MARK = 0xFEFF };

typedef enum { UNKNOWN, BYTES, UTF16_LITTLE, UTF16_BIG } encoding;

struct line_reader {
    input_read_fn *read;
    void *context;
    encoding encoding;
    bool ended;    /* `read` has reported the end */
    bool after_cr; /* so a line feed that comes next ends no line */
    uint64_t number;
    size_t next, filled; /* the bytes of `chunk` that are still to be decoded */
    size_t length;
    uint8_t chunk[CHUNK];
    char line[LONGEST_LINE + 4]; /* with room for the character that passes the limit */
};

line_reader *lines_open(input_read_fn *read, void *context)
{
    line_reader *reader = calloc(1, sizeof *reader);
    if (reader) {
        reader->read = read;
        reader->context = context;
    }
    return reader;
}

void lines_assume_utf8(line_reader *reader)
{
    reader->encoding = BYTES;
}

uint64_t lines_number(const line_reader *reader)
{
    return reader->number;
}

static size_t waiting(const line_reader *reader)
{
    return reader->filled - reader->next;
}

/* Reads until `bytes` are waiting, or the input ends. */
static wythoff_status want(line_reader *reader, size_t bytes, wythoff_error *error)
{
    while (waiting(reader) < bytes && !reader->ended) {
        size_t kept = waiting(reader), got = 0;
        memmove(reader->chunk, reader->chunk + reader->next, kept);
        reader->next = 0;
        reader->filled = kept;
        TRY(reader->read(reader->context, reader->chunk + kept, CHUNK - kept, &got, error));
        reader->filled += got;
        reader->ended = got == 0;
    }
    return WYTHOFF_OK;
}

/* UTF-16 shows by its mark, or by the zero byte of a first character in ASCII. */
static wythoff_status detect_encoding(line_reader *reader, wythoff_error *error)
{
    TRY(want(reader, 2, error));
    const uint8_t *first = reader->chunk;
    reader->encoding = BYTES;
    if (waiting(reader) < 2)
        return WYTHOFF_OK;
    if ((first[0] == 0xFF && first[1] == 0xFE) || (first[0] && !first[1]))
        reader->encoding = UTF16_LITTLE;
    if ((first[0] == 0xFE && first[1] == 0xFF) || (!first[0] && first[1]))
        reader->encoding = UTF16_BIG;
    return WYTHOFF_OK;
}

/* Sets *unit to the next byte or 16-bit unit, or to END. */
static wythoff_status next_unit(line_reader *reader, int *unit, wythoff_error *error)
{
    size_t width = reader->encoding == BYTES ? 1 : 2;
    if (waiting(reader) < width)
        TRY(want(reader, width, error));
    if (waiting(reader) == 0) {
        *unit = END;
        return WYTHOFF_OK;
    }
    if (waiting(reader) < width)
        return FAIL(error, WYTHOFF_INVALID, "the input ends in the middle of a UTF-16 character");
    const uint8_t *at = reader->chunk + reader->next;
    reader->next += width;
    if (reader->encoding == BYTES)
        *unit = at[0];
    else
        *unit = reader->encoding == UTF16_BIG ? at[0] << 8 | at[1] : at[1] << 8 | at[0];
    return WYTHOFF_OK;
}

/* A character past 16 bits can be no part of a position, so it becomes U+FFFD. */
static wythoff_status append(line_reader *reader, int unit, wythoff_error *error)
{
    char *out = reader->line + reader->length;
    if (unit >= 0xD800 && unit <= 0xDFFF)
        unit = 0xFFFD;
    if (reader->encoding == BYTES || unit < 0x80) {
        *out++ = (char)unit;
    } else if (unit < 0x800) {
        *out++ = (char)(0xC0 | unit >> 6);
        *out++ = (char)(0x80 | (unit & 0x3F));
    } else {
        *out++ = (char)(0xE0 | unit >> 12);
        *out++ = (char)(0x80 | (unit >> 6 & 0x3F));
        *out++ = (char)(0x80 | (unit & 0x3F));
    }
    reader->length = (size_t)(out - reader->line);
    if (reader->length > LONGEST_LINE)
        return FAIL(error, WYTHOFF_INVALID, "it is past the limit of 1 MiB in a line");
    return WYTHOFF_OK;
}

/* Copies the printable ASCII that is waiting, as far as the line's limit. Nearly all input is that,
 * and it needs none of the care that append() takes. */
static void append_plain_run(line_reader *reader)
{
    const uint8_t *from = reader->chunk + reader->next;
    char *to = reader->line + reader->length;
    size_t most = MIN(waiting(reader), LONGEST_LINE - reader->length), count = 0;
    for (; count < most && from[count] >= ' ' && from[count] < 0x80; count++)
        to[count] = (char)from[count];
    reader->next += count;
    reader->length += count;
}

/* Decodes a character of two or three bytes. Any other byte stands for itself, as in Latin-1. */
static size_t decode(const uint8_t *at, size_t left, int *code)
{
    size_t length = at[0] >= 0xF0 ? 1 : 1U + (at[0] >= 0xC0) + (at[0] >= 0xE0);
    *code = at[0];
    int bits = at[0] & (0x7F >> length);
    for (size_t i = 1; i < length; i++) {
        if (i == left || (at[i] & 0xC0) != 0x80)
            return 1;
        bits = bits << 6 | (at[i] & 0x3F);
    }
    if (length > 1)
        *code = bits;
    return length;
}

/* The ASCII character that `code` is a form of, or 0. */
static char plain_form(int code)
{
    if (code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x3000)
        return ' ';
    if (code == 0x201C || code == 0x201D)
        return '"';
    if (code == 0x2212 || code == 0x2013)
        return '-';
    return (char)(code >= 0xFF01 && code <= 0xFF5E ? code - 0xFF01 + '!' : 0);
}

/* Also drops byte order marks, which joined files have in the middle, and zero-width spaces. */
static void simplify(line_reader *reader, size_t from)
{
    char *line = reader->line;
    size_t kept = from;
    for (size_t at = from, length; at < reader->length; at += length) {
        int code;
        length = decode((const uint8_t *)line + at, reader->length - at, &code);
        if (plain_form(code)) {
            line[kept++] = plain_form(code);
        } else if (code != BYTE_ORDER_MARK && code != 0x200B) {
            memmove(line + kept, line + at, length);
            kept += length;
        }
    }
    reader->length = kept;
}

/* Adds the next line to the text held. Sets *found unless the input had ended. */
static wythoff_status append_line(line_reader *reader, bool *found, wythoff_error *error)
{
    size_t from = reader->length;
    int unit, all_bits = 0;
    reader->number++;
    TRY(next_unit(reader, &unit, error));
    if (unit == '\n' && reader->after_cr)
        TRY(next_unit(reader, &unit, error));
    *found = unit != END;
    while (unit != END && unit != '\n' && unit != '\r') {
        if (unit == 0)
            return FAIL(error, WYTHOFF_INVALID, "a NUL byte: the input must be text, such as CSV");
        all_bits |= unit;
        TRY(append(reader, unit, error));
        if (reader->encoding == BYTES)
            append_plain_run(reader);
        TRY(next_unit(reader, &unit, error));
    }
    reader->after_cr = unit == '\r';
    if (all_bits >= 0x80)
        simplify(reader, from);
    return WYTHOFF_OK;
}

wythoff_status lines_next(line_reader *reader, span *line, wythoff_error *error)
{
    if (reader->encoding == UNKNOWN)
        TRY(detect_encoding(reader, error));
    bool found;
    reader->length = 0;
    TRY(append_line(reader, &found, error));
    *line = found ? (span){reader->line, reader->line + reader->length} : (span){nullptr, nullptr};
    return WYTHOFF_OK;
}

wythoff_status lines_finish_quote(line_reader *reader, span *line, wythoff_error *error)
{
    uint64_t opened_on = reader->number;
    for (bool quoted = true, found; quoted;) {
        size_t from = reader->length;
        TRY(append(reader, '\n', error));
        TRY(append_line(reader, &found, error));
        if (!found) {
            reader->number = opened_on;
            return FAIL(error, WYTHOFF_INVALID, "it opens a quote that is never closed");
        }
        for (size_t at = from; at < reader->length; at++)
            quoted ^= reader->line[at] == '"';
    }
    line->end = reader->line + reader->length;
    return WYTHOFF_OK;
}
