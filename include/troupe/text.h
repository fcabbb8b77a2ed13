// Text: TrueType, OpenType and bitmap fonts, and labels that show them as a family with one ordinary actor for each
// glyph.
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
    int32_t size; ///< The size that it was made or loaded at.
    int32_t line_height;
    int32_t baseline;                    ///< From the top of a line.
    uint32_t glyph_count, kerning_count; ///< Only a BMFont's kerning pairs are counted.
    const trp_sheet *sheet; ///< A BMFont's pages and the glyphs on them, valid while the font is. Otherwise null.
    const char *format;     ///< "bmfont", "truetype", "opentype" or "built-in".
    const char *name;       ///< The family and style of a TrueType or OpenType font, valid while it is. Otherwise "".
    uint32_t face_count;    ///< The fonts in its file.
    bool scalable;          ///< Its glyphs are rasterised for the scale at which they are shown.
} trp_font_info;

/// Where a line goes that is shorter than the label's longest.
typedef enum trp_align {
    TRP_ALIGN_LEFT,
    TRP_ALIGN_CENTER,
    TRP_ALIGN_RIGHT,
} trp_align;

/// Which way a label's paragraphs run. Words of the other direction inside them are ordered by Unicode's rules.
typedef enum trp_direction {
    TRP_DIRECTION_AUTO, ///< As each one's first letter does. Text that has only BMFonts is not reordered at all.
    TRP_DIRECTION_LEFT_TO_RIGHT,
    TRP_DIRECTION_RIGHT_TO_LEFT,
} trp_direction;

/// A border round each glyph. The label's tint does not colour it.
typedef struct trp_text_outline {
    float width; ///< Font pixels, up to 128. 0 is none.
    trp_rgb color;
} trp_text_outline;

/// A copy of the text and its outline, behind them. The label's tint does not colour it.
typedef struct trp_text_shadow {
    trp_vec2 offset; ///< Font pixels.
    trp_rgba color;  ///< An alpha of 0 is no shadow.
} trp_text_shadow;

/// Start from trp_label_desc_default(). The fields from `position` to `layer` mean what they do for an actor.
typedef struct trp_label_desc {
    trp_font *font;
    const char *text; ///< UTF-8; null is empty. What is invalid, or not in the font, shows as a replacement glyph.
    trp_align align;
    float wrap_width; ///< Font pixels, before scale. Lines break by Unicode's rules. 0 does not wrap.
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
    float size;         ///< Shows the font as if it had this size, from 1 to 4,096 pixels. 0 is its own.
    trp_direction direction;
    trp_text_outline outline;
    trp_text_shadow shadow;
} trp_label_desc;

/// Reads a TrueType or OpenType font or collection, or a BMFont file in text, XML, JSON or binary form, as
/// trp_sheet_load() reads a sheet. The options' `font` gives its size and fallbacks. The caller releases the font,
/// which scenes on any threads may share. A build without the text libraries gives TRP_ERROR_UNSUPPORTED for all but
/// BMFonts. Any thread.
TRP_API trp_result trp_font_load(const char *url, const trp_load_options *options, trp_font **font);

/// Gives up the caller's hold. Labels that use the font keep it alive. Accepts null. Any thread.
TRP_API void trp_font_release(trp_font *font);

/// The font's measures and pages. Any thread.
TRP_API trp_font_info trp_font_describe(const trp_font *font);

/// Whether the font, with its fallbacks, has a glyph for each character of some UTF-8 as it is spelt. Spaces, line ends
/// and invisible characters need none. Any thread.
TRP_API bool trp_font_covers(const trp_font *font, const char *text);

/// An empty, white label in the built-in font. Any thread.
TRP_API trp_label_desc trp_label_desc_default(void);

/// Adds a label, owned by the scene, which shows in the next frame, or once a bitmap font's pages have arrived. `label`
/// may be null. Fails with TRP_ERROR_LIMIT past trp_limits.actors, and with TRP_ERROR_FORMAT for a damaged glyph.
TRP_API trp_result trp_label_create(trp_scene *scene, const trp_label_desc *desc, trp_label *label);

/// Changes anything about a label. It reuses its actors, and uploads only those that differ. Of the fields from
/// `position` to `user_data`, those that are as last set are left alone, so that the tweens of its root go on.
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
/// height of all its lines. Empty text is one line of no width. An outline and a shadow add nothing. It needs no image.
TRP_API trp_result trp_label_measure(trp_scene *scene, const trp_label_desc *desc, trp_vec2 *size);

#ifdef __cplusplus
}
#endif
#endif
