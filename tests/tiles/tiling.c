#include "tiling.h"

#include <stdlib.h>

trp_tilemap_desc reel_tiles(void) {
    trp_tilemap_desc desc = trp_tilemap_desc_default();
    desc.grid.cell = (trp_size){REEL_CELL, REEL_CELL};
    desc.sheet = hero_sheet();
    return desc;
}

trp_tilemap add_tilemap(trp_scene *scene, trp_tilemap_desc desc) {
    trp_tilemap map = {0};
    assert_ok(trp_tilemap_create(scene, &desc, &map));
    return map;
}

trp_tile tile_at(const trp_scene *scene, trp_tilemap map, int32_t x, int32_t y) {
    trp_tile tile = 0;
    assert_ok(trp_tilemap_get(scene, map, (trp_point){x, y}, &tile));
    return tile;
}

trp_actor actor_at(const trp_scene *scene, trp_tilemap map, int32_t x, int32_t y) {
    trp_actor actor = {0};
    assert_ok(trp_tilemap_get_actor(scene, map, (trp_point){x, y}, &actor));
    return actor;
}

trp_tilemap_info tilemap_info(const trp_scene *scene, trp_tilemap map) {
    trp_tilemap_info info;
    assert_ok(trp_tilemap_get_info(scene, map, &info));
    return info;
}

void scatter(trp_scene *scene, trp_tilemap map, int32_t side, uint32_t kinds, double empty) {
    trp_tile *tiles = calloc((size_t)side * (size_t)side, sizeof *tiles);
    assert_non_null(tiles);
    dice rolls = {kinds};
    for (int32_t i = 0; i < side * side; i++) {
        tiles[i] = roll_chance(&rolls, empty) ? 0 : 1 + roll_below(&rolls, kinds);
    }
    assert_ok(trp_tilemap_write(scene, map, (trp_rect){0, 0, side, side}, tiles));
    free(tiles);
}

void look_from(trp_scene *scene, float x, float y, float zoom) {
    assert_ok(trp_scene_set_camera(scene, &(trp_camera){{x, y}, .zoom = zoom}));
}

trp_hit hit_at(trp_scene *scene, float x, float y) {
    trp_hit hit;
    assert_ok(trp_view_pick(&(trp_view){scene}, (trp_vec2){x, y}, TRP_PICK_PIXEL, &hit));
    return hit;
}
