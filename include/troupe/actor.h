// Actors: the sprites of a scene.
//
// Every call here returns TRP_ERROR_DISPOSED for an actor that was destroyed, and TRP_ERROR_ARGUMENT for NaN or
// infinity. Setting a value that is already set uploads nothing.
#ifndef TRP_ACTOR_H
#define TRP_ACTOR_H

#include "scene.h"
#include "sheet.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How an actor's colour meets what is behind it. docs/guide.md has the formulas.
typedef enum trp_blend {
    TRP_BLEND_NORMAL,
    TRP_BLEND_ADD,      ///< Shares a draw call with normal.
    TRP_BLEND_MULTIPLY, ///< Each change to or from this mode, in draw order, starts a draw call.
    TRP_BLEND_SCREEN,   ///< Likewise.
} trp_blend;

/// How a frame is sampled when its texels are not whole pixels on screen.
typedef enum trp_filter {
    TRP_FILTER_NEAREST,
    TRP_FILTER_LINEAR,
    TRP_FILTER_PIXEL_ART, ///< Sharp texels, with their edges smoothed over one pixel.
} trp_filter;

/// How the untrimmed frame meets the actor's size. The pivot is a fraction of that box.
typedef enum trp_fit {
    TRP_FIT_NATURAL, ///< The size is not used.
    TRP_FIT_STRETCH, ///< Fills the box.
    TRP_FIT_CONTAIN, ///< Fits inside it, centred, keeping its proportions.
} trp_fit;

/// Takes (x, y), measured from the pivot, to (a x + c y + tx, b x + d y + ty) in the world.
typedef struct trp_matrix {
    float a, b, c, d, tx, ty;
} trp_matrix;

/// One frame. Set one of `sheet`, `url` and `image`; with none, nothing is shown.
/// A URL or image shows whole, or its `rect`, or cell number `index` of a grid of `cell`.
typedef struct trp_source {
    trp_sheet *sheet;
    const char *name;      ///< A frame of the sheet; if null, `index` is used.
    trp_frame_index index; ///< A frame of the sheet, or a cell.
    const char *url;
    trp_image image;
    trp_rect rect;
    trp_size cell;
} trp_source;

/// Start from trp_actor_desc_default().
typedef struct trp_actor_desc {
    /// The sheet whose clips it plays. It starts `clip` at once; with none named, it shows `source` if that is set,
    /// else starts the first clip, else shows the first frame.
    trp_sheet *sheet;
    const char *clip;
    trp_source source;
    double offset; ///< Seconds into the clip at which it starts.
    float speed;   ///< Default 1.
    trp_vec2 position;
    float rotation;
    trp_vec2 scale; ///< Default (1, 1). Negative mirrors about the pivot.
    trp_vec2 size;  ///< World units before scale, not negative.
    trp_fit fit;
    bool has_pivot; ///< Use `pivot`, and not each frame's.
    trp_vec2 pivot;
    trp_rgb tint;  ///< Multiplies colour. Default white.
    trp_rgb added; ///< Added to colour after the tint, where the frame is not transparent.
    float opacity; ///< 0 to 1, clamped; multiplies everything. Default 1.
    bool visible;  ///< Default true.
    trp_blend blend;
    trp_filter filter;
    trp_layer layer;
    float depth; ///< Within a layer, higher is in front.
    uint64_t user_data;
} trp_actor_desc;

/// An actor's properties as last set, or as far as its motion has taken them. A child's are relative to its parent; see
/// trp_actor_get_pose(). After trp_actor_set_matrix(), rotation is 0 and scale (1, 1), until it is made to turn or
/// scale.
typedef struct trp_actor_info {
    trp_vec2 position;
    float rotation;
    trp_vec2 scale;
    trp_matrix matrix;
    trp_vec2 size;
    trp_fit fit;
    bool has_pivot;
    trp_vec2 pivot;
    trp_rgb tint, added;
    float opacity;
    bool visible;
    trp_blend blend;
    trp_filter filter;
    trp_layer layer;
    float depth;
    uint64_t user_data;
} trp_actor_info;

/// The frame on screen. Strings are valid until the next call that changes the scene.
typedef struct trp_frame_info {
    trp_status status; ///< Of the newest source asked for. Unless that is ready, the rest is what showed before.
    bool shown;        ///< False if no frame has arrived yet; the rest is then zero.
    trp_frame_index index;
    const char *url; ///< The image's, resolved.
    trp_frame_desc frame;
} trp_frame_info;

/// A visible, untinted actor at the origin, with nothing to show. Any thread.
TRP_API trp_actor_desc trp_actor_desc_default(void);

/// Adds an actor, which leases its images and shows once they have arrived. `actor` may be null.
/// Fails as trp_actor_set_source() and trp_actor_play() do, and with TRP_ERROR_LIMIT past trp_limits.actors.
TRP_API trp_result trp_actor_create(trp_scene *scene, const trp_actor_desc *desc, trp_actor *actor);

/// Removes the actor and its children, and releases their leases. It reports no completion.
TRP_API trp_result trp_actor_destroy(trp_scene *scene, trp_actor actor);

/// False for an actor that is null, was destroyed or is another scene's, and for a null scene.
TRP_API bool trp_actor_exists(const trp_scene *scene, trp_actor actor);

/// Reads back the actor's properties.
TRP_API trp_result trp_actor_get_info(const trp_scene *scene, trp_actor actor, trp_actor_info *info);

/// Says which frame the actor shows at the scene's present time.
TRP_API trp_result trp_actor_get_frame(const trp_scene *scene, trp_actor actor, trp_frame_info *info);

/// Shows one frame: at once if its image is ready, else when it arrives. A playing clip takes over again at the next
/// advance. Returns TRP_ERROR_FRAME_INVALID for a bad definition, and _FRAME_BOUNDS for an unknown name or an index
/// that the sheet rules out. What depends on the image is reported as TRP_EVENT_SOURCE_FAILED.
TRP_API trp_result trp_actor_set_source(trp_scene *scene, trp_actor actor, const trp_source *source);

/// Puts the pivot at a point of the actor's layer, in world units.
TRP_API trp_result trp_actor_set_position(trp_scene *scene, trp_actor actor, trp_vec2 position);

/// Turns the actor clockwise about its pivot.
TRP_API trp_result trp_actor_set_rotation(trp_scene *scene, trp_actor actor, float radians);

/// Scales the actor about its pivot. Negative mirrors it: an x of -1 faces it the other way.
TRP_API trp_result trp_actor_set_scale(trp_scene *scene, trp_actor actor, trp_vec2 scale);

/// Replaces position, rotation and scale. Setting rotation or scale afterwards drops all of it but the position.
TRP_API trp_result trp_actor_set_matrix(trp_scene *scene, trp_actor actor, trp_matrix matrix);

/// Fits each frame to a box, in world units before scale. Refuses a negative size.
TRP_API trp_result trp_actor_set_size(trp_scene *scene, trp_actor actor, trp_vec2 size, trp_fit fit);

/// A null `pivot` goes back to each frame's own.
TRP_API trp_result trp_actor_set_pivot(trp_scene *scene, trp_actor actor, const trp_vec2 *pivot);

/// Multiplies the frame's colour. White leaves it as it is.
TRP_API trp_result trp_actor_set_tint(trp_scene *scene, trp_actor actor, trp_rgb tint);

/// Adds to the colour after the tint, where the frame is not transparent. Black adds nothing.
TRP_API trp_result trp_actor_set_added(trp_scene *scene, trp_actor actor, trp_rgb added);

/// From 0 to 1, clamped, and kept in 8 bits.
TRP_API trp_result trp_actor_set_opacity(trp_scene *scene, trp_actor actor, float opacity);

/// A hidden actor keeps its leases and goes on playing.
TRP_API trp_result trp_actor_set_visible(trp_scene *scene, trp_actor actor, bool visible);

/// Multiply and screen can start a draw call; see trp_blend.
TRP_API trp_result trp_actor_set_blend(trp_scene *scene, trp_actor actor, trp_blend blend);

/// Actors with different filters share a draw call.
TRP_API trp_result trp_actor_set_filter(trp_scene *scene, trp_actor actor, trp_filter filter);

/// Moves the actor, with all its family, to another of the scene's layers. Its position and depth stay as they are.
TRP_API trp_result trp_actor_set_layer(trp_scene *scene, trp_actor actor, trp_layer layer);

/// Within a layer, higher is in front, whatever y is.
TRP_API trp_result trp_actor_set_depth(trp_scene *scene, trp_actor actor, float depth);

/// Gives the actor TRP_ACTOR_PARAMETERS numbers, which its layer's effect reads as `trp_actor_parameters`. Descendants
/// that have none of their own take them too. Null gives them up. An actor that has none passes zeros.
TRP_API trp_result trp_actor_set_parameters(trp_scene *scene, trp_actor actor, const float *parameters);

/// Writes the TRP_ACTOR_PARAMETERS numbers that an effect gets from the actor: its own, an ancestor's or zeros.
TRP_API trp_result trp_actor_get_parameters(const trp_scene *scene, trp_actor actor, float *parameters);

/// Any value of the host's, which the actor's events and hits carry.
TRP_API trp_result trp_actor_set_user_data(trp_scene *scene, trp_actor actor, uint64_t user_data);

#ifdef __cplusplus
}
#endif
#endif
