// The calls that start, hold and end playback, in each state.
#include "support/props.h"

static const trp_play_state every_state[] = {TRP_PLAY_PLAYING, TRP_PLAY_PAUSED, TRP_PLAY_STOPPED, TRP_PLAY_COMPLETED};

typedef struct expectation {
    trp_play_state state;
    trp_frame_index cell;
} expectation;

/// An actor on "die": on cell 18 if playing or paused, 16 if stopped, and 19 if completed.
static trp_actor actor_in(stage *on, trp_play_state state) {
    const trp_actor actor = add_actor(on, player_desc(hero_sheet(), "die"));
    advance_by(on, state == TRP_PLAY_COMPLETED ? 5 : 0.5);
    if (state == TRP_PLAY_PAUSED) {
        assert_ok(trp_actor_pause(on->scene, actor));
    } else if (state == TRP_PLAY_STOPPED) {
        assert_ok(trp_actor_stop(on->scene, actor));
    }
    assert_int_equal(actor_playback(on, actor).state, state);
    draw_stats(on);
    return actor;
}

/// Makes the call in each state, and checks what shows at once and one frame's time later.
static void check_row(stage *on, trp_result (*call)(trp_scene *, trp_actor), const expectation row[4]) {
    for (size_t i = 0; i < COUNT_OF(every_state); i++) {
        const trp_actor actor = actor_in(on, every_state[i]);
        assert_ok(call(on->scene, actor));
        assert_int_equal(actor_playback(on, actor).state, row[i].state);
        assert_shows(on, actor, row[i].cell);
        advance_by(on, 0.25);
        assert_int_equal(actor_playback(on, actor).state, row[i].state);
        assert_shows(on, actor, row[i].cell + (row[i].state == TRP_PLAY_PLAYING));
        assert_int_equal(trp_scene_events(on->scene).count, 0);
        advance_by(on, 1);
        const bool dies = row[i].state == TRP_PLAY_PLAYING && row[i].cell >= 16;
        assert_int_equal(count_events(on, TRP_EVENT_COMPLETED), dies);
        assert_ok(trp_actor_destroy(on->scene, actor));
    }
}

static void an_actor_destroyed_during_a_one_shot_leaves_no_completion_to_the_next(void **state) {
    stage *on = *state;
    assert_ok(trp_actor_destroy(on->scene, add_actor(on, player_desc(hero_sheet(), "die"))));
    const trp_actor next = add_actor(on, player_desc(hero_sheet(), "walk"));
    advance_by(on, 10);
    assert_int_equal(count_events(on, TRP_EVENT_COMPLETED), 0);
    assert_int_equal(actor_playback(on, next).state, TRP_PLAY_PLAYING);
}

static trp_result play_same(trp_scene *scene, trp_actor actor) {
    return trp_actor_play(scene, actor, "die");
}

static trp_result play_other(trp_scene *scene, trp_actor actor) {
    return trp_actor_play(scene, actor, "run");
}

static trp_result play_again(trp_scene *scene, trp_actor actor) {
    return trp_actor_play_with(scene, actor, &(trp_play_desc){.index = 2, .restart = true});
}

static trp_result play_unknown(trp_scene *scene, trp_actor actor) {
    assert_fails(trp_actor_play(scene, actor, "swim"), TRP_ERROR_CLIP_INVALID, "swim");
    assert_fails(trp_actor_play_with(scene, actor, &(trp_play_desc){.index = 3}), TRP_ERROR_CLIP_INVALID, "3");
    const trp_play_desc elsewhere = {.clip = "die", .sheet = reel_sheet(NULL, 0)};
    assert_fails(trp_actor_play_with(scene, actor, &elsewhere), TRP_ERROR_CLIP_INVALID, "die");
    return TRP_OK;
}

static trp_result seek_second_frame(trp_scene *scene, trp_actor actor) {
    return trp_actor_seek(scene, actor, 0.25);
}

static void playing_the_same_clip_restarts_it_only_if_stopped_or_completed(void **state) {
    stage *on = *state;
    check_row(
        on, play_same,
        (expectation[]){{TRP_PLAY_PLAYING, 18}, {TRP_PLAY_PAUSED, 18}, {TRP_PLAY_PLAYING, 16}, {TRP_PLAY_PLAYING, 16}});
}

static void playing_another_clip_shows_its_first_frame_at_once(void **state) {
    stage *on = *state;
    const expectation started = {TRP_PLAY_PLAYING, 8};
    check_row(on, play_other, (expectation[]){started, started, started, started});
}

static void restarting_shows_the_first_frame_at_once(void **state) {
    stage *on = *state;
    const expectation started = {TRP_PLAY_PLAYING, 16};
    check_row(on, trp_actor_restart, (expectation[]){started, started, started, started});
    check_row(on, play_again, (expectation[]){started, started, started, started});
}

static void pause_holds_only_a_playing_actor(void **state) {
    stage *on = *state;
    check_row(on, trp_actor_pause,
              (expectation[]){
                  {TRP_PLAY_PAUSED, 18}, {TRP_PLAY_PAUSED, 18}, {TRP_PLAY_STOPPED, 16}, {TRP_PLAY_COMPLETED, 19}});
}

static void resume_releases_only_a_paused_actor(void **state) {
    stage *on = *state;
    check_row(on, trp_actor_resume,
              (expectation[]){
                  {TRP_PLAY_PLAYING, 18}, {TRP_PLAY_PLAYING, 18}, {TRP_PLAY_STOPPED, 16}, {TRP_PLAY_COMPLETED, 19}});
}

static void stop_goes_to_the_first_frame_and_reports_no_completion(void **state) {
    stage *on = *state;
    const expectation stopped = {TRP_PLAY_STOPPED, 16};
    check_row(on, trp_actor_stop, (expectation[]){stopped, stopped, stopped, stopped});
}

static void seeking_pauses_a_stopped_or_completed_actor(void **state) {
    stage *on = *state;
    const expectation paused = {TRP_PLAY_PAUSED, 17};
    check_row(on, seek_second_frame, (expectation[]){{TRP_PLAY_PLAYING, 17}, paused, paused, paused});
}

static void an_unknown_clip_is_refused_and_what_was_playing_goes_on(void **state) {
    stage *on = *state;
    check_row(on, play_unknown,
              (expectation[]){
                  {TRP_PLAY_PLAYING, 18}, {TRP_PLAY_PAUSED, 18}, {TRP_PLAY_STOPPED, 16}, {TRP_PLAY_COMPLETED, 19}});
    const trp_actor_desc desc = player_desc(hero_sheet(), "swim");
    assert_fails(trp_actor_create(on->scene, &desc, NULL), TRP_ERROR_CLIP_INVALID, "swim");
    assert_int_equal(trp_scene_actor_count(on->scene), 0);
}

static void an_actor_starts_the_clip_named_else_its_source_else_the_first_clip_else_the_first_frame(void **state) {
    stage *on = *state;
    trp_actor_desc desc = player_desc(hero_sheet(), "run");
    desc.source = (trp_source){.sheet = hero_sheet(), .index = 30};
    const trp_actor named = add_actor(on, desc);
    desc.clip = NULL;
    const trp_actor still = add_actor(on, desc);
    const trp_actor first = add_actor(on, player_desc(hero_sheet(), NULL));
    const trp_actor clipless = add_actor(on, player_desc(reel_sheet(NULL, 0), NULL));
    assert_shows(on, named, 8);
    advance_by(on, 0.25);
    assert_shows(on, named, 9);
    assert_shows(on, still, 30);
    assert_shows(on, first, 1);
    assert_shows(on, clipless, 0);
    assert_string_equal(actor_playback(on, first).clip, "walk");
}

static void an_actor_with_no_clip_is_stopped_and_has_nothing_to_restart_or_seek(void **state) {
    stage *on = *state;
    const trp_actor actor = add_actor(on, block_desc(RED, (trp_rect){0, 0, 4, 4}));
    assert_ok(trp_actor_pause(on->scene, actor));
    assert_ok(trp_actor_resume(on->scene, actor));
    assert_ok(trp_actor_stop(on->scene, actor));
    assert_ok(trp_actor_remove_animation(on->scene, actor));
    assert_fails(trp_actor_restart(on->scene, actor), TRP_ERROR_CLIP_INVALID, "");
    assert_fails(trp_actor_seek(on->scene, actor, 1), TRP_ERROR_CLIP_INVALID, "");
    assert_fails(trp_actor_play(on->scene, actor, "walk"), TRP_ERROR_CLIP_INVALID, "");
    assert_int_equal(actor_playback(on, actor).state, TRP_PLAY_STOPPED);
    assert_null(actor_playback(on, actor).clip);
    assert_true(actor_frame(on, actor).shown);
}

static void an_actors_sheet_is_the_one_it_was_given_or_else_its_sources(void **state) {
    stage *on = *state;
    trp_sheet *other = reel_sheet(&(trp_clip_desc){.name = "run", .frames = reel_frames + 28, .step_count = 2}, 1);
    trp_actor_desc desc = corner_desc((trp_source){.sheet = other, .index = 5}, 0, 0);
    const trp_actor sourced = add_actor(on, desc);
    desc.sheet = hero_sheet();
    const trp_actor given = add_actor(on, desc);
    assert_ok(trp_actor_play(on->scene, sourced, "run"));
    assert_ok(trp_actor_play(on->scene, given, "run"));
    assert_shows(on, sourced, 28);
    assert_shows(on, given, 8);
    assert_ok(trp_actor_play_with(on->scene, given, &(trp_play_desc){.clip = "run", .sheet = other}));
    assert_shows(on, given, 28);
    assert_fails(trp_actor_play(on->scene, given, "walk"), TRP_ERROR_CLIP_INVALID, "walk");
}

static void pausing_the_scene_freezes_actors_without_changing_their_state(void **state) {
    stage *on = *state;
    const trp_actor actor = actor_in(on, TRP_PLAY_PLAYING);
    assert_ok(trp_scene_set_paused(on->scene, true));
    advance_by(on, 10);
    assert_int_equal(trp_scene_events(on->scene).count, 0);
    assert_int_equal(actor_playback(on, actor).state, TRP_PLAY_PLAYING);
    assert_shows(on, actor, 18);
    assert_near(trp_scene_time(on->scene), 0.5, 0);
    assert_ok(trp_scene_set_paused(on->scene, false));
    advance_by(on, 0.25);
    assert_shows(on, actor, 19);
    assert_near(trp_scene_time(on->scene), 0.75, 0);
}

static void disabling_an_animation_freezes_it_without_changing_its_state(void **state) {
    stage *on = *state;
    for (size_t i = 0; i < COUNT_OF(every_state); i++) {
        const trp_actor actor = actor_in(on, every_state[i]);
        const trp_frame_index cell = actor_frame(on, actor).index;
        assert_ok(trp_actor_set_animation_enabled(on->scene, actor, false));
        advance_by(on, 10);
        assert_int_equal(trp_scene_events(on->scene).count, 0);
        assert_int_equal(actor_playback(on, actor).state, every_state[i]);
        assert_false(actor_playback(on, actor).enabled);
        assert_shows(on, actor, cell);
        assert_ok(trp_actor_set_animation_enabled(on->scene, actor, true));
        advance_by(on, 0.25);
        assert_shows(on, actor, cell + (every_state[i] == TRP_PLAY_PLAYING));
        assert_ok(trp_actor_destroy(on->scene, actor));
    }
}

static void a_clip_started_while_disabled_waits_on_its_first_frame(void **state) {
    stage *on = *state;
    const trp_actor actor = add_actor(on, player_desc(hero_sheet(), "walk"));
    assert_ok(trp_actor_set_animation_enabled(on->scene, actor, false));
    assert_ok(trp_actor_play(on->scene, actor, "run"));
    assert_ok(trp_actor_set_speed(on->scene, actor, 2));
    advance_by(on, 0.3);
    assert_shows(on, actor, 8);
}

static void a_source_set_during_playback_is_replaced_at_the_next_advance_and_otherwise_stays(void **state) {
    stage *on = *state;
    const trp_source sources[] = {{.sheet = hero_sheet(), .index = 30}, {.url = reel_path(), .rect = reel_rect(30)}};
    for (size_t i = 0; i < COUNT_OF(every_state) * 2; i++) {
        const trp_play_state before = every_state[i / 2];
        const trp_actor actor = actor_in(on, before);
        assert_ok(trp_actor_set_source(on->scene, actor, &sources[i % 2]));
        assert_shows(on, actor, 30);
        assert_int_equal(actor_playback(on, actor).state, before);
        advance_by(on, 0);
        assert_shows(on, actor, before == TRP_PLAY_PLAYING ? 18 : 30);
        assert_ok(trp_actor_resume(on->scene, actor));
        advance_by(on, 0.25);
        assert_shows(on, actor, before == TRP_PLAY_PLAYING || before == TRP_PLAY_PAUSED ? 19 : 30);
        assert_ok(trp_actor_restart(on->scene, actor));
        assert_shows(on, actor, 16);
        assert_ok(trp_actor_destroy(on->scene, actor));
    }
}

static void a_source_set_just_before_a_pause_or_a_completion_follows_the_same_rule(void **state) {
    stage *on = *state;
    const trp_source source = {.sheet = hero_sheet(), .index = 30};
    const trp_actor paused = add_actor(on, player_desc(hero_sheet(), "walk"));
    const trp_actor ending = add_actor(on, player_desc(hero_sheet(), "die"));
    assert_ok(trp_actor_set_source(on->scene, paused, &source));
    assert_ok(trp_actor_set_source(on->scene, ending, &source));
    assert_ok(trp_actor_pause(on->scene, paused));
    advance_by(on, 2);
    assert_shows(on, paused, 30);
    assert_shows(on, ending, 19);
    assert_int_equal(count_events(on, TRP_EVENT_COMPLETED), 1);
}

static void a_playing_clip_writes_only_the_source(void **state) {
    stage *on = *state;
    trp_actor_desc desc = player_desc(hero_sheet(), "walk");
    desc.position = (trp_vec2){3, 5};
    desc.tint = (trp_rgb){0, 255, 0};
    desc.size = (trp_vec2){12, 8};
    desc.fit = TRP_FIT_STRETCH;
    const trp_actor actor = add_actor(on, desc);
    advance_by(on, 0.25);
    assert_ok(trp_actor_play(on->scene, actor, "die"));
    advance_by(on, 2);
    assert_covers(on, 3, 5, 12, 8);
    assert_pixel(&on->picture, 3, 5, (trp_rgba){0, reel_color(19).g, 0, 255});
}

static void removing_the_animation_leaves_the_last_frame_showing(void **state) {
    stage *on = *state;
    const trp_actor actor = actor_in(on, TRP_PLAY_PLAYING);
    assert_ok(trp_actor_remove_animation(on->scene, actor));
    advance_by(on, 10.25);
    assert_int_equal(trp_scene_events(on->scene).count, 0);
    assert_shows(on, actor, 18);
    assert_int_equal(actor_frame(on, actor).index, 18);
    assert_int_equal(actor_playback(on, actor).state, TRP_PLAY_STOPPED);
    assert_null(actor_playback(on, actor).clip);
    assert_ok(trp_actor_play(on->scene, actor, "die"));
    assert_shows(on, actor, 16);
}

static void a_hidden_actor_goes_on_playing(void **state) {
    stage *on = *state;
    const trp_actor actor = add_actor(on, player_desc(hero_sheet(), "run"));
    assert_ok(trp_actor_set_visible(on->scene, actor, false));
    advance_by(on, 0.75);
    assert_covers(on, 0, 0, 0, 0);
    assert_ok(trp_actor_set_visible(on->scene, actor, true));
    assert_shows(on, actor, 11);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(an_actor_destroyed_during_a_one_shot_leaves_no_completion_to_the_next),
        ON_ONE(playing_the_same_clip_restarts_it_only_if_stopped_or_completed),
        ON_ONE(playing_another_clip_shows_its_first_frame_at_once),
        ON_ONE(restarting_shows_the_first_frame_at_once),
        ON_ONE(pause_holds_only_a_playing_actor),
        ON_ONE(resume_releases_only_a_paused_actor),
        ON_ONE(stop_goes_to_the_first_frame_and_reports_no_completion),
        ON_ONE(seeking_pauses_a_stopped_or_completed_actor),
        ON_NULL(an_unknown_clip_is_refused_and_what_was_playing_goes_on),
        ON_NULL(an_actor_starts_the_clip_named_else_its_source_else_the_first_clip_else_the_first_frame),
        ON_NULL(an_actor_with_no_clip_is_stopped_and_has_nothing_to_restart_or_seek),
        ON_NULL(an_actors_sheet_is_the_one_it_was_given_or_else_its_sources),
        ON_ONE(pausing_the_scene_freezes_actors_without_changing_their_state),
        ON_ONE(disabling_an_animation_freezes_it_without_changing_its_state),
        ON_NULL(a_clip_started_while_disabled_waits_on_its_first_frame),
        ON_ONE(a_source_set_during_playback_is_replaced_at_the_next_advance_and_otherwise_stays),
        ON_NULL(a_source_set_just_before_a_pause_or_a_completion_follows_the_same_rule),
        ON_ONE(a_playing_clip_writes_only_the_source),
        ON_ONE(removing_the_animation_leaves_the_last_frame_showing),
        ON_ONE(a_hidden_actor_goes_on_playing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
