// A view, worked out for one target: where each layer lands, and what part of it can be seen.
#ifndef TRP_SHOT_H
#define TRP_SHOT_H

#include "scene/scene.h"
#include <troupe/view.h>

/// A picture, and the tile of it that is being drawn.
typedef struct trp_screen {
    trp_size size;
    float content_scale;
    trp_rect tile;
    const trp_page *target; ///< Null unless the picture is one.
    bool multisampled;
} trp_screen;

typedef struct trp_bounds {
    float left, top, right, bottom;
} trp_bounds;

typedef struct trp_sight {
    trp_bounds bounds; ///< In the layer's coordinates; holds all that can show.
    bool shown;
    bool has_effect; ///< Its sprites may then draw anything, anywhere in their margins.
} trp_sight;

/// All zero is empty. Aiming it again reuses its memory.
typedef struct trp_shot {
    trp_gpu_constants constants; ///< All but the clock and the run of sprites.
    trp_rect area;               ///< The pixels of the picture that it may touch. May be empty.
    bool snap;
    TRP_ARRAY(trp_gpu_lens) lenses; ///< One per layer.
    TRP_ARRAY(trp_sight) sights;    ///< Likewise.
    uint64_t choice_version;        ///< Changes with which layers are shown.
    uint64_t aim_version;           ///< Changes with the lenses or the area.
} trp_shot;

/// Checks every field of a public view.
trp_result trp_view_check(const trp_view *view);

trp_result trp_box_check(trp_box box);

/// These take a checked view.
trp_gpu_mapping trp_view_mapping(const trp_view *view, const trp_screen *screen, const trp_layer_desc *layer);
trp_result trp_shot_aim(trp_shot *shot, const trp_view *view, const trp_screen *screen);

void trp_shot_free(trp_shot *shot, const trp_allocator *allocator);

/// From a pixel back to a layer's coordinates.
trp_vec2 trp_mapping_undo(const trp_gpu_mapping *mapping, double x, double y);

static inline trp_vec2 trp_basis_apply(trp_gpu_basis basis, trp_vec2 point) {
    return (trp_vec2){basis.a * point.x + basis.c * point.y, basis.b * point.x + basis.d * point.y};
}

#endif
