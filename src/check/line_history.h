/* One set of closed lines that many threads add to, each seeing it as it was before its own turn.
 *
 * A *span* is a range of columns, and a *round* is some spans in a row. The set is cut into pages,
 * and a span keeps a *change* for each page where it closes lines. A round has three steps:
 *
 *     1. Each span writes the lines that it closes into its changes.
 *     2. The changes go into the set, page by page in the spans' order. Each is swapped for what
 *        the page held before it.
 *     3. Each span reads the set. If it or a later span has changed a page, the first such change
 *        has the page as it stood before the span. Any other page is still as it stood.
 *
 * Take a page of four lines, which spans 0 and 2 change:
 *
 *                    span 0    span 1    span 2    the set
 *     after step 1   0 1 0 0             0 0 0 1   1 0 0 0
 *     after step 2   1 0 0 0             1 1 0 0   1 1 0 1
 *
 * So span 0 sees 1 0 0 0, spans 1 and 2 see 1 1 0 0, and span 3 sees 1 1 0 1. Within a step, no
 * thread writes what another reads. The pages may hold counts instead: see history_counts.h.
 */
#ifndef CHECK_LINE_HISTORY_H
#define CHECK_LINE_HISTORY_H

#include "base/arith.h"
#include "base/ranks.h"

enum {
    PAGE_WORDS = 256,
    PAGE_LINES = 64 * PAGE_WORDS,
    OVERRUN_WORDS = 2 /* so many may be read past the end of a page, and mean nothing */
};

typedef enum { HISTORY_OF_SET, HISTORY_OF_COUNTS } history_kind;

typedef struct page_change page_change;
struct page_change {
    uint64_t page;
    page_change *later; /* the next span's change of the same page */
    uint64_t words[PAGE_WORDS + OVERRUN_WORDS];
};

typedef struct {
    history_kind kind;
    uint64_t pages;
    uint64_t *words; /* line n is bit n % 64 of word n / 64 */
    bool *full;      /* for each page: whether all its lines are closed */

    size_t spans, room;   /* in this round; and how many changes each has room for */
    page_change *changes; /* span s has those from s * room on, so they lie in the spans' order */
    size_t *change_counts;
    page_change **first_change; /* for each page, or nullptr */
} line_history;

/* One thread's means of writing in step 1, or of reading in step 3. */
typedef struct {
    line_history *history;
    size_t span;
    uint64_t **own;   /* for each page that the span changes, the words to use; else nullptr */
    uint64_t *copies; /* room for those in step 3, each after a word that stays 0 */
} history_view;

uint64_t line_history_memory(uint64_t pages, size_t most_spans, size_t room);
uint64_t history_view_memory(uint64_t pages, size_t room);

/* These return false if memory runs out. They must be freed even then, and may be if zeroed. The
 * caller leaves a set's last page empty, so that every search ends. */
bool line_history_init(line_history *history, history_kind kind, uint64_t pages, size_t most_spans,
                       size_t room);
bool history_view_init(history_view *view, line_history *history);
void line_history_free(line_history *history);
void history_view_free(history_view *view);

/* Forgets the last round's changes. */
void history_begin_round(line_history *history, size_t spans);

/* ---- Step 1 --------------------------------------------------------------------------------- */

void history_begin_writing(history_view *view, size_t span);

/* history_changed_page()'s slow path. Slow paths take a copy of the view, so that it can stay in
 * registers. */
[[gnu::cold]] uint64_t *history_add_change(history_view view, uint64_t page);

/* The span's change of a page. */
static inline uint64_t *history_changed_page(const history_view *view, uint64_t page)
{
    uint64_t *words = view->own[page];
    return __builtin_expect(words != nullptr, 1) ? words : history_add_change(*view, page);
}

static inline void history_close(const history_view *view, uint64_t line)
{
    uint64_t *words = history_changed_page(view, line / PAGE_LINES);
    words[line / 64 % PAGE_WORDS] |= UINT64_C(1) << line % 64;
}

/* Whether the span has used up its room for changes, so that some may be lost. */
static inline bool history_overflowed(const history_view *view)
{
    return view->history->change_counts[view->span] == view->history->room;
}

/* Ends step 1 or step 3 for the span. */
void history_end_view(history_view *view);

/* ---- Step 2 --------------------------------------------------------------------------------- */

/* Every rank calls this for every span, to get its changes from the rank that wrote them. */
void history_share(line_history *history, size_t span, const rank_group *ranks, unsigned writer);

/* Once, and then history_apply() for each span, on any threads. Returns the number of changes. */
size_t history_link(line_history *history);
void history_apply(line_history *history, size_t span);

/* ---- Step 3 --------------------------------------------------------------------------------- */

void history_begin_reading(history_view *view, size_t span);

/* The page as the span sees it. */
static inline const uint64_t *history_page(const history_view *view, uint64_t page)
{
    const line_history *history = view->history;
    if (view->own[page])
        return view->own[page];
    const page_change *change = history->first_change[page];
    while (change && change < history->changes + view->span * history->room)
        change = change->later;
    return change ? change->words : history->words + page * PAGE_WORDS;
}

/* history_window()'s slow path. */
[[gnu::cold]] uint64_t history_far_window(history_view view, uint64_t line);

/* Bit n says whether line `first + n` is closed. */
static inline uint64_t history_window(const history_view *view, uint64_t first)
{
    const uint64_t *words = view->own[first / PAGE_LINES];
    uint64_t word = first / 64 % PAGE_WORDS;
    if (__builtin_expect(!words || word == PAGE_WORDS - 1, 0))
        return history_far_window(*view, first);
    return words[word] >> first % 64 | words[word + 1] << 1 << ~first % 64;
}

/* history_words()'s slow path. */
const uint64_t *history_far_words(const history_view *view, uint64_t first, size_t count,
                                  uint64_t *spare);

/* So many words from number `first` on. If they lie in two pages, they are copied to `spare`. */
static inline const uint64_t *history_words(const history_view *view, uint64_t first, size_t count,
                                            uint64_t *spare)
{
    const uint64_t *words = view->own[first / PAGE_WORDS];
    bool at_hand = words && first % PAGE_WORDS + count <= PAGE_WORDS;
    return at_hand ? words + first % PAGE_WORDS : history_far_words(view, first, count, spare);
}

/* Closes again, for this view alone, a line that the span closed in step 1. Returns the window that
 * ended with that line just before; but in it, lines of the page below seem open. */
static inline uint64_t history_close_again(const history_view *view, uint64_t line)
{
    uint64_t *word = view->own[line / PAGE_LINES] + line / 64 % PAGE_WORDS, before = *word;
    *word = before | UINT64_C(1) << line % 64;
    return before << ~line % 64 | word[-1] >> 1 >> line % 64;
}

/* The first open line from `line` on, among those that `places` picks from each word; or `limit`,
 * if there is none below that. */
uint64_t history_next_open(const history_view *view, uint64_t places, uint64_t line,
                           uint64_t limit);

#endif
