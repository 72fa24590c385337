/* A progress callback may cancel at any of its calls, and no long loop goes without them. */
#include "support.h"

/* Cancels once *calls_left calls have passed. */
static bool count_down(void *calls_left, const wythoff_progress *)
{
    return (*(int *)calls_left)-- > 0;
}

static void cancel_each_call(wythoff_job job)
{
    wythoff_close(make_table("whole.wtb", job, 6));
    for (int calls = 0, left = -1; left < 0; calls++) {
        wythoff_job watched = job;
        watched.progress = count_down;
        watched.context = &left;
        watched.force = true;
        left = calls;
        write_file("t.wtb", "old", 3);
        wythoff_status status = generate_with("t.wtb", watched, 6, nullptr);
        assert_int_equal(status, left < 0 ? WYTHOFF_CANCELLED : WYTHOFF_OK);
        if (status) {
            buffer kept = read_file("t.wtb");
            assert_int_equal(kept.length, 3);
            buffer_free(&kept);
            job.resume = job.force = true;
            EXPECT_OK(generate_with("t.wtb", job, 6, &error));
        }
        assert_same_file("t.wtb", "whole.wtb");
    }
}

TEST(a_cancel_at_any_call_keeps_the_old_file_and_can_be_resumed)
{
    cancel_each_call((wythoff_job){.size = 1000});
    cancel_each_call((wythoff_job){.size = 100, .rules = "maharaja", .values = 3});
    cancel_each_call((wythoff_job){.size = 1500, .rules = "maharaja"});
    cancel_each_call((wythoff_job){.size = 100, .layout = WYTHOFF_LAYOUT_DENSE});
}

TEST(a_cancel_among_the_endings_or_the_levels_can_be_resumed)
{
    cancel_each_call((wythoff_job){.size = 500, .rules = "terminal:400", .level_count = 2});
    cancel_each_call((wythoff_job){.size = 6000, .level_count = 6});
    cancel_each_call((wythoff_job){.size = 300000, .rows = 3, .rules = "bishop", .level_count = 3});
}

TEST(a_cancel_inside_a_column_leaves_no_unfinished_strip_in_the_file)
{
    cancel_each_call(
        (wythoff_job){.size = 700000, .rows = 70, .rules = "band:3+leap:0,1+leap:0,2"});
    cancel_each_call((wythoff_job){.size = 1000, .rows = 200, .rules = "blocking:300"});
}

/* Counts the calls of one stage. */
typedef struct {
    const char *stage;
    int calls, cancel_at; /* 0 for never */
} watch;

static bool count_calls(void *context, const wythoff_progress *progress)
{
    watch *seen = context;
    if (strcmp(progress->stage, seen->stage) != 0)
        return true;
    return ++seen->calls != seen->cancel_at;
}

static int calls_in(const char *stage, wythoff_job job)
{
    watch seen = {.stage = stage};
    job.progress = count_calls;
    job.context = &seen;
    wythoff_close(make_table("t.wtb", job, 0));
    return seen.calls;
}

/* Each of these boards is one strip, so the rounds alone would make three calls. */
TEST(solving_one_strip_calls_back_all_along)
{
    wythoff_job one_column = {.size = 1 << 22, .rows = 1, .rules = "bishop"};
    int in_a_column = calls_in("solving", one_column);
    assert_in_range(in_a_column, 3 + 4, 100); /* 65,536 words */

    wythoff_job under_a_band = {.size = 1 << 22, .rows = 2, .rules = "band:2"};
    assert_in_range(calls_in("solving", under_a_band), in_a_column + 4, 100); /* those again */

    wythoff_job counted = {.size = 20000, .rows = 64, .rules = "blocking:2000"};
    assert_in_range(calls_in("solving", counted), 3 + 7, 100); /* 128,000 pairs */

    wythoff_job cut = {.size = 1 << 17, .rows = 64, .rules = "leap:0,1"};
    assert_in_range(calls_in("solving", cut), 3 + 8 + 32,
                    200); /* 131,072 words, then as many runs */
}

TEST(each_tile_of_a_dense_table_calls_back)
{
    wythoff_job job = {.size = 2048, .layout = WYTHOFF_LAYOUT_DENSE}; /* 4 by 4 tiles */
    assert_in_range(calls_in("filling the table", job), 16, 100);
}

TEST(replaying_a_strip_calls_back_all_along)
{
    watch seen = {.stage = "indexing", .cancel_at = 1};
    wythoff_job job = {.size = 1 << 23, .rows = 1, .rules = "leap:0,1"};
    wythoff_job stopped = job;
    stopped.progress = count_calls;
    stopped.context = &seen;
    stopped.force = job.resume = true;
    EXPECT(WYTHOFF_CANCELLED, generate_with("t.wtb", stopped, 0, &error));
    /* The start, reading 4,194,304 pairs, and marking their 131,072 runs. */
    assert_in_range(calls_in("rebuilding the marks", job), 1 + 16 + 8, 200);
}

TEST(checking_one_column_calls_back_and_a_cancel_is_not_taken_for_damage)
{
    wythoff_job job = {.size = 100000, .rows = 2, .rules = "band:2"};
    wythoff_table *table = make_table("t.wtb", job, 0);
    watch seen = {.stage = "checking by rules"};
    wythoff_check check = {.threads = 1, .progress = count_calls, .context = &seen};
    EXPECT_OK(wythoff_verify(table, &check, &error));
    assert_in_range(seen.calls, 12, 100);
    for (int calls = seen.calls; calls > 0; calls--) {
        seen = (watch){.stage = seen.stage, .cancel_at = calls};
        EXPECT(WYTHOFF_CANCELLED, wythoff_verify(table, &check, &error));
    }
    wythoff_close(table);
}

/* Each board is one column, with too few pairs for their number alone to bring a call. */
TEST(the_general_solver_calls_back_however_slow_a_pair_is)
{
    /* The pairs are the heights 0 to 199, and they try a million heights. */
    wythoff_job by_heights = {.size = 20000, .rows = 1, .rules = "move(j%100=0 and j>100)"};
    assert_in_range(calls_in("solving", by_heights), 50, 500);

    /* 128 pairs, each of which closes 131,072 words. The 257 leaves no period to skip by. */
    wythoff_job by_words = {
        .size = 1 << 23, .rows = 1, .rules = "move(j%257=0 and j>9000000)+move(j%64=0 and j>64)"};
    assert_in_range(calls_in("solving", by_words), 3 + 7, 100);

    /* No pair at all, and half a million moves tried in vain. */
    wythoff_job no_moves = {.size = 1000, .rows = 1, .rules = "move(i*j=6)+misere"};
    assert_in_range(calls_in("solving", no_moves), 20, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cancel_at_any_call_keeps_the_old_file_and_can_be_resumed),
        cmocka_unit_test(a_cancel_among_the_endings_or_the_levels_can_be_resumed),
        cmocka_unit_test(a_cancel_inside_a_column_leaves_no_unfinished_strip_in_the_file),
        cmocka_unit_test(solving_one_strip_calls_back_all_along),
        cmocka_unit_test(the_general_solver_calls_back_however_slow_a_pair_is),
        cmocka_unit_test(each_tile_of_a_dense_table_calls_back),
        cmocka_unit_test(replaying_a_strip_calls_back_all_along),
        cmocka_unit_test(checking_one_column_calls_back_and_a_cancel_is_not_taken_for_damage),
    };
    return RUN_TESTS(tests);
}
