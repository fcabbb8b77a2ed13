// The clippers of a scene.
#ifndef TRP_CLIPPERS_H
#define TRP_CLIPPERS_H

#include "scene/scene.h"

/// Finds each clipper's slots, layer and parent.
void trp_clippers_sync(trp_scene *scene);

#endif
