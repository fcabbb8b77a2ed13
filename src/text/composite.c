// The life of composites: their handles, and their end with the scene.
#include "text/composite.h"

#include "scene/playback.h"
#include "scene/sources.h"

static void free_composite(trp_scene *scene, trp_composite *composite) {
    composite->kind->release(scene, composite);
    trp_free(scene->allocator, composite->actors.items);
    trp_free(scene->allocator, composite);
}

static void free_composites(trp_scene *scene) {
    trp_composites *all = scene->composites;
    uint32_t slot = 0;
    for (trp_composite *composite; (composite = trp_pool_next(&all->pool, &slot)) != NULL;) {
        free_composite(scene, composite);
    }
    trp_font_release(all->builtin_font);
    trp_layout_free(&all->layout, scene->allocator);
    trp_free(scene->allocator, all->zooms.items);
    trp_free(scene->allocator, all->former_pieces.items);
    trp_map_free(&all->cuts.by_key, scene->allocator);
    trp_pool_free(&all->pool, scene->allocator);
    trp_free(scene->allocator, all->pieces.items);
    trp_free(scene->allocator, all);
}

static void forget_composite(trp_scene *scene, uint32_t slot) {
    trp_pool *pool = &scene->composites->pool;
    free_composite(scene, pool->items[slot]);
    trp_pool_remove(pool, trp_handles_id(&pool->handles, slot));
}

static trp_result sync_composites(trp_scene *scene) {
    trp_composites *all = scene->composites;
    if (trp_any_cut_outdated(&all->cuts)) {
        uint32_t slot = 0;
        for (trp_composite *composite; (composite = trp_pool_next(&all->pool, &slot)) != NULL;) {
            TRP_TRY(composite->kind->rebind != NULL ? composite->kind->rebind(scene, composite) : TRP_OK);
        }
        trp_cuts_mark_current(&all->cuts);
    }
    return TRP_OK;
}

trp_result trp_composites_begin(trp_scene *scene) {
    if (scene->composites != NULL) {
        return TRP_OK;
    }
    scene->composites = TRP_NEW(scene->allocator, trp_composites);
    if (scene->composites == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    scene->composites->pool.handles = trp_handles_begin(scene->store.handles.first_generation);
    scene->sync_composites = sync_composites;
    scene->free_composites = free_composites;
    scene->forget_composite = forget_composite;
    return TRP_OK;
}

trp_result trp_composites_search_track(trp_scene *scene, trp_sheet *sheet, trp_frame_index frame,
                                       trp_known_track *known) {
    trp_track *track = NULL;
    TRP_TRY(frame == TRP_NO_FRAME ? trp_playback_sheet_track(scene, sheet, &track)
                                  : trp_source_resolve(scene, &(trp_source){.sheet = sheet, .index = frame}, &track));
    *known = (trp_known_track){sheet, frame, scene->bindings.destroyed_tracks, track};
    return TRP_OK;
}

trp_result trp_composite_create(trp_scene *scene, const trp_composite_kind *kind, const void *desc, uint64_t *id) {
    if (scene == NULL || desc == NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the scene, or the %s's desc, is null", kind->name);
    }
    TRP_TRY(trp_composites_begin(scene));
    trp_composites *all = scene->composites;
    TRP_TRY(trp_pool_reserve(&all->pool, scene->allocator));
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
    const uint64_t added = trp_pool_add(&all->pool, made);
    scene->store.kin[trp_store_slot(&scene->store, made->root)].composite = trp_handle_slot(added);
    if (id != NULL) {
        *id = added;
    }
    return TRP_OK;
}

trp_result trp_composite_find(const trp_scene *scene, const trp_composite_kind *kind, uint64_t id,
                              trp_composite **composite) {
    if (scene == NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the scene is null");
    }
    trp_composite *found = scene->composites != NULL ? trp_pool_find(&scene->composites->pool, id) : NULL;
    if (found == NULL || found->kind != kind) {
        return TRP_FAIL(TRP_ERROR_DISPOSED, "the %s is null, was destroyed, or is another scene's", kind->name);
    }
    *composite = found;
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

trp_result trp_composite_get_actor(const trp_scene *scene, const trp_composite_kind *kind, uint64_t id,
                                   trp_actor *actor) {
    trp_composite *composite = NULL;
    TRP_TRY(trp_composite_find(scene, kind, id, &composite));
    TRP_NEED(actor);
    *actor = composite->root;
    return TRP_OK;
}

trp_result trp_composite_destroy(trp_scene *scene, const trp_composite_kind *kind, uint64_t id) {
    trp_actor root = {0};
    TRP_TRY(trp_composite_get_actor(scene, kind, id, &root));
    return trp_actor_destroy(scene, root);
}
