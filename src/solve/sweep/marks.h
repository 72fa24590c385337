/* What the sweep remembers: the lines that hold a P-position, and the last few columns.
 *
 * Every rule set is symmetric, so only positions with x <= y are solved, in order of x and then y.
 * Each shape of move is remembered in its own way:
 *
 *     a slide that changes x     a mark on each of its lines that holds a P-position
 *     a slide along the column   the marks of the rows, since column x is the mirror image of row x
 *     a leap                     the P-positions of the columns within its reach (recent.h)
 *     a band                     marks on the diagonals near a P-position's own (bands.c)
 *     reflect                    a mark on the diagonal y - x = a + b, for each P-position (a, b)
 *
 * A pair marks its own lines and, at once, those of its mirror image. That is never too early: no
 * position still to be solved lies before that image on a line.
 */
#ifndef SOLVE_SWEEP_MARKS_H
#define SOLVE_SWEEP_MARKS_H

#include "base/cpu.h"
#include "solve/lines.h"
#include "solve/sweep/drops.h"
#include "solve/sweep/recent.h"
#include "solve/sweep/window_plan.h"

enum { MAX_DIRECTIONS = MAX_MOVES + 1 }; /* the slides, and a band */

enum { BATCH_COLUMNS = 1024 }; /* that beam_columns.c solves together */

/* The lines of one direction that cross a column: (x, y) is on line base + y. */
typedef struct {
    uint64_t base;
    uint64_t class; /* x mod dx */
} column_lines;

/* The parallel lines of a slide that changes x, or the diagonals of a band. */
typedef struct {
    line_numbers lines;
    uint64_t base; /* in the current column, (x, y) is on line base + y. It may wrap round */
    column_lines *first_columns; /* for beam_columns.c: those from 0 on, enough for a batch */
    window_plan *plan;           /* and the one for a floor in this direction, or nullptr */
    markset set;
    tally counts; /* in place of the set, under blocking */
} direction;

/* A slide of (0, period), which stays in the column. It has a line for each y mod period, and a
 * column is finished once each of those holds a P-position. The rook's has period 1, and needs none
 * of this: a column is finished after one. */
typedef struct {
    uint64_t period;
    const direction *mirror; /* the slide (period, 0) */
    uint64_t unmarked;       /* how many of this column's lines are */
    /* Bit y says whether line y mod period is marked. It goes on 64 bits past the period, so that a
     * word can be read from any place. */
    uint64_t pattern[(MAX_NUMBER + 64) / 64 + 2];
} column_slide;

typedef struct {
    const wythoff_rules *rules;
    move_shapes shapes;
    bool only_queen_slides;       /* and perhaps leaps, but no other shape */
    bool only_slides_with_queens; /* those and more slides, none along the column, at level 0 */
    unsigned level;               /* the Grundy value of the positions that are called P here */
    bool misere;         /* false above level 0, where a position with no move needs no care */
    uint64_t corner_end; /* the level's endings all have both heaps below this */
    unsigned options_to_win;
    uint64_t size, rows; /* the size is cut down to the height that no pair can reach */

    direction directions[MAX_DIRECTIONS]; /* the slides', and then the band's */
    size_t direction_count, slide_count;
    direction *band, *rook; /* nullptr where the rules have none; the rook's lines are the rows */
    direction *diagonals;   /* the band's, or else the bishop's, or nullptr */
    uint64_t gap_floor;     /* the diagonals with a smaller y - x are all marked */

    column_slide column_slides[MAX_MOVES];
    size_t column_slide_count;
    /* Bit i says whether a P-position (x, y) rules out (x, y + i). Bit 0 is set. */
    uint64_t rules_out_above;

    /* The runs of the lower levels, from the sweep's place on; nullptr at level 0. They end with
     * one whose x is UINT64_MAX. */
    const pair_run *lower;

    recent_pairs recent;
    buffer widening;  /* of pair_run: the pairs whose bands are still widening */
    uint64_t band_x;  /* the column for which they were last widened */
    overlay all_sets; /* the directions' sets side by side */
    overlay_scan *scan;
    tally_stack stack; /* the directions' counts side by side, under blocking */
    drop_lists drops;  /* among those */
    pace loop;         /* once it is cancelled, the marks and the last runs are unfinished */
} sweep_marks;

/* After a failure, too, the marks must be freed. */
bool marks_init(sweep_marks *marks, const table_header *header, unsigned level, meter *progress);
void marks_free(sweep_marks *marks);
uint64_t marks_memory(const table_header *header);

/* Whether memory has run out since they were set up. */
static inline bool marks_failed(const sweep_marks *marks)
{
    return marks->recent.failed || marks->widening.failed;
}

/* Records a pair that an earlier run found. Pairs must come in order. */
void marks_replay(sweep_marks *marks, wythoff_position pair);

/* Marks the diagonals that the band rules out in column x. Columns must come in order. */
void marks_widen_bands(sweep_marks *marks, uint64_t x);

/* The rest run for every column or pair, where a call would cost as much as their work. */

/* Makes x the current column. */
ALWAYS_INLINE void marks_enter_column(sweep_marks *marks, uint64_t x)
{
    direction *end = marks->directions + marks->direction_count;
    for (direction *along = marks->directions; along < end; along++)
        along->base = line_through(&along->lines, x, 0);
    if (marks->band && x != marks->band_x)
        marks_widen_bands(marks, x);
}

/* Every column crosses the diagonals in the same order, so those once skipped stay skipped. */
ALWAYS_INLINE void marks_raise_gap_floor(sweep_marks *marks)
{
    direction *diagonals = marks->diagonals;
    if (!diagonals)
        return;
    uint64_t gap_0 = diagonals->lines.offset; /* the number of the line through (0, 0) */
    marks->gap_floor = markset_next(&diagonals->set, gap_0 + marks->gap_floor) - gap_0;
}

ALWAYS_INLINE void mark_line(direction *along, uint64_t line, bool counting)
{
    if (counting)
        tally_add(&along->counts, line);
    else
        markset_add(&along->set, line);
}

/* Whether a steep line through (y, x) reaches the diagonal within the rows. It does so in column
 * (dy y - dx x) / (dy - dx). */
ALWAYS_INLINE bool comes_up_to_diagonal(move slide, uint64_t x, uint64_t y, uint64_t rows)
{
    return slide.dy * y - slide.dx * x < (slide.dy - slide.dx) * rows;
}

/* Whether to mark the line through (y, x), the mirror image of a pair. */
ALWAYS_INLINE bool mirror_matters(const sweep_marks *marks, move slide, uint64_t x, uint64_t y)
{
    /* A line that is no steeper than the diagonal stays below it, where nothing is solved. But the
     * row through (y, x) is what the slides along column x read. */
    if (slide.dy <= slide.dx)
        return slide.dy == 0 && x != y;
    return x != y && comes_up_to_diagonal(slide, x, y, marks->rows);
}

/* Remembers a P-position of the current column. `counting` is whether the rules have blocking. */
ALWAYS_INLINE void marks_add_pair(sweep_marks *marks, uint64_t x, uint64_t y, bool counting)
{
    direction *end = marks->directions + marks->slide_count;
    for (direction *along = marks->directions; along < end; along++) {
        mark_line(along, along->base + y, counting);
        if (mirror_matters(marks, along->lines.slide, x, y))
            mark_line(along, line_through(&along->lines, y, x), counting);
    }
    if (marks->shapes.leap_count)
        recent_add(&marks->recent, x, y);
    if (marks->band)
        runs_add(&marks->widening, x, y);
    /* Reflections share the bishop's set. Each fills gaps that the other leaves, so only together
     * do they make the long runs of marks that a search can skip. */
    if (marks->shapes.reflect && x + y < marks->size)
        markset_add(&marks->diagonals->set, line_through(&marks->diagonals->lines, 0, x + y));
}

/* Bit i says whether this leap takes (x, y + i) to a P-position. */
static inline uint64_t marks_leap_word(const sweep_marks *marks, move leap, uint64_t x, uint64_t y)
{
    if (leap.dx > x || leap.dy > y + 63)
        return 0;
    return recent_word(&marks->recent, x - leap.dx, (int64_t)y - (int64_t)leap.dy);
}

/* The same for any of the leaps. */
ALWAYS_INLINE uint64_t marks_leaps_word(const sweep_marks *marks, uint64_t x, uint64_t y)
{
    uint64_t word = 0;
    for (size_t i = 0; i < marks->shapes.leap_count; i++)
        word |= marks_leap_word(marks, marks->shapes.leaps[i], x, y);
    return word;
}

/* Bit i says whether (x, y + i) belongs to a lower level. Positions must come in order. */
ALWAYS_INLINE uint64_t marks_lower_word(sweep_marks *marks, uint64_t x, uint64_t y)
{
    const pair_run *run = marks->lower;
    uint64_t bottom = y - y % 64, words[2] = {0, 0};
    while (run->x < x || (run->x == x && run->y < bottom))
        run++;
    marks->lower = run;
    if (run->x == x && run->y == bottom)
        words[0] = run++->bits;
    if (run->x == x && run->y == bottom + 64)
        words[1] = run->bits;
    return bits_at(words, y % 64);
}

#endif
