// Streams on the device. Only those that some view's features read are there, and only changes are sent.
#ifndef TRP_MIRROR_H
#define TRP_MIRROR_H

#include "scene/scene.h"
#include "view/draw_list.h"

/// One stream, in as many buffers as the device's limit calls for. All zero is empty.
typedef struct trp_mirrored {
    TRP_ARRAY(trp_buffer *) chunks;
    size_t bytes;     ///< 0 until it has had its first, whole upload.
    uint64_t version; ///< Of what was last sent, for a stream that is always sent whole.
} trp_mirrored;

/// A scene has one for the streams of its actors and frames, and each of its views one for the rest.
typedef struct trp_mirror {
    trp_mirrored streams[TRP_STREAM_KINDS];
} trp_mirror;

/// These send the device, which is open, what it lacks for drawing with `features`.
trp_result trp_mirror_actors(trp_mirror *mirror, trp_scene *scene, trp_features features);
trp_result trp_mirror_frames(trp_mirror *mirror, trp_scene *scene);
trp_result trp_mirror_records(trp_mirror *mirror, trp_scene *scene);
trp_result trp_mirror_list(trp_mirror *mirror, trp_cache *cache, trp_draw_list *list, trp_features features);

/// Unless the stream has room for `count` texels, replaces its buffers with empty ones of `capacity`, and sets `made`.
trp_result trp_mirror_fit(trp_mirror *mirror, trp_cache *cache, trp_stream stream, size_t count, size_t capacity,
                          bool *made);

/// Writes texels `first` to `end` of a stream, from `texels`, which holds only those.
trp_result trp_mirror_write(const trp_mirror *mirror, trp_cache *cache, trp_stream stream, const void *texels,
                            size_t first, size_t end);

/// Whether the shaders for `features` read a stream.
bool trp_stream_is_read(trp_stream stream, trp_features features);

/// Gives every buffer up, and leaves the mirror empty.
void trp_mirror_drop(trp_mirror *mirror, trp_cache *cache);

/// Texels in one buffer.
static inline size_t trp_chunk_texels(const trp_cache *cache) {
    return cache->gpu->device->max_buffer_texels;
}

/// Texels for a stream that has one for each place. The sequence's length moves from frame to frame.
static inline size_t trp_room_for_places(const trp_draw_list *list) {
    return list->in_view.slots.count + list->in_view.slots.count / 4;
}

#endif
