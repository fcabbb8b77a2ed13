// The game playing itself by the wall clock, to see that it can go on for ever.
#ifndef GAME_SOAK_H
#define GAME_SOAK_H

#include "game.h"

#include <troupe/window.h>

/// Draws at most `rate` frames a second for `seconds`, and prints its memory now and then. `window` may be null.
void soak(game *play, trp_window *window, double seconds, double rate);

/// Prints the process's resident size and troupe's cache statistics on one line.
void print_memory(const trp_renderer *renderer, const char *when);

#endif
