/* A heap of 100,000 decimal digits has 478,000 of Fibonacci's, so they are dealt with in *groups*.
 *
 * Every place value from U[m] on is a small mix of the d that begin there. In Fibonacci's
 * numeration
 *
 *     U[m+2] = U[m] + U[m+1]      U[m+3] = U[m] + 2 U[m+1]      U[m+4] = 2 U[m] + 3 U[m+1]
 *
 * so the digits 10100 at those places are worth 3 U[m] + 4 U[m+1]. A group is as many digits as
 * keep such multiples within 64 bits, here 78, and the long numbers are gone through once for each
 * group.
 */
#include "automata/long_numbers.h"

#include "automata/natural.h"
#include "base/cpu.h"

#define LARGEST_MULTIPLE \
    (UINT64_C(1) << 56) /* a group's digits add up to 2^6 times that, at most */

typedef struct {
    uint64_t times[MAX_ORDER];
} mix;

typedef struct {
    workshop *work;
    unsigned order, group;
    mix places[MAX_PLACES]; /* U[m + j], as a mix of the d from U[m] on */
    buffer number;
} converter;

/* The d place values at which a group begins are a buffer of limbs: the lowest limb of each, then
 * the next of each, and so on. The top ones are all 0, which leaves room for any mix. */
static size_t limbs_in(const converter *job, const buffer *places)
{
    return BUFFER_COUNT(places, uint64_t) / job->order;
}

static void start(converter *job, workshop *work, buffer *places)
{
    const numeration *numbers = work->numbers;
    unsigned order = numbers->order;
    *job = (converter){.work = work, order, digits_within(numbers, LARGEST_MULTIPLE) - order};
    for (unsigned j = 0; j < order; j++) {
        job->places[j].times[j] = 1;
        buffer_append(places, &(uint64_t){place_value(numbers, j)}, sizeof(uint64_t));
    }
    for (unsigned j = order; j < job->group + order; j++)
        for (unsigned back = 1; back <= order; back++)
            for (unsigned i = 0; i < order; i++)
                job->places[j].times[i] +=
                    numbers->times[back - 1] * job->places[j - back].times[i];
    workshop_has_memory(work, natural_widen(places, 2 * order));
}

static inline uint128 mixed_limb(unsigned order, const mix *of, const uint64_t *limb_of_each)
{
    uint128 sum = 0;
#pragma GCC unroll 3
    for (unsigned i = 0; i < order; i++)
        sum += (uint128)of->times[i] * limb_of_each[i];
    return sum;
}

ALWAYS_INLINE void replace_by_mixes(unsigned order, const mix *restrict mixes,
                                    uint64_t *restrict limb, size_t limbs)
{
    uint64_t carries[MAX_ORDER] = {}, old[MAX_ORDER] = {};
    for (size_t at = 0; at < limbs; at++, limb += order) {
#pragma GCC unroll 3
        for (unsigned i = 0; i < order; i++)
            old[i] = limb[i];
#pragma GCC unroll 3
        for (unsigned i = 0; i < order; i++) {
            uint128 sum = mixed_limb(order, &mixes[i], old) + carries[i];
            limb[i] = (uint64_t)sum;
            carries[i] = (uint64_t)(sum >> 64);
        }
    }
}

/* Moves the place values up by one group. Most of the time goes here, so the usual orders are
 * given to the compiler as constants. */
static bool next_group(converter *job, buffer *places)
{
    size_t limbs = limbs_in(job, places);
    const mix *mixes = &job->places[job->group];
    if (job->order == 1)
        replace_by_mixes(1, mixes, places->data, limbs);
    else if (job->order == 2)
        replace_by_mixes(2, mixes, places->data, limbs);
    else if (job->order == 3)
        replace_by_mixes(3, mixes, places->data, limbs);
    else
        replace_by_mixes(job->order, mixes, places->data, limbs);
    bool top_is_used = ((uint64_t *)places->data)[limbs * job->order - 1] != 0; /* of the largest */
    return workshop_has_memory(job->work,
                               natural_widen(places, (limbs + top_is_used) * job->order)) &&
           workshop_allows(job->work, 0, 0, limbs);
}

static void add_digit(const converter *job, mix *to, unsigned place, unsigned digit)
{
    for (unsigned i = 0; i < job->order; i++)
        to->times[i] += digit * job->places[place].times[i];
}

/* Adds a mix to the number, or with `sign` -1 takes it off. Both have the limbs of `places`. */
static void add_mix(converter *job, int sign, const mix *added, const buffer *places)
{
    uint64_t *limbs = job->number.data;
    int128 carry = 0;
    for (size_t at = 0, end = limbs_in(job, places); at < end; at++) {
        const uint64_t *limb_of_each = (const uint64_t *)places->data + at * job->order;
        int128 part = (int128)mixed_limb(job->order, added, limb_of_each);
        carry += limbs[at] + (sign > 0 ? part : -part);
        limbs[at] = (uint64_t)carry;
        carry >>= 64;
    }
}

/* Whether the mix is at most the number. The top limbs nearly always settle that: all the lower
 * ones together add less than 1 to the number, and less than the sum of its multiples to the mix.
 */
static bool mix_fits(const converter *job, const mix *tried, const buffer *places)
{
    size_t limbs = limbs_in(job, places);
    int128 ahead = 0, multiples = 0;
    for (unsigned i = 0; i < job->order; i++)
        multiples += tried->times[i];
    for (size_t at = limbs; at-- > 0 && ahead >= 0 && ahead < multiples;) {
        const uint64_t *limb_of_each = (const uint64_t *)places->data + at * job->order;
        ahead = (ahead << 64) + ((const uint64_t *)job->number.data)[at] -
                (int128)mixed_limb(job->order, tried, limb_of_each);
    }
    return ahead >= 0;
}

/* Takes one group's digits off the number, greedily. */
static void take_group(converter *job, const buffer *places, uint8_t *digits)
{
    if (!workshop_has_memory(job->work, natural_widen(&job->number, limbs_in(job, places))))
        return;
    mix taken = {{0}};
    for (unsigned place = job->group; place-- > 0; digits++)
        for (*digits = 0;; ++*digits) {
            mix more = taken;
            add_digit(job, &more, place, 1);
            if (!mix_fits(job, &more, places))
                break;
            taken = more;
        }
    add_mix(job, -1, &taken, places);
}

/* The highest group comes first, but place values can only be moved up. So the groups are cut into
 * stretches, a copy is kept of the places at which each begins, and the stretches are taken from
 * the top in the same way. 100,000 decimal digits take two rounds of that, and 10 MB. */
static void take_groups(converter *job, const buffer *lowest, size_t groups, uint8_t *digits)
{
    enum { STRETCHES = 84 };
    if (groups == 1) {
        take_group(job, lowest, digits);
        return;
    }
    size_t stride = (groups + STRETCHES - 1) / STRETCHES, count = (groups + stride - 1) / stride;
    buffer starts[STRETCHES] = {*lowest};
    for (size_t i = 1; i < count && !job->work->status; i++) {
        buffer_append(&starts[i], starts[i - 1].data, starts[i - 1].length);
        for (size_t moved = 0; workshop_has_memory(job->work, !starts[i].failed) && moved < stride;)
            moved += next_group(job, &starts[i]);
    }
    for (size_t i = count; i-- > 0; groups = i * stride) {
        if (!job->work->status)
            take_groups(job, &starts[i], groups - i * stride, digits);
        digits += (groups - i * stride) * job->group;
        if (i)
            buffer_free(&starts[i]);
    }
}

/* Enough for the number. Any valid word may follow a 0, so U[m + g] is at least U[g - 1] U[m]. */
static size_t count_groups(const converter *job)
{
    uint64_t factor = place_value(job->work->numbers, job->group - 1);
    return 8 * job->number.length / (63 - (size_t)__builtin_clzll(factor)) + 1;
}

/* Fills the empty buffer with the valid word, which may have leading zeros. */
static void digits_of_decimal(workshop *work, const char *decimal, buffer *digits)
{
    converter job;
    buffer lowest = {};
    start(&job, work, &lowest);
    natural_read(decimal, &job.number);
    size_t groups = count_groups(&job);
    uint8_t *word = buffer_extend(digits, groups * job.group);
    if (workshop_has_memory(work, word && !job.number.failed) && word)
        take_groups(&job, &lowest, groups, word);
    buffer_free(&lowest);
    buffer_free(&job.number);
}

digit_pair pair_of_decimals(workshop *work, wythoff_heaps decimals, buffer *room)
{
    buffer words[2] = {{0}, {0}};
    digits_of_decimal(work, decimals.x, &words[0]);
    digits_of_decimal(work, decimals.y, &words[1]);
    size_t length = MAX(words[0].length, words[1].length);
    uint8_t *both = buffer_extend(room, 2 * length);
    digit_pair pair = {{nullptr, nullptr}, 0};
    if (workshop_has_memory(work, both != nullptr) && both) {
        memset(both, 0, 2 * length);
        for (size_t heap = 0; heap < 2; heap++)
            memcpy(both + (heap + 1) * length - words[heap].length, words[heap].data,
                   words[heap].length);
        size_t zeros = 0;
        while (zeros + 1 < length && !both[zeros] && !both[length + zeros])
            zeros++;
        pair = (digit_pair){{both + zeros, both + length + zeros}, length - zeros};
    }
    buffer_free(&words[0]);
    buffer_free(&words[1]);
    return pair;
}

static bool decimal_of_digits(workshop *work, const uint8_t *digits, size_t count, buffer *text)
{
    converter job;
    buffer places = {};
    start(&job, work, &places);
    for (; count && !*digits; digits++)
        count--;
    while (count &&
           workshop_has_memory(work, natural_widen(&job.number, limbs_in(&job, &places)))) {
        mix group = {{0}};
        for (unsigned place = 0; count && place < job.group; place++)
            add_digit(&job, &group, place, digits[--count]);
        add_mix(&job, 1, &group, &places);
        next_group(&job, &places);
    }
    if (!work->status)
        natural_write(&job.number, text);
    buffer_free(&places);
    buffer_free(&job.number);
    return workshop_has_memory(work, !text->failed);
}

bool decimals_of_pair(workshop *work, digit_pair digits, buffer *text)
{
    return decimal_of_digits(work, digits.heaps[0], digits.length, text) &&
           decimal_of_digits(work, digits.heaps[1], digits.length, text);
}

/* The text at `last_at` is the value of `last`, which may be nullptr. */
static bool decimal_from_last(workshop *work, const uint8_t *digits, const uint8_t *last,
                              size_t count, buffer *text, size_t last_at)
{
    size_t zeros = 0, same = 0;
    while (zeros < count && !digits[zeros])
        zeros++;
    while (last && same < count && digits[same] == last[same])
        same++;
    if (!last || 2 * (count - same) >= count - zeros)
        return decimal_of_digits(work, digits, count, text);
    buffer ends = {};
    if (decimals_of_pair(work, (digit_pair){{digits + same, last + same}, count - same}, &ends) &&
        ends.data)
        decimal_adjust(text, last_at, ends.data, strchr(ends.data, '\0') + 1);
    buffer_free(&ends);
    return workshop_has_memory(work, !text->failed);
}

bool pair_list_add(workshop *work, pair_list *list, digit_pair digits)
{
    const uint8_t *last = list->last_digits.data;
    size_t count = digits.length, at = list->text->length, last_y_at = 0;
    if (last)
        last_y_at = list->last_at + strlen((const char *)list->text->data + list->last_at) + 1;
    bool written =
        decimal_from_last(work, digits.heaps[0], last, count, list->text, list->last_at) &&
        decimal_from_last(work, digits.heaps[1], last ? last + count : nullptr, count, list->text,
                          last_y_at);
    list->last_at = at;
    list->last_digits.length = 0;
    for (int heap = 0; heap < 2; heap++)
        buffer_append(&list->last_digits, digits.heaps[heap], count);
    return written && workshop_has_memory(work, !list->last_digits.failed);
}
