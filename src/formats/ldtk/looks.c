#include "formats/ldtk/looks.h"

#include "formats/ldtk/tilesets.h"
#include <math.h>

trp_ldtk_look trp_ldtk_plain_look(const trp_ldtk_layer *layer, uint32_t id) {
    const float room = (float)(layer->side - layer->tileset->side);
    return (trp_ldtk_look){id, {layer->pivot.x * room, layer->pivot.y * room}, 1};
}

static bool find_look(const trp_ldtk_layer *layer, trp_tile tile, trp_ldtk_look *look) {
    const uint32_t number = tile & TRP_TILE_NUMBER;
    const uint32_t plain = layer->tileset != NULL ? trp_ldtk_tile_count(layer->tileset) : 0;
    if (number == 0 || number > plain + layer->look_count) {
        return false;
    }
    *look = number <= plain ? trp_ldtk_plain_look(layer, number - 1) : layer->looks[number - 1 - plain];
    return true;
}

static trp_result describe(void *context, trp_tile number, trp_tile_desc *desc) {
    const trp_ldtk_layer *layer = context;
    trp_ldtk_look look;
    if (!find_look(layer, number, &look) || !trp_ldtk_find_frame(layer->tileset, look.id, &desc->frame)) {
        return TRP_ERROR_NOT_FOUND;
    }
    const float side = (float)layer->tileset->side;
    desc->sheet = layer->tileset->sheet;
    desc->size = (trp_vec2){side * layer->scale, side * layer->scale};
    desc->offset = (trp_vec2){look.shift.x * layer->scale, (look.shift.y + side - (float)layer->side) * layer->scale};
    desc->transparency = 1 - look.opacity;
    return TRP_OK;
}

static void identify(const trp_tile_layer *tile_layer, trp_point at, trp_tile tile, trp_cell *cell) {
    const trp_ldtk_layer *layer = (const trp_ldtk_layer *)tile_layer;
    trp_ldtk_look look;
    if (find_look(layer, tile, &look)) {
        cell->tileset = layer->tileset->node;
        cell->id = look.id;
        cell->tile = trp_ldtk_find_tile_node(layer->tileset, look.id);
    }
    if (layer->values != NULL && at.x >= 0 && at.x < layer->cells.width && at.y >= 0 && at.y < layer->cells.height) {
        cell->value = layer->values[(size_t)at.y * (size_t)layer->cells.width + (size_t)at.x];
    }
}

trp_tile_layer trp_ldtk_tile_layer(trp_ldtk_layer *layer) {
    return (trp_tile_layer){{describe, layer}, identify};
}

int32_t trp_ldtk_scaled_side(const trp_ldtk_layer *layer) {
    const float side = (float)layer->side * layer->scale;
    return fabsf(side - roundf(side)) < 1e-4F ? (int32_t)lroundf(side) : 0;
}

trp_actor_desc trp_ldtk_tile_actor(const trp_ldtk_layer *layer, const trp_ldtk_tile *tile) {
    trp_ldtk_look look = {0};
    trp_actor_desc actor = trp_actor_desc_default();
    find_look(layer, tile->tile, &look);
    trp_ldtk_find_frame(layer->tileset, look.id, &actor.source.index);
    actor.source.sheet = layer->tileset->sheet;
    const float half = (float)layer->tileset->side / 2;
    actor.position = (trp_vec2){((float)(tile->cell.x * layer->side) + look.shift.x + half) * layer->scale,
                                ((float)(tile->cell.y * layer->side) + look.shift.y + half) * layer->scale};
    actor.scale = (trp_vec2){(tile->tile & TRP_TILE_FLIP_X) != 0 ? -layer->scale : layer->scale,
                             (tile->tile & TRP_TILE_FLIP_Y) != 0 ? -layer->scale : layer->scale};
    actor.opacity = look.opacity;
    return actor;
}
