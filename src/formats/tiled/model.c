#include "formats/tiled/model.h"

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
        TRP_APPEND(map->loader, map->stock->broken, kept);
    }
    return kept;
}

void trp_tiled_deliver_rest(trp_tiled_map *map, bool used) {
    for (size_t i = 0; i < map->stock->broken.count; i++) {
        trp_loader_deliver(map->loader, map->stock->broken.items[i], used);
    }
}

const char *trp_tiled_object_id(const trp_tiled_map *map, const char *number) {
    const bool in_world = map->node != NULL && map->node->id != NULL;
    return in_world && number != NULL ? trp_loader_format(map->loader, "%s:%s", map->node->id, number) : number;
}

void trp_tiled_stock_free(trp_tiled_stock *stock, const trp_allocator *allocator) {
    trp_map_free(&stock->known_images, allocator);
    trp_map_free(&stock->known_tilesets, allocator);
    trp_map_free(&stock->known_tiles, allocator);
    trp_map_free(&stock->known_templates, allocator);
}
