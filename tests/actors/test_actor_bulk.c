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

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(bulk_calls_read_fields_of_the_hosts_own_structs),
        ON_EACH(a_stride_of_zero_is_tightly_packed_and_each_change_shows),
        ON_NULL(one_bad_value_changes_no_actor),
        ON_NULL(one_stale_handle_changes_no_actor),
        ON_NULL(one_actor_that_lacks_the_clip_keeps_all_from_playing_it),
        ON_NULL(bulk_play_finds_the_name_in_each_actors_own_sheet),
        ON_NULL(one_bad_description_creates_no_actor),
        ON_NULL(an_actor_listed_twice_is_destroyed_once_or_not_at_all),
        ON_NULL(empty_lists_need_no_arrays_and_others_do),
        ON_NULL(a_scene_grows_past_its_capacity_and_up_to_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
