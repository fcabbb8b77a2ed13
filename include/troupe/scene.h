// Scenes: a clock, a camera, layers and the actors in them.
// World units are pixels, x right and y down. Angles are radians, clockwise on screen.
#ifndef TRP_SCENE_H
#define TRP_SCENE_H

#include "effect.h"
#include "sheet.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Owned by its renderer, and used by one thread at a time with it.
typedef struct trp_scene trp_scene;

/// An actor of one scene. Zero is null.
typedef struct trp_actor {
    uint64_t id;
} trp_actor;

/// A layer of one scene. Zero is the layer that every scene starts with.
typedef struct trp_layer {
    uint64_t id;
} trp_layer;

/// How to make a scene.
typedef struct trp_scene_desc {
    trp_rgba background;   ///< Default: transparent.
    float pixels_per_unit; ///< See trp_sheet_desc.pixels_per_unit.
    uint32_t capacity;     ///< Actors to make room for at the start. A scene grows and shrinks as needed.
} trp_scene_desc;

/// Start from trp_camera_default().
typedef struct trp_camera {
    trp_vec2 position; ///< The world point that shows at `anchor`.
    trp_vec2 anchor;   ///< A fraction of the screen: (0, 0), the default, is its top left, (0.5, 0.5) its centre.
    float zoom;        ///< Screen units per world unit, above 0. Default 1.
    float rotation;    ///< Turning the camera clockwise turns the picture anticlockwise, about `anchor`.
    bool snap;         ///< Moves the corners of sprites that are not rotated to the nearest whole pixel.
} trp_camera;

/// Start from trp_layer_desc_default().
typedef struct trp_layer_desc {
    int32_t order;     ///< Higher is in front; among equals, the layer made later. Default 0.
    bool y_sorted;     ///< At equal depth, the actor with the greater y is in front.
    bool visible;      ///< Default true.
    float opacity;     ///< 0 to 1, clamped; multiplies each actor's. Default 1.
    trp_vec2 offset;   ///< Added to each actor's position.
    trp_vec2 parallax; ///< Multiplies the camera's position: 0 stands still, less than 1 lags. Default (1, 1).
    bool screen_space; ///< Positions are screen units from the viewport's top left, whatever the camera does.
    float time_scale;  ///< Of clips, motion and particles; not negative. Default 1. A change visits its actors.
    trp_effect effect; ///< Shades the layer's sprites, which then take draw calls of their own. Default: none.
    float
        parameters[TRP_EFFECT_PARAMETERS]; ///< What the effect reads as `trp_parameters`. Changing them costs nothing.
    bool no_overview; ///< Its tilemaps are drawn tile by tile from however far, at a cost for each tile in view.
} trp_layer_desc;

enum { TRP_MAX_LAYERS = 4096 };

/// What a scene may come to use, each of which takes another shader variant. Combine them with `|`.
typedef enum trp_use {
    TRP_USE_TRANSFORMS = 1 << 0,    ///< Rotation, scale, flips and matrices.
    TRP_USE_SIZES = 1 << 1,         ///< An actor's own size or pivot.
    TRP_USE_ORDER = 1 << 2,         ///< Depths, layers, y-sorting, and actors that are hidden, culled or destroyed.
    TRP_USE_ADDED = 1 << 3,         ///< Added colour, as in a hit flash.
    TRP_USE_FILTERS = 1 << 4,       ///< Any but the nearest.
    TRP_USE_CLIPS = 1 << 5,         ///< Animation.
    TRP_USE_PACKED_SHEETS = 1 << 6, ///< Frames that are stored turned, or at another resolution.
    TRP_USE_LAYER_OPTIONS = 1 << 7, ///< Opacity, offset, parallax, screen space and effects.
    TRP_USE_MOTION = 1 << 8,        ///< Velocities, spins and tweens. Name what they change too.
    TRP_USE_FAMILIES = 1 << 9,      ///< Attachments, labels and panels.
    TRP_USE_PARTICLES = 1 << 10,    ///< Emitters.
    TRP_USE_SHAPES = 1 << 11,       ///< Of every kind.
    TRP_USE_CLIPPING = 1 << 12,     ///< Clip rectangles and masks.
    TRP_USE_PARAMETERS = 1 << 13,   ///< An actor's own, for an effect.
    TRP_USE_ALL = (1 << 14) - 1,
} trp_use;

/// What an event reports.
typedef enum trp_event_kind {
    TRP_EVENT_COMPLETED,     ///< A one-shot clip ended. `text` is its name.
    TRP_EVENT_MARKER,        ///< A marker was crossed `count` times. `text` is its name.
    TRP_EVENT_SOURCE_FAILED, ///< A source, or an image's reload, failed; once, however many actors it concerns.
    TRP_EVENT_NAME_VANISHED, ///< A replaced sheet lacks the actor's frame or clip, or a panel's frame or slice.
    TRP_EVENT_TWEEN_ENDED,   ///< `text` is "position", "rotation", "scale", "tint", "added" or "opacity".
    TRP_EVENT_EXPIRED,       ///< The actor's lifetime ran out, and it has been destroyed. `text` is "lifetime".
    TRP_EVENT_EMITTER_ENDED, ///< No more particles are to be born, and the last one's longest life is over.
} trp_event_kind;

/// Something that happened to an actor. Its text is valid as long as the event is.
typedef struct trp_event {
    trp_event_kind kind;
    trp_result result;  ///< The cause of a failure, for which `text` is the message; else TRP_OK.
    trp_actor actor;    ///< For a failed source, the first actor that asked for it; null for a reload or a sprite.
    uint64_t user_data; ///< That actor's.
    uint64_t count;     ///< 1, unless it is a marker.
    const char *text;
} trp_event;

/// An array that is the scene's.
typedef struct trp_events {
    const trp_event *items;
    size_t count;
} trp_events;

/// Makes an empty scene, owned by the renderer. `desc` may be null.
TRP_API trp_result trp_scene_create(trp_renderer *renderer, const trp_scene_desc *desc, trp_scene **scene);

/// Destroys the scene and its actors, and releases their leases. Accepts null.
TRP_API void trp_scene_destroy(trp_scene *scene);

/// Moves the scene's clock, which nothing else moves, and replaces its events. A step of any size takes bounded work.
/// Refuses a negative or non-finite step, and with TRP_ERROR_LIMIT one that takes a layer's motion past 146,000 years.
TRP_API trp_result trp_scene_advance(trp_scene *scene, double seconds);

/// What the latest advance reported, failures since the one before included. Valid until the next advance or the
/// scene's end, whatever is done to actors meanwhile.
TRP_API trp_events trp_scene_events(const trp_scene *scene);

/// While paused, advancing freezes every actor without changing its playback state.
TRP_API trp_result trp_scene_set_paused(trp_scene *scene, bool paused);

/// Seconds advanced while not paused.
TRP_API double trp_scene_time(const trp_scene *scene);

/// The glyphs of labels and the parts of panels count, and particles, tiles and submitted sprites do not. Zero for a
/// null scene.
TRP_API size_t trp_scene_actor_count(const trp_scene *scene);

/// Clears the renderer's screen, draws the scene and, in a window, presents it. It waits for no load. Fails with
/// TRP_ERROR_LIMIT over the GPU budget, with _DEVICE or _DEVICE_LOST, and with _UNSUPPORTED on a host's device.
TRP_API trp_result trp_scene_draw(trp_scene *scene);

/// Draws the scene off screen and reads it back, blocking, into a picture that the caller destroys. A zero `size` is
/// the renderer's, with its content scale or logical screen. Any other is in pixels, and may exceed the device's limit.
/// Alpha is straight, and first raised to max(r, g, b), so that added light survives on transparency. Fails with
/// TRP_ERROR_LIMIT past 1,048,576 a side or the GPU budget, and with _UNSUPPORTED on a host's Vulkan device.
TRP_API trp_result trp_scene_capture(trp_scene *scene, trp_size size, trp_picture *picture);

/// Blocks until the scene's images have arrived, ignoring the upload budget. If an actor's source has failed, returns
/// that failure. Returns TRP_ERROR_TIMEOUT after `seconds`, which may be 0 or INFINITY.
TRP_API trp_result trp_scene_wait(trp_scene *scene, double seconds);

/// Compiles the shaders for the scene as it is, with its layers' effects, and waits for them: call it behind a loading
/// screen, after trp_scene_wait(). From then on the scene is drawn as if it had the `uses`, a set of trp_use, so their
/// first use changes no shader. On Vulkan it covers each window or host's pass that the renderer has drawn to.
TRP_API trp_result trp_scene_warm_up(trp_scene *scene, uint32_t uses);

/// Starts to load a sheet's images, and keeps them though no actor shows them: say for an explosion that must appear at
/// once. The hold follows trp_sheet_replace(), and lasts until it is dropped or the scene ends. Holds are counted.
TRP_API trp_result trp_scene_hold_sheet(trp_scene *scene, trp_sheet *sheet);

/// Ends one hold. Returns TRP_ERROR_ARGUMENT if the scene has none on that sheet.
TRP_API trp_result trp_scene_drop_sheet(trp_scene *scene, const trp_sheet *sheet);

/// Progress over the images that the scene leases: those of its actors, and of the sheets that it holds.
TRP_API trp_progress trp_scene_progress(const trp_scene *scene);

/// The colour that a draw clears to, if this scene is its first.
TRP_API trp_result trp_scene_set_background(trp_scene *scene, trp_rgba color);

/// Shows world (0, 0) at the top left, at a zoom of 1. Any thread.
TRP_API trp_camera trp_camera_default(void);

/// The camera of each view that has none of its own. Refuses one that is not finite, or has no zoom.
TRP_API trp_result trp_scene_set_camera(trp_scene *scene, const trp_camera *camera);

/// The camera as last set; the default for a null scene.
TRP_API trp_camera trp_scene_camera(const trp_scene *scene);

/// A visible layer that follows the camera. Any thread.
TRP_API trp_layer_desc trp_layer_desc_default(void);

/// Adds a layer, which lives as long as the scene. Returns TRP_ERROR_LIMIT past TRP_MAX_LAYERS.
TRP_API trp_result trp_layer_create(trp_scene *scene, const trp_layer_desc *desc, trp_layer *layer);

/// Changes anything about a layer. Returns TRP_ERROR_DISPOSED for another scene's, or for an effect that is gone.
TRP_API trp_result trp_layer_set(trp_scene *scene, trp_layer layer, const trp_layer_desc *desc);

/// The layer as last set. Returns TRP_ERROR_DISPOSED for another scene's.
TRP_API trp_result trp_layer_get(const trp_scene *scene, trp_layer layer, trp_layer_desc *desc);

#ifdef __cplusplus
}
#endif
#endif
