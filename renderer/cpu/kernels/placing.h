// Reading a batch's streams: which sprite is at a place, and where it lands.
#ifndef TRP_CPU_PLACING_H
#define TRP_CPU_PLACING_H

#include "base/bits.h"
#include "cpu/kernels.h"

/// A batch, with its buffers as what they hold. Those that its features do not read are null.
typedef struct source {
    const trp_batch *batch;
    trp_streams streams;
    const uint32_t *order;
    const trp_gpu_layer *layers;
    trp_gpu_layer only_layer; ///< Every sprite's, without those.
    uint32_t slot_mask;
} source;

typedef struct placed {
    trp_quad quad;
    float opacity; ///< Its layer's.
    trp_box box;
    trp_vec2 corners[4]; ///< In the whole picture, of which the target is a tile.
} placed;

static inline source source_of(const trp_batch *batch) {
    const void *const *buffers = (const void *const *)batch->streams;
    return (source){
        .batch = batch,
        .streams = {buffers[TRP_STREAM_POSITION], buffers[TRP_STREAM_LOOK], buffers[TRP_STREAM_BASIS],
                    buffers[TRP_STREAM_PHASE], buffers[TRP_STREAM_BOX], buffers[TRP_STREAM_FRAME],
                    .clock = batch->constants.clock, buffers[TRP_STREAM_LINK], buffers[TRP_STREAM_MOTION],
                    buffers[TRP_STREAM_WAVE], buffers[TRP_STREAM_ORIGIN]},
        .order = buffers[TRP_STREAM_ORDER],
        .layers = buffers[TRP_STREAM_LAYER],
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

/// From a step along the upright frame to a step in the page, as in common.glsl.
static inline trp_point to_page(int32_t x, int32_t y, uint32_t turn) {
    const trp_point turned = (turn & 1) != 0 ? (trp_point){-y, x} : (trp_point){x, y};
    return (turn & 2) != 0 ? (trp_point){-turned.x, -turned.y} : turned;
}

static TRP_INLINE const trp_gpu_layer *find_instance(const source *from, trp_features features, uint32_t entry,
                                                     trp_instance *instance) {
    const uint32_t slot = (features & TRP_FEATURE_PARTICLES) != 0 ? trp_entry_slot(&from->streams, entry) : entry;
    const trp_gpu_layer *layer = (features & TRP_FEATURE_LAYERED) != 0
                                     ? &from->layers[from->streams.looks[slot].steps_and_layer >> TRP_STEP_BITS]
                                     : &from->only_layer;
    *instance = trp_instance_of(&from->streams, features, layer->lag, entry);
    return layer;
}

static inline void place(const source *from, const trp_gpu_layer *layer, const trp_instance *instance, placed *sprite) {
    sprite->opacity = layer->opacity;
    sprite->quad = trp_quad_of(&from->streams, from->batch->features & ~TRP_FEATURE_COARSE, &layer->mapping, instance);
    sprite->box = trp_quad_drawn_box(&sprite->quad, 0, 0);
    trp_quad_corners(&sprite->quad, sprite->box, sprite->corners);
}

#endif
