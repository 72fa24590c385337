#include "automata/walnut_text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "automata/minimise.h"
#include "base/error.h"

constexpr uint32_t ANY_DIGIT = UINT32_MAX; /* written "*" */

static const char *const short_names[][2] = {
    {"fibonacci", "fib"}, {"pell", "pell"}, {"tribonacci", "trib"}};

walnut_name walnut_name_of(const numeration *numbers)
{
    walnut_name name;
    const char *list = strchr(numbers->name, ':');
    if (list)
        snprintf(name.text, sizeof name.text, "msd_%s%.30s", numbers->order > 1 ? "rec_" : "",
                 list + 1);
    for (size_t i = 0; i < COUNT_OF(short_names); i++)
        if (!strcmp(numbers->name, short_names[i][0]))
            snprintf(name.text, sizeof name.text, "msd_%s", short_names[i][1]);
    for (char *comma; (comma = strchr(name.text, ','));)
        *comma = '_';
    return name;
}

/* `name` is what follows "msd_". */
static wythoff_status parse_walnut_name(const char *name, numeration *numbers)
{
    char ours[128];
    bool listed = !strncmp(name, "rec_", strlen("rec_"));
    snprintf(ours, sizeof ours, "%s:%s", listed ? "recurrence" : "base",
             name + (listed ? strlen("rec_") : 0));
    for (char *gap; (gap = strchr(ours, '_'));)
        *gap = ',';
    for (size_t i = 0; i < COUNT_OF(short_names); i++)
        if (!strcmp(name, short_names[i][1]))
            return numeration_parse(short_names[i][0], numbers, nullptr);
    return numeration_parse(ours, numbers, nullptr);
}

wythoff_status walnut_read_numeration(text_lines *in, numeration *numbers, wythoff_error *error)
{
    char first[64], second[64], more[2];
    if (!in->line)
        return FAIL(error, WYTHOFF_INVALID, "%s is empty", in->name);
    if (sscanf(in->line, "%63s %63s %1s", first, second, more) != 2 || strcmp(first, second) != 0 ||
        strncmp(first, "msd_", strlen("msd_")) != 0)
        return FAIL(error, WYTHOFF_INVALID,
                    "%s, line %zu: an automaton begins by naming one numeration twice, most "
                    "significant digit first, as in 'msd_fib msd_fib'; this is '%.60s'",
                    in->name, in->number, in->line);
    if (parse_walnut_name(first + strlen("msd_"), numbers))
        return FAIL(error, WYTHOFF_INVALID,
                    "%s, line %zu: the numeration %s is unknown; use msd_fib, msd_pell, msd_trib, "
                    "msd_K for a base up to 16, or one like msd_rec_3_1 for recurrence:3,1",
                    in->name, in->number, first);
    text_lines_next(in);
    return WYTHOFF_OK;
}

/* A state's line has two numbers, and a transition's three. Any other has `count` 0. */
typedef struct {
    size_t count;
    uint32_t at[3];
} line_numbers;

static bool take_number(const char **text, bool may_be_any, uint32_t *number)
{
    enum { LONGEST = 9 };
    const char *start = *text + strspn(*text, " \t");
    bool any = may_be_any && *start == '*';
    size_t length = any ? 1 : strspn(start, "0123456789");
    *number = any ? ANY_DIGIT : (uint32_t)strtoul(start, nullptr, 10);
    *text = start + length;
    return length >= 1 && length <= LONGEST;
}

static line_numbers split_line(const char *line)
{
    line_numbers found = {};
    bool is_transition = strstr(line, "->");
    bool ok = take_number(&line, is_transition, &found.at[0]) &&
              take_number(&line, is_transition, &found.at[1]);
    if (ok && is_transition) {
        line += strspn(line, " \t");
        ok = !strncmp(line, "->", 2);
        line += ok ? 2 : 0;
        ok = ok && take_number(&line, false, &found.at[2]);
    }
    found.count = !ok || *line ? 0 : is_transition ? 3 : 2;
    return found;
}

static bool is_in_states(const text_lines *in)
{
    return in->line && !isalpha((unsigned char)in->line[0]);
}

static bool refuse_line(workshop *work, const text_lines *in, const char *why)
{
    return workshop_fail(work, WYTHOFF_INVALID, "%s, line %zu: '%.60s' %s", in->name, in->number,
                         in->line, why);
}

/* The first pass, which numbers the states as they come: a transition may lead to a later one. */
static void list_states(workshop *work, text_lines in, tuple_set *states)
{
    for (; is_in_states(&in) && workshop_has_memory(work, !states->failed); text_lines_next(&in)) {
        line_numbers line = split_line(in.line);
        uint32_t known = states->count;
        if (!line.count)
            refuse_line(work, &in,
                        "is neither a state, like '3 1', nor a transition, like '0 1 -> 3'");
        else if (!known && (line.count != 2 || line.at[0] != 0))
            refuse_line(work, &in,
                        "comes first, where state 0 must: '0 1' if it accepts, or '0 0'");
        else if (line.count == 2 && line.at[1] > 1)
            refuse_line(work, &in, "gives a state an output that is neither 0 nor 1");
        else if (line.count == 2 && tuples_number(states, line.at, 1) < known && !states->failed)
            refuse_line(work, &in, "begins a state that has been given before");
    }
    if (workshop_has_memory(work, !states->failed) && !states->count)
        workshop_fail(work, WYTHOFF_INVALID, "%s has no states", in.name);
}

static void add_transition(workshop *work, const text_lines *in, tuple_set *states, uint32_t *row)
{
    line_numbers line = split_line(in->line);
    uint32_t digits = work->numbers->digits, known = states->count;
    uint32_t target = START + tuples_number(states, &line.at[2], 1);
    if (workshop_has_memory(work, !states->failed) && states->count > known)
        refuse_line(work, in, "leads to a state that is never given");
    for (int track = 0; track < 2; track++)
        if (line.at[track] >= digits && line.at[track] != ANY_DIGIT)
            refuse_line(work, in, "has a digit that the numeration doesn't have");
    for (uint32_t letter = 0; letter < digits * digits; letter++) {
        if ((line.at[0] != ANY_DIGIT && line.at[0] != letter / digits) ||
            (line.at[1] != ANY_DIGIT && line.at[1] != letter % digits))
            continue;
        if (row[letter] != DEAD && row[letter] != target)
            refuse_line(work, in, "is a second transition on the same digits");
        row[letter] = target;
    }
}

const automaton *walnut_read_states(workshop *work, text_lines *in)
{
    tuple_set states = {.width = 1};
    list_states(work, *in, &states);
    automaton *built = automaton_begin(work, 2);
    uint32_t *row = nullptr;
    for (; is_in_states(in) && !work->status; text_lines_next(in)) {
        line_numbers line = split_line(in->line);
        if (line.count == 2)
            row = automaton_add_state(work, built, line.at[1], tuples_bytes(&states));
        else if (row)
            add_transition(work, in, &states, row);
    }
    tuples_free(&states);
    return automaton_minimise(work, built);
}

void walnut_write_states(const numeration *numbers, const automaton *of, buffer *text)
{
    if (accepts_nothing(of))
        buffer_print(text, "0 0\n");
    for (uint32_t state = START; state < of->states; state++) {
        const uint32_t *row = state_row(of, state);
        buffer_print(text, "%u %u\n", state - START, state_value(of, state));
        for (uint32_t letter = 0; letter < of->letters; letter++) {
            if (row[letter] == DEAD)
                continue;
            for (unsigned track = 0; track < of->tracks; track++)
                buffer_print(text, "%u ", letter_digit(letter, numbers->digits, of->tracks, track));
            buffer_print(text, "-> %u\n", row[letter] - START);
        }
    }
}
