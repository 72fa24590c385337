#include "check/span_rounds.h"

#include <stdlib.h>

#include "base/error.h"

/* To apply so many changes takes about as long as to wake the threads for it. */
enum { FEW_CHANGES = 512 };

uint64_t span_rounds_memory(round_plan plan, unsigned threads, unsigned ranks)
{
    return capped_add(line_history_memory(plan.pages, plan.share * ranks, plan.room),
                      capped_mul(history_view_memory(plan.pages, plan.room), threads));
}

bool span_rounds_init(span_rounds *rounds, round_plan plan)
{
    size_t most_spans = plan.share * ranks_count(rounds->job->ranks);
    rounds->views = calloc(rounds->job->threads, sizeof *rounds->views);
    rounds->passes = calloc(plan.share, sizeof *rounds->passes);
    bool ready = rounds->views && rounds->passes &&
                 line_history_init(&rounds->history, plan.kind, plan.pages, most_spans, plan.room);
    for (unsigned n = 0; ready && n < rounds->job->threads; n++)
        ready = history_view_init(&rounds->views[n], &rounds->history);
    return ready;
}

void span_rounds_free(span_rounds *rounds)
{
    for (unsigned n = 0; rounds->views && n < rounds->job->threads; n++)
        history_view_free(&rounds->views[n]);
    line_history_free(&rounds->history);
    free(rounds->views);
    free(rounds->passes);
}

static span_turn turn_for(const span_rounds *rounds, size_t number, unsigned thread)
{
    uint64_t x = rounds->x + (rounds->first + number) * rounds->width;
    return (span_turn){number, x, MIN(x + rounds->width, rounds->end), thread,
                       &rounds->views[thread]};
}

static wythoff_status read_span(void *context, uint64_t item, unsigned thread, wythoff_error *error)
{
    const span_rounds *rounds = context;
    span_turn turn = turn_for(rounds, item, thread);
    history_begin_writing(turn.view, rounds->first + item);
    wythoff_status status = rounds->read(rounds->context, turn, &rounds->passes[item], error);
    rounds->passes[item] &= !history_overflowed(turn.view);
    history_end_view(turn.view);
    return status ? status : meter_add(rounds->job->progress, 0, error);
}

static wythoff_status apply_span(void *history, uint64_t span, unsigned, wythoff_error *)
{
    history_apply(history, span);
    return WYTHOFF_OK;
}

static wythoff_status search_span(void *context, uint64_t item, unsigned thread,
                                  wythoff_error *error)
{
    const span_rounds *rounds = context;
    span_turn turn = turn_for(rounds, item, thread);
    wythoff_status status = WYTHOFF_OK;
    history_begin_reading(turn.view, rounds->first + item);
    if (rounds->passes[item])
        status = rounds->search(rounds->context, turn, &rounds->passes[item], error);
    history_end_view(turn.view);
    return status ? status : meter_add(rounds->job->progress, turn.end - turn.x, error);
}

wythoff_status span_rounds_run(span_rounds *rounds, uint64_t x, uint64_t end, uint64_t width,
                               uint64_t *doubted, wythoff_error *error)
{
    const rank_group *ranks = rounds->job->ranks;
    unsigned threads = rounds->job->threads;
    size_t spans = divide_up(end - x, width), share = divide_up(spans, ranks_count(ranks));
    rounds->x = x;
    rounds->end = end;
    rounds->width = width;
    rounds->first = MIN(share * ranks_this_one(ranks), spans);
    size_t count = MIN(share, spans - rounds->first);

    history_begin_round(&rounds->history, spans);
    TRY(ranks_agree(ranks, parallel_for(count, threads, read_span, rounds, error), error));
    for (size_t span = 0; ranks && span < spans; span++)
        history_share(&rounds->history, span, ranks, (unsigned)(span / share));
    unsigned appliers = history_link(&rounds->history) <= FEW_CHANGES ? 1 : threads;
    TRY(parallel_for(spans, appliers, apply_span, &rounds->history, error));
    TRY(ranks_agree(ranks, parallel_for(count, threads, search_span, rounds, error), error));

    for (size_t i = 0; i < count; i++)
        if (!rounds->passes[i])
            *doubted = MIN(*doubted, turn_for(rounds, i, 0).x);
    if (ranks)
        *doubted = ranks->lowest(*doubted);
    return WYTHOFF_OK;
}
