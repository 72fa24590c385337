#include "solve/rounds.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/invariant.h"
#include "format/strips.h"

/* In a round: enough that the threads finish it nearly together. */
enum { TILES_PER_THREAD = 64 };

static wythoff_status make_room(rounds *threads, uint64_t items, wythoff_error *error)
{
    const solver_job *job = threads->job;
    if (!threads->workers) {
        threads->workers = aligned_alloc(alignof(worker), job->threads * sizeof(worker));
        if (!threads->workers)
            return FAIL_MEMORY(error);
        for (unsigned i = 0; i < job->threads; i++)
            threads->workers[i] = (worker){
                .encoder = {.header = &job->out->file.header, .stream = job->level}, .number = i};
    }
    while (BUFFER_COUNT(&threads->outputs, buffer) < items && !threads->outputs.failed)
        buffer_append(&threads->outputs, &(buffer){}, sizeof(buffer));
    return threads->outputs.failed ? FAIL_MEMORY(error) : WYTHOFF_OK;
}

static wythoff_status run_item(void *context, uint64_t item, unsigned thread, wythoff_error *error)
{
    rounds *threads = context;
    INVARIANT(thread < threads->job->threads && item < BUFFER_COUNT(&threads->outputs, buffer));
    buffer *out = (buffer *)threads->outputs.data + item;
    return threads->task(threads->context, item, &threads->workers[thread], out, error);
}

static wythoff_status send_or_run_item(void *context, uint64_t item, unsigned thread,
                                       wythoff_error *error)
{
    rounds *threads = context;
    if (item)
        return run_item(threads, item - 1, thread, error);
    writer_send(threads->job->out);
    return WYTHOFF_OK;
}

wythoff_status rounds_run(rounds *threads, uint64_t items, uint64_t done, wythoff_error *error)
{
    const solver_job *job = threads->job;
    wythoff_status status = make_room(threads, items, error);
    uint64_t start = now_us();
    bool sends = writer_should_send(job->out); /* the earlier rounds, as one more item */
    if (!status)
        status = parallel_for(items + sends, job->threads, sends ? send_or_run_item : run_item,
                              threads, error);
    threads->busy_us = now_us() - start;
    /* The writer hears of a failure too, so that no rank is left waiting for this one. */
    TRY(writer_append(job->out, status, threads->outputs.data, status ? 0 : items, error));
    return ranks_agree(job->out->ranks, meter_add(job->progress, done, error), error);
}

void rounds_free(rounds *threads)
{
    for (unsigned i = 0; threads->workers && i < threads->job->threads; i++) {
        encoder_free(&threads->workers[i].encoder);
        buffer_free(&threads->workers[i].scratch);
    }
    for (size_t i = 0; i < BUFFER_COUNT(&threads->outputs, buffer); i++)
        buffer_free((buffer *)threads->outputs.data + i);
    buffer_free(&threads->outputs);
    free(threads->workers);
}

tile_place tile_after(const table_header *header, block_kind kind, tile_place from, uint64_t count)
{
    from.tile += count;
    for (;; from.strip++) {
        uint64_t tiles = strip_tiles(header, kind, from.strip);
        if (from.tile < tiles)
            return from;
        from.tile -= tiles;
    }
}

wythoff_status rounds_run_tiles(rounds *threads, block_kind kind, tile_place *next,
                                wythoff_error *error)
{
    const table_header *header = &threads->job->out->file.header;
    uint64_t strips = strip_count(header, kind);
    uint64_t most_items = (uint64_t)TILES_PER_THREAD * threads->job->threads;
    while (next->strip < strips) {
        tile_place end = *next;
        uint64_t items = 0;
        for (; items < most_items && end.strip < strips; items++)
            end = tile_after(header, kind, end, 1);
        TRY(rounds_run(threads, items, end.strip - next->strip, error));
        *next = end;
    }
    return WYTHOFF_OK;
}
