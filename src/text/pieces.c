// Putting a composite's pieces on its actors. All that can fail comes first, so that a failure changes nothing.
#include "scene/actors.h"
#include "scene/playback.h"
#include "scene/properties.h"
#include "scene/sources.h"
#include "text/composite.h"
#include <troupe/bulk.h>

// Text that changes in length keeps some actors to spare, so that it settles and then allocates nothing.
enum { SPARE_ACTORS = 64 };

// Two pieces reach their common edge by different sums. If it ran through pixel centres, their rounding errors could
// fall on either side and open a seam; this moves it clear of them, to the side that an exact sum would give.
static const float EDGE_BIAS = -1.0F / 1024;

/// An actor's properties, of which place() changes those that differ from piece to piece.
typedef struct placing {
    trp_sprite sprite;
    const trp_style *style;
    uint16_t layer;
    trp_gpu_basis basis;
    bool by_pivot;
} placing;

static trp_result begin_placing(const trp_scene *scene, const trp_style *style, placing *at) {
    *at = (placing){
        .sprite = {.position = style->position,
                   .rotation = style->rotation,
                   .scale = style->scale,
                   .tint = style->tint,
                   .opacity = style->opacity,
                   .filter = style->filter,
                   .layer = style->layer,
                   .depth = style->depth,
                   .user_data = style->user_data},
        .style = style,
    };
    TRP_TRY(trp_properties_check(scene, &at->sprite, &at->layer));
    at->basis = trp_basis_of(style->rotation, style->scale);
    // Pieces that share one position sort as one and round as one, but pivots cost their layer another stream.
    at->by_pivot = style->joined || scene->layers.items[at->layer].desc.y_sorted;
    return TRP_OK;
}

// Returns false if the piece lies beyond what a float holds.
static bool place(placing *at, const trp_piece *piece) {
    const trp_style *style = at->style;
    const trp_vec2 corner = piece->corner;
    const trp_vec2 scale = {style->scale.x * piece->stretch.x, style->scale.y * piece->stretch.y};
    trp_vec2 point;
    if (at->by_pivot) {
        const trp_size size = trp_sheet_describe(piece->sheet)->frames[piece->frame].size;
        point = (trp_vec2){-(corner.x + EDGE_BIAS) / (piece->stretch.x * (float)size.width),
                           -(corner.y + EDGE_BIAS) / (piece->stretch.y * (float)size.height)};
        at->sprite.pivot = point;
        at->sprite.has_pivot = true;
    } else {
        const trp_vec2 shift = trp_basis_apply(at->basis, corner);
        point = (trp_vec2){style->position.x + shift.x, style->position.y + shift.y};
        at->sprite.position = point;
    }
    at->sprite.scale = scale;
    return trp_is_finite(point) && trp_is_finite(scale);
}

// The host can come by an actor through picking, and destroy it.
static void forget_destroyed(const trp_scene *scene, trp_composite *composite) {
    size_t kept = 0;
    for (size_t i = 0; i < composite->actors.count; i++) {
        if (trp_actor_exists(scene, composite->actors.items[i])) {
            composite->actors.items[kept++] = composite->actors.items[i];
        }
    }
    composite->actors.count = kept;
}

void trp_composite_drop_actors(trp_scene *scene, trp_composite *composite, size_t first) {
    forget_destroyed(scene, composite);
    if (first < composite->actors.count) {
        trp_actors_destroy(scene, (trp_actor_list){composite->actors.items + first, composite->actors.count - first});
        composite->actors.count = first;
    }
}

static trp_result reserve_actors(trp_scene *scene, trp_composite *composite, uint16_t layer, size_t total) {
    size_t joining = total - composite->actors.count;
    TRP_TRY(trp_actors_reserve(scene, joining));
    for (size_t i = 0; i < composite->actors.count; i++) {
        joining += scene->store.ranks[trp_store_slot(&scene->store, composite->actors.items[i])].layer != layer;
    }
    TRP_TRY(trp_layer_reserve(&scene->layers.items[layer], scene->allocator, joining));
    return TRP_RESERVE(scene->allocator, composite->actors, total);
}

static trp_result find_tracks(trp_scene *scene, placing at, trp_track **sheet_track) {
    for (size_t i = 0; i < scene->composites->pieces.count; i++) {
        trp_piece *piece = &scene->composites->pieces.items[i];
        if (!place(&at, piece)) {
            return TRP_FAIL(TRP_ERROR_ARGUMENT,
                            "the position, anchor, size and scale put a part out of a float's range");
        }
        TRP_TRY(trp_source_resolve(scene, &(trp_source){.sheet = piece->sheet, .index = piece->frame}, &piece->track));
    }
    return trp_playback_sheet_track(scene, at.style->sheet, sheet_track);
}

// The slot of the composite's actor number `index`, in a layer. Actors of one birth are in the order of their joining.
static uint32_t provide_actor(trp_scene *scene, trp_composite *composite, size_t index, uint16_t layer) {
    if (index < composite->actors.count) {
        const uint32_t slot = trp_store_slot(&scene->store, composite->actors.items[index]);
        trp_edit_layer(scene, slot, layer);
        return slot;
    }
    composite->birth = index > 0 ? composite->birth : trp_actors_next_birth(scene);
    const uint32_t slot = trp_edit_add(scene, layer, composite->birth, true);
    scene->store.players[slot].speed = 1;
    composite->actors.items[composite->actors.count++] = trp_store_handle(&scene->store, slot);
    return slot;
}

static void show_pieces(trp_scene *scene, trp_composite *composite, const placing *common, size_t total,
                        trp_track *sheet_track) {
    const trp_composites *all = scene->composites;
    placing at = *common;
    for (size_t i = 0; i < total; i++) {
        const trp_piece *piece = i < all->pieces.count ? &all->pieces.items[i] : NULL;
        const uint32_t slot = provide_actor(scene, composite, i, at.layer);
        if (piece != NULL) {
            place(&at, piece);
        }
        trp_properties_store_actor(scene, slot, piece != NULL ? &at.sprite : &common->sprite, at.style->visible);
        trp_source_replace(scene, slot, piece != NULL ? piece->track : NULL);
        // The host can also play a clip on an actor that it has picked.
        trp_playback_remove(scene, slot, i == 0 ? sheet_track : NULL);
    }
}

trp_result trp_composite_show(trp_scene *scene, trp_composite *composite, const trp_style *style) {
    placing at;
    TRP_TRY(begin_placing(scene, style, &at));
    forget_destroyed(scene, composite);
    const size_t needed = TRP_MAX(scene->composites->pieces.count, style->least_actors);
    const size_t total = TRP_MAX(needed, composite->actors.count);
    TRP_TRY(reserve_actors(scene, composite, at.layer, total));
    trp_track *sheet_track = NULL;
    const trp_result result = find_tracks(scene, at, &sheet_track);
    if (result == TRP_OK) {
        show_pieces(scene, composite, &at, total, sheet_track);
        trp_composite_drop_actors(scene, composite, total > 2 * needed + SPARE_ACTORS ? needed : total);
    }
    trp_bindings_sweep(&scene->bindings);
    return result;
}
