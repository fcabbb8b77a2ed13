#include "frame/picking.h"

#include "base/bits.h"
#include "scene/broad_phase.h"
#include "scene/entries.h"
#include "scene/order.h"
#include "tiles/showing.h"
#include <math.h>
#include <stdlib.h>

/// A layer that is being searched.
typedef struct layer_search {
    trp_query query;
    trp_features features;
    const trp_gpu_mapping *mapping;
    trp_hit_test *test;
} layer_search;

static bool is_hit(const layer_search *in, const trp_instance *instance) {
    const trp_quad quad = trp_quad_of(&in->query.scene->streams, in->features, in->mapping, instance);
    return trp_is_hit(in->test, &quad, in->query.layer->clipper);
}

static trp_instance instance_in(const layer_search *in, uint32_t slot) {
    return trp_instance_of(&in->query.scene->streams, in->features, in->query.layer->time.lag, slot);
}

static bool is_done(const trp_probe *at, const trp_findings *found) {
    return at->is_point && found->count > 0;
}

static void add_hit(trp_findings *found, trp_hit hit) {
    if (found->count++ < found->capacity) {
        found->hits[found->count - 1] = hit;
    }
}

// `slots` are back to front.
static void try_each(const layer_search *in, const uint32_t *slots, size_t count, const trp_probe *at,
                     trp_findings *found) {
    for (size_t i = count; i > 0 && !is_done(at, found); i--) {
        const trp_instance instance = instance_in(in, slots[i - 1]);
        if (is_hit(in, &instance)) {
            add_hit(found, (trp_hit){.user_data = slots[i - 1]});
        }
    }
}

typedef struct tile_hit {
    trp_order_key key;
    trp_hit hit;
} tile_hit;

/// The frontmost of a layer's tiles that are hit. Tiles are not tested as sprites, since a box may hold millions.
typedef struct tile_hits {
    const trp_scene *scene;
    const layer_search *in;
    const trp_probe *at;
    size_t wanted, dropped;
    TRP_ARRAY(tile_hit) kept; ///< Once sorted, back to front.
} tile_hits;

static int compare_tiles(const void *first, const void *second) {
    const trp_order_key *a = &((const tile_hit *)first)->key;
    const trp_order_key *b = &((const tile_hit *)second)->key;
    return (int)trp_key_is_before(b, a) - (int)trp_key_is_before(a, b);
}

static void keep_frontmost(tile_hits *tiles) {
    const size_t surplus = tiles->kept.count - TRP_MIN(tiles->kept.count, tiles->wanted);
    if (tiles->kept.count > 0) {
        qsort(tiles->kept.items, tiles->kept.count, sizeof *tiles->kept.items, compare_tiles);
        tiles->kept.count -= surplus;
        memmove(tiles->kept.items, tiles->kept.items + surplus, tiles->kept.count * sizeof *tiles->kept.items);
    }
    tiles->dropped += surplus;
}

static trp_result try_tile(void *context, const trp_tile_sighting *tile) {
    tile_hits *tiles = context;
    trp_instance instance = instance_in(tiles->in, tile->model);
    instance.position = tile->position;
    if (!is_hit(tiles->in, &instance)) {
        return TRP_OK;
    }
    const trp_store *store = &tiles->scene->store;
    const uint32_t y = tiles->in->query.layer->desc.y_sorted ? trp_radix_key(tile->position.y) : 0;
    const trp_order_key key = {(uint64_t)trp_radix_key(store->ranks[tile->model].depth) << 32 | y, tile->birth};
    TRP_TRY(TRP_RESERVE(tiles->scene->allocator, tiles->kept, tiles->kept.count + 1));
    tiles->kept.items[tiles->kept.count++] = (tile_hit){key, {tile->actor, store->user_data[tile->model]}};
    if (tiles->kept.count / 2 > tiles->wanted) {
        keep_frontmost(tiles);
    }
    return TRP_OK;
}

// Moves the tiles that are in front of a key to the findings.
static void add_tiles(tile_hits *tiles, trp_order_key key, trp_findings *found) {
    while (tiles->kept.count > 0 && trp_key_is_before(&key, &tiles->kept.items[tiles->kept.count - 1].key)) {
        add_hit(found, tiles->kept.items[--tiles->kept.count].hit);
    }
}

static trp_result search_members(trp_scene *scene, tile_hits *tiles, trp_findings *found) {
    const layer_search *in = tiles->in;
    const trp_probe *at = tiles->at;
    const trp_query *query = &in->query;
    trp_indices *family = &scene->work.changed;
    trp_indices *members = &scene->work.found;
    bool ascending = false;
    TRP_TRY(trp_query_run(query, &scene->work, members, &ascending));
    for (size_t i = 0; i < members->count; i++) {
        const uint32_t slot = query->layer->members.items[members->items[i]];
        TRP_PREFETCH_FAR(&query->scene->streams.looks[slot]);
        TRP_PREFETCH_FAR(&query->scene->streams.phases[slot]);
        TRP_PREFETCH_FAR(&query->scene->streams.bases[slot]);
    }
    TRP_TRY(trp_order_members(query->scene, query->layer, ascending, &scene->work, members));
    for (size_t i = members->count; i > 0 && !is_done(at, found); i--) {
        const uint32_t slot = query->layer->members.items[members->items[i - 1]];
        if (tiles->kept.count > 0) {
            add_tiles(tiles, trp_order_key_of(query->scene, query->layer, members->items[i - 1]), found);
        }
        const bool expands = query->scene->kin != NULL && query->scene->ranks[slot].expands;
        family->count = 0;
        TRP_TRY(expands ? trp_list_family(query->scene, slot, false, family) : TRP_OK);
        try_each(in, expands ? family->items : &slot, expands ? family->count : 1, at, found);
    }
    return TRP_OK;
}

static trp_result search_layer(trp_scene *scene, const layer_search *in, const trp_probe *at, trp_findings *found) {
    tile_hits tiles = {scene, in, at, found->capacity - TRP_MIN(found->capacity, found->count)};
    trp_tiles_measure(scene, in->query.layer);
    trp_result result = trp_tiles_visit(scene, in->query.layer, in->query.bounds, try_tile, &tiles);
    keep_frontmost(&tiles);
    result = result == TRP_OK ? search_members(scene, &tiles, found) : result;
    add_tiles(&tiles, (trp_order_key){0}, found);
    found->count += tiles.dropped;
    trp_free(scene->allocator, tiles.kept.items);
    return result;
}

static trp_result search(const trp_view *view, trp_hit_test *test, trp_findings *found) {
    const trp_snapshot *scene = test->scene;
    const trp_projection *projection = test->projection;
    const trp_probe *at = &test->probe;
    TRP_TRY(trp_clippings_begin(&test->clippings, scene));
    trp_layer_filter filter;
    trp_layer_filter_begin(&filter, view);
    trp_layer_projection projected = {0};
    for (size_t i = scene->layer_count; i > 0 && projection->area.width > 0 && !is_done(at, found); i--) {
        const uint16_t index = scene->back_to_front[i - 1];
        trp_layer_state *layer = &scene->layers[index];
        if (layer->living > 0 && layer->desc.opacity > 0 && trp_layer_filter_shows(&filter, index, &layer->desc)) {
            trp_project_layer(projection, &layer->desc, &projected);
            const layer_search in = {trp_query_of(scene, layer, projected.bounds),
                                     layer->features | trp_projection_features(projection), &projected.mapping, test};
            TRP_TRY(search_layer(view->scene, &in, at, found));
        }
    }
    return TRP_OK;
}

// Each hit takes three misses in the cache, which overlap in a loop that does nothing else.
static void identify_hits(const trp_store *store, const trp_findings *found) {
    for (size_t i = 0; i < TRP_MIN(found->count, found->capacity); i++) {
        const uint32_t slot = (uint32_t)found->hits[i].user_data;
        if (found->hits[i].actor.id == 0) {
            found->hits[i] = (trp_hit){trp_store_handle(store, slot), store->user_data[slot]};
        }
    }
}

trp_result trp_pick(const trp_view *view, const trp_projection *projection, trp_probe at, trp_findings *found) {
    const trp_snapshot snapshot = trp_scene_snapshot(view->scene);
    const trp_rect area = projection->area;
    at.pixels = (trp_bounds){fmaxf(at.pixels.left, (float)area.x), fmaxf(at.pixels.top, (float)area.y),
                             fminf(at.pixels.right, (float)(area.x + area.width)),
                             fminf(at.pixels.bottom, (float)(area.y + area.height))};
    trp_hit_test test = {&snapshot, projection, at};
    const trp_result result = search(view, &test, found);
    trp_clippings_free(&test.clippings, snapshot.allocator);
    identify_hits(&view->scene->store, found);
    return result;
}
