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

// Making the whole sprite, only to check it, would be much of what a set costs.
static trp_result check_style(const trp_scene *scene, const trp_style *style, uint16_t *layer) {
    const float sum = (style->position.x + style->position.y) + (style->scale.x + style->scale.y) +
                      (style->rotation + style->opacity) + style->depth;
    if (!isfinite(sum) || (unsigned)style->filter > TRP_FILTER_PIXEL_ART) {
        const trp_sprite sprite = root_sprite(style);
        TRP_TRY(trp_properties_check_each(&sprite));
    }
    return trp_scene_find_layer(scene, style->layer, layer);
}

static uint32_t root_slot(const trp_scene *scene, const trp_composite *composite) {
    return trp_store_slot(&scene->store, composite->root);
}

// The host can come by an actor through picking, and destroy it or take it away.
static bool is_child(const trp_store *store, trp_actor actor, uint32_t root) {
    return trp_handles_is_valid(&store->handles, actor.id) &&
           trp_parent_of(store, trp_store_slot(store, actor)) == root;
}

static void forget_departed(const trp_scene *scene, trp_composite *composite) {
    const uint32_t root = composite->root.id != 0 ? root_slot(scene, composite) : TRP_NONE;
    size_t kept = 0;
    for (size_t i = 0; i < composite->actors.count; i++) {
        const trp_actor actor = composite->actors.items[i];
        if (is_child(&scene->store, actor, root)) {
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

// A sum is finite only if its terms are.
static trp_result check_range(const trp_composites *all, const trp_style *style) {
    float extents = 0;
    for (size_t i = 0; i < all->pieces.count; i++) {
        const trp_piece *piece = &all->pieces.items[i];
        extents += (fabsf(piece->position.x) + fabsf(piece->position.y)) + (piece->scale.x + piece->scale.y);
    }
    const float scale = TRP_MAX(fabsf(style->scale.x), fabsf(style->scale.y));
    return isfinite(extents * scale + TRP_MAX(fabsf(style->position.x), fabsf(style->position.y)))
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_ARGUMENT, "the position, anchor, size and scale put a part out of a float's range");
}

static void make_root(trp_scene *scene, trp_composite *composite, const trp_style *style, uint16_t layer) {
    const uint32_t slot = trp_edit_add(scene, layer, trp_scene_next_birth(scene), true);
    const trp_sprite sprite = root_sprite(style);
    trp_edit_enter(scene, slot);
    trp_properties_store_actor(scene, slot, &sprite, style->visible);
    scene->store.players[slot].speed = 1;
    scene->store.ranks[slot].bare = true;
    scene->store.kin[slot].composite = TRP_NONE;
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

static uint32_t follows_of(const trp_piece *piece) {
    return piece->is_untinted ? TRP_FOLLOW_ALL & ~(uint32_t)TRP_FOLLOW_TINT : TRP_FOLLOW_ALL;
}

// Stores all of a piece but its track.
static void store_piece(trp_scene *scene, uint32_t slot, const trp_piece *piece, uint64_t user_data) {
    trp_sprite sprite = trp_sprite_default();
    sprite.position = piece->position;
    sprite.scale = piece->scale;
    sprite.tint = (trp_rgb){piece->color.r, piece->color.g, piece->color.b};
    sprite.opacity = (float)piece->color.a / UINT8_MAX;
    sprite.filter = (trp_filter)piece->filter;
    sprite.user_data = user_data;
    trp_properties_store_actor(scene, slot, &sprite, true);
    const trp_gpu_link *link = &scene->store.links[slot];
    if (link->follows != follows_of(piece)) {
        trp_edit_parent(scene, slot, link->parent, follows_of(piece));
    }
}

// Whether an actor is as a set left it, and needs only another place and frame. The host can change anything about one
// that it has picked.
static bool is_plain(const trp_store *store, uint32_t slot, const trp_piece *piece, uint64_t user_data) {
    uint32_t color = 0;
    memcpy(&color, &piece->color, sizeof color);
    const trp_style_bits style = color | trp_flag_bits(trp_filter_flags((trp_filter)piece->filter) | TRP_LOOK_POSED);
    const trp_gpu_basis shape = {1, 0, piece->scale.x, piece->scale.y};
    const trp_gpu_link *link = &store->links[slot];
    const trp_rank rank = store->ranks[slot];
    return trp_style_of(&store->looks[slot]) == style && store->user_data[slot] == user_data &&
           memcmp((const void *)&store->bases[slot], (const void *)&shape, sizeof shape) == 0 &&
           (store->looks[slot].steps_and_layer & TRP_STEP_MASK) == 1 && link->shear == 0 &&
           link->follows == follows_of(piece) && rank.depth == 0 && rank.blend == TRP_BLEND_NORMAL && rank.visible &&
           !rank.has_motion && !rank.expands && store->players[slot].tracks[TRP_ROLE_WANTED] == NULL;
}

// Siblings of one birth are in the order in which they were attached.
static void add_actor(trp_scene *scene, trp_composite *composite) {
    const uint32_t root = root_slot(scene, composite);
    const uint32_t slot = trp_edit_add(scene, scene->store.ranks[root].layer, scene->store.births[root], true);
    scene->store.players[slot].speed = 1;
    trp_family_adopt(scene, slot, root, TRP_FOLLOW_ALL);
    store_piece(scene, slot, &(trp_piece){.scale = {1, 1}, .color = trp_white(UINT8_MAX)}, composite->style.user_data);
    composite->actors.items[composite->actors.count++] = trp_store_handle(&scene->store, slot);
}

static void show_pieces(trp_scene *scene, const trp_composite *composite, trp_track *sheet_track) {
    const trp_composites *all = scene->composites;
    const uint64_t user_data = composite->style.user_data;
    for (size_t i = 0; i < composite->actors.count; i++) {
        const trp_piece *piece = i < all->pieces.count ? &all->pieces.items[i] : NULL;
        const uint32_t slot = trp_store_slot(&scene->store, composite->actors.items[i]);
        if (piece == NULL) {
            trp_edit_user_data(scene, slot, user_data);
            trp_source_replace(scene, slot, NULL);
        } else if (piece->track != NULL && piece->track->status == TRP_STATUS_READY &&
                   is_plain(&scene->store, slot, piece, user_data)) {
            trp_track_assign(&scene->bindings, &scene->store, slot, TRP_ROLE_SHOWN, piece->track);
            trp_edit_plain_child(scene, slot, piece->position, piece->track->first_frame);
        } else {
            store_piece(scene, slot, piece, user_data);
            trp_source_replace(scene, slot, piece->track);
        }
        trp_track *clip = i == 0 ? sheet_track : NULL;
        if (scene->store.players[slot].tracks[TRP_ROLE_CLIP] != clip) {
            trp_playback_remove(scene, slot, clip);
        }
    }
}

trp_result trp_composite_show(trp_scene *scene, trp_composite *composite, const trp_style *style) {
    uint16_t layer = 0;
    TRP_TRY(check_style(scene, style, &layer));
    TRP_TRY(check_range(scene->composites, style));
    forget_departed(scene, composite);
    const size_t needed = TRP_MAX(scene->composites->pieces.count, style->least_actors);
    if (needed > composite->actors.count || style->layer.id != composite->style.layer.id) {
        TRP_TRY(reserve_actors(scene, composite, layer, TRP_MAX(needed, composite->actors.count)));
    }
    trp_track *sheet_track = NULL;
    TRP_TRY(style->sheet != NULL ? trp_composites_find_track(scene, style->sheet, TRP_NO_FRAME, &sheet_track) : TRP_OK);

    composite->root.id == 0 ? make_root(scene, composite, style, layer) : change_root(scene, composite, style, layer);
    composite->style = *style;
    while (composite->actors.count < needed) {
        add_actor(scene, composite);
    }
    show_pieces(scene, composite, sheet_track);
    const bool has_too_many = composite->actors.count > 2 * needed + SPARE_ACTORS;
    while (has_too_many && composite->actors.count > needed) {
        trp_actors_remove(scene, trp_store_slot(&scene->store, composite->actors.items[--composite->actors.count]));
    }
    return TRP_OK;
}

// A value that is as the piece left it becomes exactly the new piece's.
static void exchange(trp_scene *scene, uint32_t slot, const trp_piece *from, const trp_piece *to) {
    const trp_store *store = &scene->store;
    const trp_vec2 place = store->positions[slot];
    trp_edit_position(
        scene, slot,
        (trp_vec2){to->position.x + (place.x - from->position.x), to->position.y + (place.y - from->position.y)});
    const trp_gpu_basis shape = store->bases[slot];
    const trp_vec2 scale = {to->scale.x * (shape.c / from->scale.x), to->scale.y * (shape.d / from->scale.y)};
    if (trp_is_finite(scale)) {
        store->players[slot].scale = scale;
        trp_edit_shape(scene, slot, (trp_gpu_shape){{shape.a, shape.b}, scale}, store->links[slot].shear);
    }
    trp_edit_style(scene, slot, trp_flag_bits(TRP_LOOK_SMOOTH),
                   trp_flag_bits(trp_filter_flags((trp_filter)to->filter)));
    trp_source_replace(scene, slot, to->track);
}

void trp_composite_exchange(trp_scene *scene, const trp_composite *composite, const trp_piece *former) {
    const trp_composites *all = scene->composites;
    const uint32_t root = root_slot(scene, composite);
    for (size_t i = 0; i < all->pieces.count && i < composite->actors.count; i++) {
        if (!is_child(&scene->store, composite->actors.items[i], root)) {
            continue;
        }
        const uint32_t slot = trp_store_slot(&scene->store, composite->actors.items[i]);
        const trp_track *shown = trp_source_newest(&scene->store.players[slot]);
        if (shown == NULL && all->pieces.items[i].track != NULL) {
            store_piece(scene, slot, &all->pieces.items[i], composite->style.user_data);
            trp_source_replace(scene, slot, all->pieces.items[i].track);
        } else if (shown != NULL && shown == former[i].track) {
            exchange(scene, slot, &former[i], &all->pieces.items[i]);
        }
    }
}
