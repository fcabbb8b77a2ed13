// The spatial index: a grid of lists that wraps round, so it has no edge to outgrow. It catches up only when asked,
// and only with the blocks of actors that changed.
#ifndef TRP_GRID_H
#define TRP_GRID_H

#include "scene/order.h"
#include "view/shot.h"

typedef struct trp_grid_node {
    uint32_t cell, previous, next; ///< TRP_NO_SLOT for none.
} trp_grid_node;

/// All zero is empty.
typedef struct trp_grid {
    TRP_ARRAY(uint32_t) heads; ///< One per cell, and last for actors that are too large or move unlike the camera.
    TRP_ARRAY(trp_grid_node) nodes;
    uint32_t side;    ///< In cells; a power of two.
    float cell_size;  ///< World units.
    float reach;      ///< The farthest of any actor in a cell.
    size_t laid_for;  ///< The slots that there were when the cells were chosen.
    size_t wasted;    ///< Candidates that were out of view since then.
    uint64_t version; ///< The scene's layout and extents, when every actor was last placed.
} trp_grid;

/// Lists, in no order, slots that include every actor that the shot can show.
trp_result trp_grid_query(trp_grid *grid, trp_scene *scene, const trp_shot *shot, trp_slots *candidates);

void trp_grid_free(trp_grid *grid, const trp_allocator *allocator);

enum { TRP_SAMPLES = 256 };

/// One of TRP_SAMPLES slots, spread over the scene in a way that rows of tiles do not line up with.
static inline uint32_t trp_sample_slot(const trp_store *store, uint32_t sample) {
    return (uint32_t)((uint64_t)(sample * 0x9e3779b9U) * store->handles.slot_count >> 32);
}

#endif
