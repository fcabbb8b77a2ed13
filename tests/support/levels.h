// LDtk projects in tests, as text for open_map_text().
#ifndef SUPPORT_LEVELS_H
#define SUPPORT_LEVELS_H

#include "support/maps.h"

/// tiles.png as the tileset "T", with the uid 1.
#define LEVEL_TILESET                                                                                                  \
    "{'uid': 1, 'identifier': 'T', 'relPath': 'tiles.png', 'pxWid': 32, 'pxHei': 16, 'tileGridSize': 8}"

/// Each argument is the items of a list.
const char *project_text(const char *tilesets, const char *layer_definitions, const char *levels);

/// A level of 32 x 16. `more` is members, each with a comma after it, which count before the usual ones.
const char *level_text(const char *name, const char *more, const char *layers);

/// A Tiles layer of 4 x 2 cells of 8 x 8, with the tileset 1 and the definition 2. `more` is as above.
const char *layer_text(const char *name, const char *more, const char *tiles);

/// A project with LEVEL_TILESET and one level.
const char *one_level(const char *layer_definitions, const char *layers);

const trp_node *level_layer(const open_map *map, const char *name);

#endif
