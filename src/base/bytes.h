/* Growable arrays, and the little-endian and variable-length integers that files are made of. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Starts zeroed. After an allocation fails it stays `failed`, so a run of appends needs one check.
 * It can hold items of any one type: `length` is always in bytes. */
typedef struct {
    void *data;
    size_t length, capacity;
    bool failed;
} buffer;

#define BUFFER_COUNT(items, type) ((items)->length / sizeof(type))

/* The most that a buffer allocates to hold `bytes`. */
uint64_t buffer_memory(uint64_t bytes);

/* Makes room for more than `more` further bytes. Returns false if memory runs out. */
bool buffer_reserve(buffer *out, size_t more);
void buffer_free(buffer *out);

/* Adds `bytes` of unset room and returns it, or nullptr. */
static inline void *buffer_extend(buffer *out, size_t bytes)
{
    if (out->capacity - out->length <= bytes && !buffer_reserve(out, bytes))
        return nullptr;
    out->length += bytes;
    /* NOLINTNEXTLINE(clang-analyzer-core.NullPointerArithm): a buffer with room has data */
    return (uint8_t *)out->data + out->length - bytes;
}

/* Forgets the contents, and returns `bytes` of unset room, or nullptr. */
static inline void *buffer_reuse(buffer *out, size_t bytes)
{
    out->length = 0;
    out->failed = false;
    return buffer_extend(out, bytes);
}

void buffer_append(buffer *out, const void *data, size_t bytes);

/* Appends text as printf would. A NUL follows it, but isn't counted in the length. */
[[gnu::format(printf, 2, 3)]] void buffer_print(buffer *out, const char *format, ...);

/* Seven bits to a byte, lowest first, with the top bit set in all but the last: 300 is AC 02. */
void buffer_varint(buffer *out, uint64_t number);

/* Signed numbers as unsigned ones: 0, -1, 1, -2, ... become 0, 1, 2, 3, ... */
static inline uint64_t zigzag(int64_t number)
{
    return (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0);
}

static inline int64_t unzigzag(uint64_t number)
{
    return (int64_t)(number >> 1 ^ (0 - (number & 1)));
}

/* Stores the low `bytes` of a number, and returns the place after them. */
static inline uint8_t *put_le(uint8_t *out, uint64_t number, size_t bytes)
{
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    number = __builtin_bswap64(number);
#endif
    memcpy(out, &number, bytes);
    return out + bytes;
}

/* Loads a number, and moves *in past it. */
static inline uint64_t take_le(const uint8_t **in, size_t bytes)
{
    uint64_t number = 0;
    memcpy(&number, *in, bytes);
    *in += bytes;
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    number = __builtin_bswap64(number);
#endif
    return number;
}

/* Bytes that can't be trusted. A read past the end, or of a number above its limit, gives 0 and
 * leaves the source `bad`. */
typedef struct {
    const uint8_t *at;
    size_t left;
    bool bad;
} byte_source;

uint64_t source_varint(byte_source *in, uint64_t limit);

#endif
