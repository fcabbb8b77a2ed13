// An actor's quad at a time, and its bounds at all times: the vertex shader's geometry, as pure functions of the
// streams that it reads.
#ifndef TRP_QUAD_H
#define TRP_QUAD_H

#include "geometry/mapping.h"
#include "geometry/pose.h"
#include <math.h>
#include <troupe/view.h>

typedef struct trp_quad {
    uint32_t slot, frame_index;
    trp_gpu_look look;
    const trp_gpu_frame *frame;
    trp_vec2 pivot;        ///< The pixel at which the frame's own pivot lands.
    trp_vec2 across, down; ///< Pixels per texel.
    bool smoothed, snapped, coarse;

    // The steps from the frame to the screen, in order.
    trp_vec2 scale, shift;
    trp_gpu_basis basis;
    trp_vec2 offset, position;
    const trp_gpu_mapping *mapping;
} trp_quad;

/// Covers rounding, here and in the shader.
static const float TRP_REACH_SLACK = 1.001F;

/// Scales and moves frame pixels, measured from the frame's pivot, into the actor's box.
void trp_quad_fit(const trp_gpu_frame *frame, const trp_gpu_box *box, uint32_t flags, trp_vec2 *scale, trp_vec2 *shift);

/// Whether a step on the screen has no part along an axis, given that part and the other.
static inline bool trp_is_still(float along, float other) {
    return fabsf(along) <= fabsf(other) * TRP_UPRIGHT_SLOPE;
}

/// Of `features`, this reads TRP_FEATURE_TRANSFORMED, TRP_FEATURE_SNAPPED and TRP_FEATURE_COARSE.
static TRP_INLINE trp_quad trp_quad_of(const trp_streams *streams, trp_features features,
                                       const trp_gpu_mapping *mapping, const trp_instance *sprite) {
    const uint32_t flags = sprite->look.flags;
    const uint32_t slot = sprite->slot;
    const bool transformed = (features & TRP_FEATURE_TRANSFORMED) != 0;
    trp_quad quad;
    quad.slot = slot;
    quad.look = sprite->look;
    quad.frame_index = trp_frame_of_look(streams, &sprite->look, slot);
    quad.frame = &streams->frames[quad.frame_index];
    trp_vec2 scale = {quad.frame->unit, quad.frame->unit};
    trp_vec2 shift = {0};
    if ((flags & TRP_LOOK_BOXED) != 0) {
        trp_quad_fit(quad.frame, &streams->boxes[slot], flags, &scale, &shift);
    }
    quad.scale = scale;
    quad.shift = shift;
    quad.basis = sprite->basis;
    quad.offset = sprite->offset;
    quad.position = sprite->position;
    quad.mapping = mapping;
    quad.across = (trp_vec2){scale.x, 0};
    quad.down = (trp_vec2){0, scale.y};
    if (transformed) {
        quad.across = trp_basis_apply(quad.basis, quad.across);
        quad.down = trp_basis_apply(quad.basis, quad.down);
        shift = trp_basis_apply(quad.basis, shift);
    }
    quad.pivot = trp_mapping_apply(mapping, quad.position, trp_sum_of(shift, quad.offset));
    quad.across = trp_basis_apply(mapping->view, quad.across);
    quad.down = trp_basis_apply(mapping->view, quad.down);
    quad.smoothed = (flags & TRP_LOOK_SMOOTH) != 0;
    quad.coarse = (features & TRP_FEATURE_COARSE) != 0;
    quad.snapped = (features & TRP_FEATURE_SNAPPED) != 0 &&
                   (trp_is_still(quad.across.x, quad.across.y) || trp_is_still(quad.across.y, quad.across.x));
    return quad;
}

/// The pixel of a point of the frame, measured from its pivot, before any rounding.
static inline trp_vec2 trp_quad_point(const trp_quad *quad, float x, float y) {
    return (trp_vec2){quad->pivot.x + quad->across.x * x + quad->down.x * y,
                      quad->pivot.y + quad->across.y * x + quad->down.y * y};
}

/// Whether the quad has edges along which x does not change; and likewise y.
static inline bool trp_quad_is_straight_in_x(const trp_quad *quad) {
    return trp_is_still(quad->across.x, quad->across.y) || trp_is_still(quad->down.x, quad->down.y);
}

static inline bool trp_quad_is_straight_in_y(const trp_quad *quad) {
    return trp_is_still(quad->across.y, quad->across.x) || trp_is_still(quad->down.y, quad->down.x);
}

/// One coordinate of a corner, as the shader hands it on.
static inline float trp_quad_round(const trp_quad *quad, float pixel, bool straight, float nudge) {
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

/// The pixel of a point of the frame, measured from its pivot, by the shader's own steps and before any rounding.
static inline trp_vec2 trp_quad_corner_at(const trp_quad *quad, trp_vec2 point) {
    const trp_vec2 boxed = {point.x * quad->scale.x + quad->shift.x, point.y * quad->scale.y + quad->shift.y};
    const trp_vec2 shift = trp_sum_of(trp_basis_apply(quad->basis, boxed), quad->offset);
    return trp_mapping_apply(quad->mapping, quad->position, shift);
}

/// The corners that the device gets for a box of the frame, measured from its pivot: top left, top right, bottom left
/// and bottom right. Each takes the shader's steps, so that neighbouring tiles share theirs exactly.
static inline void trp_quad_corners(const trp_quad *quad, trp_box box, trp_vec2 corners[4]) {
    const bool straight_x = trp_quad_is_straight_in_x(quad);
    const bool straight_y = trp_quad_is_straight_in_y(quad);
    for (int i = 0; i < 4; i++) {
        const trp_vec2 pixel = trp_quad_corner_at(
            quad, (trp_vec2){box.x + (i % 2 == 0 ? 0 : box.width), box.y + (i / 2 == 0 ? 0 : box.height)});
        corners[i] = (trp_vec2){trp_quad_round(quad, pixel.x, straight_x, TRP_SLANT_NUDGE),
                                trp_quad_round(quad, pixel.y, straight_y, 0)};
    }
}

/// From a step along the upright frame to a step in the page, as in common.glsl.
static inline trp_point trp_step_in_page(int32_t x, int32_t y, uint32_t turn) {
    const trp_point turned = (turn & 1) != 0 ? (trp_point){-y, x} : (trp_point){x, y};
    return (turn & 2) != 0 ? (trp_point){-turned.x, -turned.y} : turned;
}

/// The boxes of the visible texels, and of the untrimmed frame.
static inline trp_box trp_frame_visible_box(const trp_gpu_frame *frame) {
    return (trp_box){frame->corner.x, frame->corner.y, frame->width, frame->height};
}

trp_box trp_frame_whole_box(const trp_gpu_frame *frame);

/// The box that is drawn, given an element of TRP_STREAM_TRIM and the margin of an effect.
static inline trp_box trp_quad_drawn_box(const trp_quad *quad, uint32_t trim, float margin) {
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

/// `extent`, widened to hold a frame.
trp_extent trp_extent_with(trp_extent extent, const trp_gpu_frame *frame);

static inline float trp_pivot_reach(trp_vec2 pivot) {
    return TRP_MAX(TRP_MAX(pivot.x, 1 - pivot.x), TRP_MAX(pivot.y, 1 - pivot.y));
}

/// How far from its position, along either axis, a plain actor can draw at any step of what it shows. `margin` is an
/// effect's, in frame pixels. Without TRP_FEATURE_TRANSFORMED it is the radius of any actor, before its scale.
static inline float trp_reach(const trp_streams *streams, trp_features features, float margin, uint32_t slot) {
    const trp_gpu_look *look = &streams->looks[slot];
    const trp_extent *extent = &streams->extents[look->first_frame];
    margin *= extent->texel;
    float reach = extent->radius + extent->diagonal * margin;
    if ((look->flags & TRP_LOOK_BOXED) != 0) {
        const trp_gpu_box *box = &streams->boxes[slot];
        const bool sized = (look->flags & TRP_LOOK_SIZED) != 0;
        reach = (sized ? sqrtf(box->size.x * box->size.x + box->size.y * box->size.y) : extent->diagonal) *
                (((look->flags & TRP_LOOK_PIVOT) != 0 ? trp_pivot_reach(box->pivot) : extent->pivot) + margin);
    }
    if ((features & TRP_FEATURE_TRANSFORMED) != 0) {
        // On each axis, a point within the radius goes no farther than the length of that row of the basis.
        const trp_gpu_basis basis = streams->bases[slot];
        reach *= sqrtf(TRP_MAX(basis.a * basis.a + basis.c * basis.c, basis.b * basis.b + basis.d * basis.d));
    }
    return reach * TRP_REACH_SLACK;
}

#endif
