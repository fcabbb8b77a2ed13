// An actor's quad at a time, and its bounds at all times: the vertex shader's geometry, as pure functions of the
// streams that it reads.
#ifndef TRP_QUAD_H
#define TRP_QUAD_H

#include "base/bits.h"
#include "geometry/mapping.h"
#include <math.h>
#include <troupe/view.h>

/// Bounds on every frame of a run.
typedef struct trp_extent {
    float radius;   ///< About the frame's own pivot, in world units.
    float diagonal; ///< Of the untrimmed frame, in world units.
    float pivot;    ///< How far the pivot is from the farthest side, as a fraction of the frame.
    float texel;    ///< One frame pixel, as a fraction of the shorter side.
} trp_extent;

typedef struct trp_streams {
    const trp_vec2 *positions; ///< These five by slot.
    const trp_gpu_look *looks;
    const trp_gpu_basis *bases;
    const trp_gpu_phase *phases;
    const trp_gpu_box *boxes;
    const trp_gpu_frame *frames;
    const trp_extent *extents; ///< For each frame, that of its run.
    uint64_t clock;
} trp_streams;

typedef struct trp_quad {
    uint32_t frame_index;
    const trp_gpu_frame *frame;
    trp_vec2 pivot;        ///< The pixel at which the frame's own pivot lands.
    trp_vec2 across, down; ///< Pixels per texel.
    bool smoothed, snapped, coarse;

    // The steps from the frame to the screen, in order.
    trp_vec2 scale, shift;
    trp_gpu_basis basis;
    trp_vec2 position;
    const trp_gpu_mapping *mapping;
} trp_quad;

/// Covers rounding, here and in the shader.
static const float TRP_REACH_SLACK = 1.001F;

/// For a walk through a sorted list, in which one actor's data is nowhere near the next one's.
static TRP_INLINE void trp_prefetch_actor(const trp_streams *streams, trp_features features, uint32_t slot) {
    TRP_PREFETCH(&streams->positions[slot]);
    TRP_PREFETCH(&streams->looks[slot]);
    if (streams->phases != NULL) {
        TRP_PREFETCH(&streams->phases[slot]);
    }
    if ((features & TRP_FEATURE_TRANSFORMED) != 0) {
        TRP_PREFETCH(&streams->bases[slot]);
    }
}

static inline uint64_t trp_phase_at(trp_gpu_phase phase, uint64_t clock) {
    return phase.base + clock * phase.increment;
}

/// Which of a run of frames shows when the top half of the phase is `phase`.
uint32_t trp_uneven_step(const trp_gpu_frame *frames, uint32_t count, uint32_t phase);

/// The index of the frame that an actor shows.
static inline uint32_t trp_shown_frame(const trp_streams *streams, uint32_t slot) {
    const trp_gpu_look *look = &streams->looks[slot];
    const uint32_t steps = look->steps_and_layer & TRP_STEP_MASK;
    // A device is not sent the phases while no clip has its images.
    if (steps <= 1 || streams->phases == NULL) {
        return look->first_frame;
    }
    const uint32_t phase = (uint32_t)(trp_phase_at(streams->phases[slot], streams->clock) >> 32);
    return look->first_frame + ((look->flags & TRP_LOOK_UNEVEN) != 0
                                    ? trp_uneven_step(&streams->frames[look->first_frame], steps, phase)
                                    : (uint32_t)((uint64_t)phase * steps >> 32));
}

/// Scales and moves frame pixels, measured from the frame's pivot, into the actor's box.
void trp_quad_fit(const trp_gpu_frame *frame, const trp_gpu_box *box, uint32_t flags, trp_vec2 *scale, trp_vec2 *shift);

/// Whether a step on the screen has no part along an axis, given that part and the other.
static inline bool trp_is_still(float along, float other) {
    return fabsf(along) <= fabsf(other) * TRP_UPRIGHT_SLOPE;
}

/// Of `features`, this reads TRP_FEATURE_TRANSFORMED, TRP_FEATURE_SNAPPED and TRP_FEATURE_COARSE.
static inline trp_quad trp_quad_of(const trp_streams *streams, trp_features features, const trp_gpu_mapping *mapping,
                                   uint32_t slot) {
    const uint32_t flags = streams->looks[slot].flags;
    const bool transformed = (features & TRP_FEATURE_TRANSFORMED) != 0;
    trp_quad quad;
    quad.frame_index = trp_shown_frame(streams, slot);
    quad.frame = &streams->frames[quad.frame_index];
    trp_vec2 scale = {quad.frame->unit, quad.frame->unit};
    trp_vec2 shift = {0};
    if ((flags & TRP_LOOK_BOXED) != 0) {
        trp_quad_fit(quad.frame, &streams->boxes[slot], flags, &scale, &shift);
    }
    quad.scale = scale;
    quad.shift = shift;
    quad.basis = transformed ? streams->bases[slot] : (trp_gpu_basis){1, 0, 0, 1};
    quad.position = streams->positions[slot];
    quad.mapping = mapping;
    quad.across = (trp_vec2){scale.x, 0};
    quad.down = (trp_vec2){0, scale.y};
    if (transformed) {
        quad.across = trp_basis_apply(quad.basis, quad.across);
        quad.down = trp_basis_apply(quad.basis, quad.down);
        shift = trp_basis_apply(quad.basis, shift);
    }
    quad.pivot = trp_mapping_apply(mapping, quad.position, shift);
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

/// The corners that the device gets for a box of the frame, measured from its pivot: top left, top right, bottom left
/// and bottom right. Each takes the shader's steps, so that neighbouring tiles share theirs exactly.
static inline void trp_quad_corners(const trp_quad *quad, trp_box box, trp_vec2 corners[4]) {
    const bool straight_x = trp_quad_is_straight_in_x(quad);
    const bool straight_y = trp_quad_is_straight_in_y(quad);
    for (int i = 0; i < 4; i++) {
        const trp_vec2 boxed = {(box.x + (i % 2 == 0 ? 0 : box.width)) * quad->scale.x + quad->shift.x,
                                (box.y + (i / 2 == 0 ? 0 : box.height)) * quad->scale.y + quad->shift.y};
        const trp_vec2 pixel = trp_mapping_apply(quad->mapping, quad->position, trp_basis_apply(quad->basis, boxed));
        corners[i] = (trp_vec2){trp_quad_round(quad, pixel.x, straight_x, TRP_SLANT_NUDGE),
                                trp_quad_round(quad, pixel.y, straight_y, 0)};
    }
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

/// How far from its position, along either axis, an actor can draw at any step of what it shows. `margin` is an
/// effect's, in frame pixels.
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
