/* wythoff verify: checks tables and proofs, and says what that has shown. */
#include <stdio.h>
#include <string.h>

#include "base/arith.h"
#include "base/error.h"
#include "cli/arguments.h"
#include "cli/describe.h"
#include "cli/engine.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/text.h"
#include "commands/commands.h"
#include "proof/theorem.h"

static wythoff_status read_check(const arguments *args, wythoff_check *check, wythoff_error *error)
{
    static const wythoff_method methods[] = {WYTHOFF_BY_FORMULA, WYTHOFF_BY_RULES,
                                             WYTHOFF_BY_CHECKSUMS};
    unsigned choice = 0;
    TRY(option_choice(args, "--by", &choice, error));
    check->by = option_given(args, "--by") ? methods[choice] : WYTHOFF_BY_DEFAULT;
    check->exhaustive = option_given(args, "--exhaustive");
    if (check->exhaustive && check->by == WYTHOFF_BY_CHECKSUMS)
        return FAIL(error, WYTHOFF_INVALID,
                    "--exhaustive looks at every position, and --by checksums at none; give one");
    return option_threads(args, &check->threads, error);
}

static wythoff_status check_operands(const arguments *args, wythoff_error *error)
{
    const char *path = args->operands[0];
    if ((path != nullptr) == option_given(args, "--up-to"))
        return FAIL(error, WYTHOFF_INVALID, "verify needs FILE or --up-to HEAP%s",
                    path ? ", not both" : "; see 'wythoff verify --help'");
    if (path && option_given(args, "--rules"))
        return FAIL(error, WYTHOFF_INVALID,
                    "--rules goes with --up-to; a file holds its own rules");
    return WYTHOFF_OK;
}

static wythoff_status solve(const arguments *args, const wythoff_check *check,
                            wythoff_table **table, wythoff_error *error)
{
    if (check->by == WYTHOFF_BY_CHECKSUMS)
        return FAIL(error, WYTHOFF_INVALID,
                    "--by checksums checks a file, and --up-to leaves none");
    uint64_t heap = 0;
    TRY(option_number(args, "--up-to", 0, WYTHOFF_MAX_SIZE - 1, &heap, error));
    wythoff_job job = {.size = heap + 1,
                       .rules = option_text(args, "--rules"),
                       .threads = check->threads,
                       .progress = check->progress,
                       .context = check->context};
    TRY(engine_may_verify(job.rules, job.size, check, error));
    return engine_solve(&job, table, error);
}

static void print_evidence(const wythoff_info *info, const wythoff_check *check)
{
    wythoff_method by = check->by ? check->by : wythoff_default_method(info->rules);
    printf("  Positions checked%s: %s\n", check->exhaustive ? " one by one" : "",
           count_positions(info).text);
    printf("  Pairs (the losses with x <= y): %s\n", grouped(info->pairs).text);
    if (by == WYTHOFF_BY_FORMULA)
        puts("  By formula: the pairs are exactly the closed form's, none missing or extra.");
    else
        puts("  By rules: each outcome follows from its options', so by induction all hold.");
    if (info->level_count > 1)
        printf("  By rules: each Grundy level from 0 to %u holds exactly the positions of its "
               "value.\n",
               info->level_count - 1);
    if (info->values)
        printf("  The stored %s all meet their definition.\n", describe_values(info->values));
    if (by == WYTHOFF_BY_RULES || info->values || info->level_count > 1)
        puts("  The corner, and a sample of moves, also agree with the definition of a move.");
}

static void print_verdict(const char *path, const wythoff_info *info, const wythoff_check *check)
{
    bool proved = check->by != WYTHOFF_BY_CHECKSUMS;
    write_escaped(stdout, path ? path : "The solution");
    printf(" is %s: %s, %s.\n", proved ? "correct" : "intact", describe_rules(info->rules).text,
           describe_board(info).text);
    if (proved)
        print_evidence(info, check);
    else
        printf("  Every checksum holds. The outcomes of its %s positions were not checked.\n",
               count_positions(info).text);
}

static wythoff_status check_proof(const char *path, const wythoff_proof *proof,
                                  const wythoff_check *check, wythoff_error *error)
{
    bool proves = check->by != WYTHOFF_BY_CHECKSUMS;
    if (proves) {
        progress_bar bar = {};
        wythoff_run shown = {.threads = check->threads, .progress = progress_show, .context = &bar};
        wythoff_status status = wythoff_proof_verify(proof, &shown, error);
        progress_clear(&bar);
        TRY(status);
    }
    const wythoff_proof_facts *facts = wythoff_proof_info(proof);
    write_escaped(stdout, path);
    printf(" is %s: %s, heaps of every size.\n", proves ? "correct" : "intact",
           describe_rules(facts->rules).text);
    if (proves)
        print_theorem(facts);
    else
        puts("  Its checksum holds. It was not proved again.");
    return WYTHOFF_OK;
}

/* Several processes can't share the work, so the one that leads does it all. */
static wythoff_status verify_proof(const char *path, const wythoff_check *check,
                                   wythoff_error *error)
{
    if (check->exhaustive || check->by == WYTHOFF_BY_FORMULA)
        return FAIL(error, WYTHOFF_INVALID,
                    "%s needs a table, and %s is a proof, which is checked by rules for all heaps "
                    "at once",
                    check->exhaustive ? "--exhaustive" : "--by formula", path);
    if (!engine_leads())
        return WYTHOFF_OK;
    wythoff_proof *proof;
    TRY(wythoff_proof_open(path, &proof, error));
    wythoff_status status = check_proof(path, proof, check, error);
    wythoff_proof_close(proof);
    return status;
}

/* Without a `path` it checks the board of --up-to. */
static wythoff_status verify_one(const arguments *args, const char *path, wythoff_check check,
                                 wythoff_error *error)
{
    bool is_proof = false;
    if (path)
        TRY(wythoff_is_proof_file(path, &is_proof, error));
    if (is_proof)
        return verify_proof(path, &check, error);
    progress_bar bar = {};
    check.progress = progress_show;
    check.context = &bar;
    wythoff_table *table = nullptr;
    wythoff_status status =
        path ? wythoff_open(path, &table, error) : solve(args, &check, &table, error);
    progress_clear(&bar);
    TRY(status);

    status = engine_verify(table, &check, error);
    progress_clear(&bar);
    if (status == WYTHOFF_OK && engine_leads())
        print_verdict(path, wythoff_table_info(table), &check);
    wythoff_close(table);
    return status;
}

static void report_failure(const char *path, const wythoff_error *error)
{
    if (strstr(error->message, path))
        report("%s", error->message);
    else
        report("%s: %s", path, error->message);
}

/* Goes on after a failure, and gives the highest exit code of any file. */
static wythoff_status verify_each(const arguments *args, wythoff_check check, wythoff_error *error)
{
    wythoff_status highest = WYTHOFF_OK;
    size_t wrong = 0, unchecked = 0;
    for (size_t i = 0; i < args->operand_count; i++) {
        const char *path = args->repeated[i];
        wythoff_status status = engine_agree(verify_one(args, path, check, error), error);
        if (status == WYTHOFF_CANCELLED)
            return status;
        if (status != WYTHOFF_OK && engine_leads())
            report_failure(path, error);
        if (status != WYTHOFF_OK) /* the processes part at a failure, and this joins them again */
            engine_agree(WYTHOFF_OK, error);
        TRY(engine_agree(flush_stdout(error), error));
        wrong += status == WYTHOFF_DAMAGED;
        unchecked += status > WYTHOFF_DAMAGED;
        highest = MAX(highest, status);
    }
    if (highest == WYTHOFF_OK)
        return WYTHOFF_OK;
    return FAIL(error, highest, "of %zu files, %zu passed, %zu failed and %zu couldn't be checked",
                args->operand_count, args->operand_count - wrong - unchecked, wrong, unchecked);
}

static wythoff_status run(const arguments *args, wythoff_error *error)
{
    wythoff_check check = {};
    TRY(read_check(args, &check, error));
    TRY(check_operands(args, error));
    if (args->operand_count > 1)
        return verify_each(args, check, error);
    return verify_one(args, args->operands[0], check, error);
}

const command verify_command = {
    .name = "verify",
    .summary = "show that a table or a proof is right, or name what is wrong",
    .usage = "FILE... [--by METHOD] [--exhaustive] [--threads T]\n"
             "--up-to HEAP [--rules SPEC] [--threads T]",
    .description =
        "Checks the checksums, then every outcome: by formula where the rules have one,\n"
        "else by rules. Then it checks any levels and stored values, by rules. Exits with\n"
        "1, and names the first wrong position or the damaged block, if the table fails.\n"
        "A proof is proved again from its rules alone, with no table.\n"
        "Of several files it checks each, and exits with the highest code of any.",
    .examples = "wythoff verify big.wtb\n"
                "wythoff verify *.wtb --by rules\n"
                "wythoff verify blocking_4.wtp\n"
                "wythoff verify --up-to 1e9",
    .operands = {"FILE"},
    .repeats = true,
    .options =
        {
            {"--by", "formula|rules|checksums",
             "against the closed form; by induction on the rules;\n"
             "or only that the file is as it was written",
             nullptr},
            {"--exhaustive", nullptr, "the plain way, position by position, up to size 2^20",
             nullptr},
            {"--up-to", "HEAP", "solve and check all heaps from 0 to HEAP, and leave\nno file",
             nullptr},
            {"--rules", "SPEC", "the game for --up-to; see 'wythoff generate --help'", nullptr},
            {"--threads", "T", "from 1 to 1,024; the default is OpenMP's choice", nullptr},
        },
    .run = run,
};
