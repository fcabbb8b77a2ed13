// A scene's streams on the device. Only those that its features read are there, and only changes are sent.
#ifndef TRP_MIRROR_H
#define TRP_MIRROR_H

#include "frame/draw_list.h"

/// One stream, in as many buffers as the device's limit calls for.
typedef struct trp_mirrored {
    TRP_ARRAY(trp_buffer *) chunks;
    size_t bytes;
    bool filled; ///< It has had its first, whole upload.
} trp_mirrored;

/// All zero is empty.
typedef struct trp_mirror {
    trp_mirrored streams[TRP_STREAM_COUNT];
    size_t chunk_texels;
    uint64_t list_version;
} trp_mirror;

/// Sends the device what it lacks for drawing `list` with `features`. The device is open.
trp_result trp_mirror_update(trp_mirror *mirror, trp_scene *scene, const trp_draw_list *list, trp_features features);

/// The buffer that holds a texel of a stream; null if `features` do not read the stream.
trp_buffer *trp_mirror_buffer(const trp_mirror *mirror, trp_stream stream, size_t texel, trp_features features);

/// Gives every buffer up, and leaves the mirror empty.
void trp_mirror_drop(trp_mirror *mirror, trp_cache *cache);

#endif
