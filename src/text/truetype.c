#include "text/truetype.h"

#include "base/error.h"
#include "text/truetype_face.h"
#include <math.h>
#include <stdio.h>

#include FT_FONT_FORMATS_H
#include FT_MODULE_H

// A damaged glyph can ask FreeType for gigabytes.
enum { LARGEST_BLOCK = 32 << 20 };

// FreeType carries on after some failures to allocate, with other pixels, so it does not get the host's allocator.
static const trp_allocator C_ALLOCATOR = {0};

static void *resize_block(FT_Memory memory, long old_size, long size, void *block) {
    (void)memory;
    (void)old_size;
    return size <= LARGEST_BLOCK ? trp_reallocate(&C_ALLOCATOR, block, (size_t)size, 1) : NULL;
}

static void *allocate_block(FT_Memory memory, long size) {
    return resize_block(memory, 0, size, NULL);
}

static void free_block(FT_Memory memory, void *block) {
    (void)memory;
    trp_free(&C_ALLOCATOR, block);
}

static void destroy(trp_face *base) {
    trp_truetype *face = (trp_truetype *)base;
    const trp_allocator allocator = face->allocator;
    hb_buffer_destroy(face->buffer);
    hb_font_destroy(face->shaper);
    FT_Done_Library(face->library);
    trp_mutex_destroy(&face->lock);
    trp_free(&allocator, face->file);
    trp_free(&allocator, face->label);
    trp_free(&allocator, face);
}

static const trp_face_calls CALLS = {trp_truetype_rasterize, destroy, trp_truetype_has, trp_truetype_shape};

static trp_result open_outlines(trp_truetype *face, size_t size, uint32_t index) {
    face->memory = (struct FT_MemoryRec_){NULL, allocate_block, free_block, resize_block};
    if (FT_New_Library(&face->memory, &face->library) != 0) {
        return TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "out of memory, starting FreeType");
    }
    FT_Add_Default_Modules(face->library);
    const FT_Error error = FT_New_Memory_Face(face->library, face->file, (FT_Long)size, index, &face->outlines);
    if (error != 0) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "is a damaged font: FreeType cannot open it (error 0x%02x)", error);
    }
    const FT_FaceRec *opened = face->outlines;
    if (!FT_IS_SCALABLE(opened) && !FT_HAS_FIXED_SIZES(opened)) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "is a damaged font: it has neither outlines nor bitmaps");
    }
    face->face.has_color = FT_HAS_COLOR(opened);
    snprintf(face->name, sizeof face->name, "%s%s%s", opened->family_name != NULL ? opened->family_name : "",
             opened->style_name != NULL ? " " : "", opened->style_name != NULL ? opened->style_name : "");
    return TRP_OK;
}

// It shapes in the font's own units, so that a text's places are in proportion at every size.
static trp_result open_shaper(trp_truetype *face, size_t size, uint32_t index) {
    hb_blob_t *blob = hb_blob_create(face->file, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = hb_face_create(blob, index);
    face->shaper = hb_font_create(tables);
    face->buffer = hb_buffer_create();
    face->unit = face->size / (float)hb_face_get_upem(tables);
    hb_font_make_immutable(face->shaper);
    hb_set_t *codes = hb_set_create();
    hb_face_collect_unicodes(tables, codes);
    const bool is_empty = hb_set_is_empty(codes);
    hb_set_destroy(codes);
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
    return is_empty ? TRP_FAIL(TRP_ERROR_FORMAT, "is a damaged font, or maps no Unicode character to a glyph") : TRP_OK;
}

static trp_font parts_of(trp_truetype *face, trp_numeric_lists *lists) {
    hb_font_extents_t extents;
    hb_font_get_extents_for_direction(face->shaper, HB_DIRECTION_LTR, &extents);
    const float ascent = (float)extents.ascender * face->unit;
    const float descent = -(float)extents.descender * face->unit;
    const float gap = fmaxf((float)extents.line_gap * face->unit, 0);
    const bool is_opentype = strcmp(FT_Get_Font_Format(face->outlines), "CFF") == 0;
    return (trp_font){
        .allocator = face->allocator,
        .info = {.glyph_count = (uint32_t)face->outlines->num_glyphs,
                 .format = is_opentype ? "opentype" : "truetype",
                 .name = face->name,
                 .face_count = (uint32_t)face->outlines->num_faces},
        .face = &face->face,
        .size = face->size,
        .line_height = fmaxf(ascent + descent + gap, 1),
        .baseline = ascent + gap / 2,
        .glyphs = lists->glyphs,
        .kernings = lists->kernings,
        .glyph_count = lists->glyph_count,
        .kerning_count = lists->kerning_count,
    };
}

static trp_result open_face(trp_truetype *face, trp_bytes file, const char *label, uint32_t index,
                            trp_numeric_lists *lists) {
    face->file = trp_duplicate(&face->allocator, file.data, file.size);
    face->label = trp_duplicate_text(&face->allocator, label);
    if (face->file == NULL || face->label == NULL || lists == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    TRP_TRY(open_outlines(face, file.size, index));
    TRP_TRY(open_shaper(face, file.size, index));
    trp_truetype_list_numeric(face, lists);
    return TRP_OK;
}

trp_result trp_truetype_create(const trp_allocator *allocator, trp_bytes file, const char *label,
                               const trp_font_options *options, trp_font **font) {
    trp_truetype *face = TRP_NEW(allocator, trp_truetype);
    if (face == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    face->face.calls = &CALLS;
    face->allocator = *allocator;
    face->size = options->size != 0 ? options->size : TRP_USUAL_FONT_SIZE;
    trp_mutex_init(&face->lock);
    trp_numeric_lists *lists = TRP_NEW(allocator, trp_numeric_lists);
    trp_result result = open_face(face, file, label, options->face, lists);
    if (result == TRP_OK) {
        const trp_font parts = parts_of(face, lists);
        result = trp_font_create(&parts, font);
    } else {
        destroy(&face->face);
    }
    trp_free(allocator, lists);
    return result;
}
