// Starting and ending an emitter's waves.
#ifndef TRP_EMITTERS_H
#define TRP_EMITTERS_H

#include "scene/scene.h"

/// These take checked values, and fail only with nothing changed. Setting makes the actor an emitter, if it is none.
trp_result trp_emitters_set(trp_scene *scene, uint32_t slot, const trp_emitter_desc *desc);
trp_result trp_emitters_burst(trp_scene *scene, uint32_t slot, uint32_t count);

/// Has no more particles born.
void trp_emitters_stop(trp_scene *scene, uint32_t slot);

/// Makes an emitter an ordinary actor.
void trp_emitters_remove(trp_scene *scene, uint32_t slot);

/// The layer's age at which the last of an emitter's waves ends. TRP_NEVER if it has none.
uint64_t trp_emitter_end(const trp_emitter *emitter);

/// Removes an emitter's waves that have ended, and returns the age at which the next one does.
uint64_t trp_emitters_prune(trp_scene *scene, uint32_t slot);

/// Moves any waves of an actor from one layer's clock to another's.
void trp_emitters_retime(trp_scene *scene, uint32_t slot, const trp_layer_time *from, const trp_layer_time *to);

/// Follows trp_store_compact().
void trp_emitters_compact(trp_scene *scene, const uint32_t *moves);

#endif
