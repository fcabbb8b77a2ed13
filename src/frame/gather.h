// A scene with more actors than one of the device's buffers holds. A shader cannot follow the order from buffer to
// buffer, so each view gets the actors that it draws, in order, in streams of its own. The host then
// works out their poses too.
#ifndef TRP_GATHER_H
#define TRP_GATHER_H

#include "frame/mirror.h"

static inline bool trp_needs_gathering(const trp_scene *scene) {
    const size_t longest = TRP_MAX(TRP_MAX(scene->store.slot_count, scene->motions.texels.count),
                                   TRP_MAX(scene->waves.texels.count, scene->origins.texels.count));
    return longest > trp_chunk_texels(scene->cache) || scene->deep_actors > 0;
}

static inline bool trp_stream_is_gathered(trp_stream stream) {
    return stream < (trp_stream)TRP_ACTOR_STREAMS || stream == TRP_STREAM_EXTRA;
}

/// Fills those streams of a view's mirror that `features` read, and that its list or the actors have changed in.
/// `scenes` is the scene's mirror, which only counts the changes.
trp_result trp_gather_actors(trp_mirror *mirror, trp_mirror *scenes, trp_scene *scene, trp_draw_list *list,
                             trp_features features);

#endif
