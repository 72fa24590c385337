/* Saving a proof, opening it, and proving it again. */
#include "proof_comparison.h"

TEST(a_saved_proof_is_proved_again_and_answers_alike)
{
    wythoff_proof *proof = proved("nim+misere+loss(x=2)", 2), *opened;
    EXPECT_OK(wythoff_proof_save(proof, "saved.wtp", false, &error));
    EXPECT_OK(wythoff_proof_open("saved.wtp", &opened, &error));
    EXPECT_OK(wythoff_proof_verify(opened, nullptr, &error));
    assert_int_equal(wythoff_proof_info(opened)->level, 2);
    compare_with_table(opened, 100);

    /* A checksum vouches for nothing: these automata are saved in each other's places. */
    const automaton *first = proof->levels[1];
    proof->levels[1] = proof->levels[2];
    proof->levels[2] = first;
    EXPECT_OK(wythoff_proof_save(proof, "saved.wtp", false, &error));
    wythoff_proof_close(opened);
    EXPECT_OK(wythoff_proof_open("saved.wtp", &opened, &error));
    EXPECT_ERROR(WYTHOFF_DAMAGED, "saved.wtp is wrong: the automaton of level 1",
                 wythoff_proof_verify(opened, nullptr, &error));
    wythoff_proof_close(opened);
    wythoff_proof_close(proof);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_proof_is_proved_again_and_answers_alike),
    };
    return RUN_TESTS(tests);
}
