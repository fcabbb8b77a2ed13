// The JSON of TexturePacker, PixiJS and Phaser: hash or array, of one page or several, alone or in a multi-pack.
#include "formats/common/open.h"
#include "formats/format.h"
#include "formats/mesh.h"
#include "formats/packed_json.h"
#include <string.h>

typedef struct pack_set {
    TRP_ARRAY(const trp_document *) packs;
    bool incomplete; ///< A pack is missing, and its frames with it.
} pack_set;

static bool recognises(const trp_document *document) {
    const trp_field root = trp_json_root(document);
    return trp_json_has(&root, "frames") || trp_json_has(&root, "textures");
}

// Phaser's files give the middle, and those of PixiJS the borders around it.
static void read_nine_slice(const trp_field *item, trp_frame_desc *frame) {
    const trp_field middle = trp_json_at(item, "scale9Borders");
    const trp_field borders = trp_json_at(item, "borders");
    if (trp_field_exists(middle)) {
        trp_draft_set_center(&middle.place, frame, trp_json_rect(middle));
    } else if (trp_json_object(borders)) {
        trp_rect center = {trp_field_whole(trp_json_at(&borders, "left"), 0)};
        center.y = trp_field_whole(trp_json_at(&borders, "top"), 0);
        center.width = frame->size.width - center.x - trp_field_whole(trp_json_at(&borders, "right"), 0);
        center.height = frame->size.height - center.y - trp_field_whole(trp_json_at(&borders, "bottom"), 0);
        trp_draft_set_center(&borders.place, frame, center);
    }
}

static void read_frames(trp_draft *draft, const trp_field *parent, uint32_t image) {
    const trp_field frames = trp_packed_frames(parent);
    TRP_JSON_EACH(item, &frames) {
        trp_frame_desc frame = trp_packed_frame(&item);
        trp_treatment treatment = {0};
        frame.image = image;
        trp_draft_fit_frame(draft, &item.place, &frame);
        read_nine_slice(&item, &frame);
        if (trp_json_has(&item, "vertices") || trp_json_has(&item, "triangles")) {
            trp_read_mesh(&item.place, trp_json_at(&item, "verticesUV"), trp_json_at(&item, "triangles"), &frame,
                          &treatment);
        }
        trp_draft_add_treated(draft, &item.place, frame, treatment);
    }
}

// `settings` has the page's image and scale, and `parent` its frames.
static void read_page(trp_draft *draft, const trp_document *document, const trp_field *settings,
                      const trp_field *parent) {
    const trp_place place = trp_place_key(&settings->place, "image");
    trp_page_desc page = trp_packed_page(settings);
    page.first = parent->place.index == 0;
    page.premultiplied = trp_field_flag(trp_json_at(settings, "premultipliedAlpha"), false);
    const uint32_t image = trp_draft_add_page(draft, document, &place, page);
    trp_draft_set_resolution(draft, trp_field_positive(trp_json_at(settings, "scale"), 1));
    read_frames(draft, parent, image);
}

static void read_pages(trp_draft *draft, const trp_document *document) {
    const trp_field root = trp_json_root(document);
    const trp_field pages = trp_json_at(&root, "textures");
    if (!trp_field_exists(pages)) {
        const trp_field meta = trp_json_at(&root, "meta");
        read_page(draft, document, &meta, &root);
        return;
    }
    if (!trp_json_list(pages)) {
        return;
    }
    if (trp_json_count(pages) == 0) {
        trp_report(&pages.place, TRP_ERROR_FRAME_INVALID, "is empty");
    }
    TRP_JSON_EACH(page, &pages) {
        if (trp_json_need_object(page)) {
            read_page(draft, document, &page, &page);
        }
    }
}

static void open_siblings(pack_set *set, const trp_document *document) {
    const trp_field root = trp_json_root(document);
    const trp_field meta = trp_json_at(&root, "meta");
    const trp_field names = trp_json_at(&meta, "related_multi_packs");
    if (!trp_json_list(names)) {
        return;
    }
    TRP_JSON_EACH(name, &names) {
        const trp_document *sibling = NULL;
        if (trp_field_text(name) != NULL && !trp_document_open_sibling(document, &name.place, name.text, &sibling)) {
            set->incomplete = true;
        } else if (sibling != NULL && !recognises(sibling)) {
            trp_complain(&name.place, "%.200s is not a TexturePacker sheet", name.text);
        } else if (sibling != NULL) {
            TRP_APPEND(root.place.loader, set->packs, sibling);
        }
    }
}

// Each pack of a set may repeat the whole set's clips.
static bool is_known(const trp_draft *draft, const trp_draft_clip *clip) {
    trp_clip_index index = 0;
    if (!trp_draft_find_clip(draft, clip->name, &index)) {
        return false;
    }
    const trp_clip_desc *known = &draft->clips.items[index];
    return known->step_count == clip->step_count &&
           memcmp(known->frames, clip->frames, clip->step_count * sizeof *clip->frames) == 0;
}

static void read_clip(trp_draft *draft, const pack_set *set, trp_field names) {
    trp_draft_clip clip;
    if (!trp_field_require(names) || !trp_json_list(names) ||
        !trp_draft_begin_clip(draft, &names.place, trp_json_count(names), &clip)) {
        return;
    }
    clip.step_count = 0;
    TRP_JSON_EACH(name, &names) {
        if (!trp_field_require(name) || trp_field_text(name) == NULL) {
            continue;
        }
        if (trp_draft_find_frame(draft, name.text, &clip.frames[clip.step_count])) {
            clip.step_count++;
        } else {
            trp_report(&name.place, set->incomplete ? TRP_OK : TRP_ERROR_FRAME_BOUNDS,
                       "there is no frame named \"%.200s\"%s", name.text,
                       set->incomplete ? "; it may be in the missing pack, and the clip goes without it" : "");
        }
    }
    if (clip.step_count > 0 && !is_known(draft, &clip)) {
        trp_draft_add_clip(draft, &names.place, &clip);
    }
}

static void read_clips(trp_draft *draft, const pack_set *set, const trp_document *document) {
    const trp_field root = trp_json_root(document);
    trp_field clips = trp_json_at(&root, "animations");
    clips.place.fault = TRP_ERROR_CLIP_INVALID;
    const bool empty_list = cJSON_IsArray(clips.json) && clips.json->child == NULL;
    if (!empty_list && trp_json_object(clips)) {
        TRP_JSON_EACH(names, &clips) {
            read_clip(draft, set, names);
        }
    }
}

static bool is_from_animate(const trp_document *document) {
    const trp_field root = trp_json_root(document);
    const trp_field meta = trp_json_at(&root, "meta");
    const char *app = trp_json_at(&meta, "app").text;
    return app != NULL && strstr(app, "Adobe") != NULL;
}

static void read_sheet(trp_draft *draft, const trp_document *document) {
    pack_set set = {0};
    TRP_APPEND(draft->loader, set.packs, document);
    for (size_t i = 0; i < set.packs.count; i++) {
        read_pages(draft, set.packs.items[i]);
        open_siblings(&set, set.packs.items[i]);
    }
    for (size_t i = 0; i < set.packs.count; i++) {
        read_clips(draft, &set, set.packs.items[i]);
    }
    if (draft->clips.count == 0 && is_from_animate(document)) {
        trp_draft_add_symbol_clips(draft, &document->place);
    } else if (draft->clips.count == 0) {
        trp_draft_add_named_clips(draft, &document->place, NULL);
    }
}

const trp_sheet_format trp_format_texturepacker = {"texturepacker", recognises, read_sheet};
