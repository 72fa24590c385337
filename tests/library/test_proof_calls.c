/* What all calls on proofs have in common: cancelling, progress, and refusing NULL. */
#include "proof_comparison.h"

static bool count_down(void *context, const wythoff_progress *)
{
    return (*(int *)context)-- > 0;
}

/* Each is cancelled at ever later calls, until it ends first. */
TEST(proving_checking_and_asking_can_be_cancelled)
{
    wythoff_proof *proof = nullptr;
    wythoff_answer *answer = nullptr;
    static char heap[3000];
    memset(heap, '8', sizeof heap - 1);
    for (int work = 0; work < 3; work++)
        for (int allowed = 0, left = -1; left < 0; allowed += 1 + allowed / 2) {
            wythoff_proof_job job = {"terminal:2", .numeration = "fibonacci", .threads = 1,
                                     .progress = count_down, .context = &left};
            wythoff_run run = {.progress = count_down, .context = &left};
            left = allowed;
            wythoff_status status = work == 0 ? wythoff_prove(&job, &proof, nullptr, nullptr)
                                    : work == 1
                                        ? wythoff_proof_verify(proof, &run, nullptr)
                                        : wythoff_proof_ask(proof, (wythoff_heaps){heap, heap}, 9,
                                                            &run, &answer, nullptr);
            assert_int_equal(status, left < 0 ? WYTHOFF_CANCELLED : WYTHOFF_OK);
            assert_true(left < 0 || allowed > 1);
            assert_true(work > 0 || !proof == (left < 0));
            assert_true(work < 2 || !answer == (left < 0));
        }
    wythoff_answer_free(answer);
    wythoff_proof_close(proof);
}

typedef struct {
    uint64_t done, total;
    unsigned rises;
} progress_seen;

static bool follow_progress(void *context, const wythoff_progress *progress)
{
    progress_seen *seen = context;
    assert_true(progress->done >= seen->done);
    assert_true(!seen->done || (progress->total == seen->total && seen->done < seen->total) ||
                progress->done == seen->done);
    *seen = (progress_seen){progress->done, progress->total,
                            seen->rises + (progress->done > seen->done)};
    return true;
}

TEST(the_progress_of_a_check_rises_move_by_move_to_its_total)
{
    static const char *const specs[] = {"wythoff", "nim+misere", "blocking:3"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        wythoff_proof *proof = proved(specs[i], i == 1);
        progress_seen seen = {};
        wythoff_run run = {.progress = follow_progress, .context = &seen};
        EXPECT_OK(wythoff_proof_verify(proof, &run, &error));
        assert_int_equal(seen.done, seen.total);
        assert_true(seen.rises >= 6);
        wythoff_proof_close(proof);
    }
}

#define REFUSES(name, call) EXPECT_ERROR(WYTHOFF_INVALID, "'" name "' is NULL", call)

TEST(no_call_on_proofs_crashes_on_null)
{
    wythoff_proof *proof = proved("nim", 0), *other = proof;
    wythoff_answer *answer;
    wythoff_heaps at = {"1", "2"};
    REFUSES("job", wythoff_prove(nullptr, &other, nullptr, &error));
    assert_null(other);
    REFUSES("proof", wythoff_prove(&(wythoff_proof_job){}, nullptr, nullptr, &error));
    REFUSES("path", wythoff_proof_open(nullptr, &other, &error));
    REFUSES("proof", wythoff_proof_open("saved.wtp", nullptr, &error));
    REFUSES("proof", wythoff_proof_save(nullptr, "saved.wtp", false, &error));
    REFUSES("path", wythoff_proof_save(proof, nullptr, false, &error));
    REFUSES("proof", wythoff_proof_verify(nullptr, nullptr, &error));
    REFUSES("proof", wythoff_proof_ask(nullptr, at, 1, nullptr, &answer, &error));
    REFUSES("answer", wythoff_proof_ask(proof, at, 1, nullptr, nullptr, &error));
    REFUSES("position.x",
            wythoff_proof_ask(proof, (wythoff_heaps){nullptr, "1"}, 1, nullptr, &answer, &error));
    REFUSES("position.y",
            wythoff_proof_ask(proof, (wythoff_heaps){"1", nullptr}, 1, nullptr, &answer, &error));
    REFUSES("path", wythoff_is_proof_file(nullptr, &(bool){false}, &error));
    REFUSES("is_proof", wythoff_is_proof_file("a.wtp", nullptr, &error));
    assert_null(wythoff_proof_info(nullptr));
    wythoff_answer_free(nullptr);
    wythoff_findings_free(nullptr);
    wythoff_proof_close(nullptr);
    wythoff_proof_close(proof);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(proving_checking_and_asking_can_be_cancelled),
        cmocka_unit_test(the_progress_of_a_check_rises_move_by_move_to_its_total),
        cmocka_unit_test(no_call_on_proofs_crashes_on_null),
    };
    return RUN_TESTS(tests);
}
