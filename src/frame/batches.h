// From a view's plan to the device's draw calls.
#ifndef TRP_BATCHES_H
#define TRP_BATCHES_H

#include "frame/stage.h"

typedef TRP_ARRAY(trp_batch) trp_batches;

/// What the shaders need for a list of the stage's.
trp_features trp_features_of(const trp_stage *stage, const trp_draw_list *list);

/// Appends batches for the runs of a view's plan, and counts them in `stats`. `common` has the features and the number
/// of the view, whose streams are on the device, as the stage's are.
trp_result trp_batches_add(trp_batches *batches, trp_batch common, const trp_stage *stage, const trp_snapshot *scene,
                           trp_view_cache *view, const trp_screen *screen, trp_frame_stats *stats);

#endif
