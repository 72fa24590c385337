/* A short cut through the sweep of columns.c, for the queen's slides with or without leaps.
 *
 * There a column has one pair, which is nearly always within a word of the lowest unmarked
 * diagonal. So a group of columns can be solved from a few words that stay in registers, and the
 * marks are stored once, at the end of the group.
 *
 * Take Wythoff's game from column 6, where the floor is 4, with words of 8 bits in place of 64. Bit
 * i of `diagonals` is the gap 4 + i, and bit i of `rows` is the row 10 + i. Column 6 + c reads
 * `rows` from bit c on, and takes those past its end as marked:
 *
 *     column    diagonals    rows        read        lowest open bit    pair
 *     6         ........     ........    ........    0                  (6, 10)
 *     8         x.......     x.......    ......xx    1                  (8, 13)
 *     9         xx......     x..x....    x....xxx    2                  (9, 15)
 *     11        xxx.....     x..x.x..    x..xxxxx    none
 *
 * Columns 7 and 10 are passed over, as their rows are marked. Mirror images aren't marked: their
 * rows are behind the sweep, and their diagonals below it. Column 11 starts a new group. Where a
 * group fails early, columns.c finishes it.
 */
#include "base/cpu.h"
#include "base/invariant.h"
#include "solve/sweep/columns.h"

/* So that a group's own pairs, which climb about 1.6 rows a column, stay within the word. */
enum { GROUP_COLUMNS = 32 };

/* Sets bit i of words[c] if a lower level has the position at bit i of column x + c. Returns the
 * first run after the group. */
static const pair_run *gather_lower(const sweep_marks *marks, uint64_t x, uint64_t end,
                                    uint64_t words[GROUP_COLUMNS])
{
    const pair_run *run = marks->lower;
    uint64_t floor = marks->gap_floor;
    while (run->x < x)
        run++;
    for (; run->x < end; run++) {
        /* How far the run's top is above the word's bottom. They overlap if that is 1 to 127. */
        uint64_t reach = run->y + 64 - (run->x + floor);
        uint64_t shifted = (uint64_t)((uint128)run->bits << reach % 128 >> 64);
        words[run->x - x] |= reach < 128 ? shifted : 0;
    }
    return run;
}

/* Solves the columns from x to end - 1, up to the first whose pair isn't in its word. Returns that
 * column, or `end`. */
ALWAYS_INLINE uint64_t solve_group(sweep_marks *marks, uint64_t x, uint64_t end, bool has_leaps,
                                   buffer *runs)
{
    markset *row_set = &marks->rook->set, *diagonal_set = &marks->diagonals->set;
    uint64_t bottom = x + marks->gap_floor, lower[GROUP_COLUMNS] = {};
    uint64_t floor_line = marks->diagonals->lines.offset + marks->gap_floor;
    pair_run *found = buffer_extend(runs, GROUP_COLUMNS * sizeof *found);
    if (!found)
        return end;
    const pair_run *lower_after = marks->lower ? gather_lower(marks, x, end, lower) : nullptr;

    uint64_t diagonals = markset_word(diagonal_set, floor_line);
    uint64_t open_rows = ~markset_word(row_set, bottom); /* so that a shift brings in marks */
    uint64_t columns = ~markset_word(row_set, x) & low_bits(end - x);
    for (; columns; columns &= columns - 1) {
        unsigned c = lowest_bit(columns);
        uint64_t open = open_rows >> c & ~(diagonals | lower[c]);
        if (has_leaps)
            open &= ~marks_leaps_word(marks, x + c, bottom + c);
        if (!open)
            break;
        uint64_t lowest = open & (0 - open), y = bottom + c + lowest_bit(open);
        diagonals |= lowest;
        open_rows ^= lowest << c;
        *found++ = (pair_run){x + c, y - y % 64, UINT64_C(1) << y % 64};
        if (has_leaps)
            recent_add(&marks->recent, x + c, y);
    }

    runs->length = (size_t)(found - (pair_run *)runs->data) * sizeof *found;
    markset_add_word(diagonal_set, floor_line, diagonals);
    markset_add_word(row_set, bottom, ~open_rows);
    if (columns)
        return x + lowest_bit(columns);
    marks->lower = lower_after;
    return end;
}

/* Whether a group from column x has no endings, marks none of its own columns' rows, and reads no
 * row that is off the board. */
static bool suits_short_cut(const sweep_marks *marks, uint64_t x)
{
    return x >= marks->corner_end && marks->gap_floor >= GROUP_COLUMNS &&
           x + marks->gap_floor + 64 <= marks->size;
}

void queen_columns_solve(sweep_marks *marks, uint64_t x, uint64_t end, buffer *runs)
{
    INVARIANT(marks->only_queen_slides);
    while (x < end && !runs->failed && pace_step(&marks->loop, GROUP_COLUMNS)) {
        uint64_t group_end = MIN(x + GROUP_COLUMNS, end);
        marks_raise_gap_floor(marks);
        if (x >= marks->corner_end && x + marks->gap_floor >= marks->size)
            return; /* every later pair is off the board */
        uint64_t reached = x;
        if (suits_short_cut(marks, x))
            reached = marks->shapes.leap_count ? solve_group(marks, x, group_end, true, runs)
                                               : solve_group(marks, x, group_end, false, runs);
        if (reached - x < GROUP_COLUMNS / 2 && reached < group_end) {
            columns_solve(marks, reached, group_end, runs);
            reached = group_end;
        }
        x = reached;
    }
}
