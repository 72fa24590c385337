/* A window read row after row, in bounded memory.
 *
 * Values lie in tiles of 128 by 128, and a tile is unpacked whole. Reading one row at a time would
 * unpack each tile 128 times, so rows are read in bands. How depends on the window's width:
 *
 *     1,000      A band of 262 rows is read into memory, and handed out from there.
 *     100,000    Only 20 rows would fit. So a band of 128 is read in pieces, from left to right,
 *                into a scratch file, and its rows are read back from that.
 *
 * Outcomes have no tiles, and never need the scratch file.
 */
#include "probe/row_walk.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/invariant.h"
#include "probe/board.h"

/* The cells held in memory: from 1 MiB to 8 MiB of them. */
enum { FEWEST_CELLS = 1 << 18, MOST_CELLS = 1 << 21, CELL_BYTES = sizeof(uint32_t) };

/* Enough for a band as high as a tile, with rows of 2^24 values. */
constexpr uint64_t MOST_SCRATCH_BYTES = UINT64_C(8) << 30;

#define SCRATCH_NAME "a scratch file (TMPDIR)"

wythoff_status read_cells(const wythoff_table *table, unsigned value, wythoff_window window,
                          uint32_t *cells, wythoff_error *error)
{
    if (value != WYTHOFF_OUTCOMES)
        return wythoff_read_values(table, (wythoff_value)value, window, cells, error);

    /* Widened in place, last first, so that no outcome is overwritten before it is read. */
    uint8_t *outcomes = (uint8_t *)cells;
    TRY(wythoff_read_outcomes(table, window, outcomes, error));
    for (size_t i = window.width * window.height; i-- > 0;)
        cells[i] = outcomes[i];
    return WYTHOFF_OK;
}

typedef struct {
    const wythoff_table *table;
    const wythoff_rows *wanted;
    wythoff_row_fn *visit;
    void *context;
    uint32_t *cells;
    size_t capacity; /* of `cells` */
    int scratch;     /* -1 if there is none */
} row_walk;

/* Which row of a band, counted from its bottom, is handed out after `done` others. */
static uint64_t next_row(const row_walk *walk, uint64_t done, wythoff_window band)
{
    return walk->wanted->top_first ? band.height - 1 - done : done;
}

static wythoff_status visit_from_table(const row_walk *walk, wythoff_window band,
                                       wythoff_error *error)
{
    INVARIANT(band.height == 1 || band.width * band.height <= walk->capacity);
    wythoff_window piece = band;
    for (uint64_t end = band.x + band.width; piece.x < end; piece.x += piece.width) {
        piece.width = MIN(walk->capacity, end - piece.x);
        TRY(read_cells(walk->table, walk->wanted->value, piece, walk->cells, error));
        for (uint64_t done = 0; done < piece.height; done++) {
            uint64_t row = next_row(walk, done, piece);
            wythoff_row_part part = {piece.x, piece.y + row, walk->cells + row * piece.width,
                                     piece.width};
            TRY(walk->visit(walk->context, &part, error));
        }
    }
    return WYTHOFF_OK;
}

/* The scratch file holds one band, row after row. x and `row` count from the band's corner. */
static uint64_t scratch_offset(wythoff_window band, uint64_t x, uint64_t row)
{
    return (row * band.width + x) * CELL_BYTES;
}

static wythoff_status fill_scratch(const row_walk *walk, wythoff_window band, wythoff_error *error)
{
    INVARIANT(band.height <= VALUE_TILE);
    for (uint64_t x = 0, width; x < band.width; x += width) {
        width = MIN(walk->capacity / VALUE_TILE, band.width - x);
        wythoff_window piece = {band.x + x, band.y, width, band.height};
        TRY(read_cells(walk->table, walk->wanted->value, piece, walk->cells, error));
        for (uint64_t row = 0; row < band.height; row++)
            TRY(file_write(walk->scratch, SCRATCH_NAME, scratch_offset(band, x, row),
                           walk->cells + row * width, width * CELL_BYTES, error));
    }
    return WYTHOFF_OK;
}

static wythoff_status visit_from_scratch(const row_walk *walk, wythoff_window band,
                                         wythoff_error *error)
{
    TRY(fill_scratch(walk, band, error));
    for (uint64_t done = 0; done < band.height; done++) {
        uint64_t row = next_row(walk, done, band);
        for (uint64_t x = 0; x < band.width; x += walk->capacity) {
            size_t count = MIN(walk->capacity, band.width - x), got;
            TRY(file_read(walk->scratch, SCRATCH_NAME, scratch_offset(band, x, row), walk->cells,
                          count * CELL_BYTES, &got, error));
            if (got < count * CELL_BYTES)
                return FAIL(error, WYTHOFF_SYSTEM, SCRATCH_NAME " was cut short");
            wythoff_row_part part = {band.x + x, band.y + row, walk->cells, count};
            TRY(walk->visit(walk->context, &part, error));
        }
    }
    return WYTHOFF_OK;
}

/* How many rows the scratch file may hold. It takes at most a quarter of the disk's free room. */
static uint64_t rows_in_scratch(const row_walk *walk)
{
    uint64_t bytes = MIN(file_room(walk->scratch) / 4, MOST_SCRATCH_BYTES);
    return MIN(bytes / CELL_BYTES / walk->wanted->window.width, VALUE_TILE);
}

static wythoff_status visit_bands(row_walk *walk, wythoff_error *error)
{
    wythoff_window window = walk->wanted->window, band = window;
    uint64_t rows_in_memory = MAX(walk->capacity / window.width, 1), band_rows = rows_in_memory;
    if (walk->wanted->value != WYTHOFF_OUTCOMES &&
        rows_in_memory < MIN(window.height, VALUE_TILE)) {
        TRY(file_scratch(&walk->scratch, error));
        uint64_t on_disk = rows_in_scratch(walk);
        band_rows = MAX(on_disk, rows_in_memory);
    }
    for (uint64_t done = 0; done < window.height; done += band.height) {
        band.height = MIN(band_rows, window.height - done);
        band.y = window.y + (walk->wanted->top_first ? window.height - done - band.height : done);
        if (band.height > rows_in_memory)
            TRY(visit_from_scratch(walk, band, error));
        else
            TRY(visit_from_table(walk, band, error));
    }
    return WYTHOFF_OK;
}

wythoff_status wythoff_each_row(const wythoff_table *table, const wythoff_rows *rows,
                                wythoff_row_fn *visit, void *context, wythoff_error *error)
{
    REQUIRE(error, table, rows);
    if (!visit)
        return FAIL(error, WYTHOFF_INVALID, "the argument 'visit' is NULL");
    TRY(board_has_window(table, rows->window, error));
    size_t capacity = MIN(MAX(rows->window.width * VALUE_TILE, FEWEST_CELLS), MOST_CELLS);
    uint32_t *cells = malloc(capacity * sizeof *cells);
    if (!cells)
        return FAIL_MEMORY(error);
    row_walk walk = {table, rows, visit, context, cells, capacity, -1};
    wythoff_status status = visit_bands(&walk, error);
    if (walk.scratch >= 0)
        close(walk.scratch);
    free(cells);
    return status;
}
