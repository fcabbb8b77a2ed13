#include "chance.h"

static float scramble(uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x45d9f3bU;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6dU;
    return (float)(bits >> 8) / (float)(1 << 24);
}

float roll(dice *from, float low, float high) {
    from->state += 0x9e3779b9U;
    return low + (high - low) * scramble(from->state);
}

int pick(dice *from, int count) {
    return (int)roll(from, 0, (float)count) % count;
}

float speckle(int x, int y) {
    return scramble((uint32_t)x * 0x27d4eb2fU + (uint32_t)y * 0x165667b1U + 1);
}

static float ease(float from, float to, float part) {
    return from + (to - from) * part * part * (3 - 2 * part);
}

float swell(int x, int y, int span) {
    const int column = x / span;
    const int row = y / span;
    const float across = (float)(x % span) / (float)span;
    return ease(ease(speckle(column, row), speckle(column + 1, row), across),
                ease(speckle(column, row + 1), speckle(column + 1, row + 1), across), (float)(y % span) / (float)span);
}
