// A renderer's state, and each scene's share of the device.
#ifndef TRP_RENDERER_STATE_H
#define TRP_RENDERER_STATE_H

#include "frame/batches.h"
#include "frame/draw_list.h"
#include "frame/mirror.h"

struct trp_renderer {
    trp_device_opener opener;
    trp_device_options options;
    trp_device_info info;
    int32_t max_target_side;
    trp_gpu gpu;
    trp_cache cache;
    trp_list stages;
    uint64_t scenes_made;

    trp_size size;
    float content_scale;
    bool vsync;
    trp_occlusion occlusion;
    trp_frame_stats stats;
};

/// A scene, with what it takes to draw it.
typedef struct trp_stage {
    trp_scene scene;
    trp_link link;
    trp_renderer *renderer;
    trp_draw_list list;
    trp_mirror mirror;
    trp_batches batches;
} trp_stage;

static inline trp_stage *trp_stage_of(trp_scene *scene) {
    return TRP_OWNER(scene, trp_stage, scene);
}

#endif
