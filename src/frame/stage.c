#include "frame/stage.h"

#include "scene/sync.h"
#include "tiles/showing.h"
#include "view/detail.h"
#include "view/stopwatch.h"

void trp_stage_drop_buffers(trp_stage *stage) {
    trp_mirror_drop(&stage->mirror, stage->scene.cache);
    for (size_t i = 0; i < stage->views.count; i++) {
        trp_mirror_drop(&stage->views.items[i].mirror, stage->scene.cache);
    }
}

void trp_stage_empty(trp_stage *stage) {
    trp_mirror_drop(&stage->mirror, stage->scene.cache);
    for (size_t i = 0; i < stage->views.count; i++) {
        trp_view_cache_empty(&stage->views.items[i], stage->scene.cache);
    }
    trp_free(stage->scene.allocator, stage->views.items);
    stage->views = (trp_view_caches){0};
    stage->compactions = stage->scene.compactions;
}

static trp_result show_tiles(const trp_view *view, const trp_screen *screen) {
    trp_scene *scene = view->scene;
    const trp_projection projection = trp_projection_of(view, screen);
    trp_layer_filter filter;
    trp_layer_filter_begin(&filter, view);
    trp_layer_projection projected = {0};
    for (size_t i = 0; i < scene->layers.count && projection.area.width > 0; i++) {
        trp_layer_state *layer = &scene->layers.items[i];
        if (layer->tiles.tilemaps.count > 0 && trp_layer_filter_shows(&filter, i, &layer->desc)) {
            trp_tiles_measure(scene, layer);
            trp_project_layer(&projection, &layer->desc, &projected);
            TRP_TRY(trp_tiles_show(scene, layer, projected.bounds, trp_detail_of(&projection, layer)));
        }
    }
    return TRP_OK;
}

trp_result trp_stage_show_tiles(const trp_view *views, size_t count, const trp_screen *screen, trp_frame_stats *stats) {
    double mark = trp_os_seconds();
    trp_result result = TRP_OK;
    for (size_t i = 0; i < count && result == TRP_OK; i++) {
        result = views[i].scene->tiles != NULL ? show_tiles(&views[i], screen) : TRP_OK;
    }
    for (size_t i = 0; i < count; i++) {
        trp_scene *scene = views[i].scene;
        if (scene->tiles != NULL) {
            trp_tiles_end_pass(scene);
            trp_stats_lap(stats, scene->zones, TRP_WORK_CULL, &mark);
        }
        // Painting a patch changes its crop.
        result = result == TRP_OK && scene->cache_version != scene->cache->version ? trp_scene_sync(scene) : result;
    }
    return result;
}

trp_result trp_stage_update_view(const trp_view *view, const trp_snapshot *snapshot, const trp_screen *screen,
                                 uint64_t pass, trp_device_cost cost, trp_frame_stats *stats, trp_view_cache **cache) {
    trp_scene *scene = view->scene;
    trp_stage *stage = trp_stage_of(scene);
    if (stage->compactions != scene->compactions) {
        trp_stage_empty(stage);
    }
    TRP_TRY(trp_view_cache_find(&stage->views, scene->allocator, view, screen, pass, cache));
    // Occlusion knows only what covers pixel centres.
    cost.mode = screen->multisampled ? TRP_OCCLUSION_OFF : cost.mode;
    const trp_device *device = scene->cache->gpu->device;
    cost.ordering.is_compiled = device != NULL && device->sorter_is_compiled;
    // Each of these has the host look at the sprites one by one, in order.
    if (cost.ordering.most_places > 0 &&
        (device == NULL || trp_needs_gathering(scene) || trp_frame_table_uses(snapshot->table, screen->target))) {
        cost.ordering.most_places = 0;
    }
    const trp_result result = trp_draw_list_update(&(*cache)->list, snapshot, view, screen, &cost, &scene->work, stats);
    if (result != TRP_OK) {
        trp_view_cache_empty(*cache, scene->cache);
    }
    return result;
}

trp_result trp_stage_upload(trp_stage *stage, trp_view_cache *view, trp_features features) {
    trp_scene *scene = &stage->scene;
    if (stage->gathers != trp_needs_gathering(scene)) {
        stage->gathers = !stage->gathers;
        trp_stage_drop_buffers(stage);
    }
    // A warm-up can ask for extras before any actor has them.
    if (trp_stream_is_read(TRP_STREAM_EXTRA, features)) {
        TRP_TRY(trp_store_require(&scene->store, scene->allocator, TRP_COLUMN_EXTRAS));
        TRP_TRY(trp_mirror_records(&stage->mirror, scene));
    }
    TRP_TRY(stage->gathers ? trp_gather_actors(&view->mirror, &stage->mirror, scene, &view->list, features)
                           : trp_mirror_actors(&stage->mirror, scene, features));
    TRP_TRY(trp_mirror_frames(&stage->mirror, scene));
    return trp_mirror_list(&view->mirror, scene->cache, &view->list, features);
}
