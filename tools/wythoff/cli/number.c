#include "cli/number.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/arith.h"
#include "base/error.h"
#include "cli/text.h"

static_assert(sizeof(unsigned long) == sizeof(uint64_t), "GMP's words must hold a table's heaps");

/* Far past any exponent that fits the limit, and far from overflow. */
constexpr long EXPONENT_CAP = 100'000'000;

typedef enum { READ, MALFORMED, NEGATIVE, FRACTION, AMBIGUOUS, ROUNDED, TOO_LONG } verdict;

static const char *const refusals[] = {
    [MALFORMED] = "is not a number",
    [NEGATIVE] = "is negative",
    [FRACTION] = "is not a whole number",
    [AMBIGUOUS] =
        "is ambiguous: its mark may group thousands or start a fraction; write digits alone",
    [ROUNDED] =
        "has been rounded by the program that wrote it; write all its digits, as an integer",
    [TOO_LONG] = "is past the limit of 100,000 digits",
};

/* A number on its way from text to digits. */
typedef struct {
    const char *at, *end;
    char *digits; /* all the runs of digits, joined */
    size_t count;
    size_t first_run, last_run;
    size_t marks; /* how many marks part the runs */
    char first_mark, last_mark;
    bool irregular; /* the marks before the last don't group thousands */
    bool has_exponent, signed_exponent;
    long exponent;
} numeral;

static bool digit_at(const numeral *parts, const char *at)
{
    return at < parts->end && isdigit((unsigned char)*at);
}

static bool skip(numeral *parts, const char *bytes)
{
    size_t length = strlen(bytes);
    if ((size_t)(parts->end - parts->at) < length || memcmp(parts->at, bytes, length) != 0)
        return false;
    parts->at += length;
    return true;
}

static size_t scan_run(numeral *parts)
{
    size_t before = parts->count;
    while (digit_at(parts, parts->at))
        parts->digits[parts->count++] = *parts->at++;
    return parts->count - before;
}

/* Skips a mark that stands between digits, and gives its first byte; else 0. */
static char scan_mark(numeral *parts)
{
    static const char *const marks[] = {".", ",", "_", " ", "'", "\u2019"};
    const char *start = parts->at;
    for (size_t i = 0; i < COUNT_OF(marks); i++, parts->at = start)
        if (skip(parts, marks[i]) && digit_at(parts, parts->at))
            return *start;
    return 0;
}

static bool last_mark_groups(const numeral *parts)
{
    if (parts->last_mark != parts->first_mark)
        return false;
    return parts->last_mark == '_' ||
           (parts->last_run == 3 && parts->first_run <= 3 && parts->digits[0] != '0');
}

static bool scan_mantissa(numeral *parts)
{
    parts->first_run = scan_run(parts);
    if (!parts->first_run)
        return false;
    for (char mark; (mark = scan_mark(parts)); parts->marks++) {
        if (parts->marks)
            parts->irregular |= !last_mark_groups(parts);
        else
            parts->first_mark = mark;
        parts->last_mark = mark;
        parts->last_run = scan_run(parts);
    }
    if (!parts->marks && (skip(parts, ".") || skip(parts, ","))) { /* "12.", as NumPy prints it */
        parts->marks = 1;
        parts->last_mark = parts->at[-1];
    }
    return !parts->irregular;
}

static bool scan_exponent_digits(numeral *parts, long *exponent)
{
    if (!digit_at(parts, parts->at))
        return false;
    for (*exponent = 0; digit_at(parts, parts->at); parts->at++)
        *exponent = MIN(*exponent * 10 + (*parts->at - '0'), EXPONENT_CAP);
    return true;
}

static bool skip_power_sign(numeral *parts)
{
    return skip(parts, "^") || skip(parts, "**");
}

/* Skips "*" or a multiplication sign, with a space on each side if it has them. */
static bool skip_times_sign(numeral *parts)
{
    return skip(parts, "*") || skip(parts, " * ") || skip(parts, "\u00D7") ||
           skip(parts, " \u00D7 ");
}

/* "*10^" is another way to write "e", so that 2.5*10^6 is whole although 2.5 isn't. */
static bool skip_times_ten_to_the(numeral *parts)
{
    const char *start = parts->at;
    if (skip_times_sign(parts) && skip(parts, "10") && skip_power_sign(parts))
        return true;
    parts->at = start;
    return false;
}

static bool scan_exponent(numeral *parts)
{
    parts->has_exponent = skip(parts, "e") || skip(parts, "E") || skip_times_ten_to_the(parts);
    if (!parts->has_exponent)
        return true;
    bool negative = skip(parts, "-");
    parts->signed_exponent = negative || skip(parts, "+");
    if (!scan_exponent_digits(parts, &parts->exponent))
        return false;
    if (negative)
        parts->exponent = -parts->exponent;
    return true;
}

/* Decides whether the last mark groups digits or starts a fraction. */
static verdict find_fraction(const numeral *parts, number_place place, bool *has_fraction)
{
    *has_fraction = false;
    if (!parts->marks)
        return READ;
    bool can_start = parts->last_mark == '.' || (parts->last_mark == ',' && place != NUMBER_TYPED);
    can_start &= parts->marks == 1 || parts->last_mark != parts->first_mark;
    bool scientific = parts->last_mark == '.' ? parts->has_exponent : parts->signed_exponent;
    *has_fraction = can_start && (scientific || !last_mark_groups(parts));
    if (*has_fraction)
        return READ;
    if (!last_mark_groups(parts))
        return MALFORMED;
    return can_start && (parts->last_mark == '.' || place == NUMBER_CELL) ? AMBIGUOUS : READ;
}

/* Sets `number` to the digits times 10^shift. */
static verdict scale(numeral *parts, long shift, mpz_t number)
{
    parts->digits[parts->count] = '\0';
    size_t first = strspn(parts->digits, "0");
    if (first == parts->count) {
        mpz_set_ui(number, 0);
        return READ;
    }
    for (; shift < 0; shift++)
        if (parts->digits[--parts->count] != '0')
            return FRACTION;
    /* One digit of slack, for 1e100000-1. */
    if (parts->count - first + (size_t)shift > MOST_DIGITS + 1)
        return TOO_LONG;
    parts->digits[parts->count] = '\0';
    mpz_set_str(number, parts->digits + first, 10);
    mpz_t power;
    mpz_init(power);
    mpz_ui_pow_ui(power, 10, (unsigned long)shift);
    mpz_mul(number, number, power);
    mpz_clear(power);
    return READ;
}

static verdict read_decimal(numeral *parts, number_place place, mpz_t number)
{
    if (!scan_mantissa(parts) || !scan_exponent(parts))
        return MALFORMED;
    bool has_fraction;
    verdict found = find_fraction(parts, place, &has_fraction);
    if (found != READ)
        return found;
    long shift = parts->exponent - (has_fraction ? (long)parts->last_run : 0);
    found = scale(parts, shift, number);

    /* This is how programs print floating point, which holds every integer only up to 2^53. */
    bool was_floating = has_fraction && parts->signed_exponent;
    if (found == READ && was_floating && (shift > 0 || mpz_cmp_ui(number, 1UL << 53) > 0))
        return ROUNDED;
    return found;
}

static verdict raise_to_power(numeral *parts, mpz_t number)
{
    long power;
    if (!scan_exponent_digits(parts, &power))
        return MALFORMED;
    if ((mpz_sizeinbase(number, 2) - 1) * (size_t)power > 4 * (size_t)MOST_DIGITS)
        return TOO_LONG;
    mpz_pow_ui(number, number, (unsigned long)power);
    return READ;
}

/* Starts a numeral afresh where the last one ended. */
static verdict read_factor(numeral *parts, number_place place, mpz_t number)
{
    *parts = (numeral){.at = parts->at, .end = parts->end, .digits = parts->digits};
    verdict found = read_decimal(parts, place, number);
    if (found != READ || parts->has_exponent || !skip_power_sign(parts))
        return found;
    parts->has_exponent = true;
    return raise_to_power(parts, number);
}

/* One factor, or two of which one is a power: 3*2^20. 9*12 is more likely a position. */
static verdict read_term(numeral *parts, number_place place, mpz_t number)
{
    verdict found = read_factor(parts, place, number);
    if (found != READ || !skip_times_sign(parts))
        return found;
    bool first_is_power = parts->has_exponent;
    mpz_t factor;
    mpz_init(factor);
    found = read_factor(parts, place, factor);
    mpz_mul(number, number, factor);
    mpz_clear(factor);
    parts->has_exponent |= first_is_power;
    return found == READ && !parts->has_exponent ? MALFORMED : found;
}

/* The "+1" of 1e7+1. */
static verdict add_offset(numeral *parts, number_place place, mpz_t number)
{
    bool negative = skip(parts, "-");
    if (!negative && !skip(parts, "+"))
        return READ;
    mpz_t offset;
    mpz_init(offset);
    verdict found = read_term(parts, place, offset);
    (negative ? mpz_sub : mpz_add)(number, number, offset);
    mpz_clear(offset);
    return found;
}

static bool has_too_many_digits(const mpz_t number)
{
    if (mpz_sizeinbase(number, 10) <= MOST_DIGITS) /* which may count one too many */
        return false;
    mpz_t limit;
    mpz_init(limit);
    mpz_ui_pow_ui(limit, 10, MOST_DIGITS);
    bool past = mpz_cmp(number, limit) >= 0;
    mpz_clear(limit);
    return past;
}

static verdict read_number(numeral *parts, number_place place, mpz_t number)
{
    bool negative = skip(parts, "-") || skip(parts, "\u2212");
    if (!negative)
        skip(parts, "+");
    verdict found = read_term(parts, place, number);
    if (negative && found != MALFORMED && (found != READ || mpz_sgn(number)))
        return NEGATIVE;
    /* Only after a power: 12-9 is more likely a slip than a sum. */
    if (found == READ && parts->has_exponent)
        found = add_offset(parts, place, number);
    if (found != READ)
        return found;
    if (parts->at != parts->end)
        return MALFORMED;
    if (mpz_sgn(number) < 0)
        return NEGATIVE;
    return has_too_many_digits(number) ? TOO_LONG : READ;
}

/* The quick way, for what nearly every number is: plain digits that fit a word. */
static bool read_plain(const char *text, size_t length, mpz_t number)
{
    if (length == 0 || length > 19)
        return false;
    uint64_t value = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned digit = (unsigned)(text[i] - '0');
        if (digit > 9)
            return false;
        value = value * 10 + digit;
    }
    mpz_set_ui(number, value);
    return true;
}

wythoff_status parse_big_number(const char *text, size_t length, number_place place, mpz_t number,
                                wythoff_error *error)
{
    if (read_plain(text, length, number))
        return WYTHOFF_OK;
    char *digits = malloc(length + 1);
    if (!digits)
        return FAIL_MEMORY(error);
    numeral parts = {.at = text, .end = text + length, .digits = digits};
    verdict found = read_number(&parts, place, number);
    free(digits);
    if (found != READ)
        return FAIL(error, WYTHOFF_INVALID, "'%s' %s", excerpt(text, length).text, refusals[found]);
    return WYTHOFF_OK;
}

static number_text limit_text(uint64_t limit)
{
    if (limit == WYTHOFF_MAX_SIZE)
        return (number_text){"2^50"};
    return limit == WYTHOFF_MAX_SIZE - 1 ? (number_text){"2^50-1"} : grouped(limit);
}

wythoff_status parse_number(const char *text, size_t length, const char *what, uint64_t least,
                            uint64_t most, uint64_t *number, wythoff_error *error)
{
    mpz_t big;
    mpz_init(big);
    wythoff_status status = parse_big_number(text, length, NUMBER_TYPED, big, error);
    if (status == WYTHOFF_OK && (mpz_cmp_ui(big, least) < 0 || mpz_cmp_ui(big, most) > 0))
        status = FAIL(error, WYTHOFF_INVALID, "'%s' is past a limit", excerpt(text, length).text);
    if (status == WYTHOFF_OK)
        *number = mpz_get_ui(big);
    mpz_clear(big);
    if (status == WYTHOFF_INVALID)
        return FAIL(error, status, "%s: %s; give a whole number from %s to %s", what,
                    error->message, grouped(least).text, limit_text(most).text);
    return status;
}
