// What every stage of reading needs: values in any notation, and messages that name an object.
#include "formats/kumo/project.h"

#include "base/os.h"
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Past this a JSON number has lost digits.
#define MOST_EXACT 0x1p53

const char *trp_kumo_label(const trp_kumo_project *project, const trp_node *node) {
    trp_loader *loader = project->builder->loader;
    const char *name = node->name[0] != '\0' ? node->name : NULL;
    const char *label = node->type;
    if (name != NULL && node->id != NULL) {
        label = trp_loader_format(loader, "%.40s \"%.100s\" (id \"%.100s\")", node->type, name, node->id);
    } else if (name != NULL || node->id != NULL) {
        label = trp_loader_format(loader, "%.40s \"%.100s\"", node->type, name != NULL ? name : node->id);
    } else if (node->parent != NULL) {
        label = trp_loader_format(loader, "%.40s %u of %.300s", node->type, trp_kumo_object_of(node)->ordinal,
                                  trp_kumo_label(project, node->parent));
    }
    return label != NULL ? label : "";
}

trp_place trp_kumo_place(const trp_kumo_project *project, const trp_node *node) {
    trp_place place = project->document->place;
    const char *both = trp_loader_format(place.loader, "%.500s: %s", place.file, trp_kumo_label(project, node));
    place.file = both != NULL ? both : place.file;
    return place;
}

void trp_kumo_report(const trp_kumo_project *project, const trp_node *node, const char *key, trp_result result,
                     const char *format, ...) {
    char message[TRP_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    const trp_place object = trp_kumo_place(project, node);
    const trp_place place = trp_place_key(&object, key);
    trp_report(&place, result, "%s", message);
}

const cJSON *trp_kumo_member(const cJSON *object, const char *name, const char *other_name) {
    if (!cJSON_IsObject(object)) {
        return NULL;
    }
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, name);
    if ((member == NULL || cJSON_IsNull(member)) && other_name != NULL) {
        member = cJSON_GetObjectItemCaseSensitive(object, other_name);
    }
    return cJSON_IsNull(member) ? NULL : member;
}

static bool is_exact_whole(const cJSON *value) {
    return cJSON_IsNumber(value) && fabs(value->valuedouble) < MOST_EXACT &&
           value->valuedouble == floor(value->valuedouble);
}

static const char *print(trp_loader *loader, const cJSON *value) {
    const trp_locale previous = trp_os_use_plain_locale();
    char *printed = cJSON_PrintUnformatted(value);
    trp_os_restore_locale(&previous);
    if (printed == NULL) {
        trp_loader_check(loader, TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "out of memory, printing a value"));
        return NULL;
    }
    const char *text = trp_loader_copy(loader, printed, strlen(printed));
    cJSON_free(printed);
    return text;
}

const char *trp_kumo_text(const trp_kumo_project *project, const cJSON *value) {
    if (value == NULL || cJSON_IsString(value)) {
        return value != NULL ? value->valuestring : "";
    }
    trp_loader *loader = project->builder->loader;
    const char *text =
        is_exact_whole(value) ? trp_loader_format(loader, "%lld", (long long)value->valuedouble) : print(loader, value);
    return text != NULL ? text : "";
}

const char *trp_kumo_id(const trp_kumo_project *project, const trp_node *node, const char *key, const cJSON *value) {
    if (value == NULL || cJSON_IsString(value) || is_exact_whole(value)) {
        return trp_kumo_text(project, value);
    }
    trp_kumo_report(project, node, key, TRP_ERROR_FORMAT, "an id must be text in quotes, not %.60s",
                    trp_kumo_text(project, value));
    return "";
}
