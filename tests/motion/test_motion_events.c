// Lifetimes, and the events of a step that spans many ends.
#include "parade.h"

#include "support/files.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static trp_actor numbered(stage *on, trp_actor actor, uint64_t number) {
    assert_ok(trp_actor_set_user_data(on->scene, actor, number));
    return actor;
}

static trp_actor add_mortal(stage *on, uint64_t number, double seconds) {
    const trp_actor actor = numbered(on, add_cell(on, 0, 0, 0), number);
    assert_ok(trp_actor_set_lifetime(on->scene, actor, seconds));
    return actor;
}

static void the_advance_that_reaches_a_lifetime_destroys_the_actor_and_reports_it(void **state) {
    stage *on = *state;
    advance_by(on, THIRTY_DAYS);
    const trp_actor actor = add_mortal(on, 7, 1.5);
    assert_reports(on, 1.499999, "");
    assert_near(lifetime_of(on, actor), 1e-6, 1e-9);
    assert_reports(on, 0.000001, "7 lifetime");
    const trp_event event = trp_scene_events(on->scene).items[0];
    assert_true(event.kind == TRP_EVENT_EXPIRED && event.actor.id == actor.id);
    assert_true(event.count == 1 && event.result == TRP_OK);
    assert_false(trp_actor_exists(on->scene, actor));
    assert_int_equal(trp_scene_actor_count(on->scene), 0);
    assert_int_equal(trp_renderer_cache_stats(on->renderer).leases, 0);
    assert_reports(on, 5, "");
}

static void a_lifetime_of_zero_lasts_until_the_next_advance_that_is_not_paused(void **state) {
    stage *on = *state;
    const trp_actor actor = add_mortal(on, 1, 0);
    assert_true(lifetime_of(on, actor) == 0);
    assert_ok(trp_scene_set_paused(on->scene, true));
    assert_reports(on, 1, "");
    assert_ok(trp_scene_set_paused(on->scene, false));
    assert_reports(on, 0, "1 lifetime");
}

static void a_lifetime_replaces_the_one_before_and_can_be_cleared(void **state) {
    stage *on = *state;
    const trp_actor longer = add_mortal(on, 1, 2);
    const trp_actor shorter = add_mortal(on, 2, 9);
    const trp_actor spared = add_mortal(on, 3, 2);
    const trp_actor plain = add_cell(on, 0, 0, 0);
    advance_by(on, 1);
    assert_ok(trp_actor_set_lifetime(on->scene, longer, 3));
    assert_ok(trp_actor_set_lifetime(on->scene, shorter, 2));
    assert_ok(trp_actor_clear_lifetime(on->scene, spared));
    assert_ok(trp_actor_clear_lifetime(on->scene, plain));
    assert_true(lifetime_of(on, spared) == INFINITY && lifetime_of(on, plain) == INFINITY);
    assert_reports(on, 1.9, "");
    assert_reports(on, 0.1, "2 lifetime");
    assert_reports(on, 1, "1 lifetime");
    assert_reports(on, THIRTY_DAYS, "");
}

static void a_time_over_the_longest_counts_as_the_longest(void **state) {
    stage *on = *state;
    const trp_actor mortal = add_mortal(on, 1, 1e300);
    const trp_actor slow = add_cell(on, 0, 0, 0);
    start_tween(on, slow, TRP_TWEEN_POSITION, .to.position = {100, 0}, 1e300, 1e300);
    assert_near(lifetime_of(on, mortal), TRP_LONGEST_SECONDS, 1);
    assert_reports(on, TRP_LONGEST_SECONDS - 1, "");
    assert_reports(on, 1 + TRP_LONGEST_SECONDS / 4, "1 lifetime");
    assert_at(on, slow, 25, 0);
    assert_reports(on, TRP_LONGEST_SECONDS, "0 position");
}

static void an_actor_expires_with_its_children_and_only_it_is_reported(void **state) {
    stage *on = *state;
    const trp_actor root = add_cell(on, 0, 0, 0);
    const trp_actor parent = add_mortal(on, 1, 2);
    const trp_actor early = add_mortal(on, 2, 1);
    const trp_actor late = add_mortal(on, 3, 3);
    assert_ok(trp_actor_attach(on->scene, parent, root, 0));
    assert_ok(trp_actor_attach(on->scene, early, parent, 0));
    assert_ok(trp_actor_attach(on->scene, late, parent, 0));
    start_tween(on, add_child(on, late, 0, 0, 0), TRP_TWEEN_TINT, .seconds = 2.5);
    assert_reports(on, 10, "2 lifetime, 1 lifetime");
    assert_int_equal(trp_scene_actor_count(on->scene), 1);
    assert_true(trp_actor_exists(on->scene, root));
}

static void a_destroyed_actor_reports_nothing(void **state) {
    stage *on = *state;
    const trp_actor actor = add_mortal(on, 1, 2);
    start_tween(on, actor, TRP_TWEEN_TINT, .seconds = 1);
    add_mortal(on, 2, 3);
    assert_ok(trp_actor_destroy(on->scene, actor));
    assert_reports(on, 5, "2 lifetime");
}

static void a_tween_that_ends_with_its_actors_lifetime_is_reported_first(void **state) {
    stage *on = *state;
    const trp_actor actor = add_mortal(on, 1, 1);
    start_tween(on, actor, TRP_TWEEN_OPACITY, .to.opacity = 0, 1);
    assert_reports(on, 1, "1 opacity, 1 lifetime");
}

static void ends_of_every_kind_are_reported_in_the_order_of_the_scenes_time(void **state) {
    stage *on = *state;
    for (int leaps = 0; leaps < 2; leaps++) {
        assert_ok(trp_actor_set_layer(on->scene, add_mortal(on, 6, 0.75), add_timed_layer(on, 0.25F)));
        assert_ok(trp_actor_set_layer(on->scene, add_mortal(on, 1, 4), add_timed_layer(on, 8)));
        trp_actor_desc slow = player_desc(hero_sheet(), "die");
        slow.speed = 0.4F;
        numbered(on, add_actor(on, slow), 5);
        const trp_actor actor = numbered(on, add_actor(on, player_desc(hero_sheet(), "die")), 2);
        start_tween(on, actor, TRP_TWEEN_SCALE, .seconds = 0.5, .delay = 1);
        start_tween(on, actor, TRP_TWEEN_TINT, .seconds = 0.75);
        trp_emitter_desc desc = lasting(2);
        desc.burst = 1;
        numbered(on, add_emitter(on, desc, 0, 0), 4);
        assert_reports(on, leaps ? THIRTY_DAYS : 10,
                       "1 lifetime, 2 tint, 2 die, 2 scale, 4 emitter, 5 die, 6 lifetime");
    }
}

static void an_actor_that_expires_within_a_step_reports_nothing_of_its_clip_from_after_that(void **state) {
    stage *on = *state;
    const trp_marker marker = {"step", 2};
    const trp_clip_desc clips[] = {{"walk", reel_frames, NULL, 4, 4, .markers = &marker, .marker_count = 1},
                                   {"die", reel_frames, NULL, 4, 4, .once = true}};
    trp_sheet *sheet = reel_sheet(clips, COUNT_OF(clips));
    const struct {
        const char *clip;
        double lifetime;
        const char *events;
        uint64_t count;
    } cases[] = {{"die", 0.9, "0 lifetime", 1},
                 {"die", 1.1, "0 die, 0 lifetime", 1},
                 {"walk", 0.4, "0 lifetime", 1},
                 {"walk", 2.6, "0 step, 0 lifetime", 3}};
    set_time_scale(on, FIRST_LAYER, 2);
    for (size_t i = 0; i < 4 * COUNT_OF(cases); i++) {
        const trp_actor player = add_actor(on, player_desc(sheet, cases[i / 4].clip));
        const trp_actor mortal = i % 2 == 0 ? player : add_cell(on, 0, 0, 0);
        assert_ok(i % 2 == 0 ? TRP_OK : trp_actor_attach(on->scene, player, add_child(on, mortal, 0, 0, 0), 0));
        assert_ok(trp_actor_set_markers_enabled(on->scene, player, true));
        assert_ok(trp_actor_set_lifetime(on->scene, mortal, cases[i / 4].lifetime));
        assert_reports(on, i % 4 < 2 ? 10 : THIRTY_DAYS, cases[i / 4].events);
        assert_int_equal(trp_scene_events(on->scene).items[0].count, cases[i / 4].count);
    }
}

static void events_stay_valid_while_their_handler_changes_the_scene(void **state) {
    stage *on = *state;
    for (uint64_t i = 0; i < 40; i++) {
        start_tween(on, add_mortal(on, i, 2), TRP_TWEEN_SCALE, .seconds = 1);
    }
    advance_by(on, 2);
    const char *before = text_of("%s", events_of(on));
    const trp_events events = trp_scene_events(on->scene);
    assert_int_equal(events.count, 80);
    for (size_t i = 0; i < events.count; i++) {
        start_tween(on, add_mortal(on, events.items[i].user_data, 0), TRP_TWEEN_TINT);
        assert_false(trp_actor_exists(on->scene, events.items[i].actor));
    }
    assert_string_equal(events_of(on), before);
}

static void thousands_of_lifetimes_end_each_in_its_own_step(void **state) {
    stage *on = *state;
    enum { CROWD = 3001 };
    static trp_actor actors[CROWD];
    for (uint64_t i = 0; i < CROWD; i++) {
        actors[i] = add_mortal(on, i * 1009 % CROWD, 50);
    }
    for (uint64_t i = 0; i < CROWD; i++) {
        const uint64_t turn = i * 1009 % CROWD;
        assert_ok(trp_actor_set_lifetime(on->scene, actors[i], (double)(turn + 1) / 100));
        assert_ok(turn % 5 == 0 ? trp_actor_destroy(on->scene, actors[i]) : TRP_OK);
    }
    for (unsigned turn = 0; turn < CROWD; turn++) {
        char expected[32];
        snprintf(expected, sizeof expected, "%u lifetime", turn);
        assert_reports(on, 0.01, turn % 5 == 0 ? "" : expected);
    }
}

static void one_step_lands_where_many_do_with_the_same_events_in_the_same_order(void **state) {
    stage *on = *state;
    stage twin = second_stage(on);
    const parade one = add_parade(on);
    const parade many = add_parade(&twin);
    const double spans[] = {1.3, 3.1, THIRTY_DAYS};
    for (size_t span = 0; span < COUNT_OF(spans); span++) {
        char events[1 << 13] = "";
        size_t length = 0;
        for (int step = 0; step < 100; step++) {
            advance_by(&twin, spans[span] / 100);
            const char *added = events_of(&twin);
            length += (size_t)snprintf(events + length, sizeof events - length, "%s%s",
                                       length > 0 && added[0] != '\0' ? ", " : "", added);
            assert_ok(step % 25 == 0 ? trp_scene_draw(twin.scene) : TRP_OK);
        }
        assert_reports(on, spans[span], events);
        assert_true(span > 0 || (strstr(events, "die") && strstr(events, "emitter") && strstr(events, "lifetime")));
        assert_int_equal(digest_of(on, one.actors, PARADE), digest_of(&twin, many.actors, PARADE));
        assert_same_pictures(on, &twin, 0);
    }
    trp_scene_destroy(twin.scene);
}

static void an_emitter_that_expires_within_a_step_takes_its_childrens_later_markers_with_it(void **state) {
    stage *on = *state;
    const trp_marker marker = {"step", 2};
    const trp_clip_desc clip = {"walk", reel_frames, NULL, 4, 4, .markers = &marker, .marker_count = 1};
    const trp_actor player = add_actor(on, player_desc(reel_sheet(&clip, 1), "walk"));
    trp_emitter_desc desc = lasting(2);
    desc.burst = 1;
    desc.expires = true;
    assert_ok(trp_actor_attach(on->scene, player, add_emitter(on, desc, 0, 0), 0));
    assert_ok(trp_actor_set_markers_enabled(on->scene, player, true));
    assert_reports(on, 10, "0 step, 0 emitter");
    assert_int_equal(trp_scene_events(on->scene).items[0].count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(the_advance_that_reaches_a_lifetime_destroys_the_actor_and_reports_it),
        ON_NULL(a_lifetime_of_zero_lasts_until_the_next_advance_that_is_not_paused),
        ON_NULL(a_lifetime_replaces_the_one_before_and_can_be_cleared),
        ON_NULL(a_time_over_the_longest_counts_as_the_longest),
        ON_NULL(an_actor_expires_with_its_children_and_only_it_is_reported),
        ON_NULL(a_destroyed_actor_reports_nothing),
        ON_NULL(a_tween_that_ends_with_its_actors_lifetime_is_reported_first),
        ON_NULL(ends_of_every_kind_are_reported_in_the_order_of_the_scenes_time),
        ON_NULL(an_actor_that_expires_within_a_step_reports_nothing_of_its_clip_from_after_that),
        ON_NULL(events_stay_valid_while_their_handler_changes_the_scene),
        ON_NULL(thousands_of_lifetimes_end_each_in_its_own_step),
        ON_EACH(one_step_lands_where_many_do_with_the_same_events_in_the_same_order),
        ON_NULL(an_emitter_that_expires_within_a_step_takes_its_childrens_later_markers_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
