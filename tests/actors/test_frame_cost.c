// What a frame uploads, and how many draw calls it takes.
#include "support/props.h"

enum { CROWD = 4000 };

static trp_actor crowd[CROWD];

/// Translucent, so that none hides another.
static trp_actor_desc walker(size_t i) {
    trp_actor_desc desc = player_desc(hero_sheet(), i % 2 == 0 ? "walk" : "run");
    desc.position = (trp_vec2){(float)(i % 120), (float)(i * 7 % 120)};
    desc.offset = (double)i / 100;
    desc.opacity = 0.5F;
    return desc;
}

/// Returns what its first frame uploaded.
static size_t add_crowd(stage *on) {
    for (size_t i = 0; i < CROWD; i++) {
        crowd[i] = add_actor(on, walker(i));
    }
    const size_t bytes = draw_stats(on).upload_bytes;
    assert_true(bytes > CROWD * sizeof(trp_vec2));
    return bytes;
}

static void an_animating_crowd_is_one_draw_call_and_uploads_nothing(void **state) {
    stage *on = *state;
    add_crowd(on);
    for (int i = 0; i < 5; i++) {
        advance_by(on, 0.3);
        const trp_frame_stats stats = draw_stats(on);
        assert_int_equal(stats.upload_bytes, 0);
        assert_int_equal(stats.draw_calls, 1);
        assert_int_equal(stats.actors, CROWD);
        assert_int_equal(stats.drawn, CROWD);
    }
}

static void one_change_uploads_a_small_part_of_the_scene_and_only_once(void **state) {
    stage *on = *state;
    const size_t whole = add_crowd(on);
    assert_ok(trp_actor_set_position(on->scene, crowd[2000], (trp_vec2){1, 2}));
    assert_in_range(draw_stats(on).upload_bytes, 1, whole / 10);
    assert_ok(trp_actor_set_tint(on->scene, crowd[0], (trp_rgb){1, 2, 3}));
    assert_ok(trp_actor_play(on->scene, crowd[CROWD - 1], "die"));
    assert_in_range(draw_stats(on).upload_bytes, 1, whole / 5);
    assert_int_equal(draw_stats(on).upload_bytes, 0);
}

static void moving_the_camera_over_the_same_actors_uploads_nothing(void **state) {
    stage *on = *state;
    add_crowd(on);
    assert_ok(trp_scene_set_camera(on->scene, &(trp_camera){.position = {-3, -3}, .zoom = 0.5F}));
    assert_ok(trp_scene_set_background(on->scene, RED));
    assert_int_equal(draw_stats(on).upload_bytes, 0);
}

#define assert_free(on, call)                                                                                          \
    do {                                                                                                               \
        assert_ok(call);                                                                                               \
        assert_int_equal(draw_stats(on).upload_bytes, 0);                                                              \
    } while (false)

static void setting_a_property_that_is_already_set_uploads_nothing(void **state) {
    stage *on = *state;
    trp_actor_desc desc = corner_desc((trp_source){.sheet = hero_sheet(), .index = 3}, 30, 40);
    desc.rotation = 0.3F;
    desc.size = (trp_vec2){9, 9};
    desc.fit = TRP_FIT_CONTAIN;
    desc.opacity = 0.3F;
    desc.depth = 2;
    const trp_actor actor = add_actor(on, desc);
    const trp_actor_list list = {&actor, 1, 0};
    draw_stats(on);
    assert_free(on, trp_actor_set_source(on->scene, actor, &desc.source));
    assert_free(on, trp_actor_set_position(on->scene, actor, desc.position));
    assert_free(on, trp_actor_set_rotation(on->scene, actor, desc.rotation));
    assert_free(on, trp_actor_set_scale(on->scene, actor, desc.scale));
    assert_free(on, trp_actor_set_size(on->scene, actor, desc.size, desc.fit));
    assert_free(on, trp_actor_set_pivot(on->scene, actor, &desc.pivot));
    assert_free(on, trp_actor_set_tint(on->scene, actor, desc.tint));
    assert_free(on, trp_actor_set_added(on->scene, actor, desc.added));
    assert_free(on, trp_actor_set_opacity(on->scene, actor, desc.opacity));
    assert_free(on, trp_actor_set_visible(on->scene, actor, desc.visible));
    assert_free(on, trp_actor_set_blend(on->scene, actor, desc.blend));
    assert_free(on, trp_actor_set_filter(on->scene, actor, desc.filter));
    assert_free(on, trp_actor_set_layer(on->scene, actor, desc.layer));
    assert_free(on, trp_actor_set_depth(on->scene, actor, desc.depth));
    assert_free(on, trp_actor_set_user_data(on->scene, actor, 5));
    assert_free(on, trp_actors_set_positions(on->scene, list, &desc.position, 0));
    assert_free(on, trp_actors_set_rotations(on->scene, list, &desc.rotation, 0));
    assert_free(on, trp_actors_set_scales(on->scene, list, &desc.scale, 0));
    assert_free(on, trp_actors_set_tints(on->scene, list, &desc.tint, 0));
    assert_free(on, trp_actors_set_opacities(on->scene, list, &desc.opacity, 0));
    assert_free(on, trp_actors_set_depths(on->scene, list, &desc.depth, 0));
    assert_free(on, trp_actor_set_matrix(on->scene, actor, actor_info(on, actor).matrix));

    const trp_source direct = {.url = reel_path(), .rect = reel_rect(9)};
    assert_ok(trp_actor_set_source(on->scene, actor, &direct));
    draw_stats(on);
    assert_free(on, trp_actor_set_source(on->scene, actor, &direct));
}

static void a_playback_call_that_changes_nothing_uploads_nothing(void **state) {
    stage *on = *state;
    const trp_actor actor = add_actor(on, player_desc(hero_sheet(), "walk"));
    draw_stats(on);
    advance_by(on, 1.0 / 3);
    assert_free(on, trp_actor_play(on->scene, actor, "walk"));
    assert_free(on, trp_actor_set_speed(on->scene, actor, 1));
    assert_free(on, trp_actor_resume(on->scene, actor));
    assert_free(on, trp_actor_set_animation_enabled(on->scene, actor, true));
    assert_free(on, trp_actor_set_markers_enabled(on->scene, actor, true));
    assert_free(on, trp_scene_set_paused(on->scene, true));
    assert_ok(trp_actor_stop(on->scene, actor));
    draw_stats(on);
    assert_free(on, trp_actor_stop(on->scene, actor));
    assert_free(on, trp_actor_pause(on->scene, actor));
}

static void images_filters_layers_and_adding_share_one_draw_call(void **state) {
    stage *on = *state;
    trp_layer layer;
    assert_ok(trp_layer_create(on->scene, plain_layer(0, true), &layer));
    for (int32_t i = 0; i < 60; i++) {
        trp_actor_desc desc = block_desc((trp_rgba){(uint8_t)i, 0, 0, 255}, (trp_rect){i * 2, i, 2, 2});
        desc.blend = i % 2 == 0 ? TRP_BLEND_NORMAL : TRP_BLEND_ADD;
        desc.filter = (trp_filter)(i % 3);
        desc.layer = i % 5 == 0 ? layer : (trp_layer){0};
        add_actor(on, desc);
    }
    assert_int_equal(draw_stats(on).draw_calls, 1);
    assert_int_equal(draw_stats(on).drawn, 60);
}

static void each_change_to_or_from_multiply_or_screen_in_draw_order_starts_a_draw_call(void **state) {
    stage *on = *state;
    const trp_blend blends[] = {TRP_BLEND_NORMAL, TRP_BLEND_MULTIPLY, TRP_BLEND_MULTIPLY,
                                TRP_BLEND_ADD,    TRP_BLEND_SCREEN,   TRP_BLEND_NORMAL};
    for (size_t i = 0; i < COUNT_OF(blends); i++) {
        trp_actor_desc desc = walker(i);
        desc.blend = blends[i];
        crowd[i] = add_actor(on, desc);
    }
    assert_int_equal(draw_stats(on).draw_calls, 5);
    assert_ok(trp_actor_set_depth(on->scene, crowd[0], 1));
    assert_int_equal(draw_stats(on).draw_calls, 4);
    assert_ok(trp_actor_set_blend(on->scene, crowd[4], TRP_BLEND_ADD));
    assert_int_equal(draw_stats(on).draw_calls, 2);
}

static void hidden_and_distant_actors_are_not_sent_to_the_device(void **state) {
    stage *on = *state;
    assert_int_equal(draw_stats(on).draw_calls, 0);
    add_crowd(on);
    for (size_t i = 0; i < 1000; i++) {
        assert_ok(trp_actor_set_visible(on->scene, crowd[i], false));
        assert_ok(trp_actor_set_position(on->scene, crowd[i + 1000],
                                         (trp_vec2){i % 2 == 0 ? 1e4F : 0, i % 2 == 0 ? 0 : -1e4F}));
    }
    assert_int_equal(draw_stats(on).drawn, CROWD - 2000);
    assert_int_equal(draw_stats(on).actors, CROWD);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(an_animating_crowd_is_one_draw_call_and_uploads_nothing),
        ON_NULL(one_change_uploads_a_small_part_of_the_scene_and_only_once),
        ON_NULL(moving_the_camera_over_the_same_actors_uploads_nothing),
        ON_NULL(setting_a_property_that_is_already_set_uploads_nothing),
        ON_NULL(a_playback_call_that_changes_nothing_uploads_nothing),
        ON_EACH(images_filters_layers_and_adding_share_one_draw_call),
        ON_NULL(each_change_to_or_from_multiply_or_screen_in_draw_order_starts_a_draw_call),
        ON_NULL(hidden_and_distant_actors_are_not_sent_to_the_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
