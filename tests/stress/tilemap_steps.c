// tilemap.h.
#include "stress/values.h"

enum { MOST_SIDE = 6 };

static trp_tilemap any_tilemap(void) {
    return (trp_tilemap){any_handle(TILEMAP)};
}

static trp_point any_cell(void) {
    return (trp_point){any_int(-2, 4), any_int(-2, 4)};
}

// It may not be defined, or name a frame that its sheet lacks.
static trp_tile any_tile(void) {
    run.expected.unsure = true;
    return (one_in(16) ? below(UINT32_MAX) : below(4)) | (one_in(3) ? below(16) << 28 : 0);
}

static trp_tile_grid any_grid(void) {
    return (trp_tile_grid){
        {any_int(1, 12), any_int(1, 12)}, any_enum(5), any_vec2(-20, 20), one_in(2), one_in(2), any_int(0, 8),
        {any_int(-4, 4), any_int(-4, 4)}, one_in(2),   one_in(2)};
}

static void create(void) {
    trp_tilemap_desc desc = PLAIN_CALL(trp_tilemap_desc_default());
    desc.grid = any_grid();
    desc.sheet = any_sheet();
    desc.cells = one_in(2) ? (trp_rect){any_int(-9, 0), any_int(-9, 0), any_int(9, 200), any_int(9, 200)} : desc.cells;
    desc.layer = any_layer();
    desc.depth = any_float(-1, 1);
    desc.blend = any_enum(4);
    desc.filter = any_enum(3);
    trp_tilemap map = {0};
    if (CALL(trp_tilemap_create(the_scene(), NEEDED(&desc), OUTPUT(&map)))) {
        keep_handle(TILEMAP, map.id, LIFE_HELD);
    }
    (void)PLAIN_CALL(trp_tile_grid_to_cell(OPTIONAL(&desc.grid), any_vec2(-99, 99)));
    (void)PLAIN_CALL(trp_tile_grid_from_cell(OPTIONAL(&desc.grid), any_cell()));
}

static void destroy(void) {
    const trp_tilemap map = any_tilemap();
    if (CALL(trp_tilemap_destroy(the_scene(), map))) {
        end_handle(TILEMAP, map.id);
    }
}

static void define(void) {
    const trp_tile_desc desc = {any_sheet(),
                                (trp_frame_index)any_int(0, 2),
                                one_in(3) ? any_clip_name() : NULL,
                                one_in(3) ? any_vec2(1, 30) : (trp_vec2){0},
                                any_enum(3),
                                any_vec2(-9, 9),
                                any_float(-9, 9),
                                any_float(0, 1)};
    run.expected.unsure = true;
    CALL(trp_tilemap_define(the_scene(), any_tilemap(), (trp_tile)any_int(1, 3), (uint32_t)any_int(0, 3),
                            NEEDED(&desc)));
}

static void edit(void) {
    trp_tile tiles[MOST_SIDE * MOST_SIDE];
    const trp_point first = any_cell();
    const trp_rect area = {first.x, first.y, (int32_t)below(MOST_SIDE) + 1, (int32_t)below(MOST_SIDE) + 1};
    const uint32_t way = below(4);
    if (way == 0) {
        for (size_t i = 0; i < COUNT_OF(tiles); i++) {
            tiles[i] = i > 3 ? tiles[below(4)] : any_tile();
        }
        CALL(trp_tilemap_write(the_scene(), any_tilemap(), area, NEEDED(tiles)));
    } else if (way == 1) {
        // The larger one is enough for an overview.
        const trp_rect large = {first.x, first.y, 140, 140};
        CALL(trp_tilemap_fill(the_scene(), any_tilemap(), one_in(12) ? large : area, any_tile()));
    } else if (way == 2) {
        CALL(trp_tilemap_set(the_scene(), any_tilemap(), first, any_tile()));
    } else {
        CALL(trp_tilemap_read(the_scene(), any_tilemap(), area, NEEDED(tiles)));
    }
}

static void ask(void) {
    trp_actor actor = {0};
    if (CALL(trp_tilemap_get_actor(the_scene(), any_tilemap(), any_cell(), OUTPUT(&actor))) &&
        trp_actor_exists(run.scene->scene, actor)) {
        keep_found(actor);
    }
    CALL(trp_tilemap_get(the_scene(), any_tilemap(), any_cell(), OUTPUT(&(trp_tile){0})));
    CALL(trp_tilemap_get_info(the_scene(), any_tilemap(), OUTPUT(&(trp_tilemap_info){0})));
    run.expected.unsure = true;
    CALL(trp_actor_get_cell(the_scene(), any_actor(), OUTPUT(&(trp_tilemap){0}), OUTPUT(&(trp_point){0})));
}

const step tilemap_steps[] = {
    {create, 3},
    {destroy, 1, 1 << TILEMAP},
    {define, 2, 1 << TILEMAP},
    {edit, 10, 1 << TILEMAP},
    {ask, 6, 1 << TILEMAP},
    {0},
};
