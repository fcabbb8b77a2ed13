// Pages that grow, free and compact without a pixel changing.
#include "conformance/dice.h"
#include "support/files.h"
#include "support/rig.h"
#include <string.h>

static trp_actor show_pattern(rig *on, size_t number, trp_size size, int32_t x, int32_t y) {
    return rig_show(on, (trp_source){.url = archive_pattern(&on->art, number, size)}, x, y);
}

// Each image shows its last 4 x 4 pixels in a cell of its own.
static void show_corner(rig *on, int32_t number, trp_size size, float depth) {
    const char *url = archive_pattern(&on->art, (size_t)number, size);
    const trp_source corner = {.url = url, .rect = {size.width - 4, size.height - 4, 4, 4}};
    assert_ok(trp_actor_set_depth(on->scene, rig_show(on, corner, number % 32 * 4, number / 32 * 4), depth));
}

static void check_corners(rig *on, int32_t count) {
    rig_capture(on);
    for (int32_t number = 0; number < count; number++) {
        const archive_file *file = &on->art.files[number];
        assert_pixel(&on->picture, number % 32 * 4 + 3, number / 32 * 4 + 3,
                     archive_pixel(file, file->size.width - 1, file->size.height - 1));
    }
}

static void a_thousand_images_interleaved_in_depth_are_one_draw_call(void **state) {
    rig *on = *state;
    on->desc.cache.page_side = 0;
    rig_start(on);
    dice rolls = {1};
    for (int32_t i = 0; i < 1000; i++) {
        const trp_size size = {roll_whole(&rolls, 4, 128), roll_whole(&rolls, 4, 128)};
        show_corner(on, i, i % 10 == 0 ? (trp_size){128, 128} : size, roll_float(&rolls, 0, 1));
    }
    check_corners(on, 1000);
    assert_int_equal(trp_renderer_frame_stats(on->renderer).drawn, 1000);
    assert_int_equal(trp_renderer_frame_stats(on->renderer).draw_calls, 1);
}

static void a_thousand_images_of_the_full_128_by_128_are_one_draw_call_too(void **state) {
    rig *on = *state;
    on->desc.cache.page_side = 0;
    rig_start(on);
    for (int32_t i = 0; i < 1000; i++) {
        show_corner(on, i, (trp_size){128, 128}, (float)(i % 7));
    }
    assert_ok(trp_scene_draw(on->scene));
    assert_int_equal(trp_renderer_frame_stats(on->renderer).drawn, 1000);
    assert_int_equal(trp_renderer_frame_stats(on->renderer).draw_calls, 1);
}

static void more_than_16_pages_split_the_batch_but_not_the_order(void **state) {
    rig *on = *state;
    const int32_t page_sides[] = {1024, 32};
    trp_picture pictures[2];
    for (size_t i = 0; i < COUNT_OF(page_sides); i++) {
        on->desc.cache.page_side = page_sides[i];
        on->device.max_image_side = page_sides[i];
        on->device.page_slots = 16;
        on->desc.allocator = (trp_allocator){0};
        rig_start(on);
        dice rolls = {2};
        for (size_t j = 0; j < 200; j++) {
            const trp_point at = {roll_whole(&rolls, 0, 100), roll_whole(&rolls, 0, 100)};
            const trp_actor actor = show_pattern(on, j % 50, (trp_size){30, 30}, at.x, at.y);
            assert_ok(trp_actor_set_depth(on->scene, actor, roll_float(&rolls, 0, 1)));
            assert_ok(trp_actor_set_opacity(on->scene, actor, 0.7F));
        }
        pictures[i] = rig_keep_picture(on);
        assert_int_equal(rig_stats(on).pages, i == 0 ? 1 : 50);
        assert_true((trp_renderer_frame_stats(on->renderer).draw_calls == 1) == (i == 0));
        rig_stop(on);
    }
    assert_int_equal(picture_difference(&pictures[0], &pictures[1]), 0);
    trp_picture_destroy(&pictures[0]);
    trp_picture_destroy(&pictures[1]);
}

static void one_clip_can_run_over_more_than_16_pages(void **state) {
    rig *on = *state;
    on->desc.cache.page_side = 32;
    on->device.max_image_side = 32;
    rig_start(on);
    trp_image_desc images[20];
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        images[i] = (trp_image_desc){archive_pattern(&on->art, i, (trp_size){30, 30})};
    }
    const trp_clip_desc clip = {"all", reel_frames, .step_count = COUNT_OF(images), .fps = 1};
    trp_sheet *sheet = kept_sheet(&(trp_sheet_desc){images, COUNT_OF(images), .clips = &clip, .clip_count = 1});
    assert_ok(trp_actor_play(on->scene, rig_show(on, (trp_source){.sheet = sheet}, 0, 0), "all"));
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        assert_art(rig_capture(on), &on->art.files[i], 0, 0);
        assert_ok(trp_scene_advance(on->scene, 1));
    }
    assert_int_equal(rig_stats(on).leases, COUNT_OF(images));
}

static void the_atlas_grows_under_what_is_shown_and_frees_pages_as_they_empty(void **state) {
    rig *on = rig_start(*state);
    show_pattern(on, 0, (trp_size){60, 60}, 0, 0);
    trp_image images[80];
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        images[i] = rig_acquire(on, archive_pattern(&on->art, i + 1, (trp_size){60, 60}));
        assert_ok(trp_scene_draw(on->scene));
    }
    assert_in_range(rig_stats(on).pages, 5, 6);
    assert_art(rig_capture(on), &on->art.files[0], 0, 0);
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        assert_ok(trp_image_release(on->renderer, images[i]));
    }
    assert_art(rig_capture(on), &on->art.files[0], 0, 0);
    assert_int_equal(on->device.textures, 1);
}

static void compaction_frees_pages_within_the_upload_budget_and_changes_no_pixel(void **state) {
    rig *on = *state;
    enum { BUDGET = 16 << 10 };
    on->desc.cache.upload_budget = BUDGET;
    rig_start_holding(on);
    trp_image images[128];
    for (int32_t i = 0; i < (int32_t)COUNT_OF(images); i++) {
        images[i] = rig_acquire(on, archive_pattern(&on->art, (size_t)i, (trp_size){60, 60}));
        if (i % 8 == 0) {
            rig_show(on, (trp_source){.image = images[i], .rect = {20, 25, 32, 32}}, i / 8 % 4 * 32, i / 32 * 32);
        }
    }
    rig_settle(on);
    assert_ok(trp_image_update(on->renderer, images[64], (trp_point){30, 30}, &(trp_pixels){&RED.r, 1, 1}));
    trp_picture before = rig_keep_picture(on);
    assert_true(rig_stats(on).pages >= 8);
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        assert_ok(trp_image_release(on->renderer, images[i]));
    }
    for (size_t frame = 0; frame < 30; frame++) {
        const size_t written = on->device.written_texture_bytes;
        assert_int_equal(picture_difference(rig_capture(on), &before), 0);
        assert_in_range(on->device.written_texture_bytes - written, 0, BUDGET);
    }
    assert_in_range(rig_stats(on).page_bytes, 1, 2 * rig_stats(on).occupied_bytes + RIG_PAGE_BYTES);
    assert_int_equal(on->art.reads, COUNT_OF(images));
    const size_t written = on->device.written_texture_bytes;
    assert_ok(trp_scene_draw(on->scene));
    assert_int_equal(on->device.written_texture_bytes, written);
    trp_picture_destroy(&before);
}

static void endless_churn_reaches_a_steady_size_with_the_right_pixels(void **state) {
    rig *on = rig_start(*state);
    enum { ALIVE = 64 };
    dice rolls = {3};
    trp_actor actors[ALIVE];
    for (int32_t i = 0; i < ALIVE; i++) {
        actors[i] = rig_show(on, (trp_source){0}, i % 32 * 4, i / 32 * 4);
    }
    for (int32_t round = 0; round < 1500; round++) {
        const int32_t i = round < ALIVE ? round : roll_whole(&rolls, 0, ALIVE - 1);
        const int32_t longest = roll_chance(&rolls, 0.2) ? 150 : 40;
        const trp_size size = {roll_whole(&rolls, 4, longest), roll_whole(&rolls, 4, longest)};
        const trp_source corner = {.url = archive_pattern(&on->art, (size_t)i, size),
                                   .rect = {size.width - 4, size.height - 4, 4, 4}};
        assert_ok(trp_actor_set_source(on->scene, actors[i], &(trp_source){0}));
        assert_ok(trp_actor_set_source(on->scene, actors[i], &corner));
        assert_ok(trp_renderer_update(on->renderer));
        if (round % 100 == 99) {
            check_corners(on, ALIVE);
            assert_in_range(on->device.texture_bytes, 1, 2 * rig_stats(on).occupied_bytes + RIG_PAGE_BYTES);
        }
    }
    assert_empties(on);
}

static void a_page_can_be_saved_as_a_picture(void **state) {
    rig *on = rig_start(*state);
    const trp_rgba colors[] = {RED, {0, 0, 255, 128}};
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        rig_acquire(on, archive_solid(&on->art, i, (trp_size){10, 20}, colors[i]));
    }
    rig_settle(on);
    assert_fails(trp_renderer_capture_page(on->renderer, 1, &on->picture), TRP_ERROR_ARGUMENT, "page");
    assert_ok(trp_renderer_capture_page(on->renderer, 0, &on->picture));
    assert_ok(trp_picture_save(&on->picture, scratch_path("page.png")));
    const size_t pixels = (size_t)on->picture.width * (size_t)on->picture.height;
    assert_int_equal(pixels * 4, rig_stats(on).page_bytes);
    size_t counts[3] = {0};
    for (size_t i = 0; i < pixels; i++) {
        counts[0] += memcmp(on->picture.rgba + i * 4, &colors[0], 4) == 0;
        counts[1] += memcmp(on->picture.rgba + i * 4, &colors[1], 4) == 0;
        counts[2] += memcmp(on->picture.rgba + i * 4, &CLEAR, 4) == 0;
    }
    assert_true(counts[0] == 200 && counts[1] == 200 && counts[2] == pixels - 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_EACH(a_thousand_images_interleaved_in_depth_are_one_draw_call),
        RIG_NULL(a_thousand_images_of_the_full_128_by_128_are_one_draw_call_too),
        RIG_EACH(more_than_16_pages_split_the_batch_but_not_the_order),
        RIG_EACH(one_clip_can_run_over_more_than_16_pages),
        RIG_EACH(the_atlas_grows_under_what_is_shown_and_frees_pages_as_they_empty),
        RIG_EACH(compaction_frees_pages_within_the_upload_budget_and_changes_no_pixel),
        RIG_EACH(endless_churn_reaches_a_steady_size_with_the_right_pixels),
        RIG_EACH(a_page_can_be_saved_as_a_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
