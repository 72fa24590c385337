/* Grundy values of Wythoff's game: the order in which the threads solve and write the tiles.
 *
 * layer_square.c finds the values, and needs only the sets of the lines (line_pages.h). So a tile's
 * cells are kept just until they are encoded, and its block until the rest of its strip is.
 *
 * A *belt* is one strip, or several if the board is thin. In each round, every belt under way
 * solves its next few columns of tiles, and encodes those before. A belt starts at least a round
 * after the one below, so the two never work on the same line. With two belts at a time, and one
 * column in a round, tiles are solved in these rounds:
 *
 *     4 5 6 7
 *     2 3 4
 *     1 2
 *     0
 */
#include "solve/values/layers.h"

#include <stdlib.h>

#include "base/cpu.h"
#include "base/error.h"
#include "format/strips.h"
#include "solve/rounds.h"
#include "solve/values/layer_square.h"
#include "solve/values/value_strips.h"

enum {
    /* These keep the threads busy until a round is nearly over. */
    BELTS_PER_THREAD = 2,
    THIN_TILES_PER_THREAD = 16,
    /* Long rounds save waking the threads, but there must be enough for the belts to spread out. */
    LONGEST_STRIDE = 3,
    ROUNDS_PER_BELT = 4
};

typedef struct {
    uint64_t strips; /* of a belt */
    uint64_t stride; /* the tiles of each strip that are solved in one round */
    uint64_t belts;  /* the most that are under way */
} belt_sizes;

typedef struct {
    uint64_t first_strip, end_strip;
    uint64_t tile; /* of each strip: the first to solve in this round */
    uint32_t *cells;
    buffer *blocks; /* for each strip */
} belt;

typedef struct {
    const table_header *header;
    square_solver *solve_square;
    belt_sizes sizes;
    line_pages lines;
    belt *belts;           /* a ring, */
    uint64_t oldest, next; /* in which these count the belts that are written, and begun */
    uint32_t *cells;       /* those of all the belts, */
    buffer *blocks;        /* and their blocks */
    uint64_t first_height; /* of this run */
    bool out_of_memory;    /* while reading values back */
} layers;

static belt_sizes belt_sizes_for(const table_header *header, unsigned threads)
{
    uint64_t width = divide_up(header->rows, VALUE_TILE), all = strip_count(header, KIND_GRUNDY);
    uint64_t strips = MIN(divide_up((uint64_t)THIN_TILES_PER_THREAD * threads, width), all);
    if (width == all) /* tall belts would leave a square board too few of them */
        strips = 1;
    uint64_t belts = (uint64_t)BELTS_PER_THREAD * threads;
    uint64_t stride = MAX(MIN(width / belts / ROUNDS_PER_BELT, LONGEST_STRIDE), 1);
    return (belt_sizes){strips, stride, MAX(MIN(belts, width), 2)};
}

static uint64_t strips_under_way(belt_sizes sizes)
{
    return sizes.strips * sizes.belts;
}

/* The cells of one tile. A board of fewer rows than a tile has narrower ones. */
static uint64_t tile_cells(const table_header *header)
{
    return MIN(header->rows, VALUE_TILE) * VALUE_TILE;
}

/* A strip has room for two strides of tiles: that being solved, and that being encoded. */
static uint64_t strip_cells(const table_header *header, belt_sizes sizes)
{
    return 2 * sizes.stride * tile_cells(header);
}

uint64_t layers_memory(const table_header *header, block_kind, unsigned threads)
{
    belt_sizes sizes = belt_sizes_for(header, threads);
    uint64_t strips = strips_under_way(sizes);
    /* A strip's blocks take about a byte for each value. */
    uint64_t for_each = strip_cells(header, sizes) * sizeof(uint32_t) +
                        buffer_memory(capped_mul(header->rows + 1, VALUE_TILE));
    return capped_add(line_pages_memory(header, strips * VALUE_TILE), capped_mul(strips, for_each));
}

static uint32_t *cells_of(const layers *state, const belt *of, uint64_t strip, uint64_t tile)
{
    return of->cells + (strip - of->first_strip) * strip_cells(state->header, state->sizes) +
           tile % (2 * state->sizes.stride) * tile_cells(state->header);
}

static bool has_tile(const layers *state, const belt *of, uint64_t strip, uint64_t tile)
{
    return strip < of->end_strip && tile < strip_tiles(state->header, KIND_GRUNDY, strip);
}

static bool solve_tile(const layers *state, wythoff_window tile, uint32_t *cells)
{
    for (uint64_t j = 0; j < tile.height; j += BUNDLE_LINES)
        for (uint64_t i = 0; i < tile.width && tile.x + i <= tile.y + j; i += BUNDLE_LINES)
            if (!state->solve_square(&state->lines, (wythoff_position){tile.x + i, tile.y + j},
                                     cells + i * VALUE_TILE + j))
                return false;
    return true;
}

static wythoff_status solve_tiles(const layers *state, const belt *of, wythoff_error *error)
{
    for (uint64_t strip = of->first_strip; strip < of->end_strip; strip++)
        for (uint64_t tile = of->tile; tile < of->tile + state->sizes.stride; tile++)
            if (has_tile(state, of, strip, tile) &&
                !solve_tile(state, strip_tile(state->header, KIND_GRUNDY, strip, tile),
                            cells_of(state, of, strip, tile)))
                return FAIL_MEMORY(error);
    return WYTHOFF_OK;
}

/* A round's items are one for each belt, to solve, and then one for each strip, to encode. The
 * blocks go to the belts, since a round makes them in no order that the file has. */
static wythoff_status run_item(void *context, uint64_t item, worker *thread, buffer *,
                               wythoff_error *error)
{
    const layers *state = context;
    uint64_t belts = state->next - state->oldest;
    const belt *of = &state->belts[(state->oldest + item % belts) % state->sizes.belts];
    if (item < belts)
        return solve_tiles(state, of, error);
    uint64_t place = item / belts - 1, strip = of->first_strip + place;
    for (uint64_t tile = of->tile - MIN(of->tile, state->sizes.stride); tile < of->tile; tile++)
        if (has_tile(state, of, strip, tile))
            encode_values(&thread->encoder, KIND_GRUNDY, strip, tile,
                          cells_of(state, of, strip, tile), &of->blocks[place]);
    return of->blocks[place].failed ? FAIL_MEMORY(error) : WYTHOFF_OK;
}

/* Begins a belt, if there is room for one and the board goes on. */
static void begin_belt(layers *state)
{
    const belt_sizes sizes = state->sizes;
    uint64_t first = divide_up(state->first_height, VALUE_TILE) + state->next * sizes.strips;
    uint64_t end = MIN(first + sizes.strips, strip_count(state->header, KIND_GRUNDY));
    if (first >= end || state->next - state->oldest == sizes.belts)
        return;
    uint64_t place = state->next++ % sizes.belts;
    state->belts[place] =
        (belt){.first_strip = first,
               .end_strip = end,
               .cells = state->cells + place * sizes.strips * strip_cells(state->header, sizes),
               .blocks = state->blocks + place * sizes.strips};
}

/* Writes the oldest belt, if all its tiles are encoded. */
static wythoff_status end_belt(const solver_job *job, layers *state, wythoff_error *error)
{
    const belt *oldest = &state->belts[state->oldest % state->sizes.belts];
    if (has_tile(state, oldest, oldest->end_strip - 1, oldest->tile - state->sizes.stride))
        return WYTHOFF_OK;
    state->oldest++;
    TRY(writer_append(job->out, WYTHOFF_OK, oldest->blocks, oldest->end_strip - oldest->first_strip,
                      error));
    return meter_add(job->progress,
                     tiles_below(state->header, oldest->end_strip * VALUE_TILE) -
                         tiles_below(state->header, oldest->first_strip * VALUE_TILE),
                     error);
}

/* Where the lowest layer begins that matters from the first height up. */
static uint64_t lowest_live_value(const layers *state)
{
    uint64_t bound = state->first_height - MIN(state->first_height, 3 * state->lines.rows);
    return bound - bound % LAYER_VALUES;
}

/* Adds a value to those of its lines that reach the first height. */
static void add_written_value(void *context, wythoff_position at, uint32_t value)
{
    layers *state = context;
    const line_pages *lines = &state->lines;
    uint64_t diagonal = at.y - at.x;
    /* No right value is above x + y, and a forged one would take another layer's slot. */
    if (value < lowest_live_value(state) || value > at.x + at.y)
        return;
    bool added = bundle_add(lines, heap_bundle(lines, at.x), at.x, value);
    if (at.y < lines->rows)
        added &= bundle_add(lines, heap_bundle(lines, at.y), at.y, value);
    if (diagonal + lines->rows > state->first_height)
        added &= bundle_add(lines, diagonal_bundle(lines, diagonal), diagonal, value);
    state->out_of_memory |= !added;
}

static wythoff_status run(const solver_job *job, layers *state, rounds *threads,
                          wythoff_error *error)
{
    uint64_t lowest = lowest_live_value(state);
    if (state->first_height)
        TRY(read_back_values(job, lowest - MIN(lowest, state->lines.rows), add_written_value,
                             nullptr, state, error));
    if (state->out_of_memory)
        return FAIL_MEMORY(error);
    start_values_stage(job, KIND_GRUNDY);
    for (begin_belt(state); state->oldest < state->next; begin_belt(state)) {
        uint64_t belts = state->next - state->oldest;
        TRY(rounds_run(threads, belts * (1 + state->sizes.strips), 0, error));
        for (uint64_t number = state->oldest; number < state->next; number++)
            state->belts[number % state->sizes.belts].tile += state->sizes.stride;
        TRY(end_belt(job, state, error));
    }
    return WYTHOFF_OK;
}

static bool allocate(layers *state)
{
    uint64_t strips = strips_under_way(state->sizes);
    state->belts = calloc(state->sizes.belts, sizeof *state->belts);
    state->cells = calloc(strips * strip_cells(state->header, state->sizes), sizeof *state->cells);
    state->blocks = calloc(strips, sizeof *state->blocks);
    return line_pages_init(&state->lines, state->header, strips * VALUE_TILE) && state->belts &&
           state->cells && state->blocks;
}

wythoff_status layers_run(const solver_job *job, wythoff_error *error)
{
    const table_header *header = &job->out->file.header;
    layers state = {.header = header,
                    .solve_square = CHOOSE_KERNEL(solve_layer_square),
                    .sizes = belt_sizes_for(header, job->threads),
                    .first_height = first_unsolved_height(job, KIND_GRUNDY)};
    rounds threads = {.job = job, .task = run_item, .context = &state};
    wythoff_status status =
        allocate(&state) ? run(job, &state, &threads, error) : FAIL_MEMORY(error);
    rounds_free(&threads);
    line_pages_free(&state.lines);
    for (uint64_t i = 0; state.blocks && i < strips_under_way(state.sizes); i++)
        buffer_free(&state.blocks[i]);
    free(state.belts);
    free(state.cells);
    free(state.blocks);
    return status;
}
