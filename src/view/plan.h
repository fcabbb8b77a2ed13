// A view's sequence, cut into runs that are each one draw call. It is cut only for one of the reasons of trp_cause, so
// neighbouring layers share a run; and it is cut again only when something that decides the cuts has changed.
#ifndef TRP_PLAN_H
#define TRP_PLAN_H

#include "view/clippings.h"
#include "view/sequence.h"
#include <troupe/renderer.h>

typedef struct trp_run {
    size_t first, end; ///< Places.
    uint16_t layer;    ///< The frontmost. If that has an effect, it is the only one.
    trp_equation equation;
    trp_cause cause;
    trp_sort_keys keys; ///< If it has any, it is one whole layer.
    /// The scene's pages come in banks of as many as the run has slots. Slot s holds page s of bank
    /// `banks[s % TRP_PAGE_SLOTS]`.
    uint32_t banks[TRP_PAGE_SLOTS];
    uint32_t settled_banks; ///< A bit for each of those that some sprite depends on.
    /// Unless it is 0, this slot holds `mask_page` instead, which is that of every mask in the run.
    uint32_t slot_of_masks, mask_page;
} trp_run;

/// What a plan was made from. It has no padding, since its bytes are compared.
typedef struct trp_plan_inputs {
    uint64_t sequence_version, layers_version;
    uint64_t target;     ///< Its address, if the scene shows it.
    uint64_t page_slots; ///< The device's, if the scene has more pages than TRP_PAGE_SLOTS.
    uint64_t source_version, table_version, clock, mask_version; ///< 0 unless those two make pages matter.
} trp_plan_inputs;

/// All zero is empty.
typedef struct trp_plan {
    TRP_ARRAY(trp_run) runs;
    size_t sprites;
    trp_plan_inputs inputs;
} trp_plan;

/// `version` is not 0, and changes with the sequence and its sprites' blend modes. Sprites that show `target`, which
/// may be null, are left out, since a pass cannot read what it draws to.
trp_result trp_plan_update(trp_plan *plan, const trp_snapshot *scene, const trp_sequence *sequence, uint64_t version,
                           const trp_clippings *clippings, const trp_page *target, const trp_device *device,
                           trp_counters *counters);

/// How many pages a call that draws a layer can read, on a device with that many slots.
static inline uint32_t trp_page_slots(uint32_t devices, const trp_layer_desc *layer) {
    return layer->effect.id != 0 ? TRP_PAGE_SLOTS : devices;
}

#endif
