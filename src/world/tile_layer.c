#include "world/tile_layer.h"

#include "world/world.h"

typedef struct held_cells {
    trp_cleanup cleanup;
    trp_cells cells;
    trp_allocator allocator;
} held_cells;

static void free_cells(trp_cleanup *cleanup) {
    held_cells *held = TRP_OWNER(cleanup, held_cells, cleanup);
    trp_cells_free(&held->cells, &held->allocator);
}

trp_cells *trp_builder_new_cells(trp_builder *builder) {
    held_cells *held = trp_loader_allocate(builder->loader, 1, sizeof *held);
    if (held == NULL) {
        return NULL;
    }
    held->allocator = builder->world->read.allocator;
    trp_loader_defer(builder->loader, &held->cleanup, free_cells);
    return &held->cells;
}

// A strip at a time, so that each is read again while it is in the cache.
void trp_builder_write_cells(trp_builder *builder, const trp_place *place, trp_cells *cells, trp_tile_block block) {
    const trp_rect whole = block.area;
    for (int32_t done = 0; cells != NULL && done < whole.height && !trp_builder_failed(builder);
         done += block.area.height) {
        const int32_t y = whole.y + done;
        const int32_t rows = TRP_TILE_CHUNK_SIDE - (int32_t)((uint32_t)y % TRP_TILE_CHUNK_SIDE);
        block.area = (trp_rect){whole.x, y, whole.width, TRP_MIN(rows, whole.height - done)};
        const size_t chunks = cells->chunks.count;
        const size_t most = TRP_MIN(chunks + trp_loader_room(builder->loader) / sizeof(trp_tile_chunk) + 1,
                                    (size_t)TRP_MAX_TILE_CHUNKS);
        const trp_result result = trp_cells_prepare(cells, &builder->world->read.allocator, &block, most);
        if (!trp_loader_claim(builder->loader, cells->chunks.count - chunks, sizeof(trp_tile_chunk)) ||
            !trp_place_check(place, result)) {
            return;
        }
        trp_chunk_walk walk = trp_cells_walk(cells, block.area);
        for (trp_tile_chunk *chunk = NULL; (chunk = trp_chunk_walk_next(&walk)) != NULL;) {
            trp_cells_store(cells, chunk, &block);
        }
        block.tiles = block.tiles != NULL ? block.tiles + (size_t)block.area.height * (size_t)whole.width : NULL;
    }
}

void trp_builder_set_tile_layer(trp_node *node, trp_tile_layer *layer) {
    if (node != NULL) {
        trp_record_of(node)->tiles = layer;
    }
}

trp_tilemap trp_node_tilemap(const trp_node *layer, size_t index) {
    const trp_tile_layer *tiles = layer != NULL ? trp_record_of(layer)->tiles : NULL;
    return tiles != NULL && index < tiles->tilemap_count ? tiles->tilemaps[index].tilemap : (trp_tilemap){0};
}

trp_cell trp_node_cell(const trp_node *layer, trp_point cell) {
    const trp_tile_layer *tiles = layer != NULL ? trp_record_of(layer)->tiles : NULL;
    trp_cell found = {0};
    if (tiles == NULL) {
        return found;
    }
    trp_tile tile = 0;
    trp_actor actor = {0};
    // The host may have destroyed a tilemap, which then leaves both as they are.
    for (size_t i = tiles->tilemap_count; i > 0 && tile == 0; i--) {
        trp_tilemap_get(tiles->scene, tiles->tilemaps[i - 1].tilemap, cell, &tile);
        trp_tilemap_get_actor(tiles->scene, tiles->tilemaps[i - 1].tilemap, cell, &actor);
    }
    tiles->identify(tiles, cell, tile, &found);
    found.actor = actor;
    return found;
}

trp_point trp_world_to_cell(const trp_world *world, trp_vec2 point) {
    return trp_tile_grid_to_cell(world != NULL ? &world->framing.grid : NULL, point);
}

trp_vec2 trp_world_from_cell(const trp_world *world, trp_point cell) {
    return trp_tile_grid_from_cell(world != NULL ? &world->framing.grid : NULL, cell);
}
