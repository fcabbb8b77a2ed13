// Keeping labels sharp: each has its glyphs rasterised again when the scale at which it is shown changes. Only the
// *restless* ones cost a frame anything. An edit of a label's family, another zoom on its layer, or new pixels under
// its outline make it one.
#ifndef TRP_SHARPNESS_H
#define TRP_SHARPNESS_H

#include "text/lettering.h"

typedef struct trp_label_state {
    trp_composite composite;
    trp_label_desc desc; ///< It holds the font.
    TRP_ARRAY(char) text;

    bool is_rasterized, is_restless; ///< It is in that list of the scene's.
    uint8_t still_frames;            ///< Since its scale last changed.
    float shown_scale;               ///< Screen pixels to one of its own, in the latest frame. 0 before the first.
    trp_sampling sampling;           ///< As asked for.
    trp_lettered made;
    trp_link link, restless_link;
} trp_label_state;

/// How a label that has yet to be drawn will most likely be wanted.
trp_sampling trp_sharpness_guess(const trp_scene *scene, const trp_label_desc *desc);

/// Starts or stops following a label, as `is_rasterized` says. The last one to stop empties the glyph cache.
void trp_sharpness_follow(trp_scene *scene, trp_label_state *label, bool is_rasterized);

#endif
