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
    trp_size size;
    float content_scale;
    trp_destination destination;
    uint8_t *rgba;          ///< Where a capture goes.
    const trp_page *target; ///< As in trp_pass.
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
    TRP_TRY(trp_plan_update(&cache->plan, &snapshot, sequence, cache->list.version, screen->target,
                            renderer->gpu.device, &scene->work.counters));
    TRP_TRY(trp_batches_add(&renderer->batches, (trp_batch){.features = features, .view = index}, stage, &snapshot,
                            cache, screen, stats));
    trp_stats_lap(stats, TRP_WORK_BATCH, &mark);
    return TRP_OK;
}

static trp_result draw_tile(trp_renderer *renderer, const frame *to, trp_rect tile) {
    renderer->passes++;
    renderer->batches.count = 0;
    renderer->stats.actors = 0;
    const trp_screen screen = {to->size, to->content_scale, tile, to->target, to->host.multisampled, renderer->coarse};
    TRP_TRY(tile.x == 0 && tile.y == 0 ? trp_labels_sharpen(to->views, to->view_count, &screen) : TRP_OK);
    TRP_TRY(trp_stage_show_tiles(to->views, to->view_count, &screen, &renderer->stats));
    for (size_t i = 0; i < to->view_count; i++) {
        TRP_TRY(add_view(renderer, &to->views[i], (uint32_t)i, &screen));
    }
    // An actor that one tile leaves out may be drawn in another.
    trp_frame_stats *stats = &renderer->stats;
    if (tile.x > 0 || tile.y > 0) {
        stats->culled = stats->actors - TRP_MIN(stats->actors, stats->drawn + stats->hidden);
    }
    const trp_rgba background = to->views[0].scene->background;
    const float alpha = (float)background.a / 255;
    const trp_pass pass = {
        .size = {tile.width, tile.height},
        .destination = to->destination,
        .target = to->target != NULL ? to->target->texture : NULL,
        .host = to->host.target,
        .keeps = to->destination == TRP_TO_HOST ? !to->host.clears : to->target != NULL && to->target->accumulates,
        .occlusion = renderer->occlusion,
        .vsync = renderer->vsync,
        .clear = {(float)background.r / 255 * alpha, (float)background.g / 255 * alpha,
                  (float)background.b / 255 * alpha, alpha},
        .batches = renderer->batches.items,
        .batch_count = renderer->batches.count,
    };
    double mark = trp_os_seconds();
    TRP_TRY(trp_gpu_draw(&renderer->gpu, &pass));
    if (to->rgba != NULL) {
        const size_t stride = (size_t)to->size.width * 4;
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
    const int32_t side = to->rgba != NULL ? TRP_MIN(renderer->max_target_side, LARGEST_TILE) : INT32_MAX / 2;
    for (int32_t y = 0; y < to->size.height; y += side) {
        for (int32_t x = 0; x < to->size.width; x += side) {
            TRP_TRY(draw_tile(renderer, to,
                              (trp_rect){x, y, TRP_MIN(side, to->size.width - x), TRP_MIN(side, to->size.height - y)}));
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

static trp_result draw_frame(trp_renderer *renderer, const frame *to) {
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

trp_result trp_renderer_draw(trp_renderer *renderer, const trp_view *views, size_t count) {
    TRP_TRY(check_views(renderer, views, count));
    if (trp_renderer_is_hosted(renderer)) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "the screen is the host's; draw with trp_%s_draw()",
                        trp_backend_name(renderer->info.backend));
    }
    return draw_frame(renderer, &(frame){views, count, renderer->size, renderer->content_scale, TRP_TO_SCREEN});
}

trp_result trp_hosting_draw(trp_renderer *renderer, trp_host_pass host, const trp_view *views, size_t count) {
    TRP_TRY(check_views(renderer, views, count));
    const trp_size size = host.size != NULL ? *host.size : renderer->size;
    return draw_frame(renderer, &(frame){views, count, size, renderer->content_scale, TRP_TO_HOST, .host = host});
}

trp_result trp_renderer_draw_into(trp_renderer *renderer, trp_image target, const trp_view *views, size_t count) {
    const trp_page *page = NULL;
    TRP_TRY(check_views(renderer, views, count));
    TRP_TRY(trp_renderer_find_target(renderer, target, &page));
    return draw_frame(renderer, &(frame){views, count, page->shelves.size, 1, TRP_TO_TARGET, .target = page});
}

trp_result trp_renderer_capture(trp_renderer *renderer, const trp_view *views, size_t count, trp_size size,
                                trp_picture *picture) {
    TRP_TRY(check_views(renderer, views, count));
    TRP_NEED(picture);
    TRP_TRY(trp_renderer_check_waiting(renderer, "capture; draw into a target and read that back"));
    const bool own_size = size.width != 0 || size.height != 0;
    frame to = {views, count, own_size ? size : renderer->size, own_size ? 1 : renderer->content_scale, TRP_TO_CAPTURE};
    if (to.size.width <= 0 || to.size.height <= 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "cannot capture %d x %d pixels", to.size.width, to.size.height);
    }
    if (TRP_MAX(to.size.width, to.size.height) > LARGEST_PICTURE_SIDE) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "%d x %d is over the limit for a capture, of %d a side", to.size.width,
                        to.size.height, LARGEST_PICTURE_SIDE);
    }
    const trp_allocator *allocator = &renderer->options.allocator;
    to.rgba = trp_allocate(allocator, (size_t)to.size.height, (size_t)to.size.width * 4);
    if (to.rgba == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    const trp_result result = draw_frame(renderer, &to);
    if (result != TRP_OK) {
        trp_free(allocator, to.rgba);
        return result;
    }
    trp_unpremultiply(to.rgba, (size_t)to.size.width * (size_t)to.size.height);
    *picture = (trp_picture){to.size.width, to.size.height, to.rgba, *allocator};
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
