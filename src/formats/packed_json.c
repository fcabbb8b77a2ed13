#include "formats/packed_json.h"

trp_field trp_packed_frames(const trp_field *parent) {
    trp_field frames = trp_json_at(parent, "frames");
    frames.place.fault = TRP_ERROR_FRAME_INVALID;
    // Packers that scale a sheet leave fractions in it.
    frames.place.rounds = true;
    if (trp_field_require(frames) && (cJSON_IsObject(frames.json) || trp_json_list(frames)) &&
        frames.json->child == NULL) {
        trp_complain(&frames.place, "is empty");
    }
    return frames;
}

static const char *read_name(const trp_field *item) {
    if (item->place.name != NULL) {
        return item->place.name;
    }
    const trp_field name = trp_json_at(item, trp_json_has(item, "filename") ? "filename" : "name");
    double number = 0;
    return name.text == NULL && trp_field_to_number(name, &number)
               ? trp_loader_format(item->place.loader, "%d", trp_field_whole(name, 0))
               : trp_field_text(name);
}

static void read_trim(const trp_field *item, trp_frame_desc *frame) {
    const trp_field stored = trp_json_at(item, "spriteSourceSize");
    if (trp_json_object(stored)) {
        const trp_field x = trp_json_at(&stored, "x");
        const trp_field y = trp_json_at(&stored, "y");
        frame->trim.x = trp_field_require(x) ? trp_field_offset(x) : 0;
        frame->trim.y = trp_field_require(y) ? trp_field_offset(y) : 0;
    }
    if (trp_json_has(item, "sourceSize")) {
        frame->size = trp_json_size(trp_json_at(item, "sourceSize"));
    }
}

trp_page_desc trp_packed_page(const trp_field *settings) {
    const trp_field size = trp_json_at(settings, "size");
    return (trp_page_desc){trp_field_text(trp_json_at(settings, "image")), .first = true,
                           .size = trp_field_size(trp_json_at(&size, "w"), trp_json_at(&size, "h"))};
}

trp_frame_desc trp_packed_frame(trp_field *item) {
    if (!trp_json_need_object(*item)) {
        return (trp_frame_desc){.name = item->place.name, .rect = {0, 0, 1, 1}};
    }
    item->place.name = read_name(item);
    trp_frame_desc frame = {.name = item->place.name, .rect = trp_json_rect(trp_json_at(item, "frame"))};
    if (trp_field_flag(trp_json_at(item, "rotated"), false)) {
        frame.turn = TRP_TURN_90;
        frame.rect = (trp_rect){frame.rect.x, frame.rect.y, frame.rect.height, frame.rect.width};
    }
    // PixiJS and Phaser go by this flag, so files that they draw right can have anything left in the sizes.
    if (trp_field_flag(trp_json_at(item, "trimmed"), true) || frame.rect.width <= 0 || frame.rect.height <= 0) {
        read_trim(item, &frame);
    }
    const trp_field pivot = trp_json_at(item, trp_json_has(item, "anchor") ? "anchor" : "pivot");
    frame.has_pivot = trp_field_exists(pivot);
    frame.pivot = frame.has_pivot ? trp_json_vector(pivot) : frame.pivot;
    return frame;
}
