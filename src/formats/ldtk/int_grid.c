#include "formats/ldtk/int_grid.h"

#include "formats/tiled/unpack.h"

// The limit is on all layers together, so that many small ones cannot get round it.
static trp_gids allocate(trp_ldtk_project *project, const trp_place *place, trp_size cells) {
    const size_t most = project->loader->options.read.limits.file_bytes;
    const uint64_t count = (uint64_t)cells.width * (uint64_t)cells.height;
    if (count > (most - project->value_bytes) / sizeof(uint32_t)) {
        trp_report(place, TRP_ERROR_LIMIT, "%d x %d values take the project over the limit file_bytes of %zu",
                   cells.width, cells.height, most);
        return (trp_gids){0};
    }
    project->value_bytes += (size_t)count * sizeof(uint32_t);
    return (trp_gids){trp_builder_allocate(project->builder, (size_t)count, sizeof(uint32_t)), (size_t)count};
}

static void read_list(const trp_field *list, trp_gids values) {
    if (trp_json_list(*list) && trp_unpack_check_count(&list->place, trp_json_count(*list), values.count)) {
        TRP_JSON_EACH(item, list) {
            values.items[item.place.index] = (uint32_t)trp_field_at_least(item, 0, 0);
        }
    }
}

// Before LDtk 0.8 only the cells that hold a value are listed, and values count from 0.
static void read_sparse(const trp_field *list, trp_gids values) {
    TRP_JSON_EACH(item, list) {
        const trp_field place = trp_json_at(&item, "coordId");
        const size_t index = (size_t)trp_field_need_whole(place);
        if (index < values.count) {
            values.items[index] = (uint32_t)(trp_field_at_least(trp_json_at(&item, "v"), -1, 0) + 1);
        } else {
            trp_field_reject(place, "one of the layer's cells");
        }
    }
}

static bool holds_any(trp_field list) {
    return trp_field_exists(list) && (!cJSON_IsArray(list.json) || list.json->child != NULL);
}

const uint32_t *trp_ldtk_read_int_grid(trp_ldtk_project *project, const trp_field *instance, trp_size cells) {
    const trp_field dense = trp_json_at(instance, "intGridCsv");
    const trp_field sparse = trp_json_at(instance, "intGrid");
    if ((!holds_any(dense) && !holds_any(sparse)) || cells.width == 0 || cells.height == 0) {
        return NULL;
    }
    const trp_gids values = allocate(project, &instance->place, cells);
    if (values.items == NULL) {
        return NULL;
    }
    if (dense.text != NULL) {
        trp_unpack_csv(dense, values);
    } else if (holds_any(dense)) {
        read_list(&dense, values);
    } else {
        read_sparse(&sparse, values);
    }
    return values.items;
}
