// A player that needs no hands. It looks at the game, and then only points and clicks.
#ifndef GAME_AUTOPILOT_H
#define GAME_AUTOPILOT_H

#include "game.h"

typedef struct autopilot {
    dice luck;
    float pause; ///< Seconds until its next click.
    trp_vec2 pointer;
} autopilot;

input autopilot_play(autopilot *pilot, const game *play, float seconds);

#endif
