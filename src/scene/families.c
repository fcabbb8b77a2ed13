#include "scene/families.h"

#include "scene/cursor.h"
#include "scene/emitters.h"
#include "scene/extras.h"
#include "scene/kin.h"
#include "scene/motions.h"
#include "scene/order.h"
#include "scene/timers.h"

trp_result trp_families_reserve(trp_scene *scene) {
    TRP_TRY(trp_store_require(&scene->store, scene->allocator, TRP_COLUMN_LINKS));
    return trp_store_require(&scene->store, scene->allocator, TRP_COLUMN_KIN);
}

trp_result trp_families_expect(trp_scene *scene, uint16_t layer, size_t roots) {
    TRP_TRY(trp_scene_expect(scene, layer, roots));
    return scene->store.timers != NULL ? trp_timers_prepare(scene, layer) : TRP_OK;
}

trp_result trp_families_reserve_clips(trp_scene *scene, size_t roots) {
    return trp_cursor_reserve(scene, roots + scene->children);
}

// The first child's `previous` is the last, and the last has no `next`.
static void append_child(trp_kin *kin, uint32_t parent, uint32_t child) {
    const uint32_t first = kin[parent].first_child;
    kin[child].next = TRP_NONE;
    if (first == TRP_NONE) {
        kin[parent].first_child = kin[child].previous = child;
        return;
    }
    kin[child].previous = kin[first].previous;
    kin[kin[first].previous].next = child;
    kin[first].previous = child;
}

static void set_depth(trp_scene *scene, uint32_t slot, uint32_t depth) {
    trp_kin *kin = &scene->store.kin[slot];
    scene->deep_actors += (size_t)(depth > TRP_DEEPEST_ON_DEVICE) - (size_t)(kin->depth > TRP_DEEPEST_ON_DEVICE);
    kin->depth = depth;
}

void trp_family_leave(trp_scene *scene, uint32_t child) {
    trp_kin *kin = scene->store.kin;
    const uint32_t parent = scene->store.links[child].parent;
    const uint32_t first = kin[parent].first_child;
    trp_edit_log_family(scene, child);
    kin[kin[child].next != TRP_NONE ? kin[child].next : first].previous = kin[child].previous;
    *(child == first ? &kin[parent].first_child : &kin[kin[child].previous].next) = kin[child].next;
    set_depth(scene, child, 0);
    scene->children--;
    if (kin[parent].first_child == TRP_NONE) {
        trp_reach_measure(scene, parent);
    }
}

// The actor is no member of a layer.
static void change_layer(trp_scene *scene, uint32_t slot, uint16_t layer) {
    const trp_layer_time *from = &trp_scene_layer_of(scene, slot)->time;
    const trp_layer_time *to = &scene->layers.items[layer].time;
    const double speed = trp_cursor_speed(scene, slot);
    trp_timer *timer = from->wheel != NULL ? &scene->store.timers[slot] : NULL;
    const uint64_t due = timer != NULL ? timer->due : TRP_NEVER;
    if (timer != NULL) {
        trp_timer_set(scene, slot, TRP_NEVER);
    }
    trp_edit_relabel(scene, slot, layer);
    if (timer != NULL) {
        timer->death = trp_age_in(to, from, timer->death);
        trp_timer_set(scene, slot, trp_age_in(to, from, due));
        trp_motions_retime(scene, slot, from, to);
        trp_emitters_retime(scene, slot, from, to);
    }
    if (trp_cursor_speed(scene, slot) != speed) {
        trp_cursor_retime(scene, slot);
    }
}

// Brings an actor that has another parent, or none, and its descendants, into line with their family.
static void settle_in(trp_scene *scene, uint32_t top, uint32_t root) {
    trp_store *store = &scene->store;
    for (uint32_t node = top; node != TRP_NONE; node = trp_next_descendant(store, top, node)) {
        store->kin[node].root = root;
        set_depth(scene, node, node != root ? store->kin[store->links[node].parent].depth + 1 : 0);
        if (store->ranks[node].layer != store->ranks[root].layer) {
            change_layer(scene, node, store->ranks[root].layer);
        }
    }
    if (store->extras != NULL) {
        trp_extras_inherit(scene, top);
    }
    trp_edit_note_visibility(scene, top);
    trp_reach_measure(scene, top);
    trp_edit_note_pose(scene, top, false);
}

void trp_family_adopt(trp_scene *scene, uint32_t child, uint32_t parent, uint32_t follows) {
    trp_store *store = &scene->store;
    trp_edit_make_posed(scene, child);
    trp_edit_make_posed(scene, parent);
    trp_edit_parent(scene, child, parent, follows);
    store->ranks[parent].expands = true;
    append_child(store->kin, parent, child);
    trp_edit_note_sibling(scene, child);
    scene->children++;
    trp_scene_layer_of(scene, parent)->features |= TRP_FEATURE_ATTACHED;
    settle_in(scene, child, trp_root_of(store->ranks, store->kin, parent));
}

void trp_family_attach(trp_scene *scene, uint32_t child, uint32_t parent, uint32_t follows) {
    trp_edit_make_posed(scene, child);
    if (trp_parent_of(&scene->store, child) != TRP_NONE) {
        trp_family_leave(scene, child);
    } else {
        trp_layer_leave(trp_scene_layer_of(scene, child), &scene->store, child);
    }
    trp_family_adopt(scene, child, parent, follows);
}

void trp_family_detach(trp_scene *scene, uint32_t child) {
    trp_family_leave(scene, child);
    trp_edit_parent(scene, child, TRP_NONE, 0);
    trp_edit_enter(scene, child);
    settle_in(scene, child, child);
}

void trp_family_move(trp_scene *scene, uint32_t slot, uint16_t layer) {
    trp_store *store = &scene->store;
    const uint32_t root = trp_root_of(store->ranks, store->kin, slot);
    if (store->ranks[root].layer == layer) {
        return;
    }
    trp_layer_leave(trp_scene_layer_of(scene, root), store, root);
    for (uint32_t node = root; node != TRP_NONE; node = trp_next_descendant(store, root, node)) {
        change_layer(scene, node, layer);
    }
    trp_edit_enter(scene, root);
    trp_edit_note_labels(scene, root);
    if (store->ranks[root].expands) {
        trp_reach_measure(scene, root);
    }
}

static trp_result sort_children(trp_scene *scene, uint32_t parent) {
    trp_kin *kin = scene->store.kin;
    trp_indices *children = &scene->work.found;
    children->count = 0;
    for (uint32_t child = trp_first_child(&scene->store, parent); child != TRP_NONE; child = kin[child].next) {
        TRP_TRY(TRP_RESERVE(scene->allocator, *children, children->count + 1));
        children->items[children->count++] = child;
    }
    const trp_snapshot snapshot = trp_scene_snapshot(scene);
    TRP_TRY(trp_order_siblings(&snapshot, &scene->work, children));
    kin[parent].first_child = TRP_NONE;
    for (size_t i = 0; i < children->count; i++) {
        append_child(kin, parent, children->items[i]);
    }
    return TRP_OK;
}

trp_result trp_families_sync(trp_scene *scene) {
    trp_bitset *unsorted = &scene->store.unsorted;
    for (size_t slot = trp_bitset_next(unsorted, 0); slot != TRP_NO_BIT; slot = trp_bitset_next(unsorted, slot + 1)) {
        TRP_TRY(sort_children(scene, (uint32_t)slot));
    }
    trp_bitset_clear(unsorted);
    trp_reach_sync(scene);
    return TRP_OK;
}

void trp_families_compact(trp_scene *scene, const uint32_t *moves) {
    const trp_store *store = &scene->store;
    for (uint32_t slot = 0; store->kin != NULL && slot < store->slot_count; slot++) {
        trp_kin *kin = &store->kin[slot];
        kin->first_child = trp_moved(moves, kin->first_child);
        if (trp_parent_of(store, slot) != TRP_NONE) {
            store->links[slot].parent = moves[store->links[slot].parent];
            kin->next = trp_moved(moves, kin->next);
            kin->previous = moves[kin->previous];
            kin->root = moves[kin->root];
        }
    }
}
