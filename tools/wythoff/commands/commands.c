#include "commands/commands.h"

const command *const commands[] = {
    /* Making and checking tables and proofs */
    &generate_command,
    &prove_command,
    &verify_command,
    &query_command,
    &info_command,

    /* Taking results out */
    &export_command,
    &plot_command,
    &analyze_command,
    &diff_command,

    /* Playing */
    &play_command,
    &page_command,

    nullptr,
};
