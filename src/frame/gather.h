// A scene with more actors than one of the device's buffers holds. A shader cannot follow the order from buffer to
// buffer, so each view gets the actors that it draws, in order, in streams of its own.
#ifndef TRP_GATHER_H
#define TRP_GATHER_H

#include "frame/mirror.h"

static inline bool trp_needs_gathering(const trp_scene *scene) {
    return scene->store.slot_count > trp_chunk_texels(scene->cache);
}

/// Fills those streams of a view's mirror that `features` read, and that its list or the actors have changed in.
/// `scenes` is the scene's mirror, which only counts the changes.
trp_result trp_gather_actors(trp_mirror *mirror, trp_mirror *scenes, trp_scene *scene, trp_draw_list *list,
                             trp_features features);

#endif
