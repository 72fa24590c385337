/* No thread replays the pairs before its columns, so more threads and ranks add no work.
 *
 * The columns are cut into spans, which span_rounds.h shares out and span_search.h holds against
 * the rules.
 *
 * A span is at most a sixteenth as wide as its distance from column 0, which keeps it clear of its
 * own mirror images. So rounds begin small:
 *
 *     columns    0..1023               1024..2047      2048..4095      ...   from 2^18 on
 *     spans      one, read only        16 of 64        16 of 128       ...   each of 2^14
 */
#include "check/by_spans.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "check/shape_facts.h"
#include "check/span_reading.h"
#include "check/span_rounds.h"
#include "check/span_search.h"
#include "format/strips.h"

enum {
    NARROWEST_SPAN = 64,
    WIDEST_SPAN = 1 << 14,
    SPANS_TO_CORNER = 16, /* a span's distance from column 0, in its own widths, at least */
    SPANS_PER_THREAD = 3, /* in a full round */
    MOST_LEVELS = 32,     /* each position is tried against every level below */
    READER_BYTES = 2 << 20,
};

typedef struct {
    table_reader *reader;
    block loaded;
    buffer room;
    closed_so_far known[MOST_LEVELS];
} span_thread;

/* The sizes of things. All ranks have the same. */
typedef struct {
    span_lines lines;
    unsigned levels;
    round_plan round;
    uint64_t reach;      /* of the longest leap */
    uint64_t start;      /* see first_spanned_column() */
    uint64_t widest;     /* span, which is no wider than a strip */
    size_t level_stride; /* the columns of a share, and those that a leap reaches before it */
} span_plan;

typedef struct {
    const checking *job;
    span_plan plan;
    span_rounds rounds;
    span_thread *threads;
    uint64_t *rows;        /* see stored_span */
    uint64_t *pair_counts; /* for each span of the share and each level */
} span_check;

static void plan_spans(span_plan *plan, const table_header *header, size_t share)
{
    *plan = (span_plan){.levels = stream_count(header), .round = {HISTORY_OF_SET, .share = share}};
    bool suits = span_lines_init(&plan->lines, header) && plan->levels <= MOST_LEVELS &&
                 header->layout == WYTHOFF_LAYOUT_AUTO;
    plan->round.pages = plan->lines.per_level / PAGE_LINES * plan->levels;
    plan->reach = farthest_look_back(&header->rules->shapes);
    plan->start = (uint64_t)NARROWEST_SPAN * SPANS_TO_CORNER;
    while (suits && plan->start < 2 * (SPANS_TO_CORNER * plan->reach + header->rules->ending_bound))
        plan->start *= 2;
    plan->start = suits ? MIN(plan->start, header->rows) : header->rows;
    plan->widest = MIN(strip_width(header), WIDEST_SPAN);
    plan->level_stride =
        plan->reach + 64 * divide_up(MIN(MAX(share * plan->widest, plan->start), header->rows), 64);
    /* Each beam crosses a few pages of each kind of line, and each slide may add a beam. */
    uint64_t pages_for_beam = 12 + 4 * plan->lines.slide_steps + 2 * header->rules->shapes.band;
    plan->round.room =
        MIN(plan->round.pages, pages_for_beam * (2 + plan->lines.slide_count) * plan->levels);
}

uint64_t first_spanned_column(const table_header *header)
{
    span_plan plan;
    plan_spans(&plan, header, SPANS_TO_CORNER);
    return plan.start;
}

static uint64_t plan_memory(const span_plan *plan, unsigned threads, unsigned ranks)
{
    uint64_t for_thread = sizeof(span_thread) + READER_BYTES;
    uint64_t for_rows = (plan->level_stride + plan->round.share) * plan->levels * sizeof(uint64_t);
    return capped_add(span_rounds_memory(plan->round, threads, ranks),
                      capped_add(capped_mul(for_thread, threads), for_rows));
}

uint64_t by_spans_memory(const table_header *header)
{
    span_plan plan;
    plan_spans(&plan, header, SPANS_TO_CORNER);
    return plan.start < header->rows ? plan_memory(&plan, 1, 1) : 0;
}

/* ---- Rounds --------------------------------------------------------------------------------- */

/* Where the stored row of a span's first column is kept. */
static uint64_t *stored_rows(const span_check *check, span_turn turn, unsigned level)
{
    return check->rows + level * check->plan.level_stride + check->plan.reach +
           turn.number * check->rounds.width;
}

static wythoff_status read_span(void *context, span_turn turn, bool *passes, wythoff_error *error)
{
    const span_check *check = context;
    span_thread *thread = &check->threads[turn.thread];
    /* This rank's first span also reads the columns before it that a leap reaches. */
    uint64_t before = turn.number == 0 ? MIN(check->plan.reach, turn.x) : 0;
    *passes = true;
    for (unsigned level = 0; level < check->plan.levels; level++) {
        span_reading reading = {.lines = &check->plan.lines,
                                .level = level,
                                .x = turn.x,
                                .end = turn.end,
                                .view = turn.view,
                                .reader = thread->reader,
                                .loaded = &thread->loaded,
                                .room = &thread->room,
                                .job = check->job,
                                .rows = stored_rows(check, turn, level)};
        span_reading reached = reading;
        reached.x -= before;
        reached.end = turn.x;
        reached.rows -= before;
        reached.view = nullptr;
        if (before)
            TRY(span_read(&reached, error));
        TRY(span_read(&reading, error));
        check->pair_counts[turn.number * check->plan.levels + level] = reading.pair_count;
        *passes &= !reading.too_high;
    }
    return WYTHOFF_OK;
}

static wythoff_status search_span(void *context, span_turn turn, bool *passes, wythoff_error *error)
{
    const span_check *check = context;
    pace loop = pace_start(check->job->progress);
    stored_span span = {.lines = &check->plan.lines,
                        .x = turn.x,
                        .end = turn.end,
                        .level_stride = check->plan.level_stride,
                        .view = turn.view,
                        .loop = &loop};
    for (; span.x > 0 && span.level < check->plan.levels && *passes; span.level++) {
        span.rows = stored_rows(check, turn, span.level);
        span.pair_count = check->pair_counts[turn.number * check->plan.levels + span.level];
        span.known = &check->threads[turn.thread].known[span.level];
        *passes = span_is_right(&span);
    }
    return pace_status(&loop, error);
}

static wythoff_status run_rounds(span_check *check, uint64_t *doubted, uint64_t *doubt_end,
                                 wythoff_error *error)
{
    const span_plan *plan = &check->plan;
    uint64_t rows = *doubted = check->job->table->file.header.rows;
    uint64_t all_shares = plan->round.share * ranks_count(check->job->ranks);
    for (uint64_t x = 0, end = plan->start, width = end; x < *doubted;) {
        TRY(span_rounds_run(&check->rounds, x, end, width, doubted, error));
        x = end;
        width = MIN(x / SPANS_TO_CORNER, plan->widest);
        end = MIN(width < plan->widest ? 2 * x : x + all_shares * width, rows);
    }
    *doubt_end = MIN(*doubted + check->rounds.width, rows);
    return WYTHOFF_OK;
}

/* ---- Memory --------------------------------------------------------------------------------- */

static wythoff_status allocate(span_check *check, wythoff_error *error)
{
    const span_plan *plan = &check->plan;
    TRY(memory_check("checking this table",
                     plan_memory(plan, check->job->threads, ranks_count(check->job->ranks)),
                     check->job->threads, error));
    check->threads = calloc(check->job->threads, sizeof *check->threads);
    check->rows = calloc(plan->level_stride * plan->levels, sizeof *check->rows);
    check->pair_counts = calloc(plan->round.share * plan->levels, sizeof *check->pair_counts);
    if (!check->threads || !check->rows || !check->pair_counts ||
        !span_rounds_init(&check->rounds, plan->round))
        return FAIL_MEMORY(error);
    for (unsigned n = 0; n < check->job->threads; n++)
        TRY(reader_take(check->job->table, &check->threads[n].reader, error));
    return WYTHOFF_OK;
}

static void release(span_check *check)
{
    for (unsigned n = 0; check->threads && n < check->job->threads; n++) {
        block_free(&check->threads[n].loaded);
        buffer_free(&check->threads[n].room);
        reader_free(check->threads[n].reader);
    }
    span_rounds_free(&check->rounds);
    free(check->threads);
    free(check->rows);
    free(check->pair_counts);
}

wythoff_status pass_spans(const checking *job, uint64_t *x, uint64_t *end, wythoff_error *error)
{
    const table_header *header = &job->table->file.header;
    checking fitted = *job;
    span_check check = {.job = &fitted,
                        .rounds = {&fitted, read_span, search_span, .context = &check}};
    /* Threads only save time, so there are fewer if that is what it takes to fit. */
    for (;; fitted.threads /= 2) {
        uint64_t share = MAX(SPANS_TO_CORNER, SPANS_PER_THREAD * fitted.threads);
        plan_spans(&check.plan, header, share);
        uint64_t bytes = plan_memory(&check.plan, fitted.threads, ranks_count(job->ranks));
        if (fitted.threads == 1 || bytes <= memory_room(job->threads))
            break;
    }
    if (job->ranks)
        plan_spans(&check.plan, header, job->ranks->lowest(check.plan.round.share));
    wythoff_status status = ranks_agree(job->ranks, allocate(&check, error), error);
    if (!status)
        status = run_rounds(&check, x, end, error);
    release(&check);
    return status;
}
