// Profiling a program: a record of its recent frames that saves as a trace, and an overlay of live statistics.
//
// A frame runs from the end of the one before until a draw to the screen, or a capture, returns. So it holds the
// program's update and its draws into targets. trp_profile_begin_frame() and trp_profile_end_frame() mark frames of
// any other shape. Times are seconds on the system's monotonic clock.
#ifndef TRP_PROFILE_H
#define TRP_PROFILE_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    TRP_ZONE_NAME_SIZE = 64,
    TRP_MAX_ZONE_DEPTH = 32,
    TRP_MAX_TIMED_VIEWS = 16, ///< In one pass. Later views count as the last of these.
    TRP_MAX_PROFILE_FRAMES = 1 << 20,
    TRP_MAX_PROFILE_ZONES = 1 << 24,
};

/// How much to keep. The oldest frames make way for new ones when either number is reached.
typedef struct trp_profile_desc {
    uint32_t frames;  ///< Default 1,000.
    uint32_t zones;   ///< In all; a draw of one view has about ten. Default 64 for each of `frames`, up to the limit.
    const char *name; ///< What the trace calls the program. Default "troupe".
    uint32_t process; ///< Its number in the trace, for merging traces. Default 1.
} trp_profile_desc;

/// Whose time a zone is.
typedef enum trp_zone_kind {
    TRP_ZONE_PROGRAM, ///< Named by trp_profile_begin_zone().
    /// "advance", "draw", "finish", or a stage of a draw, with the name from trp_work_name().
    TRP_ZONE_LIBRARY,
    /// The device's time for a pass: "screen", "target", "capture", or "canvas" for a pixelated screen's own pixels.
    TRP_ZONE_PASS,
    TRP_ZONE_VIEW, ///< The part of that for one view, with the name of its pass.
} trp_zone_kind;

/// A span of time. A device's start is moved to the host's clock, and may be early by the driver's latency.
typedef struct trp_zone {
    char name[TRP_ZONE_NAME_SIZE];
    double start, seconds;
    trp_zone_kind kind;
    uint32_t pass;  ///< For a pass or a view, the pass's place in its frame, from 0.
    uint32_t view;  ///< For a view, its place in the draw's list.
    uint64_t frame; ///< For a pass or a view, the number of the frame that drew it.
} trp_zone;

/// A frame that has ended.
typedef struct trp_profile_frame {
    uint64_t number; ///< The renderer's frames count from 0.
    double start, seconds;
    uint32_t passes;
    /// Summed over its draws. `gpu_seconds` is this frame's own, and is negative until the device has finished it.
    trp_frame_stats stats;
} trp_profile_frame;

/// Starts recording, in place of any earlier record. `desc` may be null. It takes all its memory now: about 400 bytes
/// a frame and 100 a zone. Returns TRP_ERROR_LIMIT past TRP_MAX_PROFILE_FRAMES or TRP_MAX_PROFILE_ZONES.
TRP_API trp_result trp_profile_start(trp_renderer *renderer, const trp_profile_desc *desc);

/// Stops recording. The record stays until the next start, and still takes in the device's times for its frames.
TRP_API trp_result trp_profile_stop(trp_renderer *renderer);

/// Begins a zone of the program's own, inside any that is open. The name is copied, up to TRP_ZONE_NAME_SIZE - 1 bytes.
/// A zone may span draws and frames. While nothing is recorded, this and the next only count the depth. Returns
/// TRP_ERROR_LIMIT past TRP_MAX_ZONE_DEPTH.
TRP_API trp_result trp_profile_begin_zone(trp_renderer *renderer, const char *name);

/// Ends the innermost open zone. Returns TRP_ERROR_ARGUMENT if there is none.
TRP_API trp_result trp_profile_end_zone(trp_renderer *renderer);

/// Begins a frame that no draw ends, for a program that draws to the screen several times in one. It lasts until
/// trp_profile_end_frame(), or until this is called again after a draw. trp_vulkan_begin_frame() calls it. Frames also
/// say what trp_frame_stats.gpu_seconds covers, whether or not anything is recorded.
TRP_API trp_result trp_profile_begin_frame(trp_renderer *renderer);

/// Ends the frame, if it was begun by that call or has a draw. A program that draws only into targets needs this.
TRP_API trp_result trp_profile_end_frame(trp_renderer *renderer);

/// Copies up to `capacity` of the recorded frames, oldest first, and returns how many there are in all.
TRP_API size_t trp_profile_list_frames(const trp_renderer *renderer, trp_profile_frame *frames, size_t capacity);

/// The same for the zones since the oldest of those frames, in the order in which they became known.
TRP_API size_t trp_profile_list_zones(const trp_renderer *renderer, trp_zone *zones, size_t capacity);

/// Makes a Chrome trace of the record, which Perfetto and `troupe report` open. The caller destroys the file. It does
/// not wait for the device, so call trp_renderer_finish() first to have its times for the newest frames. Returns
/// TRP_ERROR_NOT_FOUND, with the reason, if no frame is recorded.
TRP_API trp_result trp_profile_encode(const trp_renderer *renderer, trp_file *trace);

/// Writes that trace. The file appears whole or not at all. Also fails with TRP_ERROR_IO.
TRP_API trp_result trp_profile_save(const trp_renderer *renderer, const char *path);

/// Shows or hides live statistics in the overlay: the frame rate, the slowest frame, the library's and the device's
/// time, counts and memory. They need no recording.
TRP_API trp_result trp_renderer_show_statistics(trp_renderer *renderer, bool shown);

/// The overlay: a scene that is drawn last in every draw to the screen, and in no capture or target. The counts of
/// trp_frame_stats leave it out. A program may add notes of its own to it. The statistics lie at the top right of its
/// default layer, so its camera moves them. It is made at its first use, and lasts until trp_scene_destroy().
TRP_API trp_result trp_renderer_get_overlay(trp_renderer *renderer, trp_scene **scene);

#ifdef __cplusplus
}
#endif
#endif
