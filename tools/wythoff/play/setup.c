#include "play/setup.h"

#include "base/arith.h"
#include "base/error.h"
#include "cli/describe.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "play/phrases.h"
#include "play/start.h"

/* --start alone grows a board no further, so that a stray digit can't begin a long job. Under a
 * condition the work can be the size times the number of pairs, or more, so the limit is lower. */
enum { QUICK_SIZE = 10000, QUICK_SIZE_WITH_CONDITIONS = 1000 };

wythoff_status check_playable(const arguments *args, const wythoff_rules *rules,
                              wythoff_error *error)
{
    if (wythoff_rules_block(rules) == 1)
        return WYTHOFF_OK;
    return FAIL(error, WYTHOFF_INVALID,
                "%s doesn't work under block, where a turn also forbids some of the opponent's "
                "moves; 'wythoff query' answers such games",
                args->command->name);
}

/* Also gives the largest size that is quick to solve under these rules. */
static wythoff_status check_spec(const arguments *args, const char *spec, uint64_t *quick_size,
                                 wythoff_error *error)
{
    wythoff_rules *rules;
    TRY(wythoff_rules_parse(spec, &rules, error));
    bool has_conditions = wythoff_rules_have(rules, "move") || wythoff_rules_have(rules, "loss") ||
                          wythoff_rules_have(rules, "win");
    *quick_size = has_conditions ? QUICK_SIZE_WITH_CONDITIONS : QUICK_SIZE;
    wythoff_status status = check_playable(args, rules, error);
    wythoff_rules_free(rules);
    return status;
}

static wythoff_status read_start(const arguments *args, wythoff_position *start,
                                 wythoff_error *error)
{
    uint64_t heaps[2] = {0, 0};
    TRY(option_numbers(args, "--start", heaps, COUNT_OF(heaps), error));
    *start = (wythoff_position){heaps[0], heaps[1]};
    return WYTHOFF_OK;
}

static wythoff_status check_start(wythoff_position start, const wythoff_info *board,
                                  wythoff_error *error)
{
    if (MAX(start.x, start.y) < board->size && MIN(start.x, start.y) < board->rows)
        return WYTHOFF_OK;
    return FAIL(error, WYTHOFF_INVALID, "--start: %s is outside the board of size %s, with %s",
                named(start).text, grouped(board->size).text, describe_board(board).text);
}

static wythoff_status choose_size(const arguments *args, uint64_t usual_size, uint64_t quick_size,
                                  uint64_t most_size, uint64_t *size, wythoff_error *error)
{
    wythoff_position start;
    TRY(read_start(args, &start, error));
    *size = MAX(usual_size, MAX(start.x, start.y) + 1);
    TRY(option_number(args, "--size", 1, most_size, size, error));
    if (*size > most_size)
        return FAIL(error, WYTHOFF_INVALID, "--start: %s needs a board past the limit of size %s",
                    named(start).text, grouped(most_size).text);
    if (*size > quick_size && !option_given(args, "--size"))
        return FAIL(error, WYTHOFF_INVALID,
                    "--start: %s needs a large board; ask for it with --size %s, or give a table",
                    named(start).text, grouped(*size).text);
    return check_start(start, &(wythoff_info){.size = *size, .rows = *size}, error);
}

wythoff_status solve_for_play(const arguments *args, uint64_t usual_size, uint64_t most_size,
                              wythoff_table **table, wythoff_error *error)
{
    progress_bar bar = {};
    wythoff_job job = {
        .rules = option_text(args, "--rules"), .progress = progress_show, .context = &bar};
    uint64_t quick_size;
    TRY(check_spec(args, job.rules, &quick_size, error));
    TRY(choose_size(args, usual_size, quick_size, most_size, &job.size, error));
    if (job.size > quick_size)
        report("solving a board of size %s first; to keep it for another game, make a table with "
               "'wythoff generate' and play that",
               grouped(job.size).text);
    job.values = job.size <= MOST_SIZE_WITH_DEPTH ? WYTHOFF_DEPTH : 0;
    wythoff_status status = wythoff_solve(&job, table, error);
    progress_clear(&bar);
    return status;
}

wythoff_status choose_start(const arguments *args, const wythoff_table *table,
                            wythoff_position *start, wythoff_error *error)
{
    const wythoff_info *info = wythoff_table_info(table);
    if (option_given(args, "--start")) {
        TRY(read_start(args, start, error));
        return check_start(*start, info, error);
    }
    bool has_move;
    TRY(find_start(table, start, &has_move, error));
    if (!has_move)
        report("found no square with a move on this board of size %s; try a larger board, or "
               "other rules",
               grouped(info->size).text);
    return WYTHOFF_OK;
}
