// Everything in the village that is neither a character nor the ground.
#ifndef VILLAGE_PROPS_H
#define VILLAGE_PROPS_H

#include "atlas.h"

typedef enum prop_kind {
    PROP_TREE, ///< Two greens, then blossom, then amber.
    PROP_PINE,
    PROP_BUSH,
    PROP_ROCK,
    PROP_REEDS,
    PROP_TULIPS,
    PROP_COTTAGE,
    PROP_STALL,
    PROP_FOUNTAIN,
    PROP_LANTERN,
    PROP_FENCE,
    PROP_CAMPFIRE,
    PROP_SMOKE,
    PROP_RIPPLE,
    PROP_GLOW, ///< White, to be tinted and added.
    PROP_FIREFLY,
    PROP_POINTER, ///< Hangs over the hero.
    PROP_RING,    ///< Lies under the hero.
    PROP_KEYS,    ///< Shows how to steer.
    PROP_KINDS,
} prop_kind;

/// The looping clips of one kind of prop, which follow each other in the atlas.
typedef struct prop_clips {
    trp_clip_index first;
    int variants;
} prop_clips;

prop_clips paint_prop(atlas *art, prop_kind kind);

/// Each paints one frame of one variant, standing on (0, 0).
typedef void prop_painter(const canvas *on, int variant, int frame);
prop_painter paint_tree, paint_pine, paint_bush, paint_rock, paint_reeds, paint_tulips;
prop_painter paint_cottage, paint_stall, paint_fountain, paint_lantern, paint_fence;
prop_painter paint_campfire, paint_smoke, paint_ripple, paint_glow, paint_firefly, paint_pointer, paint_ring,
    paint_keys;

extern const ramp wood, stone, water;

#endif
