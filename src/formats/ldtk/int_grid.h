// The numbers of an IntGrid layer.
#ifndef TRP_LDTK_INT_GRID_H
#define TRP_LDTK_INT_GRID_H

#include "formats/ldtk/project.h"

/// One for each cell, in the world's memory. Null if the layer has none, and after an error.
const uint32_t *trp_ldtk_read_int_grid(trp_ldtk_project *project, const trp_field *instance, trp_size cells);

#endif
