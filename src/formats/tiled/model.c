#include "formats/tiled/model.h"

#include <zstd.h>

trp_held *trp_tiled_begin_holding(trp_tiled_map *map, trp_held *held) {
    trp_held *outer = map->loader->held;
    map->loader->held = held;
    return outer;
}

trp_held *trp_tiled_end_holding(trp_tiled_map *map, trp_held *outer) {
    const trp_held *held = map->loader->held;
    map->loader->held = outer;
    trp_held *kept = held->errors.count > 0 ? trp_loader_allocate(map->loader, 1, sizeof *kept) : NULL;
    if (kept != NULL) {
        *kept = *held;
        TRP_APPEND(map->loader, map->broken, kept);
    }
    return kept;
}

void trp_tiled_deliver_rest(trp_tiled_map *map, bool used) {
    for (size_t i = 0; i < map->broken.count; i++) {
        trp_loader_deliver(map->loader, map->broken.items[i], used);
    }
}

void trp_tiled_map_free(trp_tiled_map *map) {
    const trp_allocator *allocator = &map->loader->options.read.allocator;
    ZSTD_freeDCtx(map->zstd);
    trp_map_free(&map->known_images, allocator);
    trp_map_free(&map->known_tilesets, allocator);
    trp_map_free(&map->known_tiles, allocator);
    trp_map_free(&map->known_templates, allocator);
}
