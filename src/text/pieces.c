// Putting a composite's pieces on its actors, which are the children of a bare root. All that can fail comes first, so
// that a failure changes nothing.
#include "scene/actors.h"
#include "scene/families.h"
#include "scene/kin.h"
#include "scene/playback.h"
#include "scene/properties.h"
#include "scene/sources.h"
#include "text/composite.h"
#include <troupe/family.h>

// Text that changes in length keeps some actors to spare, so that it settles and then allocates nothing.
enum { SPARE_ACTORS = 64 };

// Two pieces reach their common edge by different sums. If it ran through pixel centres, their rounding errors could
// fall on either side and open a seam; this moves it clear of them, to the side that an exact sum would give.
static const float EDGE_BIAS = -1.0F / 1024;

static trp_sprite root_sprite(const trp_style *style) {
    return (trp_sprite){.position = style->position,
                        .rotation = style->rotation,
                        .scale = style->scale,
                        .tint = style->tint,
                        .opacity = style->opacity,
                        .filter = style->filter,
                        .layer = style->layer,
                        .depth = style->depth,
                        .user_data = style->user_data};
}

// `sprite` has what all the pieces share.
static void place(trp_sprite *sprite, const trp_style *style, const trp_piece *piece) {
    const float bias = style->joined ? EDGE_BIAS : 0;
    sprite->position = (trp_vec2){(piece->corner.x + bias) * style->unit, (piece->corner.y + bias) * style->unit};
    sprite->scale = (trp_vec2){piece->stretch.x * style->unit, piece->stretch.y * style->unit};
}

static uint32_t root_slot(const trp_scene *scene, const trp_composite *composite) {
    return trp_store_slot(&scene->store, composite->root);
}

// The host can come by an actor through picking, and destroy it or take it away.
static void forget_departed(const trp_scene *scene, trp_composite *composite) {
    size_t kept = 0;
    for (size_t i = 0; i < composite->actors.count; i++) {
        const trp_actor actor = composite->actors.items[i];
        if (trp_actor_exists(scene, actor) &&
            trp_parent_of(&scene->store, trp_store_slot(&scene->store, actor)) == root_slot(scene, composite)) {
            composite->actors.items[kept++] = actor;
        }
    }
    composite->actors.count = kept;
}

static trp_result reserve_actors(trp_scene *scene, trp_composite *composite, uint16_t layer, size_t total) {
    const size_t more = total - composite->actors.count;
    TRP_TRY(trp_scene_check_room(scene, scene->submitted.count, more));
    TRP_TRY(trp_store_reserve(&scene->store, scene->allocator, more + (composite->root.id == 0)));
    TRP_TRY(trp_families_reserve(scene));
    trp_scene_begin_joining(scene);
    TRP_TRY(trp_families_expect(scene, layer, 1));
    const bool moves = composite->root.id != 0 && scene->store.ranks[root_slot(scene, composite)].layer != layer;
    TRP_TRY(moves ? trp_families_reserve_clips(scene, 1) : TRP_OK);
    return TRP_RESERVE(scene->allocator, composite->actors, total);
}

static trp_result find_tracks(trp_scene *scene, const trp_style *style, trp_track **sheet_track) {
    const trp_gpu_basis basis = trp_basis_of(style->rotation, style->scale);
    trp_sprite sprite;
    for (size_t i = 0; i < scene->composites->pieces.count; i++) {
        trp_piece *piece = &scene->composites->pieces.items[i];
        place(&sprite, style, piece);
        if (!trp_is_finite(trp_sum_of(style->position, trp_basis_apply(basis, sprite.position))) ||
            !trp_is_finite((trp_vec2){style->scale.x * sprite.scale.x, style->scale.y * sprite.scale.y})) {
            return TRP_FAIL(TRP_ERROR_ARGUMENT,
                            "the position, anchor, size and scale put a part out of a float's range");
        }
        TRP_TRY(trp_source_resolve(scene, &(trp_source){.sheet = piece->sheet, .index = piece->frame}, &piece->track));
    }
    return trp_playback_sheet_track(scene, style->sheet, sheet_track);
}

static void make_root(trp_scene *scene, trp_composite *composite, const trp_style *style, uint16_t layer) {
    const uint32_t slot = trp_edit_add(scene, layer, trp_scene_next_birth(scene), true);
    const trp_sprite sprite = root_sprite(style);
    trp_edit_enter(scene, slot);
    trp_properties_store_actor(scene, slot, &sprite, style->visible);
    scene->store.players[slot].speed = 1;
    scene->store.ranks[slot].bare = true;
    scene->bare_actors++;
    scene->unseen_actors++;
    composite->root = trp_store_handle(&scene->store, slot);
}

// What is as it was is left alone, since the host may have given the root a tween, or a parent in another layer.
static void change_root(trp_scene *scene, const trp_composite *composite, const trp_style *style, uint16_t layer) {
    const trp_style *old = &composite->style;
    const trp_actor root = composite->root;
    if (!trp_same_vector(style->position, old->position)) {
        trp_actor_set_position(scene, root, style->position);
    }
    if (!trp_same_vector(style->scale, old->scale)) {
        trp_actor_set_scale(scene, root, style->scale);
    }
    if (style->rotation != old->rotation) {
        trp_actor_set_rotation(scene, root, style->rotation);
    }
    if (style->opacity != old->opacity) {
        trp_actor_set_opacity(scene, root, style->opacity);
    }
    if (trp_color_bits(style->tint) != trp_color_bits(old->tint)) {
        trp_actor_set_tint(scene, root, style->tint);
    }
    if (style->depth != old->depth) {
        trp_actor_set_depth(scene, root, style->depth);
    }
    if (style->visible != old->visible) {
        trp_actor_set_visible(scene, root, style->visible);
    }
    if (style->user_data != old->user_data) {
        trp_actor_set_user_data(scene, root, style->user_data);
    }
    if (style->layer.id != old->layer.id) {
        trp_family_move(scene, root_slot(scene, composite), layer);
    }
}

// The slot of the composite's actor number `index`. Siblings of one birth are in the order in which they were attached.
static uint32_t provide_actor(trp_scene *scene, trp_composite *composite, size_t index) {
    if (index < composite->actors.count) {
        return trp_store_slot(&scene->store, composite->actors.items[index]);
    }
    const uint32_t root = root_slot(scene, composite);
    const uint32_t slot = trp_edit_add(scene, scene->store.ranks[root].layer, scene->store.births[root], true);
    scene->store.players[slot].speed = 1;
    trp_family_adopt(scene, slot, root, TRP_FOLLOW_ALL);
    composite->actors.items[composite->actors.count++] = trp_store_handle(&scene->store, slot);
    return slot;
}

static void show_pieces(trp_scene *scene, trp_composite *composite, const trp_style *style, size_t total,
                        trp_track *sheet_track) {
    const trp_composites *all = scene->composites;
    trp_sprite sprite = trp_sprite_default();
    sprite.filter = style->filter;
    sprite.user_data = style->user_data;
    for (size_t i = 0; i < total; i++) {
        const trp_piece *piece = i < all->pieces.count ? &all->pieces.items[i] : NULL;
        const uint32_t slot = provide_actor(scene, composite, i);
        place(&sprite, style, piece != NULL ? piece : &(trp_piece){.stretch = {1, 1}});
        trp_properties_store_actor(scene, slot, &sprite, true);
        trp_source_replace(scene, slot, piece != NULL ? piece->track : NULL);
        // The host can also play a clip on an actor that it has picked.
        trp_playback_remove(scene, slot, i == 0 ? sheet_track : NULL);
    }
}

trp_result trp_composite_show(trp_scene *scene, trp_composite *composite, const trp_style *style) {
    const trp_sprite sprite = root_sprite(style);
    uint16_t layer = 0;
    TRP_TRY(trp_properties_check(scene, &sprite, &layer));
    forget_departed(scene, composite);
    const size_t needed = TRP_MAX(scene->composites->pieces.count, style->least_actors);
    const size_t total = TRP_MAX(needed, composite->actors.count);
    TRP_TRY(reserve_actors(scene, composite, layer, total));
    trp_track *sheet_track = NULL;
    const trp_result result = find_tracks(scene, style, &sheet_track);
    if (result == TRP_OK) {
        composite->root.id == 0 ? make_root(scene, composite, style, layer)
                                : change_root(scene, composite, style, layer);
        composite->style = *style;
        show_pieces(scene, composite, style, total, sheet_track);
        while (total > 2 * needed + SPARE_ACTORS && composite->actors.count > needed) {
            trp_actors_remove(scene, trp_store_slot(&scene->store, composite->actors.items[--composite->actors.count]));
        }
    }
    trp_bindings_sweep(&scene->bindings);
    return result;
}
