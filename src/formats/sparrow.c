// Sparrow and Starling XML, as TexturePacker, Adobe Animate and Kenney's packs have it.
#include "formats/common/xml.h"
#include "formats/format.h"
#include "formats/mesh.h"
#include "image/turn.h"
#include <string.h>

static bool recognises(const trp_document *document) {
    return document->xml != NULL && strcmp(document->xml->name, "TextureAtlas") == 0;
}

static trp_rect read_rect(const trp_place *place, const trp_xml_element *element) {
    trp_rect rect;
    rect.x = trp_field_need_whole(trp_xml_attribute(place, element, "x"));
    rect.y = trp_field_need_whole(trp_xml_attribute(place, element, "y"));
    rect.width = trp_field_need_whole(trp_xml_attribute(place, element, "width"));
    rect.height = trp_field_need_whole(trp_xml_attribute(place, element, "height"));
    return rect;
}

static void read_trim(const trp_place *place, const trp_xml_element *element, trp_frame_desc *frame) {
    frame->trim.x = -trp_field_offset(trp_xml_attribute(place, element, "frameX"));
    frame->trim.y = -trp_field_offset(trp_xml_attribute(place, element, "frameY"));
    frame->size.width = trp_field_whole(trp_xml_attribute(place, element, "frameWidth"), 0);
    frame->size.height = trp_field_whole(trp_xml_attribute(place, element, "frameHeight"), 0);
    // Some packers write 0 for the size of a frame that is not trimmed.
    if (frame->size.width == 0) {
        frame->size.width = TRP_MAX(frame->trim.x, 0) + trp_turned_size(frame->rect, frame->turn).width;
    }
    if (frame->size.height == 0) {
        frame->size.height = TRP_MAX(frame->trim.y, 0) + trp_turned_size(frame->rect, frame->turn).height;
    }
}

static void read_pivot(const trp_place *place, const trp_xml_element *element, trp_frame_desc *frame) {
    const trp_field x = trp_xml_attribute(place, element, "pivotX");
    const trp_field y = trp_xml_attribute(place, element, "pivotY");
    frame->has_pivot = trp_field_exists(x) || trp_field_exists(y);
    frame->pivot.x = (float)(trp_field_number(x, 0) / TRP_MAX(frame->size.width, 1));
    frame->pivot.y = (float)(trp_field_number(y, 0) / TRP_MAX(frame->size.height, 1));
}

static trp_field child_text(const trp_place *place, const trp_xml_element *element, const char *name) {
    const trp_xml_element *child = element->first_child;
    while (child != NULL && strcmp(child->name, name) != 0) {
        child = child->next;
    }
    return (trp_field){trp_place_key(place, name), child != NULL ? child->text : NULL};
}

static trp_treatment read_treatment(const trp_place *place, const trp_xml_element *element, trp_frame_desc *frame) {
    trp_treatment treatment = {0};
    treatment.mirrors |= trp_field_flag(trp_xml_attribute(place, element, "flipX"), false) ? TRP_MIRROR_X : 0;
    treatment.mirrors |= trp_field_flag(trp_xml_attribute(place, element, "flipY"), false) ? TRP_MIRROR_Y : 0;
    const trp_field triangles = child_text(place, element, "triangles");
    if (trp_field_exists(triangles) || trp_field_exists(child_text(place, element, "vertices"))) {
        trp_read_mesh(place, child_text(place, element, "verticesUV"), triangles, frame, &treatment);
    }
    return treatment;
}

static void read_frame(trp_draft *draft, const trp_place *file, const trp_xml_element *element) {
    trp_place place = trp_place_line(file, element->line);
    place.fault = TRP_ERROR_FRAME_INVALID;
    place.rounds = true;
    place.name = trp_xml_attribute(&place, element, "name").text;
    trp_frame_desc frame = {.name = place.name, .rect = read_rect(&place, element)};
    frame.turn = trp_field_flag(trp_xml_attribute(&place, element, "rotated"), false) ? TRP_TURN_90 : TRP_TURN_NONE;
    read_trim(&place, element, &frame);
    read_pivot(&place, element, &frame);
    trp_draft_fit_frame(draft, &place, &frame);
    const trp_treatment treatment = read_treatment(&place, element, &frame);
    trp_draft_add_treated(draft, &place, frame, treatment);
}

// A pivot, in pixels, holds for the rest of its clip.
static void spread_pivots(trp_frame_desc *frames, const trp_clip_desc *clip) {
    for (uint32_t i = 1; i < clip->step_count; i++) {
        const trp_frame_desc *before = &frames[clip->frames[i - 1]];
        trp_frame_desc *frame = &frames[clip->frames[i]];
        if (before->has_pivot && !frame->has_pivot) {
            frame->has_pivot = true;
            frame->pivot.x = (float)((double)before->pivot.x * before->size.width / frame->size.width);
            frame->pivot.y = (float)((double)before->pivot.y * before->size.height / frame->size.height);
        }
    }
}

static void read_sheet(trp_draft *draft, const trp_document *document) {
    const trp_xml_element *root = document->xml;
    const trp_place place = trp_place_line(&document->place, root->line);
    const trp_field path = trp_xml_attribute(&place, root, "imagePath");
    const trp_size size =
        trp_field_size(trp_xml_attribute(&place, root, "width"), trp_xml_attribute(&place, root, "height"));
    trp_draft_add_page(draft, document, &path.place,
                       (trp_page_desc){path.text, .first = true, .path_ignored = true, .size = size});
    for (const trp_xml_element *child = root->first_child; child != NULL; child = child->next) {
        if (strcmp(child->name, "SubTexture") == 0) {
            read_frame(draft, &document->place, child);
        }
    }
    if (draft->frames.count == 0) {
        trp_report(&place, TRP_ERROR_FRAME_INVALID, "<TextureAtlas> has no <SubTexture>; export as Sparrow / Starling");
    }
    trp_draft_add_symbol_clips(draft, &document->place);
    for (size_t i = 0; draft->loader->result == TRP_OK && i < draft->clips.count; i++) {
        spread_pivots(draft->frames.items, &draft->clips.items[i]);
    }
}

const trp_sheet_format trp_format_sparrow = {"sparrow", recognises, read_sheet};
