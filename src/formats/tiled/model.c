#include "formats/tiled/model.h"

void trp_tiled_map_free(trp_tiled_map *map) {
    const trp_allocator *allocator = &map->loader->options.read.allocator;
    trp_free(allocator, map->cells.items);
    trp_map_free(&map->known_images, allocator);
    trp_map_free(&map->known_tilesets, allocator);
    trp_map_free(&map->known_tiles, allocator);
    trp_map_free(&map->known_templates, allocator);
}
