#include "formats/font/skin.h"

#include "formats/common/listing.h"
#include "formats/common/paths.h"
#include "formats/common/text.h"
#include "formats/format.h"
#include <string.h>

static bool ends_with(const char *name, const char *end) {
    return strlen(name) > strlen(end) && trp_text_matches(name + strlen(name) - strlen(end), end);
}

static const char *stem_of(trp_loader *loader, const char *path) {
    const char *name = trp_base_name(path != NULL ? path : "");
    const char *dot = strrchr(name, '.');
    const char *stem = trp_loader_copy(loader, name, dot != NULL ? (size_t)(dot - name) : strlen(name));
    return stem != NULL ? stem : "";
}

// libGDX's packer takes the number off a name like "font_1" for an index, and so makes the pages a clip.
static bool find_numbered(trp_loader *loader, const trp_sheet *atlas, const char *stem, size_t position,
                          trp_frame_index *frame) {
    const trp_numbered split = trp_split_name(stem);
    const char *name = trp_loader_copy(loader, stem, split.stem_length);
    trp_clip_index index = 0;
    if (name == NULL || trp_sheet_find_clip(atlas, name, &index) != TRP_OK) {
        return false;
    }
    const trp_clip_desc *clip = &trp_sheet_describe(atlas)->clips[index];
    *frame = clip->frames[TRP_MIN(position, clip->step_count - 1)];
    return split.has_number && position < clip->step_count;
}

// The region is named for the page or, as libGDX's skins look for it, for the font.
static bool find_region(const trp_bmfont *file, const trp_sheet *atlas, size_t position, trp_frame_index *frame) {
    const char *stem = stem_of(file->loader, file->pages.items[position].path);
    return trp_sheet_find_frame(atlas, stem, frame) == TRP_OK ||
           find_numbered(file->loader, atlas, stem, position, frame) ||
           (file->pages.count == 1 &&
            trp_sheet_find_frame(atlas, stem_of(file->loader, file->document->location), frame) == TRP_OK);
}

static void take_regions(trp_bmfont *file, const trp_sheet *atlas, const char *name) {
    const trp_sheet_desc *desc = trp_sheet_describe(atlas);
    for (size_t i = 0; i < file->pages.count; i++) {
        trp_bmfont_page *page = &file->pages.items[i];
        trp_frame_index index = 0;
        if (!find_region(file, atlas, i, &index)) {
            continue;
        }
        if (page->atlas != NULL) {
            const bool in_order = strcmp(page->atlas, name) < 0;
            trp_complain(&page->place, "the page is no file, and both %s and %s have a region for it",
                         in_order ? page->atlas : name, in_order ? name : page->atlas);
        }
        const trp_frame_desc *region = &desc->frames[index];
        const trp_image_desc *image = &desc->images[region->image];
        page->atlas = name;
        page->image = (trp_image_desc){trp_loader_format(file->loader, "%s", image->url), image->premultiplied};
        page->region = (trp_frame_desc){.rect = region->rect, .turn = region->turn, .trim = region->trim};
    }
}

void trp_skin_find_pages(trp_bmfont *file) {
    const char *folder = trp_local_folder(file->document);
    const trp_listed *listed = folder != NULL ? trp_list_folder(file->loader, folder) : NULL;
    for (; listed != NULL; listed = listed->next) {
        const bool is_atlas = ends_with(listed->name, ".atlas") || ends_with(listed->name, ".atlas.txt");
        const char *url = is_atlas ? trp_loader_format(file->loader, "%s%s", folder, listed->name) : NULL;
        trp_sheet *atlas = NULL;
        const trp_result result =
            url != NULL ? trp_sheet_load_within(file->loader, url, (trp_problems){0}, &atlas) : TRP_OK;
        trp_loader_check(file->loader, result == TRP_ERROR_OUT_OF_MEMORY ? result : TRP_OK);
        if (atlas != NULL && strcmp(trp_sheet_describe(atlas)->format, trp_format_libgdx.name) == 0) {
            take_regions(file, atlas, listed->name);
        }
        trp_sheet_release(atlas);
    }
}
