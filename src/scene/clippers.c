// The public calls on clip rectangles and masks.
#include "scene/clippers.h"

#include "scene/edits.h"
#include "scene/extras.h"
#include "scene/kin.h"
#include <math.h>
#include <troupe/clipping.h>

enum { MOST_CLIPPERS = 1 << 24 }; // trp_gpu_layer has that many bits for one.

static trp_actor own_handle(const trp_store *store, uint32_t slot) {
    return (trp_actor){trp_handles_id(&store->handles, store->players[slot].handle)};
}

static uint32_t slot_or_none(const trp_store *store, trp_actor actor) {
    return trp_handles_is_valid(&store->handles, actor.id) ? trp_store_slot(store, actor) : TRP_NONE;
}

void trp_clippers_sync(trp_scene *scene) {
    const trp_store *store = &scene->store;
    for (size_t index = 1; index < scene->clippers.all.count; index++) {
        trp_clipper *each = &scene->clippers.all.items[index];
        each->mask_slot = slot_or_none(store, each->mask);
        each->owner_slot = slot_or_none(store, each->owner);
        if (each->owner_slot != TRP_NONE) {
            const uint32_t above = trp_parent_of(store, each->owner_slot);
            each->layer = store->ranks[each->owner_slot].layer;
            each->parent = above != TRP_NONE ? store->extras[above].clipping : 0;
            each->parent = each->parent != 0 ? each->parent : scene->layers.items[each->layer].clipper;
        }
    }
}

static trp_result reserve_clipper(trp_scene *scene) {
    trp_clippers *clippers = &scene->clippers;
    if (clippers->used + 1 == MOST_CLIPPERS) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "the scene is at its limit of %zu clip rectangles and masks", clippers->used);
    }
    TRP_TRY(TRP_RESERVE(scene->allocator, clippers->all, clippers->used + 2));
    return trp_bitset_reserve(&clippers->unused, scene->allocator, clippers->all.capacity);
}

static uint32_t take_clipper(trp_clippers *clippers) {
    if (clippers->all.count == 0) {
        clippers->all.items[clippers->all.count++] = (trp_clipper){0};
    }
    const bool has_unused = clippers->used + 1 < clippers->all.count;
    const uint32_t index = (uint32_t)(has_unused ? trp_bitset_take_lowest(&clippers->unused) : clippers->all.count++);
    clippers->used++;
    return index;
}

// Makes `index`, which may be 0, that of `wanted`: 0 again if that clips nothing. There is room for one more.
static uint32_t store_clipper(trp_scene *scene, uint32_t index, trp_clipper wanted) {
    trp_clippers *clippers = &scene->clippers;
    if (!wanted.has_rect && slot_or_none(&scene->store, wanted.mask) == TRP_NONE) {
        if (index != 0) {
            trp_clippers_give_back(clippers, index);
        }
        return 0;
    }
    index = index != 0 ? index : take_clipper(clippers);
    wanted.is_used = true;
    clippers->all.items[index] = wanted;
    return index;
}

/// What a call changes in a clipper.
typedef struct change {
    bool is_of_mask;
    const trp_box *rect;
    trp_actor mask;
} change;

static trp_clipper changed(const trp_scene *scene, uint32_t index, change by) {
    trp_clipper clipper = index != 0 ? scene->clippers.all.items[index] : (trp_clipper){0};
    if (by.is_of_mask) {
        clipper.mask = by.mask;
    } else {
        clipper.has_rect = by.rect != NULL;
        clipper.rect = by.rect != NULL ? *by.rect : (trp_box){0};
    }
    return clipper;
}

// Leaves the mask as the store's own handle.
static trp_result check_change(trp_scene *scene, change *by) {
    const trp_box *rect = by->rect;
    if (rect != NULL && !(isfinite(rect->x + rect->width) && isfinite(rect->y + rect->height) && rect->width >= 0 &&
                          rect->height >= 0)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a clip rectangle must be finite, with no negative size");
    }
    TRP_TRY(reserve_clipper(scene));
    if (by->mask.id == 0) {
        return TRP_OK;
    }
    uint32_t slot = 0;
    if (trp_scene_find_actor(scene, by->mask, &slot) != TRP_OK) {
        return trp_error_at(TRP_ERROR_DISPOSED, "the mask");
    }
    const trp_snapshot snapshot = trp_scene_snapshot(scene);
    if (!trp_can_be_mask(&snapshot, slot)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a mask must show a frame, a rectangle or a circle");
    }
    TRP_TRY(trp_scene_lift(scene, by->mask, &slot));
    by->mask = own_handle(&scene->store, slot);
    return TRP_OK;
}

static trp_result change_actor(trp_scene *scene, trp_actor actor, change by) {
    uint32_t slot = 0;
    TRP_TRY(trp_scene_find_actor(scene, actor, &slot));
    TRP_TRY(check_change(scene, &by));
    TRP_TRY(trp_scene_lift(scene, actor, &slot));
    TRP_TRY(trp_store_require(&scene->store, scene->allocator, TRP_COLUMN_EXTRAS));
    trp_gpu_extra extra = scene->store.extras[slot];
    const uint32_t old = extra.owns_clipping ? extra.clipping : 0;
    trp_clipper clipper = changed(scene, old, by);
    clipper.owner = own_handle(&scene->store, slot);
    extra.clipping = store_clipper(scene, old, clipper);
    extra.owns_clipping = extra.clipping != 0;
    if (extra.clipping != old) {
        trp_edit_extra(scene, slot, extra);
        trp_extras_inherit(scene, slot);
    }
    return TRP_OK;
}

static trp_result change_layer(trp_scene *scene, trp_layer layer, change by) {
    TRP_NEED(scene);
    uint16_t index = 0;
    TRP_TRY(trp_scene_find_layer(scene, layer, &index));
    TRP_TRY(check_change(scene, &by));
    trp_layer_state *state = &scene->layers.items[index];
    const uint32_t old = state->clipper;
    trp_clipper clipper = changed(scene, old, by);
    clipper.layer = index;
    state->clipper = store_clipper(scene, old, clipper);
    if (state->clipper != old) {
        state->features |= TRP_FEATURE_LAYERED | TRP_FEATURE_CLIPPED;
        state->version = ++scene->layers_version;
    }
    return TRP_OK;
}

trp_result trp_actor_set_clip_rect(trp_scene *scene, trp_actor actor, const trp_box *box) {
    return change_actor(scene, actor, (change){.rect = box});
}

trp_result trp_actor_set_mask(trp_scene *scene, trp_actor actor, trp_actor mask) {
    return change_actor(scene, actor, (change){.is_of_mask = true, .mask = mask});
}

trp_result trp_layer_set_clip_rect(trp_scene *scene, trp_layer layer, const trp_box *box) {
    return change_layer(scene, layer, (change){.rect = box});
}

trp_result trp_layer_set_mask(trp_scene *scene, trp_layer layer, trp_actor mask) {
    return change_layer(scene, layer, (change){.is_of_mask = true, .mask = mask});
}
