#include "play/request.h"

#include <stdio.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/arguments.h"
#include "cli/output.h"
#include "cli/text.h"
#include "input/row.h"
#include "input/stdin.h"

/* In the order of request_kind. */
static const char words[] = "hint|losing|piles|undo|help|quit";

line_reader *requests_open(void)
{
    line_reader *lines = lines_open(stdin_read, nullptr);
    if (lines && is_terminal(STDIN_FILENO))
        lines_assume_utf8(lines);
    return lines;
}

static wythoff_status parse_square(const row *typed, wythoff_position *square, wythoff_error *error)
{
    mpz_t x, y;
    mpz_inits(x, y, nullptr);
    wythoff_status status = row_read(typed, x, y, error);
    bool too_large = mpz_cmp_ui(x, WYTHOFF_MAX_SIZE) >= 0 || mpz_cmp_ui(y, WYTHOFF_MAX_SIZE) >= 0;
    *square = (wythoff_position){mpz_get_ui(x), mpz_get_ui(y)};
    mpz_clears(x, y, nullptr);
    if (status == WYTHOFF_OK && too_large)
        return FAIL(error, WYTHOFF_INVALID, "That square is outside the board");
    return status;
}

static wythoff_status parse_request(span line, request *asked, wythoff_error *error)
{
    row typed = row_split(line);
    span text = without_blanks(typed.text);
    unsigned kind = ASK_MOVE;
    if (typed.filled == 0) {
        kind = ASK_NOTHING;
    } else if (!begins_like_number(text)) {
        TRY(parse_choice(text.start, span_length(text), words, "Besides X Y, play", &kind, error));
    } else if (typed.filled == 2) {
        TRY(parse_square(&typed, &asked->move, error));
    } else {
        return FAIL(error, WYTHOFF_INVALID, "'%s' is not a square; type two numbers, such as 4 7",
                    excerpt(text.start, span_length(text)).text);
    }
    asked->kind = (request_kind)kind;
    return WYTHOFF_OK;
}

wythoff_status read_request(line_reader *lines, request *asked, wythoff_error *error)
{
    bool prompts = is_terminal(STDIN_FILENO) && is_terminal(STDOUT_FILENO);
    fputs(prompts ? "> " : "", stdout);
    TRY(flush_stdout(error));
    span line;
    wythoff_status status = lines_next(lines, &line, error);
    if (status != WYTHOFF_OK)
        return FAIL(error, status, "line %s: %s", grouped(lines_number(lines)).text,
                    error->message);
    if (!line.start) {
        fputs(prompts ? "\n" : "", stdout);
        asked->kind = ASK_QUIT;
        return WYTHOFF_OK;
    }
    asked->kind = ASK_UNCLEAR;
    if (parse_request(line, asked, &asked->complaint) == WYTHOFF_SYSTEM)
        return FAIL(error, WYTHOFF_SYSTEM, "%s", asked->complaint.message);
    return WYTHOFF_OK;
}
