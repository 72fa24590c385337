/* A strip with one pair to a column, and no step as high as the strip is wide, has no gap for cut.c
 * to cut at. So it is one block of `steps` or `repeats`, which needs only the steps numbered in
 * order of first use, and the range of each key. Any other strip is listed pair by pair. */
#include "format/beam_steps.h"

#include "format/encoding.h"
#include "format/step_numbers.h"
#include "format/strips.h"

enum { ONE_BYTE_NUMBERS = 128 }; /* a varint from here on takes two */

static wythoff_position step_from(wythoff_position at, pair_step step)
{
    return (wythoff_position){at.x + step.dx, at.y + step.dy};
}

static void encode_pair_by_pair(block_encoder *encoder, uint64_t strip, const beam_walk *pairs,
                                buffer *out)
{
    buffer runs = {};
    wythoff_position at = pairs->before;
    for (size_t i = 0; i < pairs->count; i++) {
        at = step_from(at, pairs->alphabet->steps[pairs->numbers[i]]);
        if (at.x < encoder->header->rows && at.y < encoder->header->size)
            runs_add(&runs, at.x, at.y);
    }
    out->failed |= runs.failed;
    encode_strip(encoder, strip, runs.data, BUFFER_COUNT(&runs, pair_run), out);
    buffer_free(&runs);
}

/* Lists the steps that are used, in order of first use, and gives each its place in that list. */
static void list_by_first_use(const step_alphabet *alphabet, const uint8_t *numbers, size_t count,
                              buffer *used, uint8_t places[MOST_BEAM_STEPS])
{
    const uint8_t *firsts[MOST_BEAM_STEPS];
    size_t found = 0;
    for (size_t number = 0; number < alphabet->count; number++) {
        const uint8_t *first = memchr(numbers, (int)number, count);
        if (!first)
            continue;
        size_t i = found++;
        for (; i > 0 && firsts[i - 1] > first; i--)
            firsts[i] = firsts[i - 1];
        firsts[i] = first;
    }
    for (size_t i = 0; i < found; i++) {
        places[*firsts[i]] = (uint8_t)i;
        buffer_append(used, &alphabet->steps[*firsts[i]], sizeof(pair_step));
    }
}

/* As number_steps(), for the steps after the first pair, if each number takes one byte. */
static bool renumber(block_encoder *encoder, const beam_walk *pairs)
{
    const uint8_t *numbers = pairs->numbers + 1;
    size_t count = pairs->count - 1;
    uint8_t places[MOST_BEAM_STEPS];
    uint8_t *symbols = buffer_reuse(&encoder->symbols, count + NUMBERS_PADDING);
    if (!symbols || !buffer_reuse(&encoder->alphabet, 0))
        return false;
    list_by_first_use(pairs->alphabet, numbers, count, &encoder->alphabet, places);
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        symbols[i] = places[numbers[i]];
    memset(symbols + count, 0, NUMBERS_PADDING);
    encoder->symbols.length = count;
    return !encoder->alphabet.failed;
}

static bool is_one_block(const block_encoder *encoder)
{
    const pair_step *steps = encoder->alphabet.data;
    size_t distinct = BUFFER_COUNT(&encoder->alphabet, pair_step);
    uint64_t width = strip_width(encoder->header);
    for (size_t i = 0; i < distinct; i++)
        if (steps[i].dy + width > 2 * width) /* up or down */
            return false;
    return distinct <= ONE_BYTE_NUMBERS;
}

/* The range of a key, given the pairs at both ends. Where x rises and y - x can fall only a little,
 * so can a key that rises with both. Then the search from each end soon stops. */
static range range_of_key(line_key key, const beam_walk *pairs, wythoff_position first)
{
    bool rises = key.b >= 0 && key.a + key.b >= 0;
    int64_t most_fall = rises ? key.b * pairs->alphabet->most_fall : INT64_MAX;
    const pair_step *steps = pairs->alphabet->steps;
    wythoff_position early = first, late = pairs->last;
    int64_t low = key_at(key, early), high = key_at(key, late);
    for (size_t i = 1; i < pairs->count && key_at(key, early) - low < most_fall; i++) {
        early = step_from(early, steps[pairs->numbers[i]]);
        low = MIN(low, key_at(key, early));
    }
    for (size_t i = pairs->count - 1; i > 0 && high - key_at(key, late) < most_fall; i--) {
        pair_step step = steps[pairs->numbers[i]];
        late = (wythoff_position){late.x - step.dx, late.y - step.dy};
        high = MAX(high, key_at(key, late));
    }
    return (range){low, high};
}

void encode_beam(block_encoder *encoder, uint64_t strip, const beam_walk *pairs, buffer *out)
{
    const table_header *header = encoder->header;
    if (!pairs->count)
        return;
    if (!renumber(encoder, pairs)) {
        out->failed = true;
        return;
    }
    wythoff_position first = step_from(pairs->before, pairs->alphabet->steps[pairs->numbers[0]]);
    block_head head = head_for(header, KIND_OUTCOMES, strip, 0, true);
    bool is_simple = is_one_block(encoder);
    for (size_t k = 0; is_simple && k < header->rules->key_count; k++)
        head.ranges[k] = range_of_key(header->rules->keys[k], pairs, first);
    if (is_simple && pairs->last.x < header->rows &&
        head.ranges[KEY_Y].high < (int64_t)header->size)
        encode_numbered_steps(encoder, &head, first, pairs->count, out);
    else
        encode_pair_by_pair(encoder, strip, pairs, out);
}
