// A host with a Vulkan device and a frame loop of its own, under synchronisation validation, and a renderer in it.
//
// It submits each frame as late as its promise allows, so whatever troupe frees or overwrites too early is still
// needed. Its barriers concern only its own images.
#ifndef EMBED_VULKAN_ENGINE_H
#define EMBED_VULKAN_ENGINE_H

#include "support/meter.h"
#include "support/props.h"
#include <troupe/vulkan.h>

#define assert_vk(call) assert_int_equal(call, VK_SUCCESS)

enum { ENGINE_SIDE = 32, ENGINE_MOST_FRAMES = 5, ENGINE_MOST_PASSES = 4, ENGINE_MOST_COLORS = 2 };

typedef struct engine_kind {
    bool dynamic; ///< Otherwise there is a render pass, on Vulkan 1.1.
    bool second_subpass;
    bool secondary; ///< Passes are drawn in secondary command buffers.
    bool multisampled, srgb, depth, two_colors;
    uint32_t frames_in_flight; ///< Default 3.
    trp_ordering ordering;
} engine_kind;

typedef struct engine_image {
    VkImage image;
    VkImageView view;
    VkDeviceMemory memory;
} engine_image;

typedef struct engine_buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    uint8_t *mapped;
} engine_buffer;

typedef struct engine_frame {
    VkCommandPool pool;
    VkCommandBuffer commands, secondaries[ENGINE_MOST_PASSES];
    VkFence fence;
    engine_image colors[ENGINE_MOST_COLORS], resolved[ENGINE_MOST_COLORS], depth;
    VkFramebuffer framebuffer;
    engine_buffer pixels; ///< Each colour attachment in turn.
} engine_frame;

typedef struct engine {
    engine_kind kind;
    trp_vulkan_host host;
    trp_vulkan_target target;
    trp_renderer *renderer; ///< ENGINE_SIDE square, loading inline.
    trp_scene *scene;

    VkQueue queue;
    VkDebugUtilsMessengerEXT messenger;
    VkFormat formats[ENGINE_MOST_COLORS];
    VkPipelineLayout box_layout;
    VkPipeline box_pipeline;
    engine_frame frames[ENGINE_MOST_FRAMES];
    size_t ended, submitted;           ///< Frames so far.
    size_t passes;                     ///< In the frame being recorded.
    VkCommandBuffer commands, drawing; ///< Of that frame, and of its open pass.

    trp_picture picture;
    meter memory; ///< The renderer's.
    VkAllocationCallbacks callbacks;
    atomic_size_t driver_blocks; ///< Held through `callbacks`.
    atomic_size_t messages;      ///< From validation.
} engine;

// engine.c

/// An entry for a cmocka test list, whose `*state` is an engine of the given kind.
#define ON_ENGINE(test, ...)                                                                                           \
    {                                                                                                                  \
#test " " #__VA_ARGS__, test, engine_set_up, engine_tear_down, &(engine_kind) {                                \
            __VA_ARGS__                                                                                                \
        }                                                                                                              \
    }
int engine_set_up(void **state);
int engine_tear_down(void **state);

engine *engine_open(engine_kind kind);
/// Fails on a validation message, a leak on the host or the device, or a submit or wait by troupe.
void engine_close(engine *on);

/// These leave the renderer alone.
void engine_open_device(engine *on);
void engine_close_device(engine *on);

// frames.c

/// Waits for the frame `frames_in_flight` before, and returns its picture, or null if there is none.
const trp_picture *engine_begin_frame(engine *on);
void engine_end_frame(engine *on);
/// Waits for every frame, and returns the last one's picture.
const trp_picture *engine_finish(engine *on);
/// Prepares the views and draws them all, in a pass.
void engine_draw_views(engine *on, const trp_view *views, size_t count);
/// A whole frame of the scene, waited for.
const trp_picture *engine_show(engine *on, trp_scene *scene);

// passes.c

void engine_open_passes(engine *on);
void engine_close_passes(engine *on);
/// A frame's first pass clears the first colour attachment to black, and the second to white.
void engine_begin_pass(engine *on);
void engine_end_pass(engine *on);

// boxes.c

/// The host's own geometry, with its own pipeline and state. It is tested against depth, behind where sprites lie.
void engine_draw_box(engine *on, trp_rect rect, trp_rgba color);

// images.c

engine_image engine_create_image(engine *on, VkFormat format, int32_t side, VkSampleCountFlagBits samples,
                                 VkImageUsageFlags usage);
void engine_destroy_image(engine *on, engine_image image);
engine_buffer engine_create_buffer(engine *on, size_t bytes);
void engine_destroy_buffer(engine *on, engine_buffer buffer);

typedef enum engine_use {
    USE_NONE,
    USE_COLOR,
    USE_DEPTH,
    USE_SOURCE,
    USE_DESTINATION,
    USE_SAMPLED,
    USE_GENERAL
} engine_use;
/// A barrier in the frame being recorded.
void engine_change_use(engine *on, VkImage image, engine_use from, engine_use to);

#endif
