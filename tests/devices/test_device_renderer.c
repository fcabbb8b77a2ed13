// Making, sizing and asking a renderer that has no window.
#include "support/troop.h"
#include <math.h>
#include <pthread.h>

static void a_listed_device_can_be_opened_by_its_index_and_no_other(void **state) {
    rig *on = *state;
    trp_device_info devices[8];
    size_t count = 0;
    assert_ok(trp_backend_list_devices(on->desc.backend, devices, COUNT_OF(devices), &count));
    assert_in_range(count, 1, COUNT_OF(devices));
    size_t counted = 0;
    assert_ok(trp_backend_list_devices(on->desc.backend, NULL, 0, &counted));
    assert_int_equal(counted, count);
    const trp_device_info *last = &devices[count - 1];
    assert_true(last->backend == on->desc.backend && last->max_image_side >= 1024 && last->name[0] != '\0');
    on->desc.has_device = true;
    on->desc.device = 1000;
    assert_fails(trp_renderer_create(&on->desc, &on->renderer), TRP_ERROR_NO_DEVICE, "1000");
    on->desc.device = last->index;
    assert_ok(trp_renderer_create(&on->desc, &on->renderer));
    assert_string_equal(trp_renderer_device(on->renderer)->name, last->name);
    assert_int_equal(trp_renderer_device(on->renderer)->index, last->index);
}

static void with_no_description_a_renderer_is_1280_by_720_on_a_real_device(void **state) {
    rig *on = *state;
    assert_ok(trp_renderer_create(NULL, &on->renderer));
    const trp_device_info *device = trp_renderer_device(on->renderer);
    assert_true(device->backend == TRP_BACKEND_CPU || (device->backend != TRP_BACKEND_NULL && !device->software));
    const trp_vec2 size = trp_renderer_screen_size(on->renderer);
    assert_true(size.x == 1280 && size.y == 720);
    assert_null(trp_renderer_device(NULL));
    trp_renderer_destroy(NULL);
    static const char *const names[] = {"auto", "vulkan", "gl", "null", "cpu"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_string_equal(trp_backend_name((trp_backend)i), names[i]);
    }
}

static void a_bad_description_is_refused(void **state) {
    rig *on = *state;
    const trp_renderer_desc descs[] = {
        {(trp_backend)9},
        {TRP_BACKEND_NULL, .size = {-1, 8}},
        {TRP_BACKEND_NULL, .occlusion = (trp_occlusion)9},
        {TRP_BACKEND_NULL, .loading = (trp_loading)9},
        {TRP_BACKEND_NULL, .cache.page_side = 100},
        {TRP_BACKEND_NULL, .cache.page_side = -256},
    };
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        assert_fails(trp_renderer_create(&descs[i], &on->renderer), TRP_ERROR_ARGUMENT, "");
    }
    assert_fails(trp_renderer_create(&on->desc, NULL), TRP_ERROR_ARGUMENT, "renderer");
}

static void content_scale_multiplies_pixels_and_a_bad_size_changes_nothing(void **state) {
    rig *on = rig_start(*state);
    rig_show(on, (trp_source){.url = archive_solid(&on->art, 0, (trp_size){20, 20}, RED)}, 10, 10);
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){100, 80}, 2));
    const float bad_scales[] = {0, -1, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(bad_scales); i++) {
        assert_fails(trp_renderer_resize(on->renderer, (trp_size){9, 9}, bad_scales[i]), TRP_ERROR_ARGUMENT, "scale");
    }
    assert_fails(trp_renderer_resize(on->renderer, (trp_size){-1, 9}, 1), TRP_ERROR_ARGUMENT, "");
    assert_true(trp_renderer_screen_size(on->renderer).x == 50 && trp_renderer_screen_size(on->renderer).y == 40);
    check_covers(rig_capture(on), (trp_rect){20, 20, 40, 40}, __FILE__, __LINE__);
}

static void an_image_loaded_while_minimised_shows_once_restored(void **state) {
    rig *on = rig_start_holding(*state);
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){0, 0}, 1));
    rig_show(on, (trp_source){.url = archive_pattern(&on->art, 0, (trp_size){16, 16})}, 0, 0);
    for (size_t frame = 0; frame < 10; frame++) {
        assert_ok(trp_scene_draw(on->scene));
        if (frame == 2) {
            rig_run_job(on, 0);
        }
    }
    assert_int_equal(on->device.passes, 0);
    assert_int_equal(rig_stats(on).pending_loads, 0);
    assert_ok(trp_renderer_resize(on->renderer, (trp_size){16, 16}, 1));
    assert_art(rig_capture(on), &on->art.files[0], 0, 0);
}

static void after_200_resizes_the_picture_equals_a_fresh_one(void **state) {
    rig *on = *state;
    on->desc.allocator = (trp_allocator){0};
    on->desc.size = (trp_size){200, 100};
    add_troop(rig_start(on), 30, false, NULL);
    trp_picture fresh = rig_keep_picture(on);
    rig_stop(on);
    add_troop(rig_start(on), 30, false, NULL);
    for (int32_t side = 1; side <= 200; side++) {
        assert_ok(trp_renderer_resize(on->renderer, (trp_size){side, (side + 1) / 2}, 1));
        assert_ok(trp_scene_draw(on->scene));
    }
    assert_int_equal(picture_difference(rig_capture(on), &fresh), 0);
    trp_picture_destroy(&fresh);
}

static void frame_statistics_describe_the_latest_draw(void **state) {
    rig *on = rig_start(*state);
    const trp_source source = {.url = archive_pattern(&on->art, 0, (trp_size){16, 16})};
    rig_show(on, source, 0, 0);
    rig_show(on, source, 50, 0);
    assert_ok(trp_actor_set_visible(on->scene, rig_show(on, source, 0, 50), false));
    assert_ok(trp_scene_draw(on->scene));
    const trp_frame_stats first = trp_renderer_frame_stats(on->renderer);
    assert_true(first.actors == 3 && first.drawn == 2 && first.draw_calls == 1 && first.driver_seconds > 0);
    assert_true(first.upload_bytes > (size_t)16 * 16 * 4);
    assert_ok(trp_renderer_finish(on->renderer));
    assert_ok(trp_scene_draw(on->scene));
    assert_int_equal(trp_renderer_frame_stats(on->renderer).upload_bytes, 0);
    assert_true(trp_renderer_frame_stats(on->renderer).gpu_seconds >= 0);
}

static void a_steady_frame_allocates_nothing(void **state) {
    rig *on = *state;
    on->device.borrowed = NULL;
    trp_actor actors[300];
    add_troop(rig_start(on), COUNT_OF(actors), false, actors);
    size_t requests = 0;
    size_t device_bytes = 0;
    for (size_t frame = 0; frame < 24; frame++) {
        if (frame == 12) {
            requests = on->memory.requests;
            device_bytes = on->device.peak_bytes;
        }
        for (size_t i = 0; i < COUNT_OF(actors); i++) {
            const trp_vec2 position = {(float)((i + frame % 4) % 100), (float)(i % 97)};
            assert_ok(trp_actor_set_position(on->scene, actors[i], position));
            assert_ok(trp_actor_set_depth(on->scene, actors[i], position.x));
        }
        assert_ok(trp_actor_restart(on->scene, actors[frame]));
        assert_ok(trp_scene_advance(on->scene, 0.05));
        assert_ok(trp_scene_draw(on->scene));
        assert_ok(trp_renderer_finish(on->renderer));
    }
    assert_int_equal(on->memory.requests, requests);
    assert_int_equal(on->device.peak_bytes, device_bytes);
}

typedef struct errand {
    trp_scene *scene;
    trp_picture picture;
    trp_result result;
} errand;

static void *draw_and_capture(void *context) {
    errand *task = context;
    for (size_t frame = 0; frame < 10 && task->result == TRP_OK; frame++) {
        task->result = trp_scene_draw(task->scene);
    }
    task->result =
        task->result == TRP_OK ? trp_scene_capture(task->scene, (trp_size){0}, &task->picture) : task->result;
    return NULL;
}

static void two_renderers_made_on_one_thread_draw_at_once_on_others_and_come_back(void **state) {
    rig *on = rig_start(*state);
    rig_show(on, (trp_source){.url = archive_pattern(&on->art, 0, (trp_size){16, 16})}, 0, 0);
    assert_ok(trp_scene_draw(on->scene));
    errand errands[2] = {{on->scene}};
    trp_renderer *other = NULL;
    assert_ok(trp_renderer_create(&on->desc, &other));
    assert_ok(trp_scene_create(other, NULL, &errands[1].scene));
    const trp_actor_desc desc = corner_desc((trp_source){.url = archive_pattern(&on->art, 1, (trp_size){9, 9})}, 0, 0);
    assert_ok(trp_actor_create(errands[1].scene, &desc, NULL));

    pthread_t threads[2];
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, draw_and_capture, &errands[i]), 0);
    }
    assert_int_equal(pthread_join(threads[0], NULL) | pthread_join(threads[1], NULL), 0);
    for (size_t i = 0; i < 2; i++) {
        assert_ok(errands[i].result);
        assert_art(&errands[i].picture, &on->art.files[i], 0, 0);
        trp_picture_destroy(&errands[i].picture);
    }
    trp_renderer_destroy(other);
    assert_art(rig_capture(on), &on->art.files[0], 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_EACH(a_listed_device_can_be_opened_by_its_index_and_no_other),
        RIG_NULL(with_no_description_a_renderer_is_1280_by_720_on_a_real_device),
        RIG_NULL(a_bad_description_is_refused),
        RIG_EACH(content_scale_multiplies_pixels_and_a_bad_size_changes_nothing),
        RIG_EACH(an_image_loaded_while_minimised_shows_once_restored),
        RIG_EACH(after_200_resizes_the_picture_equals_a_fresh_one),
        RIG_EACH(frame_statistics_describe_the_latest_draw),
        RIG_EACH(a_steady_frame_allocates_nothing),
        RIG_EACH(two_renderers_made_on_one_thread_draw_at_once_on_others_and_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
