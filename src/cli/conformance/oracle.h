// A slow CPU rasteriser, written from the documented rules. It shares no code with the library.
#ifndef CLI_CONFORMANCE_ORACLE_H
#define CLI_CONFORMANCE_ORACLE_H

#include "conformance/canvas.h"
#include "conformance/order.h"
#include "conformance/sampling.h"

/// One actor or particle, showing one frame.
typedef struct oracle_sprite {
    trp_actor_desc actor; ///< As it is drawn. Its sheet, clip, source, layer and depth are not read.
    bool has_matrix;      ///< `matrix`, but for its translation, replaces rotation and scale.
    trp_matrix matrix;
    oracle_frame frame;
    float pixels_per_unit, resolution;
    trp_layer_desc layer;  ///< Any effect is taken to be stripes.glsl.
    uint32_t layer_number; ///< In order of creation.
    oracle_rank rank;
    uint32_t particle;  ///< Its place among those of its emitter, from the back.
    double color_doubt; ///< Levels by which its colour may be off, since its tint, added colour or opacity was rounded.
} oracle_sprite;

typedef struct oracle_view {
    trp_scene_desc scene;
    trp_camera camera;
    float content_scale;
    trp_box viewport, scissor; ///< As in trp_view.
} oracle_view;

/// Sorts the sprites, and draws them over the canvas.
///
/// Each blend and each smoothed sample adds to what its pixel is allowed, and a sprite on top scales that as it scales
/// the colour. A pixel is masked if its centre is within 1/32 pixel of a quad's edge or, under the nearest filter, of a
/// texel of another colour, and under a sprite whose snapping, or whose order by y, is nearly a tie.
///
/// Exact ties are not masked. Under the nearest filter, a centre on the edge of an upright quad, or of one of its
/// texels, belongs to what lies to the right of it or below it on screen. Snapping rounds a half down.
void oracle_draw(oracle_canvas *canvas, const oracle_view *view, oracle_sprite *sprites, size_t count);

#endif
