/* wythoff prove: from the rules to a theorem for heaps of every size. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/job_name.h"
#include "cli/output.h"
#include "cli/process.h"
#include "cli/progress.h"
#include "commands/commands.h"
#include "proof/verdict.h"

enum { TEXT, JSON };

static wythoff_status read_job(const arguments *args, wythoff_proof_job *job, wythoff_error *error)
{
    uint64_t level = 0;
    TRY(option_number(args, "--level", 0, WYTHOFF_MAX_LEVEL, &level, error));
    TRY(option_number(args, "--max-size", 1, WYTHOFF_MAX_SIZE, &job->max_size, error));
    TRY(option_number(args, "--max-states", 1, MOST_STATES, &job->max_states, error));
    TRY(option_threads(args, &job->threads, error));
    job->level = (uint32_t)level;
    job->rules = option_text(args, "--rules");
    job->numeration = option_text(args, "--numeration");
    job->automaton = option_text(args, "--automaton");
    job->path = option_text(args, "--output");
    job->force = option_given(args, "--force");
    if (job->path && !strcmp(job->path, "-"))
        return FAIL(error, WYTHOFF_INVALID, "a proof can't go to standard output; give -o a file");
    return WYTHOFF_OK;
}

static wythoff_status prove(const arguments *args, wythoff_proof_job job, unsigned format,
                            wythoff_error *error)
{
    file_name default_name;
    if (!job.path) {
        TRY(proof_name(&job, &default_name, error));
        job.path = default_name.text;
    }
    progress_bar bar = {};
    job.progress = progress_show;
    job.context = &bar;
    wythoff_proof *proof = nullptr;
    wythoff_findings *findings = nullptr;
    process_defer_signals();
    wythoff_status status = wythoff_prove(&job, &proof, &findings, error);
    progress_clear(&bar);
    if (findings) {
        verdict reached = {args, &job, status, findings, wythoff_proof_info(proof), error};
        (format == JSON ? verdict_print_json : verdict_print_text)(&reached);
    }
    wythoff_findings_free(findings);
    wythoff_proof_close(proof);
    return status;
}

static wythoff_status open_table(const char *path, wythoff_table **table, wythoff_error *error)
{
    bool is_proof;
    TRY(wythoff_is_proof_file(path, &is_proof, error));
    if (is_proof)
        return FAIL(error, WYTHOFF_INVALID,
                    "%s is a proof already, and prove guesses from a table; 'wythoff verify' "
                    "proves it again",
                    path);
    wythoff_rules *rules;
    if (access(path, F_OK) == 0 || wythoff_rules_parse(path, &rules, nullptr) != WYTHOFF_OK)
        return wythoff_open(path, table, error);
    wythoff_rules_free(rules);
    return FAIL(error, WYTHOFF_INVALID,
                "there is no table %s; to prove the game of that name, put --rules before it",
                path);
}

static wythoff_status run(const arguments *args, wythoff_error *error)
{
    unsigned format = TEXT;
    wythoff_proof_job job = {};
    TRY(option_choice(args, "--format", &format, error));
    TRY(read_job(args, &job, error));
    wythoff_table *table = nullptr;
    if (args->operands[0])
        TRY(open_table(args->operands[0], &table, error));
    job.table = table;
    wythoff_status status = prove(args, job, format, error);
    wythoff_close(table);
    return status;
}

const command prove_command = {
    .name = "prove",
    .summary = "solve a game for heaps of every size, with a checked proof",
    .usage = "[TABLE] [--rules SPEC] [-o FILE.wtp] [OPTIONS]\n"
             "--automaton FILE [--rules SPEC] [-o FILE.wtp]",
    .description =
        "Guesses a finite automaton that reads the digits of x and y and accepts the\n"
        "losses. Then it checks, by the rules alone, that no move joins two of those and\n"
        "that every other position has a move to one. That solves the game for all heaps.\n"
        "Without TABLE it solves ever larger boards to guess from, for about a minute.\n"
        "verify, query, info, diff, export and plot read the proof as they do a table.\n\n"
        "Exits with 0 if it is proved; 5 if it is undecided, which says nothing against\n"
        "there being a proof; 1 if --automaton is wrong; 2 if the rules aren't linear.",
    .examples = "wythoff prove --rules blocking:4 -o b4.wtp\n"
                "wythoff prove --rules wythoff --level 1\n"
                "wythoff prove --rules maharaja --numeration fibonacci --max-size 1e10\n"
                "wythoff prove --rules splythoff --automaton conjecture.txt",
    .operands = {"TABLE"},
    .options =
        {
            {"--output", "FILE.wtp", "without it the file is named after the rules", "-o"},
            {"--rules", "SPEC", "the game; the default is TABLE's, or else wythoff", nullptr},
            {"--level", "V", "prove where the Grundy value is V, and each lower one", nullptr},
            {"--numeration", "NAME",
             "fibonacci, pell, tribonacci, base:K or\nrecurrence:T1,T2,...; by default it tries "
             "many",
             nullptr},
            {"--max-size", "SIZE", "the largest board to guess from, however long it takes",
             nullptr},
            {"--max-states", "N", "of any automaton, the check's too; 2^24 by default", nullptr},
            {"--automaton", "FILE", "check this conjecture, in Walnut's format", nullptr},
            {"--threads", "T", "from 1 to 1,024; the default is OpenMP's choice", nullptr},
            {"--format", "text|json", "for people (the default), or for programs", nullptr},
            {"--force", nullptr, "replace a file that is no proof", nullptr},
        },
    .more_help = help_rules,
    .run = run,
};
