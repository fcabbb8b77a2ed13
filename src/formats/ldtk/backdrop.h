// A level's background image.
#ifndef TRP_LDTK_BACKDROP_H
#define TRP_LDTK_BACKDROP_H

#include "formats/ldtk/project.h"

/// Null if the level has none, and after an error.
const trp_ldtk_backdrop *trp_ldtk_read_backdrop(trp_ldtk_project *project, const trp_field *level,
                                                const trp_node *parent);

/// Adds its layer and its actors.
void trp_ldtk_show_backdrop(trp_builder *builder, const trp_ldtk_backdrop *backdrop);

#endif
