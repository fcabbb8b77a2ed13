// A TrueType font's glyphs as pixels: from their outlines, or from the pictures of a font that has none.
#include "base/error.h"
#include "text/truetype_face.h"
#include <math.h>

#include FT_OUTLINE_H

// FreeType's lengths have 6 bits below the pixel.
enum { FIXED_ONE = 64 };

static trp_rgba texel_of(const FT_Bitmap *bitmap, int32_t x, int32_t y) {
    const uint8_t *row = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
    if (bitmap->pixel_mode == FT_PIXEL_MODE_BGRA) {
        const uint8_t *bgra = row + (ptrdiff_t)x * 4;
        return (trp_rgba){bgra[2], bgra[1], bgra[0], bgra[3]};
    }
    if (bitmap->pixel_mode == FT_PIXEL_MODE_MONO) {
        return trp_white((row[x / 8] & 0x80 >> x % 8) != 0 ? UINT8_MAX : 0);
    }
    return trp_white(row[x]);
}

// The mean of a square of the bitmap, which is clear beyond its edges.
static trp_rgba mean_of(const FT_Bitmap *bitmap, float left, float top, float side) {
    float sums[4] = {0};
    for (int32_t y = (int32_t)fmaxf(top, 0); (float)y < fminf(top + side, (float)bitmap->rows); y++) {
        const float height = fminf((float)y + 1, top + side) - fmaxf((float)y, top);
        for (int32_t x = (int32_t)fmaxf(left, 0); (float)x < fminf(left + side, (float)bitmap->width); x++) {
            const float weight = height * (fminf((float)x + 1, left + side) - fmaxf((float)x, left)) / (side * side);
            const trp_rgba texel = texel_of(bitmap, x, y);
            sums[0] += weight * (float)texel.r;
            sums[1] += weight * (float)texel.g;
            sums[2] += weight * (float)texel.b;
            sums[3] += weight * (float)texel.a;
        }
    }
    return (trp_rgba){(uint8_t)lrintf(sums[0]), (uint8_t)lrintf(sums[1]), (uint8_t)lrintf(sums[2]),
                      (uint8_t)lrintf(sums[3])};
}

// `density` is that of the slot's bitmap, which is made smaller if that is more than is wanted.
static trp_result copy_bitmap(const FT_GlyphSlotRec *slot, float density, float wanted, const trp_allocator *allocator,
                              trp_glyph_image *image) {
    const FT_Bitmap *bitmap = &slot->bitmap;
    const uint8_t mode = bitmap->pixel_mode;
    if (bitmap->width == 0 || bitmap->rows == 0 ||
        (mode != FT_PIXEL_MODE_GRAY && mode != FT_PIXEL_MODE_BGRA && mode != FT_PIXEL_MODE_MONO)) {
        return TRP_OK;
    }
    const float side =
        fmaxf(fmaxf(density / wanted, 1), (float)TRP_MAX(bitmap->width, bitmap->rows) / TRP_LARGEST_GLYPH);
    const trp_vec2 corner = {(float)slot->bitmap_left / side, -(float)slot->bitmap_top / side};
    trp_rect ink = {(int32_t)floorf(corner.x), (int32_t)floorf(corner.y)};
    ink.width = (int32_t)ceilf(corner.x + (float)bitmap->width / side) - ink.x;
    ink.height = (int32_t)ceilf(corner.y + (float)bitmap->rows / side) - ink.y;
    TRP_TRY(trp_glyph_image_make(allocator, ink, density / side, image));
    image->has_color = mode == FT_PIXEL_MODE_BGRA;
    for (int32_t y = 0; y < ink.height; y++) {
        for (int32_t x = 0; x < ink.width; x++) {
            *trp_glyph_ink(image, x, y) = side == 1 ? texel_of(bitmap, x, y)
                                                    : mean_of(bitmap, ((float)(ink.x + x) - corner.x) * side,
                                                              ((float)(ink.y + y) - corner.y) * side, side);
        }
    }
    return TRP_OK;
}

// Light hinting moves nothing sideways, so the places that shaping gave still hold.
static FT_Error load_outline(trp_truetype *face, const trp_raster_request *request, float density) {
    const FT_F26Dot6 size = TRP_MAX(lrintf(face->size * density * FIXED_ONE), FIXED_ONE);
    const FT_Error error = size != face->set_size ? FT_Set_Char_Size(face->outlines, 0, size, 0, 0) : 0;
    face->set_size = error == 0 ? size : 0;
    FT_Set_Transform(face->outlines, NULL, &(FT_Vector){lrintf(request->shift * FIXED_ONE), 0});
    const FT_Int32 hinting = request->hinted && !face->face.has_color ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING;
    return error != 0 ? error
                      : FT_Load_Glyph(face->outlines, request->glyph, FT_LOAD_NO_BITMAP | FT_LOAD_COLOR | hinting);
}

static FT_Error render_outline(trp_truetype *face, const trp_raster_request *request, float *density) {
    *density = fmaxf(request->density, 1 / face->size);
    FT_Error error = load_outline(face, request, *density);
    FT_BBox box = {0};
    FT_Outline_Get_CBox(&face->outlines->glyph->outline, &box);
    const float side = (float)TRP_MAX(box.xMax - box.xMin, box.yMax - box.yMin) / FIXED_ONE;
    if (error == 0 && side > TRP_LARGEST_GLYPH) {
        *density = fmaxf(*density * TRP_LARGEST_GLYPH / side, 1 / face->size);
        error = load_outline(face, request, *density);
    }
    return error != 0 ? error : FT_Render_Glyph(face->outlines->glyph, FT_RENDER_MODE_NORMAL);
}

// From the smallest set of pictures that is large enough, or else the largest. False if that lacks the glyph.
static bool load_picture(trp_truetype *face, const trp_raster_request *request, float *density) {
    const FT_Bitmap_Size *sizes = face->outlines->available_sizes;
    const FT_Pos wanted = lrintf(face->size * request->density * FIXED_ONE);
    FT_Int best = 0;
    for (FT_Int i = 1; i < face->outlines->num_fixed_sizes; i++) {
        const FT_Pos size = sizes[i].y_ppem;
        best = (sizes[best].y_ppem < wanted ? size > sizes[best].y_ppem : size >= wanted && size < sizes[best].y_ppem)
                   ? i
                   : best;
    }
    face->set_size = 0;
    *density = (float)sizes[best].y_ppem / FIXED_ONE / face->size;
    return *density > 0 && FT_Select_Size(face->outlines, best) == 0 &&
           FT_Load_Glyph(face->outlines, request->glyph, FT_LOAD_COLOR) == 0 &&
           face->outlines->glyph->format == FT_GLYPH_FORMAT_BITMAP;
}

static trp_result rasterize_locked(trp_truetype *face, const trp_raster_request *request,
                                   const trp_allocator *allocator, trp_glyph_image *image) {
    const FT_FaceRec *font = face->outlines;
    float density = 0;
    if (FT_HAS_FIXED_SIZES(font) && (FT_HAS_COLOR(font) || !FT_IS_SCALABLE(font)) &&
        load_picture(face, request, &density)) {
        return copy_bitmap(font->glyph, density, request->density, allocator, image);
    }
    // A font of pictures has none for its spaces.
    if (!FT_IS_SCALABLE(font)) {
        return TRP_OK;
    }
    const FT_Error error = render_outline(face, request, &density);
    if (error != 0) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "%.1000s: glyph %u is damaged: FreeType cannot draw it (error 0x%02x)",
                        face->label, request->glyph, error);
    }
    return copy_bitmap(font->glyph, density, density, allocator, image);
}

trp_result trp_truetype_rasterize(trp_face *face, const trp_raster_request *request, const trp_allocator *allocator,
                                  trp_glyph_image *image) {
    trp_truetype *own = (trp_truetype *)face;
    *image = (trp_glyph_image){0};
    trp_mutex_lock(&own->lock);
    const trp_result result = rasterize_locked(own, request, allocator, image);
    trp_mutex_unlock(&own->lock);
    return result;
}
