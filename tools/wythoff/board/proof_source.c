#include "board/proof_source.h"

#include "base/error.h"
#include "cli/arguments.h"
#include "cli/progress.h"

wythoff_status proof_source_open(const arguments *args, proof_source *source, wythoff_error *error)
{
    uint64_t level = 0;
    unsigned value = WYTHOFF_OUTCOMES;
    TRY(option_number(args, "--level", 0, UINT32_MAX, &level, error));
    TRY(option_choice(args, "--value", &value, error));
    if (value != WYTHOFF_OUTCOMES)
        return FAIL(error, WYTHOFF_INVALID,
                    "--value %s needs a table, and %s is a proof, which holds only outcomes and "
                    "any levels",
                    option_text(args, "--value"), args->operands[0]);
    source->level = (uint32_t)level;
    return wythoff_proof_open(args->operands[0], &source->proof, error);
}

wythoff_status proof_source_draw(const proof_source *source, wythoff_window window,
                                 wythoff_table **table, wythoff_error *error)
{
    progress_bar bar = {};
    wythoff_run shown = {.progress = progress_show, .context = &bar};
    wythoff_status status =
        wythoff_proof_window(source->proof, source->level, window, &shown, table, error);
    progress_clear(&bar);
    return status;
}
