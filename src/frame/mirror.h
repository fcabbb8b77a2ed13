// Streams on the device. Only those that some view's features read are there, and only changes are sent.
#ifndef TRP_MIRROR_H
#define TRP_MIRROR_H

#include "scene/scene.h"
#include "view/draw_list.h"

/// One stream, in as many buffers as the device's limit calls for. All zero is empty.
typedef struct trp_mirrored {
    TRP_ARRAY(trp_buffer *) chunks;
    size_t bytes; ///< 0 until it has had its first, whole upload.
} trp_mirrored;

/// A scene has one for the streams of its actors and frames, and each of its views one for the rest.
typedef struct trp_mirror {
    trp_mirrored streams[TRP_STREAM_COUNT];
    uint64_t layers_version; ///< Of the layer stream that was last sent.
} trp_mirror;

/// These send the device, which is open, what it lacks for drawing with `features`.
trp_result trp_mirror_scene(trp_mirror *mirror, trp_scene *scene, trp_features features);
trp_result trp_mirror_list(trp_mirror *mirror, trp_cache *cache, trp_draw_list *list, trp_features features);

/// Whether the shaders for `features` read a stream.
bool trp_stream_is_read(trp_stream stream, trp_features features);

/// Gives every buffer up, and leaves the mirror empty.
void trp_mirror_drop(trp_mirror *mirror, trp_cache *cache);

/// Texels in one buffer.
static inline size_t trp_chunk_texels(const trp_cache *cache) {
    return cache->gpu->device->max_buffer_texels;
}

static inline bool trp_stream_is_per_view(trp_stream stream) {
    return stream == TRP_STREAM_ORDER || stream == TRP_STREAM_TRIM || stream == TRP_STREAM_LAYER;
}

#endif
