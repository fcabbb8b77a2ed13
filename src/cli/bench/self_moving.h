// The benchmark scenes whose actors move by themselves: bullets, sparks and march. docs/command.md describes them.
#ifndef CLI_BENCH_SELF_MOVING_H
#define CLI_BENCH_SELF_MOVING_H

#include "bench/workload.h"

/// Has each of `actors`, which stand where the population does, walk there and back for ever.
trp_result start_march(trp_scene *scene, const trp_actor *actors, const population *soldiers);

/// How many emitters share that many particles.
uint32_t emitters_for(uint32_t particles);

/// Makes emitters of `actors`, and advances the scene until `particles` are alive.
trp_result start_sparks(trp_scene *scene, const trp_actor *actors, const population *emitters, uint32_t particles);

/// The bullets that are born in one frame, as the arrays that the bulk calls take.
typedef struct volley {
    uint32_t count;
    trp_actor_desc *descs;
    trp_motion *motions;
    trp_tween *fades;
    double *lifetimes;
    trp_actor *actors;
} volley;

/// Advances the scene through all the volleys that are still in flight in frame 0. Call free_volley() whatever this
/// returns.
trp_result start_bullets(volley *next, trp_scene *scene, const trp_actor_desc *bullet, const population *bullets);
void free_volley(volley *next);

/// The host's part of frame `number`, and the library's, which follows the frame's advance.
void prepare_volley(volley *next, const population *bullets, uint32_t number);
trp_result fire_volley(const volley *next, trp_scene *scene);

#endif
