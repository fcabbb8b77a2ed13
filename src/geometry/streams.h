// A scene's streams as the vertex shader reads them, and the frame that an actor shows.
#ifndef TRP_STREAMS_H
#define TRP_STREAMS_H

#include "base/bits.h"
#include "gpu_layout.h"

/// Bounds on every frame of a run.
typedef struct trp_extent {
    float radius;   ///< About the frame's own pivot, in world units.
    float diagonal; ///< Of the untrimmed frame, in world units.
    float pivot;    ///< How far the pivot is from the farthest side, as a fraction of the frame.
    float texel;    ///< One frame pixel, as a fraction of the shorter side.
} trp_extent;

typedef struct trp_streams {
    const trp_vec2 *positions; ///< These five by slot.
    const trp_gpu_look *looks;
    const trp_gpu_basis *bases;
    const trp_gpu_phase *phases;
    const trp_gpu_box *boxes;
    const trp_gpu_frame *frames;
    const trp_extent *extents; ///< For each frame, that of its run.
    uint64_t clock;
    const trp_gpu_link *links; ///< These four are null until the scene needs them.
    const void *motions, *waves, *origins;
    const trp_gpu_extra *extras; ///< These two likewise.
    const trp_gpu_piece *records;
} trp_streams;

static inline bool trp_entry_is_particle(uint32_t entry) {
    return entry >= TRP_PARTICLE;
}

static inline bool trp_entry_is_piece(uint32_t entry) {
    return (entry & (TRP_PARTICLE | TRP_PIECE)) == TRP_PIECE;
}

/// The slot of an entry in the order, which is not a gap. A particle's is its emitter's, and a piece's its shape's.
static inline uint32_t trp_entry_slot(const trp_streams *streams, uint32_t entry) {
    if (entry < TRP_PIECE) {
        return entry;
    }
    return trp_entry_is_particle(entry)
               ? ((const trp_gpu_lot *)streams->waves)[(entry & ~TRP_PARTICLE) >> TRP_LOT_BITS].slot
               : streams->records[entry & ~TRP_PIECE].slot;
}

/// The texel of the piece that an entry draws, or 0 if it is a sprite. `slot` is the entry's.
static inline uint32_t trp_entry_piece(const trp_streams *streams, uint32_t entry, uint32_t slot) {
    if (streams->extras == NULL) {
        return 0;
    }
    return trp_entry_is_piece(entry) ? entry & ~TRP_PIECE : streams->extras[slot].shape;
}

/// The index of an actor's clipping, given its layer's. 0 is none.
static inline uint32_t trp_clipping_index(const trp_streams *streams, uint32_t slot, uint32_t layers) {
    return streams->extras != NULL && streams->extras[slot].clipping != 0 ? streams->extras[slot].clipping : layers;
}

/// For a walk through a sorted list, in which one actor's data is nowhere near the next one's. Takes any entry.
static TRP_INLINE void trp_prefetch_actor(const trp_streams *streams, trp_features features, uint32_t entry) {
    const uint32_t slot = entry < TRP_PIECE ? entry : 0;
    TRP_PREFETCH(&streams->positions[slot]);
    TRP_PREFETCH(&streams->looks[slot]);
    if (streams->phases != NULL) {
        TRP_PREFETCH(&streams->phases[slot]);
    }
    if ((features & TRP_FEATURE_TRANSFORMED) != 0) {
        TRP_PREFETCH(&streams->bases[slot]);
    }
    if ((features & TRP_FEATURES_POSED) != 0 && streams->links != NULL) {
        TRP_PREFETCH(&streams->links[slot]);
    }
}

static inline uint64_t trp_phase_at(trp_gpu_phase phase, uint64_t clock) {
    return phase.base + clock * phase.increment;
}

/// Which of a run of frames shows when the top half of the phase is `phase`.
uint32_t trp_uneven_step(const trp_gpu_frame *frames, uint32_t count, uint32_t phase);

/// The index of the frame that a look shows when the top half of the phase is `phase`.
static inline uint32_t trp_frame_at_phase(const trp_streams *streams, const trp_gpu_look *look, uint32_t phase) {
    const uint32_t steps = look->steps_and_layer & TRP_STEP_MASK;
    return look->first_frame + ((look->flags & TRP_LOOK_UNEVEN) != 0
                                    ? trp_uneven_step(&streams->frames[look->first_frame], steps, phase)
                                    : (uint32_t)((uint64_t)phase * steps >> 32));
}

/// The same, at the phase of the actor in a slot.
static inline uint32_t trp_frame_of_look(const trp_streams *streams, const trp_gpu_look *look, uint32_t slot) {
    // A device is not sent the phases while no clip has its images.
    if ((look->steps_and_layer & TRP_STEP_MASK) <= 1 || streams->phases == NULL) {
        return look->first_frame;
    }
    return trp_frame_at_phase(streams, look, (uint32_t)(trp_phase_at(streams->phases[slot], streams->clock) >> 32));
}

/// The index of the frame that an actor shows.
static inline uint32_t trp_shown_frame(const trp_streams *streams, uint32_t slot) {
    return trp_frame_of_look(streams, &streams->looks[slot], slot);
}

#endif
