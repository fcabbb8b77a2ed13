// Sheets: frames and clips over image URLs. A sheet is metadata; making one reads no image and needs no renderer.
#ifndef TRP_SHEET_H
#define TRP_SHEET_H

#include "image.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Shared by any number of actors, scenes and renderers, and freed when the last hold on it goes.
typedef struct trp_sheet trp_sheet;

/// A position in a sheet's frames, from 0.
typedef uint32_t trp_frame_index;

/// A position in a sheet's clips, from 0.
typedef uint32_t trp_clip_index;

/// How far clockwise a packer turned a frame to store it.
typedef enum trp_turn {
    TRP_TURN_NONE,
    TRP_TURN_90,
    TRP_TURN_180,
    TRP_TURN_270,
} trp_turn;

/// One picture of a sheet. Lengths are the image's pixels.
typedef struct trp_frame_desc {
    const char *name; ///< Optional.
    trp_rect rect;    ///< Where it lies in the image, as stored: turned and trimmed.
    uint32_t image;   ///< Which of the sheet's images.
    trp_turn turn;
    trp_point trim;   ///< Where the stored part, once upright, starts in the untrimmed frame.
    trp_size size;    ///< Untrimmed and upright. Default: as large as the stored part and `trim` need.
    bool has_pivot;   ///< Without one the pivot is (0.5, 0.5).
    trp_vec2 pivot;   ///< A fraction of the untrimmed frame; it may lie outside 0..1.
    trp_rect center;  ///< The stretching part of a nine-slice, in the untrimmed frame; zero if there is none.
    float resolution; ///< In place of the sheet's, for a frame on a page of another scale.
    /// Why the frame cannot be drawn right, or null. As a source it fails, with TRP_ERROR_UNSUPPORTED and this text.
    const char *fault;
} trp_frame_desc;

/// Equal cells over one image, numbered from 0, left to right and then down. The image must divide into whole cells.
typedef struct trp_grid_desc {
    trp_size cell;
    int32_t margin;           ///< Pixels around all the cells, on every side.
    int32_t spacing;          ///< Pixels between cells.
    const char *const *names; ///< Optional names for the first cells; an entry may be null.
    uint32_t name_count;
    bool has_pivot;
    trp_vec2 pivot;
} trp_grid_desc;

/// A name on one step of a clip, reported when an actor enters that step.
typedef struct trp_marker {
    const char *name;
    uint32_t step;
} trp_marker;

/// Frames in the order shown. Set one of `frames` and `frame_names`, and at most one timing; the default is 8 fps.
typedef struct trp_clip_desc {
    const char *name;
    const trp_frame_index *frames;
    const char *const *frame_names;
    uint32_t step_count; ///< Length of the lists; at most TRP_MAX_CLIP_STEPS.
    double fps;
    double frame_seconds;
    const double *durations; ///< Seconds for each step.
    bool once;               ///< Hold the last frame and report completion, in place of looping.
    const trp_marker *markers;
    uint32_t marker_count;
} trp_clip_desc;

enum { TRP_MAX_CLIP_STEPS = (1 << 20) - 1 };

/// A slice's shape from one frame on, in pixels of the untrimmed frame. Empty bounds hide the slice.
typedef struct trp_slice_key {
    trp_frame_index frame;
    trp_rect bounds;
    trp_rect center; ///< The stretching part of a nine-slice, from the corner of `bounds`; zero if there is none.
    bool has_pivot;
    trp_point pivot; ///< From the corner of `bounds`.
} trp_slice_key;

/// A named region, such as a hit box or a socket, that can move from frame to frame.
typedef struct trp_slice_desc {
    const char *name;
    const trp_slice_key *keys; ///< In order of frame.
    uint32_t key_count;
} trp_slice_desc;

/// Give `frames`, or a `grid` over one image, or neither: then each image is one frame.
typedef struct trp_sheet_desc {
    const trp_image_desc *images;
    uint32_t image_count;
    const trp_frame_desc *frames;
    uint32_t frame_count;
    trp_grid_desc grid;
    const trp_clip_desc *clips;
    uint32_t clip_count;
    const trp_slice_desc *slices;
    uint32_t slice_count;
    float pixels_per_unit; ///< If the scene sets it too, natural size is multiplied by the scene's over this.
    float resolution;      ///< Image pixels per world unit: natural size is divided by it. Default 1.
    bool smooth;           ///< The file asks for the linear filter. A hint: actors keep their own filter.
    bool repeated_names;   ///< Lets frames or clips share a name, which then finds the first.
    const char *url;       ///< The file it came from, if any; messages start with it.
    const char *format;    ///< That file's format, such as "aseprite".
    trp_allocator allocator;
} trp_sheet_desc;

/// Makes a sheet, which the caller releases. Fails with TRP_ERROR_FRAME_INVALID or _CLIP_INVALID for a bad definition,
/// with _FRAME_BOUNDS if a clip names a frame known not to exist, and with _LIMIT for too long a clip. Any thread.
TRP_API trp_result trp_sheet_create(const trp_sheet_desc *desc, trp_sheet **sheet);

/// Gives up the caller's hold. Actors that use the sheet keep it alive. Accepts null. Any thread.
TRP_API void trp_sheet_release(trp_sheet *sheet);

/// The sheet's contents with defaults filled in: each frame has its size and pivot, each clip its `frames` and
/// `durations`. Edit a copy to make a variant, say with clips of your own. Valid until the sheet is released or
/// replaced; null for a null sheet. Any thread.
TRP_API const trp_sheet_desc *trp_sheet_describe(const trp_sheet *sheet);

/// Resolves a name, once, to an index. Returns TRP_ERROR_FRAME_BOUNDS if no frame has it. Any thread.
TRP_API trp_result trp_sheet_find_frame(const trp_sheet *sheet, const char *name, trp_frame_index *frame);

/// Resolves a name, once, to an index. Returns TRP_ERROR_CLIP_INVALID if no clip has it. Any thread.
TRP_API trp_result trp_sheet_find_clip(const trp_sheet *sheet, const char *name, trp_clip_index *clip);

/// The key of a slice that holds on `frame`; its bounds are empty where the slice is hidden or has not begun.
/// Returns TRP_ERROR_NOT_FOUND if no slice has that name, and _FRAME_BOUNDS for no such frame. Any thread.
TRP_API trp_result trp_sheet_find_slice(const trp_sheet *sheet, const char *name, trp_frame_index frame,
                                        trp_slice_key *key);

/// Puts the contents of `replacement` behind `sheet`. By each scene's next advance, draw or wait, its actors and panels
/// rebind by name, or by index where a frame has none. One whose name has vanished is reported. Such a panel is hidden,
/// and such an actor keeps its picture only until the image's pixels change.
/// Indices found earlier are stale. No other thread may use `sheet`, or a scene that shows it, meanwhile.
TRP_API trp_result trp_sheet_replace(trp_sheet *sheet, const trp_sheet *replacement);

#ifdef __cplusplus
}
#endif
#endif
