#include "support/levels.h"

const char *project_text(const char *tilesets, const char *layer_definitions, const char *levels) {
    return text_of("{'defs': {'tilesets': [%s], 'layers': [%s]}, 'levels': [%s]}", tilesets, layer_definitions, levels);
}

const char *level_text(const char *name, const char *more, const char *layers) {
    return text_of("{%s 'identifier': '%s', 'pxWid': 32, 'pxHei': 16, 'layerInstances': [%s]}", more, name, layers);
}

const char *layer_text(const char *name, const char *more, const char *tiles) {
    return text_of("{%s '__identifier': '%s', '__type': 'Tiles', '__cWid': 4, '__cHei': 2, '__gridSize': 8,"
                   " '__tilesetDefUid': 1, 'layerDefUid': 2, 'gridTiles': [%s]}",
                   more, name, tiles);
}

const char *one_level(const char *layer_definitions, const char *layers) {
    return project_text(LEVEL_TILESET, layer_definitions, level_text("L", "", layers));
}

const trp_node *level_layer(const open_map *map, const char *name) {
    trp_world_layer layer;
    assert_ok(trp_world_find_layer(map->world, name, &layer));
    return layer.node;
}
