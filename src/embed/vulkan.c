// troupe/vulkan.h: joins a renderer to the Vulkan backend on a host's device.
#include "base/error.h"
#include "frame/hosting.h"
#include "vulkan/vulkan_host.h"
#include <troupe/profile.h>

static trp_result open_host(void *context, trp_backend backend, const trp_device_options *options,
                            trp_device **device) {
    (void)backend;
    return trp_vulkan_host_open(context, options, device);
}

trp_result trp_vulkan_create_renderer(const trp_vulkan_host *host, const trp_renderer_desc *desc,
                                      trp_renderer **renderer) {
    TRP_NEED(host);
    trp_vulkan_host given = *host;
    return trp_hosting_create(TRP_BACKEND_VULKAN, (trp_device_opener){open_host, &given}, desc, renderer);
}

trp_result trp_vulkan_set_host(trp_renderer *renderer, const trp_vulkan_host *host) {
    if (host == NULL) {
        return trp_hosting_move(renderer, TRP_BACKEND_VULKAN, NULL);
    }
    trp_vulkan_host given = *host;
    return trp_hosting_move(renderer, TRP_BACKEND_VULKAN, &(trp_device_opener){open_host, &given});
}

trp_result trp_vulkan_begin_frame(trp_renderer *renderer, VkCommandBuffer commands) {
    trp_device *device = NULL;
    TRP_TRY(trp_hosting_device(renderer, TRP_BACKEND_VULKAN, &device));
    TRP_NEED(commands);
    trp_vulkan_host_begin_frame(device, commands);
    return trp_profile_begin_frame(renderer);
}

trp_result trp_vulkan_drop_frame(trp_renderer *renderer) {
    trp_device *device = NULL;
    TRP_TRY(trp_hosting_device(renderer, TRP_BACKEND_VULKAN, &device));
    return trp_vulkan_host_drop_frame(device);
}

trp_result trp_vulkan_prepare(trp_renderer *renderer, const trp_vulkan_target *target, const trp_view *views,
                              size_t count) {
    trp_device *device = NULL;
    TRP_TRY(trp_hosting_device(renderer, TRP_BACKEND_VULKAN, &device));
    TRP_NEED(target);
    TRP_TRY(trp_vulkan_host_start_preparing(device, target));
    const trp_host_pass pass = {target, .multisampled = target->samples > VK_SAMPLE_COUNT_1_BIT, .splits_views = true};
    TRP_TRY(trp_hosting_draw(renderer, pass, views, count));
    trp_vulkan_host_end_preparing(device, count);
    return TRP_OK;
}

trp_result trp_vulkan_draw(trp_renderer *renderer, VkCommandBuffer commands, size_t first, size_t count) {
    trp_device *device = NULL;
    TRP_TRY(trp_hosting_device(renderer, TRP_BACKEND_VULKAN, &device));
    TRP_NEED(commands);
    return trp_vulkan_host_draw(device, commands, first, count);
}

trp_result trp_vulkan_forget_render_pass(trp_renderer *renderer, VkRenderPass render_pass) {
    trp_device *device = NULL;
    const trp_result result = trp_hosting_device(renderer, TRP_BACKEND_VULKAN, &device);
    if (result == TRP_OK) {
        trp_vulkan_host_forget_render_pass(device, render_pass);
    }
    // The pipelines of a lost device go with it.
    return result == TRP_ERROR_DEVICE_LOST ? TRP_OK : result;
}

trp_result trp_vulkan_wrap_texture(trp_renderer *renderer, const trp_vulkan_texture *texture, trp_image *image) {
    trp_device *device = NULL;
    TRP_TRY(trp_hosting_device(renderer, TRP_BACKEND_VULKAN, &device));
    TRP_NEED(texture);
    trp_texture *wrapped = NULL;
    TRP_TRY(trp_vulkan_host_wrap(device, texture, &wrapped));
    return trp_hosting_wrap(renderer, wrapped, &texture->desc, image);
}
