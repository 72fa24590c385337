/* The encoder's short cuts, each against the plain way to the same result. */
#include <stdlib.h>
#include <zlib.h>

#include "format/block.h"
#include "format/huffman.h"
#include "format/huffman_read.h"
#include "support.h"

enum { MOST_PAIRS = 3000 };

/* Pairs whose steps are drawn from `choices` that have dx below `wide`, and dy from -`deep` to
 * below `high`. They start far enough up to stay above the diagonal. */
static size_t random_walk(wythoff_position pairs[MOST_PAIRS], size_t choices, uint64_t wide,
                          uint64_t deep, uint64_t high)
{
    static pair_step steps[MOST_PAIRS];
    for (size_t i = 0; i < choices; i++) {
        uint64_t dx = random_below(wide);
        steps[i] = (pair_step){dx, dx ? random_below(deep + high) - deep : 1 + random_below(high)};
    }
    size_t count = 1 + random_below(MOST_PAIRS);
    pairs[0] = (wythoff_position){0, MOST_PAIRS * (wide + deep)};
    for (size_t i = 1; i < count; i++) {
        pair_step step = steps[random_below(choices)];
        pairs[i] = (wythoff_position){pairs[i - 1].x + step.dx, pairs[i - 1].y + step.dy};
    }
    return count;
}

/* Decodes the block that `bytes` holds, whose head is `head`. */
static block decoded(const table_header *header, block_head head, buffer bytes)
{
    uint8_t *raw = test_malloc(head.raw_bytes);
    z_stream stream = {.next_in = (uint8_t *)bytes.data + head_bytes(header),
                       .avail_in = head.stored_bytes,
                       .next_out = raw,
                       .avail_out = head.raw_bytes};
    assert_int_equal(inflateInit2(&stream, -MAX_WBITS), Z_OK);
    assert_int_equal(inflate(&stream, Z_FINISH), Z_STREAM_END);
    inflateEnd(&stream);
    block loaded = {.header = header, .head = head};
    byte_source payload = {raw, head.raw_bytes, false};
    const encoding *how = head.encoding == ENCODING_STEPS ? &steps_encoding : &repeats_encoding;
    assert_true(how->decode(&loaded, &payload) && !payload.bad && !payload.left);
    test_free(raw);
    return loaded;
}

TEST(any_steps_come_back_as_they_went_in_under_the_ranges_of_every_pair)
{
    static const uint64_t bounds[] = {1, 2, 5, 63, 66, 190, 200, 100000};
    static const size_t choices[] = {1, 2, 3, 4, 5, 16, 17, 128, 140, 600, MOST_PAIRS};
    static wythoff_position pairs[MOST_PAIRS], read[MOST_PAIRS];
    wythoff_rules *rules = parsed("gdwn:1,2");
    table_header header = {.rules = rules};
    block_encoder encoder = {.header = &header};
    for (int i = 0; i < 1000; i++) {
        size_t count = random_walk(
            pairs, choices[random_below(COUNT_OF(choices))], bounds[random_below(COUNT_OF(bounds))],
            bounds[random_below(COUNT_OF(bounds))], bounds[random_below(COUNT_OF(bounds))]);
        block_head head = head_for(&header, KIND_OUTCOMES, 0, 0, true);
        buffer bytes = {};
        encode_steps(&encoder, &head, pairs, count, &bytes);
        block loaded = decoded(&header, head, bytes);
        assert_true(block_audit(&loaded));
        wythoff_position far = {WYTHOFF_MAX_SIZE, WYTHOFF_MAX_SIZE};
        block_scan scan = scan_start(&loaded, region_box((wythoff_position){0, 0}, far));
        assert_int_equal(scan_read(&scan, read, MOST_PAIRS), count);
        assert_true(!memcmp(read, pairs, count * sizeof *pairs));
        block_free(&loaded);
        buffer_free(&bytes);
    }
    encoder_free(&encoder);
    wythoff_rules_free(rules);
}

/* Bytes that are even, skewed or very skewed, over some or all of the values, with or without gaps.
 */
static void fill_at_random(uint8_t *bytes, size_t count)
{
    uint64_t values = 1 + random_below(256), stride = 1 + random_below(3) * random_below(9);
    uint64_t skew = random_below(4), first = random_below(2) * random_below(256);
    for (size_t i = 0; i < count; i++) {
        uint64_t value = skew == 3 ? (uint64_t)__builtin_ctzll(~random_below(1 << 30)) : values - 1;
        for (uint64_t draws = 0; skew < 3 && draws <= skew; draws++)
            value = random_below(value + 1);
        bytes[i] = (uint8_t)(first + stride * value);
    }
}

TEST(huffman_codes_give_the_bytes_that_zlib_gives)
{
    enum { TRIALS = 1000, LONGEST = 32770 };
    static uint8_t bytes[LONGEST], expected[2 * LONGEST];
    int taken = 0;
    for (int i = 0; i < TRIALS; i++) {
        size_t count = i < 40 ? LONGEST - (size_t)i % 8 : random_below(i % 4 ? 1000 : 12000);
        fill_at_random(bytes, count);
        z_stream stream = {.next_in = bytes,
                           .avail_in = (uInt)count,
                           .next_out = expected,
                           .avail_out = sizeof expected};
        assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, -MAX_WBITS, 9, Z_HUFFMAN_ONLY), Z_OK);
        assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
        deflateEnd(&stream);
        uint8_t *made = test_malloc(count + HUFFMAN_SPARE_BYTES);
        size_t length = huffman_deflate(bytes, count, made);
        assert_true(!length || (length == stream.total_out && !memcmp(made, expected, length)));
        taken += length > 0;
        test_free(made);
    }
    assert_in_range(taken, TRIALS / 2, TRIALS - 1);
}

/* Whether zlib takes these for exactly one stream, of exactly `count` bytes. */
static bool zlib_inflates(uint8_t *bytes, size_t length, uint8_t *out, size_t count)
{
    z_stream stream = {
        .next_in = bytes, .avail_in = (uInt)length, .next_out = out, .avail_out = (uInt)count};
    assert_int_equal(inflateInit2(&stream, -MAX_WBITS), Z_OK);
    int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    return result == Z_STREAM_END && !stream.avail_in && !stream.avail_out;
}

/* Returns whether huffman_inflate() took the stream. It gets not a byte of room to spare. */
static bool inflates_as_zlib_does(const uint8_t *bytes, size_t length, size_t count)
{
    if (!length || !count)
        return false;
    uint8_t *stream = malloc(length), *ours = malloc(count), *theirs = malloc(count);
    memcpy(stream, bytes, length);
    bool taken = huffman_inflate(stream, length, ours, count);
    if (taken)
        assert_true(zlib_inflates(stream, length, theirs, count) && !memcmp(ours, theirs, count));
    free(stream);
    free(ours);
    free(theirs);
    return taken;
}

TEST(huffman_codes_are_read_as_zlib_reads_them_whole_or_damaged)
{
    enum { TRIALS = 400, LONGEST = 20000 };
    static uint8_t bytes[LONGEST], stream[LONGEST + HUFFMAN_SPARE_BYTES];
    int whole = 0, damaged = 0;
    for (int i = 0; i < TRIALS; i++) {
        size_t count = 2 + random_below(i % 8 ? 600 : LONGEST - 2);
        fill_at_random(bytes, count);
        size_t length = huffman_deflate(bytes, count, stream);
        if (!length)
            continue;
        whole++;
        assert_true(inflates_as_zlib_does(stream, length, count));
        assert_false(inflates_as_zlib_does(stream, length + 1, count));
        assert_false(inflates_as_zlib_does(stream, length - 1, count));
        assert_false(inflates_as_zlib_does(stream, 1 + random_below(length - 1), count));
        assert_false(inflates_as_zlib_does(stream, length, count + 1));
        assert_false(inflates_as_zlib_does(stream, length, 1 + random_below(count - 1)));
        for (int flips = 0; flips < 30; flips++) {
            size_t bit = random_below(8 * (flips % 3 ? MIN(length, 40) : length));
            stream[bit / 8] ^= 1 << bit % 8;
            damaged += inflates_as_zlib_does(stream, length, count);
            stream[bit / 8] ^= 1 << bit % 8;
        }
    }
    assert_in_range(whole, TRIALS / 2, TRIALS);
    assert_in_range(damaged, whole, 29 * whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_steps_come_back_as_they_went_in_under_the_ranges_of_every_pair),
        cmocka_unit_test(huffman_codes_give_the_bytes_that_zlib_gives),
        cmocka_unit_test(huffman_codes_are_read_as_zlib_reads_them_whole_or_damaged),
    };
    return RUN_TESTS(tests);
}
