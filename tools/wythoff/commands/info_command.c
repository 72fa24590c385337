/* wythoff info: what a table or a proof holds. */
#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "cli/arguments.h"
#include "cli/describe.h"
#include "commands/commands.h"

enum { TEXT, JSON };

static const char *layout_name(const wythoff_info *info)
{
    return info->layout == WYTHOFF_LAYOUT_DENSE ? "dense" : "auto";
}

static void print_text(const wythoff_info *info)
{
    printf("Rules      %s\n", describe_rules(info->rules).text);
    printf("Size       %s: %s\n", grouped(info->size).text, describe_board(info).text);
    printf("Positions  %s\n", count_positions(info).text);
    printf("Pairs      %s (the losses with x <= y)\n", grouped(info->pairs).text);
    if (info->values)
        printf("Stores     outcomes, with %s\n", describe_values(info->values));
    else
        puts(info->level_count ? "Stores     outcomes, with levels" : "Stores     outcomes only");
    if (info->level_count)
        printf("Levels     the positions of each Grundy value from 0 to %u\n",
               info->level_count - 1);
    printf("File       %s in %s block%s, layout %s, format version %u\n",
           byte_size(info->bytes).text, grouped(info->blocks).text, info->blocks == 1 ? "" : "s",
           layout_name(info), info->format_version);
}

/* The last key. */
static void print_json_levels(unsigned level_count)
{
    if (level_count)
        printf(",\"levels\":%u}\n", level_count - 1);
    else
        puts(",\"levels\":null}");
}

/* A canonical SPEC has no character that JSON escapes. */
static void print_json(const wythoff_info *info)
{
    static const char *const values[] = {"", "\"grundy\"", "\"depth\"", "\"grundy\",\"depth\""};
    printf("{\"rules\":\"%s\",\"name\":\"%s\",\"size\":%" PRIu64 ",\"rows\":%" PRIu64
           ",\"pairs\":%" PRIu64 ",\"values\":[%s],\"layout\":\"%s\",\"blocks\":%" PRIu64
           ",\"bytes\":%" PRIu64 ",\"format_version\":%u",
           wythoff_rules_spec(info->rules), wythoff_rules_name(info->rules), info->size, info->rows,
           info->pairs, values[info->values], layout_name(info), info->blocks, info->bytes,
           info->format_version);
    print_json_levels(info->level_count);
}

static void print_proof_text(const wythoff_proof_facts *proof)
{
    printf("Rules      %s\n", describe_rules(proof->rules).text);
    puts("Size       no bound: this is a proof, for heaps of every size");
    printf("Numeration %s\n", proof->numeration);
    for (uint32_t level = 0; level <= proof->level; level++) {
        printf("%-11s%s", level ? "" : "States", grouped(proof->states[level]).text);
        if (proof->level)
            printf(" for Grundy value %u", level);
        putchar('\n');
    }
    printf("File       %s, format version %u\n", byte_size(proof->bytes).text,
           proof->format_version);
}

/* It has a table's keys where they mean something, and a size of null. */
static void print_proof_json(const wythoff_proof_facts *proof)
{
    printf(
        "{\"rules\":\"%s\",\"name\":\"%s\",\"size\":null,\"numeration\":\"%s\",\"states\":%" PRIu64
        ",\"bytes\":%" PRIu64 ",\"format_version\":%u",
        wythoff_rules_spec(proof->rules), wythoff_rules_name(proof->rules), proof->numeration,
        proof->states[proof->level], proof->bytes, proof->format_version);
    print_json_levels(proof->level ? proof->level + 1 : 0);
}

static wythoff_status describe_proof(const char *path, unsigned format, wythoff_error *error)
{
    wythoff_proof *proof;
    TRY(wythoff_proof_open(path, &proof, error));
    (format == JSON ? print_proof_json : print_proof_text)(wythoff_proof_info(proof));
    wythoff_proof_close(proof);
    return WYTHOFF_OK;
}

static wythoff_status run(const arguments *args, wythoff_error *error)
{
    unsigned format = TEXT;
    TRY(option_choice(args, "--format", &format, error));
    bool is_proof;
    TRY(wythoff_is_proof_file(args->operands[0], &is_proof, error));
    if (is_proof)
        return describe_proof(args->operands[0], format, error);
    wythoff_table *table;
    TRY(wythoff_open(args->operands[0], &table, error));
    (format == JSON ? print_json : print_text)(wythoff_table_info(table));
    wythoff_close(table);
    return WYTHOFF_OK;
}

const command info_command = {
    .name = "info",
    .summary = "say what a table or a proof holds",
    .usage = "FILE [--format text|json]",
    .description =
        "Shows a table's rules, board, number of pairs, values, levels and size on disk.\n"
        "It doesn't read the blocks; 'wythoff verify' checks those.\n"
        "Of a proof it shows the rules, the numeration and the number of states.",
    .examples = "wythoff info wythoff-1000.wtb\n"
                "wythoff info wythoff-1000.wtb --format json",
    .operands = {"FILE"},
    .required = 1,
    .options = {{"--format", "text|json", "for people (the default), or for programs", nullptr}},
    .run = run,
};
