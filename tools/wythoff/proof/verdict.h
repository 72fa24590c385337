/* What `prove` reports: proved, refuted or undecided. */
#ifndef PROOF_VERDICT_H
#define PROOF_VERDICT_H

#include "cli/command.h"

constexpr uint64_t MOST_STATES = UINT64_C(1) << 31;

typedef struct {
    const arguments *args;
    const wythoff_proof_job *job;
    wythoff_status status; /* WYTHOFF_OK, WYTHOFF_DAMAGED or WYTHOFF_UNDECIDED */
    const wythoff_findings *findings;
    const wythoff_proof_facts *proof; /* nullptr unless it is proved */
    const wythoff_error *why;         /* if it isn't */
} verdict;

void verdict_print_text(const verdict *reached);
void verdict_print_json(const verdict *reached);

#endif
