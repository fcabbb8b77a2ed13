// A nine-slice frame cut into its cells, which are the frames of a sheet of their own. A scene's panels share them.
#ifndef TRP_CUT_H
#define TRP_CUT_H

#include "scene/bindings.h"
#include <troupe/panel.h>

enum { TRP_CELL_COUNT = 9 };

/// Has no padding, since its bytes are hashed.
typedef struct trp_cut_key {
    const trp_sheet *owner; ///< The panels hold it.
    trp_definition *definition;
    uint64_t frame;
    trp_rect bounds, center; ///< As in a trp_slice_key.
} trp_cut_key;

typedef struct trp_cut {
    trp_map_node node;
    trp_cut_key key; ///< It holds the definition.
    trp_link link;
    uint64_t owner_version; ///< When its panels were last rebound.
    float unit;             ///< World units per pixel.
    size_t holds;
    trp_sheet *sheet;
    uint32_t frame_count;          ///< Cells that trimming has left empty have no frame.
    uint8_t cells[TRP_CELL_COUNT]; ///< For each frame, its cell: left to right and then down.
} trp_cut;

/// A scene's cuts. All zero is empty.
typedef struct trp_cuts {
    trp_map by_key;
    trp_list all;
} trp_cuts;

/// Finds or makes the cut that `desc` names, which the caller releases.
trp_result trp_cut_acquire(trp_cuts *cuts, const trp_bindings *bindings, const trp_panel_desc *desc, trp_cut **cut);

/// Whether its sheet was replaced, and its panels have yet to be rebound.
static inline bool trp_cut_is_outdated(const trp_cut *cut) {
    return cut->owner_version != cut->key.owner->version;
}

bool trp_any_cut_outdated(const trp_cuts *cuts);
void trp_cuts_mark_current(const trp_cuts *cuts);

/// Accepts null.
void trp_cut_release(trp_cuts *cuts, const trp_allocator *allocator, trp_cut *cut);

#endif
