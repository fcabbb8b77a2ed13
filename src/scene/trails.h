// Keeping particles where they were born. Until an edit moves an emitter, the shader finds a particle's origin from the
// emitter's pose at the birth. The host notes the origins too, and uploads them only once an edit has made that wrong.
#ifndef TRP_TRAILS_H
#define TRP_TRAILS_H

#include "scene/scene.h"

static inline trp_gpu_wave *trp_wave_at(const trp_scene *scene, const trp_wave *wave) {
    return trp_table_at(&scene->waves, wave->texel);
}

/// Catches up with the edits to one emitter and its ancestors.
trp_result trp_trails_follow(trp_scene *scene, trp_emitter *emitter);

/// Takes in the new waves of an emitter that has just been followed, or is new.
void trp_trails_begin(trp_scene *scene, trp_emitter *emitter);

/// Follows every emitter. It comes before each advance, draw and query.
trp_result trp_trails_sync(trp_scene *scene);

/// Notes the origins of the particles that an advance has just brought, from emitters that move by themselves.
void trp_trails_trace(trp_scene *scene);

#endif
