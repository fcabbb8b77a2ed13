// Tinting and blending: the C twin of the end of sprite.frag, and of the blend equations.
//
// A pixel is worked on as two pairs of 16-bit channels, with 8 bits below the level. It is rounded once, at the end. A
// factor is a fraction of 65,536, and 65,535 stands for 1, which is close enough for every product of two levels to
// round as it should.
#ifndef TRP_CPU_BLENDING_H
#define TRP_CPU_BLENDING_H

#include "device.h"
#include "lanes.h"

enum { FULL_OPACITY = 1 << 16 };

typedef struct channels {
    halves red_blue, green_alpha;
} channels;

/// What a sprite does to its texels. The factors include its opacity.
typedef struct ink {
    channels tint;
    halves alpha;  ///< The tint's, which is 0 for added light.
    bool is_white; ///< The tint changes nothing.
    bool is_plain; ///< It is drawn over, with no added colour. The rest are set only if it is not.
    trp_equation equation;
    channels added;
    halves opacity;
} ink;

static inline channels split(words pixels) {
    return (channels){(halves)pixels << 8, (halves)pixels & 0xff00};
}

static inline words rounded(channels color) {
    const halves half = (halves)splat(0x00800080);
    return (words)(saturating_sum(color.red_blue, half) >> 8 | (saturating_sum(color.green_alpha, half) & 0xff00));
}

static inline channels both(halves factor) {
    return (channels){factor, factor};
}

static inline channels product(channels a, channels b) {
    return (channels){high_product(a.red_blue, b.red_blue), high_product(a.green_alpha, b.green_alpha)};
}

static inline channels sum(channels a, channels b) {
    return (channels){saturating_sum(a.red_blue, b.red_blue), saturating_sum(a.green_alpha, b.green_alpha)};
}

static inline halves least(halves a, halves b) {
    return a ^ ((a ^ b) & (halves)(b < a));
}

/// From levels, with 8 bits below them, to the factors that they stand for.
static inline channels as_factors(channels color) {
    const channels rest = {(color.red_blue >> 8) + (color.red_blue >> 15),
                           (color.green_alpha >> 8) + (color.green_alpha >> 15)};
    return sum(color, rest);
}

/// `tint` is RGB, with anything above it. `opacity` is out of FULL_OPACITY.
static inline void mix_ink(ink *mixed, uint32_t tint, uint32_t opacity, bool additive) {
    tint = additive ? tint & 0xffffff : tint | 0xff000000;
    channels factors = as_factors(split(splat(tint)));
    uint32_t alpha = additive ? 0 : UINT16_MAX;
    if (opacity < FULL_OPACITY) {
        factors = product(factors, both((halves)splat(opacity * 0x10001)));
        alpha = alpha * opacity >> 16;
    }
    mixed->tint = factors;
    mixed->alpha = (halves)splat(alpha * 0x10001);
    mixed->is_white = tint == UINT32_MAX && opacity == FULL_OPACITY;
    mixed->is_plain = true;
}

/// Gives a mixed ink its added colour, which is RGB, and its equation.
static inline void enrich_ink(ink *mixed, uint32_t added, uint32_t opacity, trp_equation equation) {
    mixed->is_plain = false;
    mixed->equation = equation;
    mixed->opacity = (halves)splat(TRP_MIN(opacity, (uint32_t)UINT16_MAX) * 0x10001);
    uint32_t factors[3];
    for (int i = 0; i < 3; i++) {
        // Rounded up, so that an opaque texel gains whole levels.
        factors[i] = TRP_MIN(((added >> 8 * i & 0xff) * opacity + 254) / 255, (uint32_t)UINT16_MAX);
    }
    mixed->added = (channels){(halves)splat(factors[0] | factors[2] << 16), (halves)splat(factors[1])};
}

static inline words tinted(words texels, channels tint) {
    return rounded(product(split(texels), tint));
}

/// For a plain ink. A texel of 0 changes nothing, in this and the next.
static inline words blend_over(words texels, words behind, channels tint, halves alpha) {
    const halves kept = ~high_product(spread_alpha(texels), alpha);
    return rounded(sum(product(split(texels), tint), product(split(behind), both(kept))));
}

static inline words blend_richly(words texels, words behind, const ink *with) {
    const halves alpha = spread_alpha(texels);
    const channels texel = split(texels);
    const halves cover = alpha << 8;
    const channels most =
        product((channels){~least(~texel.red_blue, ~cover), ~least(~texel.green_alpha, ~cover)}, both(with->opacity));
    channels color = sum(product(texel, with->tint), product(both(cover), with->added));
    color = (channels){least(color.red_blue, most.red_blue), least(color.green_alpha, most.green_alpha)};
    const channels below = split(behind);
    const channels factors = as_factors(color);
    if (with->equation == TRP_EQUATION_SCREEN) {
        return rounded(sum(color, product(below, (channels){~factors.red_blue, ~factors.green_alpha})));
    }
    const channels kept = product(below, both(~high_product(alpha, with->alpha)));
    return rounded(sum(with->equation == TRP_EQUATION_MULTIPLY ? product(below, factors) : color, kept));
}

#endif
