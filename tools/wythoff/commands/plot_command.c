/* wythoff plot: a picture of a table. */
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "board/pairs_corner.h"
#include "board/view.h"
#include "cli/arguments.h"
#include "cli/report.h"
#include "commands/commands.h"
#include "plot/formats.h"

typedef wythoff_status format_fn(const figure *picture, const output *out, wythoff_error *error);

static wythoff_status choose_format(const char *path, format_fn **format, wythoff_error *error)
{
    if (!path)
        return FAIL(error, WYTHOFF_INVALID, "plot needs -o FILE.png or -o FILE.svg");
    const char *ending = strrchr(path, '.');
    if (ending && !strcasecmp(ending, ".png"))
        *format = write_png;
    else if (ending && !strcasecmp(ending, ".svg"))
        *format = write_svg;
    else
        return FAIL(error, WYTHOFF_INVALID,
                    "%s names no picture format that plot writes; end it with .png or .svg", path);
    return WYTHOFF_OK;
}

static wythoff_status draw(const board_view *view, const title *heading, int pixels,
                           format_fn *format, const output *out, wythoff_error *error)
{
    figure picture;
    TRY(figure_make(view, heading, pixels, &picture, error));
    wythoff_status status = format(&picture, out, error);
    figure_free(&picture);
    return status;
}

/* A picture of the whole board would show such pairs as one speck. */
static wythoff_status note_if_cornered(const wythoff_table *table, wythoff_error *error)
{
    uint64_t side;
    TRY(find_pairs_corner(table, &side, error));
    if (side)
        report("every pair on this board is near the corner; to see them, add --window 0,0,%" PRIu64
               ",%" PRIu64,
               side, side);
    return WYTHOFF_OK;
}

static wythoff_status plot_table(const arguments *args, const wythoff_table *table,
                                 wythoff_error *error)
{
    const char *path = option_text(args, "--output");
    uint64_t pixels = DEFAULT_PIXELS;
    TRY(option_number(args, "--pixels", 1, MOST_PIXELS, &pixels, error));
    board_view view;
    TRY(view_from_options(args, table, &view, error));
    format_fn *format;
    TRY(choose_format(path, &format, error));
    title heading;
    TRY(title_make(option_text(args, "--title"), wythoff_table_info(table), &heading, error));
    if (view.value == WYTHOFF_OUTCOMES && !option_given(args, "--window"))
        TRY(note_if_cornered(table, error));
    output out;
    TRY(output_open(&out, path, args->operands[0], error));
    if (format == write_png && !title_suits_font(&heading))
        report("a PNG shows a box for each character of --title that its font lacks; an SVG shows "
               "them all");
    return output_close(&out, draw(&view, &heading, (int)pixels, format, &out, error), error);
}

static wythoff_status run(const arguments *args, wythoff_error *error)
{
    wythoff_table *table;
    TRY(view_open_table(args, &table, error));
    wythoff_status status = plot_table(args, table, error);
    wythoff_close(table);
    return status;
}

const command plot_command = {
    .name = "plot",
    .summary = "draw a table or a proof, as PNG or SVG",
    .usage = "FILE -o FILE.png|FILE.svg [--value VALUE] [--window X0,Y0,W,H] [OPTION...]",
    .description = "Draws the P-positions, or a heat map of Grundy values or depths, with (0, 0)\n"
                   "at the bottom left. No P-position vanishes when a large board is scaled down,\n"
                   "and areas are shaded by how much of them is P. A proof needs --window.",
    .examples = "wythoff plot wythoff-1000.wtb -o beams.png\n"
                "wythoff plot wythoff-1000-grundy.wtb -o g.svg --value grundy --window 0,0,16,16",
    .operands = {"FILE"},
    .required = 1,
    .options =
        {
            {"--output", "FILE", "the picture; its name ends with .png or .svg", "-o"},
            {"--value", VALUE_CHOICES, "what to draw; outcome by default", nullptr},
            LEVEL_OPTION,
            WINDOW_OPTION,
            {"--pixels", "N", "the picture's width and greatest height; 1200 by default", nullptr},
            {"--title", "TEXT", "the heading; the rules and the size by default", nullptr},
        },
    .run = run,
};
