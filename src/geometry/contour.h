// Where a piece of a shape lies on the screen, and how much of a pixel it covers. This is the shaders' own text,
// compiled as C.
#ifndef TRP_CONTOUR_H
#define TRP_CONTOUR_H

#include "geometry/quad.h"

typedef float trp_contour_numbers __attribute__((vector_size(16)));

/// coverage.glsl says what its numbers are.
typedef struct trp_contour {
    trp_contour_numbers first, second, third;
    uint32_t kind; ///< TRP_PIECE_*
} trp_contour;

/// The piece at a texel of the records, in the quad of its actor. The corners are in the order of trp_quad_corners().
/// Returns false if the actor's box has no area.
bool trp_contour_of(const trp_streams *streams, const trp_quad *quad, uint32_t texel, trp_contour *contour,
                    trp_vec2 corners[4]);

/// The corners of a shape's box, as it is drawn.
void trp_shape_box_corners(const trp_quad *quad, trp_vec2 corners[4]);

/// From 0 to 1, for the centre of a pixel that is inside the piece's corners.
float trp_contour_covers(const trp_contour *contour, trp_vec2 pixel);

/// Whether it is a triangle, or a box with no hole.
static inline bool trp_contour_is_filled(const trp_contour *contour) {
    const uint32_t kind = contour->kind & TRP_PIECE_KIND;
    return kind == TRP_PIECE_TRIANGLE ||
           (kind == TRP_PIECE_BOX && contour->third[1] >= TRP_MIN(contour->second[2], contour->second[3]));
}

/// Whether a clipping has a slanted box of that number.
static inline bool trp_clipping_has_slanted(const trp_gpu_clipping *clipping, size_t box) {
    const trp_vec2 row = box < 4 ? clipping->slanted[box / 2].rows[box % 2].x : (trp_vec2){0};
    return row.x != 0 || row.y != 0;
}

/// Whether it is more than its rectangle.
static inline bool trp_clipping_is_masked(const trp_gpu_clipping *clipping) {
    return clipping->mask.mode != 0 || trp_clipping_has_slanted(clipping, 0);
}

#endif
