/* The `steps` encoding: the first pair, the distinct steps, then the number of each step taken.
 *
 * Pairs along a beam take few distinct steps, so the numbers are small and deflate well. The pairs
 * (0, 0), (1, 2), (3, 5), (4, 7), (6, 10) take the steps (1, 2), (2, 3), (1, 2), (2, 3), and become
 *
 *     0 0      2         1 4  2 6            10
 *     first    distinct  each dx and 2 dy    the numbers 0, 1, 0, 1, from the lowest bit up
 *
 * dy is doubled because it has a sign: a step to the next column may go down.
 *
 * In memory the body is the array of pairs, and a scan's places are their numbers.
 */
#include "base/bits.h"
#include "base/cpu.h"
#include "base/invariant.h"
#include "format/encoding.h"
#include "format/step_numbers.h"

enum { VARINT_MORE = 128 }; /* the bit of a varint's byte that says another follows */

/* Bits in an index, which is a step's number; 0 for a varint each. An index never straddles two
 * bytes, so deflate sees the same byte for the same steps. */
static unsigned index_bits(uint64_t distinct)
{
    return distinct <= 2 ? 1 : distinct <= 4 ? 2 : distinct <= 16 ? 4 : 0;
}

/* Packs eight numbers of a byte each into `bits` bits each, by closing up neighbours: first the
 * bytes, then the pairs of them, then the fours. */
static inline uint64_t pack_eight(const uint8_t *numbers, unsigned bits)
{
    uint64_t word = take_le(&numbers, 8);
    word = (word | word >> (8 - bits)) & UINT64_C(0x00FF00FF00FF00FF);
    word = (word | word >> 2 * (8 - bits)) & UINT64_C(0x0000FFFF0000FFFF);
    return (uint32_t)(word | word >> 4 * (8 - bits));
}

/* For pairs with two distinct steps, of which the smaller becomes step 0. Returns false if
 * `repeats` doesn't suit them, and `out` is untouched. */
static bool try_repeats(block_encoder *encoder, block_head *head, wythoff_position first,
                        size_t count, buffer *out)
{
    const pair_step *found = encoder->alphabet.data;
    bool swap =
        found[1].dx < found[0].dx || (found[1].dx == found[0].dx && found[1].dy < found[0].dy);
    uint64_t *bits = buffer_reuse(&encoder->bits, bits_words(count) * sizeof *bits);
    if (!bits) {
        out->failed = true;
        return true;
    }
    memset(bits, 0, encoder->bits.length);
    const uint8_t *numbers = encoder->symbols.data;
    for (size_t i = 0; i < count; i += 64) {
        uint64_t word = 0;
        for (size_t part = 0; part < 64; part += 8)
            word |= pack_eight(numbers + i + part, 1) << part;
        bits[i / 64] = (swap ? ~word : word) & low_bits(count - i);
    }
    return encode_repeats(encoder, head, first, (pair_step[]){found[swap], found[!swap]}, bits,
                          count, out);
}

static void put_indexes(buffer *raw, const buffer *numbers, unsigned bits)
{
    if (!bits) {
        buffer_append(raw, numbers->data, numbers->length);
        return;
    }
    /* Eight indexes are `bits` bytes. They are stored as a word, for which there is room to spare.
     */
    uint8_t *out = buffer_extend(raw, divide_up(numbers->length * bits, 8) + sizeof(uint64_t));
    if (!out)
        return;
    for (size_t i = 0; i < numbers->length; i += 8, out += bits)
        put_le(out, pack_eight((const uint8_t *)numbers->data + i, bits), sizeof(uint64_t));
    raw->length -= sizeof(uint64_t);
}

void encode_numbered_steps(block_encoder *encoder, block_head *head, wythoff_position first,
                           size_t count, buffer *out)
{
    INVARIANT(count >= 1 && count <= MAX_BLOCK_PAIRS);
    size_t distinct = BUFFER_COUNT(&encoder->alphabet, pair_step);
    if (distinct == 2 && try_repeats(encoder, head, first, count - 1, out))
        return;

    buffer_varint(&encoder->raw, first.x);
    buffer_varint(&encoder->raw, first.y);
    buffer_varint(&encoder->raw, distinct);
    const pair_step *steps = encoder->alphabet.data;
    for (size_t i = 0; i < distinct; i++) {
        buffer_varint(&encoder->raw, steps[i].dx);
        buffer_varint(&encoder->raw, zigzag((int64_t)steps[i].dy));
    }
    put_indexes(&encoder->raw, &encoder->symbols, index_bits(distinct));
    head->encoding = ENCODING_STEPS;
    head->pairs = (uint32_t)count;
    /* Many distinct steps mean noise, in which looking for matches is time lost. */
    encoder_emit(encoder, head, index_bits(distinct) ? PACK_MATCHES : PACK_HUFFMAN, out);
}

void encode_steps(block_encoder *encoder, block_head *head, const wythoff_position *pairs,
                  size_t count, buffer *out)
{
    if (!number_steps(encoder, pairs, count)) {
        out->failed = true;
        return;
    }
    const buffer *steps = &encoder->alphabet;
    ranges_cover_walk(encoder->header->rules, head->ranges,
                      (pair_walk){pairs, count, steps->data, BUFFER_COUNT(steps, pair_step)});
    encode_numbered_steps(encoder, head, pairs[0], count, out);
}

static bool read_alphabet(byte_source *in, pair_step *steps, size_t distinct)
{
    for (size_t i = 0; i < distinct; i++) {
        steps[i].dx = source_varint(in, WYTHOFF_MAX_SIZE);
        int64_t dy = unzigzag(source_varint(in, 2 * WYTHOFF_MAX_SIZE));
        steps[i].dy = (uint64_t)dy;
        if (steps[i].dx == 0 && dy <= 0) /* pairs are in order */
            return false;
    }
    return true;
}

/* Index number i. Packed ones are read in place; varints, nearly all of one byte, are consumed. */
static inline uint64_t next_index(byte_source *in, unsigned bits, size_t i)
{
    if (bits)
        return in->at[i * bits / 8] >> i * bits % 8 & low_bits(bits);
    if (__builtin_expect(in->left && *in->at < VARINT_MORE, 1)) {
        in->left--;
        return *in->at++;
    }
    byte_source rest = *in; /* a copy, so that *in can stay in registers */
    uint64_t index = source_varint(&rest, MAX_BLOCK_PAIRS);
    *in = rest;
    return index;
}

/* Fills in the pairs after the first. Returns false if one is outside the head's ranges. */
ALWAYS_INLINE bool follow_steps(block *loaded, byte_source *payload, size_t distinct, unsigned bits)
{
    size_t count = loaded->head.pairs;
    wythoff_position *pairs = loaded->body.data, at = pairs[0];
    const pair_step *steps = (const pair_step *)(pairs + count);
    const range xs = loaded->head.ranges[KEY_X], ys = loaded->head.ranges[KEY_Y];
    byte_source in = *payload;
    for (size_t i = 1; i < count; i++) {
        uint64_t index = next_index(&in, bits, i - 1);
        if (index >= distinct)
            return false;
        pairs[i] = at = (wythoff_position){at.x + steps[index].dx, at.y + steps[index].dy};
        if ((int64_t)at.x > xs.high || !range_has(ys, (int64_t)at.y) || at.x > at.y)
            return false;
    }
    *payload = in;
    return true;
}

/* Reads all but the indexes. The distinct steps go in the body, after room for `pair_room` pairs.
 * Returns them, or nullptr. */
static const pair_step *read_start(block *loaded, byte_source *payload, size_t pair_room,
                                   wythoff_position *first, size_t *distinct)
{
    size_t count = loaded->head.pairs;
    first->x = source_varint(payload, WYTHOFF_MAX_SIZE);
    first->y = source_varint(payload, WYTHOFF_MAX_SIZE);
    *distinct = source_varint(payload, MIN(count - 1, payload->left));
    wythoff_position *pairs = buffer_reuse(&loaded->body, (pair_room + *distinct) * sizeof *pairs);
    pair_step *steps = pairs ? (pair_step *)(pairs + pair_room) : nullptr;
    if (!steps || !read_alphabet(payload, steps, *distinct))
        return nullptr;
    size_t packed = divide_up((count - 1) * index_bits(*distinct), 8);
    if (payload->left < packed)
        return nullptr;
    payload->left -= packed;
    return steps;
}

static bool decode(block *loaded, byte_source *payload)
{
    wythoff_position at;
    size_t distinct;
    const range xs = loaded->head.ranges[KEY_X], ys = loaded->head.ranges[KEY_Y];
    if (!read_start(loaded, payload, loaded->head.pairs, &at, &distinct) ||
        !range_has(xs, (int64_t)at.x) || !range_has(ys, (int64_t)at.y) || at.x > at.y)
        return false;
    *(wythoff_position *)loaded->body.data = at;
    unsigned bits = index_bits(distinct);
    /* Compiled twice, so that neither kind of index pays for the other. */
    return bits ? follow_steps(loaded, payload, distinct, bits)
                : follow_steps(loaded, payload, distinct, 0);
}

static bool mark_rows(block *loaded, byte_source *payload, row_flags rows)
{
    wythoff_position at;
    size_t distinct, count = loaded->head.pairs - 1;
    const pair_step *steps = read_start(loaded, payload, 0, &at, &distinct);
    if (!steps)
        return false;
    unsigned bits = index_bits(distinct);
    byte_source in = *payload;
    flag_row(rows, at.y);
    if (!bits && distinct <= VARINT_MORE && in.left == count) { /* every index is one byte */
        uint64_t rises[UINT8_MAX + 1] = {}, row = at.y - rows.first;
        for (size_t i = 0; i < distinct; i++)
            rises[i] = steps[i].dy;
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++)
            flag_row((row_flags){0, rows.count, rows.flags}, row += rises[in.at[i]]);
        payload->left = 0;
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t index = next_index(&in, bits, i);
        if (index >= distinct)
            return false;
        flag_row(rows, at.y += steps[index].dy);
    }
    *payload = in;
    return true;
}

/* The number of pairs whose x is at most `x`. */
static uint64_t count_up_to(const block *source, int64_t x)
{
    const wythoff_position *pairs = source->body.data;
    uint64_t low = 0, high = source->head.pairs;
    while (low < high) {
        uint64_t middle = (low + high) / 2;
        if ((int64_t)pairs[middle].x <= x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The pairs are in order of x, so the region's columns are found by bisection. */
static void start(block_scan *scan)
{
    const range *bounds = scan->region.bounds, ys = scan->source->head.ranges[KEY_Y];
    scan->next = count_up_to(scan->source, bounds[KEY_X].low - 1);
    scan->end = count_up_to(scan->source, bounds[KEY_X].high);
    scan->exact = scan->region.key == KEY_X && range_has(bounds[KEY_Y], ys.low) &&
                  range_has(bounds[KEY_Y], ys.high);
}

static size_t read_pairs(block_scan *scan, wythoff_position *pairs, size_t capacity)
{
    size_t count = MIN(capacity, scan->end - scan->next);
    memcpy(pairs, (wythoff_position *)scan->source->body.data + scan->next, count * sizeof *pairs);
    scan->next += count;
    return count;
}

const encoding steps_encoding = {
    .decode = decode, .start = start, .read = read_pairs, .mark_rows = mark_rows};
