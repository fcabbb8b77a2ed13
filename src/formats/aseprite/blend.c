// The modes are those of the W3C's Compositing and Blending, and three arithmetic ones.
#include "formats/aseprite/blend.h"

#include "base/memory.h"
#include <math.h>
#include <stdlib.h>

int trp_ase_multiply(int a, int b) {
    const int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

static int divide(int dividend, int divisor) {
    return dividend == 0 ? 0 : dividend >= divisor ? 255 : (dividend * 255 + divisor / 2) / divisor;
}

static int screen(int below, int above) {
    return below + above - trp_ase_multiply(below, above);
}

static int hard_light(int below, int above) {
    return above < 128 ? trp_ase_multiply(below, 2 * above) : screen(below, 2 * above - 255);
}

static int soft_light(double below, double above) {
    const double lifted = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : sqrt(below);
    const double lit =
        above <= 0.5 ? below - (1 - 2 * above) * below * (1 - below) : below + (2 * above - 1) * (lifted - below);
    return (int)lround(lit * 255);
}

static int mix_channel(trp_ase_mode mode, int below, int above) {
    switch (mode) {
    case TRP_ASE_MULTIPLY:
        return trp_ase_multiply(below, above);
    case TRP_ASE_SCREEN:
        return screen(below, above);
    case TRP_ASE_OVERLAY:
        return hard_light(above, below);
    case TRP_ASE_DARKEN:
        return TRP_MIN(below, above);
    case TRP_ASE_LIGHTEN:
        return TRP_MAX(below, above);
    case TRP_ASE_COLOR_DODGE:
        return divide(below, 255 - above);
    case TRP_ASE_COLOR_BURN:
        return 255 - divide(255 - below, above);
    case TRP_ASE_HARD_LIGHT:
        return hard_light(below, above);
    case TRP_ASE_SOFT_LIGHT:
        return soft_light(below / 255.0, above / 255.0);
    case TRP_ASE_DIFFERENCE:
        return abs(below - above);
    case TRP_ASE_EXCLUSION:
        return below + above - 2 * trp_ase_multiply(below, above);
    case TRP_ASE_ADDITION:
        return TRP_MIN(below + above, 255);
    case TRP_ASE_SUBTRACT:
        return TRP_MAX(below - above, 0);
    case TRP_ASE_DIVIDE:
        return divide(below, above);
    default:
        return above;
    }
}

/// Channels from 0 to 1.
typedef struct tone {
    double channels[3];
} tone;

static tone tone_of(trp_rgba color) {
    return (tone){{color.r / 255.0, color.g / 255.0, color.b / 255.0}};
}

static double least_of(tone color) {
    return fmin(color.channels[0], fmin(color.channels[1], color.channels[2]));
}

static double most_of(tone color) {
    return fmax(color.channels[0], fmax(color.channels[1], color.channels[2]));
}

static double luminosity(tone color) {
    return 0.3 * color.channels[0] + 0.59 * color.channels[1] + 0.11 * color.channels[2];
}

// The hue of one colour at the saturation of another.
static tone resaturate(tone hue, tone other) {
    const double least = least_of(hue);
    const double range = most_of(hue) - least;
    const double saturation = most_of(other) - least_of(other);
    for (int i = 0; i < 3; i++) {
        hue.channels[i] = range > 0 ? (hue.channels[i] - least) * saturation / range : 0;
    }
    return hue;
}

// The hue and saturation of one colour at the luminosity of another, pulled towards grey until it fits.
static trp_rgba relight(tone color, tone light, uint8_t alpha) {
    const double shift = luminosity(light) - luminosity(color);
    for (int i = 0; i < 3; i++) {
        color.channels[i] += shift;
    }
    const double grey = luminosity(color);
    const double least = least_of(color);
    const double most = most_of(color);
    uint8_t bytes[3];
    for (int i = 0; i < 3; i++) {
        double channel = color.channels[i];
        channel = least < 0 && grey > least ? grey + (channel - grey) * grey / (grey - least) : channel;
        channel = most > 1 && most > grey ? grey + (channel - grey) * (1 - grey) / (most - grey) : channel;
        bytes[i] = (uint8_t)fmin(fmax(255 * channel, 0), 255);
    }
    return (trp_rgba){bytes[0], bytes[1], bytes[2], alpha};
}

static trp_rgba mix(trp_ase_mode mode, trp_rgba below, trp_rgba above) {
    switch (mode) {
    case TRP_ASE_HUE:
        return relight(resaturate(tone_of(above), tone_of(below)), tone_of(below), above.a);
    case TRP_ASE_SATURATION:
        return relight(resaturate(tone_of(below), tone_of(above)), tone_of(below), above.a);
    case TRP_ASE_COLOR:
        return relight(tone_of(above), tone_of(below), above.a);
    case TRP_ASE_LUMINOSITY:
        return relight(tone_of(below), tone_of(above), above.a);
    default:
        return (trp_rgba){(uint8_t)mix_channel(mode, below.r, above.r), (uint8_t)mix_channel(mode, below.g, above.g),
                          (uint8_t)mix_channel(mode, below.b, above.b), above.a};
    }
}

// `below` is not transparent.
static trp_rgba cover(trp_rgba below, trp_rgba above) {
    const int alpha = screen(below.a, above.a);
    return (trp_rgba){(uint8_t)(below.r + (above.r - below.r) * above.a / alpha),
                      (uint8_t)(below.g + (above.g - below.g) * above.a / alpha),
                      (uint8_t)(below.b + (above.b - below.b) * above.a / alpha), (uint8_t)alpha};
}

// Both have the same alpha.
static trp_rgba towards(trp_rgba from, trp_rgba to, int amount) {
    return (trp_rgba){(uint8_t)(from.r + trp_ase_multiply(to.r - from.r, amount)),
                      (uint8_t)(from.g + trp_ase_multiply(to.g - from.g, amount)),
                      (uint8_t)(from.b + trp_ase_multiply(to.b - from.b, amount)), from.a};
}

trp_rgba trp_ase_blend(trp_ase_mode mode, trp_rgba below, trp_rgba above, uint8_t opacity) {
    above.a = (uint8_t)trp_ase_multiply(above.a, opacity);
    if (above.a == 0) {
        return below;
    }
    if (below.a == 0 || (mode == TRP_ASE_NORMAL && above.a == 255)) {
        return above;
    }
    const trp_rgba plain = cover(below, above);
    if (mode == TRP_ASE_NORMAL) {
        return plain;
    }
    // The mode takes effect as far as there is something below, and again as far as the two overlap.
    const trp_rgba mixed = cover(below, mix(mode, below, above));
    return towards(towards(plain, mixed, below.a), mixed, trp_ase_multiply(below.a, above.a));
}
