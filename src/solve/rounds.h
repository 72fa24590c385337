/* The threads that make blocks, and the order in which those are written.
 *
 * Work goes in rounds. The items of a round run in parallel, each appending to a buffer of its own,
 * and then the buffers are written in order. So the file doesn't depend on the number of threads.
 *
 * An item may make several blocks, or none. Where ranks share a job, each runs items of its own in
 * the same round, and the lower rank's blocks come first.
 */
#ifndef SOLVE_ROUNDS_H
#define SOLVE_ROUNDS_H

#include "solve/solver_job.h"

/* What one thread keeps from item to item. The alignment gives each its own cache lines. */
typedef struct {
    alignas(64) block_encoder encoder;
    buffer scratch;
    unsigned number; /* below job->threads */
} worker;

/* Does one item of a round, and appends its blocks to `out`. */
typedef wythoff_status round_task(void *context, uint64_t item, worker *thread, buffer *out,
                                  wythoff_error *error);

/* Starts zeroed but for the first three. */
typedef struct {
    const solver_job *job;
    round_task *task;
    void *context;
    worker *workers;
    buffer outputs;   /* of buffer: one for each item */
    uint64_t busy_us; /* how long the last round's items took */
} rounds;

/* Runs `items` items, writes what they made, and reports `done` more work. Every rank calls it. */
wythoff_status rounds_run(rounds *threads, uint64_t items, uint64_t done, wythoff_error *error);
void rounds_free(rounds *threads);

/* Steps through the tiles of one kind, in file order. */
typedef struct {
    uint64_t strip, tile;
} tile_place;

/* The tile that is `count` after `from`. */
tile_place tile_after(const table_header *header, block_kind kind, tile_place from, uint64_t count);

/* Runs rounds until every tile from *next on is written. Item i is tile_after(*next, i). */
wythoff_status rounds_run_tiles(rounds *threads, block_kind kind, tile_place *next,
                                wythoff_error *error);

#endif
