// A right picture, with how far each of its pixels may be off, and the judging of a drawn one against it.
#ifndef CLI_CONFORMANCE_CANVAS_H
#define CLI_CONFORMANCE_CANVAS_H

#include "conformance/color.h"

/// What a device may get wrong. The first four are levels of a channel, out of 255.
typedef struct oracle_tolerance {
    double rounding;   ///< In storing an opaque colour. Under 1, so that a whole number has to be exact.
    double blending;   ///< In each blend.
    double smoothing;  ///< In each smoothed sample, beyond what the last three change.
    double most;       ///< A pixel that may be off by more is masked.
    double pixels;     ///< In where a smoothed sprite lies.
    double texels;     ///< In a smoothed sample's weights.
    double mip_levels; ///< In the weights of its mip levels.
    bool steady;       ///< A smoothed sample is the very same in each shader variant, which no specification promises.
} oracle_tolerance;

/// What Vulkan 1.1 and OpenGL 3.3 allow: rounding either way, and 4 bits below a pixel, a texel and a mip level.
extern const oracle_tolerance specified_tolerance;

/// For a device that rounds to the nearest, and has 8 bits for each of those.
extern const oracle_tolerance strict_tolerance;

typedef struct oracle_pixel {
    oracle_color value;
    double allowed;
    bool covered;  ///< A sprite changed it.
    bool smoothed; ///< One with a smoothing filter did.
} oracle_pixel;

typedef struct oracle_canvas {
    trp_size size;
    const oracle_tolerance *tolerance;
    oracle_pixel *pixels; ///< Top row first.
} oracle_canvas;

typedef enum oracle_mark { ORACLE_RIGHT, ORACLE_MASKED, ORACLE_WRONG } oracle_mark;

/// Counts of pixels.
typedef struct oracle_verdict {
    size_t covered; ///< A sprite changed them.
    size_t checked; ///< Those of them that are not masked.
    size_t exact;   ///< Those of them that may be off by less than one level.
    size_t wrong;   ///< In the whole picture.
} oracle_verdict;

/// The caller destroys the canvas, which starts as `background`.
trp_result oracle_canvas_create(trp_size size, trp_rgba background, const oracle_tolerance *tolerance,
                                oracle_canvas *canvas);

/// Accepts a zeroed canvas.
void oracle_canvas_destroy(oracle_canvas *canvas);

/// Pixel number `index` as a capture should give it.
trp_rgba oracle_canvas_color(const oracle_canvas *canvas, size_t index);

/// `picture` has the canvas's size, here and below.
oracle_mark oracle_judge_pixel(const oracle_canvas *canvas, const trp_picture *picture, size_t index);

oracle_verdict oracle_judge(const oracle_canvas *canvas, const trp_picture *picture);

#endif
