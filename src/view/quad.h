// Where an actor's frame lands on screen: the vertex shader's geometry, on the CPU.
#ifndef TRP_QUAD_H
#define TRP_QUAD_H

#include "scene/sources.h"
#include "view/shot.h"

typedef struct trp_quad {
    uint32_t frame_index;
    const trp_gpu_frame *frame;
    trp_vec2 pivot;        ///< The pixel at which the frame's own pivot lands.
    trp_vec2 across, down; ///< Pixels per texel.
    bool smoothed, snapped;
} trp_quad;

/// Scales and moves frame pixels, measured from the frame's pivot, into the actor's box.
void trp_quad_fit(const trp_gpu_frame *frame, const trp_gpu_box *box, uint32_t flags, trp_vec2 *scale, trp_vec2 *shift);

static inline trp_quad trp_quad_of(const trp_scene *scene, const trp_shot *shot, uint32_t slot) {
    const trp_store *store = &scene->store;
    const trp_gpu_look *look = &store->looks[slot];
    const trp_gpu_mapping *mapping = &shot->lenses.items[look->steps_and_layer >> TRP_STEP_BITS].mapping;
    trp_quad quad = {.frame_index = trp_source_shown_frame(scene, slot)};
    quad.frame = &scene->bindings.table.frames.items[quad.frame_index];
    trp_vec2 scale = {quad.frame->unit, quad.frame->unit};
    trp_vec2 shift = {0};
    if ((look->flags & (TRP_LOOK_STRETCH | TRP_LOOK_CONTAIN | TRP_LOOK_PIVOT)) != 0) {
        trp_quad_fit(quad.frame, &store->boxes[slot], look->flags, &scale, &shift);
    }
    quad.across = (trp_vec2){scale.x, 0};
    quad.down = (trp_vec2){0, scale.y};
    if ((scene->features & TRP_FEATURE_TRANSFORMED) != 0) {
        quad.across = trp_basis_apply(store->bases[slot], quad.across);
        quad.down = trp_basis_apply(store->bases[slot], quad.down);
        shift = trp_basis_apply(store->bases[slot], shift);
    }
    const trp_vec2 at = store->positions[slot];
    const trp_vec2 pivot = trp_basis_apply(
        mapping->view, (trp_vec2){at.x - mapping->origin.x + shift.x, at.y - mapping->origin.y + shift.y});
    quad.pivot = (trp_vec2){pivot.x + mapping->offset.x, pivot.y + mapping->offset.y};
    quad.across = trp_basis_apply(mapping->view, quad.across);
    quad.down = trp_basis_apply(mapping->view, quad.down);
    quad.smoothed = (look->flags & (TRP_LOOK_LINEAR | TRP_LOOK_PIXEL_ART)) != 0;
    quad.snapped = shot->snap && (quad.across.x == 0 || quad.across.y == 0);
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

#endif
