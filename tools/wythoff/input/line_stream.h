/* A stream of bytes as lines of UTF-8, whatever its encoding and its line ends.
 *
 * It asks for more bytes only when it has no whole line left, so a sender that waits for an answer
 * to each line is never waited for in turn.
 */
#ifndef INPUT_LINE_STREAM_H
#define INPUT_LINE_STREAM_H

#include "wythoff.h"

enum { LONGEST_LINE = 1 << 20 };

/* Stores from 1 to `capacity` bytes, or sets *got to 0 at the end. */
typedef wythoff_status input_read_fn(void *context, void *bytes, size_t capacity, size_t *got,
                                     wythoff_error *error);

/* Text that isn't ended by a NUL. */
typedef struct {
    const char *start, *end;
} span;

static inline size_t span_length(span text)
{
    return (size_t)(text.end - text.start);
}

typedef struct line_reader line_reader;

/* nullptr if memory has run out. Release it with free(). */
line_reader *lines_open(input_read_fn *read, void *context);

/* Telling the encoding takes two bytes, and an empty line typed at a prompt has only one. */
void lines_assume_utf8(line_reader *reader);

/* Sets *line, without its line end, until the next call; line->start is nullptr after the last.
 * Typographic spaces and quotes, and full-width forms, arrive as ASCII. */
wythoff_status lines_next(line_reader *reader, span *line, wythoff_error *error);

/* Inside a quote, joins the next lines to *line, up to one that ends outside any quote. */
wythoff_status lines_finish_quote(line_reader *reader, span *line, wythoff_error *error);

/* The number, from 1, of the line last read or refused. */
uint64_t lines_number(const line_reader *reader);

#endif
