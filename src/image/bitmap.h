// Pixels as a device wants them: premultiplied, with their mip levels.
#ifndef TRP_BITMAP_H
#define TRP_BITMAP_H

#include <troupe/image.h>

/// All zero is empty.
typedef struct trp_bitmap {
    trp_size size;
    uint32_t levels;
    uint8_t *rgba; ///< Every level, finest first, each tightly packed. Halving a side rounds down.
} trp_bitmap;

/// Applies the description's colour key and premultiplies, in place.
void trp_prepare_pixels(const trp_image_desc *options, uint8_t *rgba, size_t count);

/// Goes back to straight alpha in place, first raising alpha to max(r, g, b).
void trp_unpremultiply(uint8_t *rgba, size_t count);

/// Takes the picture's pixels over, or frees them on failure.
trp_result trp_bitmap_make(const trp_image_desc *options, trp_picture *picture, trp_bitmap *bitmap);

trp_pixels trp_bitmap_level(const trp_bitmap *bitmap, uint32_t level);

/// A rectangle of a level's texels.
trp_pixels trp_bitmap_part(const trp_bitmap *bitmap, uint32_t level, trp_rect rect);

/// The texels of a level that `changed`, in the finest level, has a part in. May be empty.
trp_rect trp_bitmap_reach(const trp_bitmap *bitmap, uint32_t level, trp_rect changed);

/// Brings the coarser levels up to date with a change in the finest.
void trp_bitmap_filter(trp_bitmap *bitmap, trp_rect changed);

/// The room that it takes in a texture: rounded up so that every level halves exactly.
trp_size trp_bitmap_texture_size(const trp_bitmap *bitmap);

/// The bytes in that many levels, the finest of `size`.
size_t trp_levels_bytes(trp_size size, uint32_t levels);

#endif
