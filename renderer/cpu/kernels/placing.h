// Reading a batch's streams: which sprite is at a place, and where it lands.
#ifndef TRP_CPU_PLACING_H
#define TRP_CPU_PLACING_H

#include "base/bits.h"
#include "cpu/kernels.h"
#include "geometry/contour.h"

/// A batch, with its buffers as what they hold. Those that its features do not read are null.
typedef struct source {
    const trp_batch *batch;
    trp_streams streams;
    const uint32_t *order;
    const trp_gpu_layer *layers;
    const trp_gpu_clipping *clippings;
    trp_gpu_layer only_layer; ///< Every sprite's, without those.
    uint32_t slot_mask;
} source;

typedef struct placed {
    trp_quad quad;
    float opacity; ///< Its layer's.
    trp_box box;
    trp_vec2 corners[4]; ///< In the whole picture, of which the target is a tile.
    bool is_shape;       ///< Then it has a contour, and no box.
    trp_contour contour;
} placed;

static inline source source_of(const trp_batch *batch) {
    const void *const *buffers = (const void *const *)batch->streams;
    return (source){
        .batch = batch,
        .streams = {buffers[TRP_STREAM_POSITION], buffers[TRP_STREAM_LOOK], buffers[TRP_STREAM_BASIS],
                    buffers[TRP_STREAM_PHASE], buffers[TRP_STREAM_BOX], buffers[TRP_STREAM_FRAME],
                    .clock = batch->constants.clock, buffers[TRP_STREAM_LINK], buffers[TRP_STREAM_MOTION],
                    buffers[TRP_STREAM_WAVE], buffers[TRP_STREAM_ORIGIN], buffers[TRP_STREAM_EXTRA],
                    buffers[TRP_STREAM_RECORD]},
        .order = buffers[TRP_STREAM_ORDER],
        .layers = buffers[TRP_STREAM_LAYER],
        .clippings = buffers[TRP_STREAM_CLIPPING],
        .only_layer = {batch->constants.mapping, 1},
        .slot_mask = batch->constants.slot_mask,
    };
}

/// May be TRP_GAP.
static inline uint32_t entry_at(const source *from, uint32_t place) {
    return from->order != NULL ? from->order[place] : place;
}

static inline const trp_texture *page_of(const source *from, const trp_gpu_frame *frame) {
    return trp_batch_page(from->batch, frame->slot & from->slot_mask);
}

/// The four bytes of a look from its `tint` on, or from its `added` on.
static inline uint32_t word_at(const trp_gpu_look *look, size_t offset) {
    uint32_t word = 0;
    memcpy(&word, (const char *)look + offset, sizeof word);
    return word;
}

static inline uint32_t tint_of(const trp_gpu_look *look) {
    return word_at(look, offsetof(trp_gpu_look, tint));
}

static inline uint32_t added_of(const trp_gpu_look *look) {
    return word_at(look, offsetof(trp_gpu_look, added)) & 0xffffff;
}

static TRP_INLINE const trp_gpu_layer *find_instance(const source *from, trp_features features, uint32_t entry,
                                                     trp_instance *instance) {
    const uint32_t slot =
        (features & (TRP_FEATURE_PARTICLES | TRP_FEATURE_LINES)) != 0 ? trp_entry_slot(&from->streams, entry) : entry;
    const trp_gpu_layer *layer = (features & TRP_FEATURE_LAYERED) != 0
                                     ? &from->layers[from->streams.looks[slot].steps_and_layer >> TRP_STEP_BITS]
                                     : &from->only_layer;
    *instance = trp_instance_of(&from->streams, features, layer->lag, entry);
    return layer;
}

/// Null for none.
static inline const trp_gpu_clipping *clipping_of(const source *from, const trp_gpu_layer *layer, uint32_t slot) {
    const uint32_t index = from->clippings != NULL ? trp_clipping_index(&from->streams, slot, layer->clipping) : 0;
    return index != 0 ? &from->clippings[index] : NULL;
}

/// Returns false if it draws nothing.
static inline bool place(const source *from, const trp_gpu_layer *layer, const trp_instance *instance, uint32_t entry,
                         placed *sprite) {
    sprite->opacity = layer->opacity;
    sprite->quad = trp_quad_of(&from->streams, from->batch->features & ~TRP_FEATURE_COARSE, &layer->mapping, instance);
    const uint32_t piece = trp_entry_piece(&from->streams, entry, instance->slot);
    sprite->is_shape = piece != 0;
    if (sprite->is_shape) {
        return trp_contour_of(&from->streams, &sprite->quad, piece, &sprite->contour, sprite->corners);
    }
    sprite->box = trp_quad_drawn_box(&sprite->quad, 0, 0);
    trp_quad_corners(&sprite->quad, sprite->box, sprite->corners);
    return sprite->quad.frame->width > 0;
}

#endif
