/* Any text as an automaton for Wythoff's game. If it is proved, it has Wythoff's pairs. */
#include "table_file.h"

enum { MOST_STATES = 2000, SIZE = 200 };

static void assert_it_is_wythoffs(const wythoff_proof *proof)
{
    wythoff_table *board;
    assert(wythoff_proof_table(proof, 0, SIZE, 0, nullptr, &board, nullptr) == WYTHOFF_OK);
    assert(wythoff_verify(board, &(wythoff_check){.by = WYTHOFF_BY_FORMULA}, nullptr) ==
           WYTHOFF_OK);
    wythoff_close(board);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wythoff_proof_job job = {.automaton = path_holding(data, size), .max_states = MOST_STATES};
    wythoff_proof *proof;
    wythoff_findings *findings;
    wythoff_error error = {""};
    wythoff_status status = wythoff_prove(&job, &proof, &findings, &error);
    assert(status != WYTHOFF_SYSTEM && (status == WYTHOFF_OK || error.message[0]));
    assert((findings == nullptr) == (status == WYTHOFF_INVALID));
    if (status == WYTHOFF_OK)
        assert_it_is_wythoffs(proof);
    wythoff_findings_free(findings);
    wythoff_proof_close(proof);
    return 0;
}
