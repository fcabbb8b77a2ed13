// Writes Aseprite files for tests, chunk by chunk.
#ifndef SUPPORT_ASE_FILE_H
#define SUPPORT_ASE_FILE_H

#include <troupe/troupe.h>

typedef struct ase_file {
    uint8_t bytes[8192];
    size_t size;
    size_t frame, chunk; ///< Where the open ones start.
} ase_file;

enum { ASE_LAYER_OPACITY = 1, ASE_GROUPS_APART = 2 };
enum { ASE_IMAGE, ASE_GROUP, ASE_TILEMAP };
enum { ASE_RAW, ASE_LINKED, ASE_COMPRESSED, ASE_TILES };

typedef struct ase_layer {
    bool hidden, background, reference;
    uint16_t kind, depth, mode;
    uint8_t fading; ///< 255 less the opacity.
} ase_layer;

typedef struct ase_cel {
    uint16_t layer, kind;
    int16_t x, y, z_index;
    uint8_t fading;
    uint16_t width, height, link;
    trp_bytes data; ///< Not yet compressed.
} ase_cel;

/// Starts the file, and its first frame of 100 ms.
void ase_begin(ase_file *file, trp_size size, uint16_t bits, uint32_t flags);
void ase_add_frame(ase_file *file, uint16_t milliseconds);
void ase_add_layer(ase_file *file, ase_layer layer);
void ase_add_cel(ase_file *file, ase_cel cel);
void ase_add_palette(ase_file *file, uint32_t first, const trp_rgba *colors, uint32_t count);

/// Opens a chunk of any type, which the calls below fill.
void ase_add_chunk(ase_file *file, uint16_t type);

/// Appends a number for each digit of `widths`, that many bytes wide.
void ase_put(ase_file *file, const char *widths, ...);
void ase_put_name(ase_file *file, const char *name);
void ase_put_compressed(ase_file *file, trp_bytes data, bool with_length);

#endif
