/* Solving the grid of values on several threads.
 *
 * A slab is cut into squares. A square needs only those to its left and below it, so the squares
 * on one antidiagonal, a *wave*, are solved in parallel. Here are the waves of a second slab, three
 * squares high:
 *
 *     5 6 7 8 9 10
 *     4 5 6 7 8
 *     3 4 5 6
 *     . . .
 *     . .
 *     .
 *
 * A resumed job reads its values back, and runs the same waves over them to rebuild its summaries.
 */
#include "solve/values/wavefront.h"

#include "base/error.h"
#include "base/invariant.h"
#include "format/strips.h"
#include "solve/rounds.h"
#include "solve/values/value_grid.h"
#include "solve/values/value_strips.h"

enum {
    SMALLEST_SQUARE = 32,
    LARGEST_SQUARE = 64,
    /* With fewer positions in a slab, the threads would spend their time starting and stopping. On
     * a very thin board each height costs as much as this many rows would. */
    FEWEST_POSITIONS = 1 << 19,
    FEWEST_ROWS = 64,
    SQUARES_PER_THREAD = 4, /* in a wave, so that the threads finish it nearly together */
    ROWS_PER_REPORT = 8,    /* of a square, which a wide band or a long `loss` makes slow */
    TILES_PER_THREAD = 64
};

typedef struct {
    const solver_job *job;
    grid board;
    uint64_t height; /* of a slab */
    bool rebuilding; /* the cells have been read back, and only the summaries are missing */
    uint64_t side, wave, first; /* item i is square (first + i, wave - first - i) */
    tile_place next;
} wavefront;

static uint64_t square_side(const table_header *header, unsigned threads)
{
    bool enough = header->rows / LARGEST_SQUARE >= 2 * (uint64_t)SQUARES_PER_THREAD * threads;
    return enough ? LARGEST_SQUARE : SMALLEST_SQUARE;
}

static uint64_t slab_height(const table_header *header, unsigned threads)
{
    uint64_t for_threads = square_side(header, threads) * SQUARES_PER_THREAD * threads;
    uint64_t worthwhile = FEWEST_POSITIONS / MAX(header->rows, FEWEST_ROWS);
    return divide_up(MIN(MAX(for_threads, worthwhile), header->size), VALUE_TILE) * VALUE_TILE;
}

static wythoff_status solve_square(void *context, uint64_t item, unsigned, wythoff_error *error)
{
    wavefront *front = context;
    const table_header *header = front->board.header;
    uint64_t left = (front->first + item) * front->side, bottom = front->wave * front->side - left;
    pace loop = pace_start(front->job->progress);
    INVARIANT(left <= bottom);
    for (uint64_t y = bottom; y < MIN(bottom + front->side, header->size); y++) {
        for (uint64_t x = left; x < MIN(left + front->side, header->rows) && x <= y; x++)
            if (!grid_solve(&front->board, (wythoff_position){x, y}, front->rebuilding, &loop))
                return loop.cancelled ? pace_status(&loop, error) : FAIL_MEMORY(error);
        if ((header->rules->shapes.band || y < header->rules->ending_bound) &&
            y % ROWS_PER_REPORT == 0)
            TRY(meter_add(front->job->progress, 0, error));
    }
    return WYTHOFF_OK;
}

/* Solves the grid's slab, up to height top - 1. */
static wythoff_status solve_slab(wavefront *front, uint64_t top, wythoff_error *error)
{
    const solver_job *job = front->job;
    const table_header *header = front->board.header;
    uint64_t lowest = front->board.bottom / front->side, highest = (top - 1) / front->side;
    uint64_t rightmost = MIN((header->rows - 1) / front->side, highest);
    for (front->wave = lowest; front->wave <= highest + rightmost; front->wave++) {
        uint64_t first = front->wave - MIN(front->wave, highest);
        uint64_t end = MIN(MIN(front->wave / 2, front->wave - lowest), rightmost) + 1;
        /* From the square on the axis, `reflect` reaches all the others of its wave. */
        bool axis_last = header->rules->shapes.reflect && first == 0;
        front->first = first + axis_last;
        TRY(parallel_for(end - front->first, job->threads, solve_square, front, error));
        front->first = 0;
        TRY(parallel_for(axis_last, job->threads, solve_square, front, error));
        TRY(meter_add(job->progress, 0, error));
    }
    return WYTHOFF_OK;
}

static wythoff_status make_tile(void *context, uint64_t item, worker *thread, buffer *out,
                                wythoff_error *error)
{
    const wavefront *front = context;
    const grid *board = &front->board;
    tile_place at = tile_after(board->header, board->kind, front->next, item);
    wythoff_window area = strip_tile(board->header, board->kind, at.strip, at.tile);
    uint32_t *values = buffer_reuse(&thread->scratch, area.width * VALUE_TILE * sizeof *values);
    if (!values)
        return FAIL_MEMORY(error);
    for (uint64_t y = 0; y < area.height; y++) {
        const uint32_t *row = grid_cell(board, (wythoff_position){area.x, area.y + y});
        for (uint64_t x = 0; x < area.width && area.x + x <= area.y + y; x++)
            values[x * VALUE_TILE + y] = row[x];
    }
    encode_values(&thread->encoder, board->kind, at.strip, at.tile, values, out);
    return WYTHOFF_OK;
}

static wythoff_status store_slab(wavefront *front, rounds *threads, uint64_t bottom, uint64_t top,
                                 wythoff_error *error)
{
    const table_header *header = front->board.header;
    front->next = (tile_place){bottom / VALUE_TILE, 0};
    for (uint64_t left = tiles_below(header, top) - tiles_below(header, bottom); left;) {
        uint64_t tiles = MIN(left, (uint64_t)TILES_PER_THREAD * threads->job->threads);
        TRY(rounds_run(threads, tiles, tiles, error));
        front->next = tile_after(header, front->board.kind, front->next, tiles);
        left -= tiles;
    }
    return WYTHOFF_OK;
}

static void keep_written_value(void *context, wythoff_position at, uint32_t value)
{
    const wavefront *front = context;
    /* No right value is larger, and a forged one would take memory in the lines' sets. */
    *grid_cell(&front->board, at) = (uint32_t)MIN(value, at.x + at.y + 1);
}

static void keep_written_loss(void *context, wythoff_position at, uint32_t)
{
    const value_cells *cells = context;
    if (MIN(at.x, at.y) < cells->rows)
        cells->lost[cell_of(cells, at)] = true;
}

/* Runs the waves over each slab that has been read back, and over the last part of one. */
static wythoff_status rebuild_slab(void *context, uint64_t top, wythoff_error *error)
{
    wavefront *front = context;
    if (top < MIN(front->board.bottom + front->height,
                  first_unsolved_height(front->job, front->board.kind)))
        return WYTHOFF_OK;
    TRY(solve_slab(front, top, error));
    grid_rise(&front->board, top);
    return WYTHOFF_OK;
}

static wythoff_status rebuild(wavefront *front, uint64_t top, wythoff_error *error)
{
    if (front->board.cells.lost) /* a depth doesn't say who wins */
        TRY(read_back_pairs(front->job, top, keep_written_loss, &front->board.cells, error));
    front->rebuilding = true;
    TRY(read_back_values(front->job, 0, keep_written_value, rebuild_slab, front, error));
    front->rebuilding = false;
    return WYTHOFF_OK;
}

static wythoff_status run(wavefront *front, rounds *threads, wythoff_error *error)
{
    const solver_job *job = front->job;
    uint64_t size = front->board.header->size, bottom = first_unsolved_height(job, job->kind);
    if (bottom)
        TRY(rebuild(front, bottom, error));
    start_values_stage(job, job->kind);
    for (uint64_t top; bottom < size; bottom = top) {
        top = MIN(bottom + front->height, size);
        TRY(solve_slab(front, top, error));
        TRY(store_slab(front, threads, bottom, top, error));
        grid_rise(&front->board, top);
    }
    return WYTHOFF_OK;
}

static wythoff_status solve(const solver_job *job, bool use_shapes, wythoff_error *error)
{
    const table_header *header = &job->out->file.header;
    wavefront front = {.job = job,
                       .height = slab_height(header, job->threads),
                       .side = square_side(header, job->threads)};
    rounds threads = {.job = job, .task = make_tile, .context = &front};
    wythoff_status status = grid_init(&front.board, header, job->kind, use_shapes, front.height)
                                ? run(&front, &threads, error)
                                : FAIL_MEMORY(error);
    rounds_free(&threads);
    grid_free(&front.board);
    return status;
}

uint64_t wavefront_memory(const table_header *header, block_kind kind, unsigned threads)
{
    return grid_memory(header, kind, true, slab_height(header, threads));
}

wythoff_status wavefront_run(const solver_job *job, wythoff_error *error)
{
    return solve(job, true, error);
}

uint64_t wavefront_by_clauses_memory(const table_header *header, block_kind kind, unsigned threads)
{
    return grid_memory(header, kind, false, slab_height(header, threads));
}

wythoff_status wavefront_by_clauses_run(const solver_job *job, wythoff_error *error)
{
    return solve(job, false, error);
}
