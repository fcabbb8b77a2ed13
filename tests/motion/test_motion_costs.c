// What motion, families and emitters upload and hold, and what they live through.
#include "parade.h"

#include <stdio.h>

static stage *start_unoccluded(void **state) {
    rig *watched = *state;
    watched->desc.occlusion = TRP_OCCLUSION_OFF;
    return start_stage(watched);
}

static void assert_frames_upload_nothing(stage *on, int frames) {
    draw_stats(on);
    for (int frame = 0; frame < frames; frame++) {
        advance_by(on, 0.1);
        assert_int_equal(draw_stats(on).upload_bytes, 0);
    }
}

static void a_scene_that_only_moves_by_itself_uploads_nothing_even_as_tweens_end(void **state) {
    stage *on = start_unoccluded(state);
    for (int i = 0; i < 300; i++) {
        const trp_actor actor = add_actor(on, player_desc(hero_sheet(), "walk"));
        place(on, actor, 40 + (float)i / 10, 60);
        set_motion(on, actor, {1, -2}, {0, 1}, 3);
        start_tween(on, actor, (trp_tweened)(i % TWEENED_COUNT), .to.position = {2, 2}, 1, i / 200.0,
                    (trp_ease)(i % TRP_EASE_COUNT) % 16, (trp_repeat)(i / TWEENED_COUNT % 3));
        assert_ok(trp_actor_set_lifetime(on->scene, add_child(on, actor, TRP_FOLLOW_ALL, 1, 1), 100));
    }
    assert_frames_upload_nothing(on, 40);
}

static void an_emitter_that_moves_by_itself_and_leaves_particles_behind_uploads_nothing(void **state) {
    stage *on = start_unoccluded(state);
    trp_emitter_desc desc = lasting(1);
    desc.rate = 100;
    desc.burst = 20;
    desc.burst_interval = 0.3;
    const trp_actor parent = add_cell(on, 0, 30, 30);
    const trp_actor emitter = add_emitter(on, desc, 5, 5);
    assert_ok(trp_actor_attach(on->scene, emitter, parent, TRP_FOLLOW_ALL));
    set_motion(on, parent, {10, 0}, .spin = 1);
    start_tween(on, emitter, TRP_TWEEN_POSITION, .to.position = {0, 9}, 1.5);
    assert_frames_upload_nothing(on, 40);
}

static size_t bytes_to_change(stage *on, trp_actor actor, float amount) {
    draw_stats(on);
    place(on, actor, amount, amount);
    assert_ok(trp_actor_set_rotation(on->scene, actor, amount / 100));
    assert_ok(trp_actor_set_opacity(on->scene, actor, amount / 100));
    return draw_stats(on).upload_bytes;
}

static void changing_a_parent_of_1000_uploads_about_what_one_actor_does(void **state) {
    stage *on = start_unoccluded(state);
    const trp_actor single = add_cell(on, 0, 0, 0);
    const trp_actor parent = add_cell(on, 0, 0, 0);
    for (int i = 0; i < 1000; i++) {
        add_child(on, parent, TRP_FOLLOW_ALL, (float)i / 50, 0);
    }
    bytes_to_change(on, single, 10);
    const size_t one = bytes_to_change(on, single, 20);
    assert_in_range(bytes_to_change(on, parent, 20), 1, 2 * one + 128);
}

static void giving_one_actor_a_new_motion_uploads_little_among_many_movers(void **state) {
    stage *on = start_unoccluded(state);
    trp_actor actor = {0};
    for (int i = 0; i < 5000; i++) {
        actor = add_cell(on, 0, 50, 50);
        set_motion(on, actor, .velocity = {1, 1});
    }
    assert_frames_upload_nothing(on, 2);
    set_motion(on, actor, .velocity = {2, 1});
    assert_in_range(draw_stats(on).upload_bytes, 1, 1024);
}

enum { CROWD = 20000 };

static trp_actor crowd[CROWD];

static void add_crowd(stage *on) {
    const trp_actor_desc desc = corner_desc((trp_source){.sheet = hero_sheet()}, 50, 50);
    for (size_t i = 0; i < CROWD; i++) {
        assert_ok(trp_actor_create(on->scene, &desc, &crowd[i]));
    }
    assert_ok(trp_scene_wait(on->scene, 60));
}

static void run_frames(stage *on, int frames, double seconds) {
    for (int frame = 0; frame < frames; frame++) {
        advance_by(on, seconds);
        draw_stats(on);
    }
}

static void a_large_family_that_jumps_about_a_sorted_crowd_uploads_little_of_the_order(void **state) {
    stage *on = start_unoccluded(state);
    assert_ok(trp_layer_set(on->scene, FIRST_LAYER, plain_layer(0, true)));
    add_crowd(on);
    for (size_t i = 0; i < CROWD; i++) {
        place(on, crowd[i], 50, (float)i * 100 / CROWD);
    }
    const trp_actor parent = add_cell(on, 0, 0, 0);
    for (int i = 0; i < 40; i++) {
        add_child(on, parent, TRP_FOLLOW_ALL, 1, 1);
    }
    size_t bytes = 0;
    for (int frame = 0; frame < 60; frame++) {
        place(on, parent, 0, (float)(frame * 37 % 100));
        const size_t uploaded = draw_stats(on).upload_bytes;
        bytes += frame >= 10 ? uploaded : 0;
    }
    assert_in_range(bytes / 50, 1, CROWD * sizeof(uint32_t) / 8);
}

static size_t device_bytes(const rig *watched) {
    return watched->device.bytes - watched->device.texture_bytes;
}

static void a_scene_that_uses_none_of_this_takes_no_more_room(void **state) {
    const rig *watched = *state;
    stage *on = start_unoccluded(state);
    add_crowd(on);
    run_frames(on, 2, 0.1);
    const size_t held[] = {watched->memory.bytes, device_bytes(watched)};
    // What plain actors need, with the room to grow and one atlas page, and under a word each to spare.
    assert_in_range(held[0], 1, CROWD * 360);
    assert_in_range(held[1], 1, CROWD * 66);
    const trp_actor_list all = {crowd, CROWD};
    assert_ok(trp_actors_stop_tween(on->scene, all, TRP_TWEEN_POSITION));
    assert_ok(trp_actors_clear_lifetimes(on->scene, all));
    assert_ok(trp_actors_detach(on->scene, all));
    assert_ok(trp_actor_set_emitter(on->scene, crowd[0], NULL));
    assert_at(on, crowd[0], 50, 50);
    run_frames(on, 2, 0.1);
    assert_int_equal(watched->memory.bytes, held[0]);
    assert_int_equal(device_bytes(watched), held[1]);
}

static void a_particle_takes_no_room_but_its_places_in_the_order(void **state) {
    const rig *watched = *state;
    stage *on = start_unoccluded(state);
    enum { PARTICLES = 500000 };
    trp_emitter_desc desc = lasting(1);
    desc.rate = PARTICLES;
    add_emitter(on, desc, 50, 50);
    run_frames(on, 2, 1);
    assert_int_equal(trp_renderer_frame_stats(on->renderer).drawn, PARTICLES);
    assert_in_range(watched->memory.bytes, 1, PARTICLES * 20);
    assert_in_range(device_bytes(watched), 1, PARTICLES * 8);
}

static void an_emitter_that_is_moved_and_burst_for_ever_holds_no_more_for_it(void **state) {
    const rig *watched = *state;
    stage *on = start_unoccluded(state);
    trp_emitter_desc desc = lasting(0.5F);
    desc.rate = 30;
    const trp_actor emitter = add_emitter(on, desc, 0, 0);
    size_t held = 0;
    for (int frame = 0; frame < 1500; frame++) {
        place(on, emitter, (float)(frame % 100), 50);
        assert_ok(trp_actor_burst(on->scene, emitter, 3));
        assert_ok(frame % 10 == 0 ? trp_actor_set_emitter(on->scene, emitter, &desc) : TRP_OK);
        run_frames(on, 1, 0.02);
        held = frame == 300 ? watched->memory.bytes + device_bytes(watched) : held;
    }
    assert_in_range(watched->memory.bytes + device_bytes(watched), 0, held + held / 10);
}

static void memory_returns_after_most_movers_families_and_emitters_have_expired(void **state) {
    const rig *watched = *state;
    stage *on = start_unoccluded(state);
    add_crowd(on);
    trp_emitter_desc desc = lasting(1);
    desc.rate = 2;
    for (size_t i = 0; i < CROWD; i++) {
        set_motion(on, crowd[i], .spin = 1);
        start_tween(on, crowd[i], TRP_TWEEN_TINT, .seconds = 0.5);
        assert_ok(i % 2 == 1 ? trp_actor_attach(on->scene, crowd[i], crowd[i - 1], 0)
                             : trp_actor_set_lifetime(on->scene, crowd[i], i < CROWD - 20 ? 1 : 1000));
        assert_ok(i % 10 == 0 ? trp_actor_set_emitter(on->scene, crowd[i], &desc) : TRP_OK);
    }
    run_frames(on, 2, 0.3);
    const size_t full[] = {watched->memory.bytes, device_bytes(watched)};
    run_frames(on, 120, 0.3);
    assert_int_equal(trp_scene_actor_count(on->scene), 20);
    assert_in_range(watched->memory.bytes, 0, full[0] / 20);
    assert_in_range(device_bytes(watched), 1, full[1] / 50);
}

static void assert_twins_go_on_alike(stage *on, const parade *own, stage *twin, const parade *twins) {
    for (int frame = 0; frame < 6; frame++) {
        assert_int_equal(digest_of(on, own->actors, PARADE), digest_of(twin, twins->actors, PARADE));
        assert_same_pictures(on, twin, 0);
        advance_by(twin, 0.45);
        char expected[1 << 12];
        snprintf(expected, sizeof expected, "%s", events_of(twin));
        assert_reports(on, 0.45, expected);
    }
}

static void a_scene_that_has_shrunk_goes_on_as_one_that_never_grew(void **state) {
    const rig *watched = *state;
    stage *on = start_unoccluded(state);
    stage twin = second_stage(on);
    enum { APART = 40 };
    const parade shrunk = add_parade_among(on, hero_sheet(), APART, crowd);
    const parade plain = add_parade(&twin);
    for (size_t i = 0; i < (size_t)PARADE * APART; i += 3) {
        set_motion(on, crowd[i], .spin = 1);
        assert_ok(trp_actor_set_lifetime(on->scene, crowd[i], 1));
    }
    run_frames(on, 1, 0.2);
    run_frames(&twin, 1, 0.2);
    const size_t full = watched->memory.bytes;
    assert_ok(trp_actors_destroy(on->scene, (trp_actor_list){crowd, (size_t)PARADE * APART}));
    for (int step = 0; step < 200; step++) {
        advance_by(on, 0.001);
        advance_by(&twin, 0.001);
    }
    assert_in_range(watched->memory.bytes, 0, full - (size_t)PARADE * APART * 50);
    assert_twins_go_on_alike(on, &shrunk, &twin, &plain);
}

static void a_recovered_device_shows_everything_where_it_was_and_it_goes_on(void **state) {
    rig *watched = *state;
    stage *on = start_unoccluded(state);
    const parade recovered = add_parade(on);
    run_frames(on, 3, 0.2);
    trp_picture before = take_picture(on);
    assert_ok(trp_renderer_recover(on->renderer));
    assert_int_equal(picture_difference(rig_capture(watched), &before), 0);
    trp_picture_destroy(&before);
    watched->device.lost = true;
    run_frames(on, 1, 0.2);
    stage twin = second_stage(on);
    const parade fresh = add_parade(&twin);
    advance_by(&twin, 0.8);
    assert_twins_go_on_alike(on, &recovered, &twin, &fresh);
    assert_int_equal(rig_stats(watched).gpu_bytes, watched->device.bytes);
    trp_scene_destroy(twin.scene);
    assert_empties(watched);
}

static void everything_goes_on_with_the_frames_of_a_replaced_sheet(void **state) {
    stage *on = start_unoccluded(state);
    stage twin = second_stage(on);
    const trp_clip_desc clips[] = {{"die", reel_frames + 4, NULL, 4, 4, .once = true},
                                   {"walk", reel_frames + 24, NULL, 4, 4}};
    trp_sheet *sheet = reel_sheet(clips, COUNT_OF(clips));
    const parade replaced = add_parade_among(on, sheet, 0, NULL);
    const parade plain = add_parade(&twin);
    run_frames(on, 2, 0.15);
    run_frames(&twin, 2, 0.15);
    assert_ok(trp_sheet_replace(sheet, hero_sheet()));
    assert_twins_go_on_alike(on, &replaced, &twin, &plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_EACH(a_scene_that_only_moves_by_itself_uploads_nothing_even_as_tweens_end),
        RIG_EACH(an_emitter_that_moves_by_itself_and_leaves_particles_behind_uploads_nothing),
        RIG_NULL(changing_a_parent_of_1000_uploads_about_what_one_actor_does),
        RIG_NULL(giving_one_actor_a_new_motion_uploads_little_among_many_movers),
        RIG_NULL(a_large_family_that_jumps_about_a_sorted_crowd_uploads_little_of_the_order),
        RIG_NULL(a_scene_that_uses_none_of_this_takes_no_more_room),
        RIG_NULL(a_particle_takes_no_room_but_its_places_in_the_order),
        RIG_NULL(an_emitter_that_is_moved_and_burst_for_ever_holds_no_more_for_it),
        RIG_NULL(memory_returns_after_most_movers_families_and_emitters_have_expired),
        RIG_ONE(a_scene_that_has_shrunk_goes_on_as_one_that_never_grew),
        RIG_EACH(a_recovered_device_shows_everything_where_it_was_and_it_goes_on),
        RIG_ONE(everything_goes_on_with_the_frames_of_a_replaced_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
