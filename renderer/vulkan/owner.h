// What a core needs around it when the device is troupe's own: an instance, a queue, fences and targets.
#ifndef TRP_VK_OWNER_H
#define TRP_VK_OWNER_H

#include "core.h"
#include "vulkan_backend.h"

enum {
    TRP_VK_FRAMES_IN_FLIGHT = 2, ///< Of those that are paced.
    TRP_VK_SLOTS = 16,           ///< Frames in flight of any kind: each pass and each download is one to the core.
};

/// What one frame in flight needs to itself.
typedef struct trp_vk_slot {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
} trp_vk_slot;

/// A spell of VK_SUBOPTIMAL_KHR is over after this many frames without it.
enum { TRP_VK_SPELL_FRAMES = 60 };

typedef struct trp_vk_swap_image {
    VkImageView view;
    VkFramebuffer framebuffer;
    VkSemaphore drawn; ///< Only getting an image again shows that presenting is done with its semaphore.
} trp_vk_swap_image;

typedef struct trp_vk_swapchain {
    VkSwapchainKHR handle;
    VkFormat format;
    VkExtent2D extent;
    VkRenderPass render_pass;
    TRP_ARRAY(trp_vk_swap_image) images;

    trp_size size; ///< What it was made for; the window may have forced another extent.
    bool vsync;
    VkSurfaceTransformFlagBitsKHR transform; ///< The surface's, when it was made.
    bool fit;                                ///< Complete, and not known to be out of date.

    bool suboptimal; ///< So the driver said of the latest frame.
    uint32_t spell;  ///< Frames until the spell for which it was last replaced is over.

    VkSemaphore ready[TRP_VK_FRAMES_IN_FLIGHT];
    size_t turn; ///< Which of them the next image signals.
    bool held;   ///< `image` is acquired and not yet presented.
    uint32_t image;
} trp_vk_swapchain;

typedef struct trp_vk_owner {
    trp_vk_core core;

    trp_validation validation;
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;

    uint32_t family;
    VkQueue queue;
    trp_vk_slot slots[TRP_VK_SLOTS];
    uint64_t paced[TRP_VK_FRAMES_IN_FLIGHT]; ///< The latest paced frames, oldest first.

    trp_texture *capture;           ///< Where passes go that are neither presented nor for a target.
    trp_download *capture_download; ///< Made at the first read.
    bool captured;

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
/// Waits until the frame's slot is free, and begins it. A `paced` one also waits for the paced one before last; a pass
/// into a target is not paced, so that several can go before the screen's without a stall.
trp_result trp_vk_begin_frame(trp_vk_owner *owner, bool paced);
/// `ready` is to wait for and `drawn` to signal, or both are null.
trp_result trp_vk_submit_frame(trp_vk_owner *owner, VkSemaphore ready, VkSemaphore drawn);
/// Submits the queued writes and downloads in a frame of their own.
trp_result trp_vk_submit_transfers(trp_vk_owner *owner, bool paced);
/// Collects the frames up to `frame`, unless that takes more than `seconds`, which is no failure.
trp_result trp_vk_wait_for_frame(trp_vk_owner *owner, uint64_t frame, double seconds);
extern const trp_vk_queue_ops trp_vk_own_queue;

// offscreen.c

/// Draws to a target, or to the capture.
trp_result trp_vk_draw_offscreen(trp_vk_owner *owner, const trp_pass *pass);
trp_result trp_vk_read_capture(trp_vk_owner *owner, uint8_t *rgba, size_t stride);
void trp_vk_retire_capture(trp_vk_owner *owner);

// swapchain.c

/// Replaces the swapchain with one for the pass's size and vsync. It stays unfit, and that is no error, while the
/// window has no area or if the surface turns out to be lost. The device must be idle.
trp_result trp_vk_build_swapchain(trp_vk_owner *owner, const trp_pass *pass);
/// Whether a new swapchain would have another extent, format or transform, or the surface does not say.
bool trp_vk_surface_has_changed(const trp_vk_owner *owner, const trp_pass *pass);
/// As trp_vk_check(), except that a poor or outdated swapchain, or a lost surface, is noted for the next frame.
trp_result trp_vk_check_surface(trp_vk_owner *owner, VkResult result, const char *action);
/// The device must be idle.
void trp_vk_close_swapchain(trp_vk_owner *owner);

// present.c

trp_result trp_vk_open_surface(trp_vk_owner *owner);
trp_result trp_vk_draw_to_window(trp_vk_owner *owner, const trp_pass *pass);
/// Has the queue wait for an image that is still held, so that once the device is idle its semaphore can go.
void trp_vk_settle_window(trp_vk_owner *owner);

#endif
