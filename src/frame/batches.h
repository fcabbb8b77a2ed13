// Cutting a draw list into draw calls. It is cut only where the blend equation changes, where a seventeenth page is
// needed, or where the device's buffer limit has split a stream; the order never changes.
#ifndef TRP_BATCHES_H
#define TRP_BATCHES_H

#include "frame/mirror.h"

typedef TRP_ARRAY(trp_batch) trp_batches;

/// What the shaders need for this list.
trp_features trp_features_of(const trp_scene *scene, const trp_draw_list *list);

/// The list is not empty, and the mirror is up to date with it.
trp_result trp_batches_build(trp_batches *batches, const trp_scene *scene, const trp_draw_list *list,
                             const trp_mirror *mirror, const trp_shot *shot);

#endif
