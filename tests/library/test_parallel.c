/* Loops on several threads: every item once, the lowest failure, and helpers that sleep. */
#include <time.h>

#include "base/error.h"
#include "base/parallel.h"
#include "support.h"

enum { THREADS = 4, ITEMS = 100, LOOPS = 300 };

typedef struct {
    unsigned threads;
    atomic_uint runs[ITEMS], faults;
    atomic_bool in_use[THREADS];
} tally;

static wythoff_status count_run(void *context, uint64_t item, unsigned thread, wythoff_error *)
{
    tally *seen = context;
    seen->faults += thread >= seen->threads || atomic_exchange(&seen->in_use[thread], true);
    seen->runs[item]++;
    seen->in_use[thread] = false;
    return WYTHOFF_OK;
}

static wythoff_status run_many_loops(void *context, wythoff_error *error)
{
    tally *seen = context;
    for (unsigned i = 0; i < LOOPS; i++) {
        seen->threads = 1 + i % THREADS;
        TRY(parallel_for(ITEMS, seen->threads, count_run, seen, error));
    }
    return WYTHOFF_OK;
}

TEST(each_item_runs_once_under_a_thread_number_that_no_other_has)
{
    for (unsigned crew = 1; crew <= THREADS; crew++) {
        tally seen = {};
        EXPECT_OK(parallel_lead(crew, run_many_loops, &seen, &error));
        assert_int_equal(seen.faults, 0);
        for (int i = 0; i < ITEMS; i++)
            assert_int_equal(seen.runs[i], LOOPS);
    }
}

static wythoff_status fail_from_7(void *, uint64_t item, unsigned, wythoff_error *error)
{
    if (item == 7) /* so that a later item fails first */
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, nullptr);
    return item < 7 ? WYTHOFF_OK : FAIL(error, WYTHOFF_DAMAGED, "item %d.", (int)item);
}

TEST(the_lowest_item_that_fails_is_the_one_reported)
{
    EXPECT_ERROR(WYTHOFF_DAMAGED, "item 7.",
                 parallel_for(ITEMS, THREADS, fail_from_7, nullptr, &error));
}

static wythoff_status run_inner_loop(void *context, uint64_t item, unsigned, wythoff_error *error)
{
    return parallel_for(ITEMS, THREADS, count_run, (tally *)context + item, error);
}

TEST(a_task_may_run_a_loop_of_its_own)
{
    tally seen[2] = {{.threads = THREADS}, {.threads = THREADS}};
    EXPECT_OK(parallel_for(2, THREADS, run_inner_loop, seen, &error));
    for (int i = 0; i < ITEMS; i++)
        assert_true(seen[0].runs[i] == 1 && seen[1].runs[i] == 1);
}

/* Waits, for at most a minute, until every item of the loop has begun. */
static wythoff_status meet(void *context, uint64_t, unsigned, wythoff_error *error)
{
    atomic_uint *missing = context;
    --*missing;
    for (int i = 0; i < 60000 && *missing; i++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, nullptr);
    return *missing ? FAIL(error, WYTHOFF_SYSTEM, "a helper never came") : WYTHOFF_OK;
}

static wythoff_status meet_after_naps(void *context, wythoff_error *error)
{
    unsigned threads;
    TRY(parallel_threads(THREADS, &threads, error));
    assert_int_equal(threads, *(unsigned *)context);
    for (int i = 0; i < 3; i++) {
        atomic_uint missing = threads;
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, nullptr);
        TRY(parallel_for(threads, threads, meet, &missing, error));
    }
    return WYTHOFF_OK;
}

TEST(every_helper_wakes_for_each_loop_of_a_job)
{
    unsigned threads;
    EXPECT_OK(parallel_threads(THREADS, &threads, &error));
    EXPECT_OK(parallel_lead(threads, meet_after_naps, &threads, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_item_runs_once_under_a_thread_number_that_no_other_has),
        cmocka_unit_test(the_lowest_item_that_fails_is_the_one_reported),
        cmocka_unit_test(a_task_may_run_a_loop_of_its_own),
        cmocka_unit_test(every_helper_wakes_for_each_loop_of_a_job),
    };
    return RUN_TESTS(tests);
}
