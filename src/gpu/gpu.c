#include "gpu/gpu.h"

#include "base/error.h"
#include "base/os.h"

// The null device's work stands for the library's own share, so it is not driver time.
static void start_timing(trp_gpu *gpu) {
    if (gpu->device->info.backend != TRP_BACKEND_NULL) {
        gpu->driver_seconds -= trp_os_seconds();
    }
}

static trp_result stop_timing(trp_gpu *gpu, trp_result result) {
    if (gpu->device->info.backend != TRP_BACKEND_NULL) {
        gpu->driver_seconds += trp_os_seconds();
    }
    gpu->lost |= result == TRP_ERROR_DEVICE_LOST;
    return result == TRP_ERROR_DEVICE_LOST ? TRP_OK : result;
}

// Makes one of the device's calls, unless it is lost or has no such call.
#define CALL(gpu, operation, ...)                                                                                      \
    ((gpu)->lost || (gpu)->device->ops->operation == NULL                                                              \
         ? TRP_OK                                                                                                      \
         : (start_timing(gpu), stop_timing(gpu, (gpu)->device->ops->operation(__VA_ARGS__))))

static void bracket(trp_gpu *gpu, void (*operation)(trp_device *)) {
    if (operation != NULL) {
        start_timing(gpu);
        operation(gpu->device);
        stop_timing(gpu, TRP_OK);
    }
}

void trp_gpu_enter(trp_gpu *gpu) {
    bracket(gpu, gpu->device != NULL ? gpu->device->ops->enter : NULL);
}

void trp_gpu_leave(trp_gpu *gpu) {
    bracket(gpu, gpu->device != NULL ? gpu->device->ops->leave : NULL);
}

trp_result trp_gpu_claim(trp_gpu *gpu, size_t bytes) {
    if (bytes > gpu->budget - gpu->bytes) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "needs %zu bytes on the device, but %zu of the gpu_budget of %zu are in use",
                        bytes, gpu->bytes, gpu->budget);
    }
    gpu->bytes += bytes;
    return TRP_OK;
}

void trp_gpu_refund(trp_gpu *gpu, size_t bytes) {
    gpu->bytes -= bytes;
}

trp_result trp_gpu_create_texture(trp_gpu *gpu, trp_size size, uint32_t levels, trp_texture **texture) {
    *texture = NULL;
    return CALL(gpu, create_texture, gpu->device, size, levels, texture);
}

void trp_gpu_destroy_texture(trp_gpu *gpu, trp_texture **texture) {
    if (*texture != NULL) {
        gpu->device->ops->destroy_texture(gpu->device, *texture);
        *texture = NULL;
    }
}

trp_result trp_gpu_write_texture(trp_gpu *gpu, trp_texture *texture, uint32_t level, trp_point corner,
                                 trp_pixels pixels) {
    if (pixels.width == 0 || pixels.height == 0) {
        return TRP_OK;
    }
    gpu->uploaded += (size_t)pixels.width * (size_t)pixels.height * 4;
    return CALL(gpu, write_texture, gpu->device, texture, level, corner, &pixels);
}

trp_result trp_gpu_create_buffer(trp_gpu *gpu, trp_stream stream, size_t bytes, trp_buffer **buffer) {
    *buffer = NULL;
    return CALL(gpu, create_buffer, gpu->device, stream, bytes, buffer);
}

void trp_gpu_destroy_buffer(trp_gpu *gpu, trp_buffer **buffer) {
    if (*buffer != NULL) {
        gpu->device->ops->destroy_buffer(gpu->device, *buffer);
        *buffer = NULL;
    }
}

trp_result trp_gpu_write_buffer(trp_gpu *gpu, trp_buffer *buffer, size_t offset, trp_bytes bytes) {
    gpu->uploaded += bytes.size;
    return CALL(gpu, write_buffer, gpu->device, buffer, offset, bytes);
}

trp_result trp_gpu_draw(trp_gpu *gpu, const trp_pass *pass) {
    return CALL(gpu, draw, gpu->device, pass);
}

trp_result trp_gpu_read(trp_gpu *gpu, uint8_t *rgba, size_t stride) {
    return CALL(gpu, read, gpu->device, rgba, stride);
}

trp_result trp_gpu_finish(trp_gpu *gpu) {
    return CALL(gpu, finish, gpu->device);
}

trp_result trp_gpu_create_target(trp_gpu *gpu, trp_size size, trp_texture **texture) {
    *texture = NULL;
    return CALL(gpu, create_target, gpu->device, size, texture);
}

trp_result trp_gpu_create_download(trp_gpu *gpu, trp_texture *target, trp_size size, trp_download **download) {
    *download = NULL;
    return CALL(gpu, create_download, gpu->device, target, size, download);
}

void trp_gpu_destroy_download(trp_gpu *gpu, trp_download **download) {
    if (*download != NULL) {
        gpu->device->ops->destroy_download(gpu->device, *download);
        *download = NULL;
    }
}

trp_result trp_gpu_read_download(trp_gpu *gpu, trp_download *download, double seconds, uint8_t *rgba) {
    return CALL(gpu, read_download, gpu->device, download, seconds, rgba);
}

trp_result trp_gpu_create_shader(trp_gpu *gpu, const trp_effect_desc *desc, trp_shader **shader) {
    *shader = NULL;
    return CALL(gpu, create_shader, gpu->device, desc, shader);
}

void trp_gpu_destroy_shader(trp_gpu *gpu, trp_shader **shader) {
    if (*shader != NULL) {
        gpu->device->ops->destroy_shader(gpu->device, *shader);
        *shader = NULL;
    }
}

trp_result trp_gpu_compile(trp_gpu *gpu, trp_features features, trp_shader *effect) {
    return CALL(gpu, compile, gpu->device, features, effect);
}

trp_result trp_gpu_compile_sorter(trp_gpu *gpu, bool waits) {
    return CALL(gpu, compile_sorter, gpu->device, waits);
}

trp_result trp_gpu_save_cache(trp_gpu *gpu, trp_byte_array *cache) {
    return CALL(gpu, save_cache, gpu->device, cache);
}

trp_result trp_gpu_load_cache(trp_gpu *gpu, trp_bytes cache) {
    return CALL(gpu, load_cache, gpu->device, cache);
}
