// Tiled's .world files: several maps in one scene.
#include "support/maps.h"
#include "support/metered.h"
#include <string.h>

#define SHARED_TILESET "<tileset firstgid='1' source='set.tsx'/>"
#define DOOR                                                                                                           \
    "<objectgroup name='things'><object id='1' gid='2' x='0' y='8'><properties>"                                       \
    "<property name='self' type='object' value='1'/></properties></object></objectgroup>"

static void write_map(const char *name, const char *more, const char *layers) {
    write_quoted("set.tsx",
                 "<tileset tilewidth='8' tileheight='8'><image source='tiles.png'/><tile id='2'/></tileset>");
    write_quoted(name, map_text(2, 1, more, text_of(SHARED_TILESET "%s", layers)));
}

static const char *entry(const char *name, int x, int y) {
    return text_of("{'fileName': '%s', 'x': %d, 'y': %d},", name, x, y);
}

static const char *world_of(const char *first, const char *second) {
    return text_of("{'type': 'world', 'maps': [%s%s]}", first, second);
}

static void a_world_is_drawn_whole(void **state) {
    trp_picture expected = {0};
    assert_ok(trp_picture_load(SOURCE_FOLDER "/tests/formats/tiled_world/expected.png", NULL, &expected));
    const open_map world =
        open_map_file(renderer_of(state), SOURCE_FOLDER "/tests/formats/tiled_world/all.world", (trp_world_options){0});
    assert_string_equal(world.problems, "");
    assert_int_equal(picture_difference(draw_map(), &expected), 0);
    trp_picture_destroy(&expected);
}

static void a_later_map_lies_over_all_layers_of_an_earlier_one(void **state) {
    write_map("a.tmx", "backgroundcolor='#ff0000'", text_of("%s%s", csv_layer("", "1,1"), csv_layer("", "2,2")));
    write_map("b.tmx", "", csv_layer("offsetx='1'", "3,3"));
    const open_map world = open_clean_map(renderer_of(state), world_of(entry("a.tmx", -8, -4), entry("b.tmx", 0, 0)));
    assert_memory_equal(&world.info->bounds, &((trp_box){-8, -4, 24, 12}), sizeof(trp_box));
    const trp_picture *picture = draw_map();
    assert_pixel(picture, 8, 4, tiles_pixel(8, 4));
    assert_pixel(picture, 9, 4, tiles_pixel(16, 0));
    assert_pixel(picture, 0, 11, (trp_rgba){0});
}

static void parallax_starts_from_each_maps_own_origin(void **state) {
    write_map("a.tmx", "parallaxoriginx='8' parallaxoriginy='4'", csv_layer("parallaxx='0.5' parallaxy='2'", "1,2"));
    open_clean_map(renderer_of(state), world_of(entry("a.tmx", 100, 60), ""));
    assert_pixel(draw_map(), 8, 0, tiles_pixel(8, 0));
}

static void a_repeating_image_fills_the_world(void **state) {
    write_map("a.tmx", "", "");
    write_map("b.tmx", "", "<imagelayer repeatx='1' repeaty='1'><image source='tiles.png'/></imagelayer>");
    open_clean_map(renderer_of(state), world_of(entry("a.tmx", 0, 0), entry("b.tmx", 70, 20)));
    assert_pixel(draw_map(), 0, 0, tiles_pixel(26, 12));
}

static void each_map_is_a_node_with_its_own_objects_and_cells(void **state) {
    write_map("a.tmx", "", text_of("%s" DOOR, csv_layer("", "1,3")));
    write_quoted("sub/b.tmx",
                 map_text(2, 1, "", text_of("<tileset firstgid='5' source='../set.tsx'/>%s", csv_layer("", "7,0"))));
    const char *twice = text_of("%s%s", entry("a.tmx", 0, 0), entry("a.tmx", 0, 8));
    const open_map world = open_clean_map(renderer_of(state), world_of(twice, entry("sub/b.tmx", 16, 0)));
    assert_string_equal(world.info->root->type, "world");
    const trp_node *second = trp_node_child(world.info->root, 1);
    assert_ptr_equal(second, trp_world_find(world.world, "map:1"));
    assert_string_equal(second->name, "a.tmx");
    assert_true(second->position.x == 0 && second->position.y == 8 && second->size.x == 16);
    const trp_node *door = trp_world_find(world.world, "map:1:1");
    assert_ptr_equal(door->parent->parent, second);
    assert_ptr_equal(trp_node_attribute(door, "self")->node, door);
    assert_ptr_equal(trp_world_node_of(world.world, trp_node_actor(door)), door);

    const trp_node *tile = trp_world_find(world.world, "tile:0:2");
    assert_non_null(tile);
    assert_ptr_equal(trp_node_cell(world.info->layers[2].node, (trp_point){1, 0}).tile, tile);
    assert_ptr_equal(trp_node_cell(world.info->layers[4].node, (trp_point){0, 0}).tile, tile);
    assert_null(trp_world_find(world.world, "tileset:1"));
    assert_int_equal(world.info->file_count, 4);
}

static void maps_that_embed_one_image_share_it(void **state) {
    write_quoted("a.tmx", map_text(1, 1, "", text_of(MAP_TILESET "%s", csv_layer("", "1"))));
    write_quoted("b.tmx", map_text(1, 1, "", text_of(MAP_TILESET "%s", csv_layer("", "2"))));
    const open_map world = open_clean_map(renderer_of(state), world_of(entry("a.tmx", 0, 0), entry("b.tmx", 8, 0)));
    assert_int_equal(world.info->sheet_count, 1);
    assert_int_equal(trp_sheet_describe(world.info->sheets[0])->image_count, 1);
}

static void a_shared_template_follows_each_maps_grid(void **state) {
    write_quoted("line.tx", "<template><object><polyline points='0,0 8,0'/></object></template>");
    const char *objects = "<objectgroup><object id='1' template='line.tx'/></objectgroup>";
    write_map("a.tmx", "", objects);
    write_quoted("b.tmx", text_of("<map orientation='isometric' width='1' height='1' tilewidth='16' tileheight='8'>"
                                  "%s</map>",
                                  objects));
    const open_map world = open_clean_map(renderer_of(state), world_of(entry("a.tmx", 0, 0), entry("b.tmx", 0, 0)));
    assert_true(trp_world_find(world.world, "map:0:1")->points[1].y == 0);
    assert_true(trp_world_find(world.world, "map:1:1")->points[1].y == 4);
}

// As "NAME X,Y" for each map that the pattern finds, or else the problems.
static const char *found_by(void **state, const char *regexp) {
    const char *path = write_quoted(
        "found/all.world",
        text_of("{'patterns': [{'regexp': '%s', 'multiplierX': 16, 'multiplierY': -8, 'offsetX': 1}]}", regexp));
    const open_map world = open_map_file(renderer_of(state), path, (trp_world_options){0});
    const char *found = world.problems;
    for (size_t i = 0; world.info != NULL && trp_node_child(world.info->root, i) != NULL; i++) {
        const trp_node *map = trp_node_child(world.info->root, i);
        found = text_of("%s%s %.0f,%.0f;", found, map->name, map->position.x, map->position.y + 0.0);
    }
    return found;
}

static void patterns_find_maps_beside_the_world(void **state) {
    static const char *const names[] = {"ow-p002-n010.tmx", "B_-1_2.tmx",  "a_12_3.tmx",   "é45.tmx",
                                        "._a_1_1.tmx",      "a_7_7.tmx/x", "a_1_1.tmx.bak"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_quoted(text_of("found/%s", names[i]), map_text(1, 1, "", ""));
    }
    static const char *const cases[][2] = {
        {"ow-p0*(\\\\d+)-n0*(\\\\d+)\\\\.tmx", "ow-p002-n010.tmx 33,-80;"},
        {"_(-?[0-9]+)_([^.]+)\\\\.tmx$", "a_12_3.tmx 193,-24;B_-1_2.tmx -15,-16;"},
        {"^\\\\w_(\\\\d{2,})_(\\\\d{1}).*", "a_12_3.tmx 193,-24;"},
        {"^.(\\\\d)(\\\\d)", "é45.tmx 65,-40;"},
        {"é+(\\\\d*)(\\\\d)", "é45.tmx 65,-40;"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(found_by(state, cases[i][0]), cases[i][1]);
    }
}

static void a_pattern_that_cannot_be_followed_is_refused_by_name(void **state) {
    write_text(text_of("found/%0200d", 0), "");
    static const char *const cases[][2] = {
        {"(\\\\d)(\\\\d)|x", "not supported from \"|x\" on"},
        {"(?:a)(\\\\d)(\\\\d)", "not supported from \"(?:a)"},
        {"(\\\\d+?)(\\\\d)", "not supported from \"?)"},
        {"(\\\\d)+(\\\\d)", "not supported from \"+("},
        {"\\\\b(\\\\d)(\\\\d)", "not supported from \"\\b"},
        {"(\\\\d)([a", "not supported from \"\" on"},
        {"(\\\\d)", "must have two groups"},
        {"(0*)0*0*0*0*0*0*0*0*0*0*0*(0*)z", "no file beside it matches a pattern"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(found_by(state, cases[i][0]), cases[i][1]);
    }
    const char *text = "{\"patterns\": [{\"regexp\": \"(1)(2)\"}]}";
    const trp_world_options from_memory = {.content = {text, strlen(text)}};
    assert_outcome(open_map_file(renderer_of(state), "nowhere/all.world", from_memory), TRP_ERROR_UNSUPPORTED,
                   "in a local folder");
}

static void a_map_that_cannot_be_used_is_named(void **state) {
    trp_renderer *renderer = renderer_of(state);
    write_map("a.tmx", "", "");
    const char *good = entry("a.tmx", 0, 0);
    assert_outcome(open_map_text(renderer, world_of(good, entry("gone.tmx", 0, 0))), TRP_ERROR_NOT_FOUND,
                   "maps[1].fileName: cannot find the map \"gone.tmx\"");
    assert_outcome(open_map_text(renderer, world_of(good, entry("set.tsx", 0, 0))), TRP_ERROR_FORMAT,
                   "\"set.tsx\" is not a Tiled map");
    assert_outcome(open_map_text(renderer, world_of(entry("map", 0, 0), "")), TRP_ERROR_FORMAT, "is not a Tiled map");
    assert_outcome(open_map_text(renderer, world_of(good, entry("a.tmx", 1 << 25, 0))), TRP_ERROR_LIMIT, "reaches");
    assert_outcome(open_map_text(renderer, world_of("", "")), TRP_ERROR_FORMAT, "the world has no maps");
}

static const char *world_with(int count) {
    const char *layer = csv_layer("", "1,2");
    write_map("a.tmx", "", text_of("%s%s%s%s%s%s", layer, layer, layer, layer, layer, layer));
    const char *entries = "";
    for (int i = 0; i < count; i++) {
        entries = text_of("%s%s", entries, entry("a.tmx", i % 20 * 16, i / 20 * 8));
    }
    return world_of(entries, "");
}

static void hundreds_of_maps_load_up_to_the_limits(void **state) {
    assert_int_equal(open_clean_map(renderer_of(state), world_with(400)).info->layer_count, 2400);
    assert_pixel(draw_map(), 319, 159, tiles_pixel(15, 7));
    assert_outcome(open_map_text(renderer_of(state), world_with(683)), TRP_ERROR_LIMIT, "more than 4095 layers");
    metered run = {0};
    start_metered(&run, (trp_limits){.file_bytes = 1 << 16});
    assert_outcome(open_map_text(run.renderer, world_with(400)), TRP_ERROR_LIMIT, "limit file_bytes");
    stop_metered(&run);
}

static void failed_allocations_leak_nothing(void **state) {
    (void)state;
    write_tiles();
    write_map("m_1_2.tmx", "", text_of("%s" DOOR, csv_layer("", "1,3")));
    for (int padding = 0; padding < 2048; padding += 256) {
        const char *world = text_of("{'pad': '%*s', 'maps': [%s], 'patterns': [{'regexp': 'm_(.)_(.)'}]}", padding, "",
                                    entry("m_1_2.tmx", 0, 0));
        check_each_failure(write_quoted("all.world", world));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_ONE(a_world_is_drawn_whole),
        MAP_ONE(a_later_map_lies_over_all_layers_of_an_earlier_one),
        MAP_ONE(parallax_starts_from_each_maps_own_origin),
        MAP_ONE(a_repeating_image_fills_the_world),
        MAP_NULL(each_map_is_a_node_with_its_own_objects_and_cells),
        MAP_NULL(maps_that_embed_one_image_share_it),
        MAP_NULL(a_shared_template_follows_each_maps_grid),
        MAP_NULL(patterns_find_maps_beside_the_world),
        MAP_NULL(a_pattern_that_cannot_be_followed_is_refused_by_name),
        MAP_NULL(a_map_that_cannot_be_used_is_named),
        MAP_ONE(hundreds_of_maps_load_up_to_the_limits),
        cmocka_unit_test(failed_allocations_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
