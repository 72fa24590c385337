/* Choosing the checks, and running them in order. */
#include "base/cpu.h"
#include "base/error.h"
#include "base/memory.h"
#include "check/by_spans.h"
#include "check/check.h"
#include "check/column_rules.h"
#include "check/known_formulas.h"
#include "format/strips.h"
#include "internal.h"

/* What each thread takes for reading blocks, whatever the check. */
enum { THREAD_BYTES = 512 << 10 };

wythoff_method wythoff_default_method(const wythoff_rules *rules)
{
    formula unused;
    if (!rules)
        return WYTHOFF_BY_DEFAULT;
    return formula_for(rules, &unused) ? WYTHOFF_BY_FORMULA : WYTHOFF_BY_RULES;
}

static const char *objection(const table_header *header, const wythoff_check *check,
                             const rank_group *ranks)
{
    bool unknown = (unsigned)check->by > WYTHOFF_BY_CHECKSUMS;
    for (size_t i = 0; i < COUNT_OF(check->reserved); i++)
        unknown |= check->reserved[i] != 0;
    if (unknown)
        return "the check has a setting that this release doesn't know";
    if (check->by == WYTHOFF_BY_FORMULA &&
        wythoff_default_method(header->rules) != WYTHOFF_BY_FORMULA)
        return "no formula is known for its rules; use `by rules`";
    if (check->exhaustive && check->by == WYTHOFF_BY_CHECKSUMS)
        return "`exhaustive` checks positions, and `by checksums` checks none";
    if (check->exhaustive && header->size > WYTHOFF_MAX_EXHAUSTIVE_SIZE)
        return "its size is past the limit of 2^20 (1,048,576) for `exhaustive`";
    if (ranks && check->by != WYTHOFF_BY_CHECKSUMS && (check->exhaustive || header->values))
        return "a check of values, or with `exhaustive`, can't be spread over ranks, because each "
               "column needs the ones before it; run it with the plain wythoff";
    return nullptr;
}

/* Whether check_by_rules() can take these rules. It asks wythoff_ending() about each position below
 * their bound. */
static bool has_fast_check(const wythoff_rules *rules)
{
    return rules->shapes.complete && rules->ending_bound <= MAX_SEEDED_ENDING;
}

/* Settles the method and the threads, and refuses what can't be done with such a table. */
static wythoff_status prepare(const rank_group *ranks, const table_header *header, const char *name,
                              wythoff_check *check, wythoff_error *error)
{
    if (check->by == WYTHOFF_BY_DEFAULT)
        check->by = wythoff_default_method(header->rules);
    const char *why = objection(header, check, ranks);
    if (why)
        return FAIL(error, WYTHOFF_INVALID, "can't verify %s (%s): %s", name, header->rules->name,
                    why);
    TRY(cpu_check_setting(error));
    TRY(parallel_threads(check->threads, &check->threads, error));
    uint64_t bytes = (uint64_t)check->threads * THREAD_BYTES;
    if (check->by == WYTHOFF_BY_RULES && !check->exhaustive)
        bytes = capped_add(bytes, has_fast_check(header->rules) ? by_rules_memory(header)
                                                                : column_rules_memory(header));
    return memory_check("checking this table", bytes, check->threads, error);
}

wythoff_status ranks_may_verify(const rank_group *ranks, const char *spec, uint64_t size,
                                const wythoff_check *check, wythoff_error *error)
{
    wythoff_check chosen = check ? *check : (wythoff_check){};
    table_header header = {.size = size, .rows = size};
    TRY(size_check(size, error));
    TRY(wythoff_rules_parse(spec, &header.rules, error));
    header.strip_log = strip_log_for(header.rules, WYTHOFF_LAYOUT_AUTO);
    wythoff_status status = prepare(ranks, &header, "that board", &chosen, error);
    wythoff_rules_free(header.rules);
    return status;
}

wythoff_status wythoff_may_verify(const char *spec, uint64_t size, const wythoff_check *check,
                                  wythoff_error *error)
{
    return ranks_may_verify(nullptr, spec, size, check, error);
}

/* Each rank vouches for a part, so they must all have opened the same table. */
static wythoff_status same_table(const rank_group *ranks, const wythoff_table *table,
                                 wythoff_error *error)
{
    uint64_t this_rank = (uint64_t)table->trailer.header_crc << 32 | table->trailer.root_crc;
    uint64_t rank_0 = this_rank;
    if (ranks)
        ranks->broadcast(&rank_0, sizeof rank_0, 0);
    if (this_rank == rank_0)
        return WYTHOFF_OK;
    return FAIL(error, WYTHOFF_INVALID,
                "%s is not the table that rank 0 has; all ranks must see one file system",
                table->file.name);
}

/* The outcomes, and any levels. The checks of levels take in the outcomes too, as level 0. */
static wythoff_status check_pairs(const checking *job, const wythoff_check *check,
                                  wythoff_error *error)
{
    const table_header *header = &job->table->file.header;
    bool outcomes_done = true;
    if (check->exhaustive && !header->rules->has_conditions)
        TRY(check_exhaustive(job, check->by, error));
    else if (check->by == WYTHOFF_BY_FORMULA)
        TRY(ranks_agree(job->ranks, check_by_formula(job, error), error));
    else
        outcomes_done = false;
    if (outcomes_done && stream_count(header) == 1)
        return WYTHOFF_OK;
    if (check->exhaustive)
        return check_by_definition(job, error);
    return has_fast_check(header->rules) ? check_by_rules(job, error)
                                         : check_by_clauses(job, error);
}

static wythoff_status check_stored_values(const checking *job, wythoff_value kind,
                                          wythoff_error *error)
{
    const wythoff_info *info = &job->table->info;
    if (!(info->values & kind))
        return WYTHOFF_OK;
    TRY(check_mirror(job, kind, error));
    if (info->rules->shapes.complete)
        return check_values(job, kind, error);
    return kind == WYTHOFF_GRUNDY ? check_grundy_by_clauses(job, error)
                                  : check_depth_by_clauses(job, error);
}

static wythoff_status check_game(const checking *job, const wythoff_check *check,
                                 wythoff_error *error)
{
    const wythoff_info *info = &job->table->info;
    bool uses_rules = check->by == WYTHOFF_BY_RULES || info->values || info->level_count > 1;
    if (uses_rules)
        TRY(ranks_agree(job->ranks, check_shapes(job, error), error));
    if (info->rules->has_conditions)
        TRY(ranks_agree(job->ranks, check_clauses(job, error), error));
    TRY(check_pairs(job, check, error));
    TRY(check_stored_values(job, WYTHOFF_GRUNDY, error));
    TRY(check_stored_values(job, WYTHOFF_DEPTH, error));
    /* Last, so that a wrong position is named in the order of the check that was asked for. */
    return uses_rules ? ranks_agree(job->ranks, check_corner(job, error), error) : WYTHOFF_OK;
}

/* Each level is opened once, for all the threads, since each takes a file descriptor. */
static wythoff_status check_with_levels(checking job, const wythoff_check *check,
                                        wythoff_error *error)
{
    wythoff_table *opened[WYTHOFF_MAX_LEVEL + 1] = {nullptr};
    const wythoff_table *levels[WYTHOFF_MAX_LEVEL + 1] = {job.table};
    wythoff_status status = WYTHOFF_OK;
    for (unsigned level = 1; level < job.table->info.level_count && !status; level++) {
        status = table_open_stream(job.table, level, &opened[level], error);
        levels[level] = opened[level];
    }
    job.levels = levels;
    status = ranks_agree(job.ranks, status, error);
    if (!status)
        status = check_game(&job, check, error);
    for (unsigned level = 1; level < job.table->info.level_count; level++)
        wythoff_close(opened[level]);
    return status;
}

typedef struct {
    checking job;
    const wythoff_check *check;
} chosen_check;

/* Whether the check of a right table reads all its blocks span by span. */
static bool goes_by_spans(const table_header *header, const wythoff_check *check)
{
    return check->by == WYTHOFF_BY_RULES && !check->exhaustive && !header->values &&
           has_fast_check(header->rules) && first_spanned_column(header) < header->rows;
}

/* The spans check each block as they read it, which saves unpacking it twice. Unless they pass and
 * vouch for every block, the file is checked in full after all, and its fault is the one named. */
static wythoff_status check_in_one_pass(const chosen_check *chosen, wythoff_error *error)
{
    _Atomic uint64_t sound_blocks = 0;
    checking job = chosen->job;
    job.sound_blocks = &sound_blocks;
    TRY(check_file(&job, true, error));
    wythoff_status status = check_with_levels(job, chosen->check, error);
    uint64_t sound = job.ranks ? job.ranks->sum(sound_blocks) : sound_blocks;
    bool faulty = status == WYTHOFF_DAMAGED || status == WYTHOFF_INVALID;
    if (!faulty && (status || sound == job.table->trailer.blocks))
        return status;
    wythoff_error fault;
    wythoff_status of_file = check_file(&chosen->job, true, &fault);
    return of_file ? FAIL(error, of_file, "%s", fault.message) : status;
}

static wythoff_status run_checks(void *context, wythoff_error *error)
{
    const chosen_check *chosen = context;
    if (goes_by_spans(&chosen->job.table->file.header, chosen->check))
        return check_in_one_pass(chosen, error);
    bool positions = chosen->check->by != WYTHOFF_BY_CHECKSUMS;
    TRY(check_file(&chosen->job, positions, error));
    return positions ? check_with_levels(chosen->job, chosen->check, error) : WYTHOFF_OK;
}

wythoff_status ranks_verify(const rank_group *ranks, const wythoff_table *table,
                            const wythoff_check *check, wythoff_error *error)
{
    wythoff_check chosen = check ? *check : (wythoff_check){};
    meter progress = {.callback = chosen.progress, .context = chosen.context};
    if (table->info.is_level)
        return FAIL(error, WYTHOFF_INVALID,
                    "can't verify one level of %s alone, since each rests on those below it; "
                    "verify the whole table",
                    table->file.name);
    TRY(ranks_agree(ranks, same_table(ranks, table, error), error));
    TRY(ranks_agree(ranks, prepare(ranks, &table->file.header, table->file.name, &chosen, error),
                    error));
    checking job = {
        .table = table, .ranks = ranks, .threads = chosen.threads, .progress = &progress};
    return parallel_lead(job.threads, run_checks, &(chosen_check){job, &chosen}, error);
}

wythoff_status wythoff_verify(const wythoff_table *table, const wythoff_check *check,
                              wythoff_error *error)
{
    REQUIRE(error, table);
    return explain_memory(ranks_verify(nullptr, table, check, error), "checking the table", error);
}
