// From a GIF's pictures to frames, as a browser shows them. stb_image 2.27 disposes of pictures wrongly, and does not
// notice one that ends early.
#include "base/rect.h"
#include "image/codec.h"
#include "image/gif.h"
#include "image/lzw.h"
#include "image/source.h"
#include <string.h>

/// A frame's pixels, in the image.
typedef struct surface {
    uint8_t *rgba;
    trp_size size;
    size_t stride;
} surface;

static bool recognises(trp_bytes file) {
    return file.size >= 6 && (memcmp(file.data, "GIF87a", 6) == 0 || memcmp(file.data, "GIF89a", 6) == 0);
}

static trp_result measure(const trp_allocator *allocator, trp_bytes file, trp_size *size) {
    (void)allocator;
    trp_gif gif;
    TRP_TRY(trp_gif_open(file, &gif));
    *size = gif.grid.frame;
    return TRP_OK;
}

static trp_rect part_in(surface frame, trp_rect rect) {
    return trp_rect_overlap(rect, (trp_rect){0, 0, frame.size.width, frame.size.height});
}

static uint8_t *row_of(surface frame, trp_rect part, size_t y) {
    return frame.rgba + ((size_t)part.y + y) * frame.stride + (size_t)part.x * 4;
}

// An interlaced picture stores every eighth row, and then those halfway between, three times over.
static size_t stored_row(const trp_gif_picture *picture, size_t y) {
    const size_t height = (size_t)picture->rect.height;
    const size_t step = y % 2 != 0 ? 2 : y % 4 != 0 ? 4 : 8;
    return !picture->interlaced ? y : (y % 8 != 0 ? (height + step - 1) / step : 0) + y / step;
}

static trp_result paint_indexes(const trp_gif_picture *picture, const uint8_t *indexes, surface frame) {
    const trp_rect part = part_in(frame, picture->rect);
    for (size_t y = 0; y < (size_t)part.height; y++) {
        const uint8_t *from = indexes + stored_row(picture, y) * (size_t)picture->rect.width;
        uint8_t *to = row_of(frame, part, y);
        for (size_t x = 0; x < (size_t)part.width; x++) {
            if (!picture->has_transparent_index || from[x] != picture->transparent_index) {
                TRP_TRY(trp_check_color_index(from[x], picture->palette.size / 3));
                memcpy(to + x * 4, (const uint8_t *)picture->palette.data + (size_t)from[x] * 3, 3);
                to[x * 4 + 3] = UINT8_MAX;
            }
        }
    }
    return TRP_OK;
}

static trp_result paint(const trp_allocator *allocator, const trp_gif_picture *picture, size_t number, surface frame) {
    const uint32_t count = (uint32_t)picture->rect.width * (uint32_t)picture->rect.height;
    if (count == 0) {
        return TRP_OK;
    }
    uint8_t *indexes = trp_allocate(allocator, count, 1);
    if (indexes == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    const trp_result result = trp_lzw_unpack(picture->packed, picture->index_bits, indexes, count)
                                  ? paint_indexes(picture, indexes, frame)
                                  : TRP_FAIL(TRP_ERROR_FORMAT, "is damaged or cut short in picture %zu", number);
    trp_free(allocator, indexes);
    return result;
}

static trp_result compose(trp_gif gif, trp_canvas *canvas) {
    const trp_size size = trp_frame_grid_size(gif.grid);
    surface image = {NULL, size, (size_t)size.width * 4};
    TRP_TRY(trp_canvas_allocate(canvas, size, &image.rgba));
    // The next frame starts as the last that was not undone, less what that one clears.
    trp_pixels kept = {NULL, gif.grid.frame.width, 0, image.stride};
    trp_rect cleared = {0};
    for (size_t i = 0; i < gif.grid.count; i++) {
        const trp_gif_picture picture = trp_gif_next(&gif);
        const surface frame = {row_of(image, trp_frame_grid_rect(gif.grid, i), 0), gif.grid.frame, image.stride};
        trp_pixels_copy(&kept, frame.rgba, frame.stride);
        for (size_t y = 0; y < (size_t)cleared.height; y++) {
            memset(row_of(frame, cleared, y), 0, (size_t)cleared.width * 4);
        }
        TRP_TRY(paint(trp_canvas_allocator(canvas), &picture, i, frame));
        if (picture.disposal != TRP_GIF_RESTORE) {
            kept = (trp_pixels){frame.rgba, frame.size.width, frame.size.height, frame.stride};
            cleared = picture.disposal == TRP_GIF_CLEAR ? part_in(frame, picture.rect) : (trp_rect){0};
        }
    }
    return TRP_OK;
}

static trp_result open_checked(trp_bytes file, const trp_canvas *canvas, trp_gif *gif) {
    TRP_TRY(trp_gif_open(file, gif));
    TRP_TRY(trp_check_image_size(canvas->how, gif->grid.frame));
    return gif->pixel_count / TRP_LZW_BEST_PACKING > file.size ? trp_fail_to_hold(file.size, gif->grid.frame) : TRP_OK;
}

static trp_result decode(trp_bytes file, trp_canvas *canvas) {
    trp_gif gif;
    TRP_TRY(open_checked(file, canvas, &gif));
    gif.grid.count = 1;
    return compose(gif, canvas);
}

static trp_result decode_frames(trp_bytes file, trp_canvas *canvas) {
    trp_gif gif;
    TRP_TRY(open_checked(file, canvas, &gif));
    const trp_limits *limits = trp_canvas_limits(canvas);
    TRP_TRY(trp_frame_grid_check(gif.grid, limits));
    // Only pictures that stick out of their frames can have more pixels than the image.
    if (gif.pixel_count > (uint64_t)limits->image_side * (uint64_t)limits->image_side) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "has %.0f pixels, more than fit in the limit image_side of %d",
                        (double)gif.pixel_count, limits->image_side);
    }
    return compose(gif, canvas);
}

const trp_codec trp_codec_gif = {recognises, measure, decode, decode_frames, .measures_whole_file = true};
