// troupe's own device: it does for a core what a host would, and so submits and waits.
#include "owner.h"

static trp_vk_owner *owner_of(trp_device *device) {
    return TRP_OWNER(trp_vk_core_of(device), trp_vk_owner, core);
}

static trp_result finish(trp_device *device) {
    trp_vk_core *core = trp_vk_core_of(device);
    TRP_TRY(trp_vk_own_queue.wait_for_frames(core));
    // What is still retired was recorded in a frame that failed, and waits for that frame's number to pass.
    if (core->chunks.count + core->retired.count > 0) {
        TRP_TRY(trp_vk_own_queue.submit_writes(core));
    }
    return trp_vk_own_queue.wait_for_frames(core);
}

static void destroy(trp_device *device) {
    trp_vk_owner *owner = owner_of(device);
    trp_vk_core *core = &owner->core;
    if (core->device != VK_NULL_HANDLE) {
        trp_vk_settle_window(owner);
        (void)core->vk.DeviceWaitIdle(core->device);
        trp_vk_close_frames(owner);
        trp_vk_close_swapchain(owner);
        trp_vk_retire_capture(owner);
        trp_vk_core_close(core);
        core->vk.DestroyDevice(core->device, NULL);
    }
    trp_vk_close_instance(owner);
    const trp_allocator allocator = core->allocator;
    trp_free(&allocator, owner);
}

static trp_result draw(trp_device *device, const trp_pass *pass) {
    trp_vk_owner *owner = owner_of(device);
    if (pass->destination == TRP_TO_SCREEN && owner->window.create_surface != NULL) {
        return trp_vk_draw_to_window(owner, pass);
    }
    return trp_vk_draw_offscreen(owner, pass);
}

static trp_result read_capture(trp_device *device, uint8_t *rgba, size_t stride) {
    return trp_vk_read_capture(owner_of(device), rgba, stride);
}

static trp_result create_download(trp_device *device, trp_texture *target, trp_size size, trp_download **download) {
    (void)size;
    trp_vk_owner *owner = owner_of(device);
    trp_download *made = NULL;
    TRP_TRY(trp_vk_create_download(&owner->core, target, &made));
    const trp_result result = trp_vk_submit_transfers(owner, false);
    if (result != TRP_OK) {
        trp_vk_destroy_download(&owner->core, made);
        return result;
    }
    *download = made;
    return TRP_OK;
}

static trp_result read_download(trp_device *device, trp_download *download, double seconds, uint8_t *rgba) {
    TRP_TRY(trp_vk_wait_for_frame(owner_of(device), download->buffer->storage.resource.frame, seconds));
    return trp_vk_read_download(trp_vk_core_of(device), download, rgba, 0);
}

static trp_result start(trp_vk_owner *owner, const trp_device_options *options) {
    TRP_TRY(trp_vk_open_instance(owner));
    if (owner->window.create_surface != NULL) {
        TRP_TRY(trp_vk_open_surface(owner));
    }
    TRP_TRY(trp_vk_open_device(owner, options));
    TRP_TRY(trp_vk_open_frames(owner));
    trp_device *device = &owner->core.base;
    device->variants = trp_settle_variants(options->variants, device->info.software, TRP_VARIANTS_BACKGROUND);
    return trp_vk_core_open(&owner->core);
}

trp_result trp_vulkan_open(const trp_vulkan_window *window, const trp_device_options *options, trp_device **device) {
    trp_vk_owner *owner = TRP_NEW(&options->allocator, trp_vk_owner);
    if (owner == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_vk_core *core = &owner->core;
    trp_vk_core_init(core, &options->allocator);
    core->ops.destroy = destroy;
    core->ops.draw = draw;
    core->ops.read = read_capture;
    core->ops.finish = finish;
    core->ops.create_download = create_download;
    core->ops.read_download = read_download;
    core->queue_ops = &trp_vk_own_queue;
    owner->validation = options->validation;
    if (window != NULL) {
        owner->window = *window;
    }
    const trp_result result = start(owner, options);
    if (result != TRP_OK) {
        destroy(&core->base);
        return result;
    }
    *device = &core->base;
    return TRP_OK;
}
