// Recording into a host's Vulkan command buffers. troupe never submits, presents or waits, and needs no feature or
// extension. docs/embedding.md is the guide.
//
// A frame is trp_vulkan_begin_frame(), then trp_vulkan_prepare() outside a pass and trp_vulkan_draw() inside one, for
// as many passes as the host has. Wait for the frames in flight before destroying the renderer.
#ifndef TRP_VULKAN_H
#define TRP_VULKAN_H

#include "view.h"
#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The host's device. Its handles and callbacks outlive the renderer's use of it.
typedef struct trp_vulkan_host {
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    VkInstance instance;
    uint32_t api_version; ///< What the instance was created with: 1.1 or later.
    VkPhysicalDevice physical_device;
    VkDevice device;
    uint32_t queue_family;     ///< Of the graphics queue that every frame goes to, in order.
    uint32_t frames_in_flight; ///< Beginning a frame promises that the one this many before it is over. Default 2.
    bool debug_utils;          ///< The instance has VK_EXT_debug_utils, so draw calls get labels.
    bool independent_blend; ///< The device has that feature on. Only a target of several colour attachments needs it.
    VkPipelineCache pipeline_cache;           ///< Optional.
    const VkAllocationCallbacks *allocations; ///< Optional.
    /// The device has shaderSampledImageArrayNonUniformIndexing and descriptorBindingPartiallyBound on. One draw call
    /// can then read up to 256 pages, and not 16.
    bool descriptor_indexing;
} trp_vulkan_host;

/// The pass that views will be drawn in. It has the renderer's size, and is not multiview. troupe neither tests nor
/// writes depth or stencil.
typedef struct trp_vulkan_target {
    VkRenderPass render_pass; ///< Null for dynamic rendering.
    uint32_t subpass;
    const VkFormat *color_formats; ///< Of the pass's colour attachments. troupe writes only the first.
    uint32_t color_count;
    VkFormat depth_format, stencil_format; ///< For dynamic rendering; undefined where there is none.
    VkSampleCountFlagBits samples;         ///< Default 1.
    bool linear; ///< It holds linear light, as a floating-point target may. An sRGB format implies it.
} trp_vulkan_target;

/// A 2D view of a host's colour image, in a format that can be filtered linearly. It is ready for fragment shaders to
/// sample whenever troupe's commands run.
typedef struct trp_vulkan_texture {
    VkImageView view;
    VkImageLayout layout; ///< Default VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL.
    trp_texture_desc desc;
} trp_vulkan_texture;

/// Makes a renderer on the host's device. `desc` may be null; its backend, device and validation are not used.
/// Returns TRP_ERROR_NO_DEVICE if the device is too old.
TRP_API trp_result trp_vulkan_create_renderer(const trp_vulkan_host *host, const trp_renderer_desc *desc,
                                              trp_renderer **renderer);

/// Starts a frame, and counts the one before as submitted. This call, trp_vulkan_prepare() and trp_renderer_draw_into()
/// record into `commands`, which must then be recording and outside a pass. No other call does: uploads and readbacks
/// can be asked for at any time, and wait for the next of these three.
TRP_API trp_result trp_vulkan_begin_frame(trp_renderer *renderer, VkCommandBuffer commands);

/// Says that the frame begun last will never be submitted. It does not count as in flight, and its uploads and
/// readbacks go into the next. What it drew into targets is lost.
TRP_API trp_result trp_vulkan_drop_frame(trp_renderer *renderer);

/// Records the uploads that the views need, and keeps them for trp_vulkan_draw() until the next prepare, draw into a
/// target or frame. Changing or destroying their scenes meanwhile is safe. Fails as trp_renderer_draw() does,
/// and with TRP_ERROR_UNSUPPORTED for a target that the device cannot blend into. Where the device sorts a layer, this
/// leaves troupe's compute pipeline, its descriptor set 0 and its push constants bound. A pixelated screen is drawn
/// here, with a target for each view, which leaves bound what trp_vulkan_draw() does.
TRP_API trp_result trp_vulkan_prepare(trp_renderer *renderer, const trp_vulkan_target *target, const trp_view *views,
                                      size_t count);

/// Records `count` of the prepared views, from number `first`, over what the pass holds. `commands` is the frame's own,
/// or runs once, after what this prepare recorded and before what the next does. It leaves its pipeline, descriptor
/// set 0, index buffer, push constants, viewport and scissor bound.
/// Returns TRP_ERROR_ARGUMENT if those views are not prepared.
TRP_API trp_result trp_vulkan_draw(trp_renderer *renderer, VkCommandBuffer commands, size_t first, size_t count);

/// Drops the pipelines made for a render pass. Call it before destroying one, since Vulkan may reuse its handle.
TRP_API trp_result trp_vulkan_forget_render_pass(trp_renderer *renderer, VkRenderPass render_pass);

/// Leases an image that shows the host's texture, which must outlive every lease and the frames that drew it.
/// Fails as trp_image_create_target() does.
TRP_API trp_result trp_vulkan_wrap_texture(trp_renderer *renderer, const trp_vulkan_texture *texture, trp_image *image);

/// Moves a renderer to another device, as after TRP_ERROR_DEVICE_LOST. Call it with a null `host` before destroying the
/// old device, which is idle or lost, and then with the new one. Every handle stays valid; wrapped textures fail, and
/// targets are cleared. In between, drawing returns TRP_ERROR_DEVICE_LOST.
TRP_API trp_result trp_vulkan_set_host(trp_renderer *renderer, const trp_vulkan_host *host);

#ifdef __cplusplus
}
#endif
#endif
