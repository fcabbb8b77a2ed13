// What a view draws, as the order stream holds it: entries from back to front, among which there may be gaps.
#ifndef TRP_SEQUENCE_H
#define TRP_SEQUENCE_H

#include "device.h"
#include "view/ordered_list.h"

enum { TRP_BLOCK_PLACES = 32 };

/// The places of one layer's sprites.
typedef struct trp_segment {
    uint16_t layer;
    size_t first, end;
    const uint8_t *equations; ///< For each TRP_CHUNK_PLACES from `first`, a bit for each that is used. May be null.
    trp_sort_keys keys;       ///< By which the device is yet to sort it.
    bool has_slack;           ///< See trp_placement.
} trp_segment;

/// All zero is empty.
typedef struct trp_sequence {
    trp_indices slots;
    TRP_ARRAY(trp_segment) segments; ///< Back to front. None is empty, and only gaps lie between them.
    size_t sprites;
    size_t unsorted;    ///< Those of them that are in segments with keys.
    trp_indices depths; ///< TRP_STREAM_DEPTH. Empty until a segment is to be sorted by depth.
    trp_bitset changed; ///< Blocks of places that the device lacks.
} trp_sequence;

/// Where a layer's list lies in a sequence. All zero is nowhere.
typedef struct trp_placement {
    const trp_ordered_list *list; ///< To be set before each trp_sequence_update(); null if the layer is not shown.
    trp_sort_keys keys;           ///< Likewise. It changes only with all of the list's chunks.
    size_t slack;                 ///< Likewise: the room that it is to have to spare, however few places there are.
    size_t offset, room;
    size_t extent;  ///< The rest of its room is gaps.
    size_t dirty;   ///< How far the room may hold anything else.
    bool is_intact; ///< Its place holds the list as that was at the latest update.
    TRP_ARRAY(uint8_t) equations;
} trp_placement;

/// Makes the sequence hold the lists of `placements`, which has one for each layer, by copying only the chunks that
/// changed and the lists that must move. After a failure both must be freed.
trp_result trp_sequence_update(trp_sequence *sequence, const trp_snapshot *scene, trp_placement *placements,
                               trp_counters *counters);

/// Marks the places in which a stream, which has one element for each, is not as it was, and sets `any` if there are
/// some.
trp_result trp_sequence_compare(trp_sequence *sequence, const trp_allocator *allocator, const trp_indices *stream,
                                const trp_indices *before, bool *any);

/// Marks every place as changed.
trp_result trp_sequence_touch(trp_sequence *sequence, const trp_allocator *allocator);

void trp_sequence_free(trp_sequence *sequence, const trp_allocator *allocator);

static inline trp_equation trp_equation_of(trp_rank rank) {
    static const trp_equation equations[] = {
        [TRP_BLEND_MULTIPLY] = TRP_EQUATION_MULTIPLY, [TRP_BLEND_SCREEN] = TRP_EQUATION_SCREEN};
    return equations[rank.blend];
}

#endif
