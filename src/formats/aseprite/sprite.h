// The structure of an .ase or .aseprite file. Its pixels stay packed, in the file's bytes.
#ifndef TRP_ASE_SPRITE_H
#define TRP_ASE_SPRITE_H

#include "formats/aseprite/blend.h"
#include "formats/aseprite/tags.h"
#include "image/aseprite.h"
#include "image/frame_grid.h"

enum { TRP_ASE_INDEXED = 1, TRP_ASE_GREY = 2, TRP_ASE_RGBA = 4 }; ///< Bytes in a pixel.

#define TRP_ASE_SO_FAILS ", so the frames that have it cannot be drawn"

typedef struct trp_ase_palette {
    trp_rgba colors[256];
} trp_ase_palette;

/// Pixels, or a tilemap's references to tiles, in rows from the top.
typedef struct trp_ase_bitmap {
    int32_t width, height;
    size_t element; ///< Bytes in each.
    trp_bytes packed;
    const uint8_t *unpacked; ///< Null until it is needed, unless the file has it raw.
    bool is_tilemap;
    uint32_t tile_mask, x_flip, y_flip, diagonal_flip;
} trp_ase_bitmap;

typedef struct trp_ase_tileset {
    uint32_t id, tile_count;
    trp_size tile;
    bool zero_is_empty;
    trp_ase_bitmap *bitmap; ///< The tiles, one below the other. Null if another file has them.
} trp_ase_tileset;

typedef enum trp_ase_layer_kind { TRP_ASE_IMAGE_LAYER, TRP_ASE_GROUP, TRP_ASE_TILEMAP_LAYER } trp_ase_layer_kind;

typedef struct trp_ase_layer {
    const char *name;
    trp_ase_layer_kind kind;
    bool shown; ///< And so is every group around it.
    bool background;
    trp_ase_mode mode;
    uint8_t opacity;
    uint32_t depth;
    uint32_t group; ///< 1 + the index of the group that it is in, or 0.
    uint32_t tileset_id;
    const trp_ase_tileset *tileset;
    const char *fault; ///< Why its cels cannot be drawn, or null.
} trp_ase_layer;

typedef struct trp_ase_cel {
    uint32_t layer;
    trp_point corner;
    uint8_t opacity;
    int32_t z_index;
    trp_ase_bitmap *bitmap;
} trp_ase_cel;

typedef struct trp_ase_frame {
    double seconds;
    trp_ase_palette *palette;
    TRP_ARRAY(trp_ase_cel) cels; ///< Of shown layers, in order of layer.
    const char *fault;           ///< Why one of them cannot be drawn, or null.
} trp_ase_frame;

typedef struct trp_ase_slice {
    const char *name;
    TRP_ARRAY(trp_slice_key) keys;
} trp_ase_slice;

typedef struct trp_ase_sprite {
    const trp_place *place;
    trp_ase_header header;
    bool has_new_palette;
    uint64_t unpacked_bytes;
    TRP_ARRAY(trp_ase_frame) frames;
    TRP_ARRAY(trp_ase_layer) layers;
    TRP_ARRAY(trp_ase_tileset) tilesets;
    TRP_ARRAY(trp_tag) tags;
    TRP_ARRAY(trp_ase_slice) slices;
} trp_ase_sprite;

/// The frame that is being read.
static inline trp_ase_frame *trp_ase_last_frame(const trp_ase_sprite *sprite) {
    return &sprite->frames.items[sprite->frames.count - 1];
}

/// Reads the file into the load's memory, and returns whether it is sound and within the limits.
/// Frames past `most_frames` are checked, and then dropped.
bool trp_ase_parse(const trp_place *place, trp_bytes file, size_t most_frames, trp_ase_sprite *sprite);

/// Reads one chunk of the sprite's last frame.
void trp_ase_read_chunk(trp_ase_sprite *sprite, const trp_place *place, uint16_t type, trp_cursor *chunk);

/// Orders cels by layer, for qsort() and bsearch().
int trp_ase_compare_cels(const void *first, const void *second);

/// The size of a cel in pixels.
trp_size trp_ase_cel_size(const trp_ase_sprite *sprite, const trp_ase_cel *cel);

/// How the frames lie in one image.
trp_frame_grid trp_ase_grid(const trp_ase_sprite *sprite);

#endif
