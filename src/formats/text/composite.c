// The life of composites: their handles, and their end with the scene.
#include "formats/text/composite.h"

static void free_composite(trp_scene *scene, trp_composite *composite) {
    composite->kind->release(scene, composite);
    trp_free(scene->allocator, composite->actors.items);
    trp_free(scene->allocator, composite);
}

static void free_composites(trp_scene *scene) {
    trp_composites *all = scene->composites;
    for (uint32_t slot = 0; slot < all->handles.slot_count; slot++) {
        if (trp_handles_is_taken(&all->handles, slot)) {
            free_composite(scene, all->by_slot[slot]);
        }
    }
    trp_font_release(all->builtin_font);
    trp_map_free(&all->cuts, scene->allocator);
    trp_handles_free(&all->handles, scene->allocator);
    trp_free(scene->allocator, all->by_slot);
    trp_free(scene->allocator, all->pieces.items);
    trp_free(scene->allocator, all);
}

trp_result trp_composites_begin(trp_scene *scene) {
    if (scene->composites != NULL) {
        return TRP_OK;
    }
    scene->composites = TRP_NEW(scene->allocator, trp_composites);
    if (scene->composites == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    scene->composites->handles = trp_handles_begin(scene->store.handles.first_generation);
    scene->free_composites = free_composites;
    return TRP_OK;
}

static trp_result reserve_handle(trp_composites *all, const trp_allocator *allocator) {
    if (trp_handles_in_use(&all->handles) < all->handles.capacity) {
        return TRP_OK;
    }
    // Each composite has an actor, so the limit on those keeps this from overflowing.
    const uint32_t capacity = all->handles.capacity / 2 * 3 + 8;
    TRP_TRY(trp_resize(allocator, &all->by_slot, capacity, sizeof(trp_composite *)));
    return trp_handles_grow(&all->handles, allocator, capacity);
}

trp_result trp_composite_create(trp_scene *scene, const trp_composite_kind *kind, const void *desc, uint64_t *id) {
    if (scene == NULL || desc == NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the scene, or the %s's desc, is null", kind->name);
    }
    TRP_TRY(trp_composites_begin(scene));
    trp_composites *all = scene->composites;
    TRP_TRY(reserve_handle(all, scene->allocator));
    trp_composite *made = trp_allocate_zeroed(scene->allocator, 1, kind->size);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    made->kind = kind;
    const trp_result result = kind->set(scene, made, desc);
    if (result != TRP_OK) {
        free_composite(scene, made);
        return result;
    }
    const uint32_t slot = trp_handles_take(&all->handles);
    all->by_slot[slot] = made;
    if (id != NULL) {
        *id = trp_handles_id(&all->handles, slot);
    }
    return TRP_OK;
}

trp_result trp_composite_find(const trp_scene *scene, const trp_composite_kind *kind, uint64_t id,
                              trp_composite **composite) {
    if (scene == NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the scene is null");
    }
    const trp_composites *all = scene->composites;
    if (all == NULL || !trp_handles_is_valid(&all->handles, id) || all->by_slot[trp_handle_slot(id)]->kind != kind) {
        return TRP_FAIL(TRP_ERROR_DISPOSED, "the %s is null, was destroyed, or is another scene's", kind->name);
    }
    *composite = all->by_slot[trp_handle_slot(id)];
    return TRP_OK;
}

trp_result trp_composite_set(trp_scene *scene, const trp_composite_kind *kind, uint64_t id, const void *desc) {
    trp_composite *composite = NULL;
    TRP_TRY(trp_composite_find(scene, kind, id, &composite));
    if (desc == NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the %s's desc is null", kind->name);
    }
    return kind->set(scene, composite, desc);
}

trp_result trp_composite_destroy(trp_scene *scene, const trp_composite_kind *kind, uint64_t id) {
    trp_composite *composite = NULL;
    TRP_TRY(trp_composite_find(scene, kind, id, &composite));
    trp_composite_drop_actors(scene, composite, 0);
    free_composite(scene, composite);
    trp_handles_give_back(&scene->composites->handles, trp_handle_slot(id));
    return TRP_OK;
}
