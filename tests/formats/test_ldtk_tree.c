// What a game asks of an LDtk project: its levels, cells, entities and fields.
#include "support/levels.h"
#include <troupe/tilemap.h>

#define assert_vector(vector, first, second) assert_true((vector).x == (first) && (vector).y == (second))

static const trp_node *referred(const trp_node *node, const char *name) {
    const trp_attribute *attribute = trp_node_attribute(node, name);
    assert_non_null(attribute);
    assert_int_equal(attribute->kind, TRP_ATTRIBUTE_NODE);
    assert_non_null(attribute->node);
    return attribute->node;
}

static const char *entity_layer(const char *entities) {
    return layer_text("things", text_of("'__type': 'Entities', 'entityInstances': [%s],", entities), "");
}

static void the_levels_of_all_worlds_are_layouts(void **state) {
    const char *project =
        text_of("{'defs': {}, 'levels': [], 'worlds': [{'identifier': 'Land', 'iid': 'w1', 'levels': [%s]},"
                " {'identifier': 'Sea', 'worldLayout': 'Free', 'levels': [%s]}]}",
                level_text("Start", "'iid': 'a',", ""), level_text("Start", "'iid': 'b', 'pxWid': 5,", ""));
    const open_map map = open_clean_map(renderer_of(state), project);
    assert_int_equal(map.info->layout_count, 2);
    assert_ptr_equal(map.info->layout->parent, trp_world_find(map.world, "w1"));
    assert_ok(trp_world_show_layout(map.world, "b"));
    assert_int_equal(map.info->size.width, 5);
    assert_string_equal(map.info->layout->parent->name, "Sea");
    assert_string_equal(trp_node_text(map.info->layout->parent, "@layout", ""), "Free");
}

static void a_level_has_a_place_fields_and_neighbours(void **state) {
    const char *first = "'uid': 3, 'worldX': -32, 'worldY': 48, 'worldDepth': 2, '__neighbours': [{'dir': 'e', "
                        "'levelIid': 'b'}], 'fieldInstances': [{'__identifier': 'song', '__value': 'calm'}],";
    const char *second = "'iid': 'b', '__neighbours': [{'dir': 'w', 'levelUid': 3}],";
    const char *levels = text_of("%s, %s", level_text("A", first, ""), level_text("B", second, ""));
    const open_map map = open_clean_map(renderer_of(state), project_text("", "", levels));
    const trp_node *level = map.info->layout;
    assert_vector(level->position, -32, 48);
    assert_vector(level->size, 32, 16);
    assert_true(trp_node_number(level, "@depth", 0) == 2);
    assert_string_equal(trp_node_text(level, "song", ""), "calm");
    assert_string_equal(trp_node_child(level, 0)->name, "e");
    const trp_node *east = referred(trp_node_child(level, 0), "@level");
    assert_ptr_equal(east, map.info->layouts[1]);
    assert_ptr_equal(referred(trp_node_child(east, 0), "@level"), level);
}

static void a_cell_gives_its_frontmost_tile_with_its_data_and_tags(void **state) {
    const char *tileset = "{'uid': 1, 'identifier': 'T', 'relPath': 'tiles.png', 'tileGridSize': 8, 'customData': ["
                          "{'tileId': 6, 'data': 'hot'}], 'enumTags': [{'enumValueId': 'Solid', 'tileIds': [6, 2]}]}";
    const char *tiles = "{'px': [8, 8], 't': 1}, {'px': [9, 7], 't': 6, 'f': 3, 'a': 0.5}, {'px': [0, 0], 't': 3}";
    const open_map map =
        open_clean_map(renderer_of(state), project_text(tileset, "", level_text("L", "", layer_text("a", "", tiles))));
    const trp_cell cell = trp_node_cell(level_layer(&map, "a"), trp_world_to_cell(map.world, (trp_vec2){12, 12}));
    assert_int_equal(cell.id, 6);
    assert_ptr_equal(cell.tileset, trp_world_find(map.world, "tileset:T"));
    assert_ptr_equal(cell.tile, trp_world_find(map.world, "tile:T:6"));
    assert_string_equal(trp_node_text(cell.tile, "@data", ""), "hot");
    assert_true(trp_node_number(cell.tile, "Solid", 0) == 1);
    assert_true(trp_actor_exists(map.scene, cell.actor));
    assert_true(trp_node_number(trp_world_find(map.world, "tile:T:2"), "Solid", 0) == 1);
    assert_null(trp_node_cell(level_layer(&map, "a"), (trp_point){0, 0}).tile);
    assert_null(trp_node_cell(level_layer(&map, "a"), (trp_point){1, 0}).tileset);
}

static void a_game_can_put_any_tile_in_a_layer(void **state) {
    const open_map map = open_clean_map(renderer_of(state), one_level("", layer_text("a", "", "")));
    const trp_tilemap tilemap = trp_node_tilemap(level_layer(&map, "a"), 0);
    assert_ok(trp_tilemap_set(map.scene, tilemap, (trp_point){3, 1}, 5 + 1));
    assert_pixel(draw_map(), 24, 8, tiles_pixel(8, 8));
    assert_int_equal(trp_node_cell(level_layer(&map, "a"), (trp_point){3, 1}).id, 5);
    assert_int_equal(trp_tilemap_set(map.scene, tilemap, (trp_point){0, 0}, 8 + 1), TRP_ERROR_NOT_FOUND);
}

static size_t tilemaps_for(void **state, const char *more, const char *tiles) {
    const open_map map = open_clean_map(renderer_of(state), one_level("", layer_text("a", more, tiles)));
    size_t count = 0;
    while (trp_node_tilemap(level_layer(&map, "a"), count).id != 0) {
        count++;
    }
    return count;
}

static void tiles_take_as_few_tilemaps_as_their_order_allows(void **state) {
    assert_int_equal(tilemaps_for(state, "", "{'px': [8, 0], 't': 0}, {'px': [0, 0], 't': 0}"), 1);
    assert_int_equal(tilemaps_for(state, "'__gridSize': 4,", "{'px': [0, 0], 't': 0}, {'px': [4, 0], 't': 0}"), 1);
    assert_int_equal(tilemaps_for(state, "'__gridSize': 4,", "{'px': [4, 0], 't': 0}, {'px': [0, 0], 't': 0}"), 2);
    const char *pile = "";
    for (int i = 0; i < 100; i++) {
        pile = text_of("%s{'px': [0, 0], 't': 0},", pile);
    }
    assert_int_equal(tilemaps_for(state, "", pile), 8);
}

static void a_cell_gives_its_value_in_either_form(void **state) {
    static const char *const forms[] = {
        "'intGridCsv': [0, 0, 0, 0, 0, 0, 2, 7],",
        "'intGrid': [{'coordId': 6, 'v': 1}, {'coordId': 7, 'v': 6}],",
    };
    const char *definition = "{'uid': 2, 'identifier': 'walls', 'intGridValues': [{'value': 7, 'identifier': 'lava',"
                             " 'color': '#ff8000'}, {'identifier': 'stone'}]}";
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const char *layer = layer_text("walls", text_of("'__tilesetDefUid': null, %s", forms[i]), "");
        const open_map map = open_clean_map(renderer_of(state), one_level(definition, layer));
        const trp_node *walls = level_layer(&map, "walls");
        assert_int_equal(trp_node_cell(walls, (trp_point){2, 1}).value, 2);
        assert_int_equal(trp_node_cell(walls, (trp_point){3, 1}).value, 7);
        assert_int_equal(trp_node_cell(walls, (trp_point){7, 0}).value, 0);
        assert_int_equal(trp_node_cell(walls, (trp_point){-1, 2}).value, 0);
        assert_string_equal(trp_world_find(map.world, "value:walls:2")->name, "stone");
        assert_string_equal(trp_node_child(walls, 0)->name, "lava");
        assert_int_equal(trp_node_attribute(trp_node_child(walls, 0), "@color")->color.g, 128);
    }
}

static bool is_solid(const trp_world *world, trp_vec2 point) {
    bool solid = false;
    trp_world_layer walls;
    if (trp_world_find_layer(world, "Collisions", &walls) == TRP_OK) {
        solid = trp_node_cell(walls.node, trp_world_to_cell(world, point)).value != 0;
    }
    return solid;
}

static void the_worlds_cells_are_those_of_the_int_grid(void **state) {
    const char *values = "'__gridSize': 16, '__cWid': 2, '__cHei': 1, 'intGridCsv': [0, 1],";
    const char *layers = text_of("%s, %s", layer_text("a", "", ""), layer_text("Collisions", values, ""));
    const open_map map = open_clean_map(renderer_of(state), one_level("", layers));
    assert_memory_equal(&map.info->cells, &((trp_rect){0, 0, 2, 1}), sizeof(trp_rect));
    assert_vector(trp_world_from_cell(map.world, (trp_point){1, 0}), 24, 8);
    assert_true(is_solid(map.world, (trp_vec2){17, 15}) && !is_solid(map.world, (trp_vec2){15, 15}));
}

static void an_entity_is_found_by_its_class_in_the_level_shown(void **state) {
    const char *mob =
        "{'__identifier': 'Mob', 'iid': 'm', 'px': [12, 16], 'width': 6, 'height': 9, '__pivot': [0.5, 1],"
        " '__tags': ['foe'], '__tile': {'tilesetUid': 1, 'x': 8, 'y': 0, 'w': 16, 'h': 8}}";
    const char *levels = text_of("%s, %s", level_text("A", "", entity_layer(mob)), level_text("B", "", ""));
    const open_map map = open_clean_map(renderer_of(state), project_text(LEVEL_TILESET, "", levels));
    const trp_node *entity = trp_world_next_of_class(map.world, "Mob", NULL);
    assert_ptr_equal(entity, trp_world_find(map.world, "m"));
    assert_ptr_equal(entity->parent, level_layer(&map, "things"));
    assert_vector(entity->position, 12, 16);
    assert_vector(entity->size, 6, 9);
    assert_true(trp_node_number(entity, "@pivotx", 0) == 0.5 && trp_node_number(entity, "@pivoty", 0) == 1);
    assert_string_equal(trp_node_text(referred(entity, "@tags"), "0", ""), "foe");
    const trp_node *tile = referred(entity, "@tile");
    assert_vector(tile->position, 8, 0);
    assert_vector(tile->size, 16, 8);
    assert_string_equal(trp_node_text(tile, "@image", ""), map.info->images[0]);
    assert_ok(trp_world_show_layout(map.world, "B"));
    assert_null(trp_world_next_of_class(map.world, "Mob", NULL));
}

// Its field is called "f". The entity "far" is in a later level.
static const trp_node *entity_with(void **state, const char *type, const char *value) {
    const char *near = text_of("{'iid': 'near', 'px': [0, 0], 'fieldInstances': [{'__identifier': 'f', '__type': '%s',"
                               " '__value': %s}]}",
                               type, value);
    const char *levels = text_of("%s, %s", level_text("A", "", entity_layer(near)),
                                 level_text("B", "", entity_layer("{'iid': 'far', 'px': [0, 0]}")));
    return trp_world_find(open_clean_map(renderer_of(state), project_text(LEVEL_TILESET, "", levels)).world, "near");
}

static void plain_fields_have_the_kinds_of_their_types(void **state) {
    static const struct {
        const char *type, *value, *text;
        trp_attribute_kind kind;
        double number;
    } fields[] = {
        {"Int", "-3", "-3", TRP_ATTRIBUTE_INTEGER, -3},         {"Float", "2", "2", TRP_ATTRIBUTE_NUMBER, 2},
        {"Bool", "true", "true", TRP_ATTRIBUTE_FLAG, 1},        {"Multilines", "'a\\nb'", "a\nb", TRP_ATTRIBUTE_TEXT},
        {"LocalEnum.Item", "'Key'", "Key", TRP_ATTRIBUTE_TEXT}, {"Color", "'#010203'", "#010203", TRP_ATTRIBUTE_COLOR},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const trp_attribute *field = trp_node_attribute(entity_with(state, fields[i].type, fields[i].value), "f");
        assert_int_equal(field->kind, fields[i].kind);
        assert_string_equal(field->text, fields[i].text);
        assert_true(field->number == fields[i].number);
    }
    assert_null(trp_node_attribute(entity_with(state, "Int", "null"), "f"));
    assert_string_equal(trp_node_text(entity_with(state, "FilePath", "'Tiles.png'"), "f", ""),
                        scratch_path("tiles.png"));
}

static void fields_with_parts_refer_to_nodes(void **state) {
    const trp_node *list = referred(entity_with(state, "Array<Point>", "[null, {'cx': 2, 'cy': 1}]"), "f");
    assert_true(trp_node_number(list, "@count", 0) == 2);
    assert_null(trp_node_attribute(list, "0"));
    assert_vector(referred(list, "1")->position, 20, 12);
    assert_true(trp_node_number(referred(list, "1"), "@column", 0) == 2);
    assert_string_equal(referred(entity_with(state, "EntityRef", "{'entityIid': 'far'}"), "f")->id, "far");
    const trp_node *old = referred(entity_with(state, "Tile", "{'tilesetUid': 1, 'srcRect': [8, 0, 4, 2]}"), "f");
    assert_vector(old->size, 4, 2);
    assert_string_equal(old->base->name, "T");
}

static void a_lost_reference_and_a_repeated_iid_are_warnings(void **state) {
    const char *entities = "{'iid': 'a', 'px': [1, 0]}, {'iid': 'a', 'px': [2, 0], 'fieldInstances': [{'__identifier':"
                           " 'door', '__type': 'EntityRef', '__value': {'entityIid': 'gone'}}]}";
    const open_map map = open_map_text(renderer_of(state), one_level("", entity_layer(entities)));
    assert_ok(map.result);
    assert_contains(map.problems, "an earlier entity has the id \"a\" too");
    assert_contains(map.problems, "\"door\" refers to gone, which is not in the project");
    assert_vector(trp_world_find(map.world, "a")->position, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_NULL(the_levels_of_all_worlds_are_layouts),
        MAP_NULL(a_level_has_a_place_fields_and_neighbours),
        MAP_NULL(a_cell_gives_its_frontmost_tile_with_its_data_and_tags),
        MAP_ONE(a_game_can_put_any_tile_in_a_layer),
        MAP_NULL(tiles_take_as_few_tilemaps_as_their_order_allows),
        MAP_NULL(a_cell_gives_its_value_in_either_form),
        MAP_NULL(the_worlds_cells_are_those_of_the_int_grid),
        MAP_NULL(an_entity_is_found_by_its_class_in_the_level_shown),
        MAP_NULL(plain_fields_have_the_kinds_of_their_types),
        MAP_NULL(fields_with_parts_refer_to_nodes),
        MAP_NULL(a_lost_reference_and_a_repeated_iid_are_warnings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
