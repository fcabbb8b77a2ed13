// What a backend does: hold buffers and pages, and draw batches of sprites. All policy sits above it.
#ifndef TRP_DEVICE_H
#define TRP_DEVICE_H

#include "base/memory.h"
#include "gpu_layout.h"
#include "timing.h"
#include <string.h>
#include <troupe/effect.h>
#include <troupe/image.h>

typedef struct trp_device trp_device;
typedef struct trp_texture trp_texture;
typedef struct trp_buffer trp_buffer;
typedef struct trp_shader trp_shader;
typedef struct trp_download trp_download;

typedef TRP_ARRAY(uint8_t) trp_byte_array;

/// For premultiplied source s and destination d.
typedef enum trp_equation {
    TRP_EQUATION_OVER,     ///< s + d (1 - s.a), alpha too.
    TRP_EQUATION_MULTIPLY, ///< s d + d (1 - s.a), alpha too, which leaves that d.a.
    TRP_EQUATION_SCREEN,   ///< s + d (1 - s), alpha too.
    TRP_EQUATION_COUNT,
} trp_equation;

typedef enum trp_sort_keys { TRP_SORT_NONE, TRP_SORT_BY_Y, TRP_SORT_BY_DEPTH_AND_Y } trp_sort_keys;

/// Has the device drop those of a batch's sprites that lie outside its scissor, and draw the rest in the order of their
/// keys. Equals keep the order that they have. A sprite's y is that of its family's root.
typedef struct trp_sort {
    trp_sort_keys keys;
    uint32_t layer;               ///< No other batch of the pass has both this and the same scratch.
    trp_buffer *depths;           ///< Null unless depth is a key.
    trp_buffer *sorted, *scratch; ///< The first is as long as the batch's order.
} trp_sort;

/// One indexed, instanced draw call: `constants.instance_quads` quads of the shared index buffer, `instances` times.
typedef struct trp_batch {
    trp_features features;
    trp_equation equation;
    uint32_t instances;
    uint32_t view;     ///< Which of the frame's views it belongs to.
    const char *label; ///< What a frame debugger calls it; may be null.
    trp_rect scissor;  ///< Inside the target, from its top left; not empty.
    trp_gpu_constants constants;
    trp_buffer *streams[TRP_STREAM_COUNT]; ///< Null where the features do not read one, or it is empty.
    trp_texture *const *pages; ///< Sampled trilinearly, clamped. Either all are null, and none is read, or none is.
    uint32_t page_count;       ///< From 1 to the device's `page_slots`, or with an effect to TRP_PAGE_SLOTS.
    trp_shader *effect;        ///< Set if and only if the features have TRP_FEATURE_EFFECT.
    float parameters[TRP_EFFECT_PARAMETERS];
    trp_sort sort; ///< With keys, the features have TRP_FEATURE_ORDERED, and not TRP_FEATURE_TRIMMED.
} trp_batch;

typedef enum trp_destination {
    TRP_TO_CAPTURE, ///< An RGBA8 image of the backend's, for `read`.
    TRP_TO_SCREEN,  ///< The window, where the device has one. Otherwise as for a capture.
    TRP_TO_TARGET,  ///< The pass's `target`, which is among no batch's pages. Its top row is stored first.
    TRP_TO_HOST,    ///< Where the pass's `host` says: on the CPU, or a host's device, which has no screen.
} trp_destination;

/// Batches, and where they are drawn.
typedef struct trp_pass {
    trp_size size; ///< No side is 0.
    trp_destination destination;
    trp_texture *target;
    const void *host;         ///< The backend's own description: a trp_gl_target, trp_vulkan_target or trp_cpu_target.
    bool vsync;               ///< Used when presenting.
    bool keeps;               ///< Draw over what is there, and do not clear. Always on a host's device.
    trp_occlusion occlusion;  ///< For a device that `occludes`.
    float clear[4];           ///< Premultiplied.
    const trp_batch *batches; ///< In order of view.
    size_t batch_count;
    trp_rect inset; ///< Unless the pass `keeps`, this part of it is cleared to `inset_clear`. May be empty.
    float inset_clear[4];
    trp_ticket ticket;
} trp_pass;

/// Writes may come at any time. They copy their input, are seen by every later pass and by no earlier one, and keep
/// their order. Destroying is safe while frames are in flight. A failed call leaves the device usable, unless it
/// returns TRP_ERROR_DEVICE_LOST; then only the destroy calls need work.
typedef struct trp_device_ops {
    /// Everything that it made has been destroyed before.
    void (*destroy)(trp_device *device);

    /// Optional: brackets a run of calls, so that a backend binds its context once. Brackets nest.
    void (*enter)(trp_device *device);
    void (*leave)(trp_device *device);

    /// RGBA8 with undefined contents. With several levels, each side is a multiple of 2^(levels - 1).
    trp_result (*create_texture)(trp_device *device, trp_size size, uint32_t levels, trp_texture **texture);
    void (*destroy_texture)(trp_device *device, trp_texture *texture);
    /// The pixels' stride is given, and is a multiple of 4.
    trp_result (*write_texture)(trp_device *device, trp_texture *texture, uint32_t level, trp_point corner,
                                const trp_pixels *pixels);

    trp_result (*create_buffer)(trp_device *device, trp_stream stream, size_t bytes, trp_buffer **buffer);
    void (*destroy_buffer)(trp_device *device, trp_buffer *buffer);
    trp_result (*write_buffer)(trp_device *device, trp_buffer *buffer, size_t offset, trp_bytes bytes);

    /// Submits a frame without waiting for it. An outdated swapchain is the backend's to replace.
    trp_result (*draw)(trp_device *device, const trp_pass *pass);
    /// Waits for the latest pass, which was off screen, and copies its rows, top first, `stride` bytes apart.
    trp_result (*read)(trp_device *device, uint8_t *rgba, size_t stride);
    /// Waits for every pass.
    trp_result (*finish)(trp_device *device);

    /// A transparent texture of one level that passes can draw to. Write and destroy it as a texture.
    trp_result (*create_target)(trp_device *device, trp_size size, trp_texture **texture);

    /// Starts copying a target, as the passes so far leave it, to the host. The target may then be destroyed.
    trp_result (*create_download)(trp_device *device, trp_texture *target, trp_size size, trp_download **download);
    void (*destroy_download)(trp_device *device, trp_download *download);
    /// Copies its rows, top first and tightly packed, or returns TRP_ERROR_TIMEOUT after `seconds`, maybe INFINITY.
    trp_result (*read_download)(trp_device *device, trp_download *download, double seconds, uint8_t *rgba);

    /// Compiles an effect's `glsl` or `spirv`, which it copies if need be. Fails as trp_effect_create() says.
    trp_result (*create_shader)(trp_device *device, const trp_effect_desc *desc, trp_shader **shader);
    void (*destroy_shader)(trp_device *device, trp_shader *shader);

    /// These three are null on a device that compiles nothing.
    /// Compiles the variant for batches with these features, and waits for it. `effect` is as in trp_batch.
    trp_result (*compile)(trp_device *device, trp_features features, trp_shader *effect);
    /// Appends what it has compiled to `cache`, which is in the device's allocator.
    trp_result (*save_cache)(trp_device *device, trp_byte_array *cache);
    /// `cache` is whole, and comes from a device of the same name, though maybe from another version of its driver.
    trp_result (*load_cache)(trp_device *device, trp_bytes cache);

    /// Null on a device that does not sort. Compiles the sort's shaders: at once if it `waits`, and otherwise when the
    /// device's `variants` say. Sets `sorter_is_compiled` if that is done.
    trp_result (*compile_sorter)(trp_device *device, bool waits);
} trp_device_ops;

/// The first member of each backend's own struct.
struct trp_device {
    const trp_device_ops *ops;
    trp_device_info info;
    int32_t max_target_side;
    uint32_t max_buffer_texels; ///< Of 16 bytes, in one buffer. At least 65,536 on a real device.
    uint32_t page_slots;        ///< A power of two, from TRP_PAGE_SLOTS to TRP_MOST_PAGE_SLOTS.
    uint32_t subpixel_bits;
    trp_features rounding;   ///< From trp_rounding_features().
    size_t write_cost_bytes; ///< A write takes about as long as copying this much more, so a smaller gap is sent too.
    size_t most_writes;      ///< To one stream in a frame. Past that, larger gaps are sent too.
    trp_variants variants;   ///< Not TRP_VARIANTS_AUTO.
    bool occludes;           ///< It skips hidden pixels itself, and is never sent TRP_FEATURE_TRIMMED.
    size_t most_sorted;      ///< Places in the order of a batch that it sorts. 0 if it does not sort.
    bool sorter_is_compiled;

    size_t compiles;      ///< Variants so far that a call has waited for.
    size_t general_calls; ///< Batches so far that the general variant has drawn.
    size_t hidden;        ///< Sprites so far of which it skipped every pixel.
};

typedef struct trp_device_options {
    trp_allocator allocator;
    trp_validation validation;
    bool has_index; ///< Open device `index`, and not the best one.
    uint32_t index;
    trp_variants variants;
    trp_jobs jobs;
    uint32_t threads; ///< As in trp_renderer_desc.
} trp_device_options;

/// Opens a device: at first, and again after each loss.
typedef struct trp_device_opener {
    trp_result (*open)(void *context, trp_backend backend, const trp_device_options *options, trp_device **device);
    void *context;
} trp_device_opener;

/// What a device does about variants. On a software device the general one is slow to compile, and slow to draw with.
static inline trp_variants trp_settle_variants(trp_variants asked, bool software, trp_variants on_hardware) {
    if (asked != TRP_VARIANTS_AUTO) {
        return asked;
    }
    return software ? TRP_VARIANTS_INLINE : on_hardware;
}

/// Mesa's software rasteriser, under either API.
static inline bool trp_is_llvmpipe(const trp_device_info *info) {
    return strstr(info->name, "llvmpipe") != NULL;
}

/// A device need not round a colour to the nearest level, and NVIDIA's do not. llvmpipe does, and would take a tenth
/// longer if the shader did it too.
static inline trp_features trp_rounding_features(const trp_device_info *info) {
    return trp_is_llvmpipe(info) ? 0 : TRP_FEATURE_ROUNDED;
}

/// Whether a variant's vertex shader has the code for motion, families and particles.
static inline bool trp_variant_is_posed(trp_features features) {
    return (features & TRP_FEATURES_POSED) != 0;
}

/// Whether a variant has the code for shapes, clip rectangles, masks and actors' parameters.
static inline bool trp_variant_is_cut(trp_features features) {
    return (features & TRP_FEATURES_CUT) != 0;
}

/// The features of the general variant that stands in for the one with `features`. There are four, since a posed or a
/// cut one takes several times as long to compile, and draws slower.
static inline trp_features trp_general_features(trp_features features) {
    return TRP_FEATURES_GENERAL | (features & (TRP_FEATURE_EFFECT | TRP_FEATURE_LINEAR)) |
           (trp_variant_is_posed(features) ? TRP_FEATURES_POSED : 0) |
           (trp_variant_is_cut(features) ? TRP_FEATURES_CUT : 0);
}

/// The features for a shader that indexes its pages and does not branch among them.
static inline trp_features trp_indexing_features(trp_features features) {
    return (features & TRP_FEATURES_PAGES) != 0 ? (features & ~TRP_FEATURES_PAGES) | TRP_FEATURE_INDEXED : features;
}

/// The texture for any slot that a shader may read. A spare slot repeats a page, because Mesa's software devices
/// compile a shader again whenever a slot holds another kind of texture.
static inline trp_texture *trp_batch_page(const trp_batch *batch, uint32_t slot) {
    return batch->pages[slot < batch->page_count ? slot : 0];
}

enum {
    TRP_SPARE_DOWNLOADS = 4, ///< A backend keeps the memory of about this many for the next ones.
    TRP_SPARE_FRAMES = 64,   ///< What it keeps for reuse is destroyed after this many frames without one.
};

/// On an NVIDIA H200 each copy takes about 2 microseconds, in which the bus carries this much.
enum { TRP_HARDWARE_WRITE_COST_BYTES = 16384 };

enum { TRP_INSTANCE_QUADS = 8192, TRP_QUAD_INDICES = 6 };

/// Fills the index buffer that all batches share: TRP_INSTANCE_QUADS * TRP_QUAD_INDICES entries.
static inline void trp_fill_quad_indices(uint16_t *indices) {
    static const uint16_t corners[TRP_QUAD_INDICES] = {0, 1, 2, 2, 1, 3};
    for (uint32_t i = 0; i < TRP_INSTANCE_QUADS * TRP_QUAD_INDICES; i++) {
        indices[i] = (uint16_t)(i / TRP_QUAD_INDICES * 4 + corners[i % TRP_QUAD_INDICES]);
    }
}

#endif
