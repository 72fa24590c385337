/* wythoff diff: where the outcomes of two tables or proofs differ. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "board/proof_source.h"
#include "cli/arguments.h"
#include "cli/describe.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/text.h"
#include "commands/commands.h"

/* As in diff(1), exit 1 means only that the files differ, and a damaged one is bad input. */
#define TABLES_DIFFER WYTHOFF_DAMAGED

/* How far two proofs with different automata are searched for a difference. */
enum { FIRST_BOARD = 1000, LAST_BOARD = 10000000, ENOUGH_PAIRS = 1000000 };

static void print_difference(const wythoff_difference *found, const char *const paths[2])
{
    printf("(%" PRIu64 ", %" PRIu64 ") is a loss in ", found->position.x, found->position.y);
    write_escaped(stdout, paths[found->lost_in]);
    fputs(" and a win in ", stdout);
    write_escaped(stdout, paths[!found->lost_in]);
    putchar('\n');
}

static void print_comparison(const wythoff_comparison *result, const char *const paths[2])
{
    wythoff_info board = {.size = result->size, .rows = result->rows};
    printf("%s position%s, of %s compared (%s).\n", grouped(result->count).text,
           result->count == 1 ? " differs" : "s differ", count_positions(&board).text,
           describe_board(&board).text);
    for (size_t i = 0; i < result->examples; i++)
        print_difference(&result->first[i], paths);
    if (result->count > result->examples)
        printf("... and %s more.\n", grouped(result->count - result->examples).text);
}

/* One of the two files. A proof's table is the board last drawn from it. */
typedef struct {
    wythoff_proof *proof;
    wythoff_table *table;
} side;

static wythoff_status open_side(const char *path, side *opened, wythoff_error *error)
{
    bool is_proof;
    TRY(wythoff_is_proof_file(path, &is_proof, error));
    if (is_proof)
        return wythoff_proof_open(path, &opened->proof, error);
    return wythoff_open(path, &opened->table, error);
}

/* Any proof draws the board that is given. */
static wythoff_status compare_on(side sides[2], uint64_t size, uint64_t rows,
                                 wythoff_comparison *result, wythoff_error *error)
{
    for (side *each = sides; each < sides + 2; each++)
        if (each->proof) {
            wythoff_close(each->table);
            TRY(proof_source_draw(&(proof_source){each->proof, 0},
                                  (wythoff_window){0, 0, size, rows}, &each->table, error));
        }
    progress_bar bar = {};
    wythoff_run shown = {.progress = progress_show, .context = &bar};
    wythoff_status status = wythoff_compare(sides[0].table, sides[1].table, &shown, result, error);
    progress_clear(&bar);
    return status;
}

static wythoff_status have_one_automaton(const side sides[2], bool *same, wythoff_error *error)
{
    char *first = nullptr, *second = nullptr;
    TRY(wythoff_proof_export(sides[0].proof, 0, WYTHOFF_AS_WALNUT, &first, error));
    wythoff_status status =
        wythoff_proof_export(sides[1].proof, 0, WYTHOFF_AS_WALNUT, &second, error);
    *same = status == WYTHOFF_OK && !strcmp(first, second);
    free(first);
    free(second);
    return status;
}

/* Draws ever larger boards of two proofs, until one shows a difference or they grow slow. */
static wythoff_status seek_difference(side sides[2], wythoff_comparison *result,
                                      wythoff_error *error)
{
    for (uint64_t size = FIRST_BOARD;; size *= 10) {
        TRY(compare_on(sides, size, size, result, error));
        if (result->count || size == LAST_BOARD ||
            wythoff_table_info(sides[0].table)->pairs > ENOUGH_PAIRS)
            return WYTHOFF_OK;
    }
}

/* Leaves `result` zeroed for two proofs that agree everywhere. */
static wythoff_status compare_files(const char *const paths[2], side sides[2],
                                    wythoff_comparison *result, wythoff_error *error)
{
    TRY(open_side(paths[0], &sides[0], error));
    TRY(open_side(paths[1], &sides[1], error));
    const wythoff_info *board = wythoff_table_info(sides[sides[0].proof ? 1 : 0].table);
    if (board)
        return compare_on(sides, board->size, board->rows, result, error);
    bool same;
    TRY(have_one_automaton(sides, &same, error));
    return same ? WYTHOFF_OK : seek_difference(sides, result, error);
}

static wythoff_status run(const arguments *args, wythoff_error *error)
{
    side sides[2] = {};
    wythoff_comparison result = {};
    wythoff_status status = compare_files(args->operands, sides, &result, error);
    bool two_proofs = sides[0].proof && sides[1].proof;
    for (side *each = sides; each < sides + 2; each++) {
        wythoff_close(each->table);
        wythoff_proof_close(each->proof);
    }
    if (status != WYTHOFF_OK)
        return status == WYTHOFF_DAMAGED ? WYTHOFF_INVALID : status;
    if (result.size)
        print_comparison(&result, args->operands);
    else
        puts("0 positions differ, for heaps of every size: the proofs have the same automaton.");
    TRY(flush_stdout(error));
    if (two_proofs && result.size && !result.count)
        return FAIL(error, WYTHOFF_UNDECIDED,
                    "undecided for larger heaps, since the proofs' automata aren't the same");
    return result.count ? TABLES_DIFFER : WYTHOFF_OK;
}

const command diff_command = {
    .name = "diff",
    .summary = "compare the outcomes of two tables or proofs",
    .usage = "FILE FILE",
    .description =
        "Compares outcomes on the board that both tables cover, whatever their rules,\n"
        "sizes and layouts. Prints how many positions differ, and the first few.\n"
        "Exits with 0 if none does, with 1 if some do, and with 2 if a file is damaged.\n\n"
        "A proof covers every board. Two proofs with the same automaton agree everywhere.\n"
        "Others are compared on boards up to size 1e7, and if they agree there, it exits\n"
        "with 5: undecided.",
    .examples = "wythoff diff wythoff-1000.wtb maharaja-1000.wtb\n"
                "wythoff diff wythoff.wtp wythoff-1000.wtb",
    .operands = {"FILE", "a second FILE"},
    .required = 2,
    .run = run,
};
