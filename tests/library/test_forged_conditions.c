/* verify must be able to fail under conditions and on levels too, and name the first position. */
#include <inttypes.h>
#include <stdio.h>

#include "forge.h"
#include "random_condition.h"

static void verify_both_ways(const forgery *forged, wythoff_status status, const char *text)
{
    wythoff_table *table = forge_open(forged);
    EXPECT_OK(wythoff_verify(table, &(wythoff_check){.by = WYTHOFF_BY_CHECKSUMS}, &error));
    for (int exhaustive = 0; exhaustive < 2; exhaustive++) {
        wythoff_check check = {.exhaustive = exhaustive, .threads = 1 + (unsigned)random_below(3)};
        wythoff_error why = {""};
        if (wythoff_verify(table, &check, &why) != status || !strstr(why.message, text))
            fail_msg("%s, exhaustive %d: wanted '%s', and got '%s'", forged->header.rules->spec,
                     exhaustive, text, why.message);
    }
    wythoff_close(table);
}

static void assert_wrong_at(const forgery *forged, wythoff_position wrong)
{
    char text[64];
    snprintf(text, sizeof text, "wrong at (%" PRIu64 ", %" PRIu64 ")", wrong.x, wrong.y);
    verify_both_ways(forged, WYTHOFF_DAMAGED, text);
}

static wythoff_position random_position(const table_header *header)
{
    return upper_half((wythoff_position){random_below(header->rows), random_below(header->size)});
}

/* Adds a pair to a level or drops one, then mends it. */
static void forge_a_level(forgery *forged)
{
    unsigned level = (unsigned)random_below(stream_count(&forged->header));
    const buffer *pairs = level ? &forged->levels[level] : &forged->pairs;
    wythoff_position at = random_position(&forged->header);
    if (pairs->length && random_below(2))
        at = ((wythoff_position *)pairs->data)[random_below(BUFFER_COUNT(pairs, wythoff_position))];
    forge_toggle_level(forged, level, at);
    assert_wrong_at(forged, at);
    forge_toggle_level(forged, level, at);
}

static void forge_a_value(forgery *forged, block_kind kind)
{
    wythoff_position at = random_position(&forged->header);
    uint32_t *value = &forged->values[kind][at.y * forged->header.size + at.x], right = *value;
    uint32_t wrong[] = {right + 1, right ? right - 1 : 2, right + 2, 1000000};
    *value = wrong[random_below(COUNT_OF(wrong))];
    assert_wrong_at(forged, at);
    *value = right;
}

static void pass_then_forge(wythoff_job job)
{
    forgery forged = forge_from(job, 6);
    verify_both_ways(&forged, WYTHOFF_OK, "");
    forge_a_level(&forged);
    for (int kind = KIND_GRUNDY; kind < KINDS; kind++)
        if (forged.values[kind])
            forge_a_value(&forged, kind);
    forge_free(&forged);
}

TEST(a_wrong_outcome_level_or_value_is_named_under_each_kind_of_rule)
{
    static const char *const specs[] = {"wythoff",
                                        "fraenkel:3+misere",
                                        "terminal:9",
                                        "bishop+win(x+y=7)+loss(x+y<3)",
                                        "king+win(x=5)",
                                        "e-wythoff",
                                        "f-wythoff",
                                        "st:2,2+misere",
                                        "modular:5",
                                        "move(i+j<3 and x>2)+misere",
                                        "rook+move(i<j and (i+j)%67<3)"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        pass_then_forge(
            (wythoff_job){.size = 70, .rules = specs[i], .level_count = 4, .values = 3});
        pass_then_forge((wythoff_job){.size = 300, .rows = 5, .rules = specs[i], .level_count = 3});
        pass_then_forge(
            (wythoff_job){.size = 70, .rules = specs[i], .layout = WYTHOFF_LAYOUT_DENSE});
    }
}

static void append(char *spec, size_t room, const char *opening, const char *text)
{
    size_t length = strlen(spec);
    snprintf(spec + length, room - length, "%s%s%s", opening, text, *text ? ")" : "");
}

TEST(a_wrong_outcome_level_or_value_is_named_under_random_conditions)
{
    static const char *const bases[] = {"rook",   "bishop",    "leap:1,2",
                                        "band:2", "slide:0,3", "king"};
    for (int i = 0; i < DRAWS(64); i++) {
        char spec[2 * MAX_CONDITION_LENGTH] = "";
        append(spec, sizeof spec, bases[random_below(COUNT_OF(bases))], "");
        if (i % 4)
            append(spec, sizeof spec, "+move(", random_condition("xyij", random_below(3)));
        if (i % 4 == 0 || !random_below(3))
            append(spec, sizeof spec, i % 8 ? "+loss(" : "+loss(x+y<9 and ",
                   random_condition("xy", i % 3));
        if (i % 4 == 0 || !random_below(3))
            append(spec, sizeof spec, i % 8 ? "+win(" : "+win(x+y<19 and ",
                   random_condition("xy", i % 5));
        if (!random_below(3))
            append(spec, sizeof spec, "+misere", "");
        wythoff_job job = {.size = 1 + random_below(30),
                           .rules = spec,
                           .level_count = random_below(5),
                           .values = 3};
        pass_then_forge(job);
    }
}

TEST(a_position_in_two_levels_and_a_missing_stream_are_named)
{
    static const char *const specs[] = {"wythoff", "st:2,2"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        forgery forged =
            forge_from((wythoff_job){.size = 150, .rules = specs[i], .level_count = 4}, 6);
        wythoff_position twice = ((const wythoff_position *)forged.levels[1].data)[20];
        forge_toggle_level(&forged, 3, twice);
        assert_wrong_at(&forged, twice);
        forge_toggle_level(&forged, 3, twice);
        for (unsigned level = 3; level > 0; level--) { /* with a rook, (0, v) has value v */
            forged.levels[level].length = 0;
            assert_wrong_at(&forged, (wythoff_position){0, level});
        }
        forge_free(&forged);
    }
}

TEST(one_level_alone_is_refused)
{
    wythoff_table *table = make_table("t.wtb", (wythoff_job){.size = 50, .level_count = 2}, 0);
    for (uint32_t number = 0; number < 2; number++) {
        wythoff_table *level = nullptr;
        EXPECT_OK(wythoff_open_level(table, number, nullptr, nullptr, &level, &error));
        EXPECT_ERROR(WYTHOFF_INVALID, "the whole table", wythoff_verify(level, nullptr, &error));
        wythoff_close(level);
    }
    wythoff_close(table);
}

static bool count_down(void *calls_left, const wythoff_progress *)
{
    return (*(int *)calls_left)-- > 0;
}

TEST(a_cancel_is_never_taken_for_a_verdict)
{
    static const wythoff_job jobs[] = {
        {.size = 300, .rows = 2, .rules = "move(i*j=1 or i+j=1)+misere", .level_count = 2},
        {.size = 300, .rules = "terminal:250", .level_count = 3},
        {.size = 60, .rules = "st:2,2", .values = 3}};
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        wythoff_table *table = make_table("t.wtb", jobs[i], 0);
        for (int exhaustive = 0; exhaustive < 2; exhaustive++) {
            int left = INT32_MAX;
            wythoff_check check = {
                .exhaustive = exhaustive, .threads = 1, .progress = count_down, .context = &left};
            EXPECT_OK(wythoff_verify(table, &check, &error));
            for (int calls = INT32_MAX - left, back = 1; back < calls; back += 1 + back / 2) {
                left = calls - back;
                EXPECT(WYTHOFF_CANCELLED, wythoff_verify(table, &check, &error));
            }
        }
        wythoff_close(table);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_outcome_level_or_value_is_named_under_each_kind_of_rule),
        cmocka_unit_test(a_wrong_outcome_level_or_value_is_named_under_random_conditions),
        cmocka_unit_test(a_position_in_two_levels_and_a_missing_stream_are_named),
        cmocka_unit_test(one_level_alone_is_refused),
        cmocka_unit_test(a_cancel_is_never_taken_for_a_verdict),
    };
    return RUN_TESTS(tests);
}
