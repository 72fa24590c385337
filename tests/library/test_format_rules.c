/* verify refuses each breach of docs/format.md, though the checksums and the index are in order.
 *
 * Payloads are spelled out from that page. Each test first shows that the block without the breach
 * passes. The check is by checksums, which asks nothing of the outcomes.
 */
#include "forge.h"
#include "format/encoder.h"
#include "reseal.h"

typedef struct {
    uint8_t bytes[160];
    size_t count;
} payload;

#define PAYLOAD(...) ((payload){{__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})
#define COLUMN(bits) bits, 0, 0, 0, 0, 0, 0, 0

static table_header header;
static buffer blocks;

static void start_table(uint64_t size, uint64_t rows, wythoff_layout layout, unsigned values)
{
    wythoff_rules *rules = header.rules ? header.rules : parsed("wythoff");
    header = (table_header){
        .size = size, .rows = rows, .layout = layout, .values = values, .strip_log = 6};
    header.rules = rules;
}

/* The head of the last block of a strip, for pairs that are written "x y x y". */
static block_head head_of(block_encoding how, payload pairs)
{
    block_head head = head_for(&header, KIND_OUTCOMES, pairs.bytes[0] / 64, 0, true);
    head.encoding = how;
    for (size_t i = 0; i < pairs.count; i += 2, head.pairs++)
        ranges_cover(header.rules, head.ranges,
                     &(wythoff_position){pairs.bytes[i], pairs.bytes[i + 1]}, 1);
    return head;
}

static void add_block(block_head head, payload contents)
{
    block_encoder encoder = {.header = &header, .stream = head.stream};
    buffer_append(&encoder.raw, contents.bytes, contents.count);
    encoder_emit(&encoder, &head, PACK_STORE, &blocks);
    encoder_free(&encoder);
}

static wythoff_status verify_file(wythoff_error *error)
{
    wythoff_table *table = nullptr;
    wythoff_status status = wythoff_open("forged.wtb", &table, error);
    if (!status)
        status = wythoff_verify(table, &(wythoff_check){.by = WYTHOFF_BY_CHECKSUMS}, error);
    wythoff_close(table);
    return status;
}

/* Adds a last block. Writing the index walks the heads as verify does, so it may refuse first. */
static wythoff_status judge(block_head head, payload contents, wythoff_error *error)
{
    add_block(head, contents);
    wythoff_status status = forge_write(&header, &blocks, error);
    buffer_free(&blocks);
    return status ? status : verify_file(error);
}

#define PASSES(head, contents) EXPECT_OK(judge(head, contents, &error))
#define REFUSED(fault, head, contents) \
    EXPECT_ERROR(WYTHOFF_DAMAGED, fault, judge(head, contents, &error))

static const char *const mismatch = "doesn't hold what its head describes";

TEST(in_the_auto_layout_no_bit_lies_below_the_diagonal)
{
    start_table(100, 100, WYTHOFF_LAYOUT_AUTO, 0);
    block_head head = head_of(ENCODING_DENSE, PAYLOAD(1, 2));
    PASSES(head, PAYLOAD(1, 0, 2, 3, COLUMN(4), COLUMN(0)));
    REFUSED("below the diagonal", head, PAYLOAD(1, 0, 2, 3, COLUMN(4), COLUMN(2)));
    REFUSED("below the diagonal", head, PAYLOAD(1, 0, 2, 3, COLUMN(5), COLUMN(0)));
    head = head_of(ENCODING_DENSE, PAYLOAD(70, 70));
    PASSES(head, PAYLOAD(70, 0, 1, 71, COLUMN(0), COLUMN(64)));
    REFUSED("below the diagonal", head, PAYLOAD(70, 0, 1, 71, COLUMN(1), COLUMN(64)));
    REFUSED("below the diagonal", head, PAYLOAD(70, 0, 1, 71, COLUMN(0), COLUMN(96)));
}

TEST(a_dense_block_has_its_columns_and_nothing_more)
{
    start_table(100, 100, WYTHOFF_LAYOUT_AUTO, 0);
    block_head head = head_of(ENCODING_DENSE, PAYLOAD(1, 2));
    PASSES(head, PAYLOAD(1, 0, 1, 3, COLUMN(4)));
    REFUSED(mismatch, head, PAYLOAD(1, 0, 1, 3, COLUMN(12)));
    REFUSED(mismatch, head, PAYLOAD(1, 0, 1, 3, COLUMN(4), 0));
    REFUSED(mismatch, head, PAYLOAD(1, 0, 2, 3, COLUMN(4)));
}

TEST(in_the_dense_layout_a_tile_has_its_own_size_and_no_bit_off_the_board)
{
    start_table(3, 1, WYTHOFF_LAYOUT_DENSE, 0);
    block_head head = head_of(ENCODING_DENSE, PAYLOAD(0, 0));
    PASSES(head, PAYLOAD(0, 0, 3, 3, COLUMN(1), COLUMN(0), COLUMN(0)));
    REFUSED("off the board", head, PAYLOAD(0, 0, 3, 3, COLUMN(1), COLUMN(0), COLUMN(2)));
    REFUSED("out of order", head, PAYLOAD(0, 0, 1, 3, COLUMN(1)));
    REFUSED("can't hold", head_of(ENCODING_STEPS, PAYLOAD(0, 0)), PAYLOAD(0, 0, 0));
}

TEST(the_listed_steps_are_the_distinct_steps_and_zeros_fill_the_last_byte)
{
    start_table(100, 100, WYTHOFF_LAYOUT_AUTO, 0);
    block_head head = head_of(ENCODING_STEPS, PAYLOAD(0, 0, 1, 2, 3, 5, 4, 7));
    PASSES(head, PAYLOAD(0, 0, 2, 1, 4, 2, 6, 0x02));
    PASSES(head, PAYLOAD(0, 0, 2, 2, 6, 1, 4, 0x05));
    REFUSED("after its last step", head, PAYLOAD(0, 0, 2, 1, 4, 2, 6, 0x0A));
    REFUSED("after its last step", head, PAYLOAD(0, 0, 2, 1, 4, 2, 6, 0x82));
    REFUSED("never takes", head, PAYLOAD(0, 0, 3, 1, 4, 2, 6, 9, 8, 0x04));
    REFUSED("a step twice", head, PAYLOAD(0, 0, 3, 1, 4, 2, 6, 1, 4, 0x24));
    REFUSED(mismatch, head, PAYLOAD(0, 0, 2, 1, 4, 2, 6, 0x02, 0));
}

TEST(a_long_step_is_listed_once_too)
{
    start_table(1000, 1000, WYTHOFF_LAYOUT_AUTO, 0);
    block_head head = head_of(ENCODING_STEPS, PAYLOAD(0, 0, 1, 2));
    wythoff_position higher[] = {{2, 258}, {3, 514}};
    ranges_cover(header.rules, head.ranges, higher, 2);
    head.pairs += 2;
    /* The bytes 128, 4 are a dy of 256. */
    PASSES(head, PAYLOAD(0, 0, 2, 1, 4, 1, 128, 4, 0x06));
    REFUSED("a step twice", head, PAYLOAD(0, 0, 3, 1, 128, 4, 1, 4, 1, 128, 4, 0x21));
}

TEST(more_than_16_steps_are_held_to_the_same_rule)
{
    start_table(200, 200, WYTHOFF_LAYOUT_AUTO, 0);
    payload pairs = PAYLOAD(0, 0), steps = PAYLOAD(0, 0, 17);
    for (uint8_t dy = 1; dy <= 17; dy++) {
        steps.bytes[2 + 2 * dy] = 2 * dy;
        steps.bytes[36 + dy] = dy - 1;
        pairs.bytes[2 * dy + 1] = dy * (dy + 1) / 2;
    }
    pairs.count = 36;
    steps.count = 54;
    PASSES(head_of(ENCODING_STEPS, pairs), steps);
    pairs.bytes[35]--; /* the last step is the one before it again */
    steps.bytes[53]--;
    REFUSED("never takes", head_of(ENCODING_STEPS, pairs), steps);
}

TEST(pairs_are_in_order_and_not_below_the_diagonal)
{
    start_table(100, 100, WYTHOFF_LAYOUT_AUTO, 0);
    PASSES(head_of(ENCODING_STEPS, PAYLOAD(1, 2, 1, 3)), PAYLOAD(1, 2, 1, 0, 2, 0));
    REFUSED(mismatch, head_of(ENCODING_STEPS, PAYLOAD(1, 3, 1, 2)), PAYLOAD(1, 3, 1, 0, 1, 0));
    REFUSED(mismatch, head_of(ENCODING_STEPS, PAYLOAD(1, 2, 1, 2)), PAYLOAD(1, 2, 1, 0, 0, 0));
    REFUSED(mismatch, head_of(ENCODING_STEPS, PAYLOAD(2, 1)), PAYLOAD(2, 1, 0));
}

TEST(units_start_at_one_bit_and_grow_up_to_the_number_of_steps)
{
    start_table(100, 100, WYTHOFF_LAYOUT_AUTO, 0);
    block_head head = head_of(ENCODING_REPEATS, PAYLOAD(0, 0, 1, 2, 3, 5, 4, 7));
    PASSES(head, PAYLOAD(0, 0, 1, 2, 2, 3, 2, 5, 6));
    REFUSED(mismatch, head, PAYLOAD(0, 0, 1, 2, 2, 3));
    REFUSED(mismatch, head, PAYLOAD(0, 0, 1, 2, 2, 3, 5, 6));
    REFUSED(mismatch, head, PAYLOAD(0, 0, 1, 2, 2, 3, 2, 5, 5));
    REFUSED(mismatch, head, PAYLOAD(0, 0, 1, 2, 2, 3, 2, 5, 8));
    head = head_of(ENCODING_REPEATS, PAYLOAD(0, 0, 1, 2));
    PASSES(head, PAYLOAD(0, 0, 1, 2, 3, 3, 2));
    REFUSED(mismatch, head, PAYLOAD(0, 0, 1, 2, 3, 2, 2)); /* dx > dy */
    REFUSED(mismatch, head, PAYLOAD(0, 0, 1, 2, 0, 0, 2));
}

TEST(a_head_is_exact_and_within_its_limits)
{
    start_table(100, 100, WYTHOFF_LAYOUT_AUTO, 0);
    const payload pair = PAYLOAD(1, 2, 0);
    block_head right = head_of(ENCODING_STEPS, PAYLOAD(1, 2));
    right.lane = 15;
    PASSES(right, pair);
    block_head wrong[] = {right, right, right, right, right, right, right, right};
    wrong[0].lane = 16;
    wrong[1].last = false;
    wrong[2].strip = 1;
    wrong[3].pairs = 2;
    wrong[4].ranges[KEY_Y].high++;
    wrong[5].ranges[2].low--;
    wrong[6].kind = KIND_GRUNDY;
    wrong[7].encoding = ENCODING_VALUES;
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        REFUSED("block", wrong[i], pair);
    REFUSED("can't hold", head_of(ENCODING_STEPS, PAYLOAD(1, 100)), PAYLOAD(1, 100, 0));
    REFUSED("can't hold", head_of(ENCODING_DENSE, (payload){}), PAYLOAD(0, 0, 1, 1, COLUMN(0)));
}

TEST(blocks_rise_by_strip_and_then_by_y)
{
    static const struct {
        uint8_t x, y;
        bool last;
        wythoff_status status;
    } before[] = {{0, 4, false, WYTHOFF_OK},
                  {0, 5, false, WYTHOFF_DAMAGED},
                  {0, 4, true, WYTHOFF_DAMAGED},
                  {64, 64, true, WYTHOFF_DAMAGED}};
    start_table(100, 100, WYTHOFF_LAYOUT_AUTO, 0);
    for (size_t i = 0; i < COUNT_OF(before); i++) {
        block_head head = head_of(ENCODING_STEPS, PAYLOAD(before[i].x, before[i].y));
        head.last = before[i].last;
        add_block(head, PAYLOAD(before[i].x, before[i].y, 0));
        EXPECT(before[i].status,
               judge(head_of(ENCODING_STEPS, PAYLOAD(3, 5)), PAYLOAD(3, 5, 0), &error));
    }
}

static block_head head_in_stream(unsigned stream, payload pairs)
{
    block_head head = head_of(ENCODING_STEPS, pairs);
    head.stream = stream;
    return head;
}

TEST(streams_rise_and_each_has_strips_of_its_own)
{
    start_table(100, 100, WYTHOFF_LAYOUT_AUTO, 0);
    header.level_count = 3;
    block_head first = head_in_stream(1, PAYLOAD(70, 80));
    add_block(first, PAYLOAD(70, 80, 0));
    PASSES(head_in_stream(2, PAYLOAD(1, 2)), PAYLOAD(1, 2, 0));
    for (unsigned stream = 0; stream <= 1; stream++) {
        add_block(first, PAYLOAD(70, 80, 0));
        REFUSED("out of order", head_in_stream(stream, PAYLOAD(1, 2)), PAYLOAD(1, 2, 0));
    }
    REFUSED("can't hold", head_in_stream(3, PAYLOAD(1, 2)), PAYLOAD(1, 2, 0));

    first.last = false;
    add_block(first, PAYLOAD(70, 80, 0));
    PASSES(head_in_stream(1, PAYLOAD(71, 90)), PAYLOAD(71, 90, 0));
    add_block(first, PAYLOAD(70, 80, 0));
    REFUSED("out of order", head_in_stream(2, PAYLOAD(71, 90)), PAYLOAD(71, 90, 0));
}

TEST(a_tile_of_values_has_a_possible_code_for_each_position)
{
    start_table(1, 1, WYTHOFF_LAYOUT_AUTO, WYTHOFF_GRUNDY);
    block_head head = head_for(&header, KIND_GRUNDY, 0, 0, true);
    head.encoding = ENCODING_VALUES;
    head.ranges[KEY_X] = head.ranges[KEY_Y] = (range){0, 0};
    PASSES(head, PAYLOAD(29));
    PASSES(head, PAYLOAD(255, 0xFE, 0xFF, 0xFF, 0xFF, 0x1F));            /* 2^32 - 1 */
    REFUSED(mismatch, head, PAYLOAD(255, 0x80, 0x80, 0x80, 0x80, 0x20)); /* 2^32 */
    REFUSED(mismatch, head, PAYLOAD(28));                                /* -1 */
    REFUSED(mismatch, head, PAYLOAD(246));                               /* in the first column */
    REFUSED(mismatch, head, PAYLOAD(29, 0));
    REFUSED("is missing", head_of(ENCODING_STEPS, PAYLOAD(0, 0)), PAYLOAD(0, 0, 0));
    head.lane = 1;
    REFUSED("can't hold", head, PAYLOAD(29));
    head.lane = 0;
    head.ranges[2] = (range){0, 0};
    REFUSED(mismatch, head, PAYLOAD(29));
}

TEST(each_field_of_the_header_is_within_its_limits)
{
    static const uint8_t changes[][2] = {{8, 0},  {16, 0}, {22, 4}, {24, 0},  {24, 101},
                                         {32, 2}, {33, 4}, {34, 5}, {34, 21}, {35, 'R'}};
    wythoff_close(make_table("right.wtb", (wythoff_job){.size = 100}, 0));
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        buffer file = read_file("right.wtb");
        ((uint8_t *)file.data)[changes[i][0]] = changes[i][1];
        reseal(file.data, file.length);
        write_file("forged.wtb", file.data, file.length);
        buffer_free(&file);
        EXPECT_ERROR(WYTHOFF_DAMAGED, "describes no possible table", verify_file(&error));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_the_auto_layout_no_bit_lies_below_the_diagonal),
        cmocka_unit_test(a_dense_block_has_its_columns_and_nothing_more),
        cmocka_unit_test(in_the_dense_layout_a_tile_has_its_own_size_and_no_bit_off_the_board),
        cmocka_unit_test(the_listed_steps_are_the_distinct_steps_and_zeros_fill_the_last_byte),
        cmocka_unit_test(a_long_step_is_listed_once_too),
        cmocka_unit_test(more_than_16_steps_are_held_to_the_same_rule),
        cmocka_unit_test(pairs_are_in_order_and_not_below_the_diagonal),
        cmocka_unit_test(units_start_at_one_bit_and_grow_up_to_the_number_of_steps),
        cmocka_unit_test(a_head_is_exact_and_within_its_limits),
        cmocka_unit_test(blocks_rise_by_strip_and_then_by_y),
        cmocka_unit_test(streams_rise_and_each_has_strips_of_its_own),
        cmocka_unit_test(a_tile_of_values_has_a_possible_code_for_each_position),
        cmocka_unit_test(each_field_of_the_header_is_within_its_limits),
    };
    return RUN_TESTS(tests);
}
