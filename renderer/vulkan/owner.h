// What a core needs around it when the device is troupe's own: an instance, a queue, fences and targets.
#ifndef TRP_VK_OWNER_H
#define TRP_VK_OWNER_H

#include "core.h"
#include "vulkan_backend.h"

enum { TRP_VK_FRAMES_IN_FLIGHT = 2 };

/// What one frame in flight needs to itself.
typedef struct trp_vk_slot {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
    VkQueryPool timestamps; ///< Null if the queue has none.
    bool timed;
} trp_vk_slot;

/// Somewhere to draw.
typedef struct trp_vk_target {
    trp_vk_canvas *canvas;
    VkFramebuffer framebuffer;
    VkExtent2D extent;
    VkSemaphore ready, drawn; ///< To wait for and to signal. Null off screen.
} trp_vk_target;

typedef struct trp_vk_swap_image {
    VkImageView view;
    VkFramebuffer framebuffer;
    VkSemaphore drawn; ///< Only getting an image again shows that presenting is done with its semaphore.
} trp_vk_swap_image;

typedef struct trp_vk_swapchain {
    VkSwapchainKHR handle;
    VkFormat format;
    VkExtent2D extent;
    trp_vk_canvas canvas;
    TRP_ARRAY(trp_vk_swap_image) images;

    trp_size size; ///< What it was made for; the window may have forced another extent.
    bool vsync;
    bool fit; ///< Complete, and not known to be out of date.

    VkSemaphore ready[TRP_VK_FRAMES_IN_FLIGHT];
    size_t turn; ///< Which of them the next image signals.
    bool held;   ///< `image` is acquired and not yet presented.
    uint32_t image;
} trp_vk_swapchain;

typedef struct trp_vk_owner {
    trp_device base;
    trp_vk_core core;

    trp_validation validation;
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;

    uint32_t family, timestamp_bits;
    VkQueue queue;
    trp_vk_slot slots[TRP_VK_FRAMES_IN_FLIGHT];
    size_t texture_count;

    trp_vk_canvas offscreen_canvas;
    struct trp_vk_offscreen *offscreen;

    trp_vulkan_window window; ///< All zero if headless.
    VkSurfaceKHR surface;
    bool surface_lost;
    trp_vk_swapchain swapchain;
} trp_vk_owner;

// instance.c

/// Loads the library and makes the instance, for the owner's window and validation. Close it also if this fails.
trp_result trp_vk_open_instance(trp_vk_owner *owner);
void trp_vk_close_instance(trp_vk_owner *owner);
/// Looks among a device's extensions, or for a null one the instance's.
trp_result trp_vk_has_extension(const trp_vk_core *core, VkPhysicalDevice physical, const char *name, bool *found);

// adapters.c

/// Chooses a physical device, and makes the device and its queue.
trp_result trp_vk_open_device(trp_vk_owner *owner, const trp_device_options *options);

// frames.c

trp_result trp_vk_open_frames(trp_vk_owner *owner);
void trp_vk_close_frames(trp_vk_owner *owner);
/// Waits until the frame's slot is free, starts its command buffer and records the queued writes.
trp_result trp_vk_begin_frame(trp_vk_owner *owner, bool timed, VkCommandBuffer *commands);
/// `target` is null for a frame that draws nothing.
trp_result trp_vk_submit_frame(trp_vk_owner *owner, const trp_vk_target *target);
/// Waits for every frame that was submitted.
trp_result trp_vk_wait_for_frames(trp_vk_owner *owner);
/// Collects the frames that are over, or with `wait` all of them. It reports no failure and sets no message.
void trp_vk_collect_frames(trp_vk_owner *owner, bool wait);

// targets.c

/// Gives the canvas a render pass that clears one attachment and leaves it in `layout`.
trp_result trp_vk_open_canvas(trp_vk_core *core, VkFormat format, VkImageLayout layout, trp_vk_canvas *canvas);
void trp_vk_close_canvas(trp_vk_core *core, trp_vk_canvas *canvas);
trp_result trp_vk_create_framebuffer(trp_vk_core *core, const trp_vk_canvas *canvas, VkImageView view,
                                     VkExtent2D extent, VkFramebuffer *framebuffer);
trp_result trp_vk_record_pass(trp_vk_core *core, VkCommandBuffer commands, const trp_vk_target *target,
                              const trp_pass *pass);

// offscreen.c

trp_result trp_vk_draw_offscreen(trp_vk_owner *owner, const trp_pass *pass);
trp_result trp_vk_read_offscreen(trp_vk_owner *owner, uint8_t *rgba, size_t stride);
void trp_vk_retire_offscreen(trp_vk_owner *owner);

// swapchain.c

/// Replaces the swapchain with one for the pass's size and vsync. It stays unfit, and that is no error, while the
/// window has no area or if the surface turns out to be lost. The device must be idle.
trp_result trp_vk_build_swapchain(trp_vk_owner *owner, const trp_pass *pass);
/// As trp_vk_check(), except that an outdated swapchain or a lost surface is noted for the next frame to replace.
trp_result trp_vk_check_surface(trp_vk_owner *owner, VkResult result, const char *action);
/// The device must be idle.
void trp_vk_close_swapchain(trp_vk_owner *owner);

// present.c

trp_result trp_vk_open_surface(trp_vk_owner *owner);
trp_result trp_vk_draw_to_window(trp_vk_owner *owner, const trp_pass *pass);
/// Has the queue wait for an image that is still held, so that once the device is idle its semaphore can go.
void trp_vk_settle_window(trp_vk_owner *owner);

#endif
