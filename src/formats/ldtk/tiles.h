// A layer's tiles, those of its rules and those that were painted.
#ifndef TRP_LDTK_TILES_H
#define TRP_LDTK_TILES_H

#include "formats/ldtk/project.h"

/// The layer has its grid, scale and pivot already.
void trp_ldtk_read_tiles(trp_ldtk_project *project, const trp_field *instance, trp_ldtk_layer *layer);

#endif
