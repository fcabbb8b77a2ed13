// What compilers have builtins for, with plain C for those that do not.
#ifndef TRP_BITS_H
#define TRP_BITS_H

#include <stdint.h>

/// Ask for memory ahead of its use. Macros, because GCC takes a function that only prefetches for one that does
/// nothing.
#ifdef __GNUC__
#define TRP_PREFETCH(address) __builtin_prefetch(address)
#define TRP_PREFETCH_TO_WRITE(address) __builtin_prefetch(address, 1, 2)
#else
#define TRP_PREFETCH(address) (void)(address)
#define TRP_PREFETCH_TO_WRITE(address) (void)(address)
#endif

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
