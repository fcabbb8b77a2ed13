// All of a submitted sprite's properties at once. Going through them one by one, as for an actor, takes several times
// as long, and a host submits every sprite on every frame.
#ifndef TRP_SPRITE_PROPERTIES_H
#define TRP_SPRITE_PROPERTIES_H

#include "scene/scene.h"
#include <troupe/sprite.h>

/// Neither looks at its source.
trp_result trp_sprite_check(const trp_scene *scene, const trp_sprite *sprite);
void trp_sprite_store(trp_scene *scene, uint32_t slot, const trp_sprite *sprite);

#endif
