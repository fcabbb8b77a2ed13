#include "props.h"

const ramp wood = {{0xe0b078, 0xc08c5c, 0x9a6848, 0x74493c, 0x523438}};
const ramp stone = {{0xeee6d8, 0xd0c8c4, 0xaaa4b0, 0x848098, 0x605c7c}};
const ramp water = {{0xd8f8ec, 0x7cd4d0, 0x54b4c8, 0x4498bc, 0x3c80b0}};

typedef struct recipe {
    prop_painter *paint;
    trp_rect bounds;
    int variants, frames, milliseconds;
} recipe;

static const recipe recipes[PROP_KINDS] = {
    [PROP_TREE] = {paint_tree, {-28, -58, 56, 68}, 4, 4, 520},
    [PROP_PINE] = {paint_pine, {-20, -58, 40, 68}, 2, 4, 640},
    [PROP_BUSH] = {paint_bush, {-14, -20, 28, 26}, 3, 1, 1000},
    [PROP_ROCK] = {paint_rock, {-12, -14, 24, 20}, 2, 1, 1000},
    [PROP_REEDS] = {paint_reeds, {-8, -18, 16, 20}, 1, 2, 700},
    [PROP_TULIPS] = {paint_tulips, {-10, -12, 20, 16}, 4, 2, 600},
    [PROP_COTTAGE] = {paint_cottage, {-38, -66, 80, 74}, 3, 1, 1000},
    [PROP_STALL] = {paint_stall, {-24, -38, 48, 44}, 3, 1, 1000},
    [PROP_FOUNTAIN] = {paint_fountain, {-32, -48, 64, 64}, 1, 4, 110},
    [PROP_LANTERN] = {paint_lantern, {-8, -32, 16, 36}, 1, 1, 1000},
    [PROP_FENCE] = {paint_fence, {-8, -12, 16, 16}, 1, 1, 1000},
    [PROP_CAMPFIRE] = {paint_campfire, {-14, -26, 28, 32}, 1, 6, 100},
    [PROP_SMOKE] = {paint_smoke, {-6, -30, 22, 32}, 1, 10, 150},
    [PROP_RIPPLE] = {paint_ripple, {-6, -2, 12, 4}, 1, 6, 240},
    [PROP_GLOW] = {paint_glow, {-32, -32, 64, 64}, 1, 4, 170},
    [PROP_FIREFLY] = {paint_firefly, {-12, -12, 24, 24}, 1, 24, 130},
    [PROP_POINTER] = {paint_pointer, {-6, -36, 12, 38}, 1, 4, 160},
    [PROP_RING] = {paint_ring, {-12, -6, 24, 12}, 1, 1, 1000},
    [PROP_KEYS] = {paint_keys, {-18, -2, 36, 26}, 1, 4, 500},
};

prop_clips paint_prop(atlas *art, prop_kind kind) {
    const recipe *how = &recipes[kind];
    const prop_clips clips = {art->clip_count, how->variants};
    for (int variant = 0; variant < how->variants; variant++) {
        atlas_begin_clip(art, false);
        for (int frame = 0; frame < how->frames; frame++) {
            const canvas on = atlas_add_frame(art, how->bounds, how->milliseconds);
            how->paint(&on, variant, frame);
        }
    }
    return clips;
}
