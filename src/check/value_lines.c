#include "check/value_lines.h"

#include <stdlib.h>

#include "format/records.h"

enum {
    NARROWING_SETS = 8 * VALUE_TILE, /* the most that are looked at for one square */
    SMALLEST_SET_BYTES = 128
};

/* Fills in all but the summaries. */
static void list_families(value_lines *lines, const table_header *header, uint64_t height)
{
    const move_shapes *shapes = &header->rules->shapes;
    lines->slide_count = shapes->slide_count;
    lines->count = shapes->slide_count + (shapes->band || shapes->reflect);
    for (size_t i = 0; i < lines->count; i++) {
        move slide = i < shapes->slide_count ? shapes->slides[i] : (move){1, 1};
        /* A line may be waiting a step below the rows in hand, or a step above. */
        uint64_t heights = MIN(height + 2 * MAX(slide.dx, slide.dy), header->size);
        uint64_t numbers = slide.dx * heights + slide.dy * header->rows, mask = 0;
        while (mask + 1 < numbers)
            mask = 2 * mask + 1;
        lines->families[i] = (line_family){
            slide, (uint64_t)common_factor((int64_t)slide.dx, (int64_t)slide.dy), mask, i, nullptr};
        for (size_t other = 0; other < shapes->slide_count; other++)
            if (shapes->slides[other].dx == slide.dy && shapes->slides[other].dy == slide.dx)
                lines->families[i].mirror = other;
    }
}

uint64_t value_lines_memory(const table_header *header, wythoff_value kind, uint64_t height)
{
    const wythoff_rules *rules = header->rules;
    value_lines lines;
    list_families(&lines, header, height);
    /* A line's values are about as far apart as the heights that its moves reach across the board.
     * But endings that go on for ever can keep a column's first word from filling. */
    uint64_t steepness = rules->shapes.band + rules->shapes.leap_count, bytes = 0;
    for (size_t i = 0; i < lines.count; i++)
        steepness += lines.families[i].slide.dx + lines.families[i].slide.dy;
    uint64_t spread = MIN(capped_add(steepness * header->rows, rules->ending_bound), header->size);
    for (size_t i = 0; i < lines.count; i++) {
        bytes = capped_add(bytes, capped_mul(lines.families[i].mask + 1, sizeof(seen_values)));
        if (kind == WYTHOFF_GRUNDY)
            bytes = capped_add(bytes, capped_mul(header->rows, spread / 8 + SMALLEST_SET_BYTES));
    }
    return bytes;
}

bool value_lines_init(value_lines *lines, const table_header *header, wythoff_value kind,
                      uint64_t height)
{
    lines->kind = kind;
    list_families(lines, header, height);
    for (line_family *family = lines->families; family < lines->families + lines->count; family++)
        if (!(family->lines = calloc(family->mask + 1, sizeof *family->lines)))
            return false;
    return true;
}

static void forget(const value_lines *lines, seen_values *line)
{
    if (lines->kind == WYTHOFF_DEPTH)
        line->longest = line->least_to_p = 0;
    else if (line->set.words)
        grundy_set_free(&line->set);
}

void value_lines_free(value_lines *lines)
{
    for (line_family *family = lines->families; family < lines->families + lines->count; family++) {
        for (uint64_t n = 0; lines->kind == WYTHOFF_GRUNDY && family->lines && n <= family->mask;
             n++)
            forget(lines, &family->lines[n]);
        free(family->lines);
    }
}

void value_lines_leave(const value_lines *lines, const table_header *header, uint64_t x, uint64_t y)
{
    for (const line_family *family = lines->families; family < lines->families + lines->count;
         family++) {
        uint64_t next_x = x + family->slide.dx, next_y = y + family->slide.dy;
        seen_values *line = family_line(family, x, y);
        if (MIN(next_x, next_y) >= header->rows || MAX(next_x, next_y) >= header->size) {
            forget(lines, line);
        } else if (next_x > next_y) {
            /* All that the mirror image can have is this position, if it is on the diagonal. */
            seen_values *image = family_line(&lines->families[family->mirror], next_y, next_x);
            forget(lines, image);
            *image = *line;
            memset(line, 0, sizeof *line);
        }
    }
}

/* Lists each of the family's lines where it enters the square. Returns how many there are, which
 * means that they didn't fit if it is more than `room`. */
static size_t list_sets(const line_family *family, wythoff_window square, const grundy_set **sets,
                        size_t room)
{
    size_t count = 0;
    for (uint64_t j = 0; j < square.height; j++) {
        uint64_t entering = j < family->slide.dy ? square.width : family->slide.dx;
        for (uint64_t i = 0; i < MIN(entering, square.width); i++, count++) {
            if (count == room)
                return room + 1;
            sets[count] = &family_line(family, square.x + i, square.y + j)->set;
        }
    }
    return count;
}

void value_lines_narrow(const value_lines *lines, wythoff_window square, uint32_t end,
                        open_words *open)
{
    const grundy_set *sets[NARROWING_SETS];
    set_group groups[MAX_MOVES + 1];
    size_t group_count = 0, used = 0;
    /* On the axis, neither a band nor `reflect` has a move. */
    for (size_t i = 0; i < (square.x > 0 ? lines->count : lines->slide_count); i++) {
        size_t count = list_sets(&lines->families[i], square, sets + used, NARROWING_SETS - used);
        if (used + count > NARROWING_SETS)
            continue;
        groups[group_count++] = (set_group){sets + used, count};
        used += count;
    }
    open_words_narrow(open, groups, group_count, end);
}
