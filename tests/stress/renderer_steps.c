// renderer.h and base.h.
#include "frame/renderer_open.h"
#include "stress/assets.h"
#include "stress/journal.h"
#include "stress/values.h"
#include <string.h>

static void report_validation(void *context, const char *message) {
    (void)context;
    note("\n%s", message);
    insist(false, "validation is silent");
}

static void run_at_once(void *context, void (*job)(void *argument), void *argument) {
    (void)context;
    job(argument);
}

static trp_logical_screen any_logical_screen(void) {
    return (trp_logical_screen){one_in(5) ? (trp_size){0} : any_size(64), any_enum(2), one_in(2), any_rgb()};
}

static trp_renderer_desc any_renderer_desc(void) {
    const trp_read_options read = any_read_options();
    const trp_renderer_desc desc = {
        .backend = run.backend,
        .has_device = is_odd(),
        .device = below(3),
        .size = any_size(96),
        .occlusion = any_enum(3),
        .loading = any_enum(2),
        .jobs = {one_in(3) ? run_at_once : NULL},
        .cache = {.page_side = is_odd() ? any_int(1, 300) : ONE_OF(int32_t, 64, 128, 256),
                  .gpu_budget = ONE_OF(size_t, 0, 0, 0, 0, 100000, 600000, SIZE_MAX),
                  .keep_warm_bytes = ONE_OF(size_t, 0, 0, 10000, SIZE_MAX),
                  .upload_budget = ONE_OF(size_t, 0, 0, 1, 3000, SIZE_MAX),
                  .views_per_image = ONE_OF(uint32_t, 0, 1, 4, UINT32_MAX)},
        .allocator = read.allocator,
        .io = read.io,
        .limits = read.limits,
        .validation = {report_validation},
        .variants = run.backend == TRP_BACKEND_NULL ? any_enum(4) : TRP_VARIANTS_AUTO,
        .threads = is_odd() ? TRP_MAX_THREADS + 1 : below(4),
        .ordering = any_enum(3),
        .logical = one_in(4) ? any_logical_screen() : (trp_logical_screen){.size = {0, 0}},
    };
    note(" (loading %u, jobs %d, page %d, budget %zu, warm %zu, upload %zu)", desc.loading, desc.jobs.submit != NULL,
         desc.cache.page_side, desc.cache.gpu_budget, desc.cache.keep_warm_bytes, desc.cache.upload_budget);
    return desc;
}

void open_renderer(void) {
    renderer_slot *slot = run.renderer;
    const trp_renderer_desc desc = any_renderer_desc();
    // Small limits keep the largest targets quick, and bring the splitting of buffers within reach.
    slot->watcher = (spy){.max_image_side = 512, .max_target_side = 512};
    slot->watcher.max_buffer_texels = ONE_OF(uint32_t, 0, 0, 256);
    slot->serial = ++run.serials;
    trp_renderer *made = NULL;
    if (CALL(trp_renderer_open(&desc, spy_opener(&slot->watcher), &made))) {
        slot->renderer = made;
    }
}

void close_renderer(void) {
    for (scene_slot *slot = run.scenes; slot < run.scenes + SCENES; slot++) {
        if (slot->owner == run.renderer) {
            end_handles_of(slot->serial);
            *slot = (scene_slot){0};
        }
    }
    PLAIN_CALL(trp_renderer_destroy(run.renderer->renderer));
    end_handles_of(run.renderer->serial);
    run.renderer->renderer = NULL;
    INSIST(run.renderer->watcher.inner == NULL && run.renderer->watcher.faults == 0);
}

static void replace_renderer(void) {
    if (run.backend == TRP_BACKEND_NULL && one_in(4)) {
        close_renderer();
    }
}

static void create_passing_renderer(void) {
    trp_renderer_desc desc = any_renderer_desc();
    desc.backend = is_odd() ? TRP_BACKEND_CPU + 1 : TRP_BACKEND_NULL;
    trp_renderer *made = NULL;
    if (CALL(trp_renderer_create(&desc, OUTPUT(&made)))) {
        trp_renderer_destroy(made);
    }
}

static void resize(void) {
    CALL(trp_renderer_resize(the_renderer(), one_in(10) ? (trp_size){0} : any_size(96), any_float(0.5, 2)));
}

static void set_logical_screen(void) {
    const bool keeps_one = !one_in(4);
    const trp_logical_screen logical = keeps_one ? any_logical_screen() : (trp_logical_screen){0};
    if (CALL(trp_renderer_set_logical_screen(the_renderer(), keeps_one ? &logical : NULL))) {
        INSIST(PLAIN_CALL(trp_renderer_logical_screen(run.renderer->renderer)).size.width == logical.size.width);
    }
}

static void locate_screen(void) {
    const trp_renderer *renderer = the_renderer();
    const trp_rect rect = PLAIN_CALL(trp_renderer_screen_rect(renderer));
    const trp_size logical = trp_renderer_logical_screen(renderer).size;
    const trp_point pixel = {(int32_t)below(110) - 5, (int32_t)below(110) - 5};
    const trp_vec2 point =
        PLAIN_CALL(trp_renderer_pixel_to_screen(renderer, (trp_vec2){(float)pixel.x, (float)pixel.y}));
    const bool in_rect =
        pixel.x >= rect.x && pixel.x < rect.x + rect.width && pixel.y >= rect.y && pixel.y < rect.y + rect.height;
    const bool on_screen =
        point.x >= 0 && point.x < (float)logical.width && point.y >= 0 && point.y < (float)logical.height;
    INSIST(logical.width == 0 || rect.width == 0 || in_rect == on_screen);
}

static void update(void) {
    SETTLING_CALL(trp_renderer_update(the_renderer()));
}

static void finish(void) {
    SETTLING_CALL(trp_renderer_finish(the_renderer()));
}

static void disturb_device(void) {
    spy *watcher = &run.renderer->watcher;
    if (run.backend != TRP_BACKEND_NULL && !one_in(4)) {
        return;
    }
    watcher->unplugged = one_in(4);
    watcher->lost |= one_in(2);
    note(" [%s, %s]", watcher->lost ? "lost" : "not lost", watcher->unplugged ? "unplugged" : "plugged in");
    if (one_in(2)) {
        SETTLING_CALL(trp_renderer_recover(the_renderer()));
    }
}

static void plug_in(void) {
    run.renderer->watcher.unplugged = false;
}

static void capture_page(void) {
    trp_picture picture = {0};
    CALL(trp_renderer_capture_page(the_renderer(), (size_t)any_int(0, 2), OUTPUT(&picture)));
    trp_picture_destroy(&picture);
}

static void keep_shader_cache(void) {
    static uint8_t bytes[1 << 20];
    const size_t capacity = ONE_OF(size_t, 0, 3, sizeof bytes, sizeof bytes);
    size_t size = 0;
    if (CALL(trp_renderer_save_shader_cache(the_renderer(), OPTIONAL(bytes), capacity, OUTPUT(&size))) &&
        size <= capacity) {
        bytes[below((uint32_t)size)] ^= is_odd();
        CALL(trp_renderer_load_shader_cache(the_renderer(), (trp_bytes){NEEDED(bytes), size}));
    }
}

static void read_figures(void) {
    const trp_renderer *renderer = the_renderer();
    const trp_cache_stats cache = PLAIN_CALL(trp_renderer_cache_stats(renderer));
    INSIST(cache.warm_images <= cache.images && cache.occupied_bytes <= cache.page_bytes);
    INSIST(cache.page_bytes <= cache.gpu_bytes);
    const trp_frame_stats frame = PLAIN_CALL(trp_renderer_frame_stats(renderer));
    size_t causes = 0;
    for (trp_cause cause = 0; cause < TRP_CAUSE_COUNT; cause++) {
        causes += frame.draw_causes[cause];
    }
    INSIST(causes == frame.draw_calls);
    INSIST((PLAIN_CALL(trp_renderer_device(renderer)) == NULL) == (renderer == NULL));
    INSIST(PLAIN_CALL(trp_renderer_screen_size(renderer)).x >= 0);
}

static void read_names(void) {
    trp_device_info devices[2];
    size_t count = 0;
    CALL(trp_backend_list_devices(TRP_BACKEND_NULL, OPTIONAL(devices), below(3), OUTPUT(&count)));
    INSIST(strlen(PLAIN_CALL(trp_backend_name(any_enum(TRP_BACKEND_CPU + 1)))) > 0);
    INSIST(strlen(PLAIN_CALL(trp_work_name(any_enum(TRP_WORK_COUNT)))) > 0);
    INSIST(strlen(PLAIN_CALL(trp_cause_name(any_enum(TRP_CAUSE_COUNT)))) > 0);
    INSIST(strlen(PLAIN_CALL(trp_result_name(any_enum(TRP_ERROR_DEVICE_LOST + 1)))) > 0);
    INSIST(strlen(PLAIN_CALL(trp_version())) > 0);
    const char *before = PLAIN_CALL(trp_error_message());
    INSIST(PLAIN_CALL(trp_error_set(TRP_ERROR_IO, "%s%*s", before, (int)below(5000), "")) == TRP_ERROR_IO);
}

const step renderer_steps[] = {
    {replace_renderer, 1},
    {create_passing_renderer, 1},
    {resize, 3},
    {set_logical_screen, 3},
    {locate_screen, 2},
    {update, 4},
    {finish, 2},
    {disturb_device, 2},
    {plug_in, 10},
    {capture_page, 1},
    {keep_shader_cache, 1},
    {read_figures, 4},
    {read_names, 1},
    {0},
};
