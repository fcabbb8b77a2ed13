// Setting and getting cells, defining tiles, and what both cost and refuse.
#include "support/fonts.h"
#include "support/rig.h"
#include "tiling.h"
#include <math.h>
#include <string.h>

enum { SIDE = 70, FIRST = -37 };

static void cells_hold_what_was_last_put_in_them(void **state) {
    stage *on = *state;
    static trp_tile expected[SIDE][SIDE];
    static trp_tile found[SIDE][SIDE];
    const trp_tilemap map = add_tilemap(on->scene, reel_tiles());
    dice rolls = {1};
    for (int step = 0; step < 300; step++) {
        trp_rect area = {roll_whole(&rolls, 0, SIDE - 1), roll_whole(&rolls, 0, SIDE - 1)};
        area.width = roll_whole(&rolls, 0, SIDE - area.x);
        area.height = roll_whole(&rolls, 0, SIDE - area.y);
        const bool fills = step % 2 == 0;
        const trp_tile fill = step % 4 == 0 ? 0 : 1 + roll_below(&rolls, REEL_CELLS);
        trp_tile tiles[SIDE * SIDE];
        for (int32_t i = 0; i < area.width * area.height; i++) {
            const trp_tile number = roll_below(&rolls, REEL_CELLS + 1);
            tiles[i] = fills ? fill : number | roll_below(&rolls, 16) << 28;
            expected[area.y + i / area.width][area.x + i % area.width] = fills || number > 0 ? tiles[i] : 0;
        }
        area = (trp_rect){area.x + FIRST, area.y + FIRST, area.width, area.height};
        assert_ok(fills ? trp_tilemap_fill(on->scene, map, area, fill)
                        : trp_tilemap_write(on->scene, map, area, tiles));
        assert_ok(trp_tilemap_read(on->scene, map, (trp_rect){FIRST, FIRST, SIDE, SIDE}, found[0]));
        assert_memory_equal(found, expected, sizeof expected);
    }
    size_t filled = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        assert_int_equal(tile_at(on->scene, map, FIRST + i % SIDE, FIRST + i / SIDE), expected[i / SIDE][i % SIDE]);
        filled += expected[i / SIDE][i % SIDE] != 0;
    }
    assert_int_equal(tilemap_info(on->scene, map).tiles, filled);
    assert_int_equal(tile_at(on->scene, map, INT32_MIN, INT32_MAX), 0);
}

static void a_cell_takes_under_five_bytes_and_an_empty_chunk_none(void **state) {
    rig *on = rig_start(*state);
    const trp_tilemap map = add_tilemap(on->scene, reel_tiles());
    assert_ok(trp_tilemap_set(on->scene, map, (trp_point){-60000, 60000}, 1));
    const size_t before = on->memory.bytes;
    assert_ok(trp_tilemap_set(on->scene, map, (trp_point){60000, -60000}, 1));
    assert_in_range(on->memory.bytes - before, 1024, 2048);

    const trp_rect all = {0, 0, 1024, 1024};
    assert_ok(trp_tilemap_fill(on->scene, map, all, 1));
    const size_t taken = on->memory.bytes - before;
    assert_in_range(taken, 4 << 20, 5 << 20);
    assert_in_range(tilemap_info(on->scene, map).bytes, taken - taken / 50, taken + taken / 50);
    assert_ok(trp_tilemap_fill(on->scene, map, all, 0));
    assert_in_range(on->memory.bytes - before, 0, taken / 20);
    assert_ok(trp_tilemap_destroy(on->scene, map));
    assert_int_equal(rig_stats(on).images, 0);
}

static void a_bad_tilemap_is_refused(void **state) {
    stage *on = *state;
    trp_tilemap_desc descs[7];
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        descs[i] = reel_tiles();
    }
    descs[0].grid.cell.height = 0;
    descs[1].grid.orientation = (trp_orientation)9;
    descs[2].grid.origin.x = NAN;
    descs[3].cells = (trp_rect){0, 0, 5, 0};
    descs[4].cells = (trp_rect){INT32_MAX, 0, INT32_MAX, 1};
    descs[5].depth = INFINITY;
    descs[6].blend = (trp_blend)9;
    static const char *const causes[] = {"4 x 0",      "no orientation", "origin", "some cells",
                                         "some cells", "finite",         "blend"};
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        assert_fails(trp_tilemap_create(on->scene, &descs[i], &(trp_tilemap){0}), TRP_ERROR_ARGUMENT, causes[i]);
    }
    const trp_tilemap map = add_tilemap(on->scene, reel_tiles());
    assert_ok(trp_tilemap_destroy(on->scene, map));
    assert_fails(trp_tilemap_set(on->scene, map, (trp_point){0}, 1), TRP_ERROR_DISPOSED, "was destroyed");
}

static void a_refused_edit_changes_nothing(void **state) {
    stage *on = *state;
    trp_tilemap_desc desc = reel_tiles();
    desc.sheet = NULL;
    desc.cells = (trp_rect){0, 0, 1 << 23, 1 << 16};
    const trp_tilemap map = add_tilemap(on->scene, desc);
    assert_ok(trp_tilemap_define(on->scene, map, 1, 2, &(trp_tile_desc){hero_sheet()}));
    assert_ok(trp_tilemap_set(on->scene, map, (trp_point){15, 0}, 1));
    const trp_rect pair = {15, 0, 2, 1};
    assert_fails(trp_tilemap_write(on->scene, map, pair, (trp_tile[]){2, 3}), TRP_ERROR_NOT_FOUND, "no tile 3");
    assert_fails(trp_tilemap_fill(on->scene, map, (trp_rect){-1, 0, 20, 1}, 2), TRP_ERROR_ARGUMENT, "(-1, 0, 20, 1)");
    assert_fails(trp_tilemap_fill(on->scene, map, (trp_rect){0, 0, -1, 1}, 2), TRP_ERROR_ARGUMENT, "-1 x 1");
    assert_fails(trp_tilemap_fill(on->scene, map, (trp_rect){0, 0, 1 << 16, 1 << 16}, 2), TRP_ERROR_LIMIT,
                 "TRP_MAX_TILE_CHUNKS");
    assert_fails(trp_tilemap_set(on->scene, map, (trp_point){5 << 20, 0}, 2), TRP_ERROR_LIMIT, "16777216 units");
    assert_fails(trp_tilemap_define(on->scene, map, 1, 1, &(trp_tile_desc){hero_sheet(), .clip = "fly"}),
                 TRP_ERROR_CLIP_INVALID, "fly");
    assert_fails(trp_tilemap_define(on->scene, map, 0, 1, &(trp_tile_desc){0}), TRP_ERROR_ARGUMENT, "from 1");
    assert_fails(trp_tilemap_define(on->scene, map, 1, 1, &(trp_tile_desc){.size = {1, 0}}), TRP_ERROR_ARGUMENT,
                 "size");
    assert_int_equal(tile_at(on->scene, map, 15, 0), 1);
    assert_int_equal(tilemap_info(on->scene, map).tiles, 1);
    assert_in_range(tilemap_info(on->scene, map).bytes, 1024, 2047);
    assert_ok(trp_tilemap_fill(on->scene, map, desc.cells, 0));
    assert_int_equal(tilemap_info(on->scene, map).tiles, 0);
}

static void a_tile_that_is_defined_again_changes_in_every_cell(void **state) {
    stage *on = *state;
    const trp_tilemap map = add_tilemap(on->scene, reel_tiles());
    assert_ok(trp_tilemap_write(on->scene, map, (trp_rect){0, 0, 3, 1}, (trp_tile[]){2, 3, 2 | TRP_TILE_FLIP_X}));
    assert_pixel(stage_capture(on), 0, 0, reel_color(1));
    assert_ok(trp_tilemap_define(on->scene, map, 2, 1, &(trp_tile_desc){hero_sheet(), 20}));
    assert_pixel(stage_capture(on), 0, 0, reel_color(20));
    assert_pixel(&on->picture, 4, 0, reel_color(2));
    assert_pixel(&on->picture, 8, 0, reel_color(20));
    assert_ok(trp_tilemap_define(on->scene, map, 2, 0, &(trp_tile_desc){0}));
    assert_int_equal(count_near(stage_capture(on), (trp_rect){0, 0, 12, 4}, CLEAR), 48);
}

static void a_tile_stands_on_its_cell_whatever_its_frames_size_and_pivot(void **state) {
    stage *on = *state;
    const trp_image_desc image = {solid_path(RED, 10, 6)};
    const trp_frame_desc frame = {.rect = {0, 0, 10, 6}, .has_pivot = true, .pivot = {1, 0}};
    const trp_tilemap map = add_tilemap(on->scene, reel_tiles());
    trp_sheet *sheet = kept_sheet(&(trp_sheet_desc){&image, 1, &frame, 1});
    assert_ok(trp_tilemap_define(on->scene, map, 40, 1, &(trp_tile_desc){sheet, .offset = {1, -2}}));
    assert_ok(trp_tilemap_set(on->scene, map, (trp_point){2, 5}, 40));
    assert_covers(on, 9, 16, 10, 6);
    assert_ok(trp_tilemap_set(on->scene, map, (trp_point){2, 5}, 40 | TRP_TILE_FLIP_DIAGONAL | TRP_TILE_FLIP_Y));
    assert_covers(on, 9, 12, 6, 10);
    assert_ok(trp_layer_set(on->scene, (trp_layer){0}, plain_layer(0, true)));
    assert_covers(on, 9, 12, 6, 10);
    // Only its image knows this frame's size.
    assert_ok(trp_tilemap_define(on->scene, map, 40, 1, &(trp_tile_desc){kept_sheet(&(trp_sheet_desc){&image, 1})}));
    assert_covers(on, 8, 20, 4, 4);
}

static void animated_tiles_keep_step_and_follow_their_layers_time(void **state) {
    stage *on = *state;
    const trp_tilemap map = add_tilemap(on->scene, reel_tiles());
    assert_ok(trp_tilemap_define(on->scene, map, 1, 1, &(trp_tile_desc){hero_sheet(), .clip = "run"}));
    assert_ok(trp_tilemap_define(on->scene, map, 2, 1, &(trp_tile_desc){hero_sheet(), .clip = "die"}));
    assert_ok(trp_tilemap_write(on->scene, map, (trp_rect){0, 0, 1, 2}, (trp_tile[]){1, 2}));
    assert_pixel(stage_capture(on), 0, 0, reel_color(8));
    advance_by(on, 0.3);
    trp_layer_desc faster = trp_layer_desc_default();
    faster.time_scale = 2;
    assert_ok(trp_layer_set(on->scene, (trp_layer){0}, &faster));
    advance_by(on, 0.5);
    assert_int_equal(trp_scene_events(on->scene).count, 0);
    assert_ok(trp_tilemap_set(on->scene, map, (trp_point){1, 0}, 1 | TRP_TILE_FLIP_Y));
    assert_pixel(stage_capture(on), 0, 0, reel_color(13));
    assert_pixel(&on->picture, 4, 0, reel_color(13));
    assert_pixel(&on->picture, 0, 4, reel_color(19));
}

static void tiles_wait_for_their_image_and_follow_a_replaced_sheet(void **state) {
    rig *on = rig_start_holding(*state);
    trp_tilemap_desc desc = reel_tiles();
    desc.sheet = kept_sheet(&(trp_sheet_desc){&(trp_image_desc){solid_path(RED, 4, 4)}, 1, .grid.cell = {4, 4}});
    assert_ok(trp_tilemap_fill(on->scene, add_tilemap(on->scene, desc), (trp_rect){0, 0, 99, 99}, 1));
    assert_pixel(rig_capture(on), 50, 50, CLEAR);
    rig_settle(on);
    assert_pixel(rig_capture(on), 50, 50, RED);
    const trp_sheet_desc blue = {&(trp_image_desc){solid_path(BLUE, 4, 4)}, 1, .grid.cell = {4, 4}};
    assert_ok(trp_sheet_replace(desc.sheet, kept_sheet(&blue)));
    assert_pixel(rig_capture(on), 50, 50, RED);
    rig_settle(on);
    assert_pixel(rig_capture(on), 50, 50, BLUE);
}

static trp_result edit_and_draw(trp_scene *scene) {
    const trp_tilemap_desc desc = reel_tiles();
    trp_tilemap map = {0};
    trp_actor actor = {0};
    trp_result result = trp_tilemap_create(scene, &desc, &map);
    result = result != TRP_OK ? result : trp_tilemap_fill(scene, map, (trp_rect){0, 0, 130, 130}, 1);
    result =
        result != TRP_OK ? result : trp_tilemap_define(scene, map, 1, 1, &(trp_tile_desc){desc.sheet, .clip = "run"});
    for (int i = 0; i < 4 && result == TRP_OK; i++) {
        look_from(scene, 0, 0, i % 2 == 0 ? 4 : 0.2F);
        result = trp_scene_draw(scene);
        result = result != TRP_OK ? result : trp_tilemap_set(scene, map, (trp_point){i, 0}, 5);
        result = result != TRP_OK ? result : trp_tilemap_get_actor(scene, map, (trp_point){i, 1}, &actor);
        result = result != TRP_OK ? result : trp_actor_set_rotation(scene, actor, 1);
        result = result != TRP_OK ? result
                                  : trp_view_pick(&(trp_view){scene}, (trp_vec2){9, 9}, TRP_PICK_BOX, &(trp_hit){0});
    }
    return result;
}

static void running_out_of_memory_anywhere_leaks_nothing_and_the_scene_goes_on(void **state) {
    rig *on = *state;
    bool refused = true;
    for (size_t request = 1; refused; request++) {
        rig_start(on);
        on->memory.fail_at = on->memory.requests + request;
        const trp_result result = edit_and_draw(on->scene);
        refused = meter_has_refused(&on->memory);
        assert_true(result == TRP_OK || (refused && result == TRP_ERROR_OUT_OF_MEMORY));
        on->memory.fail_at = 0;
        assert_ok(trp_scene_draw(on->scene));
        rig_stop(on);
    }
}

static void a_failed_write_keeps_no_image_while_the_immediate_list_is_open(void **state) {
    stage *on = *state;
    trp_tilemap_desc desc = reel_tiles();
    desc.sheet = NULL;
    const trp_tilemap map = add_tilemap(on->scene, desc);
    assert_ok(trp_tilemap_define(on->scene, map, 1, 1, &(trp_tile_desc){.sheet = hero_sheet()}));
    assert_ok(trp_scene_submit(on->scene, NULL, 0, 0));
    assert_fails(trp_tilemap_write(on->scene, map, (trp_rect){0, 0, 2, 1}, (trp_tile[]){1, 2}), TRP_ERROR_NOT_FOUND,
                 "no tile 2");
    assert_int_equal(trp_renderer_cache_stats(on->renderer).images, 0);
}

static void a_scene_ends_whole_with_a_label_attached_to_a_tile(void **state) {
    rig *on = rig_start(*state);
    const trp_tilemap map = add_tilemap(on->scene, reel_tiles());
    assert_ok(trp_tilemap_set(on->scene, map, (trp_point){0, 0}, 1));
    const trp_label sign = add_text(on->scene, label_in(NULL, "Inn"));
    assert_ok(
        trp_actor_attach(on->scene, root_of_label(on->scene, sign), actor_at(on->scene, map, 0, 0), TRP_FOLLOW_ALL));
    trp_scene_destroy(on->scene);
    on->scene = NULL;
    assert_int_equal(rig_stats(on).leases, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(a_failed_write_keeps_no_image_while_the_immediate_list_is_open),
        RIG_NULL(a_scene_ends_whole_with_a_label_attached_to_a_tile),
        ON_NULL(cells_hold_what_was_last_put_in_them),
        RIG_NULL(a_cell_takes_under_five_bytes_and_an_empty_chunk_none),
        ON_NULL(a_bad_tilemap_is_refused),
        ON_NULL(a_refused_edit_changes_nothing),
        ON_ONE(a_tile_that_is_defined_again_changes_in_every_cell),
        ON_ONE(a_tile_stands_on_its_cell_whatever_its_frames_size_and_pivot),
        ON_ONE(animated_tiles_keep_step_and_follow_their_layers_time),
        RIG_ONE(tiles_wait_for_their_image_and_follow_a_replaced_sheet),
        RIG_NULL(running_out_of_memory_anywhere_leaks_nothing_and_the_scene_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
