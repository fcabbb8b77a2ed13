#include "text/glyph_image.h"

#include "base/error.h"
#include "base/memory.h"
#include <math.h>

/// For one texel: the inked one whose ink comes nearest to it, and how far away that ink is.
typedef struct seed {
    int16_t x, y;
    float coverage;
    float distance;
} seed;

trp_result trp_glyph_image_make(const trp_allocator *allocator, trp_rect ink, float density, trp_glyph_image *image) {
    *image = (trp_glyph_image){{ink.width + 2, ink.height + 2}, NULL, {ink.x - 1, ink.y - 1}, density};
    image->texels =
        trp_allocate_zeroed(allocator, (size_t)image->size.height, (size_t)image->size.width * sizeof(trp_rgba));
    return image->texels != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

// Counting a texel's coverage as how far its ink reaches keeps the fractions of a soft edge.
static inline void consider(seed *own, int32_t x, int32_t y, const seed *other, float radius) {
    if (other->distance < radius && own->distance > -1 && (other->x != own->x || other->y != own->y)) {
        const float across = (float)(x - other->x);
        const float down = (float)(y - other->y);
        const float distance = sqrtf(across * across + down * down) - other->coverage;
        *own = distance < own->distance ? (seed){other->x, other->y, other->coverage, distance} : *own;
    }
}

// One pass of a vector distance transform, down the image for a `step` of 1 and up it for -1. It leaves the border.
static void sweep(seed *seeds, trp_size size, int32_t step, float radius) {
    for (int32_t y = step > 0 ? 1 : size.height - 2; y > 0 && y < size.height - 1; y += step) {
        seed *row = seeds + (ptrdiff_t)y * size.width;
        const seed *before = row - (ptrdiff_t)step * size.width;
        for (int32_t x = 1; x < size.width - 1; x++) {
            consider(&row[x], x, y, &row[x - 1], radius);
            for (int32_t beside = -1; beside <= 1; beside++) {
                consider(&row[x], x, y, &before[x + beside], radius);
            }
        }
        for (int32_t x = size.width - 2; x > 0; x--) {
            consider(&row[x], x, y, &row[x + 1], radius);
        }
    }
}

// Returns whether every texel is clear or opaque.
static bool plant(const trp_glyph_image *glyph, int32_t margin, trp_size size, seed *seeds) {
    bool is_hard = true;
    for (int32_t y = 0; y < size.height; y++) {
        for (int32_t x = 0; x < size.width; x++) {
            const trp_point from = {x - margin, y - margin};
            const bool inside = from.x >= 0 && from.y >= 0 && from.x < glyph->size.width && from.y < glyph->size.height;
            const uint8_t alpha = inside ? glyph->texels[(ptrdiff_t)from.y * glyph->size.width + from.x].a : 0;
            const float coverage = (float)alpha / UINT8_MAX;
            *seeds++ = (seed){(int16_t)x, (int16_t)y, coverage, alpha > 0 ? -coverage : INFINITY};
            is_hard &= alpha == 0 || alpha == UINT8_MAX;
        }
    }
    return is_hard;
}

trp_result trp_glyph_image_dilate(const trp_allocator *allocator, const trp_glyph_image *glyph, float radius,
                                  bool keeps_hard, trp_glyph_image *grown) {
    const int32_t reach = (int32_t)ceilf(radius);
    const trp_rect ink = {glyph->corner.x - reach, glyph->corner.y - reach, glyph->size.width + 2 * reach,
                          glyph->size.height + 2 * reach};
    const size_t count = (size_t)(ink.width + 2) * (size_t)(ink.height + 2);
    seed *seeds = trp_allocate(allocator, count, sizeof *seeds);
    const trp_result result =
        seeds != NULL ? trp_glyph_image_make(allocator, ink, glyph->density, grown) : TRP_ERROR_OUT_OF_MEMORY;
    if (result == TRP_OK) {
        const bool is_hard = plant(glyph, reach + 1, grown->size, seeds) && keeps_hard;
        sweep(seeds, grown->size, 1, radius);
        sweep(seeds, grown->size, -1, radius);
        for (size_t i = 0; i < count; i++) {
            const float depth = radius - seeds[i].distance;
            const float coverage = is_hard ? (float)(depth >= 0.5F) : TRP_MIN(TRP_MAX(depth, 0), 1);
            grown->texels[i] = trp_white((uint8_t)lrintf(coverage * UINT8_MAX));
        }
    }
    trp_free(allocator, seeds);
    return result;
}
