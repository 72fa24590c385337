/* A check by rules looks only at the low rows of a thin board, and must still miss nothing. */
#include <inttypes.h>
#include <stdio.h>

#include "check/ceiling.h"
#include "check/check.h"
#include "check/column_rules.h"
#include "forge.h"

constexpr uint64_t TALL = 1'000'000'000'000;

static void assert_pairs_below_ceiling(wythoff_job job)
{
    forgery right = forge_from(job, 0);
    right.header.size = TALL;
    uint64_t ceiling = pair_ceiling(&right.header);
    for (unsigned level = 0; level < stream_count(&right.header); level++) {
        const buffer *list = level ? &right.levels[level] : &right.pairs;
        const wythoff_position *pairs = list->data;
        for (size_t i = 0; i < BUFFER_COUNT(list, wythoff_position); i++)
            if (pairs[i].y >= ceiling)
                fail_msg("%s has a pair in row %" PRIu64 ", above its ceiling", job.rules,
                         pairs[i].y);
    }
    forge_free(&right);
}

TEST(no_pair_that_the_solver_finds_reaches_the_ceiling)
{
    static const char *const specs[] = {"rook", "slide:0,2+slide:0,3",
                                        "slide:0,7+leap:0,1+leap:0,2+misere", "fraenkel:40",
                                        "slide:0,2+leap:0,51+loss(y%2=0 and x+y<=100)"};
    for (size_t i = 0; i < COUNT_OF(specs) + 100; i++) {
        wythoff_job job = {.rules = i < COUNT_OF(specs) ? specs[i] : random_spec(),
                           .size = 5000,
                           .rows = 1 + random_below(12)};
        wythoff_rules *rules = parsed(job.rules);
        job.level_count = rules_have_blocking(rules) ? 0 : (unsigned)random_below(4);
        if (!rules->shapes.reflect && rules->shapes.column_period != UINT64_MAX)
            assert_pairs_below_ceiling(job);
        wythoff_rules_free(rules);
    }
}

static void assert_verdict(const forgery *forged, const wythoff_position *wrong)
{
    char text[64] = "";
    if (wrong)
        snprintf(text, sizeof text, "wrong at (%" PRIu64 ", %" PRIu64 ")", wrong->x, wrong->y);
    wythoff_table *table = forge_open(forged);
    wythoff_check check = {.by = WYTHOFF_BY_RULES, .threads = 1 + (unsigned)random_below(3)};
    EXPECT_ERROR(wrong ? WYTHOFF_DAMAGED : WYTHOFF_OK, text, wythoff_verify(table, &check, &error));
    wythoff_close(table);
}

static void assert_named_if_toggled(forgery *forged, wythoff_position at)
{
    unsigned level = stream_count(&forged->header) - 1;
    forge_toggle_level(forged, level, at);
    assert_verdict(forged, &at);
    forge_toggle_level(forged, level, at);
}

/* These games have no pair above the size that they are solved at. */
TEST(a_board_of_size_1e12_passes_in_little_memory_and_a_wrong_pair_at_any_height_is_named)
{
    static const wythoff_job jobs[] = {{.rules = "wythoff", .level_count = 3},
                                       {.rules = "maharaja"},
                                       {.rules = "gdwn:5,8"},
                                       {.rules = "gdwn:1,700"},
                                       {.rules = "gdwn:1,39"},
                                       {.rules = "blocking:5"},
                                       {.rules = "fraenkel:200"},
                                       {.rules = "connell:3"},
                                       {.rules = "terminal:5"},
                                       {.rules = "r-wythoff", .level_count = 2},
                                       {.rules = "f-wythoff"},
                                       {.rules = "gurvich:2,3"},
                                       {.rules = "modular:4"},
                                       {.rules = "st:2,500"}, /* whose pairs lie high */
                                       {.rules = "slide:0,2+move(i=j and x<y)"},
                                       {.rules = "wythoff+win(x=9)"}};
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        wythoff_job job = jobs[i];
        job.size = 30000;
        job.rows = 40;
        forgery forged = forge_from(job, 0);
        forged.header.size = TALL;
        assert_in_range(column_rules_memory(&forged.header), 0, 1 << 20);
        if (forged.header.rules->shapes.complete && forged.header.rules->ending_bound < TALL)
            assert_in_range(by_rules_memory(&forged.header), 0, 8 << 20);
        assert_verdict(&forged, nullptr);
        const buffer *last = job.level_count ? &forged.levels[job.level_count - 1] : &forged.pairs;
        const wythoff_position *pairs = last->data;
        assert_named_if_toggled(&forged, pairs[BUFFER_COUNT(last, wythoff_position) - 1]);
        assert_named_if_toggled(&forged, (wythoff_position){random_below(40), 4096});
        assert_named_if_toggled(&forged, (wythoff_position){random_below(40), TALL - 1});
        forge_free(&forged);
    }
}

/* The table is Wythoff's, and the rules differ from his only far above its pairs. */
TEST(a_pair_that_is_missing_from_the_top_of_a_column_is_named)
{
    static const char *const specs[] = {"wythoff+loss(x=3 and y=70000)",
                                        "bishop+move(i=0 and (x!=3 or j<69995))",
                                        "bishop+move(i=0 and (x!=3 or y%70000!=0))"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        forgery forged = forge_from((wythoff_job){.size = 100, .rows = 4, .rules = "wythoff"}, 6);
        wythoff_rules_free(forged.header.rules);
        forged.header.rules = parsed(specs[i]);
        forged.header.size = TALL;
        assert_verdict(&forged, &(wythoff_position){3, 70000});
        forge_free(&forged);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_pair_that_the_solver_finds_reaches_the_ceiling),
        cmocka_unit_test(
            a_board_of_size_1e12_passes_in_little_memory_and_a_wrong_pair_at_any_height_is_named),
        cmocka_unit_test(a_pair_that_is_missing_from_the_top_of_a_column_is_named),
    };
    return RUN_TESTS(tests);
}
