// Putting a composite's pieces on its actors. All that can fail comes first, so that a failure changes nothing.
#include "scene/playback.h"
#include "scene/properties.h"
#include "scene/sources.h"
#include "text/composite.h"
#include <math.h>
#include <troupe/bulk.h>

// Making or destroying an actor has the scene sorted again, so text that changes in length keeps some to spare.
enum { SPARE_ACTORS = 64 };

// Two pieces reach their common edge by different sums. If it ran through pixel centres, their rounding errors could
// fall on either side and open a seam; this moves it clear of them, to the side that an exact sum would give.
static const float EDGE_BIAS = -1.0F / 1024;

/// An actor's properties, of which place() changes those that differ from piece to piece.
typedef struct placing {
    trp_value values[TRP_PROPERTY_MATRIX];
    const trp_style *style;
    trp_gpu_basis basis;
    bool by_pivot;
} placing;

static trp_result begin_placing(const trp_scene *scene, const trp_style *style, placing *at) {
    *at = (placing){
        .values =
            {
                [TRP_PROPERTY_POSITION].vector = style->position,
                [TRP_PROPERTY_ROTATION].number = style->rotation,
                [TRP_PROPERTY_SCALE].vector = style->scale,
                [TRP_PROPERTY_SIZING].sizing = {.fit = TRP_FIT_NATURAL},
                [TRP_PROPERTY_PIVOTING].pivoting = {.own = false},
                [TRP_PROPERTY_TINT].color = style->tint,
                [TRP_PROPERTY_OPACITY].number = style->opacity,
                [TRP_PROPERTY_FILTER].filter = style->filter,
                [TRP_PROPERTY_VISIBLE].flag = style->visible,
                [TRP_PROPERTY_DEPTH].number = style->depth,
                [TRP_PROPERTY_USER_DATA].word = style->user_data,
            },
        .style = style,
    };
    TRP_TRY(trp_scene_find_layer(scene, style->layer, &at->values[TRP_PROPERTY_LAYER].layer));
    for (trp_property_kind kind = 0; kind < TRP_PROPERTY_MATRIX; kind++) {
        TRP_TRY(trp_property_check(trp_property_of(kind), &at->values[kind]));
    }
    at->basis = trp_basis_of(style->rotation, style->scale);
    // Pieces that share one position sort as one and round as one, but pivots cost the whole scene another stream.
    at->by_pivot = style->joined || scene->layers.items[at->values[TRP_PROPERTY_LAYER].layer].y_sorted;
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
        at->values[TRP_PROPERTY_PIVOTING].pivoting = (trp_pivoting){point, true};
    } else {
        point = (trp_vec2){style->position.x + (at->basis.a * corner.x + at->basis.c * corner.y),
                           style->position.y + (at->basis.b * corner.x + at->basis.d * corner.y)};
        at->values[TRP_PROPERTY_POSITION].vector = point;
    }
    at->values[TRP_PROPERTY_SCALE].vector = scale;
    return isfinite(point.x) && isfinite(point.y) && isfinite(scale.x) && isfinite(scale.y);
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

static bool is_newest(const trp_scene *scene, trp_actor actor) {
    return scene->store.players[trp_handle_slot(actor.id)].birth_place + 1 == scene->store.births.count;
}

static trp_result add_actors(trp_scene *scene, trp_composite *composite, size_t total) {
    const size_t had = composite->actors.count;
    if (had > 0 && had < total && !is_newest(scene, composite->actors.items[had - 1])) {
        composite->scattered = scene->composites->scattered = true;
        // Regrouping visits every newer actor, so text that grows letter by letter takes its actors ahead.
        const size_t ahead = TRP_MAX(total, had + TRP_MIN(had, SPARE_ACTORS));
        total = trp_handles_in_use(&scene->store.handles) + ahead < scene->cache->options.limits.actors ? ahead : total;
    }
    TRP_TRY(TRP_RESERVE(scene->allocator, composite->actors, total));
    const trp_actor_desc blank = trp_actor_desc_default();
    for (; composite->actors.count < total; composite->actors.count++) {
        TRP_TRY(trp_actor_create(scene, &blank, &composite->actors.items[composite->actors.count]));
    }
    return TRP_OK;
}

typedef TRP_ARRAY(trp_follower) follower_list;

static trp_result regroup_scattered(trp_scene *scene, follower_list *followers) {
    uint32_t slot = 0;
    for (trp_composite *composite; (composite = trp_pool_next(&scene->composites->pool, &slot)) != NULL;) {
        if (!composite->scattered) {
            continue;
        }
        forget_destroyed(scene, composite);
        const trp_actor *actors = composite->actors.items;
        TRP_TRY(TRP_RESERVE(scene->allocator, *followers, followers->count + composite->actors.count));
        for (size_t i = 1; i < composite->actors.count; i++) {
            followers->items[followers->count++] =
                (trp_follower){trp_handle_slot(actors[i].id), trp_handle_slot(actors[0].id)};
        }
    }
    return trp_store_regroup(&scene->store, scene->allocator, followers->items, followers->count);
}

// Doing this once for all that have grown keeps the work linear.
trp_result trp_composites_regroup(trp_scene *scene) {
    follower_list followers = {0};
    const trp_result result = regroup_scattered(scene, &followers);
    trp_free(scene->allocator, followers.items);
    TRP_TRY(result);
    trp_composites *all = scene->composites;
    uint32_t slot = 0;
    for (trp_composite *composite; (composite = trp_pool_next(&all->pool, &slot)) != NULL;) {
        composite->scattered = false;
    }
    all->scattered = false;
    scene->order_changed = true;
    return TRP_OK;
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

static void dress(trp_scene *scene, uint32_t slot, const placing *at, trp_track *track) {
    for (trp_property_kind kind = 0; kind < TRP_PROPERTY_MATRIX; kind++) {
        trp_property_of(kind)->store(scene, slot, &at->values[kind]);
    }
    trp_source_replace(scene, slot, track);
}

static void dress_all(trp_scene *scene, const trp_composite *composite, const placing *common, trp_track *sheet_track) {
    const trp_composites *all = scene->composites;
    placing at = *common;
    for (size_t i = 0; i < composite->actors.count; i++) {
        const uint32_t slot = trp_handle_slot(composite->actors.items[i].id);
        if (i < all->pieces.count) {
            place(&at, &all->pieces.items[i]);
            dress(scene, slot, &at, all->pieces.items[i].track);
        } else {
            dress(scene, slot, common, NULL);
        }
        // The host can also play a clip on an actor that it has picked.
        trp_playback_remove(scene, slot, i == 0 ? sheet_track : NULL);
    }
}

trp_result trp_composite_show(trp_scene *scene, trp_composite *composite, const trp_style *style) {
    placing at;
    TRP_TRY(begin_placing(scene, style, &at));
    forget_destroyed(scene, composite);
    const size_t had = composite->actors.count;
    const size_t needed = TRP_MAX(scene->composites->pieces.count, style->least_actors);
    trp_track *sheet_track = NULL;
    trp_result result = add_actors(scene, composite, needed);
    result = result == TRP_OK ? find_tracks(scene, at, &sheet_track) : result;
    if (result != TRP_OK) {
        trp_composite_drop_actors(scene, composite, had);
    } else {
        dress_all(scene, composite, &at, sheet_track);
        if (had > 2 * needed + SPARE_ACTORS) {
            trp_composite_drop_actors(scene, composite, needed);
        }
    }
    trp_bindings_sweep(&scene->bindings);
    return result;
}
