/* A command line, parsed against its command.
 *
 * Options may stand before or after the operands, as `--name value` or `--name=value`, and `--`
 * ends them. The getters take an option's long name, and leave their result as it was if the option
 * wasn't given: set the default first.
 */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/command.h"

struct arguments {
    const command *command;
    char **words;                        /* the whole command line, ended by nullptr */
    const char *operands[MOST_OPERANDS]; /* nullptr past the last */
    size_t operand_count;
    char **repeated; /* every operand, for a command whose operand repeats */
    const char *values[MOST_OPTIONS];
};

/* words[0] is the program and words[1] the command. An operand that repeats is gathered in the
 * words after those, in place of what stood there. */
wythoff_status arguments_parse(const command *chosen, char **words, arguments *args,
                               wythoff_error *error);

/* An option's value, "" for a flag, or nullptr if it wasn't given. */
const char *option_text(const arguments *args, const char *name);
bool option_given(const arguments *args, const char *name);

/* The place of the value, from 0, among the option's choices: 1 for "json" in "text|json". */
wythoff_status option_choice(const arguments *args, const char *name, unsigned *choice,
                             wythoff_error *error);

/* A number from `least` to `most`, in any form that number.h reads. */
wythoff_status option_number(const arguments *args, const char *name, uint64_t least, uint64_t most,
                             uint64_t *number, wythoff_error *error);

/* --threads, or 0 if it wasn't given. */
wythoff_status option_threads(const arguments *args, unsigned *threads, wythoff_error *error);

/* Exactly `count` numbers up to WYTHOFF_MAX_SIZE, parted by commas, such as X,Y. */
wythoff_status option_numbers(const arguments *args, const char *name, uint64_t *numbers,
                              size_t count, wythoff_error *error);

/* The place of the first `length` bytes of `typed` among `choices`, whatever their letter case.
 * The error suggests the nearest, and calls the word `what`. */
wythoff_status parse_choice(const char *typed, size_t length, const char *choices, const char *what,
                            unsigned *choice, wythoff_error *error);

#endif
