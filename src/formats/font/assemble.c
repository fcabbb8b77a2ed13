#include "formats/font/assemble.h"

#include "base/compare.h"
#include "formats/common/paths.h"
#include "formats/font/charset.h"
#include "formats/font/field_pages.h"
#include "formats/font/glyph_channels.h"
#include "formats/font/skin.h"
#include "sheet/frames.h"
#include <math.h>
#include <stdlib.h>

static int compare_pages(const void *first, const void *second) {
    return TRP_COMPARE(((const trp_bmfont_page *)first)->id, ((const trp_bmfont_page *)second)->id);
}

static trp_bmfont_page *page_of(const trp_bmfont *file, const trp_bmfont_char *record) {
    return bsearch(&(trp_bmfont_page){.id = record->page}, file->pages.items, file->pages.count,
                   sizeof(trp_bmfont_page), compare_pages);
}

static bool has_files(const trp_bmfont *file) {
    const trp_bmfont_page *first = file->pages.items;
    trp_search search;
    trp_search_for(file->document, (trp_reference){"image", first->path, .by_stem = first->path == NULL}, &search);
    return search.result != TRP_ERROR_NOT_FOUND || file->loader->options.image_url != NULL;
}

// Afterwards a page's place in the list is its image's in the sheet.
static void add_pages(trp_bmfont *file, trp_draft *sheet) {
    qsort(file->pages.items, file->pages.count, sizeof *file->pages.items, compare_pages);
    if (!has_files(file)) {
        trp_skin_find_pages(file);
    }
    for (size_t i = 0; i < file->pages.count; i++) {
        const trp_bmfont_page *page = &file->pages.items[i];
        if (i > 0 && page->id == page[-1].id) {
            trp_complain(&page->place, "two pages have the id %d", page->id);
        }
        const trp_page_desc desc = {page->path, .first = i == 0, .size = file->common.page_size, .shared = true};
        if (page->atlas != NULL && page->image.url != NULL) {
            trp_draft_add_image(sheet, &page->place, page->image, trp_short_url(file->document, page->image.url));
        } else {
            trp_draft_add_page(sheet, file->document, &page->place, desc);
        }
    }
}

static void survey_pages(trp_bmfont *file, const trp_draft *sheet) {
    for (size_t i = 0; i < file->chars.count; i++) {
        const trp_rect rect = file->chars.items[i].rect;
        trp_bmfont_page *page = page_of(file, &file->chars.items[i]);
        if (page != NULL) {
            page->reach = (trp_size){TRP_MAX(page->reach.width, rect.x + rect.width),
                                     TRP_MAX(page->reach.height, rect.y + rect.height)};
        }
    }
    if (sheet->images.count == file->pages.count) {
        trp_bmfont_survey_pages(file, sheet->images.items);
    }
}

static trp_frame_index add_frame(const trp_bmfont *file, trp_draft *sheet, const trp_bmfont_char *record) {
    const trp_rect rect = record->rect;
    if (rect.width == 0 || rect.height == 0) {
        return TRP_NO_FRAME;
    }
    const trp_bmfont_page *page = page_of(file, record);
    if (page == NULL) {
        trp_report(&record->place, TRP_ERROR_FRAME_INVALID, "character %u is on page %d, which the font does not list",
                   record->code, record->page);
        return TRP_NO_FRAME;
    }
    trp_frame_desc frame = {.rect = rect, .size = {rect.width, rect.height}, .has_pivot = true};
    if (page->atlas != NULL && !trp_frame_crop(&page->region, rect, &frame)) {
        return TRP_NO_FRAME;
    }
    frame.image = (uint32_t)(page - file->pages.items);
    trp_draft_add_treated(sheet, &record->place, frame,
                          (trp_treatment){.channels = trp_bmfont_channels(file, page, record)});
    return (trp_frame_index)sheet->frames.count - 1;
}

void trp_bmfont_assemble(trp_bmfont *file, trp_font **font) {
    trp_loader *loader = file->loader;
    if (loader->result == TRP_OK && (!file->has_common || file->chars.count == 0)) {
        trp_complain(&file->document->place, "has no `%s` record; the file may be cut short",
                     file->has_common ? "char" : "common");
    }
    const trp_bmfont_page unnamed = {file->document->place};
    if (file->pages.count == 0 && !TRP_APPEND(loader, file->pages, unnamed)) {
        return;
    }
    trp_draft sheet = {.loader = loader, .desc = {.url = file->document->url, .format = "bmfont"}};
    add_pages(file, &sheet);
    survey_pages(file, &sheet);
    trp_charset_convert(file);
    trp_font parts = {
        .allocator = loader->arena.allocator,
        // A negative size says that the glyphs are that high, and not their cells.
        .size = file->size != 0 ? fabsf((float)file->size) : fmaxf(roundf(file->common.line_height), 1),
        .line_height = file->common.line_height,
        .baseline = file->common.baseline,
        .glyphs = trp_loader_allocate(loader, file->chars.count, sizeof *parts.glyphs),
        .glyph_count = (uint32_t)file->chars.count,
        .kernings = file->kernings.items,
        .kerning_count = (uint32_t)file->kernings.count,
    };
    for (uint32_t i = 0; parts.glyphs != NULL && i < parts.glyph_count; i++) {
        const trp_bmfont_char *record = &file->chars.items[i];
        const trp_vec2 offset = {record->offset.x, record->offset.y - parts.baseline};
        parts.glyphs[i] = (trp_glyph){record->code, i, add_frame(file, &sheet, record), offset, record->advance};
    }
    if (file->distance_field.encoding != TRP_ENCODING_COLOR) {
        trp_bmfont_make_face(file, &sheet, &parts);
    }
    trp_draft_finish(&sheet, &parts.sheet);
    if (parts.sheet != NULL) {
        trp_loader_check(loader, trp_font_create(&parts, font));
        trp_sheet_release(parts.sheet);
    } else {
        trp_face_destroy(parts.face);
    }
}
