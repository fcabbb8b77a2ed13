// Putting a layout's layers and actors into the scene, all or nothing.
#ifndef TRP_SHOWING_H
#define TRP_SHOWING_H

#include "world/builder.h"

/// Gives the builder what it needs to add layers and actors, and returns whether that worked.
bool trp_showing_begin(trp_builder *builder);

/// Ends the building of a world whose file has been read, by showing the layout called `name`, or else the default.
/// A name that no layout has is an error at `place`.
void trp_showing_finish_load(trp_builder *builder, const trp_place *place, const char *name);

#endif
