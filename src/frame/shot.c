#include "frame/shot.h"

#include "scene/properties.h"
#include <math.h>

trp_shot trp_shot_make(const trp_camera *camera, trp_size size, float content_scale, trp_rect tile) {
    const float zoom = camera->zoom * content_scale;
    const trp_gpu_basis view = trp_basis_of(-camera->rotation, (trp_vec2){zoom, zoom});
    // Whole positions less a whole origin are exact, so tiles that touch in the world share their corners on screen.
    const trp_vec2 origin = {floorf(camera->position.x), floorf(camera->position.y)};
    const trp_vec2 rest = {camera->position.x - origin.x, camera->position.y - origin.y};
    const trp_gpu_constants constants = {
        .view = view,
        .origin = origin,
        .offset = {camera->anchor.x * (float)size.width - (view.a * rest.x + view.c * rest.y),
                   camera->anchor.y * (float)size.height - (view.b * rest.x + view.d * rest.y)},
        .clip_scale = {2 / (float)tile.width, 2 / (float)tile.height},
        .clip_offset = {-1, -1},
        .tile = {(float)tile.x, (float)tile.y},
    };
    return (trp_shot){constants, {tile.width, tile.height}};
}
