// The CPU backend's arithmetic, its edges, and what it does when its memory runs short.
#include "pictures.h"
#include "support/files.h"
#include "support/rig.h"

#include <math.h>

#define ON_CPU(test) TEST_ON(TRP_BACKEND_CPU, test, stage_open, stage_close)
#define RIG_CPU(test) TEST_ON(TRP_BACKEND_CPU, test, rig_set_up, rig_tear_down)

enum { LEVELS = 256 };

static void every_tint_of_every_level_rounds_to_the_nearest(void **state) {
    stage *on = *state;
    trp_rgba ramp[LEVELS];
    for (int i = 0; i < LEVELS; i++) {
        ramp[i] = (trp_rgba){(uint8_t)i, (uint8_t)i, (uint8_t)i, 255};
    }
    const trp_source source = {.url = write_png("ramp.png", LEVELS, 1, ramp)};
    for (int i = 0; i < 2 * LEVELS; i++) {
        trp_actor_desc row = corner_desc(source, 0, (float)i);
        row.tint = (trp_rgb){(uint8_t)i, (uint8_t)i, (uint8_t)i};
        row.added = i < LEVELS ? (trp_rgb){0} : (trp_rgb){1, 100, 255};
        add_actor(on, row);
    }
    trp_picture picture;
    assert_ok(trp_scene_capture(on->scene, (trp_size){LEVELS, 2 * LEVELS}, &picture));
    for (int i = 0; i < 2 * LEVELS * LEVELS; i++) {
        const int level = (i % LEVELS * (i / LEVELS % LEVELS) + 127) / 255;
        const trp_rgba found = pixel_at(&picture, i % LEVELS, i / LEVELS);
        const bool adds = i >= LEVELS * LEVELS;
        assert_int_equal(found.r, adds ? fmin(level + 1, 255) : level);
        assert_int_equal(found.g, adds ? fmin(level + 100, 255) : level);
        assert_int_equal(found.b, adds ? 255 : level);
    }
    trp_picture_destroy(&picture);
}

static void tiles_cover_each_pixel_once_under_any_camera(void **state) {
    stage *on = *state;
    enum { TILES = 48, SIDE = 8 };
    const trp_source tile = {.url = solid_path((trp_rgba){255, 255, 255, 100}, SIDE, SIDE)};
    for (int32_t y = 0; y < TILES; y++) {
        for (int32_t x = 0; x < TILES; x++) {
            add_actor(on, corner_desc(tile, (float)(x * SIDE), (float)(y * SIDE)));
        }
    }
    dice rolls = {1};
    for (int turn = 0; turn < 150; turn++) {
        trp_camera camera = trp_camera_default();
        camera.anchor = (trp_vec2){0.5F, 0.5F};
        // The first third go through the tie at which an unscaled tile moves on by a pixel.
        const float tie = 192.4981F + (float)(turn - 25) / 65536;
        camera.position =
            turn < 50 ? (trp_vec2){tie, tie} : (trp_vec2){192 + (float)roll_below(&rolls, 999) / 333, 192.25F};
        camera.zoom = turn < 50 ? 1 : 0.6F + (float)roll_below(&rolls, 999) / 333;
        camera.rotation = turn < 100 ? 0 : (float)roll_below(&rolls, 999) / (turn % 2 == 0 ? 150 : 1e6F);
        assert_ok(trp_scene_set_camera(on->scene, &camera));
        assert_int_equal(count_near(stage_capture(on), (trp_rect){0, 0, 128, 128}, (trp_rgba){255, 255, 255, 100}),
                         128 * 128);
    }
}

// There a float cannot hold the middle of a 32nd of a pixel, so an edge can land on a pixel's centre.
static void a_flipped_sprite_far_down_a_vast_picture_shows_only_its_own_texels(void **state) {
    stage *on = *state;
    trp_actor_desc flipped = corner_desc((trp_source){.url = solid_path(RED, 4, 4)}, 4.5F, 1000004.5F);
    flipped.scale = (trp_vec2){-1, -1};
    add_actor(on, flipped);
    trp_picture picture;
    assert_ok(trp_scene_capture(on->scene, (trp_size){6, 1000010}, &picture));
    assert_int_equal(count_near(&picture, (trp_rect){0, 999990, 6, 20}, RED), 16);
    trp_picture_destroy(&picture);
}

static void a_clip_whose_image_is_still_loading_draws_nothing(void **state) {
    rig *on = rig_start_holding(*state);
    rig_show(on, (trp_source){.url = solid_path(RED, 2, 2)}, 10, 0);
    rig_settle(on);
    const trp_actor_desc walker = player_desc(hero_sheet(), "walk");
    assert_ok(trp_actor_create(on->scene, &walker, NULL));
    assert_pixel(rig_capture(on), 0, 0, CLEAR);
    assert_pixel(&on->picture, 10, 0, RED);
    rig_settle(on);
    assert_pixel(rig_capture(on), 0, 0, reel_color(0));
}

// More strips than a band can defer, in front of an opaque sprite and behind one.
static void a_deep_pile_of_translucent_sprites_is_blended_in_order(void **state) {
    rig *on = *state;
    static trp_rgba pixels[2][RIG_SIDE][RIG_SIDE];
    for (int i = 0; i < 2; i++) {
        on->desc.occlusion = i == 0 ? TRP_OCCLUSION_OFF : TRP_OCCLUSION_ON;
        rig_start(on);
        const trp_source veil = {.url = solid_path((trp_rgba){255, 255, 255, 3}, RIG_SIDE, 2)};
        for (uint32_t number = 0; number < 12000; number++) {
            const trp_actor actor = rig_show(on, veil, 0, (int32_t)(number % 31));
            assert_ok(trp_actor_set_tint(on->scene, actor, (trp_rgb){(uint8_t)(number / 47), 255, (uint8_t)number}));
            if (number == 100) {
                rig_show(on, (trp_source){.url = solid_path(BLUE, 64, 64)}, 0, 0);
            }
        }
        rig_show(on, (trp_source){.url = solid_path(RED, 9, 9)}, 50, 5);
        assert_pixel(rig_capture(on), 50, 5, RED);
        memcpy(pixels[i], on->picture.rgba, sizeof pixels[i]);
        rig_stop(on);
    }
    assert_memory_equal(pixels[0], pixels[1], sizeof pixels[0]);
}

static void more_batches_than_one_wave_holds_keep_their_order(void **state) {
    stage *on = *state;
    trp_actor_desc dot = block_desc(WHITE, (trp_rect){0, 0, 1, 1});
    add_actor(on, block_desc(GREEN, (trp_rect){0, 40, 1, 1}));
    for (int i = 0; i < 9000; i++) {
        dot.blend = i % 2 == 0 ? TRP_BLEND_NORMAL : TRP_BLEND_MULTIPLY;
        dot.tint = i % 2 == 0 ? (trp_rgb){(uint8_t)(i / 40), 255, 255} : (trp_rgb){255, 100, 0};
        assert_ok(trp_actor_create(on->scene, &dot, NULL));
    }
    assert_pixel(stage_capture(on), 0, 0, (trp_rgba){224, 100, 0, 255});
    assert_pixel(&on->picture, 0, 40, GREEN);
    assert_int_equal(trp_renderer_frame_stats(on->renderer).draw_calls, 9000);
}

static void very_many_tall_sprites_are_drawn_in_bounded_memory(void **state) {
    rig *on = rig_start(*state);
    enum { HEIGHT = 16384, SPRITES = 70000 };
    trp_actor_desc pole = block_desc(WHITE, (trp_rect){0, 0, 1, HEIGHT});
    for (int i = 0; i < SPRITES; i++) {
        pole.position.x = i == 0 ? 1 : 0;
        pole.tint = i == SPRITES - 1 ? (trp_rgb){255, 0, 0} : (trp_rgb){0, 0, 255};
        assert_ok(trp_actor_create(on->scene, &pole, NULL));
    }
    static trp_rgba pixels[HEIGHT][2];
    assert_ok(trp_cpu_draw(on->renderer, &(trp_cpu_target){pixels, {2, HEIGHT}}, &(trp_view){.scene = on->scene}, 1));
    assert_memory_equal(pixels[HEIGHT - 1], ((trp_rgba[]){RED, BLUE}), sizeof pixels[0]);
    assert_in_range(on->memory.peak_bytes, 0, 320 << 20);
    for (int frame = 0; frame < 100; frame++) {
        assert_ok(trp_scene_draw(on->scene));
    }
    assert_in_range(on->memory.bytes, 0, 40 << 20);
}

static void a_steady_frame_allocates_nothing(void **state) {
    rig *on = rig_start(*state);
    random_scene *made = NULL;
    assert_ok(random_scene_create(on->renderer, &large_scenes[large_scene_count - 1].recipe, 3, &made));
    size_t requests = 0;
    for (int frame = 0; frame < 20; frame++) {
        requests = frame == 2 ? on->memory.requests : requests;
        assert_ok(trp_scene_advance(random_scene_handle(made), 0.05));
        assert_ok(trp_scene_draw(random_scene_handle(made)));
    }
    assert_int_equal(on->memory.requests, requests);
    random_scene_destroy(made);
}

static void any_failed_allocation_is_an_error_and_leaks_nothing(void **state) {
    (void)state;
    const conformance_scene scene = {"few", "", {USE_ROTATION, 1, 5, {70, 70}, 1}, 64, ROUTE_READBACK};
    trp_picture right;
    assert_ok(draw_scene(&scene, (trp_renderer_desc){TRP_BACKEND_CPU}, &right));
    bool refused = true;
    for (size_t nth = 1; refused; nth++) {
        meter counts = {.fail_at = nth, .keep_failing = true};
        trp_picture picture = {0};
        const trp_result result =
            draw_scene(&scene, (trp_renderer_desc){TRP_BACKEND_CPU, .allocator = meter_allocator(&counts)}, &picture);
        refused = meter_has_refused(&counts);
        assert_int_equal(result, refused ? TRP_ERROR_OUT_OF_MEMORY : TRP_OK);
        assert_true(refused || picture_difference(&picture, &right) == 0);
        trp_picture_destroy(&picture);
        assert_int_equal(counts.blocks, 0);
    }
    trp_picture_destroy(&right);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(every_tint_of_every_level_rounds_to_the_nearest),
        ON_CPU(tiles_cover_each_pixel_once_under_any_camera),
        ON_CPU(a_flipped_sprite_far_down_a_vast_picture_shows_only_its_own_texels),
        RIG_CPU(a_clip_whose_image_is_still_loading_draws_nothing),
        RIG_CPU(a_deep_pile_of_translucent_sprites_is_blended_in_order),
        ON_CPU(more_batches_than_one_wave_holds_keep_their_order),
        RIG_CPU(very_many_tall_sprites_are_drawn_in_bounded_memory),
        RIG_CPU(a_steady_frame_allocates_nothing),
        cmocka_unit_test(any_failed_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
