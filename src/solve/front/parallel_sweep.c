/* The parallel sweep: a beam is solved in segments side by side, and the segments are joined.
 *
 * The plain sweep goes column by column, as each pair depends on those before. But along one beam
 * it depends on them in only three ways, and a thread can get each without waiting:
 *
 *     what                                    from                          see
 *     the front: the last few pairs           a guess, compared later       front.h, segment.h
 *     the columns that mirror images take     the blocks already written    taken_columns.h
 *     the floor: how high the beam is         the sum of its earlier rises  segment.h
 *
 * Take Maharaja, solved up to column 1,000,000. No later pair has y - x below the floor, which is
 * about 618,000. So none can take a column below 1,618,000, and up to there the file says which are
 * taken. Those columns are one round, cut into segments of a few strips. It has three parts:
 *
 *     in parallel    each segment reads its taken columns, guesses its front, and solves
 *     in order       the true front goes through the joins, and from each rank to the next
 *     in parallel    each strip is encoded, now that its height is known
 *
 * The next round could reach 2,618,000. But a round has only so many strips for each thread, which
 * is why memory doesn't grow with the board.
 *
 * Nothing here knows which games have one beam. The plain sweep opens the game (opening.h), and the
 * front goes on for as long as the pairs fit it. If ever they don't, the round is dropped, and the
 * plain sweep goes on from what has been written.
 *
 * A resumed job goes through the same rounds, but doesn't encode the strips that it has.
 */
#include "solve/front/parallel_sweep.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/invariant.h"
#include "format/cut.h"
#include "format/strips.h"
#include "solve/front/opening.h"
#include "solve/front/segment.h"
#include "solve/front/taken_columns.h"
#include "solve/rounds.h"
#include "solve/sweep/sweep.h"

enum {
    SEGMENTS_PER_THREAD = 8, /* in a round, so that the threads finish it nearly together */
    WARM_UP = 4096           /* columns */
};

/* What one thread keeps from segment to segment. */
typedef struct {
    stride_memo *memo; /* made when it is first needed */
    taken_reader reader;
} segment_solver;

/* The true front. Every rank has the same, but during the joins. */
typedef struct {
    placed_front at;
    bool is_narrow;
} beam_head;

typedef struct {
    const solver_job *job;
    const table_header *header;
    front_rules rules;
    front_trial *trial;
    beam_head head;
    uint64_t threads_below, all_threads; /* of the lower ranks, and of every rank */
    segment_solver *solvers;             /* one for each thread */
    segment *segments;
    uint64_t first, end, segment_strips; /* this rank's strips in this round */
} parallel_sweep;

static uint64_t segment_count(const parallel_sweep *sweep)
{
    return divide_up(sweep->end - sweep->first, sweep->segment_strips);
}

static wythoff_status solve_segment(void *context, uint64_t item, unsigned thread,
                                    wythoff_error *error)
{
    parallel_sweep *sweep = context;
    segment_solver *solver = &sweep->solvers[thread];
    segment *part = &sweep->segments[item];
    uint64_t first = sweep->first + item * sweep->segment_strips;
    uint64_t strips = MIN(sweep->segment_strips, sweep->end - first);
    uint64_t width = strip_width(sweep->header), x = first * width;
    uint64_t warm_up = MIN(sweep->trial->warm_up, x);
    if (!solver->memo)
        solver->memo = strides_new(&sweep->rules);
    if (!solver->memo || !segment_prepare(part, first, strips, width, warm_up))
        return FAIL_MEMORY(error);
    TRY(taken_read(&solver->reader, sweep->job->out, x - warm_up, warm_up + strips * width,
                   part->taken.data, error));
    segment_solve_from_guess(part, solver->memo, &sweep->trial->cold);
    return meter_add(sweep->job->progress, 0, error);
}

static wythoff_status join_segments(parallel_sweep *sweep, wythoff_error *error)
{
    beam_head *head = &sweep->head;
    const segment_solver *solver = sweep->solvers;
    for (uint64_t i = 0; i < segment_count(sweep) && head->is_narrow; i++) {
        while (!solver->memo) /* some thread has solved the segment, and so has one */
            solver++;
        sweep->trial->guesses++;
        sweep->trial->right_guesses += segment_starts_at(&sweep->segments[i], &head->at.near);
        head->is_narrow = segment_join(&sweep->segments[i], solver->memo, &head->at);
        TRY(meter_add(sweep->job->progress, 0, error));
    }
    return WYTHOFF_OK;
}

/* Each rank joins its segments in turn, and hands the front on. */
static wythoff_status join_ranks(parallel_sweep *sweep, wythoff_error *error)
{
    const rank_group *ranks = sweep->job->out->ranks;
    wythoff_status status = WYTHOFF_OK;
    for (unsigned rank = 0; rank < ranks_count(ranks); rank++) {
        if (rank == ranks_this_one(ranks) && (status = join_segments(sweep, error)))
            sweep->head.is_narrow = false; /* so that the later ranks join nothing */
        if (ranks)
            ranks->broadcast(&sweep->head, sizeof sweep->head, rank);
    }
    return ranks_agree(ranks, status, error);
}

/* Takes the true front on to strip `end`. Each rank has a share in proportion to its threads. */
static wythoff_status solve_round(parallel_sweep *sweep, uint64_t end, wythoff_error *error)
{
    const solver_job *job = sweep->job;
    uint64_t first = sweep->head.at.x / strip_width(sweep->header), count = end - first;
    sweep->first = first + count * sweep->threads_below / sweep->all_threads;
    sweep->end = first + count * (sweep->threads_below + job->threads) / sweep->all_threads;
    uint64_t most_segments = (uint64_t)job->threads * SEGMENTS_PER_THREAD;
    sweep->segment_strips = MAX(divide_up(sweep->end - sweep->first, most_segments), 1);
    wythoff_status status =
        parallel_for(segment_count(sweep), job->threads, solve_segment, sweep, error);
    TRY(ranks_agree(job->out->ranks, status, error));
    return join_ranks(sweep, error);
}

static wythoff_status encode_item(void *context, uint64_t item, worker *thread, buffer *out,
                                  wythoff_error *)
{
    const parallel_sweep *sweep = context;
    segment_encode(&sweep->segments[item / sweep->segment_strips], item % sweep->segment_strips,
                   &thread->encoder, out);
    return WYTHOFF_OK;
}

/* Whether every pair from the front on is off the board. */
static bool is_finished(const parallel_sweep *sweep)
{
    const placed_front *at = &sweep->head.at;
    return at->x >= sweep->header->rows || at->x + at->floor >= sweep->header->size;
}

/* How many strips have pairs, if the beam keeps its slope. Only the pace depends on it. */
static uint64_t likely_strips(const parallel_sweep *sweep)
{
    const placed_front *at = &sweep->head.at;
    uint64_t columns = (uint64_t)((uint128)sweep->header->size * at->x / (at->x + at->floor)) + 1;
    return divide_up(MIN(columns, sweep->header->rows), strip_width(sweep->header));
}

/* The strip after the next round, which has at least one. */
static uint64_t round_end(const parallel_sweep *sweep)
{
    const placed_front *at = &sweep->head.at;
    uint64_t width = strip_width(sweep->header), settled = (at->x + at->floor) / width;
    uint64_t most = at->x / width + sweep->all_threads * SEGMENTS_PER_THREAD * SEGMENT_STRIPS;
    uint64_t end = MIN(MIN(settled, most), likely_strips(sweep));
    INVARIANT(end > at->x / width);
    return end;
}

/* Brings the front up to the strips that an earlier run wrote. */
static wythoff_status catch_up(parallel_sweep *sweep, wythoff_error *error)
{
    const solver_job *job = sweep->job;
    uint64_t done = sweep->head.at.x / strip_width(sweep->header);
    uint64_t written = first_unwritten_strip(job);
    if (done < written)
        meter_start(job->progress, "rebuilding the marks", done, written);
    for (uint64_t end; done < written && sweep->head.is_narrow && !is_finished(sweep); done = end) {
        end = MIN(round_end(sweep), written);
        TRY(solve_round(sweep, end, error));
        TRY(ranks_agree(job->out->ranks, meter_add(job->progress, end - done, error), error));
    }
    return WYTHOFF_OK;
}

static wythoff_status solve_beam(parallel_sweep *sweep, rounds *encoders, wythoff_error *error)
{
    TRY(catch_up(sweep, error));
    uint64_t done = sweep->head.at.x / strip_width(sweep->header), total = likely_strips(sweep);
    meter_start(sweep->job->progress, "solving", done, total);
    for (uint64_t end; sweep->head.is_narrow && !is_finished(sweep); done = end) {
        end = round_end(sweep);
        TRY(solve_round(sweep, end, error));
        uint64_t counted = is_finished(sweep) ? MAX(end, total) : end;
        if (sweep->head.is_narrow)
            TRY(rounds_run(encoders, sweep->end - sweep->first, counted - done, error));
    }
    return WYTHOFF_OK;
}

static wythoff_status follow_beam(parallel_sweep *sweep, wythoff_error *error)
{
    const solver_job *job = sweep->job;
    const rank_group *ranks = job->out->ranks;
    size_t segments = (size_t)job->threads * SEGMENTS_PER_THREAD;
    sweep->threads_below = ranks ? ranks->sum_below(job->threads) : 0;
    sweep->all_threads = ranks ? ranks->sum(job->threads) : job->threads;
    sweep->solvers = calloc(job->threads, sizeof *sweep->solvers);
    sweep->segments = calloc(segments, sizeof *sweep->segments);
    bool ready = sweep->solvers && sweep->segments;
    rounds encoders = {.job = job, .task = encode_item, .context = sweep};
    wythoff_status status = ranks_agree(ranks, ready ? WYTHOFF_OK : FAIL_MEMORY(error), error);
    if (ready && !status)
        status = solve_beam(sweep, &encoders, error);
    rounds_free(&encoders);
    for (size_t i = 0; ready && i < segments; i++)
        segment_free(&sweep->segments[i]);
    for (size_t i = 0; ready && i < job->threads; i++) {
        free(sweep->solvers[i].memo);
        taken_reader_free(&sweep->solvers[i].reader);
    }
    free(sweep->segments);
    free(sweep->solvers);
    return status;
}

wythoff_status parallel_sweep_run_with(const solver_job *job, front_trial *trial,
                                       wythoff_error *error)
{
    const table_header *header = &job->out->file.header;
    const move_shapes *shapes = &header->rules->shapes;
    parallel_sweep sweep = {.job = job,
                            .header = header,
                            .rules = {shapes, (int)MAX(shapes->band, 1), trial->most_near},
                            .trial = trial};
    wythoff_status status = WYTHOFF_OK;
    if (opening_board(header).rows < header->rows)
        status = opening_solve(job, &sweep.rules, &sweep.head.at, &sweep.head.is_narrow, error);
    if (!status && sweep.head.is_narrow)
        status = follow_beam(&sweep, error);
    if (!status && !sweep.head.is_narrow)
        status = sweep_the_rest(job, error);
    return explain_memory(status, "solving the outcomes", error);
}

front_trial usual_front_trial(void)
{
    /* The cold front has one pair, in the column before and just below the floor. */
    return (front_trial){.cold = {1, {{-1, -1}}}, .warm_up = WARM_UP, .most_near = MOST_NEAR};
}

wythoff_status parallel_sweep_run(const solver_job *job, wythoff_error *error)
{
    front_trial usual = usual_front_trial();
    return parallel_sweep_run_with(job, &usual, error);
}

uint64_t parallel_sweep_memory(const table_header *header, block_kind kind, unsigned threads)
{
    table_header opening = opening_board(header);
    uint64_t sweeping = sweep_memory(&opening, kind, threads);
    uint64_t strips = strip_count(header, kind) - strip_count(&opening, kind);
    uint64_t width = strip_width(header), busy = MIN(threads, strips);
    uint64_t segments = MIN(busy * SEGMENTS_PER_THREAD, strips);
    /* A strip's blocks wait for the end of the round, and seldom have more than a byte a column. */
    uint64_t waiting = buffer_memory(MIN(segments * SEGMENT_STRIPS, strips) * width);
    uint64_t taken_flags = buffer_memory(SEGMENT_STRIPS * width + WARM_UP);
    uint64_t each_thread = strides_memory() + cut_encoder_memory(header) + taken_flags;
    uint64_t following = segments * segment_memory(width, WARM_UP) + waiting + busy * each_thread;
    return MAX(sweeping, following);
}
