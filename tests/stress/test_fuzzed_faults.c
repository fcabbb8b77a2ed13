// Faults that sequences of calls have found, each cut down to its rule.
#include "support/meter.h"
#include "support/props.h"

static void changing_a_label_stops_a_clip_that_the_host_played_on_a_glyph(void **state) {
    stage *on = *state;
    trp_label_desc desc = trp_label_desc_default();
    desc.text = "ab";
    trp_label label;
    assert_ok(trp_label_create(on->scene, &desc, &label));
    assert_ok(trp_scene_wait(on->scene, 60));
    trp_hit glyphs[2];
    size_t count = 0;
    assert_ok(trp_view_pick_all(&(trp_view){on->scene}, (trp_box){0, 0, 64, 64}, glyphs, 2, &count));
    assert_int_equal(count, 2);
    const trp_play_desc once = {.sheet = hero_sheet(), .looping = TRP_LOOPING_ONCE};
    assert_ok(trp_actors_play(on->scene, (trp_actor_list){&glyphs->actor, count, sizeof *glyphs}, &once));

    assert_ok(trp_label_set(on->scene, label, &desc));
    assert_ok(trp_scene_advance(on->scene, 100));
    assert_int_equal(trp_scene_events(on->scene).count, 0);
    for (size_t i = 0; i < count; i++) {
        trp_playback_info playback;
        assert_ok(trp_actor_get_playback(on->scene, glyphs[i].actor, &playback));
        assert_int_equal(playback.state, TRP_PLAY_STOPPED);
    }
}

static void a_paused_advance_lets_go_of_the_images_that_the_list_no_longer_shows(void **state) {
    stage *on = *state;
    trp_sprite sprite = trp_sprite_default();
    sprite.source.url = reel_path();
    assert_ok(trp_scene_set_paused(on->scene, true));
    assert_ok(trp_scene_submit(on->scene, &sprite, 0, 1));
    assert_ok(trp_scene_draw(on->scene));
    sprite.source.url = NULL;
    assert_ok(trp_scene_submit(on->scene, &sprite, 0, 1));
    assert_ok(trp_scene_advance(on->scene, 1));
    assert_int_equal(trp_renderer_cache_stats(on->renderer).images, 0);
}

static void detecting_a_world_gives_no_answer_when_memory_runs_out(void **state) {
    (void)state;
    bool has_refused = true;
    for (size_t refused = 1; has_refused; refused++) {
        meter counts = {.fail_at = refused};
        const trp_load_options options = {.read.allocator = meter_allocator(&counts)};
        bool is_world = true;
        const trp_result result = trp_world_detect(SOURCE_FOLDER "/samples/art/hero.png", &options, &is_world);
        assert_int_equal(is_world, result != TRP_OK);
        has_refused = meter_has_refused(&counts);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(changing_a_label_stops_a_clip_that_the_host_played_on_a_glyph),
        ON_NULL(a_paused_advance_lets_go_of_the_images_that_the_list_no_longer_shows),
        cmocka_unit_test(detecting_a_world_gives_no_answer_when_memory_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
