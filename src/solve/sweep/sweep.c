/* Running the sweep. columns.c says how it finds P-positions.
 *
 * Each column waits for the marks of the one before, so only one thread can solve. In each round it
 * solves the next batch of strips, while the others encode the batch of the round before. Above
 * level 0, one of them also reads what the lower levels have in the batch of the round after:
 *
 *     round             1    2    3    4    5
 *     item 1 reads      A    B    C
 *     item 0 solves          A    B    C
 *     the rest encode             A    B    C
 *
 * The marks follow from the pairs alone, so a resumed job rebuilds them from the blocks written.
 */
#include "solve/sweep/sweep.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/invariant.h"
#include "format/cut.h"
#include "format/strips.h"
#include "solve/rounds.h"
#include "solve/sweep/columns.h"
#include "solve/written_pairs.h"

/* A batch ends with the strip that brings it to either of these. */
enum { BATCH_STRIPS = 64, BATCH_RUNS = 1 << 16 };

/* The items of a round. */
enum { ITEM_SOLVE, ITEM_READ, FIRST_ITEM_ENCODE };

typedef struct {
    uint64_t first;            /* strip */
    size_t count;              /* of strips */
    size_t ends[BATCH_STRIPS]; /* of each strip's runs */
    buffer runs;
} batch;

typedef struct {
    const table_header *header;
    meter *progress;
    sweep_marks marks;
    uint64_t next_strip;
    batch batches[2], *filling, *solved;

    /* Above level 0: the lower levels' runs for the strips being solved, and for those after. */
    written_pairs lower_levels;
    batch lower_batches[2], *lower_now, *lower_ahead;
} sweep;

/* Two batches are held at once. Each has up to BATCH_RUNS, and then a whole strip. */
static uint64_t batches_memory(uint64_t runs_in_two_strips, uint64_t runs_in_all)
{
    uint64_t runs = MIN(capped_add(runs_in_two_strips, 2 * (uint64_t)BATCH_RUNS), runs_in_all);
    return buffer_memory(capped_mul(runs, sizeof(pair_run)));
}

uint64_t sweep_memory(const table_header *header, block_kind kind, unsigned threads)
{
    uint64_t batches = batches_memory(most_runs_in(header, 2 * strip_width(header)),
                                      most_runs_in(header, header->rows));
    uint64_t encoders = MIN(threads, strip_count(header, kind));
    uint64_t cutting = capped_add(cut_memory(header), encoders * cut_encoder_memory(header));
    return capped_add(marks_memory(header), capped_add(batches, cutting));
}

uint64_t sweep_levels_memory(const table_header *header, block_kind kind, unsigned threads)
{
    return capped_add(sweep_memory(header, kind, threads),
                      batches_memory(most_lower_runs_in(header, 2 * strip_width(header)),
                                     most_lower_runs_in(header, header->rows)));
}

static uint64_t batch_end(const batch *strips)
{
    return strips->first + strips->count;
}

static bool batch_has_room(const batch *strips)
{
    return strips->count < BATCH_STRIPS && BUFFER_COUNT(&strips->runs, pair_run) < BATCH_RUNS;
}

static void solve_strip(sweep_marks *marks, uint64_t x, uint64_t end, buffer *runs)
{
    if (marks->options_to_win > 1)
        counted_columns_solve(marks, x, end, runs);
    else if (marks->only_queen_slides)
        queen_columns_solve(marks, x, end, runs);
    else if (marks->only_slides_with_queens)
        beam_columns_solve(marks, x, end, runs);
    else
        columns_solve(marks, x, end, runs);
}

static void solve_batch(sweep *state, batch *next)
{
    const table_header *header = state->header;
    uint64_t strips_ready =
        state->marks.level ? batch_end(state->lower_now) : strip_count(header, KIND_OUTCOMES);
    next->first = state->next_strip;
    next->count = next->runs.length = 0;
    while (batch_has_room(next) && state->next_strip < strips_ready &&
           !state->marks.loop.cancelled) {
        uint64_t x = state->next_strip++ * strip_width(header);
        solve_strip(&state->marks, x, MIN(x + strip_width(header), header->rows), &next->runs);
        next->ends[next->count++] = BUFFER_COUNT(&next->runs, pair_run);
    }
}

/* Fills the batch ahead, unless it is still waiting for the sweep to reach it. */
static wythoff_status read_ahead(sweep *state, wythoff_error *error)
{
    batch *ahead = state->lower_ahead;
    if (!state->marks.level || ahead->count)
        return WYTHOFF_OK;
    ahead->first = batch_end(state->lower_now);
    ahead->runs.length = 0;
    for (; batch_has_room(ahead) && batch_end(ahead) < strip_count(state->header, KIND_OUTCOMES);
         ahead->count++)
        TRY(written_pairs_append(&state->lower_levels, batch_end(ahead), &ahead->runs, error));
    buffer_append(&ahead->runs, &(pair_run){.x = UINT64_MAX}, sizeof(pair_run));
    return ahead->runs.failed ? FAIL_MEMORY(error) : WYTHOFF_OK;
}

static void swap_batches(batch **a, batch **b)
{
    batch *was_a = *a;
    *a = *b;
    *b = was_a;
}

/* Between rounds: once the sweep has used up the lower levels' batch, gives it the one ahead. */
static void hand_over_lower_levels(sweep *state)
{
    if (!state->marks.level || state->next_strip < batch_end(state->lower_now))
        return;
    swap_batches(&state->lower_now, &state->lower_ahead);
    state->lower_ahead->count = 0;
    state->marks.lower = state->lower_now->runs.data;
}

static wythoff_status run_item(void *context, uint64_t item, worker *thread, buffer *out,
                               wythoff_error *error)
{
    sweep *state = context;
    /* After a cancel, the batch being solved or read is unfinished. It is never used, since the
     * round reports the cancel; but first the round writes the batch before. */
    if (item == ITEM_SOLVE) {
        solve_batch(state, state->filling);
        bool failed = state->filling->runs.failed || marks_failed(&state->marks);
        return failed ? FAIL_MEMORY(error) : WYTHOFF_OK;
    }
    if (item == ITEM_READ) {
        wythoff_status status = read_ahead(state, error);
        return status == WYTHOFF_CANCELLED ? WYTHOFF_OK : status;
    }
    const batch *solved = state->solved;
    size_t i = item - FIRST_ITEM_ENCODE;
    INVARIANT(i < solved->count);
    size_t start = i ? solved->ends[i - 1] : 0, count = solved->ends[i] - start;
    if (!count)
        return WYTHOFF_OK;
    /* A cancel stops only a large strip. A small one is encoded in a moment, and may have taken
     * long to solve, so it is worth keeping. */
    pace loop = pace_start(count > BATCH_RUNS ? state->progress : nullptr);
    encode_strip_paced(&thread->encoder, solved->first + i,
                       (const pair_run *)solved->runs.data + start, count, &loop, out);
    return pace_status(&loop, error);
}

static wythoff_status replay_strips(sweep *state, written_pairs *earlier, wythoff_error *error)
{
    buffer *strip_runs = &state->filling->runs;
    sweep_marks *marks = &state->marks;
    meter_start(state->progress, "rebuilding the marks", 0, state->next_strip);
    for (uint64_t strip = 0; strip < state->next_strip; strip++) {
        TRY(written_pairs_read(earlier, strip, strip_runs, error));
        const pair_run *runs = strip_runs->data;
        size_t count = BUFFER_COUNT(strip_runs, pair_run);
        for (size_t i = 0; i < count && pace_step(&marks->loop, 1); i++)
            for (uint64_t bits = runs[i].bits; bits; bits &= bits - 1)
                marks_replay(marks, (wythoff_position){runs[i].x, runs[i].y + lowest_bit(bits)});
        TRY(meter_add(state->progress, 1, error));
    }
    return WYTHOFF_OK;
}

/* Rebuilds the marks from the blocks that an earlier run wrote. */
static wythoff_status replay(const solver_job *job, sweep *state, wythoff_error *error)
{
    written_pairs earlier = {};
    wythoff_status status = written_pairs_open(job, job->level, job->level + 1, &earlier, error);
    if (!status)
        status = replay_strips(state, &earlier, error);
    written_pairs_close(&earlier);
    return status;
}

static wythoff_status run(const solver_job *job, sweep *state, rounds *threads,
                          wythoff_error *error)
{
    uint64_t strips = strip_count(state->header, KIND_OUTCOMES);
    if (!marks_init(&state->marks, state->header, job->level, job->progress))
        return FAIL_MEMORY(error);
    if (state->next_strip)
        TRY(replay(job, state, error));
    start_pairs_stage(job, strips);
    TRY(written_pairs_open(job, 0, job->level, &state->lower_levels, error));
    while (state->next_strip < strips || state->solved->count) {
        size_t to_encode = state->solved->count;
        TRY(rounds_run(threads, FIRST_ITEM_ENCODE + to_encode, to_encode, error));
        swap_batches(&state->solved, &state->filling);
        hand_over_lower_levels(state);
    }
    return WYTHOFF_OK;
}

wythoff_status sweep_run(const solver_job *job, wythoff_error *error)
{
    sweep *state = calloc(1, sizeof *state);
    if (!state)
        return FAIL_MEMORY(error);
    state->header = &job->out->file.header;
    state->progress = job->progress;
    state->next_strip = first_unwritten_strip(job);
    state->filling = &state->batches[0];
    state->solved = &state->batches[1];
    state->lower_now = &state->lower_batches[0];
    state->lower_ahead = &state->lower_batches[1];
    state->lower_now->first = state->next_strip;
    rounds threads = {.job = job, .task = run_item, .context = state};
    wythoff_status status = run(job, state, &threads, error);
    rounds_free(&threads);
    marks_free(&state->marks);
    written_pairs_close(&state->lower_levels);
    for (size_t i = 0; i < COUNT_OF(state->batches); i++) {
        buffer_free(&state->batches[i].runs);
        buffer_free(&state->lower_batches[i].runs);
    }
    free(state);
    return explain_memory(status, job->level ? "finding the levels" : "solving the outcomes",
                          error);
}
