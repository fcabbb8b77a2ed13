// A frame on the oracle's screen, and what it shows at each pixel.
#ifndef CLI_CONFORMANCE_QUAD_H
#define CLI_CONFORMANCE_QUAD_H

#include "conformance/canvas.h"
#include "conformance/placement.h"

/// Its texels are those of the stored part of its frame, upright.
typedef struct oracle_quad {
    const oracle_sprite *sprite;
    trp_size texels;
    oracle_affine to_screen, to_texels;
    oracle_bounds bounds;
    double mip_level;
    bool doubtful;         ///< Snapping could have gone either way.
    bool exact_x, exact_y; ///< Ties along that axis have one right answer.
} oracle_quad;

typedef struct oracle_texel {
    bool shows; ///< It is not sure to be transparent.
    oracle_color value;
    double error; ///< Levels by which a device's sample may differ.
    bool smoothed;
    bool on_edge; ///< A device may find the centre outside the quad.
} oracle_texel;

oracle_quad oracle_place_quad(const oracle_view *view, const oracle_sprite *sprite);

oracle_texel oracle_quad_texel(const oracle_quad *quad, oracle_point centre, const oracle_tolerance *tolerance);

#endif
