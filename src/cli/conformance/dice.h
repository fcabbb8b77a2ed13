// Seeded random numbers.
#ifndef CLI_CONFORMANCE_DICE_H
#define CLI_CONFORMANCE_DICE_H

#include <stdbool.h>
#include <stdint.h>

/// Starts from any seed.
typedef struct dice {
    uint64_t state;
} dice;

static inline double roll_real(dice *rolls, double low, double high) {
    rolls->state = rolls->state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(rolls->state >> 11) * 0x1p-53;
}

static inline float roll_float(dice *rolls, double low, double high) {
    return (float)roll_real(rolls, low, high);
}

/// From `low` to `high`, both included.
static inline int32_t roll_whole(dice *rolls, int32_t low, int32_t high) {
    return low + (int32_t)roll_real(rolls, 0, high - low + 1);
}

static inline uint32_t roll_below(dice *rolls, uint32_t count) {
    return (uint32_t)roll_real(rolls, 0, count);
}

static inline uint8_t roll_byte(dice *rolls) {
    return (uint8_t)roll_below(rolls, 256);
}

static inline bool roll_chance(dice *rolls, double chance) {
    return roll_real(rolls, 0, 1) < chance;
}

#endif
