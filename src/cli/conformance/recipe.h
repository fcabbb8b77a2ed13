// What a random scene is made from.
#ifndef CLI_CONFORMANCE_RECIPE_H
#define CLI_CONFORMANCE_RECIPE_H

#include <troupe/troupe.h>

/// What a random scene may use. With none of these, each sprite is opaque and lies on whole pixels.
typedef enum scene_feature {
    USE_PACKING = 1 << 0,      ///< Rectangles, trimmed and turned, on several images. Otherwise grids.
    USE_HOLES = 1 << 1,        ///< Frames with transparent borders and holes.
    USE_TRANSLUCENCY = 1 << 2, ///< In texels, opacity and the background.
    USE_CLIPS = 1 << 3,
    USE_UNEVEN_CLIPS = 1 << 4,
    USE_FLIPS = 1 << 5,     ///< And whole scales.
    USE_FRACTIONS = 1 << 6, ///< In positions, scales and pivots.
    USE_ROTATION = 1 << 7,  ///< And matrices.
    USE_SIZES = 1 << 8,     ///< With fits, pixels_per_unit and resolution.
    USE_TINT = 1 << 9,
    USE_ADDED = 1 << 10,
    USE_BLENDS = 1 << 11,
    USE_FILTERS = 1 << 12,
    USE_ORDER = 1 << 13,         ///< Layers, depths and visibility.
    USE_CAMERA = 1 << 14,        ///< Zoom, rotation and anchor. It pans in any case.
    USE_DISTANCE = 1 << 15,      ///< Everything lies millions of units from the origin.
    USE_LAYER_OPTIONS = 1 << 16, ///< With USE_ORDER: layers' opacity, offset, parallax, screen space and time scale.
    USE_SNAPPING = 1 << 17,      ///< The oracle follows it only without USE_HOLES.
    USE_GIANTS = 1 << 18,        ///< A few translucent actors are larger than the screen.
    USE_OWN_SIZE = 1 << 19,      ///< Each scale is 1 or -1, whatever else is used.
    USE_TIES = 1 << 20,          ///< Positions in quarters of a pixel, scales in halves, and frames of odd sizes.
    USE_BOXES = 1 << 21,         ///< Each frame is of odd size, and fitted to a box of whole size at a half pixel.
    USE_MIPMAPS = 1 << 22,       ///< And scales down to nearly a quarter. Not with USE_CAMERA or USE_SIZES.
    USE_SPECKS = 1 << 23,        ///< A grid's cells are 2 or 4 texels a side.
    USE_Y_SORTING = 1 << 24,     ///< In the first layer.
    USE_MOTION = 1 << 25, ///< Velocities, spins, lifetimes, and tweens of what else is used. Not with USE_DISTANCE.
    USE_FAMILIES = 1 << 26,
    USE_EMITTERS = 1 << 27,
    USE_MONTH = 1 << 28, ///< The first advance takes 30 days longer than it is asked to.
} scene_feature;

/// With any of these, where and how an actor is drawn is more than what was last set.
enum { POSED_FEATURES = USE_MOTION | USE_FAMILIES | USE_EMITTERS };

/// A set of scene_feature.
typedef uint32_t scene_features;

/// What a random scene may have besides actors that show frames.
typedef enum scene_extra {
    WITH_SHAPES = 1 << 0,
    WITH_SMOOTH_EDGES = 1 << 1, ///< Otherwise each shape is hard-edged.
    WITH_SUBMITTED = 1 << 2,    ///< An immediate list of shapes and sprites.
    WITH_CLIP_RECTS = 1 << 3,
    WITH_MASKS = 1 << 4,
    WITH_PARAMETERS = 1 << 5,    ///< Of actors, for an effect.
    WITH_DEEP_FAMILIES = 1 << 6, ///< With USE_FAMILIES: seven generations, nearly each with a clip rectangle.
} scene_extra;

/// A family passes each of these down.
enum { INHERITED_EXTRAS = WITH_CLIP_RECTS | WITH_MASKS | WITH_PARAMETERS };

typedef struct scene_recipe {
    scene_features features;
    uint32_t sheets, actors;
    trp_size size;
    float content_scale;
    float spread;    ///< Screens that the actors lie across, each way. Default 1.4.
    uint32_t extras; ///< A set of scene_extra.
} scene_recipe;

#endif
