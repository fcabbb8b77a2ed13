// What every file of the game uses: stopping on an error, vectors and dice.
#ifndef GAME_COMMON_H
#define GAME_COMMON_H

#include <troupe/troupe.h>

/// The logical screen, in the art's pixels.
enum { SCREEN_WIDTH = 640, SCREEN_HEIGHT = 360 };

/// Ends the program, with troupe's message, unless a call succeeded. troupe itself never exits.
void must(trp_result result);

/// Zeroed memory, or the end of the program.
void *allocate(size_t count, size_t size);

trp_vec2 plus(trp_vec2 a, trp_vec2 b);
trp_vec2 minus(trp_vec2 a, trp_vec2 b);
trp_vec2 times(trp_vec2 vector, float factor);
float distance(trp_vec2 a, trp_vec2 b);
bool box_holds(trp_box box, trp_vec2 point);

/// The point at a fraction of a box's width and height.
trp_vec2 box_point(trp_box box, float across, float down);

/// Repeatable randomness, so that a script always plays the same game. Any state is a seed.
typedef struct dice {
    uint32_t state;
} dice;

float roll(dice *luck, float low, float high);

/// A point in the circle of radius 1.
trp_vec2 roll_in_circle(dice *luck);

#endif
