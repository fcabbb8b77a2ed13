// A renderer's state.
#ifndef TRP_RENDERER_STATE_H
#define TRP_RENDERER_STATE_H

#include "frame/batches.h"
#include "frame/canvas.h"
#include "frame/profiler.h"
#include "frame/stage.h"
#include <troupe/text.h>

/// The scene that is drawn over the screen. All zero is none.
typedef struct trp_overlay {
    trp_scene *scene;
    /// Brings the statistics up to date before a draw; null while they are hidden. Through this, a program that shows
    /// none links no text.
    trp_result (*refresh)(trp_renderer *renderer);

    trp_actor plate;
    trp_label names, figures;
    trp_vec2 screen; ///< The size that those are laid out for.

    /// The frames since the figures were written.
    struct trp_overlay_tally {
        uint32_t frames;
        double seconds, slowest, library_seconds;
        size_t upload_bytes;
    } tally;
    uint64_t next_frame; ///< The number of the first that has not been counted.
} trp_overlay;

struct trp_renderer {
    trp_device_opener opener; ///< All zero on a host's device.
    trp_device_options options;
    trp_device_info info;
    bool may_leave_cpu; ///< It is on the CPU, and not because that was asked for.
    bool coarse;        ///< See TRP_FEATURE_COARSE.
    int32_t max_target_side;
    trp_gpu gpu;
    trp_cache cache;
    trp_pool readbacks;
    trp_list stages;
    uint64_t scenes_made;

    trp_size size;
    float content_scale;
    trp_logical_screen logical; ///< All zero if there is none.
    trp_canvas canvas;          ///< Filled by a pixelated frame, and emptied with the last scene.
    bool vsync;
    trp_occlusion occlusion; ///< What was asked for. The cost has it only if that is not left to the device.
    trp_ordering ordering;
    trp_device_cost cost;
    uint64_t passes;
    trp_batches batches;
    trp_frame_stats stats;
    trp_profiler profiler;
    trp_overlay overlay;
};

static inline bool trp_logical_is_on(const trp_logical_screen *logical) {
    return logical->size.width > 0;
}

/// A picture whose screen units are its pixels, such as a target.
trp_screen trp_renderer_plain_screen(const trp_renderer *renderer, trp_size size);

/// That of a render target.
trp_result trp_renderer_target_screen(const trp_renderer *renderer, trp_image target, trp_screen *screen);

/// The renderer's screen, as it is shown in a picture of that size.
trp_screen trp_renderer_shown_screen(const trp_renderer *renderer, trp_size size);

/// What views of the renderer's screen are drawn on: the screen as it is shown, or the canvas of a pixelated one.
trp_screen trp_renderer_screen(const trp_renderer *renderer);

/// What a checked view is drawn on: the target that it names, or else the renderer's screen.
trp_result trp_view_screen(const trp_view *view, trp_screen *screen);

static inline bool trp_renderer_is_hosted(const trp_renderer *renderer) {
    return renderer->opener.open == NULL;
}

/// Returns TRP_ERROR_UNSUPPORTED on a device where troupe must not wait. `action` completes "cannot ...".
trp_result trp_renderer_check_waiting(const trp_renderer *renderer, const char *action);

/// These open and close just the device, with nothing on it.
trp_result trp_renderer_open_backend(trp_renderer *renderer, trp_device_opener opener, trp_backend backend);
trp_result trp_renderer_open_best(trp_renderer *renderer);
void trp_renderer_close_backend(trp_renderer *renderer);

/// Destroys the device, if there is one, and all that is on it.
void trp_renderer_abandon_device(trp_renderer *renderer);

/// Restores everything on a new device, or fails and leaves none.
trp_result trp_renderer_reopen_device(trp_renderer *renderer, trp_device_opener opener, trp_backend backend);

/// Recovers if the device is lost and is troupe's own. After TRP_OK there is a device.
trp_result trp_renderer_regain(trp_renderer *renderer);

trp_result trp_fail_host_lost(const trp_renderer *renderer);

/// The page of a render target. Checks that `renderer` is not null.
trp_result trp_renderer_find_target(const trp_renderer *renderer, trp_image target, const trp_page **page);

/// Takes the device's newest timing into the statistics, and into what a sprite is thought to cost.
void trp_renderer_read_timer(trp_renderer *renderer);

#endif
