#include "automata/natural.h"

#include "base/arith.h"

enum { GROUP_DIGITS = 19 }; /* the most that always fit a limb */
constexpr uint64_t GROUP = 10'000'000'000'000'000'000U;

void natural_read(const char *decimal, buffer *number)
{
    while (*decimal && !number->failed) {
        uint64_t scale = 1, carry = 0, *limbs = number->data;
        for (; *decimal && scale < GROUP; scale *= 10)
            carry = carry * 10 + (uint64_t)(*decimal++ - '0');
        for (size_t i = 0; i < BUFFER_COUNT(number, uint64_t); i++) {
            uint128 product = (uint128)limbs[i] * scale + carry;
            limbs[i] = (uint64_t)product;
            carry = (uint64_t)(product >> 64);
        }
        if (carry)
            buffer_append(number, &carry, sizeof carry);
    }
}

void natural_write(buffer *number, buffer *text)
{
    uint64_t *limbs = number->data;
    size_t count = BUFFER_COUNT(number, uint64_t), start = text->length;
    do { /* the digits come lowest first */
        uint64_t rest = 0;
        for (size_t i = count; i-- > 0;) {
            uint128 part = (uint128)rest << 64 | limbs[i];
            limbs[i] = (uint64_t)(part / GROUP);
            rest = (uint64_t)part - limbs[i] * GROUP;
        }
        while (count && !limbs[count - 1])
            count--;
        for (int i = 0; i < GROUP_DIGITS && (count || rest || text->length == start);
             i++, rest /= 10)
            buffer_append(text, &(char){(char)('0' + rest % 10)}, 1);
    } while (count);
    char *digits = text->data;
    for (size_t low = start, end = text->length; low + 1 < end; low++, end--) {
        char swapped = digits[low];
        digits[low] = digits[end - 1];
        digits[end - 1] = swapped;
    }
    buffer_append(text, "", 1);
}

/* Counted from the right; 0 beyond the left end. */
static int digit_at(const char *decimal, size_t length, size_t place)
{
    return place < length ? decimal[length - 1 - place] - '0' : 0;
}

void decimal_adjust(buffer *text, size_t at, const char *added, const char *taken)
{
    size_t old_length = strlen((const char *)text->data + at), added_length = strlen(added);
    size_t taken_length = strlen(taken), length = MAX(old_length, added_length) + 1;
    char *sum = buffer_extend(text, length + 1);
    if (!sum)
        return;
    memset(sum, '0', length - old_length);
    memcpy(sum + length - old_length, (const char *)text->data + at, old_length + 1);
    int carry = 0; /* -1, 0 or 1 */
    for (size_t place = 0; place < length && (carry || place < MAX(added_length, taken_length));
         place++) {
        int digit = digit_at(sum, length, place) + digit_at(added, added_length, place) -
                    digit_at(taken, taken_length, place) + carry;
        carry = digit < 0 ? -1 : digit / 10;
        sum[length - 1 - place] = (char)('0' + digit - 10 * carry);
    }
    size_t zeros = MIN(strspn(sum, "0"), length - 1);
    memmove(sum, sum + zeros, length + 1 - zeros);
    text->length -= zeros;
}

bool natural_widen(buffer *number, size_t limbs)
{
    while (!number->failed && BUFFER_COUNT(number, uint64_t) < limbs)
        buffer_append(number, &(uint64_t){}, sizeof(uint64_t));
    return !number->failed;
}
