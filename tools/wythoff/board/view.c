#include "board/view.h"

#include "base/arith.h"
#include "base/error.h"
#include "board/proof_source.h"
#include "cli/arguments.h"
#include "cli/progress.h"

static wythoff_status draw_window(const arguments *args, wythoff_table **table,
                                  wythoff_error *error)
{
    if (!option_given(args, "--window"))
        return FAIL(error, WYTHOFF_INVALID,
                    "%s is a proof, whose board has no end; say which part to show, as in --window "
                    "0,0,1000,1000",
                    args->operands[0]);
    uint64_t numbers[4];
    TRY(option_numbers(args, "--window", numbers, COUNT_OF(numbers), error));
    wythoff_window window = {numbers[0], numbers[1], numbers[2], numbers[3]};
    proof_source source;
    TRY(proof_source_open(args, &source, error));
    wythoff_status status = proof_source_draw(&source, window, table, error);
    wythoff_proof_close(source.proof);
    return status;
}

wythoff_status view_open_table(const arguments *args, wythoff_table **table, wythoff_error *error)
{
    bool is_proof;
    TRY(wythoff_is_proof_file(args->operands[0], &is_proof, error));
    if (is_proof)
        return draw_window(args, table, error);
    if (!option_given(args, "--level"))
        return wythoff_open(args->operands[0], table, error);
    uint64_t level = 0;
    wythoff_table *whole;
    TRY(option_number(args, "--level", 0, UINT32_MAX, &level, error));
    TRY(wythoff_open(args->operands[0], &whole, error));
    progress_bar bar = {};
    wythoff_status status =
        wythoff_open_level(whole, (uint32_t)level, progress_show, &bar, table, error);
    progress_clear(&bar);
    wythoff_close(whole);
    return status;
}

static wythoff_status check_window(const arguments *args, const wythoff_info *info,
                                   wythoff_window window, wythoff_error *error)
{
    const char *typed = option_text(args, "--window"), *path = args->operands[0];
    uint64_t right = window.x + window.width, top = window.y + window.height;
    if (window.width == 0 || window.height == 0)
        return FAIL(error, WYTHOFF_INVALID,
                    "--window %s is empty: its width and height must be at least 1", typed);
    if (MAX(right, top) > info->size)
        return FAIL(error, WYTHOFF_INVALID,
                    "--window %s reaches outside %s, which has size %s: heaps 0 to %s", typed, path,
                    grouped(info->size).text, grouped(info->size - 1).text);
    if (MIN(right, top) > info->rows)
        return FAIL(error, WYTHOFF_INVALID,
                    "--window %s reaches outside %s, a thin board whose smaller heap is below %s",
                    typed, path, grouped(info->rows).text);
    return WYTHOFF_OK;
}

wythoff_status view_from_options(const arguments *args, const wythoff_table *table,
                                 board_view *view, wythoff_error *error)
{
    const wythoff_info *info = wythoff_table_info(table);
    uint64_t numbers[] = {0, 0, info->size, info->rows};
    TRY(option_numbers(args, "--window", numbers, COUNT_OF(numbers), error));
    *view = (board_view){table, WYTHOFF_OUTCOMES, {numbers[0], numbers[1], numbers[2], numbers[3]}};
    TRY(check_window(args, info, view->window, error));
    TRY(option_choice(args, "--value", &view->value, error));
    if (view->value == WYTHOFF_OUTCOMES || info->values & view->value)
        return WYTHOFF_OK;
    if (info->is_level)
        return FAIL(error, WYTHOFF_INVALID,
                    "--level picks out positions, and has no values; leave out --value %s, or "
                    "--level",
                    view_value_name(view));
    /* The library's refusal gives the command that generates the value. */
    uint32_t corner;
    return wythoff_read_values(table, (wythoff_value)view->value, (wythoff_window){0, 0, 1, 1},
                               &corner, error);
}

const char *view_value_name(const board_view *view)
{
    if (view->value == WYTHOFF_OUTCOMES)
        return "outcome";
    return view->value == WYTHOFF_GRUNDY ? "grundy" : "depth";
}
