// An actor's motions: a list of records, at most one of each kind, each of which starts from a value in the actor's own
// streams. To end one is to settle it: its present value goes into those streams.
#ifndef TRP_MOTIONS_H
#define TRP_MOTIONS_H

#include "scene/edits.h"
#include <troupe/motion.h>

/// One of TRP_MOTION_POSITION to TRP_MOTION_SPIN.
typedef uint32_t trp_motion_kind;

static inline trp_gpu_motion *trp_motion_at(const trp_scene *scene, uint32_t texel) {
    return trp_table_at(&scene->motions, texel);
}

static inline trp_motion_kind trp_kind_of(const trp_gpu_motion *motion) {
    return motion->mode & TRP_MOTION_KIND;
}

/// The layer's age at which a motion's end is to be reported, or TRP_NEVER.
static inline uint64_t *trp_motion_end(const trp_scene *scene, uint32_t texel) {
    return &scene->motion_ends.items[texel / TRP_MOTION_TEXELS];
}

/// The texel of the actor's first motion, or 0.
static inline uint32_t trp_first_motion(const trp_scene *scene, uint32_t slot) {
    return scene->store.ranks[slot].has_motion ? scene->store.links[slot].motion : 0;
}

/// Makes room for that many more records. The calls that start one also need trp_timers_prepare().
trp_result trp_motions_reserve(trp_scene *scene, size_t more);

/// These take values that have been checked.
void trp_motions_set(trp_scene *scene, uint32_t slot, const trp_motion *motion);
void trp_motions_tween(trp_scene *scene, uint32_t slot, const trp_tween *tween);

/// Does nothing if the actor has none of that kind.
void trp_motions_settle(trp_scene *scene, uint32_t slot, trp_motion_kind kind);

void trp_motions_make_way(trp_scene *scene, uint32_t slot, trp_tweened property);

/// Comes before a setter. Ends the property's tween, or has its velocity or spin start again from now.
static inline void trp_motions_yield(trp_scene *scene, uint32_t slot, trp_tweened property) {
    if (scene->motions.taken > 0 && scene->store.ranks[slot].has_motion) {
        trp_motions_make_way(scene, slot, property);
    }
}

/// Gives an actor that has a matrix the rotation and the scale that it splits into, if it spins.
void trp_motions_follow_matrix(trp_scene *scene, uint32_t slot);

/// Takes note that a tween that runs once has arrived. The device goes on evaluating it, so that nothing is uploaded.
void trp_motions_arrive(trp_scene *scene, uint32_t slot, uint32_t texel);

trp_motion trp_motions_describe(const trp_scene *scene, uint32_t slot);

/// Takes a posed actor's motions into the properties that were last set.
void trp_motions_apply(const trp_scene *scene, uint32_t slot, trp_actor_info *info);

/// Moves them from one layer's clock to another's.
void trp_motions_retime(trp_scene *scene, uint32_t slot, const trp_layer_time *from, const trp_layer_time *to);

/// For an actor that is being destroyed.
void trp_motions_drop(trp_scene *scene, uint32_t slot);

/// Moves the records together, and gives back the rest of their memory, if there is memory to do that in.
void trp_motions_compact(trp_scene *scene);

#endif
