// Vectors of TRP_LANES pixels, in the compiler's vector types. Only what those cannot say is written for an instruction
// set. With one lane there is none of that, so the plain C defines each result.
#ifndef TRP_CPU_LANES_H
#define TRP_CPU_LANES_H

#include "base/bits.h"
#include <string.h>
#include <troupe/base.h>

enum { LANES = TRP_LANES };

typedef uint32_t words __attribute__((vector_size(4 * TRP_LANES)));
typedef int32_t ints __attribute__((vector_size(4 * TRP_LANES))); ///< A comparison gives -1 for true.
typedef float floats __attribute__((vector_size(4 * TRP_LANES)));
typedef uint16_t halves __attribute__((vector_size(4 * TRP_LANES)));

// NOLINTBEGIN(portability-simd-intrinsics)
#if TRP_LANES > 1 && defined(__SSE2__)
#include <immintrin.h>
#if TRP_LANES == 16
#define X86(name) _mm512_##name
typedef __m512i x86_ints;
#elif TRP_LANES == 8
#define X86(name) _mm256_##name
typedef __m256i x86_ints;
#else
#define X86(name) _mm_##name
typedef __m128i x86_ints;
#endif
#elif TRP_LANES == 4 && defined(__aarch64__)
#include <arm_neon.h>
#define NEON
#endif

static inline words load(const void *pixels) {
    words loaded;
    memcpy(&loaded, pixels, sizeof loaded);
    return loaded;
}

static inline void store(void *pixels, words value) {
    memcpy(pixels, &value, sizeof value);
}

static inline words splat(uint32_t value) {
    return (words){0} + value;
}

static inline floats splat_float(float value) {
    return value - (floats){0};
}

/// 0, 1, 2 and so on.
static inline ints lane_numbers(void) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (ints)load(numbers);
}

static inline words choose(ints condition, words yes, words no) {
    return (yes & (words)condition) | (no & ~(words)condition);
}

#if defined(X86) && TRP_LANES == 16

/// Some lanes. GCC would move those of a comparison to a vector and back.
typedef __mmask16 selection;

static inline selection having_bit(words value, words bit) {
    return _mm512_test_epi32_mask((x86_ints)value, (x86_ints)bit);
}

static inline selection opaque_in(words pixels) {
    return _mm512_cmpge_epu32_mask((x86_ints)pixels, (x86_ints)splat(0xff000000));
}

static inline words only(selection lanes, words value) {
    return (words)_mm512_maskz_mov_epi32(lanes, (x86_ints)value);
}

static inline words without(selection lanes, words value) {
    return (words)_mm512_mask_mov_epi32((x86_ints)value, lanes, (x86_ints)splat(0));
}

static inline void store_selected(void *pixels, selection lanes, words value) {
    _mm512_mask_storeu_epi32(pixels, lanes, (x86_ints)value);
}

#else

typedef ints selection;

static inline selection having_bit(words value, words bit) {
    return (value & bit) == bit;
}

static inline selection opaque_in(words pixels) {
    return pixels >> 24 == 0xff;
}

/// Has 0 in the other lanes.
static inline words only(selection lanes, words value) {
    return value & (words)lanes;
}

/// Has 0 in those lanes.
static inline words without(selection lanes, words value) {
    return value & ~(words)lanes;
}

/// May write the other lanes back as they are.
static inline void store_selected(void *pixels, selection lanes, words value) {
#if defined(X86) && TRP_LANES == 8
    store(pixels, (words)_mm256_blendv_ps((floats)load(pixels), (floats)value, (floats)lanes));
#else
    store(pixels, choose(lanes, value, load(pixels)));
#endif
}

#endif

/// The top half of each product.
static inline halves high_product(halves a, halves b) {
#if defined(X86)
    return (halves)X86(mulhi_epu16)((x86_ints)a, (x86_ints)b);
#elif defined(NEON)
    const uint32x4_t low = vmull_u16(vget_low_u16((uint16x8_t)a), vget_low_u16((uint16x8_t)b));
    return (halves)vuzp2q_u16((uint16x8_t)low, (uint16x8_t)vmull_high_u16((uint16x8_t)a, (uint16x8_t)b));
#else
    for (int i = 0; i < 2 * LANES; i++) {
        a[i] = (uint16_t)((uint32_t)a[i] * b[i] >> 16);
    }
    return a;
#endif
}

static inline halves saturating_sum(halves a, halves b) {
#if defined(X86)
    return (halves)X86(adds_epu16)((x86_ints)a, (x86_ints)b);
#elif defined(NEON)
    return (halves)vqaddq_u16((uint16x8_t)a, (uint16x8_t)b);
#else
    return (a + b) | (halves)(a + b < a);
#endif
}

/// Each pixel's alpha, in all four of its bytes.
static inline halves spread_alpha(words pixels) {
#if defined(X86) && TRP_LANES > 4
    const words from = ((words)lane_numbers() % 4 * 4 + 3) * 0x01010101;
    return (halves)X86(shuffle_epi8)((x86_ints)pixels, (x86_ints)from);
#else
    const words low = pixels >> 24;
    return (halves)(low | low << 16) * 0x0101;
#endif
}

/// `low` for a lane that is not a number.
static inline floats clamp(floats value, float low, float high) {
#if defined(X86)
    return X86(min_ps)(X86(max_ps)(value, splat_float(low)), splat_float(high));
#else
    value = (floats)choose(value > low, (words)value, (words)splat_float(low));
    return (floats)choose(value < high, (words)value, (words)splat_float(high));
#endif
}

static inline floats square_root(floats value) {
#if defined(X86)
    return X86(sqrt_ps)(value);
#elif defined(NEON)
    return (floats)vsqrtq_f32((float32x4_t)value);
#else
    for (int i = 0; i < LANES; i++) {
        value[i] = __builtin_sqrtf(value[i]);
    }
    return value;
#endif
}

/// The bits that any lane has.
static inline uint32_t union_of(words value) {
#if defined(X86) && TRP_LANES == 16
    return (uint32_t)_mm512_reduce_or_epi32((x86_ints)value);
#elif defined(X86)
#if TRP_LANES == 8
    __m128i four = _mm256_castsi256_si128((x86_ints)value) | _mm256_extracti128_si256((x86_ints)value, 1);
#else
    __m128i four = (x86_ints)value;
#endif
    four |= _mm_unpackhi_epi64(four, four);
    return (uint32_t)_mm_cvtsi128_si32(four | _mm_srli_epi64(four, 32));
#else
    uint32_t all = 0;
    for (int i = 0; i < LANES; i++) {
        all |= value[i];
    }
    return all;
#endif
}

static inline bool any(words value) {
#if defined(X86) && TRP_LANES == 16
    return _mm512_test_epi32_mask((x86_ints)value, (x86_ints)value) != 0;
#elif defined(X86) && TRP_LANES == 8
    return !_mm256_testz_si256((x86_ints)value, (x86_ints)value);
#elif defined(X86)
    return _mm_movemask_epi8((x86_ints)(value == 0)) != 0xffff;
#elif defined(NEON)
    return vmaxvq_u32((uint32x4_t)value) != 0;
#else
    return union_of(value) != 0;
#endif
}

/// `x * steps.x + y * steps.y`, for coordinates that are not negative. All four fit in 16 bits.
static inline ints offsets_of(ints x, ints y, trp_point steps) {
#if defined(X86)
    return (ints)X86(madd_epi16)((x86_ints)(x | y << 16), (x86_ints)splat((uint32_t)steps.y << 16 | (uint16_t)steps.x));
#else
    return x * steps.x + y * steps.y;
#endif
}

// Gathers take their offsets from memory, which is quicker than taking a vector apart.

static inline words gather(const uint32_t *texels, const int32_t offsets[LANES]) {
    uint32_t found[LANES];
    for (int i = 0; i < LANES; i++) {
        found[i] = texels[offsets[i]];
    }
    return load(found);
}

/// gather(), for offsets from 0 to LANES - 1. All of those texels may be read.
static inline words gather_near(const uint32_t *texels, const int32_t offsets[LANES]) {
#if defined(X86) && TRP_LANES == 16
    return (words)_mm512_permutexvar_epi32((x86_ints)load(offsets), (x86_ints)load(texels));
#elif defined(X86) && TRP_LANES == 8
    return (words)_mm256_permutevar8x32_epi32((x86_ints)load(texels), (x86_ints)load(offsets));
#elif defined(NEON)
    return (words)vqtbl1q_u8((uint8x16_t)load(texels), (uint8x16_t)(load(offsets) * 0x04040404 + 0x03020100));
#else
    return gather(texels, offsets);
#endif
}

typedef struct neighbours {
    words left, right;
} neighbours;

#if defined(X86)
static inline __m128 two_pairs(const uint32_t *texels, const int32_t *offsets) {
    const __m128 first = _mm_castsi128_ps(_mm_loadl_epi64((const void *)(texels + offsets[0])));
    return _mm_loadh_pi(first, (const void *)(texels + offsets[1]));
}

// For the first two of every four offsets.
static inline floats every_other_two_pairs(const uint32_t *texels, const int32_t *offsets) {
#if TRP_LANES == 4
    return two_pairs(texels, offsets);
#elif TRP_LANES == 8
    return _mm256_set_m128(two_pairs(texels, offsets + 4), two_pairs(texels, offsets));
#else
    const __m256 low = _mm256_set_m128(two_pairs(texels, offsets + 4), two_pairs(texels, offsets));
    const __m256 high = _mm256_set_m128(two_pairs(texels, offsets + 12), two_pairs(texels, offsets + 8));
    return _mm512_insertf32x8(_mm512_castps256_ps512(low), high, 1);
#endif
}
#endif

/// gather(), and the texel after each.
static inline neighbours gather_neighbours(const uint32_t *texels, const int32_t offsets[LANES]) {
#if defined(X86)
    const floats first = every_other_two_pairs(texels, offsets);
    const floats second = every_other_two_pairs(texels, offsets + 2);
    return (neighbours){(words)X86(shuffle_ps)(first, second, 0x88), (words)X86(shuffle_ps)(first, second, 0xdd)};
#elif defined(NEON)
    const uint32x4_t first = vcombine_u32(vld1_u32(texels + offsets[0]), vld1_u32(texels + offsets[1]));
    const uint32x4_t second = vcombine_u32(vld1_u32(texels + offsets[2]), vld1_u32(texels + offsets[3]));
    return (neighbours){(words)vuzp1q_u32(first, second), (words)vuzp2q_u32(first, second)};
#else
    return (neighbours){gather(texels, offsets), gather(texels + 1, offsets)};
#endif
}
// NOLINTEND(portability-simd-intrinsics)

static inline words reversed(words value) {
    uint32_t turned[LANES];
    for (int i = 0; i < LANES; i++) {
        turned[i] = value[LANES - 1 - i];
    }
    return load(turned);
}

static inline ints truncated(floats value) {
    return __builtin_convertvector(value, ints);
}

static inline floats as_floats(ints value) {
    return __builtin_convertvector(value, floats);
}

#endif
