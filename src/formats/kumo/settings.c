#include "formats/kumo/settings.h"

#include "base/memory.h"
#include "formats/common/field.h"
#include "formats/common/text.h"
#include <math.h>

static void inherit(trp_kumo_settings *settings, const trp_node *from) {
    const trp_kumo_object *object = trp_kumo_object_of(from);
    const bool has_chosen = settings->of[KUMO_CLIP] != NULL || settings->of[KUMO_FRAME] != NULL;
    for (size_t i = 0; i < object->value_count; i++) {
        const trp_kumo_value value = object->values[i];
        const bool chooses = value.setting == KUMO_CLIP || value.setting == KUMO_FRAME;
        if (settings->of[value.setting] == NULL && !(chooses && has_chosen)) {
            settings->of[value.setting] = value.attribute;
        }
        if (settings->chooser == NULL && (chooses || value.setting == KUMO_IMAGE)) {
            settings->chooser = from;
        }
    }
}

trp_kumo_settings trp_kumo_settings_of(const trp_node *node) {
    trp_kumo_settings settings = {0};
    for (; node != NULL; node = node->base) {
        inherit(&settings, node);
    }
    return settings;
}

double trp_kumo_number(const trp_kumo_settings *settings, trp_kumo_setting setting, double fallback) {
    return settings->of[setting] != NULL ? settings->of[setting]->number : fallback;
}

bool trp_kumo_flag(const trp_kumo_settings *settings, trp_kumo_setting setting, bool fallback) {
    return trp_kumo_number(settings, setting, fallback) != 0;
}

trp_rgba trp_kumo_color(const trp_kumo_settings *settings, trp_kumo_setting setting, trp_rgba fallback) {
    return settings->of[setting] != NULL ? settings->of[setting]->color : fallback;
}

trp_kumo_texture *trp_kumo_texture_of(const trp_kumo_settings *settings) {
    const trp_attribute *image = settings->of[KUMO_IMAGE];
    trp_kumo_texture *texture = image != NULL && image->node != NULL ? trp_kumo_object_of(image->node)->texture : NULL;
    return texture != NULL && texture->sheet != NULL ? texture : NULL;
}

static trp_kumo_choice first_frame_of(const trp_sheet *sheet, trp_clip_index index) {
    const trp_clip_desc *clip = &trp_sheet_describe(sheet)->clips[index];
    return (trp_kumo_choice){true, clip->name, clip->frames[0]};
}

static trp_kumo_choice choose_clip(const trp_sheet *sheet, const trp_attribute *clip) {
    trp_clip_index index = 0;
    if (trp_sheet_find_clip(sheet, clip->text, &index) == TRP_OK ||
        (clip->node != NULL && trp_sheet_find_clip(sheet, clip->node->name, &index) == TRP_OK)) {
        return first_frame_of(sheet, index);
    }
    // A class's own animations have had their warning.
    return (trp_kumo_choice){.found = clip->node != NULL};
}

static trp_kumo_choice choose_frame(const trp_sheet *sheet, const trp_attribute *frame) {
    trp_frame_index index = 0;
    if (trp_sheet_find_frame(sheet, frame->text, &index) == TRP_OK) {
        return (trp_kumo_choice){true, .frame = index};
    }
    const trp_sheet_desc *desc = trp_sheet_describe(sheet);
    // How many cells a grid has depends on its image.
    const double count = desc->grid.cell.width > 0 ? INT32_MAX : TRP_MAX(desc->frame_count, 1U);
    double number = 0;
    const bool is_index = trp_field_to_number((trp_field){.text = frame->text}, &number) && number >= 0 &&
                          number < count && number == floor(number);
    return (trp_kumo_choice){is_index, .frame = is_index ? (trp_frame_index)number : 0};
}

trp_kumo_choice trp_kumo_choose(const trp_kumo_texture *texture, const trp_kumo_settings *settings) {
    if (texture->missing) {
        return (trp_kumo_choice){.found = true};
    }
    if (settings->of[KUMO_CLIP] != NULL) {
        return choose_clip(texture->sheet, settings->of[KUMO_CLIP]);
    }
    if (settings->of[KUMO_FRAME] != NULL) {
        return choose_frame(texture->sheet, settings->of[KUMO_FRAME]);
    }
    const bool has_clips = trp_sheet_describe(texture->sheet)->clip_count > 0;
    return has_clips ? first_frame_of(texture->sheet, 0) : (trp_kumo_choice){.found = true};
}
