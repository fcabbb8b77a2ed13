// What a scene keeps of an emitter. Its particles come in waves: a steady flow, a burst, or a burst that repeats.
#ifndef TRP_EMITTER_STATE_H
#define TRP_EMITTER_STATE_H

#include "geometry/mapping.h"
#include <troupe/emitter.h>

typedef struct trp_wave {
    uint32_t texel, length; ///< Its run in the table: a trp_gpu_wave and its lots.
    uint32_t shown;         ///< Only the last this many of its places can ever hold a particle.
    uint32_t filled;        ///< The host has the origins of the beats before this one, wrapping round.
    uint64_t ends;          ///< The layer's age at which its last particle is dead for certain.
    bool flows;             ///< It is the steady flow, and has not been stopped.
    bool stays;             ///< Its particles stay where they were born.
} trp_wave;

/// Holds some origins.
typedef struct trp_trail {
    trp_bounds bounds;
    float stretch; ///< The most that any of them scales by; 0 if there is none.
} trp_trail;

typedef struct trp_emitter {
    uint32_t slot;
    bool traces;           ///< It or an ancestor has a motion.
    uint32_t signature;    ///< Changes with any edit that moves it.
    trp_gpu_origin origin; ///< Where it was when it was last looked at.
    TRP_ARRAY(trp_wave) waves;

    // Bounds on its living particles.
    float flight, scale, fall;        ///< The distance flown, a particle's scale, and the distance that gravity adds.
    uint64_t life;                    ///< Ticks.
    trp_trail trails[2];              ///< Each begins when all in the one before it have died.
    uint64_t trail_began;             ///< By the layer's clock.
    float trail_reach, trail_stretch; ///< What its reach allows for those.

    uint32_t waves_made;
    trp_emitter_desc desc;
} trp_emitter;

typedef TRP_ARRAY(trp_emitter) trp_emitters;

#endif
