#include "image/decode.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/jpeg.h"
#include "image/png.h"
#include "image/stb.h"

struct trp_canvas {
    const trp_decoding *how;
    trp_picture picture;
};

// A JPEG spends at least a bit on each block of 8 x 8 samples, and a sample may stand for several pixels.
enum { JPEG_PIXELS_PER_BYTE = 8 * 64 * 4 };

bool trp_is_image(trp_bytes file) {
    return trp_is_png(file) || trp_is_jpeg(file);
}

trp_result trp_check_image_size(const trp_decoding *how, trp_size size) {
    const trp_limits *limits = &how->options->limits;
    if (size.width <= 0 || size.height <= 0) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "is %d x %d, so has no pixels", size.width, size.height);
    }
    if (size.width > limits->image_side || size.height > limits->image_side) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "is %d x %d, over the limit image_side of %d", size.width, size.height,
                        limits->image_side);
    }
    if (how->gpu_budget > 0 && (uint64_t)size.width * (uint64_t)size.height * 4 > how->gpu_budget) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "is %d x %d, which alone is over the limit gpu_budget of %zu", size.width,
                        size.height, how->gpu_budget);
    }
    return TRP_OK;
}

trp_result trp_canvas_allocate(trp_canvas *canvas, trp_size size, uint8_t **rgba) {
    TRP_NEED(canvas);
    TRP_NEED(rgba);
    TRP_TRY(trp_check_image_size(canvas->how, size));
    const trp_allocator *allocator = &canvas->how->options->allocator;
    uint8_t *rows = trp_allocate_zeroed(allocator, (size_t)size.height, (size_t)size.width * 4);
    if (rows == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_picture_destroy(&canvas->picture);
    canvas->picture = (trp_picture){size.width, size.height, rows, *allocator};
    *rgba = rows;
    return TRP_OK;
}

const trp_allocator *trp_canvas_allocator(const trp_canvas *canvas) {
    return canvas != NULL ? &canvas->how->options->allocator : NULL;
}

const trp_limits *trp_canvas_limits(const trp_canvas *canvas) {
    return canvas != NULL ? &canvas->how->options->limits : NULL;
}

static trp_result ask_decoder(const trp_decoding *how, trp_decoder decoder, trp_bytes file, trp_picture *picture) {
    if (decoder.decode == NULL) {
        return TRP_ERROR_UNSUPPORTED;
    }
    trp_canvas canvas = {how};
    trp_error_set(TRP_ERROR_FORMAT, "the host's decoder failed");
    const trp_result result = decoder.decode(decoder.context, file, &canvas);
    if (result != TRP_OK) {
        trp_picture_destroy(&canvas.picture);
        return result;
    }
    *picture = canvas.picture;
    return picture->rgba != NULL ? TRP_OK : TRP_FAIL(TRP_ERROR_FORMAT, "the host's decoder made no pixels");
}

static trp_result decode_png(const trp_decoding *how, trp_bytes file, trp_picture *picture) {
    trp_size size = {0};
    if (trp_png_size(file, &size)) {
        TRP_TRY(trp_check_image_size(how, size));
    }
    TRP_TRY(trp_png_check(file));
    return trp_stb_decode(&how->options->allocator, file, size, picture);
}

// The size is the upright one.
static trp_result measure_jpeg(const trp_allocator *allocator, trp_bytes file, trp_size *size,
                               trp_exif_orientation *orientation) {
    trp_size stored = {0};
    TRP_TRY(trp_jpeg_check(file, orientation));
    TRP_TRY(trp_stb_measure(allocator, file, &stored));
    *size = orientation->swapped ? (trp_size){stored.height, stored.width} : stored;
    return TRP_OK;
}

static trp_result decode_jpeg(const trp_decoding *how, trp_bytes file, trp_picture *picture) {
    trp_size size = {0};
    trp_exif_orientation orientation = {0};
    TRP_TRY(measure_jpeg(&how->options->allocator, file, &size, &orientation));
    TRP_TRY(trp_check_image_size(how, size));
    if ((uint64_t)size.width * (uint64_t)size.height / JPEG_PIXELS_PER_BYTE > file.size) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "is cut short: %zu bytes cannot hold %d x %d pixels", file.size, size.width,
                        size.height);
    }
    TRP_TRY(trp_stb_decode(&how->options->allocator, file, size, picture));
    return trp_exif_apply(orientation, picture);
}

trp_result trp_declared_size(const trp_allocator *allocator, trp_bytes file, trp_size *size) {
    if (trp_is_jpeg(file)) {
        return measure_jpeg(allocator, file, size, &(trp_exif_orientation){0});
    }
    return trp_is_png(file) && trp_png_size(file, size) ? TRP_OK : TRP_ERROR_UNSUPPORTED;
}

trp_result trp_decode(const trp_decoding *how, trp_bytes file, trp_picture *picture) {
    trp_result result = ask_decoder(how, how->first, file, picture);
    if (result == TRP_ERROR_UNSUPPORTED) {
        result = ask_decoder(how, how->options->io.decoder, file, picture);
    }
    if (result != TRP_ERROR_UNSUPPORTED) {
        return result;
    }
    if (!trp_is_image(file)) {
        return TRP_FAIL(TRP_ERROR_FORMAT, file.size == 0 ? "is empty" : "is not a PNG or JPEG image");
    }
    return (trp_is_png(file) ? decode_png : decode_jpeg)(how, file, picture);
}
