// The Vulkan backend on a host's device: the calls of troupe/vulkan.h that concern the device alone. Each fails as its
// namesake there does.
#ifndef TRP_VULKAN_HOST_H
#define TRP_VULKAN_HOST_H

#include "device.h"
#include <troupe/vulkan.h>

trp_result trp_vulkan_host_open(const trp_vulkan_host *host, const trp_device_options *options, trp_device **device);

void trp_vulkan_host_begin_frame(trp_device *device, VkCommandBuffer commands);
trp_result trp_vulkan_host_drop_frame(trp_device *device);

/// These go before and after the pass to TRP_TO_HOST, which a renderer with no area leaves out. The first forgets what
/// was prepared, and checks the target; the second lets `views` be drawn.
trp_result trp_vulkan_host_start_preparing(trp_device *device, const trp_vulkan_target *target);
void trp_vulkan_host_end_preparing(trp_device *device, size_t views);

trp_result trp_vulkan_host_draw(trp_device *device, VkCommandBuffer commands, size_t first, size_t count);
void trp_vulkan_host_forget_render_pass(trp_device *device, VkRenderPass render_pass);
trp_result trp_vulkan_host_wrap(trp_device *device, const trp_vulkan_texture *wrapped, trp_texture **texture);

#endif
