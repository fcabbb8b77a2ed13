// The upload, keep-warm and GPU budgets, and a renderer's limits.
#include "support/files.h"
#include "support/image_files.h"
#include "support/rig.h"
#include <math.h>

enum { SIDE = 64, IMAGE_BYTES = SIDE * SIDE * 4 };

static const trp_size square = {SIDE, SIDE};
static const trp_size whole_page = {RIG_PAGE_SIDE, RIG_PAGE_SIDE};

static trp_result load(rig *on, size_t number, trp_size size, trp_image *image) {
    *image = rig_acquire(on, archive_pattern(&on->art, number, size));
    return trp_image_wait(on->renderer, *image, 0);
}

static void cycle(rig *on, size_t number, trp_size size) {
    trp_image image;
    assert_ok(load(on, number, size, &image));
    assert_ok(trp_image_release(on->renderer, image));
}

static void a_frame_uploads_no_more_than_its_budget_and_no_image_shows_in_part(void **state) {
    rig *on = *state;
    on->desc.cache.upload_budget = IMAGE_BYTES / 3;
    rig_start_holding(on);
    const trp_actor actors[] = {rig_show(on, (trp_source){.url = archive_pattern(&on->art, 0, square)}, 0, 0),
                                rig_show(on, (trp_source){.url = archive_pattern(&on->art, 1, square)}, SIDE, 0)};
    assert_ok(trp_scene_draw(on->scene));
    rig_run_job(on, 0);
    rig_run_job(on, 0);
    for (size_t frame = 0; rig_stats(on).pending_loads > 0; frame++) {
        assert_in_range(frame, 0, 8);
        const size_t written = on->device.written_texture_bytes;
        rig_capture(on);
        assert_in_range(on->device.written_texture_bytes - written, 1, IMAGE_BYTES / 3);
        assert_true(trp_renderer_frame_stats(on->renderer).upload_bytes >= on->device.written_texture_bytes - written);
        for (int32_t i = 0; i < 2; i++) {
            if (rig_frame(on, actors[i]).shown) {
                assert_art(&on->picture, &on->art.files[i], i * SIDE, 0);
            } else {
                assert_pixel(&on->picture, i * SIDE, 0, CLEAR);
            }
        }
    }
    assert_true(rig_frame(on, actors[0]).shown && rig_frame(on, actors[1]).shown);
}

static void the_default_upload_budget_is_2_mebibytes_and_a_wait_ignores_it(void **state) {
    rig *on = rig_start_holding(*state);
    const trp_image image = rig_acquire(on, archive_solid(&on->art, 0, (trp_size){1024, 1536}, RED));
    assert_ok(trp_renderer_update(on->renderer));
    rig_run_job(on, 0);
    assert_ok(trp_renderer_update(on->renderer));
    assert_int_equal(on->device.written_texture_bytes, 2 << 20);
    assert_ok(trp_image_wait(on->renderer, image, 0));
}

static void a_budget_smaller_than_a_row_still_gets_there(void **state) {
    rig *on = *state;
    on->desc.cache.upload_budget = 1;
    const trp_image image = rig_acquire(rig_start_holding(on), archive_pattern(&on->art, 0, (trp_size){8, 8}));
    rig_settle(on);
    assert_int_equal(rig_info(on, image).status, TRP_STATUS_READY);
}

static void releasing_an_image_halfway_through_its_upload_leaves_nothing(void **state) {
    rig *on = *state;
    on->desc.cache.upload_budget = IMAGE_BYTES / 2;
    const trp_image image = rig_acquire(rig_start_holding(on), archive_pattern(&on->art, 0, square));
    assert_ok(trp_renderer_update(on->renderer));
    rig_run_job(on, 0);
    assert_ok(trp_renderer_update(on->renderer));
    assert_true(on->device.written_texture_bytes > 0 && rig_stats(on).pending_loads == 1);
    assert_ok(trp_image_release(on->renderer, image));
    assert_empties(on);
}

static void keep_warm_holds_the_most_recently_released_images_that_fit(void **state) {
    rig *on = *state;
    on->desc.cache.keep_warm_bytes = (size_t)2 * IMAGE_BYTES;
    rig_start(on);
    const struct { size_t number, reads; } steps[] = {{0, 1}, {1, 2}, {0, 2}, {2, 3}, {0, 3}, {2, 3}, {1, 4}, {0, 5}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        cycle(on, steps[i].number, square);
        assert_int_equal(on->art.reads, steps[i].reads);
    }
    const trp_cache_stats stats = rig_stats(on);
    assert_true(stats.images == 2 && stats.warm_images == 2 && stats.leases == 0);
    assert_true(rig_frame(on, rig_show(on, (trp_source){.url = "art:/1"}, 0, 0)).shown);
    assert_int_equal(rig_stats(on).warm_images, 1);
}

static void keep_warm_holds_nothing_too_large_failed_or_unfinished(void **state) {
    rig *on = *state;
    on->desc.cache.keep_warm_bytes = IMAGE_BYTES - 1;
    cycle(rig_start(on), 0, square);
    trp_image image;
    assert_fails(load(on, 1, (trp_size){0}, &image), TRP_ERROR_NOT_FOUND, "art:/1");
    assert_ok(trp_image_release(on->renderer, image));
    assert_ok(trp_image_release(on->renderer, rig_acquire(on, "art:/0")));
    assert_empties(on);
}

static void the_gpu_budget_refuses_an_image_cleanly_and_takes_it_once_there_is_room(void **state) {
    rig *on = *state;
    on->desc.cache.gpu_budget = RIG_PAGE_BYTES * 5 / 2;
    rig_show(rig_start(on), (trp_source){.url = archive_pattern(&on->art, 0, (trp_size){16, 16})}, 0, 0);
    trp_image first;
    trp_image second;
    assert_ok(load(on, 1, whole_page, &first));
    assert_fails(load(on, 2, whole_page, &second), TRP_ERROR_LIMIT, "gpu_budget");
    assert_contains(trp_error_message(), "art:/2");
    assert_art(rig_capture(on), &on->art.files[0], 0, 0);
    assert_ok(trp_image_release(on->renderer, first));
    assert_ok(trp_image_reload(on->renderer, second));
    assert_ok(trp_image_wait(on->renderer, second, 0));
    assert_in_range(on->device.peak_bytes, 1, on->desc.cache.gpu_budget);
}

static void the_gpu_budget_holds_to_the_byte(void **state) {
    rig *on = *state;
    const trp_size large = {300, 300};
    trp_image image;
    on->desc.cache.gpu_budget = (size_t)300 * 300 * 4;
    assert_ok(load(rig_start(on), 0, large, &image));
    rig_stop(on);
    on->desc.cache.gpu_budget--;
    assert_fails(load(rig_start(on), 0, large, &image), TRP_ERROR_LIMIT, "gpu_budget");
}

static void warm_images_give_way_to_the_gpu_budget(void **state) {
    rig *on = *state;
    on->desc.cache.gpu_budget = (size_t)2 * RIG_PAGE_BYTES;
    on->desc.cache.keep_warm_bytes = SIZE_MAX;
    rig_start(on);
    for (size_t i = 0; i < 6; i++) {
        cycle(on, i, whole_page);
    }
    assert_int_equal(rig_stats(on).warm_images, 2);
    rig_show(on, (trp_source){.url = "art:/5"}, 0, 0);
    assert_ok(trp_scene_draw(on->scene));
    assert_in_range(on->device.peak_bytes, 1, on->desc.cache.gpu_budget);
}

static void actor_data_over_the_gpu_budget_fails_the_draw_and_harms_no_other_scene(void **state) {
    rig *on = *state;
    on->desc.cache.gpu_budget = RIG_PAGE_BYTES + (64 << 10);
    const trp_source source = {.url = archive_pattern(&on->art, 0, (trp_size){4, 4})};
    rig_start(on);
    for (size_t i = 0; i < 20000; i++) {
        rig_show(on, source, 0, 0);
    }
    assert_fails(trp_scene_draw(on->scene), TRP_ERROR_LIMIT, "gpu_budget");
    assert_empties(on);
    rig_show(on, source, 0, 0);
    assert_art(rig_capture(on), &on->art.files[0], 0, 0);
    assert_in_range(on->device.peak_bytes, 1, on->desc.cache.gpu_budget);
}

static void a_hundred_large_images_cycle_under_8_mebibytes_and_leave_nothing(void **state) {
    rig *on = *state;
    on->desc.cache = (trp_cache_desc){.gpu_budget = 8 << 20};
    const trp_actor actor = rig_show(rig_start(on), (trp_source){0}, 0, 0);
    for (size_t i = 0; i < 100; i++) {
        const trp_rgba color = {(uint8_t)i, 0, 200, 255};
        const trp_source source = {.url = archive_solid(&on->art, i, (trp_size){512, 512}, color)};
        assert_ok(trp_actor_set_source(on->scene, actor, &source));
        assert_ok(trp_scene_wait(on->scene, 0));
        assert_ok(trp_scene_draw(on->scene));
    }
    assert_pixel(rig_capture(on), 100, 100, on->art.files[99].color);
    assert_in_range(on->device.peak_bytes, 1, 8 << 20);
    assert_empties(on);
}

static void check_image_side(rig *on, int32_t side) {
    trp_image image;
    assert_ok(load(rig_start(on), 0, (trp_size){side, 3}, &image));
    assert_fails(load(on, 1, (trp_size){3, side + 1}, &image), TRP_ERROR_LIMIT, "image_side");

    static const uint8_t row[(16384 + 1) * 4];
    const trp_result result =
        trp_image_acquire(on->renderer, &(trp_image_desc){"mem:/row", .pixels = {row, side + 1, 1}}, &image);
    assert_fails(result != TRP_OK ? result : trp_image_wait(on->renderer, image, 0), TRP_ERROR_LIMIT, "image_side");

    const trp_image_desc mipmapped = {archive_pattern(&on->art, 2, (trp_size){side, 9}), .mipmaps = true};
    assert_ok(trp_image_acquire(on->renderer, &mipmapped, &image));
    assert_ok(trp_image_wait(on->renderer, image, 0));
    rig_stop(on);
}

static void image_side_is_16384_or_the_hosts_or_the_devices_whichever_is_lower(void **state) {
    rig *on = *state;
    check_image_side(on, 16384);
    on->desc.limits.image_side = 300;
    check_image_side(on, 300);
    on->desc.cache.page_side = 0;
    on->device.max_image_side = 128;
    check_image_side(on, 128);
}

static void file_bytes_bounds_what_a_renderer_reads(void **state) {
    rig *on = *state;
    trp_image image;
    on->desc.limits.file_bytes = sizeof(archive_file);
    assert_ok(load(rig_start(on), 0, square, &image));
    rig_stop(on);
    on->desc.limits.file_bytes--;
    assert_fails(load(rig_start(on), 0, square, &image), TRP_ERROR_LIMIT, "file_bytes");
}

static void the_limit_on_actors_refuses_before_the_memory_is_taken(void **state) {
    rig *on = *state;
    on->desc.limits.actors = 3;
    const trp_actor_desc desc = corner_desc((trp_source){.url = archive_pattern(&on->art, 0, square)}, 0, 0);
    const trp_actor_desc descs[] = {desc, desc, desc, desc};
    trp_actor actors[4];
    assert_fails(trp_actors_create(rig_start(on)->scene, descs, 0, 4, actors), TRP_ERROR_LIMIT, "actors");
    assert_int_equal(rig_stats(on).leases, 0);
    assert_ok(trp_actors_create(on->scene, descs, 0, 3, actors));
    assert_fails(trp_actor_create(on->scene, &desc, NULL), TRP_ERROR_LIMIT, "actors");
    assert_ok(trp_actor_destroy(on->scene, actors[0]));
    assert_ok(trp_actor_create(on->scene, &desc, NULL));
    rig_stop(on);

    on->desc.limits.actors = 0;
    trp_scene *scene = NULL;
    assert_fails(trp_scene_create(rig_start(on)->renderer, &(trp_scene_desc){.capacity = 16000001}, &scene),
                 TRP_ERROR_LIMIT, "16000000");
    assert_in_range(on->memory.peak_bytes, 0, 1 << 20);
}

static void an_image_over_the_gpu_budget_is_refused_before_it_is_decoded(void **state) {
    rig *on = *state;
    on->desc.cache.gpu_budget = 16 << 20;
    rig_start(on);
    const trp_bytes file = png_file(&(png_recipe){{8192, 8192}, PNG_GREY, 1, .surplus_megabytes = 9});
    const trp_image image = rig_acquire(on, write_bytes("vast.png", file.data, file.size));
    assert_fails(trp_image_wait(on->renderer, image, INFINITY), TRP_ERROR_LIMIT, "8192 x 8192");
    assert_in_range(on->memory.peak_bytes, 0, 4 << 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_EACH(a_frame_uploads_no_more_than_its_budget_and_no_image_shows_in_part),
        RIG_NULL(the_default_upload_budget_is_2_mebibytes_and_a_wait_ignores_it),
        RIG_NULL(a_budget_smaller_than_a_row_still_gets_there),
        RIG_NULL(releasing_an_image_halfway_through_its_upload_leaves_nothing),
        RIG_NULL(keep_warm_holds_the_most_recently_released_images_that_fit),
        RIG_NULL(keep_warm_holds_nothing_too_large_failed_or_unfinished),
        RIG_EACH(the_gpu_budget_refuses_an_image_cleanly_and_takes_it_once_there_is_room),
        RIG_NULL(the_gpu_budget_holds_to_the_byte),
        RIG_NULL(warm_images_give_way_to_the_gpu_budget),
        RIG_EACH(actor_data_over_the_gpu_budget_fails_the_draw_and_harms_no_other_scene),
        RIG_EACH(a_hundred_large_images_cycle_under_8_mebibytes_and_leave_nothing),
        RIG_NULL(image_side_is_16384_or_the_hosts_or_the_devices_whichever_is_lower),
        RIG_NULL(file_bytes_bounds_what_a_renderer_reads),
        RIG_NULL(the_limit_on_actors_refuses_before_the_memory_is_taken),
        RIG_NULL(an_image_over_the_gpu_budget_is_refused_before_it_is_decoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
