/* All the threads of a rank share one count for each line, so none replays the earlier pairs.
 *
 * The columns are cut into spans of one width, which span_rounds.h shares out and counted_span.h
 * holds against the rules.
 */
#include "check/by_counts.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "check/ceiling.h"
#include "check/counted_span.h"
#include "check/pair_reader.h"
#include "check/shape_facts.h"
#include "check/span_rounds.h"
#include "format/strips.h"

enum {
    MOST_OPTIONS_TO_WIN = 127, /* so that a row's count and a diagonal's add up within a byte */
    STRIPS_PER_SPAN = 2,
    MOST_SPAN_PAIRS = 1 << 15,
    FEWEST_SPANS = 16,    /* that a rank has in a full round */
    SPANS_PER_THREAD = 2, /* or that many */
    MOST_CHANGES = 128    /* of one span. Each beam crosses a few pages of rows and of diagonals */
};

/* The sizes of things. All ranks have the same. */
typedef struct {
    counted_board board;
    round_plan round;
    uint64_t width;   /* of a span */
    size_t pair_room; /* of a span: one more than a right table can have there */
} count_plan;

typedef struct {
    const checking *job;
    count_plan plan;
    span_rounds rounds;
    count_searcher *threads;
    counted_span *spans; /* this rank's, in this round */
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
    round_plan round = {HISTORY_OF_COUNTS, 2 * row_pages,
                        .room = MIN(2 * row_pages + 1, MOST_CHANGES),
                        .share = MIN(share, divide_up(header->rows, width))};
    return (count_plan){{header->rules, header->size, height, row_pages * COUNT_PAGE, reach},
                        round,
                        width,
                        .pair_room = MIN(reach + width, header->rows) * per_column + 1};
}

static uint64_t start_count(const count_plan *plan)
{
    return plan->board.reach + plan->width + 1;
}

static uint64_t plan_memory(const table_header *header, const count_plan *plan, unsigned threads,
                            unsigned ranks)
{
    uint64_t for_thread =
        sizeof(count_searcher) + start_count(plan) * sizeof(uint32_t) + pair_reader_memory(header);
    uint64_t for_span = sizeof(counted_span) + plan->pair_room * sizeof(wythoff_position);
    return capped_add(span_rounds_memory(plan->round, threads, ranks),
                      capped_add(capped_mul(for_thread, threads), for_span * plan->round.share));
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

static wythoff_status read_span(void *context, span_turn turn, bool *passes, wythoff_error *error)
{
    const count_check *check = context;
    counted_span *span = &check->spans[turn.number];
    span->x = turn.x;
    span->end = turn.end;
    TRY(read_pairs(check, span, error));
    *passes =
        span->count < check->plan.pair_room && count_span(&check->plan.board, span, turn.view);
    return WYTHOFF_OK;
}

static wythoff_status search_span(void *context, span_turn turn, bool *passes, wythoff_error *error)
{
    const count_check *check = context;
    pace loop = pace_start(check->job->progress);
    *passes = counted_span_is_right(&check->plan.board, &check->spans[turn.number], turn.view,
                                    &check->threads[turn.thread], &loop);
    return pace_status(&loop, error);
}

static wythoff_status run_rounds(count_check *check, uint64_t *x, uint64_t *end,
                                 wythoff_error *error)
{
    uint64_t rows = check->job->table->file.header.rows;
    uint64_t round = check->plan.width * check->plan.round.share * ranks_count(check->job->ranks);
    *x = rows;
    for (uint64_t first = 0; first < *x; first += round)
        TRY(span_rounds_run(&check->rounds, first, MIN(first + round, rows), check->plan.width, x,
                            error));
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
    check->spans = calloc(plan->round.share, sizeof *check->spans);
    bool ok = check->threads && check->spans && span_rounds_init(&check->rounds, plan->round);
    for (size_t i = 0; ok && i < plan->round.share; i++)
        ok = (check->spans[i].pairs = malloc(plan->pair_room * sizeof(wythoff_position)));
    for (unsigned n = 0; ok && n < job->threads; n++)
        ok = (check->threads[n].column_starts = calloc(start_count(plan), sizeof(uint32_t)));
    return ok ? WYTHOFF_OK : FAIL_MEMORY(error);
}

static void release(count_check *check)
{
    for (unsigned n = 0; check->threads && n < check->job->threads; n++)
        free(check->threads[n].column_starts);
    for (size_t i = 0; check->spans && i < check->plan.round.share; i++)
        free(check->spans[i].pairs);
    span_rounds_free(&check->rounds);
    free(check->threads);
    free(check->spans);
}

wythoff_status pass_counted_spans(const checking *job, uint64_t *x, uint64_t *end,
                                  wythoff_error *error)
{
    const table_header *header = &job->table->file.header;
    checking fitted = *job;
    count_check check = {.job = &fitted,
                         .rounds = {&fitted, read_span, search_span, .context = &check}};
    /* Threads only save time, so there are fewer if that is what it takes to fit. */
    for (;; fitted.threads /= 2) {
        check.plan = plan_counts(header, MAX(FEWEST_SPANS, SPANS_PER_THREAD * fitted.threads));
        uint64_t bytes = plan_memory(header, &check.plan, fitted.threads, ranks_count(job->ranks));
        if (fitted.threads == 1 || bytes <= memory_room(job->threads))
            break;
    }
    if (job->ranks)
        check.plan.round.share = job->ranks->lowest(check.plan.round.share);
    wythoff_status status = ranks_agree(job->ranks, allocate(&check, error), error);
    if (!status)
        status = run_rounds(&check, x, end, error);
    release(&check);
    return status;
}
