// What is released is gone: from the cache, the statistics and the device, but not from frames already drawn.
#include "support/files.h"
#include "support/rig.h"
#include <string.h>

static const trp_size small = {16, 16};

static void a_hundred_rounds_of_acquire_draw_and_release_draw_right(void **state) {
    rig *on = rig_start(*state);
    for (size_t round = 0; round < 100; round++) {
        const trp_rgba color = {(uint8_t)(round * 2), 50, 200, 255};
        const trp_image image = rig_acquire(on, archive_solid(&on->art, 0, small, color));
        const trp_actor actor = rig_show(on, (trp_source){.image = image}, 0, 0);
        assert_ok(trp_scene_draw(on->scene));
        // Reading back waits for the device, so most rounds leave their frame in flight.
        if (round % 11 == 0) {
            assert_art(rig_capture(on), &on->art.files[0], 0, 0);
        }
        assert_ok(trp_actor_destroy(on->scene, actor));
        assert_ok(trp_image_release(on->renderer, image));
    }
    assert_empties(on);
}

static void a_frame_in_flight_keeps_the_pixels_whose_place_is_reused(void **state) {
    rig *on = rig_start(*state);
    rig_acquire(on, archive_solid(&on->art, 0, small, GREEN));
    const trp_actor actor = rig_show(on, (trp_source){.url = archive_solid(&on->art, 1, small, RED)}, 0, 0);
    assert_ok(trp_scene_draw(on->scene));
    assert_ok(trp_actor_destroy(on->scene, actor));
    const size_t written = on->device.written_texture_bytes;
    assert_ok(trp_image_wait(on->renderer, rig_acquire(on, archive_solid(&on->art, 2, small, BLUE)), 0));
    assert_true(on->device.written_texture_bytes > written);

    static uint8_t rgba[RIG_SIDE * RIG_SIDE * 4];
    trp_device *device = &on->device.device;
    device->ops->enter(device);
    assert_ok(device->ops->read(device, rgba, (size_t)RIG_SIDE * 4));
    device->ops->leave(device);
    assert_art((&(trp_picture){RIG_SIDE, RIG_SIDE, rgba}), &on->art.files[1], 0, 0);
}

static void a_released_image_is_read_afresh(void **state) {
    rig *on = rig_start(*state);
    const trp_rgba colors[] = {RED, BLUE};
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        const trp_actor actor = rig_show(on, (trp_source){.url = write_png("a.png", 1, 1, &colors[i])}, 0, 0);
        assert_pixel(rig_capture(on), 0, 0, colors[i]);
        assert_ok(trp_actor_destroy(on->scene, actor));
    }
}

static void check_disposed(trp_renderer *renderer, trp_scene *scene, trp_image image) {
    const trp_actor_desc desc = corner_desc((trp_source){.image = image}, 0, 0);
    const trp_pixels pixel = {(const uint8_t[4]){0}, 1, 1};
    assert_fails(trp_image_release(renderer, image), TRP_ERROR_DISPOSED, "image");
    assert_fails(trp_image_wait(renderer, image, 0), TRP_ERROR_DISPOSED, "image");
    assert_fails(trp_image_reload(renderer, image), TRP_ERROR_DISPOSED, "image");
    assert_fails(trp_image_update(renderer, image, (trp_point){0}, &pixel), TRP_ERROR_DISPOSED, "image");
    assert_fails(trp_image_get_info(renderer, image, &(trp_image_info){0}), TRP_ERROR_DISPOSED, "image");
    assert_fails(trp_actor_create(scene, &desc, NULL), TRP_ERROR_DISPOSED, "image");
}

static void a_released_handle_is_disposed_though_its_entry_and_slot_live_on(void **state) {
    rig *on = rig_start(*state);
    const char *url = archive_pattern(&on->art, 0, small);
    const trp_image kept = rig_acquire(on, url);
    const trp_image released = rig_acquire(on, url);
    assert_ok(trp_image_release(on->renderer, released));
    check_disposed(on->renderer, on->scene, released);
    rig_acquire(on, url);
    check_disposed(on->renderer, on->scene, released);
    assert_int_equal(rig_info(on, kept).leases, 2);
}

static void a_handle_of_another_renderer_is_disposed(void **state) {
    rig *on = rig_start(*state);
    const trp_image_desc desc = {.url = archive_pattern(&on->art, 0, small)};
    rig_acquire(on, desc.url);
    trp_renderer *other = NULL;
    trp_image foreign;
    assert_ok(trp_renderer_create(&on->desc, &other));
    assert_ok(trp_image_acquire(other, &desc, &foreign));
    check_disposed(on->renderer, on->scene, foreign);
    trp_renderer_destroy(other);
}

static void statistics_count_each_thing_apart_and_agree_with_the_device(void **state) {
    rig *on = rig_start_holding(*state);
    const trp_image shared = rig_acquire(on, archive_pattern(&on->art, 0, (trp_size){32, 16}));
    const trp_image large = rig_acquire(on, archive_pattern(&on->art, 1, (trp_size){300, 10}));
    rig_show(on, (trp_source){.image = shared, .rect = {0, 0, 4, 4}}, 0, 0);
    rig_show(on, (trp_source){.image = shared, .rect = {0, 0, 4, 4}}, 0, 0);
    rig_show(on, (trp_source){.image = shared}, 0, 0);
    rig_settle(on);
    const trp_image pending = rig_acquire(on, archive_pattern(&on->art, 2, small));
    assert_ok(trp_scene_draw(on->scene));

    const trp_cache_stats stats = rig_stats(on);
    assert_true(stats.images == 3 && stats.warm_images == 0 && stats.views == 2 && stats.leases == 6);
    assert_true(stats.pending_loads == 1 && stats.pages == 2 && on->device.textures == 2);
    assert_int_equal(stats.page_bytes, on->device.texture_bytes);
    assert_int_equal(stats.gpu_bytes, on->device.bytes);
    assert_int_equal(stats.occupied_bytes, rig_info(on, shared).bytes + rig_info(on, large).bytes);
    assert_in_range(stats.occupied_bytes, (32 * 16 + 300 * 10) * 4, (34 * 18 + 302 * 12) * 4);

    assert_ok(trp_image_release(on->renderer, shared));
    assert_ok(trp_image_release(on->renderer, large));
    assert_ok(trp_image_release(on->renderer, pending));
    assert_empties(on);
}

static void the_list_of_images_says_which_url_holds_what_oldest_first(void **state) {
    rig *on = rig_start(*state);
    rig_show(on, (trp_source){.url = archive_pattern(&on->art, 7, (trp_size){32, 16}), .rect = {0, 0, 1, 1}}, 0, 0);
    rig_show(on, (trp_source){.url = "art:/7"}, 0, 0);
    rig_acquire(on, archive_missing(&on->art, 3));
    rig_settle(on);
    rig_acquire(on, archive_pattern(&on->art, 5, small));

    trp_image_info list[4] = {0};
    assert_int_equal(trp_renderer_list_images(on->renderer, NULL, 0), 3);
    assert_int_equal(trp_renderer_list_images(on->renderer, list, 1), 3);
    assert_null(list[1].url);
    assert_int_equal(trp_renderer_list_images(on->renderer, list, COUNT_OF(list)), 3);
    assert_string_equal(list[0].url, "art:/7");
    assert_true(list[0].status == TRP_STATUS_READY && list[0].size.width == 32 && list[0].size.height == 16);
    assert_true(list[0].bytes >= (size_t)32 * 16 * 4 && list[0].views == 2 && list[0].leases == 2);
    assert_string_equal(list[1].url, "art:/3");
    assert_true(list[1].status == TRP_STATUS_FAILED && list[1].bytes == 0 && list[1].leases == 1);
    assert_string_equal(list[2].url, "art:/5");
    assert_true(list[2].status == TRP_STATUS_PENDING && list[2].size.width == 0);
    const trp_progress progress = trp_renderer_progress(on->renderer);
    assert_true(progress.total == 3 && progress.ready == 1 && progress.failed == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_EACH(a_hundred_rounds_of_acquire_draw_and_release_draw_right),
        RIG_EACH(a_frame_in_flight_keeps_the_pixels_whose_place_is_reused),
        RIG_ONE(a_released_image_is_read_afresh),
        RIG_NULL(a_released_handle_is_disposed_though_its_entry_and_slot_live_on),
        RIG_NULL(a_handle_of_another_renderer_is_disposed),
        RIG_NULL(statistics_count_each_thing_apart_and_agree_with_the_device),
        RIG_NULL(the_list_of_images_says_which_url_holds_what_oldest_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
