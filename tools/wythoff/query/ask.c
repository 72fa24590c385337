#include "query/ask.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/parallel.h"
#include "cli/number.h"
#include "cli/output.h"
#include "cli/report.h"
#include "input/input.h"
#include "input/stdin.h"
#include "query/batch.h"
#include "query/print_answer.h"

typedef struct {
    answer result;
    batch *waiting; /* for a table; a proof and the formula answer at once */
    const wythoff_proof *proof;
} answer_source;

static wythoff_status ask(void *context, const mpz_t x, const mpz_t y, wythoff_error *error)
{
    answer_source *source = context;
    if (source->waiting)
        return batch_add(source->waiting, x, y, error);
    if (source->proof)
        TRY(answer_by_proof(&source->result, source->proof, x, y, error));
    else
        TRY(answer_by_formula(&source->result, x, y, error));
    print_answer(&source->result);
    return WYTHOFF_OK;
}

static wythoff_status deliver(answer_source *source, wythoff_error *error)
{
    if (source->waiting)
        TRY(batch_flush(source->waiting, error));
    return flush_stdout(error);
}

/* The sender may be waiting for the answers so far, so they go out before every read. */
static wythoff_status read_stdin(void *context, void *bytes, size_t capacity, size_t *got,
                                 wythoff_error *error)
{
    TRY(deliver(context, error));
    return stdin_read(nullptr, bytes, capacity, got, error);
}

static void show_note(void *, const char *sentence)
{
    report("%s", sentence);
}

static wythoff_status ask_each_line(void *source, wythoff_error *error)
{
    return input_read_positions(&(input_client){read_stdin, ask, show_note, source}, error);
}

/* A long list is one job, so that the other threads sleep while this one reads and prints. A short
 * one may need no threads at all. */
static wythoff_status ask_stdin(answer_source *source, wythoff_error *error)
{
    unsigned threads = 1;
    if (is_terminal(STDIN_FILENO))
        report("type a position on each line, such as 9 12; Ctrl-D ends");
    else if (source->waiting && stdin_has_plenty())
        TRY(parallel_threads(0, &threads, error));
    return parallel_lead(threads, ask_each_line, source, error);
}

static wythoff_status ask_typed(answer_source *source, const char *const *heaps,
                                wythoff_error *error)
{
    mpz_t x, y;
    mpz_inits(x, y, nullptr);
    wythoff_status status = parse_big_number(heaps[0], strlen(heaps[0]), NUMBER_TYPED, x, error);
    if (status == WYTHOFF_OK)
        status = parse_big_number(heaps[1], strlen(heaps[1]), NUMBER_TYPED, y, error);
    if (status == WYTHOFF_INVALID)
        error_write(error, 0, "the heap %s", error->message);
    if (status == WYTHOFF_OK)
        status = ask(source, x, y, error);
    mpz_clears(x, y, nullptr);
    return status;
}

/* The answers before a refusal are still owed, and a failure among them came first. */
static wythoff_status ask_all(answer_source *source, const char *const *heaps, wythoff_error *error)
{
    wythoff_status status = heaps[0] ? ask_typed(source, heaps, error) : ask_stdin(source, error);
    if (source->waiting)
        TRY(batch_flush(source->waiting, error));
    return status;
}

wythoff_status ask_table(const char *path, const char *const *heaps, answer_format format,
                         wythoff_error *error)
{
    wythoff_table *table;
    TRY(wythoff_open(path, &table, error));
    const wythoff_info *info = wythoff_table_info(table);
    answer_source source = {.waiting = batch_new(table, path, &source.result)};
    answer_init(&source.result, format, info->rules,
                info->values | (info->level_count ? WYTHOFF_GRUNDY : 0U));
    source.result.level_count = info->level_count;
    wythoff_status status = source.waiting ? ask_all(&source, heaps, error) : FAIL_MEMORY(error);
    free(source.waiting);
    answer_clear(&source.result);
    wythoff_close(table);
    return status;
}

wythoff_status ask_proof(const char *path, const char *const *heaps, answer_format format,
                         wythoff_error *error)
{
    wythoff_proof *proof;
    TRY(wythoff_proof_open(path, &proof, error));
    const wythoff_proof_facts *facts = wythoff_proof_info(proof);
    answer_source source = {.proof = proof};
    answer_init(&source.result, format, facts->rules, facts->level ? WYTHOFF_GRUNDY : 0U);
    source.result.level_count = facts->level + 1;
    source.result.from_proof = true;
    wythoff_status status = ask_all(&source, heaps, error);
    answer_clear(&source.result);
    wythoff_proof_close(proof);
    return status;
}

wythoff_status ask_formula(const char *const *heaps, answer_format format, wythoff_error *error)
{
    wythoff_rules *rules;
    TRY(wythoff_rules_parse(nullptr, &rules, error));
    answer_source source = {.waiting = nullptr};
    answer_init(&source.result, format, rules, 0);
    wythoff_status status = ask_all(&source, heaps, error);
    answer_clear(&source.result);
    wythoff_rules_free(rules);
    return status;
}
