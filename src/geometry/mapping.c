#include "geometry/mapping.h"

#include <cglm/affine2d.h>
#include <float.h>
#include <math.h>

// Snapping and rounding move a corner by less than this.
static const double SPARE_PIXELS = 1;

trp_vec2 trp_direction_of(float radians) {
    mat3 turn;
    glm_rotate2d_make(turn, radians);
    const trp_vec2 along = {turn[0][0], turn[0][1]};
    // No float is a multiple of pi, so a quarter turn would otherwise lean a little and lose its pixel-exact edges.
    return fabsf(along.x * along.y) < 1e-6F ? (trp_vec2){roundf(along.x), roundf(along.y)} : along;
}

trp_gpu_shape trp_basis_split(trp_gpu_basis basis, bool flips_x, float *shear) {
    const double width = hypot((double)basis.a, (double)basis.b) * (flips_x ? -1 : 1);
    const double cosine = width != 0 ? basis.a / width : 1;
    const double sine = width != 0 ? basis.b / width : 0;
    *shear = (float)(cosine * basis.c + sine * basis.d);
    return (trp_gpu_shape){{(float)cosine, (float)sine}, {(float)width, (float)(cosine * basis.d - sine * basis.c)}};
}

trp_vec2 trp_mapping_undo(const trp_gpu_mapping *mapping, double x, double y) {
    const trp_gpu_basis view = mapping->view;
    const double determinant = (double)view.a * view.d - (double)view.b * view.c;
    x -= mapping->offset.x;
    y -= mapping->offset.y;
    return (trp_vec2){(float)(mapping->origin.x + (view.d * x - view.c * y) / determinant),
                      (float)(mapping->origin.y + (view.a * y - view.b * x) / determinant)};
}

trp_bounds trp_mapping_bounds(const trp_gpu_mapping *mapping, trp_rect pixels) {
    trp_bounds bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    const double spare = SPARE_PIXELS + (fabsf(mapping->offset.x) + fabsf(mapping->offset.y)) * 8 * FLT_EPSILON;
    for (int corner = 0; corner < 4; corner++) {
        const trp_vec2 point =
            trp_mapping_undo(mapping, corner % 2 == 0 ? pixels.x - spare : pixels.x + pixels.width + spare,
                             corner / 2 == 0 ? pixels.y - spare : pixels.y + pixels.height + spare);
        const float slack = (fabsf(point.x) + fabsf(point.y)) * 4 * FLT_EPSILON;
        if (!isfinite(slack)) {
            return (trp_bounds){-INFINITY, -INFINITY, INFINITY, INFINITY};
        }
        bounds = (trp_bounds){TRP_MIN(bounds.left, point.x - slack), TRP_MIN(bounds.top, point.y - slack),
                              TRP_MAX(bounds.right, point.x + slack), TRP_MAX(bounds.bottom, point.y + slack)};
    }
    return bounds;
}
