/* wythoff analyze: the patterns that a table shows. */
#include <stdlib.h>

#include "analyze/print_analysis.h"
#include "base/error.h"
#include "board/pairs_corner.h"
#include "board/view.h"
#include "cli/arguments.h"
#include "cli/progress.h"
#include "commands/commands.h"

enum { TEXT, JSON };

/* The caller frees found->periods, whatever the result. */
static wythoff_status find_patterns(const wythoff_table *table, progress_bar *bar, analysis *found,
                                    wythoff_error *error)
{
    wythoff_run shown = {.progress = progress_show, .context = bar};
    TRY(wythoff_find_beams(table, &shown, found->beams, WYTHOFF_MAX_BEAMS, &found->summary, error));
    TRY(find_pairs_corner(table, &found->corner, error));
    if (!(found->info->values & WYTHOFF_GRUNDY))
        return WYTHOFF_OK;
    found->periods = calloc(found->info->rows, sizeof *found->periods);
    if (!found->periods)
        return FAIL_MEMORY(error);
    return wythoff_find_periods(table, &shown, found->periods, found->info->rows, error);
}

static wythoff_status analyze_table(const wythoff_table *table, unsigned format,
                                    wythoff_error *error)
{
    analysis found = {.info = wythoff_table_info(table)};
    progress_bar bar = {};
    wythoff_status status = find_patterns(table, &bar, &found, error);
    progress_clear(&bar);
    if (status == WYTHOFF_OK)
        (format == JSON ? analysis_print_json : analysis_print_text)(&found);
    free(found.periods);
    return status;
}

static wythoff_status run(const arguments *args, wythoff_error *error)
{
    unsigned format = TEXT;
    TRY(option_choice(args, "--format", &format, error));
    bool is_proof;
    TRY(wythoff_is_proof_file(args->operands[0], &is_proof, error));
    if (is_proof)
        return FAIL(error, WYTHOFF_INVALID,
                    "analyze needs a table, and %s is a proof; generate a table of its rules",
                    args->operands[0]);
    wythoff_table *table;
    TRY(view_open_table(args, &table, error));
    wythoff_status status = analyze_table(table, format, error);
    wythoff_close(table);
    return status;
}

const command analyze_command = {
    .name = "analyze",
    .summary = "find beams of losses, and periods of Grundy rows",
    .usage = "FILE [--level V] [--format text|json]",
    .description =
        "Finds the beams along which the pairs gather, and gives each one's slope, its\n"
        "share of the pairs and how far they stray from its line. A beam that broadens in\n"
        "step with the board is a wedge, and has two edges in place of a slope.\n"
        "With Grundy values it also gives each row's additive period and its start.\n"
        "These are observations on one board, not theorems.",
    .examples = "wythoff analyze wythoff-1000.wtb\n"
                "wythoff analyze wythoff-1000-grundy.wtb --format json",
    .operands = {"FILE"},
    .required = 1,
    .options = {{"--format", "text|json", "for people (the default), or for programs", nullptr},
                LEVEL_OPTION},
    .run = run,
};
