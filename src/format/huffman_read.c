/* A beam's steps have codes of about three bits, so one look at a table can decode several.
 *
 * For each string of bits, the table has the *phrase* that it starts with: all the bytes whose
 * codes are whole in it. That is its first byte, and then the phrase of a shorter string. So the
 * table is built from the shortest strings up. With the codes a 0, b 10 and c 11:
 *
 *     1 bit     0 a       1 -
 *     2 bits    00 aa     01 a      10 b      11 c
 *     3 bits    000 aaa   001 aa    010 ab    011 ac    100 ba    101 b    110 ca    111 c
 *
 * A code that is too long for the table is read bit by bit, as are the two ends of the stream.
 */
#include "format/huffman_read.h"

#include "base/arith.h"
#include "base/bits.h"
#include "base/bytes.h"
#include "format/huffman_code.h"
#include "format/huffman_stream.h"

enum {
    TABLE_BITS = 10,
    LOOKS_PER_WORD = 5, /* a word that is read from any bit on has 57 */
    LONGEST_PHRASE = 6  /* bytes */
};

/* Past its end it gives zeros. */
typedef struct {
    const uint8_t *bytes;
    size_t length;
    size_t place; /* in bits */
} bit_source;

/* The symbols, by the length of their codes and then by value. Codes count upwards in that order.
 */
typedef struct {
    uint16_t of_length[MAX_CODE_BITS + 1];
    uint16_t symbols[MAX_CODE_SYMBOLS];
} code_order;

/* From the lowest byte up: the bits that its codes take, how many bytes it has, and those bytes. So
 * the empty phrase is 0. */
typedef uint64_t phrase;

/* The next 57 bits or more. */
static inline uint64_t peek(const bit_source *in)
{
    size_t at = MIN(in->place / 8, in->length), left = in->length - at;
    const uint8_t *bytes = in->bytes + at;
    return (left >= 8 ? take_le(&bytes, 8) : take_le(&bytes, left)) >> in->place % 8;
}

static unsigned take_bits(bit_source *in, unsigned count)
{
    unsigned bits = (unsigned)(peek(in) & low_bits(count));
    in->place += count;
    return bits;
}

/* Returns whether the code is complete: whether each long string of bits starts with one code. */
static bool put_in_order(const uint8_t *lengths, size_t symbols, code_order *order)
{
    uint16_t used[MAX_CODE_SYMBOLS], places[MAX_CODE_BITS + 1];
    size_t count = 0;
    for (size_t i = 0; i < symbols; i++) {
        used[count] = (uint16_t)i;
        count += lengths[i] != 0;
    }
    *order = (code_order){.of_length = {}};
    for (size_t i = 0; i < count; i++)
        order->of_length[lengths[used[i]]]++;
    unsigned strings_covered = 0;
    for (unsigned length = 0, place = 0; length <= MAX_CODE_BITS; length++) {
        places[length] = (uint16_t)place;
        place += order->of_length[length];
        strings_covered = 2 * strings_covered + order->of_length[length];
    }
    for (size_t i = 0; i < count; i++)
        order->symbols[places[lengths[used[i]]]++] = used[i];
    return strings_covered == 1u << MAX_CODE_BITS;
}

/* Reads bit by bit. `rank` is how far the bits so far are past the first code of their length. */
static unsigned take_symbol(bit_source *in, const code_order *complete)
{
    const uint16_t *symbols = complete->symbols;
    uint64_t word = peek(in);
    for (unsigned length = 1, rank = 0;; length++, word >>= 1) {
        rank = 2 * rank + (word & 1);
        if (rank < complete->of_length[length]) {
            in->place += length;
            return symbols[rank];
        }
        rank -= complete->of_length[length];
        symbols += complete->of_length[length];
    }
}

static bool take_token_code(bit_source *in, code_order *tokens)
{
    uint8_t lengths[TOKENS] = {};
    unsigned listed = FEWEST_LISTED + take_bits(in, LISTED_BITS);
    for (unsigned i = 0; i < listed; i++)
        lengths[listing_order[i]] = (uint8_t)take_bits(in, LENGTH_BITS);
    return put_in_order(lengths, TOKENS, tokens);
}

/* Reads all that comes before the payload. */
static bool take_code(bit_source *in, code_order *code)
{
    code_order tokens;
    if (take_bits(in, OPENING_BITS) != OPENING || !take_token_code(in, &tokens))
        return false;
    uint8_t lengths[MAX_CODE_SYMBOLS + DISTANCE_CODES];
    for (size_t done = 0; done < sizeof lengths;) {
        unsigned token = take_symbol(in, &tokens);
        if (token < MORE_OF_LAST) {
            lengths[done++] = (uint8_t)token;
            continue;
        }
        size_t run = token == MANY_ZEROS ? FEWEST_MANY : SHORTEST_RUN;
        run += take_bits(in, run_bits[token]);
        if (run > sizeof lengths - done || (token == MORE_OF_LAST && !done))
            return false;
        memset(lengths + done, token == MORE_OF_LAST ? lengths[done - 1] : 0, run);
        done += run;
    }
    return lengths[MAX_CODE_SYMBOLS] == 1 && lengths[MAX_CODE_SYMBOLS + 1] == 1 &&
           put_in_order(lengths, MAX_CODE_SYMBOLS, code);
}

static size_t phrase_length(phrase bytes)
{
    return bytes >> 8 & UINT8_MAX;
}

/* `first` has one byte. If `rest` is too long to follow it, it is left for the next look. */
static phrase joined(phrase first, phrase rest)
{
    phrase counts = rest & UINT16_MAX;
    return phrase_length(rest) < LONGEST_PHRASE ? first + counts + ((rest - counts) << 8) : first;
}

/* The phrase of the n bits s goes in phrases[2^n + s]. They start empty. */
static void find_phrases(const code_order *code, phrase *phrases)
{
    for (unsigned width = 1; width <= TABLE_BITS; width++) {
        phrase *table = phrases + (1u << width);
        const uint16_t *symbol = code->symbols;
        for (unsigned length = 1, number = 0; length <= width; length++, number *= 2) {
            size_t endings = (size_t)1 << (width - length);
            for (size_t left = code->of_length[length]; left > 0; left--, symbol++, number++) {
                phrase first = (phrase)*symbol << 16 | 1 << 8 | length;
                size_t start = huffman_reversed(number, length);
                for (size_t ending = 0; ending < endings && *symbol != END_OF_BLOCK; ending++)
                    table[start | ending << length] = joined(first, phrases[endings + ending]);
            }
        }
    }
}

/* Reads up to a code that isn't in the table, or until `end` is near. Returns where it stopped. */
static uint8_t *take_phrases(bit_source *source, const phrase *table, uint8_t *out,
                             const uint8_t *end)
{
    bit_source in = *source; /* a copy, which a store of bytes can't change */
    phrase found = 1;
    while (found && end - out >= (ptrdiff_t)(LOOKS_PER_WORD * sizeof found)) {
        uint64_t word = peek(&in);
        /* An empty phrase takes no bits, so once it is found it is found again. */
#pragma GCC unroll 5
        for (int i = 0; i < LOOKS_PER_WORD; i++) {
            found = table[word % (1 << TABLE_BITS)];
            word >>= found % 64;
            in.place += found % 64;
            put_le(out, found >> 16, sizeof found);
            out += phrase_length(found);
        }
    }
    *source = in;
    return out;
}

bool huffman_inflate(const uint8_t *stream, size_t length, uint8_t *out, size_t count)
{
    bit_source in = {stream, length, 0};
    code_order code;
    if (!take_code(&in, &code))
        return false;
    phrase phrases[2 << TABLE_BITS] = {};
    find_phrases(&code, phrases);
    for (const uint8_t *end = out + count;;) {
        out = take_phrases(&in, phrases + (1 << TABLE_BITS), out, end);
        unsigned symbol = take_symbol(&in, &code);
        if (symbol == END_OF_BLOCK || out == end)
            return symbol == END_OF_BLOCK && out == end && divide_up(in.place, 8) == length;
        *out++ = (uint8_t)symbol;
    }
}
