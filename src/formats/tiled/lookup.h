// What a world keeps of its map's tiles: to say what a cell holds, and to show any gid that the host puts in one.
#ifndef TRP_TILED_LOOKUP_H
#define TRP_TILED_LOOKUP_H

#include "formats/tiled/model.h"

typedef struct trp_kept_tiles trp_kept_tiles;

/// `sheet` is the stock's, and may be null. Null after an error.
const trp_kept_tiles *trp_tiled_keep_tiles(trp_builder *builder, const trp_tiled_stock *stock, trp_sheet *sheet);

/// Those tiles, by the gids of one map. Null after an error.
const trp_kept_tiles *trp_tiled_keep_gids(const trp_tiled_map *map, const trp_kept_tiles *tiles);

/// Makes a layer's node that of a tile layer.
void trp_tiled_keep_layer(trp_tiled_map *map, const trp_kept_tiles *tiles, const trp_tiled_layer *layer);

/// A tileset's offset, for a tile of `natural` size that is drawn at `size`.
trp_vec2 trp_tiled_scaled_offset(trp_vec2 offset, trp_fit fit, trp_rect natural, trp_vec2 size);

#endif
