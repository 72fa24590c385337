/* The scan for an unmarked place, 512 places at a time in two vectors. */
#include "base/arith.h"
#include "base/cpu.h"
#include "solve/sweep/overlay.h"

#ifdef HAVE_AVX2_KERNELS
#include <immintrin.h>

enum { PLACES = 512 };

static_assert(PLACES + 64 <= MARKSET_PADDING, "a scan may start at the last line");

/* Four times bits_at(). Here a shift by 64 gives 0. */
AVX2_KERNEL static __m256i four_words(const uint64_t *words, __m256i down, __m256i up)
{
    __m256i low = _mm256_loadu_si256((const __m256i *)words);
    __m256i high = _mm256_loadu_si256((const __m256i *)(words + 1));
    return _mm256_or_si256(_mm256_srlv_epi64(low, down), _mm256_sllv_epi64(high, up));
}

AVX2_KERNEL uint64_t overlay_scan_avx2(const overlay *marks, uint64_t from, uint64_t end)
{
    struct {
        __m256i down, up;
        const uint64_t *words;
    } sets[MAX_OVERLAID];
    for (size_t i = 0; i < marks->count; i++) {
        uint64_t line = marks->bases[i] + from;
        sets[i].words = &marks->sets[i]->words[line / 64];
        sets[i].down = _mm256_set1_epi64x((long long)(line % 64));
        sets[i].up = _mm256_set1_epi64x((long long)(64 - line % 64));
    }
    for (uint64_t at = from, word = 0; at < end; at += PLACES, word += PLACES / 64) {
        __m256i a = _mm256_setzero_si256(), b = a;
        for (size_t i = 0; i < marks->count; i++) {
            a = _mm256_or_si256(a, four_words(sets[i].words + word, sets[i].down, sets[i].up));
            b = _mm256_or_si256(b, four_words(sets[i].words + word + 4, sets[i].down, sets[i].up));
        }
        if (!_mm256_testc_si256(_mm256_and_si256(a, b), _mm256_set1_epi64x(-1)))
            return overlay_scan_portable(marks, at, end);
    }
    return end;
}
#endif
