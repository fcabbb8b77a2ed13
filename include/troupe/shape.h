// Shapes: rectangles, circles, lines and polygons, as actors and in the immediate list. They need no image, stay sharp
// at any scale, and share draw calls with sprites. docs/shapes.md says which pixels they cover.
#ifndef TRP_SHAPE_H
#define TRP_SHAPE_H

#include "view.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a shape is, and so which of its fields count.
typedef enum trp_shape_kind {
    TRP_SHAPE_RECTANGLE, ///< `size`, `radius` and `pivot`.
    TRP_SHAPE_CIRCLE,    ///< `radius`, about the position. Scale it for an ellipse.
    TRP_SHAPE_LINE,      ///< `from`, `to` and `round_ends`.
    TRP_SHAPE_POLYLINE,  ///< `points` and `round_ends`.
    TRP_SHAPE_POLYGON,   ///< `points`, of which the last is joined to the first.
} trp_shape_kind;

enum {
    TRP_MAX_STROKE_POINTS = 1 << 20, ///< In a polyline, or a polygon that has a stroke.
    TRP_MAX_FILL_POINTS = 4096,      ///< In a filled polygon.
};

/// Start from one of the five functions below. Lengths and points are world units before scale, and points are measured
/// from the position. The fields from `position` on mean what they do for an actor.
typedef struct trp_shape {
    trp_shape_kind kind;
    trp_vec2 size;
    float radius;   ///< Of a circle, or of a rectangle's corners, where no more than half the shorter side counts.
    trp_vec2 pivot; ///< The fraction of a rectangle that lies at the position.
    trp_vec2 from, to;
    const trp_vec2 *points; ///< They are copied. A filled polygon's outline may touch itself, but not cross itself.
    size_t point_count;
    /// The width of the outline, or 0 to fill the shape. It lies inside a rectangle or a circle, and is centred on any
    /// other shape's lines, with round joins.
    float stroke;
    bool round_ends; ///< A line or a polyline ends in half circles, and not squarely at its first and last points.
    bool hard_edged; ///< Each pixel is in or out by its centre, as in pixel art. Otherwise edges are smooth.
    trp_vec2 position;
    float rotation;
    trp_vec2 scale; ///< Default (1, 1).
    trp_rgb tint;   ///< Its colour.
    float opacity;  ///< Default 1.
    trp_blend blend;
    trp_layer layer;
    float depth;
    uint64_t user_data;
} trp_shape;

/// A filled rectangle, whose position is its top left. Any thread, as for the next four.
TRP_API trp_shape trp_shape_rectangle(trp_box box, trp_rgb color);

/// A filled circle, whose position is its centre.
TRP_API trp_shape trp_shape_circle(trp_vec2 center, float radius, trp_rgb color);

/// A line, whose position is (0, 0).
TRP_API trp_shape trp_shape_line(trp_vec2 from, trp_vec2 to, float width, trp_rgb color);

/// Lines from each point to the next. Its position is (0, 0), and it borrows the points.
TRP_API trp_shape trp_shape_polyline(const trp_vec2 *points, size_t count, float width, trp_rgb color);

/// A filled polygon, convex or not. Its position is (0, 0), and it borrows the points.
TRP_API trp_shape trp_shape_polygon(const trp_vec2 *points, size_t count, trp_rgb color);

/// Adds an actor that shows a shape, at once. Every call on actors takes it; its size and pivot are those of the box
/// round the shape. `actor` may be null. Returns TRP_ERROR_ARGUMENT for a length that is negative or not finite, and
/// for a fill whose outline crosses itself, and _LIMIT past the limits on points or trp_limits.actors.
TRP_API trp_result trp_shape_create(trp_scene *scene, const trp_shape *shape, trp_actor *actor);

/// Has an actor show a shape, in place of its frame, clip or shape. Reads only the fields before `position`. Giving the
/// actor a source or a clip ends the shape, and leaves its size and pivot. Fails as trp_shape_create() does, and with
/// TRP_ERROR_ARGUMENT for the root of a label or a panel, and for an emitter and a shape that costs several sprites.
TRP_API trp_result trp_actor_set_shape(trp_scene *scene, trp_actor actor, const trp_shape *shape);

/// trp_scene_submit() for shapes, which go in the same list as sprites, in the order of the calls. Fails as
/// trp_shape_create() does, and then adds none.
TRP_API trp_result trp_scene_submit_shapes(trp_scene *scene, const trp_shape *shapes, size_t stride, size_t count);

#ifdef __cplusplus
}
#endif
#endif
