#include "support/rig.h"

#include "frame/renderer_open.h"
#include "platform/headless.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_UPDATES = 10000 };

static trp_device *devices[BACKEND_LIMIT];
static atomic_int validation_messages;

static void report_validation(void *context, const char *message) {
    (void)context;
    print_error("validation: %s\n", message);
    validation_messages++;
}

// Drivers and layers register exit handlers of their own, which this must run before.
static void destroy_devices(void) {
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        if (devices[i] != NULL) {
            devices[i]->ops->destroy(devices[i]);
            devices[i] = NULL;
        }
    }
    if (validation_messages > 0) {
        _Exit(EXIT_FAILURE);
    }
}

int rig_set_up(void **state) {
    const trp_backend backend = backend_of(state);
    const trp_device_options options = {.validation.report = report_validation, .variants = TRP_VARIANTS_INLINE};
    if (backend != TRP_BACKEND_NULL && devices[backend] == NULL) {
        assert_ok(trp_headless_open(NULL, backend, &options, &devices[backend]));
    }
    rig *on = calloc(1, sizeof *on);
    on->device.borrowed = backend != TRP_BACKEND_NULL ? devices[backend] : NULL;
    on->desc = (trp_renderer_desc){
        .backend = backend,
        .size = {RIG_SIDE, RIG_SIDE},
        .loading = TRP_LOADING_INLINE,
        .cache.page_side = RIG_PAGE_SIDE,
        .allocator = meter_allocator(&on->memory),
        .io = archive_io(&on->art),
        .validation = options.validation,
    };
    *state = on;
    return 0;
}

int rig_tear_down(void **state) {
    atexit(destroy_devices);
    rig_stop(*state);
    free(*state);
    return 0;
}

rig *rig_start(rig *on) {
    assert_ok(trp_renderer_open(&on->desc, spy_opener(&on->device), &on->renderer));
    assert_ok(trp_scene_create(on->renderer, NULL, &on->scene));
    return on;
}

static void hold_job(void *context, void (*run)(void *job), void *job) {
    rig *on = context;
    assert_in_range(on->job_count, 0, RIG_MOST_JOBS - 1);
    on->jobs[on->job_count++] = (held_job){run, job};
}

rig *rig_start_holding(rig *on) {
    on->desc.loading = TRP_LOADING_THREADS;
    on->desc.jobs = (trp_jobs){hold_job, on};
    return rig_start(on);
}

void rig_run_job(rig *on, size_t index) {
    assert_true(index < on->job_count);
    const held_job held = on->jobs[index];
    memmove(on->jobs + index, on->jobs + index + 1, (--on->job_count - index) * sizeof held);
    held.run(held.job);
}

static void run_jobs(rig *on) {
    while (on->job_count > 0) {
        rig_run_job(on, 0);
    }
}

void rig_stop(rig *on) {
    run_jobs(on);
    trp_picture_destroy(&on->picture);
    trp_renderer_destroy(on->renderer);
    on->renderer = NULL;
    on->scene = NULL;
    assert_int_equal(atomic_exchange(&validation_messages, 0), 0);
    assert_int_equal(on->device.faults, 0);
    assert_null(on->device.inner);
    assert_int_equal(on->memory.blocks, 0);
}

void rig_settle(rig *on) {
    size_t updates = 0;
    do {
        assert_in_range(updates++, 0, MOST_UPDATES);
        run_jobs(on);
        assert_ok(trp_renderer_update(on->renderer));
    } while (rig_stats(on).pending_loads > 0);
}

trp_image rig_acquire(rig *on, const char *url) {
    trp_image image = {0};
    assert_ok(trp_image_acquire(on->renderer, &(trp_image_desc){.url = url}, &image));
    return image;
}

trp_image_info rig_info(const rig *on, trp_image image) {
    trp_image_info info = {0};
    assert_ok(trp_image_get_info(on->renderer, image, &info));
    return info;
}

trp_cache_stats rig_stats(const rig *on) {
    return trp_renderer_cache_stats(on->renderer);
}

trp_actor rig_show(rig *on, trp_source source, int32_t x, int32_t y) {
    const trp_actor_desc desc = corner_desc(source, (float)x, (float)y);
    trp_actor actor = {0};
    assert_ok(trp_actor_create(on->scene, &desc, &actor));
    return actor;
}

trp_picture rig_keep_picture(rig *on) {
    trp_picture picture = {0};
    assert_ok(trp_scene_capture(on->scene, (trp_size){0}, &picture));
    return picture;
}

const trp_picture *rig_capture(rig *on) {
    trp_picture_destroy(&on->picture);
    on->picture = rig_keep_picture(on);
    return &on->picture;
}

trp_frame_info rig_frame(const rig *on, trp_actor actor) {
    trp_frame_info info = {0};
    assert_ok(trp_actor_get_frame(on->scene, actor, &info));
    return info;
}

trp_events rig_events(rig *on) {
    assert_ok(trp_scene_advance(on->scene, 0));
    return trp_scene_events(on->scene);
}

void check_empties(rig *on, const char *file, int line) {
    trp_scene_destroy(on->scene);
    const trp_cache_stats left = rig_stats(on);
    assert_ok(trp_scene_create(on->renderer, NULL, &on->scene));
    if (memcmp(&left, &(trp_cache_stats){0}, sizeof left) != 0 || on->device.bytes != 0) {
        print_error("left: %zu images, %zu views, %zu leases, %zu loads, %zu pages, %zu bytes, %zu at the device\n",
                    left.images, left.views, left.leases, left.pending_loads, left.pages, left.gpu_bytes,
                    on->device.bytes);
        _fail(file, line);
    }
}

void check_art(const trp_picture *picture, const archive_file *art, trp_point corner, const char *file, int line) {
    assert_true(art->size.width > 0);
    for (int32_t y = 0; y < art->size.height; y++) {
        for (int32_t x = 0; x < art->size.width; x++) {
            check_pixel(picture, corner.x + x, corner.y + y, archive_pixel(art, x, y), file, line);
        }
    }
}
