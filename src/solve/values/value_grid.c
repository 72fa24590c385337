#include "solve/values/value_grid.h"

#include <stdlib.h>

#include "base/invariant.h"

enum { SMALLEST_SET_BYTES = 128 };

static size_t summary_bytes(block_kind kind)
{
    return kind == KIND_GRUNDY ? sizeof(valueset) : sizeof(depths);
}

static void add_lines(grid *board, move slide, uint64_t height)
{
    const table_header *header = board->header;
    uint64_t longest = MAX(slide.dx, slide.dy);
    /* A line may step over the slab, or be handed its mirror image's summary above it. */
    uint64_t places =
        slide.dx * (MIN(height + 2 * longest, header->size) + 1) + slide.dy * header->rows;
    board->lines[board->count++] =
        (grid_lines){slide, ALL_ONES >> __builtin_clzll(places), nullptr};
    board->longest_slide = MAX(board->longest_slide, longest);
}

/* Follows the line back to its first column, which is below dx. Its height there may be negative.
 */
static inline void *summary_at(const grid_lines *lines, block_kind kind, uint64_t x, uint64_t y)
{
    uint64_t dx = lines->slide.dx, dy = lines->slide.dy, place;
    if (dx == 0)
        place = dy == 1 ? x : x * dy + y % dy;
    else if (dx == 1)
        place = y - x * dy;
    else if (dx == 2) /* common, and a division is slow */
        place = (y - x / 2 * dy) * 2 + x % 2;
    else
        place = (y - x / dx * dy) * dx + x % dx;
    return (char *)lines->summaries + (place & lines->mask) * summary_bytes(kind);
}

/* Whether some games may end in a loss for the player to move, and others in a win. If not, a
 * depth's parity gives the outcome: with an even number of moves left, the player to move doesn't
 * make the last, which is a loss under normal play and a win under misere. */
static bool has_mixed_endings(const wythoff_rules *rules)
{
    wythoff_role unusual = rules->misere ? WYTHOFF_TERM_LOSS : WYTHOFF_TERM_WIN;
    for (size_t i = 0; i < rules->terms.count; i++)
        if (rules->meanings[i].shown.role == unusual)
            return true;
    return false;
}

static bool keeps_outcomes(const grid *board)
{
    return board->kind == KIND_DEPTH && has_mixed_endings(board->header->rules);
}

/* Fills in what follows from the shapes. */
static void lay_out(grid *board, uint64_t height, bool has_other_moves)
{
    const move_shapes *shapes = &board->shapes;
    for (size_t i = 0; i < shapes->slide_count; i++)
        add_lines(board, shapes->slides[i], height);
    if (shapes->band || shapes->reflect)
        add_lines(board, (move){1, 1}, height);
    bool keeps_all = has_other_moves || shapes->reflect || keeps_outcomes(board);
    board->look_back = keeps_all ? UINT64_MAX : MAX(shapes_reach(shapes), board->longest_slide);
}

/* The cells of the highest slab and the rows that it needs, which are the most. */
static uint64_t cell_count(const grid *board, uint64_t height)
{
    uint128 rows = board->header->rows, size = board->header->size;
    uint128 all = rows * (rows + 1) / 2 + (size - rows) * rows;
    return (uint64_t)MIN(MIN(all, rows * capped_add(height, board->look_back)), UINT64_MAX);
}

/* About two bits for each value from a line's least to its greatest. Those are as far apart as the
 * moves climb on their way across the board, unless endings or shapeless moves spread them out. */
static uint64_t sets_memory(const grid *board)
{
    const table_header *header = board->header;
    uint64_t climb = board->shapes.leap_count + board->shapes.band;
    for (size_t i = 0; i < board->count; i++)
        climb += 2 * board->lines[i].slide.dy;
    uint64_t spread = MAX(climb * header->rows, MAX(header->rules->ending_bound, board->look_back));
    uint64_t bytes = cell_count(board, MIN(spread, header->size)) / 4;
    return capped_mul(board->count, capped_add(bytes, header->rows * SMALLEST_SET_BYTES));
}

uint64_t grid_memory(const table_header *header, block_kind kind, bool use_shapes, uint64_t height)
{
    grid board = {.header = header, .kind = kind};
    uint64_t bytes = shapeless_memory(header, kind, use_shapes, &board.shapes);
    lay_out(&board, height, bytes > 0);
    bytes = capped_add(bytes, capped_mul(cell_count(&board, height),
                                         sizeof(uint32_t) + keeps_outcomes(&board) * sizeof(bool)));
    for (size_t i = 0; i < board.count; i++)
        bytes = capped_add(bytes, capped_mul(board.lines[i].mask + 1, summary_bytes(kind)));
    return capped_add(bytes, kind == KIND_GRUNDY ? sets_memory(&board) : 0);
}

bool grid_init(grid *board, const table_header *header, block_kind kind, bool use_shapes,
               uint64_t height)
{
    *board = (grid){.header = header,
                    .kind = kind,
                    .cells = {.rows = header->rows, .losing_parity = header->rules->misere}};
    if (!shapeless_new(header, kind, use_shapes, &board->shapes, &board->other_moves))
        return false;
    lay_out(board, height, board->other_moves != nullptr);
    for (grid_lines *lines = board->lines; lines < board->lines + board->count; lines++)
        if (!(lines->summaries = calloc(lines->mask + 1, summary_bytes(kind))))
            return false;
    uint64_t cells = cell_count(board, height);
    if (keeps_outcomes(board) && !(board->cells.lost = calloc(cells, sizeof(bool))))
        return false;
    board->cells.values = malloc(cells * sizeof(uint32_t));
    return board->cells.values != nullptr;
}

void grid_free(grid *board)
{
    for (grid_lines *lines = board->lines; lines < board->lines + board->count; lines++) {
        valueset *sets = board->kind == KIND_GRUNDY ? lines->summaries : nullptr;
        for (uint64_t place = 0; sets && place <= lines->mask; place++)
            if (sets[place].words)
                valueset_free(&sets[place]);
        free(lines->summaries);
    }
    shapeless_free(board->other_moves);
    free(board->cells.values);
    free(board->cells.lost);
}

void grid_rise(grid *board, uint64_t bottom)
{
    value_cells *cells = &board->cells;
    uint64_t first = cell_of(cells, (wythoff_position){0, bottom - MIN(bottom, board->look_back)});
    if (first)
        memmove(cells->values, cells->values + first,
                (cell_of(cells, (wythoff_position){0, bottom}) - first) * sizeof *cells->values);
    cells->dropped += first;
    board->bottom = bottom;
}

static inline bool add_to_summary(const grid *board, block_kind kind, void *summary, uint64_t x,
                                  uint64_t y)
{
    uint64_t cell = cell_of(&board->cells, (wythoff_position){x, y});
    if (kind == KIND_GRUNDY)
        return valueset_add(summary, board->cells.values[cell]);
    merge_depths(summary, depths_of(&board->cells, cell));
    return true;
}

/* Adds the position before this one. */
static inline bool extend_slide(const grid *board, block_kind kind, void *summary, move slide,
                                wythoff_position at)
{
    return at.x < slide.dx || at.y < slide.dy ||
           add_to_summary(board, kind, summary, at.x - slide.dx, at.y - slide.dy);
}

/* From (x, y) a band reaches all that it does from (x - 1, y - 1), and also the positions that are
 * 1 less in one heap and 1 to A less in the other. Reflections are the same all along a diagonal,
 * so they are added at its first position off the axis. */
static inline bool extend_diagonal(const grid *board, block_kind kind, void *summary,
                                   wythoff_position at)
{
    const move_shapes *shapes = &board->shapes;
    if (at.x == 0)
        return true;
    for (uint64_t i = 1; i <= shapes->band; i++) {
        if (i <= at.y && !add_to_summary(board, kind, summary, at.x - 1, at.y - i))
            return false;
        if (i <= at.x && !add_to_summary(board, kind, summary, at.x - i, at.y - 1))
            return false;
    }
    if (shapes->reflect && at.x == 1) {
        uint64_t sum = at.y - 1; /* of the heaps that a reflection leads to */
        for (uint64_t x = 0; 2 * x <= sum; x++)
            if (!add_to_summary(board, kind, summary, x, sum - x))
                return false;
    }
    return true;
}

static void empty_summary(block_kind kind, void *summary)
{
    if (kind == KIND_GRUNDY)
        valueset_free(summary);
    else
        *(depths *)summary = (depths){0, 0};
}

static const grid_lines *lines_of_swapped(const grid *board, move slide)
{
    const grid_lines *lines = board->lines;
    while (lines->slide.dx != slide.dy || lines->slide.dy != slide.dx)
        lines++;
    return lines;
}

/* Empties the summary of each line whose next position is across the diagonal or off the board. The
 * mirror image of one that crosses comes the other way, and takes its summary over. */
static void end_lines(const grid *board, block_kind kind, wythoff_position at,
                      void *const *summaries)
{
    const table_header *header = board->header;
    for (size_t i = 0; i < board->count; i++) {
        move slide = board->lines[i].slide;
        uint64_t x = at.x + slide.dx, y = at.y + slide.dy;
        if (x > y && y < header->rows && x < header->size) {
            void *heir = summary_at(lines_of_swapped(board, slide), kind, y, x);
            empty_summary(kind, heir);
            memcpy(heir, summaries[i], summary_bytes(kind));
            memset(summaries[i], 0, summary_bytes(kind));
        } else if (x > y || x >= header->rows || y >= header->size) {
            empty_summary(kind, summaries[i]);
        }
    }
}

static inline wythoff_role ending_at(const wythoff_rules *rules, wythoff_position at)
{
    return at.y < rules->ending_bound ? wythoff_ending(rules, at) : WYTHOFF_TERM_OTHER;
}

static inline bool can_leap(wythoff_position at, const move *leap)
{
    return leap->dx <= at.x && leap->dy <= at.y;
}

static inline uint64_t cell_after(const grid *board, wythoff_position at, const move *leap)
{
    return cell_of(&board->cells, (wythoff_position){at.x - leap->dx, at.y - leap->dy});
}

static bool has_no_option(const option_values *options)
{
    for (size_t i = 0; i < options->set_count; i++)
        if (options->sets[i]->words)
            return false;
    return options->leap_count == 0;
}

static inline uint32_t grundy_value(const grid *board, const option_values *options)
{
    if (board->header->rules->misere && has_no_option(options))
        return 1;
    return (uint32_t)valueset_mex(options->sets, options->set_count, options->leaps,
                                  options->leap_count);
}

static bool find_grundy_value(grid *board, wythoff_position at, void *const *summaries, pace *loop)
{
    const move *leaps = board->shapes.leaps;
    option_values options;
    options.set_count = board->count;
    options.leap_count = 0;
    for (size_t i = 0; i < board->count; i++)
        options.sets[i] = summaries[i];
    for (const move *leap = leaps; leap < leaps + board->shapes.leap_count; leap++)
        if (can_leap(at, leap))
            options.leaps[options.leap_count++] = board->cells.values[cell_after(board, at, leap)];
    if (!board->other_moves) {
        *grid_cell(board, at) = grundy_value(board, &options);
        return true;
    }
    valueset listed = {};
    bool found =
        shapeless_add_values(board->other_moves, &board->cells, at, &options, &listed, loop);
    if (found)
        *grid_cell(board, at) = grundy_value(board, &options);
    valueset_free(&listed);
    return found;
}

static bool find_depth(grid *board, wythoff_position at, void *const *summaries, pace *loop)
{
    const move *leaps = board->shapes.leaps;
    depths options = {0, 0};
    for (size_t i = 0; i < board->count; i++)
        merge_depths(&options, *(const depths *)summaries[i]);
    for (const move *leap = leaps; leap < leaps + board->shapes.leap_count; leap++)
        if (can_leap(at, leap))
            merge_depths(&options, depths_of(&board->cells, cell_after(board, at, leap)));
    if (board->other_moves) {
        depths with_others = options; /* a copy, so that `options` can stay in registers */
        if (!shapeless_add_depths(board->other_moves, &board->cells, at, &with_others, loop))
            return false;
        options = with_others;
    }
    uint64_t cell = cell_of(&board->cells, at);
    board->cells.values[cell] = options.nearest_loss ? options.nearest_loss : options.deepest;
    if (board->cells.lost)
        board->cells.lost[cell] =
            !options.nearest_loss && (options.deepest || !board->header->rules->misere);
    return true;
}

static inline bool find_value(grid *board, block_kind kind, wythoff_position at,
                              void *const *summaries, pace *loop)
{
    wythoff_role ending = ending_at(board->header->rules, at);
    if (!ending)
        return kind == KIND_GRUNDY ? find_grundy_value(board, at, summaries, loop)
                                   : find_depth(board, at, summaries, loop);
    *grid_cell(board, at) = kind == KIND_GRUNDY && ending == WYTHOFF_TERM_WIN;
    if (board->cells.lost)
        board->cells.lost[cell_of(&board->cells, at)] = ending == WYTHOFF_TERM_LOSS;
    return true;
}

static inline bool solve_position(grid *board, block_kind kind, wythoff_position at,
                                  bool value_stored, pace *loop)
{
    void *summaries[MAX_MOVES + 1];
    INVARIANT(at.x <= at.y && at.x < board->header->rows && at.y >= board->bottom);
    for (size_t i = 0; i < board->count; i++) {
        const grid_lines *lines = &board->lines[i];
        summaries[i] = summary_at(lines, kind, at.x, at.y);
        bool is_slide = i < board->shapes.slide_count;
        bool extended = is_slide ? extend_slide(board, kind, summaries[i], lines->slide, at)
                                 : extend_diagonal(board, kind, summaries[i], at);
        if (!extended)
            return false;
    }
    if (!value_stored && !find_value(board, kind, at, summaries, loop))
        return false;
    if (at.x + board->longest_slide >= MIN(at.y, board->header->rows) ||
        at.y + board->longest_slide >= board->header->size)
        end_lines(board, kind, at, summaries);
    return true;
}

/* Flattening gives each kind a copy of the functions above, with no test of the kind left in it. */
[[gnu::flatten]] bool grid_solve(grid *board, wythoff_position at, bool value_stored, pace *loop)
{
    if (board->kind == KIND_GRUNDY)
        return solve_position(board, KIND_GRUNDY, at, value_stored, loop);
    return solve_position(board, KIND_DEPTH, at, value_stored, loop);
}
