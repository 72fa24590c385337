/* A small text file, line by line, however an editor has saved it.
 *
 * Line ends may be LF, CR LF or CR, and the text UTF-8 or UTF-16, with or without a byte order
 * mark. Space at either end of a line is dropped. Blank lines, and those that begin with #, are
 * skipped.
 */
#ifndef BASE_TEXT_LINES_H
#define BASE_TEXT_LINES_H

#include "base/bytes.h"
#include "wythoff.h"

/* A copy is a bookmark, which shares the text. */
typedef struct {
    const char *name;
    const char *line; /* the current one; nullptr at the end */
    size_t number;    /* of that line in the file, from 1 */
    size_t next;      /* where the one after it begins */
    size_t bytes;     /* that were read */
    bool is_cut;      /* whether those were as many as allowed, so that there may be more */
    buffer text;      /* the lines, each ended by a NUL */
} text_lines;

/* Reads at most `most_bytes` of the file, which may be a pipe, and stands at its first line. A
 * control character is read as "?". Whatever the result, the caller frees in->text. */
wythoff_status text_lines_read(const char *path, size_t most_bytes, text_lines *in,
                               wythoff_error *error);

void text_lines_next(text_lines *in);

#endif
