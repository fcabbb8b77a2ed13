// A core whose owner is the host, which says when frames begin and so when earlier ones are over.
#include "core.h"
#include "vulkan_host.h"

enum { DEFAULT_FRAMES_IN_FLIGHT = 2, MOST_FAMILIES = 32 };

typedef struct guest {
    trp_vk_core core;
    uint32_t frames_in_flight;
    bool independent_blend;
    size_t prepared_views;
} guest;

static guest *guest_of(trp_device *device) {
    return TRP_OWNER(trp_vk_core_of(device), guest, core);
}

static trp_result need_frame(const trp_vk_core *core) {
    return core->commands != VK_NULL_HANDLE
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_ARGUMENT, "no frame is begun: call trp_vulkan_begin_frame() first");
}

static bool is_srgb(VkFormat format) {
    static const VkFormat formats[] = {
        VK_FORMAT_R8_SRGB,       VK_FORMAT_R8G8_SRGB,     VK_FORMAT_R8G8B8_SRGB,          VK_FORMAT_B8G8R8_SRGB,
        VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_A8B8G8R8_SRGB_PACK32,
    };
    bool found = false;
    for (size_t i = 0; i < TRP_COUNT_OF(formats); i++) {
        found |= format == formats[i];
    }
    return found;
}

static trp_vk_canvas canvas_of(const trp_vulkan_target *target) {
    trp_vk_canvas canvas = {
        .render_pass = target->render_pass,
        .subpass = target->render_pass != VK_NULL_HANDLE ? target->subpass : 0,
        .color_count = target->color_count,
        .depth_format = target->depth_format,
        .stencil_format = target->stencil_format,
        .samples = target->samples != 0 ? target->samples : VK_SAMPLE_COUNT_1_BIT,
        .features = target->linear || is_srgb(target->color_formats[0]) ? TRP_FEATURE_LINEAR : 0,
    };
    for (size_t i = 0; i < target->color_count; i++) {
        canvas.color_formats[i] = target->color_formats[i];
    }
    return canvas;
}

static trp_result check_target(const guest *on, const trp_vulkan_target *target) {
    const trp_vk_core *core = &on->core;
    const uint32_t most_colors = TRP_MIN(core->limits.maxColorAttachments, TRP_VK_MOST_COLORS);
    if (target->color_formats == NULL || target->color_count == 0 || target->color_count > most_colors) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a target needs from 1 to %u color_formats", most_colors);
    }
    const VkSampleCountFlags samples = target->samples;
    if ((samples & (samples - 1)) != 0 || (samples & ~core->limits.framebufferColorSampleCounts) != 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the device has no targets of %u samples", samples);
    }
    if (target->color_count > 1 && !on->independent_blend) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED,
                        "Vulkan cannot write one of several colour attachments without "
                        "independentBlend: enable it on the device, and set trp_vulkan_host.independent_blend");
    }
    VkFormatProperties format;
    core->vk.GetPhysicalDeviceFormatProperties(core->physical, target->color_formats[0], &format);
    if (((format.optimalTilingFeatures | format.linearTilingFeatures) & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT) ==
        0) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "the device cannot blend into VkFormat %d",
                        (int)target->color_formats[0]);
    }
    return TRP_OK;
}

static trp_result draw(trp_device *device, const trp_pass *pass) {
    trp_vk_core *core = trp_vk_core_of(device);
    guest_of(device)->prepared_views = 0;
    TRP_TRY(need_frame(core));
    if (pass->destination == TRP_TO_TARGET) {
        return trp_vk_record_into(core, pass->target, pass);
    }
    const trp_vk_canvas canvas = canvas_of(pass->host);
    return trp_vk_prepare(core, &canvas, pass);
}

static void destroy(trp_device *device) {
    guest *on = guest_of(device);
    trp_vk_core_close(&on->core);
    const trp_allocator allocator = on->core.allocator;
    trp_free(&allocator, on);
}

static trp_result check_host(const trp_vulkan_host *host) {
    if (host->get_instance_proc_addr == NULL || host->instance == VK_NULL_HANDLE ||
        host->physical_device == VK_NULL_HANDLE || host->device == VK_NULL_HANDLE) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT,
                        "a host needs its get_instance_proc_addr, instance, physical_device and device");
    }
    if (host->api_version < VK_API_VERSION_1_1) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "the host's api_version is %u.%u, and 1.1 is needed",
                        VK_API_VERSION_MAJOR(host->api_version), VK_API_VERSION_MINOR(host->api_version));
    }
    return TRP_OK;
}

static trp_result adopt(trp_vk_core *core, const trp_vulkan_host *host) {
    trp_vk_functions *vk = &core->vk;
    vk->GetInstanceProcAddr = host->get_instance_proc_addr;
    trp_vk_load_instance(vk, host->instance);
    if (vk->GetPhysicalDeviceProperties == NULL || vk->GetDeviceProcAddr == NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the host's get_instance_proc_addr finds no functions");
    }
    if (!host->debug_utils) {
        vk->CmdInsertDebugUtilsLabelEXT = NULL;
    }
    VkPhysicalDeviceProperties properties;
    vk->GetPhysicalDeviceProperties(host->physical_device, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_1) {
        return TRP_FAIL(TRP_ERROR_NO_DEVICE, "%s has only Vulkan 1.0, and 1.1 is needed", properties.deviceName);
    }
    VkQueueFamilyProperties families[MOST_FAMILIES];
    uint32_t count = MOST_FAMILIES;
    vk->GetPhysicalDeviceQueueFamilyProperties(host->physical_device, &count, families);
    if (host->queue_family >= count || (families[host->queue_family].queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the device has no queue_family %u that draws", host->queue_family);
    }
    trp_vk_load_device(vk, host->device);
    core->base.info = trp_vk_device_info(&properties);
    core->physical = host->physical_device;
    core->device = host->device;
    core->timestamp_bits = families[host->queue_family].timestampValidBits;
    core->computes = (families[host->queue_family].queueFlags & VK_QUEUE_COMPUTE_BIT) != 0;
    core->callbacks = host->allocations;
    core->pipeline_cache = host->pipeline_cache;
    core->indexes_pages = host->descriptor_indexing;
    return TRP_OK;
}

trp_result trp_vulkan_host_open(const trp_vulkan_host *host, const trp_device_options *options, trp_device **device) {
    TRP_TRY(check_host(host));
    guest *made = TRP_NEW(&options->allocator, guest);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_vk_core *core = &made->core;
    trp_vk_core_init(core, &options->allocator);
    core->ops.destroy = destroy;
    core->ops.draw = draw;
    made->frames_in_flight = host->frames_in_flight != 0 ? host->frames_in_flight : DEFAULT_FRAMES_IN_FLIGHT;
    made->independent_blend = host->independent_blend;
    trp_result result = adopt(core, host);
    if (result != TRP_OK) {
        trp_free(&options->allocator, made);
        return result;
    }
    core->base.variants = trp_settle_variants(options->variants, core->base.info.software, TRP_VARIANTS_GENERAL);
    result = trp_vk_core_open(core);
    if (result != TRP_OK) {
        destroy(&core->base);
        return result;
    }
    *device = &core->base;
    return TRP_OK;
}

void trp_vulkan_host_begin_frame(trp_device *device, VkCommandBuffer commands) {
    guest *on = guest_of(device);
    trp_vk_core *core = &on->core;
    if (core->commands != VK_NULL_HANDLE) {
        trp_vk_commit(core);
    }
    trp_vk_collect(core, core->frame - TRP_MIN(core->frame, on->frames_in_flight));
    trp_vk_begin(core, commands);
    // Frames that prepare nothing would otherwise pile writes up, and hold readbacks back.
    trp_vk_record_transfers(core);
    on->prepared_views = 0;
}

trp_result trp_vulkan_host_drop_frame(trp_device *device) {
    guest *on = guest_of(device);
    TRP_TRY(need_frame(&on->core));
    trp_vk_drop(&on->core);
    on->prepared_views = 0;
    return TRP_OK;
}

trp_result trp_vulkan_host_start_preparing(trp_device *device, const trp_vulkan_target *target) {
    guest *on = guest_of(device);
    on->prepared_views = 0;
    on->core.calls.count = 0;
    TRP_TRY(need_frame(&on->core));
    return check_target(on, target);
}

void trp_vulkan_host_end_preparing(trp_device *device, size_t views) {
    guest_of(device)->prepared_views = views;
}

trp_result trp_vulkan_host_draw(trp_device *device, VkCommandBuffer commands, size_t first, size_t count) {
    guest *on = guest_of(device);
    trp_vk_core *core = &on->core;
    if (first > on->prepared_views || count > on->prepared_views - first) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "cannot draw %zu views from number %zu: %zu are prepared", count, first,
                        on->prepared_views);
    }
    if (count > 0 && core->calls.count > 0) {
        trp_vk_draw(core, commands, (VkExtent2D){(uint32_t)core->pass_size.width, (uint32_t)core->pass_size.height},
                    first, count);
        trp_vk_stamp(core, commands, TRP_SPAN_NONE);
    }
    return TRP_OK;
}

void trp_vulkan_host_forget_render_pass(trp_device *device, VkRenderPass render_pass) {
    trp_vk_forget_pipelines(trp_vk_core_of(device), render_pass, NULL);
}

trp_result trp_vulkan_host_wrap(trp_device *device, const trp_vulkan_texture *wrapped, trp_texture **texture) {
    trp_vk_core *core = trp_vk_core_of(device);
    if (wrapped->view == VK_NULL_HANDLE) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the texture's view is null");
    }
    const bool has_layout = wrapped->layout != VK_IMAGE_LAYOUT_UNDEFINED;
    TRP_TRY(trp_vk_wrap_view(core, wrapped->view,
                             has_layout ? wrapped->layout : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, texture));
    core->texture_count++;
    return TRP_OK;
}
