/* Proving outcomes and levels by induction, with no formula, for moves that have shapes.
 *
 * Games with the queen's moves have a fast path: by_spans.h, or by_counts.h under block:K. This
 * file has the plain one, which takes all other games, the first few columns of by_spans.h, and
 * whatever a fast path leaves in doubt.
 *
 * Each thread of each rank takes a range of columns. It replays the pairs before that range into
 * lines of its own, and then asks of each column which positions have too few P-positions among
 * their options. Those must be exactly the stored ones. If every range passes, each outcome follows
 * from outcomes nearer the corner, so all are right.
 *
 * On Wythoff's board of size 8, the second of two threads has columns 3 to 7. It replays (0, 0) and
 * (1, 2), which the first thread vouches for, and from them finds that (3, 5) must come next.
 * seen_lines.h has the search of a column.
 *
 * Each level has lines of its own, and passes over what the levels below have placed in the column.
 * For level 1 the search of column 0 finds (0, 0), which is in level 0, so it goes on and finds (0,
 * 1). Where the game is over the lines have no say: a loss is in level 0, and a win in level 1.
 */
#include <stdlib.h>

#include "base/error.h"
#include "base/pace.h"
#include "check/by_counts.h"
#include "check/by_spans.h"
#include "check/ceiling.h"
#include "check/check.h"
#include "check/compare_pairs.h"
#include "check/ending.h"
#include "check/pair_reader.h"
#include "check/seen_lines.h"
#include "check/shape_facts.h"

/* Which of 64 rows the levels have taken in column x. In any other column they have taken none, so
 * nothing has to be cleared between columns. */
typedef struct {
    uint64_t x, rows;
} placed_rows;

/* One thread's search of one level. */
typedef struct {
    const wythoff_rules *rules;
    uint64_t size;
    uint64_t ending_bound; /* 0 above level 1, where the lower levels hold all the endings */
    unsigned level;
    pace *loop;
    seen_lines *seen;
    placed_rows *placed; /* shared with the thread's other levels; nullptr if there are none */
} level_search;

typedef struct {
    const checking *job;
    uint64_t x, end;
    unsigned parts;
} column_split;

static uint64_t placed_count(const table_header *header)
{
    return stream_count(header) > 1 ? divide_up(pair_ceiling(header), 64) : 0;
}

static uint64_t memory_for_part(const table_header *header)
{
    uint64_t for_each_level = capped_add(seen_lines_memory(header), pair_reader_memory(header));
    return capped_add(capped_mul(for_each_level, stream_count(header)),
                      placed_count(header) * sizeof(placed_rows));
}

uint64_t by_rules_memory(const table_header *header)
{
    return MAX(memory_for_part(header), MAX(by_spans_memory(header), by_counts_memory(header)));
}

static wythoff_status replay(const checking *job, uint64_t end, level_search *search,
                             wythoff_error *error)
{
    pair_reader pairs;
    wythoff_status status = pair_reader_open(&pairs, job->levels[search->level], 0, end, error);
    while (!status && pairs.pair.x != NO_PAIR && pace_step(search->loop, 1)) {
        seen_lines_add(search->seen, pairs.pair);
        status = pair_reader_next(&pairs, error);
    }
    pair_reader_close(&pairs);
    return status ? status : pace_status(search->loop, error);
}

/* Whether a position with no option in the level belongs to it, if the game isn't over there. Under
 * misere, one with no move stays out of level 0, and so falls into level 1. */
static inline bool belongs(level_search *search, uint64_t x, uint64_t y)
{
    if (search->level > 0) {
        const placed_rows *near = &search->placed[y / 64];
        return near->x != x || !(near->rows >> y % 64 & 1);
    }
    return !search->rules->misere || has_any_move(&search->rules->shapes, x, y);
}

/* The first row of the level from y up, if it is below `ending_bound`; else that bound. */
static uint64_t next_among_endings(level_search *search, uint64_t x, uint64_t y)
{
    for (uint64_t open = 0; y < search->ending_bound; y++) {
        if (!pace_step(search->loop, 1))
            return search->size;
        wythoff_role ending = wythoff_ending(search->rules, (wythoff_position){x, y});
        if (!ending && open <= y)
            open = seen_lines_next(search->seen, x, y);
        if (ending ? value_of_ending(ending) == search->level : y == open && belongs(search, x, y))
            break;
    }
    return y;
}

static uint64_t next_pair(void *context, uint64_t x, uint64_t y)
{
    level_search *search = context;
    if (y < search->ending_bound)
        y = next_among_endings(search, x, y);
    if (y >= search->ending_bound)
        while ((y = seen_lines_next(search->seen, x, y)) < search->size && !belongs(search, x, y))
            y++;
    if (y >= search->size)
        return y;
    seen_lines_add(search->seen, (wythoff_position){x, y});
    if (search->placed) {
        placed_rows *near = &search->placed[y / 64];
        *near = (placed_rows){x, (near->x == x ? near->rows : 0) | UINT64_C(1) << y % 64};
    }
    return y;
}

static wythoff_status check_range(const checking *job, uint64_t x, uint64_t end,
                                  placed_rows *placed, wythoff_error *error)
{
    const table_header *header = &job->table->file.header;
    level_search searches[WYTHOFF_MAX_LEVEL + 1];
    expected_pairs truths[WYTHOFF_MAX_LEVEL + 1];
    pace loop = pace_start(job->progress);
    wythoff_status status = WYTHOFF_OK;
    unsigned levels = 0;
    for (; levels < stream_count(header) && !status; levels++) {
        level_search *search = &searches[levels];
        uint64_t bound = levels > 1 ? 0 : MIN(header->rules->ending_bound, header->size);
        *search = (level_search){.rules = header->rules,
                                 .size = header->size,
                                 .ending_bound = bound,
                                 .level = levels,
                                 .loop = &loop,
                                 .seen = seen_lines_new(header, job->progress),
                                 .placed = placed};
        truths[levels] = (expected_pairs){next_pair, search, "the rules"};
        if (!search->seen) {
            status = FAIL_MEMORY(error);
            break;
        }
        if (x > 0)
            status = replay(job, x, search, error);
    }
    if (!status)
        status = check_columns(job, x, end, truths, levels, error);
    while (levels > 0)
        status = seen_lines_close(searches[--levels].seen, status, error);
    return loop.cancelled ? pace_status(&loop, error) : status;
}

/* Where part number `part` of some columns begins. Later parts have more to replay but fewer pairs
 * on the board, so earlier ones are narrower: the widths are as 3 to 5 to 7 and so on, and the
 * first n of those add up to n (n + 2). */
static uint64_t start_of_part(uint64_t x, uint64_t end, uint64_t part, uint64_t parts)
{
    return x + (uint64_t)((uint128)(end - x) * part * (part + 2) / (parts * (parts + 2)));
}

static wythoff_status check_part(void *context, uint64_t part, unsigned, wythoff_error *error)
{
    const column_split *split = context;
    const table_header *header = &split->job->table->file.header;
    uint64_t x = start_of_part(split->x, split->end, part, split->parts);
    uint64_t end = start_of_part(split->x, split->end, part + 1, split->parts);
    if (x == end)
        return WYTHOFF_OK;
    placed_rows *placed = nullptr;
    if (placed_count(header) && !(placed = calloc(placed_count(header), sizeof *placed)))
        return FAIL_MEMORY(error);
    wythoff_status status = check_range(split->job, x, end, placed, error);
    free(placed);
    return status;
}

/* Shares the columns from x to end - 1 among the ranks, and `threads` threads of each. */
static wythoff_status check_plainly(const checking *job, uint64_t x, uint64_t end, unsigned threads,
                                    wythoff_error *error)
{
    unsigned rank = ranks_this_one(job->ranks), ranks = ranks_count(job->ranks);
    column_split split = {job, start_of_part(x, end, rank, ranks),
                          start_of_part(x, end, rank + 1, ranks), threads};
    return ranks_agree(job->ranks, parallel_for(threads, threads, check_part, &split, error),
                       error);
}

static wythoff_status check_all_columns(const checking *job, unsigned threads, wythoff_error *error)
{
    const table_header *header = &job->table->file.header;
    uint64_t x = first_spanned_column(header), end;
    if (suits_counted_spans(header)) {
        TRY(pass_counted_spans(job, &x, &end, error));
    } else if (x < header->rows) {
        TRY(check_plainly(job, 0, x, 1, error));
        TRY(pass_spans(job, &x, &end, error));
    } else {
        return check_plainly(job, 0, x, threads, error);
    }
    if (x == header->rows)
        return WYTHOFF_OK;
    TRY(check_plainly(job, x, end, 1, error)); /* most likely it is wrong, and this is the end */
    return check_plainly(job, end, header->rows, threads, error);
}

wythoff_status check_by_rules(const checking *job, wythoff_error *error)
{
    const table_header *header = &job->table->file.header;
    unsigned threads = 1;
    TRY(ranks_agree(job->ranks, threads_that_fit(job, memory_for_part(header), &threads, error),
                    error));
    meter_start(job->progress, "checking by rules", 0,
                divide_up(header->rows, ranks_count(job->ranks)));
    return explain_memory(check_all_columns(job, threads, error), "checking by rules", error);
}
