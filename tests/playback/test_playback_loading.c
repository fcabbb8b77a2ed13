// Clips whose images are still on their way.
#include "support/rig.h"
#include <math.h>

// "flash" lasts 0.1 s, and has a marker at its start. "spin" loops over the same two frames.
static trp_sheet *sheet_over(const char *url) {
    const trp_clip_desc clips[] = {
        {"flash", .frames = reel_frames, .step_count = 2, .fps = 20, .once = true,
         .markers = &(trp_marker){.name = "bang"}, .marker_count = 1},
        {"spin", .frames = reel_frames, .step_count = 2, .fps = 20},
    };
    return kept_sheet(
        &(trp_sheet_desc){&(trp_image_desc){.url = url}, 1, .grid.cell = {4, 4}, .clips = clips, .clip_count = 2});
}

static trp_sheet *red_sheet(rig *on, size_t number) {
    return sheet_over(archive_solid(&on->art, number, (trp_size){8, 4}, RED));
}

static trp_actor play(rig *on, trp_sheet *sheet, const char *clip) {
    const trp_actor_desc desc = player_desc(sheet, clip);
    trp_actor actor;
    assert_ok(trp_actor_create(on->scene, &desc, &actor));
    assert_ok(trp_actor_set_markers_enabled(on->scene, actor, true));
    return actor;
}

static size_t advance(rig *on, double seconds, trp_event_kind kind) {
    assert_ok(trp_scene_advance(on->scene, seconds));
    return count_events(&(stage){.scene = on->scene}, kind);
}

static trp_playback_info playback(const rig *on, trp_actor actor) {
    return actor_playback(&(stage){.scene = on->scene}, actor);
}

static void a_one_shot_waits_at_its_start_for_its_image_and_a_loop_does_not(void **state) {
    rig *on = rig_start_holding(*state);
    trp_sheet *sheet = red_sheet(on, 0);
    for (int round = 0; round < 2; round++) {
        const trp_actor actors[] = {play(on, sheet, "flash"), play(on, sheet, "spin")};
        assert_int_equal(advance(on, 0.16, TRP_EVENT_MARKER), 0);
        assert_int_equal(playback(on, actors[1]).step, 1);
        assert_int_equal(advance(on, 1e7, TRP_EVENT_COMPLETED), 0);
        assert_true(playback(on, actors[0]).state == TRP_PLAY_PLAYING && playback(on, actors[0]).seconds == 0);
        assert_ok(trp_actor_destroy(on->scene, actors[1]));
        rig_settle(on);
        assert_pixel(rig_capture(on), 0, 0, RED);
        assert_int_equal(advance(on, 0.09, TRP_EVENT_MARKER), 1);
        assert_int_equal(advance(on, 0.02, TRP_EVENT_COMPLETED), 1);
        assert_ok(trp_actor_destroy(on->scene, actors[0]));
        assert_int_equal(rig_stats(on).images, 0);
    }
}

static void a_one_shot_runs_once_its_image_has_failed(void **state) {
    rig *on = rig_start_holding(*state);
    play(on, sheet_over(archive_missing(&on->art, 0)), "flash");
    assert_int_equal(advance(on, 1, TRP_EVENT_COMPLETED), 0);
    rig_settle(on);
    assert_int_equal(advance(on, 0.11, TRP_EVENT_COMPLETED), 1);
}

static void inline_loading_stays_exact(void **state) {
    rig *on = rig_start(*state);
    play(on, red_sheet(on, 0), "flash");
    assert_int_equal(advance(on, 0.11, TRP_EVENT_COMPLETED), 1);
}

static void on_the_null_backend_a_one_shot_ends_though_nothing_is_drawn(void **state) {
    rig *on = rig_start_holding(*state);
    play(on, red_sheet(on, 0), "flash");
    rig_run_job(on, 0);
    assert_int_equal(advance(on, 1, TRP_EVENT_COMPLETED) + advance(on, 1, TRP_EVENT_COMPLETED), 1);
}

static void a_held_sheet_keeps_its_images_until_the_last_hold_is_dropped(void **state) {
    rig *on = rig_start(*state);
    trp_sheet *sheet = red_sheet(on, 0);
    assert_ok(trp_scene_hold_sheet(on->scene, sheet));
    assert_ok(trp_scene_hold_sheet(on->scene, sheet));
    assert_int_equal(trp_scene_progress(on->scene).total, 1);
    assert_ok(trp_scene_wait(on->scene, INFINITY));
    for (int i = 0; i < 2; i++) {
        const trp_actor actor = play(on, sheet, "flash");
        assert_true(rig_frame(on, actor).shown);
        assert_ok(trp_actor_destroy(on->scene, actor));
    }
    assert_int_equal(on->art.reads, 1);
    assert_ok(trp_sheet_replace(sheet, red_sheet(on, 1)));
    assert_ok(trp_scene_wait(on->scene, INFINITY));
    assert_int_equal(on->art.reads, 2);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(rig_stats(on).images, 1);
        assert_ok(trp_scene_drop_sheet(on->scene, sheet));
    }
    assert_int_equal(rig_stats(on).images, 0);
    assert_fails(trp_scene_drop_sheet(on->scene, sheet), TRP_ERROR_ARGUMENT, "does not hold");
    assert_ok(trp_scene_hold_sheet(on->scene, sheet));
    assert_empties(on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_ONE(a_one_shot_waits_at_its_start_for_its_image_and_a_loop_does_not),
        RIG_NULL(a_one_shot_runs_once_its_image_has_failed),
        RIG_NULL(inline_loading_stays_exact),
        RIG_NULL(on_the_null_backend_a_one_shot_ends_though_nothing_is_drawn),
        RIG_NULL(a_held_sheet_keeps_its_images_until_the_last_hold_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
