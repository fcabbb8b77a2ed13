// The CPU backend's calls. A pass is drawn before its call returns, so nothing is ever in flight.
#include "cpu/cpu_backend.h"

#include "base/error.h"
#include "base/os.h"
#include "base/rect.h"
#include "cpu/compositor.h"
#include <stdio.h>

enum {
    MOST_TEXELS = 1 << 27,
    MOST_USUAL_THREADS = 16,
    WRITE_COST_BYTES = 256,
};

struct trp_download {
    size_t bytes;
    uint8_t rgba[];
};

typedef struct cpu_device {
    trp_device device;
    trp_allocator allocator;
    trp_cpu_window window;
    trp_compositor compositor;
    trp_texture *capture;
} cpu_device;

static const trp_allocator *allocator_of(trp_device *device) {
    return &((cpu_device *)device)->allocator;
}

static void destroy(trp_device *device) {
    cpu_device *cpu = (cpu_device *)device;
    const trp_allocator allocator = cpu->allocator;
    if (cpu->window.close != NULL) {
        cpu->window.close(cpu->window.handle);
    }
    trp_workers_destroy(cpu->compositor.workers);
    trp_compositor_empty(&cpu->compositor);
    trp_free(&allocator, cpu->capture);
    trp_free(&allocator, cpu);
}

static trp_result create_texture(trp_device *device, trp_size size, uint32_t levels, trp_texture **texture) {
    return trp_cpu_texture_create(allocator_of(device), size, levels, texture);
}

static trp_result create_target(trp_device *device, trp_size size, trp_texture **texture) {
    return trp_cpu_target_create(allocator_of(device), size, texture);
}

static void destroy_texture(trp_device *device, trp_texture *texture) {
    trp_free(allocator_of(device), texture);
}

static trp_result write_texture(trp_device *device, trp_texture *texture, uint32_t level, trp_point corner,
                                const trp_pixels *pixels) {
    (void)device;
    trp_cpu_texture_write(texture, level, corner, pixels);
    return TRP_OK;
}

static trp_result create_buffer(trp_device *device, trp_stream stream, size_t bytes, trp_buffer **buffer) {
    (void)stream;
    *buffer = trp_allocate(allocator_of(device), 1, bytes);
    return *buffer != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

static void destroy_buffer(trp_device *device, trp_buffer *buffer) {
    trp_free(allocator_of(device), buffer);
}

static trp_result write_buffer(trp_device *device, trp_buffer *buffer, size_t offset, trp_bytes bytes) {
    (void)device;
    memcpy((char *)buffer + offset, bytes.data, bytes.size);
    return TRP_OK;
}

static trp_result draw_to(cpu_device *cpu, const trp_pass *pass, trp_output output) {
    const trp_result result = trp_compositor_draw(&cpu->compositor, pass, output);
    cpu->device.hidden = cpu->compositor.hidden;
    return result;
}

static trp_result draw_to_capture(cpu_device *cpu, const trp_pass *pass) {
    const trp_size old = cpu->capture != NULL ? cpu->capture->size : (trp_size){0};
    if (!trp_same_size(old, pass->size)) {
        trp_free(&cpu->allocator, cpu->capture);
        cpu->capture = NULL;
        TRP_TRY(trp_cpu_target_create(&cpu->allocator, pass->size, &cpu->capture));
    }
    return draw_to(cpu, pass, (trp_output){.target = cpu->capture});
}

static trp_result draw_to_window(cpu_device *cpu, const trp_pass *pass) {
    trp_cpu_target pixels = {0};
    TRP_TRY(cpu->window.acquire(cpu->window.handle, pass->size, &pixels));
    if (pixels.pixels != NULL) {
        TRP_TRY(draw_to(cpu, pass, (trp_output){.host = &pixels}));
        cpu->window.present(cpu->window.handle, pass->vsync);
    }
    return TRP_OK;
}

static trp_result draw(trp_device *device, const trp_pass *pass) {
    cpu_device *cpu = (cpu_device *)device;
    if (pass->destination == TRP_TO_TARGET || pass->destination == TRP_TO_HOST) {
        return draw_to(cpu, pass, (trp_output){pass->target, pass->host});
    }
    const bool presents = pass->destination == TRP_TO_SCREEN && cpu->window.acquire != NULL;
    return presents ? draw_to_window(cpu, pass) : draw_to_capture(cpu, pass);
}

static trp_result read_capture(trp_device *device, uint8_t *rgba, size_t stride) {
    trp_cpu_texture_read(((cpu_device *)device)->capture, rgba, stride);
    return TRP_OK;
}

static trp_result finish(trp_device *device) {
    (void)device;
    return TRP_OK;
}

static trp_result create_download(trp_device *device, trp_texture *target, trp_size size, trp_download **download) {
    const size_t stride = (size_t)size.width * 4;
    *download = trp_allocate(allocator_of(device), 1, sizeof **download + stride * (size_t)size.height);
    if (*download == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    (*download)->bytes = stride * (size_t)size.height;
    trp_cpu_texture_read(target, (*download)->rgba, stride);
    return TRP_OK;
}

static void destroy_download(trp_device *device, trp_download *download) {
    trp_free(allocator_of(device), download);
}

static trp_result read_download(trp_device *device, trp_download *download, double seconds, uint8_t *rgba) {
    (void)device;
    (void)seconds;
    memcpy(rgba, download->rgba, download->bytes);
    return TRP_OK;
}

static trp_result create_shader(trp_device *device, const trp_effect_desc *desc, trp_shader **shader) {
    (void)device;
    (void)desc;
    (void)shader;
    return TRP_FAIL(TRP_ERROR_UNSUPPORTED,
                    "an effect is a shader, which the cpu backend cannot run; ask for the auto, vulkan or gl backend");
}

static trp_device_info describe(const trp_kernels *sets, uint32_t index) {
    trp_device_info info = {TRP_BACKEND_CPU, index, .software = true, .max_image_side = TRP_CPU_LARGEST_SIDE};
    snprintf(info.name, sizeof info.name, "CPU (%s)", sets[index].name);
    return info;
}

trp_result trp_cpu_list(trp_device_info *devices, size_t capacity, size_t *count) {
    trp_kernels sets[TRP_MOST_INSTRUCTION_SETS];
    *count = trp_list_instruction_sets(sets);
    for (uint32_t i = 0; i < TRP_MIN(*count, capacity); i++) {
        devices[i] = describe(sets, i);
    }
    return TRP_OK;
}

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
};

trp_result trp_cpu_open(const trp_cpu_window *window, const trp_device_options *options, trp_device **device) {
    trp_kernels sets[TRP_MOST_INSTRUCTION_SETS];
    const size_t count = trp_list_instruction_sets(sets);
    const uint32_t index = options->has_index ? options->index : 0;
    if (index >= count) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "there is no device %u; there are %zu", index, count);
    }
    cpu_device *cpu = TRP_NEW(&options->allocator, cpu_device);
    if (cpu == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    cpu->allocator = options->allocator;
    cpu->device = (trp_device){
        .ops = &ops,
        .info = describe(sets, index),
        .max_target_side = TRP_CPU_LARGEST_SIDE,
        .max_buffer_texels = MOST_TEXELS,
        .page_slots = TRP_MOST_PAGE_SLOTS,
        .subpixel_bits = TRP_FINE_SUBPIXEL_BITS,
        .write_cost_bytes = WRITE_COST_BYTES,
        .most_writes = SIZE_MAX,
        .variants = TRP_VARIANTS_INLINE,
        .occludes = true,
    };
    const uint32_t threads =
        options->threads > 0 ? options->threads : TRP_MIN(trp_os_core_count(), (uint32_t)MOST_USUAL_THREADS);
    cpu->compositor = (trp_compositor){&cpu->allocator, sets[index], .worker_count = threads};
    const trp_result result = trp_workers_create(&cpu->allocator, options->jobs, threads, &cpu->compositor.workers);
    if (result != TRP_OK) {
        destroy(&cpu->device);
        return result;
    }
    cpu->window = window != NULL ? *window : (trp_cpu_window){0};
    *device = &cpu->device;
    return TRP_OK;
}
