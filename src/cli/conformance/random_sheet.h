// Seeded random sheets of noise, with what the oracle needs to know about them.
#ifndef CLI_CONFORMANCE_RANDOM_SHEET_H
#define CLI_CONFORMANCE_RANDOM_SHEET_H

#include "conformance/dice.h"
#include "conformance/recipe.h"

enum { RANDOM_IMAGES = 2, RANDOM_FRAMES = 9 * RANDOM_IMAGES, RANDOM_CLIPS = 3, RANDOM_STEPS = 9, RANDOM_SIDE = 72 };

typedef struct random_clip {
    trp_frame_index frames[RANDOM_STEPS];
    double durations[RANDOM_STEPS];
    uint32_t step_count;
    bool once;
} random_clip;

typedef struct random_sheet {
    trp_sheet *sheet; ///< The caller releases it.
    trp_rgba texels[RANDOM_IMAGES][RANDOM_SIDE * RANDOM_SIDE];
    trp_pixels images[RANDOM_IMAGES];
    trp_frame_desc frames[RANDOM_FRAMES]; ///< With sizes and pivots filled in.
    uint32_t frame_count;
    random_clip clips[RANDOM_CLIPS];
    float pixels_per_unit, resolution;
} random_sheet;

/// Fills a zeroed `made`. `number` names its images, whose sides are mostly between 32 and 64, and now and then more.
trp_result random_sheet_make(random_sheet *made, uint32_t number, scene_features features, dice *rolls);

/// The frame that shows `seconds` into a clip.
trp_frame_index random_clip_frame(const random_clip *clip, double seconds);

#endif
