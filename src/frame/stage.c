#include "frame/stage.h"

#include "frame/renderer.h"

// Past this many, a new kind of view takes over the seat that has been idle longest, unless that was taken so few
// passes ago that it may be part of the same frame.
enum { USUAL_SEATS = 8, RECENT_PASSES = 32 };

trp_result trp_scene_create(trp_renderer *renderer, const trp_scene_desc *desc, trp_scene **scene) {
    TRP_NEED(renderer);
    TRP_NEED(scene);
    trp_stage *stage = TRP_NEW(&renderer->options.allocator, trp_stage);
    if (stage == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    stage->renderer = renderer;
    trp_list_append(&renderer->stages, &stage->link);
    const trp_result result = trp_scene_init(&stage->scene, &renderer->cache, ++renderer->scenes_made,
                                             desc != NULL ? desc : &(trp_scene_desc){0});
    if (result != TRP_OK) {
        trp_scene_destroy(&stage->scene);
        return result;
    }
    *scene = &stage->scene;
    return TRP_OK;
}

void trp_stage_drop_buffers(trp_stage *stage) {
    trp_mirror_drop(&stage->mirror, &stage->renderer->cache);
    for (size_t i = 0; i < stage->seats.count; i++) {
        trp_mirror_drop(&stage->seats.items[i].mirror, &stage->renderer->cache);
    }
}

void trp_scene_destroy(trp_scene *scene) {
    if (scene == NULL) {
        return;
    }
    trp_stage *stage = trp_stage_of(scene);
    trp_renderer *renderer = stage->renderer;
    const trp_allocator *allocator = &renderer->options.allocator;
    trp_gpu_enter(&renderer->gpu);
    trp_stage_drop_buffers(stage);
    trp_scene_free(scene);
    trp_gpu_leave(&renderer->gpu);
    for (size_t i = 0; i < stage->seats.count; i++) {
        trp_draw_list_free(&stage->seats.items[i].list, allocator);
    }
    trp_free(allocator, stage->seats.items);
    trp_list_maker_free(&stage->maker, allocator);
    trp_list_remove(&renderer->stages, &stage->link);
    trp_free(allocator, stage);
}

static uint64_t key_of(const trp_view *view, const trp_screen *screen) {
    const int32_t orders[] = {view->has_orders, view->has_orders ? view->first_order : 0,
                              view->has_orders ? view->last_order : 0};
    return trp_hash(trp_hash((uintptr_t)screen->target, (trp_bytes){orders, sizeof orders}),
                    (trp_bytes){view->layers, view->layer_count * sizeof *view->layers});
}

// The count of seats if there is none to take.
static size_t free_seat(const trp_stage *stage, uint64_t key) {
    size_t idlest = stage->seats.count;
    uint64_t idle_since = stage->renderer->passes - TRP_MIN(stage->renderer->passes, (uint64_t)RECENT_PASSES);
    for (size_t i = 0; i < stage->seats.count; i++) {
        const trp_seat *seat = &stage->seats.items[i];
        if (seat->key == key && seat->last_pass != stage->renderer->passes) {
            return i;
        }
        if (seat->last_pass < idle_since) {
            idlest = i;
            idle_since = seat->last_pass;
        }
    }
    return stage->seats.count < USUAL_SEATS ? stage->seats.count : idlest;
}

trp_result trp_stage_seat(const trp_view *view, const trp_screen *screen, trp_frame_stats *stats, trp_seat **seat) {
    trp_stage *stage = trp_stage_of(view->scene);
    const uint64_t key = key_of(view, screen);
    const size_t index = free_seat(stage, key);
    if (index == stage->seats.count) {
        TRP_TRY(TRP_RESERVE(view->scene->allocator, stage->seats, index + 1));
        stage->seats.items[stage->seats.count++] = (trp_seat){0};
    }
    trp_seat *taken = *seat = &stage->seats.items[index];
    taken->key = key;
    taken->last_pass = stage->renderer->passes;
    TRP_TRY(trp_shot_aim(&taken->list.shot, view, screen));
    // Occlusion knows only what covers pixel centres.
    const trp_device_cost cost = screen->multisampled ? (trp_device_cost){TRP_OCCLUSION_OFF} : stage->renderer->cost;
    return trp_draw_list_update(&taken->list, &stage->maker, view->scene, &cost, stats);
}
