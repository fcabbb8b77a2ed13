#include "conformance/scenes.h"

#include "common/report.h"
#include <string.h>

enum {
    ON_PIXELS = USE_PACKING | USE_HOLES | USE_CLIPS | USE_UNEVEN_CLIPS | USE_FLIPS | USE_ORDER,
    MOVED = USE_FLIPS | USE_FRACTIONS | USE_ROTATION | USE_SIZES | USE_CAMERA,
    COLORED = USE_TRANSLUCENCY | USE_TINT | USE_ADDED | USE_BLENDS,
    EVERYTHING = ON_PIXELS | MOVED | COLORED | USE_FILTERS,
    DISTANT = USE_DISTANCE | USE_CLIPS | USE_FLIPS | USE_ADDED,
    FILTERED = MOVED | USE_FILTERS | USE_HOLES | USE_PACKING | USE_DISTANCE,
    MIPMAPPED = USE_MIPMAPS | USE_FILTERS | USE_PACKING | USE_HOLES | USE_FLIPS | USE_FRACTIONS | USE_ROTATION,
    SNAPPED = USE_SNAPPING | USE_PACKING | USE_FLIPS,
    BOXED = USE_BOXES | USE_FLIPS | USE_OWN_SIZE,
    TRANSLUCENT = USE_HOLES | USE_TRANSLUCENCY | USE_CLIPS,
    TURNED = USE_HOLES | USE_CLIPS | USE_ORDER | USE_FLIPS | USE_FRACTIONS | USE_ROTATION,
    MOVING = TURNED | USE_MOTION | USE_TRANSLUCENCY | USE_TINT | USE_ADDED | USE_LAYER_OPTIONS,
    LIVELY = MOVING | USE_FAMILIES | USE_EMITTERS,
    ROAMING = TURNED | USE_MOTION | USE_FAMILIES | USE_Y_SORTING,
    SHAPED = MOVING | MOVED | USE_BLENDS | USE_FAMILIES | USE_SNAPPING,
    CLIPPED = LIVELY | USE_PACKING | USE_FILTERS | USE_CAMERA,
};

enum {
    ALL_SHAPES = WITH_SHAPES | WITH_SMOOTH_EDGES | WITH_SUBMITTED,
    ALL_CLIPPING = WITH_CLIP_RECTS | WITH_MASKS,
};

// Scenes that smooth have few pages, since each one makes that shader much slower to compile on a software device.
// clang-format off
const conformance_scene conformance_scenes[] = {
    {"plain", "opaque cells of a grid, on whole pixels", {0, 1, 60, {96, 64}, 1}, 256},
    {"packed", "trimmed, turned and animated frames on several pages", {ON_PIXELS | USE_TINT, 4, 80, {101, 67}, 1}, 64},
    {"distant", "sprites millions of units from the origin", {DISTANT, 2, 40, {128, 96}, 2}, 256},
    {"transformed", "rotation, scale, matrices, sizes and cameras", {ON_PIXELS | MOVED, 3, 70, {96, 80}, 1}, 256},
    {"blended", "tints, opacity and every blend mode", {COLORED | USE_HOLES, 2, 70, {80, 64}, 1}, 256},
    {"filtered", "the linear and pixel-art filters", {FILTERED, 3, 40, {96, 72}, 1.5F}, 256},
    {"mipmaps", "smoothed sprites, scaled down", {MIPMAPPED, 1, 120, {96, 72}, 1}, 256},
    {"textures", "more than 16 textures", {ON_PIXELS, 100, 200, {160, 128}, 1}, 128},
    {"everything", "every feature of an actor at once", {EVERYTHING, 1, 80, {112, 96}, 1}, 64},
    {"layers", "every option of a layer", {ON_PIXELS | MOVED | USE_LAYER_OPTIONS, 2, 70, {96, 72}, 1.5F}, 256},
    {"snapping", "a camera that snaps", {SNAPPED | USE_FRACTIONS | USE_CAMERA, 1, 60, {96, 72}, 1}, 256},
    {"ties", "edges exactly on pixel centres", {ON_PIXELS | USE_TIES, 3, 160, {160, 120}, 1}, 256},
    {"ties-snapped", "snapping from exact halves", {SNAPPED | USE_TIES, 3, 120, {160, 120}, 1}, 256},
    {"ties-boxed", "odd frames stretched to whole sizes", {BOXED, 8, 500, {320, 240}, 1, 1}, 256},
    {"dense", "a crowd that hides most of itself", {ON_PIXELS, 3, 700, {90, 50}, 1}, 256},
    {"dense-mixed", "such a crowd of every kind of sprite", {EVERYTHING & ~USE_BLENDS, 3, 300, {40, 32}, 1}, 256},
    {"sorted", "more than 65,536 actors, sorted by y", {USE_SPECKS | USE_Y_SORTING, 4, 70000, {320, 240}, 1, 0.65F}, 256},
    {"motion", "velocities, spins, tweens and lifetimes", {MOVING | USE_CAMERA, 2, 120, {128, 96}, 1}, 256},
    {"families", "children of moving parents", {MOVING | USE_FAMILIES | USE_SIZES, 2, 140, {128, 96}, 1}, 256},
    {"families-still", "the order within families, on whole pixels", {ON_PIXELS | USE_FAMILIES, 2, 140, {96, 72}, 1}, 256},
    {"particles", "emitters that stand, move and are attached", {LIVELY | USE_PACKING | USE_SIZES | USE_UNEVEN_CLIPS, 2, 50, {128, 96}, 1}, 256},
    {"roaming", "a sorted crowd that moves in and out of view", {ROAMING, 2, 4500, {96, 72}, 1, 9}, 256},
    {"month", "motion and particles after 30 days", {LIVELY | USE_MONTH, 2, 60, {128, 96}, 1}, 256},
    {"shapes", "every kind of shape, among sprites", {SHAPED & ~USE_HOLES, 1, 70, {144, 108}, 1.5F, .extras = ALL_SHAPES}, 256},
    {"shapes-ties", "hard edges of shapes, clip rectangles and masks on pixel centres", {ON_PIXELS | USE_TIES | USE_FAMILIES, 1, 110, {144, 108}, 1, .extras = WITH_SHAPES | WITH_SUBMITTED | ALL_CLIPPING}, 256},
    {"clipping", "clip rectangles and masks, on layers and families", {CLIPPED, 1, 130, {128, 96}, 1, .extras = ALL_SHAPES | ALL_CLIPPING}, 256},
    {"views", "viewports and scissors", {ON_PIXELS, 2, 60, {128, 96}, 2}, 256, ROUTE_VIEWS},
    {"readback", "a render target, read back", {TRANSLUCENT, 2, 60, {101, 67}, 1}, 256, ROUTE_READBACK},
    {"target", "a render target, shown as a sprite", {TRANSLUCENT, 2, 60, {101, 67}, 1}, 256, ROUTE_TARGET_SHOWN},
    {"effect", "an effect, with its SPIR-V", {ON_PIXELS, 2, 60, {96, 72}, 1}, 256, .effect = EFFECT_PRECOMPILED},
    {"effect-glsl", "an effect, from GLSL alone", {USE_ORDER, 1, 60, {96, 72}, 1}, 256, .effect = EFFECT_FROM_GLSL},
};
// clang-format on

const size_t conformance_scene_count = COUNT_OF(conformance_scenes);

const conformance_scene *find_conformance_scene(const char *name) {
    for (size_t i = 0; i < conformance_scene_count; i++) {
        if (strcmp(conformance_scenes[i].name, name) == 0) {
            return &conformance_scenes[i];
        }
    }
    return NULL;
}
