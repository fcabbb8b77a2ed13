#include "formats/common/attribute.h"

#include "base/os.h"
#include <math.h>

static const char *text_of(trp_loader *loader, double number) {
    const trp_locale previous = trp_os_use_plain_locale();
    const char *text = trp_loader_format(loader, "%.15g", number);
    trp_os_restore_locale(&previous);
    return text;
}

static void read_number(trp_attribute *attribute, trp_field value) {
    const bool whole = attribute->kind != TRP_ATTRIBUTE_NUMBER;
    const bool empty = !trp_field_exists(value) || (value.text != NULL && value.text[0] == '\0');
    if (!empty &&
        (!trp_field_to_number(value, &attribute->number) || (whole && attribute->number != floor(attribute->number)))) {
        trp_field_reject(value, whole ? "a whole number" : "a number");
    }
    attribute->text = text_of(value.place.loader, attribute->number);
}

trp_attribute trp_attribute_of(const char *name, trp_attribute_kind kind, trp_field value) {
    trp_attribute attribute = {name, value.text, kind};
    if (kind == TRP_ATTRIBUTE_TEXT) {
        attribute.text = trp_field_text(value);
    } else if (kind == TRP_ATTRIBUTE_COLOR) {
        attribute.color = trp_field_color(value, (trp_rgba){0});
    } else if (kind == TRP_ATTRIBUTE_FLAG) {
        attribute.number = trp_field_flag(value, false);
        attribute.text = attribute.number != 0 ? "true" : "false";
    } else {
        read_number(&attribute, value);
    }
    return attribute;
}

void trp_keep_field(trp_builder *builder, trp_node *node, const char *name, trp_attribute_kind kind, trp_field value) {
    if (trp_field_exists(value)) {
        trp_builder_add_attribute(builder, node, trp_attribute_of(name, kind, value));
    }
}

void trp_keep_number(trp_builder *builder, trp_node *node, const char *name, double number) {
    const trp_attribute_kind kind = number == floor(number) ? TRP_ATTRIBUTE_INTEGER : TRP_ATTRIBUTE_NUMBER;
    trp_builder_add_attribute(builder, node,
                              (trp_attribute){name, text_of(builder->loader, number), kind, .number = number});
}
