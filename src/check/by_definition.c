/* The exhaustive check of conditions and levels: every position in turn, by the definition.
 *
 * It asks only wythoff_ending() and wythoff_is_move(). A position's value is the first level to
 * which it has no move. To find a move, it tries the level's positions outwards from the one that
 * served the row below, since a good move is seldom far from that. Under st:2,2, (0, 0) serves the
 * rows 2 to 5 of column 2. For row 6 it fails, and the next in the list, (1, 4), serves.
 *
 * To show that there is no move takes a question for each position of the level. Where those fill
 * the board that is too many, and there alone it takes from the clauses how far a move can reach.
 */
#include "base/error.h"
#include "check/check.h"
#include "check/column_clause.h"
#include "check/ending.h"
#include "check/level_lists.h"

/* A level is crowded if it has more positions than this for each row of the board. */
enum { CROWDED = 8 };

typedef struct {
    const checking *job;
    level_lists lists;
} plain_check;

/* One level, as seen from one column. */
typedef struct {
    position_list targets; /* those in this column, and in the earlier ones within reach */
    uint64_t most_j;       /* that a move can take */
    size_t served;         /* the target that the last move was found to */
    size_t next_stored;    /* the first that doesn't come before the current position */
} level_in_column;

/* The most that a move from column x can take from each heap. */
static move farthest_move(const wythoff_info *info, uint64_t x)
{
    move most = {0, 0};
    column_clause box;
    for (size_t n = 0; n < rules_clause_count(info->rules); n++)
        if (column_clause_init(&box, info->rules, rules_clause(info->rules, n), x, info->size))
            most = (move){MAX(most.dx, (uint64_t)box.high[VAR_I]),
                          MAX(most.dy, (uint64_t)box.high[VAR_J])};
    return most;
}

static level_in_column view_level(const wythoff_info *info, position_list whole, uint64_t x)
{
    move most = whole.count / CROWDED > info->size ? farthest_move(info, x) : (move){x, info->size};
    size_t start = list_place(whole, (wythoff_position){x - most.dx, 0});
    position_list targets = {whole.at + start,
                             list_place(whole, (wythoff_position){x + 1, 0}) - start};
    return (level_in_column){targets, most.dy, 0, list_place(targets, (wythoff_position){x, x})};
}

static bool try_target(const wythoff_rules *rules, wythoff_position from, level_in_column *level,
                       size_t place)
{
    if (place >= level->targets.count)
        return false;
    wythoff_position to = level->targets.at[place];
    if (to.y > from.y || from.y - to.y > level->most_j || !wythoff_is_move(rules, from, to))
        return false;
    level->served = place;
    return true;
}

static bool moves_to_level(const wythoff_rules *rules, wythoff_position from,
                           level_in_column *level, pace *loop)
{
    size_t start = level->served, farthest = MAX(start, level->targets.count - start);
    /* Before the list's start a place wraps round, and is then past its end. */
    for (size_t away = 0; away < farthest && pace_step(loop, 1); away++)
        if (try_target(rules, from, level, start + away) ||
            try_target(rules, from, level, start - away - 1))
            return true;
    return false;
}

/* Tries the shortest moves first. */
static bool can_move(const wythoff_rules *rules, wythoff_position from, pace *loop)
{
    for (uint64_t taken = 1; taken <= from.x + from.y; taken++)
        for (uint64_t i = taken - MIN(taken, from.y); i <= MIN(taken, from.x); i++)
            if (!pace_step(loop, 1) ||
                wythoff_is_move(rules, from, (wythoff_position){from.x - i, from.y - (taken - i)}))
                return true;
    return false;
}

/* Its Grundy value, or `count` if that is above the levels. */
static size_t value_by_definition(const wythoff_rules *rules, wythoff_position at, bool misere,
                                  level_in_column *levels, size_t count, pace *loop)
{
    wythoff_role ending = wythoff_ending(rules, at);
    if (ending)
        return value_of_ending(ending);
    size_t value = 0;
    while (value < count && moves_to_level(rules, at, &levels[value], loop))
        value++;
    return value == 0 && misere && !can_move(rules, at, loop) ? 1 : value;
}

static wythoff_status check_column(void *context, uint64_t x, unsigned, wythoff_error *error)
{
    const plain_check *check = context;
    const wythoff_info *info = &check->job->table->info;
    size_t count = check->lists.count;
    bool misere = ending_from_texts(info->rules).misere;
    pace loop = pace_start(check->job->progress);
    level_in_column levels[WYTHOFF_MAX_LEVEL + 1];
    for (size_t n = 0; n < count; n++)
        levels[n] = view_level(info, level_list(&check->lists, n), x);
    for (wythoff_position at = {x, x}; at.y < info->size; at.y++) {
        size_t value = value_by_definition(info->rules, at, misere, levels, count, &loop);
        if (!pace_step(&loop, 1))
            return pace_status(&loop, error);
        for (size_t n = 0; n < count; n++) {
            level_in_column *level = &levels[n];
            bool stored = level->next_stored < level->targets.count &&
                          level->targets.at[level->next_stored].y == at.y;
            if (stored != (n == value))
                return wrong_level(check->job, at, n, stored, "the definition of a move", error);
            level->next_stored += stored;
        }
    }
    return meter_add(check->job->progress, 1, error);
}

wythoff_status check_by_definition(const checking *job, wythoff_error *error)
{
    plain_check check = {.job = job};
    wythoff_status status = lists_from_levels(job, &check.lists, error);
    meter_start(job->progress, "checking each position", 0, job->table->info.rows);
    if (!status)
        status = parallel_for(job->table->info.rows, job->threads, check_column, &check, error);
    level_lists_free(&check.lists);
    return status;
}
