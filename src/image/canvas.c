#include "image/canvas.h"

#include "base/error.h"
#include "base/memory.h"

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
