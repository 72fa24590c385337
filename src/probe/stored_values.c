/* Stored values, and the best move by depth.
 *
 * Values are stored in tiles, for x <= y only. (300, 5) is read as (5, 300), which is column 5 and
 * row 44 of the tile whose corner is (0, 256).
 */
#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "probe/board.h"
#include "store/reader.h"

/* With a longer SPEC, a message could lose the middle of the command that it gives. */
enum { LONGEST_QUOTED_SPEC = 380 };

/* Gives the command that makes the same table with this value too, ready for a shell. */
static wythoff_status refuse_missing(const wythoff_table *table, wythoff_value kind,
                                     wythoff_error *error)
{
    const table_header *header = &table->file.header;
    const char *missing = kind == WYTHOFF_GRUNDY ? "Grundy values" : "depth";
    const char *word = kind == WYTHOFF_GRUNDY ? "grundy" : "depth";
    const char *values = header->values ? "grundy,depth" : word, *spec = header->rules->name;
    if (table->info.is_level)
        return FAIL(error, WYTHOFF_INVALID, "this is one level of %s, and has no %s",
                    table->file.name, missing);
    if (strlen(spec) > LONGEST_QUOTED_SPEC)
        return FAIL(error, WYTHOFF_INVALID, "%s stores no %s; generate it again with `values` %s",
                    table->file.name, missing, values);

    char rows[32] = "", levels[32] = "";
    if (header->rows < header->size)
        snprintf(rows, sizeof rows, " --rows %" PRIu64, header->rows);
    if (header->level_count)
        snprintf(levels, sizeof levels, " --levels %u", table->info.level_count - 1);
    const char *quote = strchr(spec, '(') ? "'" : ""; /* a SPEC has no quote of its own */
    return FAIL(error, WYTHOFF_INVALID,
                "%s stores no %s; make a table that does with: wythoff generate %" PRIu64
                " --rules %s%s%s%s%s --values %s",
                table->file.name, missing, header->size, quote, spec, quote, rows, levels, values);
}

static wythoff_status require_stored(const wythoff_table *table, wythoff_value kind,
                                     wythoff_error *error)
{
    const wythoff_info *info = &table->info;
    if (kind != WYTHOFF_GRUNDY && kind != WYTHOFF_DEPTH)
        return FAIL(error, WYTHOFF_INVALID, "%d is no kind of value", (int)kind);
    if (info->values & kind)
        return WYTHOFF_OK;
    TRY(rules_allow(info->rules, kind, false, error));
    return refuse_missing(table, kind, error);
}

static wythoff_status load_tile(search *state, const index_entry *entry, wythoff_error *error)
{
    state->done = true;
    return reader_block(state->reader, entry, state->context, error);
}

/* The values of the tile whose corner is `corner`, VALUE_TILE for each column. */
static wythoff_status find_tile(table_reader *reader, wythoff_value kind, wythoff_position corner,
                                const uint32_t **values, wythoff_error *error)
{
    block *found = nullptr;
    board_region region = region_box(corner, corner);
    TRY(reader_visit_blocks(&(search){reader, (block_kind)kind, region, load_tile, &found, false},
                            error));
    if (!found)
        return FAIL_DAMAGED(error, reader->table->file.name, "the index",
                            reader->table->trailer.index_offset, "leaves out a block of values");
    *values = found->body.data;
    return WYTHOFF_OK;
}

/* Copies the part of the window that lies in one square of the tiles' grid. */
static wythoff_status read_square(table_reader *reader, wythoff_value kind, wythoff_window window,
                                  wythoff_position corner, uint32_t *out, wythoff_error *error)
{
    const uint32_t *values;
    TRY(find_tile(reader, kind, upper_half(corner), &values, error));
    uint64_t x_end = MIN(corner.x + VALUE_TILE, window.x + window.width);
    uint64_t y_end = MIN(corner.y + VALUE_TILE, window.y + window.height);
    for (uint64_t y = MAX(corner.y, window.y); y < y_end; y++) {
        uint32_t *row = out + (y - window.y) * window.width;
        uint64_t x = MAX(corner.x, window.x);
        for (; x < MIN(x_end, y); x++)
            row[x - window.x] = values[x % VALUE_TILE * VALUE_TILE + y % VALUE_TILE];
        for (; x < x_end; x++)
            row[x - window.x] = values[y % VALUE_TILE * VALUE_TILE + x % VALUE_TILE];
    }
    return WYTHOFF_OK;
}

wythoff_status wythoff_read_values(const wythoff_table *table, wythoff_value kind,
                                   wythoff_window window, uint32_t *values, wythoff_error *error)
{
    REQUIRE(error, table, values);
    table_reader *reader;
    TRY(require_stored(table, kind, error));
    TRY(board_has_window(table, window, error));
    TRY(reader_take(table, &reader, error));
    wythoff_status status = WYTHOFF_OK;
    wythoff_position first = {window.x - window.x % VALUE_TILE, window.y - window.y % VALUE_TILE};
    for (uint64_t y = first.y; y < window.y + window.height && !status; y += VALUE_TILE)
        for (uint64_t x = first.x; x < window.x + window.width && !status; x += VALUE_TILE)
            status = read_square(reader, kind, window, (wythoff_position){x, y}, values, error);
    return reader_return(reader, status);
}

static bool note_found(void *found, const wythoff_position *, size_t count)
{
    *(bool *)found = count > 0;
    return count == 0;
}

/* Looks for the position in each level in turn. */
static wythoff_status probe_levels(const wythoff_table *table, wythoff_position position,
                                   uint32_t *level, wythoff_error *error)
{
    table_reader *reader;
    TRY(board_has_position(table, position, error));
    TRY(reader_take(table, &reader, error));
    board_region region = region_box(upper_half(position), upper_half(position));
    wythoff_status status = WYTHOFF_OK;
    bool found = false;
    for (reader->stream = 0; reader->stream < table->info.level_count && !found && !status;
         reader->stream++)
        status = reader_unordered_pairs(reader, region, note_found, &found, error);
    *level = found ? reader->stream - 1 : WYTHOFF_ABOVE_LEVELS;
    reader->stream = table->stream;
    return reader_return(reader, status);
}

wythoff_status wythoff_probe_value(const wythoff_table *table, wythoff_value kind,
                                   wythoff_position position, uint32_t *value, wythoff_error *error)
{
    REQUIRE(error, table, value);
    if (kind == WYTHOFF_GRUNDY && table->info.level_count && !(table->info.values & kind))
        return probe_levels(table, position, value, error);
    TRY(require_stored(table, kind, error));
    TRY(board_has_position(table, position, error));
    return wythoff_read_values(table, kind, (wythoff_window){position.x, position.y, 1, 1}, value,
                               error);
}

/* A search among a position's options for one whose depth is one less. From a win it must also be
 * a P-position: under `win`, an option of that depth may be a win for the opponent. */
typedef struct {
    const wythoff_table *table;
    uint32_t depth; /* of the position */
    bool is_win;
    wythoff_position *move; /* the option tried last */
    wythoff_status status;
    wythoff_error *error;
} best_move_search;

/* Returns whether to try another: false at an option that is one move nearer the end, or an error.
 */
static bool try_option(void *context, wythoff_position option)
{
    best_move_search *state = context;
    uint32_t depth = 0;
    state->status = wythoff_probe_value(state->table, WYTHOFF_DEPTH, option, &depth, state->error);
    *state->move = option;
    if (state->status || depth + 1 != state->depth)
        return !state->status;
    wythoff_outcome outcome = WYTHOFF_P;
    if (state->is_win)
        state->status = wythoff_probe(state->table, option, &outcome, state->error);
    return !state->status && outcome != WYTHOFF_P;
}

wythoff_status wythoff_best_move(const wythoff_table *table, wythoff_position position,
                                 wythoff_position *best, wythoff_error *error)
{
    REQUIRE(error, table, best);
    uint32_t depth = 0;
    TRY(wythoff_probe_value(table, WYTHOFF_DEPTH, position, &depth, error));
    best_move_search state = {table, depth, false, best, WYTHOFF_OK, error};
    *best = position;
    if (state.depth == 0)
        return WYTHOFF_OK;

    /* The index leads straight to a win's candidates. A loss has to try its options in turn. */
    wythoff_position wins[64];
    size_t count;
    TRY(wythoff_winning_moves(table, position, wins, COUNT_OF(wins), &count, error));
    for (size_t i = 0; i < MIN(count, COUNT_OF(wins)); i++)
        if (!try_option(&state, wins[i]))
            return state.status;
    state.is_win = count > 0;
    if (!wythoff_each_option(table->info.rules, position, try_option, &state))
        return state.status;
    return FAIL(error, WYTHOFF_DAMAGED,
                "%s: no move from (%" PRIu64 ", %" PRIu64
                ") fits its stored depth; generate the table again",
                table->file.name, position.x, position.y);
}
