// The glyphs of a font that has no fixed pixels: a TrueType font's outlines, or a BMFont's distance fields.
#ifndef TRP_FACE_H
#define TRP_FACE_H

#include "base/memory.h"
#include "text/glyph_image.h"

/// Characters of one script and one direction.
typedef struct trp_text_run {
    const uint32_t *codes; ///< The whole paragraph, since letters join across a run's ends.
    uint32_t code_count;
    uint32_t first, end;
    uint32_t script; ///< An ISO 15924 tag.
    bool right_to_left;
} trp_text_run;

/// Lengths are the font's pixels, and y points down.
typedef struct trp_shaped_glyph {
    uint32_t id;        ///< In the face, or the frame of a bitmap font.
    uint32_t character; ///< The first of those that its cluster stands for.
    trp_vec2 offset;
    float advance;
} trp_shaped_glyph;

typedef TRP_ARRAY(trp_shaped_glyph) trp_shaped_glyphs;

typedef struct trp_raster_request {
    uint32_t glyph;
    float density; ///< Texels to a pixel of the font.
    float shift;   ///< The fraction of a texel by which to move it right.
    bool hinted;   ///< Its horizontal edges may be moved onto the texels'.
} trp_raster_request;

typedef struct trp_face trp_face;

/// Any thread may call these.
typedef struct trp_face_calls {
    /// The image may have less density than was asked for. It has no size if the glyph is blank.
    trp_result (*rasterize)(trp_face *face, const trp_raster_request *request, const trp_allocator *allocator,
                            trp_glyph_image *image);
    void (*destroy)(trp_face *face);
    /// These two are null if the font's own lists say what it has, and where.
    bool (*has)(const trp_face *face, uint32_t code);
    /// Appends clusters in the order of their characters, each with its glyphs from left to right.
    trp_result (*shape)(trp_face *face, const trp_text_run *run, const trp_allocator *allocator,
                        trp_shaped_glyphs *glyphs);
} trp_face_calls;

struct trp_face {
    const trp_face_calls *calls;
    bool has_color;
};

/// Accepts null.
static inline void trp_face_destroy(trp_face *face) {
    if (face != NULL) {
        face->calls->destroy(face);
    }
}

#endif
