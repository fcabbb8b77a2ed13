#include "scene/bindings.h"

static trp_binding **recent_binding(trp_bindings *bindings, const trp_sheet *sheet) {
    return &bindings->recent[((uint64_t)(uintptr_t)sheet * 0x9e3779b97f4a7c15U >> 32) % TRP_RECENT_BINDINGS];
}

static void destroy_binding(trp_bindings *bindings, trp_binding *binding) {
    *recent_binding(bindings, binding->sheet) = NULL;
    const trp_allocator *allocator = trp_bindings_allocator(bindings);
    while (binding->tracks.first != NULL) {
        trp_track_destroy(bindings, TRP_OWNER(binding->tracks.first, trp_track, link));
    }
    for (uint32_t i = 0; i < binding->lease_count; i++) {
        trp_cache_release(bindings->table.cache, binding->leases[i].entry);
    }
    if (binding->idle) {
        trp_list_remove(binding->spared ? &bindings->spared_bindings : &bindings->idle_bindings, &binding->idle_link);
    }
    if (binding->sheet != NULL) {
        trp_list_remove(&bindings->of_sheets, &binding->sheet_link);
    }
    trp_list_remove(&bindings->all, &binding->link);
    trp_map_remove(&bindings->by_key, &binding->node);
    trp_map_free(&binding->by_key, allocator);
    trp_definition_release(binding->definition);
    trp_sheet_release(binding->sheet);
    trp_free(allocator, binding);
}

static trp_result lease_images(trp_cache *cache, trp_binding *binding) {
    const trp_sheet_desc *desc = &binding->definition->desc;
    for (; binding->lease_count < desc->image_count; binding->lease_count++) {
        trp_lease *lease = &binding->leases[binding->lease_count];
        TRP_TRY(trp_cache_acquire(cache, &desc->images[binding->lease_count], &lease->entry));
        lease->version = lease->entry->version;
        lease->first_pixels = lease->entry->pixel_version;
    }
    return TRP_OK;
}

static trp_result add_binding(trp_bindings *bindings, trp_binding_key key, trp_definition *definition,
                              trp_binding **binding) {
    const trp_allocator *allocator = trp_bindings_allocator(bindings);
    trp_binding *made = trp_allocate(allocator, 1, sizeof *made + definition->desc.image_count * sizeof(trp_lease));
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    *made = (trp_binding){.key = key, .idle = true, .definition = definition};
    if (trp_map_insert(&bindings->by_key, allocator, &made->node, (trp_bytes){&made->key, sizeof key}) != TRP_OK) {
        trp_free(allocator, made);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_definition_retain(definition);
    trp_list_append(&bindings->all, &made->link);
    trp_list_append(&bindings->idle_bindings, &made->idle_link);
    const trp_result result = lease_images(bindings->table.cache, made);
    if (result != TRP_OK) {
        destroy_binding(bindings, made);
        return result;
    }
    *binding = made;
    return TRP_OK;
}

static bool find_binding(const trp_bindings *bindings, const trp_binding_key *key, trp_binding **binding) {
    trp_map_node *node = trp_map_find(&bindings->by_key, (trp_bytes){key, sizeof *key});
    if (node != NULL) {
        *binding = TRP_OWNER(node, trp_binding, node);
    }
    return node != NULL;
}

trp_result trp_bind_sheet(trp_bindings *bindings, trp_sheet *sheet, trp_binding **binding) {
    trp_binding **recent = recent_binding(bindings, sheet);
    if (*recent != NULL && (*recent)->sheet == sheet && (*recent)->definition == sheet->definition) {
        *binding = *recent;
        return TRP_OK;
    }
    const trp_binding_key key = {.owner = sheet, .definition = sheet->definition};
    if (!find_binding(bindings, &key, binding)) {
        TRP_TRY(add_binding(bindings, key, sheet->definition, binding));
        (*binding)->sheet = trp_sheet_retain(sheet);
        (*binding)->sheet_version = sheet->version;
        trp_list_append(&bindings->of_sheets, &(*binding)->sheet_link);
    }
    *recent = *binding;
    return TRP_OK;
}

trp_result trp_bind_entry(trp_bindings *bindings, const trp_entry *entry, trp_rect rect, trp_size cell,
                          trp_binding **binding) {
    const trp_binding_key key = {.owner = entry, .rect = rect, .cell = cell};
    if (find_binding(bindings, &key, binding)) {
        return TRP_OK;
    }
    const trp_sheet_desc desc = {
        .images = &entry->desc,
        .image_count = 1,
        .frames = &(trp_frame_desc){.rect = rect},
        .frame_count = (rect.x | rect.y | rect.width | rect.height) != 0,
        .grid.cell = cell,
        .allocator = *trp_bindings_allocator(bindings),
    };
    trp_definition *definition = NULL;
    trp_result result = trp_definition_create(&desc, &definition);
    if (result != TRP_OK) {
        trp_error_at(result, entry->desc.url);
        return result;
    }
    result = add_binding(bindings, key, definition, binding);
    trp_definition_release(definition);
    return result;
}

void trp_binding_leave(trp_bindings *bindings, trp_binding *binding, size_t users) {
    binding->users -= users;
    if (binding->users == 0 && !binding->idle) {
        binding->idle = true;
        trp_list_append(&bindings->idle_bindings, &binding->idle_link);
    }
}

static bool is_surplus(const trp_bindings *bindings, const trp_track *track) {
    return !trp_track_is_held(track) &&
           (track->status != TRP_STATUS_READY ||
            (track->step_count > 0 && trp_crops_exceed_limit(bindings->table.cache, trp_track_entry(track, 0))));
}

void trp_bindings_sweep(trp_bindings *bindings) {
    while (bindings->idle_tracks.first != NULL) {
        trp_track *track = TRP_OWNER(bindings->idle_tracks.first, trp_track, idle_link);
        trp_list_remove(&bindings->idle_tracks, &track->idle_link);
        track->idle = false;
        if (is_surplus(bindings, track)) {
            trp_track_destroy(bindings, track);
        }
    }
    while (bindings->idle_bindings.first != NULL) {
        trp_binding *binding = TRP_OWNER(bindings->idle_bindings.first, trp_binding, idle_link);
        trp_list_remove(&bindings->idle_bindings, &binding->idle_link);
        binding->idle = binding->spared = binding->users == 0 && binding->submitted && bindings->keeps_idle;
        if (binding->spared) {
            trp_list_append(&bindings->spared_bindings, &binding->idle_link);
        } else if (binding->users == 0) {
            destroy_binding(bindings, binding);
        }
    }
}

void trp_bindings_keep_idle(trp_bindings *bindings, bool keeps_idle) {
    bindings->keeps_idle = keeps_idle;
    while (!keeps_idle && bindings->spared_bindings.first != NULL) {
        trp_binding *binding = TRP_OWNER(bindings->spared_bindings.first, trp_binding, idle_link);
        trp_list_remove(&bindings->spared_bindings, &binding->idle_link);
        trp_list_append(&bindings->idle_bindings, &binding->idle_link);
        binding->spared = false;
    }
}

void trp_bindings_widen_ranges(trp_bindings *bindings, uint32_t slot_count) {
    for (trp_link *link = bindings->all.first; link != NULL; link = link->next) {
        TRP_OWNER(link, trp_binding, link)->range = (trp_slot_range){0, slot_count};
    }
}

void trp_bindings_free(trp_bindings *bindings) {
    while (bindings->all.last != NULL) {
        destroy_binding(bindings, TRP_OWNER(bindings->all.last, trp_binding, link));
    }
    trp_map_free(&bindings->by_key, trp_bindings_allocator(bindings));
    trp_frame_table_free(&bindings->table);
}
