#include "base/bytes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/arith.h"

/* A buffer grows by an eighth at a time: the room to spare counts against ulimit -v. */
enum { GROWTH_DIVISOR = 8 };

enum { LONGEST_VARINT = 10 }; /* in bytes: 64 bits, at 7 to a byte */

uint64_t buffer_memory(uint64_t bytes)
{
    return capped_add(bytes, bytes / GROWTH_DIVISOR);
}

bool buffer_reserve(buffer *out, size_t more)
{
    if (out->capacity - out->length > more)
        return !out->failed;
    size_t capacity = MAX(capped_add(out->length + 64, more), buffer_memory(out->capacity));
    void *data = out->failed ? nullptr : realloc(out->data, capacity);
    if (!data) {
        out->failed = true;
        return false;
    }
    out->data = data;
    out->capacity = capacity;
    return true;
}

void buffer_free(buffer *out)
{
    free(out->data);
    *out = (buffer){};
}

void buffer_append(buffer *out, const void *data, size_t bytes)
{
    void *room = bytes ? buffer_extend(out, bytes) : nullptr;
    if (room)
        memcpy(room, data, bytes);
}

void buffer_print(buffer *out, const char *format, ...)
{
    for (size_t bytes = 0; buffer_reserve(out, bytes);) {
        va_list arguments;
        va_start(arguments, format);
        size_t room = out->capacity - out->length;
        bytes = (size_t)vsnprintf((char *)out->data + out->length, room, format, arguments);
        va_end(arguments);
        if (bytes < room) {
            out->length += bytes;
            return;
        }
    }
}

void buffer_varint(buffer *out, uint64_t number)
{
    uint8_t *room = buffer_extend(out, LONGEST_VARINT);
    if (!room)
        return;
    size_t count = 0;
    for (; number >= 128; number >>= 7)
        room[count++] = (uint8_t)(number | 128);
    room[count++] = (uint8_t)number;
    out->length -= LONGEST_VARINT - count;
}

uint64_t source_varint(byte_source *in, uint64_t limit)
{
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 63 && in->left; shift += 7) {
        uint8_t byte = *in->at++;
        in->left--;
        number |= (uint64_t)(byte & 127) << shift;
        if (number > limit)
            break;
        if (byte < 128)
            return number;
    }
    in->bad = true;
    return 0;
}
