/* A position's value is the least that none of its row, column and diagonal has.
 *
 * Values run into the thousands, but a square has only a few clusters of them. Each value between
 * the clusters is on all the square's rows already, or on all its columns, or all its diagonals. So
 * the square goes up through the layers, passes over those that are shut out in that way, and
 * offers each of the others to the positions that still wait for a value.
 *
 * Say that layers held 4 values, with bits from the lowest on the left. In column 2, after the
 * columns 0 and 1, which begin 0, 1, 2, 3 and 1, 2, 0, 4:
 *
 *     layer 0    row     column    diagonal    together
 *     (2, 2)     1010    1010      1010        1010        takes 1
 *     (2, 3)     0001    1110      1100        1111        waits
 *
 *     layer 1
 *     (2, 3)     1000    0000      0000        1000        takes 5
 *
 * A layer can be finished before the next is begun, because who takes one of its values depends
 * only on who has taken that value or a smaller one.
 */
#include "solve/values/layer_square.h"

#include "base/bits.h"
#include "base/cpu.h"
#include "base/invariant.h"

enum { SIDE = BUNDLE_LINES };

/* The bundles that cross a square. Its diagonals are in two: those above its own, and below. */
enum { ROWS, COLUMNS, LOWER_DIAGONALS, UPPER_DIAGONALS, BUNDLES };

typedef struct {
    /* On the board's diagonal there are no lower diagonals, and the rows are the columns too. Those
     * two bundles are nullptr there. */
    page_slot *bundles[BUNDLES];
    uint64_t words[BUNDLES * SIDE]; /* their pages of the layer in hand */
    uint64_t waiting[SIDE];         /* for each column, the rows that have no value yet */
    uint64_t waiting_columns;
} square;

static void enter_square(const line_pages *lines, wythoff_position corner, square *area)
{
    bool on_diagonal = corner.x == corner.y;
    uint64_t diagonal = corner.y - corner.x, height = MIN(SIDE, lines->size - corner.y);
    area->bundles[ROWS] = heap_bundle(lines, corner.y);
    area->bundles[COLUMNS] = on_diagonal ? nullptr : heap_bundle(lines, corner.x);
    area->bundles[LOWER_DIAGONALS] =
        on_diagonal ? nullptr : diagonal_bundle(lines, diagonal - SIDE);
    area->bundles[UPPER_DIAGONALS] = diagonal_bundle(lines, diagonal);
    area->waiting_columns = low_bits(lines->rows - corner.x);
    for (unsigned x = 0; x < SIDE; x++)
        area->waiting[x] = low_bits(height) & ~low_bits(on_diagonal ? x : 0);
}

static bool is_shut_out(const square *area, uint64_t slot, uint64_t layer)
{
    uint64_t common[BUNDLES];
    for (int i = 0; i < BUNDLES; i++)
        common[i] = area->bundles[i] ? page_common(&area->bundles[i][slot], layer) : ALL_ONES;
    uint64_t by_columns = area->bundles[COLUMNS] ? common[COLUMNS] : 0;
    uint64_t by_diagonals = common[LOWER_DIAGONALS] & common[UPPER_DIAGONALS];
    return (common[ROWS] | by_columns | by_diagonals) == ALL_ONES;
}

/* Bit i says whether line i lacks a value of the layer. */
static uint64_t lines_with_room(const uint64_t *words)
{
    uint64_t lines = 0;
    for (int line = SIDE; line-- > 0;)
        lines = 2 * lines + (words[line] != ALL_ONES);
    return lines;
}

/* Offers the layer to the `candidates` among the rows of one column. Returns those that took no
 * value. Whether one does is too random to predict, so nothing here branches on it: a position that
 * takes none adds no bit, and its cell is written again later. */
static inline uint64_t offer_column(uint64_t *rows, uint64_t *diagonals, uint64_t *column,
                                    uint64_t candidates, uint32_t first_value, uint32_t *cells)
{
    uint64_t free_in_column = ~*column, refused = 0;
    for (; candidates; candidates &= candidates - 1) {
        uint64_t y = lowest_bit(candidates), row = rows[y], diagonal = diagonals[y];
        uint64_t open = free_in_column & ~(row | diagonal), least = open & -open;
        free_in_column ^= least;
        rows[y] = row | least;
        diagonals[y] = diagonal | least;
        cells[y] = first_value + lowest_bit(open | UINT64_C(1) << 63);
        refused |= (uint64_t)(open == 0) << y;
    }
    *column = ~free_in_column;
    return refused;
}

static void offer_layer(square *area, uint64_t layer, uint32_t *cells)
{
    uint64_t *rows = &area->words[ROWS * SIDE], *upper = &area->words[UPPER_DIAGONALS * SIDE];
    uint64_t *columns = area->bundles[COLUMNS] ? &area->words[COLUMNS * SIDE] : rows;
    uint64_t open_rows = lines_with_room(rows), open_diagonals[2] = {0, lines_with_room(upper)};
    if (area->bundles[LOWER_DIAGONALS])
        open_diagonals[0] = lines_with_room(upper - SIDE);
    for (uint64_t rest = area->waiting_columns & lines_with_room(columns); rest; rest &= rest - 1) {
        unsigned x = lowest_bit(rest);
        uint64_t on_open_diagonals = open_diagonals[1] << x | open_diagonals[0] >> 1 >> (63 - x);
        uint64_t candidates = area->waiting[x] & open_rows & on_open_diagonals;
        area->waiting[x] ^=
            candidates ^ offer_column(rows, upper - x, &columns[x], candidates,
                                      (uint32_t)(layer * LAYER_VALUES), cells + x * VALUE_TILE);
        area->waiting_columns &= ~((uint64_t)!area->waiting[x] << x);
    }
}

static bool take_layer(square *area, uint64_t slot, uint64_t layer, uint32_t *cells)
{
    for (size_t i = 0; i < BUNDLES; i++)
        if (area->bundles[i])
            page_load(&area->bundles[i][slot], layer, &area->words[i * SIDE]);
    offer_layer(area, layer, cells);
    for (size_t i = 0; i < BUNDLES; i++)
        if (area->bundles[i] && !page_store(&area->bundles[i][slot], layer, &area->words[i * SIDE]))
            return false;
    return true;
}

bool solve_layer_square_portable(const line_pages *lines, wythoff_position corner, uint32_t *cells)
{
    square area;
    enter_square(lines, corner, &area);
    uint64_t last_x = MIN(corner.x + SIDE, lines->rows) - 1;
    uint64_t layer = (corner.y - MIN(corner.y, 3 * last_x)) / LAYER_VALUES;
    for (uint64_t slot = layer % lines->slots; area.waiting_columns; layer++) {
        INVARIANT(layer * LAYER_VALUES < last_x + corner.y + SIDE);
        if (!is_shut_out(&area, slot, layer) && !take_layer(&area, slot, layer, cells))
            return false;
        slot = slot + 1 < lines->slots ? slot + 1 : 0;
    }
    /* At the edge of a thin board, the rows and the lower diagonals end. */
    if (last_x + 1 == lines->rows && corner.x < corner.y) {
        bundle_clear(lines, area.bundles[ROWS]);
        bundle_clear(lines, area.bundles[LOWER_DIAGONALS]);
    }
    return true;
}

#ifdef HAVE_AVX2_KERNELS
/* The same, compiled with the instructions that find and clear a lowest bit. */
AVX2_KERNEL [[gnu::flatten]] bool solve_layer_square_avx2(const line_pages *lines,
                                                          wythoff_position corner, uint32_t *cells)
{
    return solve_layer_square_portable(lines, corner, cells);
}
#endif
