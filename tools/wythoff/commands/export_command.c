/* wythoff export: a table or a proof, in a format that other programs read. */
#include <inttypes.h>

#include "base/arith.h"
#include "base/error.h"
#include "board/view.h"
#include "cli/arguments.h"
#include "cli/report.h"
#include "commands/commands.h"
#include "export/export.h"

#define FORMAT_CHOICES "pairs|bfile|csv|npy|pbm|walnut|walnut-script|dot|walnut-base|walnut-adder"

/* From WALNUT on, they are in the order of wythoff_proof_format. */
enum { PAIRS, BFILE, CSV, NPY, PBM, WALNUT };

typedef struct {
    unsigned format;
    board_view view;
    bfile_request bfile;
} request;

static wythoff_status check_proof_format(const arguments *args, wythoff_error *error)
{
    static const char *const for_boards[] = {"--window", "--value", "--sequence", "--range"};
    for (size_t i = 0; i < COUNT_OF(for_boards); i++)
        if (option_given(args, for_boards[i]))
            return FAIL(error, WYTHOFF_INVALID,
                        "--format %s is about a whole proof, and takes no %s",
                        option_text(args, "--format"), for_boards[i]);
    return WYTHOFF_OK;
}

static wythoff_status read_format(const arguments *args, unsigned *format, wythoff_error *error)
{
    if (!option_given(args, "--format"))
        return FAIL(error, WYTHOFF_INVALID, "export needs --format " FORMAT_CHOICES);
    TRY(option_choice(args, "--format", format, error));
    if (*format >= WALNUT)
        return check_proof_format(args, error);
    bool has_sequence = option_given(args, "--sequence");
    if (*format != BFILE && (has_sequence || option_given(args, "--range")))
        return FAIL(error, WYTHOFF_INVALID,
                    "--sequence and --range go with --format bfile; other formats take --window");
    if (*format == BFILE && option_given(args, "--window"))
        return FAIL(error, WYTHOFF_INVALID, "a b-file takes --range, not --window");
    if (*format == BFILE && !has_sequence)
        return FAIL(error, WYTHOFF_INVALID, "a b-file needs --sequence " SEQUENCE_CHOICES);
    return WYTHOFF_OK;
}

static wythoff_status read_request(const arguments *args, const wythoff_table *table, request *job,
                                   wythoff_error *error)
{
    TRY(view_from_options(args, table, &job->view, error));
    if ((job->format == PAIRS || job->format == PBM) && job->view.value != WYTHOFF_OUTCOMES)
        return FAIL(error, WYTHOFF_INVALID,
                    "--format %s holds outcomes only; --value %s goes with csv, npy or bfile",
                    option_text(args, "--format"), view_value_name(&job->view));
    if (job->format == BFILE)
        TRY(bfile_open(&job->view, option_text(args, "--sequence"), option_text(args, "--range"),
                       &job->bfile, error));
    return WYTHOFF_OK;
}

static wythoff_status put_request(const request *job, export_buffer *out, wythoff_error *error)
{
    switch (job->format) {
    case PAIRS:
        return export_pairs(&job->view, out, error);
    case BFILE:
        return export_bfile(&job->bfile, out, error);
    case CSV:
        return export_csv(&job->view, out, error);
    case NPY:
        return export_npy(&job->view, out, error);
    default:
        return export_pbm(&job->view, out, error);
    }
}

static wythoff_status export_table(const arguments *args, const wythoff_table *table, request *job,
                                   wythoff_error *error)
{
    TRY(read_request(args, table, job, error));
    const wythoff_info *info = wythoff_table_info(table);
    if (job->format == PAIRS && info->rows < info->size && !option_given(args, "--window"))
        report("these are the pairs with y below %s; for all the pairs of this thin board, add "
               "--window 0,0,%" PRIu64 ",%" PRIu64,
               grouped(info->rows).text, info->rows, info->size);

    output file;
    TRY(output_open(&file, option_text(args, "--output"), args->operands[0], error));
    export_buffer out;
    export_start(&out, &file);
    return output_close(&file, export_finish(&out, put_request(job, &out, error), error), error);
}

static wythoff_status open_board(const arguments *args, unsigned format, wythoff_table **table,
                                 wythoff_error *error)
{
    bool is_proof;
    TRY(wythoff_is_proof_file(args->operands[0], &is_proof, error));
    if (format != BFILE || !is_proof)
        return view_open_table(args, table, error);
    proof_source source;
    TRY(proof_source_open(args, &source, error));
    wythoff_status status = bfile_draw_board(&source, option_text(args, "--sequence"),
                                             option_text(args, "--range"), table, error);
    wythoff_proof_close(source.proof);
    return status;
}

static wythoff_status run(const arguments *args, wythoff_error *error)
{
    request job = {};
    TRY(read_format(args, &job.format, error));
    if (job.format >= WALNUT)
        return export_proof_text(args, (wythoff_proof_format)(job.format - WALNUT), error);
    wythoff_table *table;
    TRY(open_board(args, job.format, &table, error));
    wythoff_status status = export_table(args, table, &job, error);
    wythoff_sequence_close(job.bfile.sequence);
    wythoff_close(table);
    return status;
}

const command export_command = {
    .name = "export",
    .summary = "write pairs, an OEIS b-file, CSV, an array, a bitmap or an automaton",
    .usage = "FILE --format FORMAT [-o FILE] [--window X0,Y0,W,H] [OPTION...]\n"
             "FILE --format bfile --sequence NAME [--range FROM:TO] [-o FILE]",
    .description = "Writes a table, or a part of one, for other programs.\n"
                   "\n"
                   "  pairs  'x y' lines: the P-positions with x <= y, sorted\n"
                   "  bfile  'n a(n)' lines, as far as the board settles the sequence\n"
                   "  csv    'x,y,VALUE' rows, x varying fastest\n"
                   "  npy    a NumPy array, a[y - Y0, x - X0]; an outcome is 1 for P\n"
                   "  pbm    a bitmap, P black, with the smallest y at the bottom\n"
                   "\n"
                   "A proof gives those too, with --window or --range. Only a proof gives:\n"
                   "\n"
                   "  walnut         its automaton, for the theorem prover Walnut\n"
                   "  walnut-script  commands with which Walnut proves the same theorem\n"
                   "  dot            a drawing of the automaton, for Graphviz\n"
                   "  walnut-base, walnut-adder\n"
                   "                 a numeration that Walnut lacks; the script says when",
    .examples = "wythoff export wythoff-1000.wtb --format pairs\n"
                "wythoff export wythoff-1000.wtb --format npy --window 0,0,64,64 -o corner.npy\n"
                "wythoff export wythoff-1000.wtb --format bfile --sequence lower --range 1:100\n"
                "wythoff export blocking_4.wtp --format walnut-script",
    .operands = {"FILE"},
    .required = 1,
    .options =
        {
            {"--format", FORMAT_CHOICES, "what to write", nullptr},
            {"--output", "FILE", "where to write it; standard output by default", "-o"},
            {"--value", VALUE_CHOICES, "what to give for a position; outcome by default", nullptr},
            LEVEL_OPTION,
            WINDOW_OPTION,
            {"--sequence", "NAME",
             "lower or upper: x or y of pair n\n"
             "partner: the smallest y with (n, y) P\n"
             "row:R, diagonal or antidiagonals: of --value\n"
             "triangle: of --value, x from 0 to y in each row",
             nullptr},
            {"--range", "FROM:TO", "the terms to write, both included; FROM: runs to the end",
             nullptr},
        },
    .run = run,
};
