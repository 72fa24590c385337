#include "format/strips.h"

/* A query inflates a block, so a strip should hold about this many pairs. */
enum { STRIP_PAIRS_LOG = 14, SLOW_STRIP_LOG = 8 };

/* A solver holds a strip of all the lower levels at once, so many levels get narrower strips. */
enum { MANY_LEVELS = 16, MANY_LEVELS_STRIP_LOG = 12 };

/* An allowance for a column that is neither crowded nor limited by a slide along it. */
enum { UNCROWDED_PAIRS = 64 };

static_assert(MAX_BLOCKING << MIN_STRIP_LOG <= MAX_BLOCK_PAIRS,
              "under block:K, the narrowest strip's pairs fit in one block");

unsigned strip_log_for(const wythoff_rules *rules, wythoff_layout layout)
{
    if (layout == WYTHOFF_LAYOUT_DENSE)
        return DENSE_TILE_LOG;
    if (rules_are(rules, WYTHOFF_SPEC)) /* its blocks are searched without unpacking them */
        return MAX_STRIP_LOG;
    /* Halve the width for each doubling of the pairs that a column can hold. */
    unsigned log = STRIP_PAIRS_LOG;
    for (uint64_t pairs = 1; pairs < rules_moves_column_limit(rules) && log > MIN_STRIP_LOG;
         pairs *= 2)
        log--;
    /* A strip is also the least that can be resumed, and without shapes each column is slow. */
    bool slow = !rules->shapes.complete || rules->ending_bound > MAX_SEEDED_ENDING;
    return slow ? MIN(log, SLOW_STRIP_LOG) : log;
}

unsigned strip_log_with_levels(unsigned strip_log, unsigned level_count)
{
    if (level_count <= 1)
        return strip_log;
    /* Even in Wythoff's game, a query has to unpack a block of any level above 0. */
    return MIN(strip_log, level_count > MANY_LEVELS ? MANY_LEVELS_STRIP_LOG : STRIP_PAIRS_LOG);
}

static uint64_t side(const table_header *header, block_kind kind)
{
    return kind == KIND_OUTCOMES ? strip_width(header) : VALUE_TILE;
}

uint64_t strip_count(const table_header *header, block_kind kind)
{
    return divide_up(is_tiled(header, kind) ? header->size : header->rows, side(header, kind));
}

/* Counts in units that cover `rows_each` rows: 1 for pairs, and 64 for runs. */
static uint64_t most_in(const table_header *header, uint64_t columns, uint64_t rows_each)
{
    const wythoff_rules *rules = header->rules;
    columns = MIN(columns, header->rows);
    uint64_t full = divide_up(header->size, rows_each);
    uint64_t crowded = MIN(shapes_crowded_columns(&rules->shapes), columns);
    uint64_t limit = rules_moves_column_limit(rules);
    uint64_t in_others = MIN(limit == UINT64_MAX ? UNCROWDED_PAIRS : limit, full);
    uint64_t by_moves = capped_add(capped_mul(crowded, full), (columns - crowded) * in_others);
    /* Where the game ends early, every position may be a pair. */
    uint64_t corner = MIN(rules->ending_bound, header->size);
    uint64_t by_endings = capped_mul(MIN(corner, columns), divide_up(corner, rows_each));
    return MIN(capped_add(by_moves, by_endings), capped_mul(columns, full));
}

uint64_t most_pairs_in(const table_header *header, uint64_t columns)
{
    return most_in(header, columns, 1);
}

uint64_t most_runs_in(const table_header *header, uint64_t columns)
{
    return most_in(header, columns, 64);
}

uint64_t strip_tiles(const table_header *header, block_kind kind, uint64_t strip)
{
    uint64_t thin = divide_up(header->rows, side(header, kind));
    if (kind != KIND_OUTCOMES)
        return MIN(strip + 1, thin);
    return strip < thin ? strip_count(header, kind) : thin;
}

wythoff_window strip_tile(const table_header *header, block_kind kind, uint64_t strip,
                          uint64_t tile)
{
    uint64_t length = side(header, kind);
    bool values = kind != KIND_OUTCOMES;
    uint64_t x = (values ? tile : strip) * length, y = (values ? strip : tile) * length;
    /* Once one heap has reached `rows`, the board goes on only where the other is below it. */
    uint64_t x_end = values || y >= header->rows ? header->rows : header->size;
    uint64_t y_end = x >= header->rows ? header->rows : header->size;
    return (wythoff_window){x, y, MIN(length, x_end - x), MIN(length, y_end - y)};
}

uint64_t tile_count(const table_header *header, block_kind kind)
{
    /* In tiles, the board is a square of side `thin` with two arms that reach out to `strips`. */
    uint128 strips = strip_count(header, kind), thin = divide_up(header->rows, side(header, kind));
    uint128 arm = (strips - thin) * thin;
    /* The dense layout stores all of it. Values are stored only on and above the diagonal. */
    uint128 count = kind == KIND_OUTCOMES ? thin * thin + 2 * arm : thin * (thin + 1) / 2 + arm;
    return (uint64_t)MIN(count, UINT64_MAX);
}
