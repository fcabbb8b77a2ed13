// The backend's face: the calls of device.h, over an owner and its core.
#include "owner.h"

static trp_vk_owner *owner_of(trp_device *device) {
    return (trp_vk_owner *)device;
}

static trp_vk_core *core_of(trp_device *device) {
    return &owner_of(device)->core;
}

static trp_result submit_writes(trp_vk_core *core) {
    trp_vk_owner *owner = TRP_OWNER(core, trp_vk_owner, core);
    VkCommandBuffer commands = VK_NULL_HANDLE;
    TRP_TRY(trp_vk_begin_frame(owner, false, &commands));
    return trp_vk_submit_frame(owner, NULL);
}

static trp_result wait_for_frames(trp_vk_core *core) {
    return trp_vk_wait_for_frames(TRP_OWNER(core, trp_vk_owner, core));
}

static trp_result finish(trp_device *device) {
    trp_vk_core *core = core_of(device);
    TRP_TRY(wait_for_frames(core));
    // What is still retired was recorded in a frame that failed, and waits for that frame's number to pass.
    if (core->chunks.count + core->retired.count > 0) {
        TRP_TRY(submit_writes(core));
    }
    return wait_for_frames(core);
}

static void destroy(trp_device *device) {
    trp_vk_owner *owner = owner_of(device);
    trp_vk_core *core = &owner->core;
    if (core->device != VK_NULL_HANDLE) {
        trp_vk_settle_window(owner);
        (void)core->vk.DeviceWaitIdle(core->device);
        trp_vk_close_frames(owner);
        trp_vk_close_swapchain(owner);
        trp_vk_retire_offscreen(owner);
        trp_vk_core_close(core);
        trp_vk_close_canvas(core, &owner->offscreen_canvas);
        core->vk.DestroyDevice(core->device, NULL);
    }
    trp_vk_close_instance(owner);
    const trp_allocator allocator = core->allocator;
    trp_free(&allocator, owner);
}

// Memory comes back at any call, since there may never be another frame.
static void collect(trp_device *device) {
    if (core_of(device)->retired.count > 0) {
        trp_vk_collect_frames(owner_of(device), false);
    }
}

static trp_result create_texture(trp_device *device, trp_size size, uint32_t levels, trp_texture **texture) {
    collect(device);
    TRP_TRY(trp_vk_create_texture(core_of(device), size, levels, texture));
    owner_of(device)->texture_count++;
    return TRP_OK;
}

static void destroy_texture(trp_device *device, trp_texture *texture) {
    if (texture == NULL) {
        return;
    }
    trp_vk_core *core = core_of(device);
    trp_vk_destroy_texture(core, texture);
    if (--owner_of(device)->texture_count > 0) {
        collect(device);
        return;
    }
    // With nothing left to draw, a wait costs nothing, and there may be no further call.
    trp_vk_collect_frames(owner_of(device), true);
    trp_vk_drop_spares(core);
}

static trp_result write_texture(trp_device *device, trp_texture *texture, uint32_t level, trp_point corner,
                                const trp_pixels *pixels) {
    return trp_vk_write_texture(core_of(device), texture, level, corner, pixels);
}

static trp_result create_buffer(trp_device *device, trp_stream stream, size_t bytes, trp_buffer **buffer) {
    collect(device);
    return trp_vk_create_stream(core_of(device), stream, bytes, buffer);
}

static void destroy_buffer(trp_device *device, trp_buffer *buffer) {
    trp_vk_destroy_buffer(core_of(device), buffer);
    collect(device);
}

static trp_result write_buffer(trp_device *device, trp_buffer *buffer, size_t offset, trp_bytes bytes) {
    return trp_vk_write_buffer(core_of(device), buffer, offset, bytes);
}

static trp_result draw(trp_device *device, const trp_pass *pass) {
    trp_vk_owner *owner = owner_of(device);
    if (pass->destination == TRP_TO_SCREEN && owner->window.create_surface != NULL) {
        return trp_vk_draw_to_window(owner, pass);
    }
    return trp_vk_draw_offscreen(owner, pass);
}

static trp_result read_target(trp_device *device, uint8_t *rgba, size_t stride) {
    return trp_vk_read_offscreen(owner_of(device), rgba, stride);
}

static const trp_device_ops ops = {
    .destroy = destroy,
    .enter = collect,
    .leave = collect,
    .create_texture = create_texture,
    .destroy_texture = destroy_texture,
    .write_texture = write_texture,
    .create_buffer = create_buffer,
    .destroy_buffer = destroy_buffer,
    .write_buffer = write_buffer,
    .draw = draw,
    .read = read_target,
    .finish = finish,
};

static int32_t max_target_side(const VkPhysicalDeviceLimits *limits) {
    const uint32_t framebuffer = TRP_MIN(limits->maxFramebufferWidth, limits->maxFramebufferHeight);
    const uint32_t viewport = TRP_MIN(limits->maxViewportDimensions[0], limits->maxViewportDimensions[1]);
    return (int32_t)TRP_MIN(TRP_MIN(framebuffer, viewport), limits->maxImageDimension2D);
}

static trp_result start(trp_vk_owner *owner, const trp_device_options *options) {
    TRP_TRY(trp_vk_open_instance(owner));
    if (owner->window.create_surface != NULL) {
        TRP_TRY(trp_vk_open_surface(owner));
    }
    TRP_TRY(trp_vk_open_device(owner, options));
    TRP_TRY(trp_vk_open_frames(owner));
    TRP_TRY(trp_vk_core_open(&owner->core));
    owner->base.max_target_side = max_target_side(&owner->core.limits);
    owner->base.max_buffer_texels = trp_vk_max_texels(&owner->core);
    return TRP_OK;
}

trp_result trp_vulkan_open(const trp_vulkan_window *window, const trp_device_options *options, trp_device **device) {
    trp_vk_owner *owner = TRP_NEW(&options->allocator, trp_vk_owner);
    if (owner == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    owner->base = (trp_device){.ops = &ops, .write_cost_bytes = 256, .gpu_seconds = -1};
    owner->core.allocator = options->allocator;
    owner->core.submit_writes = submit_writes;
    owner->core.wait_for_frames = wait_for_frames;
    owner->validation = options->validation;
    if (window != NULL) {
        owner->window = *window;
    }
    const trp_result result = start(owner, options);
    if (result != TRP_OK) {
        destroy(&owner->base);
        return result;
    }
    *device = &owner->base;
    return TRP_OK;
}
