// A scene that has lost most of its actors gives their memory back, and the rest go on as they were.
#include "support/rig.h"

enum { CROWD = 60000, SURVIVORS_APART = 1000, SURVIVORS = CROWD / SURVIVORS_APART, TWO_SECONDS = 120 };

static trp_actor crowd[CROWD];

static void add_crowd(rig *on, trp_sheet *sheet) {
    for (size_t i = 0; i < CROWD; i++) {
        trp_actor_desc desc = player_desc(sheet, "walk");
        const size_t column = i / SURVIVORS_APART % 16;
        const size_t row = i / SURVIVORS_APART / 16;
        desc.position = (trp_vec2){(float)column * 8, (float)row * 8};
        desc.offset = (double)(i % 7) / 4;
        desc.user_data = i;
        assert_ok(trp_actor_create(on->scene, &desc, &crowd[i]));
    }
}

static trp_actor survivor(size_t number) {
    return crowd[number * SURVIVORS_APART + SURVIVORS_APART - 1];
}

static void destroy_most(rig *on) {
    for (size_t i = 0; i < CROWD; i++) {
        assert_ok(i % SURVIVORS_APART < SURVIVORS_APART - 1 ? trp_actor_destroy(on->scene, crowd[i]) : TRP_OK);
    }
}

static void run_frames(rig *on, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        assert_ok(trp_scene_advance(on->scene, 0));
        assert_ok(trp_scene_draw(on->scene));
    }
}

static rig *start(void **state) {
    rig *on = *state;
    on->desc.io = (trp_io){0};
    return rig_start(on);
}

static void most_memory_is_back_two_seconds_after_most_actors_have_gone(void **state) {
    rig *on = start(state);
    assert_ok(trp_layer_set(on->scene, (trp_layer){0}, plain_layer(0, true)));
    add_crowd(on, hero_sheet());
    assert_ok(trp_actors_play(on->scene, (trp_actor_list){crowd, CROWD}, &(trp_play_desc){.clip = "die"}));
    assert_ok(trp_scene_wait(on->scene, 60));
    assert_ok(trp_scene_advance(on->scene, 9));
    assert_int_equal(trp_scene_events(on->scene).count, CROWD);
    assert_ok(trp_view_pick(&(trp_view){on->scene}, (trp_vec2){1, 1}, TRP_PICK_BOX, &(trp_hit){0}));
    run_frames(on, 2);
    const size_t full = on->memory.bytes;
    const size_t on_device = on->device.bytes - on->device.texture_bytes;
    destroy_most(on);
    run_frames(on, TWO_SECONDS);
    assert_in_range(on->memory.bytes, 0, full / 20);
    assert_in_range(on->device.bytes - on->device.texture_bytes, 1, on_device / 100);
}

static void waves_of_actors_that_follow_closely_keep_their_room(void **state) {
    rig *on = start(state);
    size_t held = 0;
    for (int wave = 0; wave < 3; wave++) {
        add_crowd(on, hero_sheet());
        run_frames(on, 1);
        held = on->memory.bytes;
        assert_ok(trp_actors_destroy(on->scene, (trp_actor_list){crowd, CROWD}));
        run_frames(on, TWO_SECONDS / 2);
        assert_in_range(on->memory.bytes, held - held / 10, SIZE_MAX);
    }
}

static void the_survivors_look_the_same_and_keep_their_handles(void **state) {
    rig *on = start(state);
    add_crowd(on, hero_sheet());
    destroy_most(on);
    assert_ok(trp_scene_wait(on->scene, 60));
    trp_picture before = rig_keep_picture(on);
    const size_t full = on->memory.bytes;
    for (int step = 0; step < 2 * TWO_SECONDS; step++) {
        assert_ok(trp_scene_advance(on->scene, 0));
    }
    assert_int_equal(picture_difference(rig_capture(on), &before), 0);
    trp_picture_destroy(&before);
    assert_in_range(on->memory.bytes, 0, full / 4);
    for (size_t i = 0; i < CROWD; i++) {
        trp_actor_info info = {.user_data = i};
        const bool lives = i % SURVIVORS_APART == SURVIVORS_APART - 1;
        assert_int_equal(trp_actor_get_info(on->scene, crowd[i], &info), lives ? TRP_OK : TRP_ERROR_DISPOSED);
        assert_int_equal(info.user_data, i);
    }
    trp_hit hit;
    assert_ok(trp_view_pick(&(trp_view){on->scene}, (trp_vec2){17, 9}, TRP_PICK_BOX, &hit));
    assert_int_equal(hit.actor.id, survivor(18).id);
}

static void assert_event(const rig *on, size_t index, trp_event_kind kind, trp_actor actor) {
    const trp_events events = trp_scene_events(on->scene);
    assert_in_range(index, 0, events.count - 1);
    assert_true(events.items[index].kind == kind && events.items[index].actor.id == actor.id);
}

static void what_the_survivors_wait_for_still_comes(void **state) {
    rig *on = rig_start_holding(*state);
    const trp_marker marker = {.name = "step", .step = 1};
    const trp_clip_desc clips[] = {
        {.name = "walk", .frames = reel_frames, .step_count = 4, .fps = 4, .markers = &marker, .marker_count = 1},
        {.name = "die", .frames = reel_frames, .step_count = 2, .fps = 4, .once = true}};
    const trp_image_desc image = {.url = archive_solid(&on->art, 0, (trp_size){16, 4}, RED)};
    const trp_sheet_desc desc = {&image, 1, .grid.cell = {4, 4}, .clips = clips, .clip_count = 2};
    trp_sheet *sheet = kept_sheet(&desc);
    add_crowd(on, sheet);
    rig_settle(on);
    assert_ok(trp_actor_restart(on->scene, survivor(7)));
    assert_ok(trp_actor_set_markers_enabled(on->scene, survivor(7), true));
    assert_ok(trp_actor_set_markers_enabled(on->scene, crowd[5], true));
    assert_ok(trp_actor_play(on->scene, survivor(9), "die"));
    const trp_source late = {.url = archive_solid(&on->art, 1, (trp_size){2, 2}, BLUE)};
    assert_ok(trp_actor_stop(on->scene, survivor(11)));
    assert_ok(trp_actor_set_source(on->scene, survivor(11), &late));
    trp_sprite sprite = trp_sprite_default();
    sprite.source.sheet = sheet;
    destroy_most(on);
    for (int frame = 0; frame < TWO_SECONDS; frame++) {
        assert_ok(trp_scene_submit(on->scene, &sprite, 0, 1));
        run_frames(on, 1);
        assert_int_equal(trp_renderer_frame_stats(on->renderer).drawn, SURVIVORS + 1);
    }
    assert_in_range(on->memory.bytes, 0, CROWD * 20);
    rig_settle(on);
    assert_contains(rig_frame(on, survivor(11)).url, late.url);
    assert_ok(trp_scene_advance(on->scene, 0.6));
    assert_event(on, 0, TRP_EVENT_MARKER, survivor(7));
    assert_event(on, 1, TRP_EVENT_COMPLETED, survivor(9));
    assert_ok(trp_sheet_replace(sheet, kept_sheet(&(trp_sheet_desc){&image, 1, .grid.cell = {4, 4}})));
    assert_int_equal(rig_events(on).count, SURVIVORS);
    assert_event(on, SURVIVORS - 1, TRP_EVENT_NAME_VANISHED, survivor(SURVIVORS - 1));
}

// Each request is refused in turn.
static void a_scene_that_cannot_shrink_loses_nothing(void **state) {
    rig *on = start(state);
    for (size_t refused = 1, done = 0; done == 0; refused++) {
        trp_scene *scene = NULL;
        assert_ok(trp_scene_create(on->renderer, NULL, &scene));
        const trp_actor_desc desc = player_desc(hero_sheet(), "walk");
        enum { FEW = 4100 };
        for (size_t i = 0; i < FEW; i++) {
            assert_ok(trp_actor_create(scene, &desc, &crowd[i]));
        }
        assert_ok(trp_scene_wait(scene, 60));
        assert_ok(trp_scene_advance(scene, 0));
        assert_ok(trp_actors_destroy(scene, (trp_actor_list){crowd, FEW - 10}));
        on->memory.fail_at = on->memory.requests + refused;
        for (int step = 0; step < 2 * TWO_SECONDS; step++) {
            const trp_result result = trp_scene_advance(scene, 0);
            assert_true(result == TRP_OK || result == TRP_ERROR_OUT_OF_MEMORY);
        }
        done = !meter_has_refused(&on->memory);
        on->memory.fail_at = 0;
        for (size_t i = 0; i < 100; i++) {
            assert_ok(trp_actor_create(scene, &desc, NULL));
        }
        assert_ok(trp_scene_draw(scene));
        assert_int_equal(trp_renderer_frame_stats(on->renderer).drawn, 110);
        trp_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_NULL(most_memory_is_back_two_seconds_after_most_actors_have_gone),
        RIG_NULL(waves_of_actors_that_follow_closely_keep_their_room),
        RIG_ONE(the_survivors_look_the_same_and_keep_their_handles),
        RIG_NULL(what_the_survivors_wait_for_still_comes),
        RIG_NULL(a_scene_that_cannot_shrink_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
