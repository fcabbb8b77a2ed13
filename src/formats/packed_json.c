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
    if (trp_json_has(item, "spriteSourceSize")) {
        frame.trim = trp_json_point(trp_json_at(item, "spriteSourceSize"));
    }
    if (trp_json_has(item, "sourceSize")) {
        frame.size = trp_json_size(trp_json_at(item, "sourceSize"));
    }
    const trp_field pivot = trp_json_at(item, trp_json_has(item, "anchor") ? "anchor" : "pivot");
    frame.has_pivot = trp_field_exists(pivot);
    frame.pivot = frame.has_pivot ? trp_json_vector(pivot) : frame.pivot;
    return frame;
}
