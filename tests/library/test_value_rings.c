/* Values on boards so large that the solvers and the checker reuse their memory, and that the
 * checker takes its quick way. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "forge.h"
#include "solve/plan.h"

enum { BOTH = WYTHOFF_GRUNDY | WYTHOFF_DEPTH };

TEST(values_past_several_slabs_pass_the_checker)
{
    static const wythoff_job jobs[] = {
        {.rules = "gdwn:2,3", .size = 800},
        {.rules = "splythoff", .size = 800},
        {.rules = "slide:2,4+slide:0,3+leap:2,70", .size = 18000, .rows = 7},
        {.rules = "band:3+slide:1,200+misere", .size = 18000, .rows = 5},
    };
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        wythoff_job job = jobs[i];
        job.values = BOTH;
        wythoff_table *table = make_table("t.wtb", job, 0);
        EXPECT_OK(wythoff_verify(table, &(wythoff_check){.threads = 1 + i % 2}, &error));
        wythoff_close(table);
    }
}

TEST(wythoffs_values_are_the_same_on_any_threads_and_resume_from_the_last_strips)
{
    static const uint64_t boards[][2] = {{900, 900}, {2100, 2100}, {3000, 200}, {9000, 3}};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        wythoff_job job = {.size = boards[i][0], .rows = boards[i][1], .values = WYTHOFF_GRUNDY};
        job.solver = WYTHOFF_SOLVER_SWEEP;
        EXPECT_OK(generate_with("wavefront.wtb", job, 0, &error));
        buffer whole = read_file("wavefront.wtb");
        job.solver = WYTHOFF_SOLVER_AUTO;
        job.resume = true;
        for (job.threads = 1; job.threads <= 3; job.threads++) {
            write_file("t.wtb.partial", whole.data, whole.length * job.threads / 4);
            setenv("WYTHOFF_CPU", job.threads == 2 ? "portable" : "avx2", 1);
            EXPECT_OK(generate_with("t.wtb", job, 0, &error));
            assert_same_file("t.wtb", "wavefront.wtb");
        }
        buffer_free(&whole);
    }
}

static bool is_option_value(const forgery *forged, wythoff_position at, uint32_t value)
{
    const uint32_t *values = forged->values[KIND_GRUNDY];
    uint64_t size = forged->header.size;
    for (uint64_t n = 1; n <= at.y; n++)
        if (values[(at.y - n) * size + at.x] == value ||
            (n <= at.x && (values[at.y * size + at.x - n] == value ||
                           values[(at.y - n) * size + at.x - n] == value)))
            return true;
    return false;
}

/* The last position of a square is the option of no other there, so it alone can give the square
 * away. It takes each value of the square's last row, and some that none of its options has. */
TEST(a_wrong_value_is_named_in_a_square_that_the_quick_way_could_take)
{
    enum { SIZE = 256 };
    forgery forged = forge_from((wythoff_job){.size = SIZE, .values = WYTHOFF_GRUNDY}, 0);
    for (wythoff_position at = {31, SIZE - 1}; at.x < SIZE - 32; at.x += 64) {
        uint32_t *value = &forged.values[KIND_GRUNDY][at.y * SIZE + at.x], right = *value;
        uint32_t wrong[] = {value[-1], value[-SIZE],     value[-SIZE - 1],
                            right + 1, (right | 63) + 1, 1};
        for (size_t i = 3; i < 5; i++)
            while (is_option_value(&forged, at, wrong[i]))
                wrong[i]++;
        char text[128];
        for (size_t i = 0; i < COUNT_OF(wrong); i++) {
            *value = wrong[i];
            snprintf(text, sizeof text,
                     "at (%" PRIu64 ", %" PRIu64
                     "): it stores Grundy value %u, and by its options that is %u",
                     at.x, at.y, wrong[i], right);
            wythoff_table *table = forge_open(&forged);
            EXPECT_ERROR(WYTHOFF_DAMAGED, text, wythoff_verify(table, nullptr, &error));
            wythoff_close(table);
        }
        *value = right;
    }
    forge_free(&forged);
}

TEST(the_memory_for_a_thin_boards_values_does_not_grow_with_its_size)
{
    static const char *const specs[] = {"wythoff", "maharaja", "gdwn:1,2", "fraenkel:3", "king"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        wythoff_job job = {.rules = specs[i], .size = 1000, .rows = 100, .values = BOTH};
        plan made;
        EXPECT_OK(plan_job(nullptr, &job, nullptr, &made, &error));
        made.header.size = 4000000000;
        for (block_kind kind = KIND_GRUNDY; kind <= KIND_DEPTH; kind++)
            assert_in_range(made.solvers[kind]->memory(&made.header, kind, 2), 1, 16 << 20);
        wythoff_rules_free(made.header.rules);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_past_several_slabs_pass_the_checker),
        cmocka_unit_test(
            wythoffs_values_are_the_same_on_any_threads_and_resume_from_the_last_strips),
        cmocka_unit_test(a_wrong_value_is_named_in_a_square_that_the_quick_way_could_take),
        cmocka_unit_test(the_memory_for_a_thin_boards_values_does_not_grow_with_its_size),
    };
    return RUN_TESTS(tests);
}
