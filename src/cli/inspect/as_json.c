#include "common/json.h"
#include "inspect/survey.h"
#include <stdlib.h>

enum { FLOAT_DIGITS = 7, DOUBLE_DIGITS = 14 };

// The number as the file had it, less the noise of binary fractions.
static cJSON *tidy_number(double number, int digits) {
    char text[40];
    snprintf(text, sizeof text, "%.*g", digits, number);
    return cJSON_CreateNumber(strtod(text, NULL));
}

// cJSON leaves an item that it could not add to the caller.
static cJSON *append(cJSON *list, cJSON *item) {
    if (!cJSON_AddItemToArray(list, item)) {
        cJSON_Delete(item);
        return NULL;
    }
    return item;
}

static void add_numbers(cJSON *object, const char *key, const double *numbers, size_t count, int digits) {
    cJSON *list = cJSON_AddArrayToObject(object, key);
    for (size_t i = 0; i < count; i++) {
        append(list, tidy_number(numbers[i], digits));
    }
}

static void add_rect(cJSON *object, const char *key, trp_rect rect) {
    add_numbers(object, key, (double[]){rect.x, rect.y, rect.width, rect.height}, 4, DOUBLE_DIGITS);
}

static void add_center(cJSON *object, trp_rect center) {
    if (center.width != 0 || center.height != 0) {
        add_rect(object, "center", center);
    }
}

static void add_point(cJSON *object, const char *key, trp_point point) {
    add_numbers(object, key, (double[]){point.x, point.y}, 2, DOUBLE_DIGITS);
}

static void add_size(cJSON *object, trp_size size) {
    cJSON_AddNumberToObject(object, "width", size.width);
    cJSON_AddNumberToObject(object, "height", size.height);
}

static void describe_frame(cJSON *object, trp_frame_desc frame, trp_frame_index index) {
    char number[16];
    snprintf(number, sizeof number, "%u", index);
    cJSON_AddStringToObject(object, "name", frame.name != NULL ? frame.name : number);
    add_size(object, frame.size);
    add_numbers(object, "pivot", (double[]){frame.pivot.x, frame.pivot.y}, 2, FLOAT_DIGITS);
    cJSON_AddNumberToObject(object, "image", frame.image);
    add_rect(object, "rect", frame.rect);
    add_point(object, "trim", frame.trim);
    cJSON_AddNumberToObject(object, "turn", 90 * frame.turn);
    add_center(object, frame.center);
}

static void describe_clip(cJSON *object, const trp_clip_desc *clip) {
    cJSON_AddStringToObject(object, "name", clip->name);
    cJSON_AddBoolToObject(object, "loop", !clip->once);
    cJSON *frames = cJSON_AddArrayToObject(object, "frames");
    cJSON *durations = cJSON_AddArrayToObject(object, "durations_ms");
    for (uint32_t i = 0; i < clip->step_count; i++) {
        append(frames, cJSON_CreateNumber(clip->frames[i]));
        append(durations, tidy_number(clip->durations[i] * 1000, DOUBLE_DIGITS));
    }
    cJSON *markers = cJSON_AddArrayToObject(object, "markers");
    for (uint32_t i = 0; i < clip->marker_count; i++) {
        cJSON *marker = append(markers, cJSON_CreateObject());
        cJSON_AddStringToObject(marker, "name", clip->markers[i].name);
        cJSON_AddNumberToObject(marker, "step", clip->markers[i].step);
    }
}

static void describe_slice(cJSON *object, const trp_slice_desc *slice) {
    cJSON_AddStringToObject(object, "name", slice->name);
    cJSON *keys = cJSON_AddArrayToObject(object, "keys");
    for (uint32_t i = 0; i < slice->key_count; i++) {
        const trp_slice_key *key = &slice->keys[i];
        cJSON *entry = append(keys, cJSON_CreateObject());
        cJSON_AddNumberToObject(entry, "frame", key->frame);
        add_rect(entry, "bounds", key->bounds);
        add_center(entry, key->center);
        if (key->has_pivot) {
            add_point(entry, "pivot", key->pivot);
        }
    }
}

static void describe_file(cJSON *root, const survey *found) {
    const trp_sheet_desc *desc = found->desc;
    cJSON_AddStringToObject(root, "kind", found->font != NULL ? "font" : "sheet");
    cJSON_AddStringToObject(root, "format", desc != NULL ? desc->format : trp_font_describe(found->font).format);
    cJSON *images = cJSON_AddArrayToObject(root, "images");
    for (uint32_t i = 0; desc != NULL && i < desc->image_count; i++) {
        cJSON *image = append(images, cJSON_CreateObject());
        cJSON_AddStringToObject(image, "url", found->images[i].url);
        add_size(image, found->images[i].size);
        cJSON_AddBoolToObject(image, "premultiplied", desc->images[i].premultiplied);
        if (desc->images[i].repack != NULL) {
            cJSON_AddTrueToObject(image, "repacked");
        }
    }
}

static void describe_font(cJSON *root, const survey *found) {
    const trp_font_info font = trp_font_describe(found->font);
    cJSON_AddNumberToObject(root, "size", font.size);
    cJSON_AddNumberToObject(root, "line_height", font.line_height);
    cJSON_AddNumberToObject(root, "baseline", font.baseline);
    cJSON_AddNumberToObject(root, "glyphs", font.glyph_count);
    cJSON_AddNumberToObject(root, "kernings", font.kerning_count);
    cJSON_AddStringToObject(root, "name", font.name);
    cJSON_AddNumberToObject(root, "faces", font.face_count);
    cJSON_AddBoolToObject(root, "scalable", font.scalable);
}

static void describe_sheet(cJSON *root, const survey *found) {
    const trp_sheet_desc *desc = found->desc;
    cJSON *frames = cJSON_AddArrayToObject(root, "frames");
    for (uint32_t i = 0; i < found->frame_count; i++) {
        describe_frame(append(frames, cJSON_CreateObject()), survey_frame(found, i), i);
    }
    cJSON *clips = cJSON_AddArrayToObject(root, "clips");
    for (uint32_t i = 0; i < desc->clip_count; i++) {
        describe_clip(append(clips, cJSON_CreateObject()), &desc->clips[i]);
    }
    cJSON *slices = cJSON_AddArrayToObject(root, "slices");
    for (uint32_t i = 0; i < desc->slice_count; i++) {
        describe_slice(append(slices, cJSON_CreateObject()), &desc->slices[i]);
    }
}

trp_result print_survey_json(const survey *found) {
    cJSON *root = cJSON_CreateObject();
    if (found->desc != NULL || found->font != NULL) {
        describe_file(root, found);
        (found->font != NULL ? describe_font : describe_sheet)(root, found);
    }
    return print_json_with_problems(root, found);
}

trp_result print_json_with_problems(cJSON *root, const survey *found) {
    cJSON *warnings = cJSON_AddArrayToObject(root, "warnings");
    cJSON *errors = cJSON_AddArrayToObject(root, "errors");
    for (const problem *next = found->problems; next != NULL; next = next->next) {
        append(next->severity == TRP_SEVERITY_ERROR ? errors : warnings, cJSON_CreateString(next->message));
    }
    return print_json(root);
}
