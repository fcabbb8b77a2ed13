#include "formats/tiled/tileset_sheet.h"

#include "formats/common/paths.h"
#include "formats/tiled/images.h"
#include "formats/tiled/tilesets.h"
#include "world/world.h"
#include <string.h>

static const char *id_in(const char *tile_name) {
    return tile_name != NULL ? strrchr(tile_name, ':') + 1 : NULL;
}

// All frames come before any clip's, so that in a grid a frame's index is its tile's id.
static void use_every_tile(trp_tiled_map *map, const trp_tileset *tileset) {
    const uint32_t count = trp_tiled_tile_count(tileset);
    const size_t most = map->loader->options.read.limits.file_bytes;
    if (count > most / sizeof(trp_tiled_tile)) {
        trp_report(&map->document->place, TRP_ERROR_LIMIT, "its %u tiles unpack past the limit file_bytes of %zu",
                   count, most);
    }
    for (uint32_t i = 0; i < count && !trp_builder_failed(map->builder); i++) {
        trp_tiled_tile *tile =
            tileset->image != NULL ? trp_tiled_picture_of(map, tileset, i) : tileset->described.items[i];
        if (tile != NULL) {
            trp_tiled_frame_of(map, tile);
        }
    }
    for (size_t i = 0; i < tileset->described.count; i++) {
        trp_tiled_use_tile(map, tileset->described.items[i], 0);
    }
}

static void fill_draft(trp_draft *draft, const trp_tiled_map *map) {
    const trp_place *place = &map->document->place;
    draft->strict = true;
    for (size_t i = 0; i < map->stock->images.count; i++) {
        trp_draft_add_image(draft, place, map->stock->images.items[i],
                            trp_short_url(map->document, map->stock->images.items[i].url));
    }
    for (size_t i = 0; i < map->stock->frames.count; i++) {
        const trp_tiled_tile *tile = map->stock->frames.items[i];
        trp_draft_add_frame(
            draft, place, (trp_frame_desc){.name = id_in(tile->name), .rect = tile->rect, .image = tile->image->index});
    }
    for (size_t i = 0; i < map->stock->clips.count; i++) {
        trp_clip_desc clip = map->stock->clips.items[i];
        clip.name = id_in(clip.name);
        TRP_APPEND(draft->loader, draft->clips, clip);
    }
}

static void read_tileset(trp_draft *draft, const trp_document *document) {
    // The reader also makes nodes, for which a sheet has no use.
    const trp_read_options *read = &draft->loader->options.read;
    trp_world *spare = TRP_NEW(&read->allocator, trp_world);
    if (spare == NULL) {
        trp_loader_check(draft->loader, TRP_ERROR_OUT_OF_MEMORY);
        return;
    }
    *spare = (trp_world){.read = *read, .arena.allocator = read->allocator};
    trp_builder builder = {draft->loader, spare};
    trp_tiled_stock stock = {0};
    trp_tiled_map map = {&builder, draft->loader, document, &stock};
    const trp_tileset *tileset = trp_tiled_tileset_of(&map, document);
    trp_tiled_deliver_rest(&map, true);
    if (tileset != NULL) {
        use_every_tile(&map, tileset);
    }
    if (stock.frames.count == 0 && !trp_builder_failed(&builder)) {
        trp_complain(&document->place, "is a tileset with no tiles");
    }
    if (!trp_builder_failed(&builder)) {
        fill_draft(draft, &map);
    }
    trp_tiled_stock_free(&stock, &read->allocator);
    trp_world_free(spare);
}

const trp_sheet_format trp_format_tileset = {"tiled-tileset", trp_tiled_is_tileset, read_tileset};
