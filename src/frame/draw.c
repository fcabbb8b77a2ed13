#include "frame/draw.h"

#include "cache/uploads.h"
#include "frame/labels.h"
#include "scene/submitted.h"
#include "scene/sync.h"
#include "scene/upkeep.h"
#include "view/stopwatch.h"

enum { LARGEST_TILE = 4096 };

static void lap(trp_renderer *renderer, trp_work work, double *mark) {
    trp_stats_lap(&renderer->stats, &renderer->profiler.zones, work, mark);
}

static trp_result add_view(trp_renderer *renderer, const trp_view *view, uint32_t index, const trp_screen *screen) {
    trp_scene *scene = view->scene;
    trp_stage *stage = trp_stage_of(scene);
    trp_frame_stats *stats = &renderer->stats;
    const trp_snapshot snapshot = trp_scene_snapshot(scene);
    trp_view_cache *cache = NULL;
    TRP_TRY(trp_stage_update_view(view, &snapshot, screen, renderer->passes, renderer->cost, stats, &cache));
    double mark = trp_os_seconds();
    if (cache->list.wants_sorter) {
        TRP_TRY(trp_gpu_compile_sorter(&renderer->gpu, false));
        lap(renderer, TRP_WORK_SUBMIT, &mark);
    }
    const trp_sequence *sequence = trp_draw_list_sequence(&cache->list);
    if (sequence->sprites == 0 || snapshot.table->pages.count == 0) {
        return TRP_OK;
    }
    const trp_features features = trp_features_of(stage, &cache->list);
    TRP_TRY(trp_stage_upload(stage, cache, features));
    lap(renderer, TRP_WORK_UPLOAD, &mark);
    TRP_TRY(trp_plan_update(&cache->plan, &snapshot, sequence, cache->list.version, &cache->list.clippings,
                            screen->target, renderer->gpu.device, &scene->work.counters));
    TRP_TRY(trp_batches_add(&renderer->batches, (trp_batch){.features = features, .view = index}, stage, &snapshot,
                            cache, screen, stats));
    lap(renderer, TRP_WORK_BATCH, &mark);
    return TRP_OK;
}

static bool is_on_screen(const trp_drawing *to) {
    return to->destination == TRP_TO_SCREEN || to->destination == TRP_TO_HOST;
}

// Null if it has none, or is among the views.
static trp_scene *overlay_of(const trp_renderer *renderer, const trp_drawing *to) {
    bool is_shown = is_on_screen(to);
    for (size_t i = 0; is_shown && renderer->overlay.scene != NULL && i < to->view_count; i++) {
        is_shown = to->views[i].scene != renderer->overlay.scene;
    }
    return is_shown ? renderer->overlay.scene : NULL;
}

// Gives the scenes the glyphs and the tiles that these views need.
static trp_result fill_views(trp_renderer *renderer, const trp_view *views, size_t count, const trp_screen *screen) {
    if (screen->tile.x == 0 && screen->tile.y == 0) {
        TRP_TRY(trp_labels_sharpen(views, count, screen, &renderer->stats));
    }
    return trp_stage_show_tiles(views, count, screen, &renderer->stats);
}

// Its batches join the last view's, which a host knows to draw. Its time counts, and nothing else of it.
static trp_result add_overlay(trp_renderer *renderer, trp_scene *scene, uint32_t last, const trp_screen *screen) {
    trp_frame_stats counts = renderer->stats;
    const size_t uploaded = renderer->gpu.uploaded;
    const trp_view view = {scene};
    TRP_TRY(fill_views(renderer, &view, 1, screen));
    TRP_TRY(add_view(renderer, &view, last, screen));
    memcpy(counts.work_seconds, renderer->stats.work_seconds, sizeof counts.work_seconds);
    renderer->stats = counts;
    renderer->gpu.uploaded = uploaded;
    return TRP_OK;
}

// Makes the renderer's batches those of the drawing's views.
static trp_result batch_views(trp_renderer *renderer, const trp_drawing *to, const trp_screen *screen) {
    trp_frame_stats *stats = &renderer->stats;
    renderer->passes++;
    renderer->batches.count = 0;
    stats->actors = 0;
    TRP_TRY(fill_views(renderer, to->views, to->view_count, screen));
    for (size_t i = 0; i < to->view_count; i++) {
        TRP_TRY(add_view(renderer, &to->views[i], (uint32_t)i, screen));
    }
    trp_scene *overlay = overlay_of(renderer, to);
    TRP_TRY(overlay != NULL ? add_overlay(renderer, overlay, (uint32_t)to->view_count - 1, screen) : TRP_OK);
    // An actor that one tile leaves out may be drawn in another.
    if (screen->tile.x != 0 || screen->tile.y != 0) {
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

static bool keeps_picture(const trp_drawing *to) {
    const trp_page *target = to->screen.target;
    return to->destination == TRP_TO_HOST ? !to->host.clears : target != NULL && target->accumulates;
}

static trp_result submit(trp_renderer *renderer, trp_pass pass, const char *name, bool has_views) {
    size_t sprites = 0;
    for (size_t i = 0; i < pass.batch_count; i++) {
        sprites += pass.batches[i].constants.count;
    }
    pass.ticket = trp_profiler_add_pass(&renderer->profiler, name, sprites, has_views);
    return trp_gpu_draw(&renderer->gpu, &pass);
}

static size_t canvas_targets(const trp_drawing *to) {
    return to->host.splits_views ? to->view_count : 1;
}

static trp_result draw_canvas(trp_renderer *renderer, const trp_drawing *to) {
    const trp_screen screen = trp_renderer_screen(renderer);
    double mark = trp_os_seconds();
    TRP_TRY(trp_canvas_fit(&renderer->canvas, &renderer->cache, screen.size, canvas_targets(to)));
    lap(renderer, TRP_WORK_IMAGES, &mark);
    TRP_TRY(batch_views(renderer, to, &screen));
    const trp_batches *batches = &renderer->batches;
    trp_pass pass = {.size = screen.size, .destination = TRP_TO_TARGET, .occlusion = renderer->occlusion};
    set_clear(pass.clear, keeps_picture(to) ? (trp_rgba){0} : to->views[0].scene->background);
    mark = trp_os_seconds();
    for (size_t i = 0, end = 0; i < canvas_targets(to); i++) {
        const size_t first = end;
        while (end < batches->count && (!to->host.splits_views || batches->items[end].view == i)) {
            end++;
        }
        pass.target = trp_canvas_page(&renderer->canvas, i)->texture;
        pass.batches = end > first ? &batches->items[first] : NULL;
        pass.batch_count = end - first;
        TRP_TRY(submit(renderer, pass, "canvas", true));
    }
    lap(renderer, TRP_WORK_SUBMIT, &mark);
    return TRP_OK;
}

// Makes the renderer's batches those that enlarge the canvas.
static trp_result batch_canvas(trp_renderer *renderer, const trp_drawing *to, const trp_screen *screen) {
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

static trp_pass pass_of(const trp_renderer *renderer, const trp_drawing *to, const trp_screen *screen) {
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

static trp_result draw_tile(trp_renderer *renderer, const trp_drawing *to, trp_rect tile) {
    static const char *const names[] = {
        [TRP_TO_CAPTURE] = "capture", [TRP_TO_SCREEN] = "screen", [TRP_TO_TARGET] = "target", [TRP_TO_HOST] = "screen"};
    trp_screen screen = to->screen;
    screen.tile = tile;
    TRP_TRY(to->pixelated ? batch_canvas(renderer, to, &screen) : batch_views(renderer, to, &screen));
    double mark = trp_os_seconds();
    TRP_TRY(submit(renderer, pass_of(renderer, to, &screen), names[to->destination], !to->pixelated));
    if (to->rgba != NULL) {
        const size_t stride = (size_t)screen.size.width * 4;
        TRP_TRY(trp_gpu_read(&renderer->gpu, to->rgba + (size_t)tile.y * stride + (size_t)tile.x * 4, stride));
    }
    lap(renderer, TRP_WORK_SUBMIT, &mark);
    return TRP_OK;
}

static trp_result settle_scene(trp_scene *scene) {
    trp_submitted_seal(scene);
    TRP_TRY(trp_scene_sync(scene));
    TRP_TRY(trp_upkeep_reclaim(scene));
    return trp_upkeep_unshuffle(scene);
}

// The first stage began at `mark`.
static trp_result draw_tiles(trp_renderer *renderer, const trp_drawing *to, double mark) {
    trp_uploads_step(&renderer->cache);
    for (size_t i = 0; i < to->view_count; i++) {
        TRP_TRY(settle_scene(to->views[i].scene));
    }
    trp_scene *overlay = overlay_of(renderer, to);
    TRP_TRY(overlay != NULL ? settle_scene(overlay) : TRP_OK);
    lap(renderer, TRP_WORK_IMAGES, &mark);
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

static trp_result try_drawing(trp_renderer *renderer, const trp_drawing *to) {
    double mark = trp_os_seconds();
    TRP_TRY(trp_renderer_regain(renderer));
    renderer->stats = (trp_frame_stats){0};
    const trp_device *device = renderer->gpu.device;
    const size_t compiles = device->compiles;
    const size_t general_calls = device->general_calls;
    const size_t hidden = device->hidden;
    trp_gpu_enter(&renderer->gpu);
    lap(renderer, TRP_WORK_SUBMIT, &mark);
    const trp_result result = draw_tiles(renderer, to, mark);
    renderer->stats.compiles = device->compiles - compiles;
    renderer->stats.general_calls = device->general_calls - general_calls;
    // The device also counts the overlay's.
    const size_t skipped = TRP_MIN(device->hidden - hidden, renderer->stats.drawn);
    renderer->stats.hidden += skipped;
    renderer->stats.drawn -= skipped;
    mark = trp_os_seconds();
    trp_gpu_leave(&renderer->gpu);
    lap(renderer, TRP_WORK_SUBMIT, &mark);
    return result;
}

// A view that is drawn anywhere but in the target that it names would be picked at the wrong size.
static trp_result check_targets(const trp_renderer *renderer, const trp_drawing *to) {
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

trp_result trp_draw(trp_renderer *renderer, const trp_drawing *to) {
    TRP_TRY(check_targets(renderer, to));
    const double start = trp_zone_begin(&renderer->profiler.zones);
    TRP_TRY(renderer->overlay.refresh != NULL && is_on_screen(to) ? renderer->overlay.refresh(renderer) : TRP_OK);
    trp_gpu *gpu = &renderer->gpu;
    gpu->driver_seconds = 0;
    trp_result result = try_drawing(renderer, to);
    if (result == TRP_OK && gpu->lost) {
        result = try_drawing(renderer, to);
    }
    renderer->stats.upload_bytes = gpu->uploaded;
    renderer->stats.driver_seconds = gpu->driver_seconds;
    gpu->uploaded = 0;
    trp_zone_end(&renderer->profiler.zones, "draw", start);
    trp_profiler_add_draw(&renderer->profiler, &renderer->stats, to->destination != TRP_TO_TARGET);
    trp_renderer_read_timer(renderer);
    return result == TRP_OK && gpu->lost
               ? TRP_FAIL(TRP_ERROR_DEVICE_LOST, "the device was lost again as soon as it was reopened")
               : result;
}
