#include "formats/ldtk/tiles.h"

#include "formats/common/memo.h"
#include "formats/ldtk/looks.h"
#include "formats/ldtk/stacking.h"
#include "formats/ldtk/tilesets.h"
#include <math.h>

enum { FLIP_X = 1, FLIP_Y = 2 };

typedef struct reading {
    trp_ldtk_project *project;
    trp_ldtk_layer *layer;
    trp_ldtk_tile *tiles;
    trp_ldtk_stacking stacking;
    TRP_ARRAY(trp_ldtk_look) looks;
    trp_map numbers; ///< Of those looks.
    size_t lost_count;
} reading;

// Old files have only the place in the image, so that is what counts. False if the image has no such tile.
static bool read_id(const trp_ldtk_tileset *tileset, const trp_field *tile, uint32_t *id) {
    const trp_field source = trp_json_at(tile, "src");
    trp_frame_index frame = 0;
    if (!trp_field_exists(source) && trp_json_has(tile, "t")) {
        *id = (uint32_t)trp_field_at_least(trp_json_at(tile, "t"), 0, 0);
        return trp_ldtk_find_frame(tileset, *id, &frame);
    }
    double corner[2];
    if (!trp_ldtk_numbers(source, 2, corner)) {
        return false;
    }
    const double column = (corner[0] - tileset->padding) / (tileset->side + tileset->spacing);
    const double row = (corner[1] - tileset->padding) / (tileset->side + tileset->spacing);
    if (column != floor(column) || row != floor(row)) {
        trp_complain(&source.place, "%.15g, %.15g is not the corner of a tile in \"%.200s\"", corner[0], corner[1],
                     tileset->node->name);
        return false;
    }
    const bool inside = column >= 0 && column < tileset->cells.width && row >= 0 && row < tileset->cells.height;
    *id = inside ? (uint32_t)(row * tileset->cells.width + column) : 0;
    return inside && trp_ldtk_find_frame(tileset, *id, &frame);
}

static trp_tile number_of(reading *state, trp_ldtk_look look) {
    const trp_ldtk_look plain = trp_ldtk_plain_look(state->layer, look.id);
    if (look.shift.x == plain.shift.x && look.shift.y == plain.shift.y && look.opacity == 1) {
        return look.id + 1;
    }
    trp_loader *loader = state->project->loader;
    const trp_bytes key = {&look, sizeof look};
    trp_tile *number = trp_recall(&state->numbers, key);
    if (number == NULL && (number = trp_remember(loader, &state->numbers, key, sizeof *number)) != NULL) {
        TRP_APPEND(loader, state->looks, look);
        *number = trp_ldtk_tile_count(state->layer->tileset) + (trp_tile)state->looks.count;
    }
    return number != NULL ? *number : 0;
}

// A tile belongs to the nearest cell. One of another size than the cell is flipped about the cell's middle.
static int32_t place_along(const trp_ldtk_layer *layer, float pixel, bool flipped, float *shift) {
    const int32_t cell = (int32_t)floor((double)pixel / layer->side + 0.5);
    const float within = flipped ? (float)(layer->side - layer->tileset->side) - *shift : *shift;
    *shift = pixel - (float)(cell * layer->side) + within;
    return cell;
}

static void read_tile(reading *state, const trp_field *item) {
    trp_ldtk_layer *layer = state->layer;
    uint32_t id = 0;
    if (!trp_json_need_object(*item) || !read_id(layer->tileset, item, &id)) {
        state->lost_count++;
        return;
    }
    const trp_vec2 pixel = trp_ldtk_pair(trp_json_at(item, "px"));
    const uint32_t flips = (uint32_t)trp_field_at_least(trp_json_at(item, "f"), 0, 0);
    trp_ldtk_look look = trp_ldtk_plain_look(layer, id);
    look.opacity = trp_ldtk_fraction(trp_json_at(item, "a"), 0, 1);
    trp_ldtk_tile *tile = &state->tiles[layer->tile_count++];
    tile->cell.x = place_along(layer, pixel.x, (flips & FLIP_X) != 0, &look.shift.x);
    tile->cell.y = place_along(layer, pixel.y, (flips & FLIP_Y) != 0, &look.shift.y);
    tile->tile = number_of(state, look) | ((flips & FLIP_X) != 0 ? TRP_TILE_FLIP_X : 0) |
                 ((flips & FLIP_Y) != 0 ? TRP_TILE_FLIP_Y : 0);
    tile->plane = TRP_LDTK_PLANES;
    if (trp_ldtk_scaled_side(layer) > 0) {
        trp_ldtk_stack(&state->stacking, tile, look.shift);
    }
}

static void read_list(reading *state, const trp_field *list) {
    TRP_JSON_EACH(item, list) {
        if (trp_builder_failed(state->project->builder)) {
            return;
        }
        read_tile(state, &item);
    }
}

static size_t count_of(trp_field list) {
    return trp_json_list(list) ? trp_json_count(list) : 0;
}

void trp_ldtk_read_tiles(trp_ldtk_project *project, const trp_field *instance, trp_ldtk_layer *layer) {
    const trp_field automatic = trp_json_at(instance, "autoLayerTiles");
    const trp_field painted = trp_json_at(instance, "gridTiles");
    const size_t count = count_of(automatic) + count_of(painted);
    const char *key = trp_json_has(instance, "overrideTilesetUid") ? "overrideTilesetUid" : "__tilesetDefUid";
    layer->tileset = trp_ldtk_use_tileset(project, trp_json_at(instance, key), count > 0);
    if (layer->tileset == NULL || count == 0) {
        return;
    }
    reading state = {project, layer, trp_builder_allocate(project->builder, count, sizeof *state.tiles),
                     .stacking = {project->loader, layer}};
    read_list(&state, &automatic);
    read_list(&state, &painted);
    layer->tiles = state.tiles;
    layer->looks = trp_builder_copy(project->builder, state.looks.items, state.looks.count, sizeof *layer->looks);
    layer->look_count = state.looks.count;
    if (state.lost_count > 0 && !trp_builder_failed(project->builder)) {
        trp_warn(&instance->place, "tiles that lie outside the image of \"%.200s\", and are left out: %zu",
                 layer->tileset->node->name, state.lost_count);
    }
    trp_map_free(&state.numbers, &project->loader->options.read.allocator);
    trp_map_free(&state.stacking.latest, &project->loader->options.read.allocator);
}
