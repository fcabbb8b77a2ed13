#include "formats/ldtk/project.h"

#include "formats/common/memo.h"
#include "formats/common/paths.h"
#include "formats/common/probe.h"
#include <math.h>
#include <string.h>

static bool is_within_reach(const trp_place *place, double number) {
    if (fabs(number) > TRP_LDTK_REACH) {
        trp_complain(place, "must be within %d of 0, not %.15g", TRP_LDTK_REACH, number);
    }
    return fabs(number) <= TRP_LDTK_REACH;
}

int32_t trp_ldtk_length(trp_field field, int32_t least) {
    const int32_t length = trp_field_at_least(field, least, least);
    return is_within_reach(&field.place, length) ? length : least;
}

int32_t trp_ldtk_need_length(trp_field field, int32_t least) {
    trp_field_require(field);
    return trp_ldtk_length(field, least);
}

const char *trp_ldtk_name(const trp_field *object, const char *key) {
    const char *name = trp_field_text(trp_json_at(object, key));
    return name != NULL ? name : "";
}

float trp_ldtk_fraction(trp_field field, double least, double fallback) {
    return (float)fmax(fmin(trp_field_number(field, fallback), 1), least);
}

bool trp_ldtk_numbers(trp_field field, size_t count, double *numbers) {
    bool sound = trp_field_require(field) && trp_json_list(field);
    size_t found = 0;
    TRP_JSON_EACH(item, &field) {
        if (sound && found < count && trp_field_to_number(item, &numbers[found])) {
            sound = is_within_reach(&item.place, numbers[found++]);
        } else if (sound) {
            found = 0;
            break;
        }
    }
    if (sound && found != count) {
        trp_complain(&field.place, "must be a list of %zu numbers", count);
    }
    if (!sound || found != count) {
        memset(numbers, 0, count * sizeof *numbers);
    }
    return sound && found == count;
}

trp_vec2 trp_ldtk_pair(trp_field field) {
    double numbers[2];
    trp_ldtk_numbers(field, 2, numbers);
    return (trp_vec2){(float)numbers[0], (float)numbers[1]};
}

trp_vec2 trp_ldtk_position(const trp_field *object, const char *x_key, const char *y_key) {
    const float x = (float)trp_field_whole(trp_json_at(object, x_key), 0);
    return (trp_vec2){x, (float)trp_field_whole(trp_json_at(object, y_key), 0)};
}

void *trp_ldtk_define(trp_map *known, const trp_field *definition, size_t size) {
    const trp_field field = trp_json_at(definition, "uid");
    if (!trp_json_need_object(*definition) || !trp_field_require(field)) {
        return NULL;
    }
    const int32_t uid = trp_field_whole(field, 0);
    if (trp_recall(known, (trp_bytes){&uid, sizeof uid}) != NULL) {
        trp_complain(&field.place, "an earlier definition has the uid %d too", uid);
        return NULL;
    }
    return trp_remember(field.place.loader, known, (trp_bytes){&uid, sizeof uid}, size);
}

void *trp_ldtk_defined(const trp_map *known, trp_field uid) {
    const int32_t number = trp_field_whole(uid, 0);
    return trp_field_exists(uid) ? trp_recall(known, (trp_bytes){&number, sizeof number}) : NULL;
}

// Copying a level's file, or merging two branches of a project, repeats iids, and the picture is none the worse.
trp_node *trp_ldtk_add_instance(trp_ldtk_project *project, const trp_field *object, trp_node desc) {
    const trp_field iid = trp_json_at(object, "iid");
    desc.id = trp_field_exists(iid) ? trp_field_text(iid) : desc.id;
    const trp_node *earlier = trp_world_find(project->builder->world, desc.id);
    if (earlier != NULL) {
        trp_warn(&iid.place, "an earlier %s has the id \"%.200s\" too, so this %s has none", earlier->type, desc.id,
                 desc.type);
        desc.id = NULL;
    }
    return trp_builder_add_node(project->builder, &object->place, &desc);
}

void trp_ldtk_refer(trp_ldtk_project *project, trp_node *node, const char *name, const char *id) {
    trp_attribute *reference =
        id != NULL ? trp_builder_add_attribute(project->builder, node, (trp_attribute){name, id, TRP_ATTRIBUTE_NODE})
                   : NULL;
    if (reference != NULL) {
        TRP_APPEND(project->loader, project->references, reference);
    }
}

void trp_ldtk_resolve_references(trp_ldtk_project *project) {
    for (size_t i = 0; i < project->references.count && !trp_builder_failed(project->builder); i++) {
        trp_attribute *reference = project->references.items[i];
        reference->node = trp_world_find(project->builder->world, reference->text);
        if (reference->node == NULL) {
            trp_warn(&project->document->place, "\"%.200s\" refers to %.200s, which is not in the project",
                     reference->name, reference->text);
        }
    }
}

trp_image_desc trp_ldtk_find_image(trp_ldtk_project *project, trp_field path, trp_size *size) {
    const trp_reference reference = {"image", trp_field_text(path)};
    trp_image_desc image = {trp_find_image(project->document, &path.place, reference)};
    if (image.url == NULL) {
        return image;
    }
    trp_builder_list_image(project->builder, image.url);
    image.download = trp_probe_url(project->loader, image.url)->download;
    trp_size found = {0};
    const trp_result result = trp_probe_size(project->loader, &image, &found);
    if (result != TRP_OK && result != TRP_ERROR_NOT_FOUND) {
        trp_report(&path.place, result, "%.400s: %s", trp_short_url(project->document, image.url), trp_error_message());
        return (trp_image_desc){0};
    }
    *size = result == TRP_OK ? found : *size;
    return image;
}
