#include "check/column_rules.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"

/* A thin board's columns are first looked at up to this many times its rows, or FIRST_HEIGHT. */
enum { HEIGHT_FACTOR = 4, FIRST_HEIGHT = 4096 };

/* The gap is so that no two threads write to one line of the cache. */
typedef struct {
    column_rules column;
    uint64_t failed_at; /* the column; UINT64_MAX if there is none */
    char gap[128];
} thread_column;

typedef struct {
    const checking *job;
    thread_column *threads;
    column_task *task;
    const void *context;
} column_run;

void column_close(column_rules *column, position_list targets, open_rows *rows)
{
    for (size_t n = 0; n < column->move_count && targets.count && rows->low < rows->end; n++)
        column_clause_close(&column->moves[n], targets.at, targets.count, rows, &column->loop);
}

bool column_options(column_rules *column, int64_t y, option_fn *visit, void *context)
{
    for (size_t n = 0; n < column->move_count; n++)
        if (!column_clause_options(&column->moves[n], (uint64_t)y, visit, context, &column->loop))
            return false;
    return true;
}

/* Each row that an early clause closes is spared the later ones. So loose clauses go last, and
 * before them, those that reach across more columns. */
static int compare_costs(const void *first, const void *second)
{
    const column_clause *a = first, *b = second;
    int64_t a_width = a->high[VAR_I] - a->low[VAR_I], b_width = b->high[VAR_I] - b->low[VAR_I];
    if (a->loose != b->loose)
        return a->loose - b->loose;
    return (a_width > b_width) - (a_width < b_width);
}

static void close_endings(column_rules *column, const wythoff_rules *rules, wythoff_role role,
                          open_rows *rows)
{
    const clause *clauses = rules->ending_clauses.data;
    column_clause ending;
    for (size_t n = 0; n < BUFFER_COUNT(&rules->ending_clauses, clause); n++)
        if (wythoff_rules_term(rules, clauses[n].term)->role == role &&
            column_clause_init(&ending, rules, &clauses[n], column->x, column->size))
            column_clause_close(&ending, &(wythoff_position){0, 0}, 1, rows, &column->loop);
}

void column_load_moves(column_rules *column, uint64_t size)
{
    const wythoff_rules *rules = column->job->table->info.rules;
    column->move_count = 0;
    for (size_t n = 0; n < rules_clause_count(rules); n++)
        column->move_count += column_clause_init(&column->moves[column->move_count], rules,
                                                 rules_clause(rules, n), column->x, size);
    qsort(column->moves, column->move_count, sizeof *column->moves, compare_costs);
}

static void enter_column(column_rules *column, int64_t x)
{
    const wythoff_rules *rules = column->job->table->info.rules;
    column->x = x;
    column_load_moves(column, column->size);
    open_rows_reset(&column->not_lost, column->x, column->size);
    close_endings(column, rules, WYTHOFF_TERM_LOSS, &column->not_lost);
    open_rows_copy(&column->playing, &column->not_lost);
    close_endings(column, rules, WYTHOFF_TERM_WIN, &column->playing);
}

static uint64_t first_height(const table_header *header)
{
    uint64_t height = MAX(HEIGHT_FACTOR * header->rows, FIRST_HEIGHT);
    return header->values ? header->size : MIN(height, header->size);
}

static uint64_t memory_at_height(const table_header *header, uint64_t height)
{
    /* Four sets of rows; and the clauses, with the copy that sorting them may make. */
    return 4 * open_rows_memory(height) +
           2 * rules_clause_count(header->rules) * sizeof(column_clause);
}

uint64_t column_rules_memory(const table_header *header)
{
    return memory_at_height(header, first_height(header));
}

static void free_rows(column_rules *column)
{
    open_rows_free(&column->not_lost);
    open_rows_free(&column->playing);
    open_rows_free(&column->unplaced);
    open_rows_free(&column->open);
}

/* Returns false if memory runs out. */
static bool set_height(column_rules *column, uint64_t height)
{
    free_rows(column);
    column->size = (int64_t)height;
    bool ok = open_rows_init(&column->not_lost, height);
    ok &= open_rows_init(&column->playing, height);
    ok &= open_rows_init(&column->unplaced, height);
    return open_rows_init(&column->open, height) && ok;
}

wythoff_status column_heighten(column_rules *column, wythoff_error *error)
{
    const table_header *header = &column->job->table->file.header;
    uint64_t height = MIN(HEIGHT_FACTOR * (uint64_t)column->size, header->size);
    TRY(memory_check("checking this table", memory_at_height(header, height), column->job->threads,
                     error));
    if (!set_height(column, height))
        return FAIL_MEMORY(error);
    enter_column(column, column->x);
    return WYTHOFF_OK;
}

/* The ranks take the columns in turn, since later ones cost more. */
static wythoff_status run_column(void *context, uint64_t item, unsigned thread,
                                 wythoff_error *error)
{
    const column_run *run = context;
    uint64_t x = item * ranks_count(run->job->ranks) + ranks_this_one(run->job->ranks);
    column_rules *column = &run->threads[thread].column;
    enter_column(column, (int64_t)x);
    wythoff_status status = run->task(run->context, column, error);
    if (column->loop.cancelled) /* then the task's verdict means nothing */
        status = pace_status(&column->loop, error);
    if (!status)
        status = meter_add(run->job->progress, 1, error);
    if (status)
        run->threads[thread].failed_at = MIN(run->threads[thread].failed_at, x);
    return status;
}

static bool thread_init(thread_column *thread, const checking *job)
{
    const table_header *header = &job->table->file.header;
    column_rules *column = &thread->column;
    thread->failed_at = UINT64_MAX;
    column->job = job;
    column->loop = pace_start(job->progress);
    column->moves = calloc(rules_clause_count(header->rules) + 1, sizeof *column->moves);
    return column->moves && set_height(column, first_height(header));
}

/* This rank's columns. Gives the lowest that failed, if one did. */
static wythoff_status run_columns(column_run *run, unsigned threads, uint64_t count,
                                  uint64_t *failed_at, wythoff_error *error)
{
    bool ok = (run->threads = calloc(threads, sizeof *run->threads)) != nullptr;
    for (unsigned n = 0; ok && n < threads; n++)
        ok = thread_init(&run->threads[n], run->job);
    wythoff_status status =
        ok ? parallel_for(count, threads, run_column, run, error) : FAIL_MEMORY(error);
    *failed_at = UINT64_MAX;
    for (unsigned n = 0; run->threads && n < threads; n++) {
        column_rules *column = &run->threads[n].column;
        *failed_at = MIN(*failed_at, ok ? run->threads[n].failed_at : 0);
        free(column->moves);
        free_rows(column);
        buffer_free(&column->scratch);
    }
    free(run->threads);
    return status;
}

wythoff_status each_column(const checking *job, const char *stage, uint64_t scratch_bytes,
                           column_task *task, const void *context, wythoff_error *error)
{
    const table_header *header = &job->table->file.header;
    uint64_t bytes = capped_add(column_rules_memory(header), scratch_bytes), failed_at;
    unsigned threads = 1, ranks = ranks_count(job->ranks);
    TRY(ranks_agree(job->ranks, threads_that_fit(job, bytes, &threads, error), error));
    uint64_t count = (header->rows + ranks - 1 - ranks_this_one(job->ranks)) / ranks;
    meter_start(job->progress, stage, 0, count);
    column_run run = {job, nullptr, task, context};
    wythoff_status status = run_columns(&run, threads, count, &failed_at, error);
    if (job->ranks && job->ranks->lowest(failed_at) < failed_at) /* another rank's comes first */
        status = WYTHOFF_OK;
    return ranks_agree(job->ranks, status, error);
}
