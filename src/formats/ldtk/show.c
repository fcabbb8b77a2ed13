#include "formats/ldtk/show.h"

#include "formats/ldtk/backdrop.h"
#include "formats/ldtk/looks.h"

static trp_tile_grid grid_of(const trp_ldtk_layer *layer) {
    const int32_t side = trp_ldtk_scaled_side(layer);
    return (trp_tile_grid){.cell = {side, side}};
}

// A rule may put tiles outside the layer.
static trp_rect cells_of(const trp_ldtk_layer *layer) {
    trp_point first = {0};
    trp_point end = {TRP_MAX(layer->cells.width, 1), TRP_MAX(layer->cells.height, 1)};
    for (size_t i = 0; i < layer->tile_count; i++) {
        const trp_point cell = layer->tiles[i].cell;
        first = (trp_point){TRP_MIN(first.x, cell.x), TRP_MIN(first.y, cell.y)};
        end = (trp_point){TRP_MAX(end.x, cell.x + 1), TRP_MAX(end.y, cell.y + 1)};
    }
    return (trp_rect){first.x, first.y, end.x - first.x, end.y - first.y};
}

// A layer with no tiles has a tilemap too, for the host to fill.
static void show_planes(trp_builder *builder, trp_layer_number number, const trp_ldtk_layer *layer) {
    const trp_place place = {builder->loader, .key = "layer", .name = layer->node->name, .fault = TRP_ERROR_FORMAT};
    trp_cells *planes[TRP_LDTK_PLANES] = {trp_builder_new_cells(builder)};
    for (size_t i = 0; i < layer->tile_count && !trp_builder_failed(builder); i++) {
        const trp_ldtk_tile *tile = &layer->tiles[i];
        if (tile->plane < TRP_LDTK_PLANES) {
            trp_cells **plane = &planes[tile->plane];
            *plane = *plane != NULL ? *plane : trp_builder_new_cells(builder);
            trp_builder_write_cells(builder, &place, *plane,
                                    (trp_tile_block){{tile->cell.x, tile->cell.y, 1, 1}, .fill = tile->tile});
        }
    }
    trp_tilemap_desc desc = trp_tilemap_desc_default();
    desc.grid = grid_of(layer);
    desc.cells = cells_of(layer);
    desc.filter = trp_builder_filter(builder, false, TRP_FILTER_NEAREST);
    for (size_t i = 0; i < TRP_LDTK_PLANES && planes[i] != NULL; i++) {
        trp_builder_add_tilemap(builder, number, desc, planes[i], layer->node);
    }
}

static void show_layer(trp_builder *builder, const trp_ldtk_layer *layer) {
    const trp_layer_number number = trp_builder_add_layer(builder, layer->node, layer->desc);
    if (layer->tileset != NULL && trp_ldtk_scaled_side(layer) > 0) {
        show_planes(builder, number, layer);
    }
    for (size_t i = 0; i < layer->tile_count; i++) {
        if (layer->tiles[i].plane == TRP_LDTK_PLANES) {
            trp_actor_desc actor = trp_ldtk_tile_actor(layer, &layer->tiles[i]);
            actor.filter = trp_builder_filter(builder, false, TRP_FILTER_NEAREST);
            trp_builder_add_actor(builder, number, &actor, NULL);
        }
    }
}

// Layers may differ in their grids, and a game most often asks about that of its IntGrid.
static const trp_ldtk_layer *main_layer(const trp_ldtk_level *level) {
    const trp_ldtk_layer *best = NULL;
    int best_rank = 0;
    for (size_t i = 0; i < level->layer_count; i++) {
        const trp_ldtk_layer *layer = &level->layers[i];
        const int rank = layer->scale != 1 ? 0 : layer->values != NULL ? 3 : layer->tileset != NULL ? 2 : 1;
        best = rank > best_rank ? layer : best;
        best_rank = TRP_MAX(rank, best_rank);
    }
    return best;
}

void trp_ldtk_show(trp_builder *builder, const trp_node *layout) {
    const trp_ldtk_level *level = trp_builder_data(layout);
    builder->framing = (trp_framing){
        .size = level->size,
        .center = {layout->size.x / 2, layout->size.y / 2},
        .bounds = {0, 0, layout->size.x, layout->size.y},
        .background = level->color,
    };
    const trp_ldtk_layer *gridded = main_layer(level);
    if (gridded != NULL) {
        builder->framing.grid = grid_of(gridded);
        builder->framing.cells = (trp_rect){0, 0, gridded->cells.width, gridded->cells.height};
    }
    if (level->backdrop != NULL) {
        trp_ldtk_show_backdrop(builder, level->backdrop);
    }
    for (size_t i = level->layer_count; i > 0 && !trp_builder_failed(builder); i--) {
        show_layer(builder, &level->layers[i - 1]);
    }
}
