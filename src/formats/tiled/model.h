// A Tiled map between its files and its scene. Reading fills this in and adds the nodes; showing adds the layers.
// All of it is in the load's memory, unless a comment says otherwise.
#ifndef TRP_TILED_MODEL_H
#define TRP_TILED_MODEL_H

#include "base/map.h"
#include "base/memory.h"
#include "formats/common/document.h"
#include "formats/common/memo.h"
#include "formats/tiled/element.h"
#include "formats/tiled/grid.h"
#include "world/tile_layer.h"

/// A frame of the map's sheet, under the top four bits of the gid that asked for it.
typedef uint32_t trp_tiled_stamp;

typedef struct trp_tiled_image {
    trp_image_desc desc;
    trp_size size;
    bool in_sheet;
    uint32_t index;             ///< In the sheet.
    trp_held *broken;           ///< Why it cannot be used; else null.
    const trp_image_desc *kept; ///< A copy of `desc` in the world's memory, once one is needed.
} trp_tiled_image;

typedef struct trp_tileset {
    size_t number; ///< From 0, in the order read.
    trp_node *node;
    trp_tiled_image *image; ///< Null for a collection of images.
    trp_size tile, cells;
    int32_t margin, spacing;
    trp_vec2 offset;
    trp_vec2 alignment; ///< The point of a tile object that its position gives, as a fraction of its size.
    bool has_alignment;
    bool fills_cell; ///< Tiles are drawn at the size of the map's cells.
    trp_fit fit;
    trp_held *broken;                             ///< Why its file or its image cannot be used; else null.
    TRP_ARRAY(struct trp_tiled_tile *) described; ///< The tiles with a picture that the file lists, in its order.
} trp_tileset;

typedef struct trp_tile_step {
    struct trp_tiled_tile *tile;
    double seconds;
} trp_tile_step;

/// A tile that its tileset describes or that the map uses, or else an image layer's picture.
typedef struct trp_tiled_tile {
    const trp_tileset *tileset;
    const char *name; ///< Of its node, its frame and its clip.
    uint32_t id;
    trp_node *node;         ///< Null unless its tileset describes it.
    trp_tiled_image *image; ///< Null if it has no picture.
    trp_rect rect;
    TRP_ARRAY(trp_tile_step) steps;
    bool halts;        ///< Its animation stops at the last step.
    bool steps_vary;   ///< Some step has another size than the tile.
    trp_held *broken;  ///< Why its own image, or that of a step, cannot be used; else null.
    const char *fault; ///< For its frame.
    bool has_frame, has_clip;
    trp_frame_index frame;
} trp_tiled_tile;

/// The gids from `first` up to the next range's.
typedef struct trp_gid_range {
    uint32_t first;
    const trp_tileset *tileset;
} trp_gid_range;

/// In order of `first`.
typedef TRP_ARRAY(trp_gid_range) trp_gid_ranges;

/// An object that shows a tile.
typedef struct trp_tiled_sprite {
    const trp_node *node;
    trp_tiled_stamp stamp;
    float opacity;
    bool visible;
} trp_tiled_sprite;

/// A layer other than a group, with the effects of the groups around it folded in.
typedef struct trp_tiled_layer {
    trp_node *node;
    trp_layer_desc desc;
    trp_rgb tint;
    trp_blend blend;
    const char *unsupported_blend; ///< Its own mode or a group's, if troupe cannot draw it.
    const trp_tiled_tile *refusal; ///< What such a layer shows in place of every tile, unless it is hidden.
    trp_cells *cells;              ///< Of a tile layer, holding gids; else null.
    trp_rect area;                 ///< Holds those that are not empty.
    TRP_ARRAY(trp_tiled_sprite) sprites;
    const trp_tiled_tile *picture;
    bool repeats_x, repeats_y;
} trp_tiled_layer;

/// A property that names an object, which may come later in the file.
typedef struct trp_tiled_reference {
    trp_attribute *attribute;
    const trp_document *document;
} trp_tiled_reference;

/// The tilesets, templates and images that have been read. The maps of a world share them.
typedef struct trp_tiled_stock {
    size_t tileset_count;
    TRP_ARRAY(const trp_tiled_tile *) tiles; ///< Of all tilesets, as they came into being.
    TRP_ARRAY(trp_held *) broken;            ///< Of all images and tilesets.

    /// What the one sheet will hold: only what is shown.
    TRP_ARRAY(trp_image_desc) images;
    TRP_ARRAY(const trp_tiled_tile *) frames;
    TRP_ARRAY(trp_clip_desc) clips;

    trp_map known_images, known_tilesets, known_tiles, known_templates; ///< For trp_recall().
} trp_tiled_stock;

typedef struct trp_tiled_map {
    trp_builder *builder;
    trp_loader *loader;
    const trp_document *document;
    trp_tiled_stock *stock;
    trp_node *node;

    trp_tile_grid grid;
    trp_size size; ///< In cells.
    bool infinite;
    trp_rect painted; ///< The cells that hold tiles; empty if none does.
    trp_vec2 parallax_origin;
    trp_rgba background;
    trp_gid_ranges ranges;
    TRP_ARRAY(trp_tiled_layer) layers;
    uint32_t *used_gids; ///< Some of those that cells hold, at their low bits. Null until there is a tile layer.
    TRP_ARRAY(trp_tiled_reference) references;
    struct ZSTD_DCtx_s *zstd; ///< Null until a layer needs it.
    size_t unpacked_bytes;    ///< With those of the earlier maps in its world.
} trp_tiled_map;

/// Errors between these two calls count only if what is being read is used. The first returns what the second needs,
/// and the second the errors, or null if there were none.
trp_held *trp_tiled_begin_holding(trp_tiled_map *map, trp_held *held);
trp_held *trp_tiled_end_holding(trp_tiled_map *map, trp_held *outer);

/// Delivers the errors that are still held.
void trp_tiled_deliver_rest(trp_tiled_map *map, bool used);

/// The id of the object with that number, which in a world starts with that of its map. May be null.
const char *trp_tiled_object_id(const trp_tiled_map *map, const char *number);

/// Frees what is not in the load's memory.
void trp_tiled_stock_free(trp_tiled_stock *stock, const trp_allocator *allocator);

#endif
