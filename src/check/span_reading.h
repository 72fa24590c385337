/* Reading one level of some columns: into a row for each column, and into the lines they close. */
#ifndef CHECK_SPAN_READING_H
#define CHECK_SPAN_READING_H

#include "check/checking.h"
#include "check/span_lines.h"
#include "store/reader.h"

typedef struct {
    const span_lines *lines;
    unsigned level;
    uint64_t x, end;
    const history_view *view; /* in step 1; or nullptr, to close no lines */
    table_reader *reader;
    block *loaded; /* the thread's own, which keeps a block that the next span may want too */
    buffer *room;  /* the thread's own too */
    const checking *job;

    /* What is found. rows[i] is the row of a pair in column x + i, or 0 if there is none. */
    uint64_t *rows;
    uint64_t pair_count;
    bool too_high; /* some pair is, so the span is in doubt */
} span_reading;

wythoff_status span_read(span_reading *reading, wythoff_error *error);

#endif
