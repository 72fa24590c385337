/* The number of pairs on each line, which many threads add to, each seeing it as it was before its
 * own turn.
 *
 * It goes by the spans, rounds, pages and three steps of line_history.h, with sums in place of
 * unions. Take a page of four lines, which spans 0 and 2 change:
 *
 *                    span 0    span 1    span 2    the counts
 *     after step 1   0 2 0 0             0 1 0 1   1 0 0 0
 *     after step 2   1 0 0 0             1 2 0 0   1 3 0 1
 *
 * So span 0 sees 1 0 0 0, spans 1 and 2 see 1 2 0 0, and span 3 sees 1 3 0 1. A count wraps at 256.
 * Only a wrong table gets that far, and then only in the sight of columns after its first fault.
 */
#ifndef CHECK_COUNT_HISTORY_H
#define CHECK_COUNT_HISTORY_H

#include "base/arith.h"
#include "base/ranks.h"

enum {
    COUNT_PAGE = 2048, /* lines */
    COUNT_OVERRUN = 16 /* so many may be read past the end of a page, and mean nothing */
};

typedef struct count_change count_change;
struct count_change {
    uint64_t page;
    count_change *later; /* the next span's change of the same page */
    uint8_t counts[COUNT_PAGE + COUNT_OVERRUN];
};

typedef struct {
    uint64_t pages;
    uint8_t *counts;

    size_t spans, room;    /* in this round; and how many changes each has room for */
    count_change *changes; /* span s has those from s * room on, so they lie in the spans' order */
    size_t *change_counts;
    count_change **first_change; /* for each page, or nullptr */
} count_history;

/* One thread's means of writing in step 1, or of reading in step 3. */
typedef struct {
    count_history *history;
    size_t span;
    uint8_t **own;   /* for each page that the span changes, the counts to use; else nullptr */
    uint8_t *copies; /* room for those in step 3 */
} count_view;

uint64_t count_history_memory(uint64_t pages, size_t most_spans, size_t room);
uint64_t count_view_memory(uint64_t pages, size_t room);

/* These return false if memory runs out. They must be freed even then, and may be if zeroed. */
bool count_history_init(count_history *history, uint64_t pages, size_t most_spans, size_t room);
bool count_view_init(count_view *view, count_history *history);
void count_history_free(count_history *history);
void count_view_free(count_view *view);

/* Forgets the last round's changes. */
void counts_begin_round(count_history *history, size_t spans);

/* ---- Step 1 --------------------------------------------------------------------------------- */

void counts_begin_writing(count_view *view, size_t span);

/* counts_add()'s slow path. */
[[gnu::cold]] uint8_t *counts_add_change(const count_view *view, uint64_t page);

/* Returns false if the span has no room for another change. */
static inline bool counts_add(const count_view *view, uint64_t line)
{
    uint8_t *counts = view->own[line / COUNT_PAGE];
    if (!counts && !(counts = counts_add_change(view, line / COUNT_PAGE)))
        return false;
    counts[line % COUNT_PAGE]++;
    return true;
}

/* Ends step 1 or step 3 for the span. */
void counts_end_view(count_view *view);

/* ---- Step 2 --------------------------------------------------------------------------------- */

/* Every rank calls this for every span, to get its changes from the rank that wrote them. */
void counts_share(count_history *history, size_t span, const rank_group *ranks, unsigned writer);

/* Once, and then counts_apply() for each span, on any threads. Returns the number of changes. */
size_t counts_link(count_history *history);
void counts_apply(count_history *history, size_t span);

/* ---- Step 3 --------------------------------------------------------------------------------- */

void counts_begin_reading(count_view *view, size_t span);

/* A page that the span doesn't change, as it sees it. */
static inline const uint8_t *counts_far_page(const count_view *view, uint64_t page)
{
    const count_history *history = view->history;
    const count_change *change = history->first_change[page];
    while (change && change < history->changes + view->span * history->room)
        change = change->later;
    return change ? change->counts : history->counts + page * COUNT_PAGE;
}

/* The count of a line, followed by those of the rest of its page. */
static inline const uint8_t *counts_from(const count_view *view, uint64_t line)
{
    const uint8_t *own = view->own[line / COUNT_PAGE];
    return (own ? own : counts_far_page(view, line / COUNT_PAGE)) + line % COUNT_PAGE;
}

static inline uint64_t rest_of_page(uint64_t line)
{
    return COUNT_PAGE - line % COUNT_PAGE;
}

/* The view's own count of a line that the span added to in step 1. What is added there, this view
 * alone sees. */
static inline uint8_t *own_count(const count_view *view, uint64_t line)
{
    return &view->own[line / COUNT_PAGE][line % COUNT_PAGE];
}

#endif
