// What a game asks of a map: its cells, its layers, its classes and its properties.
#include "support/maps.h"
#include "support/rig.h"
#include <math.h>

#define WALL_TILESET                                                                                                   \
    "<tileset firstgid='1' name='walls' tilewidth='8' tileheight='8'><image source='tiles.png'/>"                      \
    "<tile id='2'><properties><property name='solid' type='bool' value='true'/></properties></tile></tileset>"

static const trp_node *layer_named(const open_map *map, const char *name) {
    trp_world_layer layer;
    assert_ok(trp_world_find_layer(map->world, name, &layer));
    return layer.node;
}

static void assert_empty(trp_cell cell) {
    assert_true(cell.tileset == NULL && cell.tile == NULL && cell.id == 0 && cell.actor.id == 0);
}

// The cell's actor must be the one that is drawn in the middle of it.
static void assert_holds(const open_map *map, const char *layer, trp_point at, uint32_t id) {
    const trp_cell cell = trp_node_cell(layer_named(map, layer), at);
    assert_non_null(cell.tileset);
    assert_int_equal(cell.id, id);
    trp_actor_info actor;
    assert_ok(trp_actor_get_info(map->scene, cell.actor, &actor));
    const trp_vec2 middle = trp_world_from_cell(map->world, at);
    assert_true(actor.position.x == middle.x && actor.position.y == middle.y);
}

static void a_cell_gives_its_tile_and_its_actor(void **state) {
    const char *more =
        "<tileset firstgid='9' name='more' tilewidth='8' tileheight='8'><image source='tiles.png'/></tileset>";
    const char *body =
        text_of("%s%s%s%s<objectgroup name='things'/>", WALL_TILESET, more,
                csv_layer("name='ground'", "1,0,2147483651, 12,3,0"), csv_layer("name='bare'", "0,0,0,0,0,0"));
    const open_map map = open_clean_map(renderer_of(state), map_text(3, 2, "renderorder='left-up'", body));
    assert_memory_equal(&map.info->cells, &((trp_rect){0, 0, 3, 2}), sizeof(trp_rect));
    assert_holds(&map, "ground", (trp_point){0, 0}, 0);
    assert_holds(&map, "ground", (trp_point){2, 0}, 2);
    assert_holds(&map, "ground", (trp_point){0, 1}, 3);
    assert_holds(&map, "ground", (trp_point){1, 1}, 2);

    const trp_node *ground = layer_named(&map, "ground");
    assert_string_equal(trp_node_cell(ground, (trp_point){0, 0}).tileset->name, "walls");
    assert_string_equal(trp_node_cell(ground, (trp_point){0, 1}).tileset->name, "more");
    assert_null(trp_node_cell(ground, (trp_point){0, 0}).tile);
    assert_true(trp_node_number(trp_node_cell(ground, (trp_point){2, 0}).tile, "solid", 0) == 1);

    static const trp_point empty[] = {{1, 0}, {2, 1}, {3, 0}, {-1, 1}, {0, 2}, {INT32_MIN, INT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(empty); i++) {
        assert_empty(trp_node_cell(ground, empty[i]));
    }
    const trp_node *others[] = {layer_named(&map, "bare"), layer_named(&map, "things"), map.info->root, NULL};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_empty(trp_node_cell(others[i], (trp_point){0, 0}));
    }
}

static void the_chunks_of_an_infinite_map_may_come_in_any_order(void **state) {
    const open_map map =
        open_clean_map(renderer_of(state),
                       map_text(1, 1, "infinite='1'",
                                MAP_TILESET "<layer name='a'><data encoding='csv'>"
                                            "<chunk x='16' y='0' width='1' height='2'>1,2</chunk>"
                                            "<chunk x='-3' y='0' width='1' height='2'>3,4</chunk>"
                                            "<chunk x='0' y='-1' width='2' height='1'>5,6</chunk></data></layer>"));
    assert_memory_equal(&map.info->cells, &((trp_rect){-16, -16, 48, 32}), sizeof(trp_rect));
    static const trp_point places[] = {{16, 0}, {16, 1}, {-3, 0}, {-3, 1}, {0, -1}, {1, -1}};
    for (uint32_t id = 0; id < COUNT_OF(places); id++) {
        assert_holds(&map, "a", places[id], id);
    }
}

typedef struct shape {
    const char *attributes;
    float flat_x, flat_y; ///< The part of its width, and of its height, along which its sides are straight.
} shape;

// Whether a step from the middle of a cell of 24 x 16 stays in it: a box, a diamond or a hexagon.
static bool shape_holds(shape of, trp_vec2 step) {
    const float x = fabsf(step.x) / 12;
    const float y = fabsf(step.y) / 8;
    return x <= 1 && y <= 1 && x * (1 - of.flat_y) + y * (1 - of.flat_x) <= 1 - of.flat_x * of.flat_y + 1e-4F;
}

static void a_point_lies_in_the_shape_of_its_cell_in_every_orientation(void **state) {
    static const shape shapes[] = {
        {"orientation='orthogonal'", 1, 1},
        {"orientation='isometric'"},
        {"orientation='staggered' staggeraxis='y' staggerindex='odd'"},
        {"orientation='staggered' staggeraxis='x' staggerindex='even'"},
        {"orientation='hexagonal' staggeraxis='y' staggerindex='even' hexsidelength='8'", 0, 0.5F},
        {"orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='12'", 0.5F, 0},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const open_map map = open_clean_map(
            renderer_of(state),
            text_of("<map %s width='2' height='2' tilewidth='24' tileheight='16'><tileset firstgid='1' tilewidth='24' "
                    "tileheight='16'><image source='tiles.png'/></tileset>%s</map>",
                    shapes[i].attributes, csv_layer("name='a'", "1,1,1,1")));
        for (int cell = 0; cell < 4; cell++) {
            assert_holds(&map, "a", (trp_point){cell % 2, cell / 2}, 0);
        }
        for (int at = 0; at < 100 * 100; at++) {
            const int row = at / 100;
            const trp_vec2 point = {(float)(at % 100) - 50.25F, (float)row - 50.5F};
            const trp_vec2 middle = trp_world_from_cell(map.world, trp_world_to_cell(map.world, point));
            assert_true(shape_holds(shapes[i], (trp_vec2){point.x - middle.x, point.y - middle.y}));
        }
        static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38F};
        for (size_t k = 0; k < COUNT_OF(wild); k++) {
            const trp_point far = trp_world_to_cell(map.world, (trp_vec2){wild[k], wild[k]});
            assert_empty(trp_node_cell(layer_named(&map, "a"), far));
        }
    }
}

static void layers_classes_and_properties_are_found_by_name(void **state) {
    const open_map map = open_clean_map(
        renderer_of(state),
        map_text(1, 1, "",
                 "<objectgroup name='twin'><object id='1' type='Door'><properties><property name='to' value='hall'/>"
                 "<property name='cost' type='int' value='0'/></properties></object><object id='2' type='Key'/>"
                 "</objectgroup><group name='all'><objectgroup name='twin'><object id='3' type='Door'/></objectgroup>"
                 "</group>"));
    trp_world_layer layer;
    assert_ok(trp_world_find_layer(map.world, "twin", &layer));
    assert_int_equal(layer.layer.id, map.info->layers[0].layer.id);
    assert_fails(trp_world_find_layer(map.world, "all", &layer), TRP_ERROR_NOT_FOUND, "no layer \"all\"");
    assert_fails(trp_world_find_layer(map.world, NULL, &layer), TRP_ERROR_ARGUMENT, "name");

    const trp_node *first = trp_world_next_of_class(map.world, "Door", NULL);
    const trp_node *second = trp_world_next_of_class(map.world, "Door", first);
    assert_string_equal(first->id, "1");
    assert_string_equal(second->id, "3");
    assert_null(trp_world_next_of_class(map.world, "Door", second));
    assert_null(trp_world_next_of_class(map.world, "", NULL));

    assert_string_equal(trp_node_text(first, "to", "nowhere"), "hall");
    assert_string_equal(trp_node_text(second, "to", "nowhere"), "nowhere");
    assert_true(trp_node_number(first, "cost", 7) == 0);
    assert_true(trp_node_number(second, "cost", 7) == 7 && trp_node_number(NULL, "cost", 7) == 7);
}

static void a_class_has_what_is_placed_and_not_its_templates_or_tiles(void **state) {
    write_quoted("fox.tx", "<template><object type='Fox'/></template>");
    const open_map map = open_clean_map(
        renderer_of(state),
        map_text(
            1, 1, "",
            "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='tiles.png'/><tile id='0' type='Fox'>"
            "<objectgroup><object type='Fox'/></objectgroup></tile></tileset>"
            "<objectgroup><object id='1' template='fox.tx'/><object id='2' gid='1'/><object id='3'><properties>"
            "<property name='pet' type='class' propertytype='Fox'/></properties></object></objectgroup>"));
    const char *found = "";
    for (const trp_node *node = NULL; (node = trp_world_next_of_class(map.world, "Fox", node)) != NULL;) {
        found = text_of("%s%s %s;", found, node->type, node->id != NULL ? node->id : "");
    }
    assert_string_equal(found, "object 1;object 2;");
}

static void the_hosts_actors_sort_among_top_down_objects(void **state) {
    const open_map map = open_clean_map(
        renderer_of(state), map_text(2, 2, "",
                                     MAP_TILESET "<objectgroup name='standing'><object id='1' gid='1' x='0' y='8' "
                                                 "width='8' height='8'/></objectgroup>"));
    trp_world_layer standing;
    assert_ok(trp_world_find_layer(map.world, "standing", &standing));
    trp_actor_desc desc = trp_actor_desc_default();
    desc.sheet = map.info->sheets[0];
    desc.layer = standing.layer;
    trp_actor walker;
    assert_ok(trp_actor_create(map.scene, &desc, &walker));
    for (int y = 7; y <= 9; y += 2) {
        assert_ok(trp_actor_set_position(map.scene, walker, (trp_vec2){4, (float)y}));
        size_t count = 0;
        const trp_hit *back_to_front = map_actors(renderer_of(state), &count);
        assert_int_equal(count, 2);
        assert_int_equal(back_to_front[y > 8].actor.id, walker.id);
    }
}

static void a_world_ends_with_its_scene_or_its_renderer(void **state) {
    rig *on = rig_start(*state);
    write_tiles();
    const char *path = write_quoted("owned.tmx", map_text(1, 1, "", text_of("%s%s", MAP_TILESET, csv_layer("", "1"))));
    trp_world *world = NULL;
    assert_ok(trp_world_load(on->renderer, path, NULL, &world));
    trp_scene_destroy(trp_world_scene(world));
    assert_empties(on);
    assert_ok(trp_world_load(on->renderer, path, NULL, &world));
    rig_stop(on); // Asserts that no memory is left.
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_NULL(a_cell_gives_its_tile_and_its_actor),
        MAP_NULL(the_chunks_of_an_infinite_map_may_come_in_any_order),
        MAP_NULL(a_point_lies_in_the_shape_of_its_cell_in_every_orientation),
        MAP_NULL(layers_classes_and_properties_are_found_by_name),
        MAP_NULL(a_class_has_what_is_placed_and_not_its_templates_or_tiles),
        MAP_NULL(the_hosts_actors_sort_among_top_down_objects),
        RIG_NULL(a_world_ends_with_its_scene_or_its_renderer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
