#include "image/bitmap.h"

#include "base/memory.h"
#include <string.h>

static uint8_t times_alpha(uint32_t channel, uint32_t alpha) {
    const uint32_t product = channel * alpha + 128;
    return (uint8_t)((product + (product >> 8)) >> 8);
}

void trp_prepare_pixels(const trp_image_desc *options, uint8_t *rgba, size_t count) {
    const trp_rgb key = options->color_key;
    for (uint8_t *pixel = rgba; options->has_color_key && pixel < rgba + count * 4; pixel += 4) {
        if (pixel[0] == key.r && pixel[1] == key.g && pixel[2] == key.b) {
            pixel[0] = pixel[1] = pixel[2] = pixel[3] = 0;
        }
    }
    if (options->premultiplied) {
        return;
    }
    for (uint8_t *pixel = rgba; pixel < rgba + count * 4; pixel += 4) {
        pixel[0] = times_alpha(pixel[0], pixel[3]);
        pixel[1] = times_alpha(pixel[1], pixel[3]);
        pixel[2] = times_alpha(pixel[2], pixel[3]);
    }
}

static void unpremultiply_each(uint8_t *rgba, size_t count) {
    for (uint8_t *pixel = rgba; pixel < rgba + count * 4; pixel += 4) {
        const uint32_t alpha = TRP_MAX(TRP_MAX(pixel[0], pixel[1]), TRP_MAX(pixel[2], pixel[3]));
        for (int channel = 0; channel < 3 && alpha > 0 && alpha < 255; channel++) {
            pixel[channel] = (uint8_t)((pixel[channel] * 255U + alpha / 2) / alpha);
        }
        pixel[3] = (uint8_t)alpha;
    }
}

// Most runs of pixels are all opaque or clear, which a vectorised test finds.
void trp_unpremultiply(uint8_t *rgba, size_t count) {
    enum { RUN = 32 };
    for (; count >= RUN; count -= RUN, rgba += sizeof(uint32_t[RUN])) {
        uint32_t pixels[RUN];
        memcpy(pixels, rgba, sizeof pixels);
        uint32_t changing = 0;
        for (size_t i = 0; i < RUN; i++) {
            changing |= pixels[i] >> 24 == 0xff ? 0 : pixels[i];
        }
        unpremultiply_each(rgba, changing != 0 ? RUN : 0);
    }
    unpremultiply_each(rgba, count);
}

size_t trp_levels_bytes(trp_size size, uint32_t levels) {
    size_t bytes = 0;
    for (uint32_t level = 0; level < levels; level++) {
        bytes += (size_t)(size.width >> level) * (size_t)(size.height >> level) * 4;
    }
    return bytes;
}

// As many as halve exactly, or as pad the texture by at most an eighth.
static uint32_t level_count(trp_size size) {
    uint32_t levels = 1;
    while (((size.width | size.height) & ((1 << levels) - 1)) == 0 || TRP_MIN(size.width, size.height) >> levels >= 8) {
        levels++;
    }
    return levels;
}

trp_result trp_bitmap_make(const trp_image_desc *options, trp_picture *picture, trp_bitmap *bitmap) {
    const trp_size size = {picture->width, picture->height};
    const uint32_t levels = options->mipmaps ? level_count(size) : 1;
    // This also trims a block that the decoder made larger than it needed.
    if (trp_resize(&picture->allocator, &picture->rgba, trp_levels_bytes(size, levels), 1) != TRP_OK) {
        trp_picture_destroy(picture);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    *bitmap = (trp_bitmap){size, levels, picture->rgba};
    *picture = (trp_picture){0};
    trp_prepare_pixels(options, bitmap->rgba, (size_t)size.width * (size_t)size.height);
    trp_bitmap_filter(bitmap, (trp_rect){0, 0, size.width, size.height});
    return TRP_OK;
}

trp_pixels trp_bitmap_level(const trp_bitmap *bitmap, uint32_t level) {
    const int32_t width = bitmap->size.width >> level;
    return (trp_pixels){bitmap->rgba + trp_levels_bytes(bitmap->size, level), width, bitmap->size.height >> level,
                        (size_t)width * 4};
}

trp_pixels trp_bitmap_part(const trp_bitmap *bitmap, uint32_t level, trp_rect rect) {
    const trp_pixels whole = trp_bitmap_level(bitmap, level);
    return (trp_pixels){whole.rgba + (size_t)rect.y * whole.stride + (size_t)rect.x * 4, rect.width, rect.height,
                        whole.stride};
}

trp_rect trp_bitmap_reach(const trp_bitmap *bitmap, uint32_t level, trp_rect changed) {
    const int32_t left = changed.x >> level;
    const int32_t top = changed.y >> level;
    const int32_t right = TRP_MIN(((changed.x + changed.width - 1) >> level) + 1, bitmap->size.width >> level);
    const int32_t bottom = TRP_MIN(((changed.y + changed.height - 1) >> level) + 1, bitmap->size.height >> level);
    return (trp_rect){left, top, right - left, bottom - top};
}

void trp_bitmap_filter(trp_bitmap *bitmap, trp_rect changed) {
    for (uint32_t level = 1; level < bitmap->levels; level++) {
        const trp_pixels finer = trp_bitmap_level(bitmap, level - 1);
        const trp_rect rect = trp_bitmap_reach(bitmap, level, changed);
        uint8_t *texels = bitmap->rgba + trp_levels_bytes(bitmap->size, level);
        for (size_t y = (size_t)rect.y; y < (size_t)rect.y + (size_t)rect.height; y++) {
            const uint8_t *upper = finer.rgba + 2 * y * finer.stride;
            const uint8_t *lower = upper + finer.stride;
            uint8_t *row = texels + y * (size_t)(finer.width / 2) * 4;
            for (size_t i = (size_t)rect.x * 4; i < ((size_t)rect.x + (size_t)rect.width) * 4; i++) {
                const size_t from = i / 4 * 8 + i % 4;
                row[i] = (uint8_t)((upper[from] + upper[from + 4] + lower[from] + lower[from + 4] + 2) / 4);
            }
        }
    }
}

trp_size trp_bitmap_texture_size(const trp_bitmap *bitmap) {
    const int32_t mask = (1 << (bitmap->levels - 1)) - 1;
    return (trp_size){(bitmap->size.width + mask) & ~mask, (bitmap->size.height + mask) & ~mask};
}
