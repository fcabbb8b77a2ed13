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

static double luminosity(const double *color) {
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
}

// The hue and saturation of one colour at the luminosity of another, pulled towards grey until it fits.
static trp_rgba relight(trp_rgba tone, trp_rgba light, uint8_t alpha) {
    double color[] = {tone.r / 255.0, tone.g / 255.0, tone.b / 255.0};
    const double shift = luminosity((double[]){light.r / 255.0, light.g / 255.0, light.b / 255.0}) - luminosity(color);
    for (int i = 0; i < 3; i++) {
        color[i] += shift;
    }
    const double grey = luminosity(color);
    const double least = fmin(color[0], fmin(color[1], color[2]));
    const double most = fmax(color[0], fmax(color[1], color[2]));
    uint8_t channels[3];
    for (int i = 0; i < 3; i++) {
        color[i] = least < 0 && grey > least ? grey + (color[i] - grey) * grey / (grey - least) : color[i];
        color[i] = most > 1 && most > grey ? grey + (color[i] - grey) * (1 - grey) / (most - grey) : color[i];
        channels[i] = (uint8_t)fmin(fmax(255 * color[i], 0), 255);
    }
    return (trp_rgba){channels[0], channels[1], channels[2], alpha};
}

static trp_rgba mix(trp_ase_mode mode, trp_rgba below, trp_rgba above) {
    if (mode == TRP_ASE_COLOR || mode == TRP_ASE_LUMINOSITY) {
        return mode == TRP_ASE_COLOR ? relight(above, below, above.a) : relight(below, above, above.a);
    }
    return (trp_rgba){(uint8_t)mix_channel(mode, below.r, above.r), (uint8_t)mix_channel(mode, below.g, above.g),
                      (uint8_t)mix_channel(mode, below.b, above.b), above.a};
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
