// Aseprite's layer blending, on straight alpha, rounded as Aseprite rounds it.
#ifndef TRP_ASE_BLEND_H
#define TRP_ASE_BLEND_H

#include <troupe/base.h>

/// As the files number them.
typedef enum trp_ase_mode {
    TRP_ASE_NORMAL,
    TRP_ASE_MULTIPLY,
    TRP_ASE_SCREEN,
    TRP_ASE_OVERLAY,
    TRP_ASE_DARKEN,
    TRP_ASE_LIGHTEN,
    TRP_ASE_COLOR_DODGE,
    TRP_ASE_COLOR_BURN,
    TRP_ASE_HARD_LIGHT,
    TRP_ASE_SOFT_LIGHT,
    TRP_ASE_DIFFERENCE,
    TRP_ASE_EXCLUSION,
    TRP_ASE_HUE,
    TRP_ASE_SATURATION,
    TRP_ASE_COLOR,
    TRP_ASE_LUMINOSITY,
    TRP_ASE_ADDITION,
    TRP_ASE_SUBTRACT,
    TRP_ASE_DIVIDE,
} trp_ase_mode;

/// a x b / 255, rounded. Either may be negative.
int trp_ase_multiply(int a, int b);

trp_rgba trp_ase_blend(trp_ase_mode mode, trp_rgba below, trp_rgba above, uint8_t opacity);

#endif
