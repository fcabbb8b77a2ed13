#include "tiles/lifting.h"

#include "scene/actors.h"
#include "scene/cursor.h"
#include "scene/edits.h"
#include "tiles/kinds.h"
#include "tiles/overview.h"
#include "tiles/sprites.h"

/// An actor that was a cell's tile.
typedef struct lifted {
    trp_map_node node;
    trp_link link;
    trp_actor handle; ///< The cell's, which the host goes on using.
    trp_actor own;    ///< The store's.
    trp_tilemap_state *map;
    trp_point cell;
} lifted;

_Static_assert((uint64_t)TRP_MAX_TILE_CHUNKS *TRP_CHUNK_CELLS <= (uint64_t)1 << 31, "a handle's low half names a cell");

// The high half changes when the chunk's number is reused, and when a cell that was lifted is set.
trp_actor trp_cell_handle(const trp_tiles *tiles, const trp_tile_chunk *chunk, uint32_t place) {
    const uint32_t generation = tiles->chunks.handles.entries[chunk->number].generation +
                                (chunk->generations != NULL ? chunk->generations[place] * 0x9e3779b9U : 0);
    return (trp_actor){(uint64_t)generation << 32 | TRP_CELL_HANDLE | (chunk->number * TRP_CHUNK_CELLS + place)};
}

// Null unless the handle is that of a tile which its cell draws.
static trp_tile_chunk *chunk_of(const trp_tiles *tiles, trp_actor cell, uint32_t *place) {
    const uint32_t number = (uint32_t)(cell.id % TRP_CELL_HANDLE) / TRP_CHUNK_CELLS;
    trp_tile_chunk *chunk = number < tiles->chunks.handles.slot_count ? tiles->chunks.items[number] : NULL;
    *place = (uint32_t)(cell.id % TRP_CHUNK_CELLS);
    return chunk != NULL && trp_cell_draws(chunk->kinds[*place]) && trp_cell_handle(tiles, chunk, *place).id == cell.id
               ? chunk
               : NULL;
}

static lifted *lifted_of(const trp_tiles *tiles, trp_actor cell) {
    trp_map_node *node = trp_map_find(&tiles->lifted, (trp_bytes){&cell, sizeof cell});
    return node != NULL ? TRP_OWNER(node, lifted, node) : NULL;
}

uint32_t trp_lifting_find(const trp_scene *scene, trp_actor cell, trp_vec2 *corner) {
    const lifted *actor = lifted_of(scene->tiles, cell);
    if (actor != NULL) {
        return trp_store_slot(&scene->store, actor->own);
    }
    uint32_t place = 0;
    const trp_tile_chunk *chunk = chunk_of(scene->tiles, cell, &place);
    if (chunk == NULL) {
        return TRP_NONE;
    }
    *corner = trp_lattice_corner(&chunk->owner->desc.grid, trp_chunk_cell(chunk, place));
    return chunk->owner->kinds.items[chunk->kinds[place]].model;
}

static trp_result make_room(trp_scene *scene, trp_tile_chunk *chunk) {
    TRP_TRY(trp_actors_reserve(scene, 1));
    TRP_TRY(trp_store_require(&scene->store, scene->allocator, TRP_COLUMN_CELLS));
    TRP_TRY(trp_layer_reserve(&scene->layers.items[chunk->owner->layer], scene->allocator, 2));
    TRP_TRY(trp_cursor_reserve(scene, 1));
    if (chunk->generations == NULL) {
        chunk->generations = trp_allocate_zeroed(scene->allocator, TRP_CHUNK_CELLS, sizeof *chunk->generations);
    }
    return chunk->generations != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

static uint32_t copy_model(trp_scene *scene, const trp_tilemap_state *map, uint32_t model, trp_point cell) {
    uint32_t slot = 0;
    trp_edit_add_copies(scene, model, &slot, 1);
    trp_edit_detail(scene, slot, TRP_DETAIL_ANY);
    trp_edit_join(scene, slot, map->layer, trp_cell_birth(map, cell));
    trp_tracks_share(&scene->store, &slot, 1);
    scene->store.positions[slot] = trp_sum_of(scene->store.positions[model], trp_lattice_corner(&map->desc.grid, cell));
    trp_edit_mark_whole(&scene->store, slot);
    trp_edit_user_data(scene, slot, scene->store.user_data[model]);
    trp_cursor_retime(scene, slot);
    return slot;
}

trp_result trp_lifting_lift(trp_scene *scene, trp_actor cell) {
    trp_tiles *tiles = scene->tiles;
    uint32_t place = 0;
    trp_tile_chunk *chunk = chunk_of(tiles, cell, &place);
    if (chunk == NULL) {
        return TRP_OK;
    }
    TRP_TRY(make_room(scene, chunk));
    lifted *actor = TRP_NEW(scene->allocator, lifted);
    if (actor == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_tilemap_state *map = chunk->owner;
    *actor = (lifted){.handle = cell, .map = map, .cell = trp_chunk_cell(chunk, place)};
    if (trp_map_insert(&tiles->lifted, scene->allocator, &actor->node, (trp_bytes){&actor->handle, sizeof cell}) !=
        TRP_OK) {
        trp_free(scene->allocator, actor);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_list_append(&map->lifted, &actor->link);
    trp_kinds_follow_layer(scene, map);
    const uint32_t slot = copy_model(scene, map, map->kinds.items[chunk->kinds[place]].model, actor->cell);
    actor->own = trp_store_handle(&scene->store, slot);
    scene->store.cells[slot] = cell;
    chunk->kinds[place] |= TRP_CELL_LIFTED;
    trp_tile_sprites_touch(tiles, chunk);
    trp_overview_touch(map, (trp_rect){actor->cell.x, actor->cell.y, 1, 1});
    return TRP_OK;
}

void trp_lifting_forget(trp_scene *scene, trp_actor cell) {
    lifted *actor = lifted_of(scene->tiles, cell);
    trp_map_remove(&scene->tiles->lifted, &actor->node);
    trp_list_remove(&actor->map->lifted, &actor->link);
    trp_free(scene->allocator, actor);
}

void trp_lifting_destroy_actors(trp_scene *scene, trp_tilemap_state *map) {
    while (map->lifted.first != NULL) {
        trp_actors_remove(scene, trp_store_slot(&scene->store, TRP_OWNER(map->lifted.first, lifted, link)->own));
    }
}

trp_result trp_actor_get_cell(const trp_scene *scene, trp_actor actor, trp_tilemap *tilemap, trp_point *cell) {
    TRP_TRY(trp_scene_find_actor(scene, actor, &(uint32_t){0}));
    TRP_NEED(tilemap);
    TRP_NEED(cell);
    if (!trp_is_cell(actor)) {
        return TRP_FAIL(TRP_ERROR_NOT_FOUND, "the actor did not come from a cell");
    }
    uint32_t place = 0;
    const trp_tile_chunk *chunk = chunk_of(scene->tiles, actor, &place);
    const lifted *former = lifted_of(scene->tiles, actor);
    *tilemap = (chunk != NULL ? chunk->owner : former->map)->handle;
    *cell = chunk != NULL ? trp_chunk_cell(chunk, place) : former->cell;
    return TRP_OK;
}
