/* An exact clause closes every height that it reaches, as soon as the column begins.
 *
 * Under a loose one, each height that it reaches has to be confirmed by evaluating the condition,
 * which is slow. If it is narrow, there is one such height for a source, and that is done at once.
 * Otherwise it is put off until a height is about to become a pair, as few do.
 *
 * A column is taken a *section* of heights at a time, so that its bits take memory by the board's
 * rows. Only on a thin board is there more than one, and closed_stretch.h passes over most of
 * those.
 */
#include "solve/general/column_solver.h"

#include "base/error.h"
#include "base/invariant.h"
#include "base/parallel.h"
#include "rules/definition.h"
#include "rules/options.h"
#include "solve/general/closed_stretch.h"

/* A search of the sources from number `first` on, through one reach. */
typedef struct {
    const general_board *board;
    size_t first;
    const reach *reaches;
    size_t number; /* of the reach */
    pace *loop;
} source_search;

wythoff_status board_add_pair(general_board *board, wythoff_position pair, wythoff_error *error)
{
    size_t pairs = source_count(&board->sources);
    if (sources_memory(pairs + 1) > board->source_room)
        return FAIL(error, WYTHOFF_SYSTEM,
                    "these rules have %s pairs by column %s, which is all that %s of memory can "
                    "hold; choose a smaller board",
                    grouped(pairs).text, grouped(pair.x).text, byte_size(board->source_room).text);
    slide_marks_add(&board->slides, pair);
    return sources_add(&board->sources, pair) ? WYTHOFF_OK : FAIL_MEMORY(error);
}

static const clause *clause_of_reach(const general_board *board, size_t number)
{
    return rules_clause(board->rules, number / 2);
}

/* A mirror image comes first: one in the column itself often closes all of it at once. */
static bool is_mirror_reach(size_t number)
{
    return number % 2 == 0;
}

static bool has_slide_marks(const general_board *board, const column_work *column)
{
    return column->section.high < (int64_t)board->slides.size;
}

static void aim_reaches(const general_board *board, const column_work *column, reach *reaches)
{
    uint64_t x = column->open.x;
    for (size_t n = 0; n < reach_count(board->rules); n++) {
        reaches[n].marked = is_mirror_reach(n)
                                ? has_slide_marks(board, column) &&
                                      slide_marks_cover(&board->slides, clause_of_reach(board, n))
                                : reaches[n - 1].marked;
        if (!reaches[n].marked)
            reach_into(clause_of_reach(board, n), board->size, x, is_mirror_reach(n), &reaches[n]);
    }
}

static bool closes_at_once(const reach *by)
{
    return !by->marked && (by->exact || by->narrow);
}

static bool is_put_off(const reach *by)
{
    return !by->marked && !closes_at_once(by);
}

/* Whether the condition itself allows the move from `at`, which the reach's bounds allow. */
static bool confirm(const source_search *search, wythoff_position at, wythoff_position source)
{
    const general_board *board = search->board;
    if (!reach_has_remainders(&search->reaches[search->number], source, (int64_t)at.y))
        return false;
    move_values values =
        values_for(at, is_mirror_reach(search->number) ? mirrored(source) : source);
    return term_holds(board->rules, clause_of_reach(board, search->number)->term, &values);
}

static inline void close_from_source(const source_search *search, wythoff_position source,
                                     open_heights *column)
{
    const reach *by = &search->reaches[search->number];
    heights run = reach_of_source(by, source, column->window);
    if (run.low > run.high)
        return;
    if (by->exact && (run.low < run.high || by->remainder_count))
        close_heights(column, by, source, run, search->loop);
    else if (by->exact ||
             (!(*closed_word(column, run.low / 64) >> run.low % 64 & 1) &&
              confirm(search, (wythoff_position){column->x, (uint64_t)run.low}, source)))
        close_height(column, run.low);
}

static void close_from_box(const source_search *search, int tier, size_t box, open_heights *column)
{
    const source_list *sources = &search->board->sources;
    heights reached = reach_of_box(&search->reaches[search->number],
                                   source_box_at(sources, tier, box), column->window);
    if (reached.low > reached.high || first_open_height(column, reached) > reached.high ||
        !pace_step(search->loop, 1 + (uint64_t)(reached.high - reached.low) / HEIGHTS_PER_STEP))
        return;
    for (item_span items = items_in_box(sources, search->first, tier, box); items.first < items.end;
         items.first++)
        if (tier > 0)
            close_from_box(search, tier - 1, items.first, column);
        else
            close_from_source(search, source_at(sources, items.first), column);
}

/* Closes what can be closed at once, for the sources that the column hasn't seen. */
static void take_in_sources(const general_board *board, column_work *column, const reach *reaches,
                            pace *loop)
{
    source_search search = {board, column->sources_seen, reaches, 0, loop};
    column->sources_seen = source_count(&board->sources);
    if (search.first == column->sources_seen)
        return;
    if (has_slide_marks(board, column))
        slide_marks_close(&board->slides, &column->open);
    /* The exact ones go first, since each height that they close is one less to confirm. */
    for (int exact = 1; exact >= 0; exact--)
        for (search.number = 0; search.number < reach_count(board->rules); search.number++)
            if (closes_at_once(&reaches[search.number]) && reaches[search.number].exact == exact)
                close_from_box(&search, top_tier(&board->sources), 0, &column->open);
}

/* Where the game ends, the value is 0 for a loss and 1 for a win, whatever the moves would say. */
static wythoff_role wanted_ending(const general_board *board)
{
    if (board->level > 1)
        return WYTHOFF_TERM_OTHER;
    return board->level == 0 ? WYTHOFF_TERM_LOSS : WYTHOFF_TERM_WIN;
}

static void settle_endings(const general_board *board, column_work *column, pace *loop)
{
    const buffer *clauses = &board->rules->ending_clauses;
    uint64_t x = column->open.x;
    open_heights_reset(&column->forced, column->section);
    for (size_t i = 0; i < BUFFER_COUNT(clauses, clause); i++)
        for (heights ys = ending_heights((const clause *)clauses->data + i, x, column->section);
             ys.low <= ys.high && pace_step(loop, 1); ys.low++) {
            wythoff_role ending =
                wythoff_ending(board->rules, (wythoff_position){x, (uint64_t)ys.low});
            if (ending)
                close_height(&column->open, ys.low);
            if (ending == wanted_ending(board))
                close_height(&column->forced, ys.low);
        }
}

static void begin_section(const general_board *board, column_work *column, int64_t low,
                          int64_t words_from, reach *reaches, pace *loop)
{
    int64_t end = (int64_t)MIN((uint64_t)words_from + board->section_height, board->size);
    column->section = (heights){low, end - 1};
    open_heights_reset(&column->open, column->section);
    pace_step(loop, 1 + board->section_height / HEIGHTS_PER_STEP);
    for (; column->taken_count && (int64_t)column->taken->y < end;
         column->taken_count--, column->taken++)
        if ((int64_t)column->taken->y >= words_from)
            *closed_word(&column->open, (int64_t)column->taken->y / 64) |= column->taken->bits;
    if (column->forced.closed)
        settle_endings(board, column, loop);
    column->sources_seen = 0;
    aim_reaches(board, column, reaches);
    take_in_sources(board, column, reaches, loop);
}

void column_begin(const general_board *board, uint64_t x, const pair_run *taken, size_t taken_count,
                  column_work *column, reach *reaches, pace *loop)
{
    column->open.x = x;
    column->taken = taken;
    column->taken_count = taken_count;
    begin_section(board, column, (int64_t)x, 0, reaches, loop);
}

/* Whether the reach really leads from `at` to one of the sources in the box. */
static bool confirm_in_box(const source_search *search, int tier, size_t box, wythoff_position at)
{
    const reach *by = &search->reaches[search->number];
    const source_list *sources = &search->board->sources;
    const heights only = {(int64_t)at.y, (int64_t)at.y};
    heights reached = reach_of_box(by, source_box_at(sources, tier, box), only);
    if (reached.low > reached.high || !pace_step(search->loop, BOX_ITEMS))
        return false;
    for (item_span items = items_in_box(sources, search->first, tier, box); items.first < items.end;
         items.first++) {
        if (tier > 0) {
            if (confirm_in_box(search, tier - 1, items.first, at))
                return true;
            continue;
        }
        wythoff_position source = source_at(sources, items.first);
        reached = reach_of_source(by, source, only);
        if (reached.low <= reached.high && confirm(search, at, source))
            return true;
    }
    return false;
}

/* Whether a height that is still open is a pair. */
static bool is_pair(const general_board *board, const reach *reaches, wythoff_position at,
                    pace *loop)
{
    for (size_t n = 0; n < reach_count(board->rules) && source_count(&board->sources); n++)
        if (is_put_off(&reaches[n]) && confirm_in_box(&(source_search){board, 0, reaches, n, loop},
                                                      top_tier(&board->sources), 0, at))
            return false;
    /* Under misere, a position with no move is a win, and belongs to level 1. To find that it has
     * none, every move may have been tried. */
    if (board->level > 0 || !board->rules->misere || rules_has_option(board->rules, at))
        return true;
    pace_step(loop, MIN(capped_mul(at.x + 1, at.y + 1), STEPS_PER_CALL));
    return false;
}

/* The search for the first pair in some heights of a column. Item n is the nth word of them. */
typedef struct {
    const general_board *board;
    const open_heights *column;
    const reach *reaches;
    heights within;
    _Atomic int64_t found; /* the lowest so far; within.high + 1 while there is none */
} pair_search;

static void search_word(pair_search *search, uint64_t item, pace *loop)
{
    int64_t bottom = (search->within.low / 64 + (int64_t)item) * 64;
    heights rest = {MAX(bottom, search->within.low), MIN(bottom + 63, search->within.high)};
    for (; (rest.low = first_open_height(search->column, rest)) <= rest.high; rest.low++) {
        int64_t lowest = search->found;
        if (lowest < rest.low || loop->cancelled)
            return;
        wythoff_position at = {search->column->x, (uint64_t)rest.low};
        if (!is_pair(search->board, search->reaches, at, loop))
            continue;
        while (rest.low < lowest &&
               !atomic_compare_exchange_weak(&search->found, &lowest, rest.low))
            ;
        return;
    }
}

static wythoff_status search_later_word(void *context, uint64_t item, unsigned,
                                        wythoff_error *error)
{
    pair_search *search = context;
    pace loop = pace_start(search->board->progress);
    search_word(search, 1 + item, &loop);
    return pace_status(&loop, error);
}

/* Sets *y to the first pair from within.low up, or to within.high + 1. The first open height nearly
 * always is one, unless some clauses were put off; then the threads share out the later words. */
static wythoff_status find_pair(const general_board *board, const open_heights *column,
                                const reach *reaches, heights within, pace *loop, int64_t *y,
                                wythoff_error *error)
{
    pair_search search = {board, column, reaches, within, within.high + 1};
    uint64_t most_words = 1;
    while (search.found > within.high &&
           (search.within.low = first_open_height(column, search.within)) <= within.high) {
        /* Twice as many each time, so the words past the pair never cost more than the rest. */
        uint64_t words = MIN(most_words, (uint64_t)(within.high / 64 - search.within.low / 64) + 1);
        search_word(&search, 0, loop);
        TRY(pace_status(loop, error));
        if (search.found > within.high && words > 1) {
            TRY(meter_add(board->progress, 0, error));
            TRY(parallel_for(words - 1, board->threads, search_later_word, &search, error));
        }
        search.within.low = (search.within.low / 64 + (int64_t)words) * 64;
        most_words *= 2;
    }
    *y = search.found;
    return WYTHOFF_OK;
}

/* The first height from y up where the game ends with this level's value, or the section's end. */
static int64_t next_forced(const column_work *column, int64_t y)
{
    for (; column->forced.closed && y <= column->section.high; y = (y | 63) + 1) {
        uint64_t bits = *closed_word(&column->forced, y / 64) >> y % 64;
        if (bits)
            return y + lowest_bit(bits);
    }
    return column->section.high + 1;
}

static wythoff_status finish_section(general_board *board, column_work *column,
                                     const reach *reaches, pace *loop, wythoff_error *error)
{
    open_heights *open = &column->open;
    int64_t forced = next_forced(column, column->section.low), end = column->section.high + 1;
    for (int64_t y = column->section.low; pace_step(loop, 1); y++) {
        forced = forced < y ? next_forced(column, y) : forced;
        heights before_forced = {MAX(y, open->window.low), MIN(forced - 1, open->window.high)};
        TRY(find_pair(board, open, reaches, before_forced, loop, &y, error));
        y = y <= before_forced.high ? y : forced;
        if (y == end)
            break;
        INVARIANT(y >= (int64_t)open->x && y < end);
        wythoff_position pair = {open->x, (uint64_t)y};
        TRY(board_add_pair(board, pair, error));
        /* The heights up to this one are settled, and its mirror image reaches none above. */
        open->window.low = MAX(open->window.low, y + 1);
        for (size_t n = 0; n < reach_count(board->rules); n++)
            if (!is_mirror_reach(n) && closes_at_once(&reaches[n]))
                close_from_source(&(source_search){board, 0, reaches, n, loop}, pair, open);
    }
    return pace_status(loop, error);
}

wythoff_status column_finish(general_board *board, column_work *column, reach *reaches, pace *loop,
                             wythoff_error *error)
{
    const column_view view = {
        board->rules, &board->sources,      reaches, reach_count(board->rules), column->open.x,
        board->size,  wanted_ending(board), loop};
    aim_reaches(board, column, reaches);
    take_in_sources(board, column, reaches, loop);
    for (;;) {
        TRY(finish_section(board, column, reaches, loop, error));
        int64_t next = column->section.high + 1;
        if (next < (int64_t)board->size)
            next = end_of_closed_stretch(&view, next);
        if (next == (int64_t)board->size)
            return pace_status(loop, error);
        begin_section(board, column, next, next - next % 64, reaches, loop);
    }
}
