/* The verdict for people. A guess that missed says nothing against the game, so only a conjecture
 * that the user gave is ever called wrong. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/arith.h"
#include "base/error.h"
#include "cli/arguments.h"
#include "cli/describe.h"
#include "cli/text.h"
#include "proof/growth.h"
#include "proof/theorem.h"
#include "proof/verdict.h"

enum { MORE_STATES = 4 }; /* times the cap that was reached */

static void print_word(const char *word)
{
    putchar(' ');
    write_shell_word(stdout, word);
}

static void print_proved(const verdict *reached)
{
    printf("Proved for heaps of every size: %s.\n", describe_rules(reached->proof->rules).text);
    print_theorem(reached->proof);
    if (reached->findings->size)
        printf("  The guess came from a board of size %s; the proof doesn't rest on that.\n",
               grouped(reached->findings->size).text);
    fputs("The proof is in ", stdout);
    write_escaped(stdout, reached->job->path);
    fputs(". To ask it about a position:\n  ", stdout);
    write_shell_word(stdout, reached->args->words[0]);
    print_word("query");
    print_word(reached->job->path);
    puts(" 1e100 3e100");
}

/* The library's message, which follows, says which rule is broken. */
static void print_refuted(const verdict *reached)
{
    const wythoff_findings *findings = reached->findings;
    fputs("Refuted: ", stdout);
    write_escaped(stdout, reached->job->automaton);
    if (reached->job->level)
        printf(" doesn't give the Grundy value %u of", reached->job->level);
    else
        fputs(" doesn't solve", stdout);
    printf(" %s.\n", describe_rules(findings->rules).text);
    if (findings->counterexample.x)
        printf("  It breaks the rules at (%s, %s).\n", findings->counterexample.x,
               findings->counterexample.y);
}

/* The same job, with another value for the option `raised`. Only solving gives a larger board. */
static void print_retry(const verdict *reached, const char *raised, uint64_t value)
{
    const arguments *args = reached->args;
    bool drops_table = args->operands[0] && !strcmp(raised, "--max-size");
    fputs("  ", stdout);
    write_shell_word(stdout, args->words[0]);
    print_word("prove");
    if (args->operands[0] && !drops_table)
        print_word(args->operands[0]);
    if (drops_table && !reached->job->rules) {
        print_word("--rules");
        print_word(wythoff_rules_name(reached->findings->rules));
    }
    for (size_t i = 0; i < MOST_OPTIONS; i++) {
        const option *declared = &args->command->options[i];
        if (!args->values[i] || !strcmp(declared->name, raised))
            continue;
        print_word(declared->alias ? declared->alias : declared->name);
        if (declared->value)
            print_word(args->values[i]);
    }
    printf(" %s %" PRIu64 "\n", raised, value);
}

/* A conjecture of a higher level is checked only once the lower ones have been guessed and proved.
 */
static bool checked_a_conjecture(const verdict *reached)
{
    return reached->job->automaton && reached->findings->numeration && !reached->findings->size;
}

/* Whether the conjecture or the likeliest guess was stopped by a limit of its check. */
static bool was_too_hard(const verdict *reached)
{
    const wythoff_findings *findings = reached->findings;
    bool too_hard = false;
    for (size_t i = 0; findings->numeration && i < findings->guess_count; i++)
        if (!strcmp(findings->guesses[i].numeration, findings->numeration))
            too_hard = findings->guesses[i].fate == WYTHOFF_GUESS_TOO_HARD;
    return too_hard || checked_a_conjecture(reached);
}

/* A check has other limits too, such as the memory, which more states wouldn't lift. */
static bool reached_the_cap(const verdict *reached, uint64_t cap)
{
    bool capped = reached->findings->limit == WYTHOFF_LIMIT_STATES;
    for (size_t i = 0; i < reached->findings->guess_count; i++)
        capped |= reached->findings->guesses[i].states >= cap;
    return capped;
}

static void print_advice(const verdict *reached)
{
    const wythoff_proof_job *job = reached->job;
    uint64_t cap = job->max_states ? job->max_states : WYTHOFF_DEFAULT_STATES;
    bool more_states = reached_the_cap(reached, cap) && cap < MOST_STATES;
    if (reached->findings->next_size) {
        puts("\nA larger board may settle it:");
        print_retry(reached, "--max-size", reached->findings->next_size);
    }
    if (more_states) {
        puts("\nRoom for more states may settle it:");
        print_retry(reached, "--max-states", MIN(cap * MORE_STATES, MOST_STATES));
    }
    if (reached->findings->next_size || more_states)
        return;
    if (was_too_hard(reached))
        puts("\nNeither a larger board nor room for more states would lift that limit.");
    else
        puts("\nA larger board is unlikely to help. If the slopes that 'wythoff analyze' finds\n"
             "point to a recurrence that isn't above, give it as --numeration.");
}

static void print_undecided(const verdict *reached)
{
    const wythoff_findings *findings = reached->findings;
    printf("Undecided: %s", describe_rules(findings->rules).text);
    if (reached->job->level)
        printf(", Grundy value %u", reached->job->level);
    if (checked_a_conjecture(reached))
        puts(".\n  The check of the automaton reached a limit. It may still be right.");
    else if (reached->job->automaton)
        puts(".\n  The automaton wasn't checked: the lower levels must be proved first, in its\n"
             "  numeration, and no proof of them turned up within the limits.");
    else
        puts(".\n  No proof turned up within the limits. There may still be one.");
    print_growth(findings);
    print_advice(reached);
}

void verdict_print_text(const verdict *reached)
{
    if (reached->proof)
        print_proved(reached);
    else if (reached->status == WYTHOFF_UNDECIDED)
        print_undecided(reached);
    else
        print_refuted(reached);
}
