// Pixel-art brushes. Light comes from the top left.
#ifndef VILLAGE_CANVAS_H
#define VILLAGE_CANVAS_H

#include <troupe/troupe.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/// 0xRRGGBB.
typedef uint32_t color;

/// Shades of one material, lightest first.
enum { RAMP_SHADES = 5 };
typedef struct ramp {
    color shades[RAMP_SHADES];
} ramp;

/// What outlines and shadows lean towards.
enum { DUSK = 0x241c3c };

/// Part of a picture, with (0, 0) at a sprite's pivot. Painting outside `bounds` does nothing.
typedef struct canvas {
    trp_rgba *origin;
    ptrdiff_t stride; ///< In pixels.
    trp_rect bounds;
} canvas;

trp_rgb rgb_of(color value);

/// The shade nearest to `darkness`, which counts from 0.
color shade_of(const ramp *material, float darkness);

void dot(const canvas *on, int x, int y, color ink);
void box(const canvas *on, trp_rect area, color ink);
void oval(const canvas *on, trp_point center, trp_size radius, color ink);

/// An oval shaded as a ball, from `darkness` where the light strikes to about two shades darker.
void ball(const canvas *on, trp_point center, trp_size radius, const ramp *material, float darkness);

/// Mixes `percent` of `ink` into what is already painted.
void glaze(const canvas *on, trp_rect area, color ink, int percent);

/// Rings everything painted so far with a darker shade of its own edge.
void outline(const canvas *on);

/// A translucent oval that fades towards its rim, behind whatever is painted.
void haze(const canvas *on, trp_point center, trp_size radius, color ink, int alpha);

#endif
