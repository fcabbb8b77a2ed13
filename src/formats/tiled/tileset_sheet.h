// A tileset's own file, .tsx or .tsj, as a sheet: a frame for each tile and a clip for each animation, named by id.
#ifndef TRP_TILED_TILESET_SHEET_H
#define TRP_TILED_TILESET_SHEET_H

#include "formats/format.h"

extern const trp_sheet_format trp_format_tileset;

#endif
