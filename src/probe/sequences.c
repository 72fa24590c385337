/* The public calls for sequences: what they refuse, and which file does the work. */
#include "probe/sequences.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"
#include "probe/closed_columns.h"
#include "probe/row_walk.h"

static bool is_made_of_heaps(wythoff_sequence_kind kind)
{
    return kind == WYTHOFF_LOWER || kind == WYTHOFF_UPPER || kind == WYTHOFF_PARTNER;
}

static wythoff_status check_heap_spec(const wythoff_table *table, const wythoff_sequence_spec *spec,
                                      wythoff_error *error)
{
    static const char *const names[] = {
        [WYTHOFF_LOWER] = "lower", [WYTHOFF_UPPER] = "upper", [WYTHOFF_PARTNER] = "partner"};
    if (spec->value != WYTHOFF_OUTCOMES)
        return FAIL(error, WYTHOFF_INVALID,
                    "the sequence %s is made of P-positions; `value` %s goes with row:R, diagonal, "
                    "antidiagonals or triangle",
                    names[spec->kind], spec->value == WYTHOFF_GRUNDY ? "grundy" : "depth");
    if (spec->kind != WYTHOFF_PARTNER && !rules_can_close_columns(table->info.rules))
        return FAIL(
            error, WYTHOFF_INVALID,
            "the sequence %s needs rules with rook, slide:0,Q or another move that takes any "
            "amount from the larger heap: under %s a column may "
            "hold pairs above any board, which would shift every later term; try partner",
            names[spec->kind], wythoff_rules_name(table->info.rules));
    return WYTHOFF_OK;
}

static wythoff_status check_spec(const wythoff_table *table, const wythoff_sequence_spec *spec,
                                 wythoff_error *error)
{
    if ((unsigned)spec->kind > WYTHOFF_TRIANGLE)
        return FAIL(error, WYTHOFF_INVALID, "%d is no kind of sequence", (int)spec->kind);
    bool one_value = spec->value == WYTHOFF_GRUNDY || spec->value == WYTHOFF_DEPTH;
    if (spec->value != WYTHOFF_OUTCOMES && !(one_value && table->info.values & spec->value)) {
        /* Reading refuses such a value, and says how to make one that is missing. */
        uint32_t corner;
        TRY(read_cells(table, spec->value, (wythoff_window){0, 0, 1, 1}, &corner, error));
    }
    if (spec->kind == WYTHOFF_ROW && spec->row >= table->info.size)
        return FAIL(error, WYTHOFF_INVALID,
                    "row %" PRIu64 " is outside %s, which covers heaps 0 to %" PRIu64
                    "; generate a larger table",
                    spec->row, table->file.name, table->info.size - 1);
    return is_made_of_heaps(spec->kind) ? check_heap_spec(table, spec, error) : WYTHOFF_OK;
}

wythoff_status wythoff_sequence_open(const wythoff_table *table, const wythoff_sequence_spec *spec,
                                     wythoff_sequence **sequence, wythoff_error *error)
{
    REQUIRE(error, sequence);
    *sequence = nullptr;
    REQUIRE(error, table, spec);
    TRY(check_spec(table, spec, error));

    wythoff_sequence opened = {table, *spec, 0};
    if (opened.spec.most_terms == 0)
        opened.spec.most_terms = UINT64_MAX;
    uint64_t length;
    if (is_made_of_heaps(spec->kind))
        TRY(heap_sequence_length(&opened, &length, error));
    else
        length = line_sequence_length(&opened);
    opened.length = MIN(length, opened.spec.most_terms);

    *sequence = malloc(sizeof **sequence);
    if (!*sequence)
        return FAIL_MEMORY(error);
    **sequence = opened;
    return WYTHOFF_OK;
}

void wythoff_sequence_close(wythoff_sequence *sequence)
{
    free(sequence);
}

uint64_t wythoff_sequence_length(const wythoff_sequence *sequence)
{
    return sequence ? sequence->length : 0;
}

wythoff_status wythoff_each_term(const wythoff_sequence *sequence, uint64_t first, uint64_t count,
                                 wythoff_terms_fn *visit, void *context, wythoff_error *error)
{
    REQUIRE(error, sequence);
    if (!visit)
        return FAIL(error, WYTHOFF_INVALID, "the argument 'visit' is NULL");
    if (count == 0)
        return WYTHOFF_OK;
    if (first >= sequence->length || count > sequence->length - first)
        return FAIL(error, WYTHOFF_INVALID,
                    "there is no term %" PRIu64 ": the sequence has %" PRIu64
                    " settled terms, numbered from 0",
                    MAX(first, sequence->length), sequence->length);

    term_sink sink = {.visit = visit, .context = context};
    if (is_made_of_heaps(sequence->spec.kind))
        TRY(heap_sequence_walk(sequence, first, first + count, &sink, error));
    else
        TRY(line_sequence_walk(sequence, first, first + count, &sink, error));
    return sink_flush(&sink, error);
}
