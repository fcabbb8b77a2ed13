// Cocos2d's property lists, in formats 0 to 3, as TexturePacker and Zwoptex write them. Their y points up.
#include "formats/common/paths.h"
#include "formats/common/plist.h"
#include "formats/format.h"
#include "formats/mesh.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LATEST_FORMAT = 3 };

/// What formats 1 and 2, or format 3, call a frame's values.
typedef struct vocabulary {
    const char *rect, *rotated, *offset, *source_size, *color_rect;
} vocabulary;

/// A frame's values, in any format. Sizes are upright.
typedef struct values {
    trp_field rect[4], rotated, source_size[2];
    trp_field offset[2];     ///< From the middle of the whole frame to that of the stored part.
    trp_field color_rect[4]; ///< The stored part in the whole frame, from the top left.
} values;

static bool is_binary(trp_bytes file) {
    return file.size >= 8 && memcmp(file.data, "bplist0", 7) == 0;
}

static bool recognises(const trp_document *document) {
    return trp_plist_is(document->xml, "plist") || is_binary(document->bytes);
}

static values find_numbers(const trp_place *place, const trp_xml_element *dict) {
    static const char *const rect_keys[] = {"x", "y", "width", "height"};
    values found = {
        .offset = {trp_plist_field(place, dict, "offsetX"), trp_plist_field(place, dict, "offsetY")},
        .source_size = {trp_plist_field(place, dict, "originalWidth"), trp_plist_field(place, dict, "originalHeight")},
    };
    for (size_t i = 0; i < 4; i++) {
        found.rect[i] = trp_plist_field(place, dict, rect_keys[i]);
        trp_field_require(found.rect[i]);
    }
    return found;
}

// The keys tell the format, which a file may leave out.
static values find_values(const trp_place *place, const trp_xml_element *dict) {
    static const vocabulary older = {"frame", "rotated", "offset", "sourceSize", "sourceColorRect"};
    static const vocabulary newer = {"textureRect", "textureRotated", "spriteOffset", "spriteSourceSize",
                                     "spriteColorRect"};
    const trp_field stored_size = trp_plist_field(place, dict, "spriteSize");
    const vocabulary *keys = trp_field_exists(stored_size) || trp_plist_at(dict, newer.rect) != NULL ? &newer : &older;
    const trp_field rect = trp_plist_field(place, dict, keys->rect);
    if (!trp_field_exists(rect) && trp_plist_at(dict, "x") != NULL) {
        return find_numbers(place, dict);
    }
    values found = {.rotated = trp_plist_field(place, dict, keys->rotated)};
    trp_field_require(rect);
    trp_plist_split(rect, found.rect, 4);
    // Packers differ on whether a turned frame's textureRect is upright, so Cocos2d takes the size from here.
    if (trp_field_exists(stored_size)) {
        trp_plist_split(stored_size, found.rect + 2, 2);
    }
    trp_plist_split(trp_plist_field(place, dict, keys->offset), found.offset, 2);
    trp_plist_split(trp_plist_field(place, dict, keys->source_size), found.source_size, 2);
    trp_plist_split(trp_plist_field(place, dict, keys->color_rect), found.color_rect, 4);
    return found;
}

// Cocos2d goes by the offset alone. Where a packer has rounded that, the corner tells which way.
static int32_t read_trim(trp_field offset, double direction, trp_field corner, int32_t spare) {
    const double exact = spare / 2.0 + direction * trp_field_number(offset, 0);
    const double stated = trp_field_number(corner, exact);
    const double trim = !trp_field_exists(offset) || fabs(stated - exact) < 1 ? stated : exact;
    return (int32_t)floor(fmin(fmax(trim, -TRP_MOST_WHOLE), TRP_MOST_WHOLE));
}

static trp_frame_desc read_geometry(const values *given) {
    trp_frame_desc frame = {0};
    frame.rect.x = trp_field_whole(given->rect[0], 0);
    frame.rect.y = trp_field_whole(given->rect[1], 0);
    const int32_t width = trp_field_whole(given->rect[2], 1);
    const int32_t height = trp_field_whole(given->rect[3], 1);
    frame.turn = trp_field_flag(given->rotated, false) ? TRP_TURN_90 : TRP_TURN_NONE;
    frame.rect.width = frame.turn == TRP_TURN_90 ? height : width;
    frame.rect.height = frame.turn == TRP_TURN_90 ? width : height;
    // Format 0 may have these negative, or zero.
    frame.size.width = abs(trp_field_whole(given->source_size[0], 0));
    frame.size.height = abs(trp_field_whole(given->source_size[1], 0));
    frame.size = frame.size.width > 0 && frame.size.height > 0 ? frame.size : (trp_size){width, height};
    frame.trim.x = read_trim(given->offset[0], 1, given->color_rect[0], frame.size.width - width);
    frame.trim.y = read_trim(given->offset[1], -1, given->color_rect[1], frame.size.height - height);
    return frame;
}

static void read_frame(trp_draft *draft, const trp_place *file, const trp_xml_element *key) {
    trp_place place = trp_place_line(file, key->line);
    place.fault = TRP_ERROR_FRAME_INVALID;
    place.rounds = true;
    place.name = key->text;
    const trp_xml_element *dict = key->next;
    const values given = find_values(&place, dict);
    trp_frame_desc frame = read_geometry(&given);
    frame.name = key->text;
    trp_field anchor[2];
    frame.has_pivot = trp_plist_split(trp_plist_field(&place, dict, "anchor"), anchor, 2);
    frame.pivot.x = (float)trp_field_number(anchor[0], 0);
    frame.pivot.y = (float)(1 - trp_field_number(anchor[1], 1));
    trp_draft_fit_frame(draft, &place, &frame);
    trp_treatment treatment = {0};
    const trp_field triangles = trp_plist_field(&place, dict, "triangles");
    if (trp_field_exists(triangles) || trp_plist_at(dict, "vertices") != NULL) {
        trp_read_mesh(&place, trp_plist_field(&place, dict, "verticesUV"), triangles, &frame, &treatment);
    }
    trp_draft_add_treated(draft, &place, frame, treatment);
    const trp_xml_element *aliases = trp_plist_at(dict, "aliases");
    for (const trp_xml_element *alias = aliases != NULL ? aliases->first_child : NULL; alias != NULL;
         alias = alias->next) {
        place.name = frame.name = alias->text;
        if (strcmp(alias->text, key->text) != 0) {
            trp_draft_add_treated(draft, &place, frame, treatment);
        }
    }
}

// textureFileName is what the game asks for, which may lack a suffix such as "-hd" that the engine adds.
static trp_field choose_image(const trp_document *document, const trp_place *place, const trp_xml_element *metadata) {
    const trp_field asked = trp_plist_field(place, metadata, "textureFileName");
    const trp_field real = trp_plist_field(place, metadata, "realTextureFileName");
    if (!trp_field_exists(real) || !trp_field_exists(asked)) {
        return trp_field_exists(real) ? real : asked;
    }
    trp_search search;
    trp_search_for(document, (trp_reference){"image", real.text}, &search);
    return search.result == TRP_OK ? real : asked;
}

static trp_size read_image_size(const trp_place *place, const trp_xml_element *root) {
    const trp_xml_element *texture = trp_plist_at(root, "texture");
    trp_field sides[2] = {trp_plist_field(place, texture, "width"), trp_plist_field(place, texture, "height")};
    const trp_field size = trp_plist_field(place, trp_plist_at(root, "metadata"), "size");
    if (size.text != NULL && strchr(size.text, ',') != NULL) {
        trp_plist_split(size, sides, 2);
    }
    return trp_field_size(sides[0], sides[1]);
}

static void read_page(trp_draft *draft, const trp_document *document, const trp_xml_element *root) {
    const trp_xml_element *metadata = trp_plist_at(root, "metadata");
    const trp_place place = trp_place_key(&document->place, "metadata");
    const trp_field format = trp_plist_field(&place, metadata, "format");
    const int32_t number = trp_field_whole(format, 0);
    if (number < 0 || number > LATEST_FORMAT) {
        trp_report(&format.place, TRP_ERROR_UNSUPPORTED, "is %d, and only 0 to %d are supported", number,
                   LATEST_FORMAT);
    }
    const trp_field path = choose_image(document, &place, metadata);
    trp_page_desc page = {path.text, .first = true, .size = read_image_size(&place, root)};
    page.premultiplied = trp_field_flag(trp_plist_field(&place, metadata, "premultiplyAlpha"), false);
    trp_draft_add_page(draft, document, &path.place, page);
}

static void read_sheet(trp_draft *draft, const trp_document *document) {
    if (document->xml == NULL) {
        trp_report(&document->place, TRP_ERROR_UNSUPPORTED,
                   "is a binary property list; make it XML, as `plutil -convert xml1` does");
        return;
    }
    const trp_xml_element *root = document->xml->first_child;
    const trp_xml_element *key = trp_plist_first_key(trp_plist_at(root, "frames"));
    if (key == NULL) {
        trp_complain(&document->place, "is a property list, but not a Cocos2d sheet: it has no <dict> of \"frames\"");
        return;
    }
    read_page(draft, document, root);
    for (; key != NULL; key = trp_plist_next_key(key)) {
        read_frame(draft, &document->place, key);
    }
    trp_draft_add_named_clips(draft, &document->place, NULL);
}

const trp_sheet_format trp_format_cocos = {"cocos2d", recognises, read_sheet};
