// Plays the game from a text file, in fixed steps. README.md lists the commands.
#ifndef GAME_SCRIPT_H
#define GAME_SCRIPT_H

#include "game.h"

#include <troupe/window.h>

/// With a window it shows each step, and ends early if that is closed. With none it draws only the pictures it saves.
void script_play(const char *path, game *play, trp_window *window);

#endif
