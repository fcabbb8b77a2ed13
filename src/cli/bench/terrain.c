#include "bench/terrain.h"

#include <math.h>
#include <stdlib.h>

// Tiles 1 to WORKLOAD_CELLS stand still, and the next one loops them.
enum { ANIMATED_TILE = WORKLOAD_CELLS + 1, ROWS_AT_ONCE = TRP_TILE_CHUNK_SIDE };

// The ground fills every cell, the next layer one in 4, and the last one in 16.
static trp_tile tile_at(uint32_t layer, uint32_t x, uint32_t y) {
    uint32_t mixed = (x * 0x9e3779b1U ^ y * 0x85ebca77U) + layer * 0xc2b2ae3dU;
    mixed = (mixed ^ mixed >> 15) * 0x2c1b3c6dU;
    mixed ^= mixed >> 13;
    if ((mixed >> 24) % (1U << 2 * layer) != 0) {
        return 0;
    }
    return (1 + (mixed & 0xffff) % ANIMATED_TILE) | ((mixed >> 16) % 4 == 0 ? TRP_TILE_FLIP_X : 0);
}

static trp_result paint_layer(const terrain *map, trp_scene *scene, uint32_t layer, trp_tile *rows) {
    for (int32_t top = 0; top < map->side; top += ROWS_AT_ONCE) {
        const trp_rect strip = {0, top, map->side, map->side - top < ROWS_AT_ONCE ? map->side - top : ROWS_AT_ONCE};
        for (int32_t y = 0; y < strip.height; y++) {
            for (int32_t x = 0; x < strip.width; x++) {
                rows[y * strip.width + x] = tile_at(layer, (uint32_t)x, (uint32_t)(top + y));
            }
        }
        TRY(trp_tilemap_write(scene, map->maps[layer], strip, rows));
    }
    return TRP_OK;
}

static trp_result add_layer(terrain *map, trp_scene *scene, const workload *looks, uint32_t layer, trp_sheet *sheet,
                            trp_tile *rows) {
    static const trp_rgb tints[TERRAIN_LAYERS] = {{96, 192, 96}, {255, 208, 128}, {128, 160, 255}};
    trp_layer_desc order = trp_layer_desc_default();
    order.order = (int32_t)layer;
    trp_tilemap_desc desc = trp_tilemap_desc_default();
    desc.grid.cell = trp_sheet_describe(sheet)->grid.cell;
    desc.sheet = sheet;
    desc.cells = (trp_rect){0, 0, map->side, map->side};
    desc.tint = tints[layer];
    desc.filter = looks->filter;
    desc.blend = looks->blend;
    TRY(trp_layer_create(scene, &order, &desc.layer));
    TRY(trp_tilemap_create(scene, &desc, &map->maps[layer]));
    TRY(trp_tilemap_define(scene, map->maps[layer], ANIMATED_TILE, 1, &(trp_tile_desc){sheet, .clip = "loop"}));
    return paint_layer(map, scene, layer, rows);
}

trp_result create_terrain(terrain *made, trp_scene *scene, const workload *desc, trp_sheet *sheets[TERRAIN_SHEETS]) {
    workload ground = *desc;
    ground.filled = true;
    TRY(create_workload_sheet(&ground, 0, &sheets[0]));
    TRY(create_workload_sheet(desc, 1, &sheets[1]));
    *made = (terrain){(int32_t)lround(sqrt(desc->actors))};
    trp_tile *rows = calloc((size_t)made->side * ROWS_AT_ONCE, sizeof *rows);
    trp_result result = rows != NULL ? TRP_OK : FAIL_OUT_OF_MEMORY();
    for (uint32_t layer = 0; layer < TERRAIN_LAYERS && result == TRP_OK; layer++) {
        result = add_layer(made, scene, desc, layer, sheets[layer > 0], rows);
    }
    free(rows);
    return result;
}

static float to_and_fro(double distance, double room) {
    return room > 0 ? (float)(room - fabs(fmod(distance, 2 * room) - room)) : 0;
}

trp_camera terrain_camera(const terrain *map, const workload *desc, uint32_t number) {
    const double side = (double)map->side * desc->cell;
    const double distance = (double)desc->scroll * number;
    trp_camera camera = trp_camera_default();
    camera.position = (trp_vec2){to_and_fro(distance, side - screen_of(desc).width),
                                 to_and_fro(distance * 3 / 4, side - screen_of(desc).height)};
    return camera;
}
