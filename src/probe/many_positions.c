/* Many scattered positions, looked up on several threads.
 *
 * Threads take short runs of positions, in order, and start none after one has failed. A run that
 * has begun goes on to its end, or to a failure of its own. So whatever the timing, every position
 * before the first that fails has its answers.
 */
#include <stdlib.h>

#include "base/error.h"
#include "base/parallel.h"
#include "probe/winning_moves.h"
#include "store/table.h"

enum {
    WORTH_THREADS = 64, /* fewer positions than this don't pay for starting threads */
    RUN_LENGTH = 16     /* the positions that a thread takes at a time */
};

typedef struct {
    const wythoff_table *table;
    const wythoff_batch *batch;
    meter progress;
    _Atomic size_t first_unanswered;
} batch_work;

/* Reads no more of the table than was asked for. */
static wythoff_status answer_position(const wythoff_table *table, const wythoff_batch *batch,
                                      size_t i, wythoff_error *error)
{
    wythoff_position at = batch->positions[i];
    wythoff_outcome outcome = WYTHOFF_N;
    if (batch->outcomes || batch->winning_moves || batch->pair_numbers)
        TRY(wythoff_probe(table, at, &outcome, error));
    if (batch->outcomes)
        batch->outcomes[i] = (uint8_t)outcome;
    if (batch->winning_moves && (outcome == WYTHOFF_N || rules_have_blocking(table->info.rules)))
        TRY(list_winning_moves(table, at, &batch->winning_moves[i], error));
    if (batch->grundy)
        TRY(wythoff_probe_value(table, WYTHOFF_GRUNDY, at, &batch->grundy[i], error));
    if (batch->depth)
        TRY(wythoff_probe_value(table, WYTHOFF_DEPTH, at, &batch->depth[i], error));
    if (batch->pair_numbers && outcome == WYTHOFF_P)
        TRY(wythoff_pairs_before(table, upper_half(at), &batch->pair_numbers[i], error));
    else if (batch->pair_numbers)
        batch->pair_numbers[i] = WYTHOFF_NO_PAIR;
    if (batch->best_moves)
        TRY(wythoff_best_move(table, at, &batch->best_moves[i], error));
    return WYTHOFF_OK;
}

/* Lowers first_unanswered to `index`, unless another thread has put it lower. */
static void stop_at(batch_work *work, size_t index)
{
    size_t seen = work->first_unanswered;
    while (index < seen && !atomic_compare_exchange_weak(&work->first_unanswered, &seen, index))
        continue;
}

static wythoff_status answer_run(void *context, uint64_t run, unsigned, wythoff_error *error)
{
    batch_work *work = context;
    size_t first = run * RUN_LENGTH, end = MIN(first + RUN_LENGTH, work->batch->count), i = first;
    wythoff_status status = WYTHOFF_OK;
    while (i < end && (status = answer_position(work->table, work->batch, i, error)) == WYTHOFF_OK)
        i++;
    if (status == WYTHOFF_OK && work->batch->progress)
        status = meter_add(&work->progress, end - first, error);
    if (status != WYTHOFF_OK)
        stop_at(work, i);
    return status;
}

wythoff_status wythoff_probe_many(const wythoff_table *table, const wythoff_batch *batch,
                                  size_t *answered, wythoff_error *error)
{
    if (answered)
        *answered = 0;
    REQUIRE(error, batch);
    for (size_t i = 0; batch->winning_moves && i < batch->count; i++)
        batch->winning_moves[i] = (wythoff_move_list){nullptr, 0};
    REQUIRE(error, table);
    if (batch->count)
        REQUIRE(error, batch->positions);
    unsigned threads;
    TRY(parallel_threads(batch->threads, &threads, error));
    if (batch->count < WORTH_THREADS)
        threads = 1;

    batch_work work = {.table = table,
                       .batch = batch,
                       .progress = {.callback = batch->progress, .context = batch->context},
                       .first_unanswered = batch->count};
    meter_start(&work.progress, "probing", 0, batch->count);
    uint64_t runs = divide_up(batch->count, RUN_LENGTH);
    wythoff_status status = parallel_for(runs, threads, answer_run, &work, error);
    if (answered)
        *answered = work.first_unanswered;
    return status;
}

void wythoff_move_lists_clear(wythoff_move_list *lists, size_t count)
{
    for (size_t i = 0; lists && i < count; i++) {
        free(lists[i].to);
        lists[i] = (wythoff_move_list){nullptr, 0};
    }
}
