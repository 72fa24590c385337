/* Offsets past 4 GiB, in a sparse file: its first blocks have holes for payloads. */
#include <fcntl.h>

#include "base/file.h"
#include "store/table.h"
#include "store/walk.h"
#include "store/writer.h"
#include "support.h"

enum { STRIP_LOG = 6, SIZE = 1 << 18, HOLLOW_BLOCKS = 500 };

static void copy_block(const walk *blocks, const buffer *file, writer *out)
{
    buffer copy = {};
    block_head head = blocks->head;
    buffer_append(&copy, (uint8_t *)file->data + blocks->at.offset,
                  blocks->at.next - blocks->at.offset);
    if (blocks->at.blocks <= HOLLOW_BLOCKS)
        head.stored_bytes = MAX_STORED_BYTES;
    head_encode(&out->file.header, &head, copy.data);
    EXPECT_OK(writer_append(out, WYTHOFF_OK, &copy, 1, &error));
    out->end += head.stored_bytes - blocks->head.stored_bytes;
    buffer_free(&copy);
}

static wythoff_table *stretched(const wythoff_table *small)
{
    buffer file = read_file(small->file.name);
    writer out = {
        .file = {file_open("large.wtb", O_RDWR | O_CREAT), "large.wtb", small->file.header}};
    EXPECT_OK(writer_start(&out, &error));
    walk blocks;
    for (walk_start(&blocks, &small->file, small->trailer.index_offset); walk_has_more(&blocks);) {
        EXPECT_OK(walk_next(&blocks, &error));
        copy_block(&blocks, &file, &out);
    }
    EXPECT_OK(writer_finish(&out, &(meter){}, &error));
    buffer_free(&file);
    wythoff_table *large;
    EXPECT_OK(table_adopt(out.file.fd, out.file.name, nullptr, &large, &error));
    return large;
}

static void assert_same_pair(const wythoff_table *large, wythoff_position pair, uint64_t number)
{
    wythoff_outcome outcome;
    uint64_t before;
    EXPECT_OK(wythoff_probe(large, pair, &outcome, &error));
    EXPECT_OK(wythoff_pairs_before(large, pair, &before, &error));
    assert_int_equal(outcome, WYTHOFF_P);
    assert_int_equal(before, number);
}

TEST(blocks_and_an_index_past_4_gib_are_written_read_and_checked)
{
    wythoff_table *small = make_table("small.wtb", (wythoff_job){.size = SIZE}, STRIP_LOG);
    wythoff_table *large = stretched(small);
    assert_true((uint64_t)HOLLOW_BLOCKS * MAX_STORED_BYTES > UINT32_MAX);
    assert_true(large->info.bytes > (uint64_t)HOLLOW_BLOCKS * MAX_STORED_BYTES);

    buffer listed = all_pairs(small);
    const wythoff_position *pairs = listed.data;
    for (size_t i = small->info.pairs - 1; pairs[i].x >= HOLLOW_BLOCKS << STRIP_LOG; i -= 97)
        assert_same_pair(large, pairs[i], i);
    buffer_free(&listed);

    /* The index is checked first, and passes. Then the first hole is met. */
    EXPECT_ERROR(WYTHOFF_DAMAGED, "the block at byte 50 fails its checksum",
                 wythoff_verify(large, &(wythoff_check){.threads = 1}, &error));
    wythoff_close(large);
    wythoff_close(small);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_and_an_index_past_4_gib_are_written_read_and_checked),
    };
    return RUN_TESTS(tests);
}
