/* A damaged table fails `verify`, and every other call gives the right answer or an error. */
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "questions.h"
#include "reseal.h"
#include "store/table.h"
#include "store/walk.h"
#include "support.h"

typedef struct {
    wythoff_job job;
    unsigned strip_log;
    block_encoding encoding; /* of its last block */
} recipe;

static const recipe recipes[] = {
    {{.size = 400, .rules = "gdwn:1,2"}, 6, ENCODING_STEPS},
    {{.size = 26000}, 12, ENCODING_REPEATS},
    {{.size = 100, .layout = WYTHOFF_LAYOUT_DENSE}, 6, ENCODING_DENSE},
    {{.size = 260, .rows = 3, .values = WYTHOFF_GRUNDY | WYTHOFF_DEPTH}, 0, ENCODING_VALUES},
    /* Version 2. */
    {{.size = 150, .level_count = 3}, 6, ENCODING_STEPS},
    {{.size = 220, .rules = "r-wythoff+loss(x+y<=2)"}, 6, ENCODING_STEPS},
    {{.size = 140, .rows = 2, .rules = "wythoff+misere", .values = WYTHOFF_DEPTH, .level_count = 2},
     0,
     ENCODING_VALUES},
};

enum { MOST_BLOCKS = 32 };

typedef struct {
    const recipe *made_by;
    answer_sheet truth;
    uint8_t *bytes; /* a test may change these */
    size_t length;
    size_t blocks, starts[MOST_BLOCKS + 1]; /* the last start is the index's */
} sample;

static const wythoff_check one_thread = {.threads = 1};

static void find_blocks(const wythoff_table *table, sample *good)
{
    walk blocks;
    walk_start(&blocks, &table->file, table->trailer.index_offset);
    for (; walk_has_more(&blocks); good->blocks++) {
        assert_true(good->blocks < MOST_BLOCKS);
        good->starts[good->blocks] = blocks.at.next;
        EXPECT_OK(walk_next(&blocks, &error));
    }
    good->starts[good->blocks] = blocks.end;
    assert_true(good->blocks >= 3);
    assert_int_equal(blocks.head.encoding, good->made_by->encoding);
}

static void test_every_sample(void (*test)(const sample *))
{
    for (const recipe *next = recipes; next < recipes + COUNT_OF(recipes); next++) {
        wythoff_table *table = make_table("good.wtb", next->job, next->strip_log);
        buffer file = read_file("good.wtb");
        sample good = {next, ask_questions(table), file.data, file.length, 0, {0}};
        EXPECT_OK(wythoff_verify(table, &one_thread, &error));
        find_blocks(table, &good);
        wythoff_close(table);
        test(&good);
        buffer_free(&file);
    }
}

static void assert_right_or_damaged(const wythoff_table *table, const sample *good)
{
    answer_sheet taken = ask_questions(table);
    for (size_t i = 0; i < QUESTION_COUNT; i++)
        if (taken.answers[i].status != WYTHOFF_DAMAGED)
            assert_memory_equal(&taken.answers[i], &good->truth.answers[i], sizeof(answer));
}

static void assert_found_out(const wythoff_table *table, const sample *good)
{
    wythoff_check weakest = {.by = WYTHOFF_BY_CHECKSUMS, .threads = 1};
    assert_right_or_damaged(table, good);
    EXPECT_ERROR(WYTHOFF_DAMAGED, "at byte", wythoff_verify(table, &weakest, &error));
}

static void assert_caught(const sample *good, const void *bytes, size_t length)
{
    wythoff_table *table;
    write_file("bad.wtb", bytes, length);
    wythoff_status status = wythoff_open("bad.wtb", &table, nullptr);
    if (status == WYTHOFF_OK)
        assert_found_out(table, good);
    else
        assert_int_equal(status, length ? WYTHOFF_DAMAGED : WYTHOFF_INVALID);
    wythoff_close(table);
}

static void flip_each_byte(const sample *good)
{
    for (size_t i = 0; i < good->length; i++) {
        uint8_t bits = (uint8_t)(1 + random_below(255));
        good->bytes[i] ^= bits;
        assert_caught(good, good->bytes, good->length);
        good->bytes[i] ^= bits;
    }
}

TEST(every_flipped_byte_is_caught)
{
    test_every_sample(flip_each_byte);
}

static void cut_at_each_length(const sample *good)
{
    for (size_t length = 0; length < good->length; length++)
        assert_caught(good, good->bytes, length);
}

TEST(a_cut_at_every_length_is_caught)
{
    test_every_sample(cut_at_each_length);
}

static void append_its_own_end(const sample *good)
{
    size_t tails[] = {1, TRAILER_BYTES, good->length - good->starts[good->blocks], good->length};
    for (size_t i = 0; i < COUNT_OF(tails); i++) {
        buffer longer = read_file("good.wtb");
        buffer_append(&longer, good->bytes + good->length - tails[i], tails[i]);
        assert_caught(good, longer.data, longer.length);
        buffer_free(&longer);
    }
}

TEST(an_appended_byte_trailer_index_or_table_is_caught)
{
    test_every_sample(append_its_own_end);
}

static void swap_each_two_blocks(const sample *good)
{
    const size_t *at = good->starts;
    for (size_t a = 0; a < good->blocks; a++)
        for (size_t b = a + 1; b < good->blocks; b++) {
            size_t parts[][2] = {{0, at[a]},
                                 {at[b], at[b + 1]},
                                 {at[a + 1], at[b]},
                                 {at[a], at[a + 1]},
                                 {at[b + 1], good->length}};
            buffer swapped = {};
            for (size_t i = 0; i < COUNT_OF(parts); i++)
                buffer_append(&swapped, good->bytes + parts[i][0], parts[i][1] - parts[i][0]);
            assert_caught(good, swapped.data, swapped.length);
            buffer_free(&swapped);
        }
}

TEST(two_swapped_blocks_are_caught)
{
    test_every_sample(swap_each_two_blocks);
}

/* Under valid checksums an answer may be wrong, but then `verify` must say so. */
static void assert_survived(const sample *good)
{
    wythoff_table *table;
    wythoff_error error;
    wythoff_status status = wythoff_open("bad.wtb", &table, &error);
    if (status == WYTHOFF_OK) {
        answer_sheet taken = ask_questions(table);
        for (size_t i = 0; i < QUESTION_COUNT; i++)
            assert_int_not_equal(taken.answers[i].status, WYTHOFF_SYSTEM);
        /* Another size or number of rows makes a thin board, which may well be right. And more
         * levels take more memory to check by the rules than this test allows. */
        wythoff_job job = good->made_by->job;
        bool same = table->info.size == job.size &&
                    table->info.rows == (job.rows ? job.rows : job.size) &&
                    table->info.level_count == job.level_count;
        wythoff_check check = {.by = same ? WYTHOFF_BY_DEFAULT : WYTHOFF_BY_CHECKSUMS,
                               .threads = 1};
        status = wythoff_verify(table, &check, &error);
        assert_true(status || !same || !memcmp(&taken, &good->truth, sizeof taken));
    }
    if (status == WYTHOFF_SYSTEM)
        fail_msg("%s", error.message);
    wythoff_close(table);
}

/* Writes bad.wtb, with `count` bytes at `offset` replaced and the checksums repaired. */
static void forge_bytes(size_t offset, const uint8_t *bytes, size_t count)
{
    buffer file = read_file("good.wtb");
    memcpy((uint8_t *)file.data + offset, bytes, MIN(count, file.length - offset));
    reseal(file.data, file.length);
    write_file("bad.wtb", file.data, file.length);
    buffer_free(&file);
}

/* A byte set in turn makes each field larger by every order of magnitude, and at last negative.
 * The blocks between the first and the last have no fields of another kind. */
static void enlarge_each_field(const sample *good)
{
    static const uint8_t large[] = {0x03, 0xFF};
    for (size_t offset = 0; offset < good->length; offset++) {
        if (offset == good->starts[1])
            offset = good->starts[good->blocks - 1];
        for (size_t i = 0; i < COUNT_OF(large); i++) {
            forge_bytes(offset, &large[i], 1);
            assert_survived(good);
        }
    }
}

TEST(absurd_lengths_counts_and_offsets_need_no_memory_and_no_long_loop)
{
    test_every_sample(enlarge_each_field);
}

static void claim_a_huge_board(const sample *good)
{
    /* A game with conditions may have few pairs or none, on a board of any size. */
    if (good->made_by->job.rules && strchr(good->made_by->job.rules, '('))
        return;
    for (int log = 30; log <= 50; log += 10) {
        uint8_t size_and_rows[16];
        uint64_t size = UINT64_C(1) << log, rows = good->made_by->job.rows;
        put_le(put_le(size_and_rows, size, 8), rows ? rows : size, 8);
        forge_bytes(16, size_and_rows, sizeof size_and_rows);
        wythoff_table *table;
        EXPECT_ERROR(WYTHOFF_DAMAGED, "claims a larger", wythoff_open("bad.wtb", &table, &error));
    }
}

TEST(a_header_that_claims_far_more_than_the_file_holds_is_refused_on_opening)
{
    test_every_sample(claim_a_huge_board);
}

static wythoff_table *open_copy(const sample *good)
{
    wythoff_table *table;
    write_file("open.wtb", good->bytes, good->length);
    EXPECT_OK(wythoff_open("open.wtb", &table, &error));
    return table;
}

static void cut_while_open(const sample *good)
{
    for (size_t length = 0; length < good->length; length += 13) {
        wythoff_table *table = open_copy(good);
        if (length % 2) /* so that some of it is in memory */
            assert_right_or_damaged(table, good);
        assert_int_equal(truncate("open.wtb", (off_t)length), 0);
        assert_found_out(table, good);
        wythoff_close(table);
    }
}

TEST(a_table_cut_while_open_gives_right_answers_or_errors)
{
    test_every_sample(cut_while_open);
}

/* As `cp` does, with a table whose blocks lie at much the same offsets. */
static void overwrite_while_open(const sample *good)
{
    char spec[64];
    wythoff_job job = good->made_by->job;
    snprintf(spec, sizeof spec, "%s+leap:1,3", job.rules ? job.rules : "wythoff");
    job.rules = spec;
    wythoff_close(make_table("other.wtb", job, good->made_by->strip_log));
    buffer other = read_file("other.wtb");
    wythoff_table *table = open_copy(good);
    FILE *file = fopen("open.wtb", "r+b");
    assert_int_equal(fwrite(other.data, 1, other.length, file), other.length);
    assert_int_equal(fclose(file), 0);
    assert_found_out(table, good);
    wythoff_close(table);
    buffer_free(&other);
}

TEST(a_table_overwritten_while_open_gives_right_answers_or_errors)
{
    test_every_sample(overwrite_while_open);
}

static void replace_while_open(const sample *good)
{
    wythoff_table *table = open_copy(good);
    wythoff_close(make_table("open.wtb", (wythoff_job){.size = 50, .rules = "maharaja"}, 0));
    answer_sheet taken = ask_questions(table);
    assert_memory_equal(&taken, &good->truth, sizeof taken);
    EXPECT_OK(wythoff_verify(table, &one_thread, &error));
    wythoff_close(table);
}

TEST(a_table_generated_anew_while_open_goes_on_answering_as_it_did)
{
    test_every_sample(replace_while_open);
}

/* These turn a large allocation and an endless loop into failures. ASan reserves terabytes. */
static int cap_resources(void)
{
#ifndef __SANITIZE_ADDRESS__
    if (setrlimit(RLIMIT_DATA, &(struct rlimit){64 << 20, 64 << 20}))
        return 1;
#endif
    return setrlimit(RLIMIT_CPU, &(struct rlimit){300, 300});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_flipped_byte_is_caught),
        cmocka_unit_test(a_cut_at_every_length_is_caught),
        cmocka_unit_test(an_appended_byte_trailer_index_or_table_is_caught),
        cmocka_unit_test(two_swapped_blocks_are_caught),
        cmocka_unit_test(absurd_lengths_counts_and_offsets_need_no_memory_and_no_long_loop),
        cmocka_unit_test(a_header_that_claims_far_more_than_the_file_holds_is_refused_on_opening),
        cmocka_unit_test(a_table_cut_while_open_gives_right_answers_or_errors),
        cmocka_unit_test(a_table_overwritten_while_open_gives_right_answers_or_errors),
        cmocka_unit_test(a_table_generated_anew_while_open_goes_on_answering_as_it_did),
    };
    return cap_resources() || RUN_TESTS(tests);
}
