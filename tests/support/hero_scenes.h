// Two small scenes for commands to draw, made of the hero sheet in command_output.h.
#ifndef SUPPORT_HERO_SCENES_H
#define SUPPORT_HERO_SCENES_H

#include "support/command_output.h"

/// A map of 3 x 2 tiles from tiles.tsx, in one layer "ground". Tile 1 is red, 2 green and 3 blue; 4 is as `walk`.
const char *hero_map(const char *tiles);

/// A cmocka set-up that writes the hero sheet, tiles.tsx and these:
/// - map.tmx: red, nothing and blue above two of nothing and green.
/// - game.json, with a screen of 24 x 16. Its layout "title" has a blue square. It starts on "field", 48 x 32 and
///   black, where "bob" of class "Walker" walks in the bottom left corner, and a blue square lies at the top right.
int write_hero_scenes(void **state);

#endif
