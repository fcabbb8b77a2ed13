// The two steps of a pass that are compiled for each instruction set, and what they work on. First each chunk of
// sprites is binned into bands of rows. Then each band is composited whole, while it is in the cache.
#ifndef TRP_CPU_KERNELS_H
#define TRP_CPU_KERNELS_H

#include "cpu/texture.h"
#include "cpu/view_clock.h"
#include "geometry/quad.h"
#include <stdatomic.h>

enum {
    TRP_BAND_ROWS = 32, ///< A bit each in a word.
    TRP_MOST_BANDS = TRP_CPU_LARGEST_SIDE / TRP_BAND_ROWS,
    TRP_CHUNK_BITS = 11,
    TRP_CHUNK_SPRITES = 1 << TRP_CHUNK_BITS,
    TRP_NARROW_PIXELS = 8,
    TRP_SCRATCH_WORDS = 1 << 16, ///< What a worker has for either step.
};

/// trp_item.tag. Its low TRP_CHUNK_BITS are the sprite's number in its chunk.
enum {
    TRP_ITEM_OCCLUDES = 1 << TRP_CHUNK_BITS, ///< It is likely to have opaque pixels.
    TRP_ITEM_DIRECT = 2 << TRP_CHUNK_BITS,   ///< It is drawn whole, texel for pixel, and the item says how.
    TRP_ITEM_MIRRORED = 4 << TRP_CHUNK_BITS, ///< These three only for a direct item.
    TRP_ITEM_ADDITIVE = 8 << TRP_CHUNK_BITS,
    TRP_ITEM_FRAME_SHIFT = TRP_CHUNK_BITS + 4,
};

/// A sprite in a bin.
typedef struct trp_item {
    uint16_t left, top, right, bottom; ///< Its pixels, within the scissor.
    uint32_t tag;
    union {
        uint32_t color; ///< A direct item's tint and opacity.
        uint32_t entry; ///< Any other's, from the order.
    };
} trp_item;

/// Up to TRP_CHUNK_SPRITES places of one batch.
typedef struct trp_chunk {
    const trp_batch *batch;
    uint32_t first, count;
    uint32_t binned; ///< Those that touch a pixel. Binning sets this and the next.
    bool occludes;   ///< Some item does.
} trp_chunk;

typedef struct trp_bins {
    trp_chunk *chunks;
    uint32_t chunk_count, band_count;
    /// For each chunk, where in `items` each band's part of it starts, and where the last ends.
    uint32_t *starts;
    trp_item *items;
    size_t capacity;
    _Atomic uint64_t claimed; ///< If this ends up over the capacity, the bins are not whole.
} trp_bins;

typedef struct trp_band {
    uint32_t index;
    trp_cpu_plane canvas; ///< From its top row on, with a trp_cpu_canvas_stride().
    trp_size size;
    bool occludes;

    // The worker's own.
    uint32_t *coverage; ///< A word for each pixel of the canvas's stride.
    void *scratch;
    uint64_t *shown;       ///< A bit for each place of each chunk, which is set if any of that sprite is drawn.
    trp_view_clock *clock; ///< Null unless views are timed.
} trp_band;

typedef struct trp_kernels {
    const char *name;
    void (*bin)(trp_bins *bins, uint32_t chunk, void *scratch);
    void (*composite)(const trp_bins *bins, const trp_band *band);
    /// The same, for items that are on average no wider than TRP_NARROW_PIXELS.
    void (*composite_narrow)(const trp_bins *bins, const trp_band *band);
    /// Copies pixels, which need no alignment, and swaps their red and blue.
    void (*copy_swapped)(void *to, const void *from, size_t count);
} trp_kernels;

enum { TRP_MOST_INSTRUCTION_SETS = 4 };

/// Lists those that this processor has, the fastest first, and returns how many.
size_t trp_list_instruction_sets(trp_kernels sets[TRP_MOST_INSTRUCTION_SETS]);

static inline uint32_t *trp_bin_starts(const trp_bins *bins, uint32_t chunk) {
    return bins->starts + (size_t)chunk * (bins->band_count + 1);
}

/// Declares one compilation of kernels/.
#define TRP_DECLARE_KERNELS(set)                                                                                       \
    void TRP_KERNEL_OF(set, bin)(trp_bins * bins, uint32_t index, void *scratch);                                      \
    void TRP_KERNEL_OF(set, composite)(const trp_bins *bins, const trp_band *band);                                    \
    void TRP_KERNEL_OF(set, copy_swapped)(void *to, const void *from, size_t count)
#define TRP_KERNEL_OF(set, name) TRP_PASTE_KERNEL(set, name)
#define TRP_PASTE_KERNEL(set, name) trp_##name##_##set

#ifdef TRP_KERNELS
TRP_DECLARE_KERNELS(TRP_KERNELS);
#define TRP_KERNEL(name) TRP_KERNEL_OF(TRP_KERNELS, name)
#endif

#endif
