#include "view/quad.h"

#include <math.h>

void trp_quad_fit(const trp_gpu_frame *frame, const trp_gpu_box *box, uint32_t flags, trp_vec2 *scale,
                  trp_vec2 *shift) {
    const trp_vec2 pivot = (flags & TRP_LOOK_PIVOT) != 0 ? box->pivot : frame->pivot;
    trp_vec2 spare = {0};
    if ((flags & (TRP_LOOK_STRETCH | TRP_LOOK_CONTAIN)) != 0) {
        *scale = (trp_vec2){box->size.x / frame->size.x, box->size.y / frame->size.y};
    }
    if ((flags & TRP_LOOK_CONTAIN) != 0) {
        scale->x = scale->y = TRP_MIN(scale->x, scale->y);
        spare = (trp_vec2){box->size.x - frame->size.x * scale->x, box->size.y - frame->size.y * scale->y};
    }
    *shift = (trp_vec2){(frame->pivot.x - pivot.x) * frame->size.x * scale->x + (0.5F - pivot.x) * spare.x,
                        (frame->pivot.y - pivot.y) * frame->size.y * scale->y + (0.5F - pivot.y) * spare.y};
}

static float round_as_drawn(const trp_quad *quad, float pixel) {
    pixel = quad->snapped ? ceilf(pixel - 0.5F) : pixel;
    return quad->smoothed ? pixel : (ceilf(pixel * TRP_SUBPIXELS) - 0.5F) / TRP_SUBPIXELS;
}

void trp_quad_corners(const trp_quad *quad, trp_box box, trp_vec2 corners[4]) {
    for (int i = 0; i < 4; i++) {
        const trp_vec2 point =
            trp_quad_point(quad, box.x + (i % 2 == 0 ? 0 : box.width), box.y + (i / 2 == 0 ? 0 : box.height));
        corners[i] = (trp_vec2){round_as_drawn(quad, point.x), round_as_drawn(quad, point.y)};
    }
}

trp_box trp_frame_visible_box(const trp_gpu_frame *frame) {
    return (trp_box){frame->corner.x, frame->corner.y, frame->width, frame->height};
}

trp_box trp_frame_whole_box(const trp_gpu_frame *frame) {
    return (trp_box){-frame->pivot.x * frame->size.x, -frame->pivot.y * frame->size.y, frame->size.x, frame->size.y};
}
