// The public calls on families.
#include "scene/families.h"
#include "scene/kin.h"
#include "scene/lists.h"
#include "scene/motions.h"
#include <float.h>
#include <troupe/family.h>

_Static_assert(TRP_FOLLOW_ROTATION == TRP_LINK_ROTATION && TRP_FOLLOW_SCALE == TRP_LINK_SCALE &&
                   TRP_FOLLOW_FLIP == TRP_LINK_FLIP && TRP_FOLLOW_TINT == TRP_LINK_TINT &&
                   TRP_FOLLOW_OPACITY == TRP_LINK_OPACITY,
               "the shaders read a set of trp_follow");

static bool descends_from(const trp_gpu_link *links, uint32_t slot, uint32_t ancestor) {
    while (slot != TRP_NONE && slot != ancestor) {
        slot = links[slot].parent;
    }
    return slot == ancestor;
}

// Tries the attachments out on the links alone, and puts those back.
static trp_result check_for_cycles(trp_scene *scene, trp_actor_list list, trp_actor_list parents) {
    trp_gpu_link *links = scene->store.links;
    TRP_TRY(TRP_RESERVE(scene->allocator, scene->work.found, list.count));
    uint32_t *former = scene->work.found.items;
    size_t tried = 0;
    for (; tried < list.count; tried++) {
        const uint32_t child = trp_list_slot(scene, list, tried);
        const uint32_t parent = trp_list_slot(scene, parents, tried);
        const bool is_leaf = tried == 0 && trp_first_child(&scene->store, child) == TRP_NONE;
        if (is_leaf ? parent == child : descends_from(links, parent, child)) {
            break;
        }
        former[tried] = links[child].parent;
        links[child].parent = parent;
    }
    for (size_t i = tried; i-- > 0;) {
        links[trp_list_slot(scene, list, i)].parent = former[i];
    }
    if (tried < list.count) {
        trp_error_set(TRP_ERROR_ARGUMENT, "that makes a cycle: the child is the parent, or one of its ancestors");
        return trp_fail_at_item(TRP_ERROR_ARGUMENT, tried, list.count);
    }
    return TRP_OK;
}

trp_result trp_actors_attach(trp_scene *scene, trp_actor_list list, const trp_actor *parents, size_t stride,
                             uint32_t follows) {
    const trp_actor_list above = {parents, list.count, stride};
    TRP_TRY(trp_list_check_with(scene, list, parents));
    const trp_result result = trp_list_check(scene, above);
    if (result != TRP_OK) {
        return trp_error_at(result, "the parent");
    }
    if ((follows & ~(uint32_t)TRP_FOLLOW_ALL) != 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "0x%x is not a set of trp_follow", follows);
    }
    if (list.count == 0) {
        return TRP_OK;
    }
    TRP_TRY(trp_families_reserve(scene));
    TRP_TRY(check_for_cycles(scene, list, above));
    trp_scene_begin_joining(scene);
    for (size_t i = 0; i < list.count; i++) {
        TRP_TRY(trp_families_expect(scene, scene->store.ranks[trp_list_slot(scene, above, i)].layer, 0));
    }
    TRP_TRY(trp_families_reserve_clips(scene, list.count));
    for (size_t i = 0; i < list.count; i++) {
        trp_family_attach(scene, trp_list_slot(scene, list, i), trp_list_slot(scene, above, i), follows);
    }
    return TRP_OK;
}

static trp_instance instance_of(const trp_scene *scene, uint32_t slot) {
    const trp_streams streams = trp_scene_streams(scene);
    const trp_layer_state *layer = trp_scene_layer_of(scene, slot);
    return trp_instance_of(&streams, layer->features | TRP_FEATURE_ATTACHED, layer->time.lag, slot);
}

// Whether an odd number of the x scales that the actor follows, its own among them, are negative.
static bool flips_x(const trp_scene *scene, uint32_t slot) {
    const trp_streams streams = trp_scene_streams(scene);
    const uint64_t now = trp_layer_now(trp_scene_layer_of(scene, slot));
    bool flips = false;
    for (; slot != TRP_NONE;
         slot = (streams.links[slot].follows & TRP_FOLLOW_FLIP) != 0 ? streams.links[slot].parent : TRP_NONE) {
        flips ^= trp_own_pose_at(&streams, slot, now).scale.x < 0;
    }
    return flips;
}

// A value that has overflowed is refused by its setter, and the actor keeps its own.
static void detach_in_place(trp_scene *scene, trp_actor actor, uint32_t slot) {
    const trp_instance drawn = instance_of(scene, slot);
    const uint32_t follows = scene->store.links[slot].follows;
    const bool visible = scene->store.ranks[slot].shows;
    float shear = 0;
    trp_gpu_shape shape = trp_basis_split(drawn.basis, flips_x(scene, slot), &shear);
    if ((follows & TRP_LINK_TRANSFORM) == TRP_LINK_ROTATION) {
        // The scale is its own, and a tween of that goes on.
        shape.scale = (trp_vec2){scene->store.bases[slot].c, scene->store.bases[slot].d};
        scene->store.players[slot].scale = shape.scale;
    }
    trp_family_detach(scene, slot);
    trp_actor_set_position(scene, actor, trp_sum_of(drawn.position, drawn.offset));
    trp_actor_set_visible(scene, actor, visible);
    if ((follows & TRP_LINK_TRANSFORM) != 0 && isfinite(shape.scale.x + shape.scale.y + shear)) {
        trp_actor_set_rotation(scene, actor, atan2f(shape.direction.y, shape.direction.x));
        if ((follows & TRP_LINK_TRANSFORM) != TRP_LINK_ROTATION) {
            trp_actor_set_scale(scene, actor, shape.scale);
        }
        trp_edit_shape(scene, slot, shape, fabsf(shear) > fabsf(shape.scale.y) * 4 * FLT_EPSILON ? shear : 0);
    }
    if ((follows & TRP_FOLLOW_TINT) != 0) {
        trp_actor_set_tint(scene, actor, drawn.look.tint);
    }
    if ((follows & TRP_FOLLOW_OPACITY) != 0) {
        trp_actor_set_opacity(scene, actor, (float)drawn.look.opacity / 255);
    }
}

trp_result trp_actors_detach(trp_scene *scene, trp_actor_list list) {
    TRP_TRY(trp_list_check(scene, list));
    trp_scene_begin_joining(scene);
    for (size_t i = 0; i < list.count; i++) {
        const trp_rank rank = scene->store.ranks[trp_list_slot(scene, list, i)];
        TRP_TRY(rank.member == TRP_NONE ? trp_scene_expect(scene, rank.layer, 1) : TRP_OK);
    }
    for (size_t i = 0; i < list.count; i++) {
        const uint32_t slot = trp_list_slot(scene, list, i);
        if (trp_parent_of(&scene->store, slot) != TRP_NONE) {
            detach_in_place(scene, trp_list_actor(list, i), slot);
        }
    }
    return TRP_OK;
}

trp_result trp_actor_attach(trp_scene *scene, trp_actor child, trp_actor parent, uint32_t follows) {
    return trp_actors_attach(scene, (trp_actor_list){&child, 1}, &parent, 0, follows);
}

trp_result trp_actor_detach(trp_scene *scene, trp_actor actor) {
    return trp_actors_detach(scene, (trp_actor_list){&actor, 1});
}

trp_result trp_actor_get_parent(const trp_scene *scene, trp_actor actor, trp_actor *parent, uint32_t *follows) {
    uint32_t slot = 0;
    TRP_TRY(trp_scene_find_actor(scene, actor, &slot));
    TRP_NEED(parent);
    const uint32_t above = trp_parent_of(&scene->store, slot);
    *parent = above != TRP_NONE ? trp_store_handle(&scene->store, above) : (trp_actor){0};
    if (follows != NULL) {
        *follows = above != TRP_NONE ? scene->store.links[slot].follows : 0;
    }
    return TRP_OK;
}

trp_result trp_actor_get_children(const trp_scene *scene, trp_actor actor, trp_actor *children, size_t capacity,
                                  size_t *count) {
    uint32_t slot = 0;
    TRP_TRY(trp_scene_find_actor(scene, actor, &slot));
    TRP_NEED(count);
    if (capacity > 0) {
        TRP_NEED(children);
    }
    const trp_store *store = &scene->store;
    *count = 0;
    for (uint32_t child = trp_first_child(store, slot); child != TRP_NONE; child = store->kin[child].next) {
        if ((*count)++ < capacity) {
            children[*count - 1] = trp_store_handle(store, child);
        }
    }
    return TRP_OK;
}

trp_result trp_actor_get_pose(const trp_scene *scene, trp_actor actor, trp_pose *pose) {
    uint32_t slot = 0;
    TRP_TRY(trp_scene_find_actor(scene, actor, &slot));
    TRP_NEED(pose);
    const trp_instance drawn = instance_of(scene, slot);
    *pose = (trp_pose){trp_scene_locate(scene, actor, trp_instance_matrix(&drawn)), drawn.look.tint, drawn.look.added,
                       (float)drawn.look.opacity / 255, scene->store.ranks[slot].shows};
    return TRP_OK;
}
