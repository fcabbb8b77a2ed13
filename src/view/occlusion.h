// Dropping sprites that opaque ones in front hide completely, and trimming small unscaled ones to what shows of them.
//
// It is exact because it is conservative: a sprite is taken to touch every pixel that rounding or filtering could let
// it, and to cover only those that it must. Rotated sprites can be hidden, but hide nothing.
#ifndef TRP_OCCLUSION_H
#define TRP_OCCLUSION_H

#include "view/coverage.h"
#include "view/projection.h"
#include "view/sequence.h"

/// All zero is empty.
typedef struct trp_occlusion_pass {
    trp_sequence unhidden; ///< It has gaps only for a layer with slack, whose sprites keep their places.
    trp_indices trims;     ///< For each of its places, the element of TRP_STREAM_TRIM.
    trp_indices spare_slots, spare_trims;
    trp_coverage coverage;
} trp_occlusion_pass;

/// Finds those of a sequence that may show. Sets `changed` if they or their trims are not what the pass found before,
/// and marks where.
trp_result trp_occlude(trp_occlusion_pass *found, const trp_snapshot *scene, const trp_projection *projection,
                       const trp_gpu_layer *layers, const trp_sequence *in_view, bool *changed);

void trp_occlusion_pass_free(trp_occlusion_pass *found, const trp_allocator *allocator);

#endif
