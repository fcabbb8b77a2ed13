// Checking a shape, and cutting it into the pieces that are drawn.
#ifndef TRP_TESSELLATION_H
#define TRP_TESSELLATION_H

#include "geometry/polygon.h"
#include "gpu_layout.h"
#include <troupe/shape.h>
#include <troupe/sprite.h>

/// One shape's part of a tessellation.
typedef struct trp_tessellated {
    trp_gpu_box box;
    uint32_t pieces;     ///< 0 if it shows nothing.
    size_t first, count; ///< Its records.
} trp_tessellated;

/// The shapes of one public call, and room to work in. All zero is empty.
typedef struct trp_tessellation {
    TRP_ARRAY(trp_tessellated) shapes;
    TRP_ARRAY(trp_gpu_piece) records;
    size_t run_texels, more_pieces; ///< What they take of a table, and beyond one sprite each.
    TRP_ARRAY(trp_sprite) sprites;
    TRP_ARRAY(trp_vec2) points;
    trp_triangulation fill;
} trp_tessellation;

static inline void trp_tessellation_clear(trp_tessellation *made) {
    made->shapes.count = made->records.count = made->run_texels = made->more_pieces = 0;
}

/// Adds a shape, of which it reads the fields before `position`. Fails as trp_shape_create() does.
trp_result trp_tessellate(trp_tessellation *made, const trp_allocator *allocator, const trp_shape *shape);

void trp_tessellation_free(trp_tessellation *made, const trp_allocator *allocator);

#endif
