// The calls for many actors at once: strides, and all or nothing.
#include "support/props.h"

#include <math.h>

enum { COUNT = 300 };

typedef struct unit {
    char padding[3];
    trp_rgb tint;
    trp_actor actor;
    trp_vec2 position, scale;
    float rotation, opacity, depth;
    trp_actor_desc desc;
    trp_matrix matrix;
    trp_blend blend;
    trp_filter filter;
    trp_layer layer;
    trp_source source;
    uint64_t word;
    double seconds;
    bool flag;
} unit;

static unit units[COUNT];
static const trp_actor_list everyone = {&units[0].actor, COUNT, sizeof(unit)};

static void describe_units(void) {
    for (size_t i = 0; i < COUNT; i++) {
        const float number = (float)i + 2;
        units[i] = (unit){.tint = {(uint8_t)i, 1, 2},
                          .position = {number, -number},
                          .scale = {3, number},
                          .rotation = number / 7,
                          .opacity = 1 / number,
                          .depth = -number,
                          .desc = player_desc(hero_sheet(), "walk")};
        units[i].desc.user_data = i;
    }
}

static void create_units(stage *on) {
    describe_units();
    trp_actor actors[COUNT];
    assert_ok(trp_actors_create(on->scene, &units[0].desc, sizeof(unit), COUNT, actors));
    assert_ok(trp_scene_wait(on->scene, 60));
    for (size_t i = 0; i < COUNT; i++) {
        units[i].actor = actors[i];
    }
}

static void set_everything(trp_scene *scene, trp_result expected, trp_result expected_of_tints) {
    assert_fails(trp_actors_set_positions(scene, everyone, &units[0].position, sizeof(unit)), expected, "");
    assert_fails(trp_actors_set_rotations(scene, everyone, &units[0].rotation, sizeof(unit)), expected, "");
    assert_fails(trp_actors_set_scales(scene, everyone, &units[0].scale, sizeof(unit)), expected, "");
    assert_fails(trp_actors_set_opacities(scene, everyone, &units[0].opacity, sizeof(unit)), expected, "");
    assert_fails(trp_actors_set_depths(scene, everyone, &units[0].depth, sizeof(unit)), expected, "");
    assert_fails(trp_actors_set_tints(scene, everyone, &units[0].tint, sizeof(unit)), expected_of_tints, "");
}

static void assert_unmoved(const stage *on, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const trp_actor_info info = actor_info(on, units[i].actor);
        assert_true(info.position.x == 0 && info.rotation == 0 && info.scale.x == 1 && info.opacity == 1 &&
                    info.depth == 0);
        assert_string_equal(actor_playback(on, units[i].actor).clip, "walk");
    }
}

static void bulk_calls_read_fields_of_the_hosts_own_structs(void **state) {
    stage *on = *state;
    create_units(on);
    set_everything(on->scene, TRP_OK, TRP_OK);
    assert_ok(trp_actors_play(on->scene, everyone, &(trp_play_desc){.clip = "run", .offset = 0.5}));
    for (size_t i = 0; i < COUNT; i++) {
        const unit *given = &units[i];
        const trp_actor_info info = actor_info(on, given->actor);
        assert_true(info.user_data == i && info.position.y == given->position.y && info.scale.y == given->scale.y);
        assert_true(info.rotation == given->rotation && info.depth == given->depth && info.tint.r == given->tint.r);
        assert_near(info.opacity, given->opacity, 0);
        assert_shows(on, given->actor, 10);
    }
    assert_ok(trp_actors_destroy(on->scene, (trp_actor_list){&units[0].actor, COUNT / 2, 2 * sizeof(unit)}));
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal(trp_actor_exists(on->scene, units[i].actor), i % 2);
    }
}

static void a_stride_of_zero_is_tightly_packed_and_each_change_shows(void **state) {
    stage *on = *state;
    const trp_actor_desc descs[] = {block_desc(RED, (trp_rect){0, 0, 8, 4}), block_desc(WHITE, (trp_rect){0, 0, 8, 4})};
    trp_actor actors[2];
    const trp_actor_list list = {actors, 2, 0};
    assert_ok(trp_actors_create(on->scene, descs, 0, 2, actors));
    assert_pixel(stage_capture(on), 1, 1, WHITE);
    assert_ok(trp_actors_set_tints(on->scene, list, (trp_rgb[]){{255, 255, 255}, {0, 255, 0}}, 0));
    assert_pixel(stage_capture(on), 1, 1, GREEN);
    assert_ok(trp_actors_set_opacities(on->scene, list, (float[]){9, 0.4F}, 0));
    assert_pixel(stage_capture(on), 1, 1, (trp_rgba){153, 102, 0, 255});
    assert_ok(trp_actors_set_depths(on->scene, list, (float[]){2, 1}, 0));
    assert_pixel(stage_capture(on), 1, 1, RED);
    assert_ok(trp_actors_set_positions(on->scene, list, (trp_vec2[]){{-99, 0}, {20, 10}}, 0));
    assert_covers(on, 20, 10, 8, 4);
    assert_ok(trp_actors_set_rotations(on->scene, list, (float[]){0, (float)M_PI_2}, 0));
    assert_covers(on, 16, 10, 4, 8);
    assert_ok(trp_actors_set_scales(on->scene, list, (trp_vec2[]){{13, 1}, {2, 1}}, 0));
    assert_covers(on, 0, 0, 20, 26);
}

static void one_bad_value_changes_no_actor(void **state) {
    stage *on = *state;
    create_units(on);
    unit *last = &units[COUNT - 1];
    last->position.y = last->rotation = last->opacity = NAN;
    last->scale.x = last->depth = INFINITY;
    set_everything(on->scene, TRP_ERROR_ARGUMENT, TRP_OK);
    assert_unmoved(on, COUNT);
}

static void one_stale_handle_changes_no_actor(void **state) {
    stage *on = *state;
    create_units(on);
    assert_ok(trp_actor_destroy(on->scene, units[COUNT - 1].actor));
    set_everything(on->scene, TRP_ERROR_DISPOSED, TRP_ERROR_DISPOSED);
    assert_fails(trp_actors_play(on->scene, everyone, &(trp_play_desc){.clip = "run"}), TRP_ERROR_DISPOSED, "");
    assert_fails(trp_actors_destroy(on->scene, everyone), TRP_ERROR_DISPOSED, "");
    assert_unmoved(on, COUNT - 1);
    assert_int_equal(actor_info(on, units[0].actor).tint.g, 255);
}

static void one_actor_that_lacks_the_clip_keeps_all_from_playing_it(void **state) {
    stage *on = *state;
    create_units(on);
    units[COUNT - 1].actor = add_actor(on, player_desc(reel_sheet(NULL, 0), NULL));
    assert_fails(trp_actors_play(on->scene, everyone, &(trp_play_desc){.clip = "run"}), TRP_ERROR_CLIP_INVALID, "run");
    assert_unmoved(on, COUNT - 1);
}

static void bulk_play_finds_the_name_in_each_actors_own_sheet(void **state) {
    stage *on = *state;
    trp_sheet *other = reel_sheet(&(trp_clip_desc){.name = "run", .frames = reel_frames + 28, .step_count = 2}, 1);
    const trp_actor actors[] = {add_actor(on, player_desc(hero_sheet(), NULL)),
                                add_actor(on, corner_desc((trp_source){.sheet = other}, 0, 0))};
    assert_ok(trp_actors_play(on->scene, (trp_actor_list){actors, 2, 0}, &(trp_play_desc){.clip = "run"}));
    assert_shows(on, actors[0], 8);
    assert_shows(on, actors[1], 28);
}

static void one_bad_description_creates_no_actor(void **state) {
    stage *on = *state;
    describe_units();
    units[0].desc.clip = "die";
    units[COUNT - 1].desc.clip = "swim";
    assert_fails(trp_actors_create(on->scene, &units[0].desc, sizeof(unit), COUNT, NULL), TRP_ERROR_CLIP_INVALID,
                 "swim");
    assert_int_equal(trp_scene_actor_count(on->scene), 0);
    assert_int_equal(trp_renderer_cache_stats(on->renderer).leases, 0);
    advance_by(on, 5);
    assert_int_equal(trp_scene_events(on->scene).count, 0);
}

// Runs of descriptions that differ only where a copy may, between changes of each other kind.
static trp_actor_desc next_desc(trp_actor_desc desc, size_t i, trp_layer other_layer) {
    static const char *const clips[] = {"walk", "die", NULL};
    desc.position = (trp_vec2){(float)(i * 7 % 120), (float)(i * 13 % 120)};
    desc.tint = (trp_rgb){(uint8_t)(255 - i % 99), 255, 200};
    desc.rotation = i % 3 == 1 ? (float)i : 0;
    desc.offset = (double)(i % 17) / 8 - 0.25;
    desc.user_data = i;
    const size_t change = i < 70 || i % 5 != 0 ? 0 : i / 5 % 14 + 1;
    desc.clip = change == 1 ? clips[i % 3] : desc.clip;
    desc.source = change == 2 ? (trp_source){.sheet = hero_sheet(), .index = (uint32_t)i % 32} : desc.source;
    desc.speed *= change == 3 ? -1.5F : 1;
    desc.scale.y += change == 4 ? 0.25F : 0;
    desc.size.x += change == 5 ? 3 : 0;
    desc.fit = change == 6 ? (desc.fit + 1) % 3 : desc.fit;
    desc.has_pivot ^= change == 7;
    desc.pivot.y += change == 8 ? 0.25F : 0;
    desc.added.b = (uint8_t)(desc.added.b + (change == 9 ? 20 : 0));
    desc.opacity *= change == 10 ? 0.9F : 1;
    desc.visible = change == 11 ? false : change == 12 || desc.visible;
    desc.blend = change == 13 ? 1 - desc.blend : desc.blend;
    desc.depth -= change == 14 ? 1 : 0;
    desc.filter = i == 222 ? TRP_FILTER_LINEAR : desc.filter;
    desc.layer = i == 263 ? other_layer : desc.layer;
    return desc;
}

static void actors_created_together_are_those_created_one_by_one(void **state) {
    stage *on = *state;
    stage single = {on->backend, on->renderer};
    assert_ok(trp_scene_create(on->renderer, NULL, &single.scene));
    stage *const stages[] = {on, &single};
    trp_actor actors[2][COUNT];
    for (size_t side = 0; side < 2; side++) {
        trp_layer layer;
        assert_ok(trp_layer_create(stages[side]->scene, plain_layer(1, true), &layer));
        advance_by(stages[side], 12.3456789);
        for (size_t i = 0; i < COUNT; i++) {
            units[i].desc = next_desc(i > 0 ? units[i - 1].desc : player_desc(hero_sheet(), "walk"), i, layer);
            assert_ok(side == 1 ? trp_actor_create(single.scene, &units[i].desc, &actors[1][i]) : TRP_OK);
        }
        assert_ok(side == 0 ? trp_actors_create(on->scene, &units[0].desc, sizeof(unit), COUNT, actors[0]) : TRP_OK);
        assert_int_equal(trp_renderer_cache_stats(on->renderer).leases, (side + 1) * COUNT);
    }
    for (int step = 0; step < 4; step++) {
        assert_int_equal(picture_difference(stage_capture(on), stage_capture(&single)), 0);
        for (size_t i = 0; i < COUNT; i++) {
            const trp_actor_info infos[] = {actor_info(on, actors[0][i]), actor_info(&single, actors[1][i])};
            assert_memory_equal(&infos[0].matrix, &infos[1].matrix, sizeof(trp_matrix));
            assert_true(infos[0].user_data == i && infos[0].rotation == infos[1].rotation);
            assert_true(actor_playback(on, actors[0][i]).seconds == actor_playback(&single, actors[1][i]).seconds);
        }
        advance_by(on, 0.25);
        advance_by(&single, 0.25);
        assert_int_equal(count_events(on, TRP_EVENT_COMPLETED), count_events(&single, TRP_EVENT_COMPLETED));
    }
    trp_picture_destroy(&single.picture);
    trp_scene_destroy(single.scene);
}

static void an_actor_listed_twice_is_destroyed_once_or_not_at_all(void **state) {
    stage *on = *state;
    create_units(on);
    units[COUNT - 1].actor = units[0].actor;
    const trp_result result = trp_actors_destroy(on->scene, everyone);
    assert_int_equal(trp_scene_actor_count(on->scene), result == TRP_OK ? 1 : COUNT);
    const trp_actor first = add_actor(on, units[0].desc);
    create_units(on);
    assert_int_equal(actor_info(on, first).user_data, 0);
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal(actor_info(on, units[i].actor).user_data, i);
    }
}

static void empty_lists_need_no_arrays_and_others_do(void **state) {
    stage *on = *state;
    create_units(on);
    assert_ok(trp_actors_create(on->scene, NULL, 0, 0, NULL));
    assert_ok(trp_actors_destroy(on->scene, (trp_actor_list){0}));
    assert_ok(trp_actors_set_positions(on->scene, (trp_actor_list){0}, NULL, 0));
    assert_fails(trp_actors_create(on->scene, NULL, 0, 1, NULL), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_actors_destroy(on->scene, (trp_actor_list){.count = 1}), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_actors_set_positions(on->scene, everyone, NULL, 0), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_actors_set_tints(on->scene, everyone, NULL, 0), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_actors_play(on->scene, everyone, NULL), TRP_ERROR_ARGUMENT, "");
}

static void a_scene_grows_past_its_capacity_and_up_to_the_limit(void **state) {
    stage *on = *state;
    trp_renderer_desc desc = stage_renderer_desc(on->backend);
    desc.limits.actors = COUNT;
    stage small = *on;
    assert_ok(trp_renderer_create(&desc, &small.renderer));
    assert_ok(trp_scene_create(small.renderer, &(trp_scene_desc){.capacity = 2}, &small.scene));
    create_units(&small);
    assert_fails(trp_actor_create(small.scene, &units[0].desc, NULL), TRP_ERROR_LIMIT, "300");
    assert_ok(trp_actor_destroy(small.scene, units[7].actor));
    assert_fails(trp_actors_create(small.scene, &units[0].desc, sizeof(unit), 2, NULL), TRP_ERROR_LIMIT, "actors");
    assert_fails(trp_actors_create(small.scene, &units[0].desc, 0, SIZE_MAX, NULL), TRP_ERROR_LIMIT, "actors");
    assert_ok(trp_actor_create(small.scene, &units[0].desc, NULL));
    assert_int_equal(trp_scene_actor_count(small.scene), COUNT);
    trp_renderer_destroy(small.renderer);
}

#define EACH(field) everyone, &units[0].field, sizeof(unit)

static void describe_more(stage *on) {
    trp_layer layers[2] = {0};
    assert_ok(trp_layer_create(on->scene, plain_layer(1, true), &layers[1]));
    for (size_t i = 0; i < COUNT; i++) {
        units[i].matrix = (trp_matrix){1, 2, 3, (float)i, 5, 6};
        units[i].blend = (trp_blend)(i % 4);
        units[i].filter = (trp_filter)(i % 3);
        units[i].layer = layers[i % 2];
        units[i].source = (trp_source){hero_sheet(), .index = (trp_frame_index)(i % REEL_CELLS)};
        units[i].word = i * 3;
        units[i].seconds = (double)(i % 4) / 4 + 0.1;
        units[i].flag = i % 5 == 0;
    }
}

static void every_property_has_a_bulk_setter(void **state) {
    stage *on = *state;
    create_units(on);
    describe_more(on);
    assert_ok(trp_actors_set_matrices(on->scene, EACH(matrix)));
    assert_ok(trp_actors_set_sizes(on->scene, EACH(scale), TRP_FIT_CONTAIN));
    assert_ok(trp_actors_set_pivots(on->scene, EACH(position)));
    assert_ok(trp_actors_set_added(on->scene, EACH(tint)));
    assert_ok(trp_actors_set_visible(on->scene, EACH(flag)));
    assert_ok(trp_actors_set_blends(on->scene, EACH(blend)));
    assert_ok(trp_actors_set_filters(on->scene, EACH(filter)));
    assert_ok(trp_actors_set_layers(on->scene, EACH(layer)));
    assert_ok(trp_actors_set_user_data(on->scene, EACH(word)));
    assert_ok(trp_actors_set_sources(on->scene, EACH(source)));
    for (const unit *given = units; given < units + COUNT; given++) {
        const trp_actor_info info = actor_info(on, given->actor);
        assert_memory_equal(&info.matrix, &given->matrix, sizeof info.matrix);
        assert_true(info.size.y == given->scale.y && info.fit == TRP_FIT_CONTAIN);
        assert_true(info.has_pivot && info.pivot.y == given->position.y && info.added.r == given->tint.r);
        assert_true(info.visible == given->flag && info.blend == given->blend && info.filter == given->filter);
        assert_true(info.layer.id == given->layer.id && info.user_data == given->word);
        assert_int_equal(actor_frame(on, given->actor).index, given->source.index);
    }
    assert_int_equal(draw_stats(on).actors, COUNT);
    assert_ok(trp_actors_set_pivots(on->scene, everyone, NULL, 0));
    assert_false(actor_info(on, units[COUNT - 1].actor).has_pivot);
}

static void assert_all_in_state(const stage *on, trp_play_state state) {
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal(actor_playback(on, units[i].actor).state, state);
    }
}

static void every_control_of_playback_has_a_bulk_form(void **state) {
    stage *on = *state;
    create_units(on);
    describe_more(on);
    assert_ok(trp_actors_seek(on->scene, EACH(seconds)));
    assert_ok(trp_actors_set_speeds(on->scene, EACH(rotation)));
    assert_ok(trp_actors_set_animation_enabled(on->scene, EACH(flag)));
    for (size_t i = 0; i < COUNT; i++) {
        const trp_playback_info info = actor_playback(on, units[i].actor);
        assert_true(info.step == i % 4 && info.speed == units[i].rotation && info.enabled == units[i].flag);
    }
    assert_ok(trp_actors_pause(on->scene, everyone));
    assert_all_in_state(on, TRP_PLAY_PAUSED);
    assert_ok(trp_actors_resume(on->scene, everyone));
    assert_all_in_state(on, TRP_PLAY_PLAYING);
    assert_ok(trp_actors_stop(on->scene, everyone));
    assert_all_in_state(on, TRP_PLAY_STOPPED);
    assert_ok(trp_actors_restart(on->scene, everyone));
    assert_all_in_state(on, TRP_PLAY_PLAYING);
    assert_ok(trp_actors_remove_animation(on->scene, everyone));
    assert_null(actor_playback(on, units[COUNT - 1].actor).clip);
}

static void markers_are_enabled_in_bulk(void **state) {
    stage *on = *state;
    create_units(on);
    describe_more(on);
    const trp_clip_desc clip = {.name = "tap",
                                .frames = reel_frames,
                                .step_count = 2,
                                .markers = &(trp_marker){.name = "tap"},
                                .marker_count = 1};
    assert_ok(trp_actors_play(on->scene, everyone, &(trp_play_desc){.sheet = reel_sheet(&clip, 1)}));
    assert_ok(trp_actors_set_markers_enabled(on->scene, EACH(flag)));
    advance_by(on, 0);
    assert_int_equal(count_events(on, TRP_EVENT_MARKER), COUNT / 5);
}

static void a_bad_last_item_keeps_the_other_bulk_calls_from_changing_anything(void **state) {
    stage *on = *state;
    create_units(on);
    describe_more(on);
    unit *last = &units[COUNT - 1];
    last->matrix.tx = last->position.x = last->rotation = NAN;
    last->seconds = INFINITY;
    last->scale.x = -1;
    last->blend = (trp_blend)9;
    last->filter = (trp_filter)9;
    last->layer.id = 77;
    last->source.name = "none";
    const trp_actor_info before = actor_info(on, units[1].actor);
    assert_fails(trp_actors_set_matrices(on->scene, EACH(matrix)), TRP_ERROR_ARGUMENT, "item 299");
    assert_fails(trp_actors_set_sizes(on->scene, EACH(scale), TRP_FIT_CONTAIN), TRP_ERROR_ARGUMENT, "item 299");
    assert_fails(trp_actors_set_pivots(on->scene, EACH(position)), TRP_ERROR_ARGUMENT, "item 299");
    assert_fails(trp_actors_set_blends(on->scene, EACH(blend)), TRP_ERROR_ARGUMENT, "item 299");
    assert_fails(trp_actors_set_filters(on->scene, EACH(filter)), TRP_ERROR_ARGUMENT, "item 299");
    assert_fails(trp_actors_set_layers(on->scene, EACH(layer)), TRP_ERROR_DISPOSED, "item 299");
    assert_fails(trp_actors_set_sources(on->scene, EACH(source)), TRP_ERROR_FRAME_BOUNDS, "item 299");
    assert_fails(trp_actors_set_speeds(on->scene, EACH(rotation)), TRP_ERROR_ARGUMENT, "item 299");
    assert_fails(trp_actors_seek(on->scene, EACH(seconds)), TRP_ERROR_ARGUMENT, "item 299");
    last->seconds = 0;
    assert_ok(trp_actor_remove_animation(on->scene, last->actor));
    assert_ok(trp_actor_pause(on->scene, units[1].actor));
    assert_fails(trp_actors_seek(on->scene, EACH(seconds)), TRP_ERROR_CLIP_INVALID, "item 299");
    assert_fails(trp_actors_restart(on->scene, everyone), TRP_ERROR_CLIP_INVALID, "item 299");
    const trp_actor_info after = actor_info(on, units[1].actor);
    assert_true(after.matrix.b == 0 && after.fit == before.fit && after.pivot.x == before.pivot.x);
    assert_true(after.blend == before.blend && after.filter == before.filter && after.layer.id == 0);
    const trp_playback_info playback = actor_playback(on, units[1].actor);
    assert_true(playback.state == TRP_PLAY_PAUSED && playback.speed == 1 && playback.step == 0);
    assert_int_equal(actor_frame(on, units[1].actor).index, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(bulk_calls_read_fields_of_the_hosts_own_structs),
        ON_EACH(a_stride_of_zero_is_tightly_packed_and_each_change_shows),
        ON_NULL(one_bad_value_changes_no_actor),
        ON_NULL(one_stale_handle_changes_no_actor),
        ON_NULL(one_actor_that_lacks_the_clip_keeps_all_from_playing_it),
        ON_NULL(bulk_play_finds_the_name_in_each_actors_own_sheet),
        ON_NULL(one_bad_description_creates_no_actor),
        ON_ONE(actors_created_together_are_those_created_one_by_one),
        ON_NULL(an_actor_listed_twice_is_destroyed_once_or_not_at_all),
        ON_NULL(empty_lists_need_no_arrays_and_others_do),
        ON_NULL(a_scene_grows_past_its_capacity_and_up_to_the_limit),
        ON_NULL(every_property_has_a_bulk_setter),
        ON_NULL(every_control_of_playback_has_a_bulk_form),
        ON_NULL(markers_are_enabled_in_bulk),
        ON_NULL(a_bad_last_item_keeps_the_other_bulk_calls_from_changing_anything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
