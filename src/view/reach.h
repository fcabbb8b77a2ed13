// How far from its position an actor can draw, at any step of what it shows.
#ifndef TRP_REACH_H
#define TRP_REACH_H

#include "scene/scene.h"
#include <math.h>

/// Covers rounding, here and in the shader.
static const float TRP_REACH_SLACK = 1.001F;

/// No actor reaches farther. Infinite once any has a scale, a size or a margin.
static inline float trp_largest_reach(const trp_scene *scene) {
    const bool plain = (scene->features & (TRP_FEATURE_TRANSFORMED | TRP_FEATURE_BOXED)) == 0 && scene->margin == 0;
    return plain ? scene->bindings.table.largest_radius * TRP_REACH_SLACK : INFINITY;
}

static inline float trp_reach(const trp_scene *scene, uint32_t slot) {
    const trp_store *store = &scene->store;
    const trp_gpu_look *look = &store->looks[slot];
    const trp_extent *extent = &scene->bindings.table.extents.items[look->first_frame];
    const float margin = scene->margin * extent->texel;
    float reach = extent->radius + extent->diagonal * margin;
    if ((look->flags & (TRP_LOOK_STRETCH | TRP_LOOK_CONTAIN | TRP_LOOK_PIVOT)) != 0) {
        const trp_gpu_box *box = &store->boxes[slot];
        const bool sized = (look->flags & (TRP_LOOK_STRETCH | TRP_LOOK_CONTAIN)) != 0;
        reach = (sized ? sqrtf(box->size.x * box->size.x + box->size.y * box->size.y) : extent->diagonal) *
                (((look->flags & TRP_LOOK_PIVOT) != 0 ? trp_pivot_reach(box->pivot) : extent->pivot) + margin);
    }
    if ((scene->features & TRP_FEATURE_TRANSFORMED) != 0) {
        // On each axis, a point within the radius goes no farther than the length of that row of the basis.
        const trp_gpu_basis basis = store->bases[slot];
        reach *= sqrtf(TRP_MAX(basis.a * basis.a + basis.c * basis.c, basis.b * basis.b + basis.d * basis.d));
    }
    return reach * TRP_REACH_SLACK;
}

#endif
