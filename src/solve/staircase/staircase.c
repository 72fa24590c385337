/* The staircase: Wythoff's game, many pairs at a time and in parallel.
 *
 * IT IS THE MARKING RULE. As in the sweep, a P-position is the lowest position of its column that
 * is on no marked row, column or diagonal. The board is symmetric, so a pair (x, y) uses up both
 * heaps x and y, as rows and as columns. Walk the heaps upwards:
 *
 *     heap x     0      1      2      3      4      5      6       7      8
 *     marked?    .      .      x      .      .      x      .       x      .
 *     diagonal   0      1             2      3             4              5
 *     pair       (0,0)  (1,2)         (3,5)  (4,7)         (6,10)         (8,13)
 *
 * A marked heap has its P-position already: column 2 holds (2, 1). At an unmarked heap x, the
 * earlier pairs have marked the diagonals 0 to k - 1, so the lowest candidate is (x, x + k). Each
 * of those pairs has a smaller x and a smaller diagonal, so none has marked row x + k. That makes
 * the candidate P, and it marks heap x + k and diagonal k.
 *
 * THE TWO STEPS FOLLOW FROM IT. From one pair to the next, x grows by some d >= 1 and the diagonal
 * by 1, so y grows by d + 1 >= 2. Hence no two marked heaps are neighbours, and the next unmarked
 * heap is 1 or 2 further on. If heap x + 1 is marked, the step to the next pair is (2, 3).
 * If not, it is (1, 2). The code builds in these two steps, and nothing else about the answer.
 *
 * So one bit describes each pair. The steps of earlier pairs say which heaps are marked, and that
 * says which steps the later pairs take. stairs.h makes the two into one map from bits to bits.
 *
 * WHY IT IS PARALLEL. At least every other heap is unmarked, so at heap x the next diagonal is at
 * least x / 2, and every later mark falls at x + x / 2 or above. The marks below that are final,
 * and the strips of that stretch can be solved independently. Each reads its marks back from the
 * blocks written, and its first mark tells it which diagonal is next. Take a strip that starts at
 * heap 6. Its first mark is 7, from (4, 7) on diagonal 3. So the pairs on diagonals 1 and 2 made
 * the only marks below 6, and the other 4 heaps below 6 have taken diagonals 0 to 3. Heap 6 takes
 * diagonal 4.
 */
#include "solve/staircase/staircase.h"

#include <stdlib.h>

#include "base/bits.h"
#include "base/error.h"
#include "base/invariant.h"
#include "format/strips.h"
#include "solve/rounds.h"
#include "solve/staircase/stairs.h"
#include "store/walk.h"

enum {
    FEWEST_HEAPS = 64, /* are solved, however small the board, so that they include a mark */
    /* Strip s ends at (s + 1) widths, and its marks are final below 1.5 s widths. Before strip 3
     * that isn't enough, so the pairs that mark these first strips are worked out in memory. */
    OPENING_STRIPS = 3,
    ITEMS_PER_THREAD = 64,     /* in a round, so that the threads finish it nearly together */
    MOST_STRIPS_PER_ITEM = 32, /* which bounds the blocks that wait in memory to be written */
    WORTH_SKIPPING = 256,      /* strips, between a thread's last marks and its next */
    FIRST_SPEED = 50000        /* a guess at a thread's strips a second, until it is measured */
};

static const pair_step queen_steps[2] = {{1, 2}, {2, 3}};

/* What one thread keeps from strip to strip. */
typedef struct {
    walk written; /* its place among the blocks written, which only moves forwards */
    block_decoder decoder;
    block source;       /* the block whose marks it is passing */
    uint64_t *image;    /* of that block's steps */
    uint64_t *steps;    /* of the strip that it is solving */
    bool is_past_board; /* once a strip has no pair on the board, no later one has */
} strip_solver;

typedef struct {
    const writer *out;
    uint64_t heaps;                       /* no pair on the board has a larger x */
    uint64_t width;                       /* of a strip, or of the only one */
    strip_solver **solvers;               /* one for each thread, made when it is first needed */
    uint64_t first, end, strips_per_item; /* this rank's strips in this round */
} staircase;

/* The pairs below this heap make all the marks of the opening strips, since y >= x + x / 2. */
static uint64_t opening_heaps(const staircase *stairs)
{
    return 2 * stairs->width + 2;
}

/* Passes the marks of an opening strip. It starts from heaps 0 and 1, which no earlier pair can
 * mark, and so have the pairs (0, 0) and (1, 2). Each turn solves the heaps whose marks are final,
 * and that gives about 1.6 times as many pairs. */
static wythoff_status pass_opening(const staircase *stairs, strip_solver *work, flight *strip,
                                   wythoff_error *error)
{
    work->source.offset = 0; /* its image is overwritten */
    work->steps[0] = 0;
    for (uint64_t pairs = 2;;) {
        repeats known = {.steps = {queen_steps[0], queen_steps[1]}, .count = (uint32_t)pairs - 1};
        if (!repeats_find_units(&known, work->steps))
            return FAIL(error, WYTHOFF_INVALID, "the staircase's first steps need too many units");
        known.last = repeats_pair_at(&known, known.count);
        stairs_image(&known, work->image);
        uint64_t final = known.last.y + 2; /* since the heap after a mark is never marked */
        if (final >= strip->end) {
            flight_pass_marks(strip, &known, work->image);
            return WYTHOFF_OK;
        }
        flight more = flight_start(0, MIN(final, opening_heaps(stairs)), work->steps);
        flight_pass_marks(&more, &known, work->image);
        flight_finish(&more, UINT64_MAX, UINT64_MAX);
        INVARIANT(more.pairs > pairs);
        pairs = more.pairs;
    }
}

/* Nearly every block holds the steps as units. */
static bool has_image(const block *source)
{
    return source->head.encoding == ENCODING_REPEATS &&
           repeats_steps_are(&source->repeats, queen_steps[0], queen_steps[1]);
}

/* Passes the marks of the block that the walk stands on. */
static wythoff_status pass_block(strip_solver *work, flight *strip, wythoff_error *error)
{
    block *source = &work->source;
    if (source->offset != work->written.at.offset) {
        TRY(walk_load(&work->written, &work->decoder, source, error));
        if (has_image(source))
            stairs_image(&source->repeats, work->image);
    }
    if (has_image(source)) {
        flight_pass_marks(strip, &source->repeats, work->image);
        return WYTHOFF_OK;
    }
    wythoff_window marking = {0, strip->start, strip->start, strip->end - strip->start};
    block_scan scan = scan_start(source, region_window(marking));
    for (wythoff_position pair; scan_read(&scan, &pair, 1);)
        flight_pass_mark(strip, pair);
    return WYTHOFF_OK;
}

/* The highest y of the block that the walk stands on. */
static int64_t top_of(const walk *written)
{
    return written->at.blocks ? written->at.top : -1;
}

/* Passes the marks that the written pairs have in the strip. */
static wythoff_status pass_written(const staircase *stairs, strip_solver *work, flight *strip,
                                   wythoff_error *error)
{
    walk *written = &work->written;
    written->end = stairs->out->end;
    /* If each thread read every head, many threads would do little else. */
    if (top_of(written) + (int64_t)(WORTH_SKIPPING * stairs->width) < (int64_t)strip->start)
        TRY(walk_skip_below(written, (int64_t)strip->start, error));
    for (;;) {
        if (top_of(written) >= (int64_t)strip->start)
            TRY(pass_block(work, strip, error));
        if (top_of(written) + 1 >= (int64_t)strip->end)
            return WYTHOFF_OK;
        TRY(walk_next(written, error));
    }
}

/* Encodes the steps as they are if that encoding suits them, and otherwise pair by pair, as the
 * sweep would. */
static void encode_stairs(worker *thread, uint64_t strip, const flight *solved, buffer *out)
{
    block_head head = head_for(thread->encoder.header, KIND_OUTCOMES, strip, 0, true);
    wythoff_position pair = solved->first;
    if (encode_repeats(&thread->encoder, &head, pair, queen_steps, solved->steps, solved->pairs - 1,
                       out))
        return;
    buffer *runs = &thread->scratch;
    runs->length = 0;
    for (uint64_t i = 0; i < solved->pairs; i++) {
        runs_add(runs, pair.x, pair.y);
        pair_step step = queen_steps[bit_get(solved->steps, i)];
        pair = (wythoff_position){pair.x + step.dx, pair.y + step.dy};
    }
    out->failed |= runs->failed;
    encode_strip(&thread->encoder, strip, runs->data, BUFFER_COUNT(runs, pair_run), out);
}

/* A strip is solved to its full width, and then cut to the board. The marks for that are all on the
 * board: after the opening, a strip ends at most a third further out than it starts. */
static wythoff_status solve_strip(const staircase *stairs, strip_solver *work, uint64_t strip,
                                  worker *thread, buffer *out, wythoff_error *error)
{
    const table_header *header = &stairs->out->file.header;
    flight solved = flight_start(strip * stairs->width, (strip + 1) * stairs->width, work->steps);
    TRY(strip < OPENING_STRIPS ? pass_opening(stairs, work, &solved, error)
                               : pass_written(stairs, work, &solved, error));
    flight_finish(&solved, header->rows, header->size);
    work->is_past_board = solved.pairs == 0;
    if (solved.pairs)
        encode_stairs(thread, strip, &solved, out);
    return WYTHOFF_OK;
}

static void strip_solver_free(strip_solver *work)
{
    if (!work)
        return;
    decoder_free(&work->decoder);
    block_free(&work->source);
    free(work->image);
    free(work->steps);
    free(work);
}

static strip_solver *strip_solver_new(const staircase *stairs)
{
    strip_solver *work = calloc(1, sizeof *work);
    if (!work)
        return nullptr;
    walk_start(&work->written, &stairs->out->file, 0);
    work->image = calloc(bits_words(opening_heaps(stairs)), sizeof(uint64_t));
    work->steps = calloc(bits_words(opening_heaps(stairs)), sizeof(uint64_t));
    if (work->image && work->steps)
        return work;
    strip_solver_free(work);
    return nullptr;
}

static wythoff_status solve_item(void *context, uint64_t item, worker *thread, buffer *out,
                                 wythoff_error *error)
{
    const staircase *stairs = context;
    strip_solver **work = &stairs->solvers[thread->number];
    if (!*work && !(*work = strip_solver_new(stairs)))
        return FAIL_MEMORY(error);
    uint64_t first = stairs->first + item * stairs->strips_per_item;
    uint64_t end = MIN(first + stairs->strips_per_item, stairs->end);
    for (uint64_t strip = first; strip < end && !(*work)->is_past_board; strip++)
        TRY(solve_strip(stairs, *work, strip, thread, out, error));
    return WYTHOFF_OK;
}

/* On the threads, since giving pages back to the system takes as long as a few strips. */
static wythoff_status free_solver(void *context, uint64_t item, unsigned, wythoff_error *)
{
    const staircase *stairs = context;
    strip_solver_free(stairs->solvers[item]);
    return WYTHOFF_OK;
}

/* How many strips have all their marks final, once the first `done` are written. */
static uint64_t strips_ready(uint64_t done)
{
    return done < OPENING_STRIPS ? OPENING_STRIPS - done : (done - 1) / 2;
}

/* Chooses this rank's part of the `count` strips from `first`. Every round waits for its slowest
 * rank, so each takes a part in proportion to its speed. */
static void share_round(staircase *stairs, uint64_t first, uint64_t count, uint64_t speed)
{
    const rank_group *ranks = stairs->out->ranks;
    uint128 lower_ranks = ranks ? ranks->sum_below(speed) : 0;
    uint128 all_ranks = ranks ? ranks->sum(speed) : speed;
    stairs->first = first + (uint64_t)(count * lower_ranks / all_ranks);
    stairs->end = first + (uint64_t)(count * (lower_ranks + speed) / all_ranks);
    INVARIANT(stairs->first <= stairs->end && stairs->end <= first + count);
}

static wythoff_status run_rounds(const solver_job *job, staircase *stairs, rounds *threads,
                                 wythoff_error *error)
{
    const rank_group *ranks = job->out->ranks;
    uint64_t strips = divide_up(stairs->heaps, stairs->width);
    uint64_t items = (uint64_t)job->threads * ITEMS_PER_THREAD;
    uint64_t most_in_round = (ranks ? ranks->sum(items) : items) * MOST_STRIPS_PER_ITEM;
    uint64_t speed = (uint64_t)job->threads * FIRST_SPEED; /* in strips a second */
    meter_start(job->progress, "solving", job->out->next.strip, strips);
    for (uint64_t done = job->out->next.strip, count; done < strips; done += count) {
        count = MIN(MIN(strips_ready(done), most_in_round), strips - done);
        INVARIANT(count > 0);
        share_round(stairs, done, count, speed);
        uint64_t share = stairs->end - stairs->first;
        stairs->strips_per_item = MAX(divide_up(share, items), 1);
        TRY(rounds_run(threads, divide_up(share, stairs->strips_per_item), count, error));
        if (share >= job->threads) { /* a smaller round leaves threads idle, and says little */
            uint64_t measured = share * 1000000 / (threads->busy_us + 1);
            speed = (speed + measured) / 2 + 1;
        }
    }
    return WYTHOFF_OK;
}

/* A thread holds an image and steps, of two bits for each heap of a strip. The allowance for any
 * job covers the rest. */
uint64_t staircase_memory(const table_header *header, block_kind, unsigned threads)
{
    return threads * (MIN(strip_width(header), header->rows) / 2);
}

wythoff_status staircase_run(const solver_job *job, wythoff_error *error)
{
    const table_header *header = &job->out->file.header;
    staircase stairs = {
        .out = job->out,
        .heaps = MIN(header->rows, header->size / 3 * 2 + 2), /* since y >= x + x / 2 */
        .solvers = calloc(job->threads, sizeof(strip_solver *)),
    };
    stairs.width = MIN(strip_width(header), MAX(stairs.heaps, FEWEST_HEAPS));
    rounds threads = {.job = job, .task = solve_item, .context = &stairs};
    bool ready = stairs.solvers != nullptr;
    wythoff_status status =
        ranks_agree(job->out->ranks, ready ? WYTHOFF_OK : FAIL_MEMORY(error), error);
    if (ready && !status)
        status = run_rounds(job, &stairs, &threads, error);
    if (ready)
        parallel_for(job->threads, job->threads, free_solver, &stairs, nullptr);
    free((void *)stairs.solvers);
    rounds_free(&threads);
    return status;
}
