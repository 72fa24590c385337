/* Setting up the sweep's marks from the rules, and from the pairs of an earlier run. */
#include "solve/sweep/marks.h"

#include <stdlib.h>

#include "base/cpu.h"
#include "base/invariant.h"
#include "format/strips.h"

static_assert((int)MAX_BLOCKING <= (int)MAX_COUNT, "a line holds up to K P-positions");
static_assert((int)MAX_DIRECTIONS <= (int)MAX_OVERLAID, "there is room for each");

static const move diagonal = {1, 1};

/* Lists the slides that change x, then the band's diagonals. */
static size_t list_directions(const wythoff_rules *rules, move *slides)
{
    size_t count = 0;
    for (size_t i = 0; i < rules->shapes.slide_count; i++)
        if (rules->shapes.slides[i].dx)
            slides[count++] = rules->shapes.slides[i];
    if (rules->shapes.band)
        slides[count++] = diagonal;
    return count;
}

/* Positions of a column that are this far apart are on the same line of each slide along it. With
 * no such slide, or if the distance is too great to count, it is UINT64_MAX. */
static uint64_t common_period(const move_shapes *shapes)
{
    uint64_t common = 0;
    for (size_t i = 0; i < shapes->slide_count; i++) {
        uint64_t period = shapes->slides[i].dy;
        if (shapes->slides[i].dx)
            continue;
        uint64_t shared = (uint64_t)common_factor((int64_t)(common % period), (int64_t)period);
        common = common ? capped_mul(common, period / shared) : period;
        if (common == UINT64_MAX)
            break;
    }
    return common ? common : UINT64_MAX;
}

/* A height that no pair reaches, which on a thin board is far below its size.
 *
 * Look down from a pair, a common period at a time, as far as the corner. The slides along the
 * column rule out none of those positions, or they would rule out the pair. So each is a pair of
 * this level or a lower one, or has some other move to a P-position of the first `rows` columns.
 * Those are few, and each is reached from at most one position of the column for each slide and
 * leap, and from under 2A for band:A. So under Wythoff's rules, 100 rows need a height of some
 * hundreds. */
static uint64_t height_needed(const table_header *header)
{
    const wythoff_rules *rules = header->rules;
    const move_shapes *shapes = &rules->shapes;
    uint64_t reached_from =
        shapes->slide_count - 1 + shapes->leap_count + 2 * shapes->band + shapes->reflect;
    uint64_t losses = capped_mul(most_pairs_in(header, header->rows), 2); /* with mirror images */
    uint64_t in_column = capped_mul(rules_column_limit(rules), MAX(header->level_count, 1));
    uint64_t passed = capped_add(capped_mul(losses, reached_from), in_column);
    uint64_t corner = MAX(header->rows, rules->ending_bound);
    uint64_t height = capped_mul(capped_add(passed, 2), common_period(shapes));
    return MIN(capped_add(corner, height), header->size);
}

/* Numbers only the lines that cross the first `rows` columns, from the diagonal up to `height`. Of
 * those that start below the line through (0, 0), only a steep slide's come up so far. */
static line_numbers lines_needed(move slide, uint64_t rows, uint64_t height)
{
    uint64_t offset = slide.dy > slide.dx ? (rows / slide.dx + 1) * slide.dy : 0;
    uint64_t span = offset + height;
    return (line_numbers){.slide = slide, .offset = offset, .span = span, .count = span * slide.dx};
}

uint64_t marks_memory(const table_header *header)
{
    const wythoff_rules *rules = header->rules;
    /* The pairs that are kept: those whose bands are widening, and those within a leap. */
    uint64_t runs = most_runs_in(header, rules->shapes.band);
    if (rules->shapes.leap_count)
        runs = capped_add(runs, most_runs_in(header, recent_columns(shapes_reach(&rules->shapes))));
    uint64_t bytes = buffer_memory(capped_mul(runs, sizeof(pair_run)));

    move slides[MAX_DIRECTIONS];
    for (size_t i = list_directions(rules, slides); i-- > 0;) {
        uint64_t lines = lines_needed(slides[i], header->rows, height_needed(header)).count;
        bytes = capped_add(
            bytes, rules_have_blocking(rules)
                       ? capped_add(tally_memory(lines, rules->options_to_win), drops_memory(lines))
                       : markset_memory(lines));
    }
    return bytes;
}

/* A slide along the rows has a mirror image along the columns. */
static void add_column_slide(sweep_marks *marks, direction *mirror)
{
    uint64_t period = mirror->lines.slide.dx;
    INVARIANT(period <= MAX_NUMBER);
    for (uint64_t i = period; i < 64; i += period)
        bit_set(&marks->rules_out_above, i);
    if (period == 1)
        marks->rook = mirror;
    else
        marks->column_slides[marks->column_slide_count++] =
            (column_slide){.period = period, .mirror = mirror};
}

static bool add_direction(sweep_marks *marks, move slide)
{
    INVARIANT(marks->direction_count < COUNT_OF(marks->directions));
    direction *added = &marks->directions[marks->direction_count++];
    added->lines = lines_needed(slide, marks->rows, marks->size);
    marks->all_sets.sets[marks->all_sets.count++] = &added->set;
    marks->stack.tallies[marks->stack.count++] = &added->counts;
    if (slide.dy == 0)
        add_column_slide(marks, added);
    if (slide.dx == 1 && slide.dy == 1)
        marks->diagonals = added;
    if (marks->options_to_win > 1)
        return tally_init(&added->counts, added->lines.count, marks->options_to_win);
    return markset_init(&added->set, added->lines.count);
}

static bool list_first_columns(direction *along)
{
    /* A batch may start in any class, and a window a period after the batch's last column. */
    uint64_t period = along->lines.slide.dx, count = period + BATCH_COLUMNS + period;
    along->first_columns = malloc(count * sizeof *along->first_columns);
    for (uint64_t x = 0; along->first_columns && x < count; x++)
        along->first_columns[x] = (column_lines){line_through(&along->lines, x, 0), x % period};
    return along->first_columns != nullptr;
}

/* Leaves the direction without a plan if none suits it. */
static bool plan_windows(direction *floor, const move *slides, size_t count)
{
    window_plan plan;
    if (!window_plan_make(slides, count, floor->lines.slide, &plan))
        return true;
    floor->plan = malloc(sizeof plan);
    if (floor->plan)
        *floor->plan = plan;
    return floor->plan != nullptr;
}

/* Says which short cut suits the rules, if any, and readies it. */
static bool choose_short_cut(sweep_marks *marks, const move *slides)
{
    const move_shapes *shapes = &marks->shapes;
    if (!marks->rook || !marks->diagonals || shapes->band || shapes->reflect ||
        marks->options_to_win > 1)
        return true;
    marks->only_queen_slides = marks->direction_count == 2;
    marks->only_slides_with_queens = !marks->only_queen_slides && !shapes->leap_count &&
                                     !marks->column_slide_count && marks->level == 0;
    for (size_t i = 0; marks->only_slides_with_queens && i < marks->direction_count; i++)
        if (!list_first_columns(&marks->directions[i]) ||
            !plan_windows(&marks->directions[i], slides, marks->direction_count))
            return false;
    return true;
}

bool marks_init(sweep_marks *marks, const table_header *header, unsigned level, meter *progress)
{
    const wythoff_rules *rules = header->rules;
    const move_shapes *shapes = &rules->shapes;
    INVARIANT(shapes->complete && rules->ending_bound <= MAX_SEEDED_ENDING);
    *marks = (sweep_marks){
        .rules = rules,
        .shapes = *shapes,
        .level = level,
        .misere = rules->misere && level == 0,
        .corner_end = level <= 1 ? MIN(rules->ending_bound, header->size) : 0,
        .options_to_win = rules->options_to_win,
        .size = height_needed(header),
        .rows = header->rows,
        .rules_out_above = 1,
        .scan = CHOOSE_KERNEL(overlay_scan),
        .stack = {.search = CHOOSE_KERNEL(counts_first_below), .scan = CHOOSE_KERNEL(overlay_scan)},
        .loop = pace_start(progress)};
    move slides[MAX_DIRECTIONS];
    size_t count = list_directions(rules, slides);
    for (size_t i = 0; i < count; i++)
        if (!add_direction(marks, slides[i]))
            return false;
    marks->slide_count = shapes->band ? count - 1 : count;
    marks->band = shapes->band ? &marks->directions[marks->slide_count] : nullptr;
    for (size_t i = 0; i < shapes->leap_count; i++)
        if (shapes->leaps[i].dx == 0 && shapes->leaps[i].dy < 64)
            bit_set(&marks->rules_out_above, shapes->leaps[i].dy);
    return choose_short_cut(marks, slides) &&
           recent_init(&marks->recent, shapes->leap_count ? shapes_reach(shapes) : 0);
}

void marks_replay(sweep_marks *marks, wythoff_position pair)
{
    marks_enter_column(marks, pair.x);
    marks_add_pair(marks, pair.x, pair.y, marks->options_to_win > 1);
}

void marks_free(sweep_marks *marks)
{
    for (size_t i = 0; i < marks->direction_count; i++) {
        markset_free(&marks->directions[i].set);
        free(marks->directions[i].first_columns);
        free(marks->directions[i].plan);
        tally_free(&marks->directions[i].counts);
    }
    drops_free(&marks->drops);
    recent_free(&marks->recent);
    buffer_free(&marks->widening);
}
