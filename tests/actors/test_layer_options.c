// A layer's opacity, offset, parallax, screen space and time scale.
#include "support/props.h"

#include <math.h>

static trp_layer add_layer(stage *on, const trp_layer_desc *desc) {
    trp_layer layer;
    assert_ok(trp_layer_create(on->scene, desc, &layer));
    return layer;
}

static trp_actor add_in(stage *on, trp_layer layer, trp_actor_desc desc) {
    desc.layer = layer;
    return add_actor(on, desc);
}

static void set_time_scale(stage *on, trp_layer layer, float time_scale) {
    trp_layer_desc desc = trp_layer_desc_default();
    desc.time_scale = time_scale;
    assert_ok(trp_layer_set(on->scene, layer, &desc));
}

static void opacity_multiplies_each_actors_and_is_clamped(void **state) {
    stage *on = *state;
    assert_ok(trp_scene_set_background(on->scene, BLACK));
    trp_layer_desc desc = trp_layer_desc_default();
    desc.opacity = 0.5F;
    const trp_layer layer = add_layer(on, &desc);
    trp_actor_desc faint = block_desc(WHITE, (trp_rect){0, 0, 2, 2});
    faint.opacity = 0.4F;
    add_in(on, layer, faint);
    add_actor(on, block_desc(RED, (trp_rect){4, 0, 2, 2}));
    assert_pixel(stage_capture(on), 0, 0, ((trp_rgba){51, 51, 51, 255}));
    assert_pixel(&on->picture, 4, 0, RED);
    desc.opacity = 7;
    assert_ok(trp_layer_set(on->scene, layer, &desc));
    assert_pixel(stage_capture(on), 0, 0, ((trp_rgba){102, 102, 102, 255}));
    assert_ok(trp_layer_get(on->scene, layer, &desc));
    assert_near(desc.opacity, 1, 0);
    desc.opacity = -1;
    assert_ok(trp_layer_set(on->scene, layer, &desc));
    assert_pixel(stage_capture(on), 0, 0, BLACK);
}

static void an_offset_is_in_world_units_and_leaves_positions_as_set(void **state) {
    stage *on = *state;
    const trp_actor actor = add_actor(on, block_desc(RED, (trp_rect){10, 10, 4, 4}));
    assert_ok(trp_scene_set_camera(on->scene, &(trp_camera){.zoom = 2}));
    assert_covers(on, 20, 20, 8, 8);
    trp_layer_desc desc = trp_layer_desc_default();
    desc.offset = (trp_vec2){5, -3};
    assert_ok(trp_layer_set(on->scene, (trp_layer){0}, &desc));
    assert_covers(on, 30, 14, 8, 8);
    assert_near(actor_info(on, actor).position.x, 10, 0);
}

static void parallax_multiplies_the_cameras_position_on_each_axis(void **state) {
    stage *on = *state;
    trp_layer_desc desc = trp_layer_desc_default();
    desc.parallax = (trp_vec2){0.25F, 0};
    add_in(on, add_layer(on, &desc), block_desc(RED, (trp_rect){260, 10, 4, 4}));
    assert_ok(trp_scene_set_camera(on->scene, &(trp_camera){.position = {1000, 777}, .zoom = 2}));
    assert_covers(on, 20, 20, 8, 8);
    assert_ok(trp_scene_set_camera(on->scene, &(trp_camera){.position = {1008, -5}, .zoom = 2}));
    assert_covers(on, 16, 20, 8, 8);
}

static void screen_space_is_from_the_viewports_corner_whatever_the_camera_does(void **state) {
    stage *on = *state;
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){128, 128}, 2));
    trp_layer_desc desc = trp_layer_desc_default();
    desc.screen_space = true;
    desc.offset.x = 1;
    add_in(on, add_layer(on, &desc), block_desc(RED, (trp_rect){10, 20, 4, 6}));
    assert_ok(trp_scene_set_camera(on->scene, &(trp_camera){{5000, 900}, {0.5F, 0.5F}, 3, 1}));
    assert_covers(on, 22, 40, 8, 12);
    trp_picture_destroy(&on->picture);
    const trp_view view = {on->scene, .viewport = {7, 9, 50, 50}};
    assert_ok(trp_renderer_capture(on->renderer, &view, 1, (trp_size){0}, &on->picture));
    check_covers(&on->picture, (trp_rect){36, 58, 8, 12}, __FILE__, __LINE__);
}

static void layers_with_every_option_share_one_draw_call(void **state) {
    stage *on = *state;
    trp_layer_desc descs[6];
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        descs[i] = trp_layer_desc_default();
    }
    descs[0].opacity = 0.5F;
    descs[1].offset.y = 10;
    descs[2].parallax.x = 0.5F;
    descs[3].screen_space = true;
    descs[4].time_scale = 2;
    descs[5].y_sorted = true;
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        trp_actor_desc walker = player_desc(hero_sheet(), "walk");
        walker.position.x = 10 * (float)i;
        add_in(on, add_layer(on, &descs[i]), walker);
    }
    assert_ok(trp_scene_set_camera(on->scene, &(trp_camera){.position = {-8, 0}, .zoom = 1}));
    advance_by(on, 0.3);
    const trp_picture *picture = stage_capture(on);
    assert_int_equal(trp_renderer_frame_stats(on->renderer).draw_calls, 1);
    assert_in_range(pixel_at(picture, 8, 0).a, 127, 128);
    assert_pixel(picture, 18, 10, reel_color(1));
    assert_pixel(picture, 24, 0, reel_color(1));
    assert_pixel(picture, 30, 0, reel_color(1));
    assert_pixel(picture, 48, 0, reel_color(2));
    assert_pixel(picture, 58, 0, reel_color(1));
}

static void the_last_of_the_most_layers_has_its_own_options(void **state) {
    stage *on = *state;
    trp_layer_desc desc = trp_layer_desc_default();
    trp_layer last = {0};
    for (int i = 1; i < TRP_MAX_LAYERS; i++) {
        desc.offset.x = (float)i;
        last = add_layer(on, &desc);
    }
    add_in(on, last, block_desc(RED, (trp_rect){-4000, 3, 2, 2}));
    assert_covers(on, TRP_MAX_LAYERS - 1 - 4000, 3, 2, 2);
}

static void fading_or_moving_a_layer_uploads_no_actor(void **state) {
    stage *on = *state;
    const trp_actor_desc block = block_desc(RED, (trp_rect){9, 9, 2, 2});
    for (int i = 0; i < 1000; i++) {
        add_actor(on, block);
    }
    trp_layer_desc desc = trp_layer_desc_default();
    for (int i = 0; i < 3; i++) {
        desc.opacity /= 2;
        desc.offset.x++;
        assert_ok(trp_layer_set(on->scene, (trp_layer){0}, &desc));
        const size_t uploaded = draw_stats(on).upload_bytes;
        assert_true(i == 0 || uploaded < 100);
    }
}

static void time_scale_multiplies_speed_and_a_change_keeps_the_place(void **state) {
    stage *on = *state;
    trp_actor_desc desc = player_desc(hero_sheet(), "run");
    desc.speed = 2;
    const trp_actor actor = add_actor(on, desc);
    set_time_scale(on, (trp_layer){0}, 0.25F);
    advance_by(on, 1.2);
    assert_shows(on, actor, 10);
    set_time_scale(on, (trp_layer){0}, 0);
    advance_by(on, 100.3);
    assert_shows(on, actor, 10);
    set_time_scale(on, (trp_layer){0}, 3);
    assert_shows(on, actor, 10);
    advance_by(on, 0.125);
    assert_shows(on, actor, 13);
    assert_near(actor_playback(on, actor).speed, 2, 0);
}

static void an_actor_takes_on_the_time_scale_of_a_layer_that_it_joins(void **state) {
    stage *on = *state;
    trp_layer_desc desc = trp_layer_desc_default();
    desc.time_scale = 4;
    const trp_layer fast = add_layer(on, &desc);
    const trp_actor actor = add_actor(on, player_desc(hero_sheet(), "run"));
    advance_by(on, 0.3);
    assert_ok(trp_actor_set_layer(on->scene, actor, fast));
    assert_shows(on, actor, 9);
    advance_by(on, 0.25);
    assert_shows(on, actor, 13);
    assert_ok(trp_actor_pause(on->scene, actor));
    set_time_scale(on, fast, 2);
    advance_by(on, 0.25);
    assert_shows(on, actor, 13);
    assert_ok(trp_actor_resume(on->scene, actor));
    advance_by(on, 0.25);
    assert_shows(on, actor, 15);
}

static void a_one_shot_completes_by_its_layers_time(void **state) {
    stage *on = *state;
    set_time_scale(on, (trp_layer){0}, 0);
    add_actor(on, player_desc(hero_sheet(), "die"));
    advance_by(on, 5);
    assert_int_equal(count_events(on, TRP_EVENT_COMPLETED), 0);
    set_time_scale(on, (trp_layer){0}, 4);
    advance_by(on, 0.24);
    assert_int_equal(count_events(on, TRP_EVENT_COMPLETED), 0);
    advance_by(on, 0.02);
    assert_int_equal(count_events(on, TRP_EVENT_COMPLETED), 1);
}

static void markers_are_crossed_by_their_layers_time(void **state) {
    stage *on = *state;
    const trp_clip_desc clip = {.name = "step",
                                .frames = reel_frames,
                                .step_count = 4,
                                .fps = 4,
                                .markers = &(trp_marker){"foot", 2},
                                .marker_count = 1};
    const trp_actor actor = add_actor(on, player_desc(reel_sheet(&clip, 1), "step"));
    assert_ok(trp_actor_set_markers_enabled(on->scene, actor, true));
    set_time_scale(on, (trp_layer){0}, 10);
    advance_by(on, 0.3);
    assert_int_equal(count_events(on, TRP_EVENT_MARKER), 1);
    assert_int_equal(trp_scene_events(on->scene).items[0].count, 3);
}

static void a_bad_option_is_refused_and_the_layer_stays_as_it_was(void **state) {
    stage *on = *state;
    trp_layer_desc bad[5];
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        bad[i] = trp_layer_desc_default();
        bad[i].order = 9;
    }
    bad[0].opacity = NAN;
    bad[1].offset.y = INFINITY;
    bad[2].parallax.x = NAN;
    bad[3].time_scale = -1;
    bad[4].time_scale = INFINITY;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        trp_layer_desc kept;
        assert_fails(trp_layer_create(on->scene, &bad[i], &(trp_layer){0}), TRP_ERROR_ARGUMENT, "layer");
        assert_fails(trp_layer_set(on->scene, (trp_layer){0}, &bad[i]), TRP_ERROR_ARGUMENT, "layer");
        assert_ok(trp_layer_get(on->scene, (trp_layer){0}, &kept));
        assert_int_equal(kept.order, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(opacity_multiplies_each_actors_and_is_clamped),
        ON_ONE(an_offset_is_in_world_units_and_leaves_positions_as_set),
        ON_ONE(parallax_multiplies_the_cameras_position_on_each_axis),
        ON_ONE(screen_space_is_from_the_viewports_corner_whatever_the_camera_does),
        ON_EACH(layers_with_every_option_share_one_draw_call),
        ON_EACH(the_last_of_the_most_layers_has_its_own_options),
        ON_NULL(fading_or_moving_a_layer_uploads_no_actor),
        ON_ONE(time_scale_multiplies_speed_and_a_change_keeps_the_place),
        ON_ONE(an_actor_takes_on_the_time_scale_of_a_layer_that_it_joins),
        ON_NULL(a_one_shot_completes_by_its_layers_time),
        ON_NULL(markers_are_crossed_by_their_layers_time),
        ON_NULL(a_bad_option_is_refused_and_the_layer_stays_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
