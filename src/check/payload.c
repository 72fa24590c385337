#include "check/payload.h"

#include <stdlib.h>

#include "base/bits.h"
#include "base/error.h"

/* The bits of the 64 positions from (x, y) upwards that must be 0. */
static uint64_t forbidden_bits(const table_header *header, uint64_t x, uint64_t y)
{
    if (header->layout == WYTHOFF_LAYOUT_AUTO)
        return x > y ? low_bits(x - y) : 0;
    if (x < header->rows)
        return 0;
    return header->rows > y ? ~low_bits(header->rows - y) : UINT64_MAX;
}

static const char *dense_fault(const block *loaded)
{
    wythoff_window area = loaded->area;
    const uint64_t *bits = loaded->body.data;
    for (uint64_t x = area.x; x < area.x + area.width; x++)
        for (uint64_t y = area.y; y < area.y + area.height; y += 64)
            if (*bits++ & forbidden_bits(loaded->header, x, y))
                return loaded->header->layout == WYTHOFF_LAYOUT_AUTO
                           ? "has a bit below the diagonal, which its layout forbids"
                           : "has a bit that is off the board";
    return nullptr;
}

typedef struct {
    uint64_t dx, dy; /* as their varints have them */
    bool taken;
} listed_step;

/* Of one that is known to be whole. */
static inline uint64_t next_varint(const uint8_t **at)
{
    if (__builtin_expect(**at < 128, 1))
        return *(*at)++;
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = *(*at)++;
        number |= (uint64_t)(byte & 127) << shift;
        if (byte < 128)
            return number;
    }
}

/* Whether each step is taken. `numbers` has `count` of them, of `width` bits, or varints for 0. */
static bool takes_all(listed_step *steps, size_t listed, byte_source numbers, size_t count,
                      unsigned width)
{
    enum { BETWEEN_LOOKS = 256 }; /* numbers, so that the inner loops only store */
    size_t untaken = 0;           /* the first step that may be */
    for (size_t done = 0, end; done < count && untaken < listed; done = end) {
        end = MIN(done + BETWEEN_LOOKS, count);
        for (size_t i = done; width && i < end; i++)
            steps[numbers.at[i * width / 8] >> i * width % 8 & low_bits(width)].taken = true;
        for (size_t i = done; !width && i < end; i++)
            steps[next_varint(&numbers.at)].taken = true;
        while (untaken < listed && steps[untaken].taken)
            untaken++;
    }
    return untaken == listed;
}

static int compare_steps(const void *first, const void *second)
{
    const listed_step *a = first, *b = second;
    if (a->dx != b->dx)
        return a->dx < b->dx ? -1 : 1;
    return (a->dy > b->dy) - (a->dy < b->dy);
}

/* Most steps are short, and are ticked off in a grid. The rest are sorted. */
static bool lists_one_twice(listed_step *steps, size_t listed)
{
    enum { WIDTH = 64, HEIGHT = 512 };
    uint64_t ticked[WIDTH * HEIGHT / 64] = {};
    size_t long_ones = 0;
    for (size_t i = 0; i < listed; i++) {
        uint64_t place = steps[i].dx * HEIGHT + steps[i].dy;
        if (steps[i].dx >= WIDTH || steps[i].dy >= HEIGHT)
            steps[long_ones++] = steps[i];
        else if (bit_get(ticked, place))
            return true;
        else
            bit_set(ticked, place);
    }
    qsort(steps, long_ones, sizeof *steps, compare_steps);
    for (size_t i = 1; i < long_ones; i++)
        if (!compare_steps(&steps[i - 1], &steps[i]))
            return true;
    return false;
}

/* Loading has shown that the payload is whole, and that each number names a step. */
static const char *steps_fault(const block *loaded, byte_source payload, buffer *room)
{
    source_varint(&payload, UINT64_MAX); /* the first pair */
    source_varint(&payload, UINT64_MAX);
    size_t listed = source_varint(&payload, MAX_BLOCK_PAIRS), count = loaded->head.pairs - 1;
    listed_step *steps = buffer_reuse(room, listed * sizeof *steps);
    if (!steps)
        return nullptr;
    for (size_t i = 0; i < listed; i++) {
        steps[i].dx = source_varint(&payload, UINT64_MAX);
        steps[i].dy = source_varint(&payload, UINT64_MAX);
        steps[i].taken = false;
    }
    unsigned width = listed <= 2 ? 1 : listed <= 4 ? 2 : listed <= 16 ? 4 : 0;
    size_t last_bits = count * width % 8;
    if (last_bits && payload.at[payload.left - 1] >> last_bits)
        return "has bits set after its last step";
    if (!takes_all(steps, listed, payload, count, width))
        return "lists a step that it never takes";
    return lists_one_twice(steps, listed) ? "lists a step twice" : nullptr;
}

wythoff_status check_payload(const table_file *file, const block_decoder *decoder, block *loaded,
                             buffer *room, wythoff_error *error)
{
    const char *fault = nullptr;
    if (loaded->head.encoding == ENCODING_DENSE)
        fault = dense_fault(loaded);
    if (loaded->head.encoding == ENCODING_STEPS)
        fault = steps_fault(loaded, (byte_source){decoder->raw.data, loaded->head.raw_bytes, false},
                            room);
    if (room->failed)
        return FAIL_MEMORY(error);
    if (!fault && !block_audit(loaded))
        fault = "has ranges in its head and the index that would mislead a query";
    return fault ? FAIL_DAMAGED(error, file->name, "the block", loaded->offset, fault) : WYTHOFF_OK;
}
