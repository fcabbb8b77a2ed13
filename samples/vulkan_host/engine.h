// A small Vulkan engine, which knows nothing of troupe. If Vulkan fails, it ends the program.
#ifndef ENGINE_H
#define ENGINE_H

#include <stdbool.h>
#include <vulkan/vulkan_core.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

enum { FRAMES_IN_FLIGHT = 2, MOST_IMAGES = 16 };

typedef struct engine_frame {
    VkCommandBuffer commands;
    VkFence done;
    VkSemaphore acquired;
} engine_frame;

typedef struct engine_image {
    VkImageView view;
    VkFramebuffer framebuffer;
    VkSemaphore drawn;
} engine_image;

typedef struct engine {
    GLFWwindow *window;
    double time, elapsed; ///< Seconds, at the latest poll and since the one before.

    VkInstance instance;
    VkSurfaceKHR surface;
    VkPhysicalDevice physical_device;
    VkDevice device;
    uint32_t queue_family;
    VkQueue queue;

    VkFormat format;
    VkRenderPass render_pass;
    VkSwapchainKHR swapchain;
    VkExtent2D extent;
    bool outdated;
    engine_image images[MOST_IMAGES];
    uint32_t image_count, image;

    VkCommandPool pool;
    engine_frame frames[FRAMES_IN_FLIGHT];
    engine_frame *frame;

    VkPipelineLayout shape_layout;
    VkPipeline shape_pipeline;
} engine;

#define CHECK(call) engine_check((call) >= VK_SUCCESS, #call)
void engine_check(bool ok, const char *what);

// device.c
void engine_open(engine *game);
/// The device is idle.
void engine_close(engine *game);
/// False once the user wants to leave.
bool engine_poll(engine *game);

// frames.c
void engine_open_frames(engine *game);
void engine_close_frames(engine *game);
/// Waits for the frame FRAMES_IN_FLIGHT before this one, gets an image and starts the command buffer.
VkCommandBuffer engine_begin_frame(engine *game);
void engine_begin_pass(engine *game);
void engine_end_pass_and_present(engine *game);

// shapes.c
void engine_open_shapes(engine *game);
void draw_landscape(const engine *game);
void draw_fence(const engine *game);

#endif
