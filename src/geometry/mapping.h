// Turning, scaling and moving points of the plane, as the vertex shader does.
#ifndef TRP_MAPPING_H
#define TRP_MAPPING_H

#include "base/memory.h"
#include "gpu_layout.h"

typedef struct trp_bounds {
    float left, top, right, bottom;
} trp_bounds;

/// How far a point is outside some bounds, along the axis where that is more; 0 or less if it is inside.
static inline float trp_distance_outside(const trp_bounds *bounds, trp_vec2 point) {
    return TRP_MAX(TRP_MAX(bounds->left - point.x, point.x - bounds->right),
                   TRP_MAX(bounds->top - point.y, point.y - bounds->bottom));
}

static inline bool trp_same_vector(trp_vec2 a, trp_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static inline trp_vec2 trp_sum_of(trp_vec2 a, trp_vec2 b) {
    return (trp_vec2){a.x + b.x, a.y + b.y};
}

/// The cosine and sine of an angle. Those of quarter turns are exact.
trp_vec2 trp_direction_of(float radians);

static inline trp_gpu_basis trp_basis_of_shape(trp_gpu_shape shape) {
    const trp_vec2 along = shape.direction;
    const trp_vec2 scale = shape.scale;
    return (trp_gpu_basis){along.x * scale.x, along.y * scale.x, -along.y * scale.y, along.x * scale.y};
}

/// Scaling, then turning clockwise.
static inline trp_gpu_basis trp_basis_of(float radians, trp_vec2 scale) {
    if (radians == 0) {
        return (trp_gpu_basis){scale.x, 0, 0, scale.y};
    }
    return trp_basis_of_shape((trp_gpu_shape){trp_direction_of(radians), scale});
}

/// Splits a basis into a shape and a shear. `flips_x` says whether the x scale is to be negative.
trp_gpu_shape trp_basis_split(trp_gpu_basis basis, bool flips_x, float *shear);

static inline bool trp_basis_mirrors(trp_gpu_basis basis) {
    return (double)basis.a * basis.d < (double)basis.b * basis.c;
}

static inline bool trp_basis_equals(trp_gpu_basis basis, trp_gpu_basis other) {
    return basis.a == other.a && basis.b == other.b && basis.c == other.c && basis.d == other.d;
}

static inline bool trp_basis_is_identity(trp_gpu_basis basis) {
    return basis.a == 1 && basis.b == 0 && basis.c == 0 && basis.d == 1;
}

static inline trp_vec2 trp_basis_apply(trp_gpu_basis basis, trp_vec2 point) {
    return (trp_vec2){basis.a * point.x + basis.c * point.y, basis.b * point.x + basis.d * point.y};
}

/// The pixel of a point that is `shift` away from a position in a layer.
static inline trp_vec2 trp_mapping_apply(const trp_gpu_mapping *mapping, trp_vec2 position, trp_vec2 shift) {
    const trp_vec2 pixel = trp_basis_apply(
        mapping->view, (trp_vec2){position.x - mapping->origin.x + shift.x, position.y - mapping->origin.y + shift.y});
    return (trp_vec2){pixel.x + mapping->offset.x, pixel.y + mapping->offset.y};
}

/// From a pixel back to a layer's coordinates.
trp_vec2 trp_mapping_undo(const trp_gpu_mapping *mapping, double x, double y);

/// Bounds, in a layer's coordinates, on all that can be drawn in those pixels.
trp_bounds trp_mapping_bounds(const trp_gpu_mapping *mapping, trp_rect pixels);

#endif
