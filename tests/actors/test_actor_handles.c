// Handles, properties and bad input.
#include "support/props.h"

#include <math.h>

static void assert_all(const trp_result *results, size_t count, trp_result expected) {
    for (size_t i = 0; i < count; i++) {
        if (results[i] != expected) {
            fail_msg("call %zu gives %s, not %s", i, trp_result_name(results[i]), trp_result_name(expected));
        }
    }
}

static void assert_every_call_gives(trp_scene *scene, trp_actor actor, trp_result expected) {
    const trp_vec2 one = {1, 1};
    const trp_actor_list list = {&actor, 1, 0};
    const trp_result results[] = {
        trp_actor_get_info(scene, actor, &(trp_actor_info){0}),
        trp_actor_get_frame(scene, actor, &(trp_frame_info){0}),
        trp_actor_get_playback(scene, actor, &(trp_playback_info){0}),
        trp_actor_set_source(scene, actor, &(trp_source){.url = reel_path()}),
        trp_actor_set_position(scene, actor, one),
        trp_actor_set_rotation(scene, actor, 1),
        trp_actor_set_scale(scene, actor, one),
        trp_actor_set_matrix(scene, actor, (trp_matrix){1, 0, 0, 1, 0, 0}),
        trp_actor_set_size(scene, actor, one, TRP_FIT_STRETCH),
        trp_actor_set_pivot(scene, actor, &one),
        trp_actor_set_tint(scene, actor, (trp_rgb){0}),
        trp_actor_set_added(scene, actor, (trp_rgb){0}),
        trp_actor_set_opacity(scene, actor, 0),
        trp_actor_set_visible(scene, actor, false),
        trp_actor_set_blend(scene, actor, TRP_BLEND_ADD),
        trp_actor_set_filter(scene, actor, TRP_FILTER_LINEAR),
        trp_actor_set_layer(scene, actor, (trp_layer){0}),
        trp_actor_set_depth(scene, actor, 1),
        trp_actor_set_user_data(scene, actor, 1),
        trp_actor_play(scene, actor, "run"),
        trp_actor_play_with(scene, actor, &(trp_play_desc){.index = 1}),
        trp_actor_restart(scene, actor),
        trp_actor_pause(scene, actor),
        trp_actor_resume(scene, actor),
        trp_actor_stop(scene, actor),
        trp_actor_seek(scene, actor, 1),
        trp_actor_set_speed(scene, actor, 2),
        trp_actor_set_animation_enabled(scene, actor, false),
        trp_actor_set_markers_enabled(scene, actor, true),
        trp_actor_remove_animation(scene, actor),
        trp_actor_destroy(scene, actor),
        trp_actors_play(scene, list, &(trp_play_desc){.index = 1}),
        trp_actors_set_positions(scene, list, &one, 0),
        trp_actors_set_rotations(scene, list, &one.x, 0),
        trp_actors_set_scales(scene, list, &one, 0),
        trp_actors_set_tints(scene, list, &(trp_rgb){0}, 0),
        trp_actors_set_opacities(scene, list, &one.x, 0),
        trp_actors_set_depths(scene, list, &one.x, 0),
        trp_actors_destroy(scene, list),
    };
    assert_all(results, COUNT_OF(results), expected);
    assert_false(trp_actor_exists(scene, actor));
}

static trp_actor_desc unusual_desc(trp_layer layer) {
    return (trp_actor_desc){.sheet = hero_sheet(),
                            .speed = 1,
                            .position = {1, 2},
                            .rotation = 9,
                            .scale = {-4, 5},
                            .size = {6, 7},
                            .fit = TRP_FIT_CONTAIN,
                            .has_pivot = true,
                            .pivot = {0.1F, 9},
                            .tint = {10, 11, 12},
                            .added = {13, 14, 15},
                            .opacity = 0.3F,
                            .blend = TRP_BLEND_SCREEN,
                            .filter = TRP_FILTER_PIXEL_ART,
                            .layer = layer,
                            .depth = -16.5F,
                            .user_data = UINT64_MAX - 17};
}

static void assert_has(const stage *on, trp_actor actor, const trp_actor_desc *desc) {
    const trp_actor_info info = actor_info(on, actor);
    assert_true(info.position.x == desc->position.x && info.position.y == desc->position.y);
    assert_true(info.rotation == desc->rotation && info.scale.x == desc->scale.x && info.scale.y == desc->scale.y);
    assert_near(info.matrix.b, sinf(desc->rotation) * desc->scale.x, 1e-5);
    assert_near(info.matrix.d, cosf(desc->rotation) * desc->scale.y, 1e-5);
    assert_true(info.size.x == desc->size.x && info.size.y == desc->size.y && info.fit == desc->fit);
    assert_int_equal(info.has_pivot, desc->has_pivot);
    assert_true(!info.has_pivot || (info.pivot.x == desc->pivot.x && info.pivot.y == desc->pivot.y));
    assert_memory_equal(&info.tint, &desc->tint, sizeof info.tint);
    assert_memory_equal(&info.added, &desc->added, sizeof info.added);
    assert_near(info.opacity, desc->opacity, 0);
    assert_true(info.visible == desc->visible && info.blend == desc->blend && info.filter == desc->filter);
    assert_true(info.layer.id == desc->layer.id && info.depth == desc->depth && info.user_data == desc->user_data);
}

static trp_layer add_layer(trp_scene *scene) {
    const trp_layer_desc desc = trp_layer_desc_default();
    trp_layer layer;
    assert_ok(trp_layer_create(scene, &desc, &layer));
    return layer;
}

static void the_default_actor_is_plain_also_in_a_reused_slot(void **state) {
    stage *on = *state;
    const trp_actor before = add_actor(on, unusual_desc(add_layer(on->scene)));
    assert_ok(trp_actor_set_animation_enabled(on->scene, before, false));
    assert_ok(trp_actor_destroy(on->scene, before));
    const trp_actor actor = add_actor(on, trp_actor_desc_default());
    assert_has(on, actor, &(trp_actor_desc){.scale = {1, 1}, .tint = {255, 255, 255}, .opacity = 1, .visible = true});
    assert_true(actor_playback(on, actor).speed == 1 && actor_playback(on, actor).enabled);
    assert_false(actor_frame(on, actor).shown);
    assert_null(actor_frame(on, actor).url);
}

static void properties_read_back_as_last_set(void **state) {
    stage *on = *state;
    const trp_actor_desc desc = unusual_desc(add_layer(on->scene));
    assert_has(on, add_actor(on, desc), &desc);
    const trp_actor actor = add_actor(on, trp_actor_desc_default());
    const trp_result results[] = {
        trp_actor_set_position(on->scene, actor, desc.position),
        trp_actor_set_rotation(on->scene, actor, desc.rotation),
        trp_actor_set_scale(on->scene, actor, desc.scale),
        trp_actor_set_size(on->scene, actor, desc.size, desc.fit),
        trp_actor_set_pivot(on->scene, actor, &desc.pivot),
        trp_actor_set_tint(on->scene, actor, desc.tint),
        trp_actor_set_added(on->scene, actor, desc.added),
        trp_actor_set_opacity(on->scene, actor, desc.opacity),
        trp_actor_set_visible(on->scene, actor, desc.visible),
        trp_actor_set_blend(on->scene, actor, desc.blend),
        trp_actor_set_filter(on->scene, actor, desc.filter),
        trp_actor_set_layer(on->scene, actor, desc.layer),
        trp_actor_set_depth(on->scene, actor, desc.depth),
        trp_actor_set_user_data(on->scene, actor, desc.user_data),
    };
    assert_all(results, COUNT_OF(results), TRP_OK);
    assert_has(on, actor, &desc);
}

static void a_destroyed_actors_handle_is_disposed_also_after_its_slot_is_reused(void **state) {
    stage *on = *state;
    const trp_actor_desc desc = unusual_desc((trp_layer){0});
    const trp_actor stale = add_actor(on, desc);
    assert_true(trp_actor_exists(on->scene, stale));
    assert_ok(trp_actor_destroy(on->scene, stale));
    assert_every_call_gives(on->scene, stale, TRP_ERROR_DISPOSED);
    const trp_actor heir = add_actor(on, desc);
    assert_every_call_gives(on->scene, stale, TRP_ERROR_DISPOSED);
    assert_has(on, heir, &desc);
    assert_int_equal(trp_scene_actor_count(on->scene), 1);
}

static void a_handle_stays_disposed_past_65536_reuses(void **state) {
    stage *on = *state;
    const trp_actor_desc desc = trp_actor_desc_default();
    const trp_actor stale = add_actor(on, desc);
    trp_actor latest = stale;
    for (int i = 0; i < 70000; i++) {
        assert_ok(trp_actor_destroy(on->scene, latest));
        assert_ok(trp_actor_create(on->scene, &desc, &latest));
        assert_false(trp_actor_exists(on->scene, stale));
    }
}

static void null_and_made_up_handles_are_disposed(void **state) {
    stage *on = *state;
    const trp_actor real = add_actor(on, player_desc(hero_sheet(), NULL));
    const trp_actor fakes[] = {{0}, {UINT64_MAX}, {real.id + 1}, {real.id ^ 1ULL << 40}};
    for (size_t i = 0; i < COUNT_OF(fakes); i++) {
        assert_every_call_gives(on->scene, fakes[i], TRP_ERROR_DISPOSED);
    }
    assert_fails(trp_actor_set_layer(on->scene, real, (trp_layer){UINT64_MAX}), TRP_ERROR_DISPOSED, "");
}

static void assert_foreign(stage *on, trp_actor actor, trp_layer layer) {
    const trp_actor native = add_actor(on, player_desc(hero_sheet(), NULL));
    add_layer(on->scene);
    assert_every_call_gives(on->scene, actor, TRP_ERROR_DISPOSED);
    const trp_actor_desc desc = unusual_desc(layer);
    trp_layer_desc settings = trp_layer_desc_default();
    const trp_result results[] = {
        trp_actor_set_layer(on->scene, native, layer),
        trp_actor_create(on->scene, &desc, NULL),
        trp_layer_set(on->scene, layer, &settings),
        trp_layer_get(on->scene, layer, &settings),
    };
    assert_all(results, COUNT_OF(results), TRP_ERROR_DISPOSED);
}

static void a_handle_of_another_scene_is_disposed_also_once_that_scene_is_gone(void **state) {
    stage *on = *state;
    const trp_actor actor = add_actor(on, player_desc(hero_sheet(), NULL));
    const trp_layer layer = add_layer(on->scene);
    stage other = *on;
    assert_ok(trp_scene_create(on->renderer, NULL, &other.scene));
    assert_foreign(&other, actor, layer);
    trp_scene_destroy(other.scene);
    trp_scene_destroy(on->scene);
    assert_ok(trp_scene_create(on->renderer, NULL, &on->scene));
    assert_foreign(on, actor, layer);
}

static void a_handle_of_another_renderer_is_disposed(void **state) {
    stage *on = *state;
    const trp_renderer_desc desc = stage_renderer_desc(on->backend);
    stage twins[2] = {*on, *on};
    for (size_t i = 0; i < 2; i++) {
        assert_ok(trp_renderer_create(&desc, &twins[i].renderer));
        assert_ok(trp_scene_create(twins[i].renderer, NULL, &twins[i].scene));
    }
    assert_foreign(&twins[1], add_actor(&twins[0], player_desc(hero_sheet(), NULL)), add_layer(twins[0].scene));
    trp_renderer_destroy(twins[0].renderer);
    trp_renderer_destroy(twins[1].renderer);
}

static void a_null_pointer_is_refused(void **state) {
    stage *on = *state;
    const trp_actor_desc desc = player_desc(hero_sheet(), NULL);
    const trp_actor actor = add_actor(on, desc);
    trp_layer_desc layer = trp_layer_desc_default();
    assert_every_call_gives(NULL, actor, TRP_ERROR_ARGUMENT);
    const trp_result results[] = {
        trp_scene_create(NULL, NULL, &(trp_scene *){NULL}),
        trp_scene_create(on->renderer, NULL, NULL),
        trp_scene_advance(NULL, 0),
        trp_scene_set_paused(NULL, true),
        trp_scene_draw(NULL),
        trp_scene_capture(NULL, (trp_size){0}, &(trp_picture){0}),
        trp_scene_capture(on->scene, (trp_size){0}, NULL),
        trp_scene_wait(NULL, 0),
        trp_scene_set_background(NULL, RED),
        trp_scene_set_camera(NULL, &(trp_camera){.zoom = 1}),
        trp_scene_set_camera(on->scene, NULL),
        trp_layer_create(NULL, &layer, &(trp_layer){0}),
        trp_layer_create(on->scene, &layer, NULL),
        trp_layer_set(NULL, (trp_layer){0}, &layer),
        trp_layer_set(on->scene, (trp_layer){0}, NULL),
        trp_layer_get(NULL, (trp_layer){0}, &layer),
        trp_layer_get(on->scene, (trp_layer){0}, NULL),
        trp_actor_create(NULL, &desc, NULL),
        trp_actor_create(on->scene, NULL, NULL),
        trp_actor_get_info(on->scene, actor, NULL),
        trp_actor_get_frame(on->scene, actor, NULL),
        trp_actor_get_playback(on->scene, actor, NULL),
        trp_actor_set_source(on->scene, actor, NULL),
        trp_actor_play(on->scene, actor, NULL),
        trp_actor_play_with(on->scene, actor, NULL),
    };
    assert_all(results, COUNT_OF(results), TRP_ERROR_ARGUMENT);
    trp_scene_destroy(NULL);
    assert_true(trp_scene_events(NULL).count == 0 && trp_scene_time(NULL) == 0 && trp_scene_actor_count(NULL) == 0);
    assert_true(trp_scene_progress(NULL).total == 0 && trp_scene_camera(NULL).zoom == 1);
}

static void assert_setters_refuse(trp_scene *scene, trp_actor actor, float bad) {
    const trp_result results[] = {
        trp_actor_set_position(scene, actor, (trp_vec2){bad, 0}),
        trp_actor_set_position(scene, actor, (trp_vec2){0, bad}),
        trp_actor_set_rotation(scene, actor, bad),
        trp_actor_set_scale(scene, actor, (trp_vec2){bad, 1}),
        trp_actor_set_scale(scene, actor, (trp_vec2){1, bad}),
        trp_actor_set_matrix(scene, actor, (trp_matrix){.a = bad}),
        trp_actor_set_matrix(scene, actor, (trp_matrix){.b = bad}),
        trp_actor_set_matrix(scene, actor, (trp_matrix){.c = bad}),
        trp_actor_set_matrix(scene, actor, (trp_matrix){.d = bad}),
        trp_actor_set_matrix(scene, actor, (trp_matrix){.tx = bad}),
        trp_actor_set_matrix(scene, actor, (trp_matrix){.ty = bad}),
        trp_actor_set_size(scene, actor, (trp_vec2){1, bad}, TRP_FIT_STRETCH),
        trp_actor_set_pivot(scene, actor, &(trp_vec2){0, bad}),
        trp_actor_set_opacity(scene, actor, bad),
        trp_actor_set_depth(scene, actor, bad),
        trp_actor_set_speed(scene, actor, bad),
        trp_actor_seek(scene, actor, bad),
        trp_actor_play_with(scene, actor, &(trp_play_desc){.clip = "run", .offset = bad}),
    };
    assert_all(results, COUNT_OF(results), TRP_ERROR_ARGUMENT);
}

static void nan_and_infinity_are_refused_and_change_nothing(void **state) {
    stage *on = *state;
    const trp_actor_desc good = unusual_desc((trp_layer){0});
    const trp_actor actor = add_actor(on, good);
    const float bad[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_setters_refuse(on->scene, actor, bad[i]);
        trp_actor_desc desc;
        float *const fields[] = {&desc.speed,  &desc.position.x, &desc.rotation, &desc.scale.y,
                                 &desc.size.x, &desc.pivot.y,    &desc.opacity,  &desc.depth};
        for (size_t k = 0; k < COUNT_OF(fields); k++) {
            desc = good;
            *fields[k] = bad[i];
            assert_fails(trp_actor_create(on->scene, &desc, NULL), TRP_ERROR_ARGUMENT, "");
        }
        desc = good;
        desc.offset = bad[i];
        assert_fails(trp_actor_create(on->scene, &desc, NULL), TRP_ERROR_ARGUMENT, "");
        assert_fails(trp_scene_create(on->renderer, &(trp_scene_desc){.pixels_per_unit = bad[i]}, &(trp_scene *){NULL}),
                     TRP_ERROR_ARGUMENT, "");
    }
    assert_has(on, actor, &good);
    assert_int_equal(trp_scene_actor_count(on->scene), 1);
    advance_by(on, 0.25);
    assert_shows(on, actor, 1);
}

static void a_value_outside_its_range_is_refused(void **state) {
    stage *on = *state;
    const trp_actor_desc good = unusual_desc((trp_layer){0});
    const trp_actor actor = add_actor(on, good);
    const trp_result results[] = {
        trp_actor_set_size(on->scene, actor, (trp_vec2){-1, 1}, TRP_FIT_STRETCH),
        trp_actor_set_size(on->scene, actor, (trp_vec2){1, 1}, (trp_fit)3),
        trp_actor_set_blend(on->scene, actor, (trp_blend)4),
        trp_actor_set_filter(on->scene, actor, (trp_filter)3),
        trp_actor_play_with(on->scene, actor, &(trp_play_desc){.clip = "run", .looping = (trp_looping)3}),
        trp_actor_create(on->scene, &(trp_actor_desc){.size = {1, -1}, .fit = TRP_FIT_CONTAIN}, NULL),
        trp_actor_create(on->scene, &(trp_actor_desc){.fit = (trp_fit)3}, NULL),
        trp_actor_create(on->scene, &(trp_actor_desc){.blend = (trp_blend)4}, NULL),
        trp_actor_create(on->scene, &(trp_actor_desc){.filter = (trp_filter)3}, NULL),
        trp_scene_wait(on->scene, -1),
        trp_scene_wait(on->scene, NAN),
    };
    assert_all(results, COUNT_OF(results), TRP_ERROR_ARGUMENT);
    assert_has(on, actor, &good);
}

static void a_description_that_was_left_zeroed_is_refused(void **state) {
    const stage *on = *state;
    assert_fails(trp_actor_create(on->scene, &(trp_actor_desc){.visible = true}, NULL), TRP_ERROR_ARGUMENT,
                 "trp_actor_desc_default");
    assert_fails(trp_layer_create(on->scene, &(trp_layer_desc){.visible = true}, &(trp_layer){0}), TRP_ERROR_ARGUMENT,
                 "trp_layer_desc_default");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(a_description_that_was_left_zeroed_is_refused),
        ON_NULL(the_default_actor_is_plain_also_in_a_reused_slot),
        ON_NULL(properties_read_back_as_last_set),
        ON_NULL(a_destroyed_actors_handle_is_disposed_also_after_its_slot_is_reused),
        ON_NULL(a_handle_stays_disposed_past_65536_reuses),
        ON_NULL(null_and_made_up_handles_are_disposed),
        ON_NULL(a_handle_of_another_scene_is_disposed_also_once_that_scene_is_gone),
        ON_NULL(a_handle_of_another_renderer_is_disposed),
        ON_NULL(a_null_pointer_is_refused),
        ON_NULL(nan_and_infinity_are_refused_and_change_nothing),
        ON_NULL(a_value_outside_its_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
