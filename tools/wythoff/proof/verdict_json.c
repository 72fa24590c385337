/* The verdict for programs: one JSON object. Its keys are a contract. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "proof/verdict.h"

static void print_string(const char *key, const char *text)
{
    printf(",\"%s\":%s", key, text ? "\"" : "null");
    if (!text)
        return;
    for (const char *at = text; *at; at++)
        if (*at == '"' || *at == '\\' || (unsigned char)*at < ' ')
            printf("\\u%04x", (unsigned)*at);
        else
            putchar(*at);
    putchar('"');
}

static void print_number(const char *key, bool known, uint64_t number)
{
    if (known)
        printf(",\"%s\":%" PRIu64, key, number);
    else
        printf(",\"%s\":null", key);
}

/* As in `query`, a heap from 2^53 up is a string, since many JSON readers would round it. */
static void print_heap(const char *before, const char *digits)
{
    const char *quote = strtoull(digits, nullptr, 10) >> 53 ? "\"" : "";
    printf("%s%s%s%s", before, quote, digits, quote);
}

static void print_guesses(const wythoff_findings *findings)
{
    static const char *const fates[] = {[WYTHOFF_GUESS_PROVED] = "proved",
                                        [WYTHOFF_GUESS_REFUTED] = "refuted",
                                        [WYTHOFF_GUESS_UNCHECKED] = "unchecked",
                                        [WYTHOFF_GUESS_TOO_LARGE] = "too_large",
                                        [WYTHOFF_GUESS_TOO_HARD] = "too_hard"};
    fputs(",\"guesses\":[", stdout);
    for (size_t i = 0; i < findings->guess_count; i++) {
        const wythoff_guess *guess = &findings->guesses[i];
        printf("%s{\"numeration\":\"%s\",\"size\":%" PRIu64 ",\"states\":%" PRIu64
               ",\"fate\":\"%s\"}",
               i ? "," : "", guess->numeration, guess->size, guess->states, fates[guess->fate]);
    }
    putchar(']');
}

void verdict_print_json(const verdict *reached)
{
    const wythoff_findings *findings = reached->findings;
    bool undecided = reached->status == WYTHOFF_UNDECIDED;
    printf("{\"proved\":%s", reached->proof ? "true" : "false");
    print_string("rules", wythoff_rules_spec(findings->rules));
    print_string("numeration", findings->numeration);
    print_number("states", findings->numeration, findings->states);
    if (findings->counterexample.x) {
        print_heap(",\"counterexample\":[", findings->counterexample.x);
        print_heap(",", findings->counterexample.y);
        putchar(']');
    }
    print_string("verdict", reached->proof ? "proved" : undecided ? "undecided" : "refuted");
    print_number("level", true, reached->job->level);
    print_number("size", findings->size, findings->size);
    print_string("file", reached->proof ? reached->job->path : nullptr);
    if (undecided) {
        print_number("next_size", findings->next_size, findings->next_size);
        print_guesses(findings);
    }
    puts("}");
}
