#include "image/source.h"

#include "base/error.h"
#include "base/map.h"
#include "image/repack.h"
#include <string.h>

trp_result trp_pixels_check(const trp_pixels *pixels) {
    if (pixels->rgba == NULL || pixels->width <= 0 || pixels->height <= 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "pixels need data and a size, which is %d x %d", pixels->width,
                        pixels->height);
    }
    if (trp_pixels_stride(pixels) < (size_t)pixels->width * 4) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a stride of %zu bytes is less than a row of %d pixels", pixels->stride,
                        pixels->width);
    }
    return TRP_OK;
}

trp_result trp_image_desc_check(const trp_image_desc *desc) {
    if (desc->url == NULL || desc->url[0] == '\0') {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "an image needs a URL, which is its name if it comes from memory");
    }
    if (desc->encoded.data == NULL && desc->encoded.size != 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "%s: the encoded bytes have a size but no data", desc->url);
    }
    if (desc->pixels.rgba == NULL && desc->pixels.width == 0 && desc->pixels.height == 0) {
        return TRP_OK;
    }
    if (desc->encoded.data != NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "%s: give encoded bytes or pixels, not both", desc->url);
    }
    return trp_pixels_check(&desc->pixels) == TRP_OK ? TRP_OK : trp_error_at(TRP_ERROR_ARGUMENT, desc->url);
}

void trp_pixels_copy(const trp_pixels *pixels, uint8_t *rows, size_t stride) {
    for (size_t y = 0; y < (size_t)pixels->height; y++) {
        memcpy(rows + y * stride, pixels->rgba + y * trp_pixels_stride(pixels), (size_t)pixels->width * 4);
    }
}

trp_result trp_image_desc_keep(trp_arena *arena, trp_image_desc *desc) {
    TRP_TRY(trp_arena_keep_text(arena, &desc->url));
    if (desc->repack != NULL) {
        desc->repack = trp_arena_copy(arena, desc->repack, trp_repack_bytes(desc->repack).size);
        TRP_TRY(desc->repack != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY);
    }
    if (desc->encoded.data != NULL) {
        desc->encoded.data = trp_arena_copy(arena, desc->encoded.data, desc->encoded.size);
        return desc->encoded.data != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
    }
    if (desc->pixels.rgba != NULL) {
        const size_t stride = (size_t)desc->pixels.width * 4;
        uint8_t *rows = trp_arena_allocate(arena, (size_t)desc->pixels.height, stride);
        if (rows == NULL) {
            return TRP_ERROR_OUT_OF_MEMORY;
        }
        trp_pixels_copy(&desc->pixels, rows, stride);
        desc->pixels.rgba = rows;
        desc->pixels.stride = stride;
    }
    return TRP_OK;
}

uint64_t trp_image_desc_fingerprint(const trp_image_desc *desc) {
    if (!trp_image_desc_has_content(desc)) {
        return 0;
    }
    const trp_pixels *pixels = &desc->pixels;
    uint64_t hash = trp_hash(0, desc->encoded);
    for (size_t y = 0; y < (size_t)pixels->height; y++) {
        hash = trp_hash(hash, (trp_bytes){pixels->rgba + y * trp_pixels_stride(pixels), (size_t)pixels->width * 4});
    }
    return hash | 1;
}
