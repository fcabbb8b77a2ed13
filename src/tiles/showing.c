#include "tiles/showing.h"

#include "base/rect.h"
#include "tiles/kinds.h"
#include "tiles/lifting.h"
#include "tiles/overview.h"
#include "tiles/sprites.h"

static trp_tilemap_state *map_at(trp_link *link) {
    return TRP_OWNER(link, trp_tilemap_state, link);
}

void trp_tiles_measure(trp_scene *scene, trp_layer_state *layer) {
    trp_layer_tiles *all = &layer->tiles;
    *all = (trp_layer_tiles){all->tilemaps, .cell_area = INFINITY, .texel = INFINITY};
    for (trp_link *link = all->tilemaps.first; link != NULL; link = link->next) {
        trp_tilemap_state *map = map_at(link);
        trp_kinds_measure(scene, map);
        const trp_vec2 brick = trp_lattice_brick(&map->desc.grid);
        all->count += map->cells.filled;
        all->cell_area = fminf(all->cell_area, brick.x * brick.y);
        all->texel = fminf(all->texel, map->texel);
        all->unreadable |= map->unreadable;
    }
    // Until an image arrives, tiles are taken to fill their cells with texels of about one unit.
    all->texel = isfinite(all->texel) ? all->texel : fminf(sqrtf(all->cell_area) / TRP_TILE_CHUNK_SIDE, 1);
}

static void begin_pass(trp_scene *scene) {
    scene->tiles->passes += !scene->tiles->pass_is_open;
    scene->tiles->pass_is_open = true;
    trp_tile_sprites_follow_models(scene);
}

trp_result trp_tiles_show(trp_scene *scene, const trp_layer_state *layer, trp_bounds bounds, trp_detail detail) {
    begin_pass(scene);
    for (trp_link *link = layer->tiles.tilemaps.first; link != NULL; link = link->next) {
        trp_tilemap_state *map = map_at(link);
        if (map->occupied.width > 0) {
            TRP_TRY(detail == TRP_DETAIL_TILES ? trp_tile_sprites_show(scene, map, bounds)
                                               : trp_overview_show(scene, map, bounds, detail));
        }
    }
    return TRP_OK;
}

void trp_tiles_end_pass(trp_scene *scene) {
    if (scene->tiles->pass_is_open) {
        trp_tile_sprites_settle(scene);
        trp_overview_settle(scene);
        trp_bindings_sweep(&scene->bindings);
        scene->tiles->pass_is_open = false;
    }
}

static trp_result visit_chunk(const trp_scene *scene, const trp_tile_chunk *chunk, trp_rect part,
                              trp_result (*visit)(void *context, const trp_tile_sighting *tile), void *context) {
    const trp_tilemap_state *map = chunk->owner;
    for (int32_t i = 0; i < part.width * part.height; i++) {
        const trp_point cell = {part.x + i % part.width, part.y + i / part.width};
        const uint32_t place = trp_chunk_place(cell);
        if (trp_cell_draws(chunk->kinds[place])) {
            const uint32_t model = map->kinds.items[chunk->kinds[place]].model;
            const trp_vec2 position =
                trp_sum_of(scene->store.positions[model], trp_lattice_corner(&map->desc.grid, cell));
            TRP_TRY(visit(context, &(trp_tile_sighting){trp_cell_handle(scene->tiles, chunk, place), model, position,
                                                        trp_cell_birth(map, cell)}));
        }
    }
    return TRP_OK;
}

trp_result trp_tiles_visit(const trp_scene *scene, const trp_layer_state *layer, trp_bounds bounds,
                           trp_result (*visit)(void *context, const trp_tile_sighting *tile), void *context) {
    for (trp_link *link = layer->tiles.tilemaps.first; link != NULL; link = link->next) {
        const trp_rect cells = trp_cells_reaching(map_at(link), bounds);
        trp_chunk_walk walk = trp_cells_walk(&map_at(link)->cells, cells);
        for (const trp_tile_chunk *chunk = NULL; (chunk = trp_chunk_walk_next(&walk)) != NULL;) {
            TRP_TRY(visit_chunk(scene, chunk, trp_rect_overlap(trp_chunk_area(chunk), cells), visit, context));
        }
    }
    return TRP_OK;
}
