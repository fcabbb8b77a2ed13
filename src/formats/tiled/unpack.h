// A tile layer's gids from the text that holds them. Nothing is ever unpacked past the count that the layer declares.
#ifndef TRP_TILED_UNPACK_H
#define TRP_TILED_UNPACK_H

#include "formats/tiled/model.h"

typedef enum trp_packing {
    TRP_PACKING_ZLIB,
    TRP_PACKING_GZIP,
    TRP_PACKING_ZSTD,
    TRP_PACKING_NONE,
} trp_packing;

/// Room for exactly as many gids as are declared.
typedef struct trp_gids {
    uint32_t *items;
    size_t count;
} trp_gids;

/// Each fills `gids` and returns true, or reports why it cannot.
bool trp_unpack_csv(trp_field text, trp_gids gids);
bool trp_unpack_base64(trp_tiled_map *map, trp_field text, trp_packing packing, trp_gids gids);

/// Whether `found` gids are as many as were declared; if not, that is reported.
bool trp_unpack_check_count(const trp_place *place, size_t found, size_t declared);

#endif
