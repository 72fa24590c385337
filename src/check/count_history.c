#include "check/count_history.h"

#include <stdlib.h>
#include <string.h>

uint64_t count_history_memory(uint64_t pages, size_t most_spans, size_t room)
{
    return capped_add(capped_mul(pages + 1, COUNT_PAGE + sizeof(count_change *)),
                      most_spans * (room * sizeof(count_change) + sizeof(size_t)));
}

uint64_t count_view_memory(uint64_t pages, size_t room)
{
    return pages * sizeof(uint8_t *) + (room + 1) * COUNT_PAGE;
}

/* Here and in a view, one page more takes the overrun. */
bool count_history_init(count_history *history, uint64_t pages, size_t most_spans, size_t room)
{
    *history = (count_history){.pages = pages,
                               .counts = calloc(pages + 1, COUNT_PAGE),
                               .room = room,
                               .changes = calloc(most_spans * room, sizeof(count_change)),
                               .change_counts = calloc(most_spans, sizeof(size_t)),
                               .first_change = calloc(pages, sizeof(count_change *))};
    return history->counts && history->changes && history->change_counts && history->first_change;
}

bool count_view_init(count_view *view, count_history *history)
{
    *view = (count_view){.history = history,
                         .own = calloc(history->pages, sizeof *view->own),
                         .copies = calloc(history->room + 1, COUNT_PAGE)};
    return view->own && view->copies;
}

void count_history_free(count_history *history)
{
    free(history->counts);
    free(history->changes);
    free(history->change_counts);
    free(history->first_change);
}

void count_view_free(count_view *view)
{
    free(view->own);
    free(view->copies);
}

static count_change *changes_of(const count_history *history, size_t span)
{
    return history->changes + span * history->room;
}

void counts_begin_round(count_history *history, size_t spans)
{
    for (size_t span = 0; span < history->spans; span++) {
        for (size_t i = 0; i < history->change_counts[span]; i++)
            history->first_change[changes_of(history, span)[i].page] = nullptr;
        history->change_counts[span] = 0;
    }
    history->spans = spans;
}

void counts_begin_writing(count_view *view, size_t span)
{
    view->span = span;
}

uint8_t *counts_add_change(const count_view *view, uint64_t page)
{
    size_t *count = &view->history->change_counts[view->span];
    if (*count == view->history->room)
        return nullptr;
    count_change *added = &changes_of(view->history, view->span)[(*count)++];
    added->page = page;
    return view->own[page] = memset(added->counts, 0, COUNT_PAGE);
}

void counts_end_view(count_view *view)
{
    const count_change *changes = changes_of(view->history, view->span);
    for (size_t i = 0; i < view->history->change_counts[view->span]; i++)
        view->own[changes[i].page] = nullptr;
}

void counts_share(count_history *history, size_t span, const rank_group *ranks, unsigned writer)
{
    size_t *count = &history->change_counts[span];
    ranks->broadcast(count, sizeof *count, writer);
    ranks->broadcast(changes_of(history, span), *count * sizeof(count_change), writer);
}

size_t counts_link(count_history *history)
{
    size_t count = 0;
    for (size_t span = history->spans; span-- > 0;)
        for (size_t i = 0; i < history->change_counts[span]; i++, count++) {
            count_change *change = &changes_of(history, span)[i];
            change->later = history->first_change[change->page];
            history->first_change[change->page] = change;
        }
    return count;
}

static void swap_in(uint8_t *restrict page, uint8_t *restrict change)
{
    for (size_t i = 0; i < COUNT_PAGE; i++) {
        uint8_t before = page[i];
        page[i] = (uint8_t)(before + change[i]);
        change[i] = before;
    }
}

/* A page's changes are all applied by the span that has the first. */
void counts_apply(count_history *history, size_t span)
{
    for (size_t i = 0; i < history->change_counts[span]; i++) {
        count_change *change = &changes_of(history, span)[i];
        if (history->first_change[change->page] != change)
            continue;
        for (; change; change = change->later)
            swap_in(history->counts + change->page * COUNT_PAGE, change->counts);
    }
}

void counts_begin_reading(count_view *view, size_t span)
{
    const count_change *changes = changes_of(view->history, span);
    view->span = span;
    for (size_t i = 0; i < view->history->change_counts[span]; i++)
        view->own[changes[i].page] =
            memcpy(view->copies + i * COUNT_PAGE, changes[i].counts, COUNT_PAGE);
}
