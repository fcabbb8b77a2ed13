// Completions and markers.
#include "conformance/dice.h"
#include "support/props.h"

#include <string.h>

/// Plays four frames at 4 fps, with markers "start" on step 0, "left" on 1, and "right" and "dust" on 3.
static trp_actor add_marked(stage *on, bool once) {
    static const trp_marker markers[] = {{"right", 3}, {"start", 0}, {"left", 1}, {"dust", 3}};
    const trp_clip_desc clip = {.name = "walk",
                                .frames = reel_frames,
                                .step_count = 4,
                                .fps = 4,
                                .once = once,
                                .markers = markers,
                                .marker_count = COUNT_OF(markers)};
    trp_actor_desc desc = player_desc(reel_sheet(&clip, 1), NULL);
    desc.user_data = 42;
    const trp_actor actor = add_actor(on, desc);
    assert_ok(trp_actor_set_markers_enabled(on->scene, actor, true));
    return actor;
}

static uint64_t crossings(const stage *on, const char *marker) {
    const trp_events events = trp_scene_events(on->scene);
    uint64_t count = 0;
    for (size_t i = 0; i < events.count; i++) {
        const trp_event *event = &events.items[i];
        if (event->kind == TRP_EVENT_MARKER && strcmp(event->text, marker) == 0) {
            assert_int_equal(count, 0);
            assert_true(event->count > 0 && event->user_data == 42 && event->result == TRP_OK);
            count = event->count;
        }
    }
    return count;
}

#define assert_crosses(on, seconds, start, left, right)                                                                \
    do {                                                                                                               \
        advance_by(on, seconds);                                                                                       \
        assert_int_equal(crossings(on, "start"), start);                                                               \
        assert_int_equal(crossings(on, "left"), left);                                                                 \
        assert_int_equal(crossings(on, "right"), right);                                                               \
        assert_int_equal(crossings(on, "dust"), right);                                                                \
    } while (false)

static size_t completions_in(stage *on, double seconds) {
    advance_by(on, seconds);
    return count_events(on, TRP_EVENT_COMPLETED);
}

static void a_one_shot_holds_its_last_frame_and_completes_exactly_once(void **state) {
    stage *on = *state;
    trp_actor_desc desc = player_desc(hero_sheet(), "die");
    desc.user_data = UINT64_MAX - 1;
    const trp_actor actor = add_actor(on, desc);
    assert_int_equal(completions_in(on, 0.999), 0);
    assert_shows(on, actor, 19);
    assert_int_equal(completions_in(on, 0.001), 1);
    const trp_event event = trp_scene_events(on->scene).items[0];
    assert_int_equal(event.actor.id, actor.id);
    assert_int_equal(event.user_data, UINT64_MAX - 1);
    assert_int_equal(event.result, TRP_OK);
    assert_string_equal(event.text, "die");
    assert_shows(on, actor, 19);
    assert_int_equal(completions_in(on, 0), 0);
    assert_int_equal(completions_in(on, 1e9 + 0.3), 0);
    assert_shows(on, actor, 19);
    assert_near(actor_playback(on, actor).seconds, 1, 1e-5);
}

static void a_one_shot_never_wraps_to_its_first_frame_before_it_completes(void **state) {
    stage *on = *state;
    dice rolls = {3};
    for (int i = 0; i < 300; i++) {
        trp_actor_desc desc = player_desc(hero_sheet(), "die");
        desc.speed = roll_float(&rolls, 0.1, 9);
        const trp_actor actor = add_actor(on, desc);
        size_t completions = completions_in(on, 1.0 / desc.speed - 3e-6);
        assert_int_equal(completions, 0);
        for (int tick = 0; tick < 8; tick++) {
            completions += completions_in(on, 5e-7);
            assert_shows(on, actor, 19);
        }
        assert_int_equal(completions, 1);
    }
}

static void completion_follows_speed_pauses_and_seeks(void **state) {
    stage *on = *state;
    const trp_actor actor = add_actor(on, player_desc(hero_sheet(), "die"));
    assert_ok(trp_actor_set_speed(on->scene, actor, 0));
    assert_int_equal(completions_in(on, 1e9), 0);
    assert_ok(trp_actor_set_speed(on->scene, actor, 0.5F));
    assert_int_equal(completions_in(on, 1.5), 0);
    assert_ok(trp_actor_pause(on->scene, actor));
    assert_int_equal(completions_in(on, 5), 0);
    assert_ok(trp_actor_resume(on->scene, actor));
    assert_ok(trp_actor_seek(on->scene, actor, 0.5));
    assert_int_equal(completions_in(on, 0.9), 0);
    assert_ok(trp_actor_set_speed(on->scene, actor, 5));
    assert_int_equal(completions_in(on, 0.011), 1);
    assert_ok(trp_actor_set_speed(on->scene, actor, -1));
    assert_int_equal(completions_in(on, 5), 0);
    assert_shows(on, actor, 19);
}

static void a_one_shot_run_backwards_completes_at_its_first_frame(void **state) {
    stage *on = *state;
    const trp_actor actor = add_actor(on, player_desc(hero_sheet(), "die"));
    assert_ok(trp_actor_seek(on->scene, actor, 1));
    assert_ok(trp_actor_set_speed(on->scene, actor, -1));
    assert_int_equal(completions_in(on, 0.3), 0);
    assert_shows(on, actor, 18);
    assert_int_equal(completions_in(on, 0.699), 0);
    assert_int_equal(completions_in(on, 0.001), 1);
    assert_shows(on, actor, 16);
    assert_int_equal(completions_in(on, 0.3), 0);
    assert_shows(on, actor, 16);
}

static void looping_can_be_overridden_either_way(void **state) {
    stage *on = *state;
    const trp_actor once = add_actor(on, player_desc(hero_sheet(), "run"));
    const trp_actor forever = add_actor(on, player_desc(hero_sheet(), "run"));
    assert_ok(trp_actor_play_with(on->scene, once, &(trp_play_desc){.clip = "walk", .looping = TRP_LOOPING_ONCE}));
    assert_ok(trp_actor_play_with(on->scene, forever, &(trp_play_desc){.clip = "die", .looping = TRP_LOOPING_FOREVER}));
    assert_int_equal(completions_in(on, 5.25), 1);
    assert_shows(on, once, 3);
    assert_shows(on, forever, 17);
}

static void a_destroyed_actor_reports_no_completion_even_through_its_reused_slot(void **state) {
    stage *on = *state;
    assert_ok(trp_actor_destroy(on->scene, add_actor(on, player_desc(hero_sheet(), "die"))));
    const trp_actor heir = add_actor(on, player_desc(hero_sheet(), "walk"));
    assert_int_equal(completions_in(on, 2.25), 0);
    assert_shows(on, heir, 1);
}

static void many_one_shots_each_complete_in_the_step_that_holds_their_end(void **state) {
    stage *on = *state;
    enum { COUNT = 600 };
    dice rolls = {11};
    trp_actor actors[COUNT];
    int due[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        trp_actor_desc desc = player_desc(hero_sheet(), "die");
        desc.user_data = i;
        desc.offset = roll_real(&rolls, 0, 0.9);
        actors[i] = add_actor(on, desc);
        due[i] = (int)((1 - desc.offset) * 50) + 1;
    }
    for (size_t i = 0; i < COUNT; i += 3) {
        const float speed = roll_float(&rolls, 1, 6);
        due[i] = (int)((1 - actor_playback(on, actors[i]).seconds) / speed * 50) + 1;
        assert_ok(trp_actor_set_speed(on->scene, actors[i], speed));
        assert_ok(i % 2 == 0 ? trp_actor_destroy(on->scene, actors[i + 1]) : trp_actor_stop(on->scene, actors[i + 1]));
        due[i + 1] = 0;
    }
    size_t completions = 0;
    for (int step = 1; step <= 60; step++) {
        completions += completions_in(on, 0.02);
        const trp_events events = trp_scene_events(on->scene);
        for (size_t i = 0; i < events.count; i++) {
            assert_int_equal(due[events.items[i].user_data], step);
        }
    }
    assert_int_equal(completions, COUNT / 3 * 2);
}

static void whoever_handles_events_may_play_destroy_and_create_actors(void **state) {
    stage *on = *state;
    enum { COUNT = 100 };
    trp_sheet *sheet = NULL;
    assert_ok(trp_sheet_create(trp_sheet_describe(hero_sheet()), &sheet));
    for (int i = 0; i < COUNT; i++) {
        add_actor(on, player_desc(sheet, "die"));
    }
    trp_sheet_release(sheet);
    assert_int_equal(completions_in(on, 1), COUNT);
    const trp_events events = trp_scene_events(on->scene);
    const trp_actor_desc doomed = corner_desc((trp_source){.url = reel_path(), .rect = {99, 0, 1, 1}}, 0, 0);
    const trp_actor_desc newcomer = player_desc(hero_sheet(), "die");
    for (size_t i = 0; i < events.count; i++) {
        const trp_actor actor = events.items[i].actor;
        const trp_play_desc again = {.clip = "die", .sheet = hero_sheet()};
        assert_ok(i % 2 == 0 ? trp_actor_destroy(on->scene, actor) : trp_actor_play_with(on->scene, actor, &again));
        assert_ok(trp_actor_create(on->scene, &doomed, NULL));
        for (int k = 0; k < 10; k++) {
            assert_ok(trp_actor_create(on->scene, &newcomer, NULL));
        }
    }
    draw_stats(on);
    assert_int_equal(trp_scene_events(on->scene).count, COUNT);
    for (size_t i = 0; i < events.count; i++) {
        assert_string_equal(events.items[i].text, "die");
    }
    assert_int_equal(completions_in(on, 1), COUNT / 2 + COUNT * 10);
}

static void a_marker_is_reported_when_its_step_is_entered(void **state) {
    stage *on = *state;
    const trp_actor actor = add_marked(on, false);
    assert_crosses(on, 0, 1, 0, 0);
    assert_int_equal(trp_scene_events(on->scene).items[0].actor.id, actor.id);
    assert_crosses(on, 0.249, 0, 0, 0);
    assert_crosses(on, 0.001, 0, 1, 0);
    assert_crosses(on, 0, 0, 0, 0);
    assert_crosses(on, 0.25, 0, 0, 0);
    assert_crosses(on, 0.5, 1, 0, 1);
}

static void a_long_step_reports_each_marker_once_with_a_count(void **state) {
    stage *on = *state;
    add_marked(on, false);
    assert_crosses(on, 3.3, 4, 4, 3);
    assert_crosses(on, 1, 1, 1, 1);
    assert_crosses(on, 1e11 + 0.5, 100000000000, 100000000000, 100000000001);
}

static void small_steps_cross_the_markers_that_queries_show(void **state) {
    stage *on = *state;
    const trp_actor actor = add_marked(on, false);
    advance_by(on, 0);
    uint32_t before = 0;
    for (int i = 0; i < 3000; i++) {
        assert_ok(trp_actor_set_speed(on->scene, actor, i < 1000 ? 1 : i < 2000 ? -1 : 1.5F));
        advance_by(on, 1.0 / 60);
        const uint32_t step = actor_playback(on, actor).step;
        assert_int_equal(crossings(on, "start"), step != before && step == 0);
        assert_int_equal(crossings(on, "left"), step != before && step == 1);
        assert_int_equal(crossings(on, "right"), step != before && step == 3);
        before = step;
    }
}

static void a_one_shot_crosses_each_marker_once_before_it_completes(void **state) {
    stage *on = *state;
    add_marked(on, true);
    assert_crosses(on, 50, 1, 1, 1);
    const trp_events events = trp_scene_events(on->scene);
    assert_int_equal(events.count, 5);
    assert_int_equal(events.items[4].kind, TRP_EVENT_COMPLETED);
    assert_crosses(on, 50, 0, 0, 0);
}

static void markers_are_crossed_backwards_too(void **state) {
    stage *on = *state;
    const trp_actor actor = add_marked(on, false);
    advance_by(on, 0.6);
    assert_ok(trp_actor_set_speed(on->scene, actor, -1));
    assert_crosses(on, 0.2, 0, 1, 0);
    assert_crosses(on, 2.5, 3, 2, 3);
}

static void seeking_crosses_no_marker_and_restarting_reports_the_first_step_again(void **state) {
    stage *on = *state;
    const trp_actor actor = add_marked(on, false);
    advance_by(on, 0.1);
    assert_ok(trp_actor_seek(on->scene, actor, 0.8));
    assert_crosses(on, 0.1, 0, 0, 0);
    assert_ok(trp_actor_restart(on->scene, actor));
    assert_crosses(on, 0.1, 1, 0, 0);
    assert_ok(trp_actor_play_with(on->scene, actor, &(trp_play_desc){.restart = true, .offset = 0.3}));
    assert_crosses(on, 0.1, 0, 1, 0);
}

static void an_actor_that_is_held_crosses_no_marker(void **state) {
    stage *on = *state;
    const trp_actor actor = add_marked(on, false);
    advance_by(on, 0.3);
    assert_ok(trp_actor_pause(on->scene, actor));
    assert_crosses(on, 5, 0, 0, 0);
    assert_ok(trp_actor_resume(on->scene, actor));
    assert_ok(trp_actor_set_animation_enabled(on->scene, actor, false));
    assert_crosses(on, 5, 0, 0, 0);
    assert_ok(trp_actor_set_animation_enabled(on->scene, actor, true));
    assert_ok(trp_scene_set_paused(on->scene, true));
    assert_crosses(on, 5, 0, 0, 0);
    assert_ok(trp_scene_set_paused(on->scene, false));
    assert_crosses(on, 0.5, 0, 0, 1);
    assert_ok(trp_actor_stop(on->scene, actor));
    assert_crosses(on, 5, 0, 0, 0);
}

static void only_actors_that_opt_in_report_markers_and_only_from_then_on(void **state) {
    stage *on = *state;
    const trp_actor actor = add_marked(on, false);
    assert_ok(trp_actor_set_markers_enabled(on->scene, actor, false));
    assert_crosses(on, 5.3, 0, 0, 0);
    assert_ok(trp_actor_set_markers_enabled(on->scene, actor, true));
    assert_ok(trp_actor_set_markers_enabled(on->scene, actor, true));
    assert_crosses(on, 0.5, 0, 0, 1);

    const trp_actor gone = add_marked(on, false);
    assert_ok(trp_actor_destroy(on->scene, gone));
    assert_ok(trp_actor_set_markers_enabled(on->scene, add_marked(on, false), false));
    assert_crosses(on, 1, 1, 1, 1);
}

static void a_name_on_several_steps_is_reported_once_with_their_total(void **state) {
    stage *on = *state;
    const trp_marker markers[] = {{"left", 1}, {"start", 0}, {"left", 3}};
    const trp_clip_desc clip = {
        .name = "hop", .frames = reel_frames, .step_count = 4, .fps = 4, .markers = markers, .marker_count = 3};
    const trp_play_desc hop = {.sheet = reel_sheet(&clip, 1)};
    assert_ok(trp_actor_play_with(on->scene, add_marked(on, false), &hop));
    assert_crosses(on, 2.3, 3, 5, 0);
}

static void opting_in_late_or_keeping_the_phase_enters_no_step(void **state) {
    stage *on = *state;
    const trp_actor actor = add_marked(on, false);
    assert_ok(trp_actor_set_markers_enabled(on->scene, actor, false));
    advance_by(on, 0.01);
    assert_ok(trp_actor_restart(on->scene, actor));
    advance_by(on, 0.3);
    assert_ok(trp_actor_set_markers_enabled(on->scene, actor, true));
    assert_crosses(on, 0.05, 0, 0, 0);
    assert_ok(trp_actor_play_with(on->scene, actor, &(trp_play_desc){.restart = true, .keep_phase = true}));
    assert_crosses(on, 0.05, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(a_one_shot_holds_its_last_frame_and_completes_exactly_once),
        ON_NULL(a_one_shot_never_wraps_to_its_first_frame_before_it_completes),
        ON_NULL(completion_follows_speed_pauses_and_seeks),
        ON_ONE(a_one_shot_run_backwards_completes_at_its_first_frame),
        ON_NULL(looping_can_be_overridden_either_way),
        ON_NULL(a_destroyed_actor_reports_no_completion_even_through_its_reused_slot),
        ON_NULL(many_one_shots_each_complete_in_the_step_that_holds_their_end),
        ON_NULL(whoever_handles_events_may_play_destroy_and_create_actors),
        ON_NULL(a_marker_is_reported_when_its_step_is_entered),
        ON_NULL(a_long_step_reports_each_marker_once_with_a_count),
        ON_NULL(small_steps_cross_the_markers_that_queries_show),
        ON_NULL(a_one_shot_crosses_each_marker_once_before_it_completes),
        ON_NULL(markers_are_crossed_backwards_too),
        ON_NULL(seeking_crosses_no_marker_and_restarting_reports_the_first_step_again),
        ON_NULL(an_actor_that_is_held_crosses_no_marker),
        ON_NULL(only_actors_that_opt_in_report_markers_and_only_from_then_on),
        ON_NULL(a_name_on_several_steps_is_reported_once_with_their_total),
        ON_NULL(opting_in_late_or_keeping_the_phase_enters_no_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
