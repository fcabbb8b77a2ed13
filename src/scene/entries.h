// What one member of a layer draws, as entries of the order: itself, its descendants and their particles.
#ifndef TRP_ENTRIES_H
#define TRP_ENTRIES_H

#include "scene/snapshot.h"

/// Appends those of a root that `expands`, back to front, but for the hidden ones.
trp_result trp_list_family(const trp_snapshot *scene, uint32_t root, bool with_particles, trp_indices *entries);

/// Appends one for each place that can hold a particle of an emitter.
trp_result trp_list_particles(const trp_snapshot *scene, uint32_t slot, trp_indices *entries);

#endif
