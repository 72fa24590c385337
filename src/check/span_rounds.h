/* Taking the columns a round of spans at a time, on all threads and ranks.
 *
 * First each span is read, and says what its pairs do to their lines. From that, line_history.h
 * gives each span the lines as they stood before it. Then each is held against the rules. A span
 * takes the table's word for the earlier ones, so the first that fails has only right columns
 * before it. The ranks have equal shares of a round's spans, and each keeps the whole history.
 */
#ifndef CHECK_SPAN_ROUNDS_H
#define CHECK_SPAN_ROUNDS_H

#include "check/checking.h"
#include "check/line_history.h"

/* All ranks have the same. */
typedef struct {
    history_kind kind;
    uint64_t pages;
    size_t room;  /* a span that changes so many pages is doubted */
    size_t share; /* the most spans of a round that a rank has */
} round_plan;

/* A span, and the thread that has it for one step. */
typedef struct {
    size_t number; /* among this rank's spans of the round */
    uint64_t x, end;
    unsigned thread;
    history_view *view;
} span_turn;

/* Sets *passes to whether the span is still free of doubt. A thread's spans never go back. */
typedef wythoff_status span_step(void *context, span_turn turn, bool *passes, wythoff_error *error);

typedef struct {
    /* From the caller. */
    const checking *job;
    span_step *read, *search; /* steps 1 and 3 of the history */
    void *context;

    line_history history;
    history_view *views; /* one for each thread */
    bool *passes;        /* one for each span of the share */

    uint64_t x, end, width; /* of this round, and of its spans */
    size_t first;           /* of this rank's spans in it */
} span_rounds;

uint64_t span_rounds_memory(round_plan plan, unsigned threads, unsigned ranks);

/* Returns false if memory runs out. It must be freed even then, and may be without this call. */
bool span_rounds_init(span_rounds *rounds, round_plan plan);
void span_rounds_free(span_rounds *rounds);

/* Takes the columns from x to end - 1. Lowers *doubted to the first column of a span that doesn't
 * pass. Every rank must call it, and all get the same result. */
wythoff_status span_rounds_run(span_rounds *rounds, uint64_t x, uint64_t end, uint64_t width,
                               uint64_t *doubted, wythoff_error *error);

#endif
