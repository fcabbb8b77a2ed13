// A map's tile layers as tilemaps: editing them, sorting them, and oblique grids.
#include "support/maps.h"

static trp_tilemap first_tilemap(open_map map) {
    return trp_node_tilemap(map.info->layers[0].node, 0);
}

// `tile` counts from 0, as in tiles.png.
static void check_tile_at(const trp_picture *picture, trp_point corner, int32_t tile) {
    for (int32_t i = 0; i < 8 * 8; i++) {
        assert_pixel(picture, corner.x + i % 8, corner.y + i / 8,
                     tiles_pixel(tile % 4 * 8 + i % 8, tile / 4 * 8 + i / 8));
    }
}

// As in Tiled, a tile stands on the bottom left corner of its parallelogram.
static void an_oblique_map_shifts_each_row_and_column(void **state) {
    static const struct {
        const char *map;
        trp_size size;
        trp_point first, second;
    } maps[] = {
        {"skewx='4' width='1' height='2'", {16, 16}, {4, 0}, {8, 8}},
        {"skewy='3' width='2' height='1'", {16, 14}, {0, 0}, {8, 3}},
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        const open_map map = open_clean_map(
            renderer_of(state), text_of("<map orientation='oblique' %s tilewidth='8' tileheight='8'>%s%s</map>",
                                        maps[i].map, MAP_TILESET, csv_layer("", "1,2")));
        const trp_picture *picture = draw_map();
        assert_int_equal(picture->width, maps[i].size.width);
        assert_int_equal(picture->height, maps[i].size.height);
        check_tile_at(picture, maps[i].first, 0);
        check_tile_at(picture, maps[i].second, 1);
        const trp_point last = {map.info->cells.width - 1, map.info->cells.height - 1};
        const trp_point found = trp_world_to_cell(map.world, trp_world_from_cell(map.world, last));
        assert_memory_equal(&found, &last, sizeof last);
    }
}

static void a_cell_takes_any_tile_of_the_maps_tilesets(void **state) {
    const char *spare = "<tileset firstgid='20' name='spare' tilewidth='8' tileheight='8'><image source='tiles.png'/>"
                        "<tile id='5' class='Lava'/></tileset>";
    const open_map map = open_clean_map(renderer_of(state),
                                        map_text(3, 1, "", text_of(MAP_TILESET "%s%s", spare, csv_layer("", "1,0,1"))));
    assert_ok(trp_tilemap_set(map.scene, first_tilemap(map), (trp_point){0, 0}, 7));
    assert_ok(trp_tilemap_set(map.scene, first_tilemap(map), (trp_point){1, 0}, 25));
    assert_ok(trp_tilemap_set(map.scene, first_tilemap(map), (trp_point){2, 0}, 0));
    assert_int_equal(trp_tilemap_set(map.scene, first_tilemap(map), (trp_point){2, 0}, 9), TRP_ERROR_NOT_FOUND);
    assert_int_equal(trp_tilemap_set(map.scene, first_tilemap(map), (trp_point){3, 0}, 1), TRP_ERROR_ARGUMENT);

    const trp_picture *picture = draw_map();
    check_tile_at(picture, (trp_point){0, 0}, 6);
    check_tile_at(picture, (trp_point){8, 0}, 5);
    assert_pixel(picture, 20, 4, (trp_rgba){0});
    const trp_cell lava = trp_node_cell(map.info->layers[0].node, (trp_point){1, 0});
    assert_string_equal(lava.tileset->name, "spare");
    assert_int_equal(lava.id, 5);
    assert_string_equal(lava.tile->class_name, "Lava");
    assert_null(trp_node_cell(map.info->layers[0].node, (trp_point){2, 0}).tileset);
}

static void a_tile_sorts_by_its_middle_and_its_sort_offset(void **state) {
    const char *tileset =
        "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='tiles.png'/><tile id='1'>"
        "<properties><property name='sort_offset' type='float' value='3'/></properties></tile></tileset>";
    const open_map map =
        open_clean_map(renderer_of(state), map_text(2, 1, "", text_of("%s%s", tileset, csv_layer("", "1,2"))));
    trp_layer_desc sorted;
    assert_ok(trp_layer_get(map.scene, map.info->layers[0].layer, &sorted));
    sorted.y_sorted = true;
    assert_ok(trp_layer_set(map.scene, map.info->layers[0].layer, &sorted));
    trp_actor_desc desc = trp_actor_desc_default();
    desc.source.url = scratch_path("tiles.png");
    desc.tint = (trp_rgb){0};
    desc.layer = map.info->layers[0].layer;
    trp_actor shadow;
    assert_ok(trp_actor_create(map.scene, &desc, &shadow));
    const trp_rgba black = {0, 0, 0, 255};
    for (int32_t covered = 0; covered <= 2; covered++) {
        assert_ok(trp_actor_set_position(map.scene, shadow, (trp_vec2){8, 2 + 3 * (float)covered}));
        const trp_picture *picture = draw_map();
        assert_pixel(picture, 4, 4, covered >= 1 ? black : tiles_pixel(4, 4));
        assert_pixel(picture, 12, 4, covered >= 2 ? black : tiles_pixel(12, 4));
    }
}

static void a_halting_tile_sends_its_event_only_as_an_actor(void **state) {
    const char *tileset = "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='tiles.png'/><tile id='0'>"
                          "<animation><frame tileid='0' duration='100'/><frame tileid='3' duration='0'/></animation>"
                          "</tile></tileset>";
    const open_map map =
        open_clean_map(renderer_of(state), map_text(2, 1, "", text_of("%s%s", tileset, csv_layer("", "1,1"))));
    const trp_actor lifted = trp_node_cell(map.info->layers[0].node, (trp_point){1, 0}).actor;
    assert_ok(trp_actor_set_opacity(map.scene, lifted, 1));
    assert_ok(trp_scene_advance(map.scene, 1));
    const trp_events events = trp_scene_events(map.scene);
    assert_int_equal(events.count, 1);
    assert_int_equal(events.items[0].actor.id, lifted.id);
    const trp_picture *picture = draw_map();
    check_tile_at(picture, (trp_point){0, 0}, 3);
    check_tile_at(picture, (trp_point){8, 0}, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_EACH(an_oblique_map_shifts_each_row_and_column),
        MAP_ONE(a_cell_takes_any_tile_of_the_maps_tilesets),
        MAP_ONE(a_tile_sorts_by_its_middle_and_its_sort_offset),
        MAP_ONE(a_halting_tile_sends_its_event_only_as_an_actor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
