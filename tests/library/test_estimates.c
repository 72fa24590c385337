/* The estimates that refuse a job or cap its threads, against what real tables hold. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "check/check.h"
#include "solve/plan.h"
#include "store/table.h"
#include "support.h"

enum { MIB = 1 << 20 };

/* Defined only in a program that is built with ASan, whose allocator replaces the C library's. */
#ifdef __ELF__
extern size_t asan_bytes(void) __asm__("__sanitizer_get_current_allocated_bytes")
    __attribute__((weak));
#else
static size_t (*asan_bytes)(void);
#endif

/* 0 where the allocator doesn't say. */
static uint64_t allocated(void)
{
    if (asan_bytes)
        return asan_bytes();
#ifdef __GLIBC__
#if __GLIBC_PREREQ(2, 33)
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
#endif
    return 0;
}

/* The callback is reached from within every long loop, so it sees the peak. */
static bool note_peak(void *peak, const wythoff_progress *)
{
    uint64_t bytes = allocated();
    *(uint64_t *)peak = MAX(*(uint64_t *)peak, bytes);
    return true;
}

/* An estimate allows for every crowded column that the rules could have, and for a few MiB of
 * blocks. It may be `times` the peak and those MiB, and is never under the peak. */
static void assert_estimate(const char *work, wythoff_job job, uint64_t estimate, uint64_t peak,
                            uint64_t times)
{
    if (estimate < peak || estimate > times * peak + 8 * (uint64_t)MIB)
        fail_msg("%s %s takes %llu bytes, and was said to take %llu", work, job.rules,
                 (unsigned long long)peak, (unsigned long long)estimate);
}

/* Leaves the table in t.wtb, and returns the peak. */
static uint64_t measure_solving(wythoff_job job, uint64_t times)
{
    uint64_t before = allocated(), peak = before;
    if (!before)
        skip();
    plan made;
    job.threads = 1;
    job.progress = note_peak;
    job.context = &peak;
    EXPECT_OK(plan_job(nullptr, &job, nullptr, &made, &error));
    wythoff_close(make_table("t.wtb", job, 0));
    assert_estimate("solving", job, plan_memory(&made), peak - before, times);
    wythoff_rules_free(made.header.rules);
    return peak - before;
}

/* Solves and checks. Returns the larger of the two peaks. */
static uint64_t measure(wythoff_job job, uint64_t times)
{
    uint64_t solving_peak = measure_solving(job, times);
    wythoff_table *table = nullptr;
    EXPECT_OK(wythoff_open("t.wtb", &table, &error));
    uint64_t before = allocated(), peak = before;
    wythoff_check check = {
        .by = WYTHOFF_BY_RULES, .threads = 1, .progress = note_peak, .context = &peak};
    EXPECT_OK(wythoff_verify(table, &check, &error));
    assert_estimate("checking", job, by_rules_memory(&table->file.header), peak - before, times);
    wythoff_close(table);
    return MAX(solving_peak, peak - before);
}

TEST(memory_is_estimated_closely_for_each_thing_that_takes_it)
{
    static const wythoff_job jobs[] = {
        {.rules = "gdwn:5,8", .size = 10000000, .rows = 100},          /* marks */
        {.rules = "blocking:20", .size = 3000000, .rows = 100},        /* counts */
        {.rules = "slide:6,6+leap:0,60", .size = 400000, .rows = 100}, /* crowded columns */
        {.rules = "leap:1000,1000", .size = 3000, .rows = 1000},       /* those within a leap */
        {.rules = "maharaja", .size = 3000, .layout = WYTHOFF_LAYOUT_DENSE},
    };
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        measure(jobs[i], 2);
    measure_solving((wythoff_job){.rules = "maharaja", .size = 12000000}, 2); /* a whole round */
    /* Two whole strips of runs. */
    measure_solving(
        (wythoff_job){.rules = "leap:0,1+leap:0,2+leap:0,3", .size = 200000, .rows = 128}, 2);
}

TEST(memory_is_estimated_for_endings_and_levels)
{
    measure_solving((wythoff_job){.rules = "modular:5", .size = 9000, .rows = 12, .values = 3}, 2);
    measure_solving((wythoff_job){.rules = "r-wythoff+win(x=9)", .size = 700, .values = 3}, 2);
    static const wythoff_job jobs[] = {
        {.rules = "terminal:400", .size = 1000000},
        {.rules = "wythoff+loss(x<1100 and y<1100)", .size = 1500},        /* one large block */
        {.size = 1000000, .level_count = 4},                               /* no unions are kept */
        {.rules = "rook", .size = 100000, .level_count = 5},               /* they are */
        {.rules = "bishop", .size = 2000000, .rows = 4, .level_count = 4}, /* crowded columns */
        {.rules = "king", .size = 100000, .rows = 130, .level_count = 4},
        {.rules = "king",
         .size = 40000,
         .rows = 64,
         .level_count = 3,
         .solver = WYTHOFF_SOLVER_GENERAL},
        {.size = 20000, .level_count = 6, .solver = WYTHOFF_SOLVER_GENERAL},
    };
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        measure_solving(jobs[i], 5); /* levels often share a run, which is not counted on */
}

TEST(memory_is_estimated_for_values)
{
    static const wythoff_job jobs[] = {
        {.size = 3000, .values = WYTHOFF_GRUNDY},
        {.size = 9000, .rows = 400, .values = WYTHOFF_GRUNDY},
        {.rules = "gdwn:1,2", .size = 1300, .values = WYTHOFF_GRUNDY},
        {.rules = "fraenkel:3", .size = 100000, .rows = 4, .values = WYTHOFF_GRUNDY},
    };
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        measure_solving(jobs[i], 2);
        wythoff_table *table = nullptr;
        EXPECT_OK(wythoff_open("t.wtb", &table, &error));
        uint64_t before = allocated(), peak = before;
        wythoff_check check = {.threads = 1, .progress = note_peak, .context = &peak};
        EXPECT_OK(wythoff_verify(table, &check, &error));
        assert_estimate("checking", jobs[i],
                        values_check_memory(&table->file.header, WYTHOFF_GRUNDY, 1), peak - before,
                        2);
        wythoff_close(table);
    }
}

TEST(memory_is_estimated_for_random_rules)
{
    for (int i = 0; i < 40; i++) {
        wythoff_job job = {.rules = random_spec(), .size = 300000, .rows = 130};
        wythoff_rules *rules = parsed(job.rules);
        uint64_t crowded = MIN(shapes_crowded_columns(&rules->shapes), job.rows);
        job.size /= MAX(crowded, 1); /* so that each takes about as long */
        if (!rules->shapes.reflect)
            measure(job, 4);
        wythoff_rules_free(rules);
    }
}

TEST(a_crowded_column_under_a_band_takes_under_three_bytes_a_pair)
{
    wythoff_job job = {.rules = "band:2", .size = 1000000, .rows = 3};
    assert_in_range(measure(job, 2), job.size / 8, 3 * job.size);
}

/* ASan ends the program when it can't map memory, and other systems may not enforce the limit. */
#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__)
#define CAN_WITHDRAW_MEMORY

/* Once the work has begun, takes away the memory that it was promised. */
static bool withdraw_memory(void *stage, const wythoff_progress *progress)
{
    struct rlimit limit;
    if (!strcmp(progress->stage, stage) && !getrlimit(RLIMIT_AS, &limit))
        setrlimit(RLIMIT_AS, &(struct rlimit){0, limit.rlim_max});
    return true;
}

TEST(running_out_of_memory_all_the_same_names_the_work_and_a_remedy)
{
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_AS, &usual), 0);
    wythoff_table *table = make_table(
        "t.wtb", (wythoff_job){.rules = "gdwn:999,1000", .size = 200000, .rows = 60000}, 0);
    wythoff_job job = {.rules = "leap:0,1",
                       .size = 1 << 23,
                       .rows = 64,
                       .progress = withdraw_memory,
                       .context = "solving"};
    wythoff_check check = {
        .threads = 1, .progress = withdraw_memory, .context = "checking by rules"};
    wythoff_error solve_error = {""}, check_error = {""};
    wythoff_status solved = generate_with("u.wtb", job, 0, &solve_error);
    setrlimit(RLIMIT_AS, &usual);
    wythoff_status checked = wythoff_verify(table, &check, &check_error);
    setrlimit(RLIMIT_AS, &usual);
    wythoff_close(table);
    expect_result(solved, WYTHOFF_SYSTEM, "out of memory while solving the outcomes; allow",
                  &solve_error, __FILE__, __LINE__);
    expect_result(checked, WYTHOFF_SYSTEM, "out of memory while checking by rules; allow",
                  &check_error, __FILE__, __LINE__);
}
#endif

TEST(a_table_is_no_smaller_than_the_disk_that_it_is_said_to_need)
{
    static const wythoff_job jobs[] = {{.size = 30000000},
                                       {.size = 300000, .rules = "rook"},
                                       {.size = 300000, .rules = "gdwn:1,2"},
                                       {.size = 20000000, .rules = "fraenkel:1000"},
                                       {.size = 2000, .layout = WYTHOFF_LAYOUT_DENSE},
                                       {.size = 2000, .rows = 129, .values = 3}};
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        plan made;
        EXPECT_OK(plan_job(nullptr, &jobs[i], nullptr, &made, &error));
        wythoff_table *table = make_table("t.wtb", jobs[i], 0);
        /* Only a lower bound is promised, but it must be in sight of the truth. */
        assert_in_range(plan_bytes(&made), divide_up(table->info.bytes, 100), table->info.bytes);
        wythoff_rules_free(made.header.rules);
        wythoff_close(table);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_is_estimated_closely_for_each_thing_that_takes_it),
        cmocka_unit_test(memory_is_estimated_for_endings_and_levels),
        cmocka_unit_test(memory_is_estimated_for_values),
        cmocka_unit_test(memory_is_estimated_for_random_rules),
        cmocka_unit_test(a_crowded_column_under_a_band_takes_under_three_bytes_a_pair),
#ifdef CAN_WITHDRAW_MEMORY
        cmocka_unit_test(running_out_of_memory_all_the_same_names_the_work_and_a_remedy),
#endif
        cmocka_unit_test(a_table_is_no_smaller_than_the_disk_that_it_is_said_to_need),
    };
    return RUN_TESTS(tests);
}
