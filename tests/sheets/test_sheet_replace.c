// A new definition behind a sheet's handle.
#include "support/props.h"

typedef struct named_cell {
    const char *name;
    trp_frame_index cell;
} named_cell;

static trp_sheet *sheet_of_two(named_cell first, named_cell second) {
    const trp_frame_desc frames[] = {{.name = first.name, .rect = reel_rect(first.cell)},
                                     {.name = second.name, .rect = reel_rect(second.cell)}};
    return kept_sheet(
        &(trp_sheet_desc){.images = reel_desc().images, .image_count = 1, .frames = frames, .frame_count = 2});
}

static trp_sheet *own_hero(void) {
    return kept_sheet(trp_sheet_describe(hero_sheet()));
}

/// "walk" has moved to cells 20 to 23 and to second place, "die" to 24 to 27, and "run" is gone.
static trp_sheet *redrawn_hero(void) {
    const trp_clip_desc clips[] = {
        {.name = "die", .frames = reel_frames + 24, .step_count = 4, .fps = 4, .once = true},
        {.name = "walk", .frames = reel_frames + 20, .step_count = 4, .fps = 4},
    };
    return reel_sheet(clips, 2);
}

static void actors_rebind_to_frames_by_name(void **state) {
    stage *on = *state;
    trp_sheet *sheet = sheet_of_two((named_cell){"a", 1}, (named_cell){"b", 2});
    const trp_actor actor = add_actor(on, corner_desc((trp_source){.sheet = sheet, .index = 1}, 0, 0));
    assert_shows(on, actor, 2);
    assert_ok(trp_sheet_replace(sheet, sheet_of_two((named_cell){"b", 11}, (named_cell){"a", 12})));
    advance_by(on, 0);
    assert_shows(on, actor, 11);
    assert_int_equal(actor_frame(on, actor).index, 0);
    assert_int_equal(trp_scene_events(on->scene).count, 0);
}

static void a_frame_with_no_name_rebinds_by_index(void **state) {
    stage *on = *state;
    trp_sheet *sheet = sheet_of_two((named_cell){NULL, 1}, (named_cell){NULL, 2});
    const trp_actor actor = add_actor(on, corner_desc((trp_source){.sheet = sheet, .index = 1}, 0, 0));
    assert_ok(trp_sheet_replace(sheet, sheet_of_two((named_cell){NULL, 11}, (named_cell){NULL, 12})));
    advance_by(on, 0);
    assert_shows(on, actor, 12);
}

static void each_scene_rebinds_at_its_next_advance_draw_or_wait(void **state) {
    stage *on = *state;
    trp_sheet *sheet = sheet_of_two((named_cell){"a", 1}, (named_cell){"b", 2});
    stage scenes[3] = {*on, *on, *on};
    trp_actor actors[3];
    for (size_t i = 0; i < 3; i++) {
        assert_ok(trp_scene_create(on->renderer, NULL, &scenes[i].scene));
        actors[i] = add_actor(&scenes[i], corner_desc((trp_source){.sheet = sheet}, 0, 0));
    }
    assert_ok(trp_sheet_replace(sheet, sheet_of_two((named_cell){"a", 5}, (named_cell){"b", 2})));
    assert_ok(trp_sheet_replace(sheet, sheet_of_two((named_cell){"b", 2}, (named_cell){"a", 9})));
    advance_by(&scenes[0], 0);
    draw_stats(&scenes[1]);
    assert_ok(trp_scene_wait(scenes[2].scene, 60));
    for (size_t i = 0; i < 3; i++) {
        assert_shows(&scenes[i], actors[i], 9);
        trp_scene_destroy(scenes[i].scene);
    }
}

static void an_actor_whose_frame_has_vanished_keeps_its_picture_and_is_reported_once(void **state) {
    stage *on = *state;
    trp_sheet *sheet = sheet_of_two((named_cell){"a", 1}, (named_cell){"gone", 2});
    trp_actor_desc desc = corner_desc((trp_source){.sheet = sheet, .name = "gone"}, 0, 0);
    desc.user_data = 77;
    const trp_actor actor = add_actor(on, desc);
    assert_ok(trp_sheet_replace(sheet, sheet_of_two((named_cell){"a", 11}, (named_cell){"c", 12})));
    assert_ok(trp_scene_draw(on->scene));
    advance_by(on, 0);
    const trp_events events = trp_scene_events(on->scene);
    assert_int_equal(events.count, 1);
    assert_int_equal(events.items[0].kind, TRP_EVENT_NAME_VANISHED);
    assert_int_equal(events.items[0].actor.id, actor.id);
    assert_int_equal(events.items[0].user_data, 77);
    assert_contains(events.items[0].text, "gone");
    advance_by(on, 0);
    assert_int_equal(trp_scene_events(on->scene).count, 0);
    assert_shows(on, actor, 2);
}

static void a_playing_clip_rebinds_by_name_and_keeps_its_place(void **state) {
    stage *on = *state;
    trp_sheet *sheet = own_hero();
    const trp_actor actor = add_actor(on, player_desc(sheet, "walk"));
    advance_by(on, 0.3);
    assert_shows(on, actor, 1);
    assert_ok(trp_sheet_replace(sheet, redrawn_hero()));
    advance_by(on, 0.25);
    assert_shows(on, actor, 22);
    assert_int_equal(actor_playback(on, actor).index, 1);
    assert_int_equal(actor_playback(on, actor).state, TRP_PLAY_PLAYING);
}

static void rebinding_keeps_each_playback_state_and_repeats_no_completion(void **state) {
    stage *on = *state;
    trp_sheet *sheet = own_hero();
    const trp_actor completed = add_actor(on, player_desc(sheet, "die"));
    const trp_actor paused = add_actor(on, player_desc(sheet, "walk"));
    const trp_actor stopped = add_actor(on, player_desc(sheet, "walk"));
    advance_by(on, 1.6);
    const trp_actor dying = add_actor(on, player_desc(sheet, "die"));
    assert_ok(trp_actor_pause(on->scene, paused));
    assert_ok(trp_actor_stop(on->scene, stopped));
    assert_ok(trp_sheet_replace(sheet, redrawn_hero()));
    advance_by(on, 1.25);
    assert_int_equal(trp_scene_events(on->scene).count, 1);
    assert_int_equal(trp_scene_events(on->scene).items[0].actor.id, dying.id);
    assert_shows(on, completed, 27);
    assert_shows(on, paused, 22);
    assert_shows(on, stopped, 20);
    assert_int_equal(actor_playback(on, completed).state, TRP_PLAY_COMPLETED);
    assert_int_equal(actor_playback(on, paused).state, TRP_PLAY_PAUSED);
    assert_int_equal(actor_playback(on, stopped).state, TRP_PLAY_STOPPED);
}

static void an_actor_whose_clip_has_vanished_keeps_its_picture_and_can_play_another(void **state) {
    stage *on = *state;
    trp_sheet *sheet = own_hero();
    const trp_actor actor = add_actor(on, player_desc(sheet, "run"));
    advance_by(on, 0.5);
    assert_ok(trp_sheet_replace(sheet, redrawn_hero()));
    advance_by(on, 0);
    assert_int_equal(count_events(on, TRP_EVENT_NAME_VANISHED), 1);
    assert_contains(trp_scene_events(on->scene).items[0].text, "run");
    assert_shows(on, actor, 10);
    assert_ok(trp_actor_play(on->scene, actor, "walk"));
    assert_shows(on, actor, 20);
}

static void calls_between_a_replacement_and_the_next_advance_use_the_new_names(void **state) {
    stage *on = *state;
    trp_sheet *sheet = own_hero();
    const trp_actor actor = add_actor(on, player_desc(sheet, "run"));
    assert_ok(trp_sheet_replace(sheet, redrawn_hero()));
    assert_string_equal(actor_playback(on, actor).clip, "run");
    assert_ok(trp_actor_play(on->scene, actor, "die"));
    const trp_actor newcomer = add_actor(on, player_desc(sheet, "walk"));
    advance_by(on, 0.25);
    assert_shows(on, actor, 25);
    assert_shows(on, newcomer, 21);
}

static void a_replacement_may_bring_other_images_and_be_released_at_once(void **state) {
    stage *on = *state;
    trp_sheet *sheet =
        kept_sheet(&(trp_sheet_desc){.images = &(trp_image_desc){.url = solid_path(RED, 4, 4)}, .image_count = 1});
    add_actor(on, corner_desc((trp_source){.sheet = sheet}, 0, 0));
    assert_pixel(stage_capture(on), 0, 0, RED);
    trp_sheet *replacement = NULL;
    assert_ok(trp_sheet_create(
        &(trp_sheet_desc){.images = &(trp_image_desc){.url = solid_path(BLUE, 6, 2)}, .image_count = 1}, &replacement));
    assert_ok(trp_sheet_replace(sheet, replacement));
    trp_sheet_release(replacement);
    assert_contains(trp_sheet_describe(sheet)->images[0].url, "6x2.png");
    assert_covers(on, 0, 0, 6, 2);
    assert_pixel(&on->picture, 0, 0, BLUE);
    assert_int_equal(trp_renderer_cache_stats(on->renderer).images, 1);
}

static void a_replacement_whose_image_is_missing_leaves_the_picture(void **state) {
    stage *on = *state;
    trp_sheet *sheet = own_hero();
    const trp_actor actor = add_actor(on, player_desc(sheet, "run"));
    trp_sheet_desc desc = *trp_sheet_describe(hero_sheet());
    desc.images = &(trp_image_desc){.url = "absent.png"};
    assert_ok(trp_sheet_replace(sheet, kept_sheet(&desc)));
    assert_fails(trp_scene_wait(on->scene, 60), TRP_ERROR_NOT_FOUND, "absent.png");
    assert_shows(on, actor, 8);
    assert_ok(trp_sheet_replace(sheet, hero_sheet()));
    assert_ok(trp_scene_wait(on->scene, 60));
    advance_by(on, 0.25);
    assert_shows(on, actor, 9);
}

static void playing_the_same_clip_just_after_a_replacement_does_nothing(void **state) {
    stage *on = *state;
    trp_sheet *sheet = own_hero();
    const trp_actor actor = add_actor(on, player_desc(sheet, "walk"));
    advance_by(on, 0.6);
    assert_ok(trp_actor_pause(on->scene, actor));
    assert_ok(trp_sheet_replace(sheet, redrawn_hero()));
    assert_ok(trp_actor_play(on->scene, actor, "walk"));
    advance_by(on, 0);
    assert_int_equal(actor_playback(on, actor).state, TRP_PLAY_PAUSED);
    assert_shows(on, actor, 22);
}

static void a_sheet_may_be_replaced_with_itself(void **state) {
    stage *on = *state;
    trp_sheet *sheet = own_hero();
    const trp_actor actor = add_actor(on, player_desc(sheet, "run"));
    assert_ok(trp_sheet_replace(sheet, sheet));
    advance_by(on, 0.25);
    assert_shows(on, actor, 9);
}

static void rebinding_keeps_looping_and_sources_that_were_set_by_hand(void **state) {
    stage *on = *state;
    trp_sheet *sheet = own_hero();
    const trp_actor once = add_actor(on, player_desc(sheet, "die"));
    const trp_actor posed = add_actor(on, player_desc(sheet, "walk"));
    assert_ok(trp_actor_play_with(on->scene, once, &(trp_play_desc){.clip = "walk", .looping = TRP_LOOPING_ONCE}));
    assert_ok(trp_actor_pause(on->scene, posed));
    assert_ok(trp_actor_set_source(on->scene, posed, &(trp_source){.sheet = sheet, .index = 30}));
    assert_ok(trp_sheet_replace(sheet, redrawn_hero()));
    advance_by(on, 1.3);
    assert_shows(on, once, 23);
    assert_shows(on, posed, 30);
}

static void a_vanished_clips_picture_stays_though_its_cell_has_changed(void **state) {
    stage *on = *state;
    trp_sheet *sheet = own_hero();
    const trp_actor actor = add_actor(on, player_desc(sheet, "run"));
    trp_sheet_desc finer = reel_desc();
    finer.grid.cell = (trp_size){2, 2};
    assert_ok(trp_sheet_replace(sheet, kept_sheet(&finer)));
    advance_by(on, 1);
    assert_shows(on, actor, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(actors_rebind_to_frames_by_name),
        ON_NULL(a_frame_with_no_name_rebinds_by_index),
        ON_NULL(each_scene_rebinds_at_its_next_advance_draw_or_wait),
        ON_ONE(an_actor_whose_frame_has_vanished_keeps_its_picture_and_is_reported_once),
        ON_ONE(a_playing_clip_rebinds_by_name_and_keeps_its_place),
        ON_NULL(rebinding_keeps_each_playback_state_and_repeats_no_completion),
        ON_ONE(an_actor_whose_clip_has_vanished_keeps_its_picture_and_can_play_another),
        ON_NULL(calls_between_a_replacement_and_the_next_advance_use_the_new_names),
        ON_ONE(a_replacement_may_bring_other_images_and_be_released_at_once),
        ON_ONE(a_replacement_whose_image_is_missing_leaves_the_picture),
        ON_NULL(playing_the_same_clip_just_after_a_replacement_does_nothing),
        ON_NULL(a_sheet_may_be_replaced_with_itself),
        ON_NULL(rebinding_keeps_looping_and_sources_that_were_set_by_hand),
        ON_NULL(a_vanished_clips_picture_stays_though_its_cell_has_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
