// A renderer's state.
#ifndef TRP_RENDERER_STATE_H
#define TRP_RENDERER_STATE_H

#include "frame/batches.h"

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
    trp_device_cost cost;
    uint64_t passes;
    trp_batches batches;
    trp_frame_stats stats;
};

/// The whole of what the renderer draws to.
static inline trp_screen trp_renderer_screen(const trp_renderer *renderer) {
    return (trp_screen){renderer->size, renderer->content_scale, {0, 0, renderer->size.width, renderer->size.height}};
}

/// Takes the device's newest timing into the statistics, and into what a sprite is thought to cost.
void trp_renderer_read_timer(trp_renderer *renderer);

#endif
