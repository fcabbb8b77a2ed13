// Where a step of time lands.
#include "conformance/dice.h"
#include "support/props.h"

#include <float.h>
#include <math.h>

#define DAY (24 * 3600.0)

enum { CROWD = 64 * 64 };

static trp_actor add_clip(stage *on, trp_clip_desc clip) {
    clip.name = "clip";
    clip.frames = reel_frames;
    return add_actor(on, player_desc(reel_sheet(&clip, 1), NULL));
}

static trp_actor add_hero(stage *on, const char *clip) {
    return add_actor(on, player_desc(hero_sheet(), clip));
}

static void steps_of_whole_frames_land_on_their_boundaries(void **state) {
    stage *on = *state;
    const trp_actor actor = add_hero(on, "walk");
    advance_by(on, 0.25);
    assert_shows(on, actor, 1);
    advance_by(on, 0.5);
    assert_shows(on, actor, 3);
    advance_by(on, 0.25);
    assert_shows(on, actor, 0);
    assert_int_equal(trp_scene_events(on->scene).count, 0);
}

static void a_step_of_a_trillion_seconds_lands_on_the_right_frame(void **state) {
    stage *on = *state;
    const trp_actor actor = add_hero(on, "walk");
    advance_by(on, 1e12 + 0.75);
    assert_shows(on, actor, 3);
    assert_int_equal(trp_scene_events(on->scene).count, 0);
    advance_by(on, 0.2499);
    assert_shows(on, actor, 3);
    advance_by(on, 0.0001);
    assert_shows(on, actor, 0);
}

static void the_largest_step_is_refused_or_lands_on_a_valid_frame(void **state) {
    stage *on = *state;
    const trp_actor actor = add_hero(on, "walk");
    for (int i = 0; i < 3; i++) {
        const trp_result result = trp_scene_advance(on->scene, DBL_MAX);
        assert_true(result == TRP_OK || result == TRP_ERROR_ARGUMENT || result == TRP_ERROR_LIMIT);
    }
    const trp_frame_index landed = actor_frame(on, actor).index;
    assert_in_range(landed, 0, 3);
    assert_true(isfinite(trp_scene_time(on->scene)));
    advance_by(on, 0.25);
    assert_shows(on, actor, (landed + 1) % 4);
}

static void sixtieths_of_a_second_add_up(void **state) {
    stage *on = *state;
    const trp_actor actor = add_hero(on, "walk");
    for (int i = 0; i < 14; i++) {
        advance_by(on, 1.0 / 60);
    }
    assert_shows(on, actor, 0);
    advance_by(on, 1.0 / 60);
    assert_shows(on, actor, 1);
}

static void no_frame_of_a_common_rate_is_ever_late_at_a_common_tick(void **state) {
    stage *on = *state;
    const uint32_t rates[] = {6, 7, 10, 12, 15, 24, 30, 60};
    const uint32_t ticks[] = {30, 60, 144};
    for (size_t tick = 0; tick < COUNT_OF(ticks); tick++) {
        trp_actor actors[COUNT_OF(rates)];
        // Starting between two microseconds must not matter.
        advance_by(on, 1.0 / 7);
        for (size_t i = 0; i < COUNT_OF(rates); i++) {
            actors[i] = add_clip(on, (trp_clip_desc){.step_count = 7, .fps = rates[i]});
        }
        for (uint32_t count = 1; count <= 2000; count++) {
            advance_by(on, 1.0 / ticks[tick]);
            for (size_t i = 0; i < COUNT_OF(rates); i++) {
                assert_int_equal(actor_frame(on, actors[i]).index, count * rates[i] / ticks[tick] % 7);
            }
        }
    }
}

static void steps_below_a_microsecond_are_not_lost(void **state) {
    stage *on = *state;
    const trp_actor actor = add_clip(on, (trp_clip_desc){.step_count = 8, .frame_seconds = 0.001});
    for (int i = 0; i < 11000; i++) {
        advance_by(on, 3e-7);
    }
    assert_shows(on, actor, 3);
    assert_near(trp_scene_time(on->scene), 0.0033, 1e-6);
}

static void uneven_frames_change_exactly_at_their_boundaries(void **state) {
    stage *on = *state;
    const trp_actor actor = add_clip(on, (trp_clip_desc){.step_count = 2, .durations = (double[]){1.6, 0.06}});
    const double times[] = {0, 1.599, 1.6, 1.659, 1.66};
    const trp_frame_index frames[] = {0, 0, 1, 1, 0};
    for (size_t i = 1; i < COUNT_OF(times); i++) {
        advance_by(on, times[i] - times[i - 1]);
        assert_shows(on, actor, frames[i]);
    }
}

static void twelve_fps_does_not_drift_in_30_days(void **state) {
    stage *on = *state;
    const trp_actor actor = add_clip(on, (trp_clip_desc){.step_count = 7, .fps = 12});
    advance_by(on, 30 * DAY + 0.04);
    assert_shows(on, actor, 4);
}

static void a_negative_or_non_finite_step_is_refused(void **state) {
    stage *on = *state;
    const trp_actor actor = add_hero(on, "walk");
    advance_by(on, 0.25);
    const double steps[] = {-0.25, -DBL_MIN, NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_fails(trp_scene_advance(on->scene, steps[i]), TRP_ERROR_ARGUMENT, "");
    }
    assert_shows(on, actor, 1);
    assert_near(trp_scene_time(on->scene), 0.25, 0);
}

static void only_advancing_moves_time(void **state) {
    stage *on = *state;
    const trp_actor actor = add_clip(on, (trp_clip_desc){.step_count = 31, .fps = 20000});
    for (int i = 0; i < 5; i++) {
        draw_stats(on);
        assert_shows(on, actor, 0);
    }
}

static void a_clip_plays_while_its_image_loads(void **state) {
    stage *on = *state;
    const trp_actor_desc desc = player_desc(hero_sheet(), "run");
    trp_actor actor;
    assert_ok(trp_actor_create(on->scene, &desc, &actor));
    advance_by(on, 0.5);
    assert_ok(trp_scene_wait(on->scene, 60));
    assert_shows(on, actor, 10);
}

static void each_actor_has_its_own_cursor_speed_and_offset(void **state) {
    stage *on = *state;
    const trp_actor early = add_hero(on, "run");
    advance_by(on, 0.25);
    const trp_actor late = add_hero(on, "run");
    trp_actor_desc desc = player_desc(hero_sheet(), "run");
    desc.speed = 2;
    desc.offset = 0.8;
    const trp_actor hurried = add_actor(on, desc);
    assert_shows(on, hurried, 11);
    advance_by(on, 0.25);
    assert_shows(on, early, 10);
    assert_shows(on, late, 9);
    const trp_playback_info info = actor_playback(on, hurried);
    assert_string_equal(info.clip, "run");
    assert_int_equal(info.index, 1);
    assert_int_equal(info.step, 5);
    assert_near(info.seconds, 1.3, 1e-5);
    assert_near(info.speed, 2, 0);
    assert_true(info.enabled);
}

static void a_change_of_speed_does_not_jump_and_may_hold_or_reverse(void **state) {
    stage *on = *state;
    const trp_actor actor = add_hero(on, "run");
    advance_by(on, 1000.6);
    const struct {
        float speed;
        trp_frame_index before, after;
    } changes[] = {{3, 10, 13}, {0, 13, 13}, {-1, 13, 12}, {-6, 12, 14}, {0.5F, 14, 14}, {0.5F, 14, 15}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        assert_ok(trp_actor_set_speed(on->scene, actor, changes[i].speed));
        assert_shows(on, actor, changes[i].before);
        advance_by(on, 0.25);
        assert_shows(on, actor, changes[i].after);
        assert_int_equal(actor_playback(on, actor).state, TRP_PLAY_PLAYING);
    }
}

static void a_clip_at_negative_speed_starts_on_its_first_frame(void **state) {
    stage *on = *state;
    trp_actor_desc desc = player_desc(hero_sheet(), "run");
    desc.speed = -1;
    const trp_actor actor = add_actor(on, desc);
    assert_shows(on, actor, 8);
    advance_by(on, 0.1);
    assert_shows(on, actor, 15);
}

static void many_changes_of_speed_and_pauses_do_not_add_up_to_a_drift(void **state) {
    stage *on = *state;
    const trp_actor actor = add_hero(on, "run");
    for (int i = 0; i < 6000; i++) {
        assert_ok(trp_actor_set_speed(on->scene, actor, i % 2 == 0 ? 0.5F : 1.5F));
        assert_ok(trp_actor_pause(on->scene, actor));
        assert_ok(trp_actor_resume(on->scene, actor));
        advance_by(on, 1.0 / 60);
    }
    advance_by(on, 0.5);
    assert_near(actor_playback(on, actor).seconds, 0.75, 1e-4);
}

static void extreme_speeds_and_timings_stay_on_valid_frames(void **state) {
    stage *on = *state;
    const float speeds[] = {FLT_MAX, -FLT_MAX, FLT_TRUE_MIN, 1};
    const double lengths[] = {1e-300, 1e-9, 1, 1e300};
    for (size_t i = 0; i < 32; i++) {
        const trp_marker marker = {"step", 1};
        const trp_actor actor = add_clip(on, (trp_clip_desc){.step_count = 3,
                                                             .frame_seconds = lengths[i % 4],
                                                             .once = i >= 16,
                                                             .markers = &marker,
                                                             .marker_count = 1});
        assert_ok(trp_actor_set_markers_enabled(on->scene, actor, true));
        assert_ok(trp_actor_set_speed(on->scene, actor, speeds[i / 4 % 4]));
        advance_by(on, 1e9);
        assert_in_range(actor_playback(on, actor).step, 0, 2);
        assert_ok(trp_actor_seek(on->scene, actor, i % 2 == 0 ? DBL_MAX : -DBL_MAX));
        assert_in_range(actor_frame(on, actor).index, 0, 2);
        assert_true(isfinite(actor_playback(on, actor).seconds));
    }
    assert_int_equal(draw_stats(on).actors, 32);
}

static void seeking_wraps_in_a_loop_and_clamps_in_a_one_shot(void **state) {
    stage *on = *state;
    const double times[] = {0.5, 1.25, -0.25, 1, 1e9 + 0.5};
    const trp_frame_index looped[] = {2, 1, 3, 0, 2};
    const trp_frame_index clamped[] = {18, 19, 16, 19, 19};
    const trp_actor actor = add_hero(on, "walk");
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        assert_ok(trp_actor_play(on->scene, actor, "walk"));
        assert_ok(trp_actor_seek(on->scene, actor, times[i]));
        assert_shows(on, actor, looped[i]);
        assert_ok(trp_actor_play_with(on->scene, actor, &(trp_play_desc){.clip = "die", .offset = times[i]}));
        assert_shows(on, actor, clamped[i]);
    }
}

static void seeking_to_the_start_of_a_frame_shows_that_frame(void **state) {
    stage *on = *state;
    const trp_actor actor = add_clip(on, (trp_clip_desc){.step_count = 31, .fps = 10});
    assert_ok(trp_actor_pause(on->scene, actor));
    for (uint32_t i = 0; i < 100; i++) {
        assert_ok(trp_actor_seek(on->scene, actor, i / 10.0));
        assert_shows(on, actor, i % 31);
    }
}

static void a_switch_of_clip_can_keep_the_phase(void **state) {
    stage *on = *state;
    const trp_actor actor = add_hero(on, "walk");
    advance_by(on, 7.65);
    assert_ok(trp_actor_play_with(on->scene, actor, &(trp_play_desc){.clip = "run", .keep_phase = true, .offset = 9}));
    assert_shows(on, actor, 13);
    assert_near(actor_playback(on, actor).seconds, 1.3, 1e-5);
}

/// Fills the screen with actors of one pixel, and returns how many.
static size_t add_crowd(stage *on, trp_actor *actors, double (*cursors)[2], trp_sheet *sheet) {
    dice rolls = {5};
    const size_t count = CROWD;
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){64, 64}, 1));
    for (size_t i = 0; i < count; i++) {
        trp_actor_desc desc = player_desc(sheet, i % 2 == 0 ? "even" : "uneven");
        desc.position = (trp_vec2){(float)(i & 63), (float)(i >> 6)};
        desc.scale = (trp_vec2){0.25F, 0.25F};
        cursors[i][0] = desc.offset = roll_real(&rolls, 0, 10);
        cursors[i][1] = desc.speed = roll_float(&rolls, -4, 4);
        actors[i] = add_actor(on, desc);
    }
    return count;
}

/// Checks each pixel against its actor's query, and the query against the exact time, give or take 20 microseconds.
static void check_crowd_after(stage *on, int steps, double step) {
    static trp_actor actors[CROWD];
    static double cursors[CROWD][2];
    double durations[29];
    for (size_t i = 0; i < COUNT_OF(durations); i++) {
        durations[i] = 0.003 + 0.011 * (double)(i * i % 7);
    }
    const trp_clip_desc clips[] = {
        {.name = "even", .frames = reel_frames, .step_count = 31, .fps = 12},
        {.name = "uneven", .frames = reel_frames, .step_count = 29, .durations = durations},
    };
    trp_sheet *sheet = reel_sheet(clips, 2);
    const size_t count = add_crowd(on, actors, cursors, sheet);
    draw_stats(on);
    for (int i = 0; i < steps; i++) {
        advance_by(on, step);
    }
    stage_capture(on);
    for (size_t i = 0; i < count; i++) {
        const trp_frame_index frame = actor_frame(on, actors[i]).index;
        assert_pixel(&on->picture, (int32_t)i % 64, (int32_t)i / 64, reel_color(frame));
        const trp_clip_desc *clip = &trp_sheet_describe(sheet)->clips[i % 2];
        double start = 0;
        double total = 0;
        for (uint32_t k = 0; k < clip->step_count; k++) {
            start += k < frame ? clip->durations[k] : 0;
            total += clip->durations[k];
        }
        const double half = clip->durations[frame] / 2;
        assert_near(remainder(cursors[i][0] + cursors[i][1] * steps * step - start - half, total), 0, half + 2e-5);
    }
}

static void the_frame_drawn_is_the_frame_queried(void **state) {
    stage *on = *state;
    check_crowd_after(on, 100, 1.0 / 60);
}

static void the_frame_drawn_is_the_frame_queried_after_one_step_of_30_days(void **state) {
    stage *on = *state;
    check_crowd_after(on, 1, 30 * DAY);
}

static void the_frame_drawn_is_the_frame_queried_after_30_days_in_hours(void **state) {
    stage *on = *state;
    check_crowd_after(on, 30 * 24, 3600);
}

static void the_frame_drawn_is_the_frame_queried_around_each_boundary(void **state) {
    stage *on = *state;
    const double durations[] = {1.0 / 3, 0.7, 1.0 / 7, 0.011, 2};
    const trp_clip_desc clips[] = {{.step_count = 5, .durations = durations}, {.step_count = 5, .fps = 12}};
    for (size_t i = 0; i < COUNT_OF(clips); i++) {
        const trp_actor actor = add_clip(on, clips[i]);
        for (trp_frame_index frame = 0; frame < 5; frame++) {
            advance_by(on, (i == 0 ? durations[frame] : 1.0 / 12) - 3e-6);
            assert_shows(on, actor, frame);
            for (int tick = 0; tick < 3; tick++) {
                advance_by(on, 1e-6);
                assert_shows(on, actor, actor_frame(on, actor).index);
            }
            assert_shows(on, actor, (frame + 1) % 5);
        }
    }
}

static void the_longest_clip_draws_the_frame_queried(void **state) {
    need_usual_limits();
    stage *on = *state;
    trp_frame_index *frames = test_malloc(TRP_MAX_CLIP_STEPS * sizeof *frames);
    for (uint32_t i = 0; i < TRP_MAX_CLIP_STEPS; i++) {
        frames[i] = i % 31;
    }
    trp_sheet *sheet =
        reel_sheet(&(trp_clip_desc){.name = "film", .frames = frames, .step_count = TRP_MAX_CLIP_STEPS, .fps = 25}, 1);
    test_free(frames);
    const trp_actor actor = add_actor(on, player_desc(sheet, NULL));
    const uint32_t steps[] = {1, 65537, 777777, TRP_MAX_CLIP_STEPS - 1};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_ok(trp_actor_seek(on->scene, actor, steps[i] / 25.0));
        assert_int_equal(actor_playback(on, actor).step, steps[i]);
        assert_shows(on, actor, steps[i] % 31);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(steps_of_whole_frames_land_on_their_boundaries),
        ON_ONE(a_step_of_a_trillion_seconds_lands_on_the_right_frame),
        ON_ONE(the_largest_step_is_refused_or_lands_on_a_valid_frame),
        ON_ONE(sixtieths_of_a_second_add_up),
        ON_NULL(no_frame_of_a_common_rate_is_ever_late_at_a_common_tick),
        ON_NULL(steps_below_a_microsecond_are_not_lost),
        ON_EACH(uneven_frames_change_exactly_at_their_boundaries),
        ON_ONE(twelve_fps_does_not_drift_in_30_days),
        ON_NULL(a_negative_or_non_finite_step_is_refused),
        ON_ONE(only_advancing_moves_time),
        ON_NULL(a_clip_plays_while_its_image_loads),
        ON_NULL(each_actor_has_its_own_cursor_speed_and_offset),
        ON_ONE(a_change_of_speed_does_not_jump_and_may_hold_or_reverse),
        ON_NULL(a_clip_at_negative_speed_starts_on_its_first_frame),
        ON_NULL(many_changes_of_speed_and_pauses_do_not_add_up_to_a_drift),
        ON_NULL(extreme_speeds_and_timings_stay_on_valid_frames),
        ON_ONE(seeking_wraps_in_a_loop_and_clamps_in_a_one_shot),
        ON_NULL(seeking_to_the_start_of_a_frame_shows_that_frame),
        ON_ONE(a_switch_of_clip_can_keep_the_phase),
        ON_ONE(the_frame_drawn_is_the_frame_queried),
        ON_EACH(the_frame_drawn_is_the_frame_queried_after_one_step_of_30_days),
        ON_ONE(the_frame_drawn_is_the_frame_queried_after_30_days_in_hours),
        ON_EACH(the_frame_drawn_is_the_frame_queried_around_each_boundary),
        ON_EACH(the_longest_clip_draws_the_frame_queried),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
