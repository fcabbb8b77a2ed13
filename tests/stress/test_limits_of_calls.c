// The limits of the headers, each just inside and just past, where no test of its topic does both.
#include "stress/edges.h"
#include "support/files.h"
#include "support/rig.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static rig *on;

// For what would take gigabytes: asking the allocator shows that the limit has let it through.
static trp_result reaches_allocator(trp_result result) {
    return result == TRP_ERROR_OUT_OF_MEMORY ? TRP_OK : result == TRP_OK ? TRP_ERROR_ARGUMENT : result;
}

static void *reallocate_little(void *context, void *block, size_t size) {
    return size > 1 << 20 ? NULL : meter_allocator(context).reallocate(context, block, size);
}

static trp_allocator little_memory(void) {
    return (trp_allocator){reallocate_little, &on->memory};
}

static trp_result reserve_actors(uint32_t count) {
    trp_scene *scene = NULL;
    return reaches_allocator(trp_scene_create(on->renderer, &(trp_scene_desc){.capacity = count}, &scene));
}

static void a_scene_has_room_for_16_million_actors(void **state) {
    on = *state;
    on->desc.allocator = little_memory();
    rig_start(on);
    assert_limit(reserve_actors, 16000000, "actors of 16000000");
}

static trp_result load_file_of(off_t size) {
    const char *path = write_text("long.png", "");
    assert_int_equal(truncate(path, size), 0);
    return reaches_allocator(trp_picture_load(path, &(trp_read_options){little_memory()}, &(trp_picture){0}));
}

static void a_file_has_up_to_256_mebibytes(void **state) {
    on = *state;
    assert_limit(load_file_of, 256 << 20, "file_bytes of 268435456");
}

static trp_result save_rows(int32_t rows) {
    const trp_picture picture = {16384, rows, (uint8_t[4]){0}, little_memory()};
    return reaches_allocator(trp_picture_save(&picture, scratch_path("large.png")));
}

// A hundredth is kept for what compression may add.
static void a_png_has_just_under_2_gibibytes_of_pixels(void **state) {
    on = *state;
    assert_limit(save_rows, (INT32_MAX - INT32_MAX / 100) / (16384 * 4 + 1), "2 GiB");
}

static trp_result create_clip_of(uint32_t steps) {
    trp_frame_index *frames = calloc(steps, sizeof *frames);
    const trp_clip_desc clip = {"long", frames, .step_count = steps};
    trp_sheet *sheet = NULL;
    const trp_result result =
        trp_sheet_create(&(trp_sheet_desc){&(trp_image_desc){reel_path()}, 1, .clips = &clip, .clip_count = 1}, &sheet);
    trp_sheet_release(sheet);
    free(frames);
    return result;
}

static void a_clip_has_up_to_1048575_steps(void **state) {
    (void)state;
    assert_limit(create_clip_of, 1048575, "TRP_MAX_CLIP_STEPS");
}

static trp_result capture_row_of(int32_t width) {
    trp_picture_destroy(&on->picture);
    return trp_scene_capture(on->scene, (trp_size){width, 1}, &on->picture);
}

static void a_capture_has_up_to_1048576_pixels_a_side(void **state) {
    on = rig_start(*state);
    assert_limit(capture_row_of, 1048576, "1048576");
}

static trp_result create_target_of(int32_t height) {
    return trp_image_create_target(on->renderer, &(trp_target_desc){{1, height}}, &(trp_image){0});
}

static trp_result acquire_pixels_of(int32_t width) {
    static const uint8_t row[101 * 4];
    trp_image image;
    const trp_result result = trp_image_acquire(
        on->renderer, &(trp_image_desc){text_of("row:/%d", width), .pixels = {row, width, 1}}, &image);
    return result == TRP_OK ? trp_image_wait(on->renderer, image, 60) : result;
}

static void image_side_holds_for_targets_and_for_pixels_from_memory(void **state) {
    on = *state;
    on->desc.limits.image_side = 100;
    rig_start(on);
    assert_limit(create_target_of, 100, "image_side");
    assert_limit(acquire_pixels_of, 100, "image_side");
}

static trp_result show_glyphs(int count) {
    trp_label_desc desc = trp_label_desc_default();
    desc.text = text_of("%0*d", count, 0);
    trp_label label;
    const trp_result result = trp_label_create(on->scene, &desc, &label);
    return result == TRP_OK ? trp_label_destroy(on->scene, label) : result;
}

static trp_result submit_sprites(size_t count) {
    trp_sprite sprites[10];
    for (size_t i = 0; i < count; i++) {
        sprites[i] = trp_sprite_default();
    }
    const trp_result result = trp_scene_submit(on->scene, sprites, 0, count);
    return result == TRP_OK ? trp_scene_draw(on->scene) : result;
}

static void glyphs_and_submitted_sprites_share_the_limit_on_actors(void **state) {
    on = *state;
    on->desc.limits.actors = 10;
    rig_show(rig_start(on), (trp_source){0}, 0, 0);
    assert_limit(show_glyphs, 9, "actors of 10");
    assert_limit(submit_sprites, 9, "actors of 10");
}

static void a_draw_call_reads_16_pages_and_the_17th_starts_another(void **state) {
    on = *state;
    on->desc.cache.page_side = 32;
    on->device.max_image_side = 32;
    rig_start(on);
    for (size_t pages = 1; pages <= 17; pages++) {
        rig_show(on, (trp_source){.url = archive_pattern(&on->art, pages, (trp_size){30, 30})}, (int32_t)pages * 4, 0);
        assert_ok(trp_scene_draw(on->scene));
        assert_int_equal(rig_stats(on).pages, pages);
        assert_int_equal(trp_renderer_frame_stats(on->renderer).draw_calls, pages <= 16 ? 1 : 2);
    }
}

static void a_page_is_2048_pixels_a_side_and_no_released_image_stays_warm(void **state) {
    on = *state;
    on->desc.cache = (trp_cache_desc){0};
    const trp_image image = rig_acquire(rig_start(on), archive_pattern(&on->art, 0, (trp_size){1, 1}));
    assert_ok(trp_image_wait(on->renderer, image, 60));
    assert_int_equal(rig_stats(on).page_bytes, 2048 * 2048 * 4);
    assert_ok(trp_image_release(on->renderer, image));
    assert_int_equal(rig_stats(on).images, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_NULL(a_scene_has_room_for_16_million_actors),
        RIG_NULL(a_file_has_up_to_256_mebibytes),
        RIG_NULL(a_png_has_just_under_2_gibibytes_of_pixels),
        cmocka_unit_test(a_clip_has_up_to_1048575_steps),
        RIG_NULL(a_capture_has_up_to_1048576_pixels_a_side),
        RIG_NULL(image_side_holds_for_targets_and_for_pixels_from_memory),
        RIG_NULL(glyphs_and_submitted_sprites_share_the_limit_on_actors),
        RIG_NULL(a_draw_call_reads_16_pages_and_the_17th_starts_another),
        RIG_NULL(a_page_is_2048_pixels_a_side_and_no_released_image_stays_warm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
