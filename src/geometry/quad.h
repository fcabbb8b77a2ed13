// An actor's quad at a time, and its bounds at all times: the vertex shader's geometry, as pure functions of the
// streams that it reads.
#ifndef TRP_QUAD_H
#define TRP_QUAD_H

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
} trp_quad;

/// Covers rounding, here and in the shader.
static const float TRP_REACH_SLACK = 1.001F;

static inline uint64_t trp_phase_at(trp_gpu_phase phase, uint64_t clock) {
    return phase.base + clock * phase.increment;
}

/// Which of a run of frames shows when the top half of the phase is `phase`.
uint32_t trp_uneven_step(const trp_gpu_frame *frames, uint32_t count, uint32_t phase);

/// The index of the frame that an actor shows.
static inline uint32_t trp_shown_frame(const trp_streams *streams, uint32_t slot) {
    const trp_gpu_look *look = &streams->looks[slot];
    const uint32_t steps = look->steps_and_layer & TRP_STEP_MASK;
    if (steps == 1) {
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
    trp_quad quad = {.frame_index = trp_shown_frame(streams, slot)};
    quad.frame = &streams->frames[quad.frame_index];
    trp_vec2 scale = {quad.frame->unit, quad.frame->unit};
    trp_vec2 shift = {0};
    if ((flags & TRP_LOOK_BOXED) != 0) {
        trp_quad_fit(quad.frame, &streams->boxes[slot], flags, &scale, &shift);
    }
    quad.across = (trp_vec2){scale.x, 0};
    quad.down = (trp_vec2){0, scale.y};
    if ((features & TRP_FEATURE_TRANSFORMED) != 0) {
        quad.across = trp_basis_apply(streams->bases[slot], quad.across);
        quad.down = trp_basis_apply(streams->bases[slot], quad.down);
        shift = trp_basis_apply(streams->bases[slot], shift);
    }
    quad.pivot = trp_mapping_apply(mapping, streams->positions[slot], shift);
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

/// The corners that the device gets for a box of the frame, measured from its pivot: top left, top right, bottom left
/// and bottom right.
void trp_quad_corners(const trp_quad *quad, trp_box box, trp_vec2 corners[4]);

/// The boxes of the visible texels, and of the untrimmed frame.
trp_box trp_frame_visible_box(const trp_gpu_frame *frame);
trp_box trp_frame_whole_box(const trp_gpu_frame *frame);

/// The box that is drawn, given an element of TRP_STREAM_TRIM and the margin of an effect.
trp_box trp_quad_drawn_box(const trp_quad *quad, uint32_t trim, float margin);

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
