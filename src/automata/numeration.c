#include "automata/numeration.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "base/suggest.h"

constexpr uint64_t LARGEST_PLACE = UINT64_C(1) << 62;

static const struct {
    const char *name;
    unsigned order, times[3];
    bool ends_unmatched;
} named[] = {{"fibonacci", 2, {1, 1}, false},
             {"pell", 2, {2, 1}, true},
             {"tribonacci", 3, {1, 1, 1}, false}};

/* A suffix begins with a digit below the next coefficient, and then is free; or with that
 * coefficient, and then has matched one more. */
static void count_suffixes(numeration *numbers)
{
    for (unsigned matched = 0; matched < numbers->order; matched++)
        numbers->suffixes[0][matched] = !matched || !numbers->ends_unmatched;
    for (unsigned m = 1; m < MAX_PLACES; m++) {
        const uint64_t *shorter = numbers->suffixes[m - 1];
        for (unsigned matched = 0; matched < numbers->order; matched++)
            numbers->suffixes[m][matched] =
                capped_add(capped_mul(numbers->times[matched], shorter[0]),
                           matched + 1 < numbers->order ? shorter[matched + 1] : 0);
    }
    while (numbers->place_count < MAX_PLACES &&
           place_value(numbers, numbers->place_count) < LARGEST_PLACE)
        numbers->place_count++;
}

static void choose_name(numeration *numbers)
{
    size_t room = sizeof numbers->name;
    size_t used = (size_t)snprintf(numbers->name, room, numbers->order > 1 ? "recurrence" : "base");
    for (unsigned j = 0; j < numbers->order; j++)
        used += (size_t)snprintf(numbers->name + used, room - used, "%c%u", j ? ',' : ':',
                                 numbers->times[j]);
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (named[i].order == numbers->order &&
            named[i].ends_unmatched == numbers->ends_unmatched &&
            !memcmp(named[i].times, numbers->times, numbers->order * sizeof *numbers->times))
            snprintf(numbers->name, room, "%s", named[i].name);
}

/* Returns nullptr, or what is wrong with the list. */
static const char *read_coefficients(const char *text, numeration *numbers)
{
    do {
        text += strspn(text + 1, " ") + 1; /* past the colon or the comma */
        size_t length = strspn(text, "0123456789");
        unsigned value = 0;
        for (size_t i = 0; i < length; i++)
            value = MIN(value * 10 + (unsigned)(text[i] - '0'), MAX_DIGITS + 1);
        if (value == 0)
            return "each of its numbers must be a whole number, from 1 up";
        if (numbers->order == MAX_ORDER)
            return "it has more than 8 numbers";
        if (numbers->order && value > numbers->times[numbers->order - 1])
            return "no number in it may be larger than the one before";
        numbers->times[numbers->order++] = value;
        text += length + strspn(text + length, " ");
    } while (*text == ',');
    return *text ? "its numbers must be whole, with commas between them" : nullptr;
}

static wythoff_status refuse_unknown(const char *name, wythoff_error *error)
{
    suggestion nearest = {.typed = name, .length = strlen(name)};
    for (size_t i = 0; i < COUNT_OF(named); i++)
        suggestion_offer(&nearest, named[i].name, strlen(named[i].name));
    if (nearest.best)
        return FAIL(error, WYTHOFF_INVALID, "there is no numeration '%.100s'; did you mean %s?",
                    name, nearest.best);
    return FAIL(error, WYTHOFF_INVALID,
                "there is no numeration '%.100s'; choose fibonacci, pell, tribonacci, base:K or "
                "recurrence:T1,T2,...",
                name);
}

wythoff_status numeration_parse(const char *name, numeration *numbers, wythoff_error *error)
{
    *numbers = (numeration){};
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (!strcasecmp(name, named[i].name)) {
            numbers->order = named[i].order;
            numbers->ends_unmatched = named[i].ends_unmatched;
            memcpy(numbers->times, named[i].times, sizeof named[i].times);
        }
    bool base = !strncasecmp(name, "base:", strlen("base:"));
    bool listed = base || !strncasecmp(name, "recurrence:", strlen("recurrence:"));
    if (!listed && !numbers->order)
        return refuse_unknown(name, error);

    const char *wrong = listed ? read_coefficients(strchr(name, ':'), numbers) : nullptr;
    numbers->digits = numbers->times[0] + (numbers->order > 1);
    if (!wrong && base && numbers->order > 1)
        wrong = "a base is one number";
    if (!wrong && (numbers->digits < 2 || numbers->digits > MAX_DIGITS))
        wrong = "a base must be from 2 to 16, and a recurrence's first number at most 15";
    if (wrong)
        return FAIL(error, WYTHOFF_INVALID, "numeration '%.100s': %s", name, wrong);
    count_suffixes(numbers);
    choose_name(numbers);
    return WYTHOFF_OK;
}

unsigned digits_within(const numeration *numbers, uint64_t size)
{
    unsigned count = 0;
    while (count + 1 < numbers->place_count && place_value(numbers, count + 1) <= size)
        count++;
    return count;
}
