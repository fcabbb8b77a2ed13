// One frame, from its scenes' changes to the device's pass.
#include "cache/uploads.h"
#include "frame/hosting.h"
#include "frame/labels.h"
#include "frame/renderer.h"
#include "scene/submitted.h"
#include "scene/sync.h"
#include "scene/upkeep.h"
#include "view/stopwatch.h"
#include <troupe/target.h>

enum { LARGEST_TILE = 4096, LARGEST_PICTURE_SIDE = 1 << 20 };

typedef struct frame {
    const trp_view *views;
    size_t view_count;
    trp_screen screen; ///< Its tile is the whole picture.
    trp_destination destination;
    bool pixelated; ///< The views are drawn into the canvas, and that is enlarged.
    uint8_t *rgba;  ///< Where a capture goes.
    trp_host_pass host;
} frame;

static trp_result add_view(trp_renderer *renderer, const trp_view *view, uint32_t index, const trp_screen *screen) {
    trp_scene *scene = view->scene;
    trp_stage *stage = trp_stage_of(scene);
    trp_frame_stats *stats = &renderer->stats;
    const trp_snapshot snapshot = trp_scene_snapshot(scene);
    trp_view_cache *cache = NULL;
    TRP_TRY(trp_stage_update_view(view, &snapshot, screen, renderer->passes, renderer->cost, stats, &cache));
    TRP_TRY(cache->list.wants_sorter ? trp_gpu_compile_sorter(&renderer->gpu, false) : TRP_OK);
    const trp_sequence *sequence = trp_draw_list_sequence(&cache->list);
    if (sequence->sprites == 0 || snapshot.table->pages.count == 0) {
        return TRP_OK;
    }
    double mark = trp_os_seconds();
    const trp_features features = trp_features_of(stage, &cache->list);
    TRP_TRY(trp_stage_upload(stage, cache, features));
    trp_stats_lap(stats, TRP_WORK_UPLOAD, &mark);
    TRP_TRY(trp_plan_update(&cache->plan, &snapshot, sequence, cache->list.version, &cache->list.clippings,
                            screen->target, renderer->gpu.device, &scene->work.counters));
    TRP_TRY(trp_batches_add(&renderer->batches, (trp_batch){.features = features, .view = index}, stage, &snapshot,
                            cache, screen, stats));
    trp_stats_lap(stats, TRP_WORK_BATCH, &mark);
    return TRP_OK;
}

// Makes the renderer's batches those of the frame's views.
static trp_result batch_views(trp_renderer *renderer, const frame *to, const trp_screen *screen) {
    trp_frame_stats *stats = &renderer->stats;
    renderer->passes++;
    renderer->batches.count = 0;
    stats->actors = 0;
    const bool is_first_tile = screen->tile.x == 0 && screen->tile.y == 0;
    TRP_TRY(is_first_tile ? trp_labels_sharpen(to->views, to->view_count, screen) : TRP_OK);
    TRP_TRY(trp_stage_show_tiles(to->views, to->view_count, screen, stats));
    for (size_t i = 0; i < to->view_count; i++) {
        TRP_TRY(add_view(renderer, &to->views[i], (uint32_t)i, screen));
    }
    // An actor that one tile leaves out may be drawn in another.
    if (!is_first_tile) {
        stats->culled = stats->actors - TRP_MIN(stats->actors, stats->drawn + stats->hidden);
    }
    return TRP_OK;
}

static void set_clear(float clear[4], trp_rgba color) {
    const float alpha = (float)color.a / 255;
    clear[0] = (float)color.r / 255 * alpha;
    clear[1] = (float)color.g / 255 * alpha;
    clear[2] = (float)color.b / 255 * alpha;
    clear[3] = alpha;
}

static bool keeps_picture(const frame *to) {
    const trp_page *target = to->screen.target;
    return to->destination == TRP_TO_HOST ? !to->host.clears : target != NULL && target->accumulates;
}

static size_t canvas_targets(const frame *to) {
    return to->host.splits_views ? to->view_count : 1;
}

static trp_result draw_canvas(trp_renderer *renderer, const frame *to) {
    const trp_screen screen = trp_renderer_screen(renderer);
    TRP_TRY(trp_canvas_fit(&renderer->canvas, &renderer->cache, screen.size, canvas_targets(to)));
    TRP_TRY(batch_views(renderer, to, &screen));
    const trp_batches *batches = &renderer->batches;
    trp_pass pass = {.size = screen.size, .destination = TRP_TO_TARGET, .occlusion = renderer->occlusion};
    set_clear(pass.clear, keeps_picture(to) ? (trp_rgba){0} : to->views[0].scene->background);
    double mark = trp_os_seconds();
    for (size_t i = 0, end = 0; i < canvas_targets(to); i++) {
        const size_t first = end;
        while (end < batches->count && (!to->host.splits_views || batches->items[end].view == i)) {
            end++;
        }
        pass.target = trp_canvas_page(&renderer->canvas, i)->texture;
        pass.batches = end > first ? &batches->items[first] : NULL;
        pass.batch_count = end - first;
        TRP_TRY(trp_gpu_draw(&renderer->gpu, &pass));
    }
    trp_stats_lap(&renderer->stats, TRP_WORK_SUBMIT, &mark);
    return TRP_OK;
}

// Makes the renderer's batches those that enlarge the canvas.
static trp_result batch_canvas(trp_renderer *renderer, const frame *to, const trp_screen *screen) {
    trp_batches *batches = &renderer->batches;
    const size_t count = trp_screen_bounds_in_tile(screen).width > 0 ? canvas_targets(to) : 0;
    TRP_TRY(TRP_RESERVE(&renderer->options.allocator, *batches, count));
    for (size_t i = 0; i < count; i++) {
        batches->items[i] = trp_canvas_batch(&renderer->canvas, (uint32_t)i, screen);
    }
    batches->count = count;
    renderer->stats.draw_calls += count;
    renderer->stats.draw_causes[TRP_CAUSE_VIEW] += count;
    return TRP_OK;
}

static trp_pass pass_of(const trp_renderer *renderer, const frame *to, const trp_screen *screen) {
    trp_pass pass = {
        .size = {screen->tile.width, screen->tile.height},
        .destination = to->destination,
        .target = screen->target != NULL ? screen->target->texture : NULL,
        .host = to->host.target,
        .keeps = keeps_picture(to),
        .occlusion = to->pixelated ? TRP_OCCLUSION_OFF : renderer->occlusion,
        .vsync = renderer->vsync,
        .batches = renderer->batches.items,
        .batch_count = renderer->batches.count,
        // Occlusion weighs its own time against the device's for each sprite, and enlarging draws none.
        .untimed = to->pixelated,
    };
    // The canvas already holds the background, which may be translucent.
    const trp_rgba background = to->pixelated ? (trp_rgba){0} : to->views[0].scene->background;
    const trp_rect inside = trp_screen_bounds_in_tile(screen);
    if (trp_rect_area(inside) == trp_rect_area(screen->tile)) {
        set_clear(pass.clear, background);
        return pass;
    }
    const trp_rgb bars = renderer->logical.bar_color;
    set_clear(pass.clear, (trp_rgba){bars.r, bars.g, bars.b, 255});
    set_clear(pass.inset_clear, background);
    pass.inset = inside;
    return pass;
}

static trp_result draw_tile(trp_renderer *renderer, const frame *to, trp_rect tile) {
    trp_screen screen = to->screen;
    screen.tile = tile;
    TRP_TRY(to->pixelated ? batch_canvas(renderer, to, &screen) : batch_views(renderer, to, &screen));
    const trp_pass pass = pass_of(renderer, to, &screen);
    double mark = trp_os_seconds();
    TRP_TRY(trp_gpu_draw(&renderer->gpu, &pass));
    if (to->rgba != NULL) {
        const size_t stride = (size_t)screen.size.width * 4;
        TRP_TRY(trp_gpu_read(&renderer->gpu, to->rgba + (size_t)tile.y * stride + (size_t)tile.x * 4, stride));
    }
    trp_stats_lap(&renderer->stats, TRP_WORK_SUBMIT, &mark);
    return TRP_OK;
}

static trp_result draw_tiles(trp_renderer *renderer, const frame *to) {
    double mark = trp_os_seconds();
    trp_uploads_step(&renderer->cache);
    for (size_t i = 0; i < to->view_count; i++) {
        trp_scene *scene = to->views[i].scene;
        trp_submitted_seal(scene);
        TRP_TRY(trp_scene_sync(scene));
        TRP_TRY(trp_upkeep_reclaim(scene));
        TRP_TRY(trp_upkeep_unshuffle(scene));
    }
    trp_stats_lap(&renderer->stats, TRP_WORK_IMAGES, &mark);
    const trp_size size = to->screen.size;
    if (to->pixelated && size.width > 0 && size.height > 0) {
        TRP_TRY(draw_canvas(renderer, to));
    }
    const int32_t side = to->rgba != NULL ? TRP_MIN(renderer->max_target_side, LARGEST_TILE) : INT32_MAX / 2;
    for (int32_t y = 0; y < size.height; y += side) {
        for (int32_t x = 0; x < size.width; x += side) {
            TRP_TRY(draw_tile(renderer, to,
                              (trp_rect){x, y, TRP_MIN(side, size.width - x), TRP_MIN(side, size.height - y)}));
        }
    }
    return TRP_OK;
}

static trp_result try_frame(trp_renderer *renderer, const frame *to) {
    TRP_TRY(trp_renderer_regain(renderer));
    renderer->stats = (trp_frame_stats){0};
    const trp_device *device = renderer->gpu.device;
    const size_t compiles = device->compiles;
    const size_t general_calls = device->general_calls;
    const size_t hidden = device->hidden;
    trp_gpu_enter(&renderer->gpu);
    const trp_result result = draw_tiles(renderer, to);
    renderer->stats.compiles = device->compiles - compiles;
    renderer->stats.general_calls = device->general_calls - general_calls;
    renderer->stats.hidden += device->hidden - hidden;
    renderer->stats.drawn -= device->hidden - hidden;
    double mark = trp_os_seconds();
    trp_gpu_leave(&renderer->gpu);
    trp_stats_lap(&renderer->stats, TRP_WORK_SUBMIT, &mark);
    return result;
}

// A view that is drawn anywhere but in the target that it names would be picked at the wrong size.
static trp_result check_targets(const trp_renderer *renderer, const frame *to) {
    for (size_t i = 0; i < to->view_count; i++) {
        const trp_image target = to->views[i].target;
        const trp_page *page = to->screen.target;
        TRP_TRY(target.id != 0 ? trp_renderer_find_target(renderer, target, &page) : TRP_OK);
        if (page != to->screen.target) {
            return TRP_FAIL(TRP_ERROR_ARGUMENT,
                            "view %zu names a target, and is being drawn elsewhere; give that target to "
                            "trp_renderer_draw_into(), or clear the view's",
                            i);
        }
    }
    return TRP_OK;
}

static trp_result draw_frame(trp_renderer *renderer, const frame *to) {
    TRP_TRY(check_targets(renderer, to));
    trp_gpu *gpu = &renderer->gpu;
    gpu->driver_seconds = 0;
    trp_result result = try_frame(renderer, to);
    if (result == TRP_OK && gpu->lost) {
        result = try_frame(renderer, to);
    }
    renderer->stats.upload_bytes = gpu->uploaded;
    renderer->stats.driver_seconds = gpu->driver_seconds;
    gpu->uploaded = 0;
    trp_renderer_read_timer(renderer);
    return result == TRP_OK && gpu->lost
               ? TRP_FAIL(TRP_ERROR_DEVICE_LOST, "the device was lost again as soon as it was reopened")
               : result;
}

static trp_result check_views(const trp_renderer *renderer, const trp_view *views, size_t count) {
    TRP_NEED(renderer);
    if (count == 0 || count > UINT32_MAX) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a frame cannot have %zu views", count);
    }
    TRP_NEED(views);
    for (size_t i = 0; i < count; i++) {
        TRP_TRY(trp_view_check(&views[i]));
        if (trp_stage_of(views[i].scene)->renderer != renderer) {
            return TRP_FAIL(TRP_ERROR_ARGUMENT, "the scene of view %zu is another renderer's", i);
        }
    }
    return TRP_OK;
}

// A frame of the renderer's screen, in a picture of that size.
static frame screen_frame(const trp_renderer *renderer, const trp_view *views, size_t count, trp_size size,
                          trp_destination destination) {
    return (frame){views, count, trp_renderer_shown_screen(renderer, size), destination, renderer->logical.pixelated};
}

trp_result trp_renderer_draw(trp_renderer *renderer, const trp_view *views, size_t count) {
    TRP_TRY(check_views(renderer, views, count));
    if (trp_renderer_is_hosted(renderer)) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "the screen is the host's; draw with trp_%s_draw()",
                        trp_backend_name(renderer->info.backend));
    }
    const frame to = screen_frame(renderer, views, count, renderer->size, TRP_TO_SCREEN);
    return draw_frame(renderer, &to);
}

trp_result trp_hosting_draw(trp_renderer *renderer, trp_host_pass host, const trp_view *views, size_t count) {
    TRP_TRY(check_views(renderer, views, count));
    frame to = screen_frame(renderer, views, count, host.size != NULL ? *host.size : renderer->size, TRP_TO_HOST);
    to.screen.multisampled = host.multisampled;
    to.host = host;
    return draw_frame(renderer, &to);
}

trp_result trp_renderer_draw_into(trp_renderer *renderer, trp_image target, const trp_view *views, size_t count) {
    TRP_TRY(check_views(renderer, views, count));
    frame to = {views, count, .destination = TRP_TO_TARGET};
    TRP_TRY(trp_renderer_target_screen(renderer, target, &to.screen));
    return draw_frame(renderer, &to);
}

trp_result trp_renderer_capture(trp_renderer *renderer, const trp_view *views, size_t count, trp_size size,
                                trp_picture *picture) {
    TRP_TRY(check_views(renderer, views, count));
    TRP_NEED(picture);
    TRP_TRY(trp_renderer_check_waiting(renderer, "capture; draw into a target and read that back"));
    const bool own_size = size.width != 0 || size.height != 0;
    size = own_size ? size : renderer->size;
    if (size.width <= 0 || size.height <= 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "cannot capture %d x %d pixels", size.width, size.height);
    }
    if (TRP_MAX(size.width, size.height) > LARGEST_PICTURE_SIDE) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "%d x %d is over the limit for a capture, of %d a side", size.width,
                        size.height, LARGEST_PICTURE_SIDE);
    }
    frame to = own_size ? (frame){views, count, trp_renderer_plain_screen(renderer, size), TRP_TO_CAPTURE}
                        : screen_frame(renderer, views, count, size, TRP_TO_CAPTURE);
    const trp_allocator *allocator = &renderer->options.allocator;
    to.rgba = trp_allocate(allocator, (size_t)size.height, (size_t)size.width * 4);
    if (to.rgba == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    const trp_result result = draw_frame(renderer, &to);
    if (result != TRP_OK) {
        trp_free(allocator, to.rgba);
        return result;
    }
    trp_unpremultiply(to.rgba, (size_t)size.width * (size_t)size.height);
    *picture = (trp_picture){size.width, size.height, to.rgba, *allocator};
    return TRP_OK;
}

trp_result trp_scene_draw(trp_scene *scene) {
    TRP_NEED(scene);
    return trp_renderer_draw(trp_stage_of(scene)->renderer, &(trp_view){.scene = scene}, 1);
}

trp_result trp_scene_capture(trp_scene *scene, trp_size size, trp_picture *picture) {
    TRP_NEED(scene);
    return trp_renderer_capture(trp_stage_of(scene)->renderer, &(trp_view){.scene = scene}, 1, size, picture);
}
