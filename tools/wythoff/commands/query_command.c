/* wythoff query: who wins a position, and how. */
#include "base/error.h"
#include "cli/arguments.h"
#include "commands/commands.h"
#include "query/ask.h"

static wythoff_status check_operands(size_t count, bool by_formula, wythoff_error *error)
{
    if (!by_formula && count == 0)
        return FAIL(error, WYTHOFF_INVALID,
                    "query needs FILE or --formula; see 'wythoff query --help'");
    if (by_formula && count == 3)
        return FAIL(error, WYTHOFF_INVALID, "--formula takes the place of FILE; give only X Y");
    if (by_formula && count == 1)
        return FAIL(error, WYTHOFF_INVALID, "--formula needs both heaps, X Y, or neither");
    if (!by_formula && count == 2)
        return FAIL(error, WYTHOFF_INVALID,
                    "query needs FILE or --formula, and then both heaps, X Y, or neither");
    return WYTHOFF_OK;
}

static wythoff_status run(const arguments *args, wythoff_error *error)
{
    unsigned format = FORMAT_TEXT;
    bool by_formula = option_given(args, "--formula");
    TRY(option_choice(args, "--format", &format, error));
    TRY(check_operands(args->operand_count, by_formula, error));
    if (by_formula)
        return ask_formula(args->operands, format, error);
    bool is_proof;
    TRY(wythoff_is_proof_file(args->operands[0], &is_proof, error));
    if (is_proof)
        return ask_proof(args->operands[0], args->operands + 1, format, error);
    return ask_table(args->operands[0], args->operands + 1, format, error);
}

const command query_command = {
    .name = "query",
    .summary = "say who wins a position, and list the winning moves",
    .usage = "FILE [X Y] [--format FORMAT]\n"
             "--formula [X Y] [--format FORMAT]",
    .description =
        "Gives the outcome of position (X, Y), every winning move, and any stored values.\n"
        "P is a loss for the player to move, and N is a win. A table of levels gives\n"
        "the Grundy value if it is one of them: else null in JSON, and nothing in CSV.\n"
        "A proof answers heaps of up to 100,000 digits. It lists at most 1,000 moves, and\n"
        "then adds \"more\":true in JSON, or |... in CSV.\n\n"
        "Without X Y it reads positions from standard input, one a line, and answers\n"
        "each in order. Spaces, tabs, commas or semicolons part the heaps; files from\n"
        "spreadsheets and NumPy are read as they are.",
    .examples = "wythoff query wythoff-1000.wtb 9 12\n"
                "wythoff query wythoff-1000.wtb --format csv < positions.txt\n"
                "wythoff query blocking_4.wtp 10^100 3*10^100\n"
                "wythoff query --formula 10^30 10^30+1 --format json",
    .operands = {"FILE", "X", "Y"},
    .options = {{"--formula", nullptr,
                 "answer Wythoff's game without a table, for heaps of\nup to 100,000 digits",
                 nullptr},
                {"--format", "text|json|csv|outcome",
                 "for people (the default); a JSON object a line;\n"
                 "a CSV row a line; or just P or N",
                 nullptr}},
    .run = run,
};
