// A scene's clippers, worked out for one view: each with all those round it, in pixels. The shaders then follow no
// chain and no mask's pose, and picking reads the same records.
#ifndef TRP_CLIPPINGS_H
#define TRP_CLIPPINGS_H

#include "scene/snapshot.h"
#include "view/projection.h"

/// What only the host needs of a clipping.
typedef struct trp_clipping_notes {
    uint64_t pass;      ///< The one in which it was last worked out.
    uint32_t slanted;   ///< Boxes so far.
    uint32_t mask_slot; ///< TRP_NONE for none.
    trp_vec2 mask_corners[4];
} trp_clipping_notes;

/// All zero is empty.
typedef struct trp_clippings {
    TRP_ARRAY(trp_gpu_clipping) records; ///< The stream, with one for each clipper.
    TRP_ARRAY(trp_clipping_notes) notes;
    trp_indices chain;
    trp_bitset changed; ///< The records that the device lacks.
    uint64_t pass;
    uint64_t mask_version; ///< Changes when a record's mask has another frame.
    trp_features features; ///< Those that any record has needed.
} trp_clippings;

/// Makes every record stale. The scene is synchronised, and stays as it is until the next call.
trp_result trp_clippings_begin(trp_clippings *all, const trp_snapshot *scene);

/// Brings the record of a clipper that is in use up to date. `target` is the page being drawn to, or null: nothing
/// shows through a mask on that.
const trp_gpu_clipping *trp_clippings_find(trp_clippings *all, const trp_snapshot *scene,
                                           const trp_projection *projection, const trp_page *target, uint32_t index);

/// A record that is up to date, with its mask taken as a box.
trp_gpu_clipping trp_clipping_as_boxes(const trp_clippings *all, uint32_t index);

/// The quad of an actor that is a mask. It points to `mapping`.
trp_quad trp_mask_quad(const trp_snapshot *scene, const trp_projection *projection, uint32_t slot,
                       trp_gpu_mapping *mapping);

void trp_clippings_free(trp_clippings *all, const trp_allocator *allocator);

#endif
