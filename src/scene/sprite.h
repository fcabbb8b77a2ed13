// All the properties of a new actor or a submitted sprite at once. One by one, they take several times as long.
#ifndef TRP_SPRITE_PROPERTIES_H
#define TRP_SPRITE_PROPERTIES_H

#include "scene/scene.h"
#include <troupe/sprite.h>

/// Neither looks at its source.
trp_result trp_sprite_check(const trp_scene *scene, const trp_sprite *sprite);
void trp_sprite_store(trp_scene *scene, uint32_t slot, const trp_sprite *sprite, bool visible);

#endif
