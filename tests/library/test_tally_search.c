/* The search that skips, against the one that adds up every place, on made-up counts. */
#include <stdlib.h>

#include "base/cpu.h"
#include "solve/sweep/tally_search.h"
#include "support.h"

enum { PLACES = 200000, MOST_SHIFT = 100000, LINES = PLACES + MOST_SHIFT, LIMIT = 3 };

/* Rows and diagonals with one or two marks each. A place is low where both have one. */
typedef struct {
    tally rows, diagonals;
    tally_stack stack;
    drop_lists drops;
} board;

static board *make_board(bool (*row_is_low)(uint64_t), bool (*diagonal_is_low)(uint64_t), bool avx2)
{
    board *made = calloc(1, sizeof *made);
    assert_true(tally_init(&made->rows, LINES, 8) && tally_init(&made->diagonals, LINES, 8));
    for (uint64_t line = 0; line < LINES; line++) {
        for (int n = row_is_low(line); n < 2; n++)
            tally_add(&made->rows, line);
        for (int n = diagonal_is_low(line); n < 2; n++)
            tally_add(&made->diagonals, line);
    }
    made->stack = (tally_stack){.search = avx2 ? CHOOSE_KERNEL(counts_first_below)
                                               : counts_first_below_portable,
                                .scan = avx2 ? CHOOSE_KERNEL(overlay_scan) : overlay_scan_portable,
                                .count = 2,
                                .tallies = {&made->rows, &made->diagonals}};
    return made;
}

static void free_board(board *made)
{
    tally_free(&made->rows);
    tally_free(&made->diagonals);
    drops_free(&made->drops);
    free(made);
}

/* Returns the first low place, or `end`. */
static uint64_t compare_searches(board *made, uint64_t shift, uint64_t end)
{
    pace loop = pace_start(nullptr);
    uint64_t from = random_below(3000);
    made->stack.bases[0] = shift;
    place_word plain = tally_add_up(&made->stack, from, end, LIMIT);
    place_word quick = tally_first_below(&made->stack, &made->drops, from, end, LIMIT, &loop);
    uint64_t expected = plain.bits ? plain.start + lowest_bit(plain.bits) : end;
    assert_int_equal(quick.bits ? quick.start + lowest_bit(quick.bits) : end, expected);

    /* The same among marks, even where a place is so near that the counts alone would find it. */
    overlay twos = {2, {&made->rows.at_least[1], &made->diagonals.at_least[1]}, {shift, 0}};
    assert_int_equal(overlay_first_open(&twos, made->stack.scan, from, end, &loop), expected);
    return expected;
}

/* Line n is at n / phi of a turn round a circle of 2^32, and is low on the first quarter. */
static const uint32_t turn = 2654435769U, quarter = 1U << 30;

static bool on_first_quarter(uint64_t line)
{
    return (uint32_t)(line * turn) < quarter;
}

/* A shift after which the rows' quarter misses the diagonals', or else overlaps it so little that
 * the low places are far apart. */
static uint64_t shift_that_nearly_misses(bool overlaps)
{
    for (;;) {
        uint64_t shift = random_below(MOST_SHIFT);
        uint32_t angle = (uint32_t)(shift * turn);
        if (overlaps ? quarter - angle < 1U << 19 : angle - quarter < 2 * quarter)
            return shift;
    }
}

TEST(counts_that_nearly_repeat_are_searched_by_their_drops)
{
    for (int round = 0; round < 4; round++) {
        board *made = make_board(on_first_quarter, on_first_quarter, round % 2);
        compare_searches(made, shift_that_nearly_misses(false), PLACES / 2);
        assert_true(made->drops.period_count >= 2);
        unsigned far_finds = 0;
        for (uint64_t end = PLACES / 2; end < PLACES; end += 500) {
            uint64_t low = compare_searches(made, shift_that_nearly_misses(random_below(4)), end);
            far_finds += low > 5000 && low < end;
            /* A mark makes a drop of the low line that is a period later. */
            tally *marked = random_below(2) ? &made->rows : &made->diagonals;
            if (round >= 2 && low < end && random_below(8) == 0)
                tally_add(marked, marked == &made->rows ? made->stack.bases[0] + low : low);
        }
        assert_true(far_finds > 20);
        free_board(made);
    }
}

TEST(a_mark_among_listed_lines_hides_no_low_place)
{
    board *made = make_board(on_first_quarter, on_first_quarter, true);
    compare_searches(made, 7, PLACES); /* 7 / phi is a third of a turn, and misses */
    assert_true(made->drops.period_count >= 2);
    for (int i = 0; i < 4; i++) {
        uint64_t shift = shift_that_nearly_misses(true), low;
        while ((low = compare_searches(made, shift, PLACES)) < PLACES)
            tally_add(i % 2 ? &made->rows : &made->diagonals, i % 2 ? shift + low : low);
    }
    free_board(made);
}

static bool is_a_fault(void)
{
    return random_below(60000) == 0;
}

static bool at_some_of_two_residues(uint64_t line)
{
    return line % 5 == 0 || line % 5 == 2 ? random_below(2) : is_a_fault();
}

static bool at_two_other_residues(uint64_t line)
{
    return line % 5 == 1 || line % 5 == 3 || is_a_fault();
}

TEST(counts_that_are_high_at_some_residues_are_skipped_up_to_a_fault)
{
    unsigned learnt = 0;
    for (int round = 0; round < 4; round++) {
        board *made = make_board(at_some_of_two_residues, at_two_other_residues, round % 2);
        for (int i = 0; i < 200; i++)
            compare_searches(made, random_below(MOST_SHIFT), PLACES);
        learnt += made->rows.at_least[1].periodic.residues != 0;
        free_board(made);
    }
    assert_true(learnt > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_that_nearly_repeat_are_searched_by_their_drops),
        cmocka_unit_test(a_mark_among_listed_lines_hides_no_low_place),
        cmocka_unit_test(counts_that_are_high_at_some_residues_are_skipped_up_to_a_fault),
    };
    return RUN_TESTS(tests);
}
