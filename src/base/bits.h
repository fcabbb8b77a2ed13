// What compilers have builtins for, with plain C for those that do not.
#ifndef TRP_BITS_H
#define TRP_BITS_H

#include <stdint.h>

/// Ask for memory shortly, or long, before its use. Macros, because GCC takes a function that only prefetches for one
/// that does nothing.
#ifdef __GNUC__
#define TRP_PREFETCH(address) __builtin_prefetch(address)
#define TRP_PREFETCH_FAR(address) __builtin_prefetch(address, 0, 2)
#else
#define TRP_PREFETCH(address) (void)(address)
#define TRP_PREFETCH_FAR(address) (void)(address)
#endif

/// For a function that is worth having only once its constant arguments have been folded in.
#ifdef __GNUC__
#define TRP_INLINE inline __attribute__((always_inline))
#else
#define TRP_INLINE inline
#endif

/// A function marked TRP_WITH_AVX2, and what it inlines, may be called only if TRP_HAS_AVX2() is true.
#if defined(__x86_64__) && defined(__GNUC__)
#define TRP_WITH_AVX2 __attribute__((target("avx2"), flatten))
#define TRP_HAS_AVX2() __builtin_cpu_supports("avx2")
#else
#define TRP_WITH_AVX2
#define TRP_HAS_AVX2() 0
#endif

/// For the body of a loop that waits for another thread.
#if defined(__x86_64__) && defined(__GNUC__)
#define TRP_PAUSE() __builtin_ia32_pause()
#else
#define TRP_PAUSE() (void)0
#endif

enum { TRP_CACHE_LINE = 64 };

/// For a pass that streams through memory: asks for what it will come to a page later, where the processor's own
/// prefetching stops. That may be past the end of the array.
// NOLINTNEXTLINE(performance-no-int-to-ptr)
#define TRP_PREFETCH_STREAM(address) TRP_PREFETCH_FAR((const void *)((uintptr_t)(address) + 4096))

/// `bits` must not be 0, in this and the next.
static inline uint32_t trp_trailing_zeros(uint64_t bits) {
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t count = 0;
    while ((bits >> count & 1) == 0) {
        count++;
    }
    return count;
#endif
}

static inline uint32_t trp_leading_zeros(uint64_t bits) {
#ifdef __GNUC__
    return (uint32_t)__builtin_clzll(bits);
#else
    uint32_t count = 0;
    while ((bits << count >> 63) == 0) {
        count++;
    }
    return count;
#endif
}

#endif
