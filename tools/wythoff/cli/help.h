/* --help, on standard output. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/command.h"

/* `list` ends with nullptr. */
void help_program(const command *const *list);
void help_command(const command *chosen);

/* The terms and names of a SPEC: the `more_help` of a command that takes --rules. */
void help_rules(void);

#endif
