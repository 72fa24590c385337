/* Walking a file on several threads gives what one walk from its start does. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "store/index.h"
#include "store/reader.h"
#include "store/writer.h"
#include "support.h"

/* Some 2,200 blocks, in strips of 64 heaps: branches of two tiers, and a few blocks over. */
static const wythoff_job many_blocks = {.size = 228000, .threads = 3};
enum { NARROW = 6 };

static void assert_same_state(const walk_state *a, const walk_state *b)
{
    assert_true(a->offset == b->offset && a->next == b->next && a->blocks == b->blocks &&
                a->pairs == b->pairs && a->pairs_before == b->pairs_before &&
                a->place == b->place && a->top == b->top && a->strip == b->strip &&
                a->kind == b->kind && a->stream == b->stream && a->last == b->last);
}

static void assert_sections_are_on_the_walk(const table_file *file, uint64_t end, unsigned threads)
{
    sections cut = {file, end, .threads = threads, .progress = &(meter){}};
    EXPECT_OK(sections_find(&cut, &error));
    assert_in_range(sections_count(&cut), 32, 64 * threads);
    walk blocks;
    walk_start(&blocks, file, end);
    for (uint64_t i = 0; i <= sections_count(&cut); i++) {
        while (blocks.at.next < section_start(&cut, i)->next)
            EXPECT_OK(walk_next(&blocks, &error));
        assert_same_state(&blocks.at, section_start(&cut, i));
    }
    assert_false(walk_has_more(&blocks));
    sections_free(&cut);
}

static wythoff_status expect_stored(const table_file *file, uint64_t offset, const void *bytes,
                                    size_t count, wythoff_error *error)
{
    buffer stored = {};
    TRY(table_read(file, "the index", offset, buffer_extend(&stored, count), count, error));
    assert_memory_equal(stored.data, bytes, count);
    buffer_free(&stored);
    return WYTHOFF_OK;
}

static void assert_index_is_that_of_one_walk(const wythoff_table *table)
{
    uint64_t end = table->trailer.index_offset;
    index_builder index = {.file = &table->file, .sink = expect_stored, .out_offset = end};
    walk blocks;
    for (walk_start(&blocks, &table->file, end); walk_has_more(&blocks);) {
        EXPECT_OK(walk_next(&blocks, &error));
        EXPECT_OK(builder_add_block(&index, &blocks, &error));
    }
    EXPECT_OK(builder_finish(&index, &blocks, &error));
    assert_int_equal(index.out_offset, table->trailer.bytes);
    builder_free(&index);
}

TEST(sections_and_index_are_those_of_one_walk_whatever_the_blocks)
{
    const wythoff_job jobs[] = {many_blocks,
                                {.size = 150000, .rules = "gdwn:1,2", .threads = 2},
                                {.size = 120000, .level_count = 2, .threads = 1},
                                {.size = 3000, .layout = WYTHOFF_LAYOUT_DENSE, .threads = 2},
                                {.size = 1200, .values = WYTHOFF_GRUNDY, .threads = 2}};
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        wythoff_table *table = make_table("t.wtb", jobs[i], NARROW);
        assert_index_is_that_of_one_walk(table);
        for (unsigned threads = 1; threads <= 5; threads += 2)
            assert_sections_are_on_the_walk(&table->file, table->trailer.index_offset, threads);
        wythoff_close(table);
    }
}

/* Each payload is replaced by copies of its own head, which a guess takes for blocks. */
TEST(heads_that_payloads_contain_mislead_no_walk)
{
    wythoff_table *table = make_table("t.wtb", many_blocks, NARROW);
    const table_header *header = &table->file.header;
    writer out = {.file = {file_open("decoys.wtb", O_RDWR | O_CREAT), "decoys.wtb", *header}};
    buffer copies = {};
    walk blocks;
    for (walk_start(&blocks, &table->file, table->trailer.index_offset); walk_has_more(&blocks);) {
        EXPECT_OK(walk_next(&blocks, &error));
        block_head head = blocks.head;
        head.stored_bytes = (uint32_t)head_bytes(header);
        head_encode(header, &head, buffer_extend(&copies, head.stored_bytes));
        head.stored_bytes = 0; /* so the walk from it goes on, one pair richer */
        head.pairs++;
        head_encode(header, &head, buffer_extend(&copies, head_bytes(header)));
    }
    EXPECT_OK(writer_start(&out, &error));
    EXPECT_OK(writer_append(&out, WYTHOFF_OK, &copies, 1, &error));
    assert_sections_are_on_the_walk(&out.file, out.end, 3);
    close(out.file.fd);
    buffer_free(&copies);
    wythoff_close(table);
}

static walk_state state_on_block(const wythoff_table *table, uint64_t number)
{
    walk blocks;
    for (walk_start(&blocks, &table->file, table->trailer.index_offset);
         blocks.at.blocks <= number;)
        EXPECT_OK(walk_next(&blocks, &error));
    return blocks.at;
}

static void write_with_flips(const char *path, buffer file, uint64_t first, uint64_t second)
{
    uint8_t *bytes = file.data;
    for (int undo = 0; undo < 2; undo++) {
        bytes[first] ^= 1;
        bytes[second] ^= 2;
        if (!undo)
            write_file(path, bytes, file.length);
    }
}

static void assert_verify_says(const char *path, const char *expected)
{
    wythoff_table *table;
    EXPECT_OK(wythoff_open(path, &table, &error));
    EXPECT_ERROR(WYTHOFF_DAMAGED, expected,
                 wythoff_verify(table, &(wythoff_check){.threads = 3}, &error));
    wythoff_close(table);
}

TEST(verify_names_the_first_of_two_damaged_heads_or_bytes_of_the_index)
{
    wythoff_table *table = make_table("t.wtb", many_blocks, NARROW);
    buffer file = read_file("t.wtb");
    const table_trailer *trailer = &table->trailer;
    uint64_t last_head = state_on_block(table, trailer->blocks - 1).offset;
    uint64_t pages_end = trailer->bytes - TRAILER_BYTES - trailer->root_bytes;
    char expected[100];
    for (int i = 0; i < 20; i++) {
        uint64_t number = random_below(trailer->blocks),
                 head = state_on_block(table, number).offset;
        write_with_flips("bad.wtb", file, head + 9, last_head + 9);
        snprintf(expected, sizeof expected, "block %s at byte %s fails", grouped(number).text,
                 grouped(head).text);
        assert_verify_says("bad.wtb", expected);

        uint64_t at = trailer->index_offset + random_below(pages_end - trailer->index_offset);
        write_with_flips("bad.wtb", file, at, pages_end - 1);
        snprintf(expected, sizeof expected, "the index at byte %s doesn't", grouped(at).text);
        assert_verify_says("bad.wtb", expected);
    }
    buffer_free(&file);
    wythoff_close(table);
}

TEST(resuming_keeps_nothing_after_the_first_damaged_head_or_payload)
{
    wythoff_table *table = make_table("t.wtb", many_blocks, NARROW);
    buffer file = read_file("t.wtb");
    wythoff_job again = many_blocks;
    again.resume = true;
    file.length = table->trailer.index_offset;
    for (int i = 0; i < 6; i++) {
        walk_state damaged = state_on_block(table, random_below(table->trailer.blocks));
        write_with_flips("r.wtb.partial", file, i % 2 ? damaged.offset : damaged.next - 1,
                         file.length - 1);
        EXPECT_OK(generate_with("r.wtb", again, NARROW, &error));
        assert_same_file("t.wtb", "r.wtb");
    }
    buffer_free(&file);
    wythoff_close(table);
}

TEST(skipping_ends_a_little_below_the_height_asked_for)
{
    wythoff_table *table = make_table("t.wtb", many_blocks, NARROW);
    for (int i = 0; i < 30; i++) {
        int64_t y = (int64_t)random_below(many_blocks.size - 3);
        walk blocks;
        walk_start(&blocks, &table->file, table->trailer.index_offset);
        EXPECT_OK(walk_skip_below(&blocks, y, &error));
        uint64_t from = blocks.at.next;
        assert_true(!blocks.at.blocks || blocks.at.top < y);
        while (!blocks.at.blocks || blocks.at.top < y)
            EXPECT_OK(walk_next(&blocks, &error));
        assert_in_range(blocks.at.offset - from, 0, 2 * sizeof blocks.window);
    }
    wythoff_close(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sections_and_index_are_those_of_one_walk_whatever_the_blocks),
        cmocka_unit_test(heads_that_payloads_contain_mislead_no_walk),
        cmocka_unit_test(verify_names_the_first_of_two_damaged_heads_or_bytes_of_the_index),
        cmocka_unit_test(resuming_keeps_nothing_after_the_first_damaged_head_or_payload),
        cmocka_unit_test(skipping_ends_a_little_below_the_height_asked_for),
    };
    return RUN_TESTS(tests);
}
