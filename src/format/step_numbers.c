/* A step that has been met is found again by its code: its number as a varint, ready to be stored.
 *
 * Nearly all the steps along a beam are short, and those have a place each in a grid. The rest go
 * in a hash table. The encoder keeps the grid from block to block, and leaves it empty.
 */
#include "format/step_numbers.h"

#include <stdlib.h>

enum {
    GRID_WIDTH = 64, /* a short step has dx from 0, and dy from -GRID_DEPTH */
    GRID_HEIGHT = 256,
    GRID_DEPTH = 64,
    FIRST_SLOTS = 1024, /* of the hash table, which grows fourfold when it is half full */
    LONGEST_NUMBER = 3  /* bytes in a varint that is below MAX_BLOCK_PAIRS */
};

/* A varint in the low bytes, and its length in the top one. So it is never 0. */
typedef uint32_t step_code;

static_assert(sizeof(step_code) * GRID_WIDTH * GRID_HEIGHT == STEP_GRID_BYTES, "a code for each");

/* The distinct steps met so far. */
typedef struct {
    buffer *steps;   /* of pair_step, in order of first use */
    step_code *grid; /* 0 for a step that hasn't been met */
    buffer slots;    /* a hash table of the long steps' numbers plus one, with 0 for a free slot */
} step_list;

static step_code code_of(size_t number)
{
    uint32_t bytes = 0, length = 1;
    for (; number >= 128; number >>= 7, length++)
        bytes |= (uint32_t)((number & 127) | 128) << 8 * (length - 1);
    return bytes | (uint32_t)number << 8 * (length - 1) | length << 8 * LONGEST_NUMBER;
}

static bool is_short(pair_step step)
{
    return step.dx < GRID_WIDTH && step.dy + GRID_DEPTH < GRID_HEIGHT;
}

static size_t grid_place(pair_step step)
{
    return step.dx * GRID_HEIGHT + step.dy + GRID_DEPTH;
}

/* Multiplying by a large odd number mixes every bit into the top 24, which are kept. */
static size_t hash_of(pair_step step)
{
    return (step.dx * 0x2545F491 + step.dy) * UINT64_C(0xD6E8FEB86659FD93) >> 40;
}

/* The slot that has the step, or else the free one where it belongs. */
static inline uint32_t *slot_of(const step_list *list, pair_step step)
{
    uint32_t *slots = list->slots.data;
    const pair_step *steps = list->steps->data;
    size_t mask = BUFFER_COUNT(&list->slots, uint32_t) - 1;
    size_t i = hash_of(step) & mask;
    while (slots[i] && (steps[slots[i] - 1].dx != step.dx || steps[slots[i] - 1].dy != step.dy))
        i = (i + 1) & mask;
    return &slots[i];
}

/* Makes sure that the hash table stays half empty, whichever steps are in it. */
static bool make_room(step_list *list)
{
    size_t count = BUFFER_COUNT(list->steps, pair_step);
    size_t slots = BUFFER_COUNT(&list->slots, uint32_t);
    if (count < slots / 2)
        return true;
    while (count >= slots / 2)
        slots = MAX(4 * slots, FIRST_SLOTS);
    if (!buffer_reuse(&list->slots, slots * sizeof(uint32_t)))
        return false;
    memset(list->slots.data, 0, list->slots.length);
    const pair_step *steps = list->steps->data;
    for (size_t i = 0; i < count; i++)
        if (!is_short(steps[i]))
            *slot_of(list, steps[i]) = (uint32_t)i + 1;
    return true;
}

/* Gives a step the next number. Returns that plus one, or 0 if memory runs out. */
static uint32_t append(step_list *list, pair_step step)
{
    buffer_append(list->steps, &step, sizeof step);
    return list->steps->failed ? 0 : (uint32_t)BUFFER_COUNT(list->steps, pair_step);
}

/* The code of a step that isn't in the grid, or 0 if memory runs out. */
[[gnu::noinline]] static step_code find_or_add(step_list *list, pair_step step)
{
    if (is_short(step)) {
        uint32_t count = append(list, step);
        return list->grid[grid_place(step)] = count ? code_of(count - 1) : 0;
    }
    if (!make_room(list))
        return 0;
    uint32_t *slot = slot_of(list, step);
    if (!*slot)
        *slot = append(list, step);
    return *slot ? code_of(*slot - 1) : 0;
}

/* Returns the end of the numbers, or nullptr if memory runs out. */
static uint8_t *put_numbers(step_list *list, const wythoff_position *pairs, size_t count,
                            uint8_t *out)
{
    const step_code *grid = list->grid;
    for (const wythoff_position *at = pairs, *last = pairs + count - 1; at < last; at++) {
        pair_step step = {at[1].x - at[0].x, at[1].y - at[0].y};
        step_code code = __builtin_expect(is_short(step), 1) ? grid[grid_place(step)] : 0;
        if (__builtin_expect(!code, 0) && !(code = find_or_add(list, step)))
            return nullptr;
        put_le(out, code, sizeof code);
        out += code >> 8 * LONGEST_NUMBER;
    }
    return out;
}

bool number_steps(block_encoder *encoder, const wythoff_position *pairs, size_t count)
{
    if (!encoder->step_grid)
        encoder->step_grid = calloc(1, STEP_GRID_BYTES);
    step_list list = {.steps = &encoder->alphabet, .grid = encoder->step_grid};
    uint8_t *numbers = buffer_reuse(&encoder->symbols, LONGEST_NUMBER * count + NUMBERS_PADDING);
    if (!list.grid || !numbers || !buffer_reuse(list.steps, 0))
        return false;
    uint8_t *end = put_numbers(&list, pairs, count, numbers);
    buffer_free(&list.slots);

    const pair_step *steps = list.steps->data;
    for (size_t i = 0; i < BUFFER_COUNT(list.steps, pair_step); i++)
        if (is_short(steps[i]))
            list.grid[grid_place(steps[i])] = 0;
    if (!end)
        return false;
    memset(end, 0, NUMBERS_PADDING);
    encoder->symbols.length = (size_t)(end - numbers);
    return true;
}
