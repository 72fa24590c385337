/* block:K with K in the thousands, where sums of counts outgrow 16 bits and a strip fills a block.
 */
#include <stdio.h>

#include "base/cpu.h"
#include "solve/sweep/counts.h"
#include "support.h"

TEST(a_sum_of_counts_past_16_bits_is_not_taken_for_a_small_one)
{
    enum { PLACES = 200, SMALL_AT = 150, ARRAYS = 32, K = 10000 };
    counts_search *const kernels[] = {counts_first_below_portable,
                                      CHOOSE_KERNEL(counts_first_below)};
    uint16_t counts[PLACES + COUNTS_PADDING];
    const uint16_t *arrays[ARRAYS];
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        counts[i] = (uint16_t)(i == SMALL_AT ? (K - 1) / ARRAYS : K);
    for (size_t used = 1; used <= ARRAYS; used++) {
        arrays[used - 1] = counts;
        for (size_t i = 0; i < COUNT_OF(kernels); i++) {
            place_word found = kernels[i](arrays, used, PLACES, K);
            assert_int_equal(found.start, SMALL_AT - SMALL_AT % 64);
            assert_int_equal(found.bits, UINT64_C(1) << SMALL_AT % 64);
        }
    }
}

/* Wythoff's moves and the first `slopes` of slide:1,2, slide:1,3 and so on, each both ways. */
typedef struct {
    int block, slopes, rows, size;
} game;

enum { MOST_SLOPES = 13, MOST_DIRECTIONS = 3 + 2 * MOST_SLOPES };

/* Goes through the whole rectangle, both sides of the diagonal, and counts the P-positions on each
 * line in an int. The line of direction (dx, dy) through (x, y) is known by dx y - dy x. */
static buffer pairs_by_definition(game rules)
{
    int dx[MOST_DIRECTIONS] = {0, 1, 1}, dy[MOST_DIRECTIONS] = {1, 0, 1}, directions = 3;
    for (int steep = 2; steep < 2 + rules.slopes; steep++, directions += 2) {
        dx[directions] = dy[directions + 1] = 1;
        dy[directions] = dx[directions + 1] = steep;
    }
    int *on_line[MOST_DIRECTIONS];
    for (int d = 0; d < directions; d++)
        on_line[d] =
            test_calloc((size_t)(dx[d] * rules.size + dy[d] * rules.rows) + 1, sizeof(int));

    buffer pairs = {};
    for (int x = 0; x < rules.rows; x++)
        for (int y = 0; y < rules.size; y++) {
            int losing_options = 0;
            for (int d = 0; d < directions && losing_options < rules.block; d++)
                losing_options += on_line[d][dx[d] * y + dy[d] * (rules.rows - x)];
            if (losing_options >= rules.block)
                continue;
            for (int d = 0; d < directions; d++)
                on_line[d][dx[d] * y + dy[d] * (rules.rows - x)]++;
            wythoff_position at = {(uint64_t)x, (uint64_t)y};
            if (x <= y)
                buffer_append(&pairs, &at, sizeof at);
        }
    for (int d = 0; d < directions; d++)
        test_free(on_line[d]);
    return pairs;
}

TEST(a_large_k_gives_the_pairs_of_the_definition)
{
    static const game games[] = {
        {1001, 0, 2600, 2600}, {10000, 0, 70, 12000}, {1200, MOST_SLOPES, 200, 3000}};
    for (const game *each = games; each < games + COUNT_OF(games); each++) {
        char spec[256];
        int length = snprintf(spec, sizeof spec, "blocking:%d", each->block);
        for (int steep = 2; steep < 2 + each->slopes; steep++)
            length += snprintf(spec + length, sizeof spec - (size_t)length, "+slide:1,%d", steep);
        wythoff_job job = {
            .size = (uint64_t)each->size, .rows = (uint64_t)each->rows, .rules = spec};
        wythoff_table *table = make_table("t.wtb", job, 0);
        buffer stored = all_pairs(table), expected = pairs_by_definition(*each);
        assert_int_equal(stored.length, expected.length);
        assert_memory_equal(stored.data, expected.data, expected.length);
        EXPECT_OK(wythoff_verify(table, &(wythoff_check){.threads = 1}, &error));
        buffer_free(&stored);
        buffer_free(&expected);
        wythoff_close(table);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sum_of_counts_past_16_bits_is_not_taken_for_a_small_one),
        cmocka_unit_test(a_large_k_gives_the_pairs_of_the_definition),
    };
    return RUN_TESTS(tests);
}
