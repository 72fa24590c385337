/* The kernels of the `values` encoding, against the plain loops. Without AVX2, both are the plain.
 */
#include <stdio.h>
#include <stdlib.h>

#include "forge.h"
#include "format/block.h"

enum { ROWS = 9, SIZE = 2 * VALUE_TILE };

static const char *const paths[] = {"portable", "avx2"};

/* Clusters that wander, so that they meet, tie, and fall on each side of every limit. */
static void fill_with_clusters(uint32_t *values, uint32_t lowest, uint32_t span)
{
    uint32_t centres[6] = {};
    for (size_t y = 0; y < SIZE; y++)
        for (size_t x = 0; x <= y; x++) {
            uint32_t *centre = &centres[random_below(COUNT_OF(centres))];
            *centre = (*centre + (uint32_t)random_below(random_below(50) ? 9 : span)) % span;
            values[y * SIZE + x] = values[x * SIZE + y] =
                lowest + *centre + (uint32_t)random_below(70);
        }
}

TEST(both_paths_write_the_same_tiles_and_read_them_back)
{
    static const uint32_t ranges[][2] = {{0, 40},
                                         {0, 400},
                                         {0, 200000},
                                         {(1 << 30) - 500, 440},
                                         {0, UINT32_MAX - 70},
                                         {UINT32_MAX - 400, 300}};
    static uint32_t read[SIZE * SIZE];
    forgery forged = forge_from((wythoff_job){.size = SIZE, .values = WYTHOFF_GRUNDY}, 0);
    for (size_t round = 0; round < 2 * COUNT_OF(ranges); round++) {
        uint32_t *values = forged.values[KIND_GRUNDY];
        fill_with_clusters(values, ranges[round / 2][0], ranges[round / 2][1]);
        for (size_t path = 0; path < COUNT_OF(paths); path++) {
            setenv("WYTHOFF_CPU", paths[path], 1);
            wythoff_table *table = forge_open(&forged);
            wythoff_window window = {0, 0, SIZE, SIZE};
            EXPECT_OK(wythoff_read_values(table, WYTHOFF_GRUNDY, window, read, &error));
            assert_memory_equal(read, values, sizeof read);
            wythoff_close(table);
            assert_int_equal(rename("forged.wtb", paths[path]), 0);
        }
        assert_same_file(paths[0], paths[1]);
    }
    forge_free(&forged);
}

/* Codes that no writer would choose. The first lifts the values, though not always clear of 0. */
static buffer random_payload(void)
{
    static const int64_t lifts[] = {40, 3000, (1 << 30) - 99, INT32_MAX, UINT32_MAX - 99};
    buffer payload = {}, varints = {};
    for (size_t n = 0; n < (size_t)ROWS * VALUE_TILE; n++) {
        uint8_t code =
            n < 4 ? 255 : (uint8_t)random_below(n < VALUE_TILE && random_below(500) ? 236 : 256);
        buffer_append(&payload, &code, 1);
        if (code == 255)
            buffer_varint(&varints, zigzag(n ? 100 : lifts[random_below(COUNT_OF(lifts))]));
    }
    buffer_append(&payload, varints.data, varints.length - !random_below(10));
    buffer_free(&varints);
    return payload;
}

TEST(both_paths_read_any_codes_alike_or_refuse_them)
{
    table_header header = {.rules = parsed("wythoff"), .size = SIZE, .rows = ROWS};
    block_head head = head_for(&header, KIND_GRUNDY, 1, 0, true);
    head.ranges[KEY_X] = (range){0, ROWS - 1};
    head.ranges[KEY_Y] = (range){VALUE_TILE, 2 * VALUE_TILE - 1};
    int accepted = 0;
    for (int round = 0; round < 300; round++) {
        buffer payload = random_payload();
        block loaded[] = {{.header = &header, .head = head}, {.header = &header, .head = head}};
        bool whole[2];
        for (size_t path = 0; path < COUNT_OF(paths); path++) {
            setenv("WYTHOFF_CPU", paths[path], 1);
            byte_source source = {payload.data, payload.length, false};
            whole[path] =
                values_encoding.decode(&loaded[path], &source) && !source.bad && !source.left;
        }
        assert_int_equal(whole[0], whole[1]);
        if (whole[0])
            assert_memory_equal(loaded[0].body.data, loaded[1].body.data, loaded[0].body.length);
        accepted += whole[0];
        block_free(&loaded[0]);
        block_free(&loaded[1]);
        buffer_free(&payload);
    }
    assert_in_range(accepted, 30, 270);
    wythoff_rules_free(header.rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_paths_write_the_same_tiles_and_read_them_back),
        cmocka_unit_test(both_paths_read_any_codes_alike_or_refuse_them),
    };
    return RUN_TESTS(tests);
}
