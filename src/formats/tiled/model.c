#include "formats/tiled/model.h"

#include "base/list.h"

typedef struct memo {
    trp_map_node node;
    _Alignas(max_align_t) unsigned char value[];
} memo;

void *trp_tiled_recall(const trp_map *known, trp_bytes key) {
    trp_map_node *node = trp_map_find(known, key);
    return node != NULL ? TRP_OWNER(node, memo, node)->value : NULL;
}

void *trp_tiled_remember(trp_tiled_map *map, trp_map *known, trp_bytes key, size_t size) {
    trp_loader *loader = map->loader;
    memo *made = trp_loader_allocate(loader, 1, sizeof *made + size);
    key.data = trp_loader_copy(loader, key.data, key.size);
    if (made == NULL || key.data == NULL) {
        return NULL;
    }
    const trp_result result = trp_map_insert(known, &loader->options.read.allocator, &made->node, key);
    return trp_loader_check(loader, result) ? made->value : NULL;
}

void trp_tiled_map_free(trp_tiled_map *map) {
    const trp_allocator *allocator = &map->loader->options.read.allocator;
    trp_free(allocator, map->cells.items);
    trp_map_free(&map->known_images, allocator);
    trp_map_free(&map->known_tilesets, allocator);
    trp_map_free(&map->known_tiles, allocator);
    trp_map_free(&map->known_templates, allocator);
}
