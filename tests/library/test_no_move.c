/* The note that a game has no move at all. */
#include "support.h"

typedef struct {
    int before_solving, afterwards;
    bool solving_began;
} note_counts;

static bool count_notes(void *context, const wythoff_progress *progress)
{
    note_counts *notes = context;
    notes->solving_began |= !strcmp(progress->stage, "solving");
    if (progress->note && strstr(progress->note, "no move at all"))
        ++*(notes->solving_began ? &notes->afterwards : &notes->before_solving);
    return true;
}

static void expect_notes(const char *rules, int before_solving, int afterwards)
{
    static const wythoff_job boards[] = {{.size = 70},
                                         {.size = 70, .rows = 9, .level_count = 3},
                                         {.size = 70, .layout = WYTHOFF_LAYOUT_DENSE}};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        note_counts notes = {};
        wythoff_job job = boards[i];
        wythoff_table *table = nullptr;
        job.rules = rules;
        job.progress = count_notes;
        job.context = &notes;
        EXPECT_OK(wythoff_solve(&job, &table, &error));
        wythoff_close(table);
        if (notes.before_solving != before_solving || notes.afterwards != afterwards)
            fail_msg("%s got %d notes before solving and %d afterwards", rules,
                     notes.before_solving, notes.afterwards);
    }
}

TEST(a_condition_that_clearly_never_holds_is_noted_before_solving)
{
    static const char *const specs[] = {"move(i<0)",   "move(i>2 and i<2)", "move(i=0 and j=0)",
                                        "move(i+j=0)", "move(i>x)",         "move(j<0)+misere"};
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        expect_notes(specs[i], 1, 0);
}

TEST(any_other_game_with_no_move_on_its_board_is_noted_afterwards)
{
    static const char *const specs[] = {"move(i*i=2*j*j)", "move(i*i=2*j*j)+misere", "move(i=70)",
                                        "move(i=1)+loss(x>=0)"};
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        expect_notes(specs[i], 0, 1);
}

TEST(one_move_is_enough_and_only_a_move_term_is_noted)
{
    static const char *const specs[] = {"move(x=0 and y=69 and j=1)",
                                        "move(x=0 and y=69 and j=1)+misere", "rook+move(i<0)",
                                        "leap:100,100"};
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        expect_notes(specs[i], 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_condition_that_clearly_never_holds_is_noted_before_solving),
        cmocka_unit_test(any_other_game_with_no_move_on_its_board_is_noted_afterwards),
        cmocka_unit_test(one_move_is_enough_and_only_a_move_term_is_noted),
    };
    return RUN_TESTS(tests);
}
