// What an LDtk project keeps, for as long as its world lasts, to show any of its levels.
#ifndef TRP_LDTK_MODEL_H
#define TRP_LDTK_MODEL_H

#include "world/tile_layer.h"

/// A layer has at most this many tilemaps. The tiles that stack higher are actors.
enum { TRP_LDTK_PLANES = 8 };

typedef struct trp_ldtk_tile_node {
    uint32_t id;
    trp_node *node;
} trp_ldtk_tile_node;

typedef struct trp_ldtk_tileset {
    trp_node *node;
    int32_t side, padding, spacing;
    trp_size cells;                      ///< As the file was saved, by which ids count.
    trp_size frames;                     ///< As the image is now, by which the sheet counts.
    trp_sheet *sheet;                    ///< Null until a layer names the tileset, and if it has no image.
    const trp_ldtk_tile_node *described; ///< In order of id.
    size_t described_count;
} trp_ldtk_tileset;

/// How one of a tileset's tiles is drawn in a cell.
typedef struct trp_ldtk_look {
    uint32_t id;
    trp_vec2 shift; ///< From the cell's top left to the tile's.
    float opacity;
} trp_ldtk_look;

typedef struct trp_ldtk_tile {
    trp_point cell;
    trp_tile tile;
    uint32_t plane; ///< Which of its layer's tilemaps holds it; TRP_LDTK_PLANES for an actor.
} trp_ldtk_tile;

/// Lengths are the file's pixels, before `scale`.
typedef struct trp_ldtk_layer {
    trp_tile_layer tile_layer;
    trp_node *node;
    trp_layer_desc desc;
    int32_t side; ///< Of a cell.
    trp_size cells;
    float scale;
    const uint32_t *values; ///< An IntGrid's, row after row; else null.

    const trp_ldtk_tileset *tileset; ///< Null unless it has one with a sheet.
    trp_vec2 pivot;                  ///< Where in its cell a tile of another size lies.
    const trp_ldtk_tile *tiles;      ///< In the order of drawing.
    size_t tile_count;
    const trp_ldtk_look *looks; ///< Those that are not plain, whose numbers follow the tileset's.
    size_t look_count;
} trp_ldtk_layer;

/// Along one axis, copies of a part of a background image that lie side by side.
typedef struct trp_ldtk_run {
    int32_t source, length; ///< In the image.
    double start, scale;
    uint32_t count;
} trp_ldtk_run;

/// A repeating image has copies that are cut off before its whole ones, and after them.
typedef struct trp_ldtk_runs {
    trp_ldtk_run items[3];
    uint32_t count;
} trp_ldtk_runs;

typedef struct trp_ldtk_backdrop {
    trp_node *node;
    trp_sheet *sheet; ///< A frame for each pair of runs, row after row.
    trp_ldtk_runs across, down;
} trp_ldtk_backdrop;

/// The data of a level's node.
typedef struct trp_ldtk_level {
    trp_size size;
    trp_rgba color;
    const trp_ldtk_backdrop *backdrop; ///< Null if it has none.
    trp_ldtk_layer *layers;            ///< Front to back.
    size_t layer_count;
} trp_ldtk_level;

#endif
