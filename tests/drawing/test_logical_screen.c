// The logical screen: where it lies, what is drawn on it, and what a point on it means.
#include "conformance/random_scene.h"
#include "support/rig.h"
#include <math.h>
#include <troupe/cpu.h>

#define SKY ((trp_rgba){40, 90, 160, 255})
#define BARS ((trp_rgba){70, 20, 30, 255})

static const trp_size logical_size = {32, 20};

static void set_screen(trp_renderer *renderer, trp_scaling scaling, bool pixelated) {
    const trp_logical_screen logical = {logical_size, scaling, pixelated, {BARS.r, BARS.g, BARS.b}};
    assert_ok(trp_renderer_set_logical_screen(renderer, &logical));
}

// At this size, whole scaling is by 3, onto (7, 15, 96, 60).
static rig *start(void **state, trp_scaling scaling, bool pixelated) {
    rig *on = *state;
    on->desc.size = (trp_size){111, 91};
    on->desc.io = (trp_io){0};
    on->desc.logical = (trp_logical_screen){logical_size, scaling, pixelated, {BARS.r, BARS.g, BARS.b}};
    assert_ok(trp_scene_set_background(rig_start(on)->scene, SKY));
    return on;
}

static trp_actor add_block(const rig *on, trp_rgba color, trp_rect rect) {
    const trp_actor_desc desc = block_desc(color, rect);
    trp_actor actor = {0};
    assert_ok(trp_actor_create(on->scene, &desc, &actor));
    assert_ok(trp_scene_wait(on->scene, INFINITY));
    return actor;
}

static size_t area_of(trp_rect rect) {
    return (size_t)rect.width * (size_t)rect.height;
}

// Asserts that a colour fills a rectangle, and is nowhere else.
static void assert_only_in(const trp_picture *picture, trp_rgba color, trp_rect rect) {
    assert_int_equal(count_near(picture, rect, color), area_of(rect));
    assert_int_equal(count_near(picture, (trp_rect){0, 0, picture->width, picture->height}, color), area_of(rect));
}

static void assert_bars_surround(const trp_picture *picture, trp_rect screen) {
    const trp_rect whole = {0, 0, picture->width, picture->height};
    assert_int_equal(count_near(picture, screen, BARS), 0);
    assert_int_equal(count_near(picture, whole, BARS), area_of(whole) - area_of(screen));
}

static void the_screen_is_scaled_in_device_pixels_and_centred_on_whole_ones(void **state) {
    static const struct {
        trp_size size;
        float content_scale;
        trp_rect whole, fitted;
    } cases[] = {
        {{111, 91}, 1, {7, 15, 96, 60}, {0, 11, 111, 69}},   {{111, 91}, 2, {7, 15, 96, 60}, {0, 11, 111, 69}},
        {{128, 50}, 1.5F, {32, 5, 64, 40}, {24, 0, 80, 50}}, {{64, 40}, 1, {0, 0, 64, 40}, {0, 0, 64, 40}},
        {{16, 30}, 1, {0, 10, 16, 10}, {0, 10, 16, 10}},     {{1, 1}, 1, {0, 0, 1, 1}, {0, 0, 1, 1}},
    };
    rig *on = start(state, TRP_SCALING_FIT, false);
    for (size_t i = 0; i < COUNT_OF(cases) * 4; i++) {
        const bool whole = i % 2 == 0;
        set_screen(on->renderer, whole ? TRP_SCALING_WHOLE : TRP_SCALING_FIT, i % 4 >= 2);
        assert_ok(trp_renderer_resize(on->renderer, cases[i / 4].size, cases[i / 4].content_scale));
        const trp_rect expected = whole ? cases[i / 4].whole : cases[i / 4].fitted;
        const trp_rect rect = trp_renderer_screen_rect(on->renderer);
        const trp_vec2 size = trp_renderer_screen_size(on->renderer);
        assert_memory_equal(&rect, &expected, sizeof rect);
        assert_true(size.x == 32 && size.y == 20);
        assert_only_in(rig_capture(on), SKY, expected);
        assert_bars_surround(&on->picture, expected);
    }
}

static void nothing_is_drawn_in_the_bars_even_through_a_larger_viewport(void **state) {
    rig *on = start(state, TRP_SCALING_WHOLE, false);
    add_block(on, RED, (trp_rect){-50, -50, 150, 150});
    const trp_view view = {on->scene, .viewport = {-9, -9, 60, 60}, .scissor = {-9, -9, 60, 60}};
    for (int pixelated = 0; pixelated < 2; pixelated++) {
        set_screen(on->renderer, TRP_SCALING_WHOLE, pixelated);
        trp_picture picture = {0};
        assert_ok(trp_renderer_capture(on->renderer, &view, 1, (trp_size){0}, &picture));
        assert_only_in(&picture, RED, (trp_rect){7, 15, 96, 60});
        assert_bars_surround(&picture, (trp_rect){7, 15, 96, 60});
        trp_picture_destroy(&picture);
    }
}

static void a_translucent_background_does_not_show_the_bars_colour(void **state) {
    rig *on = start(state, TRP_SCALING_WHOLE, false);
    assert_ok(trp_scene_set_background(on->scene, (trp_rgba){0, 255, 0, 102}));
    for (int pixelated = 0; pixelated < 2; pixelated++) {
        set_screen(on->renderer, TRP_SCALING_WHOLE, pixelated);
        assert_only_in(rig_capture(on), (trp_rgba){0, 255, 0, 102}, (trp_rect){7, 15, 96, 60});
    }
}

static void viewports_scissors_anchors_and_screen_space_are_in_logical_units(void **state) {
    rig *on = start(state, TRP_SCALING_WHOLE, false);
    trp_layer_desc hud = trp_layer_desc_default();
    hud.screen_space = true;
    trp_actor_desc badge = block_desc(GREEN, (trp_rect){1, 2, 3, 1});
    assert_ok(trp_layer_create(on->scene, &hud, &badge.layer));
    assert_ok(trp_actor_create(on->scene, &badge, NULL));
    add_block(on, RED, (trp_rect){100, 100, 8, 2});
    const trp_camera camera = {.position = {100, 100}, .anchor = {0.5F, 0.5F}, .zoom = 1};
    const trp_view view = {on->scene, &camera, .viewport = {16, 0, 16, 20}, .scissor = {0, 0, 28, 20}};
    for (int pixelated = 0; pixelated < 2; pixelated++) {
        set_screen(on->renderer, TRP_SCALING_WHOLE, pixelated);
        trp_picture picture = {0};
        assert_ok(trp_renderer_capture(on->renderer, &view, 1, (trp_size){0}, &picture));
        assert_only_in(&picture, RED, (trp_rect){7 + 24 * 3, 15 + 10 * 3, 4 * 3, 2 * 3});
        assert_only_in(&picture, GREEN, (trp_rect){7 + 17 * 3, 15 + 2 * 3, 3 * 3, 3});
        trp_picture_destroy(&picture);

        trp_vec2 point = {0};
        assert_ok(trp_view_to_world(&view, (trp_layer){0}, (trp_vec2){25, 12}, &point));
        assert_true(point.x == 101 && point.y == 102);
        assert_ok(trp_view_to_screen(&view, (trp_layer){0}, (trp_vec2){98, 99}, &point));
        assert_true(point.x == 22 && point.y == 9);
    }
}

static void assert_each_pixel_picks_what_it_shows(rig *on) {
    const trp_picture *picture = rig_capture(on);
    for (int32_t y = 0; y < picture->height; y++) {
        for (int32_t x = 0; x < picture->width; x++) {
            const trp_vec2 point = trp_renderer_pixel_to_screen(on->renderer, (trp_vec2){(float)x, (float)y});
            const bool inside = point.x >= 0 && point.x < 32 && point.y >= 0 && point.y < 20;
            assert_int_equal(count_near(picture, (trp_rect){x, y, 1, 1}, BARS), !inside);
            trp_hit hit = {0};
            assert_ok(trp_view_pick(&(trp_view){on->scene}, point, TRP_PICK_PIXEL, &hit));
            assert_int_equal(count_near(picture, (trp_rect){x, y, 1, 1}, RED), hit.actor.id != 0);
        }
    }
}

static void a_pixel_picks_what_it_shows_and_one_in_the_bars_is_off_the_screen(void **state) {
    rig *on = start(state, TRP_SCALING_WHOLE, false);
    add_block(on, RED, (trp_rect){-5, -5, 9, 9});
    add_block(on, RED, (trp_rect){27, 14, 20, 20});
    const trp_actor turned = add_block(on, RED, (trp_rect){14, 3, 9, 7});
    assert_ok(trp_actor_set_rotation(on->scene, turned, 0.4F));
    assert_each_pixel_picks_what_it_shows(on);
    set_screen(on->renderer, TRP_SCALING_WHOLE, true);
    assert_each_pixel_picks_what_it_shows(on);
    assert_ok(trp_actor_set_rotation(on->scene, turned, 0));
    // The screen's height is rounded down at the first of these widths, and up at the second.
    set_screen(on->renderer, TRP_SCALING_FIT, false);
    for (int32_t width = 111; width >= 110; width--) {
        assert_ok(trp_renderer_resize(on->renderer, (trp_size){width, 91}, 1));
        assert_each_pixel_picks_what_it_shows(on);
    }
}

static void a_fitted_screen_gives_each_pixel_a_point_in_that_pixel(void **state) {
    rig *on = start(state, TRP_SCALING_FIT, false);
    for (int32_t width = 33; width < 200; width++) {
        assert_ok(trp_renderer_resize(on->renderer, (trp_size){width, 200}, 1));
        const float scale = (float)width / 32;
        for (int32_t x = 0; x < width; x++) {
            const trp_vec2 point = trp_renderer_pixel_to_screen(on->renderer, (trp_vec2){(float)x, 100});
            assert_int_equal((int32_t)(point.x * scale), x);
        }
    }
}

static size_t count_hits(const trp_view *view, trp_box box) {
    size_t count = 0;
    assert_ok(trp_view_pick_all(view, box, NULL, 0, &count));
    return count;
}

static void a_box_picks_in_logical_units_and_nothing_in_the_bars(void **state) {
    rig *on = start(state, TRP_SCALING_FIT, false);
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){110, 91}, 1));
    add_block(on, RED, (trp_rect){10, 18, 4, 9});
    add_block(on, RED, (trp_rect){10, -4, 4, 3});
    const trp_view view = {on->scene};
    for (int pixelated = 0; pixelated < 2; pixelated++) {
        set_screen(on->renderer, TRP_SCALING_FIT, pixelated);
        assert_int_equal(count_hits(&view, (trp_box){-99, -99, 200, 200}), 1);
        assert_int_equal(count_hits(&view, (trp_box){13, 17.5F, 1, 1}), 1);
        assert_int_equal(count_hits(&view, (trp_box){13, 16.5F, 1, 1}), 0);
        assert_int_equal(count_hits(&view, (trp_box){10, 20, 4, 2}), 0);
    }
}

static void pixel_counts_are_of_the_pixels_that_are_shaded(void **state) {
    static uint32_t overdraw[111 * 91];
    rig *on = start(state, TRP_SCALING_WHOLE, false);
    add_block(on, RED, (trp_rect){-2, 1, 6, 2});
    uint64_t total = 0;
    assert_ok(trp_view_count_pixels(&(trp_view){on->scene}, overdraw, &total));
    assert_int_equal(total, 12 * 6);
    assert_true(overdraw[18 * 111 + 6] == 0 && overdraw[18 * 111 + 7] == 1 && overdraw[17 * 111 + 7] == 0);

    uint32_t logical_overdraw[32 * 20];
    set_screen(on->renderer, TRP_SCALING_WHOLE, true);
    assert_ok(trp_view_count_pixels(&(trp_view){on->scene}, logical_overdraw, &total));
    assert_int_equal(total, 4 * 2);
    assert_true(logical_overdraw[32 + 3] == 1 && logical_overdraw[32 + 4] == 0);
}

static void a_pixelated_screen_is_the_picture_at_its_logical_size_enlarged(void **state) {
    stage *on = *state;
    const scene_features features =
        USE_HOLES | USE_FRACTIONS | USE_ROTATION | USE_FILTERS | USE_TRANSLUCENCY | USE_BLENDS;
    random_scene *made = NULL;
    assert_ok(random_scene_create(on->renderer, &(scene_recipe){features, 2, 20, {32, 20}, 1}, 3, &made));
    trp_scene *scene = random_scene_handle(made);
    trp_picture small = {0};
    trp_picture large = {0};
    assert_ok(trp_scene_set_background(scene, SKY));
    assert_ok(trp_scene_capture(scene, (trp_size){0}, &small));
    assert_true(count_near(&small, (trp_rect){0, 0, 32, 20}, SKY) < 32 * 20 - 100);
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){111, 91}, 2));
    set_screen(on->renderer, TRP_SCALING_WHOLE, true);
    assert_ok(trp_scene_capture(scene, (trp_size){0}, &large));
    assert_ok(trp_renderer_set_logical_screen(on->renderer, NULL));
    for (int32_t y = 0; y < 60; y++) {
        for (int32_t x = 0; x < 96; x++) {
            assert_pixel(&large, 7 + x, 15 + y, pixel_at(&small, x / 3, y / 3));
        }
    }
    trp_picture_destroy(&small);
    trp_picture_destroy(&large);
    random_scene_destroy(made);
}

static void a_pixelated_screen_that_is_fitted_has_pixels_of_one_width(void **state) {
    rig *on = start(state, TRP_SCALING_FIT, true);
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){80, 50}, 1));
    assert_ok(trp_scene_set_background(on->scene, BLACK));
    add_block(on, WHITE, (trp_rect){2, 0, 1, 20});
    add_block(on, WHITE, (trp_rect){5, 0, 1, 20});
    const trp_picture *picture = rig_capture(on);
    for (int32_t left = 0; left <= 10; left += 10) {
        int light = 0;
        for (int32_t x = left; x < left + 10; x++) {
            light += pixel_at(picture, x, 25).g;
        }
        assert_near(light, 2.5 * 255, 3);
        assert_int_equal(count_near(picture, (trp_rect){left, 25, 10, 1}, WHITE), 2);
    }
}

static void a_capture_in_tiles_shows_the_same_screen(void **state) {
    need_usual_limits();
    rig *on = start(state, TRP_SCALING_WHOLE, false);
    add_block(on, RED, (trp_rect){0, 3, 32, 2});
    // The first size has a tile's edge within the screen, and the second a tile that is all bar.
    static const int32_t widths[] = {8180, 4200};
    for (size_t i = 0; i < COUNT_OF(widths) * 2; i++) {
        set_screen(on->renderer, TRP_SCALING_WHOLE, i % 2 == 1);
        assert_ok(trp_renderer_resize(on->renderer, (trp_size){widths[i / 2], 42}, 1));
        const int32_t left = widths[i / 2] / 2 - 32;
        assert_only_in(rig_capture(on), RED, (trp_rect){left, 7, 64, 4});
        assert_bars_surround(&on->picture, (trp_rect){left, 1, 64, 40});
        assert_int_equal(count_near(&on->picture, (trp_rect){left, 1, 64, 40}, SKY), 64 * 36);
    }
}

static void targets_and_captures_of_their_own_size_have_no_logical_screen(void **state) {
    rig *on = start(state, TRP_SCALING_WHOLE, true);
    add_block(on, RED, (trp_rect){40, 1, 4, 2});
    trp_picture pictures[2] = {0};
    trp_image target = {0};
    trp_readback readback = {0};
    assert_ok(trp_scene_capture(on->scene, (trp_size){70, 70}, &pictures[0]));
    assert_ok(trp_image_create_target(on->renderer, &(trp_target_desc){{70, 70}}, &target));
    assert_ok(trp_renderer_draw_into(on->renderer, target, &(trp_view){on->scene}, 1));
    assert_ok(trp_readback_create(on->renderer, target, &readback));
    assert_ok(trp_readback_wait(on->renderer, readback, INFINITY, &pictures[1]));
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        assert_only_in(&pictures[i], RED, (trp_rect){40, 1, 4, 2});
        assert_only_in(&pictures[i], BARS, (trp_rect){0});
        trp_picture_destroy(&pictures[i]);
    }
}

static void turning_it_off_gives_back_the_content_scale(void **state) {
    rig *on = start(state, TRP_SCALING_WHOLE, true);
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){100, 90}, 2));
    add_block(on, RED, (trp_rect){1, 2, 3, 4});
    rig_capture(on);
    assert_ok(trp_renderer_set_logical_screen(on->renderer, &(trp_logical_screen){.pixelated = true}));
    assert_only_in(rig_capture(on), RED, (trp_rect){2, 4, 6, 8});
    assert_false(trp_renderer_logical_screen(on->renderer).pixelated);
    assert_true(trp_renderer_screen_size(on->renderer).x == 50);
    assert_true(trp_renderer_pixel_to_screen(on->renderer, (trp_vec2){5, 8}).x == 2.5F);
    assert_int_equal(trp_renderer_screen_rect(on->renderer).width, 100);
}

static void only_a_pixelated_screen_costs_a_draw_call_and_a_page(void **state) {
    rig *on = start(state, TRP_SCALING_WHOLE, false);
    add_block(on, RED, (trp_rect){1, 2, 3, 4});
    assert_ok(trp_scene_draw(on->scene));
    const trp_cache_stats plain = rig_stats(on);
    assert_int_equal(trp_renderer_frame_stats(on->renderer).draw_calls, 1);

    set_screen(on->renderer, TRP_SCALING_WHOLE, true);
    assert_ok(trp_scene_draw(on->scene));
    assert_ok(trp_scene_draw(on->scene));
    const trp_frame_stats frame = trp_renderer_frame_stats(on->renderer);
    assert_true(frame.draw_calls == 2 && frame.draw_causes[TRP_CAUSE_VIEW] == 2);
    assert_true(frame.actors == 1 && frame.drawn == 1 && frame.hidden == 0 && frame.upload_bytes == 0);
    assert_true(rig_stats(on).images == plain.images && rig_stats(on).pages == plain.pages + 1);
    assert_int_equal(rig_stats(on).page_bytes - plain.page_bytes, 32 * 20 * 4);
    assert_int_equal(rig_stats(on).gpu_bytes, on->device.bytes);

    set_screen(on->renderer, TRP_SCALING_WHOLE, false);
    assert_int_equal(rig_stats(on).gpu_bytes, plain.gpu_bytes);
    set_screen(on->renderer, TRP_SCALING_WHOLE, true);
    assert_ok(trp_scene_draw(on->scene));
    assert_empties(on);
}

static void a_pixelated_screen_follows_a_new_logical_size(void **state) {
    rig *on = start(state, TRP_SCALING_WHOLE, true);
    add_block(on, RED, (trp_rect){40, 30, 2, 2});
    assert_only_in(rig_capture(on), RED, (trp_rect){0});
    const trp_logical_screen larger = {{50, 40}, TRP_SCALING_WHOLE, true};
    assert_ok(trp_renderer_set_logical_screen(on->renderer, &larger));
    assert_only_in(rig_capture(on), RED, (trp_rect){5 + 80, 5 + 60, 4, 4});
    assert_pixel(&on->picture, 0, 0, BLACK);
}

static void a_pixelated_screen_comes_back_after_a_lost_device(void **state) {
    rig *on = start(state, TRP_SCALING_WHOLE, true);
    add_block(on, RED, (trp_rect){1, 2, 3, 4});
    // The loss comes at each of a first frame's calls in turn.
    for (size_t call = 1; on->device.fail_at <= on->device.calls; call++) {
        set_screen(on->renderer, TRP_SCALING_WHOLE, false);
        set_screen(on->renderer, TRP_SCALING_WHOLE, true);
        on->device.fail_at = on->device.calls + call;
        on->device.failure = TRP_ERROR_DEVICE_LOST;
        assert_only_in(rig_capture(on), RED, (trp_rect){10, 21, 9, 12});
    }
    on->device.fail_at = 0;
    assert_true(on->device.opens > 5);
    assert_empties(on);
}

static void a_pixelated_screen_counts_against_the_budget(void **state) {
    ((rig *)*state)->desc.cache.gpu_budget = 2000;
    rig *on = start(state, TRP_SCALING_WHOLE, true);
    assert_fails(trp_scene_draw(on->scene), TRP_ERROR_LIMIT, "the pixelated screen");
    assert_int_equal(rig_stats(on).gpu_bytes, 0);
}

static void a_warm_up_covers_the_enlarging(void **state) {
    trp_renderer_desc desc = stage_renderer_desc(((stage *)*state)->backend);
    desc.logical = (trp_logical_screen){logical_size, .pixelated = true};
    trp_renderer *renderer = NULL;
    trp_scene *scene = NULL;
    assert_ok(trp_renderer_create(&desc, &renderer));
    assert_ok(trp_scene_create(renderer, NULL, &scene));
    assert_ok(trp_scene_warm_up(scene, TRP_USE_TRANSFORMS));
    for (int32_t side = 64; side <= 65; side++) {
        assert_ok(trp_renderer_resize(renderer, (trp_size){side, side}, 1));
        assert_ok(trp_scene_draw(scene));
        assert_int_equal(trp_renderer_frame_stats(renderer).compiles, 0);
    }
    trp_renderer_destroy(renderer);
}

static void while_the_renderer_has_no_area_frames_are_skipped_and_points_convert(void **state) {
    rig *on = start(state, TRP_SCALING_WHOLE, false);
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){0}, 1));
    const trp_view view = {on->scene, &(trp_camera){.anchor = {0.5F, 0.5F}, .zoom = 1}};
    for (int pixelated = 0; pixelated < 2; pixelated++) {
        set_screen(on->renderer, TRP_SCALING_WHOLE, pixelated);
        assert_ok(trp_scene_draw(on->scene));
        trp_vec2 point = {0};
        assert_ok(trp_view_to_screen(&view, (trp_layer){0}, (trp_vec2){0}, &point));
        assert_true(point.x == 16 && point.y == 10);
    }
    assert_int_equal(on->device.passes, 0);
    assert_int_equal(trp_renderer_screen_rect(on->renderer).width, 0);
}

static void a_hosts_pixels_get_bars_only_if_they_are_cleared(void **state) {
    static trp_rgba pixels[50][70];
    rig *on = start(state, TRP_SCALING_WHOLE, false);
    add_block(on, RED, (trp_rect){-4, 0, 8, 2});
    const trp_picture picture = {70, 50, (uint8_t *)pixels};
    for (int i = 0; i < 4; i++) {
        const bool clears = i >= 2;
        for (size_t pixel = 0; pixel < sizeof pixels / sizeof **pixels; pixel++) {
            pixels[pixel / 70][pixel % 70] = GREEN;
        }
        set_screen(on->renderer, TRP_SCALING_WHOLE, i % 2 == 1);
        const trp_cpu_target target = {pixels, {70, 50}, .clears = clears};
        assert_ok(trp_cpu_draw(on->renderer, &target, &(trp_view){on->scene}, 1));
        assert_only_in(&picture, RED, (trp_rect){3, 5, 8, 4});
        assert_pixel(&picture, 2, 5, clears ? BARS : GREEN);
        assert_pixel(&picture, 30, 30, clears ? SKY : GREEN);
    }
}

static void a_bad_logical_screen_is_refused_and_changes_nothing(void **state) {
    static const struct {
        trp_logical_screen logical;
        trp_result result;
        const char *text;
    } cases[] = {
        {{{-1, 5}}, TRP_ERROR_ARGUMENT, "-1 x 5"},
        {{{320, 0}}, TRP_ERROR_ARGUMENT, "320 x 0"},
        {{{8, 8}, (trp_scaling)2}, TRP_ERROR_ARGUMENT, "TRP_SCALING_WHOLE"},
        {{{8, 16385}}, TRP_ERROR_LIMIT, "16384"},
        {{{257, 8}, .pixelated = true}, TRP_ERROR_LIMIT, "device's limit of 256"},
    };
    ((rig *)*state)->device.max_target_side = 256;
    rig *on = start(state, TRP_SCALING_WHOLE, false);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_fails(trp_renderer_set_logical_screen(on->renderer, &cases[i].logical), cases[i].result, cases[i].text);
        assert_int_equal(trp_renderer_logical_screen(on->renderer).size.width, 32);
    }
    assert_ok(trp_renderer_set_logical_screen(on->renderer, &(trp_logical_screen){{257, 8}}));
    const trp_renderer_desc desc = {TRP_BACKEND_NULL, .logical = cases[0].logical};
    assert_fails(trp_renderer_create(&desc, &(trp_renderer *){NULL}), TRP_ERROR_ARGUMENT, "logical size");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_EACH(the_screen_is_scaled_in_device_pixels_and_centred_on_whole_ones),
        RIG_EACH(nothing_is_drawn_in_the_bars_even_through_a_larger_viewport),
        RIG_EACH(a_translucent_background_does_not_show_the_bars_colour),
        RIG_EACH(viewports_scissors_anchors_and_screen_space_are_in_logical_units),
        RIG_EACH(a_pixel_picks_what_it_shows_and_one_in_the_bars_is_off_the_screen),
        RIG_NULL(a_fitted_screen_gives_each_pixel_a_point_in_that_pixel),
        RIG_NULL(a_box_picks_in_logical_units_and_nothing_in_the_bars),
        RIG_NULL(pixel_counts_are_of_the_pixels_that_are_shaded),
        ON_EACH(a_pixelated_screen_is_the_picture_at_its_logical_size_enlarged),
        RIG_EACH(a_pixelated_screen_that_is_fitted_has_pixels_of_one_width),
        RIG_EACH(a_capture_in_tiles_shows_the_same_screen),
        RIG_ONE(targets_and_captures_of_their_own_size_have_no_logical_screen),
        RIG_ONE(turning_it_off_gives_back_the_content_scale),
        RIG_EACH(only_a_pixelated_screen_costs_a_draw_call_and_a_page),
        RIG_ONE(a_pixelated_screen_follows_a_new_logical_size),
        RIG_EACH(a_pixelated_screen_comes_back_after_a_lost_device),
        RIG_NULL(a_pixelated_screen_counts_against_the_budget),
        ON_DRIVERS(a_warm_up_covers_the_enlarging),
        RIG_NULL(while_the_renderer_has_no_area_frames_are_skipped_and_points_convert),
        TEST_ON(TRP_BACKEND_CPU, a_hosts_pixels_get_bars_only_if_they_are_cleared, rig_set_up, rig_tear_down),
        RIG_NULL(a_bad_logical_screen_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
