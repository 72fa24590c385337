/* What the player types, a line at a time. */
#ifndef PLAY_REQUEST_H
#define PLAY_REQUEST_H

#include "input/line_stream.h"

typedef enum {
    ASK_HINT,
    ASK_LOSING,
    ASK_PILES,
    ASK_UNDO,
    ASK_HELP,
    ASK_QUIT, /* or the input has ended */
    ASK_MOVE,
    ASK_NOTHING,
    ASK_UNCLEAR
} request_kind;

typedef struct {
    request_kind kind;
    wythoff_position move;   /* for ASK_MOVE */
    wythoff_error complaint; /* for ASK_UNCLEAR; it may quote the line, so escape it */
} request;

/* Standard input. nullptr if memory has run out; release it with free(). */
line_reader *requests_open(void);

/* Flushes standard output, and reads a line. A line of text that makes no sense is no failure. */
wythoff_status read_request(line_reader *lines, request *asked, wythoff_error *error);

#endif
