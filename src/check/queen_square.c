/* The open words of the square's lines are copied side by side, as far as its highest value. Then
 * no position has to search for its mex: it is known what to look for. All the words before that of
 * the stored value must be full between the three lines, and in that word the value must be the
 * first that they lack. If words held 4 numbers, and the open ones were 2 and 7, then for the value
 * 29:
 *
 *     word        2       7
 *     row         1100    1000
 *     column      0110    0010
 *     diagonal    0001    0000
 *     together    1111    1010       word 2 is full, and 4 * 7 + 1 is the first that word 7 lacks
 *
 * The faults are gathered without a branch, and only a square with none is copied back.
 */
#include "check/queen_square.h"

#include <string.h>

enum {
    MOST_WORDS = 24,
    RANK_SLOTS = 1024, /* two open words that share one get the square declined, and no worse */
    MOST_LINES = 4 * SQUARE_SIDE - 1
};

typedef uint64_t word_pair __attribute__((vector_size(16), may_alias));
typedef uint64_t loose_pair __attribute__((vector_size(16), aligned(8), may_alias));

typedef struct {
    size_t width, height;
    size_t words; /* of each line: an even number */
    /* For each stored value, 64 times the rank of its word among the open ones, plus its bit. */
    uint16_t bits[SQUARE_SIDE][SQUARE_SIDE];
    size_t line_count; /* the rows, then the columns, then the diagonals from the lowest */
    grundy_set *sets[MOST_LINES];
    alignas(word_pair) uint64_t copies[MOST_LINES * MOST_WORDS];
} square_copy;

static bool suits(const wythoff_rules *rules, wythoff_window square)
{
    const move_shapes *shapes = &rules->shapes;
    for (size_t i = 0; i < shapes->slide_count; i++)
        if (shapes->slides[i].dx > 1 || shapes->slides[i].dy > 1)
            return false;
    return shapes->slide_count == 3 && !shapes->leap_count && !shapes->band && !shapes->reflect &&
           square.y >= rules->ending_bound && square.y >= square.x + square.width;
}

/* Returns false if a value is in no open word, or disagrees with the stored outcome. */
static bool rank_values(square_copy *copy, const value_rows *rows, const open_words *open,
                        wythoff_window square)
{
    uint8_t ranks[RANK_SLOTS] = {};
    uint32_t faults = open->count == 0, highest = 0;
    for (uint32_t n = MIN(open->count, MOST_WORDS); n-- > 0;)
        ranks[open->listed[n] % RANK_SLOTS] = (uint8_t)n;
    for (size_t j = 0; j < square.height && !faults; j++) {
        size_t place = value_rows_place(rows, square.x, square.y + j);
        for (size_t i = 0; i < square.width; i++) {
            uint32_t value = rows->values[place + i], rank = ranks[value / 64 % RANK_SLOTS];
            faults |=
                (open->listed[rank] ^ value / 64) | ((value == 0) ^ rows->outcomes[place + i]);
            copy->bits[j][i] = (uint16_t)(64 * rank + value % 64);
            highest = MAX(highest, rank);
        }
    }
    copy->words = (highest | 1) + 1;
    return !faults;
}

static const line_family *family_of(const value_lines *lines, uint64_t dx, uint64_t dy)
{
    const line_family *family = lines->families;
    while (family->slide.dx != dx || family->slide.dy != dy)
        family++;
    return family;
}

static void list_lines(square_copy *copy, const value_lines *lines, wythoff_window square)
{
    const line_family *rows = family_of(lines, 1, 0), *columns = family_of(lines, 0, 1);
    const line_family *diagonals = family_of(lines, 1, 1);
    grundy_set **next = copy->sets;
    for (uint64_t j = 0; j < square.height; j++)
        *next++ = &family_line(rows, square.x, square.y + j)->set;
    for (uint64_t i = 0; i < square.width; i++)
        *next++ = &family_line(columns, square.x + i, square.y)->set;
    for (uint64_t n = 0; n + 1 < square.width + square.height; n++)
        *next++ = &family_line(diagonals, square.x + square.width - 1, square.y + n)->set;
    copy->line_count = (size_t)(next - copy->sets);
}

/* It goes by antidiagonals, so that no line is read just after it was written, which is slow. */
static bool all_are_right(square_copy *copy)
{
    uint64_t excuses[2 * MOST_WORDS] = {}, faults = 0;
    memset(excuses + MOST_WORDS, UINT8_MAX, MOST_WORDS * sizeof *excuses);
    const size_t words = copy->words, width = copy->width, height = copy->height;
    word_pair full = {UINT64_MAX, UINT64_MAX};
    for (size_t sum = 0; sum + 1 < width + height; sum++) {
        size_t j = MIN(sum, height - 1), i = sum - j;
        uint64_t *row = copy->copies + j * words, *column = copy->copies + (height + i) * words;
        uint64_t *diagonal = copy->copies + (height + 2 * width - 1 + j - i) * words;
        for (size_t left = MIN(j + 1, width - i);;
             row -= words, column += words, diagonal -= 2 * words) {
            size_t ranked = copy->bits[j--][i++], rank = ranked / 64;
            uint64_t bit = UINT64_C(1) << ranked % 64;
            const uint64_t *excused = excuses + MOST_WORDS - rank; /* ones from that rank on */
            for (size_t n = 0; n < words; n += 2)
                full &= *(word_pair *)&row[n] | *(word_pair *)&column[n] |
                        *(word_pair *)&diagonal[n] | *(const loose_pair *)&excused[n];
            uint64_t seen = row[rank] | column[rank] | diagonal[rank];
            faults |= (~seen & (seen + 1)) ^ bit;
            row[rank] |= bit;
            column[rank] |= bit;
            diagonal[rank] |= bit;
            if (!--left)
                break;
        }
    }
    return !faults && (full[0] & full[1]) == UINT64_MAX;
}

square_verdict try_queen_square(const value_lines *lines, const value_rows *rows,
                                const open_words *open, wythoff_window square)
{
    square_copy copy;
    if (!suits(rows->job->table->info.rules, square) || !rank_values(&copy, rows, open, square) ||
        copy.words > open->count)
        return SQUARE_DECLINED;
    copy.width = square.width;
    copy.height = square.height;
    list_lines(&copy, lines, square);
    for (size_t line = 0; line < copy.line_count; line++) {
        const grundy_set set = *copy.sets[line];
        for (size_t n = 0; n < copy.words; n++)
            copy.copies[line * copy.words + n] = grundy_set_word(&set, open->listed[n]);
    }
    if (!all_are_right(&copy))
        return SQUARE_DECLINED;
    for (size_t line = 0; line < copy.line_count; line++)
        if (!grundy_set_add_words(copy.sets[line], open->listed, &copy.copies[line * copy.words],
                                  copy.words))
            return SQUARE_OUT_OF_MEMORY;
    return SQUARE_ACCEPTED;
}
