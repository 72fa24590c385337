#include "play/screen.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/arith.h"
#include "base/error.h"
#include "cli/output.h"
#include "play/phrases.h"

enum {
    MOST_SIDE = 40,
    SQUARE_WIDTH = 3,
    LINES_AROUND_BOARD = 7,
    MOST_STONES_DRAWN = 60,
    PAIR_COLUMNS = 16,
    MOST_PAIRS_LISTED = 16
};

/* A finish is a square of `loss`: whoever moves there wins. A trap is a square of `win`. */
typedef enum {
    PLAIN,
    LEGAL,
    LOSING,
    LEGAL_AND_LOSING,
    FINISH,
    LEGAL_FINISH,
    TRAP,
    LEGAL_TRAP,
    QUEEN,
    OFF_BOARD
} square;

static const struct {
    const char *mark, *colour;
} looks[] = {
    [PLAIN] = {".", "2"},   [LEGAL] = {"+", "36"},
    [LOSING] = {"o", "33"}, [LEGAL_AND_LOSING] = {"@", "1;33"},
    [FINISH] = {"*", "33"}, [LEGAL_FINISH] = {"+*", "1;33"},
    [TRAP] = {"!", "31"},   [LEGAL_TRAP] = {"+!", "1;31"},
    [QUEEN] = {"Q", "1;7"}, [OFF_BOARD] = {" ", "0"},
};

static bool wants_colour(void)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return is_terminal(STDOUT_FILENO) && !(refusal && *refusal) &&
           !(terminal && !strcmp(terminal, "dumb"));
}

/* Measured each time, because a window can be resized. A pipe has no edges. */
static uint64_t side_that_fits(void)
{
    struct winsize window;
    if (!is_terminal(STDOUT_FILENO) || ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) ||
        !window.ws_row || !window.ws_col)
        return MOST_SIDE;
    int side = MIN(window.ws_row - LINES_AROUND_BOARD, window.ws_col / SQUARE_WIDTH - 1);
    return (uint64_t)MIN(MAX(side, 0), MOST_SIDE);
}

static square square_at(const wythoff_info *info, wythoff_position queen, wythoff_position at,
                        bool losing)
{
    if (at.x == queen.x && at.y == queen.y)
        return QUEEN;
    if (MIN(at.x, at.y) >= info->rows)
        return OFF_BOARD;
    bool legal = wythoff_is_move(info->rules, queen, at);
    wythoff_role ending = wythoff_ending(info->rules, at);
    if (ending == WYTHOFF_TERM_LOSS)
        return legal ? LEGAL_FINISH : FINISH;
    if (ending == WYTHOFF_TERM_WIN)
        return legal ? LEGAL_TRAP : TRAP;
    if (legal)
        return losing ? LEGAL_AND_LOSING : LEGAL;
    return losing ? LOSING : PLAIN;
}

static void print_square(square kind, bool colour)
{
    const char *mark = looks[kind].mark;
    printf("%*s", SQUARE_WIDTH - (int)strlen(mark), "");
    if (colour)
        printf("\033[%sm%s\033[0m", looks[kind].colour, mark);
    else
        fputs(mark, stdout);
}

static void print_grid(const wythoff_info *info, wythoff_position queen, uint64_t side,
                       const uint8_t *losing)
{
    bool colour = wants_colour();
    for (uint64_t y = side; y-- > 0;) {
        printf("\n%*" PRIu64, SQUARE_WIDTH, y);
        for (uint64_t x = 0; x < side; x++)
            print_square(square_at(info, queen, (wythoff_position){x, y}, losing[y * side + x]),
                         colour);
    }
    printf("\n%*s", SQUARE_WIDTH, "");
    for (uint64_t x = 0; x < side; x++)
        printf("%*" PRIu64, SQUARE_WIDTH, x);
    putchar('\n');
}

wythoff_status show_board(const wythoff_table *table, wythoff_position queen, bool with_losing,
                          wythoff_error *error)
{
    const wythoff_info *info = wythoff_table_info(table);
    uint64_t room = side_that_fits(), side = MIN(info->size, room);
    if (MAX(queen.x, queen.y) >= side)
        return WYTHOFF_OK;
    uint8_t losing[MOST_SIDE * MOST_SIDE] = {};
    if (with_losing)
        TRY(wythoff_overview(table, (wythoff_window){0, 0, side, side}, (uint32_t)side,
                             (uint32_t)side, losing, error));
    print_grid(info, queen, side, losing);
    printf("     Q queen   + legal move%s%s%s\n", with_losing ? "   o losing   @ both" : "",
           wythoff_rules_have(info->rules, "loss") ? "   * you win" : "",
           wythoff_rules_have(info->rules, "win") ? "   ! you lose" : "");
    return WYTHOFF_OK;
}

static void print_pile(char name, uint64_t stones)
{
    printf("%c: %2" PRIu64 " ", name, stones);
    if (stones > MOST_STONES_DRAWN)
        printf("stones, too many to draw");
    else
        for (uint64_t i = 0; i < stones; i++)
            fputs(i % 5 ? "o" : " o", stdout);
    putchar('\n');
}

void show_piles(wythoff_position queen)
{
    print_pile('x', queen.x);
    print_pile('y', queen.y);
}

wythoff_status show_pairs(const wythoff_table *table, wythoff_position queen, wythoff_error *error)
{
    uint64_t last = MIN(queen.x, queen.y), width = MIN(last + 1, PAIR_COLUMNS);
    wythoff_window window = {last + 1 - width, 0, width, wythoff_table_info(table)->size};
    wythoff_cursor *cursor;
    TRY(wythoff_cursor_open(table, window, &cursor, error));
    wythoff_position pairs[MOST_PAIRS_LISTED + 1];
    size_t count;
    wythoff_status status = wythoff_cursor_next(cursor, pairs, COUNT_OF(pairs), &count, error);
    wythoff_cursor_close(cursor);
    TRY(status);

    printf("Losing squares whose smaller heap is %" PRIu64 " to %" PRIu64 ", either way round:\n ",
           window.x, last);
    for (size_t i = 0; i < count; i++)
        printf(" %s", i < MOST_PAIRS_LISTED ? named(pairs[i]).text : "...");
    puts(count ? "" : " none");
    return WYTHOFF_OK;
}
