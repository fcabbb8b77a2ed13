// Layers: the project's definition of each, and each level's instance of it.
#ifndef TRP_LDTK_LAYERS_H
#define TRP_LDTK_LAYERS_H

#include "formats/ldtk/project.h"

void trp_ldtk_define_layer(trp_ldtk_project *project, const trp_field *definition);

/// Fills in a zeroed `layer`, which lasts as long as the world.
void trp_ldtk_read_layer(trp_ldtk_project *project, const trp_field *instance, const trp_node *level,
                         trp_ldtk_layer *layer);

#endif
