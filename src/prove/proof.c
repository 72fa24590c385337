#include "prove/proof.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

wythoff_status proof_begin(const char *spec, const numeration *numbers, wythoff_proof **proof,
                           wythoff_error *error)
{
    wythoff_proof *begun = *proof = calloc(1, sizeof *begun);
    if (!begun)
        return FAIL_MEMORY(error);
    snprintf(begun->name, sizeof begun->name, "the proof");
    begun->numbers = *numbers;
    begun->work = workshop_open(&begun->numbers, UINT64_MAX, nullptr);
    return wythoff_rules_parse(spec, &begun->rules, error);
}

static claim claim_of(const wythoff_proof *proof)
{
    return (claim){proof->rules, &proof->numbers, proof->levels, proof->level_count};
}

wythoff_status proof_judge(wythoff_proof *proof, uint64_t most_states, meter *progress,
                           counterexample *found, wythoff_limit *reached, wythoff_error *error)
{
    claim claimed = claim_of(proof);
    TRY(claim_judge(&claimed, most_states, progress, found, reached, error));
    proof->levels_proved = claimed.level_count;
    return WYTHOFF_OK;
}

wythoff_status proof_finish(wythoff_proof *proof, wythoff_error *error)
{
    workshop *work = &proof->work;
    work->most_states = WYTHOFF_DEFAULT_STATES;
    proof->played = game_build(work, proof->rules);
    proof->stuck = game_shortfall(work, &proof->played, proof->played.all, proof->played.all, 1);
    if (work->status)
        return FAIL(error, work->status, "%s", work->why.message);
    for (size_t level = 0; level < proof->level_count; level++)
        proof->states[level] = states_shown(proof->levels[level]);
    proof->facts =
        (wythoff_proof_facts){proof->rules,  proof->numbers.name, (uint32_t)proof->level_count - 1,
                              proof->states, proof->facts.bytes,  PROOF_VERSION};
    return WYTHOFF_OK;
}

void wythoff_proof_close(wythoff_proof *proof)
{
    if (!proof)
        return;
    buffer_free(&proof->played.moves);
    workshop_close(&proof->work, nullptr);
    wythoff_rules_free(proof->rules);
    free(proof);
}

const wythoff_proof_facts *wythoff_proof_info(const wythoff_proof *proof)
{
    return proof ? &proof->facts : nullptr;
}

wythoff_status wythoff_proof_verify(const wythoff_proof *proof, const wythoff_run *run,
                                    wythoff_error *error)
{
    REQUIRE(error, proof);
    meter progress = meter_of_run(run);
    claim claimed = claim_of(proof);
    counterexample found = {};
    wythoff_limit reached;
    wythoff_error why;
    wythoff_status status = claim_judge(&claimed, UINT64_MAX, &progress, &found, &reached, &why);
    buffer_free(&found.heaps);
    if (status == WYTHOFF_DAMAGED)
        return FAIL(error, status, "%s is wrong: %s", proof->name, why.message);
    if (status == WYTHOFF_UNDECIDED)
        return FAIL(error, status, "%s was neither confirmed nor refuted: %s", proof->name,
                    why.message);
    return status
               ? explain_memory(FAIL(error, status, "%s", why.message), "checking the proof", error)
               : WYTHOFF_OK;
}

wythoff_status proof_has_level(const wythoff_proof *proof, uint32_t level, wythoff_error *error)
{
    if (level < proof->level_count)
        return WYTHOFF_OK;
    return FAIL(
        error, WYTHOFF_INVALID,
        "%s goes up to level %zu, and not to level %u; prove it again with a higher `level`",
        proof->name, proof->level_count - 1, level);
}
