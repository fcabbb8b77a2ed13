// The one queue in which resources wait for the frames that use them.
#include "core.h"

static trp_vk_resource *resource_at(trp_link *link) {
    return TRP_OWNER(link, trp_vk_resource, link);
}

static trp_vk_resource *take_first(trp_list *list) {
    trp_vk_resource *resource = resource_at(list->first);
    trp_list_remove(list, list->first);
    return resource;
}

void trp_vk_retire(trp_vk_core *core, trp_vk_resource *resource) {
    if (resource->frame > core->finished) {
        trp_list_append(&core->retired, &resource->link);
    } else if (resource->spares != NULL) {
        trp_list_append(resource->spares, &resource->link);
    } else {
        resource->destroy(core, resource);
    }
}

void trp_vk_retire_all(trp_vk_core *core, trp_list *list, uint64_t frame) {
    while (list->first != NULL) {
        trp_vk_resource *resource = take_first(list);
        resource->frame = frame;
        trp_vk_retire(core, resource);
    }
}

// Spares are reused from the list's end, so those that a burst left over gather at its start.
static void trim(trp_vk_core *core, trp_list *spares, uint64_t idle_frames) {
    while (spares->first != NULL && resource_at(spares->first)->frame + idle_frames <= core->finished) {
        trp_vk_resource *resource = take_first(spares);
        resource->destroy(core, resource);
    }
}

static void trim_all(trp_vk_core *core, uint64_t idle_frames) {
    trim(core, &core->spare_chunks, idle_frames);
    trim(core, &core->spare_downloads, idle_frames);
    trim(core, &core->spare_set_pools, idle_frames);
    trim(core, &core->spare_timers, idle_frames);
}

void trp_vk_collect(trp_vk_core *core, uint64_t finished) {
    core->finished = finished;
    trp_vk_read_timers(core);
    trp_list waiting = core->retired;
    core->retired = (trp_list){0};
    while (waiting.first != NULL) {
        trp_vk_retire(core, take_first(&waiting));
    }
    trim_all(core, TRP_SPARE_FRAMES);
}

bool trp_vk_reuse(trp_list *spares, trp_list *list) {
    trp_link *link = spares->last;
    if (link == NULL) {
        return false;
    }
    trp_list_remove(spares, link);
    trp_list_append(list, link);
    return true;
}

void trp_vk_trim_spares(trp_vk_core *core, trp_list *spares, size_t kept) {
    while (spares->count > kept) {
        trp_vk_resource *resource = take_first(spares);
        resource->destroy(core, resource);
    }
}

void trp_vk_drop_spares(trp_vk_core *core) {
    trim_all(core, 0);
}
