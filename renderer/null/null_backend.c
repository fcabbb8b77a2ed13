#include "null/null_backend.h"

#include "base/error.h"
#include "base/memory.h"
#include <math.h>
#include <string.h>

enum { LARGEST_SIDE = 16384, MOST_TEXELS = 1 << 27 };

/// Nothing reads the bytes, so they are filled as a staging buffer is: one write after another.
struct trp_buffer {
    size_t size, next;
    uint8_t bytes[];
};

/// Targets and their copies hold the colour that they were cleared to.
struct trp_texture {
    uint8_t background[4];
};

struct trp_download {
    trp_size size;
    trp_texture copy;
};

typedef struct null_device {
    trp_device device;
    trp_allocator allocator;
    trp_download capture;
} null_device;

static const trp_allocator *allocator_of(trp_device *device) {
    return &((null_device *)device)->allocator;
}

static void destroy(trp_device *device) {
    const trp_allocator allocator = *allocator_of(device);
    trp_free(&allocator, device);
}

static trp_result create_texture(trp_device *device, trp_size size, uint32_t levels, trp_texture **texture) {
    (void)size;
    (void)levels;
    *texture = TRP_NEW(allocator_of(device), trp_texture);
    return *texture != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

static void destroy_texture(trp_device *device, trp_texture *texture) {
    trp_free(allocator_of(device), texture);
}

static trp_result write_texture(trp_device *device, trp_texture *texture, uint32_t level, trp_point corner,
                                const trp_pixels *pixels) {
    (void)device;
    (void)texture;
    (void)level;
    (void)corner;
    (void)pixels;
    return TRP_OK;
}

static trp_result create_buffer(trp_device *device, trp_stream stream, size_t bytes, trp_buffer **buffer) {
    (void)stream;
    *buffer = trp_allocate(allocator_of(device), 1, sizeof **buffer + bytes);
    if (*buffer == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    **buffer = (trp_buffer){.size = bytes};
    return TRP_OK;
}

static void destroy_buffer(trp_device *device, trp_buffer *buffer) {
    trp_free(allocator_of(device), buffer);
}

static trp_result write_buffer(trp_device *device, trp_buffer *buffer, size_t offset, trp_bytes bytes) {
    (void)device;
    if (offset > buffer->size || bytes.size > buffer->size - offset) {
        return TRP_FAIL(TRP_ERROR_DEVICE, "a write ends outside its buffer");
    }
    buffer->next = bytes.size <= buffer->size - buffer->next ? buffer->next : 0;
    memcpy(buffer->bytes + buffer->next, bytes.data, bytes.size);
    buffer->next += bytes.size;
    return TRP_OK;
}

static trp_result draw(trp_device *device, const trp_pass *pass) {
    trp_download *capture = &((null_device *)device)->capture;
    trp_texture *target = pass->target != NULL ? pass->target : &capture->copy;
    capture->size = pass->size;
    for (size_t i = 0; !pass->keeps && i < TRP_COUNT_OF(target->background); i++) {
        target->background[i] = (uint8_t)lrintf(pass->clear[i] * 255);
    }
    return TRP_OK;
}

static trp_result paint(const trp_download *from, uint8_t *rgba, size_t stride) {
    for (size_t y = 0; y < (size_t)from->size.height; y++) {
        for (size_t x = 0; x < (size_t)from->size.width; x++) {
            memcpy(rgba + y * stride + x * 4, from->copy.background, sizeof from->copy.background);
        }
    }
    return TRP_OK;
}

static trp_result read_capture(trp_device *device, uint8_t *rgba, size_t stride) {
    return paint(&((null_device *)device)->capture, rgba, stride);
}

static trp_result create_target(trp_device *device, trp_size size, trp_texture **texture) {
    return create_texture(device, size, 1, texture);
}

static trp_result create_download(trp_device *device, trp_texture *target, trp_size size, trp_download **download) {
    *download = trp_duplicate(allocator_of(device), &(trp_download){size, *target}, sizeof **download);
    return *download != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

static void destroy_download(trp_device *device, trp_download *download) {
    trp_free(allocator_of(device), download);
}

static trp_result read_download(trp_device *device, trp_download *download, double seconds, uint8_t *rgba) {
    (void)device;
    (void)seconds;
    return paint(download, rgba, (size_t)download->size.width * 4);
}

static trp_result create_shader(trp_device *device, const trp_effect_desc *desc, trp_shader **shader) {
    (void)desc;
    *shader = trp_allocate(allocator_of(device), 1, 1);
    return *shader != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

static void destroy_shader(trp_device *device, trp_shader *shader) {
    trp_free(allocator_of(device), shader);
}

static trp_result finish(trp_device *device) {
    (void)device;
    return TRP_OK;
}

trp_result trp_null_open(const trp_device_options *options, trp_device **device) {
    static const trp_device_ops ops = {
        .destroy = destroy,
        .create_texture = create_texture,
        .destroy_texture = destroy_texture,
        .write_texture = write_texture,
        .create_buffer = create_buffer,
        .destroy_buffer = destroy_buffer,
        .write_buffer = write_buffer,
        .draw = draw,
        .read = read_capture,
        .finish = finish,
        .create_target = create_target,
        .create_download = create_download,
        .destroy_download = destroy_download,
        .read_download = read_download,
        .create_shader = create_shader,
        .destroy_shader = destroy_shader,
    };
    if (options->has_index && options->index != 0) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "there is no device %u; there is 1", options->index);
    }
    null_device *null = TRP_NEW(&options->allocator, null_device);
    if (null == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    null->allocator = options->allocator;
    null->device = (trp_device){
        .ops = &ops,
        .info = {.backend = TRP_BACKEND_NULL, .max_image_side = LARGEST_SIDE, .name = "null"},
        .max_target_side = LARGEST_SIDE,
        .max_buffer_texels = MOST_TEXELS,
        .page_slots = TRP_PAGE_SLOTS,
        .subpixel_bits = TRP_FINE_SUBPIXEL_BITS,
        .write_cost_bytes = 256,
        .most_writes = SIZE_MAX,
        .variants = TRP_VARIANTS_INLINE,
    };
    *device = &null->device;
    return TRP_OK;
}
