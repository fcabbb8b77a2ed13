// Changing an image or a sheet in place, with every handle still valid.
#include "support/files.h"
#include "support/rig.h"

static const trp_size small = {16, 16};

static trp_image show_loaded(rig *on, const char *url) {
    const trp_image image = rig_acquire(on, url);
    rig_show(on, (trp_source){.image = image}, 0, 0);
    rig_settle(on);
    assert_ok(trp_scene_draw(on->scene));
    return image;
}

static void start_reload(rig *on, trp_image image) {
    assert_ok(trp_image_reload(on->renderer, image));
    assert_ok(trp_scene_draw(on->scene));
}

static trp_result update_pixel(rig *on, trp_image image, int32_t x, int32_t y, trp_rgba color) {
    return trp_image_update(on->renderer, image, (trp_point){x, y}, &(trp_pixels){&color.r, 1, 1});
}

static void a_reload_shows_the_old_pixels_until_the_new_are_in_at_any_size(void **state) {
    rig *on = rig_start_holding(*state);
    const trp_image image = show_loaded(on, archive_solid(&on->art, 0, small, RED));
    rig_show(on, (trp_source){.url = "art:/0", .rect = {4, 4, 4, 4}}, 100, 100);
    const trp_size sizes[] = {{16, 16}, {90, 70}, {8, 8}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const archive_file old = on->art.files[0];
        archive_solid(&on->art, 0, sizes[i], i % 2 == 0 ? BLUE : GREEN);
        start_reload(on, image);
        assert_art(rig_capture(on), &old, 0, 0);
        assert_int_equal(rig_info(on, image).status, TRP_STATUS_READY);
        assert_fails(trp_image_wait(on->renderer, image, 0), TRP_ERROR_TIMEOUT, "");
        rig_settle(on);
        assert_art(rig_capture(on), &on->art.files[0], 0, 0);
        assert_pixel(&on->picture, sizes[i].width, 0, CLEAR);
        assert_pixel(&on->picture, 103, 103, on->art.files[0].color);
        assert_int_equal(rig_stats(on).occupied_bytes, rig_info(on, image).bytes);
    }
    assert_int_equal(rig_events(on).count, 0);
}

static void a_failed_reload_keeps_the_old_art_and_is_reported_once(void **state) {
    rig *on = rig_start(*state);
    const trp_image image = show_loaded(on, archive_solid(&on->art, 0, small, RED));
    archive_missing(&on->art, 0);
    start_reload(on, image);
    assert_fails(trp_image_wait(on->renderer, image, 0), TRP_ERROR_NOT_FOUND, "art:/0");
    assert_pixel(rig_capture(on), 0, 0, RED);
    assert_int_equal(rig_info(on, image).status, TRP_STATUS_READY);
    const trp_events events = rig_events(on);
    assert_int_equal(events.count, 1);
    assert_true(events.items[0].kind == TRP_EVENT_SOURCE_FAILED && events.items[0].actor.id == 0);
    assert_contains(events.items[0].text, "art:/0");

    archive_solid(&on->art, 0, small, BLUE);
    start_reload(on, image);
    assert_ok(trp_image_wait(on->renderer, image, 0));
    assert_pixel(rig_capture(on), 0, 0, BLUE);
    assert_int_equal(rig_events(on).count, 0);
}

static void of_two_reloads_the_newer_wins(void **state) {
    rig *on = rig_start_holding(*state);
    const trp_image image = show_loaded(on, archive_solid(&on->art, 0, small, RED));
    start_reload(on, image);
    start_reload(on, image);
    archive_solid(&on->art, 0, small, BLUE);
    rig_run_job(on, 1);
    archive_solid(&on->art, 0, small, GREEN);
    rig_settle(on);
    assert_pixel(rig_capture(on), 0, 0, BLUE);
}

static void a_crop_that_a_reload_leaves_outside_is_reported_and_returns_with_the_pixels(void **state) {
    rig *on = rig_start(*state);
    const trp_image image = rig_acquire(on, archive_solid(&on->art, 0, small, RED));
    rig_show(on, (trp_source){.image = image, .rect = {8, 8, 8, 8}}, 0, 0);
    rig_acquire(on, archive_solid(&on->art, 1, small, GREEN));
    assert_ok(trp_scene_draw(on->scene));
    archive_solid(&on->art, 0, (trp_size){10, 10}, RED);
    start_reload(on, image);
    assert_int_equal(pixel_at(rig_capture(on), 7, 7).g, 0);
    const trp_events events = rig_events(on);
    assert_true(events.count == 1 && events.items[0].result == TRP_ERROR_FRAME_BOUNDS);
    archive_solid(&on->art, 0, small, BLUE);
    start_reload(on, image);
    assert_pixel(rig_capture(on), 7, 7, BLUE);
}

static void an_image_from_memory_is_reloaded_by_giving_other_content(void **state) {
    rig *on = rig_start(*state);
    trp_image_desc desc = {"mem:/dot", .pixels = {&RED.r, 1, 1}};
    trp_image image;
    assert_ok(trp_image_acquire(on->renderer, &desc, &image));
    rig_show(on, (trp_source){.image = image}, 0, 0);
    assert_pixel(rig_capture(on), 0, 0, RED);
    assert_fails(trp_image_reload(on->renderer, image), TRP_ERROR_UNSUPPORTED, "mem:/dot");
    assert_ok(trp_image_acquire(on->renderer, &desc, &image));
    assert_int_equal(rig_stats(on).pending_loads, 0);
    desc.pixels.rgba = &BLUE.r;
    assert_ok(trp_image_acquire(on->renderer, &desc, &image));
    assert_pixel(rig_capture(on), 0, 0, BLUE);
    assert_int_equal(rig_stats(on).images, 1);
}

static void an_update_shows_in_the_next_frame_also_where_the_image_was_clear_or_solid(void **state) {
    rig *on = *state;
    on->desc.occlusion = TRP_OCCLUSION_ON;
    rig_start_holding(on);
    show_loaded(on, archive_solid(&on->art, 0, (trp_size){4, 4}, GREEN));
    const trp_image solid = show_loaded(on, archive_solid(&on->art, 1, (trp_size){8, 8}, RED));
    const trp_image clear = show_loaded(on, archive_solid(&on->art, 2, small, CLEAR));
    const size_t written = on->device.written_texture_bytes;
    assert_ok(update_pixel(on, solid, 1, 2, CLEAR));
    assert_ok(update_pixel(on, clear, 15, 14, (trp_rgba){0, 0, 255, 128}));
    assert_pixel(rig_capture(on), 1, 2, GREEN);
    assert_pixel(&on->picture, 2, 2, RED);
    assert_pixel(&on->picture, 15, 14, (trp_rgba){0, 0, 255, 128});
    assert_pixel(&on->picture, 14, 14, CLEAR);
    assert_in_range(on->device.written_texture_bytes - written, 8, 80);
}

static void an_update_takes_the_images_colour_key_and_reaches_its_mipmaps(void **state) {
    rig *on = rig_start(*state);
    const char *url = archive_solid(&on->art, 0, small, RED);
    const trp_image_desc desc = {url, .mipmaps = true, .has_color_key = true, .color_key = {0, 255, 0}};
    trp_image image;
    assert_ok(trp_image_acquire(on->renderer, &desc, &image));
    const trp_actor actor = rig_show(on, (trp_source){.image = image}, 0, 0);
    assert_ok(trp_actor_set_scale(on->scene, actor, (trp_vec2){0.25F, 0.25F}));
    assert_ok(trp_actor_set_filter(on->scene, actor, TRP_FILTER_LINEAR));
    assert_ok(trp_scene_draw(on->scene));
    trp_rgba patch[4][8];
    for (size_t i = 0; i < 32; i++) {
        patch[i / 8][i % 8] = i % 8 < 4 ? GREEN : BLUE;
    }
    assert_ok(trp_image_update(on->renderer, image, (trp_point){4, 8}, &(trp_pixels){(const uint8_t *)patch, 8, 4}));
    assert_pixel(rig_capture(on), 0, 2, RED);
    assert_pixel(&on->picture, 1, 2, CLEAR);
    assert_pixel(&on->picture, 2, 2, BLUE);
}

static void an_update_needs_a_ready_image_and_must_fit(void **state) {
    rig *on = rig_start(*state);
    const trp_image image = rig_acquire(on, archive_solid(&on->art, 0, small, RED));
    assert_fails(update_pixel(on, image, 0, 0, BLUE), TRP_ERROR_ARGUMENT, "art:/0");
    rig_settle(on);
    assert_ok(update_pixel(on, image, 15, 15, BLUE));
    const trp_point outside[] = {{16, 0}, {0, 16}, {-1, 0}, {0, -1}, {INT32_MAX, INT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        assert_fails(update_pixel(on, image, outside[i].x, outside[i].y, BLUE), TRP_ERROR_FRAME_BOUNDS, "art:/0");
    }
    assert_fails(trp_image_update(on->renderer, image, (trp_point){0}, NULL), TRP_ERROR_ARGUMENT, "pixels");
}

static const char *write_sheet(const char *image, int32_t x) {
    return write_text("sheet.json", text_of("{\"frames\": {\"idle\": {\"frame\": {\"x\": %d, \"y\": 0, \"w\": 1, "
                                            "\"h\": 1}}}, \"meta\": {\"image\": \"%s\"}}",
                                            x, image));
}

static void a_reloaded_sheet_moves_its_actors_to_the_new_image_and_a_failed_one_stays(void **state) {
    rig *on = rig_start_holding(*state);
    write_png("old.png", 1, 1, &RED);
    write_png("new.png", 2, 1, (trp_rgba[]){GREEN, BLUE});
    trp_sheet *sheet = NULL;
    assert_ok(trp_sheet_load(write_sheet("old.png", 0), NULL, &sheet));
    rig_show(on, (trp_source){.sheet = sheet, .name = "idle"}, 0, 0);
    rig_settle(on);
    write_text("sheet.json", "{\"frames\": ");
    assert_fails(trp_sheet_reload(sheet, NULL), TRP_ERROR_FORMAT, "sheet.json");
    assert_pixel(rig_capture(on), 0, 0, RED);
    write_sheet("new.png", 1);
    assert_ok(trp_sheet_reload(sheet, NULL));
    assert_pixel(rig_capture(on), 0, 0, RED);
    rig_settle(on);
    assert_pixel(rig_capture(on), 0, 0, BLUE);
    assert_int_equal(rig_stats(on).images, 1);
    trp_sheet_release(sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_EACH(a_reload_shows_the_old_pixels_until_the_new_are_in_at_any_size),
        RIG_ONE(a_failed_reload_keeps_the_old_art_and_is_reported_once),
        RIG_ONE(of_two_reloads_the_newer_wins),
        RIG_ONE(a_crop_that_a_reload_leaves_outside_is_reported_and_returns_with_the_pixels),
        RIG_ONE(an_image_from_memory_is_reloaded_by_giving_other_content),
        RIG_EACH(an_update_shows_in_the_next_frame_also_where_the_image_was_clear_or_solid),
        RIG_EACH(an_update_takes_the_images_colour_key_and_reaches_its_mipmaps),
        RIG_NULL(an_update_needs_a_ready_image_and_must_fit),
        RIG_ONE(a_reloaded_sheet_moves_its_actors_to_the_new_image_and_a_failed_one_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
