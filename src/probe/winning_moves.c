/* Winning moves: the P-positions among a position's options.
 *
 * Each clause of the rules gives a region to search. From (10, 15), the bishop's clause i = j leads
 * to the positions (c, d) with c <= 10, d <= 15 and d - c = 5. The index keeps ranges of d - c, so
 * the search opens one block, and finds the pair (8, 13).
 *
 * A table stores only pairs. A P-position below the diagonal is found as a pair, from the mirrored
 * position; the rules are symmetric, so both searches are the same.
 */
#include "probe/winning_moves.h"

#include <stdlib.h>

#include "base/error.h"
#include "probe/board.h"
#include "rules/key_limits.h"
#include "rules/options.h"
#include "store/reader.h"

typedef struct {
    const wythoff_rules *rules;
    const clause *by;
    wythoff_position from; /* mirrored while `mirror` is set */
    bool mirror;
    buffer *found;
} move_search;

static bool keep_options(void *context, const wythoff_position *pairs, size_t count)
{
    move_search *moves = context;
    for (size_t i = 0; i < count; i++)
        if (clause_allows(moves->rules, moves->by, moves->from, pairs[i])) {
            wythoff_position option = moves->mirror ? mirrored(pairs[i]) : pairs[i];
            buffer_append(moves->found, &option, sizeof option);
        }
    return true;
}

/* The region that the clause's limits keep its options to. Returns false if it is empty,
 * or all below the diagonal. */
static bool find_region(const move_search *moves, const key_limits *limits, board_region *region)
{
    /* A move lowers x + y, even one that adds to a heap. */
    const range heaps = {0, (int64_t)(moves->from.x + moves->from.y)}, any = {NO_LOW, NO_HIGH};
    *region = (board_region){{heaps, heaps, any}, KEY_X};
    range other = any; /* of the key that the last limit was on, if that is neither x nor y */
    for (const key_limit *limit = limits->at; limit < limits->at + limits->count; limit++) {
        if (limit->key <= KEY_Y) {
            range *bounds = &region->bounds[limit->key];
            key_limit_apply(limit, moves->from, &bounds->low, &bounds->high);
            continue;
        }
        if (limit > limits->at && limit[-1].key != limit->key)
            other = any;
        key_limit_apply(limit, moves->from, &other.low, &other.high);
        /* A region has room for one more key. The narrowest rules out the most. */
        range best = region->bounds[EXTRA_BOUND];
        if ((int128)other.high - other.low < (int128)best.high - best.low) {
            region->bounds[EXTRA_BOUND] = other;
            region->key = limit->key;
        }
    }
    const range *bounds = region->bounds;
    return bounds[KEY_X].low <= MIN(bounds[KEY_X].high, bounds[KEY_Y].high) &&
           bounds[KEY_Y].low <= bounds[KEY_Y].high &&
           bounds[EXTRA_BOUND].low <= bounds[EXTRA_BOUND].high;
}

static wythoff_status search_pairs(table_reader *reader, move_search *moves, wythoff_error *error)
{
    const key_limits *limits = moves->rules->key_limits.data;
    for (size_t i = 0, count = rules_clause_count(moves->rules); i < count; i++) {
        board_region region;
        moves->by = rules_clause(moves->rules, i);
        if (find_region(moves, &limits[i], &region))
            TRY(reader_unordered_pairs(reader, region, keep_options, moves, error));
    }
    return WYTHOFF_OK;
}

static int in_order(const void *a, const void *b)
{
    const wythoff_position *left = a, *right = b;
    return comes_before(*right, *left) - comes_before(*left, *right);
}

static wythoff_status search_both_halves(table_reader *reader, move_search *moves,
                                         wythoff_error *error)
{
    TRY(search_pairs(reader, moves, error));
    moves->from = mirrored(moves->from);
    moves->mirror = true;
    TRY(search_pairs(reader, moves, error));
    return moves->found->failed ? FAIL_MEMORY(error) : WYTHOFF_OK;
}

wythoff_status find_p_options(const wythoff_table *table, wythoff_position from, buffer *found,
                              wythoff_error *error)
{
    table_reader *reader;
    TRY(reader_take(table, &reader, error));
    move_search moves = {.rules = table->info.rules, .from = from, .found = found};
    return reader_return(reader, search_both_halves(reader, &moves, error));
}

wythoff_status list_winning_moves(const wythoff_table *table, wythoff_position from,
                                  wythoff_move_list *list, wythoff_error *error)
{
    const wythoff_rules *rules = table->info.rules;
    if (rules->ending_bound && wythoff_ending(rules, from))
        return WYTHOFF_OK;
    buffer options = {};
    wythoff_status status = find_p_options(table, from, &options, error);
    if (status) {
        buffer_free(&options);
        return status;
    }
    wythoff_position *found = options.data;
    size_t total = BUFFER_COUNT(&options, wythoff_position), kept = 0;
    if (total > 1)
        qsort(found, total, sizeof *found, in_order);
    for (size_t i = 0; i < total; i++) /* two clauses, or both halves, may have found the same */
        if (kept == 0 || comes_before(found[kept - 1], found[i]))
            found[kept++] = found[i];
    *list = (wythoff_move_list){found, kept};
    return WYTHOFF_OK;
}

wythoff_status wythoff_winning_moves(const wythoff_table *table, wythoff_position position,
                                     wythoff_position *moves, size_t capacity, size_t *count,
                                     wythoff_error *error)
{
    REQUIRE(error, table, count);
    if (capacity)
        REQUIRE(error, moves);
    *count = 0;
    TRY(board_has_position(table, position, error));
    wythoff_move_list list = {nullptr, 0};
    TRY(list_winning_moves(table, position, &list, error));
    for (size_t i = 0; i < MIN(list.count, capacity); i++)
        moves[i] = list.to[i];
    *count = list.count;
    free(list.to);
    return WYTHOFF_OK;
}
