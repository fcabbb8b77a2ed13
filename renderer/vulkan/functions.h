// The Vulkan functions in use, in a table of each device's own, and what their results mean.
#ifndef TRP_VK_FUNCTIONS_H
#define TRP_VK_FUNCTIONS_H

#define VK_NO_PROTOTYPES
#include "base/error.h"
#include <vulkan/vulkan_core.h>

// clang-format off
#define TRP_VK_GLOBAL_FUNCTIONS(X) \
    X(CreateInstance) X(EnumerateInstanceExtensionProperties) X(EnumerateInstanceVersion)

#define TRP_VK_INSTANCE_FUNCTIONS(X) \
    X(CmdInsertDebugUtilsLabelEXT) \
    X(CreateDebugUtilsMessengerEXT) X(CreateDevice) X(DestroyDebugUtilsMessengerEXT) X(DestroyInstance) \
    X(DestroySurfaceKHR) X(EnumerateDeviceExtensionProperties) X(EnumeratePhysicalDevices) X(GetDeviceProcAddr) \
    X(GetPhysicalDeviceFeatures2) \
    X(GetPhysicalDeviceFormatProperties) X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceProperties) \
    X(GetPhysicalDeviceQueueFamilyProperties) \
    X(GetPhysicalDeviceSurfaceCapabilitiesKHR) X(GetPhysicalDeviceSurfaceFormatsKHR) \
    X(GetPhysicalDeviceSurfacePresentModesKHR) X(GetPhysicalDeviceSurfaceSupportKHR)

#define TRP_VK_DEVICE_FUNCTIONS(X) \
    X(AcquireNextImageKHR) X(AllocateCommandBuffers) X(AllocateDescriptorSets) X(AllocateMemory) \
    X(BeginCommandBuffer) X(BindBufferMemory) X(BindImageMemory) X(CmdBeginRenderPass) X(CmdBindDescriptorSets) \
    X(CmdBindIndexBuffer) X(CmdBindPipeline) X(CmdClearAttachments) X(CmdClearColorImage) X(CmdCopyBuffer) \
    X(CmdCopyBufferToImage) X(CmdCopyImageToBuffer) \
    X(CmdDrawIndexed) X(CmdEndRenderPass) X(CmdPipelineBarrier) X(CmdPushConstants) X(CmdResetQueryPool) \
    X(CmdSetScissor) X(CmdSetViewport) X(CmdWriteTimestamp) X(CreateBuffer) X(CreateBufferView) X(CreateCommandPool) \
    X(CreateDescriptorPool) X(CreateDescriptorSetLayout) X(CreateFence) X(CreateFramebuffer) \
    X(CreateGraphicsPipelines) X(CreateImage) X(CreateImageView) X(CreatePipelineLayout) X(CreateQueryPool) \
    X(CreateRenderPass) X(CreateSampler) X(CreateSemaphore) X(CreateShaderModule) X(CreateSwapchainKHR) \
    X(DestroyBuffer) X(DestroyBufferView) X(DestroyCommandPool) X(DestroyDescriptorPool) \
    X(DestroyDescriptorSetLayout) X(DestroyDevice) X(DestroyFence) X(DestroyFramebuffer) X(DestroyImage) \
    X(DestroyImageView) X(DestroyPipeline) X(DestroyPipelineLayout) X(DestroyQueryPool) X(DestroyRenderPass) \
    X(DestroySampler) X(DestroySemaphore) X(DestroyShaderModule) X(DestroySwapchainKHR) X(DeviceWaitIdle) \
    X(EndCommandBuffer) X(FreeMemory) X(GetBufferMemoryRequirements) X(GetDeviceQueue) X(GetFenceStatus) \
    X(GetImageMemoryRequirements) X(GetQueryPoolResults) X(GetSwapchainImagesKHR) X(MapMemory) X(QueuePresentKHR) \
    X(QueueSubmit) X(ResetCommandPool) X(ResetFences) X(UpdateDescriptorSets) X(WaitForFences) \
    X(CreatePipelineCache) X(DestroyPipelineCache) X(GetPipelineCacheData) X(MergePipelineCaches) \
    X(CmdDispatch) X(CmdDrawIndexedIndirect) X(CreateComputePipelines)

/// A function is null until its level is loaded, and stays so if its extension is off.
typedef struct trp_vk_functions {
    PFN_vkGetInstanceProcAddr GetInstanceProcAddr;
#define TRP_VK_MEMBER(name) PFN_vk##name name;
    TRP_VK_GLOBAL_FUNCTIONS(TRP_VK_MEMBER)
    TRP_VK_INSTANCE_FUNCTIONS(TRP_VK_MEMBER)
    TRP_VK_DEVICE_FUNCTIONS(TRP_VK_MEMBER)
#undef TRP_VK_MEMBER
} trp_vk_functions;
// clang-format on

/// Loads the first library that it can, of names that end with null. Null if none, with the last one's message set.
void *trp_vk_open_first(const char *const *names);

trp_result trp_vk_load_library(trp_vk_functions *vk);
void trp_vk_load_instance(trp_vk_functions *vk, VkInstance instance);
void trp_vk_load_device(trp_vk_functions *vk, VkDevice device);

/// TRP_OK for any of Vulkan's success codes. Otherwise sets the message: "Vulkan could not `action`: the cause".
trp_result trp_vk_check(VkResult result, const char *action);

/// As trp_vk_check(), for a call that makes one handle. Vulkan leaves that undefined on failure; this makes it null.
#define TRP_VK_MAKE(handle, call, action) trp_vk_made(call, &(handle), sizeof(handle), action)
trp_result trp_vk_made(VkResult result, void *handle, size_t size, const char *action);

#endif
