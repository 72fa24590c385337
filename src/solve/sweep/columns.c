/* The sweep finds P-positions column by column, and remembers only which lines hold one.
 *
 * A position is P exactly when it has no move to a P-position. A slide can reach every earlier
 * position on its line, so one bit for each line says all that matters about it.
 *
 * Take Wythoff's game at column 3. So far the P-positions are (0, 0), (1, 2) and (2, 1), which have
 * marked rows 0, 1, 2 and the diagonals y - x = 0, 1, -1. Going up the column:
 *
 *     y           3  4  5  6
 *     row         .  .  .  .
 *     diagonal    x  x  .  .
 *
 * The first position on no marked line is (3, 5). It has no move to a P-position, so it is one, and
 * marks row 5 and diagonal 2. A rook can move to it from all above, so the column is finished.
 *
 * The lines that cross a column have consecutive numbers. So the code does this for 64 values of y
 * at once, by OR-ing a word from each direction; the other shapes of move add a word each. Where a
 * direction's word is full, its set of marks says how far to skip.
 *
 * Level v is the same sweep, with one more word: the positions that the lower levels have taken.
 * What is left has an option of every lower value, so it has value v unless an option does.
 *
 * Where `loss` ends the game, a position is P whatever its lines say, and marks them like any
 * other. Under terminal:2 the pairs (0, 0), (0, 1) and (0, 2) share a column, and (1, 1) is on a
 * marked row and a marked diagonal. So in the corner where that can happen no column is skipped, no
 * search starts at the floor, and none stops early. A `win` is never P, and is forced at level 1.
 */
#include "solve/sweep/columns.h"

#include "base/cpu.h"
#include "base/invariant.h"
#include "solve/sweep/column_search.h"
#include "solve/sweep/ending_corner.h"

/* For the pace: setting up the slides along a column goes through each one's period. */
enum { COLUMN_SLIDE_STEPS = 16 };

static void mark_column_slide(column_slide *slide, uint64_t y)
{
    INVARIANT(slide->unmarked > 0);
    for (uint64_t i = y % slide->period; i < slide->period + 64; i += slide->period)
        bit_set(slide->pattern, i);
    slide->unmarked--;
}

/* Finds which lines along column x hold a P-position below the diagonal: the line through (x, y)
 * does if the one through (y, x) is marked. Returns whether the column can hold another. */
ALWAYS_INLINE bool start_column_slides(sweep_marks *marks, uint64_t x)
{
    if (!pace_step(&marks->loop, COLUMN_SLIDE_STEPS))
        return false;
    for (size_t i = 0; i < marks->column_slide_count; i++) {
        column_slide *slide = &marks->column_slides[i];
        const direction *mirror = slide->mirror;
        memset(slide->pattern, 0, sizeof slide->pattern);
        slide->unmarked = slide->period;
        for (uint64_t y = 0; y < slide->period; y++)
            if (markset_word(&mirror->set, line_through(&mirror->lines, y, x)) & 1)
                mark_column_slide(slide, y);
        if (!slide->unmarked)
            return false;
    }
    return true;
}

/* Bit i says whether a leap, or a slide along the column, takes (x, y + i) to a P-position. */
ALWAYS_INLINE uint64_t ruled_out_nearby(const sweep_marks *marks, uint64_t x, uint64_t y)
{
    uint64_t word = marks_leaps_word(marks, x, y);
    for (size_t i = 0; i < marks->column_slide_count; i++) {
        const column_slide *slide = &marks->column_slides[i];
        word |= bits_at(slide->pattern, y % slide->period);
    }
    return word;
}

ALWAYS_INLINE void record_pair(sweep_marks *marks, uint64_t x, uint64_t y, buffer *runs)
{
    INVARIANT(x <= y && x < marks->rows && y < marks->size);
    runs_add(runs, x, y);
    marks_add_pair(marks, x, y, false);
}

/* Records that (x, y) is P, in a column that had room. Returns whether it can hold another. Only a
 * `forced` pair, where the game has ended, can lie on a line that is marked already. */
ALWAYS_INLINE bool take_pair(sweep_marks *marks, uint64_t x, uint64_t y, bool forced, buffer *runs)
{
    record_pair(marks, x, y, runs);
    bool has_room = !marks->rook;
    for (size_t i = 0; i < marks->column_slide_count; i++) {
        column_slide *slide = &marks->column_slides[i];
        if (!forced || !bit_get(slide->pattern, y % slide->period))
            mark_column_slide(slide, y);
        has_room &= slide->unmarked > 0;
    }
    return has_room;
}

static bool can_move(const move_shapes *shapes, uint64_t x, uint64_t y)
{
    for (size_t i = 0; i < shapes->slide_count; i++)
        if (shapes->slides[i].dx <= x && shapes->slides[i].dy <= y)
            return true;
    for (size_t i = 0; i < shapes->leap_count; i++)
        if (shapes->leaps[i].dx <= x && shapes->leaps[i].dy <= y)
            return true;
    return shapes->band && x > 0 && y > 0;
}

/* Finds the pairs from (x, y) up, where the game doesn't end early. The column must have room. */
ALWAYS_INLINE void solve_upwards(sweep_marks *marks, uint64_t x, uint64_t y, bool has_lower,
                                 buffer *runs)
{
    for (;; y += 64) {
        /* Bit i: (x, y + i) has no move to any P-position found so far. */
        uint64_t candidates = next_unmarked_word(marks, &y, marks->size, nullptr);
        if (!candidates)
            return;
        if (marks->shapes.leap_count || marks->column_slide_count)
            candidates &= ~ruled_out_nearby(marks, x, y);
        if (has_lower)
            candidates &= ~marks_lower_word(marks, x, y);

        /* The lowest is P, and may rule out some of the others. */
        while (candidates) {
            unsigned i = lowest_bit(candidates);
            if (marks->misere && !can_move(&marks->shapes, x, y + i))
                candidates &= candidates - 1; /* under misere, having no move is a win */
            else if (take_pair(marks, x, y + i, false, runs))
                candidates &= ~(marks->rules_out_above << i);
            else
                return;
        }
    }
}

/* Bit i says whether (x, y + i) is on the board and in no lower level, and has no move to any
 * P-position found so far. */
static uint64_t open_word(sweep_marks *marks, uint64_t x, uint64_t y)
{
    uint64_t closed = ruled_out_nearby(marks, x, y);
    for (size_t i = 0; i < marks->direction_count; i++)
        closed |= markset_word(&marks->directions[i].set, marks->directions[i].base + y);
    if (marks->lower)
        closed |= marks_lower_word(marks, x, y);
    return ~closed & low_bits(marks->size - y);
}

/* Kept out of line, where it takes no registers from the loop that all other columns go through. */
[[gnu::noinline]] static void solve_corner_column(sweep_marks *marks, uint64_t x, buffer *runs)
{
    corner_column endings;
    corner_find_endings(marks->rules, marks->level, x, marks->corner_end, &endings, &marks->loop);
    marks_enter_column(marks, x);
    marks_raise_gap_floor(marks);
    bool rook_allows = !marks->rook || !(markset_word(&marks->rook->set, x) & 1);
    bool has_room = rook_allows && start_column_slides(marks, x);
    uint64_t y = x;
    for (; y < marks->corner_end && pace_step(&marks->loop, 1); y += 64) {
        uint64_t forced = bits_at(endings.forced, y);
        uint64_t candidates = has_room ? open_word(marks, x, y) & ~bits_at(endings.ended, y) : 0;
        while (candidates | forced) {
            unsigned i = lowest_bit(candidates | forced);
            uint64_t bit = UINT64_C(1) << i;
            if (!has_room) {
                record_pair(marks, x, y + i, runs);
            } else if (forced & bit || !marks->misere || can_move(&marks->shapes, x, y + i)) {
                has_room = take_pair(marks, x, y + i, forced & bit, runs);
                candidates &= has_room ? ~(marks->rules_out_above << i) : 0;
            }
            candidates &= ~bit;
            forced &= ~bit;
        }
    }
    if (has_room)
        solve_upwards(marks, x, MAX(y, x + marks->gap_floor), marks->lower != nullptr, runs);
}

ALWAYS_INLINE void solve_past_corner(sweep_marks *marks, uint64_t x, uint64_t end, bool has_lower,
                                     buffer *runs)
{
    /* Once the first unmarked diagonal is off the board, so is every later pair. */
    for (; x + marks->gap_floor < marks->size && !marks->loop.cancelled && !runs->failed; x++) {
        /* If row x holds a P-position then so does column x, and a rook allows it no other. */
        if (marks->rook)
            x = markset_next(&marks->rook->set, x);
        if (x >= end)
            return;
        marks_enter_column(marks, x);
        marks_raise_gap_floor(marks);
        if (!marks->column_slide_count || start_column_slides(marks, x))
            solve_upwards(marks, x, x + marks->gap_floor, has_lower, runs);
    }
}

void columns_solve(sweep_marks *marks, uint64_t x, uint64_t end, buffer *runs)
{
    INVARIANT(marks->options_to_win == 1);
    for (; x < MIN(end, marks->corner_end) && !marks->loop.cancelled && !runs->failed; x++)
        solve_corner_column(marks, x, runs);
    /* Compiled twice, so that level 0 pays nothing for the others. */
    if (marks->lower)
        solve_past_corner(marks, x, end, true, runs);
    else
        solve_past_corner(marks, x, end, false, runs);
}
