// Entities, and the fields that they and levels have, as nodes and attributes.
#ifndef TRP_LDTK_FIELDS_H
#define TRP_LDTK_FIELDS_H

#include "formats/ldtk/project.h"

/// A point among the fields counts in cells of that side.
void trp_ldtk_read_fields(trp_ldtk_project *project, const trp_field *owner, trp_node *node, float cell_side);

void trp_ldtk_read_entity(trp_ldtk_project *project, const trp_field *entity, const trp_ldtk_layer *layer);

#endif
