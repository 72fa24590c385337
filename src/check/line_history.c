#include "check/line_history.h"

#include <stdlib.h>
#include <string.h>

enum { PAGE_BYTES = PAGE_WORDS * sizeof(uint64_t), COPY_WORDS = 1 + PAGE_WORDS };

uint64_t line_history_memory(uint64_t pages, size_t most_spans, size_t room)
{
    return capped_add(capped_mul(pages, PAGE_BYTES + sizeof(bool) + sizeof(page_change *)),
                      most_spans * (room * sizeof(page_change) + sizeof(size_t)));
}

uint64_t history_view_memory(uint64_t pages, size_t room)
{
    return pages * sizeof(uint64_t *) + room * COPY_WORDS * sizeof(uint64_t);
}

bool line_history_init(line_history *history, history_kind kind, uint64_t pages, size_t most_spans,
                       size_t room)
{
    *history = (line_history){.kind = kind,
                              .pages = pages,
                              .words = calloc(pages * PAGE_WORDS + OVERRUN_WORDS, sizeof(uint64_t)),
                              .full = calloc(pages, sizeof(bool)),
                              .room = room,
                              .changes = calloc(most_spans * room, sizeof(page_change)),
                              .change_counts = calloc(most_spans, sizeof(size_t)),
                              .first_change = calloc(pages, sizeof(page_change *))};
    return history->words && history->full && history->changes && history->change_counts &&
           history->first_change;
}

bool history_view_init(history_view *view, line_history *history)
{
    *view = (history_view){
        .history = history,
        .own = calloc(history->pages, sizeof *view->own),
        .copies = calloc(history->room * COPY_WORDS + OVERRUN_WORDS, sizeof(uint64_t))};
    return view->own && view->copies;
}

void line_history_free(line_history *history)
{
    free(history->words);
    free(history->full);
    free(history->changes);
    free(history->change_counts);
    free(history->first_change);
}

void history_view_free(history_view *view)
{
    free(view->own);
    free(view->copies);
}

static page_change *changes_of(const line_history *history, size_t span)
{
    return history->changes + span * history->room;
}

void history_begin_round(line_history *history, size_t spans)
{
    for (size_t span = 0; span < history->spans; span++) {
        for (size_t i = 0; i < history->change_counts[span]; i++)
            history->first_change[changes_of(history, span)[i].page] = nullptr;
        history->change_counts[span] = 0;
    }
    history->spans = spans;
}

void history_begin_writing(history_view *view, size_t span)
{
    view->span = span;
}

uint64_t *history_add_change(history_view view, uint64_t page)
{
    if (history_overflowed(&view))
        return view.copies + 1; /* which nothing reads in this step */
    size_t *count = &view.history->change_counts[view.span];
    page_change *added = &changes_of(view.history, view.span)[(*count)++];
    added->page = page;
    return view.own[page] = memset(added->words, 0, PAGE_BYTES);
}

void history_end_view(history_view *view)
{
    const page_change *changes = changes_of(view->history, view->span);
    for (size_t i = 0; i < view->history->change_counts[view->span]; i++)
        view->own[changes[i].page] = nullptr;
}

void history_share(line_history *history, size_t span, const rank_group *ranks, unsigned writer)
{
    size_t *count = &history->change_counts[span];
    ranks->broadcast(count, sizeof *count, writer);
    ranks->broadcast(changes_of(history, span), *count * sizeof(page_change), writer);
}

size_t history_link(line_history *history)
{
    size_t count = 0;
    for (size_t span = history->spans; span-- > 0;)
        for (size_t i = 0; i < history->change_counts[span]; i++, count++) {
            page_change *change = &changes_of(history, span)[i];
            change->later = history->first_change[change->page];
            history->first_change[change->page] = change;
        }
    return count;
}

/* Returns whether the page is then full. */
static bool swap_in(history_kind kind, uint64_t *restrict page, uint64_t *restrict change)
{
    uint64_t common = UINT64_MAX;
    for (size_t i = 0; i < PAGE_WORDS; i++) {
        uint64_t before = page[i];
        page[i] = kind == HISTORY_OF_SET ? before | change[i] : before + change[i];
        common &= page[i];
        change[i] = before;
    }
    return common == UINT64_MAX;
}

/* A page's changes are all applied by the span that has the first. */
void history_apply(line_history *history, size_t span)
{
    for (size_t i = 0; i < history->change_counts[span]; i++) {
        page_change *change = &changes_of(history, span)[i];
        uint64_t page = change->page;
        if (history->first_change[page] != change)
            continue;
        for (; change; change = change->later)
            history->full[page] =
                swap_in(history->kind, history->words + page * PAGE_WORDS, change->words);
    }
}

void history_begin_reading(history_view *view, size_t span)
{
    const page_change *changes = changes_of(view->history, span);
    view->span = span;
    for (size_t i = 0; i < view->history->change_counts[span]; i++)
        view->own[changes[i].page] =
            memcpy(view->copies + i * COPY_WORDS + 1, changes[i].words, PAGE_BYTES);
}

const uint64_t *history_far_words(const history_view *view, uint64_t first, size_t count,
                                  uint64_t *spare)
{
    const uint64_t *words = history_page(view, first / PAGE_WORDS) + first % PAGE_WORDS;
    size_t in_page = PAGE_WORDS - first % PAGE_WORDS;
    if (count <= in_page)
        return words;
    memcpy(spare, words, in_page * sizeof *words);
    memcpy(spare + in_page, history_page(view, first / PAGE_WORDS + 1),
           (count - in_page) * sizeof *words);
    return spare;
}

uint64_t history_far_window(history_view view, uint64_t line)
{
    uint64_t spare[2];
    const uint64_t *words = history_far_words(&view, line / 64, 2, spare);
    return words[0] >> line % 64 | words[1] << 1 << ~line % 64;
}

uint64_t history_next_open(const history_view *view, uint64_t places, uint64_t line, uint64_t limit)
{
    const line_history *history = view->history;
    for (uint64_t page = line / PAGE_LINES; line < limit; line = ++page * PAGE_LINES) {
        if (history->full[page] && !history->first_change[page])
            continue;
        const uint64_t *words = history_page(view, page);
        uint64_t word = line / 64 % PAGE_WORDS;
        uint64_t open = ~words[word] & places & UINT64_MAX << line % 64;
        while (!open && ++word < PAGE_WORDS && page * PAGE_LINES + 64 * word < limit)
            open = ~words[word] & places;
        if (open)
            return MIN(page * PAGE_LINES + 64 * word + (uint64_t)__builtin_ctzll(open), limit);
    }
    return limit;
}
