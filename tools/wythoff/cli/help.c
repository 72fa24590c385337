#include "cli/help.h"

#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 24 };

/* Prints each line of `text` after a prefix: `first` for the first, `rest` for the others. */
static void print_lines(const char *first, const char *rest, const char *text)
{
    for (const char *prefix = first; *text; prefix = rest) {
        int length = (int)strcspn(text, "\n");
        printf("%s%.*s\n", prefix, length, text);
        text += length + (text[length] == '\n');
    }
}

static void print_option(const option *declared)
{
    int width =
        printf("  %s%s%s %s", declared->alias ? declared->alias : "", declared->alias ? ", " : "",
               declared->name, declared->value ? declared->value : "");
    char indent[HELP_COLUMN + 1];
    snprintf(indent, sizeof indent, "%*s", HELP_COLUMN, "");
    if (width < 0 || width > HELP_COLUMN - 2) {
        putchar('\n');
        width = 0;
    }
    print_lines(indent + width, indent, declared->help);
}

void help_command(const command *chosen)
{
    char first[64], rest[64];
    snprintf(first, sizeof first, "Usage: wythoff %s ", chosen->name);
    snprintf(rest, sizeof rest, "   or: wythoff %s ", chosen->name);
    print_lines(first, rest, chosen->usage);
    printf("\n%s\n\nOptions:\n", chosen->description);
    for (int i = 0; i < MOST_OPTIONS && chosen->options[i].name; i++)
        print_option(&chosen->options[i]);
    print_option(&(option){"--help", nullptr, "show this help", "-h"});
    if (chosen->more_help)
        chosen->more_help();
    puts("\nExamples:");
    print_lines("  ", "  ", chosen->examples);
}

void help_program(const command *const *list)
{
    puts("Usage: wythoff COMMAND [ARGUMENTS]\n"
         "   or: wythoff --help | --version\n\n"
         "Solves Wythoff's game and its relatives by backward induction, stores the result\n"
         "as a compressed table, checks it, and answers questions from it. Where a table\n"
         "shows a pattern, it proves that for heaps of every size.\n\n"
         "Commands:");
    for (; *list; list++)
        printf("  %-10s%s\n", (*list)->name, (*list)->summary);
    puts("\nExit codes: 0 done; 1 the table or proof is wrong or damaged; 2 bad usage or\n"
         "input; 3 the system failed; 5 undecided.\n\n"
         "Examples:\n"
         "  wythoff generate 1e6 -o million.wtb\n"
         "  wythoff verify million.wtb\n"
         "  wythoff query million.wtb 9 12\n"
         "  wythoff prove --rules blocking:4\n"
         "  wythoff query --help");
}

void help_rules(void)
{
    const wythoff_word *word;
    size_t index = 0;
    puts("\nSPEC is terms joined by '+'. Each move also exists with the heaps swapped.");
    for (; (word = wythoff_rules_word(index)) && !word->expansion; index++)
        printf("  %-12s%s\n", word->usage, word->meaning);
    puts("\nCOND has integers, x and y, and in a move i and j; + - * / %, abs(a), min(a,b)\n"
         "and max(a,b); = != < <= > >=, which chain as in 0<i<=j; not, and, or; brackets.\n"
         "Division rounds down. In a shell, put the SPEC in single quotes.");
    puts("\nA name stands for terms, and mixes with them:");
    for (; (word = wythoff_rules_word(index)); index++)
        printf("  %-13s%s\n  %-13s= %s\n", word->usage, word->meaning, "", word->expansion);
}
