/* Any text as a SPEC. What is accepted has a canonical form that reads back, and moves that agree.
 */
#include "fuzz.h"

typedef struct {
    const wythoff_rules *rules;
    wythoff_position from;
    size_t count;
} listing;

static void assert_reads_as(const char *text, const wythoff_rules *rules)
{
    wythoff_rules *again;
    assert(wythoff_rules_parse(text, &again, nullptr) == WYTHOFF_OK);
    assert(!strcmp(wythoff_rules_spec(again), wythoff_rules_spec(rules)));
    wythoff_rules_free(again);
}

static bool count_option(void *context, wythoff_position option)
{
    listing *options = context;
    assert(wythoff_is_move(options->rules, options->from, option));
    options->count++;
    return true;
}

static void assert_each_move_is_listed_once(const wythoff_rules *rules, wythoff_position from)
{
    listing options = {rules, from, 0};
    wythoff_each_option(rules, from, count_option, &options);
    size_t moves = 0;
    for (uint64_t x = 0; x <= from.x + from.y; x++)
        for (uint64_t y = 0; x + y <= from.x + from.y; y++)
            moves += wythoff_is_move(rules, from, (wythoff_position){x, y});
    assert(moves == options.count && wythoff_game_over(rules, from) == (moves == 0));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *spec = strndup((const char *)data, size);
    wythoff_rules *rules;
    wythoff_error error = {""};
    if (was_accepted(wythoff_rules_parse(spec, &rules, &error), &error)) {
        assert_reads_as(wythoff_rules_spec(rules), rules);
        assert_reads_as(wythoff_rules_name(rules), rules);
        assert_each_move_is_listed_once(rules, (wythoff_position){size % 7, size % 13});
        wythoff_rules_free(rules);
    }
    free(spec);
    return 0;
}
