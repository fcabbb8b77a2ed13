// What every stage of reading needs: values in any notation, and messages that name an object.
#include "formats/kumo/project.h"

#include "base/os.h"
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Past this a JSON number has lost digits.
#define MOST_EXACT 0x1p53

// An object with neither a name nor an id is named by its place in its parent.
trp_kumo_label trp_kumo_label_of(const trp_node *node) {
    trp_kumo_label label = {""};
    size_t length = 0;
    for (; node->name[0] == '\0' && node->id == NULL && node->parent != NULL; node = node->parent) {
        length += (size_t)snprintf(label.text + length, sizeof label.text - length, "%.40s %u of ", node->type,
                                   trp_kumo_object_of(node)->ordinal);
        if (length >= sizeof label.text) {
            return label;
        }
    }
    char *rest = label.text + length;
    const size_t room = sizeof label.text - length;
    if (node->name[0] != '\0' && node->id != NULL) {
        snprintf(rest, room, "%.40s \"%.100s\" (id \"%.100s\")", node->type, node->name, node->id);
    } else if (node->name[0] != '\0' || node->id != NULL) {
        snprintf(rest, room, "%.40s \"%.100s\"", node->type, node->id != NULL ? node->id : node->name);
    } else {
        snprintf(rest, room, "%.40s", node->type);
    }
    return label;
}

trp_place trp_kumo_place(const trp_kumo_project *project, const trp_node *node) {
    trp_place place = project->document->place;
    const char *both = trp_loader_format(place.loader, "%.500s: %s", place.file, trp_kumo_label_of(node).text);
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
    trp_report(&project->document->place, result, "%s: %.100s%s%s", trp_kumo_label_of(node).text,
               key != NULL ? key : "", key != NULL ? ": " : "", message);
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
                    value->child != NULL ? "a list or an object" : trp_kumo_text(project, value));
    return "";
}
