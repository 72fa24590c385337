#include "solve/front/opening.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "format/strips.h"
#include "solve/largest_size.h"
#include "solve/sweep/sweep.h"
#include "solve/written_pairs.h"

/* From this floor on, no move reaches a mirror image, and a whole strip's columns are settled. */
static uint64_t least_floor(const table_header *header)
{
    return MAX(shapes_reach(&header->rules->shapes), strip_width(header));
}

/* Past the endings, about every other column or more has a pair, each with a gap of its own. Those
 * that aren't near are below the floor. So twice the least floor is columns enough to reach it.
 *
 * The pairs of those columns keep low. Clear of the endings' and the mirror images' reach, each
 * leap rules out one height in a column, and each earlier column's pair a row and a band. */
table_header opening_board(const table_header *header)
{
    const move_shapes *shapes = &header->rules->shapes;
    uint64_t corner = header->rules->ending_bound;
    uint64_t columns = 2 * (corner + least_floor(header) + MOST_NEAR);
    table_header opening = *header;
    opening.rows = MIN(header->rows, divide_up(columns, strip_width(header)) * strip_width(header));
    uint64_t clear = opening.rows + corner + shapes_reach(shapes);
    uint64_t ruled_out = shapes->leap_count + opening.rows * 2 * MAX(shapes->band, 1);
    opening.size = MIN(header->size, clear + ruled_out + 1);
    return opening;
}

/* Runs the sweep on the first rank, for a board that is all or a corner of the job's. */
static wythoff_status sweep_alone(const solver_job *job, table_header board, wythoff_error *error)
{
    writer *out = job->out;
    const rank_group *ranks = out->ranks;
    const table_header whole = out->file.header;
    wythoff_status status = WYTHOFF_OK;
    if (ranks_this_one(ranks) == 0) {
        out->ranks = nullptr;
        out->file.header = board;
        status = sweep_run(job, error);
        out->ranks = ranks;
        out->file.header = whole;
    }
    if (ranks) {
        ranks->broadcast(&out->end, sizeof out->end, 0);
        ranks->broadcast(&out->next, sizeof out->next, 0);
    }
    return ranks_agree(ranks, status, error);
}

static bool has_room_to_sweep(const table_header *board, const void *context)
{
    const solver_job *job = context;
    return sweep_memory(board, job->kind, job->threads) <= memory_room(job->threads);
}

wythoff_status sweep_the_rest(const solver_job *job, wythoff_error *error)
{
    const table_header *header = &job->out->file.header;
    const table_header opening = opening_board(header);
    if (opening.rows == header->rows)
        return sweep_alone(job, opening, error);
    if (job->out->ranks)
        meter_note(job->progress, "these rules have no narrow beam, so one rank goes on alone");
    uint64_t bytes = sweep_memory(header, job->kind, job->threads);
    wythoff_status status =
        memory_check("these rules have no narrow beam, so this job", bytes, job->threads, error);
    if (status)
        suggest_largest_size(*header, has_room_to_sweep, job, error);
    TRY(ranks_agree(job->out->ranks, status, error));
    return sweep_alone(job, *header, error);
}

/* Passes on the chance to cancel, but not how far the opening has come. */
static bool ask_to_go_on(void *progress, const wythoff_progress *)
{
    return meter_add(progress, 0, nullptr) == WYTHOFF_OK;
}

static bool follow_runs(const front_rules *rules, placed_front *at, const buffer *runs, pace *loop)
{
    const pair_run *run = runs->data;
    for (size_t left = BUFFER_COUNT(runs, pair_run); left && pace_step(loop, 1); left--, run++)
        for (uint64_t bits = run->bits; bits; bits &= bits - 1)
            if (!front_add(rules, at, (wythoff_position){run->x, run->y + lowest_bit(bits)}))
                return false;
    return true;
}

/* Takes a front through the pairs of the first `strips` strips. */
static wythoff_status follow_pairs(const solver_job *job, uint64_t strips, const front_rules *rules,
                                   placed_front *at, bool *is_narrow, wythoff_error *error)
{
    written_pairs reader = {};
    buffer runs = {};
    wythoff_status status = written_pairs_open(job, 0, 1, &reader, error);
    *at = (placed_front){};
    *is_narrow = true;
    for (uint64_t strip = 0; strip < strips && !status && *is_narrow; strip++) {
        status = written_pairs_read(&reader, strip, &runs, error);
        *is_narrow = !status && follow_runs(rules, at, &runs, &reader.loop);
    }
    if (!status)
        status = pace_status(&reader.loop, error);
    buffer_free(&runs);
    written_pairs_close(&reader);
    return status;
}

wythoff_status opening_solve(const solver_job *job, const front_rules *rules, placed_front *at,
                             bool *is_narrow, wythoff_error *error)
{
    const table_header *header = &job->out->file.header;
    uint64_t columns = opening_board(header).rows, strips = columns / strip_width(header);
    meter muted = {.callback = ask_to_go_on, .context = job->progress};
    solver_job opening = *job;
    opening.progress = &muted;
    if (first_unwritten_strip(job) < strips)
        TRY(sweep_alone(&opening, opening_board(header), error));
    wythoff_status status = follow_pairs(job, strips, rules, at, is_narrow, error);
    TRY(ranks_agree(job->out->ranks, status, error));
    /* The front lacks any pair that is off the board, but no position on it has a move to those. */
    if (*is_narrow && columns + at->floor >= header->size)
        at->x = columns; /* nothing is left to solve */
    else if (*is_narrow)
        *is_narrow =
            at->near.count && front_skip(rules, at, columns) && at->floor >= least_floor(header);
    return WYTHOFF_OK;
}
