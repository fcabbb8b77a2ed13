// Cutting a draw list into draw calls. It is cut only for one of the reasons of trp_cause; the order never changes.
#ifndef TRP_BATCHES_H
#define TRP_BATCHES_H

#include "frame/stage.h"

typedef TRP_ARRAY(trp_batch) trp_batches;

/// What the shaders need for this list.
trp_features trp_features_of(const trp_scene *scene, const trp_draw_list *list);

/// Appends the batches of view number `view`, and counts them in `stats`. Its list is not empty, and is on the device.
/// Sprites that show `target`, which may be null, are left out.
trp_result trp_batches_add(trp_batches *batches, const trp_stage *stage, const trp_seat *seat, uint32_t view,
                           const trp_page *target, trp_frame_stats *stats);

#endif
