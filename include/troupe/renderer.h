// A renderer: one device, its image cache and its scenes.
#ifndef TRP_RENDERER_H
#define TRP_RENDERER_H

#include "picture.h"

#ifdef __cplusplus
extern "C" {
#endif

/// It, and all that it owns, is used by one thread at a time. Two renderers share nothing.
typedef struct trp_renderer trp_renderer;

/// What draws.
typedef enum trp_backend {
    /// Hardware, with Vulkan before OpenGL, and otherwise the CPU. A renderer that took the CPU moves to a software
    /// driver at its first effect. With `has_device`, Vulkan or else OpenGL.
    TRP_BACKEND_AUTO,
    TRP_BACKEND_VULKAN,
    TRP_BACKEND_GL,
    TRP_BACKEND_NULL, ///< Runs everything but the pixels.
    TRP_BACKEND_CPU,  ///< Needs no driver, and has no effects. Each instruction set is a device, the fastest first.
} trp_backend;

/// Whether hidden sprites are dropped, and partly hidden ones trimmed, before drawing. The picture is the same.
typedef enum trp_occlusion {
    TRP_OCCLUSION_AUTO, ///< While it measurably pays.
    TRP_OCCLUSION_ON,
    TRP_OCCLUSION_OFF,
} trp_occlusion;

/// What culls and sorts the y-sorted layers. Only Vulkan can do it on the device. The picture is the same.
typedef enum trp_ordering {
    TRP_ORDERING_AUTO, ///< The device, on hardware with no gpu_budget, for a large layer while it keeps reordering.
    TRP_ORDERING_HOST,
    TRP_ORDERING_DEVICE, ///< Wherever it can. Occlusion is then left out.
} trp_ordering;

/// Where and when images are read, decoded and uploaded, and the files of trp_world_begin_load() read.
typedef enum trp_loading {
    TRP_LOADING_THREADS, ///< Off the frame: on troupe's threads, or the host's if trp_jobs is set.
    TRP_LOADING_INLINE,  ///< On no other thread, with no upload budget: the next draw, update or wait loads all, in
                         ///< order.
} trp_loading;

/// When the shader variant for a new mix of features is compiled. The picture is the same.
typedef enum trp_variants {
    /// In the background on hardware. Inline on a software device, and under TRP_LOADING_INLINE. General on a host's
    /// Vulkan hardware, where another thread may be unwelcome.
    TRP_VARIANTS_AUTO,
    TRP_VARIANTS_BACKGROUND, ///< Off the frame. The general variant, which is slower, draws meanwhile.
    TRP_VARIANTS_INLINE,     ///< In the frame that first needs it.
    TRP_VARIANTS_GENERAL,    ///< Only by trp_scene_warm_up(). The general variant draws all else.
} trp_variants;

/// Runs troupe's loads, and the CPU backend's drawing, on the host's threads.
typedef struct trp_jobs {
    /// Must have `run(job)` called exactly once, on any thread, in any order; at once is fine.
    /// trp_renderer_destroy() waits for the loads that are out. A frame waits only for jobs that have begun.
    void (*submit)(void *context, void (*run)(void *job), void *job);
    void *context;
} trp_jobs;

/// Turns on Vulkan's validation layers, synchronisation included, or OpenGL's debug output.
typedef struct trp_validation {
    /// Receives each warning and error. Creating a Vulkan renderer fails if the layers are not installed.
    void (*report)(void *context, const char *message);
    void *context;
} trp_validation;

/// The image cache's sizes and budgets.
typedef struct trp_cache_desc {
    int32_t page_side;        ///< Side of an atlas page, a power of two. Default 2048, or less under a small budget.
    size_t gpu_budget;        ///< Most bytes of images and actor data on the device. Default: no budget.
    size_t keep_warm_bytes;   ///< Bytes of released images kept for reuse. Default 0.
    size_t upload_budget;     ///< Bytes of images uploaded by one draw or update. Default 2 MiB.
    uint32_t views_per_image; ///< Crop views on one image past which unused ones are reclaimed. Default 4,096.
} trp_cache_desc;

/// How a logical screen grows to the renderer's size. It keeps its shape, and is centred on whole pixels.
typedef enum trp_scaling {
    TRP_SCALING_FIT,   ///< As large as fits.
    TRP_SCALING_WHOLE, ///< By the largest whole number of pixels that fits. If not even 1 does, it shrinks to fit.
} trp_scaling;

/// A screen of a fixed size in screen units, whatever the renderer's size and content scale. Bars fill the rest.
typedef struct trp_logical_screen {
    trp_size size; ///< Screen units. Zero for no logical screen.
    trp_scaling scaling;
    /// Draw one pixel for each unit and enlarge that, so that turned, scaled and moving sprites keep to the grid. It
    /// costs a target of that size and a draw call. By default sprites are drawn at the renderer's resolution.
    bool pixelated;
    trp_rgb bar_color; ///< Default black. Where troupe does not clear, it leaves the bars alone.
} trp_logical_screen;

/// How to make a renderer. Its callbacks and their contexts must last as long as the renderer.
typedef struct trp_renderer_desc {
    trp_backend backend;
    bool has_device; ///< Use `device`, and not the best one.
    uint32_t device; ///< An index from trp_backend_list_devices().
    trp_size size;   ///< Pixels. Default 1280 x 720, or as much of that as the device allows.
    trp_occlusion occlusion;
    trp_loading loading;
    trp_jobs jobs;
    trp_cache_desc cache;
    trp_allocator allocator;
    trp_io io;
    trp_limits limits;
    trp_validation validation;
    trp_variants variants;
    /// That the CPU backend draws on, the caller's included; at most TRP_MAX_THREADS. Default: one for each core, up
    /// to 16. The picture is the same.
    uint32_t threads;
    trp_ordering ordering;
    trp_logical_screen logical; ///< As for trp_renderer_set_logical_screen(). Default: none.
} trp_renderer_desc;

enum { TRP_DEVICE_NAME_SIZE = 256, TRP_MAX_THREADS = 256 };

/// A device that troupe can draw with.
typedef struct trp_device_info {
    trp_backend backend;
    uint32_t index;
    bool software;          ///< The CPU does the drawing.
    int32_t max_image_side; ///< Pixels.
    char name[TRP_DEVICE_NAME_SIZE];
} trp_device_info;

/// The stages of drawing a frame, in the order in which they begin.
typedef enum trp_work {
    TRP_WORK_IMAGES,  ///< Taking in loads, rasterising glyphs, uploading images and compacting the atlas.
    TRP_WORK_CULL,    ///< Finding the actors in view.
    TRP_WORK_SORT,    ///< Putting them in order.
    TRP_WORK_OCCLUDE, ///< Dropping those that are hidden.
    TRP_WORK_UPLOAD,  ///< Sending actor data.
    TRP_WORK_BATCH,   ///< Cutting the list into draw calls.
    TRP_WORK_SUBMIT,  ///< Drawing, presenting and reading back.
    TRP_WORK_COUNT,
} trp_work;

/// Why a draw call began.
typedef enum trp_cause {
    TRP_CAUSE_VIEW,     ///< It is its view's first, or it enlarges a pixelated screen.
    TRP_CAUSE_BLEND,    ///< To or from multiply or screen.
    TRP_CAUSE_PAGES,    ///< The scene uses more pages than one call can read, which is 16 or more, or the target.
    TRP_CAUSE_BUFFER,   ///< The scene has outgrown one of the device's buffers.
    TRP_CAUSE_EFFECT,   ///< To or from a layer that has an effect.
    TRP_CAUSE_ORDERING, ///< To or from a layer that the device sorts.
    TRP_CAUSE_COUNT,
} trp_cause;

/// Room in the arrays of trp_frame_stats for the stages and causes of later releases.
enum { TRP_STATS_ROOM = 16 };

/// What the latest draw or capture did. Counts are summed over its views.
typedef struct trp_frame_stats {
    size_t actors; ///< With submitted sprites, the most particles that can be alive at once, and tiles near the views.
    size_t drawn;  ///< Sprites sent to the device.
    size_t culled; ///< Left out as invisible or out of view. While most are in view, the rest are not looked for.
    size_t hidden; ///< Left out by occlusion.
    size_t draw_calls;
    size_t draw_causes[TRP_STATS_ROOM];  ///< The draw calls, by trp_cause.
    size_t upload_bytes;                 ///< Images and actor data, since the frame before.
    double work_seconds[TRP_STATS_ROOM]; ///< CPU time by trp_work, the driver's included.
    double driver_seconds;               ///< The part of the call spent in the driver, or the CPU backend.
    /// Device time for every pass of the newest frame known to have finished, its draws into targets
    /// included; negative if there is none. Straight after a draw into a target, it is the newest finished pass's.
    double gpu_seconds;
    size_t compiles;        ///< Shader variants that the frame waited for.
    size_t general_calls;   ///< Draw calls that used the general variant.
    double placing_seconds; ///< On the CPU backend, the part of `gpu_seconds` that went on finding sprites' pixels.
    size_t device_ordered;  ///< The part of `drawn` that the device was left to cull and sort.
} trp_frame_stats;

/// What the renderer holds. Each figure is 0 when no scene and no image is left.
typedef struct trp_cache_stats {
    size_t images;         ///< Cache entries, in any state.
    size_t warm_images;    ///< Those of them that only the keep-warm budget holds.
    size_t views;          ///< Crop views.
    size_t leases;         ///< One per trp_image, and one per actor or hold for each image of each sheet it uses.
    size_t pending_loads;  ///< Images being read, decoded or uploaded.
    size_t pages;          ///< Textures: shared atlas pages, one image's own, and a pixelated screen's.
    size_t page_bytes;     ///< Their size on the device.
    size_t occupied_bytes; ///< The part of that which holds images.
    size_t gpu_bytes;      ///< Pages and actor data.
} trp_cache_stats;

/// "auto", "vulkan", "gl", "null" or "cpu". Any thread.
TRP_API const char *trp_backend_name(trp_backend backend);

/// A short lower-case name, such as "sort". Any thread.
TRP_API const char *trp_work_name(trp_work work);

/// A short lower-case name, such as "blend". Any thread.
TRP_API const char *trp_cause_name(trp_cause cause);

/// Describes up to `capacity` of a backend's usable devices, and sets `count` to how many there are in all. Returns
/// TRP_ERROR_NO_DEVICE, with the reason, if it has none. Any thread.
TRP_API trp_result trp_backend_list_devices(trp_backend backend, trp_device_info *devices, size_t capacity,
                                            size_t *count);

/// Makes a renderer that needs no display, which the caller destroys; window.h, gl.h and vulkan.h make others. `desc`
/// may be null. Returns TRP_ERROR_NO_DEVICE, with each backend's reason, if none can be used.
TRP_API trp_result trp_renderer_create(const trp_renderer_desc *desc, trp_renderer **renderer);

/// Destroys the renderer with all that it still owns: scenes, worlds, images, effects and readbacks. Accepts null.
TRP_API void trp_renderer_destroy(trp_renderer *renderer);

/// The device in use, which trp_effect_create() can change. Valid until the renderer is destroyed. Null for a null
/// renderer.
TRP_API const trp_device_info *trp_renderer_device(const trp_renderer *renderer);

/// Sets the size drawn to, in pixels, and how many of them make a screen unit (2 on a HiDPI display).
/// A logical screen has a scale of its own. While a side is 0, frames are skipped. A window does this for its renderer.
/// Returns TRP_ERROR_LIMIT beyond the device's largest target.
TRP_API trp_result trp_renderer_resize(trp_renderer *renderer, trp_size size, float content_scale);

/// Gives the screen a logical size, changes it or, if `logical` is null or its size zero, takes it away. Viewports,
/// cameras, picking and a window's pointer are then in its units. Targets, and captures with a size of their own, are
/// not affected. Returns TRP_ERROR_LIMIT past 16,384 a side or, if it is pixelated, the device's largest target.
TRP_API trp_result trp_renderer_set_logical_screen(trp_renderer *renderer, const trp_logical_screen *logical);

/// The logical screen. All zero if there is none, and for a null renderer.
TRP_API trp_logical_screen trp_renderer_logical_screen(const trp_renderer *renderer);

/// The size drawn to, in screen units: the logical size, if there is one.
TRP_API trp_vec2 trp_renderer_screen_size(const trp_renderer *renderer);

/// The pixels that the screen covers, from the top left: all but the bars. Zero while a side of the renderer is 0.
TRP_API trp_rect trp_renderer_screen_rect(const trp_renderer *renderer);

/// From pixels of the renderer's size to screen units, as for a host's pointer. A point in the bars gives one outside
/// the screen. Zero for a null renderer.
TRP_API trp_vec2 trp_renderer_pixel_to_screen(const trp_renderer *renderer, trp_vec2 pixel);

/// Takes in finished loads and spends one frame's upload budget. Drawing does this too.
TRP_API trp_result trp_renderer_update(trp_renderer *renderer);

/// Blocks until the device has finished every frame drawn so far. Returns TRP_ERROR_UNSUPPORTED on a host's Vulkan
/// device.
TRP_API trp_result trp_renderer_finish(trp_renderer *renderer);

/// Closes the device, opens it again and restores its contents; every handle stays valid. Drawing does this by itself
/// when the device is lost. If it fails with TRP_ERROR_DEVICE_LOST, the next draw tries again. Returns _UNSUPPORTED on
/// a host's device.
TRP_API trp_result trp_renderer_recover(trp_renderer *renderer);

/// Sets `size` to the bytes of the shaders compiled so far, and copies them to `data` if that has the `capacity`. Store
/// them for the next run. They suit only this version of troupe, on this kind of device.
TRP_API trp_result trp_renderer_save_shader_cache(trp_renderer *renderer, void *data, size_t capacity, size_t *size);

/// Takes in what trp_renderer_save_shader_cache() gave, so that those shaders need no compiling. Call it before the
/// first draw. Returns TRP_ERROR_FORMAT, and changes nothing, if the bytes are damaged or do not suit this renderer.
TRP_API trp_result trp_renderer_load_shader_cache(trp_renderer *renderer, trp_bytes cache);

/// What the latest draw or capture did. Empty for a null renderer.
TRP_API trp_frame_stats trp_renderer_frame_stats(const trp_renderer *renderer);

/// What the renderer holds now. Zero for a null renderer.
TRP_API trp_cache_stats trp_renderer_cache_stats(const trp_renderer *renderer);

/// Copies one of the trp_cache_stats.pages, counted from 0, into a picture that the caller destroys. The page of a
/// target or of a host's texture comes out transparent.
TRP_API trp_result trp_renderer_capture_page(const trp_renderer *renderer, size_t page, trp_picture *picture);

#ifdef __cplusplus
}
#endif
#endif
