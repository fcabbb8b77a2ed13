// Repeatable randomness, so that the village and its picture are the same on every run.
#ifndef VILLAGE_CHANCE_H
#define VILLAGE_CHANCE_H

#include <stdint.h>

/// A sequence of numbers; any value is a seed.
typedef struct dice {
    uint32_t state;
} dice;

/// From `low` up to, but not including, `high`.
float roll(dice *from, float low, float high);

/// From 0 to `count` - 1.
int pick(dice *from, int count);

/// A value in 0..1 that has nothing to do with its neighbours'.
float speckle(int x, int y);

/// A value in 0..1 that rises and falls smoothly over about `span` pixels. Neither coordinate is negative.
float swell(int x, int y, int span);

#endif
