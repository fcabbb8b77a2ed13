// What a frame reports of itself: why each draw call began, the sprites left out, and the pixels shaded.
#include "conformance/random_scene.h"
#include "support/files.h"
#include "support/rig.h"

#include <string.h>

static trp_frame_stats draw_views(rig *on, const trp_view *views, size_t count) {
    assert_ok(trp_renderer_draw(on->renderer, views, count));
    return trp_renderer_frame_stats(on->renderer);
}

static trp_frame_stats draw_rig(rig *on) {
    return draw_views(on, &(trp_view){on->scene}, 1);
}

static void assert_causes(trp_frame_stats stats, size_t view, size_t blend, size_t pages, size_t buffer) {
    const size_t expected[TRP_STATS_ROOM] = {
        [TRP_CAUSE_VIEW] = view, [TRP_CAUSE_BLEND] = blend, [TRP_CAUSE_PAGES] = pages, [TRP_CAUSE_BUFFER] = buffer};
    assert_memory_equal(stats.draw_causes, expected, sizeof expected);
    assert_int_equal(stats.draw_calls, view + blend + pages + buffer);
}

static trp_actor show_solid(rig *on, trp_rect rect) {
    const char *url = archive_solid(&on->art, (size_t)rect.width, (trp_size){rect.width, rect.height}, RED);
    return rig_show(on, (trp_source){.url = url}, rect.x, rect.y);
}

static void views_and_blends_are_given_as_causes(void **state) {
    rig *on = rig_start(*state);
    assert_causes(draw_rig(on), 0, 0, 0, 0);
    const trp_blend blends[] = {TRP_BLEND_NORMAL, TRP_BLEND_ADD, TRP_BLEND_SCREEN, TRP_BLEND_SCREEN, TRP_BLEND_NORMAL};
    for (size_t i = 0; i < COUNT_OF(blends); i++) {
        assert_ok(trp_actor_set_blend(on->scene, show_solid(on, (trp_rect){0, 0, 2, 2}), blends[i]));
    }
    assert_causes(draw_rig(on), 1, 2, 0, 0);
    const trp_view views[] = {{on->scene}, {on->scene, .scissor = {50, 50, 9, 9}}, {on->scene}};
    const trp_frame_stats stats = draw_views(on, views, 3);
    assert_causes(stats, 2, 4, 0, 0);
    assert_true(stats.actors == 15 && stats.drawn == 10 && stats.culled == 5);
}

static void a_seventeenth_page_is_given_as_a_cause(void **state) {
    rig *on = *state;
    on->device.page_slots = 16;
    on->device.max_image_side = RIG_PAGE_SIDE;
    rig_start(on);
    for (size_t i = 0; i < 17; i++) {
        assert_causes(draw_rig(on), i > 0, 0, 0, 0);
        rig_show(on, (trp_source){.url = archive_solid(&on->art, i, (trp_size){200, 200}, RED)}, 0, 0);
    }
    assert_causes(draw_rig(on), 1, 0, 1, 0);
}

static void a_full_buffer_is_given_as_a_cause(void **state) {
    rig *on = *state;
    on->device.max_buffer_texels = 256;
    rig_start(on);
    for (int i = 0; i < 600; i++) {
        show_solid(on, (trp_rect){0, 0, 2, 2});
    }
    assert_causes(draw_rig(on), 1, 0, 0, 2);
}

static void each_actor_is_drawn_culled_or_hidden(void **state) {
    rig *on = *state;
    on->desc.occlusion = TRP_OCCLUSION_ON;
    rig_start(on);
    for (int32_t i = 0; i < 3; i++) {
        show_solid(on, (trp_rect){10 + i, 10, 2, 2});
    }
    assert_ok(trp_actor_set_visible(on->scene, show_solid(on, (trp_rect){0, 0, 2, 2}), false));
    show_solid(on, (trp_rect){-500, 0, 2, 2});
    show_solid(on, (trp_rect){0, 0, 30, 30});
    for (int frame = 0; frame < 2; frame++) {
        const trp_frame_stats stats = draw_rig(on);
        assert_true(stats.actors == 6 && stats.drawn == 1 && stats.culled == 2 && stats.hidden == 3);
    }
    uint64_t total = 0;
    assert_ok(trp_view_count_pixels(&(trp_view){on->scene}, NULL, &total));
    assert_int_equal(total, 30 * 30);
}

static void the_counts_of_a_capture_in_tiles_still_add_up(void **state) {
    rig *on = *state;
    on->device.max_target_side = RIG_SIDE;
    rig_start(on);
    show_solid(on, (trp_rect){10, 10, 2, 2});
    show_solid(on, (trp_rect){-500, 0, 2, 2});
    assert_ok(trp_scene_capture(on->scene, (trp_size){3 * RIG_SIDE, RIG_SIDE}, &on->picture));
    const trp_frame_stats stats = trp_renderer_frame_stats(on->renderer);
    assert_true(stats.actors == 2 && stats.drawn == 1);
    assert_in_range(stats.culled, 1, stats.actors);
}

static void a_stage_has_a_time_only_in_a_frame_that_runs_it(void **state) {
    rig *on = *state;
    on->desc.occlusion = TRP_OCCLUSION_OFF;
    show_solid(rig_start(on), (trp_rect){0, 0, 2, 2});
    trp_frame_stats stats = draw_rig(on);
    for (trp_work work = 0; work < TRP_WORK_COUNT; work++) {
        assert_int_equal(stats.work_seconds[work] > 0, work != TRP_WORK_OCCLUDE);
        assert_string_not_equal(trp_work_name(work), trp_work_name(work + 1));
    }
    stats = draw_rig(on);
    assert_true(stats.work_seconds[TRP_WORK_CULL] == 0 && stats.work_seconds[TRP_WORK_SORT] == 0);
    assert_string_equal(trp_work_name(TRP_WORK_SORT), "sort");
    assert_string_equal(trp_cause_name(TRP_CAUSE_BLEND), "blend");
}

static void a_transparent_border_is_not_shaded_and_a_hole_is(void **state) {
    stage *on = *state;
    trp_rgba pixels[6 * 5] = {0};
    pixels[1 * 6 + 1] = pixels[3 * 6 + 4] = RED;
    add_actor(on, corner_desc((trp_source){.url = write_png("corners.png", 6, 5, pixels)}, 10, 10));
    static uint32_t overdraw[128 * 128];
    memset(overdraw, 0xff, sizeof overdraw);
    uint64_t total = 0;
    assert_ok(trp_view_count_pixels(&(trp_view){on->scene}, overdraw, &total));
    assert_int_equal(total, 4 * 3);
    assert_true(overdraw[12 * 128 + 12] == 1 && overdraw[10 * 128 + 10] == 0 && overdraw[128 * 128 - 1] == 0);
}

// Each sprite adds 1 to the red of every pixel that it covers.
static void paint_counters(const random_scene *made, uint32_t actors) {
    trp_scene *scene = random_scene_handle(made);
    assert_ok(trp_scene_set_background(scene, BLACK));
    for (uint32_t i = 0; i < actors; i++) {
        assert_ok(trp_actor_set_tint(scene, random_scene_actor(made, i), (trp_rgb){0, 0, 0}));
        assert_ok(trp_actor_set_added(scene, random_scene_actor(made, i), (trp_rgb){1, 0, 0}));
        assert_ok(trp_actor_set_blend(scene, random_scene_actor(made, i), TRP_BLEND_ADD));
    }
    assert_ok(trp_scene_wait(scene, 60));
}

/// Returns how many pixels the count has wrong.
static size_t compare_overdraw(stage *on, scene_features features, uint64_t seed) {
    enum { WIDTH = 96, HEIGHT = 64, ACTORS = 80 };
    random_scene *made = NULL;
    assert_ok(random_scene_create(on->renderer, &(scene_recipe){features, 2, ACTORS, {WIDTH, HEIGHT}, 2}, seed, &made));
    assert_ok(random_scene_advance(made, 0.7));
    paint_counters(made, ACTORS);
    const trp_view view = {random_scene_handle(made), .scissor = {3, 2, seed % 2 == 0 ? 40 : 99, 99}};
    static uint32_t overdraw[WIDTH * HEIGHT];
    uint64_t total = 0;
    uint64_t total_alone = 0;
    assert_ok(trp_view_count_pixels(&view, overdraw, &total));
    assert_ok(trp_view_count_pixels(&view, NULL, &total_alone));
    trp_picture_destroy(&on->picture);
    assert_ok(trp_renderer_capture(on->renderer, &view, 1, (trp_size){0}, &on->picture));
    random_scene_destroy(made);
    size_t wrong = 0;
    uint64_t sum = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        wrong += overdraw[i] != pixel_at(&on->picture, i % WIDTH, i / WIDTH).r;
        sum += overdraw[i];
    }
    assert_true(sum == total && total_alone == total && total > (uint64_t)WIDTH * HEIGHT);
    return wrong;
}

static void the_count_of_pixels_is_the_overdraw_that_the_device_draws(void **state) {
    const scene_features upright = USE_PACKING | USE_CLIPS | USE_FLIPS | USE_FRACTIONS | USE_SIZES | USE_CAMERA;
    for (uint64_t seed = 0; seed < 4; seed++) {
        assert_int_equal(compare_overdraw(*state, upright | (seed < 2 ? USE_SNAPPING : 0), seed), 0);
        // The device's own rounding decides a pixel whose centre is on a slanted edge.
        assert_in_range(compare_overdraw(*state, upright | USE_ROTATION, seed), 0, 6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_NULL(views_and_blends_are_given_as_causes),
        RIG_NULL(a_seventeenth_page_is_given_as_a_cause),
        RIG_NULL(a_full_buffer_is_given_as_a_cause),
        RIG_NULL(each_actor_is_drawn_culled_or_hidden),
        RIG_NULL(the_counts_of_a_capture_in_tiles_still_add_up),
        RIG_NULL(a_stage_has_a_time_only_in_a_frame_that_runs_it),
        ON_NULL(a_transparent_border_is_not_shaded_and_a_hole_is),
        ON_EACH(the_count_of_pixels_is_the_overdraw_that_the_device_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
