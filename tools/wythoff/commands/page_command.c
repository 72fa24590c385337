/* wythoff page: Corner the Queen as one HTML file. */
#include "base/error.h"
#include "cli/help.h"
#include "cli/output.h"
#include "commands/commands.h"
#include "page/page.h"
#include "play/setup.h"

enum { USUAL_SIZE = 27 }; /* holds the puzzle at (16, 26) */

static_assert((int)MOST_PAGE_SIZE <= (int)MOST_SIZE_WITH_DEPTH, "a page needs depth");

static wythoff_status save_page(const wythoff_table *table, const arguments *args,
                                wythoff_error *error)
{
    wythoff_position start;
    TRY(choose_start(args, table, &start, error));
    output out;
    TRY(output_open(&out, option_text(args, "--output"), nullptr, error));
    return output_close(&out, write_page(out.stream, table, start, error), error);
}

static wythoff_status run(const arguments *args, wythoff_error *error)
{
    if (!option_given(args, "--output"))
        return FAIL(error, WYTHOFF_INVALID, "page needs a file to write: add -o queen.html");
    wythoff_table *table;
    TRY(solve_for_play(args, USUAL_SIZE, MOST_PAGE_SIZE, &table, error));
    wythoff_status status = save_page(table, args, error);
    wythoff_close(table);
    return status;
}

const command page_command = {
    .name = "page",
    .summary = "write Corner the Queen as a web page that works offline",
    .usage = "-o FILE.html [--size SIZE] [--rules SPEC] [--start X,Y]",
    .description = "Solves a board and writes it into one HTML file, to open in any browser: play\n"
                   "against the table, watch it being worked backwards, see the pattern, and try\n"
                   "the puzzles. The page makes no request to any server.",
    .examples = "wythoff page -o queen.html\n"
                "wythoff page -o maharaja.html --rules maharaja --size 16 --start 9,12",
    .options = {{"--output", "FILE.html", "the file to write", "-o"},
                {"--size", "SIZE", "the board, up to 256 (default 27, or enough for --start)",
                 nullptr},
                {"--rules", "SPEC", "the game (default wythoff)", nullptr},
                {"--start", "X,Y", "the queen's first square (default: one that wins)", nullptr}},
    .more_help = help_rules,
    .run = run,
};
