#include "scene/extras.h"

#include "scene/edits.h"
#include "scene/kin.h"
#include <math.h>

trp_result trp_extras_reserve(trp_scene *scene, size_t texels) {
    TRP_TRY(trp_store_require(&scene->store, scene->allocator, TRP_COLUMN_EXTRAS));
    return trp_table_reserve(&scene->records, scene->allocator, texels, TRP_PIECE, "shapes and parameters");
}

void trp_extras_inherit(trp_scene *scene, uint32_t top) {
    const trp_store *store = &scene->store;
    for (uint32_t node = top; node != TRP_NONE; node = trp_next_descendant(store, top, node)) {
        const uint32_t parent = trp_parent_of(store, node);
        const trp_gpu_extra above = parent != TRP_NONE ? store->extras[parent] : (trp_gpu_extra){0};
        trp_gpu_extra extra = store->extras[node];
        extra.clipping = extra.owns_clipping ? extra.clipping : above.clipping;
        extra.parameters = extra.owns_parameters ? extra.parameters : above.parameters;
        trp_edit_extra(scene, node, extra);
    }
}

static void write_records(trp_table *table, uint32_t first, const void *records, size_t count, bool is_new) {
    if (is_new || memcmp(trp_table_at(table, first), records, count * sizeof(trp_texel)) != 0) {
        memcpy(trp_table_at(table, first), records, count * sizeof(trp_texel));
        trp_table_mark(table, first, count);
    }
}

static size_t run_of(trp_gpu_extra extra) {
    return extra.shape != 0 ? (size_t)1 << extra.run_power : 0;
}

void trp_extras_store_shape(trp_scene *scene, uint32_t slot, trp_gpu_piece *records, size_t count, size_t pieces) {
    trp_gpu_extra extra = scene->store.extras[slot];
    const size_t run = trp_run_length(count);
    const bool is_new = run != run_of(extra);
    if (is_new) {
        trp_extras_drop_shape(scene, slot);
        extra.shape = trp_table_take(&scene->records, run);
        extra.run_power = trp_trailing_zeros(run) & 63U;
    }
    for (size_t i = 0; i < pieces; i++) {
        records[i].slot = slot;
    }
    write_records(&scene->records, extra.shape, records, count, is_new);
    extra.pieces = pieces & 0xffffffU;
    trp_edit_extra(scene, slot, extra);
}

void trp_extras_drop_shape(trp_scene *scene, uint32_t slot) {
    trp_gpu_extra extra = scene->store.extras[slot];
    if (extra.shape != 0) {
        trp_table_give_back(&scene->records, extra.shape, run_of(extra));
        extra.shape = extra.pieces = 0;
        trp_edit_extra(scene, slot, extra);
    }
}

void trp_extras_drop(trp_scene *scene, uint32_t slot) {
    trp_extras_drop_shape(scene, slot);
    const trp_gpu_extra extra = scene->store.extras[slot];
    if (extra.owns_parameters) {
        trp_table_give_back(&scene->records, extra.parameters, 1);
    }
    if (extra.owns_clipping) {
        trp_clippers_give_back(&scene->clippers, extra.clipping);
    }
    trp_edit_extra(scene, slot, (trp_gpu_extra){0});
}

void trp_extras_repack(trp_scene *scene) {
    const trp_store *store = &scene->store;
    trp_table *records = &scene->records;
    trp_table old = trp_table_renew(records, scene->allocator);
    for (uint32_t slot = 0; slot < store->slot_count; slot++) {
        trp_gpu_extra extra = store->extras[slot];
        extra.parameters =
            extra.owns_parameters ? trp_table_carry(records, &old, extra.parameters, 1) : extra.parameters;
        extra.shape = extra.shape != 0 ? trp_table_carry(records, &old, extra.shape, run_of(extra)) : 0;
        for (uint32_t piece = 0; piece < extra.pieces; piece++) {
            ((trp_gpu_piece *)trp_table_at(records, extra.shape + piece))->slot = slot;
        }
        if (extra.owns_parameters || extra.shape != 0) {
            trp_edit_extra(scene, slot, extra);
        }
    }
    trp_table_free(&old, scene->allocator);
    if (records->texels.count > 0) {
        trp_table_mark(records, 0, records->texels.count);
    }
    // The topmost owners hand the new texels down.
    for (uint32_t slot = 0; slot < store->slot_count; slot++) {
        if (store->extras[slot].owns_parameters &&
            (trp_parent_of(store, slot) == TRP_NONE || store->extras[trp_parent_of(store, slot)].parameters == 0)) {
            trp_extras_inherit(scene, slot);
        }
    }
}

trp_result trp_actor_set_parameters(trp_scene *scene, trp_actor actor, const float *parameters) {
    uint32_t slot = 0;
    TRP_TRY(trp_scene_find_actor(scene, actor, &slot));
    for (size_t i = 0; parameters != NULL && i < TRP_ACTOR_PARAMETERS; i++) {
        if (!isfinite(parameters[i])) {
            return TRP_FAIL(TRP_ERROR_ARGUMENT, "the actor's parameter %zu is not finite", i);
        }
    }
    TRP_TRY(trp_scene_lift(scene, actor, &slot));
    TRP_TRY(trp_extras_reserve(scene, 1));
    trp_gpu_extra extra = scene->store.extras[slot];
    const bool had_own = extra.owns_parameters;
    if (parameters != NULL) {
        extra.parameters = had_own ? extra.parameters : trp_table_take(&scene->records, 1);
        write_records(&scene->records, extra.parameters, parameters, 1, !had_own);
    } else if (had_own) {
        trp_table_give_back(&scene->records, extra.parameters, 1);
    }
    extra.owns_parameters = parameters != NULL;
    if (extra.owns_parameters != had_own) {
        trp_edit_extra(scene, slot, extra);
        trp_extras_inherit(scene, slot);
    }
    return TRP_OK;
}

trp_result trp_actor_get_parameters(const trp_scene *scene, trp_actor actor, float *parameters) {
    uint32_t slot = 0;
    TRP_TRY(trp_scene_find_actor(scene, actor, &slot));
    TRP_NEED(parameters);
    const uint32_t texel = scene->store.extras != NULL ? scene->store.extras[slot].parameters : 0;
    memcpy(parameters, texel != 0 ? trp_table_at(&scene->records, texel) : &(trp_texel){{0}}, sizeof(trp_texel));
    return TRP_OK;
}
