/* The fast path of the check by rules passes right tables, and never a span with a wrong column. */
#include <inttypes.h>

#include "check/by_spans.h"
#include "doubted_spans.h"
#include "format/encoding.h"

static const wythoff_job jobs[] = {
    {.rules = "wythoff"},
    {.rules = "maharaja"},
    {.rules = "gdwn:1,2"},
    {.rules = "gdwn:2,3"},
    {.rules = "gdwn:5,8"},
    {.rules = "splythoff"},
    {.rules = "wythoff+misere"},
    {.rules = "terminal:30"},
    {.rules = "wythoff+leap:5,8+leap:2,31"},
    {.rules = "gdwn:1,2+slide:2,3+leap:1,3"},
    {.rules = "fraenkel:2"},
    {.rules = "fraenkel:5+leap:1,7+leap:2,9+misere"},
    {.rules = "gdwn:1,3+band:3"},
    {.rules = "fraenkel:4", .level_count = 3},
    {.rules = "wythoff", .level_count = 4},
    {.rules = "maharaja+win(x+y<4)", .level_count = 3},
    {.rules = "gdwn:1,2", .level_count = 2},
    {.rules = "gdwn:1,3", .size = 50000, .rows = 5000},
};

static void assert_all_spans_pass(wythoff_job job)
{
    wythoff_table *table = make_table("t.wtb", job, 0);
    assert_in_range(first_spanned_column(&table->file.header), 1, table->info.rows / 2);
    uint64_t doubted = first_doubt(pass_spans, table, 3).x;
    if (doubted != table->info.rows)
        fail_msg("%s is doubted from column %" PRIu64, job.rules, doubted);
    wythoff_close(table);
}

TEST(right_tables_pass_without_the_plain_check)
{
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        wythoff_job job = jobs[i];
        job.size = MAX(job.size, 40000);
        assert_all_spans_pass(job);
    }
    assert_all_spans_pass((wythoff_job){.rules = "gdwn:1,2", .size = 900000}); /* widest spans */
    assert_all_spans_pass((wythoff_job){.rules = "fraenkel:16", .size = 5000000});
    assert_all_spans_pass((wythoff_job){.rules = "wythoff+leap:3,1000", .size = 150000});
}

static void assert_named(const forgery *forged, wythoff_position wrong)
{
    wythoff_table *table = forge_open(forged);
    assert_doubted_and_named(pass_spans, table, wrong);
    wythoff_close(table);
}

/* The first pair in column x or after it; or the last pair. */
static wythoff_position pair_from(const forgery *forged, unsigned level, uint64_t x)
{
    const buffer *list = level ? &forged->levels[level] : &forged->pairs;
    const wythoff_position *pair = list->data;
    for (size_t left = BUFFER_COUNT(list, wythoff_position); left > 1 && pair->x < x; left--)
        pair++;
    return *pair;
}

/* Drops a pair, moves it within its column, adds one there, and adds one in column x. */
static void forge_near(forgery *forged, unsigned level, uint64_t x)
{
    uint64_t size = forged->header.size;
    wythoff_position pair = pair_from(forged, level, x), other = pair;
    other.y = random_below(2) ? pair.y - 1 - random_below(3) : pair.y + 1 + random_below(70);
    other.y = other.y < size ? other.y : pair.y - 1;
    forge_toggle_level(forged, level, pair);
    assert_named(forged, pair);
    forge_toggle_level(forged, level, other);
    assert_named(forged, other.y < pair.y ? other : pair);
    forge_toggle_level(forged, level, pair);
    assert_named(forged, other);
    forge_toggle_level(forged, level, other);

    wythoff_position anywhere = {x, x + random_below(size - x)};
    forge_toggle_level(forged, level, anywhere);
    assert_named(forged, anywhere);
    forge_toggle_level(forged, level, anywhere);
}

TEST(a_wrong_pair_is_named_at_the_joins_of_spans_and_rounds_and_at_the_edge)
{
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        wythoff_job job = jobs[i];
        job.size = MAX(job.size, 7000);
        forgery forged = forge_from(job, 7);
        uint64_t first = first_spanned_column(&forged.header), rows = forged.header.rows;
        uint64_t join = first + first / 16 * (1 + random_below(15));
        uint64_t columns[] = {first, join - 1, join, 2 * first - 1, 2 * first, rows - 1};
        for (size_t n = 0; n < COUNT_OF(columns); n++)
            forge_near(&forged, (unsigned)random_below(stream_count(&forged.header)), columns[n]);
        forge_free(&forged);
    }
}

TEST(the_table_of_a_game_with_one_move_more_or_less_is_doubted)
{
    static const char *const specs[][2] = {
        {"wythoff", "maharaja"},     {"maharaja", "wythoff"},  {"gdwn:1,2", "wythoff"},
        {"wythoff", "gdwn:1,2"},     {"splythoff", "wythoff"}, {"wythoff", "splythoff"},
        {"gdwn:1,2", "gdwn:2,3"},    {"maharaja", "gdwn:1,2"}, {"fraenkel:2", "fraenkel:3"},
        {"fraenkel:3", "fraenkel:2"}};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        forgery forged = forge_from((wythoff_job){.size = 7000, .rules = specs[i][0]}, 9);
        wythoff_rules_free(forged.header.rules);
        forged.header.rules = parsed(specs[i][1]);
        wythoff_table *table = forge_open(&forged);
        assert_int_equal(first_doubt(pass_spans, table, 2).x, first_spanned_column(&forged.header));
        wythoff_close(table);
        forge_free(&forged);
    }
}

/* Writes the right pairs, with a block for each strip. That of `lying_strip` claims a row too many.
 */
static void write_with_loose_head(const forgery *right, uint64_t lying_strip)
{
    const table_header *header = &right->header;
    const wythoff_position *pairs = right->pairs.data;
    size_t count = BUFFER_COUNT(&right->pairs, wythoff_position);
    block_encoder encoder = {.header = header};
    buffer blocks = {};
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint64_t strip = pairs[first].x >> header->strip_log;
        block_head head = head_for(header, KIND_OUTCOMES, strip, 0, true);
        for (; end < count && pairs[end].x >> header->strip_log == strip; end++) {
            int64_t below = (int64_t)pairs[end].y - 1;
            if (strip == lying_strip)
                range_add(&head.ranges[KEY_Y], (range){below, below});
        }
        encode_steps(&encoder, &head, pairs + first, end - first, &blocks);
    }
    EXPECT_OK(forge_write(header, &blocks, &error));
    encoder_free(&encoder);
    buffer_free(&blocks);
}

static void assert_verdict_on_file(wythoff_status status, const char *text)
{
    wythoff_table *table = nullptr;
    wythoff_check check = {.by = WYTHOFF_BY_RULES, .threads = 1};
    EXPECT_OK(wythoff_open("forged.wtb", &table, &error));
    EXPECT_ERROR(status, text, wythoff_verify(table, &check, &error));
    wythoff_close(table);
}

TEST(a_head_that_is_not_exact_fails_though_the_pairs_are_right)
{
    forgery forged = forge_from((wythoff_job){.size = 9000, .rules = "maharaja"}, 8);
    write_with_loose_head(&forged, UINT64_MAX);
    assert_verdict_on_file(WYTHOFF_OK, "");
    for (uint64_t strip = 1; strip <= 21; strip += 4) {
        write_with_loose_head(&forged, strip);
        assert_verdict_on_file(WYTHOFF_DAMAGED, "would mislead a query");
    }
    /* The file's fault is named, though the spans stop at a wrong pair before they come to it. */
    forge_toggle(&forged, pair_from(&forged, 0, 1500));
    write_with_loose_head(&forged, 21);
    assert_verdict_on_file(WYTHOFF_DAMAGED, "would mislead a query");
    forge_free(&forged);
}

/* So large an ending keeps the pairs near the diagonal for too long. */
TEST(where_the_spans_give_up_on_a_right_table_the_rest_is_still_checked)
{
    wythoff_job job = {.size = 9000, .rules = "gdwn:1,2+win(x<500 and y<500)"};
    forgery forged = forge_from(job, 8);
    wythoff_table *table = forge_open(&forged);
    assert_int_equal(first_doubt(pass_spans, table, 1).x, 1024);
    wythoff_close(table);
    assert_verdict_on_file(WYTHOFF_OK, "");
    write_with_loose_head(&forged, 12);
    assert_verdict_on_file(WYTHOFF_DAMAGED, "would mislead a query");
    wythoff_position pair = pair_from(&forged, 0, 3000);
    forge_toggle(&forged, pair);
    write_with_loose_head(&forged, UINT64_MAX);
    assert_verdict_on_file(WYTHOFF_DAMAGED, "is wrong at (30");
    forge_free(&forged);
}

TEST(ranges_found_by_clusters_are_those_found_pair_by_pair)
{
    wythoff_rules *rules = parsed("gdwn:999,1000+slide:1,3");
    for (unsigned trial = 0; trial < 200; trial++) {
        wythoff_position pairs[700];
        range together[MAX_KEYS], singly[MAX_KEYS];
        ranges_clear(rules, together);
        ranges_clear(rules, singly);
        uint64_t spread = UINT64_C(1) << (14 + trial % 10), base = random_below(UINT64_C(1) << 49);
        for (size_t i = 0; i < COUNT_OF(pairs); i++) {
            pairs[i] = (wythoff_position){base + random_below(spread), base + random_below(spread)};
            pairs[i].y += (uint64_t)(random_below(2000) == 0) << 32;
            ranges_cover(rules, singly, &pairs[i], 1);
        }
        ranges_cover(rules, together, pairs, COUNT_OF(pairs));
        assert_memory_equal(together, singly, rules->key_count * sizeof(range));
    }
    wythoff_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_tables_pass_without_the_plain_check),
        cmocka_unit_test(a_wrong_pair_is_named_at_the_joins_of_spans_and_rounds_and_at_the_edge),
        cmocka_unit_test(the_table_of_a_game_with_one_move_more_or_less_is_doubted),
        cmocka_unit_test(a_head_that_is_not_exact_fails_though_the_pairs_are_right),
        cmocka_unit_test(where_the_spans_give_up_on_a_right_table_the_rest_is_still_checked),
        cmocka_unit_test(ranges_found_by_clusters_are_those_found_pair_by_pair),
    };
    return RUN_TESTS(tests);
}
