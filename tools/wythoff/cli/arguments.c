#include "cli/arguments.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "base/suggest.h"
#include "cli/number.h"

static bool is_word(const char *word, const char *typed, size_t length)
{
    return word && strlen(word) == length && !strncmp(word, typed, length);
}

/* The index of an option, or -1. */
static int find_option(const command *chosen, const char *typed, size_t length)
{
    for (int i = 0; i < MOST_OPTIONS; i++) {
        const option *declared = &chosen->options[i];
        if (is_word(declared->name, typed, length) || is_word(declared->alias, typed, length))
            return i;
    }
    return -1;
}

static wythoff_status refuse_option(const command *chosen, const char *typed, size_t length,
                                    wythoff_error *error)
{
    size_t dashes = strspn(typed, "-");
    suggestion nearest = {.typed = typed + dashes, .length = length - dashes};
    suggestion_offer(&nearest, "help", strlen("help"));
    for (int i = 0; i < MOST_OPTIONS && chosen->options[i].name; i++) {
        const char *name = chosen->options[i].name + strlen("--");
        suggestion_offer(&nearest, name, strlen(name));
    }
    if (nearest.best)
        return FAIL(error, WYTHOFF_INVALID, "%s has no option %.*s; did you mean --%s?",
                    chosen->name, (int)length, typed, nearest.best);
    return FAIL(error, WYTHOFF_INVALID, "%s has no option %.*s; see 'wythoff %s --help'",
                chosen->name, (int)length, typed, chosen->name);
}

/* Reads the option at **word, and moves on to its value if that is the next word. */
static wythoff_status take_option(arguments *args, char ***word, wythoff_error *error)
{
    const char *typed = **word;
    size_t length = strcspn(typed, "=");
    int index = find_option(args->command, typed, length);
    if (index < 0)
        return refuse_option(args->command, typed, length, error);

    const option *declared = &args->command->options[index];
    const char *value = typed[length] ? typed + length + 1 : nullptr;
    if (!declared->value && value)
        return FAIL(error, WYTHOFF_INVALID, "%s takes no value", declared->name);
    if (declared->value && !value) {
        value = *++*word;
        if (!value || !strncmp(value, "--", 2))
            return FAIL(error, WYTHOFF_INVALID, "%s needs a value: %s", typed, declared->value);
    }
    if (value && args->values[index] && strcmp(value, args->values[index]) != 0)
        return FAIL(error, WYTHOFF_INVALID, "%.*s is given twice, as '%s' and as '%s'", (int)length,
                    typed, args->values[index], value);
    args->values[index] = value ? value : "";
    return WYTHOFF_OK;
}

static wythoff_status take_operand(arguments *args, char *word, wythoff_error *error)
{
    if (args->command->repeats) {
        args->repeated[args->operand_count++] = word;
        args->operands[0] = args->repeated[0];
        return WYTHOFF_OK;
    }
    if (args->operand_count == MOST_OPERANDS || !args->command->operands[args->operand_count])
        return FAIL(error, WYTHOFF_INVALID,
                    "'%s' is one argument too many; see 'wythoff %s --help'", word,
                    args->command->name);
    args->operands[args->operand_count++] = word;
    return WYTHOFF_OK;
}

/* A negative number is an operand, so that its error can name the real fault. */
static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] && !isdigit((unsigned char)word[1]);
}

wythoff_status arguments_parse(const command *chosen, char **words, arguments *args,
                               wythoff_error *error)
{
    *args = (arguments){.command = chosen, .words = words, .repeated = words + 2};
    bool options_ended = false;
    for (char **word = words + 2; *word; word++) {
        if (options_ended || !is_option(*word))
            TRY(take_operand(args, *word, error));
        else if (!strcmp(*word, "--"))
            options_ended = true;
        else
            TRY(take_option(args, &word, error));
    }
    if (args->operand_count < chosen->required)
        return FAIL(error, WYTHOFF_INVALID, "%s needs %s; see 'wythoff %s --help'", chosen->name,
                    chosen->operands[args->operand_count], chosen->name);
    return WYTHOFF_OK;
}

const char *option_text(const arguments *args, const char *name)
{
    int index = find_option(args->command, name, strlen(name));
    return index < 0 ? nullptr : args->values[index];
}

bool option_given(const arguments *args, const char *name)
{
    return option_text(args, name) != nullptr;
}

/* What --help shows for the value of an option that was given. */
static const char *value_form(const arguments *args, const char *name)
{
    return args->command->options[find_option(args->command, name, strlen(name))].value;
}

wythoff_status parse_choice(const char *typed, size_t length, const char *choices, const char *what,
                            unsigned *choice, wythoff_error *error)
{
    suggestion nearest = {.typed = typed, .length = length};
    unsigned place = 0;
    for (const char *word = choices; *word; place++) {
        size_t word_length = strcspn(word, "|");
        if (word_length == length && !strncasecmp(word, typed, length)) {
            *choice = place;
            return WYTHOFF_OK;
        }
        suggestion_offer(&nearest, word, word_length);
        word += word_length + (word[word_length] == '|');
    }
    if (nearest.best)
        return FAIL(error, WYTHOFF_INVALID, "%s takes %s, not '%.*s'; did you mean %.*s?", what,
                    choices, (int)length, typed, (int)strcspn(nearest.best, "|"), nearest.best);
    return FAIL(error, WYTHOFF_INVALID, "%s takes %s, not '%.*s'", what, choices, (int)length,
                typed);
}

wythoff_status option_choice(const arguments *args, const char *name, unsigned *choice,
                             wythoff_error *error)
{
    const char *text = option_text(args, name);
    if (!text)
        return WYTHOFF_OK;
    return parse_choice(text, strlen(text), value_form(args, name), name, choice, error);
}

wythoff_status option_number(const arguments *args, const char *name, uint64_t least, uint64_t most,
                             uint64_t *number, wythoff_error *error)
{
    const char *text = option_text(args, name);
    return text ? parse_number(text, strlen(text), name, least, most, number, error) : WYTHOFF_OK;
}

wythoff_status option_threads(const arguments *args, unsigned *threads, wythoff_error *error)
{
    uint64_t number = 0;
    TRY(option_number(args, "--threads", 1, WYTHOFF_MAX_THREADS, &number, error));
    *threads = (unsigned)number;
    return WYTHOFF_OK;
}

wythoff_status option_numbers(const arguments *args, const char *name, uint64_t *numbers,
                              size_t count, wythoff_error *error)
{
    const char *text = option_text(args, name);
    if (!text)
        return WYTHOFF_OK;
    size_t given = 1;
    for (const char *at = text; *at; at++)
        given += *at == ',';
    if (given != count)
        return FAIL(error, WYTHOFF_INVALID, "%s takes %zu numbers parted by commas, %s, not '%s'",
                    name, count, value_form(args, name), text);
    for (size_t i = 0; i < count; i++) {
        size_t length = strcspn(text, ",");
        TRY(parse_number(text, length, name, 0, WYTHOFF_MAX_SIZE, &numbers[i], error));
        text += length + 1;
    }
    return WYTHOFF_OK;
}
