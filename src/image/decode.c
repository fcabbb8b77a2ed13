#include "image/decode.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/jpeg.h"
#include "image/png.h"
#include "image/stb.h"
#include <string.h>

struct trp_canvas {
    const trp_read_options *options;
    trp_picture picture;
};

// A JPEG spends at least a bit on each block of 8 x 8 samples, and a sample may stand for several pixels.
enum { JPEG_PIXELS_PER_BYTE = 8 * 64 * 4 };

bool trp_is_image(trp_bytes file) {
    return trp_is_png(file) || (file.size >= 3 && memcmp(file.data, "\xff\xd8\xff", 3) == 0);
}

trp_result trp_check_image_size(const trp_limits *limits, trp_size size) {
    if (size.width <= 0 || size.height <= 0) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "is %d x %d, so has no pixels", size.width, size.height);
    }
    if (size.width > limits->image_side || size.height > limits->image_side) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "is %d x %d, over the limit image_side of %d", size.width, size.height,
                        limits->image_side);
    }
    return TRP_OK;
}

trp_result trp_canvas_allocate(trp_canvas *canvas, trp_size size, uint8_t **rgba) {
    TRP_NEED(canvas);
    TRP_NEED(rgba);
    TRP_TRY(trp_check_image_size(&canvas->options->limits, size));
    const trp_allocator *allocator = &canvas->options->allocator;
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
    return canvas != NULL ? &canvas->options->allocator : NULL;
}

const trp_limits *trp_canvas_limits(const trp_canvas *canvas) {
    return canvas != NULL ? &canvas->options->limits : NULL;
}

static trp_result ask_decoder(const trp_read_options *options, trp_decoder decoder, trp_bytes file,
                              trp_picture *picture) {
    if (decoder.decode == NULL) {
        return TRP_ERROR_UNSUPPORTED;
    }
    trp_canvas canvas = {.options = options};
    trp_error_set(TRP_ERROR_FORMAT, "the host's decoder failed");
    const trp_result result = decoder.decode(decoder.context, file, &canvas);
    if (result != TRP_OK) {
        trp_picture_destroy(&canvas.picture);
        return result;
    }
    *picture = canvas.picture;
    return picture->rgba != NULL ? TRP_OK : TRP_FAIL(TRP_ERROR_FORMAT, "the host's decoder made no pixels");
}

static trp_result vet_png(const trp_read_options *options, trp_bytes file, trp_size *size) {
    if (trp_png_size(file, size)) {
        TRP_TRY(trp_check_image_size(&options->limits, *size));
    }
    return trp_png_check(file);
}

static trp_result vet_jpeg(const trp_read_options *options, trp_bytes file, trp_size *size) {
    TRP_TRY(trp_jpeg_check(file));
    TRP_TRY(trp_stb_measure(&options->allocator, file, size));
    TRP_TRY(trp_check_image_size(&options->limits, *size));
    if ((uint64_t)size->width * (uint64_t)size->height / JPEG_PIXELS_PER_BYTE > file.size) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "is cut short: %zu bytes cannot hold %d x %d pixels", file.size, size->width,
                        size->height);
    }
    return TRP_OK;
}

static trp_result decode_builtin(const trp_read_options *options, trp_bytes file, trp_picture *picture) {
    if (!trp_is_image(file)) {
        return TRP_FAIL(TRP_ERROR_FORMAT, file.size == 0 ? "is empty" : "is not a PNG or JPEG image");
    }
    trp_size size = {0};
    TRP_TRY(trp_is_png(file) ? vet_png(options, file, &size) : vet_jpeg(options, file, &size));
    return trp_stb_decode(&options->allocator, file, size, picture);
}

trp_result trp_decode(const trp_read_options *options, trp_decoder first, trp_bytes file, trp_picture *picture) {
    trp_result result = ask_decoder(options, first, file, picture);
    if (result == TRP_ERROR_UNSUPPORTED) {
        result = ask_decoder(options, options->io.decoder, file, picture);
    }
    return result == TRP_ERROR_UNSUPPORTED ? decode_builtin(options, file, picture) : result;
}
