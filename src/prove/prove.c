/* wythoff_prove(): what the job asks for, and then a search, or the check of a conjecture. */
#include <stdlib.h>

#include "automata/walnut_text.h"
#include "base/error.h"
#include "format/header.h"
#include "prove/proof_file.h"
#include "prove/search.h"

/* Between guesses of one size, the earlier wins. Left out are those whose place values are among
 * another's, as base:4's are among base:2's, and recurrence:4,1's among Fibonacci's: they suit the
 * same games, and have more digits to check. */
static const char *const usual_numerations[] = {
    "fibonacci",      "base:2",         "pell",           "tribonacci",     "recurrence:2,1",
    "base:3",         "recurrence:2,2", "recurrence:3,1", "recurrence:3,2", "recurrence:3,3",
    "recurrence:4,2", "recurrence:4,3", "base:5",         "recurrence:5,1", "base:6",
    "recurrence:6,1", "base:7"};

static_assert(COUNT_OF(usual_numerations) <= MAX_NUMERATIONS, "the findings hold them all");

static wythoff_status check_job(const wythoff_proof_job *job, wythoff_error *error)
{
    for (size_t i = 0; i < COUNT_OF(job->reserved); i++)
        if (job->reserved[i])
            return FAIL(error, WYTHOFF_INVALID,
                        "the job has a setting that this release doesn't know");
    if (job->table && wythoff_table_info(job->table)->is_level)
        return FAIL(error, WYTHOFF_INVALID,
                    "a level is proved from its whole table, with `level`, since the proof needs "
                    "the lower levels too");
    return job->max_size ? size_check(job->max_size, error) : WYTHOFF_OK;
}

static wythoff_status choose_rules(const wythoff_proof_job *job, findings *record,
                                   wythoff_error *error)
{
    const wythoff_rules *stored = job->table ? wythoff_table_info(job->table)->rules : nullptr;
    TRY(wythoff_rules_parse(job->rules || !stored ? job->rules : stored->spec, &record->rules,
                            error));
    record->shown.rules = record->rules;
    if (stored && !rules_are(record->rules, stored->spec))
        return FAIL(error, WYTHOFF_INVALID,
                    "the table is of the rules '%.300s', and not of '%.300s'", stored->name,
                    record->rules->name);
    return game_allow(record->rules, job->level, error);
}

static wythoff_status choose_numerations(const wythoff_proof_job *job, findings *record,
                                         wythoff_error *error)
{
    record->numeration_count = job->numeration ? 1 : COUNT_OF(usual_numerations);
    for (size_t i = 0; i < record->numeration_count; i++)
        TRY(numeration_parse(job->numeration ? job->numeration : usual_numerations[i],
                             &record->numerations[i], error));
    return WYTHOFF_OK;
}

/* The conjecture is of the job's level. The lower ones have to be proved first, in its numeration.
 */
static wythoff_status judge_conjecture(const wythoff_proof_job *job, const automaton *conjecture,
                                       findings *record, wythoff_proof **proof,
                                       wythoff_error *error)
{
    const numeration *numbers = &record->numerations[0];
    TRY(job->level ? search_for_proof(job, job->level, record, proof, error)
                   : proof_begin(record->rules->spec, numbers, proof, error));
    wythoff_proof *made = *proof;
    made->work.most_states = UINT64_MAX;
    /* A copy that the proof owns. */
    made->levels[made->level_count++] = automata_combine(&made->work, conjecture, BOTH, conjecture);
    record->shown.limit = made->work.limit;
    if (made->work.status)
        return FAIL(error, made->work.status, "%s", made->work.why.message);

    meter progress = {.callback = job->progress, .context = job->context};
    counterexample found = {};
    wythoff_error why;
    wythoff_status status =
        proof_judge(made, job->max_states ? job->max_states : WYTHOFF_DEFAULT_STATES, &progress,
                    &found, &record->shown.limit, &why);
    wythoff_guess given = {numbers->name, .states = states_shown(conjecture)};
    wythoff_status settled = findings_settle(record, &given, &found, error);
    buffer_free(&found.heaps);
    TRY(settled);
    if (status == WYTHOFF_DAMAGED)
        return FAIL(error, status, "%s is wrong: %s", job->automaton, why.message);
    return status ? FAIL(error, status, "%s%s", status == WYTHOFF_UNDECIDED ? "undecided: " : "",
                         why.message)
                  : WYTHOFF_OK;
}

static wythoff_status check_conjecture(const wythoff_proof_job *job, text_lines *in,
                                       findings *record, wythoff_proof **proof,
                                       wythoff_error *error)
{
    numeration its;
    bool is_proof;
    TRY(wythoff_is_proof_file(job->automaton, &is_proof, error));
    if (is_proof)
        return FAIL(error, WYTHOFF_INVALID,
                    "%s is a whole proof, not an automaton in Walnut's format; verify it, or "
                    "export its automaton",
                    job->automaton);
    TRY(automata_file_read(job->automaton, in, error));
    TRY(walnut_read_numeration(in, &its, error));
    if (job->numeration && strcmp(its.name, record->numerations[0].name) != 0)
        return FAIL(error, WYTHOFF_INVALID, "%s is in the numeration %s, and not in %s",
                    job->automaton, its.name, record->numerations[0].name);
    record->numerations[0] = its;
    record->numeration_count = 1;

    workshop work = workshop_open(&record->numerations[0], UINT64_MAX, nullptr);
    const automaton *conjecture = walnut_read_states(&work, in);
    if (in->line)
        workshop_fail(&work, WYTHOFF_INVALID,
                      "%s, line %zu: '%.60s' is neither a state nor a transition", in->name,
                      in->number, in->line);
    wythoff_status status =
        work.status ? work.status : judge_conjecture(job, conjecture, record, proof, error);
    TRY(workshop_close(&work, error));
    return status;
}

static wythoff_status prove(const wythoff_proof_job *job, findings *record, wythoff_proof **proof,
                            wythoff_error *error)
{
    TRY(check_job(job, error));
    TRY(choose_rules(job, record, error));
    TRY(choose_numerations(job, record, error));
    if (job->path)
        TRY(proof_may_save(job->path, job->force, error));
    text_lines in = {};
    wythoff_status status = job->automaton
                                ? check_conjecture(job, &in, record, proof, error)
                                : search_for_proof(job, job->level + 1, record, proof, error);
    buffer_free(&in.text);
    TRY(status);
    if (!*proof || (*proof)->levels_proved != job->level + 1)
        return FAIL(error, WYTHOFF_UNDECIDED,
                    "undecided: the search ended with a guess that hasn't passed the check, which "
                    "is a bug");
    TRY(proof_finish(*proof, error));

    buffer text = {};
    proof_write(*proof, &text);
    (*proof)->facts.bytes = text.length;
    status = text.failed ? FAIL_MEMORY(error) : WYTHOFF_OK;
    buffer_free(&text);
    return status || !job->path ? status : wythoff_proof_save(*proof, job->path, job->force, error);
}

wythoff_status wythoff_prove(const wythoff_proof_job *job, wythoff_proof **proof,
                             wythoff_findings **shown, wythoff_error *error)
{
    if (shown)
        *shown = nullptr;
    REQUIRE(error, proof);
    *proof = nullptr;
    REQUIRE(error, job);
    findings *record = calloc(1, sizeof *record);
    if (!record)
        return FAIL_MEMORY(error);
    wythoff_status status = explain_memory(prove(job, record, proof, error), "proving", error);
    record->shown.guesses = record->guesses.data;
    record->shown.guess_count = BUFFER_COUNT(&record->guesses, wythoff_guess);
    if (status) {
        wythoff_proof_close(*proof);
        *proof = nullptr;
    }
    /* A damaged table is WYTHOFF_DAMAGED too, but has no counterexample. */
    bool refuted = status == WYTHOFF_DAMAGED && record->shown.counterexample.x;
    if (shown && (!status || status == WYTHOFF_UNDECIDED || refuted))
        *shown = &record->shown;
    else
        wythoff_findings_free(&record->shown);
    return status;
}
