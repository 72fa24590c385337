/* Each pair is read once, however many threads and ranks there are.
 *
 * The columns are cut into spans, and taken a round of spans at a time. First each span is read,
 * and says which lines its pairs close. From those, line_history.h gives each span the lines that
 * were closed before it. Then each is held against the rules by span_search.h. A span takes the
 * table's word for the earlier ones, so the first that fails has only right columns before it.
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
#include "check/span_search.h"
#include "format/strips.h"

enum {
    NARROWEST_SPAN = 64,
    WIDEST_SPAN = 1 << 14,
    SPANS_TO_CORNER = 16, /* a span's distance from column 0, in its own widths, at least */
    SPANS_PER_THREAD = 3, /* in a full round */
    FEW_CHANGES = 512,    /* to apply so many takes about as long as to wake the threads for it */
    MOST_LEVELS = 32,     /* each position is tried against every level below */
    READER_BYTES = 2 << 20,
};

typedef struct {
    history_view view;
    table_reader *reader;
    block loaded;
    buffer room;
    closed_so_far known[MOST_LEVELS];
} span_thread;

/* The sizes of things. All ranks have the same. */
typedef struct {
    span_lines lines;
    unsigned levels;
    uint64_t pages;
    uint64_t reach;      /* of the longest leap */
    uint64_t start;      /* see first_spanned_column() */
    uint64_t widest;     /* span, which is no wider than a strip */
    size_t share;        /* the most spans of a round that a rank has */
    size_t room;         /* the most pages that a span may change */
    size_t level_stride; /* the columns of a share, and those that a leap reaches before it */
} span_plan;

typedef struct {
    const checking *job;
    span_plan plan;
    line_history history;
    span_thread *threads;
    uint64_t *rows;        /* see stored_span */
    uint64_t *pair_counts; /* for each span of the share and each level, or IN_DOUBT */

    uint64_t x, end, width; /* of this round, and of its spans */
    size_t first, count;    /* this rank's spans */
    bool *passed;           /* for each of those */
} span_check;

static void plan_spans(span_plan *plan, const table_header *header, size_t share)
{
    *plan = (span_plan){.levels = stream_count(header), .share = share};
    bool suits = span_lines_init(&plan->lines, header) && plan->levels <= MOST_LEVELS &&
                 header->layout == WYTHOFF_LAYOUT_AUTO;
    plan->pages = plan->lines.per_level / PAGE_LINES * plan->levels;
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
    plan->room = MIN(plan->pages, pages_for_beam * (2 + plan->lines.slide_count) * plan->levels);
}

uint64_t first_spanned_column(const table_header *header)
{
    span_plan plan;
    plan_spans(&plan, header, SPANS_TO_CORNER);
    return plan.start;
}

static uint64_t plan_memory(const span_plan *plan, unsigned threads, unsigned ranks)
{
    uint64_t for_thread =
        history_view_memory(plan->pages, plan->room) + sizeof(span_thread) + READER_BYTES;
    uint64_t for_rows = (plan->level_stride + plan->share) * plan->levels * sizeof(uint64_t);
    return capped_add(line_history_memory(plan->pages, plan->share * ranks, plan->room),
                      capped_add(capped_mul(for_thread, threads), for_rows));
}

uint64_t by_spans_memory(const table_header *header)
{
    span_plan plan;
    plan_spans(&plan, header, SPANS_TO_CORNER);
    return plan.start < header->rows ? plan_memory(&plan, 1, 1) : 0;
}

/* ---- Rounds --------------------------------------------------------------------------------- */

/* Of span number `span` of the round; the round's end, for the one after the last. */
static uint64_t first_column(const span_check *check, size_t span)
{
    return MIN(check->x + span * check->width, check->end);
}

/* Where the stored row of column x is kept. */
static uint64_t *stored_row(const span_check *check, unsigned level, uint64_t x)
{
    uint64_t place = check->plan.reach + x - first_column(check, check->first);
    return check->rows + level * check->plan.level_stride + place;
}

/* Reads each level of the columns from x to end - 1. With `pair_counts`, closes their lines too. */
static wythoff_status read_levels(const span_check *check, span_thread *thread, uint64_t x,
                                  uint64_t end, uint64_t *pair_counts, wythoff_error *error)
{
    span_reading reading = {.lines = &check->plan.lines,
                            .x = x,
                            .end = end,
                            .view = pair_counts ? &thread->view : nullptr,
                            .reader = thread->reader,
                            .loaded = &thread->loaded,
                            .room = &thread->room,
                            .job = check->job};
    for (; reading.level < check->plan.levels && x < end; reading.level++) {
        reading.rows = stored_row(check, reading.level, x);
        TRY(span_read(&reading, error));
        if (pair_counts)
            pair_counts[reading.level] = reading.pair_count;
    }
    return WYTHOFF_OK;
}

/* The item after this rank's last span is the columns before its first that a leap reaches. */
static wythoff_status read_span(void *context, uint64_t item, unsigned thread_number,
                                wythoff_error *error)
{
    const span_check *check = context;
    span_thread *thread = &check->threads[thread_number];
    if (item == check->count) {
        uint64_t end = first_column(check, check->first);
        return read_levels(check, thread, end - MIN(check->plan.reach, end), end, nullptr, error);
    }
    size_t span = check->first + item;
    history_begin_writing(&thread->view, span);
    wythoff_status status =
        read_levels(check, thread, first_column(check, span), first_column(check, span + 1),
                    check->pair_counts + item * check->plan.levels, error);
    history_end_view(&thread->view);
    return status;
}

static wythoff_status apply_span(void *history, uint64_t span, unsigned, wythoff_error *)
{
    history_apply(history, span);
    return WYTHOFF_OK;
}

static wythoff_status search_span(void *context, uint64_t item, unsigned thread_number,
                                  wythoff_error *error)
{
    const span_check *check = context;
    span_thread *thread = &check->threads[thread_number];
    pace loop = pace_start(check->job->progress);
    stored_span span = {.lines = &check->plan.lines,
                        .x = first_column(check, check->first + item),
                        .end = first_column(check, check->first + item + 1),
                        .level_stride = check->plan.level_stride,
                        .view = &thread->view,
                        .loop = &loop};
    bool right = true;
    history_begin_reading(&thread->view, check->first + item);
    for (; span.level < check->plan.levels && right; span.level++) {
        span.rows = stored_row(check, span.level, span.x);
        span.pair_count = check->pair_counts[item * check->plan.levels + span.level];
        span.known = &thread->known[span.level];
        right = span.pair_count != IN_DOUBT && (span.x == 0 || span_is_right(&span));
    }
    history_end_view(&thread->view);
    check->passed[item] = right;
    return meter_add(check->job->progress, span.end - span.x, error);
}

/* Lowers *doubted to the first column of a span that doesn't pass. */
static wythoff_status run_round(span_check *check, uint64_t *doubted, wythoff_error *error)
{
    const checking *job = check->job;
    size_t spans = divide_up(check->end - check->x, check->width);
    size_t share = divide_up(spans, ranks_count(job->ranks));
    check->first = MIN(share * ranks_this_one(job->ranks), spans);
    check->count = MIN(share, spans - check->first);

    history_begin_round(&check->history, spans);
    TRY(ranks_agree(job->ranks,
                    parallel_for(check->count + 1, job->threads, read_span, check, error), error));
    for (size_t span = 0; job->ranks && span < spans; span++)
        history_share(&check->history, span, job->ranks, (unsigned)(span / share));
    unsigned appliers = history_link(&check->history) <= FEW_CHANGES ? 1 : job->threads;
    TRY(parallel_for(spans, appliers, apply_span, &check->history, error));
    TRY(ranks_agree(job->ranks, parallel_for(check->count, job->threads, search_span, check, error),
                    error));

    for (size_t i = 0; i < check->count; i++)
        if (!check->passed[i])
            *doubted = MIN(*doubted, first_column(check, check->first + i));
    if (job->ranks)
        *doubted = job->ranks->lowest(*doubted);
    return WYTHOFF_OK;
}

static void begin_next_round(span_check *check, uint64_t rows)
{
    uint64_t x = check->x = check->end;
    check->width = MIN(x / SPANS_TO_CORNER, check->plan.widest);
    uint64_t all_shares = check->plan.share * ranks_count(check->job->ranks);
    check->end =
        MIN(check->width < check->plan.widest ? 2 * x : x + all_shares * check->width, rows);
}

static wythoff_status run_rounds(span_check *check, uint64_t *x, uint64_t *end,
                                 wythoff_error *error)
{
    const table_header *header = &check->job->table->file.header;
    check->end = check->width = check->plan.start;
    for (*x = header->rows; check->x < header->rows; begin_next_round(check, header->rows)) {
        TRY(run_round(check, x, error));
        if (*x < header->rows)
            break;
    }
    *end = MIN(*x + check->width, header->rows);
    return WYTHOFF_OK;
}

/* ---- Memory --------------------------------------------------------------------------------- */

static wythoff_status allocate(span_check *check, wythoff_error *error)
{
    const span_plan *plan = &check->plan;
    size_t most_spans = plan->share * ranks_count(check->job->ranks);
    TRY(memory_check("checking this table",
                     plan_memory(plan, check->job->threads, ranks_count(check->job->ranks)),
                     check->job->threads, error));
    check->threads = calloc(check->job->threads, sizeof *check->threads);
    check->rows = calloc(plan->level_stride * plan->levels, sizeof *check->rows);
    check->pair_counts = calloc(plan->share * plan->levels, sizeof *check->pair_counts);
    check->passed = calloc(plan->share, sizeof *check->passed);
    if (!check->threads || !check->rows || !check->pair_counts || !check->passed ||
        !line_history_init(&check->history, plan->pages, most_spans, plan->room))
        return FAIL_MEMORY(error);
    for (unsigned n = 0; n < check->job->threads; n++) {
        if (!history_view_init(&check->threads[n].view, &check->history))
            return FAIL_MEMORY(error);
        TRY(reader_take(check->job->table, &check->threads[n].reader, error));
    }
    return WYTHOFF_OK;
}

static void release(span_check *check)
{
    for (unsigned n = 0; check->threads && n < check->job->threads; n++) {
        history_view_free(&check->threads[n].view);
        block_free(&check->threads[n].loaded);
        buffer_free(&check->threads[n].room);
        reader_free(check->threads[n].reader);
    }
    line_history_free(&check->history);
    free(check->threads);
    free(check->rows);
    free(check->pair_counts);
    free(check->passed);
}

wythoff_status pass_spans(const checking *job, uint64_t *x, uint64_t *end, wythoff_error *error)
{
    const table_header *header = &job->table->file.header;
    checking fitted = *job;
    span_check check = {.job = &fitted};
    /* Threads only save time, so there are fewer if that is what it takes to fit. */
    for (;; fitted.threads /= 2) {
        uint64_t share = MAX(SPANS_TO_CORNER, SPANS_PER_THREAD * fitted.threads);
        plan_spans(&check.plan, header, share);
        uint64_t bytes = plan_memory(&check.plan, fitted.threads, ranks_count(job->ranks));
        if (fitted.threads == 1 || bytes <= memory_room(job->threads))
            break;
    }
    if (job->ranks)
        plan_spans(&check.plan, header, job->ranks->lowest(check.plan.share));
    wythoff_status status = ranks_agree(job->ranks, allocate(&check, error), error);
    if (!status)
        status = run_rounds(&check, x, end, error);
    release(&check);
    return status;
}
