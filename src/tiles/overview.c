#include "tiles/overview.h"

#include "base/rect.h"
#include "cache/surfaces.h"
#include "cache/uploads.h"
#include "scene/actors.h"
#include "tiles/brushes.h"
#include "tiles/painting.h"
#include "tiles/residents.h"
#include <float.h>

enum {
    SIDE = 128,           ///< Texels. A smaller one spreads the painting more evenly over a moving camera's frames.
    WEIGHT = 512,         ///< Its pixels on the host and the device take as much as this many sprites.
    MOST_PATCHES = 65536, ///< In one view.
};

typedef struct patch_key {
    int32_t x, y;
    trp_detail detail;
} patch_key;

typedef struct patch {
    trp_resident resident;
    trp_map_node node;
    patch_key key;
    trp_tilemap_state *map;
    trp_rect stale;   ///< The texels that are yet to be painted.
    uint32_t slot;    ///< TRP_NONE while it has had nothing to show.
    trp_entry *entry; ///< Which that sprite leases.
} patch;

static float texel_of(trp_detail detail) {
    return ldexpf(1, (int)detail - TRP_DETAIL_FINEST + TRP_FINEST_EXPONENT);
}

static patch *patch_at(trp_link *link) {
    return TRP_OWNER(link, patch, resident.link);
}

static void destroy_patch(trp_scene *scene, patch *old) {
    trp_actors_remove(scene, old->slot);
    trp_map_remove(&old->map->overview.patches, &old->node);
    trp_residents_remove(&scene->tiles->patches, &old->resident);
    trp_free(scene->allocator, old);
}

void trp_overview_drop(trp_scene *scene, trp_tilemap_state *map) {
    for (trp_link *link = scene->tiles->patches.list.first; link != NULL && map->overview.patches.count > 0;) {
        patch *each = patch_at(link);
        link = link->next;
        if (each->map == map) {
            destroy_patch(scene, each);
        }
    }
    map->overview.edit_count = 0;
}

void trp_overview_touch(trp_tilemap_state *map, trp_rect cells) {
    trp_overview *overview = &map->overview;
    if (overview->patches.count == 0) {
        return;
    }
    if (overview->edit_count < TRP_NOTED_EDITS) {
        overview->edits[overview->edit_count++] = cells;
        return;
    }
    trp_rect *nearest = overview->edits;
    for (trp_rect *edit = overview->edits; edit < overview->edits + TRP_NOTED_EDITS; edit++) {
        nearest = trp_rect_area(trp_rect_union(*edit, cells)) < trp_rect_area(trp_rect_union(*nearest, cells))
                      ? edit
                      : nearest;
    }
    *nearest = trp_rect_union(*nearest, cells);
}

// The texels of a patch that some bounds touch.
static trp_rect texels_in(patch_key key, trp_bounds bounds) {
    const double texel = texel_of(key.detail);
    const double left = fmax(floor(bounds.left / texel) - (double)key.x * SIDE, 0);
    const double top = fmax(floor(bounds.top / texel) - (double)key.y * SIDE, 0);
    const double right = fmin(ceil(bounds.right / texel) - (double)key.x * SIDE, SIDE);
    const double bottom = fmin(ceil(bounds.bottom / texel) - (double)key.y * SIDE, SIDE);
    return left < right && top < bottom
               ? (trp_rect){(int32_t)left, (int32_t)top, (int32_t)(right - left), (int32_t)(bottom - top)}
               : (trp_rect){0};
}

static void hand_out_edits(const trp_tiles *tiles, trp_tilemap_state *map) {
    for (; map->overview.edit_count > 0; map->overview.edit_count--) {
        const trp_bounds bounds = trp_reach_of_cells(map, map->overview.edits[map->overview.edit_count - 1]);
        for (trp_link *link = tiles->patches.list.first; link != NULL; link = link->next) {
            patch *each = patch_at(link);
            each->stale = each->map == map ? trp_rect_union(each->stale, texels_in(each->key, bounds)) : each->stale;
        }
    }
}

static trp_result add_sprite(trp_scene *scene, patch *blank) {
    const trp_tilemap_state *map = blank->map;
    const float texel = texel_of(blank->key.detail);
    trp_actor_desc desc = trp_actor_desc_default();
    desc.source.url = blank->entry->desc.url;
    desc.position =
        (trp_vec2){((float)blank->key.x + 0.5F) * SIDE * texel, ((float)blank->key.y + 0.5F) * SIDE * texel};
    desc.scale = (trp_vec2){texel, texel};
    desc.tint = map->desc.tint;
    desc.blend = map->desc.blend;
    desc.layer = map->desc.layer;
    // No y stands for a whole patch, so it goes behind all that it would sort among.
    desc.depth = map->y_sorted ? nextafterf(map->desc.depth - FLT_MIN, -FLT_MAX) : map->desc.depth;
    return trp_actors_add_sprite(scene, &desc, map->first_birth, blank->key.detail, &blank->slot);
}

// Takes the pixels over.
static trp_result give_picture(trp_scene *scene, patch *blank, uint8_t *rgba) {
    trp_result result = trp_surface_adopt(scene->cache, &(trp_bitmap){{SIDE, SIDE}, 1, rgba}, &blank->entry);
    if (result != TRP_OK) {
        trp_free(scene->allocator, rgba);
        return trp_error_at(result, "a tilemap's overview");
    }
    result = add_sprite(scene, blank);
    trp_cache_release(scene->cache, blank->entry);
    trp_residents_weigh(&scene->tiles->patches, &blank->resident, WEIGHT);
    return result;
}

static bool is_clear(const uint8_t *bytes, size_t count) {
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, count - 1) == 0;
}

static trp_result repaint(trp_scene *scene, patch *stale) {
    const bool is_blank = stale->slot == TRP_NONE;
    const trp_rect part = is_blank ? (trp_rect){0, 0, SIDE, SIDE} : stale->stale;
    const float texel = texel_of(stale->key.detail);
    const size_t stride = (size_t)part.width * 4;
    const trp_easel easel = {((double)stale->key.x * SIDE + part.x) * texel,
                             ((double)stale->key.y * SIDE + part.y) * texel,
                             texel,
                             {part.width, part.height},
                             trp_allocate_zeroed(scene->allocator, (size_t)part.height, stride)};
    trp_result result = easel.rgba != NULL ? trp_paint(scene, stale->map, &easel) : TRP_ERROR_OUT_OF_MEMORY;
    if (result == TRP_OK && is_blank && !is_clear(easel.rgba, stride * SIDE)) {
        return give_picture(scene, stale, easel.rgba);
    }
    if (result == TRP_OK && !is_blank) {
        result = trp_uploads_overwrite(scene->cache, stale->entry, (trp_point){part.x, part.y},
                                       (trp_pixels){easel.rgba, part.width, part.height, stride});
    }
    trp_free(scene->allocator, easel.rgba);
    return result;
}

static trp_result find_patch(trp_scene *scene, trp_tilemap_state *map, patch_key key, patch **found) {
    trp_map_node *node = trp_map_find(&map->overview.patches, (trp_bytes){&key, sizeof key});
    *found = node != NULL ? TRP_OWNER(node, patch, node) : TRP_NEW(scene->allocator, patch);
    if (node != NULL || *found == NULL) {
        return node != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
    }
    patch *made = *found;
    *made = (patch){.key = key, .map = map, .stale = {0, 0, SIDE, SIDE}, .slot = TRP_NONE};
    if (trp_map_insert(&map->overview.patches, scene->allocator, &made->node, (trp_bytes){&made->key, sizeof key}) !=
        TRP_OK) {
        trp_free(scene->allocator, made);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_residents_add(&scene->tiles->patches, &made->resident, scene->tiles->passes);
    return TRP_OK;
}

static trp_result show_patch(trp_scene *scene, trp_tilemap_state *map, patch_key key) {
    patch *shown = NULL;
    TRP_TRY(find_patch(scene, map, key, &shown));
    TRP_TRY(shown->stale.width > 0 ? repaint(scene, shown) : TRP_OK);
    shown->stale = (trp_rect){0};
    trp_residents_use(&scene->tiles->patches, &shown->resident, scene->tiles->passes);
    return TRP_OK;
}

trp_result trp_overview_show(trp_scene *scene, trp_tilemap_state *map, trp_bounds bounds, trp_detail detail) {
    bool changed = false;
    TRP_TRY(trp_brushes_update(scene, map, &changed));
    if (changed || map->overview.y_sorted != map->y_sorted) {
        trp_overview_drop(scene, map);
        map->overview.y_sorted = map->y_sorted;
    }
    hand_out_edits(scene->tiles, map);
    const trp_bounds all = trp_reach_of_cells(map, map->occupied);
    const double side = (double)texel_of(detail) * SIDE;
    const trp_point first = {trp_whole_below(fmaxf(bounds.left, all.left) / side),
                             trp_whole_below(fmaxf(bounds.top, all.top) / side)};
    const int64_t columns = (int64_t)trp_whole_below(fminf(bounds.right, all.right) / side) - first.x + 1;
    const int64_t rows = (int64_t)trp_whole_below(fminf(bounds.bottom, all.bottom) / side) - first.y + 1;
    if (columns > 0 && rows > MOST_PATCHES / columns) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "the view needs more than %d patches of a tilemap's overview", MOST_PATCHES);
    }
    for (int64_t i = 0; columns > 0 && i < columns * rows; i++) {
        TRP_TRY(show_patch(scene, map,
                           (patch_key){first.x + (int32_t)(i % columns), first.y + (int32_t)(i / columns), detail}));
    }
    return TRP_OK;
}

void trp_overview_settle(trp_scene *scene) {
    trp_tiles *tiles = scene->tiles;
    for (trp_resident *idle = NULL; (idle = trp_residents_surplus(tiles, &tiles->patches)) != NULL;) {
        destroy_patch(scene, patch_at(&idle->link));
    }
    tiles->patches.used_weight = 0;
}

void trp_overview_compact(const trp_tiles *tiles, const uint32_t *moves) {
    for (trp_link *link = tiles->patches.list.first; link != NULL; link = link->next) {
        patch_at(link)->slot = trp_moved(moves, patch_at(link)->slot);
    }
}

void trp_overview_free(trp_overview *overview, const trp_allocator *allocator) {
    trp_map_free(&overview->patches, allocator);
    trp_free(allocator, overview->brushes.items);
}
