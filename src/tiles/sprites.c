#include "tiles/sprites.h"

#include "scene/actors.h"
#include "scene/edits.h"
#include "tiles/residents.h"

static trp_chunk_sprites *sprites_at(trp_link *link) {
    return TRP_OWNER(link, trp_chunk_sprites, resident.link);
}

void trp_tile_sprites_touch(trp_tiles *tiles, const trp_tile_chunk *chunk) {
    if (chunk->sprites != NULL && !chunk->sprites->is_stale) {
        chunk->sprites->is_stale = true;
        tiles->stale_chunks++;
    }
}

void trp_tile_sprites_follow_models(trp_scene *scene) {
    trp_tiles *tiles = scene->tiles;
    for (trp_link *link = tiles->sprites.list.first; link != NULL && tiles->model_edits != scene->model_edits;
         link = link->next) {
        trp_tile_sprites_touch(tiles, sprites_at(link)->chunk);
    }
    tiles->model_edits = scene->model_edits;
}

void trp_tile_sprites_drop(trp_scene *scene, trp_tile_chunk *chunk) {
    trp_chunk_sprites *sprites = chunk->sprites;
    if (sprites == NULL) {
        return;
    }
    for (size_t place = 0; place < TRP_CHUNK_CELLS; place++) {
        trp_actors_remove(scene, sprites->slots[place]);
    }
    scene->tiles->stale_chunks -= sprites->is_stale;
    trp_residents_remove(&scene->tiles->sprites, &sprites->resident);
    trp_free(scene->allocator, sprites);
    chunk->sprites = NULL;
}

static trp_result make_room(trp_scene *scene, const trp_tile_chunk *chunk) {
    size_t more = 0;
    for (size_t place = 0; place < TRP_CHUNK_CELLS; place++) {
        more += trp_cell_draws(chunk->kinds[place]) && chunk->sprites->slots[place] == TRP_NONE;
    }
    const uint32_t most = TRP_MIN(scene->cache->options.limits.actors, (uint32_t)INT32_MAX / 4);
    if (scene->tiles->sprites.used_weight + more > most) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "the tiles in view are over the limit actors of %u", most);
    }
    TRP_TRY(trp_store_reserve_slots(&scene->store, scene->allocator, more));
    return trp_layer_reserve(&scene->layers.items[chunk->owner->layer], scene->allocator, more);
}

static trp_result refresh(trp_scene *scene, const trp_tile_chunk *chunk) {
    const trp_tilemap_state *map = chunk->owner;
    trp_chunk_sprites *sprites = chunk->sprites;
    TRP_TRY(make_room(scene, chunk));
    size_t count = 0;
    for (uint32_t place = 0; place < TRP_CHUNK_CELLS; place++) {
        uint32_t *slot = &sprites->slots[place];
        if (!trp_cell_draws(chunk->kinds[place])) {
            trp_actors_remove(scene, *slot);
            *slot = TRP_NONE;
            continue;
        }
        const trp_point cell = trp_chunk_cell(chunk, place);
        if (*slot == TRP_NONE) {
            *slot = trp_edit_add(scene, map->layer, trp_cell_birth(map, cell), false);
            trp_edit_detail(scene, *slot, TRP_DETAIL_TILES);
            trp_edit_enter(scene, *slot);
        }
        trp_edit_imitate(scene, *slot, map->kinds.items[chunk->kinds[place]].model,
                         trp_lattice_corner(&map->desc.grid, cell));
        count++;
    }
    trp_residents_weigh(&scene->tiles->sprites, &sprites->resident, count);
    sprites->is_stale = false;
    scene->tiles->stale_chunks--;
    return TRP_OK;
}

static trp_result begin(trp_scene *scene, trp_tile_chunk *chunk) {
    trp_chunk_sprites *sprites = TRP_NEW(scene->allocator, trp_chunk_sprites);
    if (sprites == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    memset(sprites->slots, 0xff, sizeof sprites->slots);
    sprites->chunk = chunk;
    chunk->sprites = sprites;
    trp_residents_add(&scene->tiles->sprites, &sprites->resident, scene->tiles->passes);
    trp_tile_sprites_touch(scene->tiles, chunk);
    return TRP_OK;
}

trp_result trp_tile_sprites_show(trp_scene *scene, trp_tilemap_state *map, trp_bounds bounds) {
    trp_chunk_walk walk = trp_cells_walk(&map->cells, trp_cells_reaching(map, bounds));
    for (trp_tile_chunk *chunk = NULL; (chunk = trp_chunk_walk_next(&walk)) != NULL;) {
        if (trp_bounds_meet(trp_reach_of_cells(map, trp_chunk_area(chunk)), bounds)) {
            TRP_TRY(chunk->sprites == NULL ? begin(scene, chunk) : TRP_OK);
            TRP_TRY(chunk->sprites->is_stale ? refresh(scene, chunk) : TRP_OK);
            trp_residents_use(&scene->tiles->sprites, &chunk->sprites->resident, scene->tiles->passes);
        }
    }
    return TRP_OK;
}

void trp_tile_sprites_settle(trp_scene *scene) {
    trp_tiles *tiles = scene->tiles;
    // A stale sprite may name frames that are another's by now, and so reach into the view.
    for (trp_link *link = tiles->sprites.list.first; link != NULL && tiles->stale_chunks > 0;) {
        trp_chunk_sprites *sprites = sprites_at(link);
        link = link->next;
        if (sprites->is_stale) {
            trp_tile_sprites_drop(scene, sprites->chunk);
        }
    }
    for (trp_resident *idle = NULL; (idle = trp_residents_surplus(tiles, &tiles->sprites)) != NULL;) {
        trp_tile_sprites_drop(scene, sprites_at(&idle->link)->chunk);
    }
    tiles->sprites.used_weight = 0;
}

void trp_tile_sprites_compact(const trp_tiles *tiles, const uint32_t *moves) {
    for (trp_link *link = tiles->sprites.list.first; link != NULL; link = link->next) {
        uint32_t *slots = sprites_at(link)->slots;
        for (size_t place = 0; place < TRP_CHUNK_CELLS; place++) {
            slots[place] = trp_moved(moves, slots[place]);
        }
    }
}
