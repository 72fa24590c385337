/* The wythoff program: finds the command, runs it, and turns its result into an exit code. */
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/suggest.h"
#include "cli/arguments.h"
#include "cli/engine.h"
#include "cli/help.h"
#include "cli/output.h"
#include "cli/process.h"
#include "cli/report.h"
#include "commands/commands.h"

static wythoff_status find_command(const char *name, const command **found, wythoff_error *error)
{
    suggestion nearest = {.typed = name, .length = strlen(name)};
    for (const command *const *listed = commands; *listed; listed++) {
        *found = *listed;
        if (!strcmp(name, (*listed)->name))
            return WYTHOFF_OK;
        suggestion_offer(&nearest, (*listed)->name, strlen((*listed)->name));
    }
    suggestion_offer(&nearest, "--help", strlen("--help"));
    suggestion_offer(&nearest, "--version", strlen("--version"));
    if (nearest.best)
        return FAIL(error, WYTHOFF_INVALID, "'%s' is not a command; did you mean %s?", name,
                    nearest.best);
    return FAIL(error, WYTHOFF_INVALID, "'%s' is not a command%s; 'wythoff --help' lists them",
                name, name[0] == '-' ? ", and the command comes before its options" : "");
}

static bool asks_for_help(char **words)
{
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (!strcmp(*words, "--help") || !strcmp(*words, "-h"))
            return true;
    return false;
}

/* `name` is a command, or nullptr or an option for the whole program. */
static wythoff_status show_help(const char *name, wythoff_error *error)
{
    const command *chosen = nullptr;
    if (name && name[0] != '-')
        TRY(find_command(name, &chosen, error));
    if (engine_leads() && chosen)
        help_command(chosen);
    else if (engine_leads())
        help_program(commands);
    return WYTHOFF_OK;
}

static wythoff_status dispatch(char **words, wythoff_error *error)
{
    if (!words[0] || !words[1])
        return FAIL(error, WYTHOFF_INVALID, "give a command; 'wythoff --help' lists them");
    if (!strcmp(words[1], "--version")) {
        if (engine_leads())
            printf("wythoff %s (%s kernels)\n", wythoff_version(), wythoff_cpu());
        return WYTHOFF_OK;
    }
    if (!strcmp(words[1], "help"))
        return show_help(words[2], error);
    if (asks_for_help(words + 1))
        return show_help(words[1][0] == '-' ? words[2] : words[1], error);

    const command *chosen = nullptr;
    arguments args;
    TRY(find_command(words[1], &chosen, error));
    TRY(engine_admit(chosen->name, error));
    TRY(arguments_parse(chosen, words, &args, error));
    return chosen->run(&args, error);
}

static wythoff_status run(char **words, wythoff_error *error)
{
    wythoff_status status = dispatch(words, error);
    /* Results that never arrived outweigh any verdict that came with them. */
    if (status != WYTHOFF_SYSTEM)
        TRY(finish_stdout(error));
    return status;
}

int main(int, char **words)
{
    wythoff_error error = {""};
    process_start();
    wythoff_status status = engine_start(&error);
    if (status == WYTHOFF_OK)
        status = run(words, &error);
    status = engine_agree(status, &error);
    fflush(stdout);
    if (status != WYTHOFF_OK && error.message[0] && engine_leads())
        report("%s", error.message);
    engine_stop();
    return process_finish(status);
}
