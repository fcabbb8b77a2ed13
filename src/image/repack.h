// Repacking: cutting the frames out of a decoded image that cannot be drawn from as it is, each into a rectangle of its
// own in a new one. That makes polygons, mirrored frames and glyphs in one channel ordinary frames to all that follows.
// No struct here has padding, since their bytes are part of a cache key.
#ifndef TRP_REPACK_H
#define TRP_REPACK_H

#include "image/channels.h"
#include <troupe/image.h>

/// In the pixels of the image as it was decoded.
typedef struct trp_triangle {
    trp_vec2 corners[3];
} trp_triangle;

enum { TRP_MIRROR_X = 1, TRP_MIRROR_Y = 2 };

typedef struct trp_part {
    trp_rect from; ///< What lies outside the image is transparent.
    trp_point to;
    uint32_t mirrors;
    uint32_t first_triangle, triangle_count; ///< If there are any, only the pixels that they cover are taken.
    trp_channels channels;
} trp_part;

struct trp_repack {
    trp_size size; ///< Of the new image, which holds every part.
    uint32_t part_count, triangle_count;
    trp_part parts[]; ///< The triangles follow them.
};

static inline size_t trp_repack_size(size_t part_count, size_t triangle_count) {
    return sizeof(trp_repack) + part_count * sizeof(trp_part) + triangle_count * sizeof(trp_triangle);
}

/// All of it, or nothing for null.
static inline trp_bytes trp_repack_bytes(const trp_repack *repack) {
    return (trp_bytes){repack, repack != NULL ? trp_repack_size(repack->part_count, repack->triangle_count) : 0};
}

/// Replaces the picture, which is destroyed on failure too.
trp_result trp_repack_apply(const trp_repack *repack, trp_picture *picture);

#endif
