// Pages and targets in host memory: premultiplied RGBA, a word for each texel.
#ifndef TRP_CPU_TEXTURE_H
#define TRP_CPU_TEXTURE_H

#include "device.h"

enum {
    TRP_CPU_LARGEST_SIDE = 16384,
    TRP_CPU_MOST_LEVELS = 15,
    /// Pixels in the widest vector. One may start or end at any texel, so a texture has this many to spare at each end.
    TRP_CPU_MOST_LANES = 16,
};

typedef struct trp_cpu_plane {
    uint32_t *texels;
    int32_t stride; ///< In texels.
} trp_cpu_plane;

struct trp_texture {
    trp_size size;
    trp_cpu_plane levels[TRP_CPU_MOST_LEVELS];
};

/// The stride of rows that are drawn to. A vector that starts at a row's last pixel reaches no other row.
int32_t trp_cpu_canvas_stride(int32_t width);

/// Each gives one block, which trp_free() ends. A target is transparent, and the other's contents are undefined.
trp_result trp_cpu_texture_create(const trp_allocator *allocator, trp_size size, uint32_t levels,
                                  trp_texture **texture);
trp_result trp_cpu_target_create(const trp_allocator *allocator, trp_size size, trp_texture **target);

void trp_cpu_texture_write(trp_texture *texture, uint32_t level, trp_point corner, const trp_pixels *pixels);

/// Copies its first level to rows that are `stride` bytes apart.
void trp_cpu_texture_read(const trp_texture *texture, uint8_t *rgba, size_t stride);

#endif
