// From a label's description to the pieces that show it: its shadow, its outline and its glyphs.
#ifndef TRP_LETTERING_H
#define TRP_LETTERING_H

#include "text/composite.h"

/// How a label's scalable glyphs are rasterised.
typedef struct trp_sampling {
    float density; ///< Texels to a pixel of the label.
    bool aligned;  ///< Its texels are the screen's pixels, so glyphs are fitted to them and need no smoothing.
} trp_sampling;

/// Checks the fields that decide a label's size, and lays its text, of that many bytes, out in the scene's layout.
trp_result trp_lettering_lay_out(trp_scene *scene, const trp_label_desc *desc, size_t length);

/// How a label's pieces were made.
typedef struct trp_lettered {
    trp_sampling sampling; ///< It has less density than was asked for if that was too large, or there was no room.
    uint32_t version;      ///< The cache's `outline_version`.
    bool waits;            ///< An outline is blank until its font's page arrives.
} trp_lettered;

/// Has a composite show a label, or fails and changes nothing.
trp_result trp_lettering_show(trp_scene *scene, trp_composite *composite, const trp_label_desc *desc, size_t length,
                              trp_sampling sampling, trp_lettered *made);

/// The same for one that shows that label already, as `made` says. Only its glyphs' images change.
trp_result trp_lettering_resample(trp_scene *scene, trp_composite *composite, const trp_label_desc *desc, size_t length,
                                  trp_sampling sampling, trp_lettered *made);

/// Whether the label may show glyphs of the scene's trp_glyph_cache.
static inline bool trp_is_rasterized(const trp_label_desc *desc) {
    return desc->outline.width > 0 || (desc->font != NULL && desc->font->any_scalable);
}

#endif
