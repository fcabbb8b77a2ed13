#include "geometry/quad.h"

void trp_quad_fit(const trp_gpu_frame *frame, const trp_gpu_box *box, uint32_t flags, trp_vec2 *scale,
                  trp_vec2 *shift) {
    const trp_vec2 pivot = (flags & TRP_LOOK_PIVOT) != 0 ? box->pivot : frame->pivot;
    trp_vec2 spare = {0};
    if ((flags & TRP_LOOK_SIZED) != 0) {
        *scale = (trp_vec2){box->size.x / frame->size.x, box->size.y / frame->size.y};
    }
    if ((flags & TRP_LOOK_CONTAIN) != 0) {
        scale->x = scale->y = TRP_MIN(scale->x, scale->y);
        spare = (trp_vec2){box->size.x - frame->size.x * scale->x, box->size.y - frame->size.y * scale->y};
    }
    *shift = (trp_vec2){(frame->pivot.x - pivot.x) * frame->size.x * scale->x + (0.5F - pivot.x) * spare.x,
                        (frame->pivot.y - pivot.y) * frame->size.y * scale->y + (0.5F - pivot.y) * spare.y};
}

trp_box trp_frame_whole_box(const trp_gpu_frame *frame) {
    return (trp_box){-frame->pivot.x * frame->size.x, -frame->pivot.y * frame->size.y, frame->size.x, frame->size.y};
}

trp_extent trp_extent_with(trp_extent extent, const trp_gpu_frame *frame) {
    const trp_vec2 size = {frame->size.x * frame->unit, frame->size.y * frame->unit};
    const float radius = hypotf(size.x * TRP_MAX(frame->pivot.x, 1 - frame->pivot.x),
                                size.y * TRP_MAX(frame->pivot.y, 1 - frame->pivot.y));
    return (trp_extent){fmaxf(extent.radius, radius), fmaxf(extent.diagonal, hypotf(size.x, size.y)),
                        fmaxf(extent.pivot, trp_pivot_reach(frame->pivot)),
                        fmaxf(extent.texel, 1 / fminf(frame->size.x, frame->size.y))};
}
