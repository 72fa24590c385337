/* The search for a small sum, 64 places at a time in four vectors of 16. Each sum starts at -limit,
 * so those that end below the limit are the negative ones. */
#include "base/cpu.h"
#include "solve/sweep/counts.h"

#ifdef HAVE_AVX2_KERNELS
#include <immintrin.h>

/* A sum stops at 32,767 rather than wrap round to a negative number. */
AVX2_KERNEL static __m256i add(__m256i sums, const uint16_t *counts)
{
    return _mm256_adds_epi16(sums, _mm256_loadu_si256((const __m256i *)counts));
}

/* One bit for each negative number of `low` and then `high`. */
AVX2_KERNEL static uint64_t signs(__m256i low, __m256i high)
{
    /* Packing keeps each sign but interleaves the vectors' halves, which 0xD8 puts back in order.
     */
    __m256i bytes = _mm256_permute4x64_epi64(_mm256_packs_epi16(low, high), 0xD8);
    return (uint32_t)_mm256_movemask_epi8(bytes);
}

AVX2_KERNEL place_word counts_first_below_avx2(const uint16_t *const *arrays, size_t count,
                                               uint64_t length, unsigned limit)
{
    const __m256i start = _mm256_set1_epi16((short)-(int)limit);
    for (uint64_t at = 0; at < length; at += 64) {
        __m256i a = start, b = start, c = start, d = start;
        for (size_t i = 0; i < count; i++) {
            const uint16_t *counts = arrays[i] + at;
            a = add(a, counts);
            b = add(b, counts + 16);
            c = add(c, counts + 32);
            d = add(d, counts + 48);
        }
        __m256i any = _mm256_or_si256(_mm256_or_si256(a, b), _mm256_or_si256(c, d));
        if (!_mm256_testz_si256(any, _mm256_set1_epi16(INT16_MIN)))
            return (place_word){at, signs(a, b) | signs(c, d) << 32};
    }
    return (place_word){};
}
#endif
