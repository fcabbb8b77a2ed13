// The images that a map names, and the one sheet that holds the frames it shows.
#ifndef TRP_TILED_IMAGES_H
#define TRP_TILED_IMAGES_H

#include "formats/tiled/model.h"

/// Finds and measures the image of a tileset, a tile or an image layer. Null if it has none, and after an error.
/// Errors of the image's file are not reported, but put in `broken`.
trp_tiled_image *trp_tiled_read_image(trp_tiled_map *map, const trp_element *owner, trp_held **broken);

/// Puts a tile that has a picture in the sheet.
trp_frame_index trp_tiled_frame_of(trp_tiled_map *map, trp_tiled_tile *tile);

/// Does so with its animation too, and returns it under the flips of `gid`.
trp_tiled_stamp trp_tiled_use_tile(trp_tiled_map *map, trp_tiled_tile *tile, uint32_t gid);

/// Null if the map shows nothing, and after an error.
trp_sheet *trp_tiled_create_sheet(trp_tiled_map *map);

#endif
