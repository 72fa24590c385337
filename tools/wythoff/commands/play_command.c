/* wythoff play: Corner the Queen in the terminal. */
#include "base/error.h"
#include "cli/help.h"
#include "commands/commands.h"
#include "play/game.h"
#include "play/setup.h"

enum { HUMAN, COMPUTER };
enum { USUAL_SIZE = 13 }; /* with the rules, it fits a terminal of 24 lines */

static wythoff_status get_table(const arguments *args, wythoff_table **table, wythoff_error *error)
{
    const char *path = args->operands[0];
    if (!path)
        return solve_for_play(args, USUAL_SIZE, WYTHOFF_MAX_SIZE, table, error);
    if (option_given(args, "--size") || option_given(args, "--rules"))
        return FAIL(error, WYTHOFF_INVALID,
                    "%s has a size and rules of its own; give a FILE, or --size and --rules", path);
    return wythoff_open(path, table, error);
}

static wythoff_status play_on(const wythoff_table *table, const arguments *args, unsigned first,
                              wythoff_error *error)
{
    wythoff_position start;
    TRY(check_playable(args, wythoff_table_info(table)->rules, error));
    TRY(choose_start(args, table, &start, error));
    return play_game(table, start, first == COMPUTER, error);
}

static wythoff_status run(const arguments *args, wythoff_error *error)
{
    unsigned first = HUMAN;
    TRY(option_choice(args, "--first", &first, error));
    wythoff_table *table;
    TRY(get_table(args, &table, error));
    wythoff_status status = play_on(table, args, first, error);
    wythoff_close(table);
    return status;
}

const command play_command = {
    .name = "play",
    .summary = "play Corner the Queen against a table, in the terminal",
    .usage = "[FILE] [--size SIZE] [--rules SPEC] [--start X,Y] [--first human|computer]",
    .description = "Plays against the table in FILE, or against a board solved on the spot.\n"
                   "On your turn, type the square to move to as X Y, or one of these:\n"
                   "  hint    the move that the computer would make\n"
                   "  losing  show or hide the losing squares\n"
                   "  piles   show or hide the position as two heaps of stones\n"
                   "  undo    take back your last move\n"
                   "  help    the rules\n"
                   "  quit    stop, as the end of the input does",
    .examples = "wythoff play\n"
                "wythoff play --rules maharaja --start 9,12 --first computer\n"
                "wythoff play wythoff-1000.wtb",
    .operands = {"FILE"},
    .options = {{"--size", "SIZE", "the board to solve (default 13, or enough for --start)",
                 nullptr},
                {"--rules", "SPEC", "the game to solve (default wythoff)", nullptr},
                {"--start", "X,Y", "the queen's square (default: one that wins)", nullptr},
                {"--first", "human|computer", "who moves first (default human)", nullptr}},
    .more_help = help_rules,
    .run = run,
};
