/* The sweep's short cuts for several beams, each against its plain twin, on both CPU paths. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "solve/sweep/columns.h"
#include "support.h"

static const char *const paths[] = {"portable", "avx2"};

typedef void sweep_way(sweep_marks *marks, uint64_t x, uint64_t end, buffer *runs);

/* The board's runs, found in strips of random widths. The caller frees them. */
static buffer swept(const table_header *header, sweep_way *solve)
{
    buffer runs = {};
    sweep_marks *marks = malloc(sizeof *marks);
    assert_true(marks_init(marks, header, 0, nullptr));
    assert_true(solve != beam_columns_solve || marks->only_slides_with_queens);
    for (uint64_t x = 0, end; x < header->rows; x = end) {
        end = x + 1 + random_below(random_below(4) ? 20000 : 100);
        end = MIN(end, header->rows);
        solve(marks, x, end, &runs);
    }
    marks_free(marks);
    free(marks);
    return runs;
}

static void compare_with_plain_sweep(const char *spec, uint64_t size, uint64_t rows)
{
    wythoff_rules *rules = parsed(spec);
    table_header header = {.rules = rules, .size = size, .rows = rows};
    buffer expected = swept(&header, columns_solve);
    for (size_t path = 0; path < COUNT_OF(paths); path++) {
        setenv("WYTHOFF_CPU", paths[path], 1);
        buffer found = swept(&header, beam_columns_solve);
        if (found.length != expected.length ||
            (found.length && memcmp(found.data, expected.data, found.length) != 0))
            fail_msg("%s differs at size %u, rows %u, %s", spec, (unsigned)size, (unsigned)rows,
                     paths[path]);
        buffer_free(&found);
    }
    unsetenv("WYTHOFF_CPU");
    buffer_free(&expected);
    wythoff_rules_free(rules);
}

TEST(solving_by_layers_finds_what_the_plain_sweep_does)
{
    static const char *const specs[] = {
        "gdwn:1,2",        "gdwn:2,3",           "gdwn:1,3",           "gdwn:5,8",
        "gdwn:1,2+misere", "gdwn:1,2+slide:1,3", "gdwn:1,2+slide:2,3", "gdwn:1,2+loss(x+y<=40)"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        compare_with_plain_sweep(specs[i], 200000, 200000);
        compare_with_plain_sweep(specs[i], UINT64_C(1) << 40, 20000 + random_below(20000));
    }
}

TEST(and_so_it_does_for_random_slides)
{
    for (int i = 0; i < 20; i++) {
        char spec[100] = "wythoff";
        for (uint64_t more = 1 + random_below(2); more > 0; more--) {
            unsigned dx = 1 + (unsigned)random_below(random_below(2) ? 3 : 12);
            unsigned dy = dx + 1 + (unsigned)random_below(random_below(4) ? 5 : 70);
            snprintf(spec + strlen(spec), sizeof spec - strlen(spec), "+slide:%u,%u", dx, dy);
        }
        uint64_t size = 3000 + random_below(80000);
        compare_with_plain_sweep(spec, size, random_below(2) ? size : 1 + random_below(size));
    }
}

TEST(a_job_of_several_beams_resumes_to_the_same_bytes)
{
    static const char *const specs[] = {"gdwn:1,2", "gdwn:5,8", "blocking:6", "blocking:10"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        wythoff_job job = {.rules = specs[i], .size = 150000, .threads = 1, .force = true};
        wythoff_close(make_table("whole.wtb", job, 12));
        buffer whole = read_file("whole.wtb");
        unlink("resumed.wtb");
        write_file("resumed.wtb.partial", whole.data,
                   whole.length / 4 + random_below(whole.length / 2));
        job.resume = true;
        job.threads = 3;
        EXPECT_OK(generate_with("resumed.wtb", job, 12, &error));
        assert_same_file("whole.wtb", "resumed.wtb");
        buffer_free(&whole);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solving_by_layers_finds_what_the_plain_sweep_does),
        cmocka_unit_test(and_so_it_does_for_random_slides),
        cmocka_unit_test(a_job_of_several_beams_resumes_to_the_same_bytes),
    };
    return RUN_TESTS(tests);
}
