/* A short cut through the sweep of columns.c, for the queen's slides and any others.
 *
 * Such a game's pairs lie along a few beams, with a barrier between each and the next: a stretch of
 * the column where one direction has marked every line. Which beam a column's pair is on can't be
 * foretold, and a processor that guesses wrong half the time spends longer on that than on solving.
 *
 * So a batch of columns is cut into layers, at a height inside each barrier. All the columns go
 * through the lowest layer, with no branch on the outcome. Those that found no pair there go
 * through the next, and so on. Under gdwn:1,2, columns 7 to 13 might be cut at height 20:
 *
 *     column         7     8     9     11    12    13
 *     lower layer    10    14    17    -     -     18
 *     upper layer                      25    28
 *
 * Solving (13, 18) before (11, 25) is sound wherever the cut is, as no move raises y. The barriers
 * only make it quick: a layer is then one word high, above the run of marks that is its floor, and
 * below the one that is its ceiling. Where that word doesn't settle a column, a search does, and it
 * brings the floor and the ceiling up to date.
 *
 * A mirror image matters only from its own column on, which is after the batch. So those are marked
 * after each layer, and only on the lines that will come up to the diagonal.
 */
#include "base/cpu.h"
#include "base/invariant.h"
#include "solve/sweep/beam_layer.h"
#include "solve/sweep/column_search.h"
#include "solve/sweep/columns.h"

/* A column waits for a pair unless its row is marked: then its P-position is below the diagonal. */
static void start_batch(sweep_marks *marks, uint64_t x, uint64_t end, column_batch *batch)
{
    batch->marks = marks;
    batch->x = x;
    batch->width = end - x;
    for (size_t i = 0; i < marks->direction_count; i++) {
        direction *along = &marks->directions[i];
        move slide = along->lines.slide;
        batch->lines[i] = (batch_lines){&along->set, along->first_columns + x % slide.dx,
                                        x / slide.dx * slide.dy};
    }
    memset(batch->heights, 0, sizeof batch->heights);
    memset(batch->waiting, 0, sizeof batch->waiting);
    for (uint64_t c = 0; c < batch->width; c += 64)
        batch->waiting[c / 64] = ~markset_word(&marks->rook->set, x + c) & low_bits(end - x - c);
}

static uint64_t classes_of(const column_batch *batch, const layer_edge *edge)
{
    return batch->marks->directions[edge->direction].lines.slide.dx;
}

/* Gives the ceiling a direction, in which none of its lines is known yet. */
static void clear_ceiling(const column_batch *batch, const direction *along, layer_edge *ceiling)
{
    ceiling->direction = (size_t)(along - batch->marks->directions);
    for (size_t i = 0; i < classes_of(batch, ceiling); i++)
        ceiling->lines[i] = UINT64_MAX;
}

/* Readies a layer that reaches from `bottom` to the top of the board, until it is cut. */
static void start_layer(const column_batch *batch, size_t floor, uint64_t bottom, layer *next)
{
    next->bottom = bottom;
    next->top = batch->marks->size;
    next->has_ceiling = false;
    next->may_cut = true;
    clear_ceiling(batch, batch->marks->rook, &next->ceiling);
    next->floor.direction = floor;
    /* In each class, the bottom's line is lowest in the last column. */
    batch_lines lines = batch->lines[floor];
    size_t last_columns = MIN(batch->width, classes_of(batch, &next->floor));
    for (size_t c = batch->width - last_columns; c < batch->width; c++)
        next->floor.lines[lines.columns[c].class] =
            markset_next(lines.set, base_of(lines, c) + bottom);
}

/* Ends the layer at a height, unless a column before c has already found its pair that high. */
static void try_to_cut(const column_batch *batch, size_t c, uint64_t height, layer *current)
{
    current->may_cut = false;
    for (size_t before = 0; before < c; before++)
        if (!bit_get(batch->waiting, before) && batch->heights[before] >= height)
            return;
    current->top = height;
}

/* Makes a barrier in column c the ceiling, if it reaches the top or the layer can be cut there. */
static void note_barrier(const column_batch *batch, size_t c, barrier found, layer *current)
{
    if (found.to < current->top && current->may_cut)
        try_to_cut(batch, c, found.from + (found.to - found.from) / 2, current);
    if (found.to < current->top)
        return;
    if (!current->has_ceiling)
        clear_ceiling(batch, found.along, &current->ceiling);
    current->has_ceiling = true;
    current->may_cut = false;
    batch_lines lines = batch->lines[current->ceiling.direction];
    if (lines.set == &found.along->set)
        current->ceiling.lines[lines.columns[c].class] =
            lowered(lines.set, base_of(lines, c) + found.from);
}

/* Finds and marks the pair of column c, if it is in the layer. */
static void search_layer(column_batch *batch, size_t c, layer *current)
{
    sweep_marks *marks = batch->marks;
    for (size_t i = 0; i < marks->direction_count; i++)
        marks->directions[i].base = base_of(batch->lines[i], c);
    batch_lines lines = batch->lines[current->floor.direction];
    uint64_t *floor = &current->floor.lines[lines.columns[c].class];
    *floor = markset_next(lines.set, *floor);
    uint64_t y = (uint64_t)MAX((int64_t)(*floor - base_of(lines, c)), (int64_t)current->bottom);
    barrier crossed = {};
    uint64_t open = next_unmarked_word(marks, &y, current->top, &crossed);
    if (crossed.along)
        note_barrier(batch, c, crossed, current);
    if (!open || y >= current->top)
        return;
    y += lowest_bit(open);
    for (size_t i = 0; i < marks->direction_count; i++)
        markset_add(&marks->directions[i].set, marks->directions[i].base + y);
    batch->heights[c] = y;
    batch->waiting[c / 64] ^= UINT64_C(1) << c % 64;
}

/* The columns from c to c + 63 that waited, and have since found their pairs. */
static uint64_t newly_solved(const column_batch *batch, const uint64_t *waited, size_t c)
{
    return waited[c / 64] ^ batch->waiting[c / 64];
}

/* Marks the mirror images of a layer's pairs, in a steep direction. */
static void mark_mirrors(const column_batch *batch, const uint64_t *waited, direction *along)
{
    const line_numbers lines = along->lines;
    const uint64_t rows = batch->marks->rows, first_x = batch->x;
    uint64_t *words = along->set.words;
    for (size_t from = 0; from < batch->width; from += 64)
        for (uint64_t found = newly_solved(batch, waited, from); found; found &= found - 1) {
            uint64_t c = from + lowest_bit(found), x = first_x + c, y = batch->heights[c];
            if (comes_up_to_diagonal(lines.slide, x, y, rows))
                bit_set(words, line_through(&lines, y, x));
        }
}

static void solve_layer(column_batch *batch, layer_kernel *solve_by_words, layer *current)
{
    sweep_marks *marks = batch->marks;
    uint64_t waited[COUNT_OF(batch->waiting)];
    memcpy(waited, batch->waiting, sizeof waited);
    for (size_t c = 0; (c = solve_by_words(batch, current, c)) < batch->width; c++)
        search_layer(batch, c, current);

    /* If any position of the layer comes up to the diagonal, its lowest and last does. */
    uint64_t last_x = batch->x + batch->width - 1;
    for (size_t i = 0; i < marks->direction_count; i++) {
        move slide = marks->directions[i].lines.slide;
        if (slide.dy > slide.dx &&
            comes_up_to_diagonal(slide, last_x, current->bottom, marks->rows))
            mark_mirrors(batch, waited, &marks->directions[i]);
    }
}

static void record_pairs(const column_batch *batch, const uint64_t *waited, buffer *runs)
{
    pair_run *next = buffer_extend(runs, batch->width * sizeof *next);
    if (!next)
        return;
    const uint64_t first_x = batch->x;
    for (size_t from = 0; from < batch->width; from += 64)
        for (uint64_t found = newly_solved(batch, waited, from); found; found &= found - 1) {
            uint64_t c = from + lowest_bit(found), y = batch->heights[c];
            *next++ = (pair_run){first_x + c, y - y % 64, UINT64_C(1) << y % 64};
        }
    runs->length = (size_t)(next - (pair_run *)runs->data) * sizeof *next;
}

static void solve_batch(sweep_marks *marks, layer_kernel *solve_by_words, uint64_t x, uint64_t end,
                        buffer *runs)
{
    column_batch batch;
    layer current;
    uint64_t waited[COUNT_OF(batch.waiting)];
    start_batch(marks, x, end, &batch);
    memcpy(waited, batch.waiting, sizeof waited);

    size_t floor = (size_t)(marks->diagonals - marks->directions);
    for (uint64_t bottom = x + marks->gap_floor; bottom < marks->size; bottom = current.top) {
        start_layer(&batch, floor, bottom, &current);
        solve_layer(&batch, solve_by_words, &current);
        floor = current.ceiling.direction;
    }
    record_pairs(&batch, waited, runs);
}

void beam_columns_solve(sweep_marks *marks, uint64_t x, uint64_t end, buffer *runs)
{
    INVARIANT(marks->only_slides_with_queens);
    layer_kernel *solve_by_words = CHOOSE_KERNEL(layer_solve);
    while (x < end && !runs->failed && pace_step(&marks->loop, BATCH_COLUMNS)) {
        uint64_t batch_end = MIN(x + BATCH_COLUMNS, end);
        marks_raise_gap_floor(marks);
        if (x < marks->corner_end || marks->gap_floor < BATCH_COLUMNS)
            columns_solve(marks, x, batch_end, runs);
        else if (x + marks->gap_floor < marks->size)
            solve_batch(marks, solve_by_words, x, batch_end, runs);
        else
            return; /* every later pair is off the board */
        x = batch_end;
    }
}
