// An object's attributes. One that troupe draws has the type that its name implies, since the editor's declarations
// cannot be trusted; any other has the type that it declares.
#include "formats/common/color.h"
#include "formats/common/field.h"
#include "formats/common/text.h"
#include "formats/kumo/project.h"
#include <math.h>
#include <string.h>

// Keeps the products of a few of them within a float's range.
#define MOST_NUMBER 1e9
#define LEAST_POSITIVE 1e-6

typedef enum form { TEXT, NUMBER, POSITIVE, SIDE, INTEGER, FLAG, COLOR, BLEND, REFERENCE } form;

typedef struct rule {
    const char *name;
    form form;
    trp_kumo_setting setting;
    unsigned roles;
    const char *target; ///< The type that a reference refers to.
} rule;

enum { SPRITE = KUMO_CLASS | KUMO_INSTANCE, SCREEN = KUMO_GAME | KUMO_LAYOUT };

// Of two names for one setting, the earlier wins.
static const rule drawn[] = {
    {"x", NUMBER, KUMO_X, SPRITE},
    {"y", NUMBER, KUMO_Y, SPRITE},
    {"z", NUMBER, KUMO_Z, SPRITE | KUMO_LAYER},
    {"width", NUMBER, KUMO_WIDTH, SPRITE},
    {"height", NUMBER, KUMO_HEIGHT, SPRITE},
    {"angle", NUMBER, KUMO_ANGLE, SPRITE},
    {"visible", FLAG, KUMO_VISIBLE, SPRITE | KUMO_LAYER},
    {"useNearest", FLAG, KUMO_NEAREST, SPRITE},
    {"anchorX", NUMBER, KUMO_ANCHOR_X, SPRITE},
    {"anchorY", NUMBER, KUMO_ANCHOR_Y, SPRITE},
    {"image", REFERENCE, KUMO_IMAGE, SPRITE, "texture"},
    {"src", REFERENCE, KUMO_IMAGE, SPRITE, "texture"},
    {"defaultAnimation", TEXT, KUMO_CLIP, SPRITE},
    {"frame", TEXT, KUMO_FRAME, SPRITE},
    {"paused", FLAG, KUMO_PAUSED, SPRITE | KUMO_LAYER},
    {"text", TEXT, KUMO_TEXT, SPRITE},
    {"fontSize", POSITIVE, KUMO_FONT_SIZE, SPRITE},
    {"colour", COLOR, KUMO_COLOUR, SPRITE},
    {"tint", COLOR, KUMO_TINT, SPRITE},
    {"opacity", NUMBER, KUMO_OPACITY, SPRITE | KUMO_LAYER},
    {"scaleX", NUMBER, KUMO_SCALE_X, SPRITE},
    {"scaleY", NUMBER, KUMO_SCALE_Y, SPRITE},
    {"flipX", FLAG, KUMO_FLIP_X, SPRITE},
    {"flipY", FLAG, KUMO_FLIP_Y, SPRITE},
    {"speed", NUMBER, KUMO_SPEED, SPRITE},
    {"blend", BLEND, KUMO_BLEND, SPRITE},
    {"width", SIDE, KUMO_WIDTH, SCREEN},
    {"height", SIDE, KUMO_HEIGHT, SCREEN},
    {"zoom", POSITIVE, KUMO_ZOOM, KUMO_GAME},
    {"startLayout", REFERENCE, KUMO_START_LAYOUT, KUMO_GAME, "layout"},
    {"startLevel", REFERENCE, KUMO_START_LAYOUT, KUMO_GAME, "layout"},
    {"backgroundColour", COLOR, KUMO_BACKGROUND, KUMO_LAYOUT},
    {"scrollX", NUMBER, KUMO_SCROLL_X, KUMO_LAYER},
    {"scrollY", NUMBER, KUMO_SCROLL_Y, KUMO_LAYER},
    {"ySort", FLAG, KUMO_Y_SORT, KUMO_LAYER},
    {"src", TEXT, KUMO_FILE, KUMO_TEXTURE},
    {"md5", TEXT, KUMO_FILE, KUMO_TEXTURE},
    {"name", TEXT, KUMO_NAME},
};

// These change GameKumo's own picture unless they are 0 or false.
static const rule not_drawn[] = {
    {"enableDropShadow", .roles = SPRITE},  {"enableStroke", .roles = SPRITE},      {"enableHq2x", .roles = SPRITE},
    {"autoScrollX", .roles = KUMO_LAYER},   {"autoScrollY", .roles = KUMO_LAYER},   {"camera", .roles = KUMO_LAYER},
    {"scrollOriginX", .roles = KUMO_LAYER}, {"scrollOriginY", .roles = KUMO_LAYER}, {"overlays", .roles = KUMO_LAYOUT},
    {"mainCamera", .roles = KUMO_LAYOUT},   {"wrapX", .roles = KUMO_TEXTURE},       {"wrapY", .roles = KUMO_TEXTURE},
};

static const struct {
    const char *name, *short_name;
    rule rule;
} types[] = {
    {"integer", "i", {.form = INTEGER}},
    {"float", "f", {.form = NUMBER}},
    {"angle", "angle", {.form = NUMBER}},
    {"boolean", "b", {.form = FLAG}},
    {"colour", "color", {.form = COLOR}},
    {"class-reference", "cr", {.form = REFERENCE, .target = "class"}},
    {"instance-reference", "ir", {.form = REFERENCE, .target = "instance"}},
    {"layout-reference", "ltr", {.form = REFERENCE, .target = "layout"}},
    {"layer-reference", "lrr", {.form = REFERENCE, .target = "layer"}},
    {"behaviour-reference", "br", {.form = REFERENCE, .target = "behaviour"}},
    {"texture-reference", "tr", {.form = REFERENCE, .target = "texture"}},
    {"textureId", "textureId", {.form = REFERENCE, .target = "texture"}},
};

static const char *const expectations[] = {
    [NUMBER] = "a number between -1e9 and 1e9",
    [POSITIVE] = "a number above 0, up to 1e9",
    [SIDE] = "a number from 1 to 1e9",
    [INTEGER] = "a number",
    [FLAG] = "true or false",
    [COLOR] = "a colour, as RRGGBB or rgba(r,g,b,a)",
    [BLEND] = "normal, add, multiply or screen",
};

/// An attribute as the file writes it.
typedef struct written {
    const char *type;
    const cJSON *value;
} written;

static const rule *find_rule(const rule *rules, size_t count, const trp_node *node, const char *name) {
    const trp_kumo_role role = trp_kumo_object_of(node)->role;
    for (size_t i = 0; i < count; i++) {
        if ((rules[i].roles == 0 || (rules[i].roles & role) != 0) && strcmp(name, rules[i].name) == 0) {
            return &rules[i];
        }
    }
    return NULL;
}

static written unwrap(const cJSON *json) {
    const cJSON *type = trp_kumo_member(json, "type", "t");
    const bool wrapped = cJSON_IsObject(json) && (type != NULL || json->child == NULL ||
                                                  cJSON_GetObjectItemCaseSensitive(json, "value") != NULL ||
                                                  cJSON_GetObjectItemCaseSensitive(json, "v") != NULL);
    if (wrapped) {
        return (written){cJSON_GetStringValue(type), trp_kumo_member(json, "value", "v")};
    }
    return (written){.value = cJSON_IsNull(json) ? NULL : json};
}

static rule declared_rule(written given) {
    if (given.type == NULL) {
        return (rule){.form = cJSON_IsNumber(given.value) ? INTEGER : cJSON_IsBool(given.value) ? FLAG : TEXT};
    }
    for (size_t i = 0; i < TRP_COUNT_OF(types); i++) {
        if (strcmp(given.type, types[i].name) == 0 || strcmp(given.type, types[i].short_name) == 0) {
            return types[i].rule;
        }
    }
    const char *ending = strrchr(given.type, '-');
    return (rule){.form = ending != NULL && strcmp(ending, "-reference") == 0 ? REFERENCE : TEXT};
}

static bool convert_number(trp_attribute *attribute, const rule *how) {
    const double least = how->form == POSITIVE ? LEAST_POSITIVE : how->form == SIDE ? 1 : -MOST_NUMBER;
    const bool whole = how->form == INTEGER && attribute->number == floor(attribute->number);
    attribute->kind = whole ? TRP_ATTRIBUTE_INTEGER : TRP_ATTRIBUTE_NUMBER;
    return how->name == NULL || (attribute->number >= least && attribute->number <= MOST_NUMBER);
}

// Gives the attribute the rule's kind and its value, and returns whether its text is of that kind.
static bool convert(trp_attribute *attribute, const rule *how) {
    double number = 0;
    const bool numeric = trp_field_to_number((trp_field){.text = attribute->text}, &number);
    const bool is_true = trp_text_matches(attribute->text, "true") || (numeric && number == 1);
    attribute->number = numeric && how->form != COLOR && how->form != REFERENCE ? number : 0;
    switch (how->form) {
    case TEXT:
    case REFERENCE:
        return true;
    case FLAG:
        attribute->kind = TRP_ATTRIBUTE_FLAG;
        attribute->number = is_true;
        return is_true || trp_text_matches(attribute->text, "false") || (numeric && number == 0);
    case COLOR:
        attribute->kind = TRP_ATTRIBUTE_COLOR;
        return trp_parse_css_color(attribute->text, &attribute->color);
    case BLEND:
        return trp_find_blend(attribute->text, &(trp_blend){0});
    default:
        return numeric && convert_number(attribute, how);
    }
}

static void warn_if_not_drawn(const trp_kumo_project *project, const trp_node *node, trp_attribute attribute) {
    if (find_rule(not_drawn, TRP_COUNT_OF(not_drawn), node, attribute.name) != NULL &&
        (!convert(&attribute, &(rule){.form = FLAG}) || attribute.number != 0)) {
        trp_kumo_report(project, node, attribute.name, TRP_OK, "is not supported, so the picture is drawn without it");
    }
}

// Null if it is unset, or a setting that is wrong. `known` is null for an attribute that is not drawn.
static const trp_attribute *read_attribute(trp_kumo_project *project, trp_node *node, const cJSON *json,
                                           const rule *known) {
    const written given = unwrap(json);
    const rule how = known != NULL ? *known : declared_rule(given);
    const char *text = how.form == REFERENCE ? trp_kumo_id(project, node, json->string, given.value)
                                             : trp_kumo_text(project, given.value);
    if (text[0] == '\0') {
        return NULL;
    }
    trp_attribute attribute = {json->string, text};
    if (!convert(&attribute, &how)) {
        trp_kumo_report(project, node, json->string, known != NULL ? TRP_ERROR_FORMAT : TRP_OK,
                        "must be %s, not \"%.60s\"%s", expectations[how.form == NUMBER && !known ? INTEGER : how.form],
                        text, known != NULL ? "" : "; it is kept as text");
        if (known != NULL) {
            return NULL;
        }
        attribute = (trp_attribute){json->string, text};
    }
    warn_if_not_drawn(project, node, attribute);
    trp_attribute *added = trp_builder_add_attribute(project->builder, node, attribute);
    if (added != NULL && (how.form == REFERENCE || how.setting == KUMO_CLIP)) {
        const trp_kumo_link link = {node, added->text, added, how.target, known != NULL};
        TRP_APPEND(project->builder->loader, project->links, link);
    }
    return added;
}

static void keep_values(trp_kumo_project *project, const trp_node *node, const trp_attribute *const *by_rule) {
    trp_kumo_value values[TRP_COUNT_OF(drawn)];
    uint8_t count = 0;
    for (size_t i = 0; i < TRP_COUNT_OF(drawn); i++) {
        if (by_rule[i] != NULL) {
            values[count++] = (trp_kumo_value){drawn[i].setting, by_rule[i]};
        }
    }
    trp_kumo_value *kept = trp_builder_allocate(project->builder, count, sizeof *kept);
    if (kept != NULL) {
        trp_kumo_object_of(node)->values = memcpy(kept, values, count * sizeof *kept);
        trp_kumo_object_of(node)->value_count = count;
    }
}

void trp_kumo_read_config(trp_kumo_project *project, trp_node *node, const cJSON *config) {
    // First, so that a message about any other attribute can use it.
    const char *name = cJSON_GetStringValue(unwrap(trp_kumo_member(config, "name", NULL)).value);
    node->name = name != NULL ? name : "";
    // PHP and others write an empty object as [].
    if (config != NULL && !cJSON_IsObject(config) && !(cJSON_IsArray(config) && config->child == NULL)) {
        trp_kumo_report(project, node, "config", TRP_ERROR_FORMAT, "must be an object");
    }
    const trp_attribute *by_rule[TRP_COUNT_OF(drawn)] = {0};
    const cJSON *first = config != NULL && cJSON_IsObject(config) ? config->child : NULL;
    for (const cJSON *json = first; json != NULL; json = json->next) {
        const rule *known = find_rule(drawn, TRP_COUNT_OF(drawn), node, json->string);
        const trp_attribute *attribute = read_attribute(project, node, json, known);
        if (known != NULL && by_rule[known - drawn] == NULL) {
            by_rule[known - drawn] = attribute;
        }
    }
    keep_values(project, node, by_rule);
    const trp_attribute *kept_name = trp_kumo_settings_of(node).of[KUMO_NAME];
    node->name = kept_name != NULL ? kept_name->text : "";
}
