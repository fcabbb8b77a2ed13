// The part of the backend that holds resources and records commands. It never submits and never waits: its owner does.
//
// A frame is trp_vk_begin(); then for each pass trp_vk_prepare() outside a render pass and trp_vk_draw() inside one;
// and trp_vk_commit() once it is submitted. Recording uses nothing up, so a frame that is dropped loses no write.
#ifndef TRP_VK_CORE_H
#define TRP_VK_CORE_H

#include "base/memory.h"
#include "resources.h"

#define TRP_VK_COLOR_FORMAT VK_FORMAT_R8G8B8A8_UNORM

enum {
    TRP_VK_PIXEL_BYTES = 4,
    TRP_VK_CHUNK_BYTES = 1 << 20, ///< Staging memory comes in pieces of this size.
    TRP_VK_CHUNKS_PER_FRAME = 16, ///< With this many filled, the owner is asked to submit.
    TRP_VK_REGIONS_PER_COPY = 256,
    TRP_VK_MOST_COLORS = 8, ///< Colour attachments in a host's pass.
};

/// All that a pipeline must know of its pass. It has no padding, so it can be compared as bytes.
typedef struct trp_vk_canvas {
    VkRenderPass render_pass; ///< Null for dynamic rendering, which goes by the formats.
    uint32_t subpass;
    uint32_t color_count;
    VkFormat color_formats[TRP_VK_MOST_COLORS];
    VkFormat depth_format, stencil_format;
    VkSampleCountFlagBits samples;
    trp_features features; ///< Added to every batch's.
} trp_vk_canvas;

/// All that tells one pipeline from another.
typedef struct trp_vk_variant {
    trp_features features;
    trp_equation equation;
    const trp_shader *effect;
    trp_vk_canvas canvas;
    uint32_t sort_step; ///< From TRP_SORT_KEYS to TRP_SORT_FINISH for a pipeline that computes, and has nothing else.
} trp_vk_variant;

/// A trp_sort with all that it needs made. All zero is none.
typedef struct trp_vk_sort {
    uint32_t passes;
    VkDescriptorSet set;
    VkBuffer scratch;
    uint32_t draw_at; ///< The word of the scratch where the draw's arguments go.
} trp_vk_sort;

/// The push constants of sort.comp.
typedef struct trp_vk_sort_constants {
    trp_gpu_constants batch;
    float left, top, right, bottom; ///< The scissor, in pixels of the whole picture.
    uint32_t pass, draw_at;
} trp_vk_sort_constants;

/// Somewhere for a render pass of troupe's own to draw.
typedef struct trp_vk_target {
    VkRenderPass render_pass;
    VkFramebuffer framebuffer;
    VkExtent2D extent;
} trp_vk_target;

/// A batch with all that it needs made. It points to nothing that a caller can destroy.
typedef struct trp_vk_call {
    VkPipeline pipeline;
    bool is_general;
    VkDescriptorSet set;
    uint32_t view, instances;
    const char *label;
    trp_rect scissor;
    trp_gpu_constants constants;
    bool has_parameters;
    float parameters[TRP_EFFECT_PARAMETERS];
    trp_vk_sort sort;
} trp_vk_call;

/// What the core may ask of an owner that has the queue.
typedef struct trp_vk_queue_ops {
    /// Submits the queued writes in a frame of their own, which keeps staging memory bounded.
    trp_result (*submit_writes)(trp_vk_core *core);
    /// Waits for the frames in flight, so that memory comes back when the device has run out.
    trp_result (*wait_for_frames)(trp_vk_core *core);
    /// Collects the frames that are over, or with `wait` all of them. It reports no failure and sets no message.
    void (*collect_frames)(trp_vk_core *core, bool wait);
} trp_vk_queue_ops;

struct trp_vk_core {
    trp_device base;
    trp_device_ops ops;
    trp_allocator allocator;

    // The owner sets these before trp_vk_core_open().
    trp_vk_functions vk;
    VkPhysicalDevice physical;
    VkDevice device;
    uint32_t timestamp_bits;           ///< 0 if the queue has no timestamps.
    bool computes;                     ///< The queue can.
    bool indexes_pages;                ///< The two features of descriptor indexing that it takes are on.
    const trp_vk_queue_ops *queue_ops; ///< These three are optional.
    const VkAllocationCallbacks *callbacks;
    VkPipelineCache pipeline_cache;

    bool owns_pipeline_cache;
    VkDescriptorType stream_type; ///< Texel buffers, or storage buffers where those hold more.
    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceMemoryProperties memory_types;
    trp_list slabs;
    size_t texture_count; ///< Of those made through device.h.

    uint64_t frame;           ///< The number of the frame being built, from 1.
    uint64_t finished;        ///< The device is done with every frame up to this one.
    VkCommandBuffer commands; ///< Of the frame being built; null until it is begun.
    trp_list retired;

    TRP_ARRAY(trp_vk_copy) copies;
    size_t recorded_copies; ///< The first so many are in `commands`.
    trp_list changed;       ///< Textures that are new or have copies queued.
    trp_list downloads;
    trp_list spare_downloads; ///< Their buffers.
    trp_list chunks;          ///< Staging buffers that hold the queued copies' bytes.
    trp_list spare_chunks;
    size_t chunk_used; ///< Bytes taken in the last of `chunks`.
    uint64_t run;

    trp_list set_pools; ///< Descriptor sets of the frame being built.
    trp_list spare_set_pools;
    size_t sets_used; ///< In the last of `set_pools`.

    struct trp_vk_timer *timer; ///< Of the frame being built, once it has a pass.
    trp_list timers;            ///< Of the frames in flight, oldest first.
    trp_list spare_timers;
    bool timers_refused;
    trp_stamp_label span; ///< What is being timed, in the pass prepared last.

    TRP_ARRAY(trp_vk_call) calls; ///< Of the pass prepared last.
    trp_size pass_size;

    trp_list pipelines;
    trp_list effects;
    TRP_ARRAY(trp_vk_canvas) canvases; ///< Those that have been met.
    VkSampler sampler;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout, sort_layout;
    VkPipeline sort_steps[TRP_SORT_FINISH + 1]; ///< Among `pipelines`, once the sorter is compiled.
    VkRenderPass clearing_pass, keeping_pass;   ///< For targets. They are compatible.
    trp_buffer *indices;
    trp_buffer *dummy_stream; ///< Vulkan wants a valid descriptor even behind a branch that is compiled out.
    trp_texture *dummy_page;
};

// device.c

/// Starts a zeroed core off with the calls of device.h that need no queue. The owner adds the rest to `ops`.
void trp_vk_core_init(trp_vk_core *core, const trp_allocator *allocator);
trp_device_info trp_vk_device_info(const VkPhysicalDeviceProperties *properties);

static inline trp_vk_core *trp_vk_core_of(trp_device *device) {
    return TRP_OWNER(device, trp_vk_core, base);
}

// core.c

/// Close the core also if this fails.
trp_result trp_vk_core_open(trp_vk_core *core);
/// No frame may be in flight.
void trp_vk_core_close(trp_vk_core *core);
/// Starts a frame, after the one before was committed or dropped. `commands` is recording, outside a render pass.
void trp_vk_begin(trp_vk_core *core, VkCommandBuffer commands);
/// Ends the frame being built, which has been submitted. What was queued too late for it goes into the next.
void trp_vk_commit(trp_vk_core *core);
/// Ends the frame being built, if there is one, which will never be submitted. The next has its number and its writes.
void trp_vk_drop(trp_vk_core *core);

// retire.c

/// Destroys a resource, or makes it a spare, as soon as its last frame is over, which may be at once.
void trp_vk_retire(trp_vk_core *core, trp_vk_resource *resource);
/// Retires every resource in a list, with `frame` as its last.
void trp_vk_retire_all(trp_vk_core *core, trp_list *list, uint64_t frame);
/// Takes note that the frames up to `finished` are over, and frees what only they held.
void trp_vk_collect(trp_vk_core *core, uint64_t finished);
/// Moves the most recently used of `spares` to the end of `list`. False if there is none.
bool trp_vk_reuse(trp_list *spares, trp_list *list);
/// Destroys all but the most recently used `kept`.
void trp_vk_trim_spares(trp_vk_core *core, trp_list *spares, size_t kept);
void trp_vk_drop_spares(trp_vk_core *core);

// memory.c

trp_result trp_vk_allocate(trp_vk_core *core, const VkMemoryRequirements *needs, trp_vk_placement placement,
                           trp_vk_memory *memory);
void trp_vk_free(trp_vk_core *core, const trp_vk_memory *memory);

// textures.c

trp_result trp_vk_create_view(trp_vk_core *core, VkImage image, VkFormat format, VkImageView *view);
/// It can be copied to and sampled, and has `usage` besides.
trp_result trp_vk_create_texture(trp_vk_core *core, trp_size size, uint32_t levels, VkImageUsageFlags usage,
                                 trp_texture **texture);
trp_result trp_vk_wrap_view(trp_vk_core *core, VkImageView view, VkImageLayout layout, trp_texture **texture);
void trp_vk_destroy_texture(trp_vk_core *core, trp_texture *texture);
/// Has the next recording make the texture ready for its copies, and then for sampling.
void trp_vk_mark_changed(trp_vk_core *core, trp_texture *texture);

// targets.c

/// A pass of one attachment, which it leaves in `layout`. One that `keeps` expects it so; any other clears it.
trp_result trp_vk_create_render_pass(trp_vk_core *core, VkFormat format, VkImageLayout layout, bool keeps,
                                     VkRenderPass *render_pass);
trp_result trp_vk_create_framebuffer(trp_vk_core *core, VkRenderPass render_pass, VkImageView view, VkExtent2D extent,
                                     VkFramebuffer *framebuffer);
/// The canvas of a render pass that trp_vk_create_render_pass() made.
trp_vk_canvas trp_vk_own_canvas(const trp_vk_core *core, VkRenderPass render_pass);
trp_result trp_vk_create_target(trp_vk_core *core, trp_size size, trp_texture **texture);
/// Each prepares the pass and records it, in a render pass of its own.
trp_result trp_vk_record_pass(trp_vk_core *core, const trp_vk_target *target, const trp_pass *pass);
trp_result trp_vk_record_into(trp_vk_core *core, trp_texture *texture, const trp_pass *pass);

// downloads.c

/// Makes a download of the target's size, and queues it.
trp_result trp_vk_create_download(trp_vk_core *core, trp_texture *target, trp_download **download);
/// Queues one that has arrived again, for a target of the same size.
void trp_vk_repeat_download(trp_vk_core *core, trp_download *download, trp_texture *target);
void trp_vk_destroy_download(trp_vk_core *core, trp_download *download);
/// A `stride` of 0 packs the rows. Returns TRP_ERROR_TIMEOUT unless its frame is known to be over.
trp_result trp_vk_read_download(const trp_vk_core *core, const trp_download *download, uint8_t *rgba, size_t stride);
/// Ends the frame for the downloads that are recorded in it.
void trp_vk_settle_downloads(trp_vk_core *core, bool submitted);

// buffers.c

trp_result trp_vk_create_buffer(trp_vk_core *core, size_t bytes, VkBufferUsageFlags usage, trp_vk_placement placement,
                                trp_buffer **buffer);
trp_result trp_vk_create_stream(trp_vk_core *core, trp_stream stream, size_t bytes, trp_buffer **buffer);
void trp_vk_destroy_buffer(trp_vk_core *core, trp_buffer *buffer);
/// Sets the core's `stream_type`, and how many elements one stream holds.
void trp_vk_choose_stream_type(trp_vk_core *core);

// staging.c

trp_result trp_vk_write_texture(trp_vk_core *core, trp_texture *texture, uint32_t level, trp_point corner,
                                const trp_pixels *pixels);
trp_result trp_vk_write_buffer(trp_vk_core *core, trp_buffer *buffer, size_t offset, trp_bytes bytes);
void trp_vk_cancel_writes(trp_vk_core *core, trp_vk_storage *target);
/// Forgets the copies that the frame being built holds, and retires their staging memory.
void trp_vk_commit_writes(trp_vk_core *core);

// transfers.c

/// Has `stages` wait for the writes, and the reads, of the stages before.
void trp_vk_barrier(const trp_vk_core *core, VkPipelineStageFlags before, VkAccessFlags writes,
                    VkPipelineStageFlags stages, VkAccessFlags access);
/// Records the queued writes and downloads, with their barriers. Outside a render pass.
void trp_vk_record_transfers(trp_vk_core *core);

// timers.c

/// Has the spans from now on timed for that ticket, if the device can. Outside a render pass.
trp_result trp_vk_time_pass(trp_vk_core *core, const trp_ticket *ticket);
/// Turns to a span for `view`, or to none. A pass's time is the sum of its spans, which leaves a host's commands out.
void trp_vk_stamp(trp_vk_core *core, VkCommandBuffer commands, uint32_t view);
/// The same between draw calls.
void trp_vk_stamp_in_pass(trp_vk_core *core, VkCommandBuffer commands, uint32_t view);
void trp_vk_settle_timer(trp_vk_core *core, bool submitted);
/// Reports the spans of the frames that are over.
void trp_vk_read_timers(trp_vk_core *core);

// pipelines.c

/// It changes nothing of the core's, so any thread may call it.
trp_result trp_vk_build_pipeline(const trp_vk_core *core, const trp_vk_variant *variant, VkPipeline *pipeline);

// variants.c

/// Makes sure that nothing need be compiled for the general variant on a canvas, or on that of targets.
trp_result trp_vk_meet_canvas(trp_vk_core *core, const trp_vk_canvas *canvas);
/// The same for an effect, on every canvas met so far.
trp_result trp_vk_meet_effect(trp_vk_core *core, const trp_shader *effect);
/// A pipeline that is good for the frame being built, on a canvas that has been met. Sets `general` if it is that.
trp_result trp_vk_find_pipeline(trp_vk_core *core, const trp_vk_canvas *canvas, const trp_batch *batch,
                                VkPipeline *handle, bool *general);
trp_result trp_vk_compile(trp_vk_core *core, trp_features features, const trp_shader *effect);
trp_result trp_vk_compile_sorter(trp_vk_core *core, bool waits);
/// Waits for the pipelines that are being compiled in the background.
void trp_vk_await_pipelines(trp_vk_core *core);
/// Retires the pipelines of a render pass or of an effect. The other is null.
void trp_vk_forget_pipelines(trp_vk_core *core, VkRenderPass render_pass, const trp_shader *effect);

// pipeline_cache.c

/// Makes the core a cache, unless it was given one.
trp_result trp_vk_open_pipeline_cache(trp_vk_core *core);
trp_result trp_vk_save_pipeline_cache(trp_vk_core *core, trp_byte_array *cache);
trp_result trp_vk_load_pipeline_cache(trp_vk_core *core, trp_bytes cache);

// shaders.c

trp_result trp_vk_create_module(const trp_vk_core *core, trp_bytes words, VkShaderModule *module);
trp_result trp_vk_create_shader(trp_vk_core *core, const trp_effect_desc *desc, trp_shader **shader);
void trp_vk_destroy_shader(trp_vk_core *core, trp_shader *shader);

// descriptors.c

/// Makes the core's sampler and layouts, and sets how many pages a batch can have.
trp_result trp_vk_create_layouts(trp_vk_core *core);
/// A set with the batch's streams, its pages and the buffers of its sort, good for the frame being built.
trp_result trp_vk_describe(trp_vk_core *core, const trp_batch *batch, VkDescriptorSet *set);

// sorting.c

/// The `most_sorted` of a core that has chosen its stream type.
size_t trp_vk_most_sorted(const trp_vk_core *core);
trp_result trp_vk_build_sort_step(const trp_vk_core *core, uint32_t step, VkPipeline *pipeline);
/// Does all that can fail of a batch's sort, which is good for the frame being built.
trp_result trp_vk_plan_sort(trp_vk_core *core, const trp_batch *batch, trp_vk_sort *sort);
/// Records the sorts of the prepared calls, with their barriers. After their transfers, outside a render pass.
void trp_vk_record_sorts(const trp_vk_core *core);

// draw.c

/// Does all that can fail of drawing a pass, and records the transfers that it needs. Outside a render pass.
trp_result trp_vk_prepare(trp_vk_core *core, const trp_vk_canvas *canvas, const trp_pass *pass);
/// Records `count` views of the prepared pass from number `first`, within the target's `extent`. Inside a render pass
/// that suits the canvas.
void trp_vk_draw(trp_vk_core *core, VkCommandBuffer commands, VkExtent2D extent, size_t first, size_t count);

#endif
