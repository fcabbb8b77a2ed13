// The immediate list, for hosts that keep their own scene: sprites that are submitted anew for each frame.
#ifndef TRP_SPRITE_H
#define TRP_SPRITE_H

#include "actor.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Start from trp_sprite_default(). The fields mean what they do for an actor.
typedef struct trp_sprite {
    trp_source source;
    trp_vec2 position;
    float rotation;
    trp_vec2 scale;           ///< Default (1, 1).
    const trp_matrix *matrix; ///< If not null, used in place of the three above.
    trp_vec2 size;
    trp_fit fit;
    bool has_pivot;
    trp_vec2 pivot;
    trp_rgb tint; ///< Default white.
    trp_rgb added;
    float opacity; ///< Default 1.
    trp_blend blend;
    trp_filter filter;
    trp_layer layer;
    float depth;
    uint64_t user_data; ///< Picking and events return it, with a null actor.
} trp_sprite;

/// An opaque sprite at natural size, with no source. Any thread.
TRP_API trp_sprite trp_sprite_default(void);

/// Adds sprites to the scene's list for this frame, in the order and the draw calls of actors created now. `stride` is
/// the bytes from one to the next, or 0 if they are tightly packed. Every view of the scene draws the list. The first
/// submit after a draw or an advance begins a new one, and an advance empties one that has been drawn.
/// Picking goes on seeing such a list, which is still on screen, until the next submit or draw.
///
/// A sprite shows nothing until its image has arrived, and keeps it loaded until a frame goes without it; hold a
/// trp_image to keep it longer. Fails as trp_actor_create() does, and then adds none.
TRP_API trp_result trp_scene_submit(trp_scene *scene, const trp_sprite *sprites, size_t stride, size_t count);

#ifdef __cplusplus
}
#endif
#endif
