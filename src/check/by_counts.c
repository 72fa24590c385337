/* Each pair is read once, and all the threads of a rank share one count for each line.
 *
 * The columns are cut into spans of one width, and taken a round of spans at a time. First each
 * span is read, and says what its pairs add to their lines. From that, count_history.h gives each
 * span the counts as they stood before it. Then each is held against the rules by counted_span.h. A
 * span takes the table's word for the earlier ones, so the first that fails has only right columns
 * before it.
 */
#include "check/by_counts.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "check/ceiling.h"
#include "check/counted_span.h"
#include "check/pair_reader.h"
#include "check/shape_facts.h"
#include "format/strips.h"

enum {
    MOST_OPTIONS_TO_WIN = 127, /* so that a row's count and a diagonal's add up within a byte */
    STRIPS_PER_SPAN = 2,
    MOST_SPAN_PAIRS = 1 << 15,
    FEWEST_SPANS = 16,    /* that a rank has in a full round */
    SPANS_PER_THREAD = 2, /* or that many */
    MOST_CHANGES = 128,   /* of one span. Each beam crosses a few pages of rows and of diagonals */
    FEW_CHANGES = 2048    /* to apply so many takes about as long as to wake the threads for it */
};

/* The sizes of things. All ranks have the same. */
typedef struct {
    counted_board board;
    uint64_t pages;
    uint64_t width;   /* of a span */
    size_t pair_room; /* of a span: one more than a right table can have there */
    size_t room;      /* the most pages that a span may change */
    size_t share;     /* the most spans of a round that a rank has */
} count_plan;

typedef struct {
    const checking *job;
    count_plan plan;
    count_history history;
    count_searcher *threads;
    counted_span *spans; /* this rank's, in this round */
    size_t first;        /* the number of the first of those in the round */
} count_check;

bool suits_counted_spans(const table_header *header)
{
    const wythoff_rules *rules = header->rules;
    bool queen = rules->shapes.slide_count == 3;
    for (size_t i = 0; i < rules->shapes.slide_count; i++)
        queen &= rules->shapes.slides[i].dx <= 1 && rules->shapes.slides[i].dy <= 1;
    return queen && rules_have_blocking(rules) && rules->options_to_win <= MOST_OPTIONS_TO_WIN &&
           header->layout == WYTHOFF_LAYOUT_AUTO;
}

static count_plan plan_counts(const table_header *header, size_t share)
{
    uint64_t height = pair_ceiling(header), row_pages = divide_up(height, COUNT_PAGE);
    uint64_t reach = farthest_look_back(&header->rules->shapes);
    unsigned per_column = header->rules->options_to_win;
    uint64_t width = MIN(STRIPS_PER_SPAN * strip_width(header), MOST_SPAN_PAIRS / per_column);
    return (count_plan){{header->rules, header->size, height, row_pages * COUNT_PAGE, reach},
                        .pages = 2 * row_pages,
                        .width = width,
                        .pair_room = MIN(reach + width, header->rows) * per_column + 1,
                        .room = MIN(2 * row_pages, MOST_CHANGES),
                        .share = MIN(share, divide_up(header->rows, width))};
}

static uint64_t start_count(const count_plan *plan)
{
    return plan->board.reach + plan->width + 1;
}

static uint64_t plan_memory(const table_header *header, const count_plan *plan, unsigned threads,
                            unsigned ranks)
{
    uint64_t for_thread = count_view_memory(plan->pages, plan->room) + sizeof(count_searcher) +
                          start_count(plan) * sizeof(uint32_t) + pair_reader_memory(header);
    uint64_t for_span = sizeof(counted_span) + plan->pair_room * sizeof(wythoff_position);
    return capped_add(count_history_memory(plan->pages, plan->share * ranks, plan->room),
                      capped_add(capped_mul(for_thread, threads), for_span * plan->share));
}

uint64_t by_counts_memory(const table_header *header)
{
    if (!suits_counted_spans(header))
        return 0;
    count_plan plan = plan_counts(header, FEWEST_SPANS);
    return plan_memory(header, &plan, 1, 1);
}

/* ---- Rounds --------------------------------------------------------------------------------- */

/* Stops once the span's room is full. */
static wythoff_status read_pairs(const count_check *check, counted_span *span, wythoff_error *error)
{
    uint64_t x = first_reached_column(&check->plan.board, span);
    wythoff_window columns = {x, 0, span->end - x, check->plan.board.size};
    wythoff_cursor *cursor;
    wythoff_status status = wythoff_cursor_open(check->job->table, columns, &cursor, error);
    span->count = 0;
    for (size_t more = 1; !status && more && span->count < check->plan.pair_room;) {
        status = wythoff_cursor_next(cursor, span->pairs + span->count,
                                     check->plan.pair_room - span->count, &more, error);
        span->count += status ? 0 : more;
    }
    wythoff_cursor_close(cursor);
    return status;
}

static wythoff_status read_span(void *context, uint64_t item, unsigned thread, wythoff_error *error)
{
    const count_check *check = context;
    counted_span *span = &check->spans[item];
    count_view *view = &check->threads[thread].view;
    TRY(read_pairs(check, span, error));
    counts_begin_writing(view, check->first + item);
    span->in_doubt =
        span->count == check->plan.pair_room || !count_span(&check->plan.board, span, view);
    counts_end_view(view);
    return meter_add(check->job->progress, 0, error);
}

static wythoff_status apply_span(void *history, uint64_t span, unsigned, wythoff_error *)
{
    counts_apply(history, span);
    return WYTHOFF_OK;
}

/* parallel_for() starts its items in order, so a thread's columns never go back. */
static wythoff_status search_span(void *context, uint64_t item, unsigned thread,
                                  wythoff_error *error)
{
    const count_check *check = context;
    counted_span *span = &check->spans[item];
    count_searcher *searcher = &check->threads[thread];
    if (span->in_doubt)
        return WYTHOFF_OK;
    pace loop = pace_start(check->job->progress);
    counts_begin_reading(&searcher->view, check->first + item);
    span->in_doubt = !counted_span_is_right(&check->plan.board, span, searcher, &loop);
    counts_end_view(&searcher->view);
    TRY(pace_status(&loop, error));
    return meter_add(check->job->progress, span->end - span->x, error);
}

/* The columns from x to end - 1. Lowers *doubted to the first column of a span that doesn't pass.
 */
static wythoff_status run_round(count_check *check, uint64_t x, uint64_t end, uint64_t *doubted,
                                wythoff_error *error)
{
    const checking *job = check->job;
    uint64_t width = check->plan.width;
    size_t spans = divide_up(end - x, width), share = divide_up(spans, ranks_count(job->ranks));
    check->first = MIN(share * ranks_this_one(job->ranks), spans);
    size_t count = MIN(share, spans - check->first);
    for (size_t i = 0; i < count; i++) {
        check->spans[i].x = x + (check->first + i) * width;
        check->spans[i].end = MIN(check->spans[i].x + width, end);
    }

    counts_begin_round(&check->history, spans);
    TRY(ranks_agree(job->ranks, parallel_for(count, job->threads, read_span, check, error), error));
    for (unsigned rank = 0; job->ranks && rank < job->ranks->count; rank++)
        for (size_t span = rank * share; span < MIN((rank + 1) * share, spans); span++)
            counts_share(&check->history, span, job->ranks, rank);
    unsigned appliers = counts_link(&check->history) <= FEW_CHANGES ? 1 : job->threads;
    TRY(parallel_for(spans, appliers, apply_span, &check->history, error));
    TRY(ranks_agree(job->ranks, parallel_for(count, job->threads, search_span, check, error),
                    error));

    for (size_t i = 0; i < count; i++)
        if (check->spans[i].in_doubt)
            *doubted = MIN(*doubted, check->spans[i].x);
    if (job->ranks)
        *doubted = job->ranks->lowest(*doubted);
    return WYTHOFF_OK;
}

static wythoff_status run_rounds(count_check *check, uint64_t *x, uint64_t *end,
                                 wythoff_error *error)
{
    uint64_t rows = check->job->table->file.header.rows;
    uint64_t round = check->plan.width * check->plan.share * ranks_count(check->job->ranks);
    *x = rows;
    for (uint64_t first = 0; first < *x; first += round)
        TRY(run_round(check, first, MIN(first + round, rows), x, error));
    *end = MIN(*x + check->plan.width, rows);
    return WYTHOFF_OK;
}

/* ---- Memory --------------------------------------------------------------------------------- */

static wythoff_status allocate(count_check *check, wythoff_error *error)
{
    const checking *job = check->job;
    const count_plan *plan = &check->plan;
    unsigned ranks = ranks_count(job->ranks);
    TRY(memory_check("checking this table",
                     plan_memory(&job->table->file.header, plan, job->threads, ranks), job->threads,
                     error));
    check->threads = calloc(job->threads, sizeof *check->threads);
    check->spans = calloc(plan->share, sizeof *check->spans);
    bool ok = check->threads && check->spans &&
              count_history_init(&check->history, plan->pages, plan->share * ranks, plan->room);
    for (size_t i = 0; ok && i < plan->share; i++)
        ok = (check->spans[i].pairs = malloc(plan->pair_room * sizeof(wythoff_position)));
    for (unsigned n = 0; ok && n < job->threads; n++)
        ok = count_view_init(&check->threads[n].view, &check->history) &&
             (check->threads[n].column_starts = calloc(start_count(plan), sizeof(uint32_t)));
    return ok ? WYTHOFF_OK : FAIL_MEMORY(error);
}

static void release(count_check *check)
{
    for (unsigned n = 0; check->threads && n < check->job->threads; n++) {
        count_view_free(&check->threads[n].view);
        free(check->threads[n].column_starts);
    }
    for (size_t i = 0; check->spans && i < check->plan.share; i++)
        free(check->spans[i].pairs);
    count_history_free(&check->history);
    free(check->threads);
    free(check->spans);
}

wythoff_status pass_counted_spans(const checking *job, uint64_t *x, uint64_t *end,
                                  wythoff_error *error)
{
    const table_header *header = &job->table->file.header;
    checking fitted = *job;
    count_check check = {.job = &fitted};
    /* Threads only save time, so there are fewer if that is what it takes to fit. */
    for (;; fitted.threads /= 2) {
        check.plan = plan_counts(header, MAX(FEWEST_SPANS, SPANS_PER_THREAD * fitted.threads));
        uint64_t bytes = plan_memory(header, &check.plan, fitted.threads, ranks_count(job->ranks));
        if (fitted.threads == 1 || bytes <= memory_room(job->threads))
            break;
    }
    if (job->ranks)
        check.plan.share = job->ranks->lowest(check.plan.share);
    wythoff_status status = ranks_agree(job->ranks, allocate(&check, error), error);
    if (!status)
        status = run_rounds(&check, x, end, error);
    release(&check);
    return status;
}
