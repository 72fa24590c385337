/* The general solver: retrograde analysis from the clauses, for moves of any shape.
 *
 * A position is P exactly when it has no move to a P-position. So in each column, every earlier
 * P-position rules out the heights that can move to it, and what is left is P.
 *
 * Take st:2,2, whose moves are the rook's, and those with 0 < i <= j < 2i + 2. Before column 2 the
 * P-positions are (0, 0), (1, 4) and (4, 1). They rule out these heights:
 *
 *     y                             2  3  4  5  6  7  8
 *     to (0, 0), by i = 2           x  x  x  x  .  .  .
 *     to (1, 4), along the row      .  .  x  .  .  .  .
 *     to (1, 4), by i = 1           .  .  .  x  x  x  .
 *
 * That leaves (2, 8) as the next pair, and it rules out the rest of its own column.
 *
 * Columns go in batches. First the threads take a column each, and rule out what the pairs before
 * the batch reach, which is nearly all the work. Then one thread goes through the batch in order,
 * adds what the batch's own pairs reach, and takes the pairs.
 *
 * The time is at worst the columns times the pairs, plus a word for every 64 positions. The memory
 * is that of the pairs, and a few bits for each height up to a multiple of the rows. Slides take a
 * short cut, in slide_marks.h.
 */
#include "solve/general/general.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "format/cut.h"
#include "format/strips.h"
#include "solve/general/column_solver.h"
#include "solve/rounds.h"
#include "solve/written_pairs.h"

enum {
    COLUMNS_PER_THREAD = 16, /* in a batch, so that the threads finish it nearly together */
    BATCH_BYTES = 64 << 20,  /* but tall columns go fewer at a time */
    /* In most games, a column's first section has all its pairs. */
    SECTION_SLOPE = 64,
    LOWEST_SECTION = 1 << 14
};

typedef struct {
    const solver_job *job;
    general_board board;
    size_t batch_width;
    column_work *columns;
    uint64_t *bits;   /* of all the columns */
    reach *reaches;   /* for each thread */
    uint64_t first_x; /* of the batch */
    uint64_t strip;
    buffer taken, found; /* this strip's runs: of the lower levels, and of this one */
} general_solver;

/* Whether positions where the game ends belong to this level, or have to be kept out of it. */
static bool has_endings(const wythoff_rules *rules, unsigned level)
{
    return rules->ending_bound > 0 && level <= 1;
}

static uint64_t section_height(const table_header *header)
{
    uint64_t height = MIN(MAX(SECTION_SLOPE * header->rows, LOWEST_SECTION), header->size);
    return divide_up(height, 64) * 64;
}

static uint64_t column_words(const table_header *header)
{
    return bits_words(section_height(header)) * (header->rules->ending_bound ? 2 : 1);
}

static size_t batch_width(const table_header *header, unsigned threads)
{
    uint64_t fitting = BATCH_BYTES / sizeof(uint64_t) / column_words(header);
    return MAX(MIN(MIN((uint64_t)COLUMNS_PER_THREAD * threads, fitting), header->rows), 1);
}

/* What the solver allocates beside its sources. */
static uint64_t working_memory(const table_header *header, unsigned threads)
{
    uint64_t columns = batch_width(header, threads) * column_words(header) * sizeof(uint64_t);
    uint64_t reaches = threads * reach_count(header->rules) * sizeof(reach);
    return capped_add(columns + reaches,
                      slide_marks_memory(&header->rules->shapes, section_height(header)));
}

/* If no move in column 0 takes more than J, one in every J + 1 of its heights is a pair. */
static uint64_t fewest_pairs(const table_header *header)
{
    const wythoff_rules *rules = header->rules;
    const stretch board = {0, header->size - 1};
    uint64_t longest = 0;
    bool always_moves = false; /* from height J up */
    for (size_t n = 0; n < rules_clause_count(rules); n++) {
        const clause *by = rules_clause(rules, n);
        stretch taken = clause_shadow(by, (int128[VARIABLES]){}, VAR_J, board, VAR_Y, board);
        if (taken.first > taken.last)
            continue;
        longest = MAX(longest, (uint64_t)taken.last);
        always_moves |= !by->loose && !clause_depends_on_heaps(by) &&
                        clause_holds(by, (int128[VARIABLES]){[VAR_J] = taken.last});
    }
    if (rules->misere && !always_moves) /* a position with no move is then no pair */
        return 0;
    return (header->size - MIN(rules->ending_bound, header->size)) / (longest + 1);
}

/* Where no move limits a column's pairs, nothing says how many there can be. That is checked as
 * they come, in board_add_pair(). */
uint64_t general_memory(const table_header *header, block_kind, unsigned threads)
{
    uint64_t limit = rules_moves_column_limit(header->rules);
    uint64_t pairs = capped_mul(limit == UINT64_MAX ? 1 : MIN(limit, header->size), header->rows);
    uint64_t fewest = fewest_pairs(header);
    return capped_add(working_memory(header, threads), sources_memory(MAX(pairs, fewest)));
}

/* How many of the runs, which are in order, lie before column x. */
static size_t runs_before(const buffer *runs, uint64_t x)
{
    size_t low = 0;
    for (size_t high = BUFFER_COUNT(runs, pair_run); low < high;) {
        size_t middle = (low + high) / 2;
        if (((const pair_run *)runs->data)[middle].x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static wythoff_status begin_item(void *context, uint64_t item, unsigned thread,
                                 wythoff_error *error)
{
    general_solver *state = context;
    uint64_t x = state->first_x + item;
    size_t first = runs_before(&state->taken, x), count = runs_before(&state->taken, x + 1) - first;
    pace loop = pace_start(state->job->progress);
    column_begin(&state->board, x, count ? (const pair_run *)state->taken.data + first : nullptr,
                 count, &state->columns[item],
                 state->reaches + thread * reach_count(state->board.rules), &loop);
    return pace_status(&loop, error);
}

static wythoff_status solve_batch(general_solver *state, size_t width, wythoff_error *error)
{
    source_list *sources = &state->board.sources;
    size_t before = source_count(sources);
    TRY(parallel_for(width, state->job->threads, begin_item, state, error));
    pace loop = pace_start(state->job->progress);
    for (size_t i = 0; i < width; i++)
        TRY(column_finish(&state->board, &state->columns[i], state->reaches, &loop, error));
    const wythoff_position *pairs = sources->pairs.data;
    for (size_t i = before; i < source_count(sources); i++)
        runs_add(&state->found, pairs[i].x, pairs[i].y);
    return state->found.failed ? FAIL_MEMORY(error) : meter_add(state->job->progress, 0, error);
}

static wythoff_status encode_found(void *context, uint64_t, worker *thread, buffer *out,
                                   wythoff_error *error)
{
    const general_solver *state = context;
    pace loop = pace_start(state->job->progress);
    encode_strip_paced(&thread->encoder, state->strip, state->found.data,
                       BUFFER_COUNT(&state->found, pair_run), &loop, out);
    return pace_status(&loop, error);
}

static wythoff_status solve_strips(general_solver *state, written_pairs *lower_levels,
                                   rounds *writing, wythoff_error *error)
{
    const table_header *header = &state->job->out->file.header;
    uint64_t strips = strip_count(header, KIND_OUTCOMES);
    start_pairs_stage(state->job, strips);
    for (; state->strip < strips; state->strip++) {
        uint64_t end = MIN((state->strip + 1) * strip_width(header), header->rows);
        TRY(written_pairs_read(lower_levels, state->strip, &state->taken, error));
        state->found.length = 0;
        for (state->first_x = state->strip * strip_width(header); state->first_x < end;) {
            size_t width = MIN(state->batch_width, end - state->first_x);
            TRY(solve_batch(state, width, error));
            state->first_x += width;
        }
        TRY(rounds_run(writing, state->found.length > 0, 1, error));
    }
    return WYTHOFF_OK;
}

/* The sources of a resumed job are simply the pairs that it has written. */
static wythoff_status read_back_sources(general_solver *state, written_pairs *earlier,
                                        wythoff_error *error)
{
    meter_start(state->job->progress, "reading the pairs back", 0, state->strip);
    for (uint64_t strip = 0; strip < state->strip; strip++) {
        TRY(written_pairs_read(earlier, strip, &state->found, error));
        const pair_run *runs = state->found.data;
        for (size_t i = 0; i < BUFFER_COUNT(&state->found, pair_run); i++)
            for (uint64_t bits = runs[i].bits; bits; bits &= bits - 1)
                TRY(board_add_pair(&state->board,
                                   (wythoff_position){runs[i].x, runs[i].y + lowest_bit(bits)},
                                   error));
        TRY(meter_add(state->job->progress, 1, error));
    }
    return WYTHOFF_OK;
}

static bool allocate(general_solver *state)
{
    const table_header *header = &state->job->out->file.header;
    uint64_t words = column_words(header);
    state->batch_width = batch_width(header, state->job->threads);
    state->columns = calloc(state->batch_width, sizeof *state->columns);
    state->bits = malloc(state->batch_width * words * sizeof *state->bits);
    state->reaches = calloc(state->job->threads * reach_count(header->rules) + 1, sizeof(reach));
    if (!slide_marks_init(&state->board.slides, &header->rules->shapes, section_height(header)) ||
        !state->columns || !state->bits || !state->reaches)
        return false;
    for (size_t i = 0; i < state->batch_width; i++) {
        state->columns[i].open.closed = state->bits + i * words;
        if (has_endings(header->rules, state->board.level))
            state->columns[i].forced.closed = state->bits + i * words + words / 2;
    }
    return true;
}

static wythoff_status run(general_solver *state, wythoff_error *error)
{
    const solver_job *job = state->job;
    written_pairs earlier = {}, lower_levels = {};
    rounds writing = {.job = job, .task = encode_found, .context = state};
    wythoff_status status = WYTHOFF_OK;
    if (state->strip &&
        !(status = written_pairs_open(job, job->level, job->level + 1, &earlier, error)))
        status = read_back_sources(state, &earlier, error);
    written_pairs_close(&earlier);
    if (!status && !(status = written_pairs_open(job, 0, job->level, &lower_levels, error)))
        status = solve_strips(state, &lower_levels, &writing, error);
    written_pairs_close(&lower_levels);
    rounds_free(&writing);
    return status;
}

wythoff_status general_run(const solver_job *job, wythoff_error *error)
{
    const table_header *header = &job->out->file.header;
    uint64_t room = memory_room(job->threads), working = working_memory(header, job->threads);
    general_solver state = {.job = job,
                            .board = {.rules = header->rules,
                                      .size = header->size,
                                      .section_height = section_height(header),
                                      .level = job->level,
                                      .threads = job->threads,
                                      .progress = job->progress,
                                      .source_room = room - MIN(working, room)},
                            .strip = first_unwritten_strip(job)};
    wythoff_status status = allocate(&state) ? run(&state, error) : FAIL_MEMORY(error);
    sources_free(&state.board.sources);
    slide_marks_free(&state.board.slides);
    buffer_free(&state.taken);
    buffer_free(&state.found);
    free(state.columns);
    free(state.bits);
    free(state.reaches);
    return status;
}
