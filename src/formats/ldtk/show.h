// From a level to the scene's layers. The scene's origin is the level's top left.
#ifndef TRP_LDTK_SHOW_H
#define TRP_LDTK_SHOW_H

#include "world/builder.h"

void trp_ldtk_show(trp_builder *builder, const trp_node *layout);

#endif
