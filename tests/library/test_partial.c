/* FILE.partial: runs that are cut short, and runs that get in each other's way. */
#include <stdio.h>
#include <unistd.h>

#include "support.h"

/* A time slot, measured in work: it ends once a run has written so many tiles of values. */
typedef struct {
    uint64_t tiles, done_at_start;
    const char *stage;
    char note[256];
} time_slot;

static bool end_after_some_tiles(void *context, const wythoff_progress *progress)
{
    time_slot *slot = context;
    if (progress->note)
        snprintf(slot->note, sizeof slot->note, "%s", progress->note);
    if (strncmp(progress->stage, "finding", strlen("finding")) != 0)
        return true;
    if (slot->stage != progress->stage) {
        slot->stage = progress->stage;
        slot->done_at_start = progress->done;
    }
    return progress->done - slot->done_at_start < slot->tiles;
}

/* Runs the job in slots far shorter than it. Each must start from what the last said it kept. */
static void finish_in_slots(wythoff_job job, uint64_t tiles)
{
    wythoff_close(make_table("whole.wtb", job, 0));
    wythoff_error error = {""};
    wythoff_status status = WYTHOFF_CANCELLED;
    int runs = 0;
    for (; status == WYTHOFF_CANCELLED && runs < 30; runs++) {
        char said[sizeof error.message] = "";
        if (runs)
            snprintf(said, sizeof said, "%s", strstr(error.message, "keeps ") + strlen("keeps "));
        bool kept;
        time_slot slot = {.tiles = tiles};
        job.progress = end_after_some_tiles;
        job.context = &slot;
        job.kept = &kept;
        job.resume = true;
        status = wythoff_generate("t.wtb", &job, &error);
        assert_int_equal(kept, status != WYTHOFF_OK);
        if (runs) {
            assert_non_null(strstr(said, "up to heap"));
            assert_string_equal(strstr(slot.note, ": ") + 2, said);
        }
    }
    assert_int_equal(status, WYTHOFF_OK);
    assert_in_range(runs, 3, 30);
    assert_same_file("t.wtb", "whole.wtb");
}

TEST(a_job_of_values_that_outlasts_its_time_slots_still_finishes)
{
    finish_in_slots((wythoff_job){.size = 2000, .values = WYTHOFF_GRUNDY}, 30);
    finish_in_slots((wythoff_job){.size = 60000, .rows = 20, .values = WYTHOFF_GRUNDY}, 100);
    finish_in_slots((wythoff_job){.size = 6000, .rows = 300, .values = 3}, 40);
    finish_in_slots((wythoff_job){.size = 40000, .rows = 9, .rules = "maharaja", .values = 3}, 100);
}

static void resume_from_each_eighth(wythoff_job job)
{
    wythoff_close(make_table("whole.wtb", job, 0));
    buffer whole = read_file("whole.wtb");
    job.resume = true;
    for (size_t eighths = 1; eighths < 8; eighths++) {
        write_file("t.wtb.partial", whole.data, whole.length * eighths / 8);
        EXPECT_OK(wythoff_generate("t.wtb", &job, &error));
        assert_same_file("t.wtb", "whole.wtb");
    }
    buffer_free(&whole);
}

TEST(values_resume_from_a_file_cut_anywhere_under_each_kind_of_move)
{
    static const char *const specs[] = {"wythoff", "splythoff", "gdwn:2,3+leap:1,4", "band:3",
                                        "slide:0,2+leap:2,2"};
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        resume_from_each_eighth((wythoff_job){.size = 450, .rules = specs[i], .values = 3});
    resume_from_each_eighth((wythoff_job){.size = 3000, .rows = 70, .values = WYTHOFF_GRUNDY});
    resume_from_each_eighth((wythoff_job){.size = 450, .rules = "wythoff+misere", .values = 2});
}

typedef struct {
    bool done, then_cancel;
} intruder;

/* Once, as another run would after someone has deleted the file. */
static bool swap_the_partial(void *context, const wythoff_progress *)
{
    intruder *other = context;
    if (!other->done) {
        assert_int_equal(unlink("t.wtb.partial"), 0);
        write_file("t.wtb.partial", "theirs", 6);
    }
    other->done = true;
    return !other->then_cancel;
}

TEST(a_run_neither_publishes_nor_removes_a_file_that_it_did_not_write)
{
    write_file("theirs", "theirs", 6);
    wythoff_close(make_table("old.wtb", (wythoff_job){.size = 77}, 0));
    wythoff_close(make_table("t.wtb", (wythoff_job){.size = 77}, 0));
    for (int cancel = 0; cancel < 2; cancel++) {
        bool kept = true;
        intruder other = {.then_cancel = cancel};
        wythoff_job job = {
            .size = 1000, .progress = swap_the_partial, .context = &other, .kept = &kept};
        EXPECT_ERROR(cancel ? WYTHOFF_CANCELLED : WYTHOFF_SYSTEM,
                     cancel ? "interrupted" : "t.wtb.partial was removed or replaced",
                     wythoff_generate("t.wtb", &job, &error));
        assert_false(kept);
        assert_same_file("t.wtb", "old.wtb");
        assert_same_file("t.wtb.partial", "theirs");
        unlink("t.wtb.partial");
    }
}

TEST(starting_afresh_never_writes_into_a_file_that_another_run_may_have_open)
{
    write_file("theirs", "theirs", 6);
    write_file("t.wtb.partial", "theirs", 6);
    assert_int_equal(link("t.wtb.partial", "still-open"), 0);
    EXPECT_OK(wythoff_generate("t.wtb", &(wythoff_job){.size = 1000, .force = true}, &error));
    assert_same_file("still-open", "theirs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_job_of_values_that_outlasts_its_time_slots_still_finishes),
        cmocka_unit_test(values_resume_from_a_file_cut_anywhere_under_each_kind_of_move),
        cmocka_unit_test(a_run_neither_publishes_nor_removes_a_file_that_it_did_not_write),
        cmocka_unit_test(starting_afresh_never_writes_into_a_file_that_another_run_may_have_open),
    };
    return RUN_TESTS(tests);
}
