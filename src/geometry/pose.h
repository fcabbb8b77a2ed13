// Where motion, ancestors and emitters put a sprite at a time. This is the shaders' own text, compiled as C.
#ifndef TRP_POSE_H
#define TRP_POSE_H

#include "geometry/streams.h"
#include <troupe/actor.h>

/// What the streams of a plain actor would hold, to draw the same as an entry of the order.
typedef struct trp_instance {
    trp_vec2 position; ///< That of its family's root.
    trp_vec2 offset;   ///< From there.
    trp_gpu_basis basis;
    trp_gpu_look look; ///< A particle's has just the frame that it shows, which is the empty one unless it lives.
    uint32_t slot;
} trp_instance;

/// A posed actor's own values, with its motions taken in.
typedef struct trp_own_pose {
    trp_vec2 position, scale;
    trp_gpu_basis basis;
    trp_rgba tint, added;
} trp_own_pose;

/// Seconds. A particle lives while its age is from 0 up to its life.
typedef struct trp_lifespan {
    float age, life;
} trp_lifespan;

/// In these, `now` is by the layer's clock, and an actor is a posed one.
trp_own_pose trp_own_pose_at(const trp_streams *streams, uint32_t slot, uint64_t now);
trp_vec2 trp_own_position_at(const trp_streams *streams, uint32_t slot, uint64_t now);
trp_instance trp_posed_at(const trp_streams *streams, trp_features features, uint32_t slot, uint64_t now);
trp_instance trp_particle_at(const trp_streams *streams, trp_features features, uint32_t entry, uint64_t now,
                             trp_lifespan *lifespan);

/// How far a tween has gone, after its ease.
float trp_progress_at(const trp_gpu_motion *tween, uint64_t now);

/// How far a unit of speed and a unit of acceleration take a particle in a time.
trp_vec2 trp_distances_after(float seconds, float drag);

static inline trp_matrix trp_instance_matrix(const trp_instance *instance) {
    const trp_gpu_basis by = instance->basis;
    return (trp_matrix){
        by.a, by.b, by.c, by.d, instance->position.x + instance->offset.x, instance->position.y + instance->offset.y};
}

/// `lag` is that of the entry's layer, as in trp_gpu_layer. `features` has at least that layer's.
static TRP_INLINE trp_instance trp_instance_of(const trp_streams *streams, trp_features features, uint64_t lag,
                                               uint32_t entry) {
    if ((features & TRP_FEATURE_PARTICLES) != 0 && trp_entry_is_particle(entry)) {
        return trp_particle_at(streams, features, entry, streams->clock - lag, &(trp_lifespan){0});
    }
    entry = (features & TRP_FEATURE_LINES) != 0 ? trp_entry_slot(streams, entry) : entry;
    if ((features & TRP_FEATURES_POSED) != 0 && (streams->looks[entry].flags & TRP_LOOK_POSED) != 0) {
        return trp_posed_at(streams, features, entry, streams->clock - lag);
    }
    const bool transformed = (features & TRP_FEATURE_TRANSFORMED) != 0;
    return (trp_instance){streams->positions[entry],
                          {0, 0},
                          transformed ? streams->bases[entry] : (trp_gpu_basis){1, 0, 0, 1},
                          streams->looks[entry],
                          entry};
}

#endif
