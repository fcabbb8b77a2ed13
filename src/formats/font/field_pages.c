#include "formats/font/field_pages.h"

#include "formats/common/probe.h"
#include "text/distance_field.h"

static bool decode_pages(trp_loader *loader, const trp_draft *sheet, trp_picture *pages) {
    trp_result result = TRP_OK;
    for (size_t i = 0; i < sheet->images.count && result == TRP_OK; i++) {
        const trp_image_desc *image = &sheet->images.items[i];
        result = image->url != NULL ? trp_probe_decode(loader, image, &pages[i]) : TRP_ERROR_NOT_FOUND;
        if (result == TRP_OK && !trp_loader_claim(loader, (size_t)pages[i].height, (size_t)pages[i].width * 4)) {
            return false;
        }
    }
    trp_loader_check(loader, result == TRP_ERROR_OUT_OF_MEMORY ? result : TRP_OK);
    return result == TRP_OK;
}

static bool list_glyphs(const trp_draft *sheet, const trp_picture *pages, const trp_font *parts,
                        trp_field_glyph *glyphs) {
    for (const trp_glyph *glyph = parts->glyphs; glyph < parts->glyphs + parts->glyph_count; glyph++) {
        if (glyph->frame == TRP_NO_FRAME) {
            continue;
        }
        const trp_frame_desc *frame = &sheet->frames.items[glyph->frame];
        const trp_rect rect = frame->rect;
        const trp_picture *page = &pages[frame->image];
        if (rect.width > page->width - rect.x || rect.height > page->height - rect.y) {
            return false;
        }
        glyphs[glyph->frame] = (trp_field_glyph){
            {.rect = rect, .image = frame->image, .turn = frame->turn, .trim = frame->trim}, glyph->offset};
    }
    return true;
}

void trp_bmfont_make_face(const trp_bmfont *file, const trp_draft *sheet, trp_font *parts) {
    trp_loader *loader = file->loader;
    trp_picture *pages = trp_loader_allocate(loader, sheet->images.count, sizeof *pages);
    trp_field_glyph *glyphs = trp_loader_allocate(loader, sheet->frames.count, sizeof *glyphs);
    if (loader->result != TRP_OK) {
        return;
    }
    if (decode_pages(loader, sheet, pages) && list_glyphs(sheet, pages, parts, glyphs)) {
        trp_loader_check(loader,
                         trp_distance_field_create(&parts->allocator, file->distance_field, pages, sheet->images.count,
                                                   glyphs, sheet->frames.count, &parts->face));
    }
    for (uint32_t i = 0; parts->face != NULL && i < parts->glyph_count; i++) {
        parts->glyphs[i].offset = (trp_vec2){0};
    }
    for (size_t i = 0; i < sheet->images.count; i++) {
        trp_picture_destroy(&pages[i]);
    }
}
