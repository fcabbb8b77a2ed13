// A cell's handle, which becomes an actor when it is first used to change one.
#include "support/rig.h"
#include "tiling.h"
#include <math.h>

static trp_tilemap add_row(stage *on) {
    const trp_tilemap map = add_tilemap(on->scene, reel_tiles());
    assert_ok(trp_tilemap_define(on->scene, map, 3, 1, &(trp_tile_desc){hero_sheet(), .clip = "run", .user_data = 7}));
    assert_ok(trp_tilemap_write(on->scene, map, (trp_rect){0, 2, 3, 1}, (trp_tile[]){1, 2 | TRP_TILE_FLIP_X, 3}));
    assert_ok(trp_scene_wait(on->scene, INFINITY));
    return map;
}

static void reading_through_a_cells_handle_takes_no_memory_and_makes_no_actor(void **state) {
    rig *on = rig_start(*state);
    stage view = {.renderer = on->renderer, .scene = on->scene};
    const trp_tilemap map = add_row(&view);
    advance_by(&view, 0.3);
    const size_t requests = on->memory.requests;
    const trp_actor_info info = actor_info(&view, actor_at(on->scene, map, 1, 2));
    assert_true(info.position.x == 6 && info.position.y == 10 && info.matrix.tx == 6 && info.scale.x == -1);
    const trp_actor runner = actor_at(on->scene, map, 2, 2);
    trp_pose pose;
    assert_ok(trp_actor_get_pose(on->scene, runner, &pose));
    assert_true(pose.matrix.tx == 10 && pose.matrix.ty == 10 && pose.visible);
    assert_int_equal(actor_frame(&view, runner).index, 9);
    assert_string_equal(actor_playback(&view, runner).clip, "run");
    assert_true(trp_actor_exists(on->scene, runner));
    assert_int_equal(actor_at(on->scene, map, 3, 2).id, 0);
    assert_fails(trp_actor_set_depth(on->scene, runner, NAN), TRP_ERROR_ARGUMENT, "finite");
    assert_int_equal(on->memory.requests, requests);
    assert_int_equal(trp_scene_actor_count(on->scene), 0);
}

static void a_cell_that_becomes_an_actor_keeps_its_picture_its_time_and_its_handle(void **state) {
    stage *on = *state;
    const trp_tilemap map = add_row(on);
    const trp_actor runner = actor_at(on->scene, map, 2, 2);
    advance_by(on, 0.3);
    trp_picture before = take_picture(on);
    assert_true(hit_at(on->scene, 9, 9).actor.id == runner.id && hit_at(on->scene, 9, 9).user_data == 7);
    assert_ok(trp_actor_set_opacity(on->scene, runner, 1));
    assert_int_equal(trp_scene_actor_count(on->scene), 1);
    assert_looks_like(on, &before);
    trp_picture_destroy(&before);

    assert_ok(trp_actor_set_motion(on->scene, runner, (trp_motion){{0, 40}}));
    assert_ok(trp_actor_set_lifetime(on->scene, runner, 1));
    advance_by(on, 0.5);
    assert_pixel(stage_capture(on), 9, 9, CLEAR);
    assert_pixel(&on->picture, 9, 29, reel_color(11));
    assert_true(hit_at(on->scene, 9, 29).actor.id == runner.id && hit_at(on->scene, 9, 29).user_data == 7);
    assert_int_equal(hit_at(on->scene, 9, 9).actor.id, 0);
    advance_by(on, 1);
    assert_int_equal(trp_scene_events(on->scene).items[0].actor.id, runner.id);
    assert_false(trp_actor_exists(on->scene, runner));
    assert_int_equal(tile_at(on->scene, map, 2, 2), 3);
    assert_int_equal(actor_at(on->scene, map, 2, 2).id, runner.id);
    assert_pixel(stage_capture(on), 9, 9, CLEAR);
}

static void a_cell_that_is_set_again_has_a_new_handle_and_its_old_actor_lives_on(void **state) {
    stage *on = *state;
    const trp_tilemap map = add_tilemap(on->scene, reel_tiles());
    trp_actor crates[600];
    for (size_t i = 0; i < COUNT_OF(crates); i++) {
        assert_ok(trp_tilemap_set(on->scene, map, (trp_point){-3, 4}, i % 7 == 0 ? 0 : 1));
        assert_ok(trp_tilemap_set(on->scene, map, (trp_point){-3, 4}, 1));
        crates[i] = actor_at(on->scene, map, -3, 4);
        assert_ok(trp_actor_set_user_data(on->scene, crates[i], i));
    }
    for (size_t i = 0; i < COUNT_OF(crates); i++) {
        trp_tilemap from = {0};
        trp_point cell = {0};
        assert_int_equal(actor_info(on, crates[i]).user_data, i);
        assert_ok(trp_actor_get_cell(on->scene, crates[i], &from, &cell));
        assert_true(from.id == map.id && cell.x == -3 && cell.y == 4);
    }
    const trp_actor other = add_actor(on, trp_actor_desc_default());
    assert_fails(trp_actor_get_cell(on->scene, other, &(trp_tilemap){0}, &(trp_point){0}), TRP_ERROR_NOT_FOUND, "cell");
    assert_ok(trp_tilemap_destroy(on->scene, map));
    assert_int_equal(trp_scene_actor_count(on->scene), 1);
    assert_fails(trp_actor_destroy(on->scene, crates[5]), TRP_ERROR_DISPOSED, "destroyed");
}

static void a_handle_is_refused_once_its_cell_is_empty_and_by_another_scene(void **state) {
    stage *on = *state;
    const trp_tilemap map = add_row(on);
    const trp_actor first = actor_at(on->scene, map, 0, 2);
    stage other = *on;
    assert_ok(trp_scene_create(on->renderer, NULL, &other.scene));
    assert_false(trp_actor_exists(other.scene, first));
    add_row(&other);
    assert_false(trp_actor_exists(other.scene, first));
    trp_scene_destroy(other.scene);
    assert_ok(trp_tilemap_set(on->scene, map, (trp_point){0, 2}, 0));
    const trp_actor both[] = {actor_at(on->scene, map, 1, 2), first};
    assert_fails(trp_actors_destroy(on->scene, (trp_actor_list){both, 2}), TRP_ERROR_DISPOSED, "item 1");
    assert_int_equal(trp_scene_actor_count(on->scene), 0);
}

static void bulk_calls_and_families_take_cells_beside_actors(void **state) {
    stage *on = *state;
    const trp_tilemap map = add_row(on);
    const trp_actor block = add_actor(on, block_desc(RED, (trp_rect){0, 0, 2, 2}));
    const trp_actor mixed[] = {block, actor_at(on->scene, map, 0, 2), actor_at(on->scene, map, 0, 2)};
    assert_ok(
        trp_actors_set_positions(on->scene, (trp_actor_list){mixed, 3}, (trp_vec2[]){{20, 0}, {0, 0}, {42, 42}}, 0));
    const trp_actor parent = actor_at(on->scene, map, 1, 2);
    assert_ok(trp_actor_attach(on->scene, block, parent, TRP_FOLLOW_OPACITY));
    assert_ok(trp_actor_destroy(on->scene, actor_at(on->scene, map, 2, 2)));
    trp_actor above = {0};
    assert_ok(trp_actor_get_parent(on->scene, block, &above, NULL));
    assert_int_equal(above.id, parent.id);
    assert_pixel(stage_capture(on), 41, 41, reel_color(0));
    assert_pixel(&on->picture, 26, 10, RED);
    assert_pixel(&on->picture, 1, 9, CLEAR);
    assert_pixel(&on->picture, 9, 9, CLEAR);
}

static void handles_and_tiles_outlast_a_scene_that_gives_its_memory_back(void **state) {
    stage *on = *state;
    static trp_actor crowd[8000];
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        crowd[i] = add_actor(on, trp_actor_desc_default());
    }
    const trp_tilemap map = add_row(on);
    const trp_actor moved = actor_at(on->scene, map, 0, 2);
    assert_ok(trp_actor_set_position(on->scene, moved, (trp_vec2){42, 42}));
    trp_picture before = take_picture(on);
    assert_ok(trp_actors_destroy(on->scene, (trp_actor_list){crowd, COUNT_OF(crowd)}));
    for (int i = 0; i < 200; i++) {
        advance_by(on, 0);
    }
    assert_looks_like(on, &before);
    trp_picture_destroy(&before);
    assert_int_equal(hit_at(on->scene, 41, 41).actor.id, moved.id);
    assert_ok(trp_tilemap_set(on->scene, map, (trp_point){1, 2}, 1));
    assert_pixel(stage_capture(on), 5, 9, reel_color(0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_NULL(reading_through_a_cells_handle_takes_no_memory_and_makes_no_actor),
        ON_ONE(a_cell_that_becomes_an_actor_keeps_its_picture_its_time_and_its_handle),
        ON_NULL(a_cell_that_is_set_again_has_a_new_handle_and_its_old_actor_lives_on),
        ON_NULL(a_handle_is_refused_once_its_cell_is_empty_and_by_another_scene),
        ON_ONE(bulk_calls_and_families_take_cells_beside_actors),
        ON_ONE(handles_and_tiles_outlast_a_scene_that_gives_its_memory_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
