// What one member of a layer draws, as entries of the order: itself, its descendants and their particles and
// pieces.
#ifndef TRP_ENTRIES_H
#define TRP_ENTRIES_H

#include "scene/snapshot.h"

/// Appends those of a root that `expands`, back to front, but for the hidden ones. Unless that is `as_drawn`, an
/// emitter has none, and any shape just its slot.
trp_result trp_list_family(const trp_snapshot *scene, uint32_t root, bool as_drawn, trp_indices *entries);

/// Appends one for each place that can hold a particle of an emitter.
trp_result trp_list_particles(const trp_snapshot *scene, uint32_t slot, trp_indices *entries);

#endif
