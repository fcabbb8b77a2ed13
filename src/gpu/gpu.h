// The device, behind a ledger of its memory, uploads and time.
//
// While the device is lost, everything here succeeds and does nothing. The host's copies are the truth, and recovery
// restores the device from them, so no caller has a lost device to handle.
#ifndef TRP_GPU_H
#define TRP_GPU_H

#include "device.h"

typedef struct trp_gpu {
    trp_device *device; ///< Null between a loss and a successful recovery.
    bool lost;
    size_t budget, bytes;
    size_t uploaded; ///< Since the latest frame.
    double driver_seconds;
} trp_gpu;

/// Brackets a run of calls.
void trp_gpu_enter(trp_gpu *gpu);
void trp_gpu_leave(trp_gpu *gpu);

/// Counts `bytes` against the budget, or returns TRP_ERROR_LIMIT.
trp_result trp_gpu_claim(trp_gpu *gpu, size_t bytes);
void trp_gpu_refund(trp_gpu *gpu, size_t bytes);

/// These are the device's own calls. An object made while the device is lost is null; destroying sets it to null.
trp_result trp_gpu_create_texture(trp_gpu *gpu, trp_size size, uint32_t levels, trp_texture **texture);
void trp_gpu_destroy_texture(trp_gpu *gpu, trp_texture **texture);
trp_result trp_gpu_write_texture(trp_gpu *gpu, trp_texture *texture, uint32_t level, trp_point corner,
                                 trp_pixels pixels);
trp_result trp_gpu_create_buffer(trp_gpu *gpu, trp_stream stream, size_t bytes, trp_buffer **buffer);
void trp_gpu_destroy_buffer(trp_gpu *gpu, trp_buffer **buffer);
trp_result trp_gpu_write_buffer(trp_gpu *gpu, trp_buffer *buffer, size_t offset, trp_bytes bytes);
trp_result trp_gpu_draw(trp_gpu *gpu, const trp_pass *pass);
trp_result trp_gpu_read(trp_gpu *gpu, uint8_t *rgba, size_t stride);
trp_result trp_gpu_finish(trp_gpu *gpu);
trp_result trp_gpu_create_target(trp_gpu *gpu, trp_size size, trp_texture **texture);
trp_result trp_gpu_create_download(trp_gpu *gpu, trp_texture *target, trp_size size, trp_download **download);
void trp_gpu_destroy_download(trp_gpu *gpu, trp_download **download);
trp_result trp_gpu_read_download(trp_gpu *gpu, trp_download *download, double seconds, uint8_t *rgba);
trp_result trp_gpu_create_shader(trp_gpu *gpu, const trp_effect_desc *desc, trp_shader **shader);
void trp_gpu_destroy_shader(trp_gpu *gpu, trp_shader **shader);
trp_result trp_gpu_compile(trp_gpu *gpu, trp_features features, trp_shader *effect);
trp_result trp_gpu_compile_sorter(trp_gpu *gpu, bool waits);
trp_result trp_gpu_save_cache(trp_gpu *gpu, trp_byte_array *cache);
trp_result trp_gpu_load_cache(trp_gpu *gpu, trp_bytes cache);

#endif
