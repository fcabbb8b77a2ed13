// The calls of device.h that are the same on troupe's device and on a host's.
#include "core.h"

#include <stdio.h>

// Memory comes back at any call, since there may never be another frame.
static void collect(trp_device *device) {
    trp_vk_core *core = trp_vk_core_of(device);
    if (core->queue_ops != NULL && core->retired.count > 0) {
        core->queue_ops->collect_frames(core, false);
    }
}

static trp_result create_texture(trp_device *device, trp_size size, uint32_t levels, trp_texture **texture) {
    collect(device);
    TRP_TRY(trp_vk_create_texture(trp_vk_core_of(device), size, levels, 0, texture));
    trp_vk_core_of(device)->texture_count++;
    return TRP_OK;
}

static trp_result create_target(trp_device *device, trp_size size, trp_texture **texture) {
    collect(device);
    TRP_TRY(trp_vk_create_target(trp_vk_core_of(device), size, texture));
    trp_vk_core_of(device)->texture_count++;
    return TRP_OK;
}

static void destroy_texture(trp_device *device, trp_texture *texture) {
    if (texture == NULL) {
        return;
    }
    trp_vk_core *core = trp_vk_core_of(device);
    trp_vk_destroy_texture(core, texture);
    if (--core->texture_count > 0) {
        collect(device);
        return;
    }
    // With nothing left to draw, a wait costs nothing, and there may be no further call.
    if (core->queue_ops != NULL) {
        core->queue_ops->collect_frames(core, true);
    }
    trp_vk_drop_spares(core);
}

static trp_result write_texture(trp_device *device, trp_texture *texture, uint32_t level, trp_point corner,
                                const trp_pixels *pixels) {
    return trp_vk_write_texture(trp_vk_core_of(device), texture, level, corner, pixels);
}

static trp_result create_buffer(trp_device *device, trp_stream stream, size_t bytes, trp_buffer **buffer) {
    collect(device);
    return trp_vk_create_stream(trp_vk_core_of(device), stream, bytes, buffer);
}

static void destroy_buffer(trp_device *device, trp_buffer *buffer) {
    trp_vk_destroy_buffer(trp_vk_core_of(device), buffer);
    collect(device);
}

static trp_result write_buffer(trp_device *device, trp_buffer *buffer, size_t offset, trp_bytes bytes) {
    return trp_vk_write_buffer(trp_vk_core_of(device), buffer, offset, bytes);
}

static trp_result create_download(trp_device *device, trp_texture *target, trp_size size, trp_download **download) {
    (void)size;
    return trp_vk_create_download(trp_vk_core_of(device), target, download);
}

static void destroy_download(trp_device *device, trp_download *download) {
    trp_vk_destroy_download(trp_vk_core_of(device), download);
    collect(device);
}

static trp_result read_download(trp_device *device, trp_download *download, double seconds, uint8_t *rgba) {
    (void)seconds;
    return trp_vk_read_download(trp_vk_core_of(device), download, rgba, 0);
}

static trp_result create_shader(trp_device *device, const trp_effect_desc *desc, trp_shader **shader) {
    return trp_vk_create_shader(trp_vk_core_of(device), desc, shader);
}

static void destroy_shader(trp_device *device, trp_shader *shader) {
    trp_vk_destroy_shader(trp_vk_core_of(device), shader);
}

static trp_result compile(trp_device *device, trp_features features, trp_shader *effect) {
    return trp_vk_compile(trp_vk_core_of(device), features, effect);
}

static trp_result compile_sorter(trp_device *device, bool waits) {
    return trp_vk_compile_sorter(trp_vk_core_of(device), waits);
}

static trp_result save_cache(trp_device *device, trp_byte_array *cache) {
    return trp_vk_save_pipeline_cache(trp_vk_core_of(device), cache);
}

static trp_result load_cache(trp_device *device, trp_bytes cache) {
    return trp_vk_load_pipeline_cache(trp_vk_core_of(device), cache);
}

void trp_vk_core_init(trp_vk_core *core, const trp_allocator *allocator) {
    core->allocator = *allocator;
    core->base = (trp_device){.ops = &core->ops, .most_writes = TRP_VK_REGIONS_PER_COPY};
    core->ops = (trp_device_ops){
        .enter = collect,
        .leave = collect,
        .create_texture = create_texture,
        .destroy_texture = destroy_texture,
        .write_texture = write_texture,
        .create_buffer = create_buffer,
        .destroy_buffer = destroy_buffer,
        .write_buffer = write_buffer,
        .create_target = create_target,
        .create_download = create_download,
        .destroy_download = destroy_download,
        .read_download = read_download,
        .create_shader = create_shader,
        .destroy_shader = destroy_shader,
        .compile = compile,
        .save_cache = save_cache,
        .load_cache = load_cache,
        .compile_sorter = compile_sorter,
    };
}

trp_device_info trp_vk_device_info(const VkPhysicalDeviceProperties *properties) {
    trp_device_info info = {
        .backend = TRP_BACKEND_VULKAN,
        .software = properties->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
        .max_image_side = (int32_t)TRP_MIN(properties->limits.maxImageDimension2D, INT32_MAX),
    };
    snprintf(info.name, sizeof info.name, "%s", properties->deviceName);
    return info;
}
