// How a camera maps the world onto one target.
#ifndef TRP_SHOT_H
#define TRP_SHOT_H

#include "gpu_layout.h"
#include <troupe/scene.h>

typedef struct trp_shot {
    trp_gpu_constants constants; ///< All but the clock and the run of sprites.
    trp_size size;               ///< The target's.
} trp_shot;

/// For the part `tile` of a picture of `size` pixels, of which `content_scale` make a screen unit.
trp_shot trp_shot_make(const trp_camera *camera, trp_size size, float content_scale, trp_rect tile);

#endif
