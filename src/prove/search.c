/* The boards from which guesses are made, and when to stop.
 *
 * Each board is some times larger than the last, so all the earlier ones together cost less than it
 * does. A guess that stays the same from one board to the next may be wrong only far out, as
 * Maharaja Nim's is. Its counterexample then says how large the next board has to be.
 */
#include "prove/search.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/parallel.h"
#include "prove/contest.h"

enum {
    FIRST_SIZE = 64,
    GROWTH = 4,
    LONGEST_LEAP = 256,  /* times the size: a counterexample need not be the nearest one */
    PATIENCE_MS = 55000, /* for a job that sets no size */
    CACHE_BYTES = 1 << 25
};

typedef struct {
    const wythoff_proof_job *job;
    contest held;
    meter progress;
    unsigned threads;
    uint64_t last_size; /* that is allowed */
    uint64_t start_ms, patience_ms;
    bool out_of_time, is_first_board;
} proof_search;

/* Stands between all the work and the caller's callback. A solver's note is passed on only once. */
static bool watch(void *context, const wythoff_progress *progress)
{
    proof_search *search = context;
    const wythoff_proof_job *job = search->job;
    if (job->progress && (!progress->note || search->is_first_board) &&
        !job->progress(job->context, progress))
        return false;
    search->out_of_time = now_ms() - search->start_ms > search->patience_ms;
    return !search->out_of_time;
}

static wythoff_status solve_board(proof_search *search, uint64_t size, wythoff_table **table,
                                  wythoff_error *error)
{
    const wythoff_rules *rules = search->held.record->rules;
    size_t levels = search->held.level_count > 1 ? search->held.level_count : 0;
    bool by_values = levels && rules->shapes.reflect; /* which has no table of levels */
    wythoff_job board = {.size = size,
                         .rules = rules->spec,
                         .values = by_values ? WYTHOFF_GRUNDY : 0,
                         .level_count = by_values ? 0 : levels,
                         .threads = search->job->threads,
                         .progress = watch,
                         .context = search};
    wythoff_error why;
    wythoff_status status = wythoff_solve(&board, table, &why);
    /* Too little room for a later board only ends the search. */
    if (status && status != WYTHOFF_CANCELLED && !search->is_first_board) {
        search->held.record->shown.limit = WYTHOFF_LIMIT_MEMORY;
        return FAIL(error, WYTHOFF_UNDECIDED, "the next board, of size %s, couldn't be solved: %s",
                    grouped(size).text, why.message);
    }
    return status ? FAIL(error, status, "%s", why.message) : WYTHOFF_OK;
}

/* `levels` are the tables of each, which for the outcomes alone is the table itself. */
static wythoff_status guess_from(proof_search *search, const wythoff_table *const *levels,
                                 uint64_t size, wythoff_error *error)
{
    size_t count = search->held.level_count;
    table_boxes *boxes[MAX_LEVELS] = {nullptr};
    wythoff_status status = WYTHOFF_OK;
    for (size_t level = 0; !status && level < count; level++)
        status = boxes_open(levels[level], size, CACHE_BYTES / count, search->threads,
                            &search->progress, &boxes[level], error);
    if (!status)
        status = contest_guess(&search->held, boxes, size, error);
    for (size_t level = 0; level < count; level++)
        boxes_close(boxes[level]);
    return status;
}

/* A table, and its levels from 1 up. */
typedef struct {
    wythoff_table *owned[MAX_LEVELS];
    const wythoff_table *levels[MAX_LEVELS];
} board_tables;

static wythoff_status open_board(proof_search *search, uint64_t size, board_tables *board,
                                 wythoff_error *error)
{
    if (!search->job->table)
        TRY(solve_board(search, size, &board->owned[0], error));
    board->levels[0] = search->job->table ? search->job->table : board->owned[0];
    /* From the top, so that a level that the table lacks is refused at once. */
    for (size_t level = search->held.level_count; --level > 0;) {
        TRY(wythoff_open_level(board->levels[0], (uint32_t)level, watch, search,
                               &board->owned[level], error));
        board->levels[level] = board->owned[level];
    }
    return WYTHOFF_OK;
}

static void close_board(board_tables *board)
{
    for (size_t level = 0; level < MAX_LEVELS; level++)
        wythoff_close(board->owned[level]);
    *board = (board_tables){{nullptr}, {nullptr}};
}

/* The smallest board that shows the likeliest guess's counterexample; 0 if it has none. */
static uint64_t size_to_mend(const contender *favourite)
{
    wythoff_heaps at = counterexample_heaps(&favourite->found);
    if (!at.x)
        return 0;
    uint64_t larger = MAX(strtoull(at.x, nullptr, 10), strtoull(at.y, nullptr, 10));
    if (larger >= WYTHOFF_MAX_SIZE)
        return UINT64_MAX;
    return place_value(favourite->numbers, digits_within(favourite->numbers, larger) + 1);
}

static uint64_t size_after(const proof_search *search, uint64_t size)
{
    const contender *favourite = &search->held.contenders[0];
    uint64_t next = size * GROWTH;
    if (favourite->is_steady)
        next = MAX(next, MIN(size_to_mend(favourite), size * LONGEST_LEAP));
    return MAX(next, place_value(favourite->numbers, favourite->digits + 1));
}

static wythoff_status try_boards(proof_search *search, board_tables *board, wythoff_proof **proof,
                                 wythoff_error *error)
{
    contest *held = &search->held;
    for (uint64_t size = MIN(FIRST_SIZE, search->last_size);; search->is_first_board = false) {
        if (!board->levels[0])
            TRY(open_board(search, size, board, error));
        TRY(guess_from(search, board->levels, size, error));
        if (!search->job->table)
            close_board(board);
        bool is_last = size >= contest_useful_size(held, search->last_size);
        TRY(contest_check(held, is_last, proof, error));
        if (*proof)
            return WYTHOFF_OK;
        uint64_t next = size_after(search, size);
        held->record->shown.next_size =
            held->contenders[0].is_out || next > WYTHOFF_MAX_SIZE ? 0 : next;
        if (*held->met.why.message && (is_last || held->contenders[0].is_steady)) {
            held->record->shown.next_size = 0;
            held->record->shown.limit = held->met.limit;
            return FAIL(error, WYTHOFF_UNDECIDED, "%s", held->met.why.message);
        }
        if (is_last) {
            held->record->shown.limit = WYTHOFF_LIMIT_SIZE;
            return FAIL(error, WYTHOFF_UNDECIDED, "no guess from a board of up to %s was right",
                        grouped(search->last_size).text);
        }
        search->out_of_time = (now_ms() - search->start_ms) * GROWTH > search->patience_ms;
        if (search->out_of_time)
            return WYTHOFF_CANCELLED;
        size = contest_useful_size(held, MIN(next, search->last_size));
    }
}

static wythoff_status explain_undecided(proof_search *search, const wythoff_error *why,
                                        wythoff_error *error)
{
    const contest *held = &search->held;
    const contender *favourite = &held->contenders[0];
    if (search->out_of_time)
        held->record->shown.limit = WYTHOFF_LIMIT_TIME;
    if (favourite->guess)
        TRY(findings_settle(held->record, contender_record(held, favourite), &favourite->found,
                            error));
    return FAIL(error, WYTHOFF_UNDECIDED, "undecided: %s",
                search->out_of_time
                    ? "no guess was proved in the minute that is allowed where no size is given"
                    : why->message);
}

wythoff_status search_for_proof(const wythoff_proof_job *job, size_t level_count, findings *record,
                                wythoff_proof **proof, wythoff_error *error)
{
    proof_search search = {job, .is_first_board = true, .start_ms = now_ms()};
    TRY(parallel_threads(job->threads, &search.threads, error));
    search.patience_ms = job->max_size || job->table ? UINT64_MAX : PATIENCE_MS;
    search.last_size = MIN(job->max_size ? job->max_size : WYTHOFF_MAX_SIZE,
                           job->table ? wythoff_table_info(job->table)->rows : WYTHOFF_MAX_SIZE);
    search.progress = (meter){.callback = watch, .context = &search};
    search.held =
        (contest){record, &search.progress, level_count,
                  .most_states = job->max_states ? job->max_states : WYTHOFF_DEFAULT_STATES};
    contest_begin(&search.held);
    board_tables board = {{nullptr}, {nullptr}};
    wythoff_error why = {""};
    wythoff_status status = try_boards(&search, &board, proof, &why);
    close_board(&board);
    if (status == WYTHOFF_UNDECIDED || (status == WYTHOFF_CANCELLED && search.out_of_time))
        status = explain_undecided(&search, &why, error);
    else if (status)
        status = FAIL(error, status, "%s", why.message);
    else
        record->shown.next_size = 0;
    contest_end(&search.held);
    return status;
}
