#include "text/distance_field.h"

#include "base/error.h"
#include "image/turn.h"
#include <math.h>
#include <string.h>

// Along each side of a texel that is larger than the field's.
enum { MOST_SAMPLES = 4 };

// Keeps a glyph's texels within the range of a coordinate.
static const float FARTHEST = 0x1p28F;

typedef struct field_face {
    trp_face face;
    trp_allocator allocator;
    trp_channels channels;
    trp_field_glyph *glyphs;
    size_t page_count;
    trp_picture pages[];
} field_face;

// The texel of the upright glyph that is nearest to (x, y).
static const uint8_t *texel_at(const field_face *field, const trp_frame_desc *frame, trp_size size, int32_t x,
                               int32_t y) {
    const trp_rect upright = {TRP_MIN(TRP_MAX(x, 0), size.width - 1), TRP_MIN(TRP_MAX(y, 0), size.height - 1), 1, 1};
    const trp_rect stored = trp_turned_part(upright, size, frame->turn);
    const trp_picture *page = &field->pages[frame->image];
    return page->rgba + ((ptrdiff_t)(frame->rect.y + stored.y) * page->width + frame->rect.x + stored.x) * 4;
}

// How far inside the glyph a point is, in the field's texels. The channels are interpolated before they are combined,
// which is what keeps a multi-channel field's corners.
static float depth_at(const field_face *field, const trp_frame_desc *frame, trp_size size, trp_vec2 point) {
    const trp_vec2 first = {floorf(point.x - 0.5F), floorf(point.y - 0.5F)};
    const trp_vec2 past = {point.x - 0.5F - first.x, point.y - 0.5F - first.y};
    float levels[4] = {0};
    for (int32_t corner = 0; corner < 4; corner++) {
        const uint8_t *texel =
            texel_at(field, frame, size, (int32_t)first.x + corner % 2, (int32_t)first.y + corner / 2);
        const float weight = (corner % 2 != 0 ? past.x : 1 - past.x) * (corner / 2 != 0 ? past.y : 1 - past.y);
        for (size_t channel = 0; channel < 4; channel++) {
            levels[channel] += weight * (float)texel[channel];
        }
    }
    return trp_channels_depth(&field->channels, levels);
}

// `corner` is that of a texel of the image, and `side` its length, both in the field's texels.
static uint8_t coverage_of(const field_face *field, const trp_frame_desc *frame, trp_vec2 corner, float side) {
    const trp_size size = trp_turned_size(frame->rect, frame->turn);
    const int32_t samples = (int32_t)fminf(ceilf(side), MOST_SAMPLES);
    const float step = side / (float)samples;
    // An edge is one sample wide, unless the field does not reach that far.
    const float edge = fminf(step, field->channels.range);
    float sum = 0;
    for (int32_t row = 0; row < samples; row++) {
        for (int32_t column = 0; column < samples; column++) {
            const trp_vec2 point = {corner.x + ((float)column + 0.5F) * step, corner.y + ((float)row + 0.5F) * step};
            if (point.x >= 0 && point.y >= 0 && point.x <= (float)size.width && point.y <= (float)size.height) {
                sum += fminf(fmaxf(depth_at(field, frame, size, point) / edge + 0.5F, 0), 1);
            }
        }
    }
    return (uint8_t)lrintf(sum / (float)(samples * samples) * UINT8_MAX);
}

static trp_result rasterize(trp_face *face, const trp_raster_request *request, const trp_allocator *allocator,
                            trp_glyph_image *image) {
    const field_face *field = (const field_face *)face;
    const trp_field_glyph *glyph = &field->glyphs[request->glyph];
    const trp_size size = trp_turned_size(glyph->frame.rect, glyph->frame.turn);
    const trp_vec2 offset = {glyph->offset.x + (float)glyph->frame.trim.x,
                             glyph->offset.y + (float)glyph->frame.trim.y};
    const float density = fminf(fminf(request->density, TRP_LARGEST_GLYPH / (float)TRP_MAX(size.width, size.height)),
                                FARTHEST / fmaxf(fmaxf(fabsf(offset.x), fabsf(offset.y)), 1));
    const trp_vec2 corner = {offset.x * density + request->shift, offset.y * density};
    trp_rect ink = {(int32_t)floorf(corner.x), (int32_t)floorf(corner.y)};
    const trp_vec2 inset = {corner.x - (float)ink.x, corner.y - (float)ink.y};
    ink.width = (int32_t)ceilf(inset.x + (float)size.width * density);
    ink.height = (int32_t)ceilf(inset.y + (float)size.height * density);
    TRP_TRY(trp_glyph_image_make(allocator, ink, density, image));
    for (int32_t y = 0; y < ink.height; y++) {
        for (int32_t x = 0; x < ink.width; x++) {
            const trp_vec2 point = {((float)x - inset.x) / density, ((float)y - inset.y) / density};
            *trp_glyph_ink(image, x, y) = trp_white(coverage_of(field, &glyph->frame, point, 1 / density));
        }
    }
    return TRP_OK;
}

static void destroy(trp_face *face) {
    field_face *field = (field_face *)face;
    const trp_allocator allocator = field->allocator;
    for (size_t i = 0; i < field->page_count; i++) {
        trp_picture_destroy(&field->pages[i]);
    }
    trp_free(&allocator, field->glyphs);
    trp_free(&allocator, field);
}

static const trp_face_calls CALLS = {rasterize, destroy};

trp_result trp_distance_field_create(const trp_allocator *allocator, trp_channels channels, trp_picture *pages,
                                     size_t page_count, const trp_field_glyph *glyphs, size_t glyph_count,
                                     trp_face **face) {
    field_face *made = trp_allocate(allocator, 1, sizeof *made + page_count * sizeof *pages);
    trp_field_glyph *copies = trp_duplicate(allocator, glyphs, glyph_count * sizeof *glyphs);
    if (made == NULL || copies == NULL) {
        trp_free(allocator, made);
        trp_free(allocator, copies);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    *made = (field_face){{&CALLS}, *allocator, channels, copies, page_count};
    memcpy(made->pages, pages, page_count * sizeof *pages);
    memset(pages, 0, page_count * sizeof *pages);
    *face = &made->face;
    return TRP_OK;
}
