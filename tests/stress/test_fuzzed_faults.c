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

// Hands out the same addresses again once `context`, the count of blocks used, is reset.
static void *reallocate_in_order(void *context, void *block, size_t size) {
    enum { BLOCK_SIZE = 1 << 16, BLOCKS = 128 };
    static _Alignas(max_align_t) uint8_t blocks[BLOCKS][BLOCK_SIZE];
    size_t *used = context;
    if (size == 0 || size > BLOCK_SIZE) {
        return NULL;
    }
    return block != NULL ? block : *used < BLOCKS ? blocks[(*used)++] : NULL;
}

static void a_renderer_at_a_dead_ones_address_refuses_its_handles(void **state) {
    (void)state;
    trp_actor actors[2];
    trp_image images[2];
    for (size_t i = 0; i < 2; i++) {
        const trp_renderer_desc desc = {TRP_BACKEND_NULL, .loading = TRP_LOADING_INLINE,
                                        .allocator = {reallocate_in_order, &(size_t){0}}};
        const trp_actor_desc blank = trp_actor_desc_default();
        trp_renderer *renderer = NULL;
        trp_scene *scene = NULL;
        assert_ok(trp_renderer_create(&desc, &renderer));
        assert_ok(trp_scene_create(renderer, NULL, &scene));
        assert_ok(trp_actor_create(scene, &blank, &actors[i]));
        assert_ok(trp_image_acquire(renderer, &(trp_image_desc){reel_path()}, &images[i]));
        assert_int_equal(trp_actor_destroy(scene, actors[0]), i == 0 ? TRP_OK : TRP_ERROR_DISPOSED);
        assert_int_equal(trp_image_release(renderer, images[0]), i == 0 ? TRP_OK : TRP_ERROR_DISPOSED);
        trp_renderer_destroy(renderer);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(changing_a_label_stops_a_clip_that_the_host_played_on_a_glyph),
        ON_NULL(a_paused_advance_lets_go_of_the_images_that_the_list_no_longer_shows),
        cmocka_unit_test(detecting_a_world_gives_no_answer_when_memory_runs_out),
        cmocka_unit_test(a_renderer_at_a_dead_ones_address_refuses_its_handles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
