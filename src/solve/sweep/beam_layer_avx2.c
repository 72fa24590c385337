/* A layer's kernel that keeps the marks of a group of columns in vectors.
 *
 * From column to column, the word above the floor slides along each direction's lines. A class of
 * lines gets a window of 128 that covers the whole group, and a column's word is read from that
 * with a shift. Under gdwn:1,2, where the floor is a diagonal, the shifts are
 *
 *     column of the group     0    1    2    3   ...
 *     rows                    0    1    2    3
 *     diagonals               0    0    0    0
 *     slide (1, 2)            31   30   29   28
 *     slide (2, 1), one class 0    -    1    -
 *     and the other           -    0    -    1
 *
 * where "-" is a shift so large that it gives 0. All the windows are read at once, and the pair is
 * marked in them by shifting back. They go to memory at the end of the group.
 */
#include "base/cpu.h"
#include "solve/sweep/beam_layer.h"

#ifdef HAVE_AVX2_KERNELS
#include <immintrin.h>

/* Four windows, as their low words and their high words. Each starts at a whole byte, which is
 * `early` lines before the first that it needs. */
typedef struct {
    __m256i low, high, early;
} four_windows;

typedef struct {
    uint8_t *bytes[MOST_WINDOWS];
    uint64_t early[MOST_WINDOWS];
    uint8_t unused[16];
} window_places;

/* Finds the windows of the group from column c, whose word starts at height y. */
AVX2_KERNEL static inline void find_windows(const column_batch *batch, const window_plan *plan,
                                            size_t c, uint64_t y, window_places *places)
{
    for (size_t i = 0; i < plan->count; i++) {
        const window_start start = plan->starts[i];
        const batch_lines lines = batch->lines[start.direction];
        uint64_t line = base_of(lines, c + start.column) + y + (uint64_t)start.rise;
        places->bytes[i] = (uint8_t *)lines.set->words + line / 8;
        places->early[i] = line % 8;
    }
}

AVX2_KERNEL static inline four_windows load_windows(uint8_t *const *bytes, const uint64_t *early)
{
    __m256i a = _mm256_loadu2_m128i((const __m128i *)bytes[2], (const __m128i *)bytes[0]);
    __m256i b = _mm256_loadu2_m128i((const __m128i *)bytes[3], (const __m128i *)bytes[1]);
    return (four_windows){_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b),
                          _mm256_setr_epi64x((long long)early[0], (long long)early[1],
                                             (long long)early[2], (long long)early[3])};
}

AVX2_KERNEL static inline void store_windows(uint8_t *const *bytes, four_windows from)
{
    _mm256_storeu2_m128i((__m128i *)bytes[2], (__m128i *)bytes[0],
                         _mm256_unpacklo_epi64(from.low, from.high));
    _mm256_storeu2_m128i((__m128i *)bytes[3], (__m128i *)bytes[1],
                         _mm256_unpackhi_epi64(from.low, from.high));
}

/* How far a column's word is from the low word of each window, and from the high one. */
typedef struct {
    __m256i low, high;
} four_shifts;

AVX2_KERNEL static inline four_shifts shifts_of(four_windows windows, const uint64_t *planned)
{
    __m256i low = _mm256_add_epi64(windows.early, _mm256_loadu_si256((const __m256i *)planned));
    return (four_shifts){low, _mm256_sub_epi64(_mm256_set1_epi64x(64), low)};
}

AVX2_KERNEL static inline __m256i read_words(four_windows from, four_shifts by)
{
    return _mm256_or_si256(_mm256_srlv_epi64(from.low, by.low),
                           _mm256_sllv_epi64(from.high, by.high));
}

AVX2_KERNEL static inline void add_word(four_windows *to, four_shifts by, __m256i word)
{
    to->low = _mm256_or_si256(to->low, _mm256_sllv_epi64(word, by.low));
    to->high = _mm256_or_si256(to->high, _mm256_srlv_epi64(word, by.high));
}

/* Four copies of the lowest bit that is clear in all four words, or of 0. */
AVX2_KERNEL static inline __m256i lowest_open(__m256i words)
{
    words = _mm256_or_si256(words, _mm256_permute2x128_si256(words, words, 1));
    words = _mm256_or_si256(words, _mm256_shuffle_epi32(words, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm256_andnot_si256(words, _mm256_add_epi64(words, _mm256_set1_epi64x(1)));
}

/* Solves the `columns`, as bit t for column c + t. Returns those that are left, from the first that
 * its word doesn't settle. */
AVX2_KERNEL static inline uint64_t solve_group(column_batch *batch, const layer *current,
                                               const window_plan *plan, size_t c, uint64_t y,
                                               uint64_t columns, window_places *places)
{
    const batch_lines ceiling = batch->lines[current->ceiling.direction];
    const uint64_t slope = plan->slope, word_end = y + 64 - ceiling.drop;
    find_windows(batch, plan, c, y, places);
    four_windows a = load_windows(places->bytes, places->early);
    four_windows b = load_windows(places->bytes + 4, places->early + 4);
    uint64_t solved = 0;
    for (; columns; columns &= columns - 1) {
        uint64_t t = lowest_bit(columns), rise = slope * t;
        four_shifts by_a = shifts_of(a, plan->shifts[t]), by_b = shifts_of(b, plan->shifts[t] + 4);
        __m256i lowest = lowest_open(_mm256_or_si256(read_words(a, by_a), read_words(b, by_b)));
        add_word(&a, by_a, lowest);
        add_word(&b, by_b, lowest);
        uint64_t bit = (uint64_t)_mm_cvtsi128_si64(_mm256_castsi256_si128(lowest));
        column_lines above = ceiling.columns[c + t];
        uint64_t to_ceiling = above.base + word_end + rise >= current->ceiling.lines[above.class];
        if (__builtin_expect(!(bit | to_ceiling), 0))
            break;
        batch->heights[c + t] = y + rise + _tzcnt_u64(bit);
        solved |= (uint64_t)(bit != 0) << t;
    }
    store_windows(places->bytes, a);
    store_windows(places->bytes + 4, b);
    batch->waiting[c / 64] ^= solved << c % 64;
    batch->waiting[c / 64 + 1] ^= solved >> 1 >> (63 - c % 64);
    return columns;
}

AVX2_KERNEL size_t layer_solve_avx2(column_batch *batch, layer *current, size_t c)
{
    const window_plan *plan = batch->marks->directions[current->floor.direction].plan;
    if (!plan)
        return layer_solve_plainly(batch, current, c);
    const batch_lines floor = batch->lines[current->floor.direction];
    const batch_lines ceiling = batch->lines[current->ceiling.direction];
    window_places places = {};
    for (size_t i = plan->count; i < MOST_WINDOWS; i++)
        places.bytes[i] = places.unused;
    while (c < batch->width) {
        uint64_t waiting = bits_at(batch->waiting, c);
        if (!(waiting & 1)) {
            c += waiting ? lowest_bit(waiting) : 64;
            continue;
        }
        uint64_t *ceiling_line = &current->ceiling.lines[ceiling.columns[c].class];
        *ceiling_line = lowered(ceiling.set, *ceiling_line);
        current->floor.lines[0] = markset_next(floor.set, current->floor.lines[0]);
        uint64_t y = current->floor.lines[0] - base_of(floor, c);
        uint64_t group_top = y + plan->slope * plan->columns + 64;
        if ((int64_t)y < (int64_t)current->bottom || group_top > current->top)
            return c;
        uint64_t left =
            solve_group(batch, current, plan, c, y, waiting & low_bits(plan->columns), &places);
        if (left & 1) /* even with a fresh floor and ceiling */
            return c;
        c += left ? lowest_bit(left) : plan->columns;
    }
    return batch->width;
}
#endif
