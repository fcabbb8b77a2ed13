// A slow CPU rasteriser, written from the documented rules. It calls nothing in the library.
#ifndef SUPPORT_ORACLE_H
#define SUPPORT_ORACLE_H

#include <troupe/troupe.h>

/// One actor, showing one frame.
typedef struct oracle_sprite {
    trp_actor_desc actor; ///< Its sheet, clip, source and layer are not read.
    bool has_matrix;      ///< `matrix`, but for its translation, replaces rotation and scale.
    trp_matrix matrix;
    trp_pixels image;     ///< Straight alpha, tightly packed.
    trp_frame_desc frame; ///< With its size and pivot filled in.
    float pixels_per_unit, resolution;
    trp_layer_desc layer;
    uint32_t layer_number; ///< In order of creation.
    uint32_t serial;       ///< Likewise, of the actor.
} oracle_sprite;

typedef struct oracle_view {
    trp_scene_desc scene;
    trp_camera camera;
    trp_size size;
    float content_scale;
} oracle_view;

/// Counts of pixels.
typedef struct oracle_verdict {
    size_t covered; ///< A sprite changed them.
    size_t checked; ///< Those of them that the edge mask left.
    size_t exact;   ///< Those of them that had only one right value.
    size_t wrong;   ///< In the whole picture. The first few are printed.
} oracle_verdict;

/// Sorts and draws the sprites, and compares the result with `picture`.
///
/// A pixel of an opaque texel under the nearest filter must be exact. Each blend allows 1.5 levels more, and each
/// smoothed sample 2 more plus what moving it by 1/128 pixel changes; a sprite drawn on top scales what was allowed as
/// it scales the colour. A pixel is masked if its centre is within 1/32 pixel of a quad's edge or, under the nearest
/// filter, of a texel of another colour, if more than 12 levels would be allowed, or under a sprite whose snapping is
/// a tie.
oracle_verdict oracle_judge(const oracle_view *view, oracle_sprite *sprites, size_t count, const trp_picture *picture);

#endif
