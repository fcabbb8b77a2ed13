#include "geometry/quad.h"

uint32_t trp_uneven_step(const trp_gpu_frame *frames, uint32_t count, uint32_t phase) {
    uint32_t found = 0;
    for (uint32_t left = count; left > 1; left -= left / 2) {
        found += frames[found + left / 2].start <= phase ? left / 2 : 0;
    }
    return found;
}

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

static float round_as_drawn(const trp_quad *quad, float pixel, bool straight, float nudge) {
    pixel = quad->snapped ? ceilf(pixel - (0.5F + TRP_TIE_SLACK)) : pixel;
    // A straight edge goes to a coarse grid too, but never past a pixel's centre.
    if (quad->coarse && !straight) {
        return floorf(pixel * TRP_COARSE_SUBPIXELS + 0.5F) / TRP_COARSE_SUBPIXELS;
    }
    if (quad->smoothed) {
        return pixel;
    }
    return straight ? (ceilf((pixel - TRP_TIE_SLACK) * TRP_SUBPIXELS) - 0.5F) / TRP_SUBPIXELS : pixel - nudge;
}

void trp_quad_corners(const trp_quad *quad, trp_box box, trp_vec2 corners[4]) {
    const trp_vec2 across = quad->across;
    const trp_vec2 down = quad->down;
    const bool straight_x = trp_is_still(across.x, across.y) || trp_is_still(down.x, down.y);
    const bool straight_y = trp_is_still(across.y, across.x) || trp_is_still(down.y, down.x);
    for (int i = 0; i < 4; i++) {
        const trp_vec2 point =
            trp_quad_point(quad, box.x + (i % 2 == 0 ? 0 : box.width), box.y + (i / 2 == 0 ? 0 : box.height));
        corners[i] = (trp_vec2){round_as_drawn(quad, point.x, straight_x, TRP_SLANT_NUDGE),
                                round_as_drawn(quad, point.y, straight_y, 0)};
    }
}

trp_box trp_frame_visible_box(const trp_gpu_frame *frame) {
    return (trp_box){frame->corner.x, frame->corner.y, frame->width, frame->height};
}

trp_box trp_frame_whole_box(const trp_gpu_frame *frame) {
    return (trp_box){-frame->pivot.x * frame->size.x, -frame->pivot.y * frame->size.y, frame->size.x, frame->size.y};
}

trp_box trp_quad_drawn_box(const trp_quad *quad, uint32_t trim, float margin) {
    const trp_box box = trp_frame_visible_box(quad->frame);
    float sides[4];
    for (uint32_t side = 0; side < 4; side++) {
        // A smoothing filter's quad takes in the transparent texels beside the visible ones.
        sides[side] = quad->smoothed ? -(float)(quad->frame->spare >> side & 1) : (float)(trim >> 8 * side & 0xff);
        sides[side] -= box.width > 0 ? margin : 0;
    }
    return (trp_box){box.x + sides[0], box.y + sides[1], box.width - sides[0] - sides[2],
                     box.height - sides[1] - sides[3]};
}

trp_extent trp_extent_with(trp_extent extent, const trp_gpu_frame *frame) {
    const trp_vec2 size = {frame->size.x * frame->unit, frame->size.y * frame->unit};
    const float radius = hypotf(size.x * TRP_MAX(frame->pivot.x, 1 - frame->pivot.x),
                                size.y * TRP_MAX(frame->pivot.y, 1 - frame->pivot.y));
    return (trp_extent){fmaxf(extent.radius, radius), fmaxf(extent.diagonal, hypotf(size.x, size.y)),
                        fmaxf(extent.pivot, trp_pivot_reach(frame->pivot)),
                        fmaxf(extent.texel, 1 / fminf(frame->size.x, frame->size.y))};
}
