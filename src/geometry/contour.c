#include "geometry/contour.h"

#include "geometry/glsl.h"

#include "shape.glsl"

// How C spells what coverage.glsl needs, for one pixel.
typedef float trp_real;
#define TRP_FUNCTION FUNCTION
#define trp_all(number) (number)
#define trp_clamp(number, low, high) fminf(fmaxf(number, low), high)
#define trp_least fminf
#define trp_root sqrtf
#define trp_scalar_root sqrtf
#define trp_is_less(left, right) ((float)((left) < (right)))
#define trp_to_float to_float

#include "coverage.glsl"

static shape_box box_of(const trp_quad *quad, bool may_snap) {
    const trp_vec2 origin = trp_quad_corner_at(quad, quad->frame->corner);
    const shape_box box = {vec2(origin.x, origin.y), vec2(quad->across.x, quad->across.y),
                           vec2(quad->down.x, quad->down.y), vec2(quad->scale.x, quad->scale.y)};
    return may_snap && quad->snapped ? snapped_box(box) : box;
}

bool trp_contour_of(const trp_streams *streams, const trp_quad *quad, uint32_t texel, trp_contour *contour,
                    trp_vec2 corners[4]) {
    const reader from = {streams, TRP_FEATURE_LINES};
    const uint32_t kind = streams->records[texel].kind;
    const shape_box box = untied_box(box_of(quad, (kind & TRP_PIECE_KIND) == TRP_PIECE_BOX), kind);
    *contour = contour_of(from, box, texel);
    const bool is_of_polygon = (kind & TRP_PIECE_KIND) >= TRP_PIECE_TRIANGLE;
    const hull round = is_of_polygon ? (hull){{0}} : hull_of(from, *contour);
    for (uint32_t corner = 0; corner < 4; corner++) {
        const vec2 pixel = is_of_polygon ? polygon_corner(from, box, texel, corner) : hull_corner(round, corner);
        corners[corner] = (trp_vec2){pixel[0], pixel[1]};
    }
    return quad->frame->width > 0 && fabsf(cross_of(box.across, box.down)) > 0;
}

void trp_shape_box_corners(const trp_quad *quad, trp_vec2 corners[4]) {
    const shape_box box = untied_box(box_of(quad, true), TRP_PIECE_HARD);
    for (uint32_t corner = 0; corner < 4; corner++) {
        const vec2 pixel = box.origin + box.across * (float)(corner & 1) + box.down * (float)(corner >> 1);
        corners[corner] = (trp_vec2){pixel[0], pixel[1]};
    }
}

float trp_contour_covers(const trp_contour *contour, trp_vec2 pixel) {
    return trp_contour_coverage(*contour, pixel.x, pixel.y, true);
}
