/* Checking stored values against their definitions, for moves that have shapes.
 *
 * Each position's value is worked out from the summaries of its lines, and from its leaps. If that
 * is what the table stores, it is handed on to those lines.
 *
 * In Wythoff's game, when it comes to (2, 2) the row has been handed the Grundy values 2 and 0, and
 * the diagonal 0 and 2. The column is the row's mirror image. The least number that none has is 1,
 * so that must be stored. For depth a line keeps just two numbers: its greatest, and its least at a
 * P-position.
 *
 * The rows are read a storey at a time. Tiles on one antidiagonal of a storey share no line, and
 * have no move to each other, so they are checked on different threads.
 *
 * Most words of Grundy values can't hold the mex anywhere in a small square, because all its lines
 * of one direction have filled them. Those are found first, for the tile and then for each square
 * in it. They come from values that have been checked, and never from those that are in question.
 * queen_square.c may then accept the square at once.
 */
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "check/check.h"
#include "check/ending.h"
#include "check/queen_square.h"
#include "check/shape_facts.h"

enum {
    READER_BYTES = 1 << 20,     /* for each thread: the tiles and pages that it keeps */
    STRIPS_PER_THREAD = 2,      /* in a storey */
    STOREY_POSITIONS = 1 << 19, /* on a thin board it has about this many, */
    NARROWEST_STOREY = 64       /* as if there were at least this many at each height */
};

typedef struct {
    const checking *job;
    const table_header *header;
    value_rows rows;
    value_lines lines;
    uint64_t longest_slide;
    wythoff_position lowest_tile; /* of the antidiagonal that is being checked */
} value_check;

/* The functions that take a `kind` are compiled for each, by way of check_square(). They return
 * false if memory runs out. */
static inline bool add_option(const value_check *check, wythoff_value kind, seen_values *seen,
                              size_t place)
{
    uint32_t value = check->rows.values[place];
    if (kind == WYTHOFF_GRUNDY)
        return grundy_set_add(&seen->set, value);
    seen->longest = MAX(seen->longest, (uint64_t)value + 1);
    if (check->rows.outcomes[place])
        seen->least_to_p = MAX(seen->least_to_p, UINT64_MAX - value);
    return true;
}

static inline size_t place_of(const value_check *check, uint64_t x, uint64_t y)
{
    return value_rows_place(&check->rows, MIN(x, y), MAX(x, y));
}

/* The band is that of (x - 1, y - 1), and the moves that take just one from either heap. */
static inline bool widen_band(const value_check *check, wythoff_value kind, seen_values *band,
                              uint64_t x, uint64_t y)
{
    bool added = true;
    for (uint64_t more = 1; more <= check->header->rules->shapes.band; more++) {
        if (more <= y)
            added &= add_option(check, kind, band, place_of(check, x - 1, y - more));
        if (more <= x)
            added &= add_option(check, kind, band, place_of(check, x - more, y - 1));
    }
    return added;
}

/* `lines` are the position's own. */
static inline uint64_t value_by_definition(const value_check *check, wythoff_value kind,
                                           const open_words *open, seen_values *const *lines,
                                           size_t line_count, uint64_t x, uint64_t y)
{
    const wythoff_rules *rules = check->header->rules;
    const move_shapes *shapes = &rules->shapes;
    wythoff_role ending =
        y < rules->ending_bound ? wythoff_ending(rules, (wythoff_position){x, y}) : 0;
    if (!ending && rules->misere && !has_any_move(shapes, x, y))
        ending = WYTHOFF_TERM_WIN;
    if (ending)
        return kind == WYTHOFF_GRUNDY ? value_of_ending(ending) : 0;
    seen_values options = {.longest = 0, .least_to_p = 0};
    uint32_t leaps[MAX_MOVES];
    size_t leap_count = 0;
    for (const move *leap = shapes->leaps; leap < shapes->leaps + shapes->leap_count; leap++) {
        if (!move_fits(*leap, x, y))
            continue;
        size_t place = place_of(check, x - leap->dx, y - leap->dy);
        leaps[leap_count++] = check->rows.values[place];
        if (kind == WYTHOFF_DEPTH)
            add_option(check, kind, &options, place);
    }
    const grundy_set *sets[MAX_MOVES + 1];
    for (size_t i = 0; i < line_count; i++) {
        sets[i] = &lines[i]->set;
        options.longest = MAX(options.longest, lines[i]->longest);
        options.least_to_p = MAX(options.least_to_p, lines[i]->least_to_p);
    }
    if (kind == WYTHOFF_GRUNDY)
        return grundy_mex(open, sets, line_count, leaps, leap_count);
    bool wins_by_moving = !check->rows.outcomes[place_of(check, x, y)] && options.least_to_p;
    return wins_by_moving ? UINT64_MAX - options.least_to_p + 1 : options.longest;
}

static inline wythoff_status check_position(const value_check *check, wythoff_value kind,
                                            const open_words *open, uint64_t x, uint64_t y,
                                            wythoff_error *error)
{
    const move_shapes *shapes = &check->header->rules->shapes;
    const line_family *families = check->lines.families;
    const size_t slides = shapes->slide_count;
    seen_values *lines[MAX_MOVES + 1];
    for (size_t i = 0; i < slides; i++)
        lines[i] = family_line(&families[i], x, y);
    size_t line_count = slides;
    if (x > 0 && check->lines.count > slides)
        lines[line_count++] = family_line(&families[slides], x, y);
    if (line_count > slides && !widen_band(check, kind, lines[slides], x, y))
        return FAIL_MEMORY(error);

    size_t place = value_rows_place(&check->rows, x, y);
    uint64_t stored = check->rows.values[place];
    uint64_t expected = value_by_definition(check, kind, open, lines, line_count, x, y);
    if (stored != expected)
        return wrong_value(check->job, (wythoff_position){x, y}, kind, stored, expected, error);
    if (kind == WYTHOFF_GRUNDY && (stored == 0) != check->rows.outcomes[place])
        return wrong_outcome(check->job, (wythoff_position){x, y}, stored, "its Grundy value",
                             error);

    bool added = true;
    for (size_t i = 0; i < slides; i++)
        added &= add_option(check, kind, lines[i], place);
    /* A reflection leads here from the diagonal y - x that is this position's x + y. */
    if (shapes->reflect && x + y + 1 < check->header->size)
        added &= add_option(check, kind, family_line(&families[slides], 0, x + y), place);
    return added ? WYTHOFF_OK : FAIL_MEMORY(error);
}

/* No line ends in row y before this x: no slide could pass the diagonal or leave the board. */
static uint64_t first_at_edge(const value_check *check, uint64_t y)
{
    uint64_t end = y + check->longest_slide < check->header->size ? y + 1 : 0;
    end = MIN(end, check->header->rows);
    return end - MIN(end, check->longest_slide);
}

static inline wythoff_status check_positions(const value_check *check, wythoff_value kind,
                                             const open_words *open, wythoff_window square,
                                             wythoff_error *error)
{
    for (uint64_t y = square.y; y < square.y + square.height; y++) {
        uint64_t edge = first_at_edge(check, y);
        for (uint64_t x = square.x; x < square.x + square.width && x <= y; x++) {
            TRY(check_position(check, kind, open, x, y, error));
            if (x >= edge)
                value_lines_leave(&check->lines, check->header, x, y);
        }
    }
    return WYTHOFF_OK;
}

/* `in_tile` are the open words of the square's tile. */
[[gnu::flatten]] static wythoff_status check_square(const value_check *check,
                                                    const open_words *in_tile,
                                                    wythoff_window square, wythoff_error *error)
{
    if (check->lines.kind == WYTHOFF_DEPTH)
        return check_positions(check, WYTHOFF_DEPTH, nullptr, square, error);
    open_words open = *in_tile;
    value_lines_narrow(&check->lines, square, 0, &open);
    square_verdict verdict = try_queen_square(&check->lines, &check->rows, &open, square);
    if (verdict == SQUARE_DECLINED)
        return check_positions(check, WYTHOFF_GRUNDY, &open, square, error);
    for (uint64_t y = square.y; y < square.y + square.height; y++)
        for (uint64_t x = MAX(square.x, first_at_edge(check, y)); x < square.x + square.width; x++)
            value_lines_leave(&check->lines, check->header, x, y);
    return verdict == SQUARE_ACCEPTED ? WYTHOFF_OK : FAIL_MEMORY(error);
}

static wythoff_window square_at(const value_check *check, uint64_t x, uint64_t y, uint64_t side)
{
    return (wythoff_window){x, y, MIN(side, check->header->rows - x),
                            MIN(side, check->header->size - y)};
}

static wythoff_status check_tile(void *context, uint64_t item, unsigned, wythoff_error *error)
{
    const value_check *check = context;
    wythoff_window tile = square_at(check, check->lowest_tile.x - item * VALUE_TILE,
                                    check->lowest_tile.y + item * VALUE_TILE, VALUE_TILE);
    open_words open = {.count = 0};
    if (check->lines.kind == WYTHOFF_GRUNDY) /* no value is above x + y + 1 */
        value_lines_narrow(&check->lines, tile,
                           (uint32_t)((tile.x + tile.width + tile.y + tile.height) / 64 + 2),
                           &open);
    for (uint64_t y = tile.y; y < tile.y + tile.height; y += SQUARE_SIDE) {
        for (uint64_t x = tile.x; x < tile.x + tile.width && x <= y; x += SQUARE_SIDE)
            TRY(check_square(check, &open, square_at(check, x, y, SQUARE_SIDE), error));
        TRY(meter_add(check->job->progress, 0, error));
    }
    return WYTHOFF_OK;
}

/* An antidiagonal is taken from the right. Under `reflect` its tiles add to the same lines, and the
 * one on the axis needs all the others, so they go in that order on one thread. */
static wythoff_status check_storey(value_check *check, wythoff_error *error)
{
    uint64_t bottom = check->rows.bottom / VALUE_TILE, top = (check->rows.top - 1) / VALUE_TILE;
    uint64_t rightmost = MIN((check->header->rows - 1) / VALUE_TILE, top);
    unsigned threads = check->header->rules->shapes.reflect ? 1 : check->job->threads;
    for (uint64_t sum = bottom; sum <= top + rightmost; sum++) {
        uint64_t lowest = MAX(MAX(bottom, sum - MIN(sum, rightmost)), (sum + 1) / 2);
        check->lowest_tile = (wythoff_position){(sum - lowest) * VALUE_TILE, lowest * VALUE_TILE};
        TRY(parallel_for(MIN(sum, top) + 1 - lowest, threads, check_tile, check, error));
    }
    return meter_add(check->job->progress, check->rows.top - check->rows.bottom, error);
}

static uint64_t memory_for(const table_header *header, wythoff_value kind, uint64_t height)
{
    return capped_add(value_rows_memory(header, height), value_lines_memory(header, kind, height));
}

/* A taller storey only saves time, so it takes no more than half of the room. */
static uint64_t storey_height(const table_header *header, wythoff_value kind, unsigned threads)
{
    uint64_t thin = STOREY_POSITIONS / VALUE_TILE / MAX(header->rows, NARROWEST_STOREY);
    uint64_t strips = MAX((uint64_t)STRIPS_PER_THREAD * threads, thin);
    uint64_t room = memory_room(threads) / 2;
    strips = MIN(strips, divide_up(header->size, VALUE_TILE));
    while (strips > 1 && memory_for(header, kind, strips * VALUE_TILE) > room)
        strips /= 2;
    return strips * VALUE_TILE;
}

uint64_t values_check_memory(const table_header *header, wythoff_value kind, unsigned threads)
{
    return capped_add(memory_for(header, kind, storey_height(header, kind, threads)),
                      (uint64_t)threads * READER_BYTES);
}

wythoff_status check_values(const checking *job, wythoff_value kind, wythoff_error *error)
{
    const table_header *header = &job->table->file.header;
    uint64_t height = storey_height(header, kind, job->threads);
    TRY(memory_check("checking this table", values_check_memory(header, kind, job->threads),
                     job->threads, error));
    value_check check = {.job = job, .header = header};
    bool ready = value_rows_init(&check.rows, job, kind, height) &&
                 value_lines_init(&check.lines, header, kind, height);
    for (size_t i = 0; i < check.lines.count; i++)
        check.longest_slide = MAX(check.longest_slide, check.lines.families[i].slide.dx);
    meter_start(job->progress, kind == WYTHOFF_GRUNDY ? "checking Grundy values" : "checking depth",
                0, header->size);
    wythoff_status status = ready ? WYTHOFF_OK : FAIL_MEMORY(error);
    while (!status && check.rows.top < header->size &&
           !(status = value_rows_rise(&check.rows, error)))
        status = check_storey(&check, error);
    value_lines_free(&check.lines);
    value_rows_free(&check.rows);
    return status;
}
