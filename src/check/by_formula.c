/* Checking outcomes against a closed form, a range of strips to each task.
 *
 * A strip of Wythoff's game is first tried 64 pairs at a time. Only if that doesn't pass it is it
 * gone through pair by pair, which names the position.
 */
#include "base/error.h"
#include "check/check.h"
#include "check/compare_pairs.h"
#include "check/golden.h"
#include "check/known_formulas.h"
#include "format/strips.h"
#include "store/reader.h"

enum { ITEMS_PER_THREAD = 64, MOST_STRIPS_PER_ITEM = 256 };

typedef struct {
    const checking *job;
    formula form;
    bool golden;
    golden_table table;
    uint64_t first, end, strips_per_item;
} formula_check;

static wythoff_status pair_by_pair(const formula_check *check, uint64_t x, uint64_t end,
                                   wythoff_error *error)
{
    formula form = check->form;
    return check_columns(check->job, x, end, &(expected_pairs){formula_next, &form, "the formula"},
                         1, error);
}

static bool block_matches(const formula_check *check, block *stored, uint64_t k, uint64_t count)
{
    const repeats *pairs = &stored->repeats;
    if (stored->head.encoding != ENCODING_REPEATS || stored->head.pairs != count ||
        pairs->first.x != golden_lower(k) || pairs->first.y != golden_lower(k) + k ||
        !repeats_steps_are(pairs, (pair_step){1, 2}, (pair_step){2, 3}))
        return false;
    return golden_steps_match(&check->table, k, repeats_bits(stored), pairs->count);
}

static wythoff_status check_golden(const formula_check *check, table_reader *reader,
                                   buffer *entries, uint64_t x, uint64_t end, wythoff_error *error)
{
    const table_header *header = &check->job->table->file.header;
    uint64_t k = golden_pairs(x, header->size), count = golden_pairs(end, header->size) - k;
    TRY(reader_first_strip_blocks(
        reader, region_window((wythoff_window){x, 0, end - x, header->size}), entries, error));
    block *stored = nullptr;
    if (entries->length == entry_stride(header))
        TRY(reader_block(reader, entries->data, &stored, error));
    if (count ? stored && block_matches(check, stored, k, count) : !entries->length)
        return meter_add(check->job->progress, end - x, error);
    return pair_by_pair(check, x, end, error);
}

static wythoff_status check_item(void *context, uint64_t item, unsigned, wythoff_error *error)
{
    const formula_check *check = context;
    const table_header *header = &check->job->table->file.header;
    uint64_t width = strip_width(header), first = check->first + item * check->strips_per_item;
    uint64_t x = first * width, end = MIN(first + check->strips_per_item, check->end) * width;
    end = MIN(end, header->rows);
    if (!check->golden)
        return pair_by_pair(check, x, end, error);
    table_reader *reader;
    TRY(reader_take(check->job->table, &reader, error));
    buffer entries = {};
    wythoff_status status = WYTHOFF_OK;
    for (; x < end && !status; x += width)
        status = check_golden(check, reader, &entries, x, MIN(x + width, end), error);
    buffer_free(&entries);
    return reader_return(reader, status);
}

wythoff_status check_by_formula(const checking *job, wythoff_error *error)
{
    const table_header *header = &job->table->file.header;
    formula_check check = {.job = job, .golden = rules_are(header->rules, WYTHOFF_SPEC)};
    formula_for(header->rules, &check.form);
    uint64_t strips = divide_up(header->rows, strip_width(header)), busy = strips;
    if (check.golden) {
        golden_init(&check.table);
        uint64_t last = golden_lower(golden_pairs(header->rows, header->size) - 1);
        busy = last / strip_width(header) + 1;
    }
    /* The strips past the last pair cost next to nothing, and go to the last rank. */
    check.first = ranks_share(job->ranks, busy, 0);
    uint64_t busy_end = ranks_share(job->ranks, busy, 1);
    check.end = ranks_this_one(job->ranks) + 1 == ranks_count(job->ranks) ? strips : busy_end;
    uint64_t even = (busy_end - check.first) / ((uint64_t)job->threads * ITEMS_PER_THREAD) + 1;
    check.strips_per_item = MIN(even, MOST_STRIPS_PER_ITEM);
    meter_start(job->progress, "checking by formula", 0,
                MIN((busy_end - check.first) * strip_width(header), header->rows));
    return parallel_for(divide_up(check.end - check.first, check.strips_per_item), job->threads,
                        check_item, &check, error);
}
