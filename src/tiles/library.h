// What a loaded map's tiles show. A tilemap asks once for each that it comes to use, unless the host has defined it.
#ifndef TRP_TILE_LIBRARY_H
#define TRP_TILE_LIBRARY_H

#include <troupe/tilemap.h>

/// All zero has no tiles.
typedef struct trp_tile_library {
    /// Fills in a zeroed `desc` for a number with no flips, or returns TRP_ERROR_NOT_FOUND. It is called on the
    /// renderer's thread, at any time in the tilemap's life. The sheet must last as long as that, unless it
    /// `gives_holds`.
    trp_result (*describe)(void *context, trp_tile number, trp_tile_desc *desc);
    void *context;
    bool gives_holds; ///< Each sheet comes with a hold, which the tilemap releases.
} trp_tile_library;

#endif
