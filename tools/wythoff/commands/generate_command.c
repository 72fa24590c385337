/* wythoff generate: solves a board and writes its table. */
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "cli/arguments.h"
#include "cli/engine.h"
#include "cli/help.h"
#include "cli/job_name.h"
#include "cli/number.h"
#include "cli/process.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/text.h"
#include "commands/commands.h"

static wythoff_status read_values(const char *list, unsigned *values, wythoff_error *error)
{
    while (list) {
        size_t length = strcspn(list, ",");
        unsigned choice = 0;
        TRY(parse_choice(list, length, "grundy|depth", "--values", &choice, error));
        *values |= choice ? WYTHOFF_DEPTH : WYTHOFF_GRUNDY;
        list = list[length] ? list + length + 1 : nullptr;
    }
    return WYTHOFF_OK;
}

static wythoff_status read_job(const arguments *args, wythoff_job *job, wythoff_error *error)
{
    const char *size = args->operands[0];
    unsigned solver = WYTHOFF_SOLVER_AUTO, layout = WYTHOFF_LAYOUT_AUTO;
    TRY(parse_number(size, strlen(size), "SIZE", 1, WYTHOFF_MAX_SIZE, &job->size, error));
    TRY(option_number(args, "--rows", 1, WYTHOFF_MAX_SIZE, &job->rows, error));
    TRY(option_threads(args, &job->threads, error));
    TRY(option_choice(args, "--solver", &solver, error));
    TRY(option_choice(args, "--layout", &layout, error));
    uint64_t top_level = 0;
    TRY(option_number(args, "--levels", 0, WYTHOFF_MAX_LEVEL, &top_level, error));
    job->level_count = option_given(args, "--levels") ? top_level + 1 : 0;
    job->solver = solver;
    job->layout = layout;
    job->rules = option_text(args, "--rules");
    job->resume = option_given(args, "--resume");
    job->force = option_given(args, "--force");
    return read_values(option_text(args, "--values"), &job->values, error);
}

/* Shows the error now, so that the command can stand after it on a line of its own. */
static void offer_to_resume(const arguments *args, wythoff_error *error)
{
    report("%s", error->message);
    error->message[0] = '\0';
    report("to go on from there, run:");
    fputc(' ', stderr);
    for (size_t i = 0; args->words[i]; i++) {
        fputc(' ', stderr);
        write_shell_word(stderr, args->words[i]);
        if (i == 1 && !option_given(args, "--resume"))
            fputs(" --resume", stderr);
    }
    fputc('\n', stderr);
}

static wythoff_status run(const arguments *args, wythoff_error *error)
{
    progress_bar bar = {};
    bool kept = false;
    wythoff_job job = {.progress = progress_show, .context = &bar, .kept = &kept};
    file_name default_name;
    TRY(read_job(args, &job, error));
    TRY(job_name(&job, &default_name, error));
    const char *chosen = option_text(args, "--output"), *path = chosen ? chosen : default_name.text;
    if (!strcmp(path, "-"))
        return FAIL(error, WYTHOFF_INVALID, "a table can't go to standard output; give -o a file");

    process_defer_signals();
    wythoff_status status = engine_generate(path, &job, error);
    progress_clear(&bar);
    if (!engine_leads())
        return status;
    if (status == WYTHOFF_OK && !chosen)
        puts(path);
    if (kept && (status == WYTHOFF_CANCELLED || status == WYTHOFF_SYSTEM))
        offer_to_resume(args, error);
    return status;
}

const command generate_command = {
    .name = "generate",
    .summary = "solve a board and write its table",
    .usage = "SIZE [-o FILE] [OPTIONS]",
    .description = "Solves every position whose heaps are below SIZE, and writes the table.\n"
                   "SIZE is from 1 to 2^50: 1000000, 1_000_000, 1e6, 2.5e9, 10^6, 2^32 or 1e7+1.\n"
                   "The work is kept in FILE.partial, and replaces FILE only once it is whole.",
    .examples = "wythoff generate 1e10 -o big.wtb\n"
                "wythoff generate 1e6 --rules gdwn:1,2\n"
                "wythoff generate 1e4 --rules 'bishop+move(j=0 and x>=y)'\n"
                "wythoff generate 1e6 --levels 3\n"
                "wythoff generate 1e6 --rows 128 --values grundy",
    .operands = {"SIZE"},
    .required = 1,
    .options =
        {
            {"--output", "FILE",
             "without it the file is named after the job, and the\nname is printed", "-o"},
            {"--rules", "SPEC", "the game; the default is wythoff", nullptr},
            {"--values", "grundy,depth", "also store Grundy values, depth to the end, or both",
             nullptr},
            {"--levels", "G",
             "also store the positions of each Grundy value up to G,\nwhich is at most 255",
             nullptr},
            {"--rows", "R", "a thin board: keep the smaller heap below R", nullptr},
            {"--threads", "T", "from 1 to 1,024; the default is OpenMP's choice", nullptr},
            {"--solver", "auto|sweep|general",
             "sweep uses no solver that is built for wythoff, and\ngeneral always uses those for "
             "conditions",
             nullptr},
            {"--layout", "auto|dense", "dense stores one bit for every position", nullptr},
            {"--resume", nullptr, "go on from FILE.partial, if there is one", nullptr},
            {"--force", nullptr,
             "replace a file that is no table, and without --resume\n"
             "drop unfinished work",
             nullptr},
        },
    .more_help = help_rules,
    .run = run,
};
