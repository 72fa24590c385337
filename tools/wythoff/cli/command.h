/* A command of the program, as data. The parser and --help both read it, so they can't disagree. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "wythoff.h"

enum { MOST_OPERANDS = 3, MOST_OPTIONS = 12 };

typedef struct {
    const char *name;  /* "--format" */
    const char *value; /* "FILE", or choices such as "text|json"; nullptr for a flag */
    const char *help;  /* a phrase; a '\n' continues it on the next line */
    const char *alias; /* "-o", or nullptr */
} option;

typedef struct arguments arguments;

typedef struct {
    const char *name;
    const char *summary;     /* a phrase for the list of commands */
    const char *usage;       /* what follows "wythoff NAME"; a line for each form */
    const char *description; /* lines of up to 80 columns, with no '\n' after the last */
    const char *examples;    /* likewise, each a whole command */
    const char *operands[MOST_OPERANDS]; /* their names, such as "FILE" */
    size_t required;                     /* how many of them must be given */
    bool repeats;                        /* its one operand may be given any number of times */
    option options[MOST_OPTIONS];
    void (*more_help)(void); /* prints a section after the options; may be nullptr */

    /* The result is the exit code. The caller flushes and checks standard output, then shows
     * *error. That starts empty: leave it so to exit with a code and say nothing. */
    wythoff_status (*run)(const arguments *args, wythoff_error *error);
} command;

#endif
