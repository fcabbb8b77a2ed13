#include "frame/picking.h"

#include "base/bits.h"
#include "cache/outline.h"
#include "scene/broad_phase.h"
#include "scene/entries.h"
#include "scene/order.h"
#include "tiles/showing.h"
#include <math.h>
#include <stdlib.h>

// How far a point lies from one corner towards each of two others, as fractions.
static trp_vec2 fractions_from(trp_vec2 corner, trp_vec2 first, trp_vec2 second, trp_vec2 point) {
    const trp_gpu_mapping sides = {{first.x - corner.x, first.y - corner.y, second.x - corner.x, second.y - corner.y},
                                   .offset = corner};
    return trp_mapping_undo(&sides, point.x, point.y);
}

// Rounded corners make no exact parallelogram, so this follows the two triangles that the device draws.
static bool find_in_quad(const trp_vec2 corners[4], trp_vec2 point, trp_vec2 *fraction) {
    *fraction = fractions_from(corners[0], corners[1], corners[2], point);
    if (fraction->x + fraction->y > 1) {
        const trp_vec2 back = fractions_from(corners[3], corners[2], corners[1], point);
        *fraction = (trp_vec2){1 - back.x, 1 - back.y};
    }
    return fraction->x >= 0 && fraction->x < 1 && fraction->y >= 0 && fraction->y < 1;
}

// A coarse rasteriser gets other corners, but the shader keeps each texel in its place.
static trp_vec2 fraction_on_fine_grid(trp_quad quad, trp_vec2 point) {
    trp_vec2 corners[4];
    trp_vec2 fraction;
    quad.coarse = false;
    trp_quad_corners(&quad, trp_frame_visible_box(quad.frame), corners);
    find_in_quad(corners, point, &fraction);
    const float most = nextafterf(1, 0);
    return (trp_vec2){fminf(fmaxf(fraction.x, 0), most), fminf(fmaxf(fraction.y, 0), most)};
}

static bool is_at_point(const trp_crop *crop, const trp_quad *quad, const trp_probe *at) {
    const trp_gpu_frame *frame = quad->frame;
    trp_vec2 corners[4];
    trp_vec2 fraction;
    trp_quad_corners(quad, at->mode == TRP_PICK_BOX ? trp_frame_whole_box(frame) : trp_frame_visible_box(frame),
                     corners);
    const trp_vec2 point = {at->pixels.left, at->pixels.top};
    const bool inside = find_in_quad(corners, point, &fraction);
    if (!inside || at->mode == TRP_PICK_BOX) {
        return inside;
    }
    fraction = quad->coarse ? fraction_on_fine_grid(*quad, point) : fraction;
    const uint8_t *texel = trp_crop_texel(crop, (trp_turn)frame->turn, (int32_t)((double)fraction.x * frame->width),
                                          (int32_t)((double)fraction.y * frame->height));
    return trp_texel_shows(texel);
}

// Two convex shapes are apart if their shadows on some side's normal are.
static bool overlaps_box(const trp_quad *quad, trp_bounds box) {
    const trp_box whole = trp_frame_whole_box(quad->frame);
    const trp_vec2 centre = trp_quad_point(quad, whole.x + whole.width / 2, whole.y + whole.height / 2);
    const trp_vec2 normals[] = {{1, 0}, {0, 1}, {-quad->across.y, quad->across.x}, {-quad->down.y, quad->down.x}};
    bool overlaps = true;
    for (const trp_vec2 *normal = normals; normal < normals + TRP_COUNT_OF(normals); normal++) {
        const float gap =
            (2 * centre.x - box.left - box.right) * normal->x + (2 * centre.y - box.top - box.bottom) * normal->y;
        overlaps &= fabsf(gap) < fabsf(normal->x) * (box.right - box.left) + fabsf(normal->y) * (box.bottom - box.top) +
                                     fabsf(quad->across.x * normal->x + quad->across.y * normal->y) * whole.width +
                                     fabsf(quad->down.x * normal->x + quad->down.y * normal->y) * whole.height;
    }
    return overlaps;
}

/// A layer that is being searched.
typedef struct layer_search {
    trp_query query;
    trp_features features;
    const trp_gpu_mapping *mapping;
} layer_search;

static bool is_hit(const layer_search *in, const trp_instance *instance, const trp_probe *at) {
    const trp_snapshot *scene = in->query.scene;
    const trp_quad quad = trp_quad_of(&scene->streams, in->features, in->mapping, instance);
    const trp_crop *crop = scene->table->crops.items[quad.frame_index];
    if (crop == NULL || instance->look.opacity == 0 || trp_frame_is_on(scene->table, quad.frame, at->target)) {
        return false;
    }
    return at->is_point ? is_at_point(crop, &quad, at) : overlaps_box(&quad, at->pixels);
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
        if (is_hit(in, &instance, at)) {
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
    if (!is_hit(tiles->in, &instance, tiles->at)) {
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

static trp_result search(const trp_view *view, const trp_projection *projection, trp_probe at, trp_findings *found) {
    const trp_snapshot snapshot = trp_scene_snapshot(view->scene);
    const trp_rect area = projection->area;
    at.pixels = (trp_bounds){fmaxf(at.pixels.left, (float)area.x), fmaxf(at.pixels.top, (float)area.y),
                             fminf(at.pixels.right, (float)(area.x + area.width)),
                             fminf(at.pixels.bottom, (float)(area.y + area.height))};
    trp_layer_filter filter;
    trp_layer_filter_begin(&filter, view);
    trp_layer_projection projected = {0};
    for (size_t i = snapshot.layer_count; i > 0 && area.width > 0 && !is_done(&at, found); i--) {
        const uint16_t index = snapshot.back_to_front[i - 1];
        trp_layer_state *layer = &snapshot.layers[index];
        if (layer->living > 0 && layer->desc.opacity > 0 && trp_layer_filter_shows(&filter, index, &layer->desc)) {
            trp_project_layer(projection, &layer->desc, &projected);
            const layer_search in = {trp_query_of(&snapshot, layer, projected.bounds),
                                     layer->features | trp_projection_features(projection), &projected.mapping};
            TRP_TRY(search_layer(view->scene, &in, &at, found));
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
    const trp_result result = search(view, projection, at, found);
    identify_hits(&view->scene->store, found);
    return result;
}
