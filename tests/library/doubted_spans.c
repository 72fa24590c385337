#include "doubted_spans.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    fast_path *pass;
    checking job;
    doubt found;
} span_trial;

static wythoff_status run_trial(void *context, wythoff_error *why)
{
    span_trial *trial = context;
    return trial->pass(&trial->job, &trial->found.x, &trial->found.end, why);
}

doubt first_doubt(fast_path *pass, const wythoff_table *table, unsigned threads)
{
    span_trial trial = {pass, .job = {.table = table, .threads = threads, .progress = &(meter){}}};
    EXPECT_OK(parallel_lead(threads, run_trial, &trial, &error));
    return trial.found;
}

doubt assert_doubted_and_named(fast_path *pass, const wythoff_table *table, wythoff_position wrong)
{
    char text[64];
    snprintf(text, sizeof text, "wrong at (%" PRIu64 ", %" PRIu64 ")", wrong.x, wrong.y);
    unsigned threads = 1 + (unsigned)random_below(4);
    doubt span = first_doubt(pass, table, threads);
    assert_in_range(wrong.x, span.x, span.end - 1);
    wythoff_check check = {.by = WYTHOFF_BY_RULES, .threads = threads};
    EXPECT_ERROR(WYTHOFF_DAMAGED, text, wythoff_verify(table, &check, &error));
    return span;
}
