// From a BMFont file's records to a font.
#include "formats/font/bmfont.h"

#include "formats/common/compare.h"
#include <stdlib.h>

enum { ALPHA_IS_ZERO = 3, ALL_CHANNELS = 15 };

void trp_bmfont_set_common(trp_bmfont *file, const trp_place *place, trp_bmfont_common common) {
    if (common.line_height <= 0) {
        trp_complain(place, "lineHeight must be above 0, not %d", common.line_height);
    }
    if (common.packed) {
        trp_report(place, TRP_ERROR_UNSUPPORTED,
                   "glyphs packed into separate colour channels are not supported; export the font without packing");
    } else if (common.alpha_content >= ALPHA_IS_ZERO) {
        trp_warn(place, "alphaChnl=%d, glyphs with no alpha, is not supported: the pages are drawn as they are",
                 common.alpha_content);
    }
    file->has_common = true;
    file->common = common;
}

void trp_bmfont_add_kerning(trp_bmfont *file, uint32_t first, uint32_t second, int32_t amount) {
    const trp_kerning kerning = {first, second, (uint32_t)file->kernings.count, amount};
    TRP_APPEND(file->loader, file->kernings, kerning);
}

static int compare_pages(const void *first, const void *second) {
    return TRP_COMPARE(((const trp_bmfont_page *)first)->id, ((const trp_bmfont_page *)second)->id);
}

// Afterwards a page's place in the list is its image's in the sheet.
static void add_pages(trp_bmfont *file, trp_draft *sheet) {
    const trp_bmfont_page unnamed = {file->document->place};
    if (file->pages.count == 0 && !TRP_APPEND(file->loader, file->pages, unnamed)) {
        return;
    }
    qsort(file->pages.items, file->pages.count, sizeof *file->pages.items, compare_pages);
    for (size_t i = 0; i < file->pages.count; i++) {
        const trp_bmfont_page *page = &file->pages.items[i];
        if (i > 0 && page->id == page[-1].id) {
            trp_complain(&page->place, "two pages have the id %d", page->id);
        }
        trp_draft_add_page(sheet, file->document, &page->place, (trp_page_desc){page->path, .first = i == 0});
    }
}

static trp_frame_index add_frame(const trp_bmfont *file, trp_draft *sheet, const trp_bmfont_char *record) {
    if (record->rect.width == 0 || record->rect.height == 0 || file->pages.count == 0) {
        return TRP_NO_FRAME;
    }
    const trp_bmfont_page *page = bsearch(&(trp_bmfont_page){.id = record->page}, file->pages.items, file->pages.count,
                                          sizeof *page, compare_pages);
    if (page == NULL) {
        trp_report(&record->place, TRP_ERROR_FRAME_INVALID, "character %u is on page %d, which the font does not list",
                   record->code, record->page);
        return TRP_NO_FRAME;
    }
    const trp_frame_desc frame = {
        .rect = record->rect, .image = (uint32_t)(page - file->pages.items), .has_pivot = true};
    trp_draft_add_frame(sheet, &record->place, frame);
    return (trp_frame_index)sheet->frames.count - 1;
}

// Each of these is said once, since a font that has it at all has it throughout.
static void warn_of_unsupported(const trp_bmfont *file) {
    bool channels_said = file->common.packed;
    bool codes_said = !file->has_code_page;
    for (size_t i = 0; i < file->chars.count; i++) {
        const trp_bmfont_char *record = &file->chars.items[i];
        if (!channels_said && record->channels != 0 && record->channels != ALL_CHANNELS) {
            trp_warn(&record->place, "chnl=%d, a glyph in only some colour channels, is not supported: all are drawn",
                     record->channels);
            channels_said = true;
        }
        if (!codes_said && record->code >= 0x80 && record->code <= 0xff) {
            trp_warn(&record->place, "a charset other than Unicode is not supported: character %u is taken as U+%04X",
                     record->code, record->code);
            codes_said = true;
        }
    }
}

void trp_bmfont_finish(trp_bmfont *file, trp_font **font) {
    trp_loader *loader = file->loader;
    if (loader->result == TRP_OK && (!file->has_common || file->chars.count == 0)) {
        trp_complain(&file->document->place, "has no `%s` record; the file may be cut short",
                     file->has_common ? "char" : "common");
    }
    trp_draft sheet = {.loader = loader, .desc = {.url = file->document->url, .format = "bmfont"}};
    add_pages(file, &sheet);
    warn_of_unsupported(file);
    trp_font parts = {
        .allocator = loader->arena.allocator,
        // A negative size says that the glyphs are that high, and not their cells.
        .size = file->size != 0 ? abs(file->size) : file->common.line_height,
        .line_height = file->common.line_height,
        .baseline = file->common.baseline,
        .glyphs = trp_loader_allocate(loader, file->chars.count, sizeof *parts.glyphs),
        .glyph_count = (uint32_t)file->chars.count,
        .kernings = file->kernings.items,
        .kerning_count = (uint32_t)file->kernings.count,
    };
    for (uint32_t i = 0; parts.glyphs != NULL && i < parts.glyph_count; i++) {
        const trp_bmfont_char *record = &file->chars.items[i];
        parts.glyphs[i] =
            (trp_glyph){record->code, i, add_frame(file, &sheet, record), record->offset, record->advance};
    }
    trp_draft_finish(&sheet, &parts.sheet);
    if (parts.sheet != NULL) {
        trp_loader_check(loader, trp_font_create(&parts, font));
        trp_sheet_release(parts.sheet);
    }
}
