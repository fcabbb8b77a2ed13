#include "cpu/texture.h"

#include "base/bits.h"
#include "base/error.h"

enum { LINE_TEXELS = TRP_CACHE_LINE / sizeof(uint32_t) };

// Sprites are walked down their columns. With rows a power of two apart, all would compete for one set of the cache.
static int32_t spread_over_sets(int32_t stride) {
    return stride % (8 * LINE_TEXELS) == 0 ? stride + LINE_TEXELS : stride;
}

int32_t trp_cpu_canvas_stride(int32_t width) {
    return spread_over_sets((width + TRP_CPU_MOST_LANES + LINE_TEXELS - 1) / LINE_TEXELS * LINE_TEXELS);
}

static size_t texels_in(const trp_texture *texture, uint32_t level) {
    return (size_t)texture->levels[level].stride * (size_t)(texture->size.height >> level);
}

// Gives a texture that has its size and strides a block to live in.
static trp_result allocate(const trp_allocator *allocator, trp_texture shape, uint32_t levels, trp_texture **texture) {
    if (TRP_MAX(shape.size.width, shape.size.height) > TRP_CPU_LARGEST_SIDE) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "a texture of %d x %d is past the device's limit of %d a side",
                        shape.size.width, shape.size.height, TRP_CPU_LARGEST_SIDE);
    }
    size_t texels = LINE_TEXELS + 2 * TRP_CPU_MOST_LANES;
    for (uint32_t level = 0; level < levels; level++) {
        texels += texels_in(&shape, level);
    }
    trp_texture *made = trp_allocate(allocator, sizeof shape / sizeof(uint32_t) + texels, sizeof(uint32_t));
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    uint32_t *next = (uint32_t *)(made + 1) + TRP_CPU_MOST_LANES;
    next += (0 - (uintptr_t)next) % TRP_CACHE_LINE / sizeof *next;
    for (uint32_t level = 0; level < levels; level++) {
        shape.levels[level].texels = next;
        next += texels_in(&shape, level);
    }
    *made = shape;
    *texture = made;
    return TRP_OK;
}

trp_result trp_cpu_texture_create(const trp_allocator *allocator, trp_size size, uint32_t levels,
                                  trp_texture **texture) {
    trp_texture shape = {size};
    levels = TRP_MIN(levels, (uint32_t)TRP_CPU_MOST_LEVELS);
    for (uint32_t level = 0; level < levels; level++) {
        shape.levels[level].stride = spread_over_sets(size.width >> level);
    }
    return allocate(allocator, shape, levels, texture);
}

trp_result trp_cpu_target_create(const trp_allocator *allocator, trp_size size, trp_texture **target) {
    TRP_TRY(allocate(allocator, (trp_texture){size, {{.stride = trp_cpu_canvas_stride(size.width)}}}, 1, target));
    memset((*target)->levels[0].texels, 0, texels_in(*target, 0) * sizeof(uint32_t));
    return TRP_OK;
}

void trp_cpu_texture_write(trp_texture *texture, uint32_t level, trp_point corner, const trp_pixels *pixels) {
    const trp_cpu_plane plane = texture->levels[level];
    for (int32_t y = 0; y < pixels->height; y++) {
        memcpy(plane.texels + (ptrdiff_t)(corner.y + y) * plane.stride + corner.x,
               pixels->rgba + (size_t)y * pixels->stride, (size_t)pixels->width * sizeof *plane.texels);
    }
}

void trp_cpu_texture_read(const trp_texture *texture, uint8_t *rgba, size_t stride) {
    const trp_cpu_plane plane = texture->levels[0];
    for (int32_t y = 0; y < texture->size.height; y++) {
        memcpy(rgba + (size_t)y * stride, plane.texels + (ptrdiff_t)y * plane.stride,
               (size_t)texture->size.width * sizeof *plane.texels);
    }
}
