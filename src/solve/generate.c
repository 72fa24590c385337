/* Making a whole table, as planned: outcomes, then any levels, then each kind of value, then the
 * index.
 *
 * wythoff_generate() writes a partial file, which can be resumed and at the end takes the table's
 * name. wythoff_solve() writes a scratch file, which has no name and goes when it is closed.
 */
#include "solve/generate.h"

#include <unistd.h>

#include "base/error.h"
#include "format/strips.h"
#include "internal.h"
#include "solve/dense_layout.h"
#include "solve/rule_notes.h"
#include "solve/written_pairs.h"
#include "store/partial.h"

/* Writes some or all of the blocks. */
typedef wythoff_status filler(const plan *planned, const solver_job *job, wythoff_error *error);

/* What was asked for, as the leader of the threads gets it. */
typedef struct {
    const wythoff_job *job;
    const plan *planned;
    const rank_group *ranks;
    const char *path;      /* for a table that has a name */
    wythoff_table **table; /* for one that hasn't */
} order;

static meter meter_of_job(const wythoff_job *job)
{
    return (meter){
        .callback = job->progress, .context = job->context, .stage = "starting", .total = 1};
}

static solver_job first_job(const plan *planned, writer *out, meter *progress)
{
    return (solver_job){
        .out = out, .kind = KIND_OUTCOMES, .threads = planned->threads, .progress = progress};
}

static wythoff_status fill_scratch(const plan *planned, filler *fill, writer *out, meter *progress,
                                   wythoff_error *error)
{
    TRY(ranks_agree(out->ranks, plan_disk(planned, out->file.fd, 0, error), error));
    /* Every rank writes the same header, and so learns where it ends. */
    TRY(ranks_agree(out->ranks, writer_start(out, error), error));
    solver_job job = first_job(planned, out, progress);
    TRY(fill(planned, &job, error));
    return writer_finish(out, progress, error);
}

static wythoff_status make_scratch(const plan *planned, const rank_group *ranks, filler *fill,
                                   meter *progress, wythoff_table **table, wythoff_error *error)
{
    writer out = {.file = {.name = "the scratch table", .header = planned->header},
                  .ranks = ranks,
                  .threads = planned->threads};
    TRY(ranks_scratch(ranks, &out.file.fd, error));
    wythoff_status status = fill_scratch(planned, fill, &out, progress, error);
    if (!status)
        return table_adopt(out.file.fd, out.file.name, nullptr, table, error);
    close(out.file.fd);
    return status;
}

static wythoff_status fill_pairs(const plan *planned, const solver_job *job, wythoff_error *error)
{
    note_likely_surprises(job);
    bool noted = note_no_move_by_clauses(job);
    TRY(planned->solvers[KIND_OUTCOMES]->run(job, error));
    return noted ? WYTHOFF_OK : note_no_move_by_pairs(job, error);
}

static wythoff_status fill_levels(const plan *planned, const solver_job *job, unsigned first,
                                  wythoff_error *error)
{
    level_unions unions = {};
    solver_job pairs = *job;
    wythoff_status status = WYTHOFF_OK;
    pairs.unions = &unions;
    for (pairs.level = first; pairs.level < planned->header.level_count && !status; pairs.level++)
        status = planned->solvers[STAGE_LEVELS]->run(&pairs, error);
    level_unions_free(&unions);
    return status;
}

static wythoff_status fill_dense(const plan *planned, const solver_job *job, wythoff_error *error)
{
    plan pairs_only = *planned;
    pairs_only.header = dense_layout_source(&planned->header);
    wythoff_table *pairs;
    TRY(make_scratch(&pairs_only, nullptr, fill_pairs, job->progress, &pairs, error));
    wythoff_status status = dense_layout_fill(job, pairs, error);
    wythoff_close(pairs);
    return status;
}

static bool lacks_values(const writer *out, block_kind kind)
{
    const table_header *header = &out->file.header;
    return header->values & kind && out->next.kind <= kind &&
           writer_next_strip(out, kind, 0) < strip_count(header, kind);
}

static wythoff_status fill_all(const plan *planned, const solver_job *job, wythoff_error *error)
{
    const table_header *header = &planned->header;
    const strip_place resumed = job->out->next;
    if (resumed.kind == KIND_OUTCOMES && resumed.stream == 0)
        TRY(header->layout ? fill_dense(planned, job, error) : fill_pairs(planned, job, error));
    if (resumed.kind == KIND_OUTCOMES)
        TRY(fill_levels(planned, job, MAX(resumed.stream, 1), error));
    solver_job values = *job;
    for (values.kind = KIND_GRUNDY; values.kind < KINDS; values.kind++)
        if (lacks_values(job->out, values.kind))
            TRY(planned->solvers[values.kind]->run(&values, error));
    return WYTHOFF_OK;
}

static wythoff_status fill_partial(const plan *planned, writer *out, meter *progress,
                                   wythoff_error *error)
{
    TRY(ranks_agree(out->ranks, plan_disk(planned, out->file.fd, out->end, error), error));
    solver_job job = first_job(planned, out, progress);
    TRY(fill_all(planned, &job, error));
    return writer_finish(out, progress, error);
}

static wythoff_status make_named(void *context, wythoff_error *error)
{
    const order *asked = context;
    const wythoff_job *job = asked->job;
    const plan *planned = asked->planned;
    meter progress = meter_of_job(job);
    writer out = {.file.header = planned->header,
                  .ranks = asked->ranks,
                  .threads = planned->threads,
                  .durable = true};
    partial work;
    wythoff_status status = partial_open(&work, asked->path, job, &out, &progress, error);
    if (!status)
        status = fill_partial(planned, &out, &progress, error);
    status = explain_memory(status, progress.stage, error);
    bool unused;
    return partial_close(&work, &out, status, &progress, job->kept ? job->kept : &unused, error);
}

static wythoff_status make_unnamed(void *context, wythoff_error *error)
{
    const order *asked = context;
    meter progress = meter_of_job(asked->job);
    return make_scratch(asked->planned, asked->ranks, fill_all, &progress, asked->table, error);
}

wythoff_status generate_planned(const char *path, const wythoff_job *job, const plan *planned,
                                const rank_group *ranks, wythoff_error *error)
{
    order asked = {job, planned, ranks, .path = path};
    return parallel_lead(planned->threads, make_named, &asked, error);
}

wythoff_status ranks_generate(const rank_group *ranks, const char *path, const wythoff_job *job,
                              wythoff_error *error)
{
    plan planned = {};
    if (job->kept)
        *job->kept = false;
    wythoff_status status = ranks_agree(ranks, plan_job(path, job, ranks, &planned, error), error);
    if (!status)
        status = generate_planned(path, job, &planned, ranks, error);
    wythoff_rules_free(planned.header.rules);
    return status;
}

wythoff_status wythoff_generate(const char *path, const wythoff_job *job, wythoff_error *error)
{
    REQUIRE(error, path, job);
    return ranks_generate(nullptr, path, job, error);
}

wythoff_status ranks_solve(const rank_group *ranks, const wythoff_job *job, wythoff_table **table,
                           wythoff_error *error)
{
    plan planned = {};
    order asked = {job, &planned, ranks, .table = table};
    *table = nullptr;
    wythoff_status status =
        ranks_agree(ranks, plan_job(nullptr, job, ranks, &planned, error), error);
    if (!status)
        status = parallel_lead(planned.threads, make_unnamed, &asked, error);
    wythoff_rules_free(planned.header.rules);
    return explain_memory(status, "solving", error);
}

wythoff_status wythoff_solve(const wythoff_job *job, wythoff_table **table, wythoff_error *error)
{
    REQUIRE(error, table);
    *table = nullptr;
    REQUIRE(error, job);
    return ranks_solve(nullptr, job, table, error);
}
