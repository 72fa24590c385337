#include "check/closed_runs.h"

static closed_run *add_run(run_list *list)
{
    bool has_room = list->count < MOST_RUNS;
    return &list->at[has_room ? list->count++ : list->next_replaced++ % MOST_RUNS];
}

/* The run that the lines from `line` up would meet first: the lowest that doesn't end below it. Or
 * nullptr. */
static closed_run *nearest_run(run_list *list, size_t direction, uint64_t line)
{
    closed_run *nearest = nullptr;
    for (closed_run *run = list->at; run < list->at + list->count; run++)
        if (run->direction == direction && run->to >= line &&
            (!nearest || run->from < nearest->from))
            nearest = run;
    return nearest;
}

/* How many lines at the top of a window are closed, up to 63. */
static uint64_t closed_at_top(uint64_t window)
{
    return (uint64_t)__builtin_clzll(~window | 1);
}

uint64_t runs_next_open(closed_runs *runs, const history_view *view, size_t direction,
                        uint64_t line, uint64_t places)
{
    uint64_t in_word = places != ALL_PLACES && line % 2 ? ~places : places;
    run_list *list = places == ALL_PLACES     ? &runs->whole
                     : in_word == EVEN_PLACES ? &runs->even
                                              : &runs->odd;
    uint64_t from =
        line < 64 ? line : line - closed_at_top(history_window(view, line - 64) | ~places);
    closed_run *run = nearest_run(list, direction, from);
    uint64_t to = history_next_open(view, in_word, line, run ? MAX(run->from, line) : UINT64_MAX);
    if (!run || to < run->from) {
        run = add_run(list);
        *run = (closed_run){direction, from, to};
    }
    run->from = MIN(run->from, from);
    return run->to = history_next_open(view, in_word, MAX(run->to, to), UINT64_MAX);
}
