// Text: bitmap fonts, and labels that show them as a family with one ordinary actor for each glyph.
#ifndef TRP_TEXT_API_H
#define TRP_TEXT_API_H

#include "actor.h"
#include "load.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Wherever a font is asked for, null is the built-in one: white, with characters of 6 x 12 pixels.
typedef struct trp_font trp_font;

/// A label of one scene. Zero is null.
typedef struct trp_label {
    uint64_t id;
} trp_label;

/// Lengths are the font's pixels.
typedef struct trp_font_info {
    int32_t size; ///< The size that it was made at.
    int32_t line_height;
    int32_t baseline; ///< From the top of a line.
    uint32_t glyph_count, kerning_count;
    const trp_sheet *sheet; ///< Its pages and the glyphs on them, valid while the font is. Null for the built-in font.
} trp_font_info;

/// Where a line goes that is shorter than the label's longest.
typedef enum trp_align {
    TRP_ALIGN_LEFT,
    TRP_ALIGN_CENTER,
    TRP_ALIGN_RIGHT,
} trp_align;

/// Start from trp_label_desc_default(). The fields from `position` on mean what they do for an actor.
typedef struct trp_label_desc {
    trp_font *font;
    const char *text; ///< UTF-8; null is empty. What is invalid, or not in the font, shows as a replacement glyph.
    trp_align align;
    float wrap_width; ///< Font pixels, before scale. Lines break at spaces, else inside a word. 0 does not wrap.
    trp_vec2 anchor; ///< The fraction of the text's box that lies at `position`, to a whole font pixel. Default (0, 0).
    trp_vec2 position;
    float rotation;
    trp_vec2 scale; ///< World units per font pixel. Default (1, 1).
    trp_rgb tint;   ///< Default white.
    bool visible;   ///< Default true.
    float opacity;  ///< Default 1.
    trp_filter filter;
    float depth;
    trp_layer layer;
    uint64_t user_data; ///< Each glyph's actor gets it.
} trp_label_desc;

/// Reads a BMFont file in its text, XML or binary form, as trp_sheet_load() reads a sheet. The caller releases the
/// font. Any thread.
TRP_API trp_result trp_font_load(const char *url, const trp_load_options *options, trp_font **font);

/// Gives up the caller's hold. Labels that use the font keep it alive. Accepts null. Any thread.
TRP_API void trp_font_release(trp_font *font);

/// The font's measures and pages. Any thread.
TRP_API trp_font_info trp_font_describe(const trp_font *font);

/// An empty, white label in the built-in font. Any thread.
TRP_API trp_label_desc trp_label_desc_default(void);

/// Adds a label, owned by the scene, which shows once its font's pages have arrived. `label` may be null.
/// Fails with TRP_ERROR_LIMIT past trp_limits.actors.
TRP_API trp_result trp_label_create(trp_scene *scene, const trp_label_desc *desc, trp_label *label);

/// Changes anything about a label. It reuses its actors, and uploads only those that differ. Of the fields from
/// `position` on, those that are as last set are left alone, so that the tweens of its root go on.
/// This call and the next three return TRP_ERROR_DISPOSED for a label that was destroyed.
TRP_API trp_result trp_label_set(trp_scene *scene, trp_label label, const trp_label_desc *desc);

/// The label as last set. Its text and font are valid until it is set again or destroyed.
TRP_API trp_result trp_label_get(const trp_scene *scene, trp_label label, trp_label_desc *desc);

/// The root of the label's family, which shows nothing itself. Attach it, attach to it, or give it motion, tweens and a
/// lifetime. Destroying it destroys the label.
TRP_API trp_result trp_label_get_actor(const trp_scene *scene, trp_label label, trp_actor *actor);

/// Removes the label and its actors, and gives up its hold on the font.
TRP_API trp_result trp_label_destroy(trp_scene *scene, trp_label label);

/// The box that such a label would fill, in world units after scale and before rotation: its longest line by the
/// height of all its lines. Empty text is one line of no width. It needs no image.
TRP_API trp_result trp_label_measure(trp_scene *scene, const trp_label_desc *desc, trp_vec2 *size);

#ifdef __cplusplus
}
#endif
#endif
