/* Scaling a window down to cells, which are either marked or counted.
 *
 * A block that lies within one cell is marked from the index, and never read. One that can be
 * searched without unpacking, and covers few cells, is asked about each of them. Only the rest are
 * read pair by pair.
 *
 * Along each axis, heap h falls in cell (h - start) * cells / length, rounded down. So 10 heaps in
 * 3 cells are shared out as 0 to 3, 4 to 6 and 7 to 9.
 *
 * The table has only the pairs, so the window is drawn twice: once from the pairs in it, and once,
 * with the axes swapped, from those in its mirror image.
 */
#include "base/error.h"
#include "probe/board.h"
#include "store/reader.h"

enum {
    BATCH = 256,          /* pairs read at a time */
    PAIRS_PER_PROBE = 256 /* an allowance: asking about one cell costs as much as reading these */
};

/* One direction of the picture. */
typedef struct {
    uint64_t start, length, cells;
    size_t stride; /* from a cell to the next, in the output */
    uint64_t cell; /* the last one looked up, */
    range heaps;   /* and what falls in it */
} axis;

typedef struct {
    axis axes[2];   /* for the pairs' x and y */
    bool mirrored;  /* the pairs stand for their mirror images */
    uint8_t *marks; /* one of these two is nullptr */
    uint64_t *counts;
} picture;

/* The cells that a block may reach, from low to high along each axis. */
typedef struct {
    uint64_t low[2], high[2], cells;
    bool inside; /* all of the block is in the window */
} footprint;

/* The heaps that fall in a cell. Its ends are the exact fractions, rounded up. */
static range heaps_of(const axis *along, uint64_t cell)
{
    uint128 up = along->cells - 1;
    uint64_t from = (uint64_t)(((uint128)cell * along->length + up) / along->cells);
    uint64_t end = (uint64_t)(((uint128)(cell + 1) * along->length + up) / along->cells);
    return (range){(int64_t)(along->start + from), (int64_t)(along->start + end) - 1};
}

static uint64_t cell_of(axis *along, int64_t heap)
{
    if (!range_has(along->heaps, heap)) {
        along->cell =
            (uint64_t)((uint128)((uint64_t)heap - along->start) * along->cells / along->length);
        along->heaps = heaps_of(along, along->cell);
    }
    return along->cell;
}

static size_t cell_at(const picture *into, uint64_t column, uint64_t row)
{
    return column * into->axes[0].stride + row * into->axes[1].stride;
}

static void add_to_cell(picture *into, size_t cell, uint64_t count)
{
    if (into->counts)
        into->counts[cell] += count;
    else
        into->marks[cell] |= count > 0;
}

/* A pair on the diagonal is its own mirror image, and counts once. */
static void draw_pairs(picture *into, block *source, board_region region)
{
    block_scan scan = scan_start(source, region);
    wythoff_position pairs[BATCH];
    for (size_t count; (count = scan_read(&scan, pairs, BATCH));)
        for (size_t i = 0; i < count; i++) {
            size_t cell = cell_at(into, cell_of(&into->axes[0], (int64_t)pairs[i].x),
                                  cell_of(&into->axes[1], (int64_t)pairs[i].y));
            add_to_cell(into, cell, !into->mirrored || pairs[i].x != pairs[i].y);
        }
}

static void ask_each_cell(picture *into, block *source, board_region cell, const footprint *reach)
{
    for (uint64_t x = reach->low[0]; x <= reach->high[0]; x++)
        for (uint64_t y = reach->low[1]; y <= reach->high[1]; y++) {
            cell.bounds[0] = heaps_of(&into->axes[0], x);
            cell.bounds[1] = heaps_of(&into->axes[1], y);
            add_to_cell(into, cell_at(into, x, y), block_count(source, cell));
        }
}

static footprint footprint_of(picture *into, const index_entry *entry, const board_region *region)
{
    footprint reach = {.cells = 1, .inside = true};
    for (int i = 0; i < 2; i++) {
        range seen = range_shared(entry->ranges[i], region->bounds[i]);
        reach.inside &= seen.low == entry->ranges[i].low && seen.high == entry->ranges[i].high;
        reach.low[i] = cell_of(&into->axes[i], seen.low);
        reach.high[i] = cell_of(&into->axes[i], seen.high);
        reach.cells *= reach.high[i] - reach.low[i] + 1;
    }
    return reach;
}

/* Marks what the index shows, and tells whether reading the block could mark more. */
static bool mark_from_index(picture *into, const footprint *reach)
{
    if (reach->inside && reach->cells == 1)
        into->marks[cell_at(into, reach->low[0], reach->low[1])] = 1;
    for (uint64_t x = reach->low[0]; x <= reach->high[0]; x++)
        for (uint64_t y = reach->low[1]; y <= reach->high[1]; y++)
            if (!into->marks[cell_at(into, x, y)])
                return true;
    return false;
}

static wythoff_status draw_block(search *state, const index_entry *entry, wythoff_error *error)
{
    picture *into = state->context;
    footprint reach = footprint_of(into, entry, &state->region);
    if (!into->counts && !mark_from_index(into, &reach))
        return WYTHOFF_OK;

    block *source;
    TRY(reader_block(state->reader, entry, &source, error));
    bool searchable = source->head.encoding == ENCODING_REPEATS &&
                      reach.cells <= source->head.pairs / PAIRS_PER_PROBE;
    bool may_count_twice =
        into->counts && into->mirrored && entry->ranges[KEY_Y].low <= entry->ranges[KEY_X].high;
    if (searchable && !may_count_twice)
        ask_each_cell(into, source, state->region, &reach);
    else
        draw_pairs(into, source, state->region);
    return WYTHOFF_OK;
}

/* `into` comes with only its marks or its counts. */
static wythoff_status draw_window(const wythoff_table *table, wythoff_window window,
                                  uint32_t columns, uint32_t rows, picture into,
                                  wythoff_error *error)
{
    TRY(square_has_window(table, window, error));
    if (!columns || !rows || columns > window.width || rows > window.height)
        return FAIL(error, WYTHOFF_INVALID,
                    "an overview needs at least one cell, and at most one for each position");
    table_reader *reader;
    TRY(reader_take(table, &reader, error));
    if (into.counts)
        memset(into.counts, 0, sizeof *into.counts * columns * rows);
    if (into.marks)
        memset(into.marks, 0, (size_t)columns * rows);
    wythoff_status status = WYTHOFF_OK;
    for (int mirror = 0; mirror < 2 && !status; mirror++) {
        into.mirrored = mirror;
        into.axes[mirror] = (axis){window.x, window.width, columns, 1, 0, EMPTY_RANGE};
        into.axes[!mirror] = (axis){window.y, window.height, rows, columns, 0, EMPTY_RANGE};
        board_region region = region_window(mirror ? window_mirrored(window) : window);
        status = reader_visit_blocks(
            &(search){reader, KIND_OUTCOMES, region, draw_block, &into, false}, error);
    }
    return reader_return(reader, status);
}

wythoff_status wythoff_overview(const wythoff_table *table, wythoff_window window, uint32_t columns,
                                uint32_t rows, uint8_t *cells, wythoff_error *error)
{
    REQUIRE(error, table, cells);
    return draw_window(table, window, columns, rows, (picture){.marks = cells}, error);
}

wythoff_status wythoff_count_cells(const wythoff_table *table, wythoff_window window,
                                   uint32_t columns, uint32_t rows, uint64_t *counts,
                                   wythoff_error *error)
{
    REQUIRE(error, table, counts);
    return draw_window(table, window, columns, rows, (picture){.counts = counts}, error);
}
