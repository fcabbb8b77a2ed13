// Levels, in the project's file or in files of their own.
#ifndef TRP_LDTK_LEVELS_H
#define TRP_LDTK_LEVELS_H

#include "formats/ldtk/project.h"

/// Whether a file's outermost object is one level.
bool trp_ldtk_is_level(const trp_field *root);

/// Adds a layout for one of a world's `levels`.
void trp_ldtk_read_level(trp_ldtk_project *project, const trp_field *entry, const trp_node *world);

#endif
