// Creating and destroying a renderer's scenes.
#include "frame/renderer.h"

trp_result trp_scene_create(trp_renderer *renderer, const trp_scene_desc *desc, trp_scene **scene) {
    TRP_NEED(renderer);
    TRP_NEED(scene);
    trp_stage *stage = TRP_NEW(&renderer->options.allocator, trp_stage);
    if (stage == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    stage->renderer = renderer;
    trp_list_append(&renderer->stages, &stage->link);
    const trp_result result = trp_scene_init(&stage->scene, &renderer->cache, &renderer->profiler.zones,
                                             ++renderer->scenes_made, desc != NULL ? desc : &(trp_scene_desc){0});
    if (result != TRP_OK) {
        trp_scene_destroy(&stage->scene);
        return result;
    }
    *scene = &stage->scene;
    return TRP_OK;
}

void trp_scene_destroy(trp_scene *scene) {
    if (scene == NULL) {
        return;
    }
    trp_stage *stage = trp_stage_of(scene);
    trp_renderer *renderer = stage->renderer;
    const trp_allocator *allocator = &renderer->options.allocator;
    if (scene == renderer->overlay.scene) {
        renderer->overlay = (trp_overlay){0};
        renderer->profiler.feeds_overlay = false;
    }
    trp_gpu_enter(&renderer->gpu);
    trp_stage_empty(stage);
    trp_scene_free(scene);
    if (renderer->stages.count == 1) {
        trp_canvas_empty(&renderer->canvas, &renderer->cache);
    }
    trp_gpu_leave(&renderer->gpu);
    trp_list_remove(&renderer->stages, &stage->link);
    trp_free(allocator, stage);
}
