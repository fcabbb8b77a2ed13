#include "formats/tiled/lookup.h"

#include "base/compare.h"
#include "formats/tiled/tilesets.h"
#include "sheet/definition.h"
#include "world/world.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct picture {
    const trp_image_desc *image; ///< Null if there is none.
    trp_rect rect;
    uint32_t id;
    double seconds; ///< As a step.
} picture;

/// A tile that its tileset describes, or that the map uses.
typedef struct kept_tile {
    size_t tileset;
    picture still;
    const trp_node *node;
    const picture *steps;
    uint32_t step_count;
    bool halts;
    bool in_sheet; ///< The map's sheet has its frame, and its clip if it has one.
    trp_frame_index frame;
} kept_tile;

typedef struct kept_range {
    uint32_t first;
    trp_tileset tileset; ///< Without what lay in the load's memory.
    const trp_image_desc *image;
} kept_range;

struct trp_kept_tiles {
    trp_allocator allocator;
    trp_sheet *sheet;
    trp_size cell;
    kept_range *ranges; ///< In order of `first`.
    kept_tile *tiles;   ///< In order of tileset and id.
    size_t range_count, tile_count;
};

typedef struct kept_layer {
    trp_tile_layer common;
    const trp_kept_tiles *tiles;
    bool is_refused; ///< Each tile then shows the frame below, or nothing.
    bool has_refusal;
    trp_frame_index refusal;
} kept_layer;

static const trp_image_desc *keep_image(trp_builder *builder, trp_tiled_image *image) {
    trp_image_desc *copy = image != NULL && image->kept == NULL ? trp_builder_allocate(builder, 1, sizeof *copy) : NULL;
    if (copy != NULL) {
        *copy = image->desc;
        copy->url = trp_builder_keep(builder, image->desc.url);
        copy->download = NULL;
        image->kept = copy;
    }
    return image != NULL ? image->kept : NULL;
}

static picture keep_picture(trp_builder *builder, const trp_tiled_tile *tile, double seconds) {
    return (picture){keep_image(builder, tile->image), tile->rect, tile->id, seconds};
}

static kept_tile keep_tile(trp_builder *builder, const trp_tiled_tile *tile) {
    const size_t count = tile->steps.count;
    picture *steps = count > 0 ? trp_builder_allocate(builder, count, sizeof *steps) : NULL;
    for (size_t i = 0; steps != NULL && i < count; i++) {
        steps[i] = keep_picture(builder, tile->steps.items[i].tile, tile->steps.items[i].seconds);
    }
    return (kept_tile){tile->tileset->number,
                       keep_picture(builder, tile, 0),
                       tile->node,
                       steps,
                       (uint32_t)count,
                       tile->halts,
                       tile->has_frame && (count == 0 || tile->has_clip),
                       tile->frame};
}

static int compare_tiles(const void *first, const void *second) {
    const kept_tile *a = first;
    const kept_tile *b = second;
    return a->tileset != b->tileset ? TRP_COMPARE(a->tileset, b->tileset) : TRP_COMPARE(a->still.id, b->still.id);
}

const trp_kept_tiles *trp_tiled_keep_tiles(trp_builder *builder, const trp_tiled_stock *stock, trp_sheet *sheet) {
    trp_kept_tiles *kept = trp_builder_allocate(builder, 1, sizeof *kept);
    kept_tile *tiles = trp_builder_allocate(builder, stock->tiles.count + 1, sizeof *tiles);
    if (kept == NULL || tiles == NULL) {
        return NULL;
    }
    *kept = (trp_kept_tiles){builder->world->read.allocator, sheet, .tiles = tiles, .tile_count = stock->tiles.count};
    for (size_t i = 0; i < kept->tile_count; i++) {
        tiles[i] = keep_tile(builder, stock->tiles.items[i]);
    }
    qsort(tiles, kept->tile_count, sizeof *tiles, compare_tiles);
    return kept;
}

const trp_kept_tiles *trp_tiled_keep_gids(const trp_tiled_map *map, const trp_kept_tiles *tiles) {
    trp_builder *builder = map->builder;
    trp_kept_tiles *kept = tiles != NULL ? trp_builder_copy(builder, tiles, 1, sizeof *tiles) : NULL;
    kept_range *ranges = trp_builder_allocate(builder, map->ranges.count + 1, sizeof *ranges);
    if (kept == NULL || ranges == NULL) {
        return NULL;
    }
    kept->cell = map->grid.cell;
    kept->ranges = ranges;
    kept->range_count = map->ranges.count;
    for (size_t i = 0; i < map->ranges.count; i++) {
        const trp_tileset *from = map->ranges.items[i].tileset;
        const trp_tileset tileset = {from->number,    from->node,   NULL,
                                     from->tile,      from->cells,  from->margin,
                                     from->spacing,   from->offset, .fills_cell = from->fills_cell,
                                     .fit = from->fit};
        ranges[i] = (kept_range){map->ranges.items[i].first, tileset, keep_image(builder, from->image)};
    }
    return kept;
}

// The tileset that has a picture for a gid's number, or null.
static const trp_tileset *find_tile(const trp_kept_tiles *kept, trp_tile number, kept_tile *tile) {
    size_t found = 0;
    for (size_t left = kept->range_count; left > 1; left -= left / 2) {
        found += kept->ranges[found + left / 2].first <= number ? left / 2 : 0;
    }
    const kept_range *range = &kept->ranges[found];
    if (kept->range_count == 0 || range->first > number) {
        return NULL;
    }
    *tile = (kept_tile){range->tileset.number, {.id = number - range->first}};
    const kept_tile *known = bsearch(tile, kept->tiles, kept->tile_count, sizeof *tile, compare_tiles);
    if (known != NULL) {
        *tile = *known;
    } else if (trp_tiled_find_cell(&range->tileset, tile->still.id, &tile->still.rect)) {
        tile->still.image = range->image;
    }
    return tile->still.image != NULL ? &range->tileset : NULL;
}

static void identify(const trp_tile_layer *layer, trp_point at, trp_tile gid, trp_cell *cell) {
    (void)at;
    kept_tile tile;
    const trp_tileset *tileset = find_tile(((const kept_layer *)layer)->tiles, gid & TRP_TILE_NUMBER, &tile);
    if (tileset != NULL) {
        *cell = (trp_cell){tileset->node, tile.still.id, tile.node};
    }
}

typedef struct frame_name {
    char name[32];
} frame_name;

// A sheet of the tile alone, for one that the map did not use: its frame, and then those of its clip.
static trp_result make_sheet(const trp_allocator *allocator, const kept_tile *tile, trp_sheet **sheet) {
    trp_arena arena = {.allocator = *allocator};
    const uint32_t count = 1 + tile->step_count;
    trp_image_desc *images = trp_arena_allocate(&arena, count, sizeof *images);
    trp_frame_desc *frames = trp_arena_allocate(&arena, count, sizeof *frames);
    frame_name *names = trp_arena_allocate(&arena, count, sizeof *names);
    trp_frame_index *steps = trp_arena_allocate(&arena, count, sizeof *steps);
    double *durations = trp_arena_allocate(&arena, count, sizeof *durations);
    trp_result result = TRP_ERROR_OUT_OF_MEMORY;
    if (images != NULL && frames != NULL && names != NULL && steps != NULL && durations != NULL) {
        for (uint32_t i = 0; i < count; i++) {
            const picture *shown = i > 0 ? &tile->steps[i - 1] : &tile->still;
            snprintf(names[i].name, sizeof names[i].name, TRP_TILED_TILE_NAME, (uint32_t)tile->tileset, shown->id);
            images[i] = *shown->image;
            frames[i] = (trp_frame_desc){names[i].name, shown->rect, i};
            steps[i] = i;
            durations[i] = shown->seconds;
        }
        const trp_clip_desc clip = {names[0].name, steps + 1, .step_count = count - 1, .durations = durations + 1,
                                    .once = tile->halts};
        result =
            trp_sheet_create(&(trp_sheet_desc){images, count, frames, count, .clips = &clip, .clip_count = count > 1,
                                               .repeated_names = true, .allocator = *allocator},
                             sheet);
    }
    trp_arena_free(&arena);
    return result;
}

trp_vec2 trp_tiled_scaled_offset(trp_vec2 offset, trp_fit fit, trp_rect natural, trp_vec2 size) {
    trp_vec2 scale = {size.x / (float)natural.width, size.y / (float)natural.height};
    if (fit == TRP_FIT_CONTAIN) {
        scale.x = scale.y = fminf(scale.x, scale.y);
    }
    return (trp_vec2){offset.x * scale.x, offset.y * scale.y};
}

static trp_result describe(void *context, trp_tile number, trp_tile_desc *desc) {
    const kept_layer *layer = context;
    const trp_kept_tiles *kept = layer->tiles;
    kept_tile tile;
    const trp_tileset *tileset = find_tile(kept, number, &tile);
    if (tileset == NULL) {
        return TRP_ERROR_NOT_FOUND;
    }
    const trp_rect rect = tile.still.rect;
    const trp_size size = tileset->fills_cell ? kept->cell : (trp_size){rect.width, rect.height};
    desc->size = (trp_vec2){(float)size.width, (float)size.height};
    desc->fit = tileset->fit;
    desc->offset = trp_tiled_scaled_offset(tileset->offset, tileset->fit, rect, desc->size);
    desc->sort_offset =
        (float)fmin(fmax(trp_node_number(tile.node, "sort_offset", 0), -TRP_TILE_REACH), TRP_TILE_REACH);
    if (layer->is_refused ? layer->has_refusal : tile.in_sheet) {
        desc->sheet = trp_sheet_retain(kept->sheet);
        desc->frame = layer->is_refused ? layer->refusal : tile.frame;
        return TRP_OK;
    }
    return layer->is_refused ? TRP_OK : make_sheet(&kept->allocator, &tile, &desc->sheet);
}

void trp_tiled_keep_layer(trp_tiled_map *map, const trp_kept_tiles *tiles, const trp_tiled_layer *layer) {
    kept_layer *kept = trp_builder_allocate(map->builder, 1, sizeof *kept);
    if (kept != NULL) {
        *kept = (kept_layer){{{describe, kept, .gives_holds = true}, identify},
                             tiles,
                             layer->unsupported_blend != NULL,
                             layer->refusal != NULL,
                             layer->refusal != NULL ? layer->refusal->frame : 0};
        trp_builder_set_tile_layer(layer->node, &kept->common);
    }
}
