// The part of the backend that holds resources and records commands. It never submits and never waits: its owner does.
//
// A frame is one command buffer: trp_vk_prepare() outside a render pass, trp_vk_draw() inside one, and trp_vk_commit()
// once it is submitted. Recording uses nothing up, so a buffer that is dropped before the commit loses no write.
#ifndef TRP_VK_CORE_H
#define TRP_VK_CORE_H

#include "base/list.h"
#include "base/memory.h"
#include "device.h"
#include "functions.h"

#define TRP_VK_COLOR_FORMAT VK_FORMAT_R8G8B8A8_UNORM

enum {
    TRP_VK_PIXEL_BYTES = 4,
    TRP_VK_CHUNK_BYTES = 1 << 20, ///< Staging memory comes in pieces of this size.
    TRP_VK_CHUNKS_PER_FRAME = 16, ///< With this many filled, the owner is asked to submit.
    TRP_VK_SPARE_FRAMES = 64,     ///< A spare that goes unused for this many frames is destroyed.
};

typedef struct trp_vk_core trp_vk_core;

/// Anything that a frame in flight may still use. The first member of such objects.
typedef struct trp_vk_resource {
    trp_link link;    ///< In the retire queue, or in whichever list holds it before or after.
    uint64_t frame;   ///< The last frame that uses it.
    trp_list *spares; ///< Where it goes for reuse once that frame is over. Null to destroy it.
    void (*destroy)(trp_vk_core *core, struct trp_vk_resource *resource);
} trp_vk_resource;

typedef enum trp_vk_placement {
    TRP_VK_FOR_IMAGE,
    TRP_VK_FOR_BUFFER,
    TRP_VK_FOR_UPLOAD,   ///< Mapped and coherent.
    TRP_VK_FOR_DOWNLOAD, ///< Mapped and coherent, and cached if possible.
} trp_vk_placement;

/// A place in device memory. All zero is none.
typedef struct trp_vk_memory {
    struct trp_vk_slab *slab;
    VkDeviceMemory handle;
    VkDeviceSize offset;
    uint8_t *mapped;
} trp_vk_memory;

/// The part of a resource that a copy writes: texels, or for a buffer one row of bytes.
typedef struct trp_vk_area {
    size_t left, top, right, bottom;
} trp_vk_area;

/// What textures and buffers share, as their first member.
typedef struct trp_vk_storage {
    trp_vk_resource resource;
    trp_vk_memory memory;
    bool is_texture;
    size_t queued_copies;
    uint64_t run;        ///< The latest run of copies, with no barrier among them, that wrote to it.
    trp_vk_area written; ///< Bounds of what that run wrote.
} trp_vk_storage;

struct trp_texture {
    trp_vk_storage storage; ///< In the core's `changed` list if `changed` is set.
    VkImage image;
    VkImageView view;
    bool changed; ///< The next frame has to move it between layouts.
    bool defined; ///< A frame has left it ready for sampling.
};

struct trp_buffer {
    trp_vk_storage storage;
    VkBuffer handle;
    VkBufferView view;
};

/// A write that waits in staging memory for the next frame.
typedef struct trp_vk_copy {
    trp_vk_storage *target;
    trp_vk_area area;
    uint32_t level;
    uint32_t source_offset;
    VkBuffer source;
} trp_vk_copy;

typedef struct trp_vk_pipeline {
    trp_features features;
    trp_equation equation;
    VkPipeline handle;
} trp_vk_pipeline;

/// A kind of target, with the pipelines made for it so far. The render pass is the owner's.
typedef struct trp_vk_canvas {
    VkRenderPass render_pass;
    TRP_ARRAY(trp_vk_pipeline) pipelines;
} trp_vk_canvas;

struct trp_vk_core {
    // The owner sets these before trp_vk_core_open().
    trp_vk_functions vk;
    trp_allocator allocator;
    VkPhysicalDevice physical;
    VkDevice device;
    /// Optional: submits the queued writes in a frame of their own, which keeps staging memory bounded.
    trp_result (*submit_writes)(trp_vk_core *core);
    /// Optional: waits for the frames in flight, so that memory comes back when the device has run out.
    trp_result (*wait_for_frames)(trp_vk_core *core);

    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceMemoryProperties memory_types;
    trp_list slabs;

    uint64_t frame;    ///< The number of the frame being built, from 1.
    uint64_t finished; ///< The device is done with every frame up to this one.
    trp_list retired;

    TRP_ARRAY(trp_vk_copy) copies;
    trp_list changed; ///< Textures that are new or have copies queued.
    trp_list chunks;  ///< Staging buffers that hold the queued copies' bytes.
    trp_list spare_chunks;
    size_t chunk_used; ///< Bytes taken in the last of `chunks`.
    uint64_t run;

    trp_list set_pools; ///< Descriptor sets of the frame being built.
    trp_list spare_set_pools;
    size_t sets_used; ///< In the last of `set_pools`.

    VkSampler sampler;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout;
    trp_buffer *indices;
    trp_buffer *dummy_stream; ///< Vulkan wants a valid descriptor even behind a branch that is compiled out.
    trp_texture *dummy_page;
};

// core.c

/// Close the core also if this fails.
trp_result trp_vk_core_open(trp_vk_core *core);
/// No frame may be in flight.
void trp_vk_core_close(trp_vk_core *core);
/// Ends the frame being built, whose command buffer has been submitted.
void trp_vk_commit(trp_vk_core *core);
/// Takes back the descriptor sets of whatever was recorded since the last commit and will never be submitted.
void trp_vk_forget_recording(trp_vk_core *core);

// retire.c

/// Destroys a resource, or makes it a spare, as soon as its last frame is over, which may be at once.
void trp_vk_retire(trp_vk_core *core, trp_vk_resource *resource);
/// Retires every resource in a list, with `frame` as its last.
void trp_vk_retire_all(trp_vk_core *core, trp_list *list, uint64_t frame);
/// Takes note that the frames up to `finished` are over, and frees what only they held.
void trp_vk_collect(trp_vk_core *core, uint64_t finished);
/// Moves the most recently used of `spares` to the end of `list`. False if there is none.
bool trp_vk_reuse(trp_list *spares, trp_list *list);
void trp_vk_drop_spares(trp_vk_core *core);

// memory.c

trp_result trp_vk_allocate(trp_vk_core *core, const VkMemoryRequirements *needs, trp_vk_placement placement,
                           trp_vk_memory *memory);
void trp_vk_free(trp_vk_core *core, const trp_vk_memory *memory);

// textures.c

/// An image and its view, whose layout is the caller's business. Retire it as a resource.
trp_result trp_vk_create_image(trp_vk_core *core, trp_size size, uint32_t levels, VkImageUsageFlags usage,
                               trp_texture **texture);
trp_result trp_vk_create_view(trp_vk_core *core, VkImage image, VkFormat format, VkImageView *view);
trp_result trp_vk_create_texture(trp_vk_core *core, trp_size size, uint32_t levels, trp_texture **texture);
void trp_vk_destroy_texture(trp_vk_core *core, trp_texture *texture);
/// Has the next frame make the texture ready for its copies, and then for sampling.
void trp_vk_mark_changed(trp_vk_core *core, trp_texture *texture);

// buffers.c

trp_result trp_vk_create_buffer(trp_vk_core *core, size_t bytes, VkBufferUsageFlags usage, trp_vk_placement placement,
                                trp_buffer **buffer);
trp_result trp_vk_create_stream(trp_vk_core *core, trp_stream stream, size_t bytes, trp_buffer **buffer);
void trp_vk_destroy_buffer(trp_vk_core *core, trp_buffer *buffer);
/// The most elements in one stream.
uint32_t trp_vk_max_texels(const trp_vk_core *core);

// staging.c

trp_result trp_vk_write_texture(trp_vk_core *core, trp_texture *texture, uint32_t level, trp_point corner,
                                const trp_pixels *pixels);
trp_result trp_vk_write_buffer(trp_vk_core *core, trp_buffer *buffer, size_t offset, trp_bytes bytes);
void trp_vk_cancel_writes(trp_vk_core *core, trp_vk_storage *target);

// prepare.c

/// Records the queued writes, with their barriers. Outside a render pass.
void trp_vk_prepare(trp_vk_core *core, VkCommandBuffer commands);

// pipelines.c

trp_result trp_vk_find_pipeline(trp_vk_core *core, trp_vk_canvas *canvas, const trp_batch *batch, VkPipeline *pipeline);
/// No frame in flight may use them.
void trp_vk_destroy_pipelines(trp_vk_core *core, trp_vk_canvas *canvas);

// descriptors.c

/// Makes the core's sampler and layouts.
trp_result trp_vk_create_layouts(trp_vk_core *core);
/// A set with the batch's streams and pages, good for the frame being built.
trp_result trp_vk_describe(trp_vk_core *core, const trp_batch *batch, VkDescriptorSet *set);

// draw.c

/// Records the pass's batches, within the target's `extent`. Inside a render pass compatible with the canvas's.
trp_result trp_vk_draw(trp_vk_core *core, VkCommandBuffer commands, trp_vk_canvas *canvas, VkExtent2D extent,
                       const trp_pass *pass);

#endif
