#include "view/stamp.h"

#include "base/bits.h"

trp_exposure trp_stamp_plain(const trp_stamp *stamp) {
    const uint32_t shift = stamp->shift;
    trp_exposure exposure = {0};
    for (uint32_t row = 0; row < stamp->rows; row++) {
        // Shifting by 64 is undefined, so the other strip's shift is made in two steps.
        const uint64_t covered = stamp->left[row] >> shift | stamp->right[row] << 1 << (63 - shift);
        const uint64_t exposed = stamp->seen[row] & ~covered;
        exposure.columns |= exposed;
        exposure.rows |= (uint64_t)(exposed != 0) << row;
        stamp->left[row] |= stamp->solid[row] << shift;
        stamp->right[row] |= stamp->solid[row] >> 1 >> (63 - shift);
    }
    return exposure;
}

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

// NOLINTBEGIN(portability-simd-intrinsics): every other CPU takes the plain loop.
TRP_WITH_AVX2 static trp_exposure stamp_avx2(const trp_stamp *stamp) {
    const __m128i shift = _mm_cvtsi32_si128((int)stamp->shift);
    const __m128i other_shift = _mm_cvtsi32_si128(64 - (int)stamp->shift);
    const trp_stamp at = *stamp;
    __m256i columns = _mm256_setzero_si256();
    uint64_t rows = 0;
    for (uint32_t row = 0; row < at.rows; row += 4) {
        const __m256i left = _mm256_loadu_si256((const void *)&at.left[row]);
        const __m256i right = _mm256_loadu_si256((const void *)&at.right[row]);
        const __m256i solid = _mm256_loadu_si256((const void *)&at.solid[row]);
        const __m256i covered = _mm256_or_si256(_mm256_srl_epi64(left, shift), _mm256_sll_epi64(right, other_shift));
        const __m256i exposed = _mm256_andnot_si256(covered, _mm256_loadu_si256((const void *)&at.seen[row]));
        const int hidden = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(exposed, _mm256_setzero_si256())));
        columns = _mm256_or_si256(columns, exposed);
        rows |= (uint64_t)(hidden ^ 0xf) << row;
        _mm256_storeu_si256((void *)&at.left[row], _mm256_or_si256(left, _mm256_sll_epi64(solid, shift)));
        _mm256_storeu_si256((void *)&at.right[row], _mm256_or_si256(right, _mm256_srl_epi64(solid, other_shift)));
    }
    const __m128i halves = _mm_or_si128(_mm256_castsi256_si128(columns), _mm256_extracti128_si256(columns, 1));
    return (trp_exposure){(uint64_t)(_mm_cvtsi128_si64(halves) | _mm_extract_epi64(halves, 1)), rows};
}
// NOLINTEND(portability-simd-intrinsics)

trp_stamper trp_best_stamper(void) {
    return TRP_HAS_AVX2() ? stamp_avx2 : trp_stamp_plain;
}

#else

trp_stamper trp_best_stamper(void) {
    return trp_stamp_plain;
}

#endif
