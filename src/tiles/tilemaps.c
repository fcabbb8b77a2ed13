#include "tiles/tilemaps.h"

#include "base/rect.h"
#include "scene/properties.h"
#include "tiles/kinds.h"
#include "tiles/lifting.h"
#include "tiles/overview.h"
#include "tiles/sprites.h"

enum { FARTHEST_CELL = 1 << 26 };

static void follow_layers(trp_scene *scene) {
    trp_tiles *tiles = scene->tiles;
    uint32_t slot = 0;
    for (trp_tilemap_state *map = NULL;
         tiles->layers_version != scene->layers_version && (map = trp_pool_next(&tiles->tilemaps, &slot)) != NULL;) {
        trp_kinds_follow_layer(scene, map);
    }
    tiles->layers_version = scene->layers_version;
}

static void compact(trp_scene *scene, const uint32_t *moves) {
    uint32_t slot = 0;
    for (trp_tilemap_state *map = NULL; (map = trp_pool_next(&scene->tiles->tilemaps, &slot)) != NULL;) {
        for (size_t i = 1; i < map->kinds.count; i++) {
            map->kinds.items[i].model = moves[map->kinds.items[i].model];
        }
    }
    trp_tile_sprites_compact(scene->tiles, moves);
    trp_overview_compact(scene->tiles, moves);
}

void trp_tilemaps_remove_chunk(trp_scene *scene, trp_tilemap_state *map, trp_tile_chunk *chunk) {
    trp_pool *chunks = &scene->tiles->chunks;
    trp_tile_sprites_drop(scene, chunk);
    if (chunk->owner != NULL) {
        trp_pool_remove(chunks, trp_handles_id(&chunks->handles, chunk->number));
    }
    trp_cells_remove(&map->cells, scene->allocator, chunk);
}

// The bindings need a sweep afterwards.
static void destroy(trp_scene *scene, trp_tilemap_state *map) {
    trp_lifting_destroy_actors(scene, map);
    trp_overview_drop(scene, map);
    while (map->cells.chunks.last != NULL) {
        trp_tilemaps_remove_chunk(scene, map, TRP_OWNER(map->cells.chunks.last, trp_tile_chunk, link));
    }
    trp_kinds_shorten(scene, map, 0);
    trp_list_remove(&scene->layers.items[map->layer].tiles.tilemaps, &map->link);
    trp_pool_remove(&scene->tiles->tilemaps, map->handle.id);
    trp_overview_free(&map->overview, scene->allocator);
    trp_kinds_free(map, scene->allocator);
    trp_cells_free(&map->cells, scene->allocator);
    trp_free(scene->allocator, map);
}

static void free_tiles(trp_scene *scene) {
    trp_tiles *tiles = scene->tiles;
    uint32_t slot = 0;
    for (trp_tilemap_state *map = NULL; (map = trp_pool_next(&tiles->tilemaps, &slot)) != NULL;) {
        destroy(scene, map);
    }
    trp_pool_free(&tiles->tilemaps, scene->allocator);
    trp_pool_free(&tiles->chunks, scene->allocator);
    trp_map_free(&tiles->lifted, scene->allocator);
    trp_free(scene->allocator, tiles->sums.items);
    trp_free(scene->allocator, tiles->strokes.items);
    trp_free(scene->allocator, tiles);
    scene->tiles = NULL;
}

static trp_result make_room(trp_scene *scene) {
    static const trp_tile_calls calls = {trp_lifting_find, trp_lifting_lift, trp_lifting_forget,
                                         follow_layers,    compact,          free_tiles};
    if (scene->tiles == NULL) {
        trp_tiles *tiles = TRP_NEW(scene->allocator, trp_tiles);
        if (tiles == NULL) {
            return TRP_ERROR_OUT_OF_MEMORY;
        }
        tiles->tilemaps.handles = trp_handles_begin((uintptr_t)&tiles->tilemaps);
        tiles->chunks.handles = trp_handles_begin((uintptr_t)&tiles->chunks);
        scene->tiles = tiles;
        scene->tile_calls = &calls;
    }
    return trp_pool_reserve(&scene->tiles->tilemaps, scene->allocator);
}

trp_tilemap_desc trp_tilemap_desc_default(void) {
    return (trp_tilemap_desc){.tint = {255, 255, 255}};
}

static bool is_span(int32_t first, int32_t count) {
    return count > 0 && first >= -FARTHEST_CELL && count <= FARTHEST_CELL - (int64_t)first;
}

// Fills in the default cells.
static trp_result check_desc(const trp_scene *scene, trp_tilemap_desc *desc, uint16_t *layer) {
    TRP_TRY(trp_lattice_check(&desc->grid));
    trp_sprite look = trp_sprite_default();
    look.layer = desc->layer;
    look.depth = desc->depth;
    look.blend = desc->blend;
    look.filter = desc->filter;
    TRP_TRY(trp_properties_check(scene, &look, layer));
    const trp_rect given = desc->cells;
    if ((given.x | given.y | given.width | given.height) == 0) {
        desc->cells = TRP_DEFAULT_CELLS;
    } else if (!is_span(given.x, given.width) || !is_span(given.y, given.height)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a tilemap needs some cells, within %d of (0, 0)", FARTHEST_CELL);
    }
    return trp_lattice_ranks(desc->cells) + scene->latest_birth < (uint64_t)1 << 63
               ? TRP_OK
               : TRP_FAIL(TRP_ERROR_LIMIT, "the scene has had too many tilemaps this large to keep them in order");
}

static trp_result create(trp_scene *scene, trp_tilemap_desc desc, trp_tilemap_state **made) {
    uint16_t layer = 0;
    TRP_TRY(check_desc(scene, &desc, &layer));
    TRP_TRY(make_room(scene));
    trp_tilemap_state *map = *made = TRP_NEW(scene->allocator, trp_tilemap_state);
    if (map == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    desc.sheet = NULL;
    *map = (trp_tilemap_state){.layer = layer, .desc = desc, .first_birth = trp_scene_next_birth(scene)};
    map->handle.id = trp_pool_add(&scene->tiles->tilemaps, map);
    scene->latest_actor_birth = scene->latest_birth += trp_lattice_ranks(desc.cells);
    trp_list_append(&scene->layers.items[layer].tiles.tilemaps, &map->link);
    trp_kinds_follow_layer(scene, map);
    return TRP_OK;
}

trp_result trp_tilemaps_take_in(trp_scene *scene, trp_tilemap_state *map) {
    trp_pool *chunks = &scene->tiles->chunks;
    trp_kinds_follow_layer(scene, map);
    TRP_TRY(trp_kinds_complete(scene, map));
    for (trp_link *link = map->cells.chunks.last; link != NULL; link = link->previous) {
        trp_tile_chunk *chunk = TRP_OWNER(link, trp_tile_chunk, link);
        if (chunk->owner != NULL) {
            break;
        }
        TRP_TRY(trp_handles_in_use(&chunks->handles) < TRP_MAX_TILE_CHUNKS ? trp_pool_reserve(chunks, scene->allocator)
                                                                           : trp_cells_refuse());
        chunk->number = trp_handle_slot(trp_pool_add(chunks, chunk));
        chunk->owner = map;
        map->occupied = trp_rect_union(map->occupied, trp_chunk_area(chunk));
    }
    return TRP_OK;
}

trp_result trp_tilemaps_adopt(trp_scene *scene, const trp_tilemap_desc *desc, trp_cells *cells,
                              trp_tile_library library, trp_tilemap *tilemap) {
    trp_tilemap_state *map = NULL;
    trp_result result = create(scene, *desc, &map);
    if (result != TRP_OK) {
        trp_cells_free(cells, scene->allocator);
        return result;
    }
    map->cells = *cells;
    map->library = library;
    *cells = (trp_cells){0};
    result = desc->sheet != NULL ? trp_kinds_define(scene, map, 1, 0, &(trp_tile_desc){desc->sheet}) : TRP_OK;
    result = result == TRP_OK ? trp_tilemaps_take_in(scene, map) : result;
    result == TRP_OK ? (void)(*tilemap = map->handle) : destroy(scene, map);
    trp_bindings_sweep(&scene->bindings);
    return result;
}

trp_result trp_tilemap_create(trp_scene *scene, const trp_tilemap_desc *desc, trp_tilemap *tilemap) {
    TRP_NEED(scene);
    TRP_NEED(desc);
    TRP_NEED(tilemap);
    return trp_tilemaps_adopt(scene, desc, &(trp_cells){0}, (trp_tile_library){0}, tilemap);
}

trp_result trp_tilemaps_find(const trp_scene *scene, trp_tilemap tilemap, trp_tilemap_state **map) {
    if (scene == NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "the scene is null");
    }
    *map = scene->tiles != NULL ? trp_pool_find(&scene->tiles->tilemaps, tilemap.id) : NULL;
    return *map != NULL ? TRP_OK
                        : TRP_FAIL(TRP_ERROR_DISPOSED, "the tilemap is null, was destroyed, or is another scene's");
}

trp_result trp_tilemap_destroy(trp_scene *scene, trp_tilemap tilemap) {
    trp_tilemap_state *map = NULL;
    TRP_TRY(trp_tilemaps_find(scene, tilemap, &map));
    destroy(scene, map);
    trp_bindings_sweep(&scene->bindings);
    return TRP_OK;
}

trp_result trp_tilemap_get_info(const trp_scene *scene, trp_tilemap tilemap, trp_tilemap_info *info) {
    trp_tilemap_state *map = NULL;
    TRP_TRY(trp_tilemaps_find(scene, tilemap, &map));
    TRP_NEED(info);
    const size_t numbers = map->cells.chunks.count * (sizeof(trp_handle_entry) + sizeof(void *));
    *info = (trp_tilemap_info){map->desc.grid, map->desc.cells, map->desc.layer, map->cells.filled,
                               trp_cells_bytes(&map->cells) + numbers};
    return TRP_OK;
}

trp_result trp_tilemap_define(trp_scene *scene, trp_tilemap tilemap, trp_tile first, uint32_t count,
                              const trp_tile_desc *desc) {
    trp_tilemap_state *map = NULL;
    TRP_TRY(trp_tilemaps_find(scene, tilemap, &map));
    TRP_NEED(desc);
    trp_kinds_follow_layer(scene, map);
    const trp_result result = trp_kinds_define(scene, map, first, count, desc);
    trp_bindings_sweep(&scene->bindings);
    return result;
}
