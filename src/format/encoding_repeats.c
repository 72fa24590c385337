/* The `repeats` encoding, for pairs that take only two steps, in a nearly periodic order.
 *
 * repeating_steps.h explains the units, which come from Knuth, Morris and Pratt's periods. The
 * payload is the first pair, the two steps, and each unit as twice its length plus its last bit.
 * For the nine pairs of the example there, from (0, 0) to (12, 20), that would be
 *
 *     0 0      1 2  2 3      2  5  11
 *     first    steps         the units 0, 01 and 01011
 *
 * A scan's places are the numbers of the pairs. A block's body is room for the unpacked bits, and
 * is empty until they are needed.
 */
#include "base/bits.h"
#include "format/encoding.h"

enum {
    FEWEST_STEPS = 64,   /* fewer fit in eight bytes as plain `steps` */
    WORTH_UNPACKING = 32 /* a read of fewer pairs finds each one from the units */
};

static bool is_allowed(pair_step step)
{
    return step.dy >= 1 && step.dx <= step.dy && step.dy <= MAX_REPEATS_STEP;
}

static wythoff_position advance(const repeats *pairs, wythoff_position at, bool bit)
{
    return (wythoff_position){at.x + pairs->steps[bit].dx, at.y + pairs->steps[bit].dy};
}

bool encode_repeats(block_encoder *encoder, block_head *head, wythoff_position first,
                    const pair_step steps[2], const uint64_t *bits, uint64_t count, buffer *out)
{
    repeats pairs = {.first = first, .steps = {steps[0], steps[1]}, .count = (uint32_t)count};
    if (count < FEWEST_STEPS || !is_allowed(steps[0]) || !is_allowed(steps[1]) ||
        !repeats_find_units(&pairs, bits))
        return false;
    pairs.last = repeats_pair_at(&pairs, pairs.count);
    if (!repeats_ranges(&pairs, encoder->header->rules, head->ranges))
        for (uint64_t i = 0; i < count; i++) {
            first = advance(&pairs, first, bit_get(bits, i));
            ranges_cover(encoder->header->rules, head->ranges, &first, 1);
        }

    uint64_t numbers[] = {pairs.first.x, pairs.first.y, steps[0].dx,
                          steps[0].dy,   steps[1].dx,   steps[1].dy};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        buffer_varint(&encoder->raw, numbers[i]);
    for (size_t i = 0; i < pairs.unit_count; i++)
        buffer_varint(&encoder->raw, 2 * pairs.units[i].length + pairs.units[i].last_bit);
    head->encoding = ENCODING_REPEATS;
    head->pairs = pairs.count + 1;
    encoder_emit(encoder, head, PACK_HUFFMAN, out);
    return true;
}

static bool decode(block *loaded, byte_source *payload)
{
    repeats *pairs = &loaded->repeats;
    pairs->count = loaded->head.pairs - 1;
    pairs->first.x = source_varint(payload, WYTHOFF_MAX_SIZE);
    pairs->first.y = source_varint(payload, WYTHOFF_MAX_SIZE);
    for (int i = 0; i < 2; i++) {
        pairs->steps[i].dx = source_varint(payload, MAX_REPEATS_STEP);
        pairs->steps[i].dy = source_varint(payload, MAX_REPEATS_STEP);
    }
    pairs->unit_count = 0;
    for (uint32_t previous = 0; payload->left;) {
        uint32_t unit = (uint32_t)source_varint(payload, 2 * pairs->count + 1), length = unit / 2;
        bool may_come_next = previous ? length > previous : length == 1;
        if (pairs->unit_count == MAX_UNITS || !may_come_next)
            return false;
        repeats_add_unit(pairs, length, unit & 1);
        previous = length;
    }
    if (!pairs->unit_count || !is_allowed(pairs->steps[0]) || !is_allowed(pairs->steps[1]) ||
        !buffer_reuse(&loaded->body, bits_words(pairs->count) * sizeof(uint64_t)))
        return false;
    loaded->body.length = 0;
    pairs->last = repeats_pair_at(pairs, pairs->count);
    /* x, y and y - x never fall, so what holds at both ends holds for every pair. */
    const range *ranges = loaded->head.ranges;
    board_region bounds = {{ranges[KEY_X], ranges[KEY_Y], ranges[KEY_X]}, KEY_X};
    return pairs->first.x <= pairs->first.y &&
           region_holds(&bounds, loaded->header->rules, pairs->first) &&
           region_holds(&bounds, loaded->header->rules, pairs->last);
}

/* Keeps the scan to the pairs whose key is within bounds. If the key moves only one way, those are
 * neighbours; if not, the scan is left as it was, and is not exact. */
static void narrow(block_scan *scan, line_key key, range bounds)
{
    const repeats *pairs = &scan->source->repeats;
    int trend = repeats_trend(pairs, key);
    if (!trend) {
        scan->exact = false;
        return;
    }
    if (trend < 0) {
        key = (line_key){-key.a, -key.b};
        bounds = (range){-bounds.high, -bounds.low};
    }
    uint64_t first = repeats_count_up_to(pairs, key, bounds.low - 1);
    uint64_t end = repeats_count_up_to(pairs, key, bounds.high);
    scan->next = MAX(scan->next, first);
    scan->end = MIN(scan->end, end);
}

static void start(block_scan *scan)
{
    const line_key *keys = scan->source->header->rules->keys;
    size_t bounds = scan->region.key == KEY_X ? EXTRA_BOUND : REGION_BOUNDS;
    scan->end = scan->source->repeats.count + 1;
    scan->exact = true;
    for (size_t i = 0; i < bounds; i++) {
        if (scan->end <= scan->next + 1) { /* one pair is cheaper to look at than to search for */
            scan->exact = false;
            break;
        }
        narrow(scan, keys[region_key(&scan->region, i)], scan->region.bounds[i]);
    }
    scan->end = MAX(scan->end, scan->next);
}

const uint64_t *repeats_bits(block *source)
{
    if (!source->body.length) {
        repeats_unpack(&source->repeats, source->body.data);
        source->body.length = bits_words(source->repeats.count) * sizeof(uint64_t);
    }
    return source->body.data;
}

static size_t read_pairs(block_scan *scan, wythoff_position *out, size_t capacity)
{
    const repeats *pairs = &scan->source->repeats;
    size_t count = MIN(capacity, scan->end - scan->next);
    uint32_t from = (uint32_t)scan->next;
    bool worth_it = scan->source->body.length || count >= WORTH_UNPACKING;
    const uint64_t *unpacked = worth_it ? repeats_bits(scan->source) : nullptr;
    wythoff_position at = out[0] = repeats_pair_at(pairs, from);
    for (uint32_t i = 1; i < count; i++)
        at = out[i] = unpacked ? advance(pairs, at, bit_get(unpacked, from + i - 1))
                               : repeats_pair_at(pairs, from + i);
    scan->next += count;
    return count;
}

static bool cover(const block *loaded, range *ranges)
{
    return repeats_ranges(&loaded->repeats, loaded->header->rules, ranges);
}

static bool mark_rows(block *loaded, byte_source *payload, row_flags rows)
{
    if (!decode(loaded, payload))
        return false;
    const repeats *pairs = &loaded->repeats;
    const uint64_t *bits = repeats_bits(loaded),
                   rises[2] = {pairs->steps[0].dy, pairs->steps[1].dy};
    uint64_t y = pairs->first.y;
    flag_row(rows, y);
    for (size_t done = 0, count = pairs->count; done < count; done += 64) {
        uint64_t word = bits[done / 64];
#pragma GCC unroll 8
        for (size_t left = MIN(count - done, 64); left > 0; left--, word >>= 1)
            flag_row(rows, y += rises[word & 1]);
    }
    return true;
}

const encoding repeats_encoding = {decode, start, read_pairs, cover, mark_rows};
