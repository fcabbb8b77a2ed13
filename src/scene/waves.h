// The record of one wave: its beats, and what its particles can do.
#ifndef TRP_WAVES_H
#define TRP_WAVES_H

#include "gpu_layout.h"
#include <troupe/emitter.h>

/// When a wave's particles are born. Times are ticks from now.
typedef struct trp_rhythm {
    double group;  ///< Particles on each beat.
    double period; ///< 0 for a single beat.
    double first;  ///< Of the first beat.
    double last;   ///< No beat is later. May be infinite.
} trp_rhythm;

/// The places for all the particles that can be alive at once. It may be vast.
double trp_rhythm_places(trp_rhythm rhythm, const trp_emitter_desc *desc);

/// The record of a wave that has some places, and has no trail and no clip yet. `now` is by the layer's clock.
trp_gpu_wave trp_wave_record(trp_rhythm rhythm, const trp_emitter_desc *desc, uint32_t number, uint64_t now);

/// The beats so far, at a time by the layer's clock.
uint64_t trp_wave_beats(const trp_gpu_wave *wave, uint64_t now);

/// The ticks from the first beat to another.
uint64_t trp_wave_beat_time(const trp_gpu_wave *wave, uint64_t beat);

/// The ticks after which any of its particles is dead.
uint64_t trp_wave_life(const trp_gpu_wave *wave);

/// Whether its particles turn or scale.
bool trp_wave_transforms(const trp_gpu_wave *wave);

#endif
