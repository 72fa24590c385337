/* The commands, in the order that --help lists them. Each is defined in the file of its name. */
#ifndef COMMANDS_COMMANDS_H
#define COMMANDS_COMMANDS_H

#include "cli/command.h"

/* Making and checking tables and proofs */
extern const command generate_command, prove_command, verify_command, query_command, info_command;

/* Taking results out */
extern const command export_command;
extern const command plot_command;
extern const command analyze_command;
extern const command diff_command;

/* Playing */
extern const command play_command, page_command;

/* Ends with nullptr. */
extern const command *const commands[];

#endif
